"""Gaps in a numbered series of cards, such as Wolf 1, Wolf 2 and Wolf 4."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from cardforge.lint.cards import written_cards
from cardforge.model.cards import Card, folded
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding

_NUMBERED = re.compile(r"(.*\S #?)([0-9]{1,5})")
_FEW_GAPS = 3

Series = dict[int, Card]


def check_series(deck: Deck, others: Sequence[Deck] = ()) -> Iterator[Finding]:
    """Series whose names end in the same word, such as Jo Veve and Gu Veve, are expected to run alike.

    One that is split between this deck and `others`, with no card in both, has no gap where they fill it.
    """
    if not deck.source.whole or deck.source.pool:
        return
    families = _families(deck)
    names = {folded(card.name) for card in written_cards(deck)} | deck.source.left_out
    names |= deck.source.renamed.keys()
    for key, family in (each for other in others for each in _families(other).items()):
        for stem, series in family.items():
            if series.keys().isdisjoint(families.get(key, {}).get(stem, ())):
                names.update(folded(card.name) for card in series.values())
    for family in families.values():
        holders = Counter(number for series in family.values() for number in series)
        usual = {number for number, held in holders.items() if held > 1 and held * 2 >= len(family)}
        for series in family.values():
            lacking = usual - series.keys() if len(usual) <= 3 * len(series) else set()
            for number in sorted(lacking | _holes(series)):
                finding = _gap(series, number)
                if folded(finding.card or "") not in names:
                    yield finding


def _families(deck: Deck) -> dict[tuple[str | None, str], dict[str, Series]]:
    families: dict[tuple[str | None, str], dict[str, Series]] = defaultdict(lambda: defaultdict(dict))
    for card in written_cards(deck):
        if found := _NUMBERED.fullmatch(card.name):
            stem = folded(found[1]).removesuffix(" #")
            families[card.type, stem.rpartition(" ")[2]][stem].setdefault(int(found[2]), card)
    return families


def _holes(series: Series) -> set[int]:
    """Numbers as sparse as those of Coin 1, Coin 2 and Coin 5 are values, not a series.

    So are those with several gaps, where each is also in a field of its card.
    """
    low, high = min(series), max(series)
    missing = high - low + 1 - len(series)
    if missing > _FEW_GAPS and all(number in card.fields.values() for number, card in series.items()):
        return set()
    return set(range(low, high)) - series.keys() if missing * 2 <= len(series) else set()


def _gap(series: Series, number: int) -> Finding:
    neighbour = series.get(number + 1) or series.get(number - 1) or next(iter(series.values()))
    stem = neighbour.name.rstrip("0123456789")
    digits = neighbour.name[len(stem) :]
    name = stem + str(number).zfill(len(digits) if digits.startswith("0") else 0)
    return Finding(
        "warning",
        "series-gap",
        f"{name} is missing from its numbered series.",
        "add it, or renumber the others; if the gap is meant, list it with 0 copies",
        neighbour.origin.of("name"),
        name,
    )
