"""How the `heuristic` bot of a rules game is taught. Effort is counted in work, so a seed gives one bot."""

import json
from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from math import sqrt
from random import Random

from cardforge.model.results import Progress, no_progress
from cardforge.rules.play.machine import Machine
from cardforge.rules.runtime.memory import FOURS
from cardforge.system.cache import Cache, fingerprint

#: The work of all the teaching. A unit is about one step of a game.
WORK = 1_300_000_000
#: Training has bad starts, so several are each given a share of the work, and the best goes on.
_STARTS, _START_SHARE, _SPELLS = 3, 0.08, 14
_RATE, _LAST_RATE, _SHARPNESS = 0.004, 0.0005, 2.5
#: The most games of an examination, and its share of the work.
_GAMES, _EXAMINING = 2000, 0.025
#: The standard errors by which the bot must pass a random one.
_EVIDENCE = 2.5


@dataclass(frozen=True)
class Lesson:
    weights: bytes = field(repr=False)
    #: Its games of practice, and of examination against random players.
    practice: int
    games: int
    #: Its share of wins in those, and a random bot's in its place.
    wins: float
    random_wins: float
    #: Whether it does clearly better than a random bot, in wins or in the number that decides the winner.
    better: bool


def load_weights(machine: Machine, weights: bytes) -> bool:
    """False if they are for a game of another shape."""
    place = machine.span("Net.weight", "Net.squares")
    if len(weights) != len(place):
        return False
    with machine.reserved():
        if machine.weights is not weights:
            place[:] = machine.weights = weights
        machine["Net.sharpness"] = _SHARPNESS
    return True


def learn(machine: Machine, seed: int, progress: Progress = no_progress, task: str = "") -> Lesson:
    def make() -> bytes:
        with machine.reserved():
            lesson = _teach(
                machine, Random(f"{seed}/learning"), lambda done: progress(task, done, _STARTS + _SPELLS)
            )
        return json.dumps(vars(lesson) | {"weights": None}).encode() + b"\n" + lesson.weights

    settings = (WORK, _STARTS, _START_SHARE, _SPELLS, _RATE, _LAST_RATE, _SHARPNESS, _GAMES, _EXAMINING)
    facts, _, weights = (
        Cache().keep(fingerprint("bot", machine.fingerprint, seed, settings), make).partition(b"\n")
    )
    return Lesson(**json.loads(facts) | {"weights": weights})


def _teach(machine: Machine, rng: Random, done: Callable[[int], None]) -> Lesson:
    done(0)
    seed, weights, machine.weights = int(rng.random() * 2**30), machine.span("Net.weight", "Net.squares"), b""
    _measure_features(machine, seed)
    game, starts = 0, []
    for start in range(_STARTS):
        _fresh_weights(machine, rng)
        machine["Net.rate"] = _RATE
        game = machine.run("practise", seed, game, int(WORK * _START_SHARE))
        starts.append((_examine(machine, seed + 1, at_random=False)[2], bytes(weights)))
        done(start + 1)
    weights[:] = max(starts)[1]
    machine.run("reset_optimiser")
    share = 1 - _STARTS * _START_SHARE - (_STARTS + 3) * _EXAMINING
    for spell in range(_SPELLS):
        machine["Net.rate"] = _RATE + (_LAST_RATE - _RATE) * spell / (_SPELLS - 1)
        game = machine.run("practise", seed, game, int(WORK * share / _SPELLS))
        done(_STARTS + spell + 1)
    games, wins, worth, variance = _examine(machine, seed + 2, at_random=False)
    _, random_wins, random_worth, random_variance = _examine(machine, seed + 2, at_random=True)
    better = worth - random_worth > _EVIDENCE * sqrt(variance + random_variance)
    return Lesson(bytes(weights), game, games, wins, random_wins, better)


def _measure_features(machine: Machine, seed: int) -> None:
    """Each feature is scaled by its usual size in random play."""
    learnt = machine.span("Net.learning", "Net.feature_row")
    learnt[:] = bytes(len(learnt))
    machine["Net.measuring"], machine["Work.horizon"] = 1, 0
    machine.run("practise", seed + 3, 0, int(WORK * _EXAMINING))
    machine.run("set_scales")


def _fresh_weights(machine: Machine, rng: Random) -> None:
    width, rows = 4 * FOURS, machine.layout.constants["ROWS"]
    numbers = [(rng.random() - 0.5) * (0.1 if at < rows * width else 0.3) for at in range((rows + 2) * width)]
    # The first units are linear, and feed the options' values at once.
    numbers[(rows + 1) * width : (rows + 1) * width + 4] = [0.3] * 4
    machine.array("Net.weight", len(numbers), "f")[:] = array("f", numbers)
    machine.run("reset_optimiser")


def _examine(machine: Machine, seed: int, *, at_random: bool) -> tuple[int, float, float, float]:
    """The games played, its share of wins, their mean worth to it, and the variance of that mean."""
    machine["Net.sharpness"] = _SHARPNESS
    games = machine.run("examine", seed, _GAMES, int(WORK * _EXAMINING), at_random)
    wins, worth = (total / games for total in machine.array("Work.gain", 2, "f"))
    spread = machine.array("Work.gain_squared", 2, "f")[1] / games - worth * worth
    return games, wins, worth, max(spread, 1 / games**2) / games
