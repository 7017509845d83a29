"""Lists, comparisons and declarations as rulebooks word them."""

import pytest

from cardforge import lint_deck

TABLE = """Game: Mine, for 4 players.
Cards:
  A card has a rank, a number.
  A card has a suit, one of Clubs, Diamonds, Hearts or Spades.
  A card may be tapped or marked.
Table:
  The deck is a pile, seen by nobody.
  The house hand and the discards are piles, seen by everyone.
  There are 3 stacks, seen by everyone.
  Each player has a hand, seen by its owner.
  Each player has tricks, bags and a stake, starting at 2.
  Each player has chips, starting at 10.
  A player may be live, blind or down.
  The players form 2 teams.
  Each team has a haul and wins, starting at 3.
  A team may be vulnerable.
  The makers are a team.
  The tally and the pot are numbers.
  The dealer is a player, starting as the second player.
  The lives are a number, starting at the number of players.
  Misere, Queens and Domino may be used.
  The contract may be open or doubled.
Terms:
  A pair is a set of 2 cards of the same rank.
  A triple is a set of 3 cards of the same rank.
  A run is a set of 3 cards of consecutive ranks.
  (A pile) is a wheel if it has no pair and its lowest rank is 1.
  The house qualifies if the house hand has a pair.
  (A player) outranks (a player, the rival) if their chips are more than the rival's chips.
  (A pile) dwarfs (a pile, the rival pile) if its size is more than the size of the rival pile.
  (A card) reaches (a number) if its rank is at least that number.
  A pile's showing is the best combination of the cards in it:
    "Triple" is 1 triple, worth 30.
    "Run" is 1 run, worth 6.
    "Pair" is 1 pair, worth 1.
    "High card" is anything.
    Compare the order of this list.
    Compare the cards by rank.
Play:
  Gather every card into the deck.
  Move every card in the deck whose rank is 9 and that is not a Club to the house hand.
  Move every Club in the deck whose rank is at most 3 to the first stack.
  Move every Heart in the deck whose rank is from 2 to 4 to the second stack.
  Move every Spade in the deck whose rank is 1 or 7 to player 1's hand.
  Player 3 gains 5 chips.
"""

TRUE_AND_FALSE = [
    ("Each player sets their tricks, bags and stake to 0.", "player 2's stake is 0", "player 2's bags is 2"),
    ("Set each team's haul and wins to 0.", "player 2's team's wins are 0", "any team has 1 haul"),
    ("Set the tally and pot to 7.", "the pot is 7", "the tally is 0"),
    ("Player 2 becomes live and blind.", "player 2 is live and is blind", "player 1 is blind"),
    (
        "Each player becomes live, blind and down.\nEach player is no longer down and no longer blind.",
        "every player is live",
        "any player is down or is blind",
    ),
    ("Misere and Domino are used.", "Domino is used", "Queens are used"),
    ("The contract is open.", "the contract is open or doubled", "the contract is neither open nor doubled"),
    ("Each team with 3 wins adds 90 to its haul.", "every team has 93 haul", "any team has 94 haul"),
    ("Each team:\n  It gains its wins in haul.", "every team has 6 haul", "any team has 7 haul"),
    ("", "the dealer is the player opposite player 4", "the dealer is the player opposite player 3"),
    ("", "the dealer is on player 1's left", "the dealer is on player 1's right"),
    ("", "the lives are 4", "the lives are 0"),
    ("", "the lives are from 1 to the pot plus 4", "the lives are from 1 to the pot plus 3"),
    ("", "the lives are the pot minus 1 or the pot plus 4", "the lives are neither 4 nor 5"),
    ("Set the pot to a tenth of 95.", "the pot is 9", "the pot is 10"),
    ("", "the stacks hold 6 cards in all", "the stacks hold 3 cards in all"),
    ("", "the first stack is a wheel", "the second stack is a wheel"),
    ("", "the second stack has a run or is a wheel", "the third stack has a run or is a wheel"),
    ("", "the first stack has a 1, a 2 and a 3", "the second stack has a 1, a 2 and a 3"),
    ("", "player 1 has a 1, a 7 and a Spade", "player 1 has a 1, a 7 and a Heart"),
    ("", "the house hand has more cards than player 1's hand", "the house hand has fewer cards than 3"),
    ("", "the first stack's total rank is 6", "the second stack's highest rank is 3"),
    ("", "the house qualifies", "the house does not qualify"),
    ("", "player 3 outranks the dealer", "the dealer outranks player 1"),
    ("", "the house hand dwarfs the third stack", "the house hand dwarfs the first stack"),
    ("", "the top card of the house hand reaches 0", "the top card of the house hand reaches 10"),
    (
        "Deal the lives minus 1 cards from the deck to each stack except the first.",
        "the third stack has 3 cards",
        "the first stack has 6 cards",
    ),
    (
        "Each player who has a Spade or whose chips are 15 becomes live.",
        "there are 2 live players",
        "player 2 is live",
    ),
    (
        "Player 3 becomes live.\nPlayer 4 becomes live.\n"
        "Player 1:\n  The previous player who is live becomes down.",
        "player 4 is down",
        "player 3 is down",
    ),
    (
        "Player 4 gains 1 bag.\nThe player with the most tricks becomes down, "
        "with ties going to the player with the highest stake, then the most bags.",
        "player 4 is down",
        "player 1 is down",
    ),
    ("Player 2's team becomes vulnerable.", "player 4's team is vulnerable", "player 3's team is vulnerable"),
    ("Player 3's team becomes the makers.", "the makers' chips are 25", "the dealer is on the makers"),
    ("Each other player pays 1 chip to the dealer.", "the dealer's chips are 13", "player 1 has 10 chips"),
    ("Player 1's team gains 1 haul.", "either team has a haul of 4", "both teams have 4 haul"),
    ("Take turns, up to 6:\n  Add 1 to the tally.", "the tally is 6", "the tally is 7"),
    ("Player 1 chooses a multiple of 5 from 6 to 14 as the pot.", "the pot is 10", "the pot is not 10"),
    ("Player 1 gains 45, 20 or -5 chips by the lives.", "player 1's chips are 5", "player 1 has 6 chips"),
    ("Each player pays their stake to the pot.", "player 1's chips are 8", "the pot is 0"),
    (
        "",
        "the second stack's showing beats the first stack's showing",
        "the second stack's showing beats the house hand's showing",
    ),
    ("", 'the house hand\'s showing is "Triple"', "the first stack's showing is a Pair or a Triple"),
    ("", "the first stack's showing is Pair or better", "player 1's hand's showing is at least a Pair"),
    ("", "the worth of the first stack's showing is 6", "the worth of the house hand's showing is 6"),
    (
        "Move the top card of the stack with the best showing to the discards.",
        "the discards have a Heart",
        "the discards have a Club",
    ),
]


@pytest.mark.parametrize(("steps", "true", "false"), TRUE_AND_FALSE)
def test_it_means_what_it_says(own_game, logs, steps, true, false):
    lines = [*steps.splitlines(), f"If {true}, player 1 scores 1.", f"If {false}, player 1 scores 10."]
    (events,) = logs(own_game(TABLE + "".join(f"  {line}\n" for line in lines)), 4)
    assert [event["to"]["number"] for event in events if event.get("name") == "score"] == [1]


REFUSED = [
    ("If the house hand has a triple and a pair, player 1 wins.", "could count the same cards"),
    ("If the house hand's showing is 3, player 1 wins.", "compares a showing with a number"),
    ('If the house hand\'s showing is "Flush", player 1 wins.', "names no line of the showing"),
    ("Add the house hand's showing to the pot.", "can only be compared"),
    ("Each player in turn, until the deck is empty:\n    Draw a card.", "once, or again and again"),
]


@pytest.mark.parametrize(("sentence", "why"), REFUSED)
def test_it_is_refused(own_game, sentence, why):
    (finding,) = lint_deck(own_game(f"{TABLE}  {sentence}\n"))
    assert why in finding.message


def test_a_refused_declaration_has_no_knock_on_errors(own_game):
    rules = TABLE.replace("Terms:", "  Reds, Blues and so on might be spent.\nTerms:")
    (finding,) = lint_deck(own_game(f"{rules}  If Blues are spent, player 1 wins.\n"))
    assert "might be spent" in finding.message


def test_their_after_a_second_player_is_refused_in_a_term(own_game):
    term = "  A player is ahead if no opponent's chips are more than their chips.\n"
    (finding,) = lint_deck(own_game(TABLE.replace("Terms:\n", f"Terms:\n{term}")))
    assert "after a second player" in finding.message


@pytest.mark.parametrize(
    ("table", "steps", "why"),
    [
        ("Each team has points, starting at 0.", "The dealer's opponents gain 2 points.", "once for each"),
        ("Each team has points, starting at 0.", "The dealer scores 2.", "not the points"),
        ("A player may be awake, and starts awake.", "Do nothing.", "a first value"),
    ],
)
def test_what_would_count_wrongly_is_refused(own_game, table, steps, why):
    (finding,) = lint_deck(own_game(TABLE.replace("Terms:\n", f"  {table}\nTerms:\n") + f"  {steps}\n"))
    assert why in finding.message
