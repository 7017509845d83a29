"""Two versions of a deck on the same seeds, and which measures really moved."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, field
from math import sqrt

from cardforge.model.results import Interval, Progress
from cardforge.model.statistics import z_score
from cardforge.playtest.log import LogWriter
from cardforge.playtest.match import Key, Outcome
from cardforge.playtest.runner import Order, Runner
from cardforge.playtest.runs import Run, teach
from cardforge.system.workers import uninterrupted

#: Games of one version that wait for their twins. It bounds the memory.
STRIDE = 40
#: With fewer games in which a measure occurs, its interval cannot be trusted.
FEWEST = 20
_KINDS = ("unfinished", "length", "seat", "deck", "bot", "card")


@dataclass
class Paired:
    """The difference of two ratios over twin games. Luck that both games shared cancels out."""

    games: int = 0
    #: Of the old amount, the old chances, the new amount and the new chances.
    sums: list[float] = field(default_factory=lambda: [0.0] * 4)
    products: list[float] = field(default_factory=lambda: [0.0] * 16)

    def add(self, *values: float) -> None:
        self.games += 1
        self.sums = [total + value for total, value in zip(self.sums, values, strict=True)]
        crossed = (one * other for one in values for other in values)
        self.products = [total + value for total, value in zip(self.products, crossed, strict=True)]

    def change(self, comparisons: int) -> Interval | None:
        old, old_chances, new, new_chances = self.sums
        if not old_chances or not new_chances:
            return None
        old, new = old / old_chances, new / new_chances
        # The delta method.
        slopes = (-1 / old_chances, old / old_chances, 1 / new_chances, -new / new_chances)
        crossed = (one * other for one in slopes for other in slopes)
        variance = sum(slope * product for slope, product in zip(crossed, self.products, strict=True))
        half = z_score(comparisons) * sqrt(max(0.0, variance) * self.games / max(1, self.games - 3))
        return Interval(new - old, new - old - half, new - old + half)


@dataclass(frozen=True)
class Move:
    key: Key
    old: float
    new: float
    change: Interval
    moved: bool


@dataclass
class Comparison:
    old: Run
    new: Run
    pairs: dict[Key, Paired] = field(default_factory=lambda: defaultdict(Paired))

    def add(self, olds: list[Outcome], news: list[Outcome]) -> None:
        self.old.tally.add(olds)
        self.new.tally.add(news)
        for old, new in zip(olds, news, strict=True):
            for key in {**old.measures, **new.measures}:
                if self._compares(key):
                    self.pairs[key].add(*old.measures.get(key, (0, 0)), *new.measures.get(key, (0, 0)))

    def _compares(self, key: Key) -> bool:
        match = self.new.match
        if key[0] in ("seat", "card"):
            mirrored = [("seat", place) for place in range(match.places - (match.places == 2), match.players)]
            return len(match.decks) == 1 and key not in mirrored
        if key[0] == "deck":
            return len(match.decks) > 1 and key[1] == 0
        return len(set(match.bots)) > 1 if key[0] == "bot" else key[0] in _KINDS

    def moves(self, edited: Collection[str], tables: int) -> list[Move]:
        """The general measures, those of the edited cards, and those of any other card that moved."""
        moves = []
        for key in sorted(self.pairs, key=lambda key: (_KINDS.index(str(key[0])), str(key))):
            pair = self.pairs[key]
            expected = key[0] != "card" or key[1] in edited
            # Cards that nobody touched are many, so they are held to a stricter test of their own.
            family = sum((k[0] != "card" or k[1] in edited) == expected for k in self.pairs)
            if (change := pair.change(2 * family * tables)) is None:
                continue
            moved = pair.games >= FEWEST and (change.low > 1e-9 or change.high < -1e-9)
            if moved or expected:
                moves.append(Move(key, self.old.tally[key].value, self.new.tally[key].value, change, moved))
        return moves


def play_pairs(
    runner: Runner, comparisons: list[Comparison], games: int, progress: Progress, log: LogWriter | None
) -> None:
    task, total = f"Playing both decks at {comparisons[0].new.match.spec.title}", games * len(comparisons)
    teach(runner, [run.tally for each in comparisons for run in (each.old, each.new)], progress)
    strides = -(-games // STRIDE)
    orders = (
        Order(run.match, range(start, min(games, start + STRIDE)), bool(log) and run is comparison.new)
        for comparison in comparisons
        for start in range(0, games, STRIDE)
        for run in (comparison.old, comparison.new)
    )
    olds: list[Outcome] = []
    progress(task, 0, total)
    with closing(runner.play(orders)) as batches:
        for index, outcomes in batches:
            if index % 2 == 0:
                olds += outcomes
                continue
            comparison = comparisons[index // 2 // strides]
            with uninterrupted():
                comparison.add(olds[: len(outcomes)], outcomes)
                if log:
                    log.write_all(comparison.new.match, outcomes)
            del olds[: len(outcomes)]
            progress(task, sum(each.new.tally.games for each in comparisons), total)
