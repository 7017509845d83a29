"""Figures of what is grown and gathered."""

from cardforge.render.vector.inks import Inks, inks
from cardforge.render.vector.living import leaf
from cardforge.render.vector.name_random import NameRandom
from cardforge.render.vector.paths import box, circle, curve, diamond, line, petal, polar, polygon, tapered
from cardforge.render.vector.pen import Pen

_FOLIAGE = 145


def bough(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    green, side = inks(_FOLIAGE), rng.pick((-1, 1))
    bend, size = rng.between(-9, 9), rng.between(7, 10)
    with pen.at(turn=side * rng.between(8, 30)):
        spine = [(0.0, 52.0), (bend, 22), (-bend * 0.4, -6), (0, -30)]
        for at, (x, y) in enumerate(spine[1:]):
            with pen.at(x, y + 4), pen.mirrored():
                for turn, length, tone in (
                    (84 - at * 18, 44 - at * 7, green.deep),
                    (48 - at * 14, 36 - at * 5, green.mid),
                ):
                    with pen.at(turn=turn):
                        leaf(pen, green, length, tone, 0.27)
                        pen.stroke(line((0, -3), (0, 5 - length)), green.light, 0.6)
        pen.fill(tapered(spine, (7, 5.5, 4, 2)), ink.dark, ink.cream, 0.4)
        for x, y in ((-15, 30), (17, 20), (-13, 2), (14, -8), (0, -27)):
            pen.stroke(line((0, y - 12), (x, y)), ink.dark, 1.2)
            with pen.at(x, y):
                _berry(pen, ink, size)


def basket(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    green = inks(_FOLIAGE)
    with pen.at(0, 2), pen.around(7, -72, 24):
        leaf(pen, green, rng.between(46, 52), green.mid, 0.2)
    for x, y in ((0, -25), (-11, -14), (12, -15), (-25, -3), (25, -3), (-8, -1), (9, 0)):
        with pen.at(x, y):
            _berry(pen, inks(rng.pick((28, 50, 75, 335, 120))), rng.between(9.5, 12))
    bowl = "-42 6 m -41 32 -24 46 0 46 c 24 46 41 32 42 6 c h "
    pen.fill(bowl, ink.deep)
    with pen.inside(bowl):
        for row, tone in enumerate((ink.light, ink.cream, ink.mid, ink.light, ink.warm)):
            with pen.at(row % 2 * 5 - 50, 13 + row * 7.4), pen.row(11, 10):
                pen.fill(diamond(0, 0, 4.6, 6.6), tone, ink.dark, 0.4)
    pen.stroke(bowl, ink.dark, 1.1)
    pen.fill(box(-45, 2, 90, 7), ink.dark, ink.cream, 0.6)
    pen.beads(line((-41, 5.5), (42, 5.5)), ink.warm, 2.6, 5.46)


def tuber(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    green = inks(_FOLIAGE)
    with pen.at(0, -8):
        for turn in (-68, 68, -35, 35, 0):
            with pen.at(turn=turn):
                pen.stroke(line((0, 0), (0, -22)), green.dark, 1.6)
                with pen.at(0, -16):
                    pen.fill(petal(0, 31, 17, 0.3), green.mid if turn % 2 else green.deep, green.dark, 0.7)
                    with pen.at(0, -3), pen.row(4, 0, -5):
                        pen.stroke(line((-5, -4), (0, 0), (0, -5), (0, 0), (5, -4)), green.light, 0.6)
        for turn, length in ((142, 50), (218, 50), (180, 61)):
            with pen.at(turn=turn + rng.between(-4, 4)):
                body = petal(-2, length, 19, 0.36)
                pen.fill(body, ink.deep, ink.dark, 0.9)
                with pen.inside(body):
                    pen.fill(circle(4, -24, 11, 40), ink.mid)
                    for y in range(8, length - 6, 7):
                        pen.beads(curve([(-16, 2 - y), (0, -y - 1), (16, 2 - y)]), ink.cream, 1.1, 3.2)
                pen.stroke(body, ink.dark, 0.9)


def mushrooms(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    cap = "-34 -44 m -34 -88 34 -88 34 -44 c 16 -38 -16 -38 -34 -44 c h "
    for x, scale, turn in ((0, 1.12, rng.between(-6, 6)), (-16, 0.56, -24), (17, 0.66, 22)):
        with pen.at(x, 44, scale, turn):
            pen.fill(tapered([(0, 2), (2, -20), (0, -44)], (19, 12, 13)), ink.cream, ink.dark, 0.9)
            pen.fill(circle(0, -42, 32, 8), ink.warm, ink.dark, 0.9)
            for reach in range(-24, 25, 8):
                pen.stroke(line((reach * 0.3, -42), (reach, -36 - abs(reach) / 12)), ink.dark, 0.5)
            pen.fill(cap, ink.mid if x else ink.deep, ink.dark, 1)
            for spot_x, y, size in (
                (-21, -53, 4.4),
                (-9, -66, 5),
                (8, -68, 3.6),
                (21, -55, 5),
                (0, -51, 5.4),
            ):
                pen.fill(circle(spot_x, y, size, size * 0.8), ink.cream)
    green = inks(_FOLIAGE)
    with pen.at(-27, 49), pen.row(4, 18), pen.around(3, -40, 40):
        leaf(pen, green, 14, green.mid)


def seedling(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    green = inks(_FOLIAGE)
    pen.stroke(line((0, 14), (0, -26)), green.dark, 2.6)
    with pen.mirrored():
        for y, turn, length, tone in ((2, 66, 46, green.mid), (-20, 34, 36, green.light)):
            with pen.at(0, y, turn=turn + rng.between(-5, 5)):
                leaf(pen, green, length, tone, 0.4)
                with pen.at(0, -length * 0.2), pen.row(4, 0, -length * 0.15):
                    pen.stroke(line((-5, -4), (0, 0), (5, -4)), green.cream, 0.55)
    pen.fill(polygon((-24, 18), (24, 18), (17, 50), (-17, 50)), ink.mid, ink.dark, 1)
    pen.fill(polygon((8, 18), (23.4, 18), (16.6, 49.4), (5, 49.4)), ink.deep)
    pen.stroke(line(*((at * 4.5, 33 + at % 2 * 6) for at in range(-4, 5))), ink.cream, 1.4)
    pen.fill(box(-28, 11, 56, 10), ink.deep, ink.dark, 1)
    pen.beads(line((-23, 16), (24, 16)), ink.warm, 2.6, 5.75)


def log(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    wobble = [rng.between(-0.05, 0.05) for _ in range(14)]
    x, y = polar(rng.between(3, 8), rng.between(0, 360))

    def ring(radius: float) -> str:
        return curve([polar(radius * (1 + by), at * 360 / 14) for at, by in enumerate(wobble)], closed=True)

    pen.fill(ring(49), ink.dark, ink.cream, 0.6)
    pen.beads(ring(46), ink.deep, 3, 5)
    for year in range(11):
        tone = ink.cream.mix(ink.warm, 0.5).mix(ink.deep, max(0, year - 2) / 9)
        with pen.at(x * year / 10, y * year / 10):
            pen.fill(ring(43 - year * 3.9), tone.mix(ink.mid, year % 2 * 0.35), ink.deep, 0.7)
    for turn in (0, 130, 215):
        with pen.at(x, y, turn=turn + rng.between(0, 50)):
            pen.fill(petal(0, rng.between(18, 34), 1.8, 0.4), ink.dark)


def _berry(pen: Pen, ink: Inks, size: float) -> None:
    pen.fill(circle(0, 0, size), ink.deep, ink.dark, 0.8)
    pen.fill(circle(-size * 0.12, -size * 0.12, size * 0.78), ink.mid)
    pen.fill(circle(-size * 0.34, -size * 0.36, size * 0.24), ink.cream)
