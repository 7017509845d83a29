"""CSV and TSV text, with whatever separator it has."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import islice

from cardforge.model import limits
from cardforge.model.cards import FieldValue
from cardforge.model.findings import CardforgeError, Place, refusal
from cardforge.sources.options import ReadOptions
from cardforge.sources.tables.card_rows import header_row
from cardforge.sources.tables.grid import Grid

#: A cell that a spreadsheet would run as a formula. Written out, it gets one more apostrophe.
FORMULA = re.compile(r"'*[=+\-@]")

_SEPARATORS = ",;\t|"
_ERROR = re.compile(r"#(?:REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|ERROR!|N/A)")
_ANNOUNCED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def read_separated(text: str, file: str, options: ReadOptions) -> tuple[Grid, str]:
    """The cells, and the separator that gives the best header or, failing that, the evenest rows."""
    text = text.rstrip("\x1a")
    if announced := _ANNOUNCED.match(text):
        return _grid(text[announced.end() :], file, announced[1]), announced[1]
    order = "\t,;|" if file.lower().endswith((".tsv", ".txt", ".tab")) else _SEPARATORS
    separator = max(order, key=lambda one: _fit(text, file, one, options))
    return _grid(text, file, separator), separator


def _fit(text: str, file: str, separator: str, options: ReadOptions) -> tuple[int, float]:
    sample = Grid(file)
    rows = csv.reader(io.StringIO(text[:500_000], newline=""), delimiter=separator, skipinitialspace=True)
    widths = []
    try:
        for row, cells in islice(filter(lambda pair: any(pair[1]), enumerate(rows, 1)), 50):
            sample.add(row, enumerate(cells, 1))
            widths.append(len(cells))
    except (csv.Error, CardforgeError):
        pass
    score = header_row(sample, options)[1] if options.header else 0
    if score and len(sample.rows[header_row(sample, options)[0]]) == 1:
        return score, 0
    return score, max((widths.count(width) for width in set(widths) if width > 1), default=0)


def records(text: str, separator: str) -> Iterator[tuple[list[str], str]]:
    """Each row's cells and its text as it stands in the file."""
    lines = io.StringIO(text, newline="")
    start = 0
    while start < len(text):
        lines.seek(start)
        try:
            for cells in csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True):
                end = lines.tell()
                yield cells, text[start:end]
                start = end
            return
        except csv.Error:
            lines.seek(start)
            line = lines.readline()
            cells = _by_hand(line.rstrip("\r\n"), separator)
            yield cells, line
            start += len(line)


def _by_hand(line: str, separator: str) -> list[str]:
    """A row with text after a closing quote, as in `"Run," she said`. Its quotes are its own."""
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        raise csv.Error
    spans = cell_spans(line, separator)
    cells = [line[start:end].strip() for start, end in spans]
    return [cell[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*+"', cell) else cell for cell in cells]


def cell_spans(row: str, separator: str) -> list[tuple[int, int]]:
    """Where each cell lies in a row's own text."""
    quoted = "" if separator == "\t" and "\n" not in row.rstrip() else r'(?: *"(?:[^"]++|"")*+")?'
    cell = re.compile(rf"{quoted}[^{re.escape(separator)}\r\n]*")
    spans, start = [], 0
    while found := cell.match(row, start):
        spans.append(found.span())
        start = found.end() + 1
        if row[found.end() : start] != separator:
            break
    return spans


def _grid(text: str, file: str, separator: str) -> Grid:
    grid = Grid(file)
    row = 0
    try:
        for row, (cells, _) in enumerate(records(text, separator), 1):
            if any(cells):
                grid.add(row, ((column, _unguarded(cell)) for column, cell in enumerate(cells, 1) if cell))
                grid.widths[row] = len(cells)
                _doubt(grid, row, separator)
    except csv.Error:
        place = Place(file, row + 1)
        longest = max(map(len, re.split(rf"[\r\n{re.escape(separator)}]", text)))
        if longest > limits.FIELD_CHARACTERS or len(text) > 2 * csv.field_size_limit() * (row + 1):
            message = f"This passes the limit of {limits.FIELD_CHARACTERS:,} characters in a field."
            raise refusal("limit", message, "shorten it, or close its quote", place) from None
        remedy = 'close the quote; inside a quoted cell, write " as ""'
        raise refusal(
            "malformed-file", "A quote opens in this row and is not closed.", remedy, place
        ) from None
    return grid


def _doubt(grid: Grid, row: int, separator: str) -> None:
    for column, text in grid.rows.get(row, {}).items():
        if _ERROR.fullmatch(text):
            grid.doubts[row, column] = ("cell-error", f"holds {text}, which a formula leaves when it fails")
        elif "\n" in text and grid.widths[row] > 1:
            # Prose has a space after its commas, and rows do not.
            lines = (line for line in text.split("\n")[1:] if f"{separator} " not in line)
            if any(line.count(separator) == grid.widths[row] - 1 for line in lines):
                grid.doubts[row, column] = ("stray-quote", "holds lines that look like rows of their own")


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[0] == "'" and FORMULA.match(cell) else cell


def csv_text(value: FieldValue | None) -> str:
    if isinstance(value, str):
        return f"'{value}" if FORMULA.match(value) else value
    return "" if value is None else str(value).lower()


def patch_separated(text: str, separator: str, cells: Mapping[tuple[int, int], FieldValue]) -> str:
    """The text with these cells, by (row, column), changed. Each keeps its padding and its quotes."""
    start = len(text) - len(text.lstrip("\ufeff"))
    if announced := _ANNOUNCED.match(text, start):
        start = announced.end()
    end = len(text.rstrip("\x1a"))
    rows = [written for _, written in records(text[start:end], separator)]
    for (row, column), value in cells.items():
        line = rows[row - 1].rstrip("\r\n")
        ending = rows[row - 1][len(line) :]
        line += separator * (column - len(cell_spans(line, separator)))
        left, right = cell_spans(line, separator)[column - 1]
        old, new = line[left:right].strip(), csv_text(value)
        left = line.index(old, left)
        if old.startswith('"') or any(sign in new for sign in f'{separator}"\n'):
            new = '"' + new.replace('"', '""') + '"'
        rows[row - 1] = line[:left] + new + line[left + len(old) :] + ending
    return text[:start] + "".join(rows) + text[end:]
