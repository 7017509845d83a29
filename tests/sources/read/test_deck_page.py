import json
from pathlib import Path

import pytest

from cardforge.lint.checks import lint_deck
from cardforge.sources.read.reader import read_deck

PUBLISHED = Path(__file__).resolve().parents[4] / "shared" / "source"
FRONT = """Colors: Blue, Coral
Mami’s Purview: Vodun of Rivers, Mirrors
Mami’s Birth Order: 2
Description: A deck of water.
Deck List (%s total cards)
%s
"""
BLOCK = "%s\nSmiting Abilities:\nIt shines.\nHealth: 1D8\nAttack: None\n"
NAMES = [f"{who} Veve {number}" for number in (1, 2, 3) for who in ("Mami", "Dan", "Loko")]


def page(names=NAMES, total=9, listed=""):
    return FRONT % (total, listed) + "".join(BLOCK % name for name in names)


def said(path):
    return [(f.code, f.card) for f in lint_deck(read_deck(path)) if f.code != "unknown-ability"]


def test_a_sound_page(save):
    file = save("page.txt", page(total=11, listed="• 3 Dan Veve 2"))
    deck = read_deck(file)
    assert (deck.colors, deck.vodun.name, deck.vodun.purview) == (
        ("Blue", "Coral"),
        "Mami",
        ("Rivers", "Mirrors"),
    )
    assert [card.name for card in deck.cards] == NAMES
    card = deck.cards[4]
    assert (card.type, card.vodun, card.copies, str(card.health)) == ("veve", "Dan", 3, "1D8")
    assert (card.abilities, said(file)) == (("It shines.",), [])


@pytest.mark.parametrize("missing", NAMES)
def test_whichever_card_a_page_lacks_is_named(save, missing):
    names = [name if name != missing else "Veve Card Template" for name in NAMES]
    expected = {("total-mismatch", None), ("template-block", None), ("series-gap", missing)}
    assert set(said(save("page.txt", page(names)))) == expected


def test_placeholders(save):
    assert said(save("page.txt", page(total="??", listed="- Card 1"))) == [("placeholder", None)] * 2


def test_a_page_imports_as_the_same_cards(cardforge, save):
    file = save("page.txt", page())
    assert cardforge("import", file, "-o", "mami").exit_code == 0
    assert read_deck("mami") == read_deck(file)


@pytest.mark.skipif(not PUBLISHED.is_dir(), reason="the published deck pages are not distributed")
def test_the_published_pages(cardforge):
    age, jo = PUBLISHED / "age-deck-page.txt", PUBLISHED / "jo-deck-page.txt"
    assert [card.type for card in read_deck(age).cards] == ["veve"] * 19
    ages, jos = (
        json.loads(line)["findings"] for line in cardforge("lint", age, jo, "--json").stdout.splitlines()
    )
    assert [f["card"] for f in ages if f["code"] == "series-gap"] == ["Sakpata Veve 1", "Agbe Veve 1"]
    assert any('"##"' in finding["message"] for finding in ages)
    assert any("claims 99" in finding["message"] for finding in jos)
    assert any("6 Veve" in finding["message"] for finding in jos)
