"""For the bot: which card to discard, and a hand's chance of winning."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from cardforge.engine.chance import shuffle
from cardforge.games.ubiquity.game import Ubiquity
from cardforge.games.ubiquity.hands import Strength
from cardforge.games.ubiquity.moves import DRAFT, HAND

#: Opponents' hands imagined for each shape of Draft.
SAMPLES = 160


class Appraisal:
    def __init__(self, game: Ubiquity) -> None:
        self.game = game
        self._fields: dict[tuple[int, int, int], list[Strength]] = {}

    def spare_card(self, hand: Sequence[int], draft: Sequence[int], thrown: Sequence[int] = ()) -> int | None:
        """The card least likely to join a set, if any is in none."""
        game, spare, least = self.game, None, 0.0
        for card in hand:
            if card >= game.wild:
                continue
            held = hand.count(card) + draft.count(card)
            if held > 3:
                return card
            if held == 1:
                worth = min(3, game.cards[card].copies - thrown.count(card)) + card / game.wild
                if spare is None or worth < least:
                    spare, least = card, worth
        return spare

    def equity(self, hand: Sequence[int], draft: Sequence[int], their_cards: int) -> float:
        """The chance of beating one opponent who holds so many cards and has drawn sensibly."""
        real = [card for card in draft if card < self.game.wild]
        key = (len(real), len(set(real)), their_cards)
        if key not in self._fields:
            self._fields[key] = self._field(*key)
        field, mine = self._fields[key], self.game.strength(hand, draft)
        return (bisect_left(field, mine) + bisect_right(field, mine) + 1) / (2 * len(field) + 2)

    def _field(self, real: int, names: int, cards: int) -> list[Strength]:
        """Finished hands beside Drafts of one shape. They come from a stream of their own, so runs repeat."""
        game, rng, field = self.game, Random(f"{real}/{names}/{cards}"), []
        common = [card for card in range(game.wild) if game.cards[card].copies > real - names]
        for _ in range(SAMPLES):
            draft = [card for card in game.pack if card >= game.wild][: DRAFT - real]
            if names:
                draft += [common[int(rng.random() * len(common))]] * (real - names + 1)
            while len(draft) < DRAFT:
                others = [card for card in range(game.wild) if card not in draft]
                draft.append(others[int(rng.random() * len(others))])
            deck = game.pack[:]
            for card in draft:
                deck.remove(card)
            shuffle(deck, rng)
            shuffle(draft, rng)
            hand = [deck.pop() for _ in range(cards)]
            # One who ends with a short hand has not been drawing to any plan.
            for turn in range(min(DRAFT, len(deck)) if cards == HAND else 0):
                if (spare := self.spare_card(hand, draft[:turn])) is not None:
                    hand[hand.index(spare)] = deck.pop()
            field.append(game.strength(hand, draft))
        return sorted(field)


appraise = lru_cache(maxsize=8)(Appraisal)
