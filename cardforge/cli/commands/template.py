"""cardforge template"""

from typing import Annotated

import typer

from cardforge.cli.arguments import Columns, DeckArgument, Encoding, NoHeader, Plugins, Sheet, reading
from cardforge.cli.output import say


def command(
    source: DeckArgument,
    part: Annotated[
        str,
        typer.Argument(metavar="[PART]", help="card, back, rulebook, or one of the deck's games."),
    ] = "card",
    columns: Columns = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    no_header: NoHeader = False,
    plugins: Plugins = None,
) -> None:
    """Copy a bundled template into the deck's folder, for you to change."""
    from cardforge.jobs.template import copy_templates
    from cardforge.sources.read.reader import read_deck

    deck = read_deck(source, reading(columns, sheet, encoding, no_header, plugins))
    for path, copied in copy_templates(deck, part).items():
        say(f"Wrote {path}" if copied else f"Kept your {path}")
    say("The deck now uses these. Delete one to go back to the bundled look.", style="dim")
