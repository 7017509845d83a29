"""Places faces, backs and cut marks on the pages of a PDF."""

from collections.abc import Sequence
from functools import lru_cache

from pikepdf import Dictionary, Name, Pdf

from cardforge.render.cards.faces import Face
from cardforge.render.cards.pdf_forms import Pages, as_forms, set_title
from cardforge.render.sheets.grid import Backs, Grid, Segment, Slot, sheets_of


def impose(
    grid: Grid,
    faces: Sequence[Face],
    copies: Sequence[int],
    back: Face | None,
    *,
    fronts_first: bool = False,
    offset: tuple[float, float] = (0, 0),
) -> Pdf:
    """`copies` has an index into `faces` for each card. `offset` moves backs right and down their page."""
    pdf = Pdf.new()
    forms = as_forms(pdf, [*faces, back] if back else faces, grid.bleed)
    backs = {"/Back": forms[-1]} if back else {}
    later = []
    with Pages(pdf) as pages:
        for sheet in sheets_of(copies, grid):
            shown = {f"/F{index}": forms[index] for index in sheet}
            front = "".join(_show(grid, f"/F{index}", grid.front(place)) for place, index in enumerate(sheet))
            marks, behind = _marks_and_backs(grid, len(sheet), offset)
            if grid.folded:
                pages.add(grid.page, behind + front + marks, shown | backs)
                continue
            pages.add(grid.page, front + marks, shown)
            if back and fronts_first:
                later.append(behind)
            elif back:
                pages.add(grid.page, behind, backs)
        for behind in later:
            pages.add(grid.page, behind, backs)
    return pdf


@lru_cache(maxsize=2)
def _marks_and_backs(grid: Grid, filled: int, offset: tuple[float, float]) -> tuple[str, str]:
    """The cut marks and the backs of a sheet with so many cards."""
    lines = _lines(grid, grid.cut_marks(filled))
    # A white line under each black one, so that the marks show on dark cards too.
    marks = f"q 1 G 0.7 w {lines} S 0 G 0.3 w {lines} S Q\n"
    if grid.folded:
        marks += f"q 0.5 G 0.4 w [4 3] 0 d {_lines(grid, [grid.fold_line()])} S Q\n"
    return marks, "".join(_show(grid, "/Back", grid.back(place), offset) for place in range(filled))


def ask_for_true_size(pdf: Pdf, title: str, duplex: Backs = "none") -> None:
    """Readers that heed this open their print dialogue at 100%, and with the right edge to turn on."""
    sides = {"long-edge": Name.DuplexFlipLongEdge, "short-edge": Name.DuplexFlipShortEdge}
    pdf.Root.ViewerPreferences = Dictionary(
        PrintScaling=Name("/None"), Duplex=sides.get(duplex, Name.Simplex)
    )
    set_title(pdf, title)


def _show(grid: Grid, name: str, slot: Slot, offset: tuple[float, float] = (0, 0)) -> str:
    x, top = slot.x + offset[0], grid.page.height - slot.y - offset[1]
    if slot.upside_down:
        return f"q -1 0 0 -1 {x + grid.card.width:.3f} {top:.3f} cm {name} Do Q\n"
    return f"q 1 0 0 1 {x:.3f} {top - grid.card.height:.3f} cm {name} Do Q\n"


def _lines(grid: Grid, segments: Sequence[Segment]) -> str:
    height = grid.page.height
    return " ".join(
        f"{x1:.3f} {height - y1:.3f} m {x2:.3f} {height - y2:.3f} l" for x1, y1, x2, y2 in segments
    )
