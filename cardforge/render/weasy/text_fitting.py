"""Makes each card's words fit, by measuring WeasyPrint's boxes and laying out again only what overflows.

A template takes part through three classes. The text of a `fit` box shrinks, down to 6 pt, and a word
that is too wide even then is broken. Before that, a `fit grows` box takes height from the `gives-way` box,
down to that one's min-height. The lines of a `fit middle` box are centred in it. Words anywhere else must at
least stay on the card. A layout's boxes also use `at-foot`, `data-smallest` and `data-outline`.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes

from cardforge.render.weasy.pdf_renderer import PdfRenderer
from cardforge.system.budget import Step

SMALLEST_POINTS = 6.0

_PIXELS_PER_POINT = 4 / 3
_SLACK = 0.3
_STEP = 0.96
#: Spare pixels around a text whose box has grown for it.
_PADDING = 5


@dataclass
class Fitted:
    page: Any = None
    #: The first words of each box that overflows even so.
    overflowing: list[str] = field(default_factory=list)
    #: Which of the `fit` boxes those are, counted from 0.
    boxes: list[int] = field(default_factory=list)
    #: How near the trim its words come, in points.
    margin: float = math.inf
    #: The lowest resolution among its pictures, in dots per inch.
    dpi: float = math.inf
    #: The address of that picture.
    softest: str = ""


@dataclass
class _Search:
    """A bisection for the largest size that fits. Sizes before `low` are known to be too big."""

    sizes: list[float]
    low: int = 0
    high: int | None = None
    at: int = 0

    def advance(self, fits: bool) -> bool:
        """Whether there is another size to try."""
        if fits:
            self.high = self.at
        else:
            self.low = self.at + 1
        last = len(self.sizes) - 1 if self.high is None else self.high
        # Most overflows are slight, so the first guess is near the top.
        wanted = min(last, 2 if self.at == 0 and not fits else (self.low + last) // 2)
        moved, self.at = wanted != self.at, wanted
        return moved


class _Card:
    def __init__(self, element: Element) -> None:
        self.element = element
        self.fitted = Fitted()
        self._searches: dict[Element, _Search] = {}
        self._given = False
        self._breaking: set[Element] = set()
        self._styles = {inner: inner.get("style", "") for inner in element.iter()}

    def adjust(self, page_box: Any) -> bool:
        """Look at a layout, and say whether it changed anything that needs another."""
        marked = list(_marked(page_box))
        fits = [box for box in marked if "fit" in _classes(box)]
        if not self._given:
            self._given = True
            if self._give_way(marked):
                return True
        again = False
        for box in fits:
            if box.element not in self._searches:
                self._searches[box.element] = _Search(_font_sizes(box))
            search = self._searches[box.element]
            if search.advance(max(_excess(box)) <= _SLACK):
                _restyle(box.element, f"font-size:{search.sizes[search.at]:.2f}pt")
                again = True
        if again or self._break_words(fits):
            return True
        for number, box in enumerate(fits):
            across, down = _excess(box)
            if max(across, down) > _SLACK:
                self.fitted.overflowing.append(_words(box))
                self.fitted.boxes.append(number)
            elif share := 0.5 if "middle" in _classes(box) else "at-foot" in _classes(box):
                for child in box.children:
                    child.translate(dy=-down * share)
            if outline := box.element.get("data-outline"):
                for inner in _descendants(box):
                    inner.letter_outline = outline
        return False

    def _break_words(self, fits: list[Any]) -> bool:
        """Where a word is too wide at every size, start again and let it break."""
        wide = {box.element for box in fits if _excess(box)[0] > _SLACK} - self._breaking
        if not wide:
            return False
        self._breaking |= wide
        self._searches, self._given = {}, False
        for element, style in self._styles.items():
            if style != element.get("style", ""):
                element.set("style", style)
        for element in self._breaking:
            _restyle(element, "overflow-wrap:anywhere")
        return True

    def _give_way(self, marked: list[Any]) -> bool:
        giver = next((box for box in marked if "gives-way" in _classes(box)), None)
        taker = next((box for box in marked if "grows" in _classes(box)), None)
        if giver is None or taker is None or (needed := _excess(taker)[1]) <= _SLACK:
            return False
        given = min(math.ceil(needed + _PADDING), giver.height - giver.min_height)
        _restyle(giver.element, f"box-sizing:content-box;height:{giver.height - given:.2f}px")
        _restyle(taker.element, f"box-sizing:content-box;height:{taker.height + given:.2f}px")
        return bool(given > 0)


def fit(renderer: PdfRenderer, elements: list[Element]) -> tuple[Any, list[Fitted]]:
    """A document with one page for each card, and what was found on each."""
    cards = pending = [_Card(element) for element in elements]
    while pending:
        steps = [Step(cards.index(card)) for card in pending]
        document = renderer.lay_out([card.element for card in pending], steps=steps)
        pages: dict[Element, list[Any]] = {}
        for page in document.pages:
            # The box tree is not WeasyPrint's public API, but its anchors cannot tell where words end.
            for box in page._page_box.children[0].children[0].children[:1]:
                pages.setdefault(box.element, []).append(page)
        unsettled = []
        for card in pending:
            card.fitted.page, *spilt = pages.get(card.element) or [renderer.lay_out([]).pages[0]]
            if card.adjust(card.fitted.page._page_box):
                unsettled.append(card)
            else:
                card.fitted.overflowing += [_words(page._page_box) for page in spilt]
                _measure_margin_and_dpi(renderer, card.fitted)
        pending = unsettled
    return document.copy([card.fitted.page for card in cards]), [card.fitted for card in cards]


def _measure_margin_and_dpi(renderer: PdfRenderer, fitted: Fitted) -> None:
    page, bleed = fitted.page, renderer.inputs.context.bleed * _PIXELS_PER_POINT
    trim = (bleed, bleed, page.width - bleed, page.height - bleed)
    for box, clip in _leaves(page._page_box, trim):
        if isinstance(box, boxes.TextBox):
            if box.text.strip():
                fitted.margin = min(fitted.margin, _room(box, trim) / _PIXELS_PER_POINT)
                if _room(box, clip) < -1 and not fitted.overflowing:
                    fitted.overflowing.append(box.text.strip())
        elif (art := renderer.inputs.art.get(box.element.get("src", ""))) and art.pixels and box.width:
            ratio = box.replacement.ratio
            choose = {"cover": max, "contain": min}.get(box.style["object_fit"], max)
            if (dpi := art.pixels * 96 / max(choose(box.width, box.height * ratio), 1)) < fitted.dpi:
                fitted.dpi, fitted.softest = dpi, box.element.get("src")


def off_the_page(pages: list[Any]) -> Iterator[str]:
    """The words of a book that run past the side of their page, such as those of a table that is too wide."""
    for page in pages:
        for box, edges in _leaves(page._page_box, (0, 0, page.width, page.height)):
            if isinstance(box, boxes.TextBox) and box.text.strip() and _room(box, edges) < -1:
                yield box.text.strip()


_Edges = tuple[float, float, float, float]


def _leaves(box: Any, clip: _Edges) -> Iterator[tuple[Any, _Edges]]:
    """Words and pictures, each with the edges past which it would be cut off."""
    box = getattr(box, "_box", box)
    if isinstance(box, boxes.TextBox | boxes.ReplacedBox):
        yield box, clip
    elif not box.style["transform"]:
        if box.style["overflow"] != "visible" and isinstance(box, boxes.BlockContainerBox):
            x, y = box.padding_box_x(), box.padding_box_y()
            right, low = x + box.padding_width(), y + box.padding_height()
            clip = (max(clip[0], x), max(clip[1], y), min(clip[2], right), min(clip[3], low))
        for child in getattr(box, "children", ()):
            yield from _leaves(child, clip)


def _room(text: Any, edges: _Edges) -> float:
    """From the letters to the nearest edge; a line's own box is taller than they are."""
    left, top, right, low = edges
    baseline, size = text.position_y + text.baseline, text.style["font_size"]
    across = min(text.position_x - left, right - text.position_x - text.width)
    return float(min(across, baseline - size * 0.7 - top, low - baseline - size * 0.15))


def _marked(box: Any) -> Iterator[Any]:
    seen = set()
    for inner in _descendants(box):
        if isinstance(inner, boxes.BlockContainerBox) and inner.element not in seen and _classes(inner):
            seen.add(inner.element)
            yield inner


def _descendants(box: Any) -> Iterator[Any]:
    stack = [box]
    while stack:
        inner = getattr(stack[-1], "_box", stack[-1])
        stack[-1:] = getattr(inner, "children", ())[::-1]
        yield inner


def _excess(box: Any) -> tuple[float, float]:
    """By how much the lines overflow, across and down. Negative is room to spare."""
    lines = [inner for inner in _descendants(box) if isinstance(inner, boxes.LineBox)]
    if not lines:
        return 0, 0
    right = max(line.position_x + line.width for line in lines) - box.content_box_x()
    low = max(line.position_y + line.height for line in lines) - box.content_box_y()
    return max(right, *(line.width for line in lines)) - box.width, low - box.height


def _classes(box: Any) -> list[str]:
    return [] if box.element is None else str(box.element.get("class", "")).split()


def _words(box: Any) -> str:
    return " ".join(inner.text.strip() for inner in _descendants(box) if isinstance(inner, boxes.TextBox))


def _font_sizes(box: Any) -> list[float]:
    sizes, smallest = [box.style["font_size"] / _PIXELS_PER_POINT], SMALLEST_POINTS
    with suppress(ValueError):
        smallest = max(1, float(box.element.get("data-smallest", smallest)))
    while sizes[-1] > smallest + 0.01:
        sizes.append(max(smallest, sizes[-1] * _STEP))
    return sizes


def _restyle(element: Element, declarations: str) -> None:
    element.set("style", f"{element.get('style', '')};{declarations}")
