from typing import Annotated

import typer

from cardforge.cli.arguments import DeckArgument, ReadingFlags
from cardforge.cli.output import say


def command(
    source: DeckArgument,
    part: Annotated[
        str,
        typer.Argument(metavar="[PART]", help="card, back, rulebook, or one of the deck's games."),
    ] = "card",
    *,
    reading: ReadingFlags,
) -> None:
    """Copy a bundled template into the deck's folder, for you to change."""
    from cardforge.jobs.template import copy_templates

    deck = reading.deck(source)
    for path, copied in copy_templates(deck, part).items():
        say(f"Wrote {path}" if copied else f"Kept your {path}")
    say("The deck now uses these. Delete one to go back to the bundled look.", style="dim")
