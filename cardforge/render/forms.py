"""Faces as form XObjects: each is stored once in a PDF, however often it is shown."""

import io
import re
from pathlib import Path
from typing import Self

import pikepdf
from pikepdf import Dictionary, Name, Object, Pdf

from cardforge.render.faces import Face

_NAME = re.compile(rb"/[\w.-]+")


class Forms:
    """The forms' origin is the lower left corner of the trimmed card."""

    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        self._batches: dict[int, tuple[Pdf, list[pikepdf.Page]]] = {}
        self._made: dict[str, Object] = {}

    def of(self, face: Face, bleed: float = 0) -> Object:
        """Ask for any one face with one bleed only."""
        if face.key not in self._made:
            self._made[face.key] = self._form(face, bleed)
        return self._made[face.key]

    def _form(self, face: Face, bleed: float) -> Object:
        if id(face.batch) not in self._batches:
            batch = Pdf.open(io.BytesIO(face.batch))
            self._batches[id(face.batch)] = batch, list(batch.pages)
        batch, pages = self._batches[id(face.batch)]
        page = pages[face.page]
        # The page's own stream becomes the form, still compressed; as_form_xobject would decode it.
        content = page.obj.Contents
        # A batch's pages share their resources, and one card must not bring along all the others' art.
        used = {name.decode() for name in _NAME.findall(content.read_bytes())}
        resources = Dictionary()
        for kind, named in page.obj.Resources.items():
            if isinstance(named, Dictionary):
                resources[kind] = Dictionary({name: named[name] for name in used if name in named})
        cut, whole = face.bleed - bleed, face.size.grown(face.bleed)
        content.Type, content.Subtype, content.Resources = Name.XObject, Name.Form, resources
        content.BBox = [cut, cut, whole.width - cut, whole.height - cut]
        content.Matrix = [1, 0, 0, 1, -face.bleed, -face.bleed]
        return self._pdf.copy_foreign(content)


class Pages:
    """A new PDF's pages, which join it when the block ends. pikepdf's own list is quadratic to append to."""

    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        self._pages: list[Object] = []
        self._streams: dict[str, Object] = {}

    def add(self, size: tuple[float, float], content: str, forms: dict[str, Object]) -> Object:
        if content not in self._streams:
            self._streams[content] = self._pdf.make_stream(content.encode())
        page = Dictionary(
            Type=Name.Page,
            Parent=self._pdf.Root.Pages,
            MediaBox=[0, 0, round(size[0], 3), round(size[1], 3)],
            Resources=Dictionary(XObject=Dictionary(forms)),
            Contents=self._streams[content],
        )
        self._pages.append(self._pdf.make_indirect(page))
        return self._pages[-1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self._pdf.Root.Pages.Kids, self._pdf.Root.Pages.Count = self._pages, len(self._pages)


def entitle(pdf: Pdf, title: str) -> None:
    pdf.docinfo.Title, pdf.docinfo.Creator = title.encode(errors="replace").decode(), "cardforge"


def save(pdf: Pdf, path: Path, version: str = "1.7") -> None:
    """Through our own file, so that a full disk is an OSError. PDF 1.4 has no object streams."""
    modes = pikepdf.ObjectStreamMode
    with path.open("wb") as file:
        pdf.save(
            file,
            force_version=version,
            object_stream_mode=modes.disable if version < "1.5" else modes.generate,
            stream_decode_level=pikepdf.StreamDecodeLevel.none,
            fix_metadata_version=False,
            deterministic_id=True,
        )
