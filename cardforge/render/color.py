"""Colours, mixed by how they look: lightness, chroma and hue in OKLCH."""

import math
from functools import lru_cache
from typing import NamedTuple

import coloraide


class Color(NamedTuple):
    """In sRGB, each part from 0 to 1."""

    red: float
    green: float
    blue: float

    def __str__(self) -> str:
        return "#" + bytes(round(part * 255) for part in self).hex()

    def mix(self, other: "Color", share: float) -> "Color":
        keep = 1 - share
        return Color(
            self[0] * keep + other[0] * share,
            self[1] * keep + other[1] * share,
            self[2] * keep + other[2] * share,
        )

    @property
    def luminance(self) -> float:
        return coloraide.Color("srgb", self).luminance()

    def contrast(self, other: "Color") -> float:
        """The WCAG ratio, from 1 to 21. Small text needs 4.5."""
        return coloraide.Color("srgb", self).contrast(coloraide.Color("srgb", other))

    def lch(self) -> tuple[float, float, float]:
        lightness, chroma, hue = coloraide.Color("srgb", self).convert("oklch").coords()
        # A grey has no hue, but a deck of greys is tinted by one, and printed decks were by these.
        return lightness, chroma, (89.8756 if lightness else 0) if math.isnan(hue) else hue


WHITE = Color(1, 1, 1)
BLACK = Color(0, 0, 0)


@lru_cache(maxsize=4096)
def oklch(lightness: float, chroma: float, hue: float) -> Color:
    """The colour, with as much of the chroma as sRGB can show.

    coloraide's own `fit` would give other colours, and so make every saved cards.pdf need reprinting.
    """
    while True:
        parts = coloraide.Color("oklch", (lightness, chroma, hue)).convert("srgb").coords()
        if chroma < 0.002 or all(0 <= part <= 1 for part in parts):
            return Color(*(min(1, max(0, part)) for part in parts))
        chroma *= 0.9


def legible(ground: Color, *choices: Color) -> Color:
    """The first choice that small text can be read in on `ground`; black or white always can."""
    return next(color for color in (*choices, BLACK, WHITE) if color.contrast(ground) >= 4.5)
