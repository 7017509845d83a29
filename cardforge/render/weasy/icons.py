"""Draws one of the deck's own icons, in the colour of the text round it."""

import io
from typing import Any
from xml.etree import ElementTree

from PIL import Image
from weasyprint.images import RasterImage, SVGImage

from cardforge.model.colors import Rgb
from cardforge.system.cache import fingerprint
from cardforge.system.icons.tinting import IconPicture

_SIDE = 100


class IconImage:
    """What WeasyPrint takes for a picture. Each colour of it is stored once, however often it is shown."""

    def __init__(self, url: str, picture: IconPicture, color: Rgb | None) -> None:
        self._url, self._picture, self._color = url, picture, color
        self._rasters: dict[Rgb, Any] = {}

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[None, None, None]:
        return None, None, None

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        red, green, blue = style["color"].to("srgb").coordinates
        color = (self._color or (red, green, blue)) if self._picture.tinted else (0, 0, 0)
        ratio = self._picture.ratio
        tall = min(height, width / ratio)
        stream.transform(e=(width - tall * ratio) / 2, f=(height - tall) / 2)
        if not self._picture.vector:
            self._raster(color).draw(stream, tall * ratio, tall, style)
            return
        name, forms = f"I{fingerprint(self._url, color)[:12]}", stream._resources["XObject"]
        if name not in forms:
            group = stream.add_group(0, 0, _SIDE * ratio, _SIDE)
            # The name that WeasyPrint gave it is the number of forms so far, and so stays unused.
            forms[name] = forms.pop(group.id)
            tree = ElementTree.fromstring(self._picture.in_color(color))
            SVGImage(tree, self._url, _no_fetching, None).draw(group, _SIDE * ratio, _SIDE, style)
        stream.transform(a=tall / _SIDE, d=tall / _SIDE)
        stream.draw_x_object(name)

    def _raster(self, color: Rgb) -> Any:
        if color not in self._rasters:
            content = self._picture.in_color(color)
            self._rasters[color] = RasterImage(
                Image.open(io.BytesIO(content)), fingerprint(self._url, color), content
            )
        return self._rasters[color]


def _no_fetching(url: str, *arguments: Any) -> Any:
    raise ValueError("an icon loads no other file")
