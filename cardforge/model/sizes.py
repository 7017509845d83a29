"""Lengths and the sizes of cards and paper, all in points."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from cardforge.model.wording import listing

INCH = 72.0
MM = INCH / 25.4

_UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, '"': INCH, "pt": 1.0}
_NUMBER = r"\d{1,4}/[1-9]\d{0,3}|\d{1,6}(?:\.\d*)?|\.\d+"
_UNIT = "|".join(_UNITS)
_LENGTH = re.compile(rf"([-+]?)({_NUMBER}) ?({_UNIT})?", re.ASCII)
_SIZE = re.compile(rf"({_NUMBER}) ?({_UNIT})? ?[x×] ?({_NUMBER}) ?({_UNIT})", re.ASCII)


class Size(NamedTuple):
    width: float
    height: float

    def grown(self, margin: float) -> "Size":
        return Size(self.width + 2 * margin, self.height + 2 * margin)

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        if all(abs(side / 9 - round(side / 9)) < 1e-6 for side in self):
            return f"{self.width / INCH:g} × {self.height / INCH:g} in"
        return f"{round(self.width / MM, 1):g} × {round(self.height / MM, 1):g} mm"


CARD_SIZES = {
    "poker": Size(2.5 * INCH, 3.5 * INCH),
    "bridge": Size(2.25 * INCH, 3.5 * INCH),
    "tarot": Size(2.75 * INCH, 4.75 * INCH),
    "mini": Size(1.75 * INCH, 2.5 * INCH),
    "small-square": Size(2.5 * INCH, 2.5 * INCH),
    "square": Size(3.5 * INCH, 3.5 * INCH),
    "standard": Size(63 * MM, 88 * MM),
    "mini-american": Size(41 * MM, 63 * MM),
    "mini-euro": Size(44 * MM, 67 * MM),
}
PAPERS = {"letter": Size(8.5 * INCH, 11 * INCH), "a4": Size(210 * MM, 297 * MM)}
BOOKLET_SIZES = {
    **CARD_SIZES,
    "a5": Size(148 * MM, 210 * MM),
    "a6": Size(105 * MM, 148 * MM),
    "half-letter": Size(5.5 * INCH, 8.5 * INCH),
}


def length(text: str) -> float:
    """Read `3mm`, `1/8in` or `0`; raise ValueError, in a designer's words, otherwise."""
    found = _LENGTH.fullmatch(text.strip().lower())
    if not found or (not found[3] and _number(found[2])):
        raise ValueError(f'"{text}" is not a length with a unit, such as 3mm or 0.125in')
    return (-1 if found[1] == "-" else 1) * _number(found[2]) * _UNITS[found[3] or "pt"]


def size(text: str, named: Mapping[str, Size] = CARD_SIZES) -> Size:
    """Read a name such as `poker`, or a width and a height such as `63x88mm`."""
    spelt = " ".join(text.lower().split())
    if known := named.get(spelt.replace(" ", "-")):
        return known
    found = _SIZE.fullmatch(spelt)
    if not found:
        raise ValueError(f'"{text}" is not a size such as 63x88mm or 2.5x3.5in, or {listing(named, "or")}')
    read = Size(_number(found[1]) * _UNITS[found[2] or found[4]], _number(found[3]) * _UNITS[found[4]])
    if min(read) < INCH or max(read) > 12 * INCH:
        raise ValueError(f'"{text}" has a side that is not between 1 and 12 inches (26 and 304 mm)')
    return read


def _number(text: str) -> float:
    top, _, bottom = text.partition("/")
    return float(top) / float(bottom or 1)
