"""Plain values that games and playtests hand to the terminal, the rulebook and the report."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from cardforge.model.findings import Finding

#: Told what is being done, how much of it is done, and how much there is in all.
Progress = Callable[[str, int, int], None]


def no_progress(task: str, done: int, total: int) -> None:
    """The Progress of a caller who does not watch."""


@dataclass(frozen=True, slots=True)
class Interval:
    """An estimate, and the range in which the true value very likely lies."""

    value: float
    low: float
    high: float

    @property
    def doubt(self) -> float:
        """How far the true value may lie from the estimate, on its wider side."""
        return max(self.high - self.value, self.value - self.low)

    def beyond(self, centre: float, margin: float) -> bool:
        """Whether all of it lies more than `margin` from `centre`."""
        return self.low > centre + margin or self.high < centre - margin


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


@dataclass(frozen=True, slots=True)
class Bars:
    """Labelled estimates with their intervals. `fair` is where they would all lie if nothing mattered."""

    title: str
    axis: str
    rows: tuple[tuple[str, Interval], ...]
    shares: bool = True
    fair: float | None = None
    #: How far from `fair` an interval must lie to earn a warning.
    tolerance: float | None = None
    note: str = ""


@dataclass(frozen=True, slots=True)
class Series:
    """Named lines of estimates over a common axis."""

    title: str
    x_axis: str
    y_axis: str
    lines: tuple[tuple[str, tuple[tuple[float, Interval], ...]], ...]
    shares: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True)
class Matrix:
    """How often the deck of each row beats the deck of each column. None where there is no such figure."""

    names: tuple[str, ...]
    cells: tuple[tuple[Interval | None, ...], ...]


@dataclass(frozen=True, slots=True)
class Answer:
    """A designer's question, answered in plain words."""

    question: str
    text: str
    mood: Literal["good", "bad", "unsure", "plain"] = "plain"


@dataclass(frozen=True, slots=True)
class Review:
    """What some measures say: findings, answers, and the charts that show them."""

    findings: tuple[Finding, ...] = ()
    answers: tuple[Answer, ...] = ()
    charts: tuple[Bars | Series, ...] = ()


@dataclass(frozen=True, slots=True)
class Odds:
    """Exact counts of a game's deals. `ways` counts, out of `deals`, each named outcome."""

    deals: int
    ways: Mapping[str, int]
    table: Table
    findings: tuple[Finding, ...] = ()
    #: Further keys for `odds --json`.
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Spread:
    """How many copies have each value of a numeric field."""

    name: str
    copies: Mapping[float, int]
    mean: float
    #: The same in a few labelled ranges.
    bars: tuple[tuple[str, int], ...]
    #: The cards that have something other than a number there.
    left_out: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class DrawOdds:
    table: Table
    spreads: tuple[Spread, ...]


@dataclass(frozen=True, slots=True)
class RankedCard:
    name: str
    #: What one copy is worth beyond a typical card. There is no `score` in a game that keeps none.
    score: Interval | None
    wins: Interval
    #: Its cost, or whichever number the ranking sets its strength against.
    number: float | None
    mark: Literal["too strong", "underpriced", "weak", ""]
    #: In a market or a draft, the share of its offers in which it is taken.
    taken: float | None

    @property
    def warned(self) -> bool:
        return self.mark not in ("weak", "")

    @property
    def strength(self) -> Interval:
        return self.score or self.wins


@dataclass(frozen=True, slots=True)
class Ranking:
    cards: tuple[RankedCard, ...]
    score_name: str
    number_name: str
    #: The strength past which a card is too strong, unless cards are judged by their price.
    line: float | None
    note: str


@dataclass(frozen=True, slots=True)
class Story:
    """A game, or part of one, in words."""

    lines: tuple[str, ...]
    whole: bool


@dataclass(frozen=True, slots=True)
class Section:
    """One run of games, as the terminal and the report show it."""

    title: str
    summary: str
    notice: str
    review: Review
    table: Table
    #: What plays the same games again.
    command: str
    matrix: Matrix | None = None
    #: Further answers under their own titles, which only the report has room for.
    details: tuple[tuple[str, tuple[Answer, ...]], ...] = ()
    #: What was checked and what was not: of the abilities, and of the cards' strength.
    coverage: tuple[str, ...] = ()
    ranking: Ranking | None = None
    #: Whether its ranking stands for its game at the top of a report.
    leading: bool = False
