import difflib
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from cardforge.lint.checks import check_cards
from cardforge.model.edits import Edit, edited
from cardforge.model.findings import CardforgeError
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck
from cardforge.sources.write.patching import edit_place, refuse_overwriting_folder, write_patched

TARGET = Edit(None, ("games", "plant", "target"), 60, 45)


def growth(card, new):
    return Edit(card, ("growth",), 0, new)


def copies(card, new):
    return Edit(card, ("copies",), 1, new)


def diff(old, new, encoding="utf-8"):
    lines = (path.read_bytes().decode(encoding).splitlines(keepends=True) for path in (old, new))
    return [line.removesuffix("\n") for line in difflib.ndiff(*lines) if line[0] in "+-"]


@pytest.fixture
def patch(tmp_path):
    def patch(source, *edits, **options):
        deck = read_deck(source, ReadOptions(**options))
        before = [file.read_bytes() for file in deck.source.files]
        assert write_patched(deck, edits, tmp_path / "out") == []
        assert [file.read_bytes() for file in deck.source.files] == before
        copy = read_deck(tmp_path / "out")
        assert not [finding for finding in check_cards(copy) if finding.severity == "error"]
        artless = [[c.model_copy(update={"art": None}) for c in d.cards] for d in (copy, edited(deck, edits))]
        assert artless[0] == artless[1]
        return tmp_path / "out"

    return patch


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_comments_layout_and_quotes_stay(save, patch, ending):
    text = """\ufeff# Agê’s 🌳 deck
name: Woods
games:
  plant: {target: 60}   # short
cards:
  - name: Agê’s Heron   # wades
    type: exemplar
    growth:   '7'  # low
    health: "1d6"
    abilities:
      - One.   # first
      - >-
        Two, on
        two lines.

  - {name: Clay, type: material, growth: 2}
"""
    file = save("woods/deck.yaml", text.replace("\n", ending).encode())
    sentences = Edit(0, ("abilities", 0), "", "One: more."), Edit(0, ("abilities", 1), "", "Three.")
    out = patch(file, TARGET, growth(0, 9), Edit(0, ("health",), "1D6", "1D8"), *sentences, growth(1, 3))
    for old, new in [
        ("60", "45"),
        ("'7'", "'9'"),
        ("1d6", "1D8"),
        ("One.", "'One: more.'"),
        ("Two, on\n        two lines.", "Three."),
        ("growth: 2", "growth: 3"),
    ]:
        text = text.replace(old, new)
    assert (out / "deck.yaml").read_bytes() == text.replace("\n", ending).encode()


@pytest.mark.parametrize(
    ("games", "after"),
    [
        ("games:\n  plant:\n", "games:\n  plant: {target: 45}\n"),
        ("games:\n  plant: {}  # usual\n", "games:\n  plant: {target: 45}  # usual\n"),
        ("games:\n  plant:\n    a: 1  # a\n", "games:\n  plant:\n    a: 1  # a\n    target: 45\n"),
        ("games: {plant: {a: 1}}\n", "games: {plant: {a: 1, target: 45}}\n"),
        ("games: [plant]\n", "games: {plant: {target: 45}}\n"),
        ("games: plant\n", "games: {plant: {target: 45}}\n"),
        ("", "games: {plant: {target: 45}}\n"),
    ],
)
def test_an_option_at_its_default_is_added(save, patch, games, after):
    deck = "name: Woods\n%scards:\n- name: Oak\n  type: exemplar\n"
    assert (patch(save("w/deck.yaml", deck % games), TARGET) / "deck.yaml").read_text() == deck % after


def test_copies_at_their_default_are_added_and_the_total_follows(save, patch):
    file = save(
        "w/deck.yaml", "name: W\ntotal: 1\ncards:\n- name: Oak\n  type: exemplar # t\n  text: |\n    Hi\n"
    )
    assert diff(file, patch(file, copies(0, 3)) / "deck.yaml") == [
        "- total: 1",
        "+ total: 3",
        "+   copies: 3",
    ]


def test_a_value_that_cards_share_changes_for_one_card_only(save, patch):
    file = save(
        "w/deck.yaml",
        """\
        name: W
        cards:
          - &tree
            name: Oak
            type: exemplar
            growth: &g 5
            abilities: &a [One., Two.]
          - <<: *tree
            name: Elm
          - {name: Ash, type: exemplar, growth: *g, abilities: *a}
        """,
    )
    out = patch(file, growth(0, 6), Edit(2, ("abilities", 1), "Two.", "Three."))
    assert [card.growth for card in read_deck(out).cards] == [6, 5, 5]
    assert "growth: &g 6" in (out / "deck.yaml").read_text()


def test_a_bundled_deck_takes_its_shared_file_along(patch):
    deck = read_deck("age")
    veve = next(at for at, card in enumerate(deck.cards) if card.name == "Jo Veve 1")
    out = patch("age", growth(veve, 99), Edit(veve, ("health",), "1D10", "1D12"))
    changed = [line[2:].strip() for line in diff(deck.source.path, out / "deck.yaml") if line[0] == "+"]
    assert changed == ["- file: veve.yaml", "Jo Veve 1: {growth: 99}"]
    assert diff(deck.source.files[1], out / "veve.yaml") == ["-     health: 1D10", "+     health: 1D12"]


def test_art_templates_and_chapters_come_along_from_outside_the_folder(save, patch, tmp_path):
    save("cards/w/templates/card.css", ".card { background: url(../../art/paper.png) }")
    save("cards/w/story.md", "![A map](../art/map.png) and ![mine](own.png)")
    save("cards/w/more.csv", "name,art\nElm,../art/elm.png\n")
    save("cards/w/deck.schema.json", "{}")
    save("cards/art/unused.png", b"")
    for name in ("art/paper", "art/map", "art/oak", "art/elm", "art/back", "w/own"):
        Image.new("RGB", (4, 4)).save(tmp_path / f"cards/{name}.png")
    deck = "name: W\nback: ../art/back.png\nrulebook: [story.md]\ncards:\n- more.csv\n"
    out = patch(save("cards/w/deck.yaml", deck + "- {name: Oak, type: exemplar, art: ../art/oak.png}\n"))
    assert read_deck(out).back == "back.png"
    assert (out / "story.md").read_text() == "![A map](map.png) and ![mine](own.png)"
    assert "url(../paper.png)" in (out / "templates/card.css").read_text()
    assert {path.stem for path in out.glob("*.png")} == {"paper", "map", "oak", "elm", "back", "own"}
    assert (out / "deck.schema.json").exists()


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("clean.csv", "utf-8"),
        ("excel-windows.csv", "cp1252"),
        ("title-rows.csv", "utf-8"),
        ("unicode-text.tsv", "utf-16"),
    ],
)
def test_a_bare_spreadsheet_changes_in_one_cell(inputs, patch, name, encoding):
    out = patch(inputs / name, growth(1, 11), TARGET)
    old, new = diff(inputs / name, out / name, encoding)
    assert new[2:] == old[2:].replace("7", "11")
    assert read_deck(out).games == {"plant": {"target": "45"}}


def test_a_missing_column_is_added(save, patch):
    file = save("c.csv", b'name,text\r\nOak,"two\nlines"\r\nElm\r\nAsh,x\r\n')
    out = patch(file, copies(1, 2))
    assert (out / "c.csv").read_bytes() == b'name,text,copies\r\nOak,"two\nlines"\r\nElm,,2\r\nAsh,x\r\n'


@pytest.mark.parametrize("deck", ["c.csv", "deck.yaml"])
def test_the_command_lines_options_are_remembered(save, patch, tmp_path, deck):
    file = save("c.csv", "Oak,exemplar,3\nElm,exemplar,4\n")
    save("deck.yaml", "name: W\ncards:\n  - c.csv\n")
    columns = {"name": "1", "type": "2", "growth": "3"}
    out = patch(tmp_path / deck, growth(1, 5), copies(0, 2), header=False, columns=columns)
    assert diff(file, out / "c.csv") == ["- Elm,exemplar,4", "+ Elm,exemplar,5"]


def test_json_keeps_its_layout_and_its_spelling_of_keys(save, patch):
    cards = [{"Title": "Agê", "type": "exemplar", "Qty": 2, "Growth": 3}, {"Title": "Elm"}]
    out = patch(save("c.json", json.dumps(cards, indent=2)), growth(0, 4), copies(1, 5))
    cards[0]["Growth"], cards[1]["Qty"] = 4, 5
    assert (out / "c.json").read_text() == json.dumps(cards, indent=2)


@pytest.mark.parametrize("name", ["c.xlsx", "c.ods"])
def test_a_workbook_changes_in_its_cells_only(workbook, patch, name):
    rows = [
        ["Name", "Type", "Growth", "Abilities"],
        ["Oak", "exemplar", 3, "One.\nTwo."],
        ["Elm", "exemplar"],
    ]
    file = workbook(name, Notes=[["hello"]], Cards=rows)
    out = patch(file, growth(0, 4), growth(1, 5), copies(1, 2), Edit(0, ("abilities", 1), "Two.", "=Three."))
    assert "set" not in (out / "deck.yaml").read_text()
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(out / name) as new:
        assert (
            sum(old.read(each) != new.read(each) for each in old.namelist() if each != "xl/workbook.xml") == 1
        )
    assert str(edit_place(read_deck(file), growth(0, 4))) == f"{file}[Cards], cell C2"


def test_a_merged_cell_is_overridden_rather_than_split(workbook, patch):
    file = workbook("c.xlsx", Cards=[["Name", "Type", "Growth"], ["Oak", "exemplar", 3], ["Elm", "exemplar"]])
    book = openpyxl.load_workbook(file)
    book.active.merge_cells("C2:C3")
    book.save(file)
    assert "set: {Oak: {growth: 4}}" in (patch(file, growth(0, 4)) / "deck.yaml").read_text()


def test_a_sheet_with_a_total_row_stays_readable(save, patch):
    out = patch(save("c.csv", "name,copies\nOak,2\nElm,3\nTotal,5\n"), copies(0, 4))
    assert "Oak,4" in (out / "c.csv").read_text()


def test_places_of_edits(save):
    file = save(
        "deck.yaml", "name: W\ngames:\n  plant: {}\ncards:\n- name: Oak\n  type: exemplar\n  growth: 3\n"
    )
    deck = read_deck(file)
    assert [edit_place(deck, edit).line for edit in (growth(0, 4), copies(0, 2), TARGET)] == [7, 5, 3]


def test_no_file_of_the_designers_is_overwritten(save, tmp_path):
    text = "name: W\ncards:\n- {name: Oak, type: exemplar, growth: 3}\n"
    file, other = save("w/deck.yaml", text), save("other/deck.yaml", "name: Mine\n")
    for folder in (file.parent, other.parent):
        with pytest.raises(CardforgeError, match="overwrites-source"):
            refuse_overwriting_folder(read_deck(file), folder)
        with pytest.raises(CardforgeError, match="overwrites-source"):
            write_patched(read_deck(file), [growth(0, 4)], folder)
        assert [path.name for path in folder.iterdir()] == ["deck.yaml"]
    assert (file.read_text(), other.read_text()) == (text, "name: Mine\n")


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(st.integers(0, 23), st.sampled_from(["ubiquity", "copies", "growth"]), st.integers(0, 50))
    )
)
def test_any_edits_to_a_bundled_deck_read_back(tmp_path_factory, picks):
    deck, out = read_deck("jo"), tmp_path_factory.mktemp("out")
    edits = [Edit(card % len(deck.cards), (key,), 0, new) for card, key, new in picks]
    assert write_patched(deck, edits, out) == []
    assert read_deck(out).cards == edited(deck, edits).cards
