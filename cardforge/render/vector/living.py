"""Figures of plants and creatures."""

import math

from cardforge.render.color import Color
from cardforge.render.vector.inks import Inks
from cardforge.render.vector.name_random import NameRandom
from cardforge.render.vector.ornaments import boss
from cardforge.render.vector.paths import circle, curve, diamond, half_petal, line, petal, polar, tapered
from cardforge.render.vector.pen import Pen


def leaf(pen: Pen, ink: Inks, length: float, tone: Color, wide: float = 0.34) -> None:
    pen.fill(petal(0, length, length * wide), tone, ink.dark, 0.45)
    pen.fill(half_petal(0.5, length - 0.5, length * wide - 0.4), tone.mix(ink.dark, 0.25))


def tree(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    wide, tall, limbs = rng.between(38, 47), rng.between(33, 40), rng.pick((3, 4))
    with pen.mirrored():
        for ring, tone in ((1, ink.deep), (0.8, ink.mid), (0.58, ink.light)):
            number = round(11 * ring)
            for at in range(number):
                angle = 108 * (at + 0.5) / number
                x, y = polar(ring, angle)
                with pen.at(x * (wide - 7), y * (tall - 7) - 9, turn=angle), pen.around(3, -38, 38):
                    leaf(pen, ink, rng.between(12, 15), tone)
    with pen.mirrored():
        for limb in range(limbs):
            x, y = polar(0.72, 14 + 82 * limb / (limbs - 0.6))
            tip = (x * wide, y * tall - 9)
            spine = [(1, 46), (1.5, 22), (tip[0] * 0.38, 4 + tip[1] * 0.25), tip]
            pen.fill(tapered(spine, (9, 6, 3.6, 1)), ink.dark)
            pen.fill(circle(*tip, 2.5), ink.hot, ink.cream)
        for reach in (12, 22, 33):
            spine = [(2, 30), (reach * 0.4, 44), (reach, 53 - reach / 7)]
            pen.fill(tapered(spine, (5, 4.4, 0.6)), ink.dark)
    pen.beads(line((0, 44), (0, 10)), ink.warm, 1.4, 4)


def palm(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    for ring in range(9):
        y, half = 50 - ring * 6.4, 6 - ring * 0.3
        pen.fill(petal(-y - 6, -y + 7, half * 1.7, 0.35), ink.dark if ring % 2 else ink.deep, ink.dark)
    with pen.at(0, -6), pen.mirrored():
        for rise, tone in ((112, ink.deep), (76, ink.mid), (44, ink.deep), (12, ink.mid)):
            droop = rng.between(3.6, 5)
            spine = [polar(at * 4.7, rise + (at - 5) * droop) for at in range(10)]
            for at in range(2, 10):
                heading = rise + (2 * at - 5) * droop
                with pen.at(*spine[at], turn=heading), pen.around(2, -42, 84):
                    leaf(pen, ink, 14 - abs(at - 5) * 1.1, tone if at % 2 else ink.light, 0.2)
            pen.stroke(curve(spine), ink.dark, 1.1)
        for x, y in ((7, 5), (3.4, 9), (3, 2)):
            pen.fill(circle(x, y, 3.4), ink.hot, ink.dark)


def sheaf(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    stalks = rng.pick((5, 7))
    with pen.at(0, 28):
        with pen.mirrored():
            for turn, length in ((78, 40), (58, 47)):
                with pen.at(turn=turn):
                    leaf(pen, ink, length, ink.deep, 0.16)
        for stalk in sorted(range(stalks), key=lambda at: -abs(at - stalks // 2)):
            away = stalk - stalks // 2
            with pen.at(turn=away * 88 / stalks, scale=1 - abs(away) * 0.05):
                pen.stroke(line((0, 24), (0, -66)), ink.dark, 1.5)
                with pen.at(0, -68):
                    leaf(pen, ink, 11, ink.cream)
                with pen.at(0, -66), pen.row(6, 0, 5.6), pen.around(2, -30, 60):
                    leaf(pen, ink, 11, ink.warm if away % 2 == 0 else ink.light)
        with pen.at(0, -3.5), pen.row(3, 0, 3.4):
            pen.fill(circle(0, 0, 7, 2.2), ink.hot, ink.dark)


def sprout(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    pairs = rng.pick((2, 3, 4))
    with pen.mirrored():
        for root in range(4):
            x, y = polar(rng.between(26, 33), 104 + root * 22)
            spine = [(0, 18), (x * 0.3, 22 + y * 0.45), (x * 0.8, 21 + y * 0.62), (x * 1.15, 21 + y)]
            pen.fill(tapered(spine, (4.5, 3.4, 2.2, 0.4)), ink.cream, ink.dark)
        for pair in range(pairs):
            share = pair / pairs
            with pen.at(0, 12 - share * 40, turn=74 - share * 36):
                length = 44 - share * 20
                leaf(pen, ink, length, (ink.mid, ink.light)[pair % 2], rng.between(0.26, 0.36))
                with pen.at(0, -length * 0.22), pen.row(4, 0, -length * 0.14):
                    pen.stroke(line((-4.4, -4), (0, 0), (4.4, -4)), ink.cream, 0.45)
    pen.stroke(line((0, 20), (0, -30)), ink.dark, 2.4)
    with pen.at(0, -29), pen.around(3, -26, 26):
        leaf(pen, ink, 21, ink.hot)
    with pen.at(0, 19):
        boss(pen, ink, 7.5)


def wreath(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    times = rng.pick((9, 11, 13))
    pen.stroke(circle(0, 0, 35), ink.dark, 3.4)
    with pen.around(times):
        for turn, length, tone in ((28, 20, ink.deep), (148, 17, ink.light), (72, 23, ink.mid)):
            with pen.at(0, -35, turn=turn):
                leaf(pen, ink, length, tone, 0.3)
        pen.fill(tapered([(0, -35), (-3, -44), (-1, -53)], (4, 2, 0.1)), ink.dark)
        pen.fill(circle(0, -35, 2.8), ink.hot, ink.cream)
    with pen.around(rng.pick((5, 6))):
        pen.fill(petal(0, 19, 11, 0.7), ink.cream, ink.dark)
        pen.fill(petal(4, 14, 3), ink.warm)
    boss(pen, ink, 6)


def fruit(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    wide = rng.between(36, 50)
    with pen.at(0, -28), pen.mirrored():
        for turn, length, tone in ((84, 40, ink.hot), (52, 32, ink.hot.mix(ink.warm, 0.4))):
            with pen.at(turn=turn):
                leaf(pen, ink, length, tone)
    pen.stroke(curve([(0, -28), (1, -40), (6, -48)]), ink.dark, 2.6)
    for inset, tone in ((0, ink.deep), (0.13, ink.mid), (0.26, ink.cream), (0.36, ink.dark)):
        with pen.at(0, 9, scale=1 - inset):
            pen.fill(petal(-42, 43, wide, 0.33), tone, ink.dark, 0.7)
    for row, number in enumerate((1, 2, 3, 4, 3, 2)):
        for at in range(number):
            with pen.at((at - (number - 1) / 2) * wide / 5.4, row * 6.8 - 1):
                pen.fill(petal(0, 9, 4, 0.35), (ink.warm, ink.light)[row % 2])


def scales(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    """An armoured creature, curled up."""
    turn = rng.between(0, 360)
    pen.fill(circle(0, 0, 38), ink.dark)
    for at in range(38, -1, -1):
        size = 1 - at / 50
        with pen.at(turn=turn - at * 17 - at * at * 0.09), pen.at(0, -39 * size**1.35, size):
            for offset, tone in ((-7, ink.deep), (7, ink.light), (0, ink.mid)):
                with pen.at(-abs(offset) * 0.6, offset, turn=-90 - offset * -2.4):
                    pen.fill(petal(-4, 19, 9.5, 0.36), tone, ink.dark, 0.7)
                    pen.stroke(line((0, -6), (0, -14)), ink.cream, 0.6)
    boss(pen, ink, 6)


def moth(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    lift = rng.between(52, 66)
    with pen.mirrored():
        for turn, length, wide in ((138, 47, 24), (lift, 58, 27)):
            with pen.at(2, 0, turn=turn):
                for scale, tone in ((1, ink.dark), (0.88, ink.mid), (0.62, ink.light), (0.36, ink.deep)):
                    with pen.at(scale=scale):
                        pen.fill(petal(0, length, wide, 0.76), tone, ink.cream, 0.5)
                with pen.at(scale=0.94):
                    pen.beads(petal(0, length, wide, 0.76), ink.warm, 1.3, 3.6)
                with pen.at(0, -length * 0.68):
                    boss(pen, ink, wide * 0.25)
        pen.stroke(curve([(1, -17), (5, -32), (13, -43), (18, -40)]), ink.dark, 1.1)
    for y in range(28, -6, -5):
        pen.fill(circle(0, y, 5.4 - abs(y - 8) * 0.13, 4), ink.warm if y % 2 else ink.dark, ink.dark)
    pen.fill(circle(0, -6, 5.6, 8), ink.deep, ink.dark)
    pen.fill(circle(0, -16, 4.2), ink.dark, ink.cream)


def bird(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    plumes, rise = rng.pick((3, 5)), rng.between(24, 38)
    with pen.at(0, 12), pen.around(plumes, 180 - 8 * (plumes - 1), 16):
        leaf(pen, ink, 40, ink.deep, 0.17)
        pen.fill(circle(0, -29, 2.2), ink.warm)
    with pen.mirrored(), pen.at(5, 0):
        for length, tone in ((52, ink.deep), (38, ink.mid), (24, ink.light)):
            for feather in range(7, -1, -1):
                with pen.at(turn=rise + feather * 11.5):
                    leaf(pen, ink, length * (1 - feather * 0.05), tone, 0.17)
    pen.fill(petal(-26, 24, 13, 0.5), ink.cream, ink.dark)
    with pen.at(0, -6), pen.row(4, 0, 5.5):
        pen.stroke(line((-4, 0), (0, 3), (4, 0)), ink.hot, 1)
    with pen.at(-1, -26), pen.around(3, -70, 24):
        leaf(pen, ink, 17, ink.hot, 0.2)
    pen.fill("5 -28 m 17 -23 l 5 -20 l h ", ink.warm, ink.dark)
    pen.fill(circle(0, -23, 7.2), ink.dark, ink.cream)
    pen.fill(circle(2.2, -24.5, 1.6), ink.cream)


def antelope(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    sweep = rng.between(16, 28)
    with pen.mirrored():
        horn = [(6, -8), (sweep * 0.6, -24), (sweep, -39), (sweep * 0.7, -54)]
        pen.fill(tapered(horn, (8, 6.4, 4, 0.3)), ink.dark, ink.cream, 0.4)
        pen.beads(curve(horn[:3]), ink.warm, 1.8, 4)
        with pen.at(11, -2, turn=68):
            leaf(pen, ink, 34, ink.mid)
            pen.fill(petal(6, 28, 5), ink.cream)
        pen.fill("0 -14 m 20 -14 20 4 15 16 c 11 26 9 48 0 48 c h ", ink.mid, ink.dark, 0.7)
    with pen.mirrored():
        pen.fill("16 9 m 12 16 5 20 5 38 c 9 36 11 26 16 9 c h ", ink.light)
        pen.fill("-0.3 -13 m 9 -13 l 4 4 3 20 4 40 c -0.3 40 l h ", ink.deep)
        eye_at(pen, ink, 7, 11, 62, 11)
    pen.fill(circle(0, 42, 5.4, 4), ink.dark)
    with pen.at(0, -4), pen.row(3, 0, 9):
        pen.fill(diamond(0, 0, 2.2, 3.8), ink.warm)


def cat(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    with pen.around(rng.pick((16, 20)), 9):
        leaf(pen, ink, 53, ink.hot, 0.2)
    with pen.mirrored():
        pen.fill(circle(25, -26, 11.5, 12.5), ink.mid, ink.dark, 1)
        pen.fill(circle(25, -25, 6.5, 7.5), ink.dark)
    head = [(0, -31), (22, -26), (34, -6), (32, 15), (17, 32), (0, 39)]
    pen.fill(curve([*head, *((-x, y) for x, y in head[4:0:-1])], closed=True), ink.light, ink.dark, 1)
    with pen.mirrored():
        for x, y in ((5, -24), (13, -21), (21, -17), (4, -16), (28, -6), (28, 4), (21, 6), (25, 13), (3, -9)):
            pen.fill(circle(x, y, rng.between(1.5, 2.7), rng.between(1.5, 2.4)), ink.dark)
        pen.fill("-0.3 -4 m 5 -4 l 8 15 l -0.3 15 l h ", ink.light.mix(ink.mid, 0.6))
        eye_at(pen, ink, 7, -1, 70, 17)
        pen.fill(circle(0, 31, 8, 6), ink.cream, ink.dark)
    with pen.mirrored():
        pen.fill(circle(8, 22, 8.4, 7.4), ink.cream, ink.dark)
        for drop in (-4, 2, 8):
            pen.stroke(curve([(10, 22 + drop / 3), (25, 20 + drop), (41, 23 + drop * 1.6)]), ink.cream, 0.55)
    pen.fill("-7 12 m 7 12 l 7 16 3 18 0 21 c -3 18 -7 16 -7 12 c h ", ink.dark)


def elephant(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    ear = curve([(0, -18), (20, -30), (38, -16), (35, 8), (19, 28), (5, 10)], closed=True)
    with pen.mirrored():
        for scale, tone in ((1, ink.deep), (0.8, ink.mid), (0.55, ink.light)):
            with pen.at(13, -5, scale):
                pen.fill(ear, tone, ink.dark, 0.7)
        with pen.at(13, -5, 0.9):
            pen.beads(ear, ink.warm, 1.4, 4)
        pen.fill(tapered([(11, 6), (15, 22), (22, 33), (32, 36)], (6.5, 6, 4, 0.3)), ink.cream, ink.dark)
    pen.fill(circle(0, -11, 21, 24), ink.mid, ink.dark, 0.8)
    side = rng.pick((-1, 1))
    trunk = [(0.0, -4.0), (0, 14), (0, 32), (4 * side, 45), (13 * side, 47), (17 * side, 41)]
    pen.fill(tapered(trunk, (21, 15, 11, 8, 6, 4.5)), ink.mid, ink.dark, 0.8)
    pen.solid(circle(0, -6, 13, 8), pen.blank or ink.mid)
    for y in range(4, 36, 5):
        half = 7.4 - y * 0.1
        pen.stroke(curve([(-half, y), (0, y + 1.8), (half, y)]), ink.deep, 0.8)
    with pen.mirrored():
        eye_at(pen, ink, 9, -5, 72, 9)
    with pen.at(0, -21):
        with pen.around(8):
            leaf(pen, ink, 11, ink.warm)
        boss(pen, ink, 4.6)


def serpent(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    laps = rng.between(1.9, 2.3)
    shares = [at / 35 for at in range(36)]
    spine = [polar(6 + 35 * share, 360 * laps * (share - 1) - 20) for share in shares]
    pen.fill(tapered(spine, (1 + 12 * math.sqrt(share) for share in shares)), ink.deep, ink.dark, 0.9)
    for tone, size in ((ink.light, 6), (ink.dark, 3.6), (ink.warm, 1.6)):
        pen.beads(curve(spine[7:]), tone, size, 7.6)
    with pen.at(*spine[-1], turn=72):
        pen.stroke("0 -20 m 0 -28 l -3 -32 l 0 -28 m 3 -32 l ", ink.hot, 1)
        pen.fill(petal(-5, 23, 14, 0.36), ink.mid, ink.dark, 0.9)
        with pen.mirrored():
            eye_at(pen, ink, 5, -5, -14, 8)


def eye_at(pen: Pen, ink: Inks, x: float, y: float, turn: float, length: float) -> None:
    with pen.at(x, y, turn=turn):
        pen.fill(petal(0, length, length * 0.36), ink.cream, ink.dark, 1.1)
        pen.solid(circle(0, -length * 0.48, length * 0.21), ink.dark)
