"""More figures of creatures: those that crawl, swim, hunt and haunt."""

from cardforge.render.vector.inks import Inks
from cardforge.render.vector.living import eye_at, leaf
from cardforge.render.vector.name_random import NameRandom
from cardforge.render.vector.ornaments import boss
from cardforge.render.vector.paths import box, circle, curve, diamond, line, petal, polygon, tapered
from cardforge.render.vector.pen import Pen


def beetle(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    girth = rng.between(17, 23)
    with pen.mirrored():
        for knee, foot in (((24, -24), (35, -38)), ((31, -6), (48, 3)), ((30, 14), (39, 43))):
            pen.stroke(line((5, -9), knee, foot), ink.dark, 2.6)
            pen.fill(circle(*knee, 2.2), ink.warm, ink.dark)
        pen.beads(curve([(4, -37), (11, -48), (22, -51)]), ink.dark, 2.2, 2.1)
        with pen.at(3, -12, turn=128):
            pen.fill(petal(0, 53, 15, 0.62), ink.cream, ink.dark, 0.6)
            with pen.around(3, -5, 5):
                pen.stroke(line((0, -8), (0, -44)), ink.light, 0.6)
    body = petal(-52, 4, girth * 1.35, 0.62)
    pen.fill(body, ink.light)
    with pen.inside(body):
        for at, y in enumerate(range(44, -6, -8)):
            pen.fill(circle(0, y - 22, 30, 22), (ink.warm, ink.mid)[at % 2], ink.dark, 0.7)
            pen.fill(diamond(0, y - 4, 2, 3), ink.dark)
    pen.stroke(body, ink.dark, 1)
    pen.fill(circle(0, -11, 11, 12), ink.deep, ink.dark, 0.9)
    with pen.at(0, -11):
        boss(pen, ink, 6)
    pen.fill(circle(0, -30, 10.5, 9.5), ink.mid, ink.dark, 0.9)
    with pen.mirrored():
        pen.fill(tapered([(6, -36), (6, -42), (1.5, -45)], (4, 3, 0.3)), ink.dark)
        pen.fill(circle(5.6, -31, 2.8, 3.4), ink.dark, ink.cream, 0.5)


def fish(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    girth = rng.between(27, 34)
    with pen.at(turn=rng.pick((-1, 1)) * rng.between(55, 75)):
        with pen.at(0, 24), pen.around(5, 140, 20):
            leaf(pen, ink, 31, ink.hot, 0.26)
        with pen.mirrored(), pen.at(12, -10), pen.around(4, 100, 16):
            leaf(pen, ink, 30, ink.warm, 0.2)
        body = petal(-33, 52, girth, 0.56)
        pen.fill(body, ink.deep)
        with pen.inside(body):
            for row in range(9):
                with pen.at(row % 2 * 5 - 30, 24 - row * 5.6), pen.row(7, 10):
                    pen.fill(circle(0, 0, 5.6), (ink.deep, ink.mid, ink.light)[row % 3], ink.dark, 0.5)
            pen.fill(circle(0, -46, 28), ink.cream, ink.dark, 0.9)
        pen.stroke(body, ink.dark, 1.1)
        with pen.at(0, -31):
            boss(pen, ink, 6)


def wolf(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    ear = rng.between(-54, -46)
    with pen.mirrored():
        for turn in (70, 92, 114, 136, 158):
            with pen.at(turn=turn):
                leaf(pen, ink, 50, ink.deep, 0.24)
        pen.fill(polygon((8, -22), (31, ear), (34, -8)), ink.deep, ink.dark, 0.9)
        pen.fill(polygon((16, -22), (28.5, ear + 11), (29.5, -15)), ink.cream)
    with pen.mirrored():
        pen.fill(polygon((0, -28), (20, -24), (39, 5), (14, 27), (7, 42), (0, 44)), ink.mid, ink.dark, 0.8)
    with pen.mirrored():
        pen.fill(polygon((38, 5), (12, 7), (4, 30), (7, 41), (14, 26.5)), ink.cream)
        pen.fill(polygon((-0.3, -27.5), (10, -25), (4, 2), (6, 35), (-0.3, 35)), ink.deep)
        eye_at(pen, ink, 8, 3, 60, 16)
    pen.fill("-7.5 33 m 7.5 33 l 8 41 3 44 0 44 c -3 44 -8 41 -7.5 33 c h ", ink.dark)
    pen.fill(diamond(0, -14, 2.6, 6), ink.warm)


def skull(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    with pen.around(rng.pick((12, 16, 20))):
        leaf(pen, ink, 53, ink.deep, 0.24)
        pen.fill(circle(0, -44, 1.6), ink.warm)
    pen.fill("-17 22 m 17 22 l 17 46 -17 46 -17 22 c h ", ink.cream, ink.dark, 1)
    half = [(0, -37), (22, -30), (31, -8), (28, 12), (18, 18), (15, 27)]
    pen.fill(curve([*half, *((-x, y) for x, y in half[:0:-1])], closed=True), ink.cream, ink.dark, 1.1)
    with pen.mirrored():
        pen.fill(circle(13, -1, 9, 9.6), ink.dark)
        pen.beads(circle(13, -1, 11.4, 12), ink.hot, 1.5, 3.4)
        pen.fill(circle(13, 0, 2.6), ink.light)
    pen.fill(petal(-19, -7, 5.6, 0.3), ink.dark)
    with pen.at(-12.5, 24), pen.row(5, 5):
        pen.fill(box(0, 0, 5, 8), ink.cream, ink.dark, 0.7)
    with pen.at(0, -15), pen.around(3, -48, 48):
        leaf(pen, ink, 15, ink.mid)
