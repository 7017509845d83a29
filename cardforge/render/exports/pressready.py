"""DriveThruCards: one PDF/X-1a:2003 file, with the back and then the front of every copy.

Each face is flattened to one CMYK picture, so that no template can bring in RGB or transparency.
"""

import zlib
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pikepdf import Array, Dictionary, Name, Object, Pdf

from cardforge.model.deck import Deck
from cardforge.model.results import Progress
from cardforge.render import forms
from cardforge.render.exports.inks import profile_name, separate
from cardforge.render.faces import Face
from cardforge.render.raster import rasterise
from cardforge.render.spread import in_lots, processes_for, spread

_DPI = 400
_MOST_OPEN_FILES = 100


def write_press_ready(
    target: Path,
    deck: Deck,
    fronts: Sequence[Face],
    back: Face,
    bleed: float,
    profile: bytes | None,
    progress: Progress,
) -> None:
    faces = [back, *fronts]
    lots = in_lots(faces, max(4, len(faces) // _MOST_OPEN_FILES + 1))
    # The pictures wait on disk, and pass through memory one at a time as the PDF is saved.
    with TemporaryDirectory(dir=target.parent) as scratch, Pdf.new() as pdf, ExitStack() as opened:
        paths = [Path(scratch, f"{number}.pdf") for number in range(len(lots))]
        plates: list[Object] = []
        for path in spread(partial(_plates, bleed, profile), processes_for(len(faces)), paths, lots):
            plates += map(pdf.copy_foreign, opened.enter_context(Pdf.open(path)).Root.Plates.as_list())
            progress("Converting to CMYK", len(plates), len(faces))
        width, height = back.size.grown(bleed)
        drawing = f"{width:.3f} 0 0 {height:.3f} 0 0 cm /Face Do"
        with forms.Pages(pdf) as pages:
            for card, front in zip(deck.designs, plates[1:], strict=True):
                for plate in (plates[0], front) * card.copies:
                    page = pages.add((width, height), drawing, {"/Face": plate})
                    page.BleedBox = Array(page.MediaBox)
                    page.TrimBox = [round(at, 3) for at in (bleed, bleed, width - bleed, height - bleed)]
        _label(pdf, deck.name, profile)
        forms.save(pdf, target, "1.4")


def _plates(bleed: float, profile: bytes | None, path: Path, faces: Sequence[Face]) -> Path:
    with Pdf.new() as pdf:
        pdf.Root.Plates = Array()
        for face in faces:
            inks = separate(
                rasterise(face, _DPI, bleed), rasterise(face, _DPI, bleed, black_text=False), profile
            )
            plate = pdf.make_stream(
                zlib.compress(inks.tobytes(), 3),
                Type=Name.XObject,
                Subtype=Name.Image,
                Width=inks.width,
                Height=inks.height,
                ColorSpace=Name.DeviceCMYK,
                BitsPerComponent=8,
                Filter=Name.FlateDecode,
            )
            pdf.Root.Plates.append(plate)
        forms.save(pdf, path)
    return path


def _label(pdf: Pdf, title: str, profile: bytes | None) -> None:
    """A registered printing condition needs no profile in the file; any other does."""
    intent = Dictionary(Type=Name.OutputIntent, S=Name.GTS_PDFX)
    if profile:
        intent.OutputConditionIdentifier, intent.Info = "Custom", profile_name(profile)
        intent.DestOutputProfile = pdf.make_stream(profile, N=4)
    else:
        intent.OutputConditionIdentifier, intent.Info = "CGATS TR 001", "SWOP, coated"
        intent.RegistryName = "http://www.color.org"
    pdf.Root.OutputIntents = [intent]
    forms.entitle(pdf, title)
    pdf.docinfo.CreationDate = pdf.docinfo.ModDate = datetime.now(UTC).strftime("D:%Y%m%d%H%M%SZ")
    pdf.docinfo.GTS_PDFXVersion, pdf.docinfo.Trapped = "PDF/X-1a:2003", Name("/False")
