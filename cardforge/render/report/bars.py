"""Where the dots and lines of a chart of intervals lie. The page draws them, so that labels can wrap."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor, log10

from cardforge.model.results import Interval


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    step: float

    def at(self, value: float) -> str:
        """From the left, for CSS."""
        return f"{100 * min(1, max(0, (value - self.low) / (self.high - self.low))):.1f}%"

    def between(self, low: float, high: float) -> str:
        return f"left: {self.at(low)}; right: calc(100% - {self.at(high)})"

    @property
    def ticks(self) -> list[float]:
        return [
            round(self.low + n * self.step, 9) + 0
            for n in range(round((self.high - self.low) / self.step) + 1)
        ]


def scale_for(intervals: Iterable[Interval], *more: float, shares: bool = False) -> Scale:
    """With two to four round ticks. One of shares stays between 0 and 1."""
    values = [*more, *(end for each in intervals for end in (each.low, each.high))]
    low, high = min(values), max(values)
    low, high = (max(0, low), min(1, high)) if shares else (low, high)
    span = max(high - low, 0.04 if shares else 0.01)
    steps = (each * 10.0 ** floor(log10(span / 3)) for each in (1, 2, 5, 10, 20, 50))
    step = next(each for each in steps if ceil(high / each - 1e-9) - floor(low / each + 1e-9) <= 3)
    first, last = floor(low / step + 1e-9), ceil(high / step - 1e-9)
    first, last = (
        (first, last) if last > first else (first - 1, last) if shares and high >= 1 else (first, last + 1)
    )
    return Scale(first * step, last * step, step)
