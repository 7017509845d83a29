"""What abilities, worded as designers word them, do in Ubiquity."""

import pytest

from tests.rules.abilities.scenes import Scene, card, enhance

OTHERS = [
    card("Axe", kind="Weapon", ubiquity=2, copies=3),
    card("Oak", kind="Tree", ubiquity=9, copies=3),
    card("Elm", kind="Tree", ubiquity=5, copies=9),
]
SEATED = ["Each player sets their purse to 5.", "Each player becomes live."]
PLAY = "Player 1 plays an Enhance from their hand."


def dealt(names, pile="player 1's hand"):
    return [f"Move the first {name} in the stock to {pile}." for name in names.split()]


def scene(holder, *steps, **keys):
    lines = [line for step in steps for line in ([step] if isinstance(step, str) else step)]
    return Scene(
        "ubiquity", ["Gather every card into the stock.", *SEATED, *lines], [holder, *OTHERS], **keys
    )


def totem(ability, *steps, **keys):
    return scene(enhance("Hero", ability, kind="Totem"), dealt("Hero"), *steps, **keys)


def showdown(ability, ours, theirs, **keys):
    hero = card("Hero", *filter(None, [ability]), **{"kind": "Animal", "ubiquity": 1, "copies": 3} | keys)
    table = scene(hero, dealt(ours), dealt(theirs, "player 2's hand"), "Set the pot to 4.", "Award the pot.")
    return table.numbers["purse", 0], table.numbers["purse", 1]


def test_drawing_and_discarding_down():
    ability = "Totem: Discard this card to draw two cards, then discard down to six."
    table = totem(ability, dealt("Axe Axe Axe Oak Oak"), PLAY)
    moved = [(event["from"], event["to"]) for event in table.of_kind("move")[-3:]]
    assert moved == [("stock", "hand"), ("stock", "hand"), ("hand", "discards")]
    assert len(table.piles["hand", 0]) == 6


def test_putting_cards_back_in_any_order():
    ability = "Totem: Look at the top three cards of the deck and put them back in any order."

    def top(name):
        def choose(state):
            return min(state.options, key=lambda action: state.options[action]["of"][0]["card"] != name)

        table = totem(
            ability, dealt("Axe Oak Elm", "the stock"), PLAY, "Player 1 draws 1 card.", choose=choose
        )
        return table.piles["hand", 0]

    assert (top("Axe"), top("Oak")) == (["Axe"], ["Oak"])


@pytest.mark.parametrize(
    "ability",
    [
        "Totem: Replace one card in the Draft with the top card of the deck.",
        "Discard a card from the Draft and replace it with the top card of the deck.",
        "Choose a card in the Draft. Replace it with the top card of the deck.",
    ],
)
def test_replacing_a_card_in_the_draft(ability):
    table = totem(ability, dealt("Axe", "the Draft"), dealt("Oak", "the stock"), PLAY)
    assert table.piles["Draft", None] == ["Oak"]
    assert [event["to"] for event in table.of_kind("move") if event["card"] == "Axe"][-1] == "discards"


def test_winning_ties():
    assert showdown(None, "Axe Axe Hero", "Oak Oak") == (5, 9)
    assert showdown("This card wins all ties.", "Axe Axe Hero", "Oak Oak") == (9, 5)
    assert showdown("This card wins all ties.", "Axe Axe Hero", "Oak Oak Oak") == (5, 9)


def test_a_prize_for_winning_with_a_trio_comes_once_for_each_copy():
    ability = "If you win the pot with a trio of this card, each opponent gives you 1 Material."
    assert showdown(ability, "Hero Hero Hero", "Oak Oak") == (5 + 4 + 3, 2)
    assert showdown(ability, "Hero Hero", "Oak") == (9, 5)


def test_a_card_that_is_wild_for_pairs_of_one_kind():
    ability = "This card counts as any Weapon when making a pair."
    assert showdown(ability, "Axe Hero", "Oak") == (9, 5)
    assert showdown(ability, "Elm Hero", "Oak") == (5, 9)


def test_a_veve_that_is_wild_only_in_a_trio():
    ability = "This Veve can only be used to complete a trio."
    veve = {"type": "veve", "ubiquity": None}
    assert showdown(None, "Axe Hero", "Oak", **veve) == (9, 5)
    assert showdown(ability, "Axe Hero", "Oak", **veve) == (5, 9)
    assert showdown(ability, "Axe Axe Hero", "Oak Oak", **veve) == (9, 5)


def test_the_pot_is_all_that_has_been_paid():
    table = totem("Take 2 chips from the pot.", "Each player pays 1 from their purse to their outlay.", PLAY)
    assert [table.numbers[name, seat] for name in ("purse", "outlay") for seat in (0, 1)] == [6, 4, 0, 0]


def test_a_player_who_cannot_raise_is_not_offered_it():
    table = totem("Your opponents can't raise this hand.", PLAY, "Player 2 speaks.")
    assert [option["words"] for option in table.asked[0]] == ["Breeze", "Dissipate"]


def test_a_turn_is_not_a_turn_to_bet():
    hero = card("Hero", "At the start of your turn, gain 1 Material.", ubiquity=1)
    table = scene(hero, dealt("Hero"), "Hold the betting.", "Player 1 takes a turn.")
    assert table.numbers["purse", 0] == 6


def test_an_ability_from_the_hand_that_has_a_cost_and_a_limit():
    hero = card("Hero", "Once per hand, pay 2 Material to draw a card.", ubiquity=1)
    use = "Player 1 uses a card in their hand."
    table = scene(hero, dealt("Hero"), use, use)
    assert (table.numbers["purse", 0], table.numbers["pot",], len(table.piles["hand", 0])) == (3, 2, 2)


def test_a_card_is_picked_from_the_hand_that_was_just_seen():
    ability = "Look at target opponent's hand and choose a card. They discard it."
    table = totem(ability, dealt("Elm"), dealt("Axe Oak", "player 2's hand"), PLAY)
    assert [option["of"][0]["card"] for option in table.asked[0]] == ["Axe", "Oak"]
    assert (table.piles["hand", 0], table.piles["hand", 1]) == (["Elm"], ["Oak"])


@pytest.mark.parametrize(
    ("type", "ability"),
    [
        ("enhance", "Cancel a Totem an opponent just played."),
        ("exemplar", "When an opponent plays a Totem, you may discard this to cancel it."),
    ],
)
def test_a_totem_is_cancelled_by_a_card_that_is_then_gone(type, ability):
    cards = [enhance("Hero", "Gain 3 Material."), card("No", ability, type=type, ubiquity=1), *OTHERS]

    def after(*steps):
        lines = ["Gather every card into the stock.", *SEATED, *dealt("Hero"), *steps, PLAY]
        table = Scene("ubiquity", lines, cards)
        return table.numbers["purse", 0], table.piles["hand", 1]

    assert (after(), after(*dealt("No", "player 2's hand"))) == ((8, []), (5, []))


def test_the_last_live_player_cannot_be_made_to_dissipate():
    table = totem("Each player Dissipates.", PLAY)
    assert sorted(table.numbers["live", seat] for seat in (0, 1)) == [False, True]


def test_a_card_that_is_turned_up_on_nobodys_turn():
    hero = card("Hero", "When this is turned up in the Draft, everyone antes 1 more Material.", ubiquity=1)
    table = scene(hero, dealt("Hero", "the stock"), "Turn up a card into the Draft.")
    assert (table.numbers["purse", 0], table.numbers["purse", 1], table.numbers["pot",]) == (4, 4, 2)
