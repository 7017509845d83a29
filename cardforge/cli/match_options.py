"""The options of every command that has bots play."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardforge.cli.arguments import ReadingFlags, pairs
from cardforge.cli.output import say, say_findings
from cardforge.model.findings import CardforgeError, misuse, stop_on_errors
from cardforge.model.wording import listing

if TYPE_CHECKING:
    from cardforge.jobs.steps.matches import Request
    from cardforge.model.deck import Deck
    from cardforge.sources.options import ReadOptions

#: The exit status after a Ctrl-C.
INTERRUPTED = 130

GameName = Annotated[
    str | None,
    typer.Option("--game", metavar="NAME", help="The game to play.", show_default="the deck's first"),
]
Players = Annotated[int | None, typer.Option(metavar="N", help="How many play.", show_default="every count")]
Games = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=1, help="Games for each player count.", show_default="600, or 200 with search"
    ),
]
Bots = Annotated[
    str | None,
    typer.Option(
        metavar="A,B,...",
        help="Who plays: random, heuristic or search. One name fills the table.",
        show_default="heuristic",
    ),
]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed plays the same games.")]
Rules = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="KEY=VALUE", help="Try a rule option without editing the deck. Repeatable."
    ),
]
Against = Annotated[
    list[str] | None,
    typer.Option(metavar="DECK", help="The other deck, in a game where each player brings one."),
]
Effort = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=1, help="Moves that search imagines for each decision.", show_default="2000"
    ),
]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Processes to use.", show_default="all cores")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster whose scheduler is here.")
]
Log = Annotated[Path | None, typer.Option(metavar="FILE", help="Write every game here, for replay.")]
Report = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a web page with charts here.")]


def request(
    game: str | None,
    players: int | None,
    bots: str | None,
    seed: int,
    rules: list[str] | None,
    against: list[str] | None,
    effort: int | None,
    options: "ReadOptions",
) -> "Request":
    from cardforge.bots.search import EFFORT
    from cardforge.jobs.steps.earlier_deck import open_earlier
    from cardforge.jobs.steps.matches import Request

    names = None if bots is None else [name.strip().lower() for name in bots.split(",")]
    if against and len(set(against)) > 1:
        message = f"--against names {listing(against)}, but a run has only one other deck."
        raise misuse("bad-option", message, "run this once for each of them")
    rival = open_earlier(against[0], options) if against else None
    return Request(game, players, names, seed, pairs("--rule", rules, "target=40"), rival, effort or EFFORT)


def listed(reading: ReadingFlags, sources: list[str], pool: bool, lists: Sequence[Path]) -> list["Deck"]:
    """Each list as a deck. Those that are illegal are refused together."""
    from cardforge.jobs.steps.deck_lists import legal_list

    if pool and not lists:
        raise misuse(
            "bad-option", "--pool gathers cards for deck lists, and none was given.", "add --list FILE"
        )
    if not lists:
        return []
    cards, decks, findings = reading.pooled(sources, pool), [], []
    for path in lists:
        try:
            deck, found = legal_list(cards, path)
            decks.append(deck)
        except CardforgeError as refused:
            found = refused.findings
        findings += found
    say_findings(stop_on_errors(findings), stderr=True)
    return decks


def finish(interrupted: bool, *written: Path | None) -> None:
    for path in filter(None, written):
        say(f"Wrote {path}", stderr=True)
    if interrupted:
        say("Stopped early: these figures are for the games played so far.", style="yellow", stderr=True)
        raise typer.Exit(INTERRUPTED)
