"""Figures of elements and made things."""

import math

from cardforge.render.vector.inks import Inks
from cardforge.render.vector.name_random import NameRandom
from cardforge.render.vector.ornaments import boss
from cardforge.render.vector.paths import (
    box,
    circle,
    curve,
    diamond,
    line,
    petal,
    polar,
    polygon,
    star,
    tapered,
)
from cardforge.render.vector.pen import Pen

_DROP = "0 -50 m 8 -28 32 -8 32 16 c 32 36 17 48 0 48 c -17 48 -32 36 -32 16 c -32 -8 -8 -28 0 -50 c h "
_FLAME = (
    "4 -54 m 2 -32 22 -26 22 -6 c 27 -9 29 -15 29 -21 c 46 6 36 46 0 46 c "
    "-36 46 -44 10 -26 -16 c -25 -8 -22 -3 -18 -1 c -22 -24 -10 -44 4 -54 c h "
)
_SHIELD = "0 -42 m 12 -35 24 -33 33 -33 c 35 10 24 34 0 48 c -24 34 -35 10 -33 -33 c -24 -33 -12 -35 0 -42 c "


def crystals(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    parallel_map, girth = rng.between(19, 27), rng.between(8.5, 12.5)
    with pen.at(0, 42):
        for away in (-3, 3, -2, 2, -1, 1, 0):
            tall, half = rng.between(84, 94) - abs(away) * rng.between(14, 19), girth - abs(away) * 1.3
            neck = -tall + half * 1.5
            with pen.at(away * 2.5, turn=away * parallel_map + rng.between(-4, 4)):
                edges = (-half, -half * 0.35, half * 0.45, half)
                for left, right, tone in zip(edges, edges[1:], (ink.light, ink.mid, ink.deep), strict=False):
                    ends = [(x, neck + (3 if abs(x) < half else 0)) for x in (left, right)]
                    pen.fill(polygon((left * 0.6, 0), *ends, (right * 0.6, 0)), tone, ink.dark)
                    pen.fill(polygon(*ends, (0, -tall)), tone.mix(ink.cream, 0.6), ink.dark)
                pen.stroke(line((-half * 0.66, neck + 7), (-half * 0.55, neck * 0.55)), ink.cream, 0.9)
        for x in (-19, 18, -7, 7):
            with pen.at(x, 1, turn=rng.between(0, 90)):
                pen.fill(star(3, 9, 7.5), ink.dark, ink.mid)
    for _ in range(4):
        with pen.at(*polar(rng.between(34, 48), rng.between(-70, 70))):
            pen.fill(star(4, 5.5, 1.2), ink.cream, ink.dark, 0.3)


def peaks(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    with pen.inside(circle(0, 0, 46)):
        pen.fill(circle(0, 0, 46), ink.warm)
        with pen.at(rng.between(-20, 20), -16):
            with pen.around(18):
                pen.fill(polygon((0, 0), (-6, -80), (6, -80)), ink.cream)
            pen.fill(circle(0, 0, 13), ink.hot, ink.cream, 1)
        for x, top, tone in (
            (-27, -14, ink.light),
            (28, -10, ink.light),
            (rng.between(-9, 9), -24, ink.mid),
        ):
            pen.fill(polygon((x - 46, 40), (x, top), (x + 46, 40)), tone, ink.dark)
            ridge = ((x + 4, top + 15), (x - 3, top + 26), (x + 9, 40))
            pen.fill(polygon((x, top), *ridge, (x + 46, 40)), tone.mix(ink.dark, 0.45))
        for y, tone in ((20, ink.deep), (30, ink.dark)):
            brow = curve([(x, y + rng.between(-5, 5)) for x in range(-50, 51, 25)])
            pen.fill(brow + "50 50 l -50 50 l h ", tone, ink.cream)
    rim(pen, ink)


def strata(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    tones = (ink.light, ink.mid, ink.warm, ink.deep, ink.mid, ink.dark, ink.deep)
    sway = [rng.between(-7, 7) for _ in range(5)]
    with pen.inside(circle(0, 0, 46)):
        pen.fill(circle(0, 0, 46), ink.cream)
        pen.fill(circle(rng.between(-18, 18), -25, 11), ink.hot)
        for layer, tone in enumerate(tones):
            y = layer * 9.5 - 21
            brow = curve([(at * 25 - 50, y + lift + rng.between(-2, 2)) for at, lift in enumerate(sway)])
            pen.fill(brow + "50 50 l -50 50 l h ", tone, ink.dark, 0.6)
            with pen.at(0, 4.6):
                pen.beads(
                    brow, ink.cream if layer % 2 else ink.deep, 1.2 + layer % 3 * 0.6, 4 + layer % 3 * 2
                )
    rim(pen, ink)


def waves(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    size = rng.between(11, 15)
    with pen.inside(circle(0, 0, 46)):
        pen.fill(circle(0, 0, 46), ink.cream)
        with pen.at(rng.between(-12, 12), -14):
            pen.fill(star(20, 30, 18), ink.warm)
            pen.fill(circle(0, 0, 15), ink.hot, ink.cream, 1)
        for row in range(8):
            with pen.at(-60 + row % 2 * size, 6 + row * size * 0.55), pen.row(6, size * 2):
                for ring, tone in enumerate((ink.deep, ink.mid, ink.light, ink.dark)):
                    pen.fill(circle(0, 0, size * (1 - ring * 0.23)), tone, ink.cream, 0.6)
    rim(pen, ink)


def drop(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    for reach in (50, 39, 27):
        pen.stroke(circle(0, 42, reach, reach / 5.5), ink.light, 1.1)
    with pen.mirrored():
        for x, y in ((38, -12), (24, -36), (45, 14)):
            with pen.at(x, y + rng.between(-4, 4), 0.15):
                pen.fill(_DROP, ink.mid, ink.dark, 4)
    _layered(pen, ink, _DROP, 0.9)


def flame(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    for _ in range(9):
        x, y = polar(rng.between(42, 52), rng.between(-100, 100))
        pen.fill(diamond(x, y, 1.6, 3.4), ink.mid, ink.dark, 0.3)
    _layered(pen, ink, _FLAME, 1)


def moon(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    pen.fill(circle(0, 0, 46), ink.dark)
    with pen.at(turn=rng.between(-50, 20)):
        pen.fill(circle(0, 0, 37), ink.cream)
        pen.ring_of_beads(33.5, 40, ink.mid, 1.4)
        for radius, tone in ((32, ink.light), (30, ink.mid), (28, ink.deep), (26, ink.dark)):
            pen.fill(circle(38.5 - radius, 0, radius), tone)
        for _ in range(9):
            x, y = polar(rng.between(9, 21), rng.between(0, 360))
            with pen.at(13 + x, y):
                pen.fill(star(4, rng.between(1.6, 3.4), 0.7), ink.cream)
        with pen.at(13):
            pen.fill(star(6, 8, 3), ink.warm)
    rim(pen, ink)


def eye(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    with pen.around(rng.pick((12, 16, 20))):
        pen.fill(polygon((-4.5, -20), (0, -52), (4.5, -20)), ink.deep, ink.dark)
        with pen.at(turn=10):
            pen.beads(line((0, -30), (0, -45)), ink.hot, 1.8, 4.4)
    with pen.at(turn=90):
        for reach, wide, tone in ((54, 40, ink.dark), (48, 34, ink.mid), (42, 27, ink.cream)):
            pen.fill(petal(-reach, reach, wide, 0.55), tone, ink.dark, 0.7)
    pen.fill(circle(0, 0, 19), ink.deep, ink.dark, 1.2)
    pen.fill(star(24, 17.5, 9), ink.light)
    pen.fill(circle(0, 0, 8.5), ink.dark)
    pen.fill(circle(-4, -4.5, 2.8), ink.cream)


def vessel(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    belly, neck = rng.between(33, 40), rng.between(9, 13)
    side = [(neck + 5, -46), (neck, -39), (neck + 7, -26), (neck + 3, -14), (belly, 12), (belly - 6, 36)]
    side.append((14, 47))
    outline = curve(side) + curve([(-x, y) for x, y in side[::-1]]).replace(" m ", " l ", 1) + "h "
    _banded(pen, ink, outline, (-27, 4, 24))
    pen.fill(circle(0, -46, neck + 5, 3), ink.dark, ink.cream)


def bell(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    with pen.mirrored():
        for radius in (40, 46, 52):
            pen.stroke(curve([polar(radius, angle) for angle in (48, 62, 76, 90)]), ink.deep, 1.5)
    pen.stroke(circle(0, -42, 7), ink.dark, 3.2)
    pen.fill(circle(0, 40, 8), ink.hot, ink.dark, 0.9)
    lip = rng.between(33, 40)
    outline = f"0 -37 m 30 -37 14 16 {lip:.1f} 34 c 14 40 -14 40 {-lip:.1f} 34 c -14 16 -30 -37 0 -37 c h "
    _banded(pen, ink, outline, (-18, 2, 24))


def chimes(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    pen.stroke(line((-32, -30), (0, -50), (32, -30)), ink.dark, 0.9)
    for away in range(-3, 4):
        length = 52 - abs(away) * 10 + rng.between(-4, 4)
        with pen.at(away * 10.5, -30, turn=-away * 2.4):
            pen.stroke(line((0, 0), (0, length + 18)), ink.dark, 0.6)
            pen.fill(box(-3.4, 9, 6.8, length), (ink.mid, ink.light)[away % 2], ink.dark, 0.7)
            pen.stroke(line((-1.3, 12), (-1.3, length + 5)), ink.cream, 0.8)
            pen.fill(diamond(0, length + 19, 3.6, 6), ink.hot, ink.dark)
    pen.fill(circle(0, -30, 39, 4.6), ink.deep, ink.dark, 0.8)
    pen.beads(line((-32, -30), (33, -30)), ink.warm, 2, 5.33)
    with pen.at(0, -45):
        boss(pen, ink, 6)


def mask(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    with pen.at(0, -6), pen.around(9, -88, 22):
        pen.fill(petal(10, 48, 9, 0.7), ink.deep, ink.dark)
        pen.fill(circle(0, -39, 2.2), ink.warm)
    wide = rng.between(27, 31)
    half = f"0 -35 m {wide:.0f} -35 {wide + 4:.0f} -8 {wide - 3:.0f} 12 c 20 32 10 48 0 48 c h "
    with pen.mirrored():
        pen.fill(half, ink.cream, ink.dark, 0.9)
    pen.fill(half, ink.light, ink.dark, 0.9)
    with pen.mirrored():
        pen.stroke("24 -12 m 18 -21 3 -18 3 -4 c 5 17 l 0 19 l ", ink.dark, 1.2)
        with pen.at(7, -4, turn=86):
            pen.fill(petal(0, 17, 5.5), ink.dark)
        pen.beads(line((16, 6), (14, 23)), ink.hot, 2.2, 4.6)
    with pen.at(0, 30, turn=90):
        pen.fill(petal(-8, 8, 4, 0.55), ink.dark)
    pen.fill(diamond(0, -25, 3.6, 6), ink.hot, ink.dark)


def hourglass(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    pen.fill(circle(0, 0, 46), ink.dark)
    with pen.around(12):
        pen.fill(diamond(0, -40, 1.5, 3), ink.warm)
    rim(pen, ink)
    glass = (
        "-20 -38 m -24 -12 -3 -8 -3 0 c -3 8 -24 12 -20 38 c 20 38 l 24 12 3 8 3 0 c 3 -8 24 -12 20 -38 c h "
    )
    pen.fill(glass, ink.deep)
    with pen.inside(glass):
        pen.fill(box(-25, level := rng.between(-26, -18), 50, -level), ink.warm)
        pen.fill(polygon((-26, 39), (0, 19), (26, 39)), ink.warm)
        pen.beads(line((0, 1), (0, 19)), ink.warm, 1.3, 2.4)
    pen.stroke(glass, ink.cream, 1.2)
    with pen.around(2):
        pen.fill(box(-26, -38, 2.6, 76), ink.light, ink.dark)
    with pen.around(2):
        pen.fill(box(-30, -44, 60, 7), ink.mid, ink.dark, 0.8)
        pen.beads(line((-25, -40.5), (26, -40.5)), ink.cream, 1.8, 5)


def shell(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    ribs = rng.pick((4, 5, 6))
    with pen.at(0, 36):
        pen.fill(polygon((-20, 9), (-15, -12), (15, -12), (20, 9)), ink.deep, ink.dark, 0.8)
        for away in sorted(range(-ribs, ribs + 1), key=lambda at: -abs(at)):
            length = 82 * math.cos(away / ribs * 0.86)
            with pen.at(turn=away * 58 / ribs):
                for share, tone in ((1, ink.cream), (0.8, ink.light), (0.56, ink.mid), (0.3, ink.deep)):
                    reach, half = length * share, length * share * 0.56 / ribs
                    rib = f"0 4 m {-half:.1f} {half - reach:.1f} l {-half:.1f} {-reach - half / 3:.1f} "
                    rib += f"{half:.1f} {-reach - half / 3:.1f} {half:.1f} {half - reach:.1f} c h "
                    pen.fill(rib, tone.mix(ink.mid, away % 2 * 0.22), ink.dark, 0.5)
        boss(pen, ink, 7)


def shield(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    with pen.around(2, -42, 84):
        _sword(pen, ink)
    with pen.at(scale=0.92):
        pen.fill(_SHIELD, ink.warm, ink.dark, 1)
    with pen.at(scale=0.8), pen.inside(_SHIELD):
        pen.fill(_SHIELD, ink.deep)
        with pen.around(rng.pick((2, 4, 6)), rng.pick((0, 45))):
            pen.fill(polygon((0, 0), (0, -90), polar(90, rng.pick((30, 45)))), ink.mid)
        pen.stroke(_SHIELD, ink.dark, 2)
    boss(pen, ink, 11)


def blade(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    pen.fill(star(rng.pick((8, 12, 16)), 46, 30), ink.deep, ink.dark)
    pen.fill(circle(0, 0, 28), ink.dark, ink.warm, 0.8)
    pen.ring_of_beads(24.5, 30, ink.light, 1.4)
    swords = rng.pick((1, 2, 3))
    with pen.around(swords, -19 * (swords - 1), 38):
        _sword(pen, ink)


def _sword(pen: Pen, ink: Inks) -> None:
    pen.fill(polygon((-5, 26), (-5.5, -44), (0, -56), (5.5, -44), (5, 26)), ink.cream, ink.dark, 0.7)
    pen.fill(polygon((0, 26), (0, -55), (5.1, -44), (4.6, 26)), ink.light)
    pen.fill(box(-2.6, 28, 5.2, 19), ink.dark, ink.cream, 0.4)
    pen.fill(tapered([(-16, 23), (0, 28), (16, 23)], (2.5, 6, 2.5)), ink.warm, ink.dark, 0.7)
    pen.fill(circle(0, 49, 4.2), ink.hot, ink.dark, 0.7)


def rim(pen: Pen, ink: Inks) -> None:
    pen.stroke(circle(0, 0, 47), ink.dark, 4.6)
    pen.ring_of_beads(47, 64, ink.warm, 1.5)


def _layered(pen: Pen, ink: Inks, outline: str, size: float) -> None:
    for layer, tone in enumerate((ink.dark, ink.deep, ink.mid, ink.light, ink.cream)):
        with pen.at(0, layer * 5.2, size * (1 - layer * 0.175)):
            pen.fill(outline, tone, ink.cream if layer == 0 else ink.dark, 0.6)
    with pen.at(0, 2.6, size * 0.91):
        pen.beads(outline, ink.warm, 1.4, 4)


def _banded(pen: Pen, ink: Inks, outline: str, bands: tuple[float, ...]) -> None:
    pen.fill(outline, ink.deep)
    with pen.inside(outline):
        pen.fill(circle(-9, 0, 36, 70), ink.mid)
        pen.fill(circle(-16, 0, 8, 60), ink.mid.mix(ink.light, 0.6))
        for at, y in enumerate(bands):
            half = (3.5, 7, 4.5)[at]
            pen.fill(box(-50, y - half, 100, half * 2), ink.dark, ink.cream, 0.6)
            with pen.at(-half * 14, y), pen.row(21, half * 1.4):
                pen.fill(diamond(0, 0, half * 0.62, half * 0.8), (ink.cream, ink.warm, ink.light)[at])
                pen.fill(circle(0, 0, half * 0.22), ink.hot)
            pen.beads(line((-50, y + half + 2.6), (50, y + half + 2.6)), ink.cream, 1.1, 3)
    pen.stroke(outline, ink.dark, 1.1)
