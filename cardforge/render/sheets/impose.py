"""Places faces, backs and cut marks on the pages of a PDF."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pikepdf import Dictionary, Name, Pdf

from cardforge.render.cards.faces import Face
from cardforge.render.cards.parallel import chunked
from cardforge.render.cards.pdf_forms import Pages, as_forms, set_title
from cardforge.render.sheets.grid import MARGIN, OUTER_MARK, Backs, Grid, Segment, Slot
from cardforge.render.vector.shapes import outline

_CREDIT = "/Credit"


@dataclass(frozen=True)
class Run:
    """Cards of one size and shape, which share sheets."""

    grid: Grid
    #: The front of each card, and its back if backs are printed.
    copies: Sequence[tuple[Face, Face | None]]


def impose(
    runs: Sequence[Run],
    *,
    fronts_first: bool = False,
    offset: tuple[float, float] = (0, 0),
    marks: bool = True,
    credit: Face | None = None,
) -> Pdf:
    """`offset` moves backs right and down their page. `credit` goes in the margin of each page of fronts."""
    pdf = Pdf.new()
    faces = {face.key: face for run in runs for sides in run.copies for face in sides if face}
    names = {key: f"/F{number}" for number, key in enumerate(faces)}
    forms = dict(zip(names.values(), as_forms(pdf, list(faces.values()), runs[0].grid.bleed), strict=True))
    if credit:
        forms[_CREDIT] = as_forms(pdf, [credit])[0]
    sheets = ((run.grid, sheet) for run in runs for sheet in chunked(run.copies, run.grid.capacity))
    later = []
    with Pages(pdf) as pages:
        for grid, sheet in sheets:
            fronts, backs = ([names[face.key] for face in side if face] for side in zip(*sheet, strict=True))
            front = "".join(_show(grid, name, grid.front(place)) for place, name in enumerate(fronts))
            front += _marks(grid, len(sheet), marks)
            if credit:
                front, fronts = _in_margin(grid, credit) + front, [*fronts, _CREDIT]
            behind = "".join(_show(grid, name, grid.back(place), offset) for place, name in enumerate(backs))
            if grid.folded:
                pages.add(grid.page, behind + front, {name: forms[name] for name in fronts + backs})
                continue
            pages.add(grid.page, front, {name: forms[name] for name in fronts})
            later += [(grid.page, behind, {name: forms[name] for name in backs})] if backs else []
            while later and not fronts_first:
                pages.add(*later.pop())
        for page in later:
            pages.add(*page)
    return pdf


@lru_cache(maxsize=2)
def _marks(grid: Grid, filled: int, cut_marks: bool) -> str:
    """A round or hexagonal piece has its outline drawn, since no straight cut follows it."""
    marks = ""
    if cut_marks:
        slots = map(grid.front, range(filled))
        lines = (
            _lines(grid, grid.cut_marks(filled))
            if grid.shape == "rectangle"
            else "".join(
                outline(grid.shape, at.x, grid.page.height - at.y - grid.card.height, *grid.card)
                for at in slots
            )
        )
        # A white line under each black one, so that the marks show on dark cards too.
        marks = f"q 1 G 0.7 w {lines} S 0 G 0.3 w {lines} S Q\n"
    if grid.folded:
        marks += f"q 0.5 G 0.4 w [4 3] 0 d {_lines(grid, [grid.fold_line()])} S Q\n"
    return marks


def ask_for_true_size(pdf: Pdf, title: str, duplex: Backs = "none") -> None:
    """Readers that heed this open their print dialogue at 100%, and with the right edge to turn on."""
    sides = {"long-edge": Name.DuplexFlipLongEdge, "short-edge": Name.DuplexFlipShortEdge}
    pdf.Root.ViewerPreferences = Dictionary(
        PrintScaling=Name("/None"), Duplex=sides.get(duplex, Name.Simplex)
    )
    set_title(pdf, title)


def _show(grid: Grid, name: str, slot: Slot, offset: tuple[float, float] = (0, 0)) -> str:
    x, top = slot.x + offset[0], grid.page.height - slot.y - offset[1]
    cut = (
        "" if grid.shape == "rectangle" else f"{outline(grid.shape, 0, 0, *grid.card, grown=grid.bleed)}W n "
    )
    if slot.upside_down:
        return f"q -1 0 0 -1 {x + grid.card.width:.3f} {top:.3f} cm {cut}{name} Do Q\n"
    return f"q 1 0 0 1 {x:.3f} {top - grid.card.height:.3f} cm {cut}{name} Do Q\n"


def _in_margin(grid: Grid, line: Face) -> str:
    """Along the foot or the right side, whichever has more room, and clear of the cut marks if it can be."""
    first, (width, height), (long, thick) = grid.front(0), grid.page, line.size
    edge = min(max(max(first.x, first.y) - grid.bleed - OUTER_MARK - 1, MARGIN - 1), 2 * MARGIN)
    if first.y >= first.x:
        return f"q 1 0 0 1 {(width - long) / 2:.3f} {edge - thick:.3f} cm {_CREDIT} Do Q\n"
    return f"q 0 1 -1 0 {width - edge + thick:.3f} {(height - long) / 2:.3f} cm {_CREDIT} Do Q\n"


def _lines(grid: Grid, segments: Sequence[Segment]) -> str:
    height = grid.page.height
    return " ".join(
        f"{x1:.3f} {height - y1:.3f} m {x2:.3f} {height - y2:.3f} l" for x1, y1, x2, y2 in segments
    )
