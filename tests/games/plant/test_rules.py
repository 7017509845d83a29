from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from cardforge.engine.game import OVER
from cardforge.engine.record import Record
from cardforge.games.plant import SPEC
from cardforge.games.plant.odds import hand_sizes, redeal_chance
from tests.decks import card, deck_of, garden
from tests.games.plant.table import ASCEND, DESCEND, DISCARDS, both_placed, position


def deals(cards, players, seed=0, **rules):
    state = SPEC.create([deck_of(*cards)], SPEC.options(**rules), players).start(Random(seed), Record(True))
    return [event for event in state.record.events if event["event"] == "deal"], state


@pytest.mark.parametrize("seed", range(5))
def test_the_whole_deck_is_dealt_from_the_dealers_left_and_their_right_starts(seed):
    (*_, deal), state = deals(garden(size=11), 4, seed)
    assert [len(deal["hands"][(deal["dealer"] + n) % 4]) for n in (1, 2, 3, 4)] == [6, 6, 5, 5]
    assert (state.to_act, state.first) == ((deal["dealer"] - 1) % 4, deal["dealer"])


def test_an_even_deal_leaves_the_rest_out_and_unscored_cards_may_be_set_aside():
    cards = [*garden(size=11), card("Stone", type="material", copies=4)]
    assert [*map(len, deals(cards, 4, deal="even", unscored="set_aside")[0][0]["hands"])] == [5] * 4


def test_the_same_dealer_deals_again_until_everyone_can_open():
    cards = [*garden(size=2), card("Stone", type="material", growth=9, copies=20)]
    games = [deals(cards, 2, seed)[0] for seed in range(6)]
    firsts = [[deal for deal in each if deal["dealer"] == each[0]["dealer"]] for each in games]
    assert max(map(len, firsts)) > 1
    assert all({"Card 1", "Card 2"} <= set(hand) for each in firsts for hand in each[-1]["hands"])


def test_only_exemplars_of_different_kinds_open():
    table = position(["Oak", "Ash", "Clay", 5, 5], [1, 2], opened=False)
    assert [*table.choices()] == ["Open with Oak (3)", "Open with 5 (5)", "Open with Ash (9)"]
    assert table.choose("Open with Oak").told("open") == [{"seat": 0, "ascend": "Oak", "descend": "5"}]


@pytest.mark.parametrize(("rule", "sums", "plant"), [
    ("beats_previous", (30, 10, 20), 2),
    ("highest", (30, 10, 20), 0),
    ("beats_previous", (20, 20, 20), 0),
    ("highest", (10, 30, 20), 1),
])  # fmt: skip
def test_the_plant(rule, sums, plant):
    pairs = [(total // 2 - 1, total // 2 + 1) for total in sums]
    table = position(
        *([*pair, "Stone" if not seat else "No", "Back"] for seat, pair in enumerate(pairs)),
        opened=False,
        plant=rule,
    )
    table.choose(*(f"Open with {low} " for low, _ in pairs))
    assert (table.told("plant")[-1]["seat"], table.state.to_act) == (plant, 0)


@pytest.mark.parametrize(("equal", "fitting"), [(False, [11, 12]), (True, [10, 11, 12])])
def test_higher_and_lower(equal, fitting):
    table = position([9, 10, 11, 12], [1], equal_growth=equal).choose("Place on your Ascend")
    assert [*table.choices()] == [f"Place {n} ({n}) on your Ascend pile" for n in fitting]


def test_the_other_pile_is_due_and_nobody_who_can_place_may_discard():
    table = position([8, 9, 11, 12], [1])
    assert [each[:16] for each in table.choices()] == ["Place on your As", "Place on your De"]
    table.choose("Place on your Descend", "Place 9 ")
    assert [*table.choices()] == [f"Place {n} ({n}) on your Ascend pile" for n in (11, 12)]


def test_one_placing_ends_the_turn_with_no_discard_or_third_card():
    table = position([11, 12], [1, 2]).choose("Place 11 ")
    assert (table.state.to_act, table.pile(DISCARDS, 0)) == (1, [])


def test_a_blocked_player_discards_one_card():
    table = position([10, 10, 10], [1, 2])
    assert (table.state.to_act, table.pile(DISCARDS, 0)) == (1, ["10"])


def test_discarding_for_each_pile():
    table = position([10, 10, "Stone", "No"], [11, 12, 13], discard="per_pile")
    table.choose("Discard 10", "Discard 10", "Place 11 ", "Discard 13")
    assert (table.state.to_act, table.pile("hand", 0), table.pile("hand", 1)) == (0, ["Stone", "No"], ["12"])


def test_the_third_card_goes_out_of_order_and_its_owner_continues_from_it():
    table = both_placed([2, 20], [3, 4], [])
    assert "Place 20 (20) on Sena’s Descend pile" in table.choices()
    assert next(iter(table.choices())) == "No third card" and not any(
        "your" in each for each in table.choices()
    )
    table.choose("Place 2 (2) on Kofi’s Ascend", "Place on your Ascend", "Place 3 ")
    assert table.told("place")[2] == {"seat": 0, "card": "2", "owner": 1, "pile": "ascend"}


def test_the_third_card_can_be_switched_off():
    table = position([2, 9, 11], [3, 4], third_card="off").choose("Place on your Descend", "Place 9 ")
    assert table.state.to_act == 1


def test_an_empty_hand_is_skipped():
    assert position([11, 12], [], [5, 6]).choose("Place 11 ").state.to_act == 2


def test_an_emptied_pile_takes_any_scored_card():
    table = position([10, "Stone"], [5, 6], piles={(ASCEND, 0): []})
    assert (table.pile(ASCEND, 0), table.pile("hand", 0)) == (["10"], ["Stone"])


def test_piles_score_and_discards_cost_and_the_deal_passes_left():
    table = position([10], [], piles={(DESCEND, 1): [10, 9, 8]}, plant_bonus=5)
    assert table.told("score") == [{"points": [2 - 1 + 5, 4], "totals": [6, 4]}]
    assert table.told("deal")[-1]["dealer"] == 0


@pytest.mark.parametrize(
    ("totals", "winners"), [([59, 0], (0,)), ([58, 0], ()), ([61, 60], ()), ([60, 60], (1,))]
)
def test_the_single_highest_total_at_the_target_wins(totals, winners):
    state = position([10], [], totals=totals).state
    assert (state.winners, state.to_act == OVER) == (winners, bool(winners))


def test_a_game_is_stopped_unfinished():
    state = position([10], [], max_rounds=1).state
    assert (state.to_act, state.winners) == (OVER, ())


def test_a_person_is_shown_their_own_hand_and_only_the_size_of_another():
    one, other = position([1, 2], [3, 4]), position([1, 2], [17, 18])
    assert one.words.view(one.view) == other.words.view(other.view)
    assert "Your hand: 1 (1), 2 (2)" in one.words.view(one.view)


def stuck_share(kinds, sizes):
    """By listing every deal."""
    if not sizes:
        return Fraction(0)
    hands = list(combinations(range(len(kinds)), sizes[0]))
    shares = (
        stuck_share([kind for n, kind in enumerate(kinds) if n not in hand], sizes[1:])
        if len({kinds[n] for n in hand} - {"-"}) > 1
        else 1
        for hand in hands
    )
    return Fraction(sum(shares), len(hands))


@pytest.mark.parametrize("deal", ["all", "even"])
@pytest.mark.parametrize(
    ("kinds", "players"), [("aabb---", 2), ("aaabbc---", 2), ("aaabbcc---", 3), ("aabbccdd-", 4)]
)
def test_the_chance_of_a_redeal_is_exact(kinds, players, deal):
    cards = [
        card(str(n), type="material" if kind == "-" else "exemplar", kind=kind, growth=n)
        for n, kind in enumerate(kinds)
    ]
    options = SPEC.options(deal=deal)
    listed = stuck_share(kinds, hand_sizes(len(kinds), players, options))
    assert 0 < listed < 1
    assert redeal_chance(deck_of(*cards), options, players) == (listed, True)


def test_lint_names_what_a_deck_lacks():
    def codes(*cards):
        return [f.code for f in SPEC.check(deck_of(*cards), SPEC.options()) if f.severity != "note"]

    assert codes(*garden()) == []
    assert codes(*garden(), card("Bare")) == ["missing-growth"]
    assert codes(*garden(), card("Stone", type="material")) == ["only-discarded"]
    assert codes(*({**each, "kind": "Tree"} for each in garden())) == ["cannot-open"]


def test_lint_notes_a_kind_that_no_card_has():
    oak = card(
        "Oak", "This card scores 1 extra point for each other Trea in its pile.", kind="Tree", growth=1
    )
    found = {f.code: f.help for f in SPEC.check(deck_of(*garden(), oak), SPEC.options())}
    assert found["unknown-kind"] == 'did you mean "Tree"?'
