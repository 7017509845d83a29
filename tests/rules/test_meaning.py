"""Sentences that a careless reading would play wrongly."""

import re

import pytest

from cardforge import lint_deck, load_deck, playtest_deck

HEAD = """Game: Mine, for 3 players.
Cards:
  A card has a rank, a number.
  A card has a suit, a word.
  Abilities work in every field.
Table:
  The deck and the void are piles, seen by nobody.
  The discards are a pile, seen by everyone.
  Each player has a hand, seen by its owner.
  Each player has a field, seen by everyone.
  Each player has a rack, seen by everyone except its owner.
  Each player has life, starting at 5.
  A player may be protected.
  The tally is a number.
  There are 7 stacks, seen by everyone.
  A stack may be shut.
  Each stack has tokens, starting at 1.
Play:
  Gather every card into the deck, then shuffle the deck.
  Deal 2 cards from the deck to each player.
"""


@pytest.fixture
def played(own_game, logs):
    def play(more, cards=None):
        (events,) = logs(own_game(HEAD + more, cards), 3)
        values = {
            (e["name"], *e["of"].values()): next(iter(e["to"].values()))
            for e in events
            if e["event"] == "set"
        }
        return events, values

    return play


def of_kind(events, kind):
    return [event for event in events if event["event"] == kind]


def test_that_card_is_nothing_after_a_step_that_was_skipped(played):
    more = (
        "  Move the top card of the deck to the discards.\n  Move the top card of the void to the discards.\n"
    )
    assert played(more + "  If that card's rank is at least 1, add 1 to the tally.\n")[1] == {}


def test_that_player_is_nobody_after_a_choice_with_no_option(played):
    more = (
        "  Each player:\n    Choose an opponent.\n    Choose a protected opponent.\n"
        "    That player leaves the game.\n"
    )
    assert of_kind(played(more)[0], "out") == []


@pytest.mark.parametrize("condition", ["that card's rank is 99", "its rank is 99", "the tally is 99"])
def test_that_player_is_nobody_after_a_choice_under_an_if_that_failed(played, condition):
    more = (
        "  Take turns until the turn number is 3:\n    Discard a card.\n"
        f"    If {condition}, choose an opponent. That player leaves the game.\n"
    )
    assert of_kind(played(more)[0], "out") == []


@pytest.mark.parametrize(("many", "tally"), [("one", 3), ("all", None)])
def test_only_if_takes_a_list_of_conditions(played, many, tally):
    more = (
        f"  Each player cheers.\nTo cheer:\n  Only if {many} of these holds:\n"
        "    Your life is 5.\n    Your hand is empty.\n  Add 1 to the tally.\n"
    )
    assert played(more)[1].get(("tally",)) == tally


@pytest.mark.parametrize(("verb", "tally"), [("Subtract", 4), ("Take", 1)])
def test_an_amount_below_zero_is_subtracted_but_not_taken(played, verb, tally):
    more = f"  Set the tally to 1.\n  {verb} the tally minus 4 from the tally.\n"
    assert played(more)[1][("tally",)] == tally


def test_a_trump_is_of_the_trump_suit_though_a_contract_has_that_name(played):
    more = (
        "  Set the trump to the suit of the top card of the deck.\n"
        "  If the top card of the deck is a trump, add 1 to the tally.\n"
        "Table:\n  The trump is a suit.\n  The contract is one of Misere or Trumps.\n"
    )
    assert played(more)[1][("tally",)] == 1


BEST = """  A player's {} is their best combination of the cards in {}:
    "Nothing" is anything.
    Compare the {} by rank.
"""


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ("Terms:\n  A card is spare if your hand has a card whose rank is 2.\n", "does not say which"),
        (
            "Terms:\n  A pair is a set of 2 cards of the same rank.\n"
            + BEST.format("showing", "their hand", "pairs"),
            "no hand of this list",
        ),
        (
            "  Each player whose showing is higher than their hurdle wins.\nTerms:\n"
            + BEST.format("showing", "their hand", "cards")
            + BEST.format("hurdle", "the discards", "cards"),
            "ranked apart",
        ),
    ],
    ids=["you in a card's term", "a set in no hand", "two rankings"],
)
def test_a_term_that_would_not_do_what_it_says_is_refused(own_game, more, reason):
    (error,) = (each for each in lint_deck(own_game(HEAD + more)) if each.severity == "error")
    assert reason in error.message


def test_a_player_who_is_put_out_midway_does_no_more(played):
    cards = [
        {
            "name": "Heir",
            "copies": 9,
            "rank": 1,
            "suit": "x",
            "abilities": ["When you discard this card, you leave the game."],
        }
    ]
    events, _ = played("  The first player discards a card from their hand, then draws a card.\n", cards)
    assert (len(of_kind(events, "out")), of_kind(events, "move")[-1]["to"]) == (1, "discards")


def test_a_card_that_has_just_left_play_keeps_its_bonus_for_the_turn(played):
    cards = [
        {"name": "Ox", "copies": 9, "rank": 1, "suit": "x", "abilities": ["Your other cards have +2 rank."]}
    ]
    more = """  Each player moves every card from their hand to their field.
  The first player:
    Choose a card in your field as the defender.
    Move the defender to the discards.
    Add the defender's rank to the tally.
"""
    assert played(more, cards)[1]["tally",] == 3


def test_a_hint_shows_no_card(played):
    events, _ = played(
        "  The first player learns the suit of every card in the discards.\n"
        "  Each player learns the suit of the top card of the deck.\n"
    )
    assert (len(of_kind(events, "hint")), of_kind(events, "show")) == (3, [])


@pytest.mark.parametrize(("test", "life"), [("is 0 or less", -4), ("is less than 0", -4), ("is 0", 0)])
def test_life_stops_at_0_only_where_the_rules_wait_for_exactly_that(played, test, life):
    values = played(
        f"  Each player takes 9 from their life.\n  If any player's life {test}, add 1 to the tally.\n"
    )[1]
    assert (values["life", 0], values["tally",]) == (life, 1)


def test_its_is_each_team_that_gains(own_game, logs):
    rules = """
        Game: Mine, for 4 players.
        Table:
          The players form 2 teams.
          Each team has points and tricks, starting at 0.
        Play:
          Play rounds until any team's points are at least 1:
            The first player's team gains 8 tricks.
            Each team with more than 6 tricks gains its tricks minus 6 points.
    """
    (events,) = logs(own_game(rules), 4)
    assert [(each["of"], each["to"]) for each in of_kind(events, "set")][1:] == [({"team": 0}, {"number": 2})]


def test_two_or_four_players_is_not_three(own_game):
    played = playtest_deck(own_game(HEAD.replace("for 3", "for 2 or 4")), bots=["random"], games=1, jobs=1)
    assert [run["players"] for run in played["runs"]] == [2, 4]


def test_the_other_team_is_refused_where_no_team_is_ours(own_game):
    more = "  Play rounds until any team's points are 2:\n    The other team gains 2 points.\n"
    teams = "Table:\n  The players form 3 teams.\n  Each team has points, starting at 0.\n"
    assert [finding.line for finding in lint_deck(own_game(HEAD + more + teams))] == [HEAD.count("\n") + 2]


def test_all_may_leave_during_their_turns(played):
    events, _ = played("  Take turns:\n    Each player leaves the game.\n")
    assert (len(of_kind(events, "out")), events[-1]["winners"]) == (3, [])


@pytest.mark.parametrize(
    "more",
    [
        "  Each player:\n    Your opponent loses 1 life.\n",
        "  Each player:\n    Each player who has a card whose rank is their life scores 1.\n",
        "  Play rounds until any player's life is 0:\n    That player loses 1 life.\n",
        "  Each player:\n    Look at every card in your rack whose suit is Hearts.\n",
        "  Repeat 3 times:\n    Stop here.\n",
        "  Each player:\n    Pass a card in your hand.\n",
        "  Each player:\n    Stop repeating.\n",
        "  Each player:\n    If the first player's life is their score, they win.\n",
        "Table:\n  Each player has a secret bid, a number.\n",
        "Table:\n  When the deck is empty, shuffle the waste into it.\n",
    ],
)
def test_a_sentence_that_would_surprise_is_refused(own_game, more):
    assert [finding.line for finding in lint_deck(own_game(HEAD + more))] == [HEAD.count("\n") + 2]


def test_a_trigger_that_only_its_owner_could_set_off_by_mistake_is_not_played(own_game):
    cards = [
        {"name": "Ox", "rank": 1, "suit": "x", "abilities": ["When you destroy this card, draw 1 card."]}
    ]
    more = (
        "  Each player destroys a card in an opponent's field.\nTo destroy (a card):\n"
        "  Move it to the discards.\n"
    )
    (finding,) = lint_deck(own_game(HEAD + more, cards))
    assert "when this card is destroyed" in finding.help


@pytest.mark.parametrize(
    "taking",
    [
        "The first player draws 3 cards.",
        "Deal 1 card to each player.",
        "Move the top 3 cards of the deck to the void.",
        "The first player digs 3 times.\nTo dig:\n  Move the top card of the deck to your field.",
    ],
)
def test_an_empty_deck_is_refilled_however_its_cards_are_taken(played, taking):
    refill = "Table:\n  When the deck is empty, shuffle the discards except the top card into it.\n"
    count = "Play:\n  Set the tally to the size of the deck times 100 plus the size of the discards.\n"
    more = f"  Move the top 45 cards of the deck to the discards.\n  {taking}\n{count}{refill}"
    assert played(more)[1]["tally",] == 42 * 100 + 1


def test_both_piles_are_shuffled(played):
    events, _ = played("  The first player shuffles the deck and the void.\n")
    assert [each["pile"] for each in of_kind(events, "shuffle")] == ["deck", "deck", "void"]


def test_cards_that_every_player_passes_are_passed_at_once(played):
    events, _ = played("  Each player passes their hand to the left.\n")
    assert len([each for each in of_kind(events, "move") if each["from"] == "hand"]) == 6


def test_everyone_else_is_all_but_the_player_just_found(played):
    events, _ = played("  The third player loses 5 life.\n  If any player has 0 life, everyone else wins.\n")
    assert events[-1]["winners"] == [0, 1]


def test_cards_start_shuffled_in_the_deck_unless_the_rules_bring_them(own_game, logs):
    rules = HEAD.replace("  Gather every card into the deck, then shuffle the deck.\n", "")
    deals = [
        [each["card"] for each in of_kind(events, "move") if each["to"] == "hand"]
        for events in logs(own_game(rules), 3, games=2)
    ]
    assert (len(deals[0]), deals[0] != deals[1]) == (6, True)


SUMS = """
7 | Add seven to the tally.
14 | Set the tally to 2 plus 3 times 4.
3 | Set the tally to half 7.
4 | Set the tally to 7 divided by 2, rounded up.
10 | Add 20 to the tally, but at most 10.
6 | Add 2 for each player to the tally.
1 | If everyone has 5 life, add 1 to the tally.
1 | If there are 2 or 3 players, add 1 to the tally.
1 | If there is a tie for the highest life, add 1 to the tally.
1 | If nobody is protected, add 1 to the tally.
2 | If the void is not empty, add 1 to the tally.
  Otherwise, if the tally is 0 or less, add 2 to the tally.
  Otherwise, add 4 to the tally.
1 | The first player draws a card.
  Each player who has 3 cards in their hand adds 1 to the tally.
1 | The first player scores 5.
  Each player whose life is their score adds 1 to the tally.
1 | The second player draws a card.
  If any player has all 3 cards in their hand, add 1 to the tally.
1 | If every hand has 2 cards and every player has 2 cards, add 1 to the tally.
2 | The first player discards their hand.
  If any player has no cards, add 1 to the tally.
  If any hand has no cards, add 1 to the tally.
3 | Each player whose life equals 5 adds 1 to the tally.
12 | Each player draws 2 cards from the deck, then adds the size of their hand to the tally.
2 | The first player draws a card until their hand has 1 card.
  Add the size of the first player's hand to the tally.
2 | The first player discards until they have 3 cards.
  Add the size of the first player's hand to the tally.
5 | The first player:
    Repeat until your hand has 1 card:
      Draw a card.
    Draw back up to 7 cards, then discard down to 5 cards.
    Add the size of your hand to the tally.
3 | Repeat 9 times:
    Add 1 to the tally.
    If the tally is 3, stop repeating.
4 | Repeat up to 4 times until the tally is 9:
    Add 1 to the tally.
12 | Take turns:
    Repeat 2 times:
      Add 1 to the tally.
      If the tally is 2, stop taking turns.
  Add 10 to the tally.
3 | Set the tally to the remainder of 17 divided by 7.
7 | Set the tally to the last digit of 127.
3 | The third player gains 2 life.
  Each player, in order of life, highest first:
    If the tally is 0, add your life minus 4 to the tally.
1 | The second player loses 4 life.
  Each player in ascending order of life:
    If the tally is 0, add your life to the tally.
2 | The second player becomes protected.
  The third player loses 3 life.
  The first player:
    The next player who is not protected adds their life to the tally.
9 | The second player gains 4 life.
  The first player:
    If the second player's life is more than 0, they add their life to the tally.
13 | Move every card in the deck to the discards.
  Each player discards their hand.
  Add the rank of the highest Heart in the discards to the tally.
4 | For each suit:
    Add 1 to the tally.
2 | The first player:
    Choose 2 cards in your hand.
    Add the number of cards among those cards to the tally.
2 | The first player discards their hand, then draws that many cards.
  Add the size of the first player's hand to the tally.
1 | The first player draws 40 cards, then discards 1 to 3 cards of the same rank.
  Add the number of different ranks in the discards to the tally.
3 | The first player draws 40 cards, then discards 3 cards of the same rank.
  If every card in the discards has the same rank, add the size of the discards to the tally.
1 | The first player draws 44 cards.
  If the first player has four of a kind, add 1 to the tally.
1 | Each player pays 3 life to the tally.
  The first player takes 2 life from the tally.
  Split the tally among the players with the lowest life.
3 | Each player loses 1 life and 2 points.
  Add the number of players whose life is 4 and whose score is -2 to the tally.
1 | If the deck and the void are empty, add 2 to the tally.
  If the deck or the void is empty, add 1 to the tally.
3 | Each player:
    Choose a suit other than Hearts as your pick.
    If your pick is not Hearts, add 1 to the tally.
1 | Deal 1 card from the deck to the discards.
  If that card is in the discards, add 1 to the tally.
1 | If the top card of the deck is in the deck, move it to the discards.
  Add the size of the discards to the tally.
1 | If the top card of the deck is in the void, do nothing.
  Otherwise, move it to the discards.
  Add the size of the discards to the tally.
9 | The second player gains 4 life.
  The first player:
    If the player on your left has 2 cards, they add their life to the tally.
9 | The second player gains 4 life.
  The first player:
    If your life is less than the second player's life, they add their life to the tally.
13 | Move every Heart in the deck to the first player's field.
  Each player moves every Heart in their hand to their field.
  Add the number of different ranks among the Hearts to the tally.
  Add the total rank of the Spades to the tally.
2 | The first player:
    Choose a card in your hand as the pick.
    Reveal the top card of the deck.
    Discard that card and the pick.
  Add the size of the discards to the tally.
10 | Each player in turn except the first player:
    Add your life to the tally.
3 | Each player stows a card from their hand in a pile.
  Add the number of cards in every field to the tally.
To stow (a card) in (a field, the target):
  Move it to the target.
11 | The second player gains 4 life.
  The third player gains 0 life.
  If the second player's life is 9, each other player pays 1 life to the second player.
  Add the second player's life to the tally.
3 | Move the top 3 cards of the deck to the discards.
  The first player takes the lowest card in the discards.
  Add the size of the first player's hand to the tally.
6 | Deal as many cards as there are players from the deck to the discards.
  Deal 1 card for each player from the deck to the discards.
  Add the size of the discards to the tally.
5 | The third stack becomes shut.
  The seventh stack becomes shut.
  Add the number of stacks that are not shut to the tally.
9 | Add 2 to the second stack's tokens.
  Add the total tokens of every stack to the tally.
1 | Move the top card of the deck to the stack whose number is 7.
  Add the size of the seventh stack to the tally.
2 | If 5 is from the tally to the first player's life, add 2 to the tally.
  If 5 is strictly between the tally and the first player's life, add 4 to the tally.
8 | Set the tally to 2 and the first player's life to 8.
  The second player pays the tally in life to the first player.
  Set the tally to the first player's life minus 2.
2 | The second player pays 3 life to the bank, then says "Snap".
  Add the second player's life to the tally.
24 | The first player:
    Repeat 12 times:
      Choose an opponent.
      Set that player's score to 1.
      Choose another opponent.
      Set that player's score to 1.
      Add the total score of all players to the tally.
      Set every player's score to 0.
5 | Set the tally to 3.
  The first player draws as many cards as the tally.
  Set the tally to the size of the first player's hand.
12 | Each player declares a number from 1 to 9.
To declare (a number):
  Only if that number is 4.
  Add that number to the tally.
"""


@pytest.mark.parametrize(("tally", "written"), re.findall(r"(?ms)^([0-9]+) \| (.*?)(?=^[0-9]|\Z)", SUMS))
def test_everyday_sums_and_tests(played, written, tally):
    assert played(f"  {written}")[1]["tally",] == int(tally)


UNCLEAR = """
Move it to the discards.
--
If there is a Heart in the deck, move it to the discards.
--
The first player:
    Give a card to the player on your left.
    They gain 1 life.
--
The first player:
    Move their hand to the second player.
--
The first player:
    Look at the second player's hand.
    Take a card from their hand.
--
The first player:
    Choose an opponent.
    Pay 1 life to the third player.
    That player loses 2 life.
--
The first player:
    If the player with the most life has 2 cards, they lose 1 life.
--
The first player:
    Choose a card in your hand.
    If the second player has a Heart, reveal it.
--
The first player:
    Discard a card.
    If the top card of the deck has a higher rank than that card, take it.
--
Each player reveals a card in their hand.
  If its rank is 1, add 1 to the tally.
--
Each player:
    Roll a D6.
  Add that number to the tally.
--
The first player:
    Roll a D6.
    Lose 2 life.
    Each opponent gains that much life.
--
The first player:
    Draw a card.
    If your hand is not empty, reveal it.
--
The first player:
    Draw a card, then shuffle your hand.
    Reveal it.
--
Each player with the most life loses 1 life.
  Each other player gains 1 life.
--
Each player who has the highest card gains 1 life.
--
The first player:
    If the second player's life is 5, each other player loses 1 life.
--
The first player:
    Discard a card.
    While you have a Heart in your hand, discard it.
--
The first player:
    Discard a card.
    Choose one:
      "Take", if the top card of the deck is a Heart: Take it.
      "Pass": Do nothing.
--
If 3 is between the tally and the first player's life, add 1 to the tally.
--
The first player:
    Each opponent loses 1 life if their hand has a Heart.
--
The first player:
    Discard a card.
    Each opponent who has a Heart discards it.
--
The first player:
    Choose a player.
    Choose another player.
--
Each player tries a card in their hand.
To try (a card):
  If the top card of the deck is a Heart, discard it.
"""


@pytest.mark.parametrize("written", UNCLEAR.strip().split("\n--\n"))
def test_a_pronoun_that_could_be_read_two_ways_is_refused(own_game, written):
    found = lint_deck(own_game(f"{HEAD}  {written}\n"))
    assert [each.code for each in found if each.severity == "error"] == ["two-readings"]


@pytest.mark.parametrize("card", ["the highest card", "the Heart", "the card with the lowest rank"])
def test_one_of_many_cards_needs_its_pile(own_game, card):
    (found,) = lint_deck(own_game(f"{HEAD}  The first player discards {card}.\n"))
    assert "does not say where the card is" in found.message


@pytest.mark.parametrize(
    "who",
    [
        "with the biggest card",
        "with the best hand",
        "whose hand has the lowest Spade",
        "whose card is the highest",
        "whose hand is at least 21",
        "whose card is 5",
        "from lowest to highest card in their field",
        "in ascending order of their card",
    ],
)
def test_cards_are_not_counted_where_their_worth_may_be_meant(own_game, who):
    (found,) = lint_deck(own_game(f"{HEAD}  Each player {who} gains 1 life.\n"))
    assert "what the cards are worth" in found.message


@pytest.mark.parametrize(
    "who",
    [
        "with the most cards in their hand",
        "with the largest hand",
        "whose hand has the most cards",
        "whose hand has 3 cards",
    ],
)
def test_players_are_compared_by_how_many_cards_they_have(played, who):
    more = f"  The second player draws a card.\n  Each player {who} wins.\n"
    assert played(more)[0][-1]["winners"] == [1]


def test_players_are_ranked_by_a_term_for_their_best_card(played):
    more = (
        "  Gather every card into the deck.\n  The first player takes the 2 of Clubs.\n"
        "  The first player takes the 3 of Clubs.\n  The third player takes the 9 of Clubs.\n"
        "  The player with the highest strength wins.\n"
        "Terms:\n  A player's strength is the highest rank among the cards in their hand.\n"
    )
    assert played(more)[0][-1]["winners"] == [2]


def test_a_tie_goes_to_whom_the_sentence_says(played):
    more = (
        "  The first player scores 1.\n  The third player scores 1, then gains 1 life.\n"
        "  The second player gains 9 life.\n"
        "  The player with the highest score wins, with ties going to the player with the most life.\n"
    )
    assert played(more)[0][-1]["winners"] == [2]


@pytest.mark.parametrize("cards", ["the cards", "the other cards", "the Hearts"])
def test_cards_compared_with_no_place_are_those_of_the_combination(own_game, logs, cards):
    terms = (
        "Terms:\n  A player's showing is their best combination of the cards in their hand:\n"
        f'    "High card" is anything.\n    Compare {cards} by rank.\n'
    )
    rules = HEAD.replace("Play:", terms + "Play:") + "  Each player with the highest showing wins.\n"
    deck = [{"name": str(rank), "rank": rank, "suit": "Hearts"} for rank in range(1, 7)]
    for events in logs(own_game(rules, deck), 3, 10):
        (holder,) = [e["to_seat"] for e in of_kind(events, "move") if (e["card"], e["to"]) == ("6", "hand")]
        assert events[-1]["winners"] == [holder]


def test_another_pile_is_other_than_the_cards_own_and_no_earlier_choice(played):
    more = (
        "  Deal 3 cards from the deck to every stack.\n  The first player:\n    Repeat 200 times:\n"
        '      Choose one:\n        "Shut": A stack becomes shut.\n'
        '        "Move": Move the top card of a stack to another stack.\n'
        '        "Lift": Lift the top card of the first stack.\n'
        "To lift (a card):\n  Move it to another stack.\n"
    )
    moves = [(e["from"], e["to"]) for e in of_kind(played(more)[0], "move") if e["how"] == "move"]
    assert len(set(moves)) > 25 and all(source != target for source, target in moves)


def test_what_is_said_is_in_the_log(played):
    (said,) = of_kind(played('  The second player says "Mau".\n')[0], "say")
    assert (said["seat"], said["words"]) == (1, "Mau")


def test_a_step_that_leaves_its_loop_is_not_called_idle(own_game):
    more = (
        "  Play 2 rounds:\n    Repeat 2 times:\n      Stop repeating.\n    End the round.\n"
        "  The first player wins.\n"
    )
    result = playtest_deck(load_deck(own_game(HEAD + more)), bots=["random"], games=100, jobs=1)
    assert "idle-rule" not in str(result)


def test_terms_for_a_neighbour_and_for_what_a_player_has(played):
    more = (
        "  The first player becomes the dealer.\n  The elder gains 1 life.\n"
        "  Each player who has a long life adds their life to the tally.\n"
        "Table:\n  The dealer is a player.\nTerms:\n  The elder is the player on the dealer's left.\n"
        "  A player has a long life if their life is more than 5.\n"
    )
    values = played(more)[1]
    assert (values["life", 1], values["tally",]) == (6, 6)


@pytest.mark.parametrize(("held", "moved", "scored"), [(1, 0, 1), (2, 2, 0)])
def test_the_least_of_a_range_of_cards_is_needed(played, held, moved, scored):
    _, values = played(
        f"  Deal {held} cards from the deck to the discards.\n"
        "  The first player:\n"
        "    Move 2 to 5 cards from the discards to your field.\n"
        "    Add the size of your field to the tally.\n"
        "    Move every card from your field to the discards.\n"
        "    If you can, move 2 to 5 cards from the discards to a stack.\n"
        "    Otherwise, add 10 to the tally.\n"
    )
    assert values["tally",] == moved + 10 * scored


def test_one_verb_with_two_things_to_do_is_offered_as_two_lines(own_game):
    folder = own_game(
        HEAD + "  Move 5 cards from the deck to the void and every card in the void to the discards.\n"
    )
    (finding,) = (each for each in lint_deck(folder) if each.severity == "error")
    assert 'the void." and "Move every card in the void to the discards."' in finding.help


def moved(events, to):
    return [event for event in of_kind(events, "move") if event["to"] == to and event["how"] == "move"]


def test_a_card_from_each_opponent_is_one_from_each(played):
    events, _ = played("  The first player:\n    Take a card from each opponent's hand.\n")
    assert [(event["from_seat"], event["to_seat"]) for event in moved(events, "hand")] == [(1, 0), (2, 0)]


def test_several_cards_go_to_one_player_or_pile(own_game, logs):
    more = "  The first player:\n    Draw 6 cards.\n    Give 3 cards to an opponent.\n"
    more += "    Move 3 cards to a stack.\n"
    for events in logs(own_game(HEAD.replace("  Abilities work in every field.\n", "") + more), 3, 8):
        given, stacked = moved(events, "hand")[6:], of_kind(events, "move")[-3:]
        assert (len(given), len({event["to_seat"] for event in given})) == (3, 1)
        assert len({event["to"] for event in stacked}) == 1


def test_a_side_of_or_that_takes_two_cards_takes_two(own_game, logs):
    folder = own_game(HEAD + "  The first player gains 1 life or discards 2 cards.\n")
    taken = {(len(of_kind(events, "set")), len(moved(events, "discards"))) for events in logs(folder, 3, 12)}
    assert taken == {(1, 0), (0, 2)}


def test_a_payment_that_is_a_choice_must_be_made_in_full(own_game, logs):
    folder = own_game(HEAD + "  The first player pays 6 life to the tally or draws a card.\n")
    assert {len(moved(events, "hand")) for events in logs(folder, 3, 8)} == {1}


def test_under_for_each_opponent_you_are_still_you(played):
    more = "  The first player:\n    For each opponent:\n      Gain 1 life.\n      They lose 2 life.\n"
    assert played(more)[1] == {("life", 0): 7, ("life", 1): 3, ("life", 2): 3}


def test_revealing_two_cards_of_the_deck_shows_two(played):
    events, _ = played("  The first player reveals 2 cards from the deck.\n")
    assert len({event["card"] for event in of_kind(events, "show")}) == 2


def test_shuffling_in_a_card_is_one_card(played):
    events, _ = played("  The first player shuffles a card from their hand into the deck.\n")
    assert [event["from"] for event in of_kind(events, "move")[-2:]] == ["deck", "hand"]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("there are 2 cards in each hand", True),
        ("there are 6 cards in all hands", True),
        ("the number of cards in any hand is more than 2", False),
        ("there is a card in each stack", False),
        ("there are no cards in any stack", False),
        ("there are 2 Hearts in the deck", True),
    ],
)
def test_counting_pile_by_pile_or_all_together(played, condition, holds):
    more = f"  Move the top card of the deck to the third stack.\n  If {condition}, add 1 to the tally.\n"
    assert bool(played(more)[1]) == holds


def test_drawing_until_it_is_a_heart_does_not_test_an_earlier_card(played):
    more = "  The first player:\n    Take a Heart from the deck.\n    Draw a card until it is a Heart.\n"
    drawn = ["Hearts" in event["card"] for event in moved(played(more)[0], "hand")]
    assert (drawn[0], drawn[-1], sum(drawn)) == (True, True, 2)


def test_all_but_the_top_card_are_those_of_that_pile(played):
    more = (
        "  Deal 3 cards to the discards.\n  Move every card but the top card of the discards to the void.\n"
    )
    assert [event["from"] for event in moved(played(more)[0], "void")] == ["discards"] * 2


def test_a_set_of_one_type(played):
    cards = [
        {"name": f"{type} {n}", "type": type, "rank": n // 2, "suit": "x"}
        for type in ("bird", "fish")
        for n in range(6)
    ]
    more = "  Move every card to the discards.\n  Set the tally to the number of flocks in the discards.\n"
    terms = "Terms:\n  A flock is a set of 2 Birds of the same rank.\n"
    assert played(more + terms, cards)[1] == {("tally",): 3}


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ("Set the tally to the tally plus each player's life.", "keep only the last"),
        ("If a Heart and a Club are in your hand, gain 1 life.", "two choices"),
        ("For each player:\n      Draw a card.", "who does its steps"),
        ("Draw a card from your field.", "top card of the field, or any"),
        ("For each card in your hand:\n      Draw a card.\n      Discard it.", "the last step's card"),
        ("Turn every face-down card in a shut stack face up.", "one pile, or of all"),
        ("Take all the tokens on the first stack.", "each player to have tokens"),
        ("Choose an opponent.\n    Each other player pays 1 life to that player.", "each of them"),
        ("Each opponent takes 2 from your life.", "whether the taker gains"),
        ("Each player with the most life who is protected scores 1.", "best of all"),
        ("Discard your highest card.", "in a hand or in play"),
        ("Discard a card, then draw a card.\n    Score the discarded card's rank.", "another was drawn"),
        (
            "Draw 2 cards.\n    If your hand has more than 3 cards, gain that many life.",
            "counts something else",
        ),
    ],
)
def test_more_sentences_with_two_meanings_are_refused(own_game, steps, reason):
    (finding,) = lint_deck(own_game(f"{HEAD}  Each player:\n    {steps}\n"))
    assert reason in finding.message


def test_that_many_is_the_number_of_its_loop(played):
    more = "  Deal 3 cards to the void.\n  For each number from 4 to 5:\n    Add that many to the tally.\n"
    assert played("  Move 2 cards from the deck to the void.\n" + more)[1]["tally",] == 9


def test_the_bird_is_the_card_that_was_found_to_be_one(played):
    cards = [{"name": f"Bird {n}", "type": "bird", "rank": n, "suit": "x"} for n in range(1, 9)]
    more = "  Move every card to the void.\n  For each card in the void:\n    If it is a Bird:\n"
    assert played(more + "      Add the Bird's rank to the tally.\n", cards)[1]["tally",] == 36


def test_a_missing_field_matches_nothing_that_is_missing(own_game, logs):
    rules = (
        "Game: Mine, for 2 players.\nCards:\n  A card may have a suit, a word.\n"
        "  A card may have a rank, a number.\nTable:\n  The deck is a pile, seen by everyone.\n"
        "  The led suit is a suit.\n  The tally is a number.\n"
        "Play:\n  Gather every card into the deck.\n  For each card in the deck:\n"
        "    If its suit is the led suit, add 100 to the tally.\n"
        "    If its rank is the rank of the top card of the deck, add 10 to the tally.\n"
        "    If its suit is not the led suit, add 1 to the tally.\n  The game ends.\n"
    )
    cards = [{"name": "Zero", "rank": 0, "suit": "x"}, {"name": "Skip", "copies": 2}]
    (events,) = logs(own_game(rules, cards), 2)
    assert of_kind(events, "set")[-1]["to"] == {"number": 3}


def test_points_are_split_and_what_does_not_divide_is_lost(played):
    more = "  If every player has the same life, split 7 points among the players with the highest life.\n"
    assert [played(more)[1]["score", seat] for seat in range(3)] == [2, 2, 2]


def test_it_stays_clear_in_the_other_branch(played):
    more = (
        "  Each player:\n    For each card in your hand:\n      If its rank is 99:\n        Draw a card.\n"
        "      Otherwise, if its rank is more than 0, choose one:\n"
        '        "Drop": Move it to the void.\n'
    )
    assert len(moved(played(more)[0], "void")) == 6


def with_table(more, *lines):
    return HEAD.replace("Play:\n", "".join(f"  {line}\n" for line in lines) + "Play:\n") + more


def test_each_player_has_several_numbered_piles(own_game, logs):
    more = (
        "  Each player:\n    Deal a card to each of your slots whose number is at most 2.\n"
        "    If your slots are empty, add 100 to the tally.\n"
        "    While you can, move a card from your hand to one of your slots that is empty.\n"
        "    Move the top card of your second slot to the void.\n"
        "    Add the number of cards in your slots to the tally.\n"
    )
    (events,) = logs(own_game(with_table(more, "Each player has 3 slots, seen by everyone.")), 3)
    assert [event["from"] for event in moved(events, "void")] == ["slot 2"] * 3
    assert [event["from"] for event in moved(events, "slot 3")] == ["hand"] * 3
    assert of_kind(events, "set")[-1]["to"] == {"number": 6}


def test_a_face_down_card_that_was_looked_at_can_be_picked(own_game, logs):
    more = (
        "  Deal 4 cards to each player's row.\n  Each player looks at 2 cards in their row.\n"
        "  Each player discards a card from their row.\n"
    )
    games = logs(own_game(with_table(more, "Each player has a row, seen by nobody.")), 3, 10)
    known = [
        move["card"] in {shown["card"] for shown in of_kind(events, "show")}
        for events in games
        for move in moved(events, "discards")
    ]
    assert len(of_kind(games[0], "choice")) >= 3
    assert 12 < sum(known) < 28


def test_the_deal_passes(own_game, logs):
    more = "  Player 3 becomes the dealer.\n  The deal passes to the left.\n"
    (events,) = logs(own_game(with_table(more, "The dealer is a player.")), 3)
    assert [event["to"] for event in of_kind(events, "set")] == [{"player": 2}, {"player": 0}]


def test_the_kept_card_is_the_verbs_own(played):
    more = (
        "  Each player keeps a card from their hand.\n"
        "To keep (a card):\n  Draw a card.\n  Move the kept card to the void.\n"
    )
    events, _ = played(more)
    drawn = {event["card"] for event in moved(events, "hand")[-3:]}
    kept = {event["card"] for event in moved(events, "void")}
    assert (len(drawn), len(kept), drawn & kept) == (3, 3, set())


def test_counters_are_paid_onto_a_pile_and_taken_from_it(own_game, logs):
    more = (
        "  Each player pays 2 tokens to the second stack.\n"
        "  Player 3 takes all the tokens on the second stack.\n"
        "  For each stack:\n    Add its number to the tally.\n"
    )
    (events,) = logs(own_game(with_table(more, "Each player has tokens, starting at 5.")), 3)
    last = {(event["name"], *event["of"].values()): event["to"]["number"] for event in of_kind(events, "set")}
    assert [last["tokens", seat] for seat in range(3)] == [3, 3, 10]
    assert last["tally",] == 28


def test_a_column_is_tested_by_itself(own_game, logs):
    more = (
        "  Deal 6 cards from the deck to each player's grid.\n"
        "  Each player:\n    For each column in your grid:\n"
        "      If that column has 2 cards, add 1 to the tally.\n"
        "      If that column has 6 cards, add 100 to the tally.\n"
    )
    table = "Each player has a grid, seen by everyone, whose width is 3."
    (events,) = logs(own_game(with_table(more, table)), 3)
    assert of_kind(events, "set")[-1]["to"] == {"number": 9}
    refused = lint_deck(own_game(with_table(more + "      If that column is empty, score 1.\n", table)))
    assert "takes a column for a pile" in refused[0].message


def test_only_the_best_few_cards_break_a_tie(own_game, logs):
    ranks = {"a": (5, 5, 9, 1), "b": (5, 5, 9, 2), "c": (5, 5, 8, 7)}
    cards = [
        {"name": f"{suit}{at}", "rank": rank, "suit": suit}
        for suit, held in ranks.items()
        for at, rank in enumerate(held)
    ]
    deals = "".join(
        f"  Gather every card whose suit is {suit} into player {seat}'s hand.\n"
        for seat, suit in enumerate(("Clubs", "Hearts", "Spades"), 1)
    )
    suits = dict(zip("abc", ("Clubs", "Hearts", "Spades"), strict=True))
    rules = (
        f"{HEAD}{deals}  Each player with the highest showing wins.\nTerms:\n"
        "  A pair is a set of 2 cards of the same rank.\n"
        "  A player's showing is their best combination of 3 cards from their hand:\n"
        '    "Pair" is 1 pair.\n    Compare the cards by rank.\n'
    )
    (events,) = logs(own_game(rules, [card | {"suit": suits[card["suit"]]} for card in cards]), 3)
    assert events[-1]["winners"] == [0, 1]


def test_the_next_such_player_after_another(own_game, logs):
    more = (
        "  Player 2 becomes the dealer.\n  Player 3 becomes protected.\n"
        "  The first player to the dealer's left who is not protected becomes the dealer.\n"
    )
    (events,) = logs(own_game(with_table(more, "The dealer is a player.")), 3)
    assert of_kind(events, "set")[-1]["to"] == {"player": 0}


@pytest.mark.parametrize(
    ("sentence", "tally"),
    [
        ("Each player draws a card, then add 1 to the tally.", 1),
        ("Each player draws a card, then adds 1 to the tally.", 3),
        ("Each player must draw a card, then add 1 to the tally.", 3),
        ("All players draw a card, then add 1 to the tally.", 3),
        ("Add 2 to the tally for each card in all hands.", 12),
    ],
)
def test_a_command_after_each_player_is_done_once(played, sentence, tally):
    assert played(f"  {sentence}\n")[1]["tally",] == tally


def test_a_pile_is_turned_over(played):
    events, _ = played(
        "  Deal 3 cards from the deck to the discards.\n  Turn the discards over onto the void.\n"
    )
    dealt = [event["card"] for event in of_kind(events, "move") if event["to"] == "discards"]
    assert [event["card"] for event in moved(events, "void")] == dealt[::-1]


def test_the_lowest_who_qualifies_is_the_lowest_of_those_who_do(played):
    more = (
        "  Player 1 loses 3 life.\n  Player 2 loses 1 life.\n  Player 1 becomes protected.\n"
        "  The player with the lowest life who is not protected gains 10 life.\n"
    )
    assert played(more)[1]["life", 1] == 14


def test_it_is_the_card_that_was_just_given_a_name(own_game, logs):
    more = "  Repeat 2 times:\n    The top card of the deck becomes the loser.\n    Move it to the void.\n"
    (events,) = logs(own_game(with_table(more, "The loser is a card.")), 3)
    named = [event["to"]["card"] for event in of_kind(events, "set")]
    assert [event["card"] for event in moved(events, "void")] == named and len(set(named)) == 2


@pytest.mark.parametrize(
    "more",
    [
        "  Player 1:\n    Each other player pays 1 life to the dealer.\n",
        "  Repeat 2 times:\n    A random player becomes the dealer.\n  Each other player gains 1 life.\n",
    ],
)
def test_other_than_whom(own_game, more):
    (finding,) = lint_deck(own_game(with_table(more, "The dealer is a player.")))
    assert "other than whom" in finding.message


def test_a_number_that_may_go_below_0_pays_in_full(own_game, logs):
    table = "Each player has chips, starting at 0, which may go below 0."
    (events,) = logs(own_game(with_table("  Player 1 pays 3 chips to player 2.\n", table)), 3)
    assert [event["to"]["number"] for event in of_kind(events, "set")] == [-3, 3]
