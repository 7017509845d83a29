"""The text page that an export writes reads back to the same cards and counts."""

from pathlib import Path

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardforge.model.findings import has_errors
from cardforge.sources.read.reader import read_deck
from cardforge.sources.write.page_text import page_text

CHECKOUT = Path(__file__).parents[3]
DECKS = sorted([*CHECKOUT.glob("cards/*/deck.yaml"), *CHECKOUT.glob("examples/*/deck.yaml")])
PICTURED = {"art", "art_fit", "art_focus", "layout"}

AWKWARD = [
    "Type: Material", "Health: 1D6", "Abilities:", "Rules:", "Card Types:", "Deck List (3 total cards)",
    "Cards (2 designs)", "Card 1", "Exemplar Card Template", "Wolf", "wolf", "Wolf 2", "2 Wolf", "2 × Wolf",
    "Wolf x2", "• Wolf", "| Wolf", "|", "`", "`Wolf`", "`a`: b", "None", "-", "007", "Cost: 3", "a: b: c",
    "Description: x", "Jo’s Purview: Air", "Jo Veve 1", "# 1", "// x", "火の精", "ذئب", '"Quoted"',
    "Total: 3", "There are 6 Veve included.", "a\\nb", "{coin} **bold**",
]  # fmt: skip
words = st.sampled_from(AWKWARD) | st.text("aZ1 :|`•×(),.é狼\t\xa0", min_size=1, max_size=8).filter(str.strip)
lines = st.lists(words | st.sampled_from(["", "  indented", "spaced  out "]), min_size=1, max_size=3).map(
    "\n".join
)
keys = st.sampled_from(
    ["cost", "Cost", "mana cost", "mana_cost", "Type", "count", "description", "flavour", "growth_score",
     "health", "back", "layout", "a: b", "費用", "rules", "Abilities", "|", "x (y)", "deck"]
)  # fmt: skip
VALUES = {
    "int": st.integers(-999, 99_999),
    "number": st.sampled_from([0, 1.5, -0.25, 1500, 1.125]),
    "bool": st.booleans(),
    "dice": st.sampled_from(["1D6", "2d8+1"]),
    "text": lines,
}


@st.composite
def deck_files(draw):
    fields = draw(st.dictionaries(keys, st.sampled_from(list(VALUES)), max_size=4))
    types = draw(st.lists(st.sampled_from([*AWKWARD, "ship", "Big Ship"]), max_size=3, unique_by=str.lower))
    shared = {"kind": words, "vodun": words, "text": lines, "flavor": lines, "number": words}
    shared |= {
        "abilities": st.lists(words, max_size=3),
        "copies": st.integers(0, 12),
        "sample": st.booleans(),
    }
    own = {key: VALUES[kind] for key, kind in fields.items()}
    stats = {
        "growth": VALUES["int"],
        "ubiquity": VALUES["int"],
        "health": VALUES["dice"],
        "attack": VALUES["dice"],
    }
    built_in = st.fixed_dictionaries(
        {"name": words, "type": st.sampled_from(["exemplar", "veve"])}, optional=shared | own | stats
    )
    other = st.fixed_dictionaries(
        {"name": words, "type": st.sampled_from([*types, None])}, optional=shared | own
    )
    cards = draw(st.lists(built_in | other, min_size=1, max_size=5))
    facts = {
        "name": draw(words),
        "version": draw(words),
        "description": draw(lines.filter(str.strip)),
        "vodun": draw(words),
    }
    return {**facts, "types": types, "fields": fields, "cards": cards}


def records(cards):
    return [card.model_dump(exclude=PICTURED) for card in cards]


def read_back(deck, folder, *more, change=str):
    (folder / "page.txt").write_text(change(page_text(deck, *more)), "utf-8", newline="")
    return read_deck(folder / "page.txt")


@settings(max_examples=100)
@given(deck_files(), st.lists(words, max_size=3))
def test_any_deck_reads_back(tmp_path_factory, data, rules):
    folder = tmp_path_factory.mktemp("page")
    (folder / "deck.yaml").write_text(yaml.safe_dump(data, allow_unicode=True, sort_keys=False), "utf-8")
    deck = read_deck(folder)
    assume(deck.designs and not has_errors(deck.source.findings))
    again = read_back(deck, folder, (), rules)
    assert records(again.cards) == records(deck.designs)
    assert [each for each in again.source.findings if each.severity != "note"] == []
    facts = {"name", "version", "description", "vodun"}
    assert again.model_dump(include=facts) == deck.model_dump(include=facts)
    assert (again.total, len(again.source.page.rules)) == (deck.size, len(rules))


@pytest.mark.parametrize("file", DECKS, ids=lambda file: file.parent.name)
def test_every_bundled_deck_and_example_reads_back(file, tmp_path):
    deck = read_deck(file)
    again = read_back(deck, tmp_path)
    assert records(again.cards) == records(deck.designs)
    assert (again.vodun, again.colors, again.source.findings) == (deck.vodun, deck.colors, ())


def test_it_has_the_publishers_layout():
    text = page_text(read_deck("age"), ["Plant"], ["Deal every card."])
    marks = [
        "Colors: Green, Pearl\n",
        "Agê’s Purview: Vodun of Forests, Jungles, ",
        "Agê’s Birth Order: 5\nVeve Octagram Number: 4\n",
        "Card Types:\nExemplar\nEnhance\nMaterial\nVeve\n",
        "Description: Every being",
        "Deal every card.",
        "Deck List (60 total cards)\n• 2 × Millet Sprite\n",
        "Abilities:\nThis card scores 1 extra point on top of a pile.\n",
        "Health: 1D10\nAttack: None\n",
    ]
    places = [text.index(mark) for mark in marks]
    assert places == sorted(places)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("• 2 × Millet Sprite", "Millet Sprite x2"),
    ],
)
def test_it_survives_an_editor(change, tmp_path):
    deck = read_deck("age")
    again = read_back(deck, tmp_path, ["Plant"], change=change)
    assert (records(again.cards), list(again.games)) == (records(deck.designs), ["plant"])


def test_a_card_that_lost_its_type_line_is_reported_there(write_deck, tmp_path):
    deck = read_deck(write_deck({"name": "Clay", "text": "Wet."}, {"name": "Sand", "text": "Dry."}))
    again = read_back(deck, tmp_path, change=lambda text: text.replace("Sand\nType: Material", "Sand"))
    typed = (tmp_path / "page.txt").read_text("utf-8").splitlines()
    assert {each.code: typed[each.line - 1] for each in again.source.findings} == {
        "unknown-card": "• 1 × Sand",
        "row-skipped": "Sand",
        "repeated-key": "Text: Dry.",
    }


def test_the_manuals_example_is_what_is_written(tmp_path):
    shown = (CHECKOUT / "docs" / "publishing.md").read_text("utf-8").split("```text\n")[1].split("```")[0]
    (tmp_path / "garden.txt").write_text(shown, "utf-8")
    deck = read_deck(tmp_path / "garden.txt")
    assert (deck.cards[1].text, deck.cards[1].fields) == ("Clear a row.\nThen draw a card.", {"cost": 2})
    assert page_text(deck, (), deck.source.page.rules) == shown
