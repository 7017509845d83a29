"""Which cards are out of line with the rest of their deck. docs/playtests.md gives the rules and why."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from math import hypot, inf
from statistics import fmean
from typing import Literal, NamedTuple

from cardforge.games.built_in import BuiltIn
from cardforge.model.cards import Card
from cardforge.model.statistics import z_score
from cardforge.playtest.strengths import Effect, Strengths
from cardforge.playtest.tally import Tally

#: The most times that a run looks at its cards, to see whether more games are needed.
LOOKS = 5
#: A card is out of line at so many times the edge of the deck's strong cards, and always at so many floors.
_TIMES = 3
#: The floor is a share of a usual result. That for wins is this much of that share.
_IN_WINS = 0.2
#: Two cards are seldom brought together, so what they add on average has a lower floor.
_FOR_A_PAIR = 2 / 3
#: The shares of its offers in which a card is taken: hardly ever, when it is worth its price, and always.
_NEVER, _WORTHWHILE, _ALWAYS = 0.02, 0.1, 0.9
PRICES = ("cost", "price")

Kind = Literal["strong", "pair", "underpriced", "outclasses", "always", "idle", "useless", "swings"]
WARNED: tuple[Kind, ...] = ("strong", "pair", "underpriced", "outclasses")


class Flag(NamedTuple):
    kind: Kind
    card: str
    #: Its partner, or the card that it is better than.
    other: str | None = None


def strengths_of(tally: Tally) -> list[Strengths]:
    """One for each way in which chance decides who has a card, the most telling first."""
    if tally.strengths is None and tally.luck:
        # numpy is slow to import.
        from cardforge.playtest.cards.measuring import measured

        tally.strengths = measured(tally)
    return tally.strengths or []


def z_for(tally: Tally) -> float:
    """For every card on score and on wins, at every look and at every player count."""
    each = sum(len(one.wins) + len(one.score) + len(one.pairs) for one in strengths_of(tally))
    return z_score(each * LOOKS * tally.among)


def flags(tally: Tally, z: float) -> dict[Flag, Strengths]:
    """What holds at the low end of each interval. With `z` negative, what may hold."""
    found: dict[Flag, Strengths] = {}
    for strengths in strengths_of(tally):
        for flag in Judge(tally, strengths, z).flags():
            found.setdefault(flag, strengths)
    return found


def price_field(tally: Tally) -> str | None:
    return next((key for key in tally.match.spec.fields if key.lower() in PRICES), None)


def field_of(card: Card, key: str) -> object:
    """A field of the deck's own, in any case, or else a built-in one."""
    own = {name.lower(): value for name, value in card.fields.items()}
    return own.get(key.lower(), getattr(card, key, None))


def price_of(card: Card, key: str) -> int | None:
    price = field_of(card, key)
    return price if isinstance(price, int) else None


def _edge(effects: Mapping[str, Effect], sign: int = 1) -> float:
    """Of the cards below the deck's top eighth: how far from typical the best is, or else the average one."""
    rest = sorted((sign * each.value for each in effects.values()), reverse=True)[-(-len(effects) // 8) :]
    return max(rest[0], fmean(map(abs, rest)))


class Judge:
    def __init__(self, tally: Tally, strengths: Strengths, z: float) -> None:
        self.tally, self.strengths, self.effects, self.z = tally, strengths, strengths.effects, z
        deck, key = tally.match.decks[0], price_field(tally)
        self.cards = {card.name: card for card in deck.designs if card.name in self.effects}
        prices = {name: key and price_of(card, key) for name, card in self.cards.items()}
        picked = strengths.method == "picked"
        self.prices = {name: price for name, price in prices.items() if picked and isinstance(price, int)}
        self.wins_floor = deck.thresholds.strength / 100 * _IN_WINS
        self.floor = deck.thresholds.strength / 100 * strengths.scale if strengths.score else self.wins_floor

    @property
    def line(self) -> float:
        """Past this, in the terms of `effects`, a card is too strong."""
        most = _TIMES * self.floor if self.strengths.score else inf
        return min(max(self.floor, _TIMES * _edge(self.effects)), most)

    def aim(self, apart: Collection[str]) -> float:
        """In the terms of `effects`, the most that cards may be worth to be in line with the others."""
        others = (each.value for name, each in self.effects.items() if name not in apart)
        least = min(self.floor, self.wins_floor / max(1e-9, self.strengths.wins_for_each))
        return max(least / 2, 1e-9, *others)

    def _line_for(self, pair: tuple[str, str]) -> float:
        share = self.strengths.pair_scales[pair] / self.strengths.scale if self.strengths.score else 1
        return min(self.line, max(_FOR_A_PAIR * self.floor * share, _TIMES * _edge(self.effects)))

    def flags(self) -> Iterator[Flag]:
        # A dear card is meant to be strong, so it is judged by its price.
        strong = [name for name in self.strengths.ranking if name not in self.prices and self.is_strong(name)]
        pairs = [
            Flag("pair", *sorted(pair, key=self.strengths.ranking.index))
            for pair, effect in self.strengths.pairs.items()
            if effect.least(self.z) > self._line_for(pair)
            and effect.value > max(self.effects[name].value for name in pair)
        ]
        paired = {name for flag in pairs for name in flag[1:]}
        yield from (Flag("strong", name) for name in strong if name not in paired)
        yield from pairs
        for name in self.strengths.ranking:
            if flag := self._priced(name) if name in self.prices else None:
                yield flag
            elif name in strong or name in paired:
                continue
            elif self._is_always_right(name):
                yield Flag("always", name)
            elif self._does_nothing(name):
                yield Flag("idle", name)
            elif self._is_useless(name):
                yield Flag("useless", name)
            elif name not in self.prices and self.effects[name].least(self.z) > self.floor:
                yield Flag("swings", name)

    def is_strong(self, name: str) -> bool:
        wins = self.strengths.wins
        by_wins = wins[name].least(self.z) > max(self.wins_floor, _TIMES * _edge(wins))
        # Wins are measured less finely, so the score must agree that the card stands alone.
        apart = self.effects[name].least(self.z) > _TIMES * _edge(self.effects)
        return self.effects[name].least(self.z) > self.line or (by_wins and apart)

    def _lead(self, name: str, other: str) -> float:
        one, two = self.effects[name], self.effects[other]
        return one.value - two.value - self.z * hypot(one.error, two.error)

    def _priced(self, name: str) -> Flag | None:
        price, taken = self.prices[name], self.tally.taken
        if taken(name) < _WORTHWHILE:
            return None
        rivals = [other for other in self.prices if other != name]
        near = [each for each in rivals if self.prices[each] <= 2 * price + 1 and taken(each) >= _WORTHWHILE]
        dearest = max(near, key=self.prices.__getitem__, default=name)
        if self.prices[dearest] >= max(1.5 * price, price + 1) and all(
            self._lead(name, each) > 0 for each in near
        ):
            return Flag("underpriced", name, dearest)
        beaten = [each for each in rivals if taken(each) < _WORTHWHILE and self._outclasses(name, each)]
        return Flag("outclasses", name, max(beaten, key=self.prices.__getitem__)) if beaten else None

    def _outclasses(self, name: str, other: str) -> bool:
        """Whether it costs no more than a card that differs only in its numbers, and is better."""
        one, two = self.cards[name], self.cards[other]
        alike = (one.type, one.kind, _without_numbers(one)) == (two.type, two.kind, _without_numbers(two))
        return alike and self.prices[name] <= self.prices[other] and self._lead(name, other) > 0

    def _is_always_right(self, name: str) -> bool:
        if self.strengths.method != "picked" or self.tally.taken(name) < _ALWAYS:
            return False
        others = [other for other in self.effects if other != name]
        dearest = name in self.prices and all(self.prices.get(each, 0) < self.prices[name] for each in others)
        return not dearest and all(self._lead(name, other) > 0 for other in others)

    def _does_nothing(self, name: str) -> bool:
        """It never goes where most cards are played, and no ability of its own makes up for that."""
        if self.strengths.method != "dealt" or any(card == name for card, _ in self.tally.usable):
            return False
        own = self.tally.use_of(name).piles
        return (
            own & ~self._usual_piles == 0 != self._usual_piles & ~own
            and self.effects[name].least(-self.z) < 0
        )

    @cached_property
    def _usual_piles(self) -> int:
        masks = [self.tally.use_of(name).piles for name in self.effects]
        return sum(1 << bit for bit in range(31) if 2 * sum(mask >> bit & 1 for mask in masks) > len(masks))

    def _is_useless(self, name: str) -> bool:
        most, method, spec = self.effects[name].least(-self.z), self.strengths.method, self.tally.match.spec
        if method == "picked":
            # That one way of playing never takes a card does not show that it is weak.
            taken = [
                each.value for other, each in self.effects.items() if self.tally.taken(other) >= _WORTHWHILE
            ]
            return self.tally.taken(name) < _NEVER and most < min(taken, default=-inf)
        if method == "left out":
            if isinstance(spec, BuiltIn) and name in spec.sitting_out(self.tally.match.decks[0]):
                return False
            return most < -self.strengths.typical / 2 < 0
        return most < -max(1.5 * _edge(self.effects, -1), self.floor / 5)


def _without_numbers(card: Card) -> tuple[object, ...]:
    words = {key: value if isinstance(value, str) else None for key, value in card.fields.items()}
    return words, ["".join(each for each in text if not each.isdigit()) for text in card.abilities]
