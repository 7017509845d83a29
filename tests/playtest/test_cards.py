"""What each card is measured to do, and what is then said of it."""

import json
import re
import shutil
from random import Random

import numpy as np
import pytest

from cardforge import playtest_deck
from cardforge.model.findings import Finding, grouped
from cardforge.playtest.cards.effects import effects_in, pairs_in
from cardforge.playtest.cards.samples import Samples
from tests.decks import card, deck_of, garden, saved

SELLING = """Game: Mine, for 2 players.
Cards:
  A card has a gold, a number.
Table:
  The deck is a pile, seen by nobody.
  Each player has a hand, seen by its owner.
  Each player has a stall, seen by everyone.
Play:
  Play 4 rounds:
    Gather every card into the deck, then shuffle the deck.
    Deal 5 cards from the deck to each player.
    Each player:
      Score a roll of D10.
      Repeat 5 times:
        Sell a card from your hand.
  The player with the {goal} score wins.
To sell (a card):
  Only if it is not a Rock.
  Move it to your stall, then score its gold.
"""
MARKET = """Game: Mine, for 2 players.
Cards:
  A card has a gold, a number.
  A card has a cost, a number.
Table:
  The market is a pile, seen by everyone.
  Each player has a stall, seen by everyone.
  Each player has coins, starting at 0.
Play:
  Gather every card into the market.
  Repeat 8 times:
    Each player in turn:
      Set your coins to a roll of D8.
      Buy a card from the market.
  The player with the highest score wins.
To buy (a card):
  Only if its cost is at most your coins.
  Move it to your stall, then score its gold.
"""
ARMIES = """Game: Mine, for 2 players.
Cards:
  A card has a gold, a number.
  Each player brings a deck.
Play:
  Each player scores the total gold in their deck plus a roll of D20.
  The player with the highest score wins.
"""


def wares(**special):
    cards = {f"Ware {letter}": {"gold": 2 + at % 3} for at, letter in enumerate("BCDEFGHJKLMN")} | special
    return [{"name": name, "type": "ware", "copies": 2, **keys} for name, keys in cards.items()]


@pytest.fixture
def game(tmp_path):
    def write(rules, cards, **keys):
        folder = saved(tmp_path / "mine", cards, games={"mine": {}}, types=["ware"], **keys)
        (folder / "mine.rules").write_text(rules.replace("{goal}", "highest"), "utf-8")
        return folder

    return write


def played(deck, bots=("random",), games=300, **keys):
    return playtest_deck(deck, players=2, games=games, bots=bots, jobs=1, **keys)


def said(run, severity):
    return {
        (each["code"], each["card"])
        for each in run["findings"]
        if each["severity"] == severity and each["card"]
    }


def score_of(run, name):
    return next(each["score"] for each in run["strengths"] if each["card"] == name)


ROCK = {"Rock": {"gold": 3}}


def test_a_dealt_card_is_worth_what_it_scores_and_one_that_does_nothing_is_named(game):
    run = played(game(SELLING, wares(Crown={"gold": 23}, **ROCK)))
    assert score_of(run, "Crown")["low"] < 20 < score_of(run, "Crown")["high"] < 21
    assert (said(run, "warning"), said(run, "note")) == (
        {("strong-card", "Crown")},
        {("useless-card", "Rock")},
    )
    assert run["coverage"]["smallest_effect"] < 1 and next(iter(run)) == "coverage"


def test_where_the_lowest_score_wins_a_costly_card_is_weak(game):
    run = played(game(SELLING.replace("{goal}", "lowest"), wares(Crown={"gold": 23}, **ROCK)))
    assert score_of(run, "Crown")["high"] < -19
    assert ("strong-card", "Crown") not in said(run, "warning")


def test_a_card_a_little_better_is_left_alone_and_the_threshold_moves_the_line(game):
    assert said(played(game(SELLING, wares(Crown={"gold": 5}, **ROCK))), "warning") == set()
    lenient = game(SELLING, wares(Crown={"gold": 12}, **ROCK), thresholds={"strength": 300, "card": 50})
    assert said(played(lenient), "warning") == set()


def test_a_pair_is_named_and_its_example_game_has_both(game, cardforge):
    ability = "When you sell this card, if there is a Lock in your stall or your hand, score 30."
    deck = game(SELLING, wares(Key={"gold": 3, "abilities": [ability]}, Lock={"gold": 3}, **ROCK))
    (finding,) = (each for each in played(deck)["findings"] if each["severity"] == "warning")
    assert finding["code"] == "strong-pair" and {"Key", "Lock"} <= set(finding["message"].split())
    number = finding["example"]["number"]
    cardforge("playtest", deck, "--bots", "random", "--games", number, "--jobs", 1, "--log", "log")
    events = [json.loads(line) for line in (deck.parent / "log").read_text().splitlines()]
    start = max(at for at, event in enumerate(events) if event["event"] == "start")
    first = [event for event in events[start:] if event.get("to") == "hand"][:10]
    assert any({"Key", "Lock"} <= {e["card"] for e in first if e["to_seat"] == seat} for seat in (0, 1))


def test_an_ability_that_changes_nothing_is_noted_and_one_that_does_is_not(game):
    rules = SELLING.replace("Play:", "  The noise is a number.\nPlay:")
    idle, useful = (f"When you sell this card, add 1 to {what}." for what in ("the noise", "your score"))
    cards = wares(Bell={"gold": 3, "abilities": [idle]}, Tip={"gold": 3, "abilities": [useful]}, **ROCK)
    assert {name for code, name in said(played(game(rules, cards)), "note") if code == "idle-ability"} == {
        "Bell"
    }


def test_a_card_that_everyone_brings_is_measured_by_leaving_it_out(game):
    run = played(game(ARMIES, wares(Giant={"gold": 15}, Ghost={"gold": 0})))
    assert {each["method"] for each in run["strengths"]} == {"left out"}
    assert score_of(run, "Giant")["low"] < 12 < score_of(run, "Giant")["high"]
    assert (said(run, "warning"), said(run, "note")) == (
        {("strong-card", "Giant")},
        {("useless-card", "Ghost")},
    )
    assert (run["games"], run["further_games"] >= 600) == (300, True)


@pytest.mark.whole_lessons
@pytest.mark.parametrize(("cost", "warned"), [(7, set()), (2, {("underpriced-card", "Gem")})])
def test_in_a_market_a_card_is_judged_by_its_price(game, monkeypatch, cost, warned):
    monkeypatch.setattr("cardforge.rules.play.teaching.WORK", 200_000_000)
    prices = {"Tin": (1, 1), "Iron": (3, 3), "Silver": (5, 5), "Gem": (cost, 7), "Idol": (8, 9)}
    cards = [{"name": n, "type": "ware", "copies": 16, "cost": c, "gold": g} for n, (c, g) in prices.items()]
    run = played(game(MARKET, cards), bots=("heuristic",))
    assert (run["strengths"][0]["method"], said(run, "warning")) == ("picked", warned)


@pytest.mark.whole_lessons
def test_a_pick_that_is_always_right_is_noted(game, monkeypatch):
    monkeypatch.setattr("cardforge.rules.play.teaching.WORK", 200_000_000)
    rules = MARKET.replace("  A card has a cost, a number.\n", "").replace(
        "  Only if its cost is at most your coins.\n", ""
    )
    rules = rules.replace("Set your coins to a roll of D8.", "Score a roll of D20.")
    cards = [
        {"name": n, "type": "ware", "copies": 20, "gold": g} for n, g in (("Tin", 1), ("Iron", 3), ("Gem", 5))
    ]
    assert ("always-right", "Gem") in said(played(game(rules, cards), bots=("heuristic",)), "note")


def test_more_games_are_played_only_while_a_card_is_in_doubt(game):
    clear, doubtful = (played(game(SELLING, wares(Crown={"gold": gold}, **ROCK))) for gold in (40, 6))
    assert clear["further_games"] < doubtful["further_games"]


def test_the_figures_do_not_depend_on_the_workers(game):
    deck = game(ARMIES, wares(Giant={"gold": 15}))
    assert played(deck, games=100) == playtest_deck(deck, players=2, games=100, bots=["random"], jobs=2)


def test_intervals_are_wider_when_several_player_counts_are_judged():
    deck, keys = (
        deck_of(*garden(), games={"plant": {"max_rounds": 3, "target": 1}}),
        {"bots": ["random"], "games": 40},
    )
    alone, among = (
        playtest_deck(deck, players=2, jobs=1, **keys),
        playtest_deck(deck, jobs=1, **keys)["runs"][0],
    )
    one, other = (run["cards"]["Card 1"] for run in (alone, among))
    assert (
        one["win_rate"] == other["win_rate"] and other["low"] < one["low"] < one["high"] < other["high"] <= 1
    )


def random_samples(rng, effect, deals=400):
    """The first of eight designs has the effect. A side's luck is shared by its game's deals."""
    amounts = np.array(
        [[[rng.randint(0, 2) for _ in range(8)] for _ in range(3)] for _ in range(deals)], float
    )
    luck = np.repeat([[rng.gauss(0, 3) for _ in range(3)] for _ in range(deals // 4)], 4, axis=0)
    scores = effect * amounts[:, :, 0] + luck
    return Samples("dealt", amounts, scores, scores * 0, np.arange(deals) // 4, np.arange(deals) % 4, True)


def test_intervals_hold_their_truth_and_no_pair_is_found_where_there_is_none():
    rng, held, pairs = Random(1), 0, []
    for _ in range(60):
        effects = effects_in(random_samples(rng, 4))
        found = effects.score.effects - effects.score.effects.mean()
        held += abs(found[0] - 4 * 7 / 8) < 1.96 * effects.score.errors[0]
        pairs += [pair.effect / pair.error for pair in pairs_in(effects)]
    assert held >= 53
    assert sum(each > 1.96 for each in pairs) <= 0.07 * len(pairs)


def test_findings_of_one_kind_are_grouped_and_the_urgent_come_first():
    idle = [Finding("warning", "unusable-ability", str(n), "", card=f"Card {n}") for n in range(30)]
    strong, note = Finding("warning", "strong-card", "", ""), Finding("note", "long-games", "", "")
    assert grouped([note, *idle, strong]) == [[strong], idle, [note]]


def test_the_terminal_opens_with_coverage_and_tells_like_warnings_once(game, cardforge):
    cards = wares(**ROCK) + [card(f"Odd {n}", "Whistle a tune.", type="ware", gold=3) for n in "XYZW"]
    cards[0]["text"] = "Smile."
    out = cardforge("playtest", game(SELLING, cards), "--bots", "random", "--games", 100, "--jobs", 1).stdout
    assert out.splitlines()[1].startswith(
        "0 of 4 abilities were played; 1 card has text that was not. The smallest edge"
    )
    assert (out.count('Whistle a tune." '), "3 more like it, on Odd Y, Odd Z and Odd W" in out) == (1, True)


def test_luck_is_not_blamed_where_one_seat_always_wins(game):
    rules = SELLING.replace("  The player with the {goal} score wins.", "  Player 1 wins.")
    run = playtest_deck(game(rules, wares(**ROCK)), games=100, bots=None, jobs=1)
    assert "luck-decides" not in [each["code"] for each in run["findings"]]
    run = playtest_deck(game(rules, wares(**ROCK)), games=100, bots=["random"], jobs=1)
    assert "seat-edge" in [each["code"] for each in run["findings"]]
    assert max(map(int, re.findall(r"(\d+)%", json.dumps(run["answers"])))) == 100


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_the_report_leads_with_what_to_change_and_reads_on_a_phone(game, cardforge, tmp_path):
    from playwright.sync_api import sync_playwright

    name = "The <Lost> Crown of the Seven Drowned Kings of the North"
    deck = game(SELLING, wares(**{name: {"gold": 23}}, **ROCK))
    cardforge("playtest", deck, "--bots", "random", "--games", 200, "--jobs", 1, "--report", "r.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 800})
        page.goto((tmp_path / "r.html").as_uri())
        assert re.match(
            rf"(?s)The cards have no .*It needs work.*Change this first.*{name}", page.inner_text("#summary")
        )
        first = page.locator(".ranking li").first
        assert name in first.inner_text() and first.locator("img").evaluate("each => each.naturalWidth") > 200
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        heights = "all => all.map(each => each.getBoundingClientRect().height)"
        assert (
            min(page.locator("svg text, .bars b, .ticks span").filter(has_text="0").evaluate_all(heights))
            >= 12
        )
        link = page.locator("#summary a", has_text="See a game").get_attribute("href")
        assert name in page.locator(f"{link} .watched").first.inner_text()
