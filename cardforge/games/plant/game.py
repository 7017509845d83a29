"""A deck made ready for Plant: cards as integers in order of Growth Score."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from random import Random

from cardforge.engine.abilities import effects
from cardforge.engine.game import Game
from cardforge.engine.record import Record
from cardforge.engine.sentences import same_noun
from cardforge.games.plant.abilities import SENTENCES, Play, Scoring
from cardforge.games.plant.hand import MOMENTS, Offer, Seating
from cardforge.games.plant.moves import enhance
from cardforge.games.plant.options import PlantOptions
from cardforge.games.plant.rules import PlantState
from cardforge.model.cards import Card
from cardforge.model.deck import Deck


def is_idle(card: Card) -> bool:
    """Such a card can only be discarded."""
    return card.growth is None and not effects(card, SENTENCES)


def is_called(card: Card, noun: str) -> bool:
    """Whether a sentence means this card by a noun such as "Tree", "Tree card" or "Exemplar"."""
    bare = noun.casefold().removesuffix(" cards").removesuffix(" card")
    return any(word and same_noun(bare, word) for word in (card.kind, card.type, card.name, "card"))


def dealt_cards(deck: Deck, options: PlantOptions) -> list[Card]:
    return [card for card in deck.designs if options.unscored == "deal" or not is_idle(card)]


def opening_kind(card: Card) -> str | None:
    """What makes two Exemplars "of different types"; None for a card that cannot open."""
    if card.type != "exemplar" or card.growth is None:
        return None
    return f"kind {card.kind.casefold()}" if card.kind else f"card {card.name}"


class Plant(Game):
    def __init__(self, decks: Sequence[Deck], options: PlantOptions, players: int) -> None:
        self.players = players
        self.options = options
        self.cards = sorted(dealt_cards(decks[0], options), key=lambda c: (c.growth is None, c.growth or 0))
        self.names = [card.name for card in self.cards]
        self.pack = [index for index, card in enumerate(self.cards) for _ in range(card.copies)]
        self.growth = [card.growth for card in self.cards if card.growth is not None]
        #: Cards below this number have a Growth Score.
        self.scored = len(self.growth)
        above, below = (bisect_left, bisect_right) if options.equal_growth else (bisect_right, bisect_left)
        #: On a card c, an Ascend pile takes cards from above[c] up, and a Descend pile those under below[c].
        self.above = [above(self.growth, growth) for growth in self.growth]
        self.below = [below(self.growth, growth) for growth in self.growth]
        self.kinds = [opening_kind(card) for card in self.cards]

        read = [effects(card, SENTENCES) for card in self.cards]
        self.scoring = [[(i, e) for i, e in card if isinstance(e, Scoring)] for card in read]
        self.plays = [{i: e for i, e in card if isinstance(e, Play)} for card in read]
        #: By Enhance card, what it offers at which moment.
        self.offers: dict[int, list[tuple[int, Offer]]] = {
            card: [
                (
                    MOMENTS.index(play.when),
                    ((card, index), enhance(card, index, 0), play if play.aimed else None),
                )
                for index, play in plays.items()
            ]
            for card, plays in enumerate(self.plays)
            if plays
        }
        moments = [moment for card in self.pack for moment, _ in self.offers.get(card, ())]
        self.offered = [moments.count(moment) for moment in range(len(MOMENTS))]
        self.scorers = frozenset(card for card, its in enumerate(self.scoring) if its)
        self.spared = frozenset(
            card for card in self.scorers if any(e.in_discard() for _, e in self.scoring[card])
        )

        # The turn loop reads these, which is quicker than working them out or asking pydantic.
        self.third_card, self.per_pile = options.third_card == "optional", options.discard == "per_pile"
        self.seatings = [Seating(self, seat) for seat in range(players)]
        self.even, self.plant_bonus = options.deal == "even", options.plant_bonus
        self.beats_previous = options.plant == "beats_previous"
        #: For each seat, everyone from its left round to itself.
        self.clockwise = [[(seat + n + 1) % players for n in range(players)] for seat in range(players)]
        #: For each seat, the actions on each opponent's pile, by card.
        self.rival_piles = [
            [pile for rival in self.seatings if rival is not own for pile in (rival.ascend, rival.descend)]
            for own in self.seatings
        ]
        self._called: dict[str, frozenset[int]] = {}

    def called(self, noun: str) -> frozenset[int]:
        if noun not in self._called:
            self._called[noun] = frozenset(n for n, card in enumerate(self.cards) if is_called(card, noun))
        return self._called[noun]

    def start(self, rng: Random, record: Record) -> PlantState:
        return PlantState(self, rng, record)
