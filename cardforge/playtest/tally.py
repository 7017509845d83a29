"""The running totals of a match. Past a few megabytes, they do not grow with the number of games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from cardforge.engine.record import Use
from cardforge.model.results import Interval
from cardforge.model.statistics import Ratio, wilson, z_score
from cardforge.playtest.match import Key, Luck, Match, Outcome, ReadyMatch
from cardforge.playtest.strengths import Strengths

#: Games in which something must go unseen. What happens in 3% of games would show in 19 runs of 20.
ENOUGH = 100
#: The bytes of luck that are kept from ordinary games and from further ones, and the endings that are.
_MOST_LUCK, _MOST_ENDINGS = 12 * 2**20, 200


@dataclass
class Tally:
    match: Match
    #: How many player counts are judged along with it, which widens its intervals.
    among: int = 1
    games: int = 0
    unfinished: int = 0
    rounds: int = 0
    decisions: int = 0
    #: Finished games, by their length.
    lengths: Counter[int] = field(default_factory=Counter)
    measures: dict[Key, Ratio] = field(default_factory=dict)
    usable: set[tuple[str, int]] = field(default_factory=set)
    #: In a rules file, each line that was reached, and whether it was ever carried out.
    lines: dict[int, bool] = field(default_factory=dict)
    #: By what stopped them and at which line: how many games, and the number of the first, from 1.
    faults: dict[tuple[str, int], tuple[int, int]] = field(default_factory=dict)

    #: The number, from 1, of the first game that did not end.
    first_unfinished: int = 0
    work: int = 0
    endings: list[object] = field(default_factory=list)
    #: By design.
    uses: dict[int, Use] = field(default_factory=dict)
    #: The varied games that were played only to measure cards. They are in no other total.
    further: int = 0
    luck: list[Luck] = field(default_factory=list)
    luck_bytes: Counter[bool] = field(default_factory=Counter)
    #: What `luck` shows, once that has been worked out.
    strengths: list[Strengths] | None = None
    #: The abilities that were found to change nothing.
    idle: list[tuple[str, int]] = field(default_factory=list)

    def add_further(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            self.further += 1
            self._keep(outcome.luck)

    def _keep(self, luck: Luck | None) -> None:
        if luck and self.luck_bytes[luck.varied] < _MOST_LUCK:
            self.luck.append(luck)
            self.luck_bytes[luck.varied] += len(luck.rows) + 300
            self.strengths = None

    @property
    def is_full(self) -> bool:
        return self.luck_bytes[True] >= _MOST_LUCK

    @cached_property
    def names(self) -> list[str]:
        """Of the designs, as the game numbers them."""
        return [card.name for card in self.match.create(0).cards]

    def use_of(self, name: str) -> Use:
        return self.uses.get(self.names.index(name), Use())

    def taken(self, name: str) -> float:
        """The share of its offers in which a card was taken."""
        use = self.use_of(name)
        return use.taken / max(1, use.offered)

    def add(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            self.games += 1
            self.work += outcome.work
            self._keep(outcome.luck)
            self.endings += [outcome.ending] * (self.games <= _MOST_ENDINGS)
            self.first_unfinished = self.first_unfinished or self.games * (not outcome.finished)
            for design, use in outcome.uses.items():
                self.uses[design] = use.joined(self.uses.get(design, Use()))
            self.unfinished += not outcome.finished
            self.rounds += outcome.rounds
            self.decisions += outcome.decisions
            self.usable |= outcome.usable
            for line, done in outcome.lines.items():
                self.lines[line] = done or self.lines.get(line, False)
            if outcome.fault:
                games, first = self.faults.get(outcome.fault, (0, self.games))
                self.faults[outcome.fault] = games + 1, first
            if outcome.finished:
                self.lengths[outcome.rounds] += 1
            for key, (amount, chances) in outcome.measures.items():
                (self.measures.get(key) or self.measures.setdefault(key, Ratio())).add(amount, chances)

    def __getitem__(self, key: Key) -> Ratio:
        return self.measures.get(key) or Ratio()

    @cached_property
    def usable_at_random(self) -> set[tuple[str, int]]:
        """A self-taught bot may shun a card whose ability works, so random players try it too."""
        if not self.match.lesson:
            return set()
        ready = ReadyMatch(replace(self.match, bots=("random",) * self.match.players))
        return {each for outcome in ready.play(range(64)) for each in outcome.usable}

    @property
    def finished(self) -> int:
        return self.games - self.unfinished

    @property
    def fair(self) -> float:
        return 1 / self.match.places

    def seats(self) -> list[Interval]:
        """Each seat's share of the finished games, corrected for there being several seats."""
        players, finished = self.match.places, self.finished
        # With two seats there is only one comparison, since each mirrors the other.
        z = z_score((players if players > 2 else 1) * self.among)
        return [wilson(self["seat", n].amount / (finished or 1), finished, z) for n in range(players)]

    def deck_wins(self, side: int) -> Interval:
        """One of two decks' share of the finished games."""
        return wilson(self["deck", side].amount / (self.finished or 1), self.finished, z_score())

    def cards(self) -> dict[str, Interval]:
        """The win rate of those who were dealt each card, corrected for the number of cards."""
        names = [card.name for card in self.match.decks[0].designs if ("card", card.name) in self.measures]
        return {name: self["card", name].share(len(names) * self.among) for name in names}

    def length_at(self, fraction: float) -> int:
        """The length that this fraction of the finished games did not pass."""
        seen = 0
        for length in sorted(self.lengths):
            seen += self.lengths[length]
            if seen >= fraction * self.finished:
                return length
        return 0
