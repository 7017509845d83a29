"""calibrate: the page that measures a printer's offset."""

from pathlib import Path

from cardforge.jobs.steps.printing import check_pdf_target, offset_option, paper_size
from cardforge.model.findings import misuse
from cardforge.model.sizes import MM, Size
from cardforge.render.cards import pdf_forms
from cardforge.render.sheets.calibration import calibration
from cardforge.render.sheets.impose import ask_for_true_size
from cardforge.system import atomic

_SMALLEST = Size(140 * MM, 200 * MM)


def write_calibration(target: Path, paper: str, landscape: bool, offset: str | None) -> None:
    page = paper_size(paper).turned() if landscape else paper_size(paper)
    if page.width < _SMALLEST.width or page.height < _SMALLEST.height:
        message = f"The scales and their instructions need a page of {_SMALLEST}, and this is {page}."
        raise misuse("bad-option", message, "measure on larger paper, such as --paper a4")
    check_pdf_target(target)
    with calibration(page, offset_option(offset)) as pdf:
        ask_for_true_size(pdf, "Calibration")
        del pdf.Root.ViewerPreferences.Duplex
        with atomic.replacing(target) as staged:
            pdf_forms.save(pdf, staged)
