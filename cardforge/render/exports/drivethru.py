"""DriveThruCards: one PDF/X-1a:2003 file, with the back and then the front of every copy.

Each face is flattened to one CMYK picture, so that no template can bring in RGB or transparency.
"""

import zlib
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydyf import PDF, Array, Dictionary, Object, Stream, String

from cardforge.model.results import Progress
from cardforge.render.cards.faces import Face
from cardforge.render.cards.parallel import chunked, parallel_map, processes_for
from cardforge.render.cards.raster import pixels, rasterise
from cardforge.render.exports.cmyk import profile_name, separate
from cardforge.render.exports.designs import Design

_DPI = 400


def write_press_ready(
    target: Path,
    title: str,
    designs: Sequence[Design],
    bleed: float,
    profile: bytes | None,
    progress: Progress,
) -> None:
    """The designs are all of one size."""
    faces = list({face.key: face for each in designs for face in (each.back, each.front)}.values())
    pdf, done = PDF(), 0
    with TemporaryDirectory(dir=target.parent) as scratch:
        images = [_CmykImage(Path(scratch, str(place)), face, bleed) for place, face in enumerate(faces)]
        chunks = chunked([(plate.path, plate.face) for plate in images], 4)
        for made in parallel_map(partial(_separate, bleed, profile), processes_for(len(faces)), chunks):
            progress("Converting to CMYK", done := done + made, len(faces))

        width, height = faces[0].size.grown(bleed)
        drawing = Stream([f"{width:.3f} 0 0 {height:.3f} 0 0 cm /Face Do"])
        for each in (drawing, *images):
            pdf.add_object(each)
        sheet = {
            "Type": "/Page",
            "Parent": pdf.pages.reference,
            "MediaBox": Array([0, 0, width, height]),
            "BleedBox": Array([0, 0, width, height]),
            "TrimBox": Array([bleed, bleed, width - bleed, height - bleed]),
            "Contents": drawing.reference,
        }
        plates = {plate.face.key: plate for plate in images}
        for design in designs:
            for plate in (plates[design.back.key], plates[design.front.key]) * design.card.copies:
                resources = Dictionary({"XObject": Dictionary({"Face": plate.reference})})
                pdf.add_page(Dictionary({**sheet, "Resources": resources}))
        _label(pdf, title, profile)
        with target.open("wb") as file:
            pdf.write(file, version="1.4", identifier=True)


class _CmykImage(Object):  # type: ignore[misc]
    """A face in CMYK. It is kept on disk, and read only while it is being written."""

    def __init__(self, path: Path, face: Face, bleed: float) -> None:
        super().__init__()
        self.path, self.face, self._bleed = path, face, bleed

    @property
    def data(self) -> bytes:
        """pydyf joins every object's data to make the file's identifier, so this is only a name."""
        return self.face.key.encode()

    @property
    def indirect(self) -> Any:
        width, height = pixels(self.face, _DPI, self._bleed)
        keys = {"Type": "/XObject", "Subtype": "/Image", "Width": width, "Height": height}
        keys |= {"ColorSpace": "/DeviceCMYK", "BitsPerComponent": 8, "Filter": "/FlateDecode"}
        picture = Stream([self.path.read_bytes()], keys)
        picture.number = self.number
        return picture.indirect


def _separate(bleed: float, profile: bytes | None, wanted: Sequence[tuple[Path, Face]]) -> int:
    for path, face in wanted:
        inks = separate(rasterise(face, _DPI, bleed), rasterise(face, _DPI, bleed, black_text=False), profile)
        path.write_bytes(zlib.compress(inks.tobytes(), 3))
    return len(wanted)


def _label(pdf: Any, title: str, profile: bytes | None) -> None:
    """A registered printing condition needs no profile in the file; any other does."""
    intent = Dictionary({"Type": "/OutputIntent", "S": "/GTS_PDFX"})
    if profile:
        pdf.add_object(embedded := Stream([profile], {"N": 4}, compress=True))
        intent["DestOutputProfile"] = embedded.reference
        words = {"OutputConditionIdentifier": "Custom", "Info": profile_name(profile)}
    else:
        words = {"OutputConditionIdentifier": "CGATS TR 001", "Info": "SWOP, coated"}
        words["RegistryName"] = "http://www.color.org"
    intent.update({key: String(text) for key, text in words.items()})
    pdf.catalog["OutputIntents"] = Array([intent])
    now = datetime.now(UTC).strftime("D:%Y%m%d%H%M%SZ")
    words = {"Title": title.encode(errors="replace").decode(), "Creator": "cardforge"}
    words |= {"CreationDate": now, "ModDate": now, "GTS_PDFXVersion": "PDF/X-1a:2003"}
    pdf.info.update({key: String(text) for key, text in words.items()}, Trapped="/False")
