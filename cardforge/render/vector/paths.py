"""Outlines, as PDF path operators. y runs down the page, and angles run clockwise from the top."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

Point = tuple[float, float]

_KAPPA = 0.5523
#: Most outlines come again on other cards, and writing their numbers is most of a drawing's time.
_remembered = lru_cache(maxsize=1024)


def polar(radius: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return radius * math.sin(angle), -radius * math.cos(angle)


@_remembered
def line(*points: Point) -> str:
    first, *rest = (f"{x:.2f} {y:.2f}" for x, y in points)
    return f"{first} m {' l '.join(rest)} l "


def polygon(*points: Point) -> str:
    return line(*points) + "h "


def box(x: float, y: float, width: float, height: float) -> str:
    return f"{x:.2f} {y:.2f} {width:.2f} {height:.2f} re "


def chamfered(x: float, y: float, width: float, height: float, cut: float) -> str:
    right, low = x + width, y + height
    return polygon(
        (x + cut, y), (right - cut, y), (right, y + cut), (right, low - cut),
        (right - cut, low), (x + cut, low), (x, low - cut), (x, y + cut),
    )  # fmt: skip


@_remembered
def circle(x: float, y: float, radius: float, tall: float | None = None) -> str:
    tall = radius if tall is None else tall
    across, up = radius * _KAPPA, tall * _KAPPA
    x0, x1, x2, x3, x4 = (f"{at:.2f}" for at in (x - radius, x - across, x, x + across, x + radius))
    y0, y1, y2, y3, y4 = (f"{at:.2f}" for at in (y - tall, y - up, y, y + up, y + tall))
    return (
        f"{x2} {y0} m {x3} {y0} {x4} {y1} {x4} {y2} c {x4} {y3} {x3} {y4} {x2} {y4} c "
        f"{x1} {y4} {x0} {y3} {x0} {y2} c {x0} {y1} {x1} {y0} {x2} {y0} c h "
    )


def diamond(x: float, y: float, wide: float, tall: float) -> str:
    return polygon((x, y - tall), (x + wide, y), (x, y + tall), (x - wide, y))


@_remembered
def regular(sides: int, radius: float, turn: float = 0) -> str:
    return polygon(*(polar(radius, turn + 360 * at / sides) for at in range(sides)))


@_remembered
def star(points: int, outer: float, inner: float, turn: float = 0) -> str:
    return polygon(*(polar(inner if at % 2 else outer, turn + 180 * at / points) for at in range(2 * points)))


def curve(points: Sequence[Point], closed: bool = False) -> str:
    """A smooth line through the points."""
    ring = [points[-1], *points, points[0], points[1]] if closed else [points[0], *points, points[-1]]
    parts = [f"{points[0][0]:.2f} {points[0][1]:.2f} m "]
    for (ax, ay), (bx, by), (cx, cy), (dx, dy) in zip(ring, ring[1:], ring[2:], ring[3:], strict=False):
        parts.append(
            f"{bx + (cx - ax) / 6:.2f} {by + (cy - ay) / 6:.2f} "
            f"{cx - (dx - bx) / 6:.2f} {cy - (dy - by) / 6:.2f} {cx:.2f} {cy:.2f} c "
        )
    return "".join(parts) + ("h " if closed else "")


def half_petal(start: float, end: float, wide: float, belly: float = 0.5) -> str:
    """The right half of a petal that points up, from `start` to `end` above the origin."""
    low, high = (start + (end - start) * share for share in (belly - 0.3, belly + 0.2))
    return f"0 {-start:.2f} m {wide:.2f} {-low:.2f} {wide:.2f} {-high:.2f} 0 {-end:.2f} c "


@_remembered
def petal(start: float, end: float, wide: float, belly: float = 0.5) -> str:
    low, high = (start + (end - start) * share for share in (belly - 0.3, belly + 0.2))
    back = f"{-wide:.2f} {-high:.2f} {-wide:.2f} {-low:.2f} 0 {-start:.2f} c h "
    return half_petal(start, end, wide, belly) + back


def tapered(spine: Sequence[Point], widths: Iterable[float]) -> str:
    """A limb or a ribbon: the outline around `spine`, as wide at each point as `widths` says."""
    left, right = [], []
    for at, ((x, y), width) in enumerate(zip(spine, widths, strict=False)):
        (ax, ay), (bx, by) = spine[max(at - 1, 0)], spine[min(at + 1, len(spine) - 1)]
        reach = width / 2 / (math.hypot(bx - ax, by - ay) or 1)
        left.append((x + (by - ay) * reach, y - (bx - ax) * reach))
        right.append((x - (by - ay) * reach, y + (bx - ax) * reach))
    return curve(left) + curve(right[::-1]).replace(" m ", " l ", 1) + "h "
