"""Two decks made ready for Smiting: the first player's designs, then the second's."""

from collections.abc import Sequence
from random import Random

from cardforge.engine.game import Game
from cardforge.engine.record import Record
from cardforge.games.smiting.abilities import traits_of
from cardforge.games.smiting.options import SmitingOptions
from cardforge.games.smiting.rules import SmitingState
from cardforge.model.cards import Card
from cardforge.model.deck import Deck


def fighters(deck: Deck) -> list[Card]:
    return [card for card in deck.designs if card.health]


class Smiting(Game):
    def __init__(self, decks: Sequence[Deck], options: SmitingOptions, players: int = 2) -> None:
        self.players = players
        self.options = options
        owned = [(seat, card) for seat, deck in enumerate(decks) for card in fighters(deck)]
        self.cards = [card for _, card in owned]
        self.names = [card.name for card in self.cards]
        self.traits = [traits_of(card, number) for number, card in enumerate(self.cards)]
        self.packs = [
            [
                number
                for number, (owner, card) in enumerate(owned)
                if owner == seat
                for _ in range(card.copies)
            ]
            for seat in range(players)
        ]
        #: Each design's average Attack.
        self.force = [max(0.0, card.attack.mean) if card.attack else 0.0 for card in self.cards]

    def start(self, rng: Random, record: Record) -> SmitingState:
        return SmitingState(self, rng, record)
