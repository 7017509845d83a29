import json
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from cardforge.engine.draws import chances_by_draw

CARDS = """Name,Type,Copies,Cost,Power
Imp,Beast,4,1,1D4
Ogre,Beast,3,5,2D6
Zap,Spell,3,2,
Salt and Pepper,Spell,2,9,
"""


@pytest.fixture
def odds(cardforge):
    Path("cards.csv").write_text(CARDS)
    return lambda *words: cardforge("odds", "cards.csv", *words)


@pytest.mark.parametrize("seed", range(25))
def test_overlapping_wishes_are_counted_as_by_listing_every_draw(seed):
    rng = Random(seed)
    needed = [rng.randint(0, 2) for _ in range(rng.randint(1, 3))]
    deck = [tuple(rng.random() < 0.4 for _ in needed) for _ in range(9)]
    counted = chances_by_draw({meets: deck.count(meets) for meets in deck}, needed, 5)
    for size, chance in enumerate(counted):
        draws = list(combinations(deck, size))
        good = sum(all(sum(card[at] for card in draw) >= k for at, k in enumerate(needed)) for draw in draws)
        assert chance == Fraction(good, len(draws))


@pytest.mark.parametrize(
    ("where", "copies"),
    [
        ("cost<=3", 7),
        ("Cost ≥ 5", 5),
        ("beast", 7),
        ("Salt and Pepper", 2),
        ("type=spell and cost<9", 3),
        ("Imp or Zap", 7),
        ("type != beast", 5),
        ("power>3", 3),
    ],
)
def test_a_spreadsheet_with_no_game_has_odds(odds, where, copies):
    assert json.loads(odds("--draw", 1, "--where", where, "--json").stdout)["chance"] == copies / 12


def test_together_and_alone(odds):
    words = ("--draw", 3, "--where", "Imp", "--at-least", 2, "--where", "Zap", "--at-least", 1)
    counted = json.loads(odds(*words, "--json").stdout)
    assert (counted["chance"], counted["by_draw"][:3]) == (18 / 220, [0, 0, 0])
    assert [each["chance"] for each in counted["conditions"]] == [52 / 220, 136 / 220]
    assert "is 8.2% (exactly 9 in 110)." in odds(*words).stdout


def test_the_cost_curve_counts_copies_and_shows_its_gaps(odds):
    spreads = json.loads(odds("--json", "--from", "cost<9").stdout)["spreads"]
    assert spreads["Cost"] == {"mean": 2.5, "copies": [[1, 4], [2, 3], [5, 3]]}
    rows = [line.split()[:2] for line in odds().stdout.partition("\nCost ")[2].splitlines()[2:6]]
    assert rows == [["1", "4"], ["2", "3"], ["3", "0"], ["4", "0"]]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (("--where", "cots<=3"), 'did you mean "cost"'),
        (("--where", "Ogr"), 'did you mean "Ogre"'),
        (("--where", "cost<=few"), '"few" is not a number'),
        (("--where", "type=spel"), 'did you mean "spell"'),
        (("--draw", 13), "more than the 12 cards"),
        (("--at-least", 2), "of which cards"),
        (("--where", "Imp", "--at-least", 1, "--at-least", 2), "one for each"),
        (("--where", "Imp") * 7, "limit of 6"),
    ],
)
def test_a_bad_question_is_refused_with_a_remedy(odds, words, told):
    result = odds(*words)
    assert (result.exit_code, told.lower() in result.stderr.lower()) == (2, True)


def test_one_x_among_the_costs_and_a_card_of_two_factions(cardforge):
    Path("x.csv").write_text('Name,Copies,Cost,Faction\nA,1,1,Sea\nB,2,3,"Sea, Wood"\nC,1,X,Seam\n')
    wheres = ("cost=<2", "faction=sea", "not faction=wood", "cost=X")
    runs = (cardforge("odds", "x.csv", "--draw", 1, "--where", where, "--json") for where in wheres)
    assert [json.loads(run.stdout)["chance"] for run in runs] == [1 / 4, 3 / 4, 2 / 4, 1 / 4]
    assert "having no number there: C." in cardforge("odds", "x.csv").stdout
