import io
import os
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardforge.jobs.import_ import import_deck
from cardforge.jobs.lint import lint_source
from cardforge.jobs.show import deck_json, write_spreadsheet
from cardforge.model.cards import BUILT_IN_TYPES
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, has_errors
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck
from cardforge.sources.values import CONTROL, tidy
from cardforge.sources.write.formats import spreadsheet

EXAMPLES = int(os.environ.get("CARDFORGE_EXAMPLES", "30"))
HERE = Path(__file__).parent
SAVED = HERE.parent / "released" / "format-1" / "cards"
SEEDS = {
    "deck.yaml": (SAVED / "grove" / "deck.yaml").read_bytes(),
    "c.csv": (HERE / "inputs" / "title-rows.csv").read_bytes(),
    "c.tsv": (HERE / "inputs" / "unicode-text.tsv").read_bytes(),
    "c.json": b'{"name": "B", "cards": [{"name": "Wren", "type": "veve", "abilities": ["A."]}, null]}',
    "c.txt": b"Jo's Purview: Air\nDeck List (2 cards)\n- 2 Veve\nVeve\nAbilities:\nB.\nHealth: d6",
}
SIGNS = [
    *(bytes([sign]) for sign in b"\n\r\t\0\"',;:#&*![]{}|>-?%@\\\xff 09"),
    b"<<: ",
    b"\\ud800",
    b"null",
    b"9" * 30,
]
MUTATIONS = st.lists(
    st.tuples(st.integers(0, 10**6), st.integers(0, 12), st.sampled_from(SIGNS) | st.binary(max_size=4)),
    min_size=1,
    max_size=4,
)


def mutated(data, mutations):
    for at, cut, new in mutations:
        at = at * 7919 % (len(data) + 1)
        data = data[:at] + new + data[at + cut :]
    return data


@pytest.fixture(scope="module")
def answer(tmp_path_factory):
    """Lint and show these bytes: there must be cards, or an error that says what to do."""
    folder = tmp_path_factory.mktemp("bytes")

    def answer(name, data):
        (folder / name).write_bytes(data)
        deck, findings = lint_source(folder / name, ReadOptions())
        assert has_errors(findings) or deck_json(deck)["cards"]
        assert all(finding.help and finding.file for finding in findings)

    return answer


@pytest.mark.parametrize("name", [*SEEDS, "c.xlsx", "c.ods"])
@settings(max_examples=EXAMPLES)
@given(data=st.binary(max_size=200))
def test_any_bytes_get_an_answer(answer, name, data):
    answer(name, data)


@pytest.mark.parametrize("name", SEEDS)
@settings(max_examples=3 * EXAMPLES)
@given(mutations=MUTATIONS)
def test_a_damaged_file_gets_an_answer(answer, name, mutations):
    answer(name, mutated(SEEDS[name], mutations))


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
@settings(max_examples=EXAMPLES)
@given(mutations=MUTATIONS, which=st.integers(0, 20))
def test_a_damaged_workbook_gets_an_answer(answer, suffix, mutations, which):
    whole = spreadsheet(read_deck(HERE / "inputs" / "clean.csv").cards, suffix)
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(whole)) as old, zipfile.ZipFile(packed, "w") as new:
        for index, name in enumerate(old.namelist()):
            hit = index == which or (which > 10 and name.endswith(("sheet1.xml", "content.xml")))
            new.writestr(name, mutated(old.read(name), mutations) if hit else old.read(name))
    answer(f"c{suffix}", packed.getvalue())


VALUES = st.recursive(
    st.sampled_from(["", "a", "1", "-1", "veve", "plant", "d6", "null", "c.csv", "int", "1.5", '"\\0"']),
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(i or 'a' for i in items)}]")
        | st.tuples(
            st.sampled_from(["a", "A", "name", "min", "plant", "target", "file", "growth"]), inner
        ).map(lambda pair: f"{{{pair[0]}: {pair[1]}}}")
    ),
    max_leaves=4,
)


@settings(max_examples=5 * EXAMPLES)
@given(
    st.sampled_from(
        [f"{key}: %s\ncards: [{{name: A, type: veve}}]" for key in (*Deck.model_fields, "format")]
        + [f"cards: [{{name: A, type: veve, {key}: %s}}]" for key in BUILT_IN_TYPES["veve"].model_fields]
        + [f"cards: [{{file: c.csv, {key}: %s}}]" for key in ("only", "set", "columns", "ignore", "encoding")]
    ),
    VALUES,
)
def test_any_shape_under_any_key_gets_an_answer(answer, text, value):
    answer("c.csv", b"name,type\nA,veve\n")
    answer("shape.yaml", (text % value).encode())


@settings(max_examples=3 * EXAMPLES)
@given(MUTATIONS)
def test_a_damaged_deck_list_gets_an_answer(tmp_path_factory, mutations):
    file = tmp_path_factory.getbasetemp() / "list.txt"
    file.write_bytes(mutated((HERE / "inputs" / "deck-list.txt").read_bytes(), mutations))
    with suppress(CardforgeError):
        deck, findings = lint_source(HERE / "inputs" / "clean.csv", ReadOptions(), file)
        assert has_errors(findings) or deck.size


TRAPS = [
    "No",
    "1.10",
    "null",
    "~",
    "=1+1",
    "'=x",
    "-",
    "@a",
    "a: b",
    "# c",
    "#N/A",
    '"',
    "a\nb",
    "a  b",
    "a\tb",
]
TEXT = (st.sampled_from(TRAPS) | st.text(max_size=12)).map(tidy).filter(lambda t: t and not CONTROL.search(t))
LINE = TEXT.map(lambda text: " ".join(text.split())).filter(lambda line: "\\n" not in line)
DICE = st.sampled_from([None, "1D6", "2D8+1", "1D12+1D4-2"])
CARDS = st.builds(
    lambda model, **values: model(**values),
    st.sampled_from(list(BUILT_IN_TYPES.values())),
    name=LINE,
    kind=st.none() | TEXT,
    copies=st.integers(0, 1000),
    growth=st.none() | st.integers(-99, 99),
    health=DICE,
    attack=DICE,
    abilities=st.lists(LINE, max_size=2).map(tuple),
    text=st.none() | TEXT,
    number=st.none() | TEXT,
    sample=st.booleans(),
    art_focus=st.sampled_from([(0.5, 0.5), (0.25, 1.0)]),
    fields=st.fixed_dictionaries(
        {}, optional={"cost": st.integers(-9, 9), "title": TEXT.map("a{}".format).map(tidy)}
    ),
)
DECKS = st.builds(
    Deck,
    name=TEXT,
    description=st.none() | TEXT,
    games=st.sampled_from([{}, {"plant": {}}, {"plant": {"target": "45"}}]),
    fields=st.just({"cost": "int", "title": "text"}),
    cards=st.lists(CARDS, min_size=1, max_size=3).map(tuple),
)


@settings(max_examples=EXAMPLES)
@given(DECKS)
def test_a_deck_file_reads_back_as_the_same_deck(tmp_path_factory, deck):
    assert read_deck(import_deck(deck, tmp_path_factory.mktemp("deck"))) == deck


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".ods"])
@settings(max_examples=EXAMPLES)
@given(deck=DECKS)
def test_a_spreadsheet_reads_back_as_the_same_cards(tmp_path_factory, suffix, deck):
    file = tmp_path_factory.mktemp("sheet") / f"c{suffix}"
    write_spreadsheet(deck, file)
    assert read_deck(file).cards == deck.cards
