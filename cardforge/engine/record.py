"""What a game records while it is played, for the log and the verdicts."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

Event = dict[str, Any]


class Record:
    """Cards here are indexes into `Game.cards`."""

    __slots__ = ("dealt", "events", "lines", "measures", "scores", "usable")

    def __init__(self, logged: bool = False) -> None:
        #: None unless the game is logged, so that a state can skip building them.
        self.events: list[Event] | None = [] if logged else None
        #: By seat, the cards that chance first gave it. Card verdicts rest on this.
        self.dealt: list[set[int]] = []
        #: (card, index of ability) for each ability that had an effect, or could have been played.
        self.usable: set[tuple[int, int]] = set()
        #: The seats' scores after each round.
        self.scores: list[tuple[float, ...]] = []
        #: In a rules file, each line that was reached, and whether it was ever carried out.
        self.lines: dict[int, bool] = {}
        self.measures: dict[tuple[int | None, Hashable], list[float]] = {}

    def tell(self, event: str, **keys: Any) -> None:
        if self.events is not None:
            self.events.append({"event": event, **keys})

    def deal(self, hands: Iterable[Iterable[int]]) -> None:
        """Note the first deal; later ones are ignored."""
        if not self.dealt:
            self.dealt = [set(hand) for hand in hands]

    def score(self, totals: Sequence[float]) -> None:
        self.scores.append(tuple(totals))

    def measure(self, key: Hashable, amount: float, chances: float = 1, seat: int | None = None) -> None:
        """Add to one of the game's own measures: an amount out of so many chances.

        With `seat`, it is credited to the deck that sits there, under the key (deck's index, key).
        """
        sums = self.measures.setdefault((seat, key), [0, 0])
        sums[0] += amount
        sums[1] += chances


class Variant(NamedTuple):
    """How a game departs from its rules, in order to measure cards."""

    #: Whether some cards are left out and some picks are random, where the game allows.
    varied: bool = False
    #: A card, and the index of an ability that it is played without.
    blank: tuple[int, int] | None = None


PLAIN = Variant()


class Use(NamedTuple):
    """What became of one card in a rules game."""

    #: How often it was on offer beside another, and how often it was then taken.
    offered: int = 0
    taken: int = 0
    #: A bit for each name of a pile that it reached.
    piles: int = 0

    def joined(self, other: "Use") -> "Use":
        return Use(self.offered + other.offered, self.taken + other.taken, self.piles | other.piles)


class Result(NamedTuple):
    """How one game ended."""

    finished: bool
    winners: tuple[int, ...]
    first: int
    rounds: int
    decisions: int
    #: By seat, if the game keeps a score.
    scores: tuple[float, ...]
    record: Record
    #: Each action taken. A rules game gives them only when it is logged.
    actions: list[int]
    #: What stopped a rules game, and the line of the rule.
    fault: tuple[str, int] | None = None
    #: Whether it was too long for its log to hold all of it.
    cut: bool = False
    #: In a rules game: the rows of `rules.runtime.luck`, and the work that the game took.
    luck: bytes = b""
    work: int = 0
    uses: Mapping[int, Use] = {}
