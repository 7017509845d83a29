"""As much of a `State` as a replay needs."""

from abc import ABC, abstractmethod
from random import Random

from cardforge.engine.game import IllegalAction
from cardforge.engine.record import Record


class ReplayedState(ABC):
    def __init__(self, rng: Random, record: Record) -> None:
        self.rng, self.record, self.tell = rng, record, record.tell
        self.to_act = self.rounds = 0
        self.winners: tuple[int, ...] = ()

    @abstractmethod
    def legal_actions(self) -> list[int]: ...

    @abstractmethod
    def play(self, action: int) -> None: ...

    def apply(self, action: int) -> None:
        if action not in self.legal_actions():
            raise IllegalAction(action)
        self.play(action)
