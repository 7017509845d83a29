"""What a layout takes from a card: its words, its other keys, and whether a box is drawn at all."""

import json

import pytest
from PIL import Image
from pytest import approx

from cardforge import lint_deck
from cardforge.render.cards.pictures import face_pictures
from cardforge.sources.read.reader import read_deck
from tests.render import paper

KEYS = {
    "fields": "{cost: int, mana_cost: int, faction: text, keywords: text, rare: bool, weight: text}",
    "values": "{frame: {faction: {Fire: f00, Water: 00f}}, edge: 2mm + 3mm}",
}
#: A box's text, a card's cells, and what prints.
WORDS = [
    ("{{ Mana Cost }} {{cost}} {{ deck.name }}", "mana_cost: 3, cost: 0", "3 0 Test"),
    ("{{ faction or type }}", "", "Ship"),
    ("{{ text | upper }} {{ text | lower }} {{ text | title }}", "text: o'Er it", "O'ER IT o'er it O'Er It"),
    ("Cost {{ cost }}", "", ""),
    ("${{ cost or 'free' }}\n${{ mana_cost or cost or ‘–’ }}", "mana_cost: 3", "$free $3"),
    ('{{ kind or "one or two" | upper }}', "", "ONE OR TWO"),
    ("Cost {{ cost }}\nOf {{ faction }}", "faction: Fire", "Of Fire"),
    ("{{ type }} · {{ kind }}", "", "Ship"),
    ("{{ kind }} — {{ type }}, {{ faction }}", "faction: Fire", "Ship, Fire"),
    ("Cost {{ cost }} · Of {{ faction }} (a {{ kind }}.)", "faction: Fire", "Of Fire"),
    ("{{ type }} (a {{ kind }})", "kind: Tug", "Ship (a Tug)"),
    ("**{{ type }} · {{ kind }}**", "", "Ship"),
    ("*{{ text }}* {{ rare }}", "text: '**Bold**', rare: true", "Bold Yes"),
    ({"faction": {"fire": "Hot", "else": "Cold"}}, "faction: FIRE", "Hot"),
    ({"faction": {"fire": "Hot", "else": "{{ faction }}"}}, "faction: Air", "Air"),
    ({"cost > 3": "Dear", "cost": "Cheap", "else": "Free"}, "cost: 2", "Cheap"),
    ("{{ auto.corner }}|{{ auto.stats }}", "cost: 2, weight: 5", "2|Weight 5"),
    ("{{ auto.rules }}", "faction: Fire, text: Burn., flavor: Ow.", "Faction: Fire Burn. Ow."),
    ("{{ auto.type }} {{ auto.small }} {{ auto.landscape }}", "kind: Tug", "Ship · Tug No No"),
]
#: Each must print as it is typed.
TYPED = [
    "{{ name }} {{ 7 * 7 }} {% if x %}",
    '<div style="color:red">a</div> <img src=x>',
    "</div><style>*{display:none}</style>",
    "R&D &amp; \\1 <!-- a",
]
CELLS = "cost: 0, mana_cost: 4, faction: Fire, keywords: 'Flying, First strike', rare: false, weight: '2,5'"
CONDITIONS = {
    "cost": True, "rare": False, "art": False, "not art": True,
    "type = SHIP": True, "type != ship": False, "faction = Water": False, "rare = no": True,
    "mana cost > 3": True, "mana_cost > 4": False, "mana_cost >= 4": True, "cost < 0": False,
    "cost <= 0": True, "faction > 0": False, "weight > 2": True, "weight > 3": False,
    "mana_cost > cost": True, "cost > {{ mana_cost }}": False, "faction = {{ Faction }}": True,
    "keywords has first strike": True, "keywords has Fly": False,
    "cost and art": False, "cost and art or type = ship": True,
}  # fmt: skip


@pytest.fixture(scope="module")
def cards(boxed):
    cases = {
        at: (json.dumps([{"text": text, "padding": "4mm"}]), cells)
        for at, (text, cells, _) in enumerate(WORDS)
    }
    for text in TYPED:
        boxes = [
            {"text": f"{{{{ {key} }}}}", "y": f"{20 * at}mm", "padding": "4mm"}
            for at, key in enumerate(("text", "kind"))
        ]
        cases[text] = (json.dumps(boxes), f"text: {json.dumps(text)}, kind: {json.dumps(text)}")
    cases["in a layout"] = (json.dumps([{"text": TYPED[2], "padding": "4mm"}]), "")
    whens = [*CONDITIONS, {"type": ["boat", "ship"], "faction": "Fire"}, {"type": "ship", "faction": "Water"}]
    boxes = [
        {"text": f"c{at}", "when": when, "x": "5mm", "y": f"{3 * at + 1}mm", "size": 6}
        for at, when in enumerate(whens)
    ]
    cases["when"] = (json.dumps(boxes), CELLS)
    bar = '[{fill: "{{ frame }}", x: "2 * {{ edge }}", y: 10mm, width: "{{ cost }} * 4mm", height: 5mm}]'
    cases |= {name: (bar, f"faction: {name}, cost: {cost}") for name, cost in (("Fire", 5), ("Water", 2))}
    cases["empty"] = (bar, "faction: Fire")
    cases["own value"] = (f"{{values: {{frame: 00f}}, boxes: {bar}}}", "faction: Fire, cost: 1")
    styled = '[{text: H, x: 5mm, y: 5mm, size: "{{ cost }}pt", color: "{{ faction }}", align: "{{ kind }}"}]'
    cases["styled"] = (styled, "cost: 40, faction: '#f00', kind: right")
    cases["unstyled"] = (styled, "")
    return boxed(cases, **KEYS)


@pytest.mark.parametrize("at", range(len(WORDS)), ids=lambda at: str(WORDS[at][0]))
def test_words_are_filled_in_from_the_card(cards, at):
    assert cards[at].text == WORDS[at][2]


def test_a_box_is_drawn_only_when_its_condition_holds(cards):
    *held, listed, unlisted = (f"c{at}" in cards["when"].text.split() for at in range(len(CONDITIONS) + 2))
    assert dict(zip(CONDITIONS, held, strict=True)) == CONDITIONS
    assert (listed, unlisted) == (True, False)


def test_a_colour_and_a_length_come_from_columns(cards):
    assert cards["Fire"].extent("red") == approx((10, 10, 30, 15), abs=0.3)
    assert cards["Water"].extent("blue") == approx((10, 10, 18, 15), abs=0.3)
    assert cards["own value"].extent("blue") == approx((10, 10, 14, 15), abs=0.3)


def test_an_empty_cell_leaves_out_a_bar_and_gives_other_keys_their_defaults(cards):
    assert cards["empty"].area("red") == 0
    styled, unstyled = cards["styled"], cards["unstyled"]
    assert (styled.size(), styled.area("red") > 10, styled.edges()[0] > 45) == (40, True, True)
    assert (unstyled.size(), unstyled.area("red"), unstyled.edges()[0] < 6) == (9, 0, True)


@pytest.mark.parametrize("text", TYPED)
def test_a_cards_words_print_as_typed(cards, text):
    assert cards[text].text.replace(" ", "") == text.replace(" ", "") * 2


def test_a_layouts_words_are_not_html_either(cards):
    assert cards["in a layout"].text.replace(" ", "") == TYPED[2]


@pytest.mark.parametrize(
    "key", ["color", "fill", "border", "outline", "size", "align", "x", "rotate", "shape"]
)
def test_a_cell_cannot_bring_css_or_html_through_a_key(write_deck, key):
    layouts = {"mine": [{"text": "Hi", key: "{{ kind }}"}]}
    deck = write_deck({"name": "Elf", "kind": 'red;display:none"><b>'}, layout="mine", layouts=layouts)
    (error,) = (finding for finding in lint_deck(deck) if finding.severity == "error")
    assert (error.code, error.card) == ("bad-value", "Elf")
    assert "kind:" in (deck / "deck.yaml").read_text().splitlines()[error.place.line - 1]


@pytest.mark.parametrize("font", ["Fira Snas", "x';display:none;\"><img src=a>"])
def test_a_font_that_is_not_there_is_refused_at_the_box_that_names_it(write_deck, refused, font):
    layouts = {"mine": [{"text": "Hi", "font": "{{ kind }}"}]}
    said = refused("print", write_deck({"name": "Elf", "kind": font}, layout="mine", layouts=layouts))
    assert "deck.yaml:6: error[bad-font]" in said and said.count("error[") == 1


def test_a_cell_may_part_its_icons_with_commas_spaces_or_plus_signs(boxed):
    cells = ("2, heart, star", "2 heart star", "2 + Heart + Star", "2+heart+star")
    layout = '[{text: "{{{ price }}}", size: 20pt, color: f00, padding: 5mm}]'
    cards = boxed({cell: (layout, f"price: '{cell}'") for cell in cells}, fields="{price: text}")
    assert {card.text for card in cards.values()} == {"2"}
    assert [card.area("red") for card in cards.values()] == approx(
        [cards[cells[0]].area("red")] * 4, rel=0.05
    )


def test_a_token_shows_its_first_number_whatever_its_column(write_deck, printed):
    deck = write_deck({"name": "Five", "points": 5}, fields={"points": "int"}, card_size="20mm")
    assert paper.texts(printed(deck)) == ["5 Five"]


def test_a_picture_far_off_the_card_is_only_an_error(write_deck):
    deck = write_deck("Orc", layout="mine", layouts={"mine": [{"image": "a.png", "x": "200%"}]})
    Image.new("RGB", (9, 9)).save(deck / "a.png")
    assert face_pictures(read_deck(deck)).faces
    assert [each.code for each in lint_deck(deck)] == ["box-off-card"]
