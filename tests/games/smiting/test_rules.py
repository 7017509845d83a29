from random import Random

import pytest
from cardforge.games.smiting.moves import ATTACK, BLOCK, DECLINE, SWAP, Unit

from cardforge import load_deck
from cardforge.engine.game import OVER
from cardforge.engine.record import Record
from cardforge.games.smiting import SPEC, moves
from cardforge.jobs.playtest import playtest
from cardforge.jobs.steps.matches import Request
from tests.decks import band, card, deck_of

ARMOUR = "This card takes 1 less damage from each attack."
CARDS = (
    card("Spear", health="1D6", attack="1D4+2"),
    card("Wall", health="1D6"),
    card("Shell", "This card takes 100 less damage from each attack.", health="1D6"),
    card("Hide", ARMOUR, health="1D6"),
    card("Moss", "At the start of your turn, this card regains 1D4+20 Health.", health="1D6"),
    card("Totem", "Cards beside this card deal 10 extra damage.", type="enhance", health="1D6"),
)


def facing(mine, theirs, cards=CARDS, health=50, **rules):
    """Each side is a list of columns, front card first, as "Spear Wall". Seat 0 starts its first turn."""
    game = SPEC.create([deck_of(*cards)] * 2, SPEC.options(columns=len(mine), **rules), 2)
    state = game.start(Random(0), Record(logged=True))
    state.grids = [
        [tuple(Unit(game.names.index(name), health, health) for name in column.split()) for column in side]
        for side in (mine, theirs)
    ]
    state.turns, state.rounds, state.quiet, state.first, state.phase, state.to_act = (
        [0, 0],
        0,
        0,
        0,
        moves.SWAPPING,
        1,
    )
    state.rng, state.winners = Random(0), ()
    state.record.events.clear()
    return act(state, DECLINE)


def act(state, *actions):
    for action in actions:
        state.apply(action)
    return state


def told(state, kind):
    return [event for event in state.record.events if event["event"] == kind]


def wins(deck, other, games=200):
    request = Request(
        "smiting", bots=["heuristic"], against=other, rules={"columns": 4, "rows": 3, "opening_attacks": 2}
    )
    return playtest(deck, request, games=games, jobs=1).as_json()["decks"][0]


def test_cards_with_health_are_laid_front_row_first_with_at_least_one_health():
    deck = deck_of(card("Frail", health="1D4-9", copies=10), card("Idea", copies=9))
    state = SPEC.create([deck, deck], SPEC.options(columns=4), 2).start(Random(0), Record())
    assert list(map(len, state.grids[0])) == [3, 3, 2, 2]
    assert {unit.health for column in state.grids[1] for unit in column} == {1}


def test_only_so_many_rows_are_laid():
    deck = deck_of(*band())
    state = SPEC.create([deck, deck], SPEC.options(columns=3, rows=2), 2).start(Random(0), Record())
    assert list(map(len, state.grids[0])) == [2, 2, 2]


def test_the_stronger_front_row_may_swap_and_the_other_goes_first():
    decks = [deck_of(*band(health="1D20+40")), deck_of(*band())]
    state = SPEC.create(decks, SPEC.options(columns=3), 2).start(Random(0), Record())
    one, middle, other = state.grids[0]
    assert (state.to_act, len(state.legal_actions())) == (0, 4)
    act(state, SWAP + 2)
    assert state.grids[0] == [other[:1] + one[1:], middle, one[:1] + other[1:]]
    assert state.to_act == state.first == 1


def test_on_a_tie_nobody_swaps_and_dice_choose_who_starts():
    game = SPEC.create([deck_of(*band(health="1D4-9"))] * 2, SPEC.options(), 2)
    states = [game.start(Random(seed), Record()) for seed in range(12)]
    assert {(state.phase, state.first) for state in states} == {(moves.ATTACKING, 0), (moves.ATTACKING, 1)}


def test_the_foremost_ready_attacker_hits_the_facing_card_and_the_next_attacks_while_it_rests():
    state = facing(["Wall Spear Spear"], ["Wall"])
    rows = []
    for _ in range(3):
        rows.append(state.row)
        act(state, ATTACK, DECLINE)
    assert rows == [1, 2, 1]
    assert state.grids[1][0][0].health == 50 - sum(event["damage"] for event in told(state, "damage"))


def test_facing_an_empty_column_the_attacker_chooses_a_nearest_one():
    state = facing(["", "Spear", "", ""], ["Wall", "", "Wall", "Wall"])
    assert state.legal_actions() == [DECLINE, ATTACK, ATTACK + 2]


def test_only_the_games_first_turn_has_a_limit():
    state = facing(["Spear"] * 3, ["Spear"] * 3, opening_attacks=2)
    while state.rounds < 2:
        act(state, state.legal_actions()[-1] if state.phase == moves.ATTACKING else DECLINE)
    assert [event["seat"] for event in told(state, "attack")] == [0, 0, 1, 1, 1]


def test_a_card_beside_or_behind_blocks_takes_the_damage_and_misses_its_turn():
    state = act(facing(["", "Spear", "", ""], ["Spear", "Wall Wall Wall", "Wall", "Wall"]), ATTACK + 1)
    assert state.legal_actions() == [DECLINE, BLOCK, BLOCK + 1, BLOCK + 2]
    act(state, BLOCK)
    assert state.grids[1][0][0].health < state.grids[1][1][0].health == 50
    assert (state.to_act, state.turns) == (1, [2, 2])


def test_a_column_closes_up_and_an_empty_grid_loses():
    state = act(facing(["Spear", "Spear"], ["Hide Wall", ""], health=1), ATTACK, DECLINE)
    assert [state.game.names[unit.card] for unit in state.grids[1][0]] == ["Wall"]
    act(state, ATTACK, DECLINE)
    assert (state.to_act, state.winners) == (OVER, (0,))


def test_with_no_attack_left_the_greater_health_wins():
    assert facing(["Wall"], ["Wall Wall"]).winners == (1,)


def test_a_stalled_game_is_decided_by_health():
    state = facing(["Spear"], ["Shell Shell"], stall_turns=6)
    while state.to_act != OVER:
        act(state, ATTACK, DECLINE)
    assert (state.rounds, state.winners) == (6, (1,))


def first_damage(mine, theirs, column=0):
    return told(act(facing(mine, theirs), ATTACK + column, DECLINE), "damage")[0]["damage"]


def test_armour_takes_less_but_never_heals():
    assert first_damage(["Spear"], ["Hide"]) == first_damage(["Spear"], ["Wall"]) - 1
    assert first_damage(["Spear"], ["Shell"]) == 0


def test_totems_beside_add_up_and_one_behind_does_nothing():
    plain = first_damage(["Wall", "Spear Totem", "Wall Totem"], ["", "Wall", ""], 1)
    assert plain <= 6
    assert first_damage(["Totem", "Spear", "Totem"], ["", "Wall", ""], 1) == plain + 20


def test_regaining_stops_at_the_rolled_health():
    state = act(facing(["Spear"], ["Moss"]), ATTACK, DECLINE)
    assert told(state, "damage")[0]["health"] < state.grids[1][0][0].health == 50


def veve_can_block(*without):
    """Whether the published Veve, having blocked, may block again that turn, and in the next attack turn."""
    veve = next(each for each in load_deck("age").cards if each.name == "Age Veve 2")
    assert (str(veve.health), veve.attack, len(veve.abilities)) == ("1D10", None, 2)
    kept = [text for text in veve.abilities if not any(words in text for words in without)]
    cards = [*CARDS, card("Veve", *kept, type="veve", health="1D10")]
    state = act(
        facing(["Spear Spear", "", "Spear"], ["Wall", "Veve", "Wall"], cards), ATTACK, BLOCK + 1, ATTACK + 2
    )
    same_turn = BLOCK + 1 in state.legal_actions()
    return same_turn, BLOCK + 1 in act(state, DECLINE, ATTACK).legal_actions()


def test_an_ex_veve_cannot_block_because_of_its_first_sentence():
    assert veve_can_block() == (False, True)
    assert veve_can_block("cannot block") == (True, True)


def test_a_veve_blocks_again_next_turn_because_of_its_second_sentence():
    assert veve_can_block("next turn") == (False, False)


def test_twin_decks_each_win_about_half():
    twin = wins(deck_of(*band()), deck_of(*band()), 400)
    assert twin["low"] < 0.5 < twin["high"]


def test_three_times_the_health_wins_nine_in_ten():
    assert wins(deck_of(*band(health="3D8")), deck_of(*band(health="1D8")))["low"] > 0.9


def test_taking_less_damage_clearly_wins():
    assert wins(deck_of(*band(ARMOUR)), deck_of(*band()))["low"] > 0.6


@pytest.mark.parametrize(("deck", "other", "answer"), [("age", "jo", "Yes."), ("jo", "age", "No,")])
def test_the_report_says_which_deck_is_harder_to_remove(cardforge, tmp_path, deck, other, answer):
    cardforge("playtest", deck, "--game", "smiting", "--against", other, "--games", 20, "--report", "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert f"’s First Deck?</dt><dd>{answer}" in page
    assert "provisional" in page
    assert "How long each card lasts" in page
    assert "Is it fair?" not in page


def test_lint_names_what_a_deck_lacks():
    def codes(*cards):
        return [finding.code for finding in SPEC.check(deck_of(*cards), SPEC.options(rows=1))]

    assert codes(*band()) == []
    assert codes(card("Idea")) == ["unplayable"]
    assert codes(*band(), card("Ghost", attack="1D6")) == ["sits-out"]
    assert codes(card("Wall", health="1D6")) == ["no-attack", "short-grid"]


def test_hitting_harder_does_not_make_a_deck_harder_to_remove():
    request = Request("smiting", bots=["heuristic"], against=deck_of(*band()), rules={"columns": 4})
    answers = playtest(deck_of(*band(attack="3D8")), request, games=100, jobs=1).as_json()["answers"]
    assert answers["Is Test (A) harder to remove than Test (B)?"].startswith("Not clearly.")
