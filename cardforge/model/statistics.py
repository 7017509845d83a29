"""Running sums over games, and the intervals that they give."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from cardforge.model.results import Interval


def z_score(comparisons: int = 1) -> float:
    """The half-width, in standard errors, at which that many intervals all hold 95% of the time."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons))


def wilson(share: float, trials: float, z: float) -> Interval:
    if trials <= 0:
        return Interval(0.0, 0.0, 1.0)
    centre = (share + z * z / (2 * trials)) / (1 + z * z / trials)
    half = z * sqrt(max(0.0, share * (1 - share)) / trials + z * z / (4 * trials**2)) / (1 + z * z / trials)
    return Interval(share, max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half)))


@dataclass(slots=True)
class Ratio:
    """An amount out of a number of chances, summed one game at a time.

    What happens within a game is not independent, so the game is the unit of every interval.
    """

    games: int = 0
    amount: float = 0.0
    chances: float = 0.0
    _amount2: float = 0.0
    _chances2: float = 0.0
    _product: float = 0.0

    def add(self, amount: float, chances: float = 1.0) -> None:
        self.games += 1
        self.amount += amount
        self.chances += chances
        self._amount2 += amount * amount
        self._chances2 += chances * chances
        self._product += amount * chances

    def merge(self, other: "Ratio") -> None:
        self.games += other.games
        self.amount += other.amount
        self.chances += other.chances
        self._amount2 += other._amount2
        self._chances2 += other._chances2
        self._product += other._product

    @property
    def value(self) -> float:
        return self.amount / self.chances if self.chances else 0.0

    @property
    def variance(self) -> float:
        """Of `value`, by the delta method."""
        if self.games < 2 or not self.chances:
            return 0.0
        value = self.value
        residuals = self._amount2 - 2 * value * self._product + value * value * self._chances2
        return max(0.0, residuals) / self.chances**2 * self.games / (self.games - 1)

    def mean(self, comparisons: int = 1) -> Interval:
        """The interval of an average."""
        z = z_score(comparisons)
        # The first terms of Student's t, which matter when there are few games.
        freedom = max(1, self.games - 1)
        t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
        half = t * sqrt(self.variance)
        return Interval(self.value, self.value - half, self.value + half)

    def share(self, comparisons: int = 1) -> Interval:
        """The interval of a proportion: Wilson's, on as many trials as the games are really worth."""
        value, variance = self.value, self.variance
        if self.chances == self.games or self.games < 30 or variance < 1e-12:
            trials = float(self.games)
        else:
            trials = min(self.chances, value * (1 - value) / variance)
        return wilson(value, trials, z_score(comparisons))
