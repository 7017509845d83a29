"""OpenDocument spreadsheets: reading the stored values, changing cells, and writing a sheet.

A row or a cell may say that it repeats a million times, so the XML is walked rather than spread out.
"""

import io
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from lxml import etree

from cardforge.model import limits
from cardforge.model.cards import FieldValue
from cardforge.model.findings import CardforgeError
from cardforge.sources.tables.archive import parse_xml
from cardforge.sources.tables.grid import Grid, Run
from cardforge.sources.tables.number_formats import by_text

_SPACES = {name: f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0" for name in ("office", "table", "text")}
_OFFICE, _TABLE, _TEXT = (f"{{{space}}}" for space in _SPACES.values())
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_ROWS, _COLUMNS = f"{_TABLE}number-rows-repeated", f"{_TABLE}number-columns-repeated"
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_FORMATS = {
    "font-weight": "b",
    "font-style": "i",
    "text-underline-style": "u",
    "text-line-through-style": "s",
}
#: By a style's name, a Run's `styles` and `other`.
_Styles = dict[str, tuple[str, str]]
_MEDIA = "application/vnd.oasis.opendocument.spreadsheet"
_MANIFEST = f"""<?xml version="1.0" encoding="UTF-8"?>
<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0" manifest:version="1.2">
<manifest:file-entry manifest:full-path="/" manifest:media-type="{_MEDIA}"/>
<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/>
</manifest:manifest>"""


def read_ods(archive: zipfile.ZipFile, file: str) -> list[Grid]:
    grids: list[Grid] = []
    row = column = 1
    merges: list[tuple[int, int, int]] = []
    tags = (f"{_TABLE}table", f"{_TABLE}table-row", f"{_TABLE}table-column")
    styles: _Styles = {}
    content, wanted = archive.open("content.xml"), (*tags, "{*}text-properties", f"{_TABLE}shapes")
    for event, element in etree.iterparse(content, ("start", "end"), tag=wanted, resolve_entities=False):
        if element.tag.endswith("text-properties"):
            styles[element.getparent().get(f"{_STYLE}name")] = _format(element)
        elif element.tag == f"{_TABLE}shapes":
            grids[-1].pictures += [(1, 1)] * (event == "end" and element.find(".//{*}image") is not None)
        elif element.tag == tags[0] and event == "start":
            grids.append(Grid(file, element.get(f"{_TABLE}name")))
            row, column, merges = 1, 1, []
        elif element.tag == tags[0]:
            for merge in merges[:10_000]:
                grids[-1].fill_down(*merge)
        elif event == "end" and element.tag == tags[2]:
            first, column = column, column + int(element.get(_COLUMNS, 1))
            if _hidden(element):
                grids[-1].hidden_columns.append(range(first, column))
        elif event == "end":
            times = int(element.get(_ROWS, 1))
            try:
                cells = [] if grids[-1].refused else list(_cells(element, row, grids[-1], merges, styles))
                for repeat in range(times if cells else 0):
                    grids[-1].add(row + repeat, cells)
                    if row not in grids[-1].rows:
                        break
                    if _hidden(element):
                        grids[-1].hidden_rows.add(row + repeat)
            except CardforgeError as refused:
                grids[-1].refused = refused
            row += times
            element.clear()
    return grids


def _hidden(line: Any) -> bool:
    return line.get(f"{_TABLE}visibility") in ("collapse", "filter")


def _cells(
    line: Any, row: int, grid: Grid, merges: list[tuple[int, int, int]], styles: _Styles
) -> Iterator[tuple[int, str]]:
    column, filled = 1, 0
    for cell in line.iterchildren(*_CELLS):
        times = int(cell.get(_COLUMNS, 1))
        if len(cell) and cell.find(".//{*}image") is not None:
            grid.pictures.append((row, column))
        if text := _shown(cell, grid, row, column):
            struck = "s" in styles.get(cell.get(f"{_TABLE}style-name"), ("",))[0]
            if struck or (
                len(text) <= limits.FIELD_CHARACTERS and cell.find(f"{_TEXT}p/{_TEXT}span") is not None
            ):
                grid.runs[row, column] = [Run(text, "s")] if struck else list(_runs(cell, styles))
            filled += times
            grid.limit_cells(filled, row)
            yield from ((column + repeat, text) for repeat in range(times))
            if (spanned := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                merges.append((column, row, row + spanned - 1))
        column += times


def _shown(cell: Any, grid: Grid, row: int, column: int) -> str:
    kind = cell.get(f"{_OFFICE}value-type")
    text = "\n".join(_words(paragraph) for paragraph in cell.iterchildren(f"{_TEXT}p"))
    if cell.get(f"{_CALC}value-type") == "error":
        grid.doubts[row, column] = ("cell-error", f"holds the error {text}")
        return ""
    if cell.get(f"{_TABLE}formula") and not kind and not len(cell):
        grid.doubts[row, column] = ("no-stored-value", "is a formula with no stored value")
    stored = cell.get(f"{_OFFICE}value")
    if kind in ("float", "currency", "percentage") and stored:
        shown, whole = by_text(float(stored), text, kind == "percentage")
        if not whole:
            grid.formatted.setdefault(column, row)
        return shown
    if kind in ("date", "time"):
        text = cell.get(f"{_OFFICE}date-value") or text
        grid.doubts[row, column] = ("cell-date", f"holds a date or a time, read as {text}")
    return str(cell.get(f"{_OFFICE}boolean-value") or cell.get(f"{_OFFICE}string-value") or text)


def _format(properties: Any) -> tuple[str, str]:
    given = {name.rpartition("}")[2]: value for name, value in properties.items()}
    styles = (
        tag for name, tag in _FORMATS.items() if given.get(name, "none") not in ("none", "normal", "400")
    )
    raised = given.get("text-position", "0")
    return "".join(styles), given.get("color", "").replace("#000000", "") + raised * (raised[0] != "0")


def _runs(cell: Any, styles: _Styles) -> Iterator[Run]:
    for number, paragraph in enumerate(cell.iterchildren(f"{_TEXT}p")):
        yield Run("\n" * bool(number) + (paragraph.text or ""))
        for child in paragraph:
            yield Run(_child_words(child), *styles.get(child.get(f"{_TEXT}style-name"), ("", "")))
            yield Run(child.tail or "")


def _words(element: Any) -> str:
    words = element.text or ""
    for child in element:
        if len(words) > limits.FIELD_CHARACTERS:
            break
        words += _child_words(child) + (child.tail or "")
    return words


def _child_words(child: Any) -> str:
    if child.tag == f"{_TEXT}s":
        return " " * min(int(child.get(f"{_TEXT}c", 1)), limits.FIELD_CHARACTERS)
    return {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(child.tag) or _words(child)


def patch_ods(archive: zipfile.ZipFile, sheet: str, cells: Mapping[tuple[int, int], FieldValue]) -> Any:
    root = parse_xml(archive.read("content.xml"))
    table = next(one for one in root.iter(f"{_TABLE}table") if one.get(f"{_TABLE}name") == sheet)
    for (row, column), value in cells.items():
        _put(_single(table.iter(f"{_TABLE}table-row"), _ROWS, row), column, value)
    return root


def _put(line: Any, column: int, value: FieldValue) -> None:
    if (lacking := column - sum(int(cell.get(_COLUMNS, 1)) for cell in line.iterchildren(*_CELLS))) > 0:
        etree.SubElement(line, _CELLS[0], {_COLUMNS: str(lacking)})
    cell = _single(list(line.iterchildren(*_CELLS)), _COLUMNS, column)
    spans = int(cell.get(f"{_TABLE}number-rows-spanned", 1)) > 1
    if spans or cell.tag == _CELLS[1] or cell.get(f"{_TABLE}formula"):
        return
    for name in list(cell.attrib):
        if name.startswith((_OFFICE, _CALC)):
            del cell.attrib[name]
    for paragraph in cell.findall(f"{_TEXT}p"):
        cell.remove(paragraph)
    _fill(cell, value)


def _single(elements: Iterable[Any], repeated: str, position: int) -> Any:
    """The element at `position`, split off from those that repeat with it."""
    for element in elements:
        times = int(element.get(repeated, 1))
        if position <= times:
            element.attrib.pop(repeated, None)
            for others, add in ((position - 1, element.addprevious), (times - position, element.addnext)):
                if others:
                    twin = deepcopy(element)
                    twin.set(repeated, str(others))
                    add(twin)
            return element
        position -= times
    raise LookupError(position)


def _fill(cell: Any, value: FieldValue) -> None:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    kind = "boolean" if isinstance(value, bool) else "string" if isinstance(value, str) else "float"
    cell.set(f"{_OFFICE}value-type", kind)
    if kind != "string":
        cell.set(f"{_OFFICE}boolean-value" if kind == "boolean" else f"{_OFFICE}value", text)
    for line in text.split("\n"):
        etree.SubElement(cell, f"{_TEXT}p").text = line


def write_ods(rows: Sequence[Sequence[FieldValue | None]]) -> bytes:
    root = etree.Element(f"{_OFFICE}document-content", {f"{_OFFICE}version": "1.2"}, nsmap=_SPACES)
    sheets = etree.SubElement(etree.SubElement(root, f"{_OFFICE}body"), f"{_OFFICE}spreadsheet")
    table = etree.SubElement(sheets, f"{_TABLE}table", {f"{_TABLE}name": "Cards"})
    etree.SubElement(table, f"{_TABLE}table-column", {_COLUMNS: str(len(rows[0]))})
    for values in rows:
        line = etree.SubElement(table, f"{_TABLE}table-row")
        for value in values:
            cell = etree.SubElement(line, _CELLS[0])
            if value is not None:
                _fill(cell, value)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", _MEDIA, zipfile.ZIP_STORED)
        archive.writestr("META-INF/manifest.xml", _MANIFEST)
        archive.writestr("content.xml", etree.tostring(root, xml_declaration=True, encoding="UTF-8"))
    return packed.getvalue()
