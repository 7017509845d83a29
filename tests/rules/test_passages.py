"""A few lines at a time, played from one position in which every outcome is certain.

You are player 1. A result lists each card that moved with where it went, and each number's new value.
"""

import pytest

from cardforge import lint_deck, playtest_deck

PILES = {
    "player 1's hand": "H2 H5 S5 C13",
    "player 2's hand": "S3 S4 D9",
    "player 3's hand": "D1 C7",
    "the discards": "C2 H9",
    "the market": "D3 S10 H12",
    "the deck": "S1 C10 C4 D5 S8 H7",
}
SUITS = {suit[0]: suit for suit in ("Clubs", "Diamonds", "Hearts", "Spades")}
CARDS = [
    {"name": name, "rank": int(name[1:]), "suit": SUITS[name[0]], "home": home}
    for home, names in enumerate(PILES.values())
    for name in names.split()
]
GATHERING = "".join(
    f"  Gather every card whose home is {home} into {pile}.\n" for home, pile in enumerate(PILES)
)
POSITION = f"""Game: Mine, for 3 players.
Cards:
  A card has a rank, a number.
  A card has a home, a number.
  A card has a suit, one of Clubs, Diamonds, Hearts or Spades.
Table:
  The deck is a pile, seen by nobody.
  The discards, the trick and the market are piles, seen by everyone.
  There are 3 stacks, seen by everyone.
  Each stack has a maker, a player.
  Each player has a hand, seen by its owner.
  Each player has 2 slots, seen by everyone.
  Each player has coins, starting at 5.
  The pot is a number, starting at 7.
  The enemy may be exposed.
  A player may be out.
Terms:
  A pair is a set of 2 cards of the same rank.
  The enemy is the top card of the market.
  A card is spent if it is in the discards or the trick.
  (A player) affords (a card) if their coins are at least its rank.
  (A card) beats (another card) if its rank is higher than the other card's rank.
  A player is big if they have more cards than any other player.
  A card's colour is 1 if it is a Heart or a Diamond, otherwise 0.
  A card's order is 1 for Clubs, 3 for Hearts and otherwise 0.
  A couple is a set of 2 cards of the same colour.
Play:
{GATHERING}  Player 3 loses 3 coins.
  Say "Ready".
"""


def rules_with(passage):
    """Lines are parted by " / ", and indented by ">". Those from a "To" on are a verb."""
    lines = [line.replace(">", "  ") for line in passage.split(" / ")]
    verb = next((at for at, line in enumerate(lines) if line.startswith("To ")), len(lines))
    yours = not lines[0].startswith(("Each player", "Play ", "The player"))
    steps = "  Player 1:\n" * yours + "".join(f"{'  ' * (1 + yours)}{line}\n" for line in lines[:verb])
    return POSITION + steps + "".join(f"{line}\n" for line in lines[verb:])


def told(event):
    if event["event"] == "move":
        return f"{event['card']} {event['to']}"
    if event["event"] == "set" and "number" in event["to"]:
        whose = "".join(f"P{seat + 1} " for seat in event["of"].values())
        return f"{whose}{event['name']} {event['to']['number']}"
    winners = event.get("winners") or ()
    return " ".join(f"P{seat + 1} wins" for seat in winners)


PLAYED = [
    (
        "Each player in turn: / >Draw a card. / >If it is a Spade, end your turn. / >Score 1.",
        "H7 hand, P1 score 1, S8 hand, D5 hand, P3 score 1",
    ),
    (
        "Each player in turn fishes. / To fish: / >If you have a Diamond, end your turn. / >Score 1.",
        "P1 score 1",
    ),
    ("If you have more cards than each opponent, score 1.", "P1 score 1"),
    ("Each player who has fewer cards than any other player scores 1.", "P3 score 1"),
    ("If your coins are higher than any opponent's coins, score 1.", ""),
    ("If you have more Hearts than Spades, score 1.", "P1 score 1"),
    ("If you have more Hearts than the player on your left, they score 1.", "P2 score 1"),
    ("Draw a card. / If you have any Clubs, discard them.", "H7 hand, C13 discards"),
    ("If you have a pair, discard it.", "H5 discards, S5 discards"),
    ("Lose 1 coin, to a minimum of 8. / Add 1 to the pot, but at most 5.", ""),
    ("Lose half the pot in coins, but at most 1.", "P1 coins 4"),
    ("Lose 2 points. / If your score is 0, gain 1 coin.", "P1 score -2"),
    ("You lose. / Everyone wins.", "P2 wins P3 wins"),
    ("Discard a Club. / Each opponent discards a card of the same suit.", "C13 discards, C7 discards"),
    ("If you have a Diamond, score 1. / If you do not, score 10.", "P1 score 10"),
    ("Score 1. / If the trick is not empty, you may draw a card. / If you do, score 10.", "P1 score 1"),
    ("You may discard a Diamond. / If you do not, score 1. / If you do, score 10.", "P1 score 1"),
    ("Either discard 2 Diamonds or spend 9 coins. / If you cannot, score 1.", "P1 score 1"),
    ("If a player has fewer than 4 cards, they score 1.", "P2 score 1, P3 score 1"),
    ("If any player has 5 coins, that player wins.", "P1 wins P2 wins"),
    (
        "If an opponent has a Diamond: / >They score 1. / >They lose 1 coin.",
        "P2 score 1, P2 coins 4, P3 score 1, P3 coins 1",
    ),
    ("Any player who has a Diamond scores 1.", "P2 score 1, P3 score 1"),
    ("Spend 9 coins and draw a card.", ""),
    ("If you can, discard a Club and spend 9 coins. / Otherwise, score 1.", "P1 score 1"),
    (
        "Play 2 rounds: / >Play 2 rounds: / >>Do nothing. / >Add the round number to the pot.",
        "pot 8, pot 10",
    ),
    (
        "Play 1 round: / >Player 3 goes first. / Take turns, up to 1: / >Score 1.",
        "P3 score 1",
    ),
    ("If you have 1 coin left, score 10.", ""),
    ("Each player scores the highest score plus 1.", "P1 score 1, P2 score 1, P3 score 1"),
    ("Move every Spade and every Heart from the market to the trick.", "S10 trick, H12 trick"),
    ("Move a card that is not a Spade or a Heart from your hand to the trick.", "C13 trick"),
    ("The enemy becomes exposed. / Discard the enemy. / If the enemy is exposed, score 1.", "H12 discards"),
    ("Draw a card, then reveal it. / Discard the drawn card.", "H7 hand, H7 discards"),
    ("Pay the player on your left 1 coin for each card in their hand.", "P1 coins 2, P2 coins 8"),
    (
        "Deal 1 card to each player. / Move the rest to the trick.",
        "H7 hand, S8 hand, D5 hand, S1 trick, C10 trick, C4 trick",
    ),
    (
        "Look at the top 2 cards of the deck. / Take a Heart from among them, then discard the rest.",
        "H7 hand, S8 discards",
    ),
    ("Each player passes every Diamond in their hand to the next player.", "D9 hand, D1 hand"),
    ("Take a Heart from the market, then refill it to 3 cards.", "H12 hand, H7 market"),
    (
        "Move a Club from your hand to the trick. / Shuffle the trick and put it under the deck.",
        "C13 trick, C13 deck",
    ),
    (
        "Play rounds: / >Take turns: / >>Score 1. / >>If you have a Diamond, the game ends. / "
        ">>Lose 2 points. / "
        "The player with the highest score wins.",
        "P1 score 1, P1 score -1, P2 score 1, P2 wins",
    ),
    (
        "Take turns, up to 4: / >If the turn number is 1, skip your turn. / >Score 1.",
        "P2 score 1, P3 score 1, P1 score 1",
    ),
    ("Take turns, up to 2: / >The next player loses their turn. / >Score 1.", "P1 score 1, P3 score 1"),
    ("Deal the top card of the deck to each player.", "H7 hand, S8 hand, D5 hand"),
    ("Discard the highest card in each player's hand.", "C13 discards, D9 discards, C7 discards"),
    ("Player 2: / >Each other player in turn scores 1.", "P3 score 1, P1 score 1"),
    (
        "Each opponent pays 2 coins to the player with the fewest coins.",
        "P2 coins 3, P3 coins 4, P3 coins 2, P3 coins 4",
    ),
    ("Turn over the top 2 cards of the deck onto the discards.", "H7 discards, S8 discards"),
    (
        "The player with the most coins wins. / "
        "If there is a tie for the most coins, the player with the fewest cards wins.",
        "P2 wins",
    ),
    ("Take turns: / >Stop taking turns and score 1.", "P1 score 1"),
    ("Deal cards to each player until they have 3 cards.", "H7 hand"),
    (
        "If a stack is empty, deal a card to it. / Otherwise, score 1.",
        "H7 stacks 1, S8 stacks 2, D5 stacks 3",
    ),
    ("Move your coins to the pot.", "P1 coins 0, pot 12"),
    ("Discard your 2 highest Hearts.", "H5 discards, H2 discards"),
    ("Pay 2 coins to draw a card. / Pay 9 coins to draw a card.", "P1 coins 3, H7 hand"),
    (
        "You play a Club to the trick. / To play (a card): / >Only if it is a Heart. / "
        ">Move it to the trick.",
        "",
    ),
    (
        "You play a Club to the trick. / To play (a card): / >Play it to the trick. / >Score 1.",
        "C13 trick, P1 score 1",
    ),
    ("Sell every card in the market. / To sell (a Heart): / >Discard it.", "H12 discards"),
    (
        "Buy every card in the market. / To buy (a card): / >Spend its rank in coins. / >Discard it.",
        "P1 coins 2, D3 discards",
    ),
    (
        "Draw 2 cards. / To draw a card: / >Score 1. / >Draw 1 card.",
        "P1 score 1, H7 hand, P1 score 2, S8 hand",
    ),
    ("Bet 3 coins. / To bet (a number): / >Pay that number of coins to the pot.", "P1 coins 2, pot 10"),
    ("The players lose 1 pot.", "pot 6"),
    ("If you afford the bottom card of the market and you do not afford the enemy, score 1.", "P1 score 1"),
    ("Score the number of big players.", "P1 score 1"),
    ("If player 2's coins are at least every other player's coins, score 1.", "P1 score 1"),
    ("Score the number of cards in your hand that beat the top card of the discards.", "P1 score 1"),
    ("Score the number of couples in your hand.", "P1 score 2"),
    ("Score the pot plus 10 for each Heart in your hand.", "P1 score 27"),
    (
        "If you have more coins than 50, score 1. / If you have fewer coins than the pot, score 2.",
        "P1 score 2",
    ),
    ("Score 10 plus the rank of the highest Diamond in your hand.", "P1 score 10"),
    ("Score the pot plus 3, divided by 2.", "P1 score 5"),
    ("Score 1 for each card in your hand after the first.", "P1 score 3"),
    ("Score the number of Hearts and Spades in your hand.", "P1 score 3"),
    ("Each opponent whose coins are less than yours scores 1.", "P3 score 1"),
    ("If the pot is 1 and you have a Club, or the pot is 7 and you have a Heart, score 1.", "P1 score 1"),
    ("If neither you nor player 2 has a Diamond, score 1.", ""),
    (
        "Move a Club from your hand to your second slot. / "
        "Move every card from your largest slot to the trick.",
        "C13 slot 2, C13 trick",
    ),
    (
        "Deal a card to each stack. / Score the number of cards in the largest stack.",
        "H7 stacks 1, S8 stacks 2, D5 stacks 3, P1 score 1",
    ),
    ("Discard a card that is 1 rank higher than the enemy.", "C13 discards"),
    ("Score the number of cards above the bottom card of the market.", "P1 score 2"),
    ("The player with the fewest coins wins. / Everyone else loses.", "P3 wins"),
    ("Deal a card to each opponent's first slot.", "H7 slot 1, S8 slot 1"),
    ("If you can, pay 9 coins to the pot. / Otherwise, score 2.", "P1 score 2"),
    ("If you can, discard 2 Clubs. / Otherwise, score 2.", "P1 score 2"),
    ("If you can, discard a Heart and a Diamond. / Otherwise, score 2.", "P1 score 2"),
    ("Sell a Club from your hand. / To sell (a card): / >Move the card to the trick.", "C13 trick"),
    (
        "Each opponent discards a Club. / If they cannot, they lose 1 coin. / Otherwise, they score 1.",
        "P2 coins 4, C7 discards, P3 score 1",
    ),
    ("You are out. / Score the number of players.", "P1 score 3"),
    ("Score the total rank of the 2 cards with the highest rank in your hand.", "P1 score 18"),
    ("Discard every card in your hand whose suit is Clubs or whose rank is 2.", "H2 discards, C13 discards"),
    ("Score the total order in your hand.", "P1 score 7"),
    ("Take the first Spade in the deck. / Take the first card of the market.", "S8 hand, D3 hand"),
    ("Discard exactly 2 Spades. / If you do, score 5.", ""),
    ('Choose one: / >"Meld": Discard 3 Hearts. / >"Pass": Score 1.', "P1 score 1"),
    ("Discard a Club to gain 4 coins. / Discard a Diamond to gain 4 coins.", "C13 discards, P1 coins 9"),
    ("Score 40 if you have a Diamond, otherwise 20.", "P1 score 20"),
    ("If 2 or more players have a Diamond, add 1 to the pot and your score.", "pot 8, P1 score 1"),
    ("While the pot is 7, you may discard a Diamond. / Score 1.", "P1 score 1"),
    (
        "Score the number of your empty slots. / Score the number of all empty slots.",
        "P1 score 2, P1 score 8",
    ),
    ("If your hand has 3 different suits and you have the 2 of Hearts in your hand, score 1.", "P1 score 1"),
    ("Take half the pot in coins.", "pot 4, P1 coins 8"),
    ("Pay 9 coins to the pot. / If you cannot, score 1.", "P1 score 1"),
    ("Lose 1 coin until you have 3 coins.", "P1 coins 4, P1 coins 3"),
    ("Take turns until a player has 1 coin: / >Lose 1 coin.", "P1 coins 4, P2 coins 4, P3 coins 1"),
    (
        "Choose a Club in your hand as the played card. / Play a Spade. / To play (a card): / "
        ">Score the played card's rank.",
        "P1 score 13",
    ),
    ("Shuffle your slot. / Score 1.", "P1 score 1"),
    ("Draw cards until you draw a Diamond.", "H7 hand, S8 hand, D5 hand"),
    ("Discard all Hearts and Clubs from your hand.", "H2 discards, H5 discards, C13 discards"),
    ("Score the total rank of the 2 highest cards in your hand.", "P1 score 18"),
    ("The player with the lowest Spade in their hand scores 1.", "P2 score 1"),
    (
        "The player with the most coins wins. / If there is a tie, the player with the fewest cards wins.",
        "P2 wins",
    ),
    ("Score 1 for each suit in your hand. / Score 3 for every 2 coins you have.", "P1 score 3, P1 score 9"),
    ("Score 1 for each empty stack. / Score the number of spent Hearts.", "P1 score 3, P1 score 4"),
    ("Pay half your coins to the pot, rounded up.", "P1 coins 2, pot 10"),
    ("If you or the next player has a Diamond, score 1.", "P1 score 1"),
    ("If your hand has a card whose rank is the pot minus 2, score 1.", "P1 score 1"),
    (
        "If you have 2 Hearts of different ranks, score 1. / If you have 2 Hearts of the same rank, score 9.",
        "P1 score 1",
    ),
    ("If the cards in player 2's hand have different ranks, score 1.", "P1 score 1"),
    (
        "Move every Spade in player 2's hand to the trick. / If the top 2 cards of the trick have "
        "consecutive ranks, score 1. / If the top 3 cards of the trick have consecutive ranks, score 9.",
        "S3 trick, S4 trick, P1 score 1",
    ),
    ("You become the second stack's maker. / The maker of the second stack scores 1.", "P1 score 1"),
    ("For each of your slots, score its number.", "P1 score 1, P1 score 3"),
    ("Deal a card to each of the first 2 stacks.", "H7 stacks 1, S8 stacks 2"),
    (
        "You play a card from your hand. / To play (a card): / >If the pot is 0: / >>It must be a Heart. / "
        ">Otherwise: / >>It must be a Diamond if possible. / >>It must be a Club. / >Move it to the trick.",
        "C13 trick",
    ),
]


@pytest.mark.parametrize(("passage", "result"), PLAYED)
def test_it_plays_as_it_reads(own_game, logs, passage, result):
    (events,) = logs(own_game(rules_with(passage), CARDS), 3)
    ready = next(at for at, event in enumerate(events) if "Ready" in event.values())
    assert ", ".join(filter(None, map(told, events[ready + 1 :]))) == result


@pytest.mark.parametrize(
    ("passage", "sizes"),
    [("Draw a card from each opponent's hand.", [6, 2, 1]), ("Give a Heart to each opponent.", [2, 4, 3])],
)
def test_a_card_for_each_opponent(own_game, logs, passage, sizes):
    rules = rules_with(f"{passage} / Each player scores the number of cards in their hand.")
    (events,) = logs(own_game(rules, CARDS), 3)
    assert [event["to"]["number"] for event in events if event.get("name") == "score"] == sizes


def test_a_choice_on_nobodys_turn_is_chance(own_game, logs):
    rules = f"{POSITION}  Move a card from the market to the trick.\n"
    games = logs(own_game(rules, CARDS), 3, 20)
    assert {told(events[-2]) for events in games} == {"D3 trick", "S10 trick", "H12 trick"}
    assert not any(event["event"] == "choice" for events in games for event in events)


REFUSED = [
    ("Each player in turn: / >The next player skips their turn.", 'no line says "Take turns"'),
    ("Each player in turn: / >Reverse the turn order.", 'no line says "Take turns"'),
    ("Repeat 2 times: / >End the round.", 'no line says "Play ... rounds"'),
    ("Take turns, up to 3: / >Each player: / >>End your turn.", "or the whole turn"),
    ("Each player in turn draws a card until the deck is empty.", "once, or again and again"),
    ("Draw a card. / If the discards have more than 1 card, shuffle them into the deck.", "or earlier ones"),
    ("Draw a card. / If the market is not empty, shuffle it into the deck.", "could be the pile"),
    ("Choose a card in your hand. / Draw a card. / Discard the chosen card.", "after another was moved"),
    ("Take a card from the market. / Draw a card. / Discard the taken card.", "after another was drawn"),
    ("Add half your coins to the pot, but at most 5.", "the amount, or the total"),
    ("If you and the next player have 7 coins, score 1.", "or all together"),
    ("Score the number of cards in your hand whose rank is the pot plus 1.", "two readings"),
    ("Take a card from the market, then discard the rest.", "does not say of what"),
    ("Each player: / >Pass your hand to the left.", "only just arrived"),
    ("Discard 2 cards. / The player with the most coins scores that many points.", "or an earlier one"),
    ("Discard a Heart and a Club, then draw that many cards.", "two-readings"),
    ("Draw a card and discard a card 2 times.", "or only the last"),
    ("Look at the top 3 cards of the deck and discard 1 card.", "just seen"),
    ("The player with the most coins wins. / Player 1 scores 1.", "can never happen"),
    (
        "You play a pair from your hand. / To play (a card): / "
        ">Only if its rank is lower than the rank of the top card of the trick. / >Move it to the trick.",
        "one card at a time",
    ),
    ("You play a card to the market. / To play (a card): / >Move it to the trick.", "settles"),
    ("Do nothing. / To meld (a pair): / >Discard it.", "a slot takes one card"),
    ("Bet 3. / To bet (a number): / >Roll a D6. / >Score that number.", "the one just chosen"),
    ("If the players have 12 coins, score 1.", "or all together"),
    ("Move every card from the slot with the most cards to the trick.", "does not say whose slot"),
    ("Move a card from your hand to an empty slot.", "does not say whose slot"),
    ("For each stack: / >Choose another stack. / >Deal a card to that stack.", "the pile just chosen"),
    ('The next player chooses one: / >"Pay": Pay 1 coin to you.', "another player's choices"),
    ("Score the total rank of 2 cards in your hand.", "gives a number of cards"),
    ("Each opponent: / >They pay you 1 coin.", "on both sides"),
    ("Each opponent: / >Take 1 coin from them.", "on both sides"),
    ("The next player: / >Give a card to you.", "on both sides"),
    ("If it is round 2, score 1.", 'no line says "Play ... rounds"'),
    ("Pay 1 from your score to the pot. / Take the pot.", "which of a player's numbers"),
    ("Score the number of slots that are empty.", "does not say whose slot"),
    ("Repeat until you are sleepy: / >Draw a card and reveal it.", "sleepy"),
    ("For each stack: / >If any stack is empty, score its number.", "after two piles"),
    ("If any player has 2 Clubs in hand, deal a card to it.", "pile"),
    ("Score 1. / Ties go to the player with the most coins.", "picks no player"),
]


@pytest.mark.parametrize(("passage", "why"), REFUSED)
def test_it_is_refused(own_game, passage, why):
    (finding,) = lint_deck(own_game(rules_with(passage), CARDS))
    assert why in f"{finding.code} {finding.message}"


@pytest.mark.parametrize(
    ("sentence", "remedy"),
    [
        ("Draw up to 5 cards.", "Draw until you have 5 cards."),
        ("If your hand is empty, you win the round.", "Score 1, then end the round."),
        ("Deal all the cards evenly among the players.", "Deal every card to the players."),
        ("The first player to have 6 coins wins.", "If your score is at least 10, you win."),
        (
            "Reveal cards from the deck until you reveal a Heart.",
            "Move the top card of the deck to the discards until it is a Heart.",
        ),
    ],
)
def test_a_usual_wording_is_answered_with_one_that_works(own_game, sentence, remedy):
    (finding,) = lint_deck(own_game(rules_with(sentence), CARDS))
    assert remedy in finding.help
    assert lint_deck(own_game(rules_with(f"Play 1 round: / >Each player: / >>{remedy}"), CARDS)) == []


def test_one_bad_line_among_a_verbs_tests_is_the_only_error(own_game):
    verb = "To sell (a card): / >If the pot is 7: / >>It must be shiny. / >>It must be a Club. / >Discard it."
    (finding,) = lint_deck(own_game(rules_with(f"Sell a card from your hand. / {verb}"), CARDS))
    assert "shiny" in finding.message


@pytest.mark.parametrize(
    ("ending", "warned"),
    [("The game is a draw.", True), ("The player with the highest score wins.", True), ("You win.", False)],
)
def test_a_game_that_mostly_ends_level_is_warned_of(own_game, ending, warned):
    played = playtest_deck(own_game(rules_with(ending), CARDS), players=3, bots=["random"], games=10, jobs=1)
    assert ("no-winner" in [finding["code"] for finding in played["findings"]]) == warned
