"""What abilities, worded as designers word them, do in Plant."""

import pytest

from tests.rules.abilities.scenes import Scene, card, enhance

OTHERS = [
    card("Axe", kind="Weapon", growth=3),
    card("Bow", kind="Weapon", growth=7),
    card("Oak", kind="Tree", growth=9),
    card("Elm", kind="Tree", growth=20),
]


def put(names, pile, player=1):
    return [f"Move the {name} to player {player}'s {pile}." for name in names.split()]


def scene(holder, *steps, **keys):
    lines = [line for step in steps for line in ([step] if isinstance(step, str) else step)]
    return Scene("plant", lines, [holder, *OTHERS], **keys)


def being(ability):
    return card("Hero", ability, kind="Weapon", growth=5)


def played(ability, *steps, **keys):
    return scene(enhance("Hero", ability), put("Hero", "hand"), *steps, **keys)


PLAY = "Player 1 plays an Enhance from their hand."
COUNT = "Each player counts up."


@pytest.mark.parametrize(
    ("ability", "pile", "score"),
    [
        ("This card is worth 3 points instead of 1 at the end of the round.", "Ascend pile", 6),
        ("Score 1 extra point for each other Weapon in the same pile.", "Ascend pile", 6),
        ("Score 1 extra point for each other Weapon in the same pile.", "Descend pile", 4),
        (
            "If this card is in your Discard pile at the end of the round, it does not count against you.",
            "Discard pile",
            3,
        ),
        ("The card beneath this one scores double. This card scores nothing.", "Ascend pile", 4),
        ("Worth 2 points. If you are not the plant, it is worth 4 points instead.", "Ascend pile", 7),
        ("Your Trees are worth 2 extra points.", "Discard pile", 2),
    ],
)
def test_scoring(ability, pile, score):
    table = scene(being(ability), put("Axe Bow Oak", "Ascend pile"), put("Hero", pile), COUNT)
    assert table.numbers["score", 0] == score


def test_a_card_that_fits_whatever_its_growth():
    ability = "This card may be played on your Ascend or Descend pile regardless of its Growth Score."
    grow = "Player 1 grows their Ascend pile."
    table = scene(being(ability), put("Elm", "Ascend pile"), put("Axe Hero", "hand"), grow, grow)
    assert table.piles["Ascend pile", 0] == ["Elm", "Hero"]


def test_a_card_that_opponents_cannot_cover():
    give = "Player 2 places a card from their hand on player 1's {} pile."
    table = scene(
        being("Opponents cannot place cards on top of this card."),
        put("Hero", "Ascend pile"),
        put("Axe", "hand", 2),
        give.format("Ascend"),
        give.format("Descend"),
    )
    assert (table.piles["Ascend pile", 0], table.piles["Descend pile", 0]) == (["Hero"], ["Axe"])


def test_removing_an_opponents_top_card():
    ability = (
        "Play on your turn. "
        "Remove the top card of an opponent's Ascend pile and put it in their Discard pile."
    )
    table = played(ability, put("Axe Bow", "Ascend pile", 2), PLAY)
    assert (table.piles["Ascend pile", 1], table.piles["Discard pile", 1]) == (["Axe"], ["Bow"])


@pytest.mark.parametrize(
    "ability",
    [
        "Play in response to an opponent placing a card on your pile. Return that card to their hand.",
        "Play this only when an opponent places a card on one of your piles. Return it to its owner's hand.",
    ],
)
def test_a_response_returns_the_card_to_whoever_placed_it(ability):
    table = played(ability, put("Axe", "hand", 2), "Player 2 places the Axe on player 1's Ascend pile.")
    assert (table.piles["hand", 1], table.piles["Discard pile", 0]) == (["Axe"], ["Hero"])


def test_swapping_top_cards():
    ability = "Swap the top cards of your Ascend and Descend piles."
    table = played(ability, put("Axe Bow", "Ascend pile"), put("Elm Oak", "Descend pile"), PLAY)
    assert (table.piles["Ascend pile", 0], table.piles["Descend pile", 0]) == (["Axe", "Oak"], ["Elm", "Bow"])


@pytest.mark.parametrize("which", ["a card from", "the top card of"])
def test_an_enhance_does_not_fetch_itself(which):
    table = played(f"Return {which} your Discard pile to your hand.", put("Oak", "Discard pile"), PLAY)
    assert (table.asked, table.piles["hand", 0]) == ([], ["Oak"])


def test_an_opponent_skips_a_turn():
    turns = ["Take turns, starting with player 2, until the turn number is 2:", "  Do nothing."]
    table = played("Target opponent skips their next turn.", PLAY, turns)
    assert [event["seat"] for event in table.of_kind("turn")] == [0, 1]


def test_a_card_given_to_an_opponent_still_knows_who_placed_it():
    ability = "When you place this card on an opponent's pile, they lose 2 points and you gain 1 point."
    table = scene(being(ability), put("Hero", "hand"), "Player 1 places the Hero on player 2's Ascend pile.")
    assert (table.numbers["score", 0], table.numbers["score", 1]) == (1, -2)


def test_to_play_an_exemplar_is_to_place_it():
    ability = "When you play this card, score 2 points."
    table = scene(being(ability), put("Hero", "hand"), "Player 1 grows their Ascend pile.")
    assert table.numbers["score", 0] == 2


def test_an_enhances_standing_rule_begins_when_it_is_played():
    steps = (put("Oak", "Ascend pile"), "Player 1 counts up.", PLAY, "Player 1 counts up.")
    table = played("Your Trees are worth 3 extra points.", *steps)
    assert [event["to"]["number"] for event in table.of_kind("set")] == [1, 1 + 4 - 1]


def test_a_card_placed_by_an_ability_must_fit_unless_it_says_not():
    def placed(ending):
        ability = f"Place a card from your hand on your Ascend pile{ending}."
        return played(ability, put("Elm", "Ascend pile"), put("Axe", "hand"), PLAY).piles["Ascend pile", 0]

    assert (placed(""), placed(", ignoring its Growth Score")) == (["Elm"], ["Elm", "Axe"])
