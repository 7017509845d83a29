"""How abilities are understood, and those that are refused because they would play wrongly."""

import pytest

from cardforge.rules.programs import checked, declared_in
from cardforge.rules.understood.abilities import understood
from tests.rules.abilities.scenes import card, enhance, reading, rules_of


@pytest.mark.parametrize(
    ("game", "type", "ability", "reason"),
    [
        (
            "plant",
            "enhance",
            "The next card you play this turn has +10 or -10 Growth Score.",
            "[has +10 or -10",
        ),
        (
            "plant",
            "exemplar",
            "If this card is in an opponent's pile at the end of the round, they lose 2 points.",
            "can never hold",
        ),
        ("smiting", "exemplar", "When this card enters the grid, draw a card.", "[draw a card]"),
        ("smiting", "exemplar", "This card can attack the turn it is played.", "[turn it is played]"),
        ("smiting", "exemplar", "EX: Swap an ally with the card behind it.", "after two cards"),
        (
            "smiting",
            "enhance",
            "+1 Attack. When attached card dies, heal an ally by 1.",
            "could change this card",
        ),
        ("smiting", "exemplar", "Enrage: +3 Attack.", "[Enrage]"),
        ("smiting", "exemplar", "EX: Add 1 Material to your pool.", "[pool]"),
        ("smiting", "exemplar", "EX: Target ally gets +2 Attack.", "how long"),
        ("smiting", "exemplar", "An adjacent ally gets +2 Attack.", "no moment at which to choose"),
        ("smiting", "exemplar", "Deal 2 damage to target enemy.", "when it happens"),
        ("smiting", "exemplar", "When this card damages an enemy, it gets -1 Attack this turn.", "two cards"),
        ("smiting", "exemplar", "EX: Deal 1 damage to each adjacent enemy.", "its own side"),
        ("smiting", "exemplar", "EX: Deal 1 damage to the attacker.", "there is none"),
        ("smiting", "exemplar", "At the end of the round, heal this card by 1.", "this game has none"),
        ("plant", "enhance", "When an opponent places a card on your pile, cancel it.", "not an ability"),
        (
            "plant",
            "enhance",
            "Each opponent discards their highest Growth Score Tree.",
            "in a hand or in play",
        ),
        (
            "plant",
            "exemplar",
            "When you place this card, it gets +1 Growth Score permanently.",
            "outlast the round",
        ),
        (
            "plant",
            "exemplar",
            "If the card beneath this card is a Tree, it scores 2 extra points.",
            "two cards",
        ),
        (
            "smiting",
            "exemplar",
            "When this destroys a card, deal 1 damage to the card behind it.",
            "two cards",
        ),
        ("smiting", "exemplar", "When attacking a Tree, heal this card by 1.", "could not be placed"),
        ("ubiquity", "exemplar", "This is wild for Trees in the Draft.", "[in the Draft]"),
        ("ubiquity", "enhance", "Each opponent raises.", "only take note"),
        ("ubiquity", "enhance", "Choose an opponent to discard a card.", "who does what follows"),
        ("ubiquity", "exemplar", "While you have a Veve in your hand, draw a card.", "when it happens"),
        ("smiting", "exemplar", "EX: Adjacent allies get +2 Health.", "how long"),
        ("ubiquity", "enhance", "Reverse the turn order.", "order of turns"),
        (
            "smiting",
            "exemplar",
            "EX: Deal 2 damage to target enemy. If this is damaged, deal 4 damage instead.",
            "leans on",
        ),
        ("ubiquity", "enhance", "The player with the most Material gives you 1.", "does not say of what"),
    ],
)
def test_refused_with_its_reason(game, type, ability, reason):
    assert reason in reading(game, ability, type).message


@pytest.mark.parametrize(
    ("game", "type", "ability", "meant"),
    [
        (
            "smiting",
            "exemplar",
            "When an enemy attacks this card, deal 1 damage to it.",
            "When anyone attacks this card with an enemy card, hit that card with this card for 1.",
        ),
        (
            "smiting",
            "exemplar",
            "EX, Sacrifice a Weapon: Ready target ally.",
            "Used on your turn, destroy a Weapon of yours with this card; then if that was done, "
            "set the rest of another card of yours to 0.",
        ),
        (
            "ubiquity",
            "exemplar",
            "This may pair with any Animal in the Draft.",
            "This card is wild for a pair of Animals in the Draft.",
        ),
        (
            "ubiquity",
            "enhance",
            "Your Veve are not wild this hand.",
            "Used on your turn, make it so that, for the rest of the round, each Veve in your hand is "
            "not wild.",
        ),
        (
            "smiting",
            "exemplar",
            "Gets -1 Attack for each enemy Tree (max 2).",
            "This card's Attack is raised by the larger of -the number of enemy Trees and -2.",
        ),
        (
            "plant",
            "exemplar",
            "After placing this, gain 1 point.",
            "After you place this card on any pile, add 1 to your score.",
        ),
        (
            "plant",
            "enhance",
            "Look at an opponent's hand and take a card. Then give them one.",
            "Used on your turn, look at each card in an opponent's hand, then move a card in that player's "
            "hand to your hand; then move a card in your hand to that player's hand.",
        ),
        (
            "smiting",
            "exemplar",
            "EX: Swap two of your cards in the same row.",
            "Used on your turn, choose a card of yours, then swap that card with a card of yours other than "
            "that card that is in line with that card's row.",
        ),
        (
            "ubiquity",
            "enhance",
            "Look at an opponent's hand, then give them one of yours.",
            "Used on your turn, look at each card in an opponent's hand, then move a card in your hand to "
            "that player's hand.",
        ),
        (
            "ubiquity",
            "enhance",
            "Discard one of your hand.",
            "Used on your turn, discard a card in your hand.",
        ),
        ("ubiquity", "exemplar", "You may hold seven cards.", "Your hand limit is 7."),
        (
            "smiting",
            "exemplar",
            "This card's attacks can't be blocked by Trees.",
            "If the attacker is this card, nobody can block with a Tree.",
        ),
        (
            "ubiquity",
            "exemplar",
            "The first time you Breeze each hand, you may draw a card.",
            "After you breeze, if it has not been used up, use this up for the round; then you may "
            "draw 1 card.",
        ),
        (
            "smiting",
            "exemplar",
            "When this attacks, deal 1 damage to the target and each card beside it.",
            "When anyone attacks any card with this card, hit the target and each card that is beside the "
            "target with this card for 1.",
        ),
        (
            "plant",
            "enhance",
            "Remove up to two cards of the same kind in your Discard pile from the round.",
            "Used on your turn, move another card in your Discard pile of the same kind as the first to "
            "outside the game, for up to 2 cards.",
        ),
        ("plant", "enhance", "Harvest: Gain 2 points.", "Used on your turn, add 2 to your score."),
        (
            "plant",
            "exemplar",
            "While this tops one of your piles, gain 1 point whenever an opponent is blocked.",
            "After an opponent gets blocked, if this card is in a growing pile of yours and this card is on "
            "top of its pile, add 1 to your score.",
        ),
        (
            "plant",
            "exemplar",
            "When this is covered by a Weapon, the player who covered it loses 2 points.",
            "After anyone covers this card with a Weapon, that player takes 2 from that player's score.",
        ),
        ("smiting", "exemplar", "Thorns — Takes 1 less damage.", "This card's resistance is raised by 1."),
        (
            "plant",
            "exemplar",
            "If your Ascend pile has a Tree, a Weapon and an Animal, this scores 2 extra points.",
            "If there is a Tree in your Ascend pile and there is a Weapon in your Ascend pile and there is "
            "an Animal in your Ascend pile, this card's worth is raised by 2.",
        ),
        (
            "plant",
            "exemplar",
            "If you are the plant this card scores 2 fewer points",
            "If you are the plant, this card's worth is lowered by 2.",
        ),
        (
            "ubiquity",
            "enhance",
            "Draw three cards, then discard two.",
            "Used on your turn, draw 3 cards, then discard a card in your hand, for 2 cards.",
        ),
    ],
)
def test_understood(game, type, ability, meant):
    assert reading(game, ability, type) == meant


def test_a_refusal_marks_its_words_and_offers_what_would_play_on_that_card():
    refused = reading("smiting", "EX: Heal 2 Health to an adjacent ally and ransack their pool.")
    assert "[ransack]" in refused.message
    assert refused.help == 'the nearest that would play is "EX: Heal 1D4 Health to an adjacent ally."'
    offered = reading("plant", "Return an Enhance from the vault to your hand.").help.split('"')[1]
    assert isinstance(reading("plant", offered), str)


@pytest.mark.parametrize("game", ["plant", "smiting", "ubiquity"])
def test_every_example_in_a_games_rules_plays(game):
    examples = declared_in(rules_of(game)).examples
    kinds = [card(kind, kind=kind) for kind in ("Tree", "Weapon", "Animal")]
    program = checked(rules_of(game), [card("A", *examples), enhance("B", *examples), *kinds]).program
    played = {printed.text: understood(program, printed) for printed in program.printed}
    assert len(examples) > 15
    assert set(played) == set(examples)


def test_a_keyword_may_open_a_sentence_and_a_bad_one_shows_its_meaning():
    glossary = {"Last Breath": "When this card is destroyed", "Flying": "It soars."}
    told = reading("smiting", "Last Breath: Deal 2 damage to the killer.", **glossary)
    assert told == "When anyone destroys this card with any card, hit the killer with this card for 2."
    assert '"Flying" means "It soars." by the glossary' in reading("smiting", "Flying", **glossary).message
