"""The geometry of a round or hexagonal piece."""

import math

from cardforge.model.look import Outline
from cardforge.model.sizes import Size

_COSINE = math.cos(math.radians(30))


def hexagon(size: Size, grown: float = 0) -> list[tuple[float, float]]:
    """The corners of the largest regular one in `size`. It stands on a point if that is taller than wide."""
    radius = min(max(size) / 2, min(size) / 2 / _COSINE) + grown / _COSINE
    angles = (math.radians(60 * at + 30 * (size.height > size.width)) for at in range(6))
    return [
        (size.width / 2 + radius * math.cos(at), size.height / 2 + radius * math.sin(at)) for at in angles
    ]


def depth(shape: Outline, size: Size, x: float, y: float) -> float:
    """About how far inside the cut a point lies. It is negative outside."""
    across, down = abs(x - size.width / 2), abs(y - size.height / 2)
    if shape == "circle":
        return (1 - math.hypot(2 * across / size.width, 2 * down / size.height)) * min(size) / 2
    if shape == "hexagon":
        to_corner, to_side = (down, across) if size.height > size.width else (across, down)
        return min(max(size) / 2 * _COSINE, min(size) / 2) - max(to_side, to_corner * _COSINE + to_side / 2)
    return min(size.width / 2 - across, size.height / 2 - down)
