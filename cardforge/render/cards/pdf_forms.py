"""Faces as form XObjects: each is stored once in a PDF, however often it is shown."""

import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO, Self

import pikepdf
from pikepdf import Dictionary, Name, Object, Pdf

from cardforge.render.cards.faces import Face
from cardforge.system.spool import Spool

_NAME = re.compile(rb"/[\w.-]+")


def as_forms(pdf: Pdf, faces: Sequence[Face], bleed: float = 0) -> list[Object]:
    """A form for each face, with its origin at the lower left corner of the trimmed card."""
    by_batch: dict[Spool, dict[str, Face]] = {}
    for face in faces:
        by_batch.setdefault(face.batch, {})[face.key] = face
    made = {}
    # One batch is open at a time, since a parsed PDF is many times the size of its file.
    for spool, wanted in by_batch.items():
        with Pdf.open(io.BytesIO(spool.read())) as batch:
            pages = list(batch.pages)
            # A batch's pages share their resources, and one card must not bring along all the others' art.
            shared: dict[bytes, list[tuple[str, str, Object]]] = {}
            for kind, named in pages[0].obj.Resources.items():
                for name, resource in named.items() if isinstance(named, Dictionary) else ():
                    shared.setdefault(name.encode(), []).append((kind, name, resource))
            for key, face in wanted.items():
                made[key] = pdf.copy_foreign(_form(pages[face.page], shared, face, bleed))
    return [made[face.key] for face in faces]


def _form(
    page: pikepdf.Page, shared: dict[bytes, list[tuple[str, str, Object]]], face: Face, bleed: float
) -> Object:
    # The page's own stream becomes the form, still compressed; as_form_xobject would decode it.
    content = page.obj.Contents
    resources: dict[str, dict[str, Object]] = {}
    for used in dict.fromkeys(_NAME.findall(content.read_bytes())):
        for kind, name, resource in shared.get(used, ()):
            resources.setdefault(kind, {})[name] = resource
    cut, whole = face.bleed - bleed, face.size.grown(face.bleed)
    content.Type, content.Subtype, content.Resources = Name.XObject, Name.Form, Dictionary(resources)
    content.BBox = [cut, cut, whole.width - cut, whole.height - cut]
    content.Matrix = [1, 0, 0, 1, -face.bleed, -face.bleed]
    return content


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


def set_title(pdf: Pdf, title: str) -> None:
    pdf.docinfo.Title, pdf.docinfo.Creator = title.encode(errors="replace").decode(), "cardforge"


def save(pdf: Pdf, path: Path) -> None:
    with (
        path.open("wb") as file,
        io.BufferedWriter(deferring := _DeferredWriteErrors(file), 2**18) as buffered,
    ):
        pdf.save(
            buffered,
            force_version="1.7",
            object_stream_mode=pikepdf.ObjectStreamMode.generate,
            stream_decode_level=pikepdf.StreamDecodeLevel.none,
            fix_metadata_version=False,
            deterministic_id=True,
        )
    if deferring.problem:
        raise deferring.problem


class _DeferredWriteErrors(io.RawIOBase):
    """Holds a write error until the save is over, since one raised inside qpdf aborts the process."""

    def __init__(self, file: BinaryIO) -> None:
        super().__init__()
        self._file = file
        self.problem: BaseException | None = None

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        try:
            if not self.problem:
                self._file.write(data)
        except (OSError, KeyboardInterrupt) as problem:
            self.problem = problem
        return len(data)
