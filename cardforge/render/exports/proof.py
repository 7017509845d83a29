"""Each design and each back, with the lines that show what a cut could take."""

from collections.abc import Sequence
from pathlib import Path

from pikepdf import Pdf

from cardforge.model.sizes import SAFE
from cardforge.render.cards import pdf_forms
from cardforge.render.cards.faces import Face
from cardforge.render.vector.shapes import outline


def write_proof(target: Path, title: str, faces: Sequence[Face]) -> None:
    """The trim is a red line and the safe area a dashed blue one, each over white to show on any card."""
    bleed = faces[0].bleed
    with Pdf.new() as pdf:
        with pdf_forms.Pages(pdf) as pages:
            for face, form in zip(faces, pdf_forms.as_forms(pdf, faces, bleed), strict=True):
                drawing = f"1 0 0 1 {bleed:.3f} {bleed:.3f} cm /Face Do "
                for inset, style in ((0, "1 0 0 RG"), (SAFE, "0 0.35 1 RG [3 2] 0 d")):
                    line = outline(face.shape, 0, 0, *face.size, grown=-inset)
                    drawing += f"q 1 G 0.9 w {line}S {style} 0.5 w {line}S Q "
                pages.add(face.size.grown(bleed), drawing, {"/Face": form})
        pdf_forms.set_title(pdf, f"{title} (proof)")
        pdf_forms.save(pdf, target)
