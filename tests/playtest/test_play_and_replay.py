import json
import re

import pytest

from tests.decks import garden, saved

ALWAYS_FIRST = "1\n" * 3000


@pytest.fixture
def log(cardforge, tmp_path):
    saved(tmp_path / "deck", garden(), games={"plant": {"target": 10}})
    cardforge("playtest", "deck", "--players", 2, "--games", 3, "--log", "log.jsonl")
    return tmp_path / "log.jsonl"


@pytest.mark.parametrize("words", [
    "age --rule target=5 --players 3",
    "jo --rule stake=2",
    "age --game smiting --against jo --rule rows=1 --bots search --effort 50",
])  # fmt: skip
def test_a_person_plays_a_whole_game_and_it_replays(cardforge, words):
    result = cardforge("play", *words.split(), "--seed", 3, "--log", "log.jsonl", input=ALWAYS_FIRST)
    ending = result.stdout.splitlines()[-1]
    assert (result.exit_code, ending.endswith("wins.")) == (0, True)
    assert ending in cardforge("replay", "log.jsonl").stdout


def test_slips_never_end_the_game_and_help_is_at_hand(cardforge):
    slips = "\n0\n999\n-1\nbanana\n²\nq\nno\nhelp\nold iroko\ntable\n"
    result = cardforge("play", "age", "--seed", 1, "--rule", "target=1", input=slips + ALWAYS_FIRST)
    assert result.stdout.count("That is not one of the choices") == 6
    assert "Old Iroko: Exemplar, Tree, Growth 39" in result.stdout
    assert result.stdout.rstrip().endswith("wins.")


@pytest.mark.parametrize("typed", ["1\nquit\n", "1\n"])
def test_a_game_that_is_left_is_still_logged(cardforge, typed):
    assert cardforge("play", "age", "--log", "log.jsonl", input=typed).exit_code == 0
    assert "no winner" in cardforge("replay", "log.jsonl").stdout


def test_a_bots_cards_are_not_shown(cardforge):
    told = cardforge("play", "jo", "--seed", 1, "--log", "log.jsonl", input="1\n" * 5).stdout
    assert set(re.findall(r"bot 2 (?:draws|discards) (.*)", told)) == {"a card."}
    assert "a card." not in cardforge("replay", "log.jsonl").stdout


SELLING = """Game: Dig, for 2 players.
Cards:
  A card has gold, a number.
Table:
  The deck is a pile, seen by nobody.
  The market is a pile, seen by everyone.
  Each player has a hand, seen by its owner.
Play:
  Shuffle every card into the deck.
  Deal 4 cards to each player.
  Each player in turn:
    Sell a card from your hand.
  The player with the highest score wins.
To sell (a card):
  Score its gold.
  Move it to the market.
"""


def test_a_rules_game_shuffles_once_and_gives_the_values_of_the_cards_on_offer(cardforge, write_deck):
    ability = "When you sell this card, draw 2 cards."
    cards = [{"name": f"Urn {n}", "gold": 2 * n % 7 or n, "abilities": [ability]} for n in range(1, 9)]
    deck = write_deck(*cards, games=["dig"])
    (deck / "dig.rules").write_text(SELLING)
    told = cardforge("play", deck, "--bots", "random", "--seed", 1, input="").stdout
    offered = re.findall(r"\d\. Urn (\d) \(gold (\d)\)", told)
    assert len(offered) == 4 and all(int(gold) == cards[int(n) - 1]["gold"] for n, gold in offered)
    assert told.count("Shuffle the deck.") == told.count(ability) == 1


def test_a_game_without_abilities_shows_none_of_another_games(cardforge):
    told = cardforge("play", "jo", "--seed", 1, input="iron bell\nsilence\n").stdout
    assert "Iron Bell: " in told and "Ubiquity" in told.partition("Silence: ")[2]
    assert "extra damage" not in told and "Health" not in told


def test_people_pass_the_keyboard(cardforge):
    told = cardforge("play", "age", "--humans", 2, "--players", 3, "--seed", 1, input="1\n" * 12).stdout
    assert "At the table: Player 1, Player 2, Heuristic bot 3." in told
    assert "Pass the keyboard to Player 2" in told


def test_replay_tells_the_chosen_game(cardforge, log):
    first, second = (cardforge("replay", log, "--number", n).stdout for n in (1, 2))
    assert "opens:" in first
    assert "game 2 of 3; all follow the rules" in second
    assert first.splitlines()[1:9] != second.splitlines()[1:9]


def test_replay_says_when_the_deck_has_changed_or_gone(cardforge, log, tmp_path):
    saved(tmp_path / "deck", [{**garden()[0], "growth": 30}, *garden()[1:]], games={"plant": {"target": 10}})
    result = cardforge("replay", log)
    assert (result.exit_code, "Card 1: growth was 1, now 30" in result.stdout) == (0, True)
    (tmp_path / "deck" / "deck.yaml").unlink()
    assert "deck-not-found" in cardforge("replay", log).stdout


@pytest.mark.parametrize(("kind", "forged"), [
    ("place", {"card": "Card 99"}),
    ("score", {"points": [50, 0]}),
    ("end", {"winners": []}),
    ("end", {"actions": [123456]}),
    ("end", {"actions": []}),
])  # fmt: skip
def test_a_forged_game_is_caught(cardforge, log, kind, forged):
    events = list(map(json.loads, log.read_text("utf-8").splitlines()))
    line = max(index for index, event in enumerate(events) if event["event"] == kind)
    events[line] |= forged
    log.write_text("\n".join(map(json.dumps, events)))
    result = cardforge("replay", log)
    assert (result.exit_code, "log-mismatch" in result.stderr) == (1, True)
    assert "actions" in forged or f"log.jsonl:{line + 1}:" in result.stderr


@pytest.mark.parametrize("spoil", [
    lambda text: b"",
    lambda text: text[: len(text) // 2],
    lambda text: b"\xff\x00" + text,
    lambda text: b"[]\n" + text,
    lambda text: text.replace(b'"seed"', b'"weed"'),
    lambda text: text.replace(b'"growth": 1}', b'"growth": "tall"}'),
    lambda text: text.replace(b'"exemplar"', b'"material"'),
    lambda text: text.replace(b'"format": 2', b'"format": 99'),
    lambda text: text.partition(b"\n")[2],
])  # fmt: skip
def test_a_damaged_log_is_refused_in_words(cardforge, log, spoil):
    log.write_bytes(spoil(log.read_bytes()))
    result = cardforge("replay", log)
    assert (result.exit_code, "log.jsonl" in result.stderr, "help:" in result.stderr) == (1, True, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_log_saved_again_on_windows_replays(cardforge, log, encoding):
    log.write_text(log.read_text("utf-8") + "\n", encoding, newline="\r\n")
    assert cardforge("replay", log).exit_code == 0
