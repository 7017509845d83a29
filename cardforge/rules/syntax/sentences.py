"""One sentence to its one meaning, in a game's own words."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from cardforge.rules.nodes import Node, holds, replaced, walk
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.chart import Chart, Form, Forms, Item
from cardforge.rules.syntax.declared import Declared
from cardforge.rules.syntax.explaining import Explainer, two_readings
from cardforge.rules.syntax.grammar import core_forms
from cardforge.rules.syntax.vocabulary import OWN, DeckWords, vocabulary
from cardforge.rules.syntax.words import Word, stems, words_of

#: For each slot of a wording: what fills it on the left, and what it stands as on the right.
_SLOTS = {
    "number": ("<number>", "<atom>"), "pile": ("<pile>", "<pile>"), "card": ("<cards>", "<card>"),
    "kind": ("<kind>", "<kind>"), "step": ("<line>", "<line>"), "player": ("<players>", "<short_player>"),
}  # fmt: skip
_HOLES = {
    f"(the {name})": Item(symbol, 0, 0, (("slot", name),) if name == "kind" else ("slot", name))
    for name, (_, symbol) in _SLOTS.items()
}
#: What a wording's right side may be, which is also what its left side then is.
_WORDED = ("pile", "card", "cards", "action", "rule", "timed", "line", "test", "atom")


class Unread(Refused):
    """No reading, where the sentence uses a word whose declaration already has an error."""


def _with_it_as_a_pile(meaning: Any) -> Any:
    """In "If the deck is empty, shuffle the discards into it", it is the one pile of the other clauses."""
    if not holds(meaning, "it-pile"):
        return meaning
    others = replaced(
        meaning, lambda node: () if node[0] in ("step", "test") and holds(node, "it-pile") else None
    )
    others = replaced(others, lambda node: node[2] if node[0] in ("move", "gather", "shuffle-into") else None)
    piles = {node for node in walk(others) if node[0] in ("pile", "usual-pile")}
    if len(piles) > 1:
        raise Refused('has "it" after two piles.', "name the pile", "two-readings")
    return replaced(meaning, lambda node: next(iter(piles), None) if node == ("it-pile",) else None)


class SentenceReader:
    def __init__(self, declared: Declared, deck: DeckWords) -> None:
        self.declared = declared
        self.own = Forms()
        self.explainer = Explainer(declared, self.chart)
        self.explainer.learn(core_forms())
        self.add(list(vocabulary(declared, deck)))

    def add(self, forms: list[Form]) -> None:
        self.own.add(forms)
        self.explainer.learn(Forms().add(forms))

    def chart(self, words: Sequence[Word]) -> Chart:
        return Chart((core_forms(), self.own), words, _HOLES)

    def readings(self, text: str, *symbols: str) -> tuple[str, list[Item], Chart]:
        """As the first of the symbols that has any."""
        chart = self.chart(words_of(text.strip().rstrip(".:! ")))
        symbol = next((symbol for symbol in symbols if chart.readings(symbol)), symbols[0])
        return symbol, chart.readings(symbol), chart

    def read(self, text: str, *symbols: str) -> Any:
        _symbol, found, chart = self.readings(text, *symbols)
        if len(found) > 1:
            raise two_readings(text.strip(), chart.words, *found)
        if found:
            return _with_it_as_a_pile(found[0].value)
        if any(stem in self.declared.doubtful for stem in self.explainer.unplaced(chart)):
            raise Unread("uses a name whose declaration has an error.", "mend the declaration")
        raise self.explainer.no_reading(text.strip(), chart, symbols)

    def wording(self, left: str, right: str) -> Iterator[Form]:
        symbol = self.readings(right, *_WORDED)[0]
        meaning = self.read(right, *_WORDED)
        parts: list[str] = []
        slots: dict[str, int] = {}
        nouns = "|".join(map(re.escape, ("card", *self.declared.types)))
        for piece in re.split(rf"(?i)(\(an? (?:{'|'.join(_SLOTS)})\)|\bthis (?:{nouns})\b)", left):
            if slot := re.fullmatch(rf"(?i)\(an? ({'|'.join(_SLOTS)})\)", piece):
                slots[slot[1].lower()] = len(parts)
                parts.append(_SLOTS[slot[1].lower()][0])
            else:
                parts += ["this", "<kind>"] if re.fullmatch(rf"(?i)this (?:{nouns})", piece) else stems(piece)
        if missing := [name for name in re.findall(r"\(the (\w+)\)", right.lower()) if name not in slots]:
            raise Refused(
                f'has "(the {missing[0]})" with no slot to fill it.', f'put "(a {missing[0]})" on the left'
            )
        if all(part[0] == "<" for part in parts):
            raise Refused("has no words of its own on the left.", "give it some")

        def build(items: Sequence[Item], _: Sequence[Word]) -> Any:
            def filled(node: Node) -> Any:
                if node[0] == "slot":
                    return items[slots[node[1]]].value
                if ("slot", "kind") in node:
                    at = node.index(("slot", "kind"))
                    return (
                        *replaced(node[:at], filled),
                        *items[slots["kind"]].value,
                        *replaced(node[at + 1 :], filled),
                    )
                return None

            return replaced(meaning, filled)

        yield Form(f"<{symbol}>", tuple(parts), build, 2 * OWN)
