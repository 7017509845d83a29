"""Makes each card's words fit, by measuring WeasyPrint's boxes and laying out again only what overflows.

A template takes part through three classes. The text of a `fit` box shrinks, down to 6 pt, and a word
that is too wide even then is broken. Before that, a `fit grows` box takes height from the `gives-way` box,
down to that one's min-height. The lines of a `fit middle` box are centred in it. Words anywhere else must at
least stay on the card. A layout's boxes also use `at-foot`, `data-smallest` and `data-outline`.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes

from cardforge.render.weasy.pages import LaidOut, classes, descendants
from cardforge.render.weasy.pdf_renderer import PdfRenderer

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
        self.fitted = Fitted()
        self._searches: dict[Element, _Search] = {}
        self._given = False
        self._breaking: set[Element] = set()
        self._styles = {inner: inner.get("style", "") for inner in element.iter()}

    def adjust(self, blocks: dict[Element, Any]) -> bool:
        """Look at a layout, and say whether it changed anything that needs another."""
        fits = {element: box for element, box in blocks.items() if "fit" in classes(element)}
        if not self._given:
            self._given = True
            if self._give_way(blocks):
                return True
        again = False
        for element, box in fits.items():
            if element not in self._searches:
                self._searches[element] = _Search(_font_sizes(box))
            search = self._searches[element]
            if search.advance(max(_excess(box)) <= _SLACK):
                _restyle(element, f"font-size:{search.sizes[search.at]:.2f}pt")
                again = True
        if again or self._break_words(fits):
            return True
        for number, box in enumerate(fits.values()):
            if max(_excess(box)) > _SLACK:
                self.fitted.overflowing.append(_words(box))
                self.fitted.boxes.append(number)
            _finish(box)
        return False

    def _break_words(self, fits: dict[Element, Any]) -> bool:
        """Where a word is too wide at every size, start again and let it break."""
        wide = {element for element, box in fits.items() if _excess(box)[0] > _SLACK} - self._breaking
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

    def _give_way(self, blocks: dict[Element, Any]) -> bool:
        giver = next((element for element in blocks if "gives-way" in classes(element)), None)
        taker = next((element for element in blocks if "grows" in classes(element)), None)
        if giver is None or taker is None or (needed := _excess(blocks[taker])[1]) <= _SLACK:
            return False
        given = min(math.ceil(needed + _PADDING), blocks[giver].height - blocks[giver].min_height)
        _restyle(giver, f"box-sizing:content-box;height:{blocks[giver].height - given:.2f}px")
        _restyle(taker, f"box-sizing:content-box;height:{blocks[taker].height + given:.2f}px")
        return bool(given > 0)


def fit(
    renderer: PdfRenderer, elements: list[Element], lay_out: Callable[[dict[int, Element]], list[LaidOut]]
) -> list[Fitted]:
    """A page for each card, and what was found on it."""
    cards = [_Card(element) for element in elements]
    pending = dict(enumerate(elements))
    while pending:
        for at, laid in zip(list(pending), lay_out(pending), strict=True):
            if not cards[at].adjust(laid.blocks):
                fitted = cards[at].fitted
                fitted.page = laid.page
                fitted.overflowing += map(_words, laid.spilt)
                _measure_margin_and_dpi(renderer, laid, fitted)
                del pending[at]
    return [card.fitted for card in cards]


def _finish(box: Any) -> None:
    """Place its lines within it, and mark their outline. Several faces may share the box."""
    if hasattr(box, "finished"):
        return
    box.finished, marks, (across, down) = True, classes(box.element), _excess(box)
    if max(across, down) <= _SLACK and (share := 0.5 if "middle" in marks else "at-foot" in marks):
        for child in box.children:
            child.translate(dy=-down * share)
    if outline := box.element.get("data-outline"):
        for inner in descendants(box):
            inner.letter_outline = outline


def _measure_margin_and_dpi(renderer: PdfRenderer, laid: LaidOut, fitted: Fitted) -> None:
    page, bleed = laid.page, renderer.inputs.context.bleed * _PIXELS_PER_POINT
    leaves = []
    for tree, x, y in laid.trees:
        edges = (bleed - x, bleed - y, page.width - bleed - x, page.height - bleed - y)
        leaves += [(*leaf, edges) for leaf in _leaves(tree, edges)]
    for box, clip, trim in leaves:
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


def _excess(box: Any) -> tuple[float, float]:
    """By how much the lines overflow, across and down, before they are centred. Negative is room to spare."""
    if not hasattr(box, "excess"):
        box.excess = 0, 0
        if lines := [inner for inner in descendants(box) if isinstance(inner, boxes.LineBox)]:
            right = max(line.position_x + line.width for line in lines) - box.content_box_x()
            low = max(line.position_y + line.height for line in lines) - box.content_box_y()
            box.excess = max(right, *(line.width for line in lines)) - box.width, low - box.height
    across, down = box.excess
    return across, down


def _words(box: Any) -> str:
    return " ".join(inner.text.strip() for inner in descendants(box) if isinstance(inner, boxes.TextBox))


def _font_sizes(box: Any) -> list[float]:
    sizes, smallest = [box.style["font_size"] / _PIXELS_PER_POINT], SMALLEST_POINTS
    with suppress(ValueError):
        smallest = max(1, float(box.element.get("data-smallest", smallest)))
    while sizes[-1] > smallest + 0.01:
        sizes.append(max(smallest, sizes[-1] * _STEP))
    return sizes


def _restyle(element: Element, declarations: str) -> None:
    element.set("style", f"{element.get('style', '')};{declarations}")
