from typing import Annotated

import typer

from cardforge.cli.arguments import DeckArgument, ReadingFlags
from cardforge.cli.output import say


def command(
    source: DeckArgument,
    part: Annotated[
        str,
        typer.Argument(
            metavar="[PART]",
            help="A layout (plain, text, full-art, token or text-back), or as HTML: card, back, rulebook, "
            "or one of the deck's games.",
        ),
    ] = "card",
    *,
    reading: ReadingFlags,
) -> None:
    """Copy a bundled layout or template into the deck's folder, for you to change."""
    from cardforge.jobs.template import copy_templates
    from cardforge.model.layouts.components import layout_key
    from cardforge.system.layouts import BOXED, TEXT_BACK

    deck = reading.deck(source)
    used = layout_key(deck.layout)
    # In a deck of boxes, the card is its layout.
    part = used if part == "card" and used in BOXED else part
    for path, copied in copy_templates(deck, part).items():
        say(f"Wrote {path}" if copied else f"Kept your {path}")
    if part in BOXED and part not in (used, "token", TEXT_BACK):
        say(
            f'To use it, add the line "layout: {part}" to the deck file, or give --layout {part}.',
            style="dim",
        )
    elif part in BOXED:
        say("The deck now uses this. Delete it to go back to the bundled one.", style="dim")
    else:
        say("The deck now uses these. Delete one to go back to the bundled look.", style="dim")
