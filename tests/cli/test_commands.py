import json
import signal
from contextlib import suppress
from math import comb

import pytest

from cardforge.cli.output import progress_bar
from tests.decks import card, saved


def test_odds_as_json_and_as_a_table(cardforge):
    odds = json.loads(cardforge("odds", "jo", "--json").stdout)
    assert odds["deals"] == sum(odds["ways"].values()) == comb(45, 9)
    assert "note[ladder-order]" in cardforge("odds", "jo").stdout


def test_odds_for_plant_give_the_chance_that_a_deal_cannot_open(cardforge):
    chances = json.loads(cardforge("odds", "age", "--json").stdout)["cannot_open"]
    assert 0 < chances["2"]["chance"] < chances["4"]["chance"] < chances["5"]["chance"] < 0.2


def test_a_game_without_odds_says_so(cardforge):
    result = cardforge("odds", "age", "--game", "smiting")
    assert (result.exit_code, "no exact odds" in result.stderr) == (1, True)


def test_abilities_lists_each_games_sentences(cardforge):
    told = cardforge("abilities").stdout
    assert "This card scores 2 extra points." in told
    assert "provisional" in told
    assert "extra points" not in cardforge("abilities", "--game", "smiting").stdout


def test_help_shows_no_value_beside_a_flag(cardforge):
    assert "bool" not in cardforge("--help").stdout + cardforge("playtest", "--help").stdout


def test_a_ctrl_c_that_a_library_swallows_still_stops_the_command():
    with pytest.raises(KeyboardInterrupt), progress_bar() as progress:
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        progress("Drawing", 1, 2)


def test_a_decks_abilities_are_shown_as_each_game_understands_them(cardforge, tmp_path):
    cards = [card("Hedge", "Adjacent allies get +1 Attack.", "Whistle.", growth=1, health="1D6")]
    deck = saved(tmp_path / "deck", cards, games={"plant": {}, "smiting": {}})
    told = cardforge("abilities", deck).stdout
    assert "Smiting: The Attack of each other card of yours that is beside this card is raised by 1." in told
    assert ("[Whistle]" in told, "Plant: The Attack" in told) == (True, False)
