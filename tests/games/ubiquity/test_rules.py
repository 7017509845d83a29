import json
from pathlib import Path
from random import Random

import pytest
from cardforge.games.ubiquity.moves import DISCARD, DISSIPATE, NAME_DEALER, STAND, WAGER

from cardforge import CardforgeError
from cardforge.engine.bot import Seat
from cardforge.engine.game import OVER
from cardforge.engine.record import Record
from cardforge.games.ubiquity import SPEC, moves
from tests.decks import card, deck_of, parlour

BEST, MIDDLING, WORST = "AAABBB", "DDEEFG", "DEFGHI"


def vectors(name):
    return list(map(json.loads, (Path(__file__).parent / "vectors" / name).read_text().splitlines()))


def dealt(players=2, stacks=None, cards=None, seed=0, **rules):
    """The last seat deals, so seat 0 acts first."""
    game = SPEC.create([deck_of(*cards or parlour())], SPEC.options(**rules), players)
    state = game.start(Random(seed), Record(logged=True))
    state.stacks = stacks or state.stacks
    state.apply(NAME_DEALER + players - 1)
    return state


def betting(*hands, draft="JKL", **keys):
    state = dealt(len(hands), **keys)
    while state.phase != moves.BETTING and not told(state, "settle"):
        state.apply(STAND)
    state.hands = [list(map(state.game.names.index, hand)) for hand in hands]
    state.draft = tuple(map(state.game.names.index, draft))
    return state


def bet(state, *amounts):
    for amount in amounts:
        state.apply(DISSIPATE if amount is None else WAGER + amount)
    return state


def amounts(state):
    return [action - WAGER for action in state.legal_actions()[1:]]


def told(state, kind):
    return [event for event in state.record.events if event["event"] == kind]


def test_showdowns_agree_with_an_independent_evaluator():
    for case in vectors("ubiquity-showdowns.jsonl"):
        state = bet(betting(*case["hands"], draft=case["draft"]), *[0] * len(case["hands"]))
        winners = [seat for seat, won in enumerate(told(state, "settle")[0]["won"]) if won]
        assert (told(state, "showdown")[0]["best"], winners) == (case["best"], case["winners"]), case


@pytest.mark.parametrize("case", vectors("ubiquity-odds.jsonl"))
def test_odds_agree_with_an_independent_count(case):
    odds = SPEC.odds(deck_of(*parlour(case["copies"], case["veve"])), SPEC.options())
    assert (odds.deals, odds.ways) == (case["deals"], case["ways"])


def test_odds_say_where_the_ladder_disagrees_with_rarity():
    notes = [finding.message for finding in SPEC.odds(deck_of(*parlour()), SPEC.options()).findings]
    assert any(n.startswith("Four Doubles (14%") and "Two Triples and a Double" in n for n in notes)
    assert not any(n.startswith("Two Triples and a Double") for n in notes)


@pytest.mark.parametrize(("rule", "won"), [("listed", [2, 0]), ("tiebreak", [0, 2])])
def test_hands_of_equal_value(rule, won):
    state = bet(betting("ABBCCK", "LLJJJK", draft="ALK", equal_values=rule), 0, 0)
    assert told(state, "settle")[0]["won"] == won


def test_the_high_roll_may_name_anyone_who_is_still_in():
    state = bet(betting(BEST, WORST, MIDDLING, stacks=[9, 1, 9]), 0, 0, 0)
    assert state.legal_actions() == [NAME_DEALER, NAME_DEALER + 2]
    state.apply(NAME_DEALER)
    assert (state.to_act, list(map(len, state.hands))) == (2, [6, 0, 6])


def test_only_exemplars_and_veve_are_dealt_and_everyone_antes():
    state = dealt(3, cards=[*parlour(), card("Totem", type="enhance", copies=40)], stake=7, ante=2)
    assert (len(state.deck), state.stacks, state.paid) == (42 - 18, [5] * 3, [2] * 3)


def test_at_most_three_cards_are_discarded_and_a_short_hand_may_refuse_each_draw():
    state = dealt()
    for _ in range(3):
        state.apply(state.legal_actions()[1])
    assert state.to_act == 1
    state.apply(STAND)
    for turn in range(3):
        assert len(state.draft) == turn
        assert state.legal_actions() == [STAND, DISCARD + state.view(0).drawn]
        state.apply(state.legal_actions()[1])
        state.apply(STAND)
    assert (state.phase, len(state.hands[0]), len(state.draft)) == (moves.BETTING, 3, 3)


def test_a_full_hand_discards_one_and_keeps_what_it_draws():
    state = dealt()
    state.apply(STAND)
    state.apply(STAND)
    kept = state.hands[0][1:]
    state.apply(DISCARD + state.hands[0][0])
    assert (state.to_act, state.hands[0][:5], len(state.hands[0])) == (1, kept, 6)


def test_an_empty_deck_is_refilled_from_the_discards():
    state = dealt(cards=parlour((3,) * 5, 0))
    while state.phase != moves.BETTING:
        state.apply(state.legal_actions()[1] if state.phase == moves.SWAPPING else STAND)
    assert told(state, "reshuffle")
    assert (list(map(len, state.hands)), len(state.draft)) == ([6, 6], 3)


def test_one_who_breezed_acts_again_and_a_raise_goes_round():
    state = bet(betting(BEST, WORST, MIDDLING), 0, 2, 3)
    assert (state.to_act, amounts(state)) == (0, [3, 4, 5, 6, 7, 8])
    bet(state, 3, None)
    assert told(state, "settle") == [
        {"event": "settle", "paid": [4, 3, 4], "won": [11, 0, 0], "stacks": [16, 6, 5]}
    ]
    assert told(state, "showdown")[0]["hands"][1] is None


def test_a_lone_player_takes_the_pot_unseen():
    state = bet(betting(WORST, BEST), 1, None)
    assert (state.stacks, told(state, "showdown")) == ([10, 8], [])


def test_no_bet_passes_the_poorest_player_still_in_the_hand():
    state = betting(BEST, WORST, MIDDLING, stacks=[9, 3, 6])
    assert amounts(state) == [0, 1, 2]
    assert amounts(bet(state, 2, None)) == [2, 3, 4, 5]


def test_a_last_card_paid_as_the_ante_plays_the_hand_and_stops_all_betting():
    state = betting(WORST, BEST, stacks=[9, 1], ante=2)
    assert state.legal_actions() == [DISSIPATE, WAGER]
    assert bet(state, 0, 0).stacks == [7, 3]


def test_with_no_limit_a_player_who_cannot_meet_must_dissipate():
    state = bet(betting(WORST, BEST, stacks=[9, 3], bet_limit="none"), 8)
    assert state.legal_actions() == [DISSIPATE]


def test_side_pots():
    state = bet(betting(WORST, BEST, MIDDLING, stacks=[9, 3, 6], bet_limit="side_pots"), 8, 2, 5)
    assert told(state, "settle")[0]["won"] == [3, 9, 6]


def test_a_tie_splits_the_pot_with_odd_cards_from_the_dealers_left():
    state = bet(betting("DEFGHA", WORST, WORST), 0, 0, 0)
    assert told(state, "settle")[0]["won"] == [0, 2, 1]


def test_the_player_with_every_material_wins():
    state = bet(betting(WORST, BEST), 8, 8)
    assert (state.to_act, state.winners, state.stacks) == (OVER, (1,), [0, 18])


def test_a_game_is_stopped_unfinished():
    state = bet(betting(WORST, BEST, max_hands=1), 0, 0)
    assert (state.to_act, state.winners) == (OVER, ())


def test_a_view_hides_the_other_hands():
    assert betting(BEST, WORST).view(0) == betting(BEST, MIDDLING).view(0)


def test_the_bot_bets_by_the_strength_of_its_hand():
    def choice(state):
        return SPEC.bot(state.game, Random(2)).choose(Seat(state, state.to_act), state.legal_actions())

    assert choice(betting("AABBCC", WORST, draft="ABC")) > choice(betting(WORST, BEST)) == WAGER
    assert choice(bet(betting(BEST, WORST), 5)) == DISSIPATE


def test_lint_says_how_many_can_play_and_what_is_lacking():
    def said(cards):
        return {f.code: f for f in SPEC.check(deck_of(*cards), SPEC.options())}

    assert (
        "2 to 4 players: 5 players need 45 Material (it has 40)"
        in said(parlour(material=40))["player-count"].message
    )
    assert said(parlour((3,) * 4, 2))["unplayable"].severity == "error"
    assert said([*parlour(), card("Bare")])["missing-ubiquity"].card == "Bare"


def test_a_deck_too_small_for_one_deal_has_no_odds():
    with pytest.raises(CardforgeError, match="fewer Exemplars and Veve"):
        SPEC.odds(deck_of(*parlour((3, 3), 2)), SPEC.options())
