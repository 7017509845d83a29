import textwrap
from pathlib import Path

import openpyxl
import pytest
from odf import opendocument, table, text

from cardforge.model.findings import CardforgeError
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck


@pytest.fixture
def inputs():
    return Path(__file__).parent / "inputs"


@pytest.fixture
def save(tmp_path):
    """Write text (dedented) or bytes under the test's folder."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return path

    return save


@pytest.fixture
def workbook(tmp_path):
    """Write sheets of rows with openpyxl or odfpy, by the name's ending."""

    def workbook(name, **sheets):
        (_xlsx if name.endswith(".xlsx") else _ods)(tmp_path / name, sheets)
        return tmp_path / name

    return workbook


def _xlsx(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)


def _ods(path, sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for title, rows in sheets.items():
        sheet = table.Table(name=title)
        book.spreadsheet.addElement(sheet)
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row:
                line.addElement(_ods_cell(value))
    book.save(str(path))


def _ods_cell(value):
    if value is None:
        return table.TableCell()
    if str(value).startswith("="):
        return table.TableCell(formula=f"of:{value}")
    kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
    cell = table.TableCell(**kind)
    for line in str(value).split("\n"):
        cell.addElement(text.P(text=line))
    return cell


@pytest.fixture
def refusal():
    """The one finding with which a file is refused outright."""

    def refusal(path, **options):
        with pytest.raises(CardforgeError) as refused:
            read_deck(path, ReadOptions(**options))
        [finding] = refused.value.findings
        return finding

    return refusal
