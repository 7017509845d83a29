"""Grids of cards as lines of text, and the `Words` of a game that has them."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import chain, zip_longest
from string import digits
from typing import Any, NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from cardforge.engine.record import Event
from cardforge.engine.spec import Words

_NARROWEST, _WIDEST = 10, 24
_HAS_ABILITY = "*"


class Cell(NamedTuple):
    name: str
    #: The lines beneath its name.
    facts: tuple[str, ...] = ()
    has_ability: bool = False


class Grid(NamedTuple):
    title: str
    #: From the left, each with its front card first.
    columns: Sequence[Sequence[Cell]]


class GridWords(Words):
    """For a table that is too large to tell in full at every step."""

    def brief(self, view: Any) -> list[str] | None:
        """What stands for `view` at a turn's later choices, if less will do."""
        return None

    def in_sight(self, view: Any) -> Set[str] | None:
        """The names of the cards that the seat sees, if there is a grid."""
        return None

    def in_order(self, view: Any, actions: list[int]) -> list[int]:
        """As they are listed for a person."""
        return actions

    def opening(self, events: Sequence[Event], view: Any) -> Sequence[Event]:
        """Of the events before the first choice, those worth telling to one who will see the table."""
        return events


def grid_lines(near: Grid, far: Grid | None = None) -> list[str]:
    """`far` faces `near` from above. Columns that would pass the terminal's edge follow below."""
    grids = [near, far] if far else [near]
    across = max(len(grid.columns) for grid in grids)
    margin = len(str(max(len(column) for grid in grids for column in grid.columns)))
    room = shutil.get_terminal_size().columns - margin - 1
    bands = -(-across // max(1, room // (_NARROWEST + 1)))
    in_a_band = -(-across // bands)
    width = min(max(room // in_a_band - 1, _NARROWEST), _WIDEST)
    cells = [cell for grid in grids for column in grid.columns for cell in column]
    names, key = _short_names(cells, width)
    lines: list[str] = []
    for start in range(0, across, in_a_band):
        band = range(start, min(start + in_a_band, across))
        if far:
            lines += [far.title, *chain(*reversed([*_rows(far, band, names, width, margin)]))]
        numbers = "".join(f"┼{f' {at + 1} ':─^{width}}" for at in band)
        rows = [f"{'─' * margin}{numbers}┤", *chain(*_rows(near, band, names, width, margin))]
        lines += [*rows, near.title] if far else [near.title, *rows]
        lines += [""] * (band.stop < across)
    return lines + key


def _rows(grid: Grid, band: range, names: dict[str, str], width: int, margin: int) -> Iterator[list[str]]:
    columns = [grid.columns[at] if at < len(grid.columns) else () for at in band]
    for number, row in enumerate(zip_longest(*columns), 1):
        texts = [list(_cell_lines(cell, names, width)) if cell else [] for cell in row]
        yield [
            f"{'' if at else number:>{margin}}│{'│'.join(set_cell_size(part, width) for part in parts)}│"
            for at, parts in enumerate(zip_longest(*texts, fillvalue=""))
        ]


def _cell_lines(cell: Cell, names: dict[str, str], width: int) -> Iterator[str]:
    yield names[cell.name] + _HAS_ABILITY * cell.has_ability
    for fact in cell.facts:
        line = ""
        for word in (part for whole in fact.split() for part in chop_cells(whole, width)):
            if line and cell_len(f"{line} {word}") > width:
                yield line
                line = ""
            line = f"{line} {word}".lstrip()
        yield line


def _short_names(cells: Iterable[Cell], width: int) -> tuple[dict[str, str], list[str]]:
    """Each name in a form that fits and is no other's; and a line for each that only a number tells apart."""
    rooms: dict[str, int] = {}
    for cell in cells:
        rooms[cell.name] = min(rooms.get(cell.name, width), width - cell.has_ability)
    # A number at the end of a name is what tells it from the rest of its series.
    short = {name: _cut(name, room, len(name) - len(name.rstrip(digits))) for name, room in rooms.items()}
    for tail in range(3, width - 2):
        uses = Counter(short.values())
        short |= {name: _cut(name, rooms[name], tail) for name, form in short.items() if uses[form] > 1}
    uses, key = Counter(short.values()), []
    for number, name in enumerate(sorted(name for name in short if uses[short[name]] > 1), 1):
        short[name] = f"{_cut(name, rooms[name] - len(str(number)) - 1, 0)}#{number}"
        key.append(f"{short[name]} is {name}.")
    return short, key


def _cut(name: str, room: int, tail: int) -> str:
    """Its start, and so many cells of its end."""
    name = " ".join(name.split())
    if cell_len(name) <= room:
        return name
    end = set_cell_size(name[::-1], min(tail, room - 2))[::-1].strip()
    return f"{set_cell_size(name, room - cell_len(end) - 1).rstrip()}…{end}"
