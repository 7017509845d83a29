"""The outlines of the shapes that a layout can draw and a piece can be cut to."""

from cardforge.model.layouts.outlines import hexagon
from cardforge.model.sizes import Size
from cardforge.render.vector.paths import box, circle, polar, polygon

_STAR = [polar(0.46 if at % 2 else 1, 36 * at) for at in range(10)]
#: Each in a square of side 1: a start, and then lines of one point and curves of three.
_FIGURES: dict[str, list[tuple[float, ...]]] = {
    "diamond": [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)],
    "triangle": [(0.5, 0), (1, 1), (0, 1)],
    "star": [(0.5 + x / 1.902, (y + 1) / 1.809) for x, y in _STAR],
    "heart": [
        (0.5, 0.97), (0.3, 0.78, 0, 0.58, 0, 0.31), (0, 0.02, 0.38, -0.06, 0.5, 0.22),
        (0.62, -0.06, 1, 0.02, 1, 0.31), (1, 0.58, 0.7, 0.78, 0.5, 0.97),
    ],
    "spade": [
        (0.5, 0), (0.66, 0.2, 0.96, 0.36, 0.96, 0.6), (0.96, 0.82, 0.66, 0.88, 0.54, 0.7),
        (0.55, 0.84, 0.59, 0.93, 0.68, 1), (0.32, 1), (0.41, 0.93, 0.45, 0.84, 0.46, 0.7),
        (0.34, 0.88, 0.04, 0.82, 0.04, 0.6), (0.04, 0.36, 0.34, 0.2, 0.5, 0),
    ],
    "club": [
        (0.5, 0), (0.72, 0, 0.8, 0.24, 0.66, 0.39), (0.84, 0.31, 1, 0.42, 1, 0.59),
        (1, 0.84, 0.66, 0.89, 0.54, 0.67), (0.55, 0.84, 0.59, 0.93, 0.68, 1), (0.32, 1),
        (0.41, 0.93, 0.45, 0.84, 0.46, 0.67), (0.34, 0.89, 0, 0.84, 0, 0.59),
        (0, 0.42, 0.16, 0.31, 0.34, 0.39), (0.2, 0.24, 0.28, 0, 0.5, 0),
    ],
    "shield": [
        (0.5, 0), (0.66, 0.1, 0.84, 0.13, 1, 0.13), (1, 0.58, 0.86, 0.84, 0.5, 1),
        (0.14, 0.84, 0, 0.58, 0, 0.13), (0.16, 0.13, 0.34, 0.1, 0.5, 0),
    ],
}  # fmt: skip
_ROUNDING = 0.4477


def outline(
    shape: str, x: float, y: float, width: float, height: float, radius: float = 0, grown: float = 0
) -> str:
    """`grown` moves the edge of a rectangle, a circle or a hexagon outwards."""
    if shape == "circle":
        return circle(x + width / 2, y + height / 2, max(0, width / 2 + grown), max(0, height / 2 + grown))
    if shape == "hexagon":
        return polygon(*((x + across, y + down) for across, down in hexagon(Size(width, height), grown)))
    if shape in _FIGURES:
        steps = (
            " ".join(f"{y + at * height if odd % 2 else x + at * width:.2f}" for odd, at in enumerate(step))
            + (" m " if not number else " l " if len(step) == 2 else " c ")
            for number, step in enumerate(_FIGURES[shape])
        )
        return "".join(steps) + "h "
    width, height = max(0, width + 2 * grown), max(0, height + 2 * grown)
    return _rounded(
        x - grown, y - grown, width, height, min(radius and radius + grown, width / 2, height / 2)
    )


def _rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    if radius <= 0:
        return box(x, y, width, height)
    near = radius * _ROUNDING
    x0, x1, x2, x3, x4, x5 = (
        f"{x + at:.2f}" for at in (0, near, radius, width - radius, width - near, width)
    )
    y0, y1, y2, y3, y4, y5 = (
        f"{y + at:.2f}" for at in (0, near, radius, height - radius, height - near, height)
    )
    return (
        f"{x2} {y0} m {x3} {y0} l {x4} {y0} {x5} {y1} {x5} {y2} c "
        f"{x5} {y3} l {x5} {y4} {x4} {y5} {x3} {y5} c "
        f"{x2} {y5} l {x1} {y5} {x0} {y4} {x0} {y3} c "
        f"{x0} {y2} l {x0} {y1} {x1} {y0} {x2} {y0} c h "
    )
