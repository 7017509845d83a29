"""The base class of bots, and the Seat that limits what a bot can see."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any

from cardforge.engine.game import Game, State


class Seat:
    """All that a bot or a person is given of a game in progress."""

    __slots__ = ("_state", "number")

    def __init__(self, state: State, number: int) -> None:
        self._state = state
        self.number = number

    def view(self) -> Any:
        return self._state.view(self.number)

    def imagine(self, rng: Random) -> State:
        """One way that the game might really stand, for all that this seat knows."""
        return self._state.imagine(self.number, rng)


class Bot(ABC):
    """Made anew for each seat of each game. It is not asked when only one action is legal."""

    def __init__(self, game: Game, rng: Random) -> None:
        self.game = game
        self.rng = rng

    @abstractmethod
    def choose(self, seat: Seat, actions: list[int]) -> int: ...

    def shortlist(self, seat: Seat, actions: list[int]) -> list[int]:
        """The actions that are worth a search's time, this bot's own choice first."""
        choice = self.choose(seat, actions)
        return [choice, *(action for action in actions if action != choice)]

    def suppose(self, seat: Seat, rng: Random) -> State:
        """An imagined game for a search to try. A bot that reads its opponents favours the likely ones."""
        return seat.imagine(rng)


class RandomBot(Bot):
    def choose(self, seat: Seat, actions: list[int]) -> int:
        return actions[int(self.rng.random() * len(actions))]
