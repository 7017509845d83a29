"""The values named `auto.`, which let one layout show all that any card holds."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.layouts.components import Piece
from cardforge.model.layouts.values import Paragraph, Words, as_words, field_text
from cardforge.model.sizes import INCH

CORNER_FIELDS = ("cost", "mana", "price", "energy", "rank", "value", "level")
FIGURE = re.compile(r"[-+−]?[\dXx*?][\dXxDd*+/.%−-]{0,5}|[Dd]\d{1,3}")
#: What the renderer supplies. Lint needs only their names.
COLORS = ("auto.color", "auto.on_color", "auto.dark", "auto.on_dark", "auto.accent", "auto.paper")
AUTOMATIC_NAMES = (
    "auto.type", "auto.corner", "auto.stats", "auto.rules", "auto.length", "auto.footer", "auto.credits",
    "auto.back", "auto.landscape", "auto.portrait", "auto.small", *COLORS,
)  # fmt: skip

_MOST_STATS = 4
_BARE_VERSION = re.compile(r"\d[\d.]*[a-z]?(?:[-+][\w.-]+)?")


def version_mark(deck: Deck) -> str:
    """A bare number gets a v, so that it is not taken for the card's own. Words stay as they are."""
    version = " ".join((deck.version or "").split())
    return f"v{version}" if _BARE_VERSION.fullmatch(version) else version


class Automatic:
    def __init__(
        self, deck: Deck, card: Card, piece: Piece, number: str | None, drawn: Mapping[str, str]
    ) -> None:
        """`drawn` has the values that only the renderer knows."""
        self._deck, self._card, self._piece, self._number, self._drawn = deck, card, piece, number, drawn

    def __call__(self, name: str) -> Words | None:
        if name in self._drawn:
            return as_words(self._drawn[name])
        return _WAYS[name](self) if name in _WAYS else None

    @cached_property
    def _sorted(self) -> tuple[str | None, list[str], dict[str, str]]:
        """The corner's number, the row of numbers, and the fields that are left for the rules."""
        card, label = self._card, self._deck.label
        fields = {key: text for key, value in card.fields.items() if (text := field_text(value)).strip()}
        scores = {"growth": card.growth, "ubiquity": card.ubiquity}
        numbers = {key: str(score) for key, score in scores.items() if score is not None}
        short = (key for name in CORNER_FIELDS for key in fields if key.lower() == name)
        key = next((key for key in short if len(fields[key]) <= 3), None)
        corner = numbers.pop(next(iter(numbers))) if numbers else fields.pop(key) if key else None
        numbers |= {key: str(roll) for key in ("health", "attack") if (roll := getattr(card, key))}
        figures = [key for key, text in fields.items() if len(key) <= 9 and FIGURE.fullmatch(text)]
        if self._piece.token and figures and not corner:
            corner = fields.pop(figures.pop(0))
        numbers |= {key: fields.pop(key) for key in figures[: _MOST_STATS - len(numbers)]}
        return corner, [f"{label(key)}\xa0{text}" for key, text in numbers.items()], fields

    def _rules(self) -> Words:
        card = self._card
        return (
            *(Paragraph(text, "rich", self._deck.label(key)) for key, text in self._sorted[2].items()),
            *(Paragraph(sentence, "spoken") for sentence in card.abilities),
            *as_words(card.text),
            *([Paragraph(card.flavor, "flavor")] if card.flavor else []),
        )

    def _artist(self) -> str | None:
        return self._card.artist or (self._deck.artist if self._card.art else None)

    def _footer(self) -> Words:
        artist = self._artist()
        return _line(
            artist and f"Art: {artist}", self._deck.copyright, version_mark(self._deck), self._number
        )

    def _length(self) -> Words:
        """In letters, with a part of a line for the end of each paragraph."""
        return as_words(sum(len(each.label + each.text) + 20 for each in self._rules()))

    def _type(self) -> Words:
        card = self._card
        return _line(card.type and self._deck.label(card.type), card.kind, card.vodun)


def _line(*parts: str | None) -> Words:
    return as_words(" · ".join(filter(None, parts)), "typed")


_WAYS: dict[str, Callable[[Automatic], Words]] = {
    "artist": lambda of: _line(of._artist()),
    "number": lambda of: _line(of._number),
    "auto.type": Automatic._type,
    "auto.corner": lambda of: _line(of._sorted[0]),
    "auto.stats": lambda of: _line(*of._sorted[1]),
    "auto.rules": Automatic._rules,
    "auto.length": Automatic._length,
    "auto.footer": Automatic._footer,
    "auto.landscape": lambda of: as_words(field_text(of._piece.size.width > of._piece.size.height * 1.1)),
    "auto.portrait": lambda of: as_words(field_text(of._piece.size.height > of._piece.size.width * 1.1)),
    "auto.small": lambda of: as_words(field_text(min(of._piece.size) < 2 * INCH)),
}
