"""What abilities, worded as designers word them, do in Smiting. Each card has Health 10 and Attack 3."""

import pytest

from cardforge.model.dice import Dice
from tests.rules.abilities.scenes import Scene, card, eager, enhance

USE = "Player 1 uses the Hero."


def fighter(name, *abilities):
    return card(name, *abilities, health=Dice((), 10), attack=Dice((), 3), kind="Tree")


def attack(attacker, mark, player=1):
    return f"Player {player} attacks the {mark} with the {attacker}."


def unblocked(state):
    declining = (action for action, option in state.options.items() if option["declined"])
    return next(declining, None) or eager(state)


def scene(ability, *steps, gear=(), choose=unblocked, **keys):
    """In front stand Hero, Friend and Far, with Rear behind Hero. They face Foe, Second and Third."""
    ours = [fighter("Hero", *filter(None, [ability])), *map(fighter, ("Friend", "Far", "Rear")), *gear]
    theirs = list(map(fighter, ("Foe", "Second", "Third")))
    sides = enumerate((ours[:4], theirs), 1)
    laid = [f"Player {player} lays the {each.name}." for player, side in sides for each in side]
    return Scene("smiting", [*laid, *steps], ours, theirs, columns=3, choose=choose, **keys)


def health(table, *names):
    return [table.numbers["Health", name] for name in names]


def aiming(name):
    return lambda state: next(a for a, each in state.options.items() if each["of"][-1].get("card") == name)


def rolled(table):
    return [event["total"] for event in table.of_kind("roll") if "D" in event["dice"]]


def test_damage_to_a_target():
    table = scene("EX: Deal 2 damage to target Exemplar.", USE, choose=aiming("Third"))
    assert (len(table.asked[0]), health(table, "Third", "Foe"), table.numbers["rest", "Hero"]) == (
        7,
        [8, 10],
        2,
    )


def test_healing_an_adjacent_ally():
    hurt = "Hit every card in player 1's grid with the Foe for 9."
    table = scene("EX: Heal 1D4 Health to an adjacent ally.", f"Player 2 {hurt}", USE)
    assert health(table, "Hero", "Friend", "Far", "Rear") == [1, 1 + rolled(table)[0], 1, 1]


def test_a_dying_card_strikes_its_killer():
    ability = "When this card dies, deal 1D6 damage to the card that destroyed it."
    table = scene(ability, "Player 2 hits the Hero with the Second for 10.")
    assert health(table, "Foe", "Second") == [10, 10 - rolled(table)[0]]
    assert table.piles["grid", 0] == ["Rear", "Friend", "Far"]


def test_adjacent_allies_hit_harder():
    attacks = attack("Hero", "Foe"), attack("Friend", "Second"), attack("Far", "Third")
    assert health(scene("Adjacent allies get +1 Attack.", *attacks), "Foe", "Second", "Third") == [7, 6, 7]


def test_all_damage_is_reduced():
    steps = attack("Foe", "Hero", 2), "Player 2 hits the Hero with the Third for 4."
    assert health(scene("Reduce all damage dealt to this card by 1.", *steps), "Hero") == [10 - 2 - 3]


@pytest.mark.parametrize(("sign", "way"), [("+", 1), ("-", -1)])
def test_an_enhance_attached_to_a_card(sign, way):
    gear = [enhance("Charm", f"Enhanced Exemplar gets {sign}1D2 Attack.")]
    attach = ("Move the Charm to player 1's kit.", "Attach the Charm to the Friend.")
    table = scene(None, *attach, attack("Hero", "Foe"), attack("Friend", "Second"), gear=gear)
    assert health(table, "Foe", "Second") == [7, 7 - way * rolled(table)[0]]


def test_regaining_health_as_a_turn_starts():
    steps = "Player 2 hits the Hero with the Foe for 3.", *["Player 1 takes a turn."] * 2
    table = scene("At the start of your turn, this card regains 2 Health.", *steps)
    changes = [event["to"]["number"] for event in table.of_kind("set") if event["name"] == "Health"]
    assert changes[-3:] == [7, 9, 10]


def test_a_permanent_gain_for_each_kill():
    ability = "Whenever this card destroys an Exemplar, it gets +1 Attack permanently."
    kills = [f"Player 1 hits the {name} with the Hero for 10." for name in ("Second", "Third")]
    assert health(scene(ability, *kills, attack("Hero", "Foe")), "Foe") == [10 - 5]


def test_enemies_must_attack_it():
    may = "Player 2 may attack a card in player 1's grid with the Foe."
    assert health(scene(None, may), "Hero") == [10]
    assert health(scene("Enemies must attack this card if able.", may), "Hero") == [7]


def test_a_trigger_on_an_attack_comes_before_its_damage_unless_it_says_after():
    def foe(word):
        return health(scene(f"{word} this card attacks, it gains +2 Attack.", attack("Hero", "Foe")), "Foe")

    assert (foe("When"), foe("After")) == ([5], [7])


def test_a_blockers_protection_lasts_for_that_attack():
    def choose(state):
        return next((a for a, each in state.options.items() if "Hero" in str(each["of"])), None) or unblocked(
            state
        )

    steps = attack("Second", "Friend", 2), "Player 2 hits the Hero with the Third for 3."
    table = scene("When this card blocks, prevent 2 of the damage.", *steps, choose=choose)
    assert health(table, "Hero", "Friend") == [10 - 1 - 3, 10]


def test_a_lasting_effect_is_on_its_target_alone_and_only_in_its_turn():
    ability = "EX: Target enemy gets -2 Attack next turn."
    blows = [
        "  If you are player 2:",
        "    Attack the Friend with the Second.",
        "    Attack the Far with the Third.",
    ]
    turns = "Take turns, starting with player 2, until the turn number is 3:"

    def choose(state):
        return (
            unblocked(state)
            if any(each["declined"] for each in state.options.values())
            else aiming("Second")(state)
        )

    table = scene(ability, USE, attack("Second", "Friend", 2), turns, *blows, choose=choose)
    assert health(table, "Friend", "Far") == [10 - 3 - 1 - 3, 10 - 3 - 3]


def test_a_card_falls_with_the_health_that_another_gave_it():
    hits = "Player 2 hits the Friend with the Foe for 11.", "Player 2 hits the Hero with the Foe for 10."
    assert scene("Adjacent allies get +2 Health.", hits[0]).piles["grid", 0] == [
        "Hero",
        "Friend",
        "Far",
        "Rear",
    ]
    assert scene("Adjacent allies get +2 Health.", *hits, "Clear the grids.").piles["grid", 0] == [
        "Rear",
        "Far",
    ]


def test_a_card_that_destroys_itself_still_strikes_from_its_place():
    table = scene("EX, destroy this card: Deal 2 damage to every card in the facing column.", USE)
    assert (health(table, "Foe", "Second", "Rear"), table.piles["grid", 0][0]) == ([8, 10, 10], "Rear")


def test_an_enhance_that_is_destroyed_in_place_of_its_card():
    ability = "If the attached card would be destroyed, destroy this instead and heal that card fully."
    steps = "Player 1 equips the Friend with the Charm.", "Player 2 hits the Friend with the Foe for 30."
    table = scene(None, *steps, "Clear the grids.", gear=[enhance("Charm", ability)])
    assert (health(table, "Friend"), table.piles["kit", 0], len(table.piles["grid", 0])) == ([10], [], 4)


def test_damage_to_several_cards_is_rolled_once():
    table = scene("EX: Deal 1D8 damage to every enemy.", USE)
    (roll,) = rolled(table)
    assert health(table, "Foe", "Second", "Third") == [10 - roll] * 3


def test_only_the_first_time():
    ability = "The first time this card would be destroyed, it survives with 1 Health instead."
    hit = "Player 2 hits the Hero with the Foe for 50."
    assert ["Hero" in scene(ability, *[hit] * times).piles["grid", 0] for times in (1, 2)] == [True, False]


def test_a_decks_own_keywords():
    glossary = {
        "Tough X": "It takes X less damage.",
        "Thorns": "When this card is attacked, the attacker takes 1 damage.",
    }
    table = scene("**Tough 2**, Thorns.", attack("Foe", "Hero", 2), glossary=glossary)
    assert health(table, "Hero", "Foe") == [9, 9]


def test_the_better_of_two_rolls():
    def dealt(*abilities):
        ours = [card("Hero", *abilities, health=Dice((), 10), attack=Dice.parse("1D6"))]
        steps = ["Player 1 lays the Hero.", "Player 2 lays the Foe.", attack("Hero", "Foe")]
        tables = (Scene("smiting", steps, ours, [fighter("Foe")], seed=seed) for seed in range(200))
        return sum(10 - table.numbers["Health", "Foe"] for table in tables) / 200

    assert dealt() == pytest.approx(3.5, abs=0.3)
    assert dealt("This card rolls its Attack twice and keeps the higher roll.") == pytest.approx(
        4.47, abs=0.3
    )


def test_the_weakest_enemy_is_the_weakest_that_is_still_in_play():
    steps = (
        "Player 1 hits the Third with the Far for 10.",
        "Player 1 hits the Second with the Far for 4.",
        USE,
    )
    table = scene("EX: Deal 1 damage to the enemy with the lowest Health.", *steps)
    assert health(table, "Foe", "Second") == [10, 5]
