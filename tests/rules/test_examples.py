"""The example games. expected.tsv has their means under random play on an independent interpreter."""

import csv
from fractions import Fraction
from itertools import chain, cycle, takewhile
from math import hypot
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest

from cardforge import lint_deck, testing
from cardforge.engine.chance import stream
from cardforge.engine.game import OVER
from cardforge.engine.record import Record
from cardforge.games import registry
from cardforge.playtest.match import Match
from cardforge.rules.play.whole_games import Table, play_whole
from cardforge.rules.stages import STAGES, stage

NAMES = ("forge", "kuhn", "hearts", "crazy-eights", "night-market", "freehold", "showdown")
ROWS = list(csv.DictReader((Path(__file__).parent / "expected.tsv").open(), delimiter="\t"))


def game_of(deck, players):
    return Match(next(iter(deck.games)), (deck,), {}, ("random",) * players, 1).create(0)


def figure(name, result):
    if name.startswith("score"):
        return result.scores[int(name[-1])]
    if name.startswith("win share"):
        return (int(name[-1]) in result.winners) / len(result.winners)
    return result.decisions if name.startswith("decisions") else result.rounds


@pytest.mark.parametrize(("name", "players"), sorted({(row["sample"], int(row["players"])) for row in ROWS}))
def test_random_play_gives_the_expected_means(example, name, players):
    games = 1000 if name == "freehold" else 4000
    tables = [Table(stream(1, number, "table"), ["random"] * players) for number in range(games)]
    results = list(play_whole(game_of(example(name), players), tables, 0, False))
    for row in (row for row in ROWS if (row["sample"], int(row["players"])) == (name, players)):
        values = [figure(row["figure"], result) for result in results]
        error = hypot(stdev(values) / games**0.5, (float(row["high"]) - float(row["low"])) / 3.92)
        assert abs(fmean(values) - float(row["mean"])) <= 3.3 * error, row


@pytest.mark.parametrize("name", NAMES)
def test_each_is_sound_and_passes_the_conformance_suite(example, short_lessons, monkeypatch, name):
    monkeypatch.setattr(testing, "_DECISIONS", 40)
    deck = example(name)
    assert [finding for finding in lint_deck(deck) if finding.severity != "note"] == []
    testing.check_conformance(registry.find(name, deck), deck, games=2)


@pytest.mark.parametrize("name", STAGES)
def test_each_stage_can_be_printed(example, name):
    deck = example("kuhn")
    spec = registry.find("kuhn", deck)
    text = "\n".join(stage(name, spec.file.text, deck, spec.options_for(deck), 2))
    assert {"parsed": "(at ", "checked": "play: ", "lowered": "play():", "wasm": "(func $play "}[name] in text


def mean_score(state):
    """The first seat's, over every way to play on."""
    if state.to_act == OVER:
        return Fraction(
            next(
                value["number"]
                for name, whose, value in state.view(0).values
                if (name, whose) == ("score", {"player": 0})
            )
        )
    twins = [(state.clone(), action) for action in state.legal_actions()]
    return sum(twin.apply(action) or mean_score(twin) for twin, action in twins) / len(twins)


def hand(state, seat):
    return [card.name for pile in state.view(seat).piles if pile[:2] == ("hand", seat) for card in pile.cards]


def test_kuhns_first_seat_averages_an_eighth_as_in_openspiel(example):
    from open_spiel.python import policy
    from open_spiel.python.algorithms.expected_game_score import policy_value
    from pyspiel import load_game

    game, deals = game_of(example("kuhn"), 2), {}
    for seed in range(60):
        state = game.start(Random(seed), Record())
        deals[(*hand(state, 0), *hand(state, 1))] = mean_score(state)
    theirs = load_game("kuhn_poker")
    expected = policy_value(theirs.new_initial_state(), [policy.UniformRandomPolicy(theirs)] * 2)[0]
    assert len(deals) == 6
    assert sum(deals.values()) / 6 == Fraction(1, 8) == pytest.approx(expected)


def test_hearts_allows_the_same_moves_as_openspiel_deal_for_deal(example):
    from pyspiel import load_game

    deck, rng = example("hearts"), Random(1)
    number = {
        card.name: 4 * (card.fields["rank"] - 2) + "CDHS".index(card.fields["suit"][0]) for card in deck.cards
    }
    game, theirs, deals = game_of(deck, 4), load_game("hearts"), 0
    while deals < 60:
        state = game.start(rng, record := Record(logged=True))
        # Left, right, across and not at all, as OpenSpiel numbers them.
        for passing in takewhile(lambda _, state=state: state.to_act != OVER, cycle((1, 3, 2, 0))):
            other = theirs.new_initial_state()
            other.apply_action(passing)
            dealt = [event for event in record.events if event.get("how") == "deal"][-52:]
            for cards in zip(
                *([each for each in dealt if each["to_seat"] == seat] for seat in range(4)), strict=True
            ):
                for event in cards:
                    other.apply_action(number[event["card"]])
            # Players pass at the same time, and the two programs ask them in different orders.
            passed = [[], [], [], []]
            for _ in range(12 if passing else 0):
                offered, seat = offers(state, number), state.to_act
                passed[seat].append((sorted(offered), card := rng.choice(sorted(offered))))
                state.apply(offered[card])
            for cards, card in chain(*passed):
                assert cards == other.legal_actions()
                other.apply_action(card)
            while not other.is_terminal():
                card, *more = other.legal_actions()
                if more:
                    offered = offers(state, number)
                    assert (state.to_act, sorted(offered)) == (other.current_player(), [card, *more])
                    state.apply(offered[card := rng.choice(sorted(offered))])
                other.apply_action(card)
            deals += 1


def offers(state, number):
    return {number[option["of"][0]["card"]]: action for action, option in state.options.items()}
