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


class Hand:
    """Sorted cards, and beside them the actions for each different card.

    Listing what a player may do is then a slice and not a loop, which halves the cost of a turn.
    """

    __slots__ = ("ascend", "cards", "descend", "discard", "enhances", "offers", "verb")

    def __init__(self, game: Plant, seat: int, cards: list[int]) -> None:
        self.cards = cards = sorted(cards)
        self.verb = verb = 2 * seat * VERB
        ascend: list[int] = []
        descend: list[int] = []
        discard: list[int] = []
        self.ascend, self.descend, self.discard = ascend, descend, discard
        self.enhances = enhances = game.offers
        #: By moment, the Enhance abilities in hand.
        self.offers: list[list[Offer]] = [[], [], []]
        scored, last = game.scored, -1
        for card in cards:
            if card != last:
                last = card
                discard.append(DISCARD + card)
                if card < scored:
                    ascend.append(verb + card)
                    descend.append(verb + VERB + card)
                if card in enhances:
                    for moment, offer in enhances[card]:
                        self.offers[moment].append(offer)

    def remove(self, card: int) -> None:
        cards = self.cards
        at = bisect_left(cards, card)
        del cards[at]
        if at == len(cards) or cards[at] != card:
            at = bisect_left(self.discard, DISCARD + card)
            del self.discard[at]
            if at < len(self.ascend):
                del self.ascend[at], self.descend[at]
            if card in self.enhances:
                for moment, offer in self.enhances[card]:
                    self.offers[moment].remove(offer)

    def copy(self) -> Hand:
        twin = object.__new__(Hand)
        twin.cards, twin.verb, twin.enhances = self.cards[:], self.verb, self.enhances
        twin.ascend, twin.descend, twin.discard = self.ascend[:], self.descend[:], self.discard[:]
        twin.offers = [offers[:] for offers in self.offers]
        return twin
