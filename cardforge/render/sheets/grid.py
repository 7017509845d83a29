"""Where cards go on paper. Lengths are points, from the top left of the page."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal

from cardforge.model.findings import misuse
from cardforge.model.look import Outline
from cardforge.model.sizes import INCH, Size

Backs = Literal["none", "long-edge", "short-edge", "fold"]
Segment = tuple[float, float, float, float]

#: What a home printer cannot reach.
MARGIN = INCH / 4
#: How far a cut mark reaches into the margin.
OUTER_MARK = 15.0

# Nine poker cards fill a Letter sheet exactly.
_TOLERANCE = 0.01
_FOLD_GAP = 6.0
_INNER_MARK = 3.5


@dataclass(frozen=True, slots=True)
class Slot:
    """The top left corner of a trimmed card."""

    x: float
    y: float
    upside_down: bool = False


@dataclass(frozen=True, slots=True)
class Grid:
    page: Size
    card: Size
    bleed: float
    columns: int
    rows: int
    #: Which way a front and its back mirror each other, if there are backs.
    mirror: Literal["columns", "rows"] | None = None
    folded: bool = False
    #: Between one card's bleed and the next's.
    gap: float = 0
    shape: Outline = "rectangle"

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def landscape(self) -> bool:
        return self.page.width > self.page.height

    def front(self, place: int) -> Slot:
        cell = self.card.grown(self.bleed + self.gap / 2)
        wide, tall = self.columns * cell.width - self.gap, self.rows * cell.height - self.gap
        left, top = (self.page.width - wide) / 2, (self.page.height - tall) / 2
        if self.folded and self.mirror == "columns":
            left = self.page.width / 2 - _FOLD_GAP - wide
        elif self.folded:
            top = self.page.height / 2 - _FOLD_GAP - tall
        row, column = divmod(place, self.columns)
        return Slot(left + column * cell.width + self.bleed, top + row * cell.height + self.bleed)

    def back(self, place: int) -> Slot:
        front = self.front(place)
        if self.mirror == "columns":
            return Slot(self.page.width - front.x - self.card.width, front.y)
        return Slot(front.x, self.page.height - front.y - self.card.height, upside_down=True)

    def fold_line(self) -> Segment:
        width, height = self.page
        if self.mirror == "columns":
            return width / 2, MARGIN, width / 2, height - MARGIN
        return MARGIN, height / 2, width - MARGIN, height / 2

    def cut_marks(self, filled: int) -> list[Segment]:
        """Every corner of every card has its own marks, so the first cut leaves marks for the rest.

        A mark runs outwards along a cut: through the bleed, or without bleed a little way between two cards.
        """
        return list(dict.fromkeys(mark for place in range(filled) for mark in self._marks(place, filled)))

    def _marks(self, place: int, filled: int) -> Iterator[Segment]:
        column = place % self.columns

        def reach(across: int, down: int) -> float:
            beside = (
                0 <= column + across < self.columns and 0 <= place + across + down * self.columns < filled
            )
            if beside:
                return self.bleed + min(self.gap / 2, OUTER_MARK) or _INNER_MARK
            last = (across > 0 and self.mirror == "columns") or (down > 0 and self.mirror == "rows")
            return self.bleed + (_FOLD_GAP if self.folded and last else OUTER_MARK)

        slot = self.front(place)
        for across, x in ((-1, slot.x), (1, slot.x + self.card.width)):
            for down, y in ((-1, slot.y), (1, slot.y + self.card.height)):
                x, y = round(x, 3), round(y, 3)
                yield x, y, x + across * reach(across, 0), y
                yield x, y, x, y + down * reach(0, down)


def plan(
    paper: Size, card: Size, bleed: float, backs: Backs, gap: float = 0, shape: Outline = "rectangle"
) -> Grid:
    """The way round that holds the most cards; upright if it makes no difference. Nothing is ever scaled."""
    best = max(_grids(paper, card, bleed, backs, gap, shape), key=lambda grid: grid.capacity)
    if not best.capacity:
        with_bleed = " with this bleed" if bleed else ""
        folded = ", beside its back," if backs == "fold" else ""
        message = f"A card of {card}{with_bleed}{folded} does not fit on {paper} paper."
        raise misuse(
            "card-too-large",
            message,
            "choose larger paper or a smaller card size, or print without bleed or folding",
        )
    return best


def plan_all(
    paper: Size, counts: Mapping[tuple[Size, Outline], int], bleed: float, backs: Backs, gap: float
) -> list[Grid]:
    """For so many cards of each size and shape.

    Two-sided pages all lie the same way if they can, since one --offset must hold for every sheet.
    """
    alone = [plan(paper, size, bleed, backs, gap, shape) for size, shape in counts]
    if backs in ("none", "fold") or len(alone) == 1:
        return alone
    ways = zip(*(_grids(paper, size, bleed, backs, gap, shape) for size, shape in counts), strict=True)
    return min(
        (list(grids) for grids in ways if all(grid.capacity for grid in grids)),
        key=lambda grids: sum(
            -(-many // grid.capacity) for many, grid in zip(counts.values(), grids, strict=True)
        ),
        default=alone,
    )


def _grids(paper: Size, card: Size, bleed: float, backs: Backs, gap: float, shape: Outline) -> Iterator[Grid]:
    cell = card.grown(bleed + gap / 2)

    def fitting(side: float, step: float, halved: bool = False) -> int:
        room = side / 2 - MARGIN - _FOLD_GAP if halved else side - 2 * MARGIN
        return int((room + gap + _TOLERANCE) // step)

    for page in (paper, paper.turned()):
        columns, rows = fitting(page.width, cell.width), fitting(page.height, cell.height)
        grid = partial(Grid, page, card, bleed, gap=gap, shape=shape)
        if backs == "fold":
            yield grid(fitting(page.width, cell.width, True), rows, "columns", True)
            yield grid(columns, fitting(page.height, cell.height, True), "rows", True)
        elif backs == "none":
            yield grid(columns, rows)
        else:
            sideways = (backs == "long-edge") == (page.height >= page.width)
            yield grid(columns, rows, "columns" if sideways else "rows")
