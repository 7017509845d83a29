"""Each design and the back, with the lines that show what a cut could take."""

from collections.abc import Sequence
from pathlib import Path

from pikepdf import Pdf

from cardforge.model.sizes import INCH
from cardforge.render.cards import pdf_forms
from cardforge.render.cards.faces import Face

#: How far inside the trim a printer's cut may wander.
SAFE = INCH / 8


def write_proof(target: Path, title: str, faces: Sequence[Face]) -> None:
    """The trim is a red line and the safe area a dashed blue one, each over white to show on any card."""
    size, bleed = faces[0].size, faces[0].bleed
    lines = ""
    for inset, style in ((0, "1 0 0 RG"), (SAFE, "0 0.35 1 RG [3 2] 0 d")):
        width, height = size.grown(-inset)
        outline = f"{inset} {inset} {width:.3f} {height:.3f} re S"
        lines += f"q 1 G 0.9 w {outline} {style} 0.5 w {outline} Q "
    with Pdf.new() as pdf:
        with pdf_forms.Pages(pdf) as pages:
            for form in pdf_forms.as_forms(pdf, faces, bleed):
                drawing = f"1 0 0 1 {bleed:.3f} {bleed:.3f} cm /Face Do {lines}"
                pages.add(size.grown(bleed), drawing, {"/Face": form})
        pdf_forms.set_title(pdf, f"{title} (proof)")
        pdf_forms.save(pdf, target)
