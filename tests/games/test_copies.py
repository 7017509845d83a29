"""A deck's own copy of a built-in game's rules file, and what lint makes of abilities."""

import json
from pathlib import Path

import pytest

from cardforge import lint_deck, load_deck, playtest_deck
from cardforge.games import registry
from cardforge.games.built_in import bundled_rules
from cardforge.jobs.rules import copy_rules
from cardforge.jobs.steps.game_chapters import chapters
from cardforge.model.edits import Edit, edited
from cardforge.playtest.tuning.moves import moves
from tests.decks import band, card, deck_of, garden, parlour, saved
from tests.render.rulebook.test_editions import words


@pytest.fixture
def copied(tmp_path):
    def write(old="", new="", cards=None):
        folder = saved(tmp_path / "deck", cards or garden(), games={"plant": {}})
        file = copy_rules("plant", folder, force=True)
        assert old in file.read_text("utf-8")
        file.write_text(file.read_text("utf-8").replace(old, new, 1), "utf-8")
        return folder

    return write


def played(deck):
    return playtest_deck(deck, players=2, games=20, bots=["random"], jobs=1)


def test_a_cards_worth_of_three_shortens_the_games_and_shows_in_the_rulebook(cardforge, copied):
    usual = played(copied())
    folder = copied("A card's worth is 1.", "A card's worth is 3.")
    assert played(folder)["rounds"] < usual["rounds"] / 2
    text = words(load_deck(folder)).replace("’", "'")
    assert (
        "“A card's worth is 3.” replaces “A card's worth is 1.”" in text
        and "1 point for each card" not in text
    )
    assert "no exact odds" in cardforge("odds", folder, "--game", "plant").stderr
    assert "cannot_open" not in cardforge("odds", folder, "--json").stdout


def test_an_unedited_copy_is_the_built_in_game(copied):
    folder = copied("Game: Plant", "# Mine\nGame: Plant")
    own, plain = load_deck(folder), deck_of(*garden(), games={"plant": {}})
    assert {**played(own), "findings": []} == {**played(plain), "findings": []}
    assert words(own) == words(plain) and registry.find("plant", own).odds


def test_a_copys_defaults_wordings_and_rulings_hold_beside_the_built_in_python(copied):
    assert "played to 25 points, in place of the usual 60" in words(
        load_deck(copied("Target: 60", "Target: 25"))
    )
    ripe = """Wordings:\n  "Ripe" means "this card's worth is raised by 2".\n"""
    (chapter,) = chapters(load_deck(copied("Wordings:\n", ripe, garden({1: "Ripe."}))))
    assert chapter.abilities == (("Card 1", "Ripe."),) and chapter.values["example"]
    assert "Be kind." in words(load_deck(copied("To open:\n", "To open:\n  Ruling: Be kind.\n")))
    faults = lint_deck(copied("Advice:\n", "Advice:\n  More is better: the flurb.\n"))
    assert [Path(each.file).name for each in faults if each.severity == "error"] == ["plant.rules"]


def test_a_designers_file_is_replaced_only_when_asked(copied):
    folder = copied("worth is 1", "worth is 3")
    with pytest.raises(Exception, match="already a plant"):
        copy_rules("Plant", folder)
    assert "worth is 3" in (folder / "plant.rules").read_text("utf-8")
    assert copy_rules("plant", folder, force=True).read_text("utf-8") == bundled_rules("plant").text


def test_a_log_replays_by_the_rules_that_it_holds_once_the_built_in_ones_are_reworded(cardforge, tmp_path):
    saved(tmp_path / "deck", garden(), games={"plant": {"target": 5}})
    cardforge("playtest", "deck", "--players", 2, "--games", 2, "--bots", "random", "--log", "log.jsonl")
    log = tmp_path / "log.jsonl"
    kinds = {json.loads(line)["event"] for line in log.read_text("utf-8").splitlines()}
    assert {"deal", "open", "place", "score", "move"} <= kinds
    log.write_text(log.read_text("utf-8").replace("Gather every card into", "Gather all cards into"), "utf-8")
    told = cardforge("replay", log, "--lines")
    assert (told.exit_code, "opens:" in told.stdout, "[line " in told.stdout) == (0, True, True)
    assert "deck-changed" not in told.stdout + told.stderr


def faults(*cards, **games):
    return [each for each in lint_deck(deck_of(*cards, games=games)) if each.severity != "note"]


def test_an_ability_of_a_game_that_the_deck_does_not_play_gets_a_warning():
    armoured = card("Oak", "This card takes 1 less damage from each attack.", growth=3, health="1D6")
    (found,) = faults(*garden(), armoured, plant={})
    assert (found.severity, found.code, "belongs to Smiting" in found.message) == (
        "warning",
        "other-game-ability",
        True,
    )
    assert faults(*garden(), {**armoured, "attack": "1D6"}, plant={}, smiting={}) == []


def test_an_ability_that_no_game_plays_gets_the_reason_of_the_game_that_came_nearest():
    odd = card("Oak", "This card takes 1 less wibble from each attack.", growth=3, health="1D6", attack="1D4")
    (found,) = faults(*garden(), odd, plant={}, smiting={})
    assert (found.code, "in Smiting" in found.message, "wibble" in found.message) == (
        "unknown-ability",
        True,
        True,
    )


def test_no_name_or_field_of_a_card_breaks_a_built_in_game(write_deck):
    named = [
        card(name, growth=2, ubiquity=1, health="1D4") for name in ("Discards", "Stock", "Target", "Hand")
    ]
    own = {"name": "Tower", "type": "site", "health": "tall", "growth": 4, "copies": 0}
    cards = [*named, *({**each, "growth": 5} for each in parlour()), own]
    games = {"plant": {"max_rounds": 1}, "ubiquity": {"max_hands": 1}, "smiting": {}}
    folder = write_deck(*cards, games=games, types=["site"], fields={"health": "text", "growth": "int"})
    assert [each for each in lint_deck(folder) if each.severity == "error"] == []
    for game in games:
        assert playtest_deck(folder, game=game, players=2, games=1, bots=["random"], jobs=1)["games"] == 1


def test_tune_can_change_any_number_in_any_ability():
    text = "EX: Deal two damage to target enemy, then this card regains 1D4 Health."
    found = moves(
        deck_of(*band(text)[:1]), registry.find("smiting"), {}, ["rules", "copies", "health", "attack"]
    )
    assert {text.replace("two", "1"), text.replace("1D4", "1D8")} <= {move.edits[0].new for move in found}


def test_a_saved_decks_keywords_play_replay_and_survive_an_edit(cardforge, tmp_path):
    cards = [
        card("Wall", "Tough 2", copies=4, health="2D8", attack="1D8"),
        card("Ram", copies=4, health="2D8"),
    ]
    keys = {"games": {"smiting": {"columns": 2}}, "glossary": {"Tough X": "This card takes X less damage."}}
    folder = saved(tmp_path / "deck", cards, **keys)
    run = cardforge("playtest", folder, "--bots", "random", "--games", 3, "--log", "log.jsonl", "--json")
    assert json.loads(run.stdout)["coverage"]["played"] == 1
    assert cardforge("replay", "log.jsonl").exit_code == 0
    changed = edited(load_deck(folder), [Edit(0, ("abilities", 0), "Tough 2", "Tough 1")])
    assert len(list(registry.find("smiting").played(changed))) == 1
