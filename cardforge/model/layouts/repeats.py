"""Where each of a box's repeats goes."""

import math
from typing import NamedTuple

from cardforge.model.layouts.placing import Placed
from cardforge.model.sizes import MM

#: Below this, nobody could count them.
SMALLEST = 1.5 * MM

_USUAL_GAP = 0.12
_SHARE = {"left": 0, "top": 0, "center": 0.5, "middle": 0.5, "justify": 0.5, "right": 1, "bottom": 1}


class Cell(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def padded(self, padding: tuple[float, float]) -> "Cell":
        down, across = min(padding[0], self.height / 2), min(padding[1], self.width / 2)
        return Cell(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


def cell_of(box: Placed) -> Cell:
    return Cell(box.x, box.y, box.width, box.height)


def cells(box: Placed) -> list[Cell]:
    """Squares as large as fit, or of the box's `size`, in as few rows as allow that."""
    number = 1 if box.repeat is None else box.repeat
    if box.repeat is None and box.kind != "icon":
        return [cell_of(box)]

    def along(length: float, many: int) -> float:
        if box.gap is None:
            return length / (many + _USUAL_GAP * (many - 1))
        return (length - box.gap * (many - 1)) / many

    def side_in(rows: int) -> float:
        return min(along(box.width, math.ceil(number / rows)), along(box.height, rows), box.size or math.inf)

    if not number:
        return []
    rows = max(range(1, number + 1), key=lambda rows: round(side_in(rows), 2))
    side, columns = max(side_in(rows), 0), math.ceil(number / rows)
    step = side + (side * _USUAL_GAP if box.gap is None else box.gap)
    # A row starts at the left and a column at the top, and one icon alone is in the middle.
    tall = box.height > 1.5 * box.width
    across = _SHARE[box.align or ("center" if box.repeat is None or tall else "left")]
    down = _SHARE[box.valign or ("top" if tall and box.repeat is not None else "middle")]
    top, found = box.y + (box.height - (rows - 1) * step - side) * down, []
    for at in range(number):
        row, column = divmod(at, columns)
        left = box.x + (box.width - (min(columns, number - row * columns) - 1) * step - side) * across
        x, y = box.turned(left + column * step + side / 2, top + row * step + side / 2)
        found.append(Cell(x - side / 2, y - side / 2, side, side))
    return found
