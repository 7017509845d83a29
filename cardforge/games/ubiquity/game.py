"""A deck made ready for Ubiquity: Exemplars in order of Ubiquity Score, then Veve."""

from collections.abc import Sequence
from random import Random

from cardforge.engine.game import Game
from cardforge.engine.record import Record
from cardforge.games.ubiquity.hands import Strength, strength
from cardforge.games.ubiquity.options import UbiquityOptions
from cardforge.games.ubiquity.rules import UbiquityState
from cardforge.model.cards import Card
from cardforge.model.deck import Deck


def of_type(deck: Deck, card_type: str) -> list[Card]:
    return [card for card in deck.designs if card.type == card_type]


def copies_of(deck: Deck, *card_types: str) -> int:
    return sum(card.copies for card in deck.designs if card.type in card_types)


class Ubiquity(Game):
    def __init__(self, decks: Sequence[Deck], options: UbiquityOptions, players: int) -> None:
        self.players = players
        self.options = options
        exemplars = sorted(of_type(decks[0], "exemplar"), key=lambda card: card.ubiquity or 0)
        self.cards = [*exemplars, *of_type(decks[0], "veve")]
        self.names = [card.name for card in self.cards]
        self.scores = [card.ubiquity or 0 for card in exemplars]
        #: Cards from this number up are Veve.
        self.wild = len(exemplars)
        self.pack = [index for index, card in enumerate(self.cards) for _ in range(card.copies)]

    def strength(self, held: Sequence[int], draft: Sequence[int]) -> Strength:
        return strength(held, draft, self.scores, self.options.equal_values == "listed")

    def start(self, rng: Random, record: Record) -> UbiquityState:
        return UbiquityState(self, rng, record)
