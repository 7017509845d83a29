"""How the `heuristic` bot of a rules game is taught. Effort is counted in work, so a seed gives one bot."""

import json
from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from math import fsum, sqrt
from random import Random

from cardforge.model.results import Progress, no_progress
from cardforge.rules.play.machine import Machine
from cardforge.rules.runtime.features import MARK, OUTPUT
from cardforge.rules.runtime.memory import FOURS
from cardforge.system.cache import Cache, fingerprint

#: The work of all the teaching. A unit is about one step of a game.
WORK = 2_400_000_000
_SPELLS, _RATE, _LAST_RATE, _DOUBT, _SHARPNESS = 16, 0.004, 0.0002, 0.03, 4.0
#: After these spells, each set of features keeps only so many blocks. The critic, whose speed matters less,
#: keeps twice as many, and never fewer than this.
_KEPT, _CRITIC_KEEPS = {1: 40, 2: 24, 4: 16, 6: 12, 8: 8, 10: 6}, 16
#: A block is also dropped if it has less than this share of the best one's merit.
_LEAST_MERIT = 0.02
_FIRST_WEIGHT, _FIRST_OUTPUT = 0.05, 0.6
#: The most games of an examination, and its share of the work.
_GAMES, _EXAMINING = 2000, 0.015
#: The standard errors by which the bot must pass a random one.
_EVIDENCE = 2.5
_UNITS = 4 * FOURS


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
    place = machine.span("Net.weight", "Net.times")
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
            lesson = _teach(machine, Random(f"{seed}/learning"), lambda done: progress(task, done, _SPELLS))
        return json.dumps(vars(lesson) | {"weights": None}).encode() + b"\n" + lesson.weights

    facts, _, weights = (
        Cache().keep(fingerprint("bot", machine.fingerprint, seed, WORK), make).partition(b"\n")
    )
    return Lesson(**json.loads(facts) | {"weights": weights})


def _work(machine: Machine) -> int:
    """Beside a hand-written bot there is less to learn."""
    return WORK // 8 if machine.module.setting.own_bot else WORK


def _teach(machine: Machine, rng: Random, done: Callable[[int], None]) -> Lesson:
    done(0)
    seed, machine.weights = int(rng.random() * 2**30), b""
    _start_afresh(machine, rng)
    machine["Net.measuring"] = 1
    game = machine.run("practise", seed, 0, int(_work(machine) * _EXAMINING))
    machine.run("set_scales")
    for spell in range(_SPELLS):
        machine["Net.rate"] = _RATE + (_LAST_RATE - _RATE) * spell / (_SPELLS - 1)
        machine["Net.doubt"] = _DOUBT * (1 - spell / _SPELLS)
        game = machine.run("practise", seed, game, int(_work(machine) * (1 - 3 * _EXAMINING) / _SPELLS))
        if spell in _KEPT:
            _drop_features(machine, _KEPT[spell])
        done(spell + 1)
    games, wins, worth, variance = _examine(machine, seed + 2, at_random=False)
    _, random_wins, random_worth, random_variance = _examine(machine, seed + 2, at_random=True)
    better = worth - random_worth > _EVIDENCE * sqrt(variance + random_variance)
    return Lesson(bytes(machine.span("Net.weight", "Net.times")), game, games, wins, random_wins, better)


def _start_afresh(machine: Machine, rng: Random) -> None:
    learnt = machine.span("Net.learning", "Net.feature_row")
    learnt[:] = bytes(len(learnt))
    machine["Work.horizon"] = 0
    rows = machine.layout.constants["ROWS"]
    numbers = array("f", ((2 * rng.random() - 1) * _FIRST_WEIGHT for _ in range(rows * _UNITS)))
    first_rows = machine.array("Net.block", rows)
    for base, blocks in machine.module.blocks.items():
        for start, stop, outer, _ in blocks:
            if not outer:
                first_rows[base + start : base + stop] = array("i", [base + start]) * (stop - start)
        for at in range((base + OUTPUT) * _UNITS, (base + OUTPUT + 1) * _UNITS):
            numbers[at] *= _FIRST_OUTPUT / _FIRST_WEIGHT
    machine.array("Net.weight", len(numbers), "f")[:] = numbers
    machine.array("Net.scale", rows, "f")[:] = array("f", [1 / MARK]) * rows


def _drop_features(machine: Machine, kept: int) -> None:
    """Most features do not bear on a given decision. They cost time, and their weights are noise."""
    rows = machine.layout.constants["ROWS"]
    times, variance, sway = (
        machine.array(f"Net.{name}", rows, "f") for name in ("times", "variance", "sway")
    )
    dropped = machine.array("Net.dropped", rows)

    def merit(start: int, stop: int, cost: int, uses: float) -> float:
        """Its sway for what it costs. A feature that never varies could as well be left out."""
        shares = {row: times[row] / uses for row in range(start, stop) if times[row]}
        varying = fsum(share * (1 if variance[row] else max(0, 1 - share)) for row, share in shares.items())
        added = fsum(shares.values())
        return float(varying and sway[start] * varying / added / (max(1, added) + cost))

    for base, blocks in machine.module.blocks.items():
        if not times[base]:
            continue
        merits = {
            start: merit(base + start, base + stop, cost, times[base])
            for start, stop, outer, cost in blocks
            if not outer and not dropped[base + start]
        }
        best = sorted(merits, key=lambda start: -merits[start])[
            : kept if base else max(2 * kept, _CRITIC_KEEPS)
        ]
        best = [start for start in best if merits[start] > merits[best[0]] * _LEAST_MERIT]
        for start, stop, *_ in blocks:
            dropped[base + start] = not any(start <= each < stop for each in best)
    sway[:] = array("f", [0]) * rows


def _examine(machine: Machine, seed: int, *, at_random: bool) -> tuple[int, float, float, float]:
    """The games played, its share of wins, their mean worth to it, and the variance of that mean."""
    machine["Net.sharpness"] = _SHARPNESS
    games = machine.run("examine", seed, _GAMES, int(_work(machine) * _EXAMINING), at_random)
    wins, worth = (total / games for total in machine.array("Work.gain", 2, "f"))
    spread = machine.array("Work.gain_squared", 2, "f")[1] / games - worth * worth
    return games, wins, worth, max(spread, 1 / games**2) / games
