import pytest

from cardforge.engine.abilities import effects, read_ability
from cardforge.games import registry
from cardforge.games.plant import SPEC, moves
from cardforge.model.cards import Enhance, Exemplar, Veve
from tests.decks import card
from tests.games.plant.table import ASCEND, DESCEND, Table

TAKE_BACK = "On your turn, return the top card of one of your piles to your hand."
SWAP = "On your turn, swap your Ascend and Descend piles."
SEND_BACK = "When an opponent places a card on your pile, return it to their hand."
CANCEL = "When an opponent plays an Enhance, cancel it."


def enhance(name, sentence):
    return card(name, sentence, type="enhance", copies=3)


def extra_points(sentence, side, pile, owner=0):
    """What the card X adds to its pile's owner. Seat 0 is the plant."""
    extra = [card("X", sentence, kind="Tree", growth=5), card("Oak", kind="Tree", growth=6)]
    table = Table([], [], [10], extra=extra)
    table.state.turn = table.state.to_act = 2
    table.set_pile(owner, side, *pile)
    return table.finish_round()[owner] - len(pile) - 1


@pytest.mark.parametrize(("sentence", "side", "pile", "points"), [
    ("This card scores 2 extra points.", DESCEND, ["X", 1], 2),
    ("This card scores 3 fewer points.", ASCEND, ["X"], -3),
    ("This card scores 2 extra points in your Ascend pile.", ASCEND, ["X"], 2),
    ("This card scores 2 extra points in your Ascend pile.", DESCEND, ["X"], 0),
    ("This card scores 4 extra points in your Descend pile.", DESCEND, ["X"], 4),
    ("This card scores 2 extra points on top of a pile.", ASCEND, [1, "X"], 2),
    ("This card scores 2 extra points on top of a pile.", ASCEND, ["X", 9], 0),
    ("This card scores 2 extra points for each other Tree in its pile.", ASCEND, ["X", "Oak", "Oak", 9], 4),
    ("This card scores 1 extra point for each other Tree in its pile.", ASCEND, ["X", 9], 0),
])  # fmt: skip
def test_scoring_sentences_alone_and_for_the_plant(sentence, side, pile, points):
    if_plant = f"If you are the plant, {sentence.lower()}"
    assert extra_points(sentence, side, pile, owner=1) == points
    assert extra_points(if_plant, side, pile, owner=0) == points
    assert extra_points(if_plant, side, pile, owner=1) == 0


@pytest.mark.parametrize(("sentence", "points"), [
    ("This card costs nothing in your Discard pile.", 2),
    ("This card scores 5 extra points.", 1),
])  # fmt: skip
def test_in_the_discard_pile(sentence, points):
    assert Table(["X"], [], extra=[card("X", sentence, growth=10)]).finish_round()[0] == points


def test_taking_back_a_card_does_not_replace_the_turn():
    table = Table(["E"], [1], extra=[enhance("E", TAKE_BACK)])
    table.set_pile(0, ASCEND, 3, 19)
    table.enhance("E", ASCEND)
    assert (table.hand(0), table.pile(0, ASCEND), table.discards(0)) == (["19"], ["3"], ["E"])
    assert table.may_place(19, ASCEND)


def test_swapping_piles():
    table = Table(["E", 10], [1], extra=[enhance("E", SWAP)])
    table.set_pile(0, ASCEND, 19)
    table.set_pile(0, DESCEND, 2)
    table.enhance("E")
    assert (table.pile(0, ASCEND), table.pile(0, DESCEND)) == (["2"], ["19"])


def test_only_the_next_card_ignores_the_growth_beneath_it():
    sentence = "On your turn, your next card ignores the Growth Score beneath it."
    table = Table(["E", 2, 9, 15], [1], extra=[enhance("E", sentence)])
    table.enhance("E")
    table.place(2, ASCEND)
    assert table.state.legal_actions() == [table.placing(9, DESCEND)]


def test_uprooting_an_opponents_card():
    sentence = "On your turn, put the top card of an opponent's pile into their Discard pile."
    table = Table(["E", 2], [1], extra=[enhance("E", sentence)])
    assert not table.may_enhance("E", ASCEND)
    table.enhance("E", 2 + DESCEND)
    assert (table.pile(1, DESCEND), table.discards(1)) == ([], ["10"])


def test_becoming_the_plant():
    table = Table(["E", 2], [1], extra=[enhance("E", "On your turn, become the plant.")])
    table.state.plant = 1
    table.enhance("E")
    assert table.state.plant == 0


def test_an_enhance_is_played_before_placing_and_may_be_discarded_unplayed():
    table = Table(["E", 2, 12], ["E"], extra=[enhance("E", SWAP)])
    table.place(2, DESCEND)
    assert not table.may_enhance("E")
    table.place(12, ASCEND)
    table.decline()
    assert table.may_discard("E")


def attacked(*hands, sentence=SEND_BACK):
    table = Table([9, 11, 20, *hands[0]], *hands[1:], extra=[enhance("R", sentence), enhance("No", CANCEL)])
    table.place(9, DESCEND)
    table.place(11, ASCEND)
    table.place(20, ASCEND, 1)
    return table


@pytest.mark.parametrize(("sentence", "hand", "discards"), [
    (SEND_BACK, ["20"], []),
    ("When an opponent places a card on your pile, put it into their Discard pile.", [], ["20"]),
])  # fmt: skip
def test_responses_to_a_third_card(sentence, hand, discards):
    table = attacked([], ["R", 1], sentence=sentence)
    table.enhance("R")
    assert (table.hand(0), table.discards(0), table.pile(1, ASCEND)) == (hand, discards, ["10"])


def test_a_cancelled_response_does_nothing_and_still_costs_its_point():
    table = attacked(["No"], ["R", 1])
    table.enhance("R")
    table.enhance("No")
    table.decline()
    assert (table.pile(1, ASCEND), table.discards(0), table.discards(1)) == (["10", "20"], ["No"], ["R"])


def test_responses_go_clockwise_and_the_last_resolves_first():
    table = attacked(["No", 1], ["R", 1], ["No", 1])
    table.enhance("R")
    assert table.state.to_act == 2
    table.enhance("No")
    assert table.state.to_act == 0
    table.enhance("No")
    table.decline()
    table.decline()
    assert table.pile(1, ASCEND) == ["10"]


def test_being_asked_to_respond_reveals_nothing():
    armed, unarmed = attacked([1], ["R", 1]), attacked([1], [2, 1])
    assert armed.state.to_act == unarmed.state.to_act == 1
    assert armed.state.view(0) == unarmed.state.view(0)
    assert unarmed.state.legal_actions() == [moves.PASS]


@pytest.mark.parametrize("text", [
    "this card scores 2 extra points",
    "THIS  EXEMPLAR scores 2 extra point.",
    " This card scores two extra points . ",
])  # fmt: skip
def test_matching_forgives_how_people_type(text):
    assert effects(Exemplar(name="X", abilities=(text,)), SPEC.sentences)[0][1].points == 2


@pytest.mark.parametrize("text", [
    "This Veve scores 2 extra points.",
    "This card scores 2 extra points. Draw a card.",
    "This card scores -2 extra points.",
    SWAP,
])  # fmt: skip
def test_other_sentences_are_not_played_on_an_exemplar(text):
    assert effects(Exemplar(name="X", abilities=(text,)), SPEC.sentences) == []


@pytest.mark.parametrize("spec", registry.games().values(), ids=lambda spec: spec.name)
def test_each_listed_example_is_its_own_sentence(spec):
    for sentence in spec.sentences:
        holder = Enhance(name="X") if sentence.types else Veve(name="X")
        assert read_ability(sentence.example, holder, spec.sentences).sentence is sentence


def test_nobody_is_asked_once_the_table_has_seen_every_answer_played():
    table = Table([9, 11, 20, 8, 12], ["R", 10, 10], extra=[card("R", SEND_BACK, type="enhance")])
    for low, high, answer in ((9, 11, True), (8, 12, False)):
        table.place(low, DESCEND)
        table.place(high, ASCEND)
        table.place(20, ASCEND, 1)
        assert (table.state.phase == moves.RESPONDING) == answer
        if answer:
            table.enhance("R")
            table.discard(10)
