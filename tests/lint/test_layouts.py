import json

import jsonschema
import pytest
import yaml

from cardforge import lint_deck
from cardforge.model.findings import UsageError
from cardforge.model.look import Box
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck
from cardforge.sources.write.schema import deck_schema
from cardforge.system.layouts import BOXED, bundled_file

DECK = """name: Test
layout: mine
types: [ship]
fields: {cost: int, faction: text, mass: text}
cards:
  - {name: Sloop, type: ship, cost: 2, faction: Fire, mass: "4,500"}
"""
#: The second box of a layout, and the code, some words of the message and some of the remedy.
SLIPS = [
    ("{text: a, x: 50mm, width: 20mm}", "box-off-card", "6.5 mm past the right", "move it in"),
    ("{name: title, text: a, height: 99mm}", "box-off-card", "Box title of the layout mine", "smaller"),
    ("{text: a, y: -2mm, height: 9mm}", "box-off-card", "2.0 mm past the top", "bleed: true"),
    ("{text: a, height: 9mm, rotate: 45}", "box-off-card", "past the top", "move it in"),
    ('{fill: red, x: "{{ cost }} * 40mm", width: 5mm}', "box-off-card", "wholly off", "x and y"),
    ('{text: "{{ costs }}"}', "unknown-field", 'asks for "costs"', '"cost"'),
    ("{text: a, when: fction = Fire}", "unknown-field", 'when asks for "fction"', '"faction"'),
    ("{text: a, when: cost > mas}", "unknown-field", '"mas"', '"mass"'),
    ("{fill: {rarity: {rare: gold}}}", "unknown-field", '"rarity"', "add that column"),
    ('{text: "{{ cost / 2 }}"}', "unknown-field", "text asks", "does no sums"),
    ("{icon: haert}", "unknown-icon", '"haert"', '"heart"'),
    ('{text: "{{{ faction }}}"}', "unknown-icon", '"Fire" on Sloop', "under icons"),
    ("{text: a, font_size: 9pt}", "unknown-key", '"font_size"', '"size"'),
    ("{text: a, x: 5}", "bad-value", 'x cannot be "5"', "with its unit"),
    ("{text: a, x: 1mm / 0}", "bad-value", "x cannot", "with its unit"),
    ("{text: a, x: 99999mm}", "bad-value", "x cannot", "within a metre"),
    ("{text: a, width: -5mm}", "bad-value", "width cannot", "make it larger"),
    ("{text: a, size: 0}", "bad-value", "size cannot", "between 1pt and 600pt"),
    ("{text: a, color: faction}", "bad-value", "color cannot", '"{{ faction }}"'),
    ("{text: a, color: }", "bad-value", "color lacks a value", "needs quotes"),
    ("{text: a, align: rigth}", "bad-value", "align cannot", '"right"'),
    ("{text: a, when: cost >}", "bad-value", "not a condition", "cost > 3"),
    ("{text: a, when: mass > 9}", "bad-value", '"4,500", which could be', "no comma"),
    ('{text: "{{ name | shout }}"}', "bad-value", "shout", "upper"),
    ('{text: "{% if cost %}a{% endif %}"}', "bad-value", "only templates", "when:"),
    ('{text: "{{ name }"}', "bad-value", "braces that do not pair", '"{{ cost }}"'),
    ("{text: [a, b]}", "bad-value", "a list", "write text"),
    ("{text: a, icon: star}", "bad-box", "both text and icon", "a box for each"),
    ("{x: 5mm}", "bad-box", "shows nothing", "give it a text"),
    ("{text: a, height: 1mm}", "text-overflow", "no room for one line", "2.6 mm"),
    ("{icon: star, repeat: 50, width: 9mm, height: 3mm}", "text-overflow", "50 that Sloop needs", "larger"),
    ("{fill: red, bold: true}", "idle-key", "bold does nothing", "remove it"),
    ("{image: gone.png}", "missing-art", "gone.png", "from the deck's folder"),
    ("{text: a, when: type = shp}", "unseen-box", 'looks for the type "shp"', '"ship"'),
    ("{fill: {faction = Fier: red}}", "unseen-box", 'fill looks for the faction "Fier"', '"Fire"'),
    ("{text: a, color: '#fefefe'}", "unseen-box", "same colour", "another color"),
    ("{text: a, fill: red, color: red}", "unseen-box", "same colour", "another color"),
    ("{text: a, height: 9mm}\n  - {fill: red}", "unseen-box", "covered by box 3", "in order"),
    ("{text: faction}", "unseen-box", 'prints the word "faction"', '"{{ faction }}"'),
    ("{text: a, when: type = ship or raft}", "unknown-field", '"raft"', "or type = raft"),
    ("{fill: red to blue left to right}", "bad-value", "fill cannot", "rotate: -90"),
    ("{text: a, color: #333}\n  - {text: b}", "malformed-file", "not valid YAML", '"#333"'),
    ("{fill: #b8262c, x: 5mm}", "malformed-file", "not valid YAML", '"#b8262c"'),
    ("{icon: star, repeat: 101}", "limit", "limit of 100", "as text"),
    (f"{{text: a, when: {' or '.join(['cost'] * 60)}}}", "limit", "limit of 400", "list the values"),
]  # fmt: skip


@pytest.fixture
def linted(tmp_path):
    """The warnings and errors of a deck whose layout is this file."""

    def run(layout):
        (tmp_path / "layouts").mkdir(exist_ok=True)
        (tmp_path / "layouts" / "mine.yaml").write_text(layout, "utf-8")
        (tmp_path / "deck.yaml").write_text(DECK)
        return [finding for finding in lint_deck(tmp_path) if finding.severity != "note"]

    return run


@pytest.mark.parametrize(("box", "code", "message", "remedy"), SLIPS, ids=[slip[0][:40] for slip in SLIPS])
def test_a_slip_is_named_with_its_file_line_and_remedy(linted, box, code, message, remedy):
    finding = linted(f"boxes:\n  - {{fill: white}}\n  - {box}\n")[0]
    assert (finding.code, str(finding.place)[-11:]) == (code, "mine.yaml:3")
    assert message in finding.message and remedy in finding.help


@pytest.mark.parametrize(
    "box",
    [
        "{fill: red, x: -3mm, width: 100% + 6mm}",
        "{icon: star, x: 50mm, width: 40mm, bleed: true}",
        "{text: a, width: 8mm, rotate: 90}",
        "{text: a, width: 100% – 5mm}",
        '{text: "{heart} {{{ cost }}}"}',
        "{text: a, when: faction = Water or type = ship}",
        "{text: cost}, {text: '{{ cost }}'}",
        "{text: a}, {fill: black 50%}, {fill: red, when: cost}, {shape: star, fill: red}",
        "{fill: black, height: 50%}, {text: a, color: white}",
        "{text: a, color: white, outline: 1pt black}",
        "{fill: '{{ auto.color }}'}, {text: a, color: '{{ auto.on_color }}'}",
    ],
)
def test_what_is_meant_gets_no_finding(linted, box):
    assert linted(f"boxes: [{box}]") == []


@pytest.mark.parametrize(
    ("box", "code"),
    [
        ('{fill: "{{ faction }}"}', "bad-value"),
        ('{fill: red, width: "{{ mass }} * 1mm"}', "bad-value"),
        ("{fill: {faction: {Water: blue}}}", "no-choice"),
    ],
)
def test_a_fault_in_a_cell_is_found_at_its_card(linted, box, code):
    (finding,) = linted(f"boxes: [{box}]")
    assert (finding.code, finding.card, str(finding.place)[-11:]) == (code, "Sloop", "deck.yaml:6")


def test_a_layout_in_the_deck_file_has_its_own_lines_and_an_unknown_one_is_named(tmp_path):
    (tmp_path / "deck.yaml").write_text(DECK + "layouts:\n  mien:\n    - text: a\n      x: far\n")
    found = {(each.code, each.place.line) for each in lint_deck(tmp_path) if each.severity == "error"}
    assert found == {("unknown-layout", 2), ("bad-value", 10)}


@pytest.mark.parametrize("layout", ["", "3", "boxes:", "boxes: 3", "boxes: [[]]", "boxes: {text: a}"])
def test_a_file_that_is_no_list_of_boxes_is_shown_one(linted, layout):
    (finding,) = linted(layout)
    assert finding.place.file.endswith("mine.yaml") and "boxes: [{text:" in finding.help


def test_a_folder_of_art_that_no_card_names_is_pointed_out(linted, tmp_path):
    assert linted("boxes: [{image: '{{ art }}'}]") == []
    (tmp_path / "art").mkdir()
    (finding,) = linted("boxes: [{image: '{{ art }}'}]")
    assert finding.code == "unseen-box" and "art: art/{name}.png" in finding.help


@pytest.mark.parametrize(
    ("keys", "codes"),
    [
        ({"layout": "mine"}, []),
        ({"back": "mine"}, []),
        ({}, ["unused-layout"]),
        ({"layout": "mine", "components": {"Tiles": {"card_size": "50x25mm"}}}, ["token-back"]),
        ({"back": "mine", "components": {"Coins": {"card_size": "20mm"}}}, ["token-back"]),
        ({"layout": "mine", "components": {"Coins": {"card_size": "20mm"}}}, []),
        ({"components": {"Tiles": {"card_size": "50x25mm", "back": "mine"}}}, []),
    ],
)
def test_a_layout_or_a_back_that_would_not_print_is_noted(write_deck, keys, codes):
    deck = write_deck("Orc", layouts={"mine": [{"text": "a"}]}, **keys)
    assert [each.code for each in lint_deck(deck)] == codes


def test_a_layout_option_that_no_card_would_take_is_refused(write_deck):
    deck = write_deck("Orc", components={"All": {"layout": "text"}})
    with pytest.raises(UsageError, match="none would get plain"):
        read_deck(deck, ReadOptions(layout="plain"))


def test_a_layout_holds_two_hundred_boxes(linted):
    assert linted("boxes:\n" + "  - {fill: red}\n" * 200) == []
    (finding,) = linted("boxes:\n" + "  - {fill: red}\n" * 201)
    assert (finding.code, "limit of 200" in finding.message) == ("limit", True)


@pytest.mark.parametrize(
    ("step", "many"), [("{{ v%d }}", 60), ("{{ v%d }}{{ v%d }}", 40)], ids=["deep", "doubling"]
)
def test_values_that_run_away_meet_a_limit(linted, step, many):
    values = {f"v{at}": step.replace("%d", str(at + 1)) for at in range(many)} | {f"v{many}": "a"}
    assert [
        each.code for each in linted(json.dumps({"values": values, "boxes": [{"text": "{{ v0 }}"}]}))
    ] == ["limit"]


@pytest.mark.parametrize("value", ["", "[1, 2]", "{a: [1]}", "-1e309", '"{{ cost"'])
def test_any_key_with_a_senseless_value_is_refused_at_its_line(linted, value):
    free = ("name", "text", "font", "when")
    keys = [key for key in Box.model_fields if key not in free]
    boxes = "".join(f"  - {{{'fill: red' if key != 'fill' else 'x: 0'}, {key}: {value}}}\n" for key in keys)
    errors = [finding for finding in linted(boxes) if finding.severity == "error"]
    assert {finding.place.line for finding in errors} == set(range(1, len(keys) + 1))
    assert all(finding.help for finding in errors)


def schema_faults(deck, schema):
    return [error.message for error in jsonschema.Draft7Validator(schema).iter_errors(deck)]


def test_the_schema_and_the_manual_have_every_key_of_a_box(checkout):
    keys = deck_schema()["$defs"]["Box"]["properties"]
    table = (
        (checkout / "docs" / "layouts.md").read_text("utf-8").split("## A box's keys")[1].split("\n## ")[0]
    )
    listed = {
        key.strip("` ")
        for row in table.splitlines()
        if row.startswith("| `")
        for key in row.split("|")[1].split(",")
    }
    assert set(keys) == set(Box.model_fields) == listed
    assert all(key["description"] for key in keys.values())


@pytest.mark.parametrize("name", ["starfall", "quick-wits", "windward"])
def test_the_schema_accepts_the_examples_and_the_bundled_layouts(checkout, name):
    folder = checkout / "examples" / name
    deck = yaml.safe_load((folder / "deck.yaml").read_text("utf-8"))
    files = [*folder.glob("layouts/*"), *map(bundled_file, BOXED)]
    deck["layouts"] = deck.get("layouts", {}) | {
        file.stem: yaml.safe_load(file.read_bytes()) for file in files
    }
    assert schema_faults(deck, deck_schema()) == schema_faults(deck, deck_schema(read_deck(folder))) == []


def test_the_schema_catches_a_misspelt_key():
    deck = {"name": "Test", "cards": [], "layouts": {"mine": {"boxes": [{"text": "a", "x": 0}]}}}
    assert schema_faults(deck, deck_schema()) == []
    deck["layouts"]["mine"]["boxes"][0]["colour"] = "red"
    assert schema_faults(deck, deck_schema())


def test_a_condition_typed_with_a_straight_apostrophe_is_no_slip_for_a_curly_one(tmp_path):
    deck = DECK.replace("Fire", "Jo’s own")
    layout = "layouts: {mine: {boxes: [{text: a, when: faction = Jo's own}]}}\n"
    (tmp_path / "deck.yaml").write_text(deck + layout, "utf-8")
    assert [finding.code for finding in lint_deck(tmp_path) if finding.severity != "note"] == []
