"""Seeding, shuffling and roll-offs.

Only `Random.random` is used, since it is the one stream that Python keeps the same in every version,
and a saved log must replay.
"""

from collections.abc import Iterable, MutableSequence
from math import trunc
from random import Random
from typing import Any


def stream(seed: int, game: int, who: str | int) -> Random:
    """The random stream of the table or of one seat, in one game of a run."""
    return Random(f"{seed}/{game}/{who}")


def shuffle(cards: MutableSequence[Any], rng: Random) -> None:
    random = rng.random
    for last in range(len(cards) - 1, 0, -1):
        other = trunc(random() * (last + 1))
        cards[last], cards[other] = cards[other], cards[last]


def roll_off(seats: Iterable[int], sides: int, rng: Random, *, lowest: bool = False) -> int:
    """Everyone rolls, and tied players roll again."""
    rolling = list(seats)
    while len(rolling) > 1:
        rolls = [int(rng.random() * sides) for _ in rolling]
        best = min(rolls) if lowest else max(rolls)
        rolling = [seat for seat, roll in zip(rolling, rolls, strict=True) if roll == best]
    return rolling[0]
