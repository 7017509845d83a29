import os
import signal
from pathlib import Path

import openpyxl
import pytest
import yaml
from hypothesis import HealthCheck, settings
from odf import opendocument, table, text
from typer.testing import CliRunner

from cardforge.cli.app import app
from cardforge.rules.play import teaching

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A background job ignores Ctrl-C, and so would the commands that the tests start and interrupt.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["CARDFORGE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def lessons(request, monkeypatch):
    """A bot's lesson takes seconds, so it is cut short unless the test is about how well the bot plays."""
    if not request.node.get_closest_marker("whole_lessons") and request.path.parent.name != "rules":
        monkeypatch.setattr(teaching, "WORK", teaching.WORK // 60)


@pytest.fixture
def cardforge(tmp_path, monkeypatch):
    """Run a command in an empty folder; the result has exit_code, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    return lambda *words, input=None: CliRunner().invoke(
        app, [str(word) for word in words], input=input, catch_exceptions=False
    )


@pytest.fixture
def checkout():
    return Path(__file__).resolve().parent.parent


@pytest.fixture
def write_deck(tmp_path):
    """Write deck/deck.yaml, one key to a line. A card is a Material unless it says otherwise."""

    def write(*cards, folder="deck", **keys):
        listed = [{"name": card} if isinstance(card, str) else card for card in cards]
        data = {"name": "Test", **keys, "cards": [{"type": "material", **card} for card in listed]}
        (tmp_path / folder).mkdir(exist_ok=True)
        typed = yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=10**6)
        (tmp_path / folder / "deck.yaml").write_text(typed, encoding="utf-8")
        return tmp_path / folder

    return write


@pytest.fixture
def printed(cardforge, tmp_path):
    """Print a deck, which must succeed, and give the PDF."""

    def run(deck, *options, name="cards.pdf"):
        result = cardforge("print", deck, "-o", name, *options)
        assert result.exit_code == 0, result.stderr
        return tmp_path / name

    return run


@pytest.fixture
def refused(cardforge, tmp_path):
    """Run a command that must fail and write nothing, and give what it said."""

    def run(*words, status=1):
        result = cardforge(*words, "-o", "refused")
        assert result.exit_code == status, result.stdout + result.stderr
        assert not (tmp_path / "refused").exists()
        return result.stderr

    return run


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
