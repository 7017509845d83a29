from random import Random

import pytest

from cardforge import load_deck, playtest_deck
from cardforge.bots.by_name import make_bot
from cardforge.engine.bot import Seat
from cardforge.engine.game import OVER
from cardforge.engine.record import Record
from cardforge.games import registry
from cardforge.playtest.match import Match, ReadyMatch


@pytest.mark.parametrize("bot", ["heuristic", "search"])
@pytest.mark.parametrize(("deck", "game"), [("age", "plant"), ("jo", "ubiquity")])
def test_changing_hidden_cards_does_not_change_a_choice(deck, game, bot):
    spec, cards, rng = registry.find(game), load_deck(deck), Random(3)
    table = spec.create([cards], spec.options_for(cards), 3)
    state, differed = table.start(rng, Record()), 0
    for _ in range(60):
        seat, actions = state.to_act, state.legal_actions()
        assert seat != OVER
        other = state.imagine(seat, rng)
        differed += other.view((seat + 1) % 3) != state.view((seat + 1) % 3)
        one, two = (
            make_bot(bot, spec, table, Random(5), 200).choose(Seat(s, seat), actions) for s in (state, other)
        )
        assert one == two
        state.apply(one)
    assert differed > 20


@pytest.mark.parametrize("deck", ["age", "jo"])
def test_heuristic_beats_random_nine_times_in_ten(deck):
    run = playtest_deck(deck, players=2, games=100, bots=["heuristic", "random"], jobs=1)
    assert run["bots"]["heuristic"]["win_rate"] >= 0.9


@pytest.mark.parametrize(("deck", "rules"), [("age", {}), ("jo", {})])
def test_search_beats_heuristic(deck, rules):
    run = playtest_deck(deck, players=2, games=10, bots=["search", "heuristic"], rules=rules)
    assert run["bots"]["search"]["win_rate"] > 0.6


def test_the_plant_bot_uses_enhance_cards_responses_and_the_third_card():
    table = ReadyMatch(Match("plant", (load_deck("age"),), {}, ("heuristic",) * 3, 1))
    events = [event for outcome in table.play(range(5), logged=True) for event in outcome.events]
    enhances = {card.name for card in load_deck("age").cards if card.type == "enhance"}
    assert {event["card"] for event in events if event["event"] == "enhance"} == enhances
    assert any(event["event"] == "place" and event["owner"] != event["seat"] for event in events)
