"""The authoring docs, against the product."""

import re
import shlex
from pathlib import Path

import pypdfium2
import pytest

from cardforge.jobs.preview import watching
from cardforge.lint.checks import lint_deck
from cardforge.model.cards import CARD_KEYS
from cardforge.model.deck import Deck
from cardforge.sources.header_words import meaning
from cardforge.sources.read.deck_file import Include
from cardforge.sources.read.reader import read_deck
from cardforge.sources.validation import keys_of


@pytest.fixture
def doc(checkout):
    return lambda name: (checkout / "docs" / name).read_text("utf-8")


def blocks(text):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", text)


def figureless(text):
    return re.sub(r"\d[\d.]*(?=%| points| to |\))", "N", text)


def test_the_tutorial_runs(cardforge, doc, monkeypatch):
    # With no saves to wait for, the preview draws, serves and ends, as it would at Ctrl-C.
    monkeypatch.setattr(watching, "redrawings", lambda live: iter(()))
    Path("dig").mkdir()
    files = {"csv": Path("dig/cards.csv"), "yaml": Path("dig/deck.yaml"), "rules": Path("dig/dig.rules")}
    for language, block in blocks(doc("tutorial.md")):
        if language == "sh":
            for line in block.splitlines():
                result = cardforge(*shlex.split(line)[1:])
                assert result.exit_code == 0, result.output
        elif language == "text":
            # The bots' play may change, and the figures with it.
            assert figureless(block.strip()) in figureless(result.stdout)
        elif files[language].exists():
            name = block.partition(",")[0]
            files[language].write_text(
                re.sub(f"{name},.*\n", block, files[language].read_text("utf-8")), "utf-8"
            )
        else:
            files[language].write_text(block, "utf-8")
    outputs = re.findall(r"`(output/\S+)`", doc("tutorial.md"))
    assert [Path(output).is_file() for output in outputs] == [True] * 3
    with pypdfium2.PdfDocument(outputs[0]) as pdf:
        assert "".join(page.get_textpage().get_text_range() for page in pdf).count("Lost Crown") == 2


def test_the_readme_quotes_the_tutorial(doc):
    quoted = [
        block for language, block in blocks(doc("../README.md")) if language in ("csv", "rules", "text")
    ]
    assert len(quoted) == 3
    assert [line for block in quoted for line in block.splitlines() if line not in doc("tutorial.md")] == []


def test_the_example_decks_are_sound(doc, tmp_path):
    examples = [block for _, block in blocks(doc("deck-file.md")) if block.startswith("name:")]
    assert examples
    for example in examples:
        (tmp_path / "deck.yaml").write_text(example, "utf-8")
        assert lint_deck(read_deck(tmp_path)) == []


def test_every_key_is_documented(doc):
    keys = {*keys_of(Deck), *CARD_KEYS, *keys_of(Include)}
    assert {key for key in keys if f"`{key}`" not in doc("deck-file.md")} == set()


def test_the_documented_headers_are_read(doc):
    rows = re.findall(r"(?m)^\| `(\w+)` \| (.*) \|$", doc("spreadsheets.md"))
    assert rows
    for key, headers in rows:
        assert {meaning(header)[0] for header in headers.split(", ")} == {key}


def test_every_code_of_reading_and_linting_is_documented(doc, checkout):
    folders = (checkout / "cardforge" / name for name in ("sources", "lint"))
    source = "".join(file.read_text("utf-8") for folder in folders for file in folder.rglob("*.py"))
    codes = set(re.findall(r'(?:refusal\(|misuse\(|"error",|"warning",|"note",)\s*"([a-z-]+)"', source))
    assert len(codes) > 30
    assert {code for code in codes if f"`{code}`" not in doc("findings.md")} == set()
