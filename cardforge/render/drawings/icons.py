"""Small signs for stats, types and dice. Each fills a circle of radius 10 about the origin."""

from cardforge.model.look import FIGURES
from cardforge.render.color import WHITE, Color
from cardforge.render.vector.paths import Point, box, circle, diamond, line, petal, polar, polygon, star
from cardforge.render.vector.pen import Pen
from cardforge.render.vector.shapes import outline

_HEART = "0 9 m -14 -1 -9 -13 0 -5 c 9 -13 14 -1 0 9 c h "
_SWORD = polygon((0, -12.5), (2.8, -8.5), (2.4, 4), (-2.4, 4), (-2.8, -8.5)) + box(-6, 4, 12, 2.4)


def icon(pen: Pen, name: str, color: Color) -> None:
    if name == "growth":
        pen.stroke(line((0, 9), (0, 0)), color, 1.9)
        for y, turn, length in ((4, -58, 12), (1, 38, 14)):
            with pen.at(0, y, turn=turn):
                pen.solid(petal(0, length, 5.4), color)
    elif name == "ubiquity":
        pen.solid(circle(0, 0, 2.6), color)
        pen.stroke(circle(0, 0, 5.2), color, 1.3)
        with pen.around(8):
            pen.solid(circle(0, -8.7, 1.4), color)
    elif name == "health":
        pen.solid(_HEART, color)
    elif name == "attack":
        with pen.at(turn=45):
            pen.solid(_SWORD + box(-1.2, 6, 2.4, 5.5), color)
    elif name == "ex":
        pen.stroke("-6.5 8 m -6.5 -1 l -6.5 -6 -2 -6 2 -6 c ", color, 2.6)
        pen.solid(polygon((1.5, -11), (9.5, -6), (1.5, -1)) + box(-2, 1.5, 11, 7.5), color)
    elif name == "arch":
        pen.solid(polygon((-9, 4), (-10, -7), (-4.5, -2), (0, -9.5), (4.5, -2), (10, -7), (9, 4)), color)
        pen.solid(box(-9, 5.6, 18, 2.6), color)
    elif name == "gable":
        pen.solid(polygon((3, -10.5), (-7, 2), (-1, 2), (-3, 10.5), (7, -2.5), (1, -2.5)), color)
    elif name == "slab":
        pen.solid(diamond(0, -5, 7.6, 4.3), color)
        with pen.mirrored():
            pen.solid(polygon((0.7, 0.6), (8.4, -3.7), (8.4, 5), (0.7, 9.5)), color)
    elif name in FIGURES:
        pen.solid(outline(name, -9, -9, 18, 18), color)
    else:
        pen.solid(star(8, 10.5, 5.6) + circle(0, 0, 2.6), color, even_odd=True)


def die(pen: Pen, sides: int, color: Color) -> None:
    """The solid, lit from the top left. A die that is no well-known solid is drawn as a spinning top."""
    for face in _faces(sides):
        x, y = (sum(parts) / len(face) for parts in zip(*face, strict=True))
        shine = 0.34 - (x * 0.6 + y * 0.8) / 17
        tone = color.mix(WHITE, max(0, min(0.75, shine)))
        pen.fill(polygon(*face), tone, color.mix(Color(0, 0, 0), 0.55), 0.65)


def _faces(sides: int) -> list[list[Point]]:
    def ring(number: int, radius: float, turn: float = 0) -> list[Point]:
        return [polar(radius, turn + 360 * at / number) for at in range(number)]

    six = ring(6, 10)
    if sides == 4:
        top, left, front, right = (0, -10), (-10, 6), (2.5, 9.5), (10, 4)
        return [[top, left, front], [top, front, right]]
    if sides == 6:
        return [[(0, 0), six[at - 1], six[at], six[(at + 1) % 6]] for at in (0, 2, 4)]
    if sides == 8:
        return [six[::2], *([six[at - 1], six[at], six[(at + 1) % 6]] for at in (1, 3, 5))]
    if sides == 10:
        kite: list[Point] = [(0, -10), (5.4, 2.6), (0, 5.6), (-5.4, 2.6)]
        upper: list[Point] = [(0, -10), (9.8, -1.6), (9.8, 2.4), (5.4, 2.6)]
        lower: list[Point] = [(5.4, 2.6), (9.8, 2.4), (0, 10), (0, 5.6)]
        return [kite, upper, lower, *([(-x, y) for x, y in face] for face in (upper, lower))]
    if sides == 12:
        five, ten = ring(5, 6.2), ring(10, 10)
        rim = ([five[at - 1], ten[2 * at - 2], ten[2 * at - 1], ten[2 * at], five[at]] for at in range(5))
        return [five, *rim]
    if sides == 20:
        three = ring(3, 6.2)
        faces = [three]
        for at in range(3):
            faces.append([three[at - 1], six[2 * at - 1], three[at]])
            faces.extend([three[at], six[2 * at], six[2 * at + side]] for side in (-1, 1))
        return faces
    facets = min(max(sides, 3), 14)
    edge = ring(facets, 10, 180 / facets if facets % 2 == 0 else 0)
    return [[(0, 0), edge[at - 1], edge[at]] for at in range(facets)]
