"""A face as WeasyPrint laid it out, and the plain way to get one: a page to itself."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes

from cardforge.render.weasy.pdf_renderer import PdfRenderer
from cardforge.system.budget import Step


@dataclass(frozen=True)
class LaidOut:
    page: Any
    #: The blocks that have a class, by the face's own elements.
    blocks: dict[Element, Any]
    #: All that is on the page: boxes, each with how far right and down it is moved.
    trees: list[tuple[Any, float, float]]
    #: The boxes of any further pages that it ran on to.
    spilt: list[Any] = field(default_factory=list)


def on_own_pages(renderer: PdfRenderer, faces: Mapping[int, Element]) -> list[LaidOut]:
    """`faces` are by their places in the batch."""
    document = renderer.lay_out(list(faces.values()), steps=[Step(at) for at in faces])
    pages: dict[Element, list[Any]] = {}
    for page in document.pages:
        # The box tree is not WeasyPrint's public API, but its anchors cannot tell where words end.
        for box in page._page_box.children[0].children[0].children[:1]:
            pages.setdefault(box.element, []).append(page)
    laid = []
    for face in faces.values():
        page, *spilt = pages.get(face) or [renderer.lay_out([]).pages[0]]
        blocks: dict[Element, Any] = {}
        for box in descendants(page._page_box):
            if isinstance(box, boxes.BlockContainerBox) and classes(box.element):
                blocks.setdefault(box.element, box)
        laid.append(LaidOut(page, blocks, [(page._page_box, 0, 0)], [each._page_box for each in spilt]))
    return laid


def descendants(box: Any) -> Iterator[Any]:
    stack = [box]
    while stack:
        inner = getattr(stack[-1], "_box", stack[-1])
        stack[-1:] = getattr(inner, "children", ())[::-1]
        yield inner


def classes(element: Element | None) -> list[str]:
    return [] if element is None else element.get("class", "").split()
