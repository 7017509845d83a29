"""Where a box's pieces and its instructions lie on paper. Lengths are points, from the top left."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from cardforge.model.findings import UsageError, misuse
from cardforge.model.sizes import MM, PAPER_SIDES, PAPERS, Size
from cardforge.model.wording import listing
from cardforge.render.sheets.grid import MARGIN
from cardforge.render.tuck_box.net import Net, TuckBox
from cardforge.render.vector.paths import Point

#: How far the colour runs past each cut.
BLEED = 2 * MM

_GAP = 3 * MM
#: The least that the instructions need, beside a piece and beneath it.
_COLUMN, _BAND = Size(42 * MM, 150 * MM), Size(150 * MM, 44 * MM)
#: The most that they take, which is also what they have on a page of their own.
_ROOMY = Size(110 * MM, 110 * MM)
_LONGEST = 200 * MM


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Sheet:
    page: Size
    #: Each piece, and where its own origin lies.
    nets: tuple[tuple[Net, Point], ...] = ()
    guide: Area | None = None


def plan(box: TuckBox, paper: Size) -> list[Sheet]:
    """In one piece if that fits, and on as few sheets as may be. Nothing is ever scaled."""
    if sheets := _plan(box, paper):
        return sheets
    raise _too_large(box, paper)


def _plan(box: TuckBox, paper: Size) -> list[Sheet] | None:
    if min(paper) < max(_ROOMY) + 2 * MARGIN:
        return None
    halves = box.nets(2)
    for groups in ([box.nets(1)], [halves], [halves[:1], halves[1:]]):
        ways = [
            [sheet for page in (paper, paper.turned()) if (sheet := _sheet(nets, page))] for nets in groups
        ]
        if all(ways):
            sheets = [max(each, key=lambda sheet: sheet.guide is not None) for each in ways]
            if not any(sheet.guide for sheet in sheets):
                sheets.append(Sheet(paper, guide=Area((paper.width - _ROOMY.width) / 2, MARGIN, *_ROOMY)))
            return sheets
    return None


def _sheet(nets: list[Net], page: Size) -> Sheet | None:
    """The pieces in a row, with the instructions beside or beneath them if there is room."""
    sizes, room = [net.size.grown(BLEED) for net in nets], page.grown(-MARGIN)
    wide, tall = sum(size.width + _GAP for size in sizes) - _GAP, max(size.height for size in sizes)
    if wide > room.width or tall > room.height:
        return None
    left, top, guide = (page.width - wide) / 2, (page.height - tall) / 2, None
    beside, beneath = room.width - wide - _GAP, room.height - tall - _GAP
    if beside >= _COLUMN.width and room.height >= _COLUMN.height:
        width, height = min(beside, _ROOMY.width * 0.6), min(room.height, _LONGEST)
        left -= (width + _GAP) / 2
        guide = Area(left + wide + _GAP, (page.height - height) / 2, width, height)
    elif beneath >= _BAND.height and room.width >= _BAND.width:
        width, height = min(room.width, _LONGEST), min(beneath, _ROOMY.height / 2)
        top -= (height + _GAP) / 2
        guide = Area((page.width - width) / 2, top + tall + _GAP, width, height)
    placed = []
    for net, size in zip(nets, sizes, strict=True):
        placed.append((net, (left + BLEED - net.corner[0], top + BLEED - net.corner[1])))
        left += size.width + _GAP
    return Sheet(page, tuple(placed), guide)


def _too_large(box: TuckBox, paper: Size) -> UsageError:
    fitting = [f"--paper {name}" for name, size in PAPERS.items() if _plan(box, size)]
    needed = map(max, zip(_ROOMY, *(net.size.grown(BLEED) for net in box.nets(2)), strict=True))
    sides = sorted(math.ceil((side + 2 * MARGIN) / MM) for side in needed)
    if not fitting and sides[1] <= PAPER_SIDES[1]:
        fitting = ["--paper {}x{}mm".format(*sides)]
    fewer = "box part of the deck at a time, with --only or --list"
    return misuse(
        "box-too-large",
        f"A box of {box.inside} and its instructions do not fit on {paper} paper, even in two pieces.",
        f"use {listing(fitting, 'or')}; or {fewer}" if fitting else fewer,
    )
