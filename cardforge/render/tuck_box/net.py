"""A tuck box laid flat, seen from its printed side. Lengths are points, and y runs down.

The top hinges on the back and tucks in behind the front, and the bottom does the reverse. Card folds about
its middle, so a part that lies inside another is one thickness of the stock away from it.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardforge.model.sizes import MM, Size
from cardforge.render.tuck_box.contents import Block
from cardforge.render.vector.paths import Point

#: About 250 gsm, or 110 lb index: the heaviest that most home printers take.
STOCK = 0.3 * MM
#: Each way, between the deck and the box. It leaves a millimetre when a fold strays by half of one.
SPARE = 1.5 * MM
#: Anything less cannot be folded by hand.
SMALLEST = Block(25 * MM, 25 * MM, 6 * MM)

_GLUE_FLAP, _TUCK_FLAP, _DUST_FLAP = 12 * MM, 15 * MM, 22 * MM
_STEPS_IN_AN_ARC = 24

Part = Literal["front", "back", "side", "top", "bottom", "glue"]
Line = tuple[Point, Point]


class Panel(NamedTuple):
    part: Part
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Net:
    """One piece to cut out."""

    outline: tuple[Point, ...]
    folds: tuple[Line, ...]
    panels: tuple[Panel, ...]

    @property
    def corner(self) -> Point:
        """The top left of the rectangle round it."""
        return min(x for x, _ in self.outline), min(y for _, y in self.outline)

    @property
    def size(self) -> Size:
        left, top = self.corner
        return Size(max(x for x, _ in self.outline) - left, max(y for _, y in self.outline) - top)


class _End(NamedTuple):
    """One end of a wall, drawn as if it were the top: its edge from left to right, and its folds."""

    edge: list[Point]
    folds: list[Line]


@dataclass(frozen=True)
class TuckBox:
    #: The clear room, within every flap.
    inside: Block
    stock: float

    @classmethod
    def around(cls, contents: Block, stock: float) -> "TuckBox":
        sides = (max(side + SPARE, least) for side, least in zip(contents, SMALLEST, strict=True))
        return cls(Block(*sides), stock)

    @property
    def walls(self) -> Block:
        """From fold to fold. Glue flaps take up width, and tuck flaps depth."""
        width, height, depth = self.inside
        return Block(width + 3 * self.stock, height + self.stock, depth + 3 * self.stock)

    @property
    def tuck(self) -> float:
        return min(_TUCK_FLAP, self.inside.height / 4)

    @property
    def notch(self) -> tuple[float, float]:
        """The thumb notch's radius, and how far it reaches down the front. The tuck flap covers it."""
        return min(11 * MM, self.inside.width / 5), min(self.tuck / 2, self.inside.width / 9)

    def nets(self, pieces: int) -> list[Net]:
        """One piece, or two that each have a glue flap."""
        if pieces == 1:
            return [self._net(("back", "side", "front", "side"))]
        return [self._net(("back", "side")), self._net(("front", "side"))]

    def _net(self, parts: tuple[Part, ...]) -> Net:
        (width, height, depth), stock = self.walls, self.stock
        glue = min(_GLUE_FLAP, depth - 3 * stock)
        slant = 2 * stock + glue / 3
        tops: list[Point] = [(-glue, slant), (0, 2 * stock)]
        bottoms = [(x, height - y) for x, y in tops]
        folds: list[Line] = []
        panels, left = [Panel("glue", -glue, slant, glue, height - 2 * slant)], 0.0
        for part in parts:
            # The glue flap on the first wall lies inside a side.
            wide = depth if part == "side" else width - stock * (not left)
            top, bottom = self._ends(part, wide)
            tops += [(left + x, y) for x, y in top.edge]
            bottoms += [(left + x, height - y) for x, y in bottom.edge]
            inset = 0 if left else 2 * stock
            folds.append(((left, inset), (left, height - inset)))
            folds += [((left + a, y), (left + b, y)) for (a, y), (b, _) in top.folds]
            folds += [((left + a, height - y), (left + b, height - y)) for (a, y), (b, _) in bottom.folds]
            panels.append(Panel(part, left, 0, wide, height))
            if part == "back":
                panels.append(Panel("top", left, -depth, wide, depth - stock))
            elif part == "front":
                panels.append(Panel("bottom", left, height + stock, wide, depth - stock))
            left += wide
        return Net(tuple(dict.fromkeys([*tops, *reversed(bottoms)])), tuple(folds), tuple(panels))

    def _ends(self, part: Part, wide: float) -> tuple[_End, _End]:
        if part == "side":
            return self._dust_flap(wide), self._dust_flap(wide)
        if part == "back":
            return self._lid(wide), _End([(0, 0), (wide, 0)], [])
        return self._notched(wide), self._lid(wide)

    def _dust_flap(self, wide: float) -> _End:
        """It stands clear of the tuck flap, and of the dust flap opposite."""
        clear, long = 2 * self.stock, min(_DUST_FLAP, self.inside.width / 2 - MM, wide + self.tuck / 2)
        slant = clear + min(long, wide) / 7
        edge = [(0, 0), (clear, 0), (slant, -long), (wide - slant, -long), (wide - clear, 0), (wide, 0)]
        return _End(edge, [((clear, 0), (wide - clear, 0))])

    def _lid(self, wide: float) -> _End:
        """It closes over the dust flaps, and its tuck flap passes between the glue flaps."""
        hinge, lip, clear = -self.stock, -self.walls.depth, 2.5 * self.stock
        radius = min(self.tuck * 0.7, wide / 4)
        corner = _arc((clear + radius, lip - self.tuck + radius), radius, 180, 270)
        half = [(0, 0), (0, lip), (clear, lip), *corner]
        edge = [*half, *((wide - x, y) for x, y in reversed(half))]
        return _End(edge, [((0, hinge), (wide, hinge)), ((clear, lip), (wide - clear, lip))])

    def _notched(self, wide: float) -> _End:
        radius, deep = self.notch
        reach = math.degrees(math.acos(1 - deep / radius))
        return _End([(0, 0), *_arc((wide / 2, deep - radius), radius, 90 + reach, 90 - reach), (wide, 0)], [])


def _arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    angles = (
        math.radians(start + (end - start) * at / _STEPS_IN_AN_ARC) for at in range(_STEPS_IN_AN_ARC + 1)
    )
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]
