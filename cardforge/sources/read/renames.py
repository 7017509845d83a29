"""What a card may be called, when a deck asks a shared file for it by a name that is no longer there."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby

from cardforge.model.cards import BUILT_IN_TYPES, CARD_KEYS, folded
from cardforge.model.deck import Deck
from cardforge.model.findings import nearest
from cardforge.sources.entries import INCLUDED_AT, Entry

#: Comparing names is slow, and a deck that lacks more than these has the wrong file.
_MOST_MISSING = 20
_NUMBERED = re.compile(r"(.*\S) #?([0-9]{1,5})")


def new_names(
    wanted: Sequence[str], entries: Sequence[Entry], asked: Collection[str]
) -> dict[str, tuple[str, ...]]:
    """The cards that each missing name may mean, by its folded name. If there is one, it is taken for it.

    `wanted` is in the deck's order. `asked` has every name that the deck gives, since those are spoken for.
    """
    written = [str(entry.values.get("name", "")) for entry in entries]
    file = _File(list(map(folded, written)), entries, set(map(folded, asked)))
    order = list(dict.fromkeys(map(folded, wanted)))
    missing = [name for name in order if name not in file.places][:_MOST_MISSING]
    found: dict[str, list[int]] = {}
    between = file.between(order) if missing else {}
    clues = (
        file.by_series,
        file.by_spelling,
        file.by_words,
        lambda name: between[name][1],
        lambda name: file.by_spelling(name, any_series=True),
    )
    for clue in clues:
        for name in (name for name in missing if name not in found):
            if len(places := [at for at in clue(name) if at in file.spare]) == 1:
                found[name] = places
                file.spare.remove(places[0])
    unknown = [name for name in missing if name not in found]
    for name in unknown:
        loose = file.likeliest(name, between[name][0])
        # One card cannot be the new name of two.
        found[name] = loose if len(loose) > 1 or len(unknown) == 1 else []
    return {name: tuple(written[at] for at in places) for name, places in found.items()}


def new_name(old: str, names: Sequence[str]) -> str | None:
    """Of `names` in their file's order, the one that lies where a numbered series has lost `old`."""
    file = _File(list(map(folded, names)), (), set())
    return next((names[at] for at in file.by_series(folded(old)) if at in file.spare), None)


def lost_by_keys(deck: Deck, entries: Sequence[Entry]) -> dict[str, tuple[str, ...]]:
    """The same for the names under the deck's own keys, among the cards that it includes."""
    shared = [entry for entry in entries if INCLUDED_AT in entry.origin.keys]
    rules = deck.list_rules
    # A lock may also be a field or a rule option, and those are written in lower case.
    locks = [lock.rpartition(".")[0] or lock for lock in deck.locked if not re.fullmatch(r"[a-z_]+", lock)]
    keys = [
        [*deck.required_copies],
        [*rules.copies] if rules else [],
        [*rules.banned] if rules else [],
        locks,
    ]
    if not shared or not any(keys):
        return {}
    own = [str(it.values.get("name", "")) for it in entries if INCLUDED_AT not in it.origin.keys]
    others = {*map(folded, (*own, *BUILT_IN_TYPES, *deck.types, *deck.fields, *CARD_KEYS, "min", "max"))}
    asked = [name for names in keys for name in names]
    lost: dict[str, tuple[str, ...]] = {}
    for names in keys:
        lost = new_names([name for name in names if folded(name) not in others], shared, asked) | lost
    return {name: new for name, new in lost.items() if not nearest(name, others, 0.8)}


class _File:
    """Each clue gives the places of the cards that it points to."""

    def __init__(self, names: list[str], entries: Sequence[Entry], asked: set[str]) -> None:
        self.names, self.entries = names, entries
        self.places = {name: at for at, name in enumerate(names)}
        self.spare = {at for at, name in enumerate(names) if name not in asked}
        self.numbered = {at: found for at, name in enumerate(names) if (found := _NUMBERED.fullmatch(name))}
        sizes = Counter(found[1] for found in self.numbered.values())
        #: Gu Veve 2 is spelt much like Jo Veve 2, but it belongs with Gu Veve 1. So does a playing card with
        #: its suit and its rank, since each word of its name is in other names too.
        self.in_series = {at for at, found in self.numbered.items() if sizes[found[1]] > 1}
        uses = Counter(word for name in self.places for word in set(name.split()))
        self.in_series |= {at for at, name in enumerate(names) if all(uses[it] > 1 for it in name.split())}
        self.taken = [at for at, name in enumerate(names) if name in asked][:_MOST_MISSING]

    def by_series(self, name: str) -> list[int]:
        """It lies where the rest of its series says that its number should."""
        if not (old := _NUMBERED.fullmatch(name)):
            return []
        places = {at + int(old[2]) - int(it[2]) for at, it in self.numbered.items() if it[1] == old[1]}
        return list(places - self.in_series) if len(places) == 1 else []

    def by_spelling(self, name: str, any_series: bool = False) -> list[int]:
        spare = self.spare if any_series else self.spare - self.in_series
        digits = re.findall(r"\d+", name)
        alike = (self.names[at] for at in sorted(spare) if re.findall(r"\d+", self.names[at]) == digits)
        close = nearest(name, alike, 0.85 if any_series else 0.75)
        return [self.places[close]] if close else []

    def by_words(self, name: str) -> list[int]:
        """Jo Veve 1 may be Iron Sign 1, which is a Veve of Jo's."""
        words, keys = set(name.split()), ("name", "type", "kind", "vodun")
        said = {
            at: " ".join(str(self.entries[at].values.get(key) or "") for key in keys) for at in self.spare
        }
        return [at for at, text in said.items() if words <= set(folded(text).split())]

    def likeliest(self, name: str, span: Collection[int]) -> list[int]:
        """Every card that it could be: one spelt like it, and then those nearest to where it should lie."""
        loose = self.spare - self.in_series
        close = nearest(name, (self.names[at] for at in sorted(loose)))

        def unlikeliness(at: int) -> tuple[bool, bool, int, int]:
            distance = min((abs(at - other) for other in self.taken), default=0)
            return self.names[at] != close, at not in span, distance, at

        return sorted(loose, key=unlikeliness)

    def between(self, order: list[str]) -> dict[str, tuple[Collection[int], list[int]]]:
        """If the deck names cards in the file's order, the places between a missing name's neighbours.

        With them is its own, where there are as many spare cards there as names are missing.
        """
        known = [self.places[name] for name in order if name in self.places]
        bounds = [-1, *known, len(self.names)]
        found: dict[str, tuple[Collection[int], list[int]]] = {}
        passed, in_order = 0, known == sorted(known)
        for present, group in groupby(order, self.places.__contains__):
            run = list(group)
            if present:
                passed += len(run)
                continue
            span = range(bounds[passed] + 1, bounds[passed + 1]) if in_order else ()
            spare = [at for at in span if at in self.spare]
            fits = len(spare) == len(run) and (len(known) > 1 or len(self.spare) == len(run))
            found |= {name: (span, [spare[at]] if fits else []) for at, name in enumerate(run)}
        return found
