"""Files as designers save them, through the commands."""

import json

import pypdfium2
import pytest


def found(cardforge, *words):
    result = cardforge("lint", "--json", *words)
    return result.exit_code, json.loads(result.stdout)["findings"]


def shown(cardforge, *words):
    return json.loads(cardforge("show", "--json", *words).stdout)


def test_a_clean_file(cardforge, inputs):
    deck = shown(cardforge, inputs / "clean.csv")
    keys = ("name", "type", "kind", "copies", "growth", "health", "attack", "abilities", "text")
    assert deck["total"] == 9
    assert [tuple(card[key] for key in keys) for card in deck["cards"]] == [
        ("Old Iroko", "exemplar", "Tree", 2, 18, "2D12", None, [], "Shelters all, asks nothing."),
        ("Agê’s Heron", "exemplar", "Bird", 3, 7, "1D6", "1D4", [], "Café crème"),
        ("River Clay", "material", None, 4, 2, "1D10", None, [], None),
    ]


@pytest.mark.parametrize("name", ["excel-windows.csv", "title-rows.csv", "unicode-text.tsv"])
def test_other_savings_give_the_same_cards(cardforge, inputs, name):
    assert shown(cardforge, inputs / name)["cards"] == shown(cardforge, inputs / "clean.csv")["cards"]
    assert cardforge("lint", "--strict", inputs / name).exit_code == 0


def test_a_deck_list_matches(cardforge, inputs):
    assert found(cardforge, inputs / "clean.csv", "--list", inputs / "deck-list.txt") == (0, [])


def test_another_games_cards(cardforge, inputs):
    deck = shown(cardforge, inputs / "another-game.csv")
    assert deck["total"] == 5
    assert [(card["name"], card["copies"], card["cost"], card["power"]) for card in deck["cards"]] == [
        ("Salt & Pepper", 2, 1, "X+1"),
        ("51%", 1, 0, "d6"),
        ("Spare", 0, 2, "3"),
        ("Guard", 1, 3, "2"),
        ("Guard", 1, 3, "4"),
    ]
    status, findings = found(cardforge, inputs / "another-game.csv")
    said = {(finding["severity"], finding["code"], finding["card"]) for finding in findings}
    assert status == 0
    assert {("note", "blank-count", "51%"), ("warning", "duplicate-name", "Guard")} <= said


def test_another_games_cards_print_as_typed(cardforge, inputs):
    assert cardforge("print", inputs / "another-game.csv", "-o", "cards.pdf").exit_code == 0
    with pypdfium2.PdfDocument("cards.pdf") as pdf:
        text = " ".join(pdf[0].get_textpage().get_text_range().split())
    for words in ("Salt & Pepper", "speed<5", "{{ 7*7 }}", "X+1", "Once: draw."):
        assert words in text
    for words in ("<b>", "<i>", "**", "\\n", "49", "Spare"):
        assert words not in text


def test_two_counts_are_ambiguous_until_one_is_chosen(cardforge, inputs):
    status, [finding] = found(cardforge, inputs / "two-counts.csv")
    assert status == 1
    assert '"qty" and "count"' in finding["message"]
    assert "--column copies=qty" in finding["help"]
    assert shown(cardforge, inputs / "two-counts.csv", "--column", "copies=count")["total"] == 50


def test_every_bad_count_is_reported_and_nothing_is_printed(cardforge, inputs, tmp_path):
    _, findings = found(cardforge, inputs / "bad-counts.csv")
    assert [(f["severity"], f["line"]) for f in findings] == [("error", line) for line in (2, 3, 4, 5)]
    assert cardforge("print", inputs / "bad-counts.csv", "-o", "cards.pdf").exit_code == 1
    assert not list(tmp_path.iterdir())
