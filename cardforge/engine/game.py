"""What every game offers. An action is an integer whose meaning is the game's own."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from copy import copy, deepcopy
from random import Random
from typing import Any, Self

from cardforge.engine.record import Record
from cardforge.model.cards import Card

#: `State.to_act` once the game has ended or been stopped.
OVER = -1


class IllegalAction(ValueError):
    pass


class Game(ABC):
    """A game's fixed facts, built once from its decks and options and never changed."""

    players: int
    #: The designs in play. States and records name a card by its index here.
    cards: Sequence[Card]

    @abstractmethod
    def start(self, rng: Random, record: Record) -> "State":
        """A new game, dealt and waiting for its first decision. All its chance comes from `rng`."""


class State(ABC):
    """A game in progress."""

    __slots__ = ("first", "record", "rng", "rounds", "to_act", "winners")

    def __init__(self, rng: Random, record: Record) -> None:
        self.rng = rng
        self.record = record
        #: The seat that must decide, or OVER.
        self.to_act = 0
        #: Empty until the game ends, and for a game that was stopped unfinished.
        self.winners: tuple[int, ...] = ()
        #: The first dealer or first player, from whom a playtest counts the seats.
        self.first = 0
        #: Rounds, hands or turns completed: the unit of the game's length.
        self.rounds = 0

    @abstractmethod
    def legal_actions(self) -> list[int]:
        """At least one action, without repeats; none once the game is over."""

    @abstractmethod
    def play(self, action: int) -> None:
        """Take an action known to be legal, and go on to the next decision."""

    @abstractmethod
    def view(self, seat: int) -> Any:
        """All that a seat may know, as a value that compares with == and shares no list with the state."""

    @abstractmethod
    def redeal(self, seat: int) -> None:
        """Deal afresh, with `self.rng`, all that `seat` cannot see.

        The result must not depend on where those cards were: sort them before shuffling.
        """

    @abstractmethod
    def census(self) -> Iterable[Hashable]:
        """Every card and stake, wherever it lies. It is the same collection all game."""

    def prospects(self, seat: int) -> float | None:
        """A guess at a seat's chance of winning, asked just after a round.

        A game that makes none is searched to its end.
        """
        return None

    def apply(self, action: int) -> None:
        """Take an action, or raise IllegalAction and change nothing."""
        if type(action) is not int or action not in self.legal_actions():
            raise IllegalAction(f"{action!r} is not a legal action now")
        self.play(action)

    def clone(self, rng: Random | None = None) -> Self:
        """An independent copy with a record of its own. It meets the same chance unless given `rng`."""
        twin = copy(self)
        twin.rng = rng or copy(self.rng)
        twin.record = Record()
        twin.detach()
        return twin

    def detach(self) -> None:
        """Replace each list that a shallow copy still shares. Writing this out is many times faster."""
        slots = [name for kind in type(self).__mro__ for name in getattr(kind, "__slots__", ())]
        for name in (*slots, *getattr(self, "__dict__", ())):
            value = getattr(self, name, None)
            if value is not None and not isinstance(value, Game | Random | Record):
                setattr(self, name, deepcopy(value))

    def imagine(self, seat: int, rng: Random) -> Self:
        """A copy that looks the same from `seat`, with everything hidden from it dealt afresh."""
        twin = self.clone(rng)
        twin.redeal(seat)
        return twin
