import shlex
from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.arguments import ReadingFlags
from cardforge.cli.output import say, say_findings


def command(
    source: Annotated[
        str, typer.Argument(metavar="FILE", help="A spreadsheet, a JSON list, a saved deck page or a deck.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="The new folder.", show_default="cards/NAME"),
    ] = None,
    *,
    reading: ReadingFlags,
) -> None:
    """Turn a spreadsheet or a saved deck page into a deck folder."""
    from cardforge.jobs.import_ import import_deck
    from cardforge.jobs.show import deck_summary
    from cardforge.jobs.steps.page_import import as_imported

    deck = reading.deck(source)
    written = import_deck(deck, output or Path("cards", deck.source.slug))
    imported = as_imported(deck)
    say_findings([*deck.source.findings, *imported.findings], stderr=True)
    say(f"Wrote {written}: {deck_summary(imported.deck)}.")
    say(f"Next: cardforge lint {shlex.quote(str(written.parent))}")
