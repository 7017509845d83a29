"""Faces, drawings, icons and art as WebP. A web page gets pixels only, since an SVG could hold a script."""

import io
import zlib
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import pikepdf
import pypdfium2 as pdfium
from PIL import Image, ImageDraw

from cardforge.model.results import Progress
from cardforge.render.art import Art
from cardforge.render.cards.faces import Face
from cardforge.render.cards.parallel import chunked, parallel_map, processes_for
from cardforge.render.cards.raster import cut_to_shape, pixels, rasterise
from cardforge.render.drawings.urls import DrawingContext, deflated
from cardforge.render.theme import Theme
from cardforge.system.cache import Cache
from cardforge.system.icons.library import IconLibrary
from cardforge.system.svg import Svg

FOLDER = "pictures"

_LONG_SIDE, _ICON_SIDE, _ART_SIDE = 784, 96, 1400


def webp(image: Image.Image) -> bytes:
    image.save(saved := io.BytesIO(), "WEBP", quality=86, method=2)
    return saved.getvalue()


def _dpi(face: Face, side: int = _LONG_SIDE) -> float:
    return min(side * 72 / max(face.size), 450)


def face_pixels(face: Face) -> tuple[int, int]:
    return pixels(face, _dpi(face))


def cut_out(face: Face, side: int = _LONG_SIDE) -> Image.Image:
    """As it is when cut, with round corners."""
    image = cut_to_shape(rasterise(face, _dpi(face, side)), face)
    if face.shape == "rectangle":
        mask = Image.new("L", (2 * image.width, 2 * image.height))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), min(mask.size) * 0.045, 255)
        image.putalpha(mask.reduce(2))
    return image


def write_faces(folder: Path, faces: Mapping[str, Face], progress: Progress) -> None:
    done, batches = 0, chunked(list(faces.items()), 6)
    for drawn in parallel_map(partial(_write, folder), processes_for(len(faces)), batches):
        progress("Writing pictures", done := done + drawn, len(faces))


def _write(folder: Path, faces: Sequence[tuple[str, Face]]) -> int:
    for name, face in faces:
        (folder / name).write_bytes(webp(cut_out(face)))
    return len(faces)


def drawing_picture(theme: Theme, url: str, small: bool) -> Image.Image:
    side = 24 if small else 120
    operators = zlib.decompress(deflated(DrawingContext(theme), url, side, side))
    with pikepdf.new() as pdf:
        page = pdf.add_blank_page(page_size=(side, side))
        page.Contents = pdf.make_stream(f"1 0 0 -1 0 {side} cm ".encode() + operators)
        pdf.save(saved := io.BytesIO())
    with pdfium.PdfDocument(saved.getvalue()) as document:
        image: Image.Image = document[0].render(_ICON_SIDE / 24, fill_color=(0, 0, 0, 0)).to_pil().copy()
    return image


def icon_picture(theme: Theme, icons: IconLibrary, key: str) -> Image.Image:
    picture = icons.picture(key)
    content = picture.in_color(icons.icons[key].color or theme.livery(0).accent)
    if picture.vector:
        content = Svg(content, False, (), picture.ratio, False, False).as_png(_ICON_SIDE, _ICON_SIDE)
    return _within(content, 3 * _ICON_SIDE)


def art_picture(art: Art, cache: Cache) -> Image.Image:
    return _within(art.svg.as_png(_ART_SIDE, 1) if art.svg else art.content(cache), _ART_SIDE)


def _within(content: bytes, side: int) -> Image.Image:
    with Image.open(io.BytesIO(content)) as given:
        image = given.convert("RGBA")
    image.thumbnail((side, side))
    return image
