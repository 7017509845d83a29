"""The back that a deck's cards share. It is the same either way up, so it reveals nothing at all."""

import math

from cardforge.render.color import Color, oklch
from cardforge.render.theme import Theme
from cardforge.render.vector.paths import (
    box,
    chamfered,
    circle,
    diamond,
    half_petal,
    petal,
    polar,
    polygon,
    star,
)
from cardforge.render.vector.pen import Pen


def back(pen: Pen, wide: float, tall: float, theme: Theme, bleed: float) -> None:
    livery = theme.livery(0)
    dark, gold = livery.plate, livery.metal
    lit = dark.mix(livery.frame, 0.85 if livery.frame.luminance < 0.3 else 0.5)
    x, y = wide / 2 - bleed - 11, tall / 2 - bleed - 11
    field = chamfered(-x, -y, 2 * x, 2 * y, 9)
    with pen.at(wide / 2, tall / 2):
        if not pen.outline:
            pen.solid(box(-wide / 2, -tall / 2, wide, tall), dark)
            with pen.inside(field):
                pen.glow(30, math.hypot(x, y), lit, dark)
                tracery(pen, math.hypot(x, y), lit.mix(gold, 0.16))
        pen.stroke(field, gold, 1.3)
        pen.beads(chamfered(3.4 - x, 3.4 - y, 2 * x - 6.8, 2 * y - 6.8, 7.4), gold, 0.9, 3)
        radius = min(x, y) * 0.84
        with pen.around(2):
            with pen.mirrored(), pen.at(x - 9, 9 - y, turn=-135), pen.around(3, -36, 36):
                pen.fill(petal(0, 17, 4.6), gold, dark, 0.4)
            if y - radius > 34:
                with pen.at(0, 1 - radius):
                    with pen.around(5, -56, 28):
                        pen.fill(petal(2, 22, 5.5), lit, gold, 0.6)
                    pen.fill(petal(2, 31, 7), gold, dark, 0.5)
        with pen.at(scale=radius / 60):
            medallion(pen, theme)


def tracery(pen: Pen, reach: float, tint: Color) -> None:
    with pen.around(36):
        pen.stroke(circle(0, -reach / 2, reach * 0.36, reach * 0.56), tint, 0.4)


def medallion(pen: Pen, theme: Theme) -> None:
    """The deck's own sign, of radius 60."""
    livery, second = theme.livery(0), theme.livery(1)
    dark, gold, bronze = livery.plate, livery.metal, oklch(0.64, 0.11, 72)
    pen.fill(star(48, 60, 56), gold)
    pen.fill(circle(0, 0, 55), dark)
    pen.ring_of_beads(52, 72, gold, 1.3)
    pen.stroke(circle(0, 0, 49), gold, 0.5)
    petals = (12, 16, 20)[round(theme.hue) % 3]
    for reach, turn, tone in ((48, 180 / petals, second.frame), (46, 0, livery.frame)):
        with pen.around(petals, turn):
            pen.fill(petal(10, reach, 150 / petals, 0.62), tone, gold, 0.5)
            pen.fill(half_petal(11, reach - 1, 140 / petals, 0.62), tone.mix(dark, 0.3))
            pen.fill(diamond(0, 8 - reach, 1.1, 2.4), livery.paper)
    pen.fill(circle(0, 0, 27), dark, gold, 0.9)
    for reach, turn, lit, shade in ((24, 22.5, livery.paper, second.frame), (34, 0, gold, bronze)):
        x, y = polar(reach * 0.42, 22.5)
        with pen.around(8, turn):
            pen.fill(polygon((0, 0), (-x, y), (0, -reach)), lit, dark, 0.3)
            pen.fill(polygon((0, 0), (x, y), (0, -reach)), shade, dark, 0.3)
    pen.fill(circle(0, 0, 7), dark, gold, 0.8)
    pen.fill(circle(0, 0, 3.6), livery.paper)


def cover(pen: Pen, wide: float, tall: float, theme: Theme) -> None:
    """The ground of the rulebook's covers."""
    livery = theme.livery(0)
    dark, gold = livery.plate, livery.metal
    lit = dark.mix(livery.frame, 0.9 if livery.frame.luminance < 0.3 else 0.45)
    scale = min(wide, tall) / 300
    x, y = wide / scale / 2, tall / scale / 2
    with pen.inside(box(0, 0, wide, tall)), pen.at(wide / 2, tall / 2, scale):
        if not pen.outline:
            pen.solid(box(-x, -y, 2 * x, 2 * y), dark)
            with pen.inside(chamfered(14 - x, 14 - y, 2 * x - 28, 2 * y - 28, 9)), pen.at(0, y * 0.22):
                pen.glow(40, 230, lit, dark)
                tracery(pen, 150, lit.mix(gold, 0.12))
        pen.stroke(chamfered(14 - x, 14 - y, 2 * x - 28, 2 * y - 28, 9), gold, 1)
        pen.beads(chamfered(17 - x, 17 - y, 2 * x - 34, 2 * y - 34, 7.6), gold, 0.7, 2.6)
        with pen.around(2), pen.mirrored(), pen.at(x - 23, 23 - y, turn=-135), pen.around(3, -36, 36):
            pen.fill(petal(0, 15, 4), gold, dark, 0.4)
