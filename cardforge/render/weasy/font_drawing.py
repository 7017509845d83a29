"""What WeasyPrint gets wrong or lacks in drawing text, mended for the length of a block.

It tells fonts apart by Pango's description. Where a family's italic lacks a letter, Pango takes the upright
file and describes that as the italic too, so one file's glyph numbers are looked up in the other.

And where a font has no bold or italic file, as most Chinese ones have not, it draws emphasis plain.

It cannot outline letters.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from typing import Any

from tinycss2.color4 import parse_color
from weasyprint.draw import text as drawing
from weasyprint.matrix import Matrix
from weasyprint.pdf.fonts import Font
from weasyprint.pdf.stream import Stream
from weasyprint.text.ffi import ffi, harfbuzz, pango
from weasyprint.text.fonts import get_pango_font_key

_EMPHASIS = ("b", "strong", "i", "em", "u", "span")
#: In ems.
_THICKENING = 0.028
_SLANT = 0.2
_OUTLINE = re.compile(r"(\d+\.\d+) (#[0-9a-f]{6})")

_usual_add_font, _usual_draw = Stream.add_font, drawing.draw_first_line


@contextmanager
def mended(lacking: Collection[str]) -> Iterator[None]:
    """`lacking` has "bold" or "italic" if the deck's own text font has no file for it."""
    Stream.add_font, drawing.draw_first_line = _add_font, partial(_draw, lacking)
    try:
        yield
    finally:
        Stream.add_font, drawing.draw_first_line = _usual_add_font, _usual_draw


def _add_font(stream: Any, pango_font: Any) -> tuple[Any, float]:
    described, description, size = get_pango_font_key(pango_font)
    face = harfbuzz.hb_font_get_face(pango.pango_font_get_hb_font(pango_font))
    # The head table holds a checksum of the whole font.
    file = _table(face, b"head") + b"%d" % harfbuzz.hb_face_get_index(face)
    if (described, file) not in stream._fonts:
        font = stream._fonts[described, file] = Font(pango_font, description, size)
        tag = "".join(chr(65 + byte % 26) for byte in sha256(font.hash.encode() + file).digest()[:6])
        font.hash, font.name = tag, font.name.replace(font.hash.encode(), tag.encode(), 1)
    return stream._fonts[described, file], size


def _draw(lacking: Collection[str], stream: Any, box: Any, overflow: str, ellipsis: Any, matrix: Any) -> Any:
    if not hasattr(box, "element_tag"):
        # A letter of an SVG, which paints itself.
        return _usual_draw(stream, box, overflow, ellipsis, matrix)
    marked = box.element_tag in _EMPHASIS
    bold = marked and box.style["font_weight"] >= 600
    italic = box.style["font_style"] != "normal" and (marked or "italic" in lacking)
    fonts = list(_fonts_of(stream, box)) if (bold or italic) and box.text.strip() else []
    if italic and fonts and all(_lacks(font, "italic", lacking) for font in fonts):
        matrix = Matrix(c=_SLANT) @ matrix
    if outline := _OUTLINE.fullmatch(getattr(box, "letter_outline", "")):
        # Under the letters, so that they keep their weight; and as no text, so that they are copied once.
        stream.set_color(parse_color(outline[2]), stroke=True)
        stream.stream.append(
            b"/Span <</ActualText ()>> BDC %.3f w 1 j [] 0 d 1 Tr" % (float(outline[1]) * 8 / 3)
        )
        _usual_draw(stream, box, overflow, ellipsis, matrix)
        stream.stream.append(b"0 Tr EMC")
    thin = {font.hash for font in fonts if bold and _lacks(font, "bold", lacking)}
    if not thin:
        return _usual_draw(stream, box, overflow, ellipsis, matrix)

    def set_font_size(font: str, size: float) -> None:
        Stream.set_font_size(stream, font, size)
        stream.stream.append(b"2 Tr" if font in thin else b"0 Tr")

    stream.set_color(box.style["color"], stroke=True)
    stream.stream.append(b"%.3f w [] 0 d" % (box.style["font_size"] * _THICKENING))
    stream.set_font_size = set_font_size
    try:
        return _usual_draw(stream, box, overflow, ellipsis, matrix)
    finally:
        del stream.set_font_size
        stream.stream.append(b"0 Tr")


def _fonts_of(stream: Any, box: Any) -> Iterator[Any]:
    run = box.pango_layout.get_first_line()[0].runs[0]
    while run != ffi.NULL:
        yield stream.add_font(run.data.item.analysis.font)[0]
        run = run.next


def _lacks(font: Any, style: str, lacking: Collection[str]) -> bool:
    if font.family.startswith(("Cardforge ", "Deck ")) and not (
        font.family == "Deck Text" and style in lacking
    ):
        return False
    axes = _table(font.hb_face, b"fvar")
    if style == "italic":
        slanted = int.from_bytes(_table(font.hb_face, b"head")[44:46]) & 2
        return not (slanted or (font.style and (b"slnt" in axes or b"ital" in axes)))
    heavy = int.from_bytes(_table(font.hb_face, b"OS/2")[4:6]) >= 600
    return not (heavy or (font.weight >= 600 and b"wght" in axes))


def _table(face: Any, name: bytes) -> bytes:
    blob = harfbuzz.hb_face_reference_table(face, harfbuzz.hb_tag_from_string(name, -1))
    data = harfbuzz.hb_blob_get_data(blob, length := ffi.new("unsigned int *"))
    content = ffi.unpack(data, length[0]) if length[0] else b""
    harfbuzz.hb_blob_destroy(blob)
    return content
