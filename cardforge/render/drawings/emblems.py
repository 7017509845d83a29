"""The picture of a card that has no art: a figure before a sun, a sky and a land, all from its name."""

import math

from cardforge.render.color import Color, oklch
from cardforge.render.theme import Theme
from cardforge.render.vector.inks import inks
from cardforge.render.vector.motifs import motif
from cardforge.render.vector.name_random import NameRandom
from cardforge.render.vector.paths import box, circle, curve, diamond, line, petal, polar, polygon, star
from cardforge.render.vector.pen import Pen

# The top and the foot of each sky, as lightness, chroma and hue.
_SKIES = (
    ((0.62, 0.15, 32), (0.9, 0.11, 85)),
    ((0.6, 0.09, 215), (0.93, 0.06, 120)),
    ((0.3, 0.08, 275), (0.66, 0.11, 345)),
    ((0.27, 0.06, 245), (0.64, 0.09, 190)),
    ((0.76, 0.14, 70), (0.95, 0.07, 100)),
    ((0.4, 0.11, 340), (0.78, 0.13, 50)),
    ((0.55, 0.1, 262), (0.88, 0.06, 30)),
    ((0.42, 0.08, 175), (0.87, 0.11, 108)),
    ((0.68, 0.1, 5), (0.93, 0.06, 70)),
)


def emblem(pen: Pen, wide: float, tall: float, theme: Theme, name: str, kind: str) -> None:
    """Fill `wide` by `tall` about the origin, where the figure has a radius of 50."""
    rng = NameRandom(name)
    figure, hue = motif(name, kind, rng)
    top, foot = (oklch(light, chroma * theme.vividness, tone) for light, chroma, tone in rng.pick(_SKIES))
    air, halo, land = rng.pick(_AIRS), rng.pick(_HALOS), rng.pick(_LANDS)
    ink = inks(hue + rng.between(-6, 6), theme.vividness)
    sun = foot.mix(ink.cream, 0.72)
    scenery = NameRandom(f"{name} scenery")
    if pen.outline:
        pen.ring_of_beads(57, 72, sun, 1)
    else:
        pen.fade(-wide / 2, -tall / 2, wide, tall, top, foot)
        air(pen, wide / 2, tall / 2, top.mix(foot, 0.62), sun, scenery)
        halo(pen, sun, foot.mix(sun, 0.3))
        pen.glow(20, 47, ink.cream, sun)
        near = oklch(0.27, 0.06 * theme.vividness, theme.hue - (35 if 75 < theme.hue < 115 else 0))
        for layer, depth in enumerate((0.3, 0.62, 1)):
            shade = foot.mix(top, 0.6).mix(near, depth)
            with pen.at(0, tall / 2 - 34 + layer * 10):
                land(pen, wide / 2, shade, shade.mix(sun, 0.35), scenery)
    figure(pen, ink, rng)


def _rays(pen: Pen, x: float, y: float, tint: Color, glint: Color, rng: NameRandom) -> None:
    rays = rng.pick((16, 24, 36))
    with pen.around(rays):
        pen.fill(polygon((0, 0), polar(x + y, -55 / rays), polar(x + y, 55 / rays)), tint)
        pen.beads(line(polar(62, 180 / rays), polar(x + y, 180 / rays)), glint, 0.9, 5)


def _stars(pen: Pen, x: float, y: float, tint: Color, glint: Color, rng: NameRandom) -> None:
    for at in range(44):
        with pen.at(rng.between(-x, x), rng.between(-y, y * 0.6), rng.between(0.5, 1.3)):
            pen.fill(_SPECK if at % 3 else _SPARK, glint)


def _rings(pen: Pen, x: float, y: float, tint: Color, glint: Color, rng: NameRandom) -> None:
    for ring, radius in enumerate(range(62, round(math.hypot(x, y)), rng.pick((6, 8)))):
        if ring % 2:
            pen.ring_of_beads(radius, 96, glint, 1.1)
        else:
            pen.stroke(circle(0, 0, radius), tint, 2.4)


def _clouds(pen: Pen, x: float, y: float, tint: Color, glint: Color, rng: NameRandom) -> None:
    for at in range(8):
        with pen.at(rng.between(52, max(x, 53)) * (-1) ** at, y * (at * 0.16 - 0.86)):
            tone, reach = tint.mix(glint, rng.between(0.1, 0.6)), rng.between(10, 20)
            pen.stroke(line((-reach, 0), (reach, 0)), tone, 4.4)
            pen.stroke(line((-reach * 0.2, -3.6), (reach * 0.55, -3.6)), tone, 4.4)
            pen.stroke(line((-reach * 1.2, 4.6), (reach * 0.3, 4.6)), glint, 0.6)


def _lattice(pen: Pen, x: float, y: float, tint: Color, glint: Color, rng: NameRandom) -> None:
    step = rng.pick((12, 16))
    across, down = math.ceil(x / step), math.ceil(y / step)
    with pen.at(-across * step, -down * step), pen.row(2 * down, 0, step), pen.row(2 * across + 1, step):
        pen.stroke(diamond(0, 0, step / 2, step / 2), tint, 0.6)
        pen.fill(diamond(0, 0, 1.1, 1.8), glint)


def _petalled(pen: Pen, sun: Color, pale: Color) -> None:
    with pen.around(28):
        pen.fill(petal(36, 60, 8), pale, sun, 0.5)
    pen.fill(circle(0, 0, 51), sun)


def _toothed(pen: Pen, sun: Color, pale: Color) -> None:
    pen.fill(star(36, 61, 51, 5), pale)
    pen.fill(star(36, 56, 49), sun)


def _beaded(pen: Pen, sun: Color, pale: Color) -> None:
    pen.fill(circle(0, 0, 55), pale, sun, 0.8)
    pen.fill(circle(0, 0, 51), sun)
    pen.ring_of_beads(58.5, 64, sun, 2)


def _hills(pen: Pen, x: float, shade: Color, edge: Color, rng: NameRandom) -> None:
    brow = curve([(x * at / 3, rng.between(-2, 9) - at * at * 0.9) for at in range(-3, 4)])
    pen.fill(brow + f"{x:.1f} 40 l {-x:.1f} 40 l h ", shade)
    with pen.at(0, 2.6):
        pen.beads(brow, edge, 1, 3)


def _crags(pen: Pen, x: float, shade: Color, edge: Color, rng: NameRandom) -> None:
    ridge = [(x * at / 6, rng.between(-3, 3) + at % 2 * 9 - at * at * 0.3) for at in range(-6, 7)]
    pen.fill(polygon(*ridge, (x, 40), (-x, 40)), shade)
    for (left, low), (peak, high) in zip(ridge[1::2], ridge[2::2], strict=True):
        pen.fill(polygon((left, low), (peak, high), (peak - 3, low + 2)), edge)


def _thicket(pen: Pen, x: float, shade: Color, edge: Color, rng: NameRandom) -> None:
    pen.fill(box(-x, 12, 2 * x, 30), shade)
    with pen.mirrored():
        for at in range(6):
            reach = 8 + at * rng.between(2, 3.6)
            with pen.at(x * (at + rng.between(0, 0.8)) / 5.4, 15), pen.around(3, -30, 28):
                pen.fill(petal(0, reach, reach * 0.26), shade, edge, 0.4)


def _swell(pen: Pen, x: float, shade: Color, edge: Color, rng: NameRandom) -> None:
    with pen.at(-x - rng.between(0, 18), 15), pen.row(round(x / 9) + 3, 18):
        pen.fill(box(-10, 0, 20, 30), shade)
        for radius in (11, 7.5, 4):
            pen.fill(circle(0, 0, radius), shade, edge, 0.6)


_SPECK, _SPARK = circle(0, 0, 0.7), star(4, 3, 0.7)
_AIRS = (_rays, _stars, _rings, _clouds, _lattice)
_HALOS = (_petalled, _toothed, _beaded)
_LANDS = (_hills, _crags, _thicket, _swell)
