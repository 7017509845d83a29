import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardforge.cli import match_options as m
from cardforge.cli.arguments import AsJson, DeckArgument, ReadingFlags
from cardforge.cli.output import progress_bar, refusals, say, say_coverage, say_grouped, say_json, say_table
from cardforge.model.findings import misuse
from cardforge.model.wording import count

if TYPE_CHECKING:
    from cardforge.jobs.tune import Tuned

_GOALS = "Goals, beside clearing every warning"
_RESULTS = {
    "sound": "The bots found nothing to mend, so the deck was left alone.",
    "mended": "Mended. On seeds that the search never saw, it gets no warning and meets every goal.",
    "improved": "Only improved, not mended. Tune the copy again, with a larger --budget.",
    "failed": "Nothing that was tried helps. Raise --budget, lock less, or ease the goals.",
    "interrupted": "Stopped early. Any edits above are the best so far, and are UNVERIFIED.",
}


def command(
    source: DeckArgument,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="DIR",
            help="Where the tuned copy goes.",
            show_default="output/DECK-tuned",
        ),
    ] = None,
    length: Annotated[
        str | None,
        typer.Option(metavar="LOW-HIGH", help="The average game's length, like 4-6.", rich_help_panel=_GOALS),
    ] = None,
    seat: Annotated[
        float | None,
        typer.Option(
            "--seat-within",
            metavar="POINTS",
            min=0,
            help="How far a seat may be from fair.",
            rich_help_panel=_GOALS,
        ),
    ] = None,
    card: Annotated[
        float | None,
        typer.Option(
            "--card-within",
            metavar="POINTS",
            min=0,
            help="How far a card may be from fair.",
            rich_help_panel=_GOALS,
        ),
    ] = None,
    win_rate: Annotated[
        str | None,
        typer.Option(
            metavar="LOW-HIGH", help="Percent of wins, with --against, like 45-55.", rich_help_panel=_GOALS
        ),
    ] = None,
    locks: Annotated[
        list[str] | None,
        typer.Option(
            "--lock", metavar="NAME", help='Leave a card, field, rule or "Card.field" alone. Repeatable.'
        ),
    ] = None,
    budget: Annotated[
        int, typer.Option(metavar="N", min=0, help="The most games that the search may play.")
    ] = 20_000,
    game: m.GameName = None,
    players: m.Players = None,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=100, help="Games behind each figure.", show_default="600, more for narrow goals"
        ),
    ] = None,
    bots: m.Bots = None,
    seed: m.Seed = 1,
    rules: m.Rules = None,
    against: m.Against = None,
    effort: m.Effort = None,
    jobs: m.Jobs = None,
    scheduler: m.Scheduler = None,
    as_json: AsJson = False,
    *,
    reading: ReadingFlags,
) -> None:
    """Find the smallest edits that clear a deck's playtest warnings, and prove them."""
    from cardforge.jobs.tune import tune
    from cardforge.playtest.tuning.goals import Goals

    nothing: dict[str, object] = {"edits": [], "before": None, "after": None, "verified": False}
    with refusals(nothing if as_json else None), progress_bar() as progress:
        goals = Goals(
            _range("--length", length, "4-6"), seat, card, _range("--win-rate", win_rate, "45-55", 100)
        )
        deck = reading.deck(source)
        asked = m.request(game, players, bots, seed, rules, against, effort, reading.options)
        tuned = tune(
            deck,
            asked,
            goals,
            output,
            locks=locks or (),
            budget=budget,
            games=games,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    if as_json:
        say_json(tuned.as_json())
    else:
        _tell(tuned)
    raise typer.Exit(m.INTERRUPTED if tuned.result == "interrupted" else not tuned.verified)


def _range(flag: str, text: str | None, example: str, most: float = 1e9) -> tuple[float, float] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d+(?:\.\d+)?)%?\s*(?:-|–|\.\.|:|,|to)\s*(\d+(?:\.\d+)?)%?\s*", text)
    if not found or not float(found[1]) < float(found[2]) <= most or (most == 100 and float(found[2]) <= 1):
        raise misuse(
            "bad-option",
            f'{flag} "{text}" is not a range{" of percentages" * (most == 100)}, low to high.',
            f"write it like {flag} {example}",
        )
    return float(found[1]), float(found[2])


def _tell(tuned: "Tuned") -> None:
    from cardforge.playtest.coverage import coverage_of

    for run in (tuned.after or tuned.before)[:1]:
        say_coverage(coverage_of(run.tally))
    if tuned.edits:
        say(count(len(tuned.edits), "edit"), style="bold")
        say("\n".join(f"  {tuned.tell(edit)}" for edit in tuned.edits) + "\n")
    for index in range(len(tuned.before)):
        say_table(tuned.table(index))
        say()
    say_grouped(tuned.findings)
    if tuned.unmet:
        say(f"Not yet right: {'; '.join(tuned.unmet)}.")
    say(f"{_RESULTS[tuned.result]} It took {count(tuned.games, 'game')}.", style="bold")
    if tuned.folder:
        say(f"The {'tuned' if tuned.edits else 'unchanged'} copy is in {tuned.folder}; yours is untouched.")
