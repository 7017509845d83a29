"""The exact chance that a deal of Plant leaves someone unable to open."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations
from math import comb, perm

from cardforge.games.built_in import accepted
from cardforge.games.plant.options import PlantOptions
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.results import Odds, Table
from cardforge.model.wording import percent

PLAYERS = range(2, 6)
#: Past this much work the exact count gives way to the sum of the single hands' chances, an upper bound.
MOST_STEPS = 400_000


def idle_cards(deck: Deck) -> list[Card]:
    """Such a card can only be discarded."""
    able = {card.name for card, _, _ in accepted("plant", deck)}
    return [card for card in deck.designs if card.growth is None and card.name not in able]


def dealt_cards(deck: Deck, options: PlantOptions) -> list[Card]:
    idle = {card.name for card in idle_cards(deck)} if options.unscored == "set_aside" else ()
    return [card for card in deck.designs if card.name not in idle]


def hand_sizes(cards: int, players: int, options: PlantOptions) -> list[int]:
    each, spare = divmod(cards, players)
    return [each + (seat < spare and options.deal == "all") for seat in range(players)]


def kind_counts(deck: Deck) -> list[int]:
    counts: Counter[str] = Counter()
    for card in deck.designs:
        if card.type == "exemplar" and card.growth is not None:
            counts[f"kind {card.kind.casefold()}" if card.kind else f"card {card.name}"] += card.copies
    return sorted(counts.values())


def can_ever_open(deck: Deck, options: PlantOptions, players: int) -> bool:
    """Each hand needs two Exemplars, and takes at most one of the two from any one kind."""
    cards = sum(card.copies for card in dealt_cards(deck, options))
    return cards // players >= 2 and sum(min(n, players) for n in kind_counts(deck)) >= 2 * players


def redeal_chance(deck: Deck, options: PlantOptions, players: int) -> tuple[Fraction, bool]:
    """The chance that some hand cannot open, and whether that is exact.

    Inclusion and exclusion over which hands are stuck. A deck too large for that gets an upper bound.
    """
    if not can_ever_open(deck, options, players):
        return Fraction(1), True
    kinds = kind_counts(deck)
    cards = sum(card.copies for card in dealt_cards(deck, options))
    sizes = hand_sizes(cards, players, options)
    if sizes[-1] > cards - sum(kinds) + kinds[-1]:
        return Fraction(0), True
    chance = Fraction(0)
    for stuck in range(1, players + 1):
        groups = Counter(combinations(sizes, stuck))
        terms = [(times, _all_stuck(kinds, cards, hands)) for hands, times in groups.items()]
        if any(term is None for _, term in terms):
            return min(Fraction(1), sum((_one_stuck(kinds, cards, s) for s in sizes), Fraction(0))), False
        chance += (-1) ** (stuck + 1) * sum(times * (term or 0) for times, term in terms)
    return chance, True


def _one_stuck(kinds: list[int], cards: int, size: int) -> Fraction:
    others = cards - sum(kinds)
    none = comb(others, size)
    ways = none + sum(times * (comb(others + n, size) - none) for n, times in Counter(kinds).items())
    return Fraction(ways, comb(cards, size))


def _all_stuck(kinds: list[int], cards: int, hands: tuple[int, ...]) -> Fraction | None:
    """The chance that each of these hands holds Exemplars of at most one kind; None if too costly.

    Fill the hands' slots in order, a kind at a time. The state is which hands have their kind, and how
    many Exemplars have been used; the slots left over take the other cards.
    """
    others = cards - sum(kinds)
    if sum(hands) > others + sum(kinds[-len(hands) :]):
        return Fraction(0)
    everyone = 1 << len(hands)
    most = min(kinds[-1], max(hands))
    if len(kinds) * 3 ** len(hands) * (len(hands) * most) ** 2 // 8 > MOST_STEPS or cards > 2000:
        return None
    # slots[group][m]: the ways to pick m slots among a group of hands, at least one in each.
    slots: list[dict[int, int]] = [{0: 1}]
    for size in hands:
        slots += [_with_hand(ways, size, kinds[-1]) for ways in slots]
    filled: list[dict[int, int]] = [{0: 1}, *({} for _ in range(everyone - 1))]
    for copies in kinds:
        after: list[dict[int, int]] = [defaultdict(int) for _ in range(everyone)]
        for group, ways in enumerate(slots):
            options = [(m, n * perm(copies, m)) for m, n in ways.items() if m <= copies]
            for done in (done for done in range(everyone) if not done & group):
                for used, before in filled[done].items():
                    for more, n in options:
                        after[done | group][used + more] += before * n
        filled = after
    total = sum(hands)
    stuck = sum(n * perm(others, total - used) for ways in filled for used, n in ways.items())
    return Fraction(stuck, perm(cards, total))


def _with_hand(ways: dict[int, int], size: int, most: int) -> dict[int, int]:
    more: dict[int, int] = defaultdict(int)
    for used, n in ways.items():
        for taken in range(1, min(size, most - used) + 1):
            more[used + taken] += n * comb(size, taken)
    return more


def odds(deck: Deck, options: PlantOptions) -> Odds:
    cards = sum(card.copies for card in dealt_cards(deck, options))
    chances = {players: redeal_chance(deck, options, players) for players in PLAYERS}
    rows = tuple(
        (
            str(players),
            " or ".join(map(str, sorted(set(hand_sizes(cards, players, options))))),
            ("" if exact or chance < 0.00005 else "at most ") + percent(float(chance)),
        )
        for players, (chance, exact) in chances.items()
    )
    table = Table(
        "The chance that a deal cannot open",
        ("Players", "Cards in a hand", "Dealt again"),
        rows,
        "A deal is dealt again when any hand lacks two Exemplars of different kinds.",
    )
    # `deals` and `ways` are for the smallest table, as a fraction in its lowest terms.
    smallest = chances[PLAYERS[0]][0].limit_denominator(10**300)
    ways = {"opens": smallest.denominator - smallest.numerator, "cannot open": smallest.numerator}
    by_players = {str(n): {"chance": float(chance), "exact": exact} for n, (chance, exact) in chances.items()}
    return Odds(smallest.denominator, ways, table, details={"cannot_open": by_players})
