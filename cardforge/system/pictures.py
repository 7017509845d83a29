"""Opening a deck's pictures, with the one account of why a picture cannot be used."""

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from cardforge.model import limits
from cardforge.model.deck import Source

if TYPE_CHECKING:
    from PIL.Image import Image

#: The faults of a picture that a draft does without.
UNREADY = ("missing-art", "bad-art")

_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "TIFF", "BMP")
#: Pictures that cannot be printed, by a mark near the start of the file.
_OTHER_FORMATS = {b"ftyphei": "HEIC", b"8BPS": "Photoshop", b"%PDF": "PDF", b"%!PS": "PostScript"}


class ArtError(Exception):
    """`problem` finishes a sentence that begins with the picture's name."""

    def __init__(self, code: str, problem: str, remedy: str) -> None:
        super().__init__(code, problem, remedy)
        self.code, self.problem, self.remedy = code, problem, remedy


def damaged() -> ArtError:
    return ArtError("bad-art", "is damaged, or is not a picture", "save it again as PNG or JPEG")


def require_readable(source: Source, path: Path) -> None:
    if objection := source.objection(path):
        raise ArtError("outside-project", *objection)
    try:
        os.stat(path)
        if not os.path.isfile(path):
            raise ArtError("bad-art", "is not a file", "name the file itself")
        path.open("rb").close()
    except (FileNotFoundError, NotADirectoryError):
        raise ArtError("missing-art", "does not exist", "give its path from the file that names it") from None
    except OSError as problem:
        remedy = "check its name, and that you may read it and its folder"
        raise ArtError("bad-art", f"cannot be read ({problem.strerror})", remedy) from None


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


@contextmanager
def opened(content: bytes) -> Iterator["Image"]:
    """Use it under `strict_decoding`. Damage that the block meets is an ArtError too."""
    from PIL import Image

    huge = ArtError(
        "limit", f"passes the limit of {limits.IMAGE_PIXELS // 10**6} megapixels", "scale it down"
    )
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            if image.width * image.height > limits.IMAGE_PIXELS:
                raise huge
            yield image
    except Image.DecompressionBombError:
        raise huge from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        for mark, name in _OTHER_FORMATS.items():
            if mark in content[:16]:
                problem = f"is a {name} file, which cardforge cannot print"
                raise ArtError("bad-art", problem, "export it as PNG or JPEG") from None
        raise damaged() from None


def require_whole(content: bytes) -> None:
    """Decode all of it: a picture that is cut short would print half grey."""
    with strict_decoding(), opened(content) as image:
        image.draft(None, (1, 1))
        image.load()
