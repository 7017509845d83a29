"""Colours, mixed by how they look: lightness, chroma and hue in OKLCH."""

import math
from functools import lru_cache
from typing import NamedTuple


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
        red, green, blue = map(_linear, self)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    def contrast(self, other: "Color") -> float:
        """The WCAG ratio, from 1 to 21. Small text needs 4.5."""
        low, high = sorted((self.luminance, other.luminance))
        return (high + 0.05) / (low + 0.05)

    def lch(self) -> tuple[float, float, float]:
        red, green, blue = map(_linear, self)
        long = math.cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue)
        middle = math.cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue)
        short = math.cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue)
        a = 1.9779984951 * long - 2.4285922050 * middle + 0.4505937099 * short
        b = 0.0259040371 * long + 0.7827717662 * middle - 0.8086757660 * short
        lightness = 0.2104542553 * long + 0.7936177850 * middle - 0.0040720468 * short
        return lightness, math.hypot(a, b), math.degrees(math.atan2(b, a)) % 360


WHITE = Color(1, 1, 1)
BLACK = Color(0, 0, 0)


@lru_cache(maxsize=4096)
def oklch(lightness: float, chroma: float, hue: float) -> Color:
    """The colour, with as much of the chroma as sRGB can show."""
    while True:
        a, b = chroma * math.cos(math.radians(hue)), chroma * math.sin(math.radians(hue))
        long = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3
        middle = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3
        short = (lightness - 0.0894841775 * a - 1.2914855480 * b) ** 3
        parts = (
            4.0767416621 * long - 3.3077115913 * middle + 0.2309699292 * short,
            -1.2684380046 * long + 2.6097574011 * middle - 0.3413193965 * short,
            -0.0041960863 * long - 0.7034186147 * middle + 1.7076147010 * short,
        )
        if chroma < 0.002 or all(0 <= part <= 1 for part in parts):
            return Color(*(_encoded(min(1, max(0, part))) for part in parts))
        chroma *= 0.9


def legible(ground: Color, *choices: Color) -> Color:
    """The first choice that small text can be read in on `ground`; black or white always can."""
    return next(color for color in (*choices, BLACK, WHITE) if color.contrast(ground) >= 4.5)


def _linear(part: float) -> float:
    return part / 12.92 if part <= 0.04045 else math.pow((part + 0.055) / 1.055, 2.4)


def _encoded(part: float) -> float:
    return part * 12.92 if part <= 0.0031308 else 1.055 * math.pow(part, 1 / 2.4) - 0.055
