"""One sentence to its one meaning, in a game's own words."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardforge.rules.nodes import Node, holds, replaced, walk
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.chart import Chart, Forms, Item
from cardforge.rules.syntax.declared import Declared
from cardforge.rules.syntax.errors.explaining import Explainer, two_readings
from cardforge.rules.syntax.words import Word, words_of


class Unread(Refused):
    """No reading, where the sentence uses a word whose declaration already has an error."""


def _with_it_as_a_pile(meaning: Any) -> Any:
    """In "If the deck is empty, shuffle the discards into it", it is the one pile of the other clauses."""
    if not holds(meaning, "it-pile"):
        return meaning
    others = replaced(
        meaning, lambda node: () if node[0] in ("step", "test") and holds(node, "it-pile") else None
    )
    refills = any(node == ("size", ("it-pile",)) for node in walk(meaning))

    def spoken_of(node: Node) -> Any:
        if node[0] not in ("move", "gather", "shuffle-into"):
            return None
        return node[1] if node[2][:2] == ("usual-pile", "hand") else node[1:3] if refills else node[2]

    others = replaced(others, spoken_of)
    piles = {node for node in walk(others) if node[0] in ("pile", "usual-pile")}
    if len(piles) > 1 or holds(tuple(piles), "subject", "each"):
        raise Refused('has "it", which could be more than one pile.', "name the pile", "two-readings")
    return replaced(meaning, lambda node: next(iter(piles), None) if node == ("it-pile",) else None)


class SentenceReader:
    def __init__(
        self, declared: Declared, shared: Sequence[Forms], deck: Forms, holes: Mapping[str, Item]
    ) -> None:
        """`holes` are the phrases that a wording's right side may leave to be filled."""
        self.declared, self.holes, self.own = declared, holes, Forms()
        #: The deck's own words, which count only where a sentence has no reading without them.
        self.deck, self.grammars = deck, (*shared, self.own)
        self.explainer = Explainer(declared, self.chart, (*self.grammars, deck))

    def chart(self, words: Sequence[Word]) -> Chart:
        return Chart((*self.grammars, self.deck), words, self.holes)

    def readings(self, text: str, *symbols: str) -> tuple[str, list[Item], Chart]:
        """As the first of the symbols that has any."""
        words = words_of(text.strip().rstrip(".:! "))
        chart = Chart(self.grammars, words, self.holes)
        if any(word.stem in self.deck.following for word in words) and not any(map(chart.readings, symbols)):
            chart = self.chart(words)
        symbol = next((symbol for symbol in symbols if chart.readings(symbol)), symbols[0])
        return symbol, chart.readings(symbol), chart

    def read(self, text: str, *symbols: str) -> Any:
        return self.read_as(text, *symbols)[1]

    def read_as(self, text: str, *symbols: str) -> tuple[str, Any]:
        """Also gives the symbol that it was read as."""
        symbol, found, chart = self.readings(text, *symbols)
        if len(found) > 1:
            raise two_readings(text.strip(), chart.words, *found)
        if found:
            return symbol, _with_it_as_a_pile(found[0].value)
        doubtful = self.declared.doubtful | (self.declared.unread - self.explainer.known())
        if any(stem in doubtful for stem in self.explainer.unplaced(chart)):
            raise Unread("uses a name whose declaration has an error.", "mend the declaration")
        raise self.explainer.no_reading(text.strip(), chart, symbols)
