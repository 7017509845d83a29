"""Faces as pixels."""

import ctypes
import io
import os
import sys
import threading

import pypdfium2 as pdfium
from PIL import Image, ImageDraw

from cardforge.model.layouts.outlines import hexagon
from cardforge.model.sizes import Size
from cardforge.render.cards.faces import Face

_SMOOTHING = 3
_pdfium_is_not_thread_safe = threading.Lock()

# The preview makes pictures in threads while it forks workers, which must not inherit a lock that is held:
# neither this one, nor that of a format which Pillow is importing.
Image.preinit()
if sys.platform != "win32":
    os.register_at_fork(
        before=_pdfium_is_not_thread_safe.acquire,
        after_in_parent=_pdfium_is_not_thread_safe.release,
        after_in_child=_pdfium_is_not_thread_safe.release,
    )


def pixels(face: Face, dpi: float, bleed: float = 0) -> tuple[int, int]:
    width, height = face.size.grown(bleed)
    return round(width * dpi / 72), round(height * dpi / 72)


def rasterise(face: Face, dpi: float, bleed: float = 0, *, black_text: bool = True) -> Image.Image:
    """The face with that much of its bleed."""
    return rasterise_on(face, dpi, face.size.grown(bleed), black_text=black_text)


def rasterise_on(face: Face, dpi: float, canvas: Size, *, black_text: bool = True) -> Image.Image:
    """The middle of the face and its bleed. pypdfium2's own `render` would round the size up."""
    width, height = (round(side * dpi / 72) for side in canvas)
    whole = face.size.grown(face.bleed)
    left, low = (whole.width - canvas.width) / 2, (whole.height - canvas.height) / 2
    with _pdfium_is_not_thread_safe, pdfium.PdfDocument(face.batch.read()) as document:
        page = document[face.page]
        page.set_cropbox(left, low, whole.width - left, whole.height - low)
        if not black_text:
            _whiten_black_text(page)
        bitmap = pdfium.PdfBitmap.new_native(width, height, pdfium.raw.FPDFBitmap_BGR, rev_byteorder=True)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        pdfium.raw.FPDF_RenderPageBitmap(
            bitmap, page, 0, 0, width, height, 0, pdfium.raw.FPDF_REVERSE_BYTE_ORDER
        )
        image: Image.Image = bitmap.to_pil().copy()
        bitmap.close()
    return image


def cut_to_shape(image: Image.Image, face: Face) -> Image.Image:
    """A picture of the trimmed face, clear outside a round or hexagonal piece."""
    if face.shape != "rectangle":
        mask = Image.new("L", (image.width * _SMOOTHING, image.height * _SMOOTHING))
        if face.shape == "circle":
            ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), 255)
        else:
            ImageDraw.Draw(mask).polygon(hexagon(Size(*mask.size)), 255)
        image.putalpha(mask.reduce(_SMOOTHING))
    return image


def _whiten_black_text(page: pdfium.PdfPage) -> None:
    *color, alpha = (ctypes.c_uint() for _ in range(4))
    for text in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT]):
        if pdfium.raw.FPDFPageObj_GetFillColor(text, *color, alpha) and not any(part.value for part in color):
            pdfium.raw.FPDFPageObj_SetFillColor(text, 255, 255, 255, alpha)
            pdfium.raw.FPDFPageObj_SetStrokeColor(text, 255, 255, 255, alpha)


def png(image: Image.Image, dpi: float) -> bytes:
    saved = io.BytesIO()
    image.save(saved, "PNG", dpi=(dpi, dpi), compress_level=1)
    return saved.getvalue()
