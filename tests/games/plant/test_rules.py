from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from cardforge.engine.game import OVER
from cardforge.engine.record import Record
from cardforge.games.plant import SPEC, moves
from cardforge.games.plant.odds import hand_sizes, redeal_chance
from tests.decks import card, deck_of, garden
from tests.games.plant.table import ASCEND, DESCEND, Table


def start(cards, players, seed=0, **rules):
    return SPEC.create([deck_of(*cards)], SPEC.options(**rules), players).start(Random(seed), Record(True))


@pytest.mark.parametrize("seed", range(5))
def test_the_whole_deck_is_dealt_from_the_dealers_left_and_their_right_starts(seed):
    state = start(garden(size=11), 4, seed)
    assert [state.view(0).hand_sizes[(state.dealer + n) % 4] for n in (1, 2, 3, 4)] == [6, 6, 5, 5]
    assert state.to_act == (state.dealer - 1) % 4
    assert state.first == state.dealer


def test_an_even_deal_leaves_the_rest_out():
    assert list(start(garden(size=11), 4, deal="even").view(0).hand_sizes) == [5] * 4


def test_unscored_cards_are_dealt_or_set_aside():
    cards = [*garden(size=6), card("Stone", type="material", copies=4)]
    assert sum(start(cards, 2).view(0).hand_sizes) == 16
    assert sum(start(cards, 2, unscored="set_aside").view(0).hand_sizes) == 12


def test_the_same_dealer_deals_again_until_everyone_can_open():
    cards = [*garden(size=2), card("Stone", type="material", growth=9, copies=20)]
    deals = [[e for e in start(cards, 2, seed).record.events if e["event"] == "deal"] for seed in range(6)]
    assert max(map(len, deals)) > 1
    for each in deals:
        assert len({deal["dealer"] for deal in each}) == 1
        assert all({"Card 1", "Card 2"} <= set(hand) for hand in each[-1]["hands"])


def test_only_exemplars_of_different_kinds_open():
    extra = [card(n, kind="Tree", growth=g) for n, g in (("Oak", 3), ("Ash", 9))]
    extra.append(card("Clay", type="material", growth=4))
    table = Table(["Oak", "Ash", "Clay", 5, 5], [1, 2], extra=extra, opened=False)
    assert not table.may_place("Clay", ASCEND)
    table.place("Oak", ASCEND)
    assert table.state.legal_actions() == [table.placing(5, DESCEND)]


@pytest.mark.parametrize(("rule", "sums", "plant"), [
    ("beats_previous", (30, 10, 20), 2),
    ("highest", (30, 10, 20), 0),
    ("beats_previous", (20, 20, 20), 0),
    ("highest", (10, 30, 20), 1),
])  # fmt: skip
def test_the_plant(rule, sums, plant):
    pairs = [(total // 2 - 1, total // 2 + 1) for total in sums]
    table = Table(*([*pair, 1] for pair in pairs), opened=False, plant=rule)
    for low, high in pairs:
        table.place(low, ASCEND)
        table.place(high, DESCEND)
    assert (table.state.plant, table.state.to_act) == (plant, 0)


@pytest.mark.parametrize("equal", [False, True])
def test_higher_and_lower(equal):
    table = Table([9, 10, 11], [1], equal_growth=equal)
    assert [table.may_place(n, ASCEND) for n in (9, 10, 11)] == [False, equal, True]
    assert [table.may_place(n, DESCEND) for n in (9, 10, 11)] == [True, equal, False]


def test_the_other_pile_is_due_and_nobody_who_can_place_may_discard():
    table = Table([8, 9, 11, 12], [1])
    assert not table.may_discard(9)
    table.place(9, DESCEND)
    assert table.state.legal_actions() == [table.placing(n, ASCEND) for n in (11, 12)]


def test_one_placing_ends_the_turn_with_no_discard_or_third_card():
    table = Table([11, 12], [1])
    table.place(11, ASCEND)
    assert (table.state.to_act, table.discards(0)) == (1, [])


def test_a_blocked_player_discards_one_card():
    table = Table([10, 10, 10], [1])
    table.discard(10)
    assert (table.state.to_act, table.discards(0)) == (1, ["10"])


def test_discarding_for_each_pile():
    table = Table([10, 10, 10], [11, 12, 13], discard="per_pile")
    table.discard(10)
    table.discard(10)
    table.place(11, ASCEND)
    table.discard(13)
    assert (table.state.to_act, table.hand(0), table.hand(1)) == (0, ["10"], ["12"])


def test_the_third_card_goes_out_of_order_and_its_owner_continues_from_it():
    table = Table([2, 9, 11, 20], [3], [])
    table.place(9, DESCEND)
    table.place(11, ASCEND)
    assert moves.PASS in table.state.legal_actions()
    assert table.may_place(20, DESCEND, 2)
    assert not table.may_place(20, ASCEND, 0)
    table.place(2, ASCEND, 1)
    assert table.may_place(3, ASCEND)
    assert table.told("place")[-1] == {"event": "place", "seat": 0, "card": "2", "owner": 1, "pile": "ascend"}


def test_the_third_card_can_be_switched_off():
    table = Table([2, 9, 11], [3], third_card="off")
    table.place(9, DESCEND)
    table.place(11, ASCEND)
    assert table.state.to_act == 1


def test_an_empty_hand_is_skipped():
    table = Table([11, 12], [], [5])
    table.place(11, ASCEND)
    assert table.state.to_act == 2


def test_an_emptied_pile_takes_any_scored_card():
    table = Table([1, "Stone"], [5], extra=[card("Stone", type="material")])
    table.set_pile(0, ASCEND)
    assert table.may_place(1, ASCEND)
    assert not table.may_place("Stone", ASCEND)


def test_piles_score_and_discards_cost_and_the_deal_passes_left():
    table = Table([10], [], plant_bonus=5)
    table.set_pile(1, ASCEND, 10, 11, 12)
    assert table.finish_round() == [2 - 1 + 5, 4]
    assert table.state.dealer == 0


@pytest.mark.parametrize(
    ("totals", "winners"), [([59, 0], (0,)), ([58, 0], ()), ([61, 60], ()), ([60, 60], (1,))]
)
def test_the_single_highest_total_at_the_target_wins(totals, winners):
    table = Table([10], [])
    table.state.totals = totals
    table.finish_round()
    assert (table.state.winners, table.state.to_act == OVER) == (winners, bool(winners))


def test_a_game_is_stopped_unfinished():
    table = Table([10], [], max_rounds=1)
    table.finish_round()
    assert (table.state.to_act, table.state.winners) == (OVER, ())


def test_a_view_hides_the_other_hands():
    one, other = Table([1, 2], [3, 4]), Table([1, 2], [17, 18])
    assert one.state.view(0) == other.state.view(0)
    assert one.state.view(1) != other.state.view(1)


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
