import shlex
from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.arguments import Columns, Encoding, NoHeader, Plugins, Sheet, reading
from cardforge.cli.output import say, say_findings


def command(
    source: Annotated[
        str, typer.Argument(metavar="FILE", help="A spreadsheet, a JSON list, a saved deck page or a deck.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="The new folder.", show_default="cards/NAME"),
    ] = None,
    columns: Columns = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    no_header: NoHeader = False,
    plugins: Plugins = None,
) -> None:
    """Turn a spreadsheet or a saved deck page into a deck folder."""
    from cardforge.jobs.import_ import import_deck
    from cardforge.jobs.show import deck_summary
    from cardforge.sources.read.reader import read_deck

    deck = read_deck(source, reading(columns, sheet, encoding, no_header, plugins))
    written = import_deck(deck, output or Path("cards", deck.source.slug))
    say_findings(deck.source.findings, stderr=True)
    say(f"Wrote {written}: {deck_summary(deck)}.")
    say(f"Next: cardforge lint {shlex.quote(str(written.parent))}")
