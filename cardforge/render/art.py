"""A designer's pictures: fully decoded to find damage, then scaled down once and cached."""

import io
import json
import math
import os
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cardforge.model import limits
from cardforge.model.colors import rgb
from cardforge.model.deck import Source
from cardforge.model.sizes import Size
from cardforge.system.cache import Cache, fingerprint

if TYPE_CHECKING:
    from PIL.Image import Image

SCHEME = "art:"

_DPI = 320
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP")
_PAINT = re.compile(r"""\b(?:fill|stroke|stop-color)\s*[:=]\s*["']?(#?\w+)""")
_HUGE_PIXELS = 20_000_000
_one_huge_picture = threading.Lock()


class ArtError(Exception):
    """`problem` finishes a sentence that begins with the picture's name."""

    def __init__(self, code: str, problem: str, remedy: str) -> None:
        super().__init__(code, problem, remedy)
        self.code, self.problem, self.remedy = code, problem, remedy


@dataclass(frozen=True, slots=True)
class Art:
    path: Path
    digest: str
    #: The largest box that it must cover.
    box: Size
    #: The original's width in pixels; None for a vector picture.
    pixels: int | None
    #: "dark" or "light", for what is drawn in a picture that may be partly clear.
    ink: str | None = None

    def content(self, cache: Cache) -> bytes:
        if self.pixels is None:
            return self.path.read_bytes()
        with strict_decoding():
            return cache.keep(_key(self.digest, self.box), lambda: _prepare(self.path, self.box)[0])


def open_art(source: Source, path: Path, box: Size, cache: Cache) -> Art:
    """Call it under `strict_decoding`. It is safe in threads."""
    if not source.holds(path):
        raise ArtError("outside-project", "is outside the deck's project folder", "copy it in")
    if not os.path.isfile(path):
        raise ArtError("missing-art", "does not exist", "give its path from the file that names it")
    try:
        digest = cache.digest(path)
    except OSError as problem:
        raise ArtError("bad-art", f"cannot be read ({problem.strerror})", "allow it to be read") from None

    def measure() -> bytes:
        if path.suffix.lower() == ".svg":
            return json.dumps([None, _svg_ink(path)]).encode()
        content, pixels, ink = _prepare(path, box)
        cache.put(_key(digest, box), content)
        return json.dumps([pixels, ink]).encode()

    pixels, ink = json.loads(cache.keep(fingerprint("measures", digest, box, path.suffix.lower()), measure))
    return Art(path, digest, box, pixels, ink)


@contextmanager
def strict_decoding() -> Iterator[None]:
    """Importing WeasyPrint tells Pillow to accept half a JPEG."""
    from PIL import ImageFile

    before, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = before


def is_whole(content: bytes) -> bool:
    """False for a raster picture that is cut short, which WeasyPrint would print half grey."""
    from PIL import Image, UnidentifiedImageError

    try:
        with strict_decoding(), Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            if image.width * image.height > limits.IMAGE_PIXELS:
                return False
            image.load()
    except UnidentifiedImageError:
        return not content.startswith((b"%!PS", b"\xc5\xd0\xd3\xc6"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
    return True


def _key(digest: str, box: Size) -> str:
    return fingerprint("art", digest, box, _DPI)


def _damaged() -> ArtError:
    return ArtError("bad-art", "is damaged, or is not a picture", "save it again as PNG or JPEG")


def _svg_ink(path: Path) -> str:
    """Check it, and judge it by the colours that it names: with none, it is black."""
    from xml.etree import ElementTree

    try:
        if not (root := ElementTree.parse(path).getroot()).tag.endswith("svg"):
            raise _damaged()
    except (ElementTree.ParseError, OSError, ValueError, LookupError):
        raise _damaged() from None
    greys = []
    for name in _PAINT.findall(ElementTree.tostring(root, encoding="unicode")):
        with suppress(ValueError):
            greys.append(sum(rgb(name)) / 3)
    return "light" if sum(greys) > len(greys) / 2 else "dark"


def _prepare(path: Path, box: Size) -> tuple[bytes, int, str | None]:
    """The picture, upright and in sRGB, as JPEG unless it is partly clear; its width as given; its ink."""
    from PIL import ExifTags, Image, ImageOps, ImageStat

    huge = ArtError(
        "limit", f"passes the limit of {limits.IMAGE_PIXELS // 10**6} megapixels", "scale it down"
    )
    try:
        with Image.open(path, formats=_FORMATS) as opened:
            if opened.width * opened.height > limits.IMAGE_PIXELS:
                raise huge
            with _one_huge_picture if opened.width * opened.height > _HUGE_PIXELS else nullcontext():
                sideways = opened.getexif().get(ExifTags.Base.Orientation, 1) in (5, 6, 7, 8)
                wide, tall = opened.size[::-1] if sideways else opened.size
                shrink = min(1, max(box.width / wide, box.height / tall) * _DPI / 72)
                wanted = (math.ceil(opened.width * shrink), math.ceil(opened.height * shrink))
                opened.draft(None, wanted)
                image = _eight_bit(opened).resize(wanted, Image.Resampling.LANCZOS, reducing_gap=2)
                image = _srgb(ImageOps.exif_transpose(image), opened.info.get("icc_profile"))
    except Image.DecompressionBombError:
        raise huge from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise _damaged() from None
    saved, ink = io.BytesIO(), None
    if image.mode == "RGBA" and image.getchannel("A").histogram()[255] < image.width * image.height:
        image.save(saved, "PNG", compress_level=1, icc_profile=None)
        drawn = image.getchannel("A").point(lambda alpha: 255 * (alpha > 32))
        grey = ImageStat.Stat(image.convert("L"), drawn)
        ink = "light" if grey.sum[0] > 128 * grey.count[0] else "dark"
    else:
        image.convert("RGB").save(saved, "JPEG", quality=90, subsampling=0)
    return saved.getvalue(), wide, ink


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
