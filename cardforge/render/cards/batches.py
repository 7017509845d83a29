"""Lays out one batch of faces. This is what a worker process does."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal

from cardforge.model.findings import Finding
from cardforge.render.cards.parallel import gc_reduced
from cardforge.render.fonts import FONT_WORK
from cardforge.render.templating.assets import LayoutInputs
from cardforge.render.weasy.pango import require_pango
from cardforge.system.budget import Step, begin

MadeOf = Literal["boxes", "bundled templates", "own templates"]
#: The address of one of the deck's pictures or icons, in a face's HTML.
PICTURE_URL = re.compile(r'art:\w+/\w+|icon:\w*/[^"]+')

_PAGES_IN_A_STEP = 8


@dataclass(frozen=True)
class LayoutNotes:
    """What laying out one face showed. The cache keeps it, so that a warning is given on every run."""

    overflowing: list[str] = field(default_factory=list)
    missing: str = ""
    #: An installed font's family, to the characters that were taken from it.
    borrowed: dict[str, str] = field(default_factory=dict)
    margin: float = float("inf")
    dpi: float = float("inf")
    #: The address of the picture that has that resolution.
    softest: str = ""
    #: For the first of `overflowing`, which of the face's text boxes each is.
    boxes: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Batch:
    pdf: bytes
    notes_by_face: list[LayoutNotes]
    findings: list[Finding]
    #: The deck's files that were loaded.
    files: set[Path]


def lay_out_batch(inputs: LayoutInputs, htmls: list[str], made_of: MadeOf = "own templates") -> Batch:
    def begin_painting(page: int) -> None:
        # Telling the parent of a step costs more than painting shared words, so those go several to a step.
        if made_of == "own templates" or page % _PAGES_IN_A_STEP == 0 or PICTURE_URL.search(htmls[page]):
            begin(Step(page))

    with gc_reduced():
        begin(FONT_WORK)
        require_pango()
        from cardforge.render.weasy.elements import fragment
        from cardforge.render.weasy.pages import on_own_pages
        from cardforge.render.weasy.parts import SharedParts
        from cardforge.render.weasy.pdf_renderer import PdfRenderer
        from cardforge.render.weasy.text_fitting import fit

        renderer = PdfRenderer(inputs)
        elements = [fragment(html, "card") for html in htmls]
        if made_of == "own templates":
            fitted = fit(renderer, elements, partial(on_own_pages, renderer))
        else:
            fitted = fit(renderer, elements, SharedParts(renderer, framed=made_of != "boxes").lay_out)
        document = renderer.lay_out([]).copy([each.page for each in fitted])
        rendered = renderer.write(document, begin_painting)
    notes_by_face = []
    for element, found in zip(elements, fitted, strict=True):
        text = "".join(element.itertext())
        characters = dict.fromkeys(text + text.upper() + unicodedata.normalize("NFD", text))
        borrowed: dict[str, str] = {}
        for character in characters:
            if family := rendered.borrowed.get(character):
                borrowed[family] = borrowed.get(family, "") + character
        missing = "".join(character for character in characters if character in rendered.missing)
        measured = found.margin, found.dpi, found.softest, found.boxes
        notes_by_face.append(LayoutNotes(found.overflowing, missing, borrowed, *measured))
    if unplaced := rendered.missing.difference(*(notes.missing for notes in notes_by_face)):
        # They came from a stylesheet or an SVG, so any of these cards may show them.
        notes_by_face[0] = replace(
            notes_by_face[0], missing=notes_by_face[0].missing + "".join(sorted(unplaced))
        )
    return Batch(rendered.pdf, notes_by_face, renderer.take_findings(), renderer.fetcher.files)
