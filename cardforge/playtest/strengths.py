"""What each card of a run was measured to do."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardforge.model.results import Interval

#: How chance decides who has a card: it is picked at random, left out of a deck, or dealt.
Method = Literal["picked", "left out", "dealt"]
METHODS: tuple[Method, ...] = ("picked", "left out", "dealt")


class Effect(NamedTuple):
    value: float
    #: Its standard error.
    error: float

    def least(self, z: float) -> float:
        return self.value - z * self.error

    def interval(self, z: float, limit: float = float("inf")) -> Interval:
        return Interval(*(max(-limit, min(limit, self.least(each))) for each in (0, z, -z)))


@dataclass(frozen=True)
class Strengths:
    """Each effect is that of one copy, beyond that of the deck's middle card."""

    method: Method
    #: The deals, or else the games, that it rests on.
    trials: int
    #: Empty if the game keeps no score that tells who is winning.
    score: Mapping[str, Effect]
    wins: Mapping[str, Effect]
    #: The rest are in the terms of `effects`. This is the size of a usual result: its average and the
    #: spread that the cards leave unexplained, taken together.
    scale: float
    #: How much more often a side wins for each unit by which luck puts it ahead.
    wins_for_each: float
    #: What the middle card adds to having no card at all. Only leaving cards out shows that.
    typical: float
    #: What having both cards adds to what each does alone, and the scale where nobody has both.
    pairs: Mapping[tuple[str, str], Effect]
    pair_scales: Mapping[tuple[str, str], float]
    #: For one card or two, the number from 0 of an ordinary game that shows them.
    examples: Mapping[tuple[str, ...], int]

    @property
    def effects(self) -> Mapping[str, Effect]:
        """On the score, which takes far fewer games to measure, or else on winning."""
        return self.score or self.wins

    @property
    def ranking(self) -> list[str]:
        return sorted(self.effects, key=lambda name: -self.effects[name].value)
