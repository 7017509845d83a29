"""Reading and writing art patterns, backs, layouts and components."""

import json

import pytest

from cardforge import lint_deck, load_deck
from cardforge.model.edits import Edit
from cardforge.render.sheets.reprint import as_if_printed
from cardforge.sources.write.patching import write_patched
from tests.render import paper


def pictures(folder, *names):
    for at, name in enumerate(names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        paper.save_art(folder / name, (9, 9), (at * 20, 0, 0))


def shown(cardforge, *words):
    result = cardforge("show", *words, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["cards"]


def test_a_pattern_finds_art_however_its_file_is_spelt(write_deck):
    deck = write_deck(
        *("Old Oak", "Agê's Heron", "Fire/Ice", "Exact", "Lost"),
        {"name": "Own", "art": "own/{kind}.png", "kind": "Tree"},
        {"name": "Sloop", "kind": "Ship"},
        {"name": "Gold", "kind": "coin"},
        art="art/{name}.png",
        components={
            "Ships": {"where": "kind = ship", "art": "{kind}/{{ name }}.png"},
            "Coins": {"where": "kind = coin", "card_size": "15mm"},
        },
    )
    art = ["art/old_oak.JPG", "art/ages-heron.png", "art/fire-ice.png", "art/Exact.png"]
    pictures(deck, *art, "art/Exact.jpg", "own/tree.png", "ship/sloop.png")
    assert [card.art for card in load_deck(deck).cards] == [
        *art,
        None,
        "own/tree.png",
        "ship/sloop.png",
        None,
    ]
    assert [(each.code, each.card, each.line) for each in lint_deck(deck)] == [("art-not-found", "Lost", 2)]


def test_a_cards_name_cannot_lead_a_pattern_out_of_the_project(write_deck, tmp_path):
    pictures(tmp_path, "secret.png")
    deck = write_deck("../secret", {"name": "Secret", "kind": ".."}, art="{kind}/{name}.png")
    assert [card.art for card in load_deck(deck).cards] == [None, None]


def test_import_and_tune_keep_every_face_and_back_of_a_deck_whose_files_lie_outside_it(
    write_deck, cardforge, tmp_path
):
    (tmp_path / "cards").mkdir()
    deck = write_deck(
        {"name": "Orc", "kind": "red", "text": "{gem}", "layout": "plain"},
        {"name": "Elf", "kind": "red", "back": "../common/own.png"},
        {"name": "Gold", "kind": "coin", "back": "Spent"},
        folder="cards/game",
        icons=["../common/icons", {"hot": {"icon": "gem", "color": "red"}}],
        art="../common/art/{kind}/{name}.png",
        back="../common/backs/{kind}/back.png",
        components={"Coins": {"where": {"kind": ["coin"]}, "card_size": "20mm", "shape": "round"}},
    )
    pictures(
        tmp_path / "cards/common",
        "icons/gem.png",
        "own.png",
        "backs/red/back.png",
        "art/red/orc.png",
        "art/red/elf.png",
    )
    assert cardforge("import", deck, "-o", "copy").exit_code == 0
    assert write_patched(load_deck(deck), [Edit(0, ("copies",), 1, 2)], tmp_path / "tuned") == []
    first, *rest = as_if_printed(load_deck(deck)).held
    for folder, copies in (("copy", 1), ("tuned", 2)):
        assert lint_deck(folder) == []
        assert as_if_printed(load_deck(folder)).held == [first.model_copy(update={"copies": copies}), *rest]


@pytest.mark.parametrize("name", ["cards.csv", "cards.xlsx"])
def test_a_cards_back_and_layout_go_through_a_spreadsheet(write_deck, cardforge, name):
    deck = write_deck({"name": "Orc", "back": "=42", "layout": "plain"}, {"name": "Elf", "back": "own.png"})
    assert cardforge("show", deck, "-o", name).exit_code == 0
    assert [(card.back, card.layout) for card in load_deck(name).cards] == [
        ("=42", "plain"),
        ("deck/own.png", None),
    ]


def test_fields_declared_as_back_and_layout_stay_fields_on_the_front(write_deck, cardforge, printed):
    deck = write_deck(
        {"name": "Orc", "back": "hairy.png", "layout": "text"}, fields={"back": "text", "layout": "text"}
    )
    assert paper.texts(printed(deck, "--backs", "long-edge")) == [
        "Orc Material Back: hairy.png · Layout: text",
        "",
    ]
    assert (
        cardforge("show", deck, "-o", "cards.csv").exit_code
        == cardforge("import", deck, "-o", "copy").exit_code
        == 0
    )
    for source in (deck, "cards.csv", "copy"):
        (card,) = load_deck(source).cards
        assert (card.back, card.layout, card.fields) == (None, None, {"back": "hairy.png", "layout": "text"})


@pytest.mark.parametrize(
    ("cells", "field", "codes"),
    [
        (("Full Art", "text"), False, []),
        (("plain", "txet"), False, ["unknown-layout"]),
        (("split", "token"), True, []),
    ],
)
def test_a_layout_column_of_another_games_values_stays_a_field(tmp_path, cells, field, codes):
    (file := tmp_path / "cards.csv").write_text("Name,Layout\nA,{}\nB,{}\n".format(*cells))
    assert ("layout" in load_deck(file).fields) == field
    assert [each.code for each in lint_deck(file) if each.severity != "note"] == codes


def test_sheets_are_chosen_and_a_column_that_only_one_has_is_ignored(workbook, cardforge):
    book = workbook(
        "game.xlsx", A=[["Name", "Notes"], ["Orc", "secret"]], B=[["Name"], ["Elf"]], C=[["Name"], ["Imp"]]
    )
    cards = shown(cardforge, book, "--sheet", "all", "--ignore", "notes")
    assert [card["name"] for card in cards] == ["Orc", "Elf", "Imp"] and "secret" not in str(cards)
    assert [card["name"] for card in shown(cardforge, book, "--sheet", "C", "--sheet", "A")] == ["Imp", "Orc"]
    slip = cardforge("show", book, "--sheet", "all", "--ignore", "Nots")
    assert slip.exit_code == 2 and 'did you mean "Notes"' in slip.stderr


def test_ignore_reaches_a_spreadsheet_that_a_deck_file_includes(cardforge, tmp_path):
    (tmp_path / "cards.csv").write_text("Name,Notes\nOrc,secret\n")
    (tmp_path / "deck.yaml").write_text("name: Test\ncards: [cards.csv]\n")
    assert "secret" in str(shown(cardforge, "."))
    assert "secret" not in str(shown(cardforge, ".", "--ignore", "Notes"))


@pytest.mark.parametrize(
    ("keys", "remedy"),
    [
        ("{card_size: 5x5mm}", "between 10 and"),
        ("{shape: star}", "rectangle, circle or hexagon"),
        ("{bak: a.png}", 'did you mean "back"'),
        ("{where: {knid: ship}}", 'did you mean "kind"'),
        ("{layout: plian}", 'did you mean "plain"'),
        ('{art: "art/{nmae}.png"}', 'did you mean "name"'),
        ("{art: art/{name}.png}", '{art: "art/{name}.png"}'),
        ("{back: Pay {{ cost }} or {gem}, shape: hex}", '{back: "Pay {{ cost }} or {gem}", shape: hex}'),
    ],
)
def test_a_slip_in_a_component_is_an_error_at_its_line(tmp_path, keys, remedy):
    (tmp_path / "deck.yaml").write_text(
        f"name: T\ncomponents:\n  A: {keys}\ncards: [{{name: Orc, type: material}}]\n"
    )
    (fault,) = (each for each in lint_deck(tmp_path) if each.severity == "error")
    assert fault.line == 3 and remedy in fault.help
