"""Each hand's exact share of all nine-card deals."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import comb

from cardforge.games.built_in import accepted
from cardforge.games.ubiquity.checks import copies_of, drawn_types, of_type
from cardforge.games.ubiquity.hands import DRAFT, HAND, LADDER, rungs
from cardforge.games.ubiquity.options import UbiquityOptions
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, refusal
from cardforge.model.results import Odds, Table
from cardforge.model.wording import listing, percent

CARDS = HAND + DRAFT


def count_ways(copies: list[int], veve: int, totems: int) -> dict[str, int]:
    """A hand depends only on how many copies of each name a deal holds, so count deals by that shape."""
    shapes: dict[tuple[int, ...], int] = {(): 1}
    for available in copies:
        after: dict[tuple[int, ...], int] = defaultdict(int, shapes)
        for shape, ways in shapes.items():
            for taken in range(1, min(available, CARDS - sum(shape)) + 1):
                after[tuple(sorted((*shape, taken), reverse=True))] += ways * comb(available, taken)
        shapes = after
    best: Counter[int] = Counter()
    for shape, ways in shapes.items():
        rest = CARDS - sum(shape)
        for wild in range(max(0, rest - totems), rest + 1):
            best[rungs(shape, wild)[0]] += ways * comb(veve, wild) * comb(totems, rest - wild)
    return {hand.name: best[rung] for rung, hand in enumerate(LADDER)}


def odds(deck: Deck, options: UbiquityOptions) -> Odds:
    totems = copies_of(deck, "enhance") if "enhance" in drawn_types(options) else 0
    ways = count_ways([card.copies for card in of_type(deck, "exemplar")], copies_of(deck, "veve"), totems)
    deals = sum(ways.values())
    if not deals:
        message = f"A deal is {CARDS} cards, and this deck has fewer Exemplars and Veve than that."
        raise refusal("unplayable", message, "add Exemplars", deck.origin.of("games", "ubiquity"))
    by_rarity = sorted(n for n in ways.values() if n)
    rows = tuple(
        (
            hand.name,
            str(hand.value),
            f"{n:,}",
            percent(n / deals),
            _one_in(deals / n),
            str(by_rarity.index(n) + 1),
        )
        if (n := ways[hand.name])
        else (hand.name, str(hand.value), "0", "0%", "–", "–")
        for hand in LADDER
    )
    table = Table(
        "How often each hand is dealt",
        ("Hand", "Value", "Deals", "Chance", "One in", "Rarity rank"),
        rows,
        f"The best hand in all {deals:,} deals of nine cards, before any discard. Rank 1 is the rarest."
        + " Totems are among the cards, and make no pair or trio." * bool(totems)
        + " Abilities are not counted." * bool(accepted("ubiquity", deck)),
    )
    return Odds(deals, ways, table, tuple(_disagreements(deck, ways, deals)))


def _one_in(deals: float) -> str:
    return f"{deals:,.0f}" if deals >= 10 else f"{deals:.1f}"


def _disagreements(deck: Deck, ways: dict[str, int], deals: int) -> Iterator[Finding]:
    # High Card is what is left when nothing is made, so its rarity says nothing about the ladder.
    made = [hand.name for hand in LADDER[:-1] if ways[hand.name]]
    for index, name in enumerate(made):
        rarer = sorted(
            (lower for lower in made[index + 1 :] if ways[lower] < ways[name]), key=ways.__getitem__
        )
        if rarer:
            beaten = listing(f"{lower} ({percent(ways[lower] / deals)})" for lower in rarer)
            yield Finding(
                "note",
                "ladder-order",
                f"{name} ({percent(ways[name] / deals)} of deals) ranks above the rarer {beaten}.",
                "the ladder is fixed; the number of Veve and of copies changes the odds",
                deck.origin.of("games", "ubiquity"),
            )
