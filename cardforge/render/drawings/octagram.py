"""A Veve's picture. Real veve are sacred, so this is plain geometry that imitates none of them."""

from cardforge.render.color import Color, oklch
from cardforge.render.theme import Theme
from cardforge.render.vector.inks import inks
from cardforge.render.vector.name_random import NameRandom
from cardforge.render.vector.paths import box, circle, diamond, line, petal, polar, polygon, regular, star
from cardforge.render.vector.pen import Pen


def octagram(
    pen: Pen, wide: float, tall: float, theme: Theme, name: str, vodun: str, number: int, least: float
) -> None:
    """One Vodun's Veve share a hue. `number` lights that point, from the top; 0 is an unknown number.

    However small the star, its centre keeps the size `least`, to hold the numeral.
    """
    rng = NameRandom(name)
    hue = NameRandom(f"{vodun or name} tint").between(0, 360)
    ink = inks(hue, theme.vividness)
    gold, bronze = oklch(0.86, 0.115, 88), oklch(0.62, 0.11, 70)
    night = oklch(0.2, 0.045 * theme.vividness, hue)
    if not pen.outline:
        pen.solid(box(-wide / 2, -tall / 2, wide, tall), night)
        pen.glow(22, 92, ink.mid, night)
        for _ in range(46):
            with pen.at(*polar(rng.between(58, 105), rng.between(0, 360)), rng.between(0.25, 1)):
                pen.fill(star(4, 2.6, 0.7), ink.light.mix(ink.cream, rng.between(0, 1)))
    _aura(pen, rng, ink.mid.mix(ink.light, 0.4))
    pen.fill(circle(0, 0, 49), ink.dark, gold, 0.9)
    pen.ring_of_beads(46, 64, ink.light, 1)
    with pen.around(rng.pick((16, 24, 32))):
        pen.stroke(circle(0, -27, rng.between(7, 16), 16), ink.mid, 0.4)
    waist = rng.pick((21.0, 27.0, 33.0))
    for reach, turn, lit, shade in ((41, 22.5, ink.light, ink.deep), (53, 0, gold, bronze)):
        x, y = polar(waist * reach / 53, 22.5)
        with pen.around(8, turn):
            pen.fill(polygon((0, 0), (-x, y), (0, -reach)), lit, night, 0.4)
            pen.fill(polygon((0, 0), (x, y), (0, -reach)), shade, night, 0.4)
    if 1 <= number <= 8:
        with pen.at(*polar(52, 45 * (number - 1))):
            pen.fill(circle(0, 0, 4.2), night, gold, 0.8)
            pen.solid(circle(0, 0, 2.6), pen.outline or ink.cream)
    with pen.at(scale=max(1, least) if number else 1):
        pen.fill(regular(8, 18.5, 22.5), night, gold, 1)
        pen.stroke(regular(8, 16, 22.5), ink.mid, 0.5)
    if not number:
        pen.fill(star(8, 13, 6), ink.light)
        pen.fill(star(8, 7.5, 3.6, 22.5), ink.cream)


def _aura(pen: Pen, rng: NameRandom, tint: Color) -> None:
    style = rng.pick(range(4))
    with pen.around((48, 24, 32, 16)[style]):
        if style == 0:
            pen.stroke(line((0, -52), (0, -66)) + line(polar(52, 3.75), polar(59, 3.75)), tint, 0.6)
        elif style == 1:
            pen.stroke(petal(40, 70, 13), tint, 0.5)
        elif style == 2:
            pen.stroke(circle(0, -53, 10), tint, 0.45)
        else:
            pen.stroke(diamond(0, -50, 14, 20) + diamond(0, -50, 8, 12), tint, 0.5)
    pen.ring_of_beads(73, 96, tint, 0.9)
