"""Plant's actions and phases as integers, and what a seat sees.

An action is a verb plus a card. Pile 2s is seat s's Ascend pile and pile 2s+1 its Descend pile.
"""

from functools import lru_cache
from typing import NamedTuple

ASCEND, DESCEND = 0, 1
SIDES = ("Ascend", "Descend")

#: Each verb has room for this many designs, which is more than a deck may have.
VERB = 1 << 14
#: Verbs 0 to 9 place the card on that pile.
MOST_PILES = 10
DISCARD = MOST_PILES * VERB
PASS = DISCARD + VERB
#: From here, each ability on the card has one verb for each pile that it might target.
ENHANCE = PASS + VERB

OPEN_ASCEND, OPEN_DESCEND, FIRST, SECOND, THIRD, DISCARDING, RESPONDING = range(7)


def enhance(card: int, ability: int, pile: int) -> int:
    return ENHANCE + (ability * MOST_PILES + pile) * VERB + card


@lru_cache(maxsize=4096)
def enhance_parts(action: int) -> tuple[int, int, int]:
    """The card, the index of its ability, and the target pile."""
    verb, card = divmod(action - ENHANCE, VERB)
    return card, *divmod(verb, MOST_PILES)


class Pending(NamedTuple):
    """A third card or an Enhance that is waiting for responses. A third card has no ability."""

    seat: int
    card: int
    ability: int | None
    pile: int


class View(NamedTuple):
    seat: int
    hand: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    piles: tuple[tuple[int, ...], ...]
    discards: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    plant: int
    phase: int
    stack: tuple[Pending, ...]
    #: Whether this seat's next card ignores the Growth Score beneath it.
    unbound: bool
    turn: int
    dealer: int
    round: int
