"""A sheet of cells as text, whatever kind of file it came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from cardforge.model import limits
from cardforge.model.findings import CardforgeError, Place, refusal
from cardforge.sources.card_parser import limit_characters
from cardforge.sources.values import tidy

#: A row's filled cells, by column from 1. Sheets can claim a million empty rows and columns.
Cells = dict[int, str]


class Run(NamedTuple):
    """A stretch of a cell's text with one format."""

    text: str
    #: Any of "b", "i" and "u", and "s" for struck through.
    styles: str = ""
    #: Its colour and whether it is raised, in any spelling. They are only compared.
    other: str = ""


@dataclass(eq=False)
class Grid:
    file: str
    sheet: str | None = None
    hidden: bool = False
    rows: dict[int, Cells] = field(default_factory=dict)
    #: By (row, column), why a cell's value cannot be trusted: a finding's code and what to say.
    doubts: dict[tuple[int, int], tuple[str, str]] = field(default_factory=dict)
    #: By column, the first row whose number is read without a part of its format, such as a currency sign.
    formatted: dict[int, int] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)
    #: In a text file, how many cells each row spells out, empty ones too.
    widths: dict[int, int] = field(default_factory=dict)
    #: A limit that this sheet passes. It matters only if this is the sheet of cards.
    refused: CardforgeError | None = None
    #: By (row, column), the text of cells that have a format of their own.
    runs: dict[tuple[int, int], list[Run]] = field(default_factory=dict)
    #: The (row, column) of each picture's top left corner.
    pictures: list[tuple[int, int]] = field(default_factory=list)
    size: int = 0
    characters: int = 0

    def place(self, row: int | None = None, column: int | None = None) -> Place:
        return Place(self.file, row, self.sheet, column)

    def add(self, row: int, cells: Iterable[tuple[int, str]]) -> None:
        filled = {}
        for column, given in cells:
            # Counted as they come, since a workbook may repeat one long text across a whole row.
            self.characters += len(given)
            if self.characters > limits.UNPACKED_BYTES:
                message = f"Unpacked, this sheet passes the limit of {limits.UNPACKED_BYTES // 2**20} MB."
                raise refusal("limit", message, "copy the cards to a new workbook", self.place(row))
            if given and (text := tidy(given)):
                filled[column] = text
        if not filled:
            return
        limit_characters(max(filled.values(), key=len), self.place(row))
        self.rows[row] = filled
        self.size += len(filled)
        # Twice the designs leaves room for titles and notes.
        if len(self.rows) > 2 * limits.DESIGNS:
            message = f"This sheet passes the limit of {limits.DESIGNS:,} designs."
            raise refusal("limit", message, "split it into smaller decks", self.place(row))
        self.limit_cells(self.size, row)

    def limit_cells(self, cells: int, row: int) -> None:
        if cells > limits.YAML_NODES:
            message = f"This sheet passes the limit of {limits.YAML_NODES:,} filled cells."
            raise refusal("limit", message, "copy the cards' columns to a new sheet", self.place(row))

    def fill_down(self, column: int, top: int, bottom: int) -> None:
        """Cells that are merged down a column all show the top one's value."""
        text = self.rows.get(top, {}).get(column)
        for row in range(top + 1, min(bottom, top + 2 * limits.DESIGNS) + 1) if text else ():
            if text and row in self.rows:
                self.rows[row].setdefault(column, text)


def letters(column: int) -> str:
    """A column as a spreadsheet heads it: A, B, ... AA."""
    return (letters((column - 1) // 26) if column > 26 else "") + chr(65 + (column - 1) % 26)
