from random import Random

from cardforge import playtest_deck
from cardforge.model.statistics import Ratio
from cardforge.playtest.match import Match, Outcome
from cardforge.playtest.tally import Tally
from cardforge.playtest.verdicts import verdicts
from tests.decks import band, card, deck_of, garden, parlour


def found(cards, game="plant", games=120, players=2, bots=("heuristic",), **rules):
    run = playtest_deck(
        deck_of(*cards), game=game, players=players, games=games, bots=bots, rules=rules, jobs=1
    )
    return {(f["severity"], f["code"], f["card"]) for f in run["findings"]}


def warnings(*args, **keys):
    return {(code, name) for severity, code, name in found(*args, **keys) if severity != "note"}


def test_a_sound_deck_gets_no_warning():
    assert warnings(garden(size=24), players=3, target=20) == set()


def test_games_that_are_stopped_with_the_lead_shared_are_told_to_break_ties():
    tally = Tally(Match("plant", (deck_of(*garden()),), {}, ("heuristic",) * 2, 1))
    tally.add(
        [
            Outcome(
                9, 1, False, {("unfinished",): (1, 1), ("shared lead",): (1, 1)}, frozenset(), None, {}, None
            )
        ]
    )
    finding = next(verdicts(tally))
    assert ("break a tie" in finding.help, finding.example.number) == (True, 1)


def test_a_card_that_wins_the_game_is_named():
    cards = [*garden(), card("Odd", "This card scores 40 extra points.", growth=6)]
    assert ("strong-card", "Odd") in warnings(cards, target=20)


def test_a_card_that_loses_the_game_is_named():
    cards = [card("Brute", copies=6, health="1D6", attack="3D8"), card("Dud", copies=2, health="1D4")]
    assert ("weak-card", "Dud") in warnings(cards, "smiting", games=300, columns=1, rows=1)


def test_an_endless_game_is_a_warning_and_not_an_error():
    assert warnings(garden(growth=5), games=10, max_rounds=3) == {("unfinished-games", None)}


def test_an_ability_is_called_unusable_only_after_enough_games():
    cards = garden({3: "This card scores 1 extra point for each other Dragon in its pile."})
    assert ("unusable-ability", "Card 3") in warnings(cards, target=8)
    assert ("unusable-ability", "Card 3") not in warnings(cards, games=30, target=8)


def test_a_seat_with_an_edge_is_named():
    assert ("seat-edge", None) in warnings(
        band(attack="9D8"), "smiting", columns=6, rows=1, opening_attacks=6
    )


def test_few_games_are_said_to_be_too_few():
    assert ("note", "too-few-games", None) in found(garden(size=24), games=10, players=3, target=10)


def test_luck_is_noted_when_skill_changes_nothing():
    cards = [card("Wall", health="1D20", copies=9)]
    assert ("note", "luck-decides", None) in found(cards, "smiting", bots=None)


def test_early_knock_outs_and_frequent_redeals_are_notes():
    assert ("note", "early-knock-outs", None) in found(parlour(), "ubiquity", games=30, players=3, stake=2)
    cards = [*garden(size=3), card("Clay", type="material", growth=2, copies=3)]
    assert ("note", "frequent-redeals", None) in found(cards, games=30, players=3, target=1, max_rounds=2)


def judged(games, first_wins, unfinished=0, rounds=5, leader=0.6, **thresholds):
    """The codes for a two-player run with exactly these results."""
    tally = Tally(Match("plant", (deck_of(*garden(), thresholds=thresholds),), {}, ("heuristic",) * 2, 1))
    for game in range(games):
        won, ended = game < games * first_wins, game < games - unfinished
        measures = {
            ("unfinished",): (not ended, 1),
            ("seat", 0): (won and ended, 1),
            ("seat", 1): (ended and not won, 1),
        }
        measures |= {("length",): (rounds, 1), ("leader",): (game < games * leader, 1)}
        tally.add([Outcome(rounds, 1, ended, measures, frozenset(), None, {}, None)])
    return {(each.severity, each.code) for each in verdicts(tally) if hasattr(each, "code")}


def test_a_seat_earns_a_warning_only_when_its_whole_interval_is_past_the_threshold():
    assert judged(1000, 0.52) == set()
    assert judged(1000, 0.57) == {("note", "seat-lean")}
    assert judged(1000, 0.59) == judged(1000, 0.41) == {("warning", "seat-edge")}
    assert judged(1000, 0.59, seat=8) == {("note", "seat-lean")}


def test_over_five_percent_unfinished_is_a_warning():
    assert judged(1000, 0.475, unfinished=50) == set()
    assert judged(1000, 0.475, unfinished=51) == {("warning", "unfinished-games")}


def test_long_games_and_a_runaway_leader_are_notes():
    assert judged(1000, 0.5, rounds=60, leader=0.95) == {("note", "long-games"), ("note", "runaway-leader")}


def test_intervals_hold_their_truth_when_trials_within_a_game_move_together():
    rng, held = Random(1), 0
    for _ in range(300):
        ratio = Ratio()
        for _ in range(100):
            trials = rng.randint(1, 4)
            ratio.add(trials * (rng.random() < 0.3), trials)
        held += ratio.share().low < 0.3 < ratio.share().high
    assert held >= 0.92 * 300
