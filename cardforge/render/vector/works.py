"""Figures of what people build, forge and trade."""

from cardforge.render.vector.inks import Inks, inks
from cardforge.render.vector.name_random import NameRandom
from cardforge.render.vector.ornaments import boss
from cardforge.render.vector.paths import box, circle, curve, diamond, line, petal, polygon, star
from cardforge.render.vector.pen import Pen
from cardforge.render.vector.things import rim

_GOLD = 78


def cowries(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    def cowrie() -> None:
        shell = curve(
            [(0, -30), (14, -17), (20, 6), (13, 24), (0, 30), (-13, 24), (-20, 6), (-14, -17)], True
        )
        pen.fill(shell, ink.warm.mix(ink.light, 0.4), ink.dark, 1.2)
        with pen.at(-0.8, -0.6, 0.82):
            pen.fill(shell, ink.cream)
        with pen.at(0, -18), pen.row(9, 0, 4.6):
            pen.stroke(line((-6, 0), (6, 0)), ink.deep, 1.1)
        pen.fill(petal(-28, 28, 3.6), ink.dark)

    pen.fill(circle(0, 0, 46), ink.deep)
    rim(pen, ink)
    pen.stroke(circle(0, 0, 36), ink.dark, 1.4)
    shells = rng.pick((8, 9, 10))
    with pen.around(shells):
        with pen.at(0, -36, 0.3, 90):
            cowrie()
        with pen.at(turn=180 / shells):
            pen.fill(circle(0, -36, 2.4), ink.hot, ink.cream)
    pen.fill(circle(0, 0, 28), ink.dark, ink.warm, 0.6)
    with pen.at(scale=0.84, turn=rng.between(-20, 20)):
        cowrie()


def bricks(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    for row, number in enumerate((4, 3, 2, 1)):
        for at in range(number):
            tone = rng.pick((ink.mid, ink.mid.mix(ink.light, 0.5), ink.mid.mix(ink.deep, 0.4)))
            with pen.at((at - number / 2) * 24 - 3, 24 - row * 18):
                pen.fill(polygon((0, 0), (7, -6), (30, -6), (23, 0)), ink.light, ink.dark, 0.7)
                pen.fill(polygon((23, 0), (30, -6), (30, 11), (23, 17)), ink.deep, ink.dark, 0.7)
                pen.fill(box(0, 0, 23, 17), tone, ink.dark, 0.7)
                if (row + at) % 2:
                    pen.stroke(
                        line(*((4 + step * 2.5, 6 + step % 2 * 5) for step in range(7))), ink.cream, 0.9
                    )
                else:
                    pen.stroke(diamond(11.5, 8.5, 7, 5), ink.cream, 0.9)
                    pen.fill(circle(11.5, 8.5, 1.6), ink.dark)


def tower(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    def turret(half: float, top: float) -> None:
        pen.fill(box(-half, top, 2 * half, 48 - top), ink.light, ink.dark, 0.8)
        pen.fill(box(half * 0.4, top, half * 0.6 - 0.4, 47.6 - top), ink.mid)
        pen.stroke(line((0, top - half * 1.6), (0, top - half * 1.8 - 9)), ink.dark, 0.8)
        with pen.at(0, top - half * 1.8 - 9):
            pen.fill(polygon((0, 0), (11, 2.6), (0, 5.2)), ink.warm, ink.dark)
        pen.fill(polygon((-half - 3, top), (0, top - half * 1.8), (half + 3, top)), ink.hot, ink.dark, 0.8)
        pen.fill(petal(-top - 17, -top - 5, 4, 0.3), ink.dark)

    turret(13, rng.between(-22, -16))
    pen.fill(box(-30, 18, 60, 30), ink.mid, ink.dark, 0.8)
    with pen.at(-23, 12), pen.row(5, 10):
        pen.fill(box(0, 0, 6, 6), ink.mid, ink.dark, 0.8)
    with pen.mirrored(), pen.at(32):
        turret(9, rng.between(-2, 6))
    pen.fill("-9 48 m -9 34 l -9 21 9 21 9 34 c 9 48 l h ", ink.dark, ink.cream, 1.2)


def crown(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    gold = inks(_GOLD)
    pen.fill(circle(0, 4, 34, 30), ink.deep, ink.dark, 0.9)
    reach = rng.between(-30, -18)
    tips = ((-44, -12), (-24, reach), (0, -40), (24, reach), (44, -12))
    dips = ((-27, 6), (-11, 0), (11, 0), (27, 6), (35, 26))
    pen.fill(
        polygon((-35, 26), *(at for pair in zip(tips, dips, strict=True) for at in pair)),
        gold.warm,
        ink.dark,
        1,
    )
    for (x, y), (dip, low) in zip(tips, dips, strict=True):
        pen.fill(polygon((x, y + 2), (dip - 0.5, low + 0.6), (x * 0.7, 26)), gold.mid.mix(gold.warm, 0.5))
        pen.fill(circle(x, y - 2, 4.2), ink.cream, ink.dark, 0.8)
    pen.fill(box(-38, 24, 76, 13), gold.warm, ink.dark, 1)
    with pen.at(-30, 30.5), pen.row(7, 10):
        pen.fill(diamond(0, 0, 3.4, 4.4), ink.mid, ink.dark)
    with pen.at(0, 9):
        boss(pen, ink, 9)


def coins(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    for x, high in ((-27, rng.pick((8, 10))), (27, rng.pick((5, 7))), (2, 13)):
        with pen.at(x, 36), pen.row(high, 0, -5.4):
            pen.fill(circle(0, 3.6, 19, 7), ink.mid, ink.dark, 0.7)
            pen.fill(circle(0, 0, 19, 7), ink.warm, ink.dark, 0.7)
            pen.stroke(circle(0, 0, 13, 4.2), ink.mid, 0.8)
    with pen.at(rng.between(-8, 8), 22):
        pen.fill(circle(0, 0, 26), ink.warm, ink.dark, 1.1)
        pen.ring_of_beads(22.4, 32, ink.deep, 1.8)
        pen.fill(circle(0, 0, 18.5), ink.mid, ink.dark)
        pen.fill(star(rng.pick((5, 8, 10)), 17, 8), ink.cream, ink.dark)


def book(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    with pen.at(0, -24):
        pen.fill(star(rng.pick((8, 12)), 28, 11), ink.warm, ink.dark)
        boss(pen, ink, 9)
    with pen.mirrored():
        pen.fill(polygon((0, 8), (50, 2), (50, 42), (0, 47)), ink.deep, ink.dark, 1)
        for lift, reach in ((0, 47), (3, 45), (6, 43)):
            with pen.at(0, -lift):
                page = f"0 10 m 12 0 30 0 {reach} 3 c {reach} 39 l 30 36 12 36 0 {43 + lift} c h "
                pen.fill(page, ink.cream, ink.dark, 0.7)
        with pen.at(0, 8), pen.row(5, 0, 4.8):
            pen.stroke("7 0 m 16 -5 27 -5 37 -3 c ", ink.mid, 1.2)
    pen.fill(polygon((-3, 40), (3, 40), (3, 54), (0, 51), (-3, 54)), ink.hot, ink.dark)


def flask(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    glass = "-9 -38 m -9 -17 l -52 0 -40 48 0 48 c 40 48 52 0 9 -17 c 9 -38 l h "
    pen.fill(box(-7, -51, 14, 14), ink.hot, ink.dark, 0.9)
    pen.fill(glass, ink.cream)
    with pen.inside(glass):
        for y, tone in ((2, ink.light), (12, ink.mid), (28, ink.deep)):
            brow = curve([(x, y + rng.between(-4, 4)) for x in range(-48, 49, 24)])
            pen.fill(brow + "48 50 l -48 50 l h ", tone)
        for _ in range(11):
            pen.stroke(circle(rng.between(-20, 24), rng.between(6, 40), rng.between(1, 3.6)), ink.cream, 0.8)
    pen.stroke(glass, ink.dark, 1.8)
    pen.stroke("-17 -4 m -28 3 -30 14 -28 22 c ", ink.cream, 2.2)
    pen.fill(box(-13, -41, 26, 6), ink.light, ink.dark, 1)
    pen.fill(box(-10, -25, 20, 5), ink.warm, ink.dark, 0.8)


def bolt(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    pen.fill(circle(0, 0, 46), ink.dark)
    pen.fill(star(rng.pick((12, 16, 20)), 44, 24), ink.deep)
    pen.fill(star(10, 32, 15, 18), ink.mid)
    rim(pen, ink)
    with pen.at(turn=rng.between(-8, 12)):
        pen.fill(
            polygon((14, -56), (-24, 8), (-4, 8), (-14, 56), (24, -10), (4, -10)), ink.warm, ink.dark, 1.2
        )
        pen.fill(polygon((10, -45), (-18, 4), (0, 2), (-9, 40), (8, -3), (-3, -5)), ink.cream)


def ship(pen: Pen, ink: Inks, rng: NameRandom) -> None:
    with pen.inside(circle(0, 0, 46)):
        pen.fill(circle(0, 0, 46), ink.light)
        pen.fill(circle(rng.between(-26, -18), -18, 13), ink.warm)
        pen.stroke(line((0, 18), (0, -40)), ink.dark, 1.8)
        pen.fill("3 -37 m 24 -24 30 -4 28 10 c 3 10 l h ", ink.cream, ink.dark, 0.8)
        pen.fill("-3 -29 m -10 -12 -20 2 -29 10 c -3 10 l h ", ink.hot, ink.dark, 0.8)
        pen.fill("-38 11 m -14 16 14 16 38 11 c 26 40 -26 40 -38 11 c h ", ink.dark, ink.cream, 0.6)
        pen.beads(line((-24, 20), (25, 20)), ink.warm, 2.4, 6)
        for row, tone in enumerate((ink.mid, ink.deep)):
            with pen.at(row * 8 - 48, 36 + row * 8), pen.row(7, 16):
                pen.fill(circle(0, 0, 10), tone, ink.cream, 0.8)
    rim(pen, ink)
