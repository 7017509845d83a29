"""Information-set Monte Carlo search, for any game.

It imagines deals that fit its seat's view, and in each one tries every candidate action with the same
chance, letting the game's own bot play on to the end of the round. The weaker half of the candidates is
dropped until one is left.
"""

from math import ceil, log2, sqrt
from random import Random
from statistics import fmean, stdev

from cardforge.engine.bot import Bot, Seat
from cardforge.engine.game import OVER, Game, State

#: The moves that it may imagine for one decision.
EFFORT = 2000
#: What imagining one deal costs, in moves.
DEAL = 6
#: Moves for which two trials must run alike to show that nothing is hidden.
ALIKE = 10
#: A trial that has not ended by now is called even.
LONGEST_TRIAL = 5000


class OwnSearch(Bot):
    """A game's bot that has a faster search of its own, which it uses when it is given an effort."""

    effort = 0


class SearchBot(Bot):
    def __init__(self, game: Game, rng: Random, guide: Bot, effort: int = EFFORT) -> None:
        super().__init__(game, rng)
        self.guide = guide
        self.effort = effort
        self._spent = 0

    def choose(self, seat: Seat, actions: list[int]) -> int:
        habit, *others = self.guide.shortlist(seat, actions)
        #: For each other action, how much better than the guide's own choice it did in each deal.
        gains: dict[int, list[float]] = {action: [] for action in others}
        stages = ceil(log2(len(others) + 1))
        self._spent, last, settled = 0, None, False
        for stage in range(1, stages + 1):
            while self._spent < self.effort * stage / stages and not settled:
                followed = self._try_all(seat, habit, gains)
                # When two deals play out alike for so long, nothing is hidden and more would add nothing.
                settled, last = len(followed) >= ALIKE and followed == last, followed
            ranked = sorted(gains, key=lambda action: -fmean(gains[action] or [0]))
            gains = {action: gains[action] for action in ranked[: ceil(len(ranked) / 2)]}
        for action, gained in gains.items():
            # Trials are noisy and the guide is usually right, so it takes some evidence to overrule it.
            doubt = stdev(gained) / sqrt(len(gained)) if len(gained) > 1 else 0.0
            if gained and fmean(gained) > 0.5 * doubt + 1e-9:
                return action
        return habit

    def _try_all(self, seat: Seat, habit: int, gains: dict[int, list[float]]) -> list[int]:
        """Try each action in one more deal, and give the moves that followed the guide's choice."""
        world, chance = self.guide.suppose(seat, self.rng), self.rng.random()
        self._spent += DEAL
        usual, followed = self._trial(world, seat.number, habit, chance)
        for action, gained in gains.items():
            gained.append(self._trial(world, seat.number, action, chance)[0] - usual)
        return followed

    def _trial(self, world: State, me: int, action: int, chance: float) -> tuple[float, list[int]]:
        """The seat's chance of winning after this action, and the moves that followed it."""
        state = world.clone(Random(chance))
        seats = [Seat(state, number) for number in range(self.game.players)]
        rounds, taken, worth = state.rounds, list[int](), None
        state.play(action)
        while state.to_act != OVER and len(taken) < LONGEST_TRIAL:
            if state.rounds > rounds:
                rounds, worth = state.rounds, state.prospects(me)
                if worth is not None:
                    break
            actions = state.legal_actions()
            taken.append(actions[0] if len(actions) == 1 else self.guide.choose(seats[state.to_act], actions))
            state.play(taken[-1])
        self._spent += len(taken) + 1
        if worth is None:
            worth = (me in state.winners) / len(state.winners) if state.winners else 1 / self.game.players
        return worth, taken
