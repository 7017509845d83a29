from typing import Annotated

import typer

from cardforge.cli.arguments import AsJson, DeckArgument, ReadingFlags, pairs
from cardforge.cli.match_options import GameName, Rules
from cardforge.cli.output import refusals, say, say_findings, say_json, say_table
from cardforge.model.results import Spread, Table
from cardforge.model.wording import abridged

_BAR = 30


def command(
    source: DeckArgument,
    draw: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="How many cards are drawn.", show_default="7")
    ] = None,
    wheres: Annotated[
        list[str] | None,
        typer.Option(
            "--where",
            metavar="CARDS",
            help='A name, type or kind, or a test like "cost<=3". Repeat it to want both.',
        ),
    ] = None,
    least: Annotated[
        list[int] | None,
        typer.Option("--at-least", metavar="K", min=0, help="How many, for each --where.", show_default="1"),
    ] = None,
    among: Annotated[
        str | None, typer.Option("--from", metavar="CARDS", help="Shuffle only these, named as for --where.")
    ] = None,
    game: GameName = None,
    rules: Rules = None,
    as_json: AsJson = False,
    *,
    reading: ReadingFlags,
) -> None:
    """Count exact odds: of drawing given cards from any deck, and of Ubiquity's and Plant's deals."""
    from cardforge.jobs.odds import count_odds

    with refusals({"deals": 0, "ways": {}} if as_json else None):
        deck, options = reading.deck(source), pairs("--rule", rules, "deal=even")
        counted = count_odds(
            deck, game, options, draw=draw, wheres=wheres or (), least=least or (), among=among
        )
    if as_json:
        say_json(counted.as_json())
    elif counted.asked:
        say(counted.asked.sentence, style="bold")
        say_table(counted.asked.table)
    else:
        if counted.of_the_game:
            say_table(counted.of_the_game.table)
            say_findings(counted.of_the_game.findings)
            say()
        say_table(counted.draws.table)
        for spread in counted.draws.spreads:
            say()
            say_table(_curve(spread))


def _curve(spread: Spread) -> Table:
    most = max(copies for _, copies in spread.bars)
    rows = tuple((name, str(copies), "#" * -(-copies * _BAR // most)) for name, copies in spread.bars)
    note = f"Left out, for having no number there: {abridged(spread.left_out, 5)}." * bool(spread.left_out)
    return Table("", (spread.name, "Cards", f"The average is {spread.mean:,.1f}"), rows, note)
