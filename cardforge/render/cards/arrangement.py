"""What the default card shows where: its corner, its row of numbers, and its paragraphs."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from html import unescape

from markupsafe import Markup

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.dice import Dice
from cardforge.model.layouts.automatic import CORNER_FIELDS, FIGURE
from cardforge.model.layouts.values import field_text
from cardforge.model.wording import label
from cardforge.render.templating import markup
from cardforge.render.templating.direction import direction_of
from cardforge.system.icons.library import BUILT_IN, IconLibrary

_MOST_STATS = 3
_ICON = "\ufffc"
_ICON_WIDTH = 1.2
_PARAGRAPH_GAP = 0.3
_SLACK = 1.01


@dataclass(frozen=True, slots=True)
class Stat:
    label: str
    value: str
    #: Its dice or its icon, if it has any.
    sign: Markup


@dataclass(frozen=True, slots=True)
class Paragraph:
    html: Markup
    flavor: bool = False
    #: The width in ems at which its lines come out even; 0 for all there is.
    width: float = 0
    direction: str = "ltr"


@dataclass(frozen=True, slots=True)
class Arrangement:
    #: The label and the value of a field that takes the corner, on a card with no score.
    corner: tuple[str, str] | None
    #: Whether any card of its type has something in the corner.
    cornered: bool
    stats: list[Stat]
    paragraphs: list[Paragraph]
    #: About how many lines the paragraphs take.
    lines: float


class Arranger:
    def __init__(
        self, deck: Deck, widths: Sequence[Mapping[str, float]], measure: float, icons: IconLibrary
    ) -> None:
        """`widths` are the text font's, upright and italic, and `measure` the length of a line, in ems."""
        self._deck, self._widths, self._measure = deck, widths, measure
        self._rich = partial(markup.rich, icons=icons)
        self._set = lru_cache(maxsize=None)(self._set_out)
        keys = dict.fromkeys((*deck.fields, *(key for card in deck.cards for key in card.fields)))
        self._corner = next((key for name in CORNER_FIELDS for key in keys if key.lower() == name), None)
        by_type: dict[str | None, list[Card]] = {}
        for card in deck.cards:
            by_type.setdefault(card.type, []).append(card)
        self._cornered = {
            kind
            for kind, cards in by_type.items()
            if any(_scored(card) or self._fits_corner(card) for card in cards)
        }
        self._rows = {kind: self._row(cards, keys) for kind, cards in by_type.items()}

    def _fits_corner(self, card: Card) -> bool:
        if self._corner not in card.fields or _scored(card):
            return False
        text = field_text(card.fields[self._corner])
        return len(text) <= 3 and bool(text.strip())

    def _row(self, cards: list[Card], keys: Iterable[str]) -> list[str]:
        """The fields in one type's row of numbers. They are chosen once, so that each keeps its place."""
        if any(card.health or card.attack for card in cards):
            return []
        row = []
        for key in keys:
            if len(key) <= 9 and not (key == self._corner and any(map(self._fits_corner, cards))):
                texts = [field_text(card.fields[key]) for card in cards if key in card.fields]
                if 2 * sum(bool(FIGURE.fullmatch(text)) for text in texts) >= max(1, len(texts)):
                    row.append(key)
        return row[:_MOST_STATS]

    def arrange(self, card: Card, livery: int) -> Arrangement:
        fields = {key: text for key, value in card.fields.items() if (text := field_text(value)).strip()}
        corner = None
        if self._corner and self._fits_corner(card):
            corner = self._deck.label(self._corner), fields.pop(self._corner)
        stats = []
        if card.health or card.attack:
            for key, roll in (("health", card.health), ("attack", card.attack)):
                stats.append(_stat(key, label(key), str(roll), livery))
        elif figures := [key for key in self._rows[card.type] if FIGURE.fullmatch(fields.get(key, ""))]:
            for key in self._rows[card.type]:
                if key in figures:
                    stats.append(_stat(key, self._deck.label(key), fields.pop(key), livery))
                else:
                    # A value in words stays among the rules, and a dash would deny it.
                    stats.append(
                        Stat("", "", Markup())
                        if key in fields
                        else _stat(key, self._deck.label(key), "–", livery)
                    )

        worded = [
            Markup("<b>{}:</b> {}").format(self._deck.label(key), self._rich(text, livery))
            for key, text in fields.items()
        ]
        brief = all(len(text) <= 16 for text in fields.values())
        blocks = [Markup(" · ").join(worded)] if worded and brief else worded
        blocks += [self._rich(sentence, livery, spoken=True) for sentence in card.abilities]
        blocks += [self._rich(card.text, livery)] if card.text else []
        flavor = [markup.in_italics(self._rich(card.flavor, livery))] if card.flavor else []
        set_out = [self._set(html, at == len(blocks)) for at, html in enumerate((*blocks, *flavor))]
        lines = sum(number + _PARAGRAPH_GAP for number, _ in set_out)
        # A long text needs every bit of every line, and may have to shrink.
        paragraphs = [
            Paragraph(html, at == len(blocks), width if lines < 9 else 0, self._direction(html))
            for at, (html, (_, width)) in enumerate(zip((*blocks, *flavor), set_out, strict=True))
        ]
        return Arrangement(
            corner, card.type in self._cornered, stats, paragraphs, max(0, lines - _PARAGRAPH_GAP)
        )

    def _direction(self, html: Markup) -> str:
        return (
            "ltr"
            if html.isascii()
            else direction_of(html.replace(Markup("<br>"), " ").striptags(), self._deck.direction)
        )

    def _set_out(self, html: str, italic: bool) -> tuple[int, float]:
        """The number of lines, and the narrowest width that needs no more."""
        text = unescape(re.sub(r"<[^>]*>", "", re.sub(r"<img[^>]*>", _ICON, html.replace("<br>", "\n"))))
        widths = self._widths[italic]
        rows = [[_width(word, widths) for word in row.split()] for row in text.split("\n")]
        space = _width(" ", widths)

        def lines_in(measure: float) -> int:
            number = 0
            for row in rows:
                number, used = number + 1, -space
                for word in row:
                    if used > 0 and used + space + word > measure:
                        number, used = number + 1, -space
                    used += space + word
                    while used > self._measure:
                        number, used = number + 1, used - self._measure
            return number

        lines, width = lines_in(self._measure), float(math.floor(self._measure))
        if not widths or not len(rows) < lines < 6 or lines_in(width) > lines:
            return lines, 0
        while width > self._measure / 2 and lines_in(width - 1) == lines:
            width -= 1
        return lines, width if width >= max(word for row in rows for word in row) else 0


def _scored(card: Card) -> bool:
    return card.growth is not None or card.ubiquity is not None


def _width(word: str, widths: Mapping[str, float]) -> float:
    unknown = 1 if widths else 0.52
    return _SLACK * sum(_ICON_WIDTH if mark == _ICON else widths.get(mark, unknown) for mark in word)


def _stat(key: str, words: str, value: str, livery: int) -> Stat:
    tone = key if key in ("health", "attack") else "accent"
    try:
        sign = markup.solids(Dice.parse(value), livery, tone)
    except ValueError:
        sign = markup.icon(key, livery, tone) if key in BUILT_IN else Markup()
    if len(value) > 7 and tone != "accent":
        # A long roll leaves no room for the word, so the icon says it.
        return Stat("", value, markup.icon(key, livery, tone) + sign)
    return Stat(words, value, sign)
