"""Lets Python follow a compiled game, for a built-in game's own measures and log events."""

from collections.abc import Sequence
from typing import Any, ClassVar

from cardforge.engine.record import Event, Record


class Watcher:
    """Made anew for each game. This one passes a log's events on, and watches nothing.

    Each name in `watched` gives notes, also in a game that is not logged, so each costs time:

        a verb's title             as it begins: its player, then its slots
        "after " and a title       the same, as it ends, before its triggers
        a stored number or name    as it changes: whose it is (0 for the table's), the new value, the old,
                                   and the new as abilities leave it
        a term that is a number    as a rule reads it: whose it is, and its value
        a combination              as players are ranked: a player, and their line of its list, from 1
        "round"                    as one begins: its number

    With "read " before it, a name gives no notes, and `Viewer` can read it.

    In a note, players count from 1 with 0 for none, a card is its number in `RulesGame.copies`, and a pile
    is its number in `Module.piles`.
    """

    watched: ClassVar[tuple[str, ...]] = ()

    def __init__(self, game: Any, record: Record) -> None:
        self.game, self.record = game, record
        #: The seat from which fairness is counted, where that is not whoever starts.
        self.first: int | None = None

    def note(self, name: str, *values: int) -> None:
        """There are always five values, of which the last may be unused."""

    def event(self, event: Event) -> None:
        """Only in a logged game, in order among the notes."""
        self.record.tell(**event)

    def move(self, card: int, column: int) -> None:
        """Just before a `move` event: the card's number, and its column from 0 if it has joined a grid."""

    def pause(self) -> None:
        """When a game that is stepped waits for a decision. Its next event is that `choice`."""

    @staticmethod
    def look(state: Any, view: Any) -> Any:
        """What the game's own words need in a view, as `View.own`."""

    def end(self, winners: Sequence[int]) -> None:
        """When the game is over, or stopped. `winners` are seats, from 0."""


class Listener(Watcher):
    """Its notes join the log's events."""

    def note(self, name: str, *values: int) -> None:
        self.record.tell("note", name=name, values=values)
