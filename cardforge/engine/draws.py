"""The exact chance of drawing given cards from a shuffled deck."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import comb


def chances_by_draw(
    groups: Mapping[tuple[bool, ...], int], needed: Sequence[int], draws: int
) -> list[Fraction]:
    """For 0 to `draws` cards, the chance that they hold at least what is needed of every wish.

    `groups` counts the deck's copies by which wishes they meet. A card counts towards each that it meets.
    """
    # Of the cards that meet a wish: the ways to draw so many, by how far they go towards each.
    ways = Counter({(0, (0,) * len(needed)): 1})
    for meets, copies in groups.items():
        if any(meets):
            before, ways = ways, Counter()
            choices = [comb(copies, taken) for taken in range(min(copies, draws) + 1)]
            for (drawn, held), count in before.items():
                for taken, choice in enumerate(choices[: draws - drawn + 1]):
                    now = tuple(
                        min(most, has + taken * it) for most, has, it in zip(needed, held, meets, strict=True)
                    )
                    ways[drawn + taken, now] += count * choice
    enough = {drawn: count for (drawn, held), count in ways.items() if held == tuple(needed)}
    size, others = sum(groups.values()), sum(copies for meets, copies in groups.items() if not any(meets))
    rest = [comb(others, taken) for taken in range(draws + 1)]
    return [
        Fraction(
            sum(count * rest[total - drawn] for drawn, count in enough.items() if drawn <= total),
            comb(size, total),
        )
        for total in range(draws + 1)
    ]
