"""Lengths and the sizes of cards and paper, all in points."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from cardforge.model.wording import listing

INCH = 72.0
MM = INCH / 25.4
#: Faces always carry this much, so that sheets, exports, previews and the rulebook share one cache.
STANDARD_BLEED = INCH / 8
#: How far inside the trim a printer's cut may wander.
SAFE = INCH / 8

_UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, '"': INCH, "pt": 1.0}
_NUMBER = r"\d{1,4}/[1-9]\d{0,3}|\d{1,6}(?:\.\d*|,\d+)?|\.\d+"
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
PAPERS = {
    "letter": Size(8.5 * INCH, 11 * INCH),
    "a4": Size(210 * MM, 297 * MM),
    "a3": Size(297 * MM, 420 * MM),
    "legal": Size(8.5 * INCH, 14 * INCH),
    "tabloid": Size(11 * INCH, 17 * INCH),
}
#: The shortest and the longest side of each, in millimetres.
CARD_SIDES, BOOKLET_SIDES, PAPER_SIDES = (10, 304.8), (25.4, 304.8), (50, 1500)
BOOKLET_SIZES = {
    **CARD_SIZES,
    "a5": Size(148 * MM, 210 * MM),
    "a6": Size(105 * MM, 148 * MM),
    "half-letter": Size(5.5 * INCH, 8.5 * INCH),
}


def length(text: str) -> float:
    """Read `3mm`, `1,8cm`, `1/8in` or `0`; raise ValueError, in a designer's words, otherwise."""
    found = _LENGTH.fullmatch(text.strip().lower())
    if not found or (not found[3] and _number(found[2])):
        raise ValueError(f'"{text}" is not a length with a unit, such as 3mm or 0.125in')
    return (-1 if found[1] == "-" else 1) * _number(found[2]) * _UNITS[found[3] or "pt"]


def size(text: str, named: Mapping[str, Size] = CARD_SIZES, sides: tuple[float, float] = CARD_SIDES) -> Size:
    """Read a name such as `poker`, a width and a height such as `63x88mm`, or one length for both."""
    spelt = " ".join(text.lower().split())
    if known := named.get(spelt.replace(" ", "-")):
        return known
    found = _SIZE.fullmatch(spelt) or _SIZE.fullmatch(f"{spelt}x{spelt}")
    if not found:
        raise ValueError(f'"{text}" is not a size such as 63x88mm or 2.5x3.5in, or {listing(named, "or")}')
    read = Size(_number(found[1]) * _UNITS[found[2] or found[4]], _number(found[3]) * _UNITS[found[4]])
    if min(read) / MM < sides[0] - 0.001 or max(read) / MM > sides[1] + 0.001:
        raise ValueError(f'"{text}" has a side that is not between {sides[0]:g} and {sides[1]:g} mm')
    return read


def _number(text: str) -> float:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise ValueError(f'"{text}" could be {text.replace(",", ".")} or {text.replace(",", "")}; write one')
    top, _, bottom = text.replace(",", ".").partition("/")
    return float(top) / float(bottom or 1)
