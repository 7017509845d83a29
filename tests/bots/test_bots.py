from random import Random

import pytest

from cardforge import load_deck, playtest_deck
from cardforge.bots.by_name import make_bot
from cardforge.engine.bot import Seat
from cardforge.engine.game import OVER
from cardforge.engine.record import Record
from cardforge.games import registry


@pytest.mark.parametrize("bot", ["heuristic", "search"])
@pytest.mark.parametrize(("deck", "game"), [("age", "plant"), ("jo", "ubiquity")])
def test_changing_hidden_cards_does_not_change_a_choice(deck, game, bot):
    spec, cards, rng = registry.find(game), load_deck(deck), Random(3)
    table = spec.create([cards], spec.options_for(cards), 3)
    state, differed = table.start(rng, Record()), 0
    for _ in range(30):
        state = table.start(rng, Record()) if state.to_act == OVER else state
        seat, actions = state.to_act, state.legal_actions()
        other = state.imagine(seat, rng)
        differed += other.view((seat + 1) % 3) != state.view((seat + 1) % 3)
        one, two = (
            make_bot(bot, spec, table, Random(5), 200).choose(Seat(s, seat), actions) for s in (state, other)
        )
        assert one == two
        state.apply(one)
    assert differed > 10


@pytest.mark.whole_lessons
@pytest.mark.parametrize(("deck", "game"), [("age", "plant"), ("jo", "ubiquity")])
def test_heuristic_beats_random(deck, game):
    run = playtest_deck(deck, game=game, players=2, games=100, bots=["heuristic", "random"], jobs=1)
    assert run["bots"]["heuristic"]["low"] > 0.5
