"""Smiting's actions and phases as integers, and the grid, which everyone sees."""

from typing import NamedTuple

#: Do not swap, attack or block.
DECLINE = 0
#: Plus the target's column.
ATTACK = 100
#: Plus the blocker's column. In the target's own column it is the card behind the target.
BLOCK = 200
#: Plus 100 times one column, plus the other.
SWAP = 1000

SWAPPING, ATTACKING, BLOCKING = range(3)


class Unit(NamedTuple):
    """A card on the grid."""

    card: int
    health: int
    rolled: int
    #: It is EX until its owner has started this many turns.
    ready_at: int = 0
    #: The damage that attacks have brought against it, before its own abilities.
    endured: int = 0


#: Front card first.
Column = tuple[Unit, ...]


class View(NamedTuple):
    seat: int
    phase: int
    grids: tuple[tuple[Column, ...], ...]
    #: How many turns each player has started.
    turns: tuple[int, ...]
    #: The attacker's column and row, and while BLOCKING the target's column.
    column: int
    row: int
    target: int
    #: Turns since a card last left the grid.
    quiet: int


def blocker_row(column: int, target: int) -> int:
    return int(column == target)


def targets(enemy: tuple[Column, ...] | list[Column], facing: int) -> list[int]:
    """The column opposite, or if that is empty the nearest that are not."""
    if enemy[facing]:
        return [facing]
    filled = [number for number, column in enumerate(enemy) if column]
    nearest = min(abs(number - facing) for number in filled)
    return [number for number in filled if abs(number - facing) == nearest]


def beside(grid: tuple[Column, ...] | list[Column], column: int, row: int) -> list[Unit]:
    return [grid[c][row] for c in (column - 1, column + 1) if 0 <= c < len(grid) and row < len(grid[c])]
