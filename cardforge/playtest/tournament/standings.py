"""Who won each pairing, and the ranking that follows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from cardforge.model.deck import Deck
from cardforge.model.results import Interval
from cardforge.model.statistics import wilson, z_score
from cardforge.playtest.rules_verdicts import is_unsupported
from cardforge.playtest.runs import Run

Pair = tuple[int, int]


@dataclass
class Standings:
    """Decks are known by their places in `decks`. Every share is of finished games."""

    #: Their names differ.
    decks: Sequence[Deck]
    #: The earlier deck is first, in the key and in the match.
    runs: dict[Pair, Run]

    def run(self, deck: int, rival: int) -> Run:
        return self.runs[min(deck, rival), max(deck, rival)]

    def rivals(self, deck: int) -> list[int]:
        """Those against which it finished a game."""
        pairs = (pair for pair, run in self.runs.items() if deck in pair and run.tally.finished)
        return [sum(pair) - deck for pair in pairs]

    def judged(self, deck: int) -> list[int]:
        """Its rivals, without those against which the bot had not learnt to play."""
        return [rival for rival in self.rivals(deck) if not is_unsupported(self.run(deck, rival).tally)]

    def wins(self, deck: int, rival: int) -> Interval:
        return self.run(deck, rival).tally.deck_wins(int(deck > rival))

    def overall(self, deck: int) -> Interval:
        """Each rival counts alike, however many games against it finished."""
        rivals = self.rivals(deck)
        if not rivals:
            return Interval(0.0, 0.0, 1.0)
        trials = len(rivals) ** 2 / sum(1 / self.run(deck, rival).tally.finished for rival in rivals)
        return wilson(fmean(self.wins(deck, rival).value for rival in rivals), trials, z_score())

    @cached_property
    def ranking(self) -> list[int]:
        """Best first. A deck that finished no game is last."""
        return sorted(range(len(self.decks)), key=lambda n: (not self.rivals(n), -self.overall(n).value))

    def name(self, deck: int) -> str:
        return self.decks[deck].name
