"""Ubiquity's actions and phases as integers, and what a seat sees."""

from typing import NamedTuple

HAND, DRAFT, MOST_DISCARDS = 6, 3, 3

#: Discard no more, keep the card just drawn, or let a turn go by.
STAND = 0
DISSIPATE = 1
#: Plus the seat that is to deal.
NAME_DEALER = 2
#: Plus the card.
DISCARD = 16
#: Plus the Material that goes into the pot now: none to Breeze, what is owed to meet, more to bet or raise.
WAGER = 1 << 15

NAMING, DISCARDING, KEEPING, SWAPPING, BETTING = range(5)


class Wager(NamedTuple):
    """A decision in the betting, as the whole table saw it. `paid` is None for one who Dissipated."""

    seat: int
    pot: int
    owed: int
    #: The most that the player could have paid.
    most: int
    rivals: tuple[int, ...]
    paid: int | None = None


class Habits(NamedTuple):
    """What the table has seen of a player's betting in this game."""

    chances_to_bet: int = 0
    bets: int = 0


class View(NamedTuple):
    seat: int
    phase: int
    hand: tuple[int, ...]
    #: The card that this seat has just drawn and may discard.
    drawn: int | None
    #: This seat's own cards in the discard pile.
    discarded: tuple[int, ...]
    draft: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    stacks: tuple[int, ...]
    paid: tuple[int, ...]
    bets: tuple[int, ...]
    #: Who is still in the hand, from the dealer's left.
    live: tuple[int, ...]
    wagers: tuple[Wager, ...]
    habits: tuple[Habits, ...]
    dealer: int
    round: int
