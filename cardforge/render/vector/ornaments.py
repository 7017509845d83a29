"""Abstract figures. Like every figure, each fills a circle of radius 50 about the origin."""

import math

from cardforge.render.vector.inks import Inks
from cardforge.render.vector.name_random import NameRandom
from cardforge.render.vector.paths import (
    circle,
    curve,
    diamond,
    half_petal,
    line,
    petal,
    polar,
    polygon,
    regular,
    star,
    tapered,
)
from cardforge.render.vector.pen import Pen


def boss(pen: Pen, ink: Inks, radius: float) -> None:
    """The jewel at the heart of a figure."""
    pen.fill(circle(0, 0, radius), ink.dark, ink.cream, 0.6)
    pen.ring_of_beads(radius * 0.78, 14, ink.warm, radius * 0.17)
    pen.fill(circle(0, 0, radius * 0.56), ink.hot)
    pen.fill(star(4, radius * 0.46, radius * 0.15), ink.cream)


def rosette(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    petals, belly = rng.pick((5, 6, 7, 8, 10, 12)), rng.between(0.42, 0.72)
    tones = ((ink.deep, ink.dark), (ink.mid, ink.deep), (ink.light, ink.mid), (ink.cream, ink.warm))
    with pen.around(petals, 180 / petals):
        pen.stroke(line((0, 0), (0, -46)), ink.dark, 0.7)
        pen.fill(circle(0, -47, 2.4), ink.hot, ink.dark)
    for layer, (lit, shade) in enumerate(tones):
        reach = 52 - layer * rng.between(8.5, 10)
        wide = reach * min(0.46, 2.9 / petals)
        with pen.around(petals, 180 / petals * layer):
            pen.fill(petal(2, reach, wide, belly), lit, ink.dark, 0.6)
            pen.fill(half_petal(3, reach - 1, wide - 0.6, belly), lit.mix(shade, 0.5))
            pen.fill(petal(reach * 0.66, reach * 0.9, wide * 0.22), ink.hot if layer > 1 else ink.warm)
    boss(pen, ink, 10)


def compass(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    points = rng.pick((4, 5, 6, 7))
    pen.fill(circle(0, 0, 40), ink.dark)
    with pen.around(points * 8):
        pen.fill(polygon((-2.2, -39), (0, -32), (2.2, -39)), ink.mid)
    pen.stroke(circle(0, 0, 42.5), ink.deep, 1.4)
    pen.stroke(circle(0, 0, 29), ink.warm, 0.6)
    layers = ((2, 34, 0.25, ink.light, ink.deep), (1, 45, 0.5, ink.warm, ink.hot))
    for times, reach, turn, lit, shade in (*layers, (1, 55, 0, ink.cream, ink.mid)):
        x, y = polar(rng.between(12, 17), 180 / points / times)
        with pen.around(points * times, turn * 360 / points):
            pen.fill(polygon((0, 0), (-x, y), (0, -reach)), lit, ink.dark, 0.4)
            pen.fill(polygon((0, 0), (x, y), (0, -reach)), shade, ink.dark, 0.4)
    boss(pen, ink, 8)


def lace(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    lobes = rng.pick((6, 8, 9, 12))
    with pen.around(lobes):
        pen.fill(circle(0, -37, 14), ink.deep, ink.dark)
        pen.fill(diamond(0, -46, 1.8, 3), ink.warm)
    pen.fill(circle(0, 0, 41), ink.dark, ink.warm, 0.8)
    for reach, tone in ((39, ink.mid), (30, ink.light), (21, ink.warm)):
        with pen.around(lobes * 2, rng.pick((0, 90 / lobes))):
            pen.stroke(circle(0, -reach * 0.58, reach * rng.between(0.2, 0.42), reach * 0.42), tone, 0.55)
    boss(pen, ink, 8)


def orbits(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    pen.fill(circle(0, 0, 46), ink.dark, ink.cream, 0.8)
    pen.ring_of_beads(42.5, 60, ink.mid, 1.1)
    rings = rng.pick((3, 4, 5))
    with pen.around(rings, rng.between(0, 90), 180 / rings):
        pen.stroke(circle(0, 0, rng.between(13, 19), 51), ink.deep, 3)
        pen.stroke(circle(0, 0, 15, 39), ink.light, 0.7)
    for tone in (ink.hot, ink.warm, ink.light, ink.cream, ink.mid):
        x, y = polar(rng.between(24, 39), rng.between(0, 360))
        pen.fill(circle(x, y, rng.between(2.6, 5.2)), tone, ink.dark, 0.9)
    pen.fill(star(16, 20, 12), ink.warm)
    boss(pen, ink, 11)


def seeds(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    with pen.around(rng.pick((18, 21, 26))):
        pen.fill(petal(28, 53, 7), ink.warm, ink.dark)
        pen.fill(half_petal(29, 52, 6), ink.warm.mix(ink.hot, 0.35))
    pen.fill(circle(0, 0, 37), ink.dark, ink.cream)
    arms = rng.pick((2, 3, 5))
    tones = (ink.mid, ink.light, ink.cream, ink.hot, ink.deep)
    for seed in range(1, 90):
        x, y = polar(3.55 * math.sqrt(seed), seed * 137.508)
        pen.fill(circle(x, y, 1.3 + seed / 62), tones[seed % arms])


def whirl(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    arms, twist = rng.pick((3, 4, 5, 6)), rng.between(150, 230) * rng.pick((-1, 1))
    shares = [at / 11 for at in range(12)]
    for lap, tone in enumerate((ink.deep, ink.mid, ink.light)):
        spine = [polar(4 + (47 - lap * 4) * share, twist * share) for share in shares]
        widths = [(52 - lap * 11) / arms * math.sin(math.pi * share**1.25) for share in shares]
        with pen.around(arms, lap * 120 / arms):
            pen.fill(tapered(spine, widths), tone, ink.dark, 0.6)
            pen.beads(curve(spine[3:-2]), ink.dark if lap == 2 else ink.cream, 1.3, 3.6)
            pen.fill(circle(*spine[-1], 2.2), ink.hot, ink.dark)
    boss(pen, ink, 8)


def ripples(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    x, y = polar(rng.between(0.25, 0.62), rng.between(0, 360))
    tones = (ink.dark, ink.deep, ink.mid, ink.light, ink.cream)
    rings = rng.pick((7, 9, 11))
    for ring in range(rings):
        inset = 42 * ring / rings
        with pen.at(x * inset, y * inset):
            pen.fill(circle(0, 0, 47 - inset), tones[ring % 5], ink.dark, 0.4)
            if ring % 5 < 2:
                pen.ring_of_beads(46 - inset - 8 / rings, 56 - ring * 5, ink.warm, 1)
    with pen.at(x * 41, y * 41):
        boss(pen, ink, 7)


def knot(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    lobes, laps = rng.pick(((5, 2), (7, 2), (5, 3), (7, 3), (8, 3)))
    crossings = lobes * (laps - 1)

    def strand(start: float, end: float, steps: int) -> str:
        shares = (start + (end - start) * at / steps for at in range(steps + 1))
        return curve([polar(32 + 14 * math.cos(math.tau * lobes * t), 360 * laps * t) for t in shares])

    pen.fill(circle(0, 0, 36), ink.dark)
    whole = strand(0, 1, lobes * 12)
    for tone, width in ((ink.dark, 9), (ink.mid, 7), (ink.light, 2.6)):
        pen.stroke(whole, tone, width)
    # Every other crossing is drawn again, which is what makes the cord pass over and under.
    passes = sorted((at + 0.5 * lap / laps) / lobes for at in range(lobes) for lap in range(1, 2 * laps))
    passes = [t for t in passes if abs(t * lobes % 1 - 0.5) > 0.01]
    for t in passes[::2]:
        for tone, width, reach in ((ink.dark, 9, 0.05), (ink.mid, 7, 0.13), (ink.light, 2.6, 0.19)):
            pen.stroke(strand(t - reach / crossings, t + reach / crossings, 4), tone, width)
    pen.beads(whole, ink.cream, 1.1, 3.4)
    boss(pen, ink, 11)


def comb(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    tones = (ink.mid, ink.light, ink.warm, ink.deep, ink.light)
    for column in range(-2, 3):
        for row in range(5 - abs(column)):
            with pen.at(column * 17, (row - (4 - abs(column)) / 2) * 19.6):
                tone = rng.pick(tones)
                pen.fill(regular(6, 11.3, 30), ink.dark, ink.dark, 1.6)
                pen.fill(regular(6, 10, 30), tone.mix(ink.deep, 0.4), ink.cream, 0.5)
                pen.fill(regular(6, 7, 30), tone)
                pen.fill(circle(-2, -2.4, 2, 1.3), tone.mix(ink.cream, 0.8))


def nested(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    sides, twist = rng.pick((3, 4, 5, 6)), rng.between(6, 11) * rng.pick((-1, 1))
    pen.fill(circle(0, 0, 44), ink.dark, ink.cream, 0.7)
    pen.ring_of_beads(40.5, 48, ink.warm, 1.4)
    half = math.pi / sides
    shrink = math.cos(half) / math.cos(half - math.radians(abs(twist)))
    radius, layer = 53.0, 0
    while radius > 7 and layer < 26:
        tone = ink.deep.mix(ink.cream, 1 - radius / 53) if layer % 2 else ink.mid.mix(ink.warm, layer / 26)
        pen.fill(regular(sides, radius, twist * layer), tone, ink.dark, 0.45)
        radius, layer = radius * min(shrink, 0.93), layer + 1
    boss(pen, ink, 6)


ABSTRACT = (rosette, compass, lace, orbits, seeds, whirl, ripples, knot, nested, rosette)
