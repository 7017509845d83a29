"""The palette that one emblem is drawn with."""

from dataclasses import dataclass

from cardforge.render.color import Color, oklch


@dataclass(frozen=True, slots=True)
class Inks:
    """A figure's colours: four tones of one hue, two of a contrary one, and a highlight."""

    dark: Color
    deep: Color
    mid: Color
    light: Color
    hot: Color
    warm: Color
    cream: Color


def inks(hue: float, vividness: float = 1) -> Inks:
    fiery = hue % 360 < 105 or hue % 360 > 350
    # Shadows lean to blue or red and lights to yellow, as a painter would mix them.
    lean = -14 if fiery or hue > 290 else 16
    return Inks(
        dark=oklch(0.25, 0.055 * vividness, hue + lean * 1.6),
        deep=oklch(0.43, 0.105 * vividness, hue + lean),
        mid=oklch(0.61, 0.135 * vividness, hue),
        light=oklch(0.79, 0.125 * vividness, hue - lean),
        hot=oklch(0.55, 0.09 * vividness, 205) if fiery else oklch(0.63, 0.17 * vividness, 36),
        warm=oklch(0.85, 0.14 * vividness, 86),
        cream=oklch(0.97, 0.03, 92),
    )
