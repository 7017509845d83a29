"""calibrate: the page that measures a printer's offset."""

from pathlib import Path

from cardforge.jobs.steps.printing import check_pdf_target, offset_option, paper_size
from cardforge.render.cards import pdf_forms
from cardforge.render.sheets.calibration import calibration
from cardforge.render.sheets.impose import ask_for_true_size
from cardforge.system import atomic


def write_calibration(target: Path, paper: str, landscape: bool, offset: str | None) -> None:
    page = paper_size(paper)
    check_pdf_target(target)
    with calibration(page.turned() if landscape else page, offset_option(offset)) as pdf:
        ask_for_true_size(pdf, "Calibration")
        del pdf.Root.ViewerPreferences.Duplex
        with atomic.replacing(target) as staged:
            pdf_forms.save(pdf, staged)
