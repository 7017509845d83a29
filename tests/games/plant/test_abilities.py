import pytest

from cardforge.games import registry
from tests.decks import card, deck_of, garden
from tests.games.plant.table import ASCEND, DESCEND, DISCARDS, ENHANCES, both_placed, position


@pytest.mark.parametrize(("sentence", "side", "pile", "points"), [
    (0, DESCEND, ["X", 1], 2),
    (1, ASCEND, ["X"], -3),
    (2, ASCEND, ["X"], 2),
    (2, DESCEND, ["X"], 0),
    (3, DESCEND, ["X"], 4),
    (4, ASCEND, [1, "X"], 2),
    (4, ASCEND, ["X", 9], 0),
    (5, ASCEND, ["X", "Oak", "Oak", 9], 4),
    (5, ASCEND, ["X", 9], 0),
])  # fmt: skip
def test_scoring_sentences_alone_and_for_the_plant(sentence, side, pile, points):
    def extra(start, titled):
        cards = [f"{start} {sentence}" if name == "X" else name for name in pile]
        table = position([10], [], piles={(side, 1): cards}, titled=titled)
        return table.told("score")[0]["points"][1] - len(pile) - 1

    assert extra("This", titled=0) == extra("If you are the plant, this", titled=1) == points
    assert extra("If you are the plant, this", titled=0) == 0


@pytest.mark.parametrize(("name", "points"), [("This 6", 2), ("This 0", 1)])
def test_in_the_discard_pile(name, points):
    assert position([name], []).told("score")[0]["points"][0] == points


def test_taking_back_a_card_does_not_replace_the_turn():
    table = position(["Take"], [1, 2], piles={(ASCEND, 0): [3, 19]}).choose(
        "Play Take", "Ama’s Ascend pile (19"
    )
    assert table.told("return") == [{"seat": 0, "card": "19", "owner": 0, "pile": "ascend"}]
    assert (table.pile(ASCEND, 0), table.pile(DISCARDS, 0)) == (["3", "19"], ["Take"])


def test_swapping_piles():
    table = position(["Swap", 10, 11], [1], piles={(ASCEND, 0): [19], (DESCEND, 0): [2]}).choose("Play Swap")
    assert (table.pile(ASCEND, 0), table.pile(DESCEND, 0)) == (["2"], ["19"])


def test_only_the_next_card_ignores_the_growth_beneath_it():
    table = position(["Graft", 2, 8, 9, 15], [1]).choose("Play Graft", "Place on your Ascend", "Place 2 ")
    assert [*table.choices()] == [f"Place {n} ({n}) on your Descend pile" for n in (8, 9)]


def test_uprooting_an_opponents_card():
    table = position(["Uproot", 2, 3], [1]).choose("Play Uproot")
    assert [*table.choices()] == [f"Kofi’s {side} (10 (10), 1 card)" for side in (ASCEND, DESCEND)]
    table.choose("Kofi’s Descend")
    assert (table.pile(DESCEND, 1), table.pile(DISCARDS, 1)) == ([], ["10"])


def test_becoming_the_plant():
    assert position(["Crown", 2, 3], [1], titled=1).choose("Play Crown").told("plant")[-1] == {"seat": 0}


def test_an_enhance_is_played_before_placing_and_may_be_discarded_unplayed():
    table = position(["Swap", 2, 3, 12], ["Swap", 10]).choose("Play no", "Place on your Descend", "Place 2 ")
    assert not any("Swap" in each for each in table.choices())
    assert "Discard Swap" in table.choose("No third card", "Play no").choices()


def attacked(*hands):
    return both_placed([20, *hands[0]], *hands[1:]).choose("Place 20 (20) on Kofi’s Ascend")


@pytest.mark.parametrize(("answer", "hand", "discards"), [("Back", ["20"], []), ("Away", [], ["20"])])
def test_responses_to_a_third_card(answer, hand, discards):
    table = attacked([], [answer, 1, 2]).choose(f"Play {answer}")
    assert (table.pile("hand", 0), table.pile(DISCARDS, 0), table.pile(ASCEND, 1)) == (hand, discards, ["10"])


def test_a_cancelled_response_does_nothing_and_still_costs_its_point():
    table = attacked(["No"], ["Back", 1, 2]).choose("Play Back", "Play No")
    assert table.told("cancel") == [{"seat": 1, "card": "Back"}]
    piles = table.pile(ASCEND, 1), table.pile(DISCARDS, 0), table.pile(DISCARDS, 1)
    assert piles == (["10", "20"], ["No"], ["Back"])


def test_what_a_cancelled_response_answered_may_be_answered_again():
    table = attacked(["No"], ["Back", "Away", 1, 2]).choose("Play Back", "Play No", "Play Away")
    assert (table.pile(ASCEND, 1), table.pile(DISCARDS, 0)) == (["10"], ["No", "20"])


def test_responses_go_clockwise_and_the_last_resolves_first():
    table = attacked(["No", 1], ["Back", 1, 2], ["No", 1]).choose("Play Back")
    assert table.state.to_act == 2
    assert table.choose("Play No").state.to_act == 0
    assert table.choose("Play No").pile(ASCEND, 1) == ["10"]


def played(game, *cards):
    return [card.abilities[index] for card, index, _ in registry.find(game).played(deck_of(*cards))]


def test_matching_forgives_how_people_type():
    typed = [
        "this card scores 2 extra points",
        "THIS  EXEMPLAR scores 2 extra point.",
        " This card scores two extra points . ",
        "If you are the plant this Tree scores 2 less points",
        "This card scores 1 extra point for each other Dragon card in its pile.",
    ]
    assert played("plant", card("X", *typed, ENHANCES["Swap"], "Sing.", kind="Tree")) == typed


@pytest.mark.parametrize("game", ["plant", "smiting", "ubiquity"])
def test_each_listed_example_is_played(game):
    examples = registry.find(game).sentences
    cards = [
        card(
            f"X{at}",
            each.example,
            type="enhance" if each.types or each.when == "Totem" else "veve",
            health="1D6",
        )
        for at, each in enumerate(examples)
    ]
    assert played(game, *garden(), *cards) == [each.example for each in examples]
