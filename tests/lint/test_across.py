"""Several decks against each other, and a card that is renamed in the file that they share."""

import shutil
from pathlib import Path

import pytest
import yaml

from cardforge.jobs.lint import lint_sources
from cardforge.sources.options import ReadOptions

pytestmark = pytest.mark.usefixtures("cardforge")


def linted(*sources, **keys):
    results = lint_sources(sources, ReadOptions(), **keys)
    return [[each for each in result.findings if each.severity != "note"] for result in results]


def codes(*sources, **keys):
    return [[each.code for each in found] for found in linted(*sources, **keys)]


def write(path, data):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(yaml.safe_dump(data, sort_keys=False), "utf-8")


def sharing(names, **decks):
    write("cards/shared.yaml", [{"name": name, "type": "material", "growth": 1} for name in names])
    for name, keys in decks.items():
        include = {key: keys.pop(key) for key in ("only", "set") if key in keys}
        write(
            f"cards/{name}/deck.yaml",
            {"name": name, **keys, "cards": [{"file": "../shared.yaml", **include}]},
        )
    return [f"cards/{name}" for name in decks]


def test_the_bundled_decks_agree():
    assert linted("age", "jo") == linted("jo", "age") == [[], []]


def test_one_name_with_two_faces_says_what_differs_and_where(write_deck):
    write_deck({"name": "Wolf", "health": "1D6", "copies": 2}, "Moss", folder="a")
    write_deck({"name": "Moss", "copies": 3, "number": "7"}, {"name": "wolf", "health": "2D6"}, folder="b")
    [], [found] = linted("a", "b")
    assert (found.code, found.file, found.line) == ("face-mismatch", "b/deck.yaml", 9)
    assert found.message.endswith("at a/deck.yaml:5: Health is 2D6 here and 1D6 there.")


def test_a_change_to_a_shared_card_is_found_in_the_deck_that_makes_it():
    decks = sharing(["Oak"], a={"set": {"Oak": {"growth": 5}}}, b={"set": {"Oak": {"ubiquity": 2}}})
    [found], [] = linted(*decks)
    assert (found.code, found.file) == ("face-mismatch", "cards/a/deck.yaml")
    assert "Ubiquity" not in found.message


def test_unrelated_games_are_compared_only_in_a_pool(write_deck):
    write_deck({"name": "Wolf", "type": "beast"}, folder="a", types=["beast"])
    write_deck({"name": "Wolf", "type": "role"}, folder="b", types=["role"])
    assert codes("a", "b") == [[], []]
    assert codes("a", "b", pool=True) == [[], ["face-mismatch"]]


@pytest.mark.parametrize(
    ("a", "b", "gaps"),
    [
        ([1, 2], [4, 5], [[], ["Wolf 3"]]),
        ([1, 3], [2, 4], [[], []]),
        ([1, 3], [1, 2, 3], [["Wolf 2"], []]),
        ([1, 2, 4], [5], [["Wolf 3"], []]),
    ],
)
def test_gaps_in_a_series_that_decks_share(write_deck, a, b, gaps):
    for folder, numbers in (("a", a), ("b", b)):
        write_deck(*(f"Wolf {number}" for number in numbers), folder=folder)
    assert [[each.card for each in found] for found in linted("a", "b")] == gaps


@pytest.mark.parametrize(
    ("vodun", "said"),
    [
        ({"name": "Gu", "octagram": 4}, ["Gu has the octagram number 4, and so has Agê at a/deck.yaml:4."]),
        ({"name": "Age", "octagram": 5}, ["Age has the octagram number 5 here, but 4 at a/deck.yaml:4."]),
        ({"name": "Age", "octagram": 4}, []),
        ({"name": "Gu", "octagram": 5}, []),
    ],
)
def test_octagram_numbers(write_deck, vodun, said):
    write_deck("Oak", folder="a", vodun={"name": "Agê", "octagram": 4})
    write_deck("Ore", folder="b", vodun=vodun)
    assert [[each.message for each in found] for found in linted("a", "b")] == [[], said]


@pytest.mark.parametrize(
    ("old", "in_jo"),
    [("Gu Veve 2", 0), ("Jo Veve 1", 2), ("Jo Veve 2", 2), ("Jo Veve 3", 2), ("Age Veve 1", 0)],
)
def test_a_renamed_veve_is_named_in_each_deck_and_nothing_follows_from_it(checkout, old, in_jo):
    shutil.copytree(checkout / "cards", "cards")
    veve = Path("cards/veve.yaml")
    veve.write_text(veve.read_text("utf-8").replace(f"name: {old}", "name: Iron Sign"), "utf-8")
    for deck, expected in (("cards/age", 1), ("cards/jo", in_jo)):
        [found] = linted(deck)
        assert [(each.code, '"Iron Sign"' in each.help) for each in found] == [
            ("unknown-card", True)
        ] * expected


def test_every_key_that_has_the_old_name_is_told_the_new_one():
    keys = {
        "required_copies": {"material": 1, "Ash": 2},
        "list_rules": {"copies": {"Ash": 1}, "banned": ["Ash"]},
        "locked": ["growth", "Ash.growth"],
        "total": 4,
    }
    include = {"only": ["Oak", "Ash", "Elm"], "set": {"Ash": {"copies": 2}}}
    [found] = linted(*sharing(["Fir", "Oak", "Rowan", "Elm", "Yew"], a=keys | include))
    assert [(each.code, 'renamed "Rowan"' in each.help) for each in found] == [("unknown-card", True)] * 6


def test_a_deck_that_takes_the_whole_file_is_told_too():
    [[found]] = linted(*sharing(["Wolf 1", "Fang", "Wolf 3", "Moss"], a={"required_copies": {"Wolf 2": 1}}))
    assert 'renamed "Fang"' in found.help


def test_candidates_are_offered_until_another_deck_rules_them_out():
    a, b = sharing(["Rowan", "Oak", "Elm"], a={"only": ["Ash"], "total": 1}, b={"only": ["Oak", "Elm"]})
    [[alone]], [[together], []] = linted(a), linted(a, b)
    assert all(f'"{name}"' in alone.help for name in ("Rowan", "Oak", "Elm"))
    assert 'renamed "Rowan"' in together.help


def test_a_deleted_card_is_not_taken_for_one_of_another_series():
    names = ["Jo Veve 1", "Jo Veve 2", "Gu Veve 1", "Gu Veve 2", "Gu Veve 3"]
    [[found]] = linted(*sharing(names, a={"only": ["Jo Veve 1", "Jo Veve 2", "Jo Veve 3"]}))
    assert found.help == "remove it from only, or add the card"


def test_a_game_does_not_add_that_the_deck_is_short_of_a_renamed_card():
    trees = [{"name": name, "type": "exemplar", "kind": name, "growth": 1} for name in ("Oak", "Rowan")]
    write("cards/trees.yaml", [tree | {"copies": 20} for tree in trees])
    include = {"file": "../trees.yaml", "only": ["Oak", "Ash"]}
    write("cards/a/deck.yaml", {"name": "A", "games": ["plant"], "total": 40, "cards": [include]})
    assert codes("cards/a") == [["unknown-card"]]
