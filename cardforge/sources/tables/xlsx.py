"""Excel workbooks: reading the stored values, changing cells, and writing a sheet."""

import datetime
import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Font
from openpyxl.utils import column_index_from_string, range_boundaries

from cardforge.model.cards import FieldValue
from cardforge.model.findings import CardforgeError
from cardforge.sources.tables import xlsx_parts as parts
from cardforge.sources.tables.archive import limit_tags, parse_xml
from cardforge.sources.tables.grid import Grid, Run, letters
from cardforge.sources.tables.number_formats import by_pattern

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
# openpyxl gives a formula or its value but never both, and reading twice would take twice as long.
_UNSTORED = re.compile(
    rb'<(?:\w+:)?c (?![^>]*t="(?:str|inlineStr)")[^>]*?r="([A-Z]{1,3})(\d+)"[^>]*+(?<!/)>\s*'
    rb"<(?:\w+:)?f\b(?:[^>]*/>|[^>]*>[^<]*</(?:\w+:)?f>)\s*(?!\s|<(?:\w+:)?v>[^<])"
)
_LINE = re.compile(rb"<(?:\w+:)?(row|col)\b([^<>]*+)>")
_ATTRIBUTE = re.compile(rb"""\s(r|min|max|hidden)=["'](\d{1,7}|true)["']""")
_LAST_ROW = 1_048_576


def _open(archive: zipfile.ZipFile) -> Any:
    packed: Any = archive.fp
    return openpyxl.load_workbook(packed, read_only=True, data_only=True, keep_links=False)


def read_xlsx(given: zipfile.ZipFile, file: str) -> list[Grid]:
    archive = parts.for_openpyxl(given)
    grids, shared = [], parts.shared_runs(archive)
    for sheet in _open(archive).worksheets:
        grid = Grid(file, sheet.title, hidden=sheet.sheet_state != "visible")
        grids.append(grid)
        # Programs write wrong extents, and openpyxl would drop the rows past them.
        sheet.reset_dimensions()
        xml = _without_blanks(archive.read(sheet._worksheet_path))
        sheet._get_source = partial(io.BytesIO, xml)
        try:
            limit_tags(xml, file)
            for row, cells in zip(range(1, _LAST_ROW + 1), sheet.iter_rows(), strict=False):
                if cells:
                    grid.add(row, [(c.column, _shown(c, grid)) for c in cells if c.value is not None])
        except CardforgeError as refused:
            grid.refused = refused
            continue
        grid.runs |= parts.rich_cells(xml, shared)
        grid.pictures = parts.pictures_in_cells(xml)
        for cell in grid.pictures:
            grid.doubts.pop(cell, None)
        grid.pictures += parts.floating_pictures(archive, sheet._worksheet_path)
        if b"hidden=" in xml:
            _find_hidden(xml, grid)
        for column, top, bottom in _MERGED.findall(xml)[:10_000]:
            grid.fill_down(column_index_from_string(column.decode()), int(top), int(bottom))
        for column, line in _UNSTORED.findall(xml):
            doubt = ("no-stored-value", "is a formula with no stored value")
            grid.doubts[int(line), column_index_from_string(column.decode())] = doubt
    return grids


def _find_hidden(xml: bytes, grid: Grid) -> None:
    row = 0
    for tag in _LINE.finditer(xml):
        given = {key: 1 if value == b"true" else int(value) for key, value in _ATTRIBUTE.findall(tag[2])}
        if tag[1] == b"row":
            row = given.get(b"r", row + 1)
            if given.get(b"hidden"):
                grid.hidden_rows.add(row)
        elif given.get(b"hidden"):
            grid.hidden_columns.append(range(given.get(b"min", 0), given.get(b"max", 0) + 1))


def _without_blanks(xml: bytes) -> bytes:
    """Formatting whole columns stores a million rows of empty cells, which openpyxl takes minutes to read."""
    if re.search(rb'<(?:c|row)(?:>| (?!r="))', xml):
        # Without an address, a cell's place depends on the blanks before it.
        return xml
    return re.sub(rb"<row [^>]*+(?:(?<=/)>|></row>)", b"", re.sub(rb"(?:<c [^>]*+(?<=/)>)++", b"", xml))


def _shown(cell: Any, grid: Grid) -> str:
    value = cell.value
    if cell.data_type == "e":
        grid.doubts[cell.row, cell.column] = ("cell-error", f"holds the error {value}")
        return ""
    if cell.has_style and cell.font.strike:
        grid.runs[cell.row, cell.column] = [Run(str(value), "s")]
    if isinstance(value, str):
        return parts.unescaped(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        shown = str(value).removesuffix(" 00:00:00")
        grid.doubts[cell.row, cell.column] = ("cell-date", f"holds a date or a time, read as {shown}")
        return shown
    shown, whole = by_pattern(value, cell.number_format or "")
    if not whole:
        grid.formatted.setdefault(cell.column, cell.row)
    return shown


def patch_xlsx(
    archive: zipfile.ZipFile, sheet: str, cells: Mapping[tuple[int, int], FieldValue]
) -> dict[str, Any]:
    """The new XML of each changed member. Saving through openpyxl would lose every formula's stored value."""
    member = _open(parts.for_openpyxl(archive))[sheet]._worksheet_path
    root = parse_xml(archive.read(member))
    space = root.tag.removesuffix("worksheet")
    merges: list[Any] = [range_boundaries(merge.get("ref")) for merge in root.iter(f"{space}mergeCell")]
    lines, number = {}, 0
    for line in root.iter(f"{space}row"):
        number = int(line.get("r", number + 1))
        lines[number] = line
    for (row, column), value in cells.items():
        if not any(left <= column <= right and top <= row <= bottom for left, top, right, bottom in merges):
            _put(lines[row], space, row, column, value)
    # These claim the sheet's extent, which a new column outgrows. Both are optional.
    for claim in root.findall(f"{space}dimension"):
        root.remove(claim)
    for row, _ in cells:
        lines[row].attrib.pop("spans", None)
    links = parse_xml(archive.read("_rels/.rels"))
    book = next(link.get("Target") for link in links if link.get("Type").endswith("/officeDocument")).lstrip(
        "/"
    )
    return {member: root, book: _recalculating(parse_xml(archive.read(book)))}


def _recalculating(book: Any) -> Any:
    """Or Excel would go on showing what formulas made of the old values."""
    if (settings := book.find("{*}calcPr")) is None:
        settings = book.makeelement(book.tag.replace("}workbook", "}calcPr"))
        before = ("{*}sheets", "{*}functionGroups", "{*}externalReferences", "{*}definedNames")
        list(book.iterchildren(*before))[-1].addnext(settings)
    settings.set("fullCalcOnLoad", "1")
    return book


def _put(line: Any, space: str, row: int, column: int, value: FieldValue) -> None:
    cell = line.makeelement(f"{space}c", r=f"{letters(column)}{row}")
    number = before = 0
    for old in line.findall(f"{space}c"):
        number = column_index_from_string(old.get("r").rstrip("0123456789")) if old.get("r") else number + 1
        before += number < column
        if number == column:
            if old.find(f"{space}f") is not None:
                return
            cell.set("s", old.get("s", "0"))
            line.remove(old)
    line.insert(before, cell)
    if isinstance(value, str):
        cell.set("t", "inlineStr")
        cell.append(cell.makeelement(f"{space}is"))
        cell[0].append(cell.makeelement(f"{space}t"))
        cell[0][0].text = parts.escaped(value)
    else:
        cell.set("t", "b" if isinstance(value, bool) else "n")
        cell.append(cell.makeelement(f"{space}v"))
        cell[0].text = str(value + 0)


def write_xlsx(rows: Sequence[Sequence[FieldValue | None]]) -> bytes:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Cards"
    sheet.freeze_panes = "B2"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(row, column, parts.escaped(value) if isinstance(value, str) else value)
            cell.alignment = wrapped
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
    for column, values in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, column).font = Font(bold=True)
        longest = max(len(str(value)) for value in values)
        sheet.column_dimensions[letters(column)].width = min(longest + 3, 60)
    packed = io.BytesIO()
    book.save(packed)
    return packed.getvalue()
