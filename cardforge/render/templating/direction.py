"""Which way a text runs. Arabic and Hebrew run from the right, which puts their full stop on the left."""

from unicodedata import bidirectional
from xml.etree.ElementTree import Element

from cardforge.model.look import Direction

_RIGHT_TO_LEFT = ("R", "AL")
_BLOCKS = ("p", "ul", "ol", "li", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6", "figcaption")


def direction_of(text: str, stated: Direction = "auto") -> str:
    """That of most of its words, or of the first. `stated` decides for a text that has both kinds."""
    if text.isascii():
        return "ltr"
    words = [way == "L" for word in text.split() if (way := _first_strong(word))]
    if all(words):
        return "ltr"
    if stated != "auto" and any(words):
        return stated
    return "ltr" if 2 * sum(words) + words[0] > len(words) else "rtl"


def line_direction(text: str, stated: Direction) -> str:
    """CSS for a centred line, but only where it moves something: saved PDFs hold a hash of each face."""
    if direction_of(text, stated) == "ltr":
        return ""
    ways = [way for way in map(bidirectional, text) if way != "NSM"]
    unmoved = ways[0] in _RIGHT_TO_LEFT and ways[-1] in _RIGHT_TO_LEFT and "L" not in ways
    return "" if unmoved else "direction: rtl"


def mark_directions(page: Element, stated: Direction) -> None:
    for element in page.iter():
        if element.tag in _BLOCKS and direction_of("".join(element.itertext()), stated) == "rtl":
            element.attrib.setdefault("dir", "rtl")


def _first_strong(word: str) -> str | None:
    return next((way for way in map(bidirectional, word) if way in ("L", *_RIGHT_TO_LEFT)), None)
