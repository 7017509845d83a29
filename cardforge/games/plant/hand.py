"""A hand of Plant."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING

from cardforge.games.plant.moves import DISCARD, VERB

if TYPE_CHECKING:
    from cardforge.games.plant.abilities import Play
    from cardforge.games.plant.game import Plant

#: The moments at which an Enhance is played.
MOMENTS = ("turn", "placed", "enhance")
ON_TURN, ON_PLACING, ON_ENHANCE = range(3)

#: An ability as (card, index), the action that plays it, and its effect if that needs a target.
Offer = tuple[tuple[int, int], int, "Play | None"]


class Seating:
    """One seat's actions, by card. They are worked out once, since making an integer takes time."""

    __slots__ = ("above", "ascend", "below", "descend", "discard", "offers", "scored")

    def __init__(self, game: Plant, seat: int) -> None:
        self.scored, self.offers = game.scored, game.offers
        self.ascend = [2 * seat * VERB + card for card in range(game.scored + 1)]
        self.descend = [VERB + action for action in self.ascend]
        self.discard = [DISCARD + card for card in range(len(game.cards))]
        #: `Plant.above` and `Plant.below`, as actions on the Ascend pile.
        self.above = [self.ascend[card] for card in game.above]
        self.below = [self.ascend[card] for card in game.below]


class Hand:
    """Its different cards in order, and beside them their actions.

    Listing what a player may do is then a slice and not a loop, which halves the cost of a turn.
    """

    __slots__ = ("ascend", "descend", "different", "discard", "offers", "repeats", "seating")

    def __init__(self, seating: Seating, cards: list[int]) -> None:
        self.seating = seating
        different: list[int] = []
        repeats: list[int] = []
        ascend: list[int] = []
        descend: list[int] = []
        discard: list[int] = []
        self.different, self.repeats = different, repeats
        self.ascend, self.descend, self.discard = ascend, descend, discard
        #: By moment, the Enhance abilities in hand.
        self.offers: list[list[Offer]] = [[], [], []]
        scored, offers, last = seating.scored, seating.offers, -1
        for card in sorted(cards):
            if card == last:
                repeats.append(card)
                continue
            last = card
            different.append(card)
            discard.append(seating.discard[card])
            if card < scored:
                ascend.append(seating.ascend[card])
                descend.append(seating.descend[card])
            if card in offers:
                for moment, offer in offers[card]:
                    self.offers[moment].append(offer)

    def cards(self) -> list[int]:
        return sorted(self.different + self.repeats)

    def remove(self, card: int) -> None:
        if card in self.repeats:
            self.repeats.remove(card)
            return
        at, seating = bisect_left(self.different, card), self.seating
        del self.different[at], self.discard[at]
        if card < seating.scored:
            del self.ascend[at], self.descend[at]
        if card in seating.offers:
            for moment, offer in seating.offers[card]:
                self.offers[moment].remove(offer)

    def copy(self) -> Hand:
        twin = object.__new__(Hand)
        twin.seating, twin.different, twin.repeats = self.seating, self.different[:], self.repeats[:]
        twin.ascend, twin.descend, twin.discard = self.ascend[:], self.descend[:], self.discard[:]
        twin.offers = [offers[:] for offers in self.offers]
        return twin
