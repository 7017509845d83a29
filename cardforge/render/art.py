"""A designer's pictures: fully decoded to find damage, then scaled down once and cached."""

import io
import json
import math
import re
import threading
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardforge.model.colors import rgb
from cardforge.model.deck import Source
from cardforge.model.sizes import Size
from cardforge.system.cache import Cache, fingerprint
from cardforge.system.pictures import opened, require_readable, strict_decoding
from cardforge.system.svg import Svg, read_svg

if TYPE_CHECKING:
    from PIL.Image import Image

SCHEME = "art:"

_DPI = 320
_PAINT = re.compile(rb"""\b(?:fill|stroke|stop-color)\s*[:=]\s*["']?(?!url|none)(#?\w+)""")
_HUGE_PIXELS = 20_000_000
#: Two shapes are the same if they differ by less than this share, which allows for rounding to pixels.
_SAME_SHAPE = 0.004
_one_huge_picture = threading.Lock()


@dataclass(frozen=True, slots=True)
class Art:
    path: Path
    digest: str
    #: The largest box that it must cover.
    box: Size
    #: The original's width in pixels; None for an SVG.
    pixels: int | None = None
    #: "dark" or "light", for what is drawn in a picture that may be partly clear.
    ink: str | None = None
    #: Its width over its height.
    ratio: float | None = None
    svg: Svg | None = None
    #: How far its edges are carried outwards on each side, past `box`.
    margin: float = 0
    #: With this it is cropped to `box` about that point, and carried past its left, top, right and foot.
    focus: tuple[float, float] | None = None
    beyond: tuple[float, float, float, float] = (0, 0, 0, 0)

    @property
    def vector(self) -> bool:
        return bool(self.svg and not self.svg.needs_pixels and not self.margin and not self.focus)

    def content(self, cache: Cache) -> bytes:
        if self.svg and self.vector:
            return self.svg.content
        with strict_decoding():
            return cache.keep(self._key(), lambda: _prepare(self)[0])

    def made_for(self, card: Size, bleed: float) -> bool:
        """Whether it has the shape of the trimmed card, and so holds no bleed."""
        # A square keeps its shape with a bleed, so only a usual resolution can tell.
        return self.shaped(card) and (not self.shaped(card.grown(bleed)) or self.usual_for(card))

    def shaped(self, size: Size) -> bool:
        return abs((self.ratio or 0) * size.height / size.width - 1) < _SAME_SHAPE

    def usual_for(self, size: Size) -> bool:
        return any(abs((self.pixels or 0) - size.width / 72 * dpi) < 1 for dpi in (150, 300, 600, 1200))

    def cropped(
        self, box: Size, focus: tuple[float, float], beyond: tuple[float, float, float, float]
    ) -> "Art":
        shown = max(box.width, box.height * (self.ratio or 1))
        pixels = self.pixels and max(1, round(self.pixels * (box.width + beyond[0] + beyond[2]) / shown))
        return replace(self, box=box, focus=focus, beyond=beyond, pixels=pixels)

    def with_bleed(self, card: Size, bleed: float) -> "Art":
        pixels = self.pixels and round(self.pixels * card.grown(bleed).width / card.width)
        return replace(self, box=card, margin=bleed, pixels=pixels)

    def _key(self) -> str:
        return fingerprint("art", self.digest, self.box, self.margin, self.focus, self.beyond, _DPI)


def open_art(source: Source, path: Path, box: Size, cache: Cache) -> Art:
    """Call it under `strict_decoding`. It is safe in threads, but for an SVG, which may need a process."""
    require_readable(source, path)
    art = Art(path, cache.digest(path), box)
    if path.suffix.lower() == ".svg":
        svg = read_svg(source, path)
        # A plain SVG keeps its file's hash, which saved PDFs hold.
        digest = fingerprint(svg.content) if svg.rewritten or svg.effects else art.digest
        if svg.lettered and svg.needs_pixels:
            digest = fingerprint(digest, "lettered")
        art = replace(art, digest=digest, svg=svg, ratio=svg.ratio, ink=_svg_ink(svg))
        art.content(cache)
        return art

    def measure() -> bytes:
        content, measures = _prepare(art)
        cache.put(art._key(), content)
        return json.dumps(measures).encode()

    return replace(art, **json.loads(cache.keep(fingerprint("measures", art._key()), measure)))


def _svg_ink(svg: Svg) -> str:
    """Judged by the colours that it names: with none, it is black."""
    greys = []
    for name in _PAINT.findall(svg.content):
        with suppress(ValueError):
            greys.append(sum(rgb(name.decode())) / 3)
    return "light" if sum(greys) > len(greys) / 2 else "dark"


def _prepare(art: Art) -> tuple[bytes, dict[str, Any]]:
    """The picture, upright and in sRGB, as JPEG unless it is partly clear; and its measures."""
    from PIL import ExifTags, Image, ImageOps, ImageStat

    across, down = (side * _DPI / 72 for side in art.box)
    content = art.svg.as_png(round(across), round(down)) if art.svg else art.path.read_bytes()
    with (
        opened(content) as given,
        _one_huge_picture if given.width * given.height > _HUGE_PIXELS else nullcontext(),
    ):
        sideways = given.getexif().get(ExifTags.Base.Orientation, 1) in (5, 6, 7, 8)
        wide, tall = given.size[::-1] if sideways else given.size
        shrink = min(1, max(across / wide, down / tall))
        wanted = (math.ceil(given.width * shrink), math.ceil(given.height * shrink))
        given.draft(None, wanted)
        image = _eight_bit(given).resize(wanted, Image.Resampling.LANCZOS, reducing_gap=2)
        image = _srgb(ImageOps.exif_transpose(image), given.info.get("icc_profile"))
    if art.margin:
        image = _edges_extended(image, art)
    elif art.focus:
        image = _cropped(image, art, art.focus)

    saved, ink = io.BytesIO(), None
    if image.mode == "RGBA" and image.getchannel("A").histogram()[255] < image.width * image.height:
        image.save(saved, "PNG", compress_level=1, icc_profile=None)
        drawn = image.getchannel("A").point(lambda alpha: 255 * (alpha > 32))
        grey = ImageStat.Stat(image.convert("L"), drawn)
        ink = "light" if grey.sum[0] > 128 * grey.count[0] else "dark"
    else:
        image.convert("RGB").save(saved, "JPEG", quality=90, subsampling=0)
    return saved.getvalue(), {"pixels": wide, "ink": ink, "ratio": wide / tall}


def _edges_extended(image: "Image", art: Art) -> "Image":
    import numpy as np
    from PIL import Image

    across, down = (
        round(pixels * art.margin / side) for pixels, side in zip(image.size, art.box, strict=True)
    )
    return Image.fromarray(np.pad(np.asarray(image), ((down, down), (across, across), (0, 0)), "edge"))


def _cropped(image: "Image", art: Art, focus: tuple[float, float]) -> "Image":
    import numpy as np
    from PIL import Image

    scale, spans = min(pixels / side for pixels, side in zip(image.size, art.box, strict=True)), []
    for pixels, side, share, before, after in zip(
        image.size, art.box, focus, art.beyond[:2], art.beyond[2:], strict=True
    ):
        start = (pixels - side * scale) * share
        first, last = round(start - before * scale), round(start + (side + after) * scale)
        spans.append(np.arange(first, max(last, first + 1)).clip(0, pixels - 1))
    return Image.fromarray(np.asarray(image)[spans[1]][:, spans[0]])


def _eight_bit(image: "Image") -> "Image":
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value / 257).convert("L").convert("RGB")
    mode = "RGBA" if image.has_transparency_data else "CMYK" if image.mode == "CMYK" else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _srgb(image: "Image", profile: bytes | None) -> "Image":
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError, OSError):
            own, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image
    return image.convert(mode)
