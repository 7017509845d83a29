"""The DECK argument, and the options for reading a deck that commands share."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.output import say_findings
from cardforge.games import registry
from cardforge.model.deck import Deck
from cardforge.model.findings import misuse
from cardforge.sources.options import ReadOptions

DECK_HELP = "A deck folder or file, a spreadsheet, a saved deck page, or a bundled deck: age or jo."
_PANEL = "Reading the deck"

DeckArgument = Annotated[str, typer.Argument(metavar="DECK", help=DECK_HELP, show_default=False)]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one object for each deck.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="KEY=COLUMN",
        help="Which spreadsheet column holds a key, by header or number: name=Nom. Repeatable.",
        rich_help_panel=_PANEL,
    ),
]
Sheet = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME", help="The workbook's sheet to read, or all. Repeatable.", rich_help_panel=_PANEL
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The file's text encoding, such as cp850.", rich_help_panel=_PANEL),
]
NoHeader = Annotated[
    bool, typer.Option("--no-header", help="The spreadsheet has no header row.", rich_help_panel=_PANEL)
]
Ignore = Annotated[
    list[str] | None,
    typer.Option(
        "--ignore",
        metavar="COLUMN",
        help="A spreadsheet column that is not read and never prints. Repeatable.",
        rich_help_panel=_PANEL,
    ),
]
LayoutName = Annotated[
    str | None,
    typer.Option(
        "--layout",
        metavar="NAME",
        help="Instead of the deck's layout: ornate, plain, text, full-art, token, or one of its own.",
        rich_help_panel=_PANEL,
    ),
]
Plugins = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin",
        metavar="FILE.py",
        help="Run this file to add its game. Repeatable.",
        rich_help_panel=_PANEL,
    ),
]


def load_plugins(plugins: list[Path] | None) -> None:
    for plugin in plugins or ():
        registry.load_file(plugin)
    say_findings(registry.failures(), stderr=True)


@dataclass(frozen=True)
class ReadingFlags:
    """A command that has a parameter of this type gets each field as an option."""

    columns: Columns = None
    sheet: Sheet = None
    encoding: Encoding = None
    no_header: NoHeader = False
    ignore: Ignore = None
    layout: LayoutName = None
    plugins: Plugins = None

    @cached_property
    def options(self) -> ReadOptions:
        """This also loads the plugins, whose card fields a deck may use."""
        load_plugins(self.plugins)
        columns = pairs("--column", self.columns, "name=Nom")
        sheet = self.sheet[0] if self.sheet and len(self.sheet) == 1 else self.sheet or None
        return ReadOptions(
            columns, sheet, self.encoding, not self.no_header, tuple(self.ignore or ()), self.layout
        )

    def deck(self, source: str | Path) -> Deck:
        from cardforge.sources.read.reader import read_deck

        return read_deck(source, self.options)


def pairs(flag: str, given: list[str] | None, example: str) -> dict[str, str]:
    """The values of a repeatable KEY=VALUE option."""
    found = {}
    for pair in given or ():
        key, _, value = (part.strip() for part in pair.partition("="))
        if not key or not value:
            raise misuse(
                "bad-option", f'{flag} "{pair}" is not KEY=VALUE.', f"write it like {flag} {example}"
            )
        found[key] = value
    return found
