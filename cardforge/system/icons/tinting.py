"""Makes an icon ready to draw. One that is all black or all white takes the colour of its text."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tinycss2.color3 import RGBA, parse_color

from cardforge.model.colors import Rgb
from cardforge.system.cache import Cache, fingerprint
from cardforge.system.pictures import opened, strict_decoding
from cardforge.system.svg import Svg
from cardforge.system.svg_features import tag_of

_PIXELS = 512
_TEXTS = "currentColor"
_PAINT = re.compile(r"""((?<![\w-])(?:fill|stroke|stop-color)\s*(?::\s*|="))([^;"}<]+)""")
_FILLED = ("path", "circle", "ellipse", "rect", "polygon", "polyline", "text")
#: game-icons.net sets each white icon on this black square.
_BACKING = re.compile(r"M0[ ,]0h(\d+)v\1H0z", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class IconPicture:
    #: An SVG, or else a PNG.
    content: bytes
    vector: bool
    #: Its width over its height.
    ratio: float
    #: Whether it takes a colour.
    tinted: bool

    def in_color(self, color: Rgb) -> bytes:
        if not self.tinted:
            return self.content
        parts = tuple(round(part * 255) for part in color)
        if self.vector:
            return self.content.replace(_TEXTS.encode(), b"#" + bytes(parts).hex().encode())
        from PIL import Image

        with Image.open(io.BytesIO(self.content)) as image:
            flat = Image.new("RGB", image.size, parts)
            flat.putalpha(image.getchannel("A"))
        flat.save(saved := io.BytesIO(), "PNG")
        return saved.getvalue()


def from_svg(svg: Svg, any_color: bool) -> IconPicture:
    """With `any_color`, an icon of one colour takes another whatever that one is."""
    root = ElementTree.fromstring(svg.content)
    width, height = (root.attrib.pop(key, "").removesuffix("px") for key in ("width", "height"))
    if "viewBox" not in root.attrib and re.fullmatch(r"[\d.]+ [\d.]+", f"{width} {height}"):
        root.set("viewBox", f"0 0 {width} {height}")
    # WeasyPrint draws nothing through a mask here, and cannot scale what has no viewBox.
    awkward = "viewBox" not in root.attrib or any(tag_of(each) in ("image", "mask") for each in root.iter())
    if awkward or svg.needs_pixels or svg.lettered:
        drawn = Cache().keep(fingerprint("icon", svg, _PIXELS), lambda: svg.as_png(_PIXELS, _PIXELS))
        return from_pixels(drawn, any_color)
    _drop_unseen_paint(root)
    text = re.sub("(?i)currentcolor", _TEXTS, ElementTree.tostring(root, encoding="unicode"))
    paints = {found[2].strip() for found in _PAINT.finditer(text)} - {"none", "transparent", "inherit"}
    styled = any(tag_of(element) == "style" for element in root.iter())
    if not paints or any(_unpainted(root, styled)):
        paints.add("black")
    own = {_color(paint) for paint in paints}
    if len(own) == 1 and (only := own.pop()) and (any_color or _neutral(only)):
        root.attrib.setdefault("fill", "black")
        text = _PAINT.sub(
            lambda found: found[1] + (_TEXTS if _color(found[2].strip()) else found[2]),
            ElementTree.tostring(root, encoding="unicode"),
        )
    return IconPicture(text.encode(), True, svg.ratio or 1, _TEXTS in text)


@lru_cache(maxsize=64)
def from_pixels(content: bytes, any_color: bool) -> IconPicture:
    """Lint and drawing both ask for it, at each save in a preview."""
    from PIL import ImageOps, ImageStat

    with strict_decoding(), opened(content) as given:
        image = ImageOps.exif_transpose(given).convert("RGBA")
    image.thumbnail((_PIXELS, _PIXELS))
    drawn = image.getchannel("A").point(lambda alpha: 255 * (alpha > 128))
    tinted = False
    if 0 < drawn.histogram()[255] < image.width * image.height:
        ink = ImageStat.Stat(image.convert("RGB"), drawn)
        red, green, blue = (part / 255 for part in ink.mean)
        tinted = max(ink.stddev) < 12 and (any_color or _neutral((red, green, blue)))
    image.save(saved := io.BytesIO(), "PNG", compress_level=1, icc_profile=None)
    return IconPicture(saved.getvalue(), False, image.width / image.height, tinted)


def _drop_unseen_paint(root: Element) -> None:
    """Drawing programs leave clear squares and white clips, which would count as a second colour."""
    backed = len(root) > 1 and _BACKING.fullmatch(root[0].get("d", ""))
    if backed and _color(root[0].get("fill", "#000")) == (0, 0, 0):
        root.remove(root[0])
    for element in root.iter():
        if element.get("fill-opacity") == "0":
            element.set("fill", "none")
        for clip in element if tag_of(element) == "clipPath" else ():
            clip.attrib.pop("fill", None)


def _color(paint: str) -> Rgb | None:
    color = parse_color(paint)
    return (color.red, color.green, color.blue) if isinstance(color, RGBA) and color.alpha else None


def _neutral(color: Rgb) -> bool:
    return max(color) < 0.21 or min(color) > 0.95


def _unpainted(element: Element, styled: bool) -> Iterator[bool]:
    """For each shape that names no fill, and so is black. With a stylesheet, a class may name one."""
    painted = "fill" in element.attrib or re.search(r"fill\s*:", element.get("style", ""))
    if not painted and not (styled and "class" in element.attrib):
        yield tag_of(element) in _FILLED
        for child in element if tag_of(element) not in ("defs", "clipPath") else ():
            yield from _unpainted(child, styled)
