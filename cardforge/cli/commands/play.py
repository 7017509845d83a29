import secrets
from typing import Annotated

import typer

from cardforge.cli import match_options as m
from cardforge.cli.arguments import DeckArgument, ReadingFlags
from cardforge.cli.human_player import HELP, HumanPlayer
from cardforge.cli.output import progress_bar, say


def command(
    source: DeckArgument,
    game: m.GameName = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="Seats at the table.", show_default="2")
    ] = None,
    humans: Annotated[int, typer.Option(metavar="N", min=1, help="People who share this keyboard.")] = 1,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="A,B,...", help="Who fills the other seats: random, heuristic, search or human."
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Deal the same cards again.")] = None,
    rules: m.Rules = None,
    against: m.Against = None,
    effort: m.Effort = None,
    log: m.Log = None,
    *,
    reading: ReadingFlags,
) -> None:
    """Play a deck yourself, against bots or other people."""
    from cardforge.jobs.play import cards_as_played, play, seat_people
    from cardforge.playtest.wording import HUMAN, seat_names

    seed = secrets.randbelow(1_000_000) if seed is None else seed
    asked = m.request(game, players, bots, seed, rules, against, effort, reading.options)
    match = seat_people(reading.deck(source), asked, humans)
    with progress_bar() as progress:
        match = match.taught(progress)
    names = seat_names(match, match.bots)
    say(f"{match.spec.title}: {match.spec.summary}", style="bold")
    if match.spec.notice:
        say(match.spec.notice, style="dim")
    say(f"Seed {seed}. At the table: {', '.join(names)}.\n{HELP}\n")
    human = HumanPlayer(cards_as_played(match), match.spec.summary, shared=match.bots.count(HUMAN) > 1)
    play(match, human, log)
    m.finish(False, log)
    raise typer.Exit(m.INTERRUPTED if human.interrupted else 0)
