import json
import re
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from cardforge import CardforgeError
from cardforge.engine.game import OVER
from cardforge.games.built_in import bundled_rules
from cardforge.games.ubiquity import SPEC
from cardforge.games.ubiquity.hands import LADDER, strength
from tests.decks import card, deck_of, parlour
from tests.games.table import Table

BEST, MIDDLING, WORST = "AAABBB", "DDEEFG", "DEFGHI"
DRAW = card("Totem", "Draw 2 cards.", type="enhance", copies=12)


def vectors(name):
    return list(map(json.loads, (Path(__file__).parent / "vectors" / name).read_text().splitlines()))


def dealt(players=2, stacks=(), cards=None, **rules):
    """The last seat deals, so seat 0 acts first."""
    table = Table("ubiquity", [deck_of(*cards or parlour((6,) * 12, 12))], players, **rules)
    with table.changing():
        for seat, stack in enumerate(stacks):
            table.set("purse", stack, seat)
            table.state.watcher.stacks[seat] = table.state.watcher.numbers["purse"][seat] = stack
    table.state.apply(table.state.legal_actions()[-1])
    return table


def stand(table):
    table.state.apply(next(action for action, option in table.state.options.items() if option["declined"]))


def betting(*hands, draft="JKL", **keys):
    table = dealt(len(hands), **keys)
    while "Choose one" not in table.state.asked:
        stand(table)
    with table.changing():
        table.lay("Draft", None, *draft)
        for seat, hand in enumerate(hands):
            table.lay("hand", seat, *hand)
    return table


def bet(table, *words):
    """A number is what is paid to bet or raise."""
    for each in words:
        labels = {option["words"]: action for action, option in table.state.options.items()}
        table.state.apply(labels[each if isinstance(each, str) else "Bet or raise"])
        if isinstance(each, int) and table.state.options and "your debt" in table.state.asked:
            table.state.apply(
                next(at for at, it in table.state.options.items() if it["of"] == [{"number": each}])
            )
    return table


def test_showdowns_agree_with_an_independent_evaluator():
    for case in vectors("ubiquity-showdowns.jsonl"):
        table = bet(betting(*case["hands"], draft=case["draft"]), *["Breeze"] * len(case["hands"]))
        winners = [seat for seat, won in enumerate(table.told("settle")[0]["won"]) if won]
        assert (table.told("showdown")[0]["best"], winners) == (case["best"], case["winners"]), case


def test_the_ladder_of_the_odds_is_that_of_the_rules():
    listed = re.findall(r'"(.+)" is .*, worth (\d)', bundled_rules("ubiquity").text)
    assert listed == [(hand.name, str(hand.value)) for hand in LADDER]


@pytest.mark.parametrize("case", vectors("ubiquity-odds.jsonl"))
def test_odds_agree_with_an_independent_count(case):
    odds = SPEC.odds(deck_of(*parlour(case["copies"], case["veve"])), SPEC.options())
    assert (odds.deals, odds.ways) == (case["deals"], case["ways"])


def test_odds_say_where_the_ladder_disagrees_with_rarity():
    notes = [finding.message for finding in SPEC.odds(deck_of(*parlour()), SPEC.options()).findings]
    assert any(n.startswith("Four Doubles (14%") and "Two Triples and a Double" in n for n in notes)
    assert not any(n.startswith("Two Triples and a Double") for n in notes)


def test_odds_count_totems_as_cards_that_make_nothing():
    deck = deck_of(*parlour((3, 3, 2, 1), 2), {**DRAW, "copies": 3})
    cards = [0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 4, None, None, None]
    deals = ([each for each in deal if each is not None] for deal in combinations(cards, 9))
    listed = Counter(strength(deal, [], [1, 2, 3, 4], True).hand.name for deal in deals)
    assert +Counter(SPEC.odds(deck, SPEC.options(totems="on")).ways) == listed
    assert SPEC.odds(deck, SPEC.options()).deals == 55


@pytest.mark.parametrize(("rule", "won"), [("listed", [2, 0]), ("tiebreak", [0, 2])])
def test_hands_of_equal_value(rule, won):
    table = bet(betting("ABBCCK", "LLJJJK", draft="ALK", equal_values=rule), "Breeze", "Breeze")
    assert table.told("settle")[0]["won"] == won


def test_the_high_roll_may_name_anyone_who_is_still_in():
    table = bet(betting(BEST, WORST, MIDDLING, stacks=[9, 1, 9]), *["Breeze"] * 3)
    assert [*table.choices()] == ["Ama deals", "Sena deals"]
    assert "  Kofi: 0 Material, out of the game" in table.words.view(table.view)
    assert (table.choose("Ama").state.to_act, table.told("deal")[1]["hands"][1]) == (2, None)


def test_only_exemplars_and_veve_are_dealt_and_everyone_antes():
    table = dealt(3, cards=[*parlour(), DRAW], stake=7, ante=2)
    assert (len(table.pile("stock")), table.told("deal")[0]["antes"]) == (42 - 18, [2] * 3)


def test_a_totem_is_played_before_the_draw_and_the_hand_is_then_cut_to_six():
    table = dealt(cards=[*parlour(), DRAW], totems="on")
    assert len(table.pile("stock")) == 42 + 12 - 12
    with table.changing():
        table.lay("hand", 0, "Totem", *"ABCDE")
    table.choose("Keep what", "Keep what", "Play Totem")
    assert (len(table.pile("hand", 0)), table.words.view(table.view)[-1]) == (
        7,
        "Discard down to your hand limit.",
    )
    assert (len(table.choose("Discard A").pile("hand", 0)), next(iter(table.choices()))) == (6, "Pass")


def test_at_most_three_cards_are_discarded_and_a_short_hand_may_refuse_each_draw():
    table = dealt()
    for _ in range(3):
        table.choose([*table.choices()][1])
    assert table.state.to_act == 1
    table.choose("Keep what you hold")
    for turn in range(3):
        assert (len(table.pile("Draft")), len(table.choices())) == (turn, 2)
        table.choose(f"Discard {table.told('draw')[-1]['card']} (", "Pass")
    assert (table.state.asked, len(table.pile("hand", 0)), len(table.pile("Draft"))) == ("Choose one:", 3, 3)


def test_a_full_hand_discards_one_and_keeps_what_it_draws():
    table = dealt().choose("Keep what", "Keep what")
    table.choose([*table.choices()][1])
    assert (table.state.to_act, len(table.told("draw")), len(table.pile("hand", 0))) == (1, 1, 6)


def test_an_empty_deck_is_refilled_from_the_discards():
    table = dealt(cards=parlour((3,) * 5, 0)).choose("Keep what", "Keep what")
    while "Choose one" not in table.state.asked:
        table.choose([*table.choices()][1])
    assert table.told("reshuffle")
    assert [len(table.pile(*pile)) for pile in (("hand", 0), ("hand", 1), ("Draft",))] == [6, 6, 3]


def test_a_person_is_told_what_their_hand_makes():
    table = betting("AABBCD", WORST, draft=["A", "Veve", "L"])
    assert "That makes Triple and Two Doubles, worth 7." in table.words.view(table.view)


def test_one_who_breezed_acts_again_and_a_raise_goes_round():
    table = bet(betting(BEST, WORST, MIDDLING), "Breeze", 2, 3)
    assert [*table.choices()] == ["Dissipate (give up this pot)", "Meet the bet, paying 3", "Raise"]
    bet(table, "Meet", "Dissipate")
    assert table.told("settle") == [{"paid": [4, 3, 4], "won": [11, 0, 0], "stacks": [16, 6, 5]}]
    assert table.told("showdown")[0]["hands"][1] is None


def test_a_lone_player_takes_the_pot_unseen():
    table = bet(betting(WORST, BEST), 1, "Dissipate")
    assert (table.told("settle")[0]["stacks"], table.told("showdown")) == ([10, 8], [])


def test_no_bet_passes_the_poorest_player_still_in_the_hand():
    table = betting(BEST, WORST, MIDDLING, stacks=[9, 3, 6]).choose("Bet")
    assert [*table.choices()] == ["Bet 1", "Bet 2"]
    table.choose("Bet 2", "Dissipate", "Raise")
    assert [*table.choices()] == [f"Raise to {n}, paying {n}" for n in (3, 4, 5)]


def test_a_last_card_paid_as_the_ante_plays_the_hand_and_stops_all_betting():
    table = betting(WORST, BEST, stacks=[9, 1], ante=2)
    assert [each.split()[0] for each in table.choices()] == ["Dissipate", "Breeze"]
    assert bet(table, "Breeze", "Breeze").told("settle")[0]["stacks"] == [7, 3]


def test_with_no_limit_a_player_who_cannot_meet_must_dissipate():
    assert bet(betting(WORST, BEST, stacks=[9, 3], bet_limit="none"), 8).told("dissipate") == [{"seat": 1}]


def test_side_pots():
    table = bet(
        betting(WORST, BEST, MIDDLING, stacks=[9, 3, 6], bet_limit="side_pots"), 8, "All in", "All in"
    )
    assert table.told("settle")[0]["won"] == [3, 9, 6]


def test_a_tie_splits_the_pot_with_odd_cards_from_the_dealers_left():
    assert bet(betting("DEFGHA", WORST, WORST), *["Breeze"] * 3).told("settle")[0]["won"] == [0, 2, 1]


def test_the_player_with_every_material_wins():
    state = bet(betting(WORST, BEST), 8, "Meet").state
    assert (state.to_act, state.winners) == (OVER, (1,))


def test_a_game_is_stopped_unfinished():
    state = bet(betting(WORST, BEST, max_hands=1), "Breeze", "Breeze").state
    assert (state.to_act, state.winners) == (OVER, ())


def test_a_totems_ability_needs_totems_to_be_on():
    deck = deck_of(*parlour((3,) * 17), DRAW)
    assert [(each.code, each.card) for each in SPEC.check(deck, SPEC.options())] == [("sits-out", "Totem")]
    assert [SPEC.check(deck, SPEC.options_for(deck, {"totems": on})) for on in ("on", "true", True)] == [
        []
    ] * 3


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
