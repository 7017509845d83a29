"""Finds every reading of every part of a sentence.

A grammar is extended with each file's own names and verbs, and an error needs the phrases that did read and
hundreds of quick retries. So this is a small chart parser, and not a generated one. It works from the last
word to the first, so that all that follows a phrase is known when the phrase is found.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardforge.rules.syntax.words import Word

#: Two readings are enough to refuse a sentence.
_MOST_READINGS = 2
_MOST_ITEMS = 60_000
#: What a form builds when it does not suit its parts after all.
NO_READING = object()


class Item(NamedTuple):
    """A reading of the words from `start` up to `end`. A symbol in angle brackets is a kind of phrase."""

    symbol: str
    start: int
    end: int
    value: Any
    cost: int = 0
    parts: tuple["Item", ...] = ()


@dataclass(frozen=True)
class Form:
    """Among readings of the same words as the same symbol, only the cheapest are kept."""

    symbol: str
    parts: tuple[str, ...]
    build: Callable[[Sequence[Item], Sequence[Word]], Any]
    cost: int = 0


@dataclass(slots=True)
class Branch:
    following: dict[str, "Branch"] = field(default_factory=dict)
    complete: list[Form] = field(default_factory=list)
    #: Those of all the forms that end here or further on.
    symbols: set[str] = field(default_factory=set)


@dataclass
class Forms(Branch):
    """Forms that begin alike share a branch."""

    words: set[str] = field(default_factory=set)

    def add(self, forms: Iterable[Form]) -> "Forms":
        for form in forms:
            self.words.update(form.parts)
            branch: Branch = self
            for part in form.parts:
                branch = branch.following.get(part) or branch.following.setdefault(part, Branch())
                branch.symbols.add(form.symbol)
            branch.complete.append(form)
        return self


class Chart:
    def __init__(self, grammars: Sequence[Forms], words: Sequence[Word], holes: Mapping[str, Item]) -> None:
        self.words, self._grammars = words, grammars
        self._furthest: dict[tuple[str, int], int] = {}
        #: By start, then by symbol, then by end.
        self.found: list[dict[str, dict[int, list[Item]]]] = [
            defaultdict(dict) for _ in range(len(words) + 1)
        ]
        self._items = 0
        for start in reversed(range(len(words))):
            word, span = words[start], (start, start + 1)
            waiting = [Item(word.stem, *span, None)]
            if word.kind == "hole" and (hole := holes.get(word.text.lower())):
                waiting.append(hole._replace(start=start, end=start + 1))
            elif word.kind:
                waiting.append(Item(f"<{word.kind}>", *span, word.value))
            while waiting and self._items < _MOST_ITEMS:
                item = waiting.pop()
                for grammar in grammars if self._keep(item) else ():
                    if branch := grammar.following.get(item.symbol):
                        self._extend(branch, (item,), waiting)

    def _keep(self, item: Item) -> bool:
        rivals = self.found[item.start][item.symbol].setdefault(item.end, [])
        if rivals and item.cost < rivals[0].cost:
            rivals.clear()
        elif rivals and (
            item.cost > rivals[0].cost or len(rivals) == _MOST_READINGS or item.value == rivals[0].value
        ):
            return False
        rivals.append(item)
        return True

    def _extend(self, branch: Branch, parts: tuple[Item, ...], waiting: list[Item]) -> None:
        self._items += 1
        for form in branch.complete:
            if (value := form.build(parts, self.words)) is not NO_READING:
                cost = form.cost + sum(part.cost for part in parts)
                waiting.append(Item(form.symbol, parts[0].start, parts[-1].end, value, cost, parts))
        here = self.found[parts[-1].end]
        for symbol in [symbol for symbol in here if symbol in branch.following]:
            for items in here[symbol].values():
                for item in items:
                    self._extend(branch.following[symbol], (*parts, item), waiting)

    def furthest(self, symbol: str, start: int) -> int:
        """How far the words from `start` go as the beginning of such a phrase."""
        if (symbol, start) not in self._furthest:
            self._furthest[symbol, start] = max(self.found[start].get(symbol, ()), default=start)
            for grammar in self._grammars if symbol[0] == "<" else ():
                reached = self._along(grammar, symbol, start)
                self._furthest[symbol, start] = max(self._furthest[symbol, start], reached)
        return self._furthest[symbol, start]

    def _along(self, branch: Branch, symbol: str, at: int) -> int:
        reached = at
        for part, following in branch.following.items():
            if symbol in following.symbols:
                ends = (self._along(following, symbol, end) for end in self.found[at].get(part, ()))
                reached = max(reached, self.furthest(part, at), *ends)
        return reached

    def readings(self, symbol: str) -> list[Item]:
        """Of the whole sentence."""
        return self.found[0].get(f"<{symbol}>", {}).get(len(self.words), [])
