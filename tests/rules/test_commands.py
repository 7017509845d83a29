"""Every command that plays, with a rules file."""

import json
import pickle
import shutil

import pypdfium2
import pytest

from cardforge import load_deck, playtest_deck
from cardforge.jobs.steps.game_chapters import chapters

RANDOM = ("--bots", "random", "--players", 2, "--jobs", 1)
HIGH_CARD = """
    Game: High Card, for 2 players.
    Options:
      Head start: 9, from 0 to 20.
      Deal: one each or two each.
    Table:
      The stock is a pile, seen by nobody.
      Each player has a hand, seen by its owner.
    Cards:
      A card has a rank, a number.
    Play:
      Gather every card into the stock, then shuffle the stock.
      Deal 1 card from the stock to each player.
      If the deal is two each, deal 1 card from the stock to each player.
      Ruling: The <first> player is helped.
      The first player scores the head start.
      Each player scores the total rank in their hand.
      Each player with the highest score wins.
"""


@pytest.fixture
def copied(checkout, tmp_path):
    return lambda name, to=None: shutil.copytree(checkout / "examples" / name, tmp_path / (to or name))


def test_results_do_not_depend_on_the_number_of_jobs(example, short_lessons):
    asked = {"bots": ["search", "heuristic"], "games": 30}
    one, two = (playtest_deck(example("kuhn"), **asked, jobs=jobs) for jobs in (1, 2))
    assert one == two
    assert one["runs"][0]["scores"][0]["mean"] == -one["runs"][0]["scores"][1]["mean"]


def test_options_are_typed_and_change_the_game(cardforge, own_game):
    def scores(*more):
        played = json.loads(cardforge("playtest", folder, *RANDOM, "--json", *more).stdout)
        return [round(score["mean"]) for score in played["scores"]]

    folder = own_game(HIGH_CARD, deal="two_each")
    assert scores() == [23, 14]
    assert scores("--rule", "head_start=0", "--rule", "deal=one each") == [7, 7]
    assert "bad-option" in cardforge("playtest", folder, "--rule", "head_start=21").stderr


def test_rules_in_an_enclosing_cards_folder_override_a_built_in_game(cardforge, own_game, tmp_path):
    (tmp_path / "cards").mkdir()
    folder = own_game(HIGH_CARD, folder="cards/mine")
    (folder / "mine.rules").rename(tmp_path / "cards" / "plant.rules")
    assert "High Card" in cardforge("playtest", "mine", "--game", "plant", *RANDOM, "--games", 5).stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_as_people_save_it(own_game, encoding):
    folder = own_game(HIGH_CARD + "      Note: The caf\xe9’s own game.\n")
    clean = playtest_deck(folder, bots=["random"], games=20, jobs=1)["scores"]
    text = (folder / "mine.rules").read_text("utf-8").replace("\n  ", "\r\n\t• ").replace("'", "’")
    (folder / "mine.rules").write_bytes(text.encode(encoding))
    assert playtest_deck(folder, bots=["random"], games=20, jobs=1)["scores"] == clean


@pytest.mark.parametrize("name", ["forge", "night-market", "showdown", "crazy-eights"])
def test_a_log_replays_without_its_deck(cardforge, copied, short_lessons, name):
    folder = copied(name)
    cardforge(
        "playtest", folder, "--bots", "heuristic,random", "--games", 4, "--jobs", 1, "--log", "log.jsonl"
    )
    shutil.rmtree(folder)
    replayed = cardforge("replay", "log.jsonl", "--lines")
    assert "all follow the rules" in replayed.stdout, replayed.stderr
    assert "[line " in replayed.stdout


def test_a_move_is_logged_in_the_files_words_and_an_edited_log_is_caught(cardforge, copied, tmp_path):
    folder = copied("kuhn")
    cardforge("playtest", folder, *RANDOM, "--games", 1, "--log", "log.jsonl")
    text = (tmp_path / "log.jsonl").read_text("utf-8")
    dealt = next(event for event in map(json.loads, text.splitlines()) if event.get("how") == "deal")
    assert [dealt[key] for key in ("event", "from", "from_seat", "to", "to_seat")] == [
        "move",
        "stock",
        None,
        "hand",
        0,
    ]
    rules = folder / "kuhn.rules"
    rules.write_text(rules.read_text().replace("starting at 1", "starting at 2"))
    assert "kuhn.rules: was" in " ".join(cardforge("replay", "log.jsonl").stdout.split())
    (tmp_path / "log.jsonl").write_text(text.replace('"to_seat": 0', '"to_seat": 1'), "utf-8")
    assert "log-mismatch" in cardforge("replay", "log.jsonl").stderr


def test_the_log_of_a_game_that_never_ends_is_cut_and_replays(cardforge, own_game, tmp_path):
    step = (
        "      Take turns:\n"
        "        Draw 9 cards, then move every card from your hand to the stock.\n        You may score 1.\n"
    )
    folder = own_game(HIGH_CARD.replace("      Ruling:", step + "      Ruling:"))
    assert "endless-loop" in cardforge("playtest", folder, *RANDOM, "--games", 1, "--log", "log.jsonl").stdout
    assert len((tmp_path / "log.jsonl").read_text("utf-8").splitlines()) == 50_002
    assert "follows the rules" in cardforge("replay", "log.jsonl").stdout


def test_a_person_sees_their_own_cards_and_no_others(cardforge, copied, short_lessons, tmp_path):
    played = cardforge("play", copied("kuhn"), "--seed", 2, "--log", "log.jsonl", input="1\n1\n")
    events = map(json.loads, (tmp_path / "log.jsonl").read_text("utf-8").splitlines())
    mine, theirs = (event["card"] for event in events if event.get("how") == "deal")
    table = played.stdout.partition("your choice")[0]
    assert f"Hand: {mine}" in table
    assert theirs not in table
    assert "1. Check" in table
    assert "follows the rules" in cardforge("replay", "log.jsonl").stdout


def test_compare_names_the_edited_rule_and_what_it_moved(cardforge, own_game):
    old, new = own_game(HIGH_CARD, folder="old"), own_game(HIGH_CARD.replace("start: 9", "start: 0"))
    compared = json.loads(cardforge("compare", old, new, *RANDOM, "--json").stdout)
    assert [edit["key"] for edit in compared["edits"]] == ["mine.rules"]
    assert (
        next(each["measure"] for each in compared["runs"][0]["measures"] if each["moved"])
        == "Wins: the first player"
    )


def test_tune_mends_an_option_and_copies_the_rules(cardforge, own_game, tmp_path):
    folder = own_game(
        HIGH_CARD,
        [{"name": "Low", "rank": 4, "copies": 9}, {"name": "High", "rank": 5, "copies": 9}],
        head_start=1,
    )
    result = cardforge(
        "tune", folder, *RANDOM, "--seat-within", 5, "--card-within", 50, "--json", "-o", "tuned"
    )
    assert json.loads(result.stdout)["result"] == "mended"
    assert (tmp_path / "tuned" / "mine.rules").read_bytes() == (folder / "mine.rules").read_bytes()
    assert load_deck(tmp_path / "tuned").source.rules.keys() == {"mine"}


def test_build_sets_the_rules_as_a_chapter_with_their_options(cardforge, own_game, short_lessons, tmp_path):
    folder = own_game(HIGH_CARD, [{"name": "Low", "rank": 1}, {"name": "High", "rank": 5}], head_start=3)
    assert cardforge("build", folder, "--games", 10, "--jobs", 1).exit_code == 0
    book = pypdfium2.PdfDocument(tmp_path / "output" / "mine" / "rulebook.pdf")
    text = " ".join(" ".join(page.get_textpage().get_text_range() for page in book).split())
    assert "scores the head start (3)." in text
    assert "ruling the <first> player is helped." in text.lower()
    assert "High Card" in (tmp_path / "output" / "mine" / "playtest.html").read_text("utf-8")


def test_an_import_and_a_printed_pdf_keep_the_rules(cardforge, own_game, tmp_path):
    folder = own_game(HIGH_CARD, [{"name": "Low", "rank": 1}, {"name": "High", "rank": 5}])
    cardforge("print", folder, "-o", "cards.pdf")
    cardforge("import", folder, "-o", "copy")
    compared = json.loads(cardforge("compare", "cards.pdf", "copy", *RANDOM, "--games", 20, "--json").stdout)
    assert compared["edits"] == []
    assert compared["runs"][0]["old"]["scores"] == compared["runs"][0]["new"]["scores"]


def test_a_chapter_can_be_sent_to_another_process(own_game):
    (chapter,) = pickle.loads(pickle.dumps(chapters(load_deck(own_game(HIGH_CARD)))))
    assert (chapter.values["rules"].head_start, len(chapter.values["sections"])) == (9, 3)


def test_a_cooperative_game_has_a_difficulty(own_game):
    rules = HIGH_CARD.replace(
        "Each player with the highest score wins.", "If any player's score is at least 16, everyone wins."
    )
    answers = playtest_deck(own_game(rules), players=2, bots=["random"], games=2000, jobs=1)["answers"]
    assert answers["Does the game end?"].startswith("Yes")
    assert "Is it fair?" not in answers
    assert abs(int(answers["How hard is it?"].split()[3].rstrip("%")) - 54) <= 3


def test_every_game_of_a_log_replays_when_the_rules_gather_no_cards(cardforge, own_game):
    rules = "Game: Mine, for 2 players.\nTable:\n  The deck is a pile, seen by nobody.\n"
    folder = own_game(rules + "Play:\n  Shuffle the deck.\n  Everyone wins.\n")
    cardforge("playtest", folder, *RANDOM, "--games", 3, "--jobs", 1, "--log", "log.jsonl")
    assert "all follow the rules" in cardforge("replay", "log.jsonl").stdout
