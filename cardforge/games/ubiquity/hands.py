"""The twelve hands, and which of two is better."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

#: The cards in a full hand, and in the Draft.
HAND, DRAFT = 6, 3


class Hand(NamedTuple):
    name: str
    value: int
    trios: int
    pairs: int


#: Best first. A hand's rung is its index here.
LADDER = (
    Hand("Three Triples", 9, 3, 0),
    Hand("Triple and Three Doubles", 9, 1, 3),
    Hand("Four Doubles", 8, 0, 4),
    Hand("Two Triples and a Double", 8, 2, 1),
    Hand("Triple and Two Doubles", 7, 1, 2),
    Hand("Two Triples", 6, 2, 0),
    Hand("Three Doubles", 6, 0, 3),
    Hand("Triple Double", 5, 1, 1),
    Hand("Two Doubles", 4, 0, 2),
    Hand("Triple", 3, 1, 0),
    Hand("Double", 2, 0, 1),
    Hand("High Card", 1, 0, 0),
)


class Strength(NamedTuple):
    """The better hand is the greater. All but `standing` are Ubiquity Scores, from the highest down."""

    standing: int
    trios: tuple[int, ...]
    pairs: tuple[int, ...]
    held: tuple[int, ...]

    @property
    def hand(self) -> Hand:
        return next(h for h in LADDER if (h.trios, h.pairs) == (len(self.trios), len(self.pairs)))


@cache
def rungs(counts: tuple[int, ...], wild: int) -> tuple[int, ...]:
    """Every hand that can be made, best first, from these copies of each name (most first) and Veve."""
    made = []
    for rung, hand in enumerate(LADDER):
        sizes = (3,) * hand.trios + (2,) * hand.pairs
        # Each set takes its own name, so none is made of Veve alone.
        lacking = sum(max(0, size - held) for size, held in zip(sizes, counts, strict=False))
        if len(sizes) <= len(counts) and lacking <= wild:
            made.append(rung)
    return tuple(made)


def strength(held: Sequence[int], draft: Sequence[int], scores: Sequence[int], listed: bool) -> Strength:
    """A player's best hand. Cards index `scores`, lowest score first, and those past its end are Veve."""
    real = len(scores)
    copies: dict[int, int] = {}
    for card in sorted((*held, *draft), reverse=True):
        if card < real:
            copies[card] = copies.get(card, 0) + 1
    wild = len(held) + len(draft) - sum(copies.values())
    made = rungs(tuple(sorted(copies.values(), reverse=True)), wild)
    best = LADDER[made[0]]
    if listed:
        standing, sets = -made[0], _best_sets(best, copies, wild, scores)
    else:
        equals = (LADDER[rung] for rung in made if LADDER[rung].value == best.value)
        standing, sets = best.value, max(_best_sets(hand, copies, wild, scores) for hand in equals)
    return Strength(standing, *sets, tuple(sorted((scores[c] for c in held if c < real), reverse=True)))


def _best_sets(
    hand: Hand, copies: dict[int, int], wild: int, scores: Sequence[int]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The highest trios, and then the highest pairs, that make this hand. `copies` runs from the highest."""
    best: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())
    for trios in combinations(copies, hand.trios):
        spare = wild - sum(3 - copies[card] for card in trios if copies[card] < 3)
        if spare < 0:
            continue
        pairs: list[int] = []
        for card, held in copies.items():
            if len(pairs) < hand.pairs and card not in trios and (held > 1 or spare):
                spare -= held == 1
                pairs.append(scores[card])
        if len(pairs) == hand.pairs:
            best = max(best, (tuple(scores[card] for card in trios), tuple(pairs)))
    return best
