"""A run of a layout's shapes, as one drawing: an element for each would take longer than the card's text."""

import json
from typing import NamedTuple
from urllib.parse import quote

from cardforge.model.colors import rgb
from cardforge.render.color import Color
from cardforge.render.vector.paths import box, line
from cardforge.render.vector.pen import Pen
from cardforge.render.vector.shapes import outline

_BANDS = 64


class Shape(NamedTuple):
    """In points, with colours in hex. Saved PDFs hold a hash of its fields, in this order."""

    name: str
    x: float
    y: float
    width: float
    height: float
    #: None, one colour, or the top's and the foot's.
    fill: tuple[str, ...] = ()
    #: The width, the colour and the style of a line inside its edge.
    border: tuple[float, str, str] | None = None
    radius: float = 0
    rotate: float = 0
    #: How far it is carried past its left, top, right and foot, into the bleed.
    beyond: tuple[float, float, float, float] = (0, 0, 0, 0)


def details(shapes: tuple[Shape, ...]) -> str:
    return quote(json.dumps(shapes, separators=(",", ":")), safe=",")


def draw(pen: Pen, shape: Shape) -> None:
    name, x, y, width, height = shape[:5]
    with pen.at(x + width / 2, y + height / 2, turn=shape.rotate):
        x, y = -width / 2, -height / 2
        if name == "line" and shape.border:
            _stroke(pen, line((x, y), (-x, -y)), *shape.border)
            return
        left, top, right, low = shape.beyond
        edge = outline(name, x, y, width, height, grown=left)
        if name == "rectangle":
            # A corner that is carried into the bleed is never seen to be round, whatever the bleed.
            left, top, right, low = (side and side + shape.radius for side in shape.beyond)
            edge = outline(name, x - left, y - top, width + left + right, height + top + low, shape.radius)
        if len(shape.fill) == 1:
            pen.solid(edge, _color(shape.fill[0]))
        elif shape.fill:
            with pen.inside(edge):
                _fade(pen, shape, max(left, top, right, low))
        if shape.border and shape.border[2]:
            _stroke(
                pen, outline(name, x, y, width, height, shape.radius, -shape.border[0] / 2), *shape.border
            )
        elif shape.border and name in ("rectangle", "circle", "hexagon"):
            inner = outline(name, x, y, width, height, shape.radius, -shape.border[0])
            pen.solid(edge + inner, _color(shape.border[1]), even_odd=True)
        elif shape.border:
            with pen.inside(edge):
                pen.stroke(edge, _color(shape.border[1]), 2 * shape.border[0])


def _stroke(pen: Pen, path: str, width: float, color: str, style: str) -> None:
    if style:
        step = max(width, 0.5)
        pen.beads(path, _color(color), width, *((3 * step, 3 * step) if style == "dashed" else (2 * step,)))
    else:
        pen.stroke(path, _color(color), width)


def _fade(pen: Pen, shape: Shape, beyond: float) -> None:
    top, foot = map(_color, shape.fill)
    for band in range(_BANDS):
        start = shape.height * (band / _BANDS - 0.5) if band else -shape.height / 2 - 2 * beyond
        strip = box(-shape.width / 2 - 2 * beyond, start, shape.width + 4 * beyond, shape.height + 4 * beyond)
        pen.solid(strip, top.mix(foot, band / (_BANDS - 1)))


def _color(digits: str) -> Color:
    return Color(*rgb(digits))
