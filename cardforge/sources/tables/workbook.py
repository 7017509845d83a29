"""An XLSX or ODS workbook: which kind it is, and which of its sheets holds the cards."""

import io
import warnings
import zipfile
from collections.abc import Mapping
from typing import Any

from lxml import etree

from cardforge.model import limits
from cardforge.model.cards import FieldValue, folded
from cardforge.model.findings import CardforgeError, Place, refusal
from cardforge.model.wording import listing, suggestion
from cardforge.sources.entries import Reading
from cardforge.sources.options import ReadOptions
from cardforge.sources.tables.archive import limit_tags
from cardforge.sources.tables.card_rows import header_row
from cardforge.sources.tables.grid import Grid
from cardforge.sources.validation import quoted


def read_workbook(data: bytes, file: str, options: ReadOptions, reading: Reading) -> list[Grid]:
    """The sheets that hold cards."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
                message = f"Unpacked, this workbook passes the limit of {limits.UNPACKED_BYTES // 2**20} MB."
                raise refusal("limit", message, "copy the cards to a new workbook", Place(file))
            for name in archive.namelist():
                if name.endswith((".xml", ".rels")) and not name.startswith("xl/worksheets/"):
                    limit_tags(archive.read(name), file)
            if "content.xml" in archive.namelist():
                from cardforge.sources.tables.ods import read_ods

                grids = read_ods(archive, file)
            else:
                from cardforge.sources.tables.xlsx import read_xlsx

                grids = read_xlsx(archive, file)
    except CardforgeError:
        raise
    except Exception as problem:
        # A damaged archive surfaces as almost any exception, from zlib, the XML parser or openpyxl.
        remedy = "open it in a spreadsheet program and save it again as XLSX, ODS or CSV"
        raise refusal("malformed-file", "This is not a readable workbook.", remedy, Place(file)) from problem
    return _chosen(grids, file, options, reading)


def _chosen(grids: list[Grid], file: str, options: ReadOptions, reading: Reading) -> list[Grid]:
    by_name = {folded(grid.sheet or ""): grid for grid in grids}
    asked = {folded(name): name for name in options.sheets}
    every = "all" in asked and "all" not in by_name and asked.pop("all")
    for key, name in asked.items():
        if key not in by_name:
            remedy = suggestion(name, [*(grid.sheet or "" for grid in grids), "all"])
            raise refusal("unknown-sheet", f"There is no sheet named {quoted(name)}.", remedy, Place(file))
    if asked and not every:
        return [by_name[key] for key in asked]
    filled = [grid for grid in grids if grid.rows or grid.refused]
    visible = [grid for grid in filled if not grid.hidden] or filled
    likely = [grid for grid in visible if options.header and header_row(grid, options)[1]] or visible
    if len(likely) > 1 and not every:
        message = f"The cards could be on the sheet {_named(likely, 'or')}."
        remedy = f'read them all with --sheet all, or choose with --sheet "{likely[0].sheet}"'
        raise refusal("ambiguous-sheet", message, remedy, Place(file))
    likely += [by_name[key] for key in asked if by_name[key] not in likely]
    if others := [grid for grid in filled if grid not in likely]:
        message = f"Read the sheet {_named(likely)}, and not {_named(others)}."
        remedy = "add one with --sheet NAME" if every else "choose another with --sheet NAME"
        reading.add("warning" if every else "note", "sheet-read", message, remedy, Place(file))
    return likely or [Grid(file)]


def _named(grids: list[Grid], last: str = "and") -> str:
    return listing((quoted(grid.sheet or "") for grid in grids), last)


def patch_workbook(data: bytes, sheet: str, cells: Mapping[tuple[int, int], FieldValue]) -> bytes:
    """A formula or a merged cell is left as it is: other cells depend on it."""
    from cardforge.sources.tables.ods import patch_ods
    from cardforge.sources.tables.xlsx import patch_xlsx

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return _with_members(data, {"content.xml": patch_ods(archive, sheet, cells)})
        return _with_members(data, patch_xlsx(archive, sheet, cells))


def _with_members(data: bytes, roots: Mapping[str, Any]) -> bytes:
    """The archive with these XML members replaced, and every other as it was."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        for member in old.infolist():
            if member.filename in roots:
                root = roots[member.filename]
                new.writestr(member, etree.tostring(root, xml_declaration=True, encoding="UTF-8"))
            else:
                new.writestr(member, old.read(member))
    return packed.getvalue()
