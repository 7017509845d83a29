"""The odds of a shuffled deck, whatever its game: what is drawn by when, and how its numbers are spread."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import NamedTuple

from cardforge.engine.draws import chances_by_draw
from cardforge.jobs.steps.card_tests import NAMING_KEYS, card_test, number_in, values_of
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import misuse
from cardforge.model.results import DrawOdds, Spread, Table
from cardforge.model.wording import abridged, count, label, listing, percent

#: The most cards that may be drawn, conditions that may be joined, and steps that counting them may take.
MOST_DRAWN, MOST_WISHES, _MOST_STEPS = 200, 6, 5_000_000
USUAL_DRAW = 7
#: A field with more values than this has them in ranges.
_MOST_BARS = 12


class Wish(NamedTuple):
    where: str
    at_least: int
    copies: int

    def __str__(self) -> str:
        return f"at least {self.at_least} of the {count(self.copies, 'card')} for “{self.where}”"


@dataclass(frozen=True)
class Chances:
    cards: int
    wishes: list[Wish]
    #: From a draw of 0 cards on: of all the wishes together, and of each alone.
    together: list[Fraction]
    alone: list[list[Fraction]]

    @property
    def sentence(self) -> str:
        chance, drawn = self.together[-1], count(len(self.together) - 1, "card")
        exact = f" (exactly {chance.numerator:,} in {chance.denominator:,})" * (
            1 < chance.denominator < 10**12
        )
        wanted = listing(self.wishes)
        return f"In {drawn} drawn from {self.cards:,}, the chance of {wanted} is {_share(chance)}{exact}."

    @property
    def table(self) -> Table:
        columns = [*self.alone, self.together] if self.wishes[1:] else self.alone
        last = len(self.together) - 1
        draws = range(last, 0, -last // 15)[::-1]
        titles = (*(f"{wish.at_least}+ {wish.where}" for wish in self.wishes), "Together")[: len(columns)]
        rows = tuple((str(draw), *(_share(each[draw]) for each in columns)) for draw in draws)
        return Table("", ("Cards drawn", *titles), rows)


def _share(chance: Fraction) -> str:
    if 0.01 <= chance <= 0.99:
        return f"{float(chance):.1%}"
    return percent(float(chance) if chance in (0, 1) else min(max(float(chance), 1e-9), 1 - 1e-9))


def drawn_from(deck: Deck, among: str | None) -> list[Card]:
    cards = list(filter(card_test(deck, "--from", among), deck.designs) if among else deck.designs)
    if not cards:
        raise misuse(
            "bad-option", "There are no cards to draw from.", "give some cards copies, or widen --from"
        )
    return cards


def check_draw(cards: Sequence[Card], draw: int) -> None:
    if draw > (most := min(MOST_DRAWN, sum(card.copies for card in cards))):
        what = (
            f"the limit of {MOST_DRAWN}"
            if most == MOST_DRAWN
            else f"the {count(most, 'card')} that there are"
        )
        raise misuse("bad-option", f"--draw {draw} is more than {what}.", f"draw at most {most}")


def chances(
    deck: Deck, cards: Sequence[Card], draw: int, wheres: Sequence[str], least: Sequence[int]
) -> Chances:
    """With one number in `least`, it goes for every condition."""
    if len(least) not in (0, 1, len(wheres)):
        message = f"There are {len(least)} of --at-least for {len(wheres)} of --where."
        raise misuse("bad-option", message, "give one for all, or one for each, in the same order")
    needed = list(least) if least[1:] else [least[0] if least else 1] * len(wheres)
    tests, groups = [card_test(deck, "--where", where) for where in wheres], Counter[tuple[bool, ...]]()
    for card in cards:
        groups[tuple(test(card) for test in tests)] += card.copies
    steps = draw * sum(min(draw, copies) for meets, copies in groups.items() if any(meets))
    for each in needed:
        steps *= min(each, draw) + 1
    if len(wheres) > MOST_WISHES or steps > _MOST_STEPS:
        message = f"This passes the limit of {MOST_WISHES} conditions, or of fewer in a large draw."
        raise misuse("limit", message, "ask for fewer conditions, or draw fewer cards")
    size = groups.total()
    copies = [sum(each for meets, each in groups.items() if meets[at]) for at in range(len(wheres))]
    return Chances(
        size,
        list(map(Wish, wheres, needed, copies)),
        chances_by_draw(groups, needed, draw),
        [
            chances_by_draw({(True,): n, (False,): size - n}, [k], draw)
            for n, k in zip(copies, needed, strict=True)
        ],
    )


def usual_odds(deck: Deck, cards: Sequence[Card] | None = None, draw: int | None = None) -> DrawOdds:
    """Cards with as many copies have the same odds, so they share a row."""
    cards = deck.designs if cards is None else cards
    size, by_copies = sum(card.copies for card in cards), dict[int, list[str]]()
    for card in sorted(cards, key=lambda card: -card.copies):
        by_copies.setdefault(card.copies, []).append(card.name)
    draws = [draw] if draw else sorted({min(size, each) for each in (5, USUAL_DRAW, 10, 20)})
    rows = tuple(
        (
            abridged(names, 6),
            str(copies),
            *(_share(1 - Fraction(comb(size - copies, n), comb(size, n))) for n in draws),
        )
        for copies, names in by_copies.items()
    )
    title = f"The chance of drawing a given card from the {size:,}, shuffled"
    return DrawOdds(
        Table(title, ("Card", "Copies", *(f"In {n}" for n in draws)), rows), tuple(_spreads(cards))
    )


def _spreads(cards: Sequence[Card]) -> Iterator[Spread]:
    fields: dict[str, Counter[float]] = {}
    dice, others = set(), dict[str, list[str]]()
    for card in cards:
        for key, value in values_of(card).items():
            if (number := number_in(value)) is not None:
                fields.setdefault(key, Counter())[number] += card.copies
                dice |= {key} if "d" in str(value).lower() else set()
            elif key not in NAMING_KEYS:
                others.setdefault(key, []).append(card.name)
    for key, copies in fields.items():
        if len(copies) > max(1, len(others.get(key, ())) / 2) and key not in NAMING_KEYS:
            mean = sum(number * each for number, each in copies.items()) / copies.total()
            yield Spread(
                f"Average {label(key)}" if key in dice else label(key),
                dict(sorted(copies.items())),
                mean,
                _bars(copies),
                tuple(others.get(key, ())),
            )


def _bars(copies: Counter[float]) -> tuple[tuple[str, int], ...]:
    """Whole numbers with no gaps left out, since a gap in a cost curve is what a designer looks for."""
    low, high = round(min(copies) // 1), round(max(copies) // 1)
    widths = (each * 10**power for power in range(20) for each in (1, 2, 5))
    width = next(each for each in widths if high // each - low // each < _MOST_BARS)
    bars = Counter[int]()
    for number, each in copies.items():
        bars[round(number // width)] += each
    return tuple(
        (f"{max(low, at * width)}" + f" to {(at + 1) * width - 1}" * (width > 1), bars[at])
        for at in range(low // width, high // width + 1)
    )
