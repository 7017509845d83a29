"""The turn loop."""

from collections.abc import Sequence
from itertools import repeat
from math import trunc

from cardforge.engine.bot import Bot, RandomBot, Seat
from cardforge.engine.game import OVER, IllegalAction, State

#: A game whose own rules never stop it is stopped here, as unfinished.
MOST_DECISIONS = 2_000_000


def play_out(state: State, bots: Sequence[Bot], taken: list[int]) -> None:
    """Play to the end, adding each action to `taken`."""
    seats = [Seat(state, number) for number in range(len(bots))]
    legal_actions, play, note = state.legal_actions, state.play, taken.append
    # A random bot's choice is always legal, so making it here saves a call and a check.
    dice = [bot.rng.random if type(bot) is RandomBot else None for bot in bots]
    for _ in repeat(None, MOST_DECISIONS):
        number = state.to_act
        if number == OVER:
            return
        actions = legal_actions()
        if (choices := len(actions)) == 1:
            action = actions[0]
        elif random := dice[number]:
            action = actions[trunc(random() * choices)]
        else:
            action = bots[number].choose(seats[number], actions)
            if action not in actions:
                raise IllegalAction(f"{type(bots[number]).__name__} chose {action!r}, which is not legal")
        play(action)
        note(action)
