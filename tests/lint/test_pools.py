"""Lists that draw on several decks, and the rules for lists."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from PIL import Image

from cardforge.jobs.lint import lint_sources
from cardforge.jobs.steps.deck_lists import legal_list, pool_of
from cardforge.jobs.steps.printing import restyled
from cardforge.model.findings import CardforgeError
from cardforge.render.cards.compose import Composer
from cardforge.render.cards.pooled import PoolComposer
from cardforge.render.sheets.snapshot import read_snapshot
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck
from cardforge.sources.write.schema import deck_schema
from tests.render import paper

VEVE = {"name": "Gu Veve 1", "type": "veve"}
POOL = ("wood", "sea", "--pool", "--list", "mine.txt")


@pytest.fixture
def decks(cardforge, write_deck):
    def write(rules=None, wood=(), sea=(), **sea_keys):
        keys = {"list_rules": rules} if rules else {}
        write_deck("Oak", "Ash", VEVE, *wood, folder="wood", name="Wood", colors=["Green"], **keys)
        write_deck("Eel", "Cod", VEVE, *sea, folder="sea", name="Sea", colors=["Blue"], **sea_keys)

    return write


def write_list(text):
    Path("mine.txt").write_text(text, "utf-8")
    return Path("mine.txt")


def listed(text, *sources):
    return legal_list(pool_of([read_deck(each) for each in sources or POOL[:2]]), write_list(text))[0]


def faults(text):
    results = lint_sources(POOL[:2], ReadOptions(), write_list(text), pool=True)
    return [(it.code, it.line) for result in results for it in result.findings if it.file == "mine.txt"]


def test_a_list_that_draws_on_two_decks_is_linted_and_printed(cardforge, decks):
    decks({"total": 6, "copies": {"max": 3}})
    write_list("Shore\n3 Oak\n2 Eel\n1 Gu Veve 1\n")
    linted = cardforge("lint", *POOL)
    assert linted.stdout == "Shore: 6 cards in 3 designs (5 Material, 1 Veve). No problems.\n"
    assert cardforge("print", *POOL).exit_code == 0
    text = paper.text(Path("output/mine/cards.pdf"))
    assert [text.count(name) for name in ("Oak", "Eel", "Gu Veve 1", "Ash", "Cod")] == [3, 2, 1, 0, 0]
    assert read_snapshot(Path("output/mine/cards.pdf")).deck.list_rules == read_deck("wood").list_rules


def test_too_many_copies_are_refused_at_their_line(cardforge, decks, refused):
    decks({"total": 6, "copies": {"max": 3}})
    write_list("2 Oak\n4 Eel\n")
    said = "mine.txt:2: error[copies-mismatch] The list has 4 copies of Eel; a list may have at most 3"
    assert said in refused("print", *POOL)
    linted = cardforge("lint", *POOL, "--json")
    objects = list(map(json.loads, linted.stdout.splitlines()))
    assert [(it["deck"], [each["line"] for each in it["findings"]]) for it in objects] == [
        ("wood", [2]),
        ("sea", []),
    ]
    assert linted.exit_code == 1


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ({"total": 4}, "2 Oak\n3 Eel\n1 Cod", [("total-mismatch", 2)]),
        ({"total": 4}, "1 Oak\n1 Eel", [("total-mismatch", 2)]),
        ({"total": 4}, "Total: 2\n1 Oak\n1 Eel", [("total-mismatch", 1)]),
        ({"total": {"min": 2, "max": 4}}, "1 Oak\n2 Eel", []),
        ({"copies": 2}, "1 Oak\n3 Eel", [("copies-mismatch", 2)]),
        ({"copies": {"min": 2}}, "1 Oak\n3 Eel", [("copies-mismatch", 1)]),
        ({"copies": {"max": 3, "Veve": 1}}, "3 Oak\n2 Gu Veve 1", [("copies-mismatch", 2)]),
        ({"copies": {"max": 1, "material": 2, "eel": 9}}, "2 Oak\n9 Eel\n3 Cod", [("copies-mismatch", 3)]),
        ({"copies": {"Ash": {"min": 1}}}, "2 Oak", [("copies-mismatch", None)]),
        ({"copies": 3}, "2 Gu Veve 1 (wood)\n2 Gu Veve 1 (sea)", [("copies-mismatch", 2)]),
        ({"banned": ["Cod", "veve"]}, "1 Oak\n1 Cod\n1 Gu Veve 1", [("banned-card", 2), ("banned-card", 3)]),
        ({"banned": "material", "copies": {"Oak": 1}}, "1 Oak\n0 Cod", []),
    ],
)
def test_each_rule_is_held_at_the_lists_line(decks, rules, text, expected):
    decks(rules)
    assert faults(text) == expected
    jsonschema.validate(yaml.safe_load(Path("wood/deck.yaml").read_text("utf-8")), deck_schema())


def test_the_boxed_counts_bind_a_list_only_without_list_rules(decks):
    decks(total=3, required_copies={"material": 1})
    assert faults("1 Oak\n2 Eel") == [("copies-mismatch", 2)]
    decks({"copies": 3}, total=3, required_copies={"material": 1})
    assert faults("1 Oak\n2 Eel") == []


def test_slips_in_the_rules_are_found_at_their_lines(cardforge, decks):
    decks()
    rules = (
        "list_rules:\n  total: {min: 9, max: 2}\n  copies:\n    mx: 3\n    Oak: many\n  banned:\n  - Eel\n"
    )
    Path("wood/deck.yaml").write_text(rules + Path("wood/deck.yaml").read_text("utf-8"), "utf-8")
    alone, together = (lint_sources(each, ReadOptions())[0].findings for each in (["wood"], POOL[:2]))
    expected = [("bad-value", 2), ("unknown-card", 4), ("bad-value", 5), ("unknown-card", 7)]
    assert [(each.code, each.line) for each in alone] == expected
    assert together == alone[:3]
    assert alone[1].help == 'did you mean "max"?'


def test_rules_that_are_not_the_first_decks_are_not_dropped_unsaid(cardforge, decks):
    decks(list_rules={"total": 9})
    write_list("1 Oak")
    assert "warning[list-rules-unused]" in cardforge("lint", *POOL).stdout


def test_import_keeps_the_rules(cardforge, decks):
    decks({"total": {"min": 2}, "copies": {"max": 3, "veve": {"max": 1}}, "banned": ["Ash"]})
    assert cardforge("import", "wood", "-o", "copy").exit_code == 0
    assert read_deck("copy").list_rules == read_deck("wood").list_rules


def test_two_faces_of_one_name_matter_only_to_a_list_that_uses_it(decks):
    decks(wood=[{"name": "Otter", "growth": 1}], sea=[{"name": "Otter", "growth": 2}])
    assert faults("1 Oak\n2 Gu Veve 1") == []
    with pytest.raises(CardforgeError, match=r'mine.txt:2: error\[ambiguous-card\].*\n.*"Otter \(sea\)"'):
        listed("1 Oak\n2 Otter")
    for line in ("2 Otter (sea)", "otter [Sea] x2", "2 Otter (deck 2)"):
        assert [(card.growth, card.copies) for card in listed(line).cards if card.name == "Otter"] == [(2, 2)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Oak and Eel\n1 Oak", "Oak and Eel"),
        ("# mine\nName: Rush 2\nOak", "Rush 2"),
        ("Materials\n1 Oak", "mine"),
        ("Deck: 1 cards\n1 Oak", "mine"),
        ("Walrus\nOak", "mine"),
    ],
)
def test_a_list_is_named_by_its_title_or_its_file(decks, text, name):
    decks()
    deck = listed(text)
    assert (deck.name, deck.source.slug, deck.size) == (name, "mine", 1)


def test_each_face_is_its_own_decks_and_all_share_the_first_decks_back(decks):
    keys = {"types": ["fish"], "fields": {"depth": "int"}, "labels": {"depth": "Fathoms"}, "numbered": True}
    decks(sea=[{"name": "Ray", "type": "fish", "depth": 9, "art": "ray.png"}], back="Sea", **keys)
    Image.new("RGB", (900, 900), "navy").save("sea/ray.png")
    wood, sea, deck = read_deck("wood"), read_deck("sea"), listed("1 Oak\n1 Ray")
    composer = PoolComposer(deck)
    own = [*Composer(wood).faces(wood.cards[:1]), *Composer(sea).faces(sea.cards[-1:])]
    assert [face.look for face in composer.faces(deck.designs)] == [face.look for face in own]
    assert own[1].art and "Fathoms" in own[1].html
    [back] = Composer(wood).backs(wood.cards[:1])
    assert {face.look for face in composer.backs(deck.designs)} == {back.look}
    assert {each.deck.theme for each in PoolComposer(restyled(deck, low_ink=True)).composers} == {"low-ink"}


def test_a_pool_lets_no_deck_read_anothers_files(decks, refused):
    decks(sea=[{"name": "Ray", "art": "../wood/oak.png"}])
    Image.new("RGB", (900, 900)).save("wood/oak.png")
    write_list("1 Oak\n1 Ray")
    assert "error[outside-project]" in refused("print", *POOL)


def test_a_list_has_one_size_but_for_its_components(decks):
    coins = {"coins": {"where": "name = Pearl", "card_size": "20x20mm", "shape": "circle"}}
    decks(sea=["Pearl"], card_size="tarot", components=coins)
    assert faults("1 Oak\n1 Eel\n1 Cod\n1 Pearl") == [("card-resized", 2)]
    deck = listed("1 Oak\n1 Eel\n1 Pearl")
    for faces in (PoolComposer(deck).faces(deck.designs), PoolComposer(deck).backs(deck.designs)):
        assert [str(face.piece.size) for face in faces] == ["2.5 × 3.5 in", "2.5 × 3.5 in", "20 × 20 mm"]


def test_a_reprint_has_only_what_the_owner_of_a_deck_or_a_list_lacks(cardforge, decks, printed):
    decks()
    write_list("1 Oak\n2 Eel")
    first = printed(*POOL, "--changed-since", printed("wood"), name="first.pdf")
    assert re.findall("Oak|Eel|Cod", paper.text(first)) == ["Eel", "Eel"]
    write_list("1 Oak\n1 Eel\n1 Cod")
    again = cardforge("print", *POOL, "--changed-since", first, "-o", "again.pdf")
    assert re.findall("Oak|Eel|Cod", paper.text(Path("again.pdf"))) == ["Cod"]
    assert "1 × Eel (fewer copies)" in again.stdout


def test_several_decks_need_a_pool_and_a_pool_needs_a_list(decks, refused):
    decks()
    assert "add --pool --list FILE" in refused("print", "wood", "sea", status=2)
    assert "add --list FILE" in refused("print", "wood", "sea", "--pool", status=2)


def test_a_list_named_like_a_deck_has_its_own_folder(decks):
    decks()
    Path("sea.txt").write_text("1 Oak", "utf-8")
    pool = pool_of([read_deck("wood"), read_deck("sea")])
    assert legal_list(pool, Path("sea.txt"))[0].source.slug == "sea-list"


def test_the_manuals_list_is_legal(cardforge, checkout):
    text = re.search(r"(?s)```text\n(.*?)```", (checkout / "docs" / "lists.md").read_text("utf-8"))[1]
    deck = listed(text, "age", "jo")
    assert (deck.name, deck.size) == ("Rain and Root", 7)


@pytest.mark.parametrize(
    "heading", ["Sideboard", "SIDEBOARD (3):", "// Side deck", "== Maybeboard: 3 cards =="]
)
def test_a_sideboard_does_not_join_the_deck_unnoticed(decks, heading):
    decks()
    text = f"2 Oak\n{heading}\n3 Eel\nMain deck:\n1 Cod\n"
    assert {card.name: card.copies for card in listed(text).designs} == {"Oak": 2, "Eel": 3, "Cod": 1}
    assert faults(text) == [("sideboard", 2)]


def test_an_old_list_is_told_the_new_name_and_not_another_of_the_series(decks):
    decks(wood=["Sign 1", "Rainbow Coil", "Sign 3"])
    [first, _] = lint_sources(POOL[:2], ReadOptions(), write_list("1 Sign 2\n1 Sign 9\n"), pool=True)
    renamed, unknown = (each.help for each in first.findings if each.code == "unknown-card")
    assert 'renamed "Rainbow Coil"' in renamed and "Sign" not in unknown


def test_the_rulebook_tells_players_the_rules_for_a_list(cardforge, decks):
    copies = {"max": 3, "Oak": {"min": 1, "max": 9}, "veve": 1}
    decks({"total": {"min": 40, "max": 60}, "copies": copies, "banned": ["Ash"]})
    assert cardforge("rulebook", "wood", "-o", "book.pdf").exit_code == 0
    text = " ".join(paper.text(Path("book.pdf")).split())
    for rule in (
        "Your deck must hold 40 to 60 cards.",
        "Of any card that you use, take at most 3 copies, except as below.",
        "Of any Veve card that you use, take at most 1 copy.",
        "Of Oak, take 1 to 9 copies.",
        "You may not use Ash.",
    ):
        assert rule in text
