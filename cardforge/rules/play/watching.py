"""Lets Python follow a compiled game, for a built-in game's own measures and log events."""

from collections.abc import Sequence
from typing import ClassVar

from cardforge.engine.record import Event, Record
from cardforge.model.cards import Card


class Watcher:
    """Made anew for each game. This one passes a log's events on, and watches nothing.

    Each name in `watched` gives notes, also in a game that is not logged, so each costs time:

        a verb's title             as it begins: its player, then its slots
        "after " and a title       the same, as it ends, before its triggers
        a stored number or name    as it changes: whose it is (0 for the table's), the new value, the old
        a combination              as players are ranked: a player, and their line of its list, from 1
        "round"                    as one begins: its number

    In a note, players count from 1 with 0 for none, a card is its number in `copies`, and a pile is its
    number in `Module.piles`.
    """

    watched: ClassVar[tuple[str, ...]] = ()

    def __init__(self, copies: Sequence[Card], players: int, record: Record) -> None:
        #: By a card's number, its design. Number 0 is no card.
        self.copies, self.players, self.record = copies, players, record
        #: The seat from which fairness is counted, where that is not whoever starts.
        self.first: int | None = None

    def note(self, name: str, *values: int) -> None:
        """There are always five values, of which the last may be unused."""

    def event(self, event: Event) -> None:
        """Only in a logged game, in order among the notes."""
        self.record.tell(**event)

    def end(self, winners: Sequence[int]) -> None:
        """When the game is over, or stopped. `winners` are seats, from 0."""
