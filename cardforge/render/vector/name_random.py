"""Random choices that depend only on a card's name."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class NameRandom:
    """Of Random's methods, only `random` gives the same numbers in every version of Python."""

    def __init__(self, name: str) -> None:
        self._random = Random(name).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random()

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._random() * len(choices))]
