"""The DECK argument, and the options for reading a deck that commands share."""

from collections.abc import Sequence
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
Decks = Annotated[list[str], typer.Argument(metavar="DECK...", help=DECK_HELP, show_default=False)]
Pool = Annotated[
    bool, typer.Option("--pool", help="Let a list draw on all these decks. Its rules are the first one's.")
]
ListFile = Annotated[
    Path | None, typer.Option("--list", metavar="FILE", help="Use the cards and copies of this deck list.")
]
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

    def pooled(self, sources: Sequence[str], pool: bool) -> Deck:
        """The one deck, or with --pool the cards of them all, for a list to draw on."""
        if len(sources) == 1:
            return self.deck(sources[0])
        from cardforge.jobs.steps.deck_lists import pool_of

        if not pool:
            message = f"This takes one deck, and {len(sources)} were given."
            remedy = "name one deck; for a list that draws on several, add --pool --list FILE"
            raise misuse("bad-option", message, remedy)
        return pool_of([self.deck(source) for source in sources])

    def listed(self, sources: Sequence[str], pool: bool, deck_list: Path | None) -> Deck:
        """The deck that `DECK... --pool --list FILE` means. An illegal list is refused at its line."""
        if pool and not deck_list:
            message = "--pool gathers cards for a deck list, and no list was given."
            raise misuse("bad-option", message, "add --list FILE")
        deck = self.pooled(sources, pool)
        if deck_list:
            from cardforge.jobs.steps.deck_lists import legal_list

            deck, findings = legal_list(deck, deck_list)
            say_findings(findings, stderr=True)
        return deck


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
