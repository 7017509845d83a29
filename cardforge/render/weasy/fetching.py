"""All that WeasyPrint may load: our drawings, the deck's pictures and fonts, and files in its project."""

import mimetypes
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pydyf
from weasyprint.text.ffi import harfbuzz_subset
from weasyprint.urls import URLFetcher, URLFetcherResponse

from cardforge.model import limits
from cardforge.render import art, fonts
from cardforge.render.drawings import face_urls, urls
from cardforge.render.templating.assets import LayoutInputs, locate
from cardforge.render.templating.markup import ICON_SCHEME
from cardforge.render.weasy.icons import IconImage
from cardforge.system.cache import Cache, fingerprint
from cardforge.system.pictures import ArtError, require_readable, require_whole
from cardforge.system.svg import read_svg

_POINTS_PER_PIXEL = 0.75
#: How far a drawing may reach out of its box, as the pennant does into the bleed.
_OVERHANG = 80
_PUT_IT_IN = "put the file in the deck's folder, and name it from there"


class Fetcher(URLFetcher):  # type: ignore[misc]
    """It keeps its own record, because WeasyPrint swallows what a fetcher raises inside an SVG."""

    def __init__(self, inputs: LayoutInputs) -> None:
        super().__init__(allowed_protocols={"data"})
        self._inputs, self._cache = inputs, Cache()
        self.files: set[Path] = set()
        #: For each address that was refused: the name as a template has it, and why.
        self.refused: dict[str, tuple[str, ArtError]] = {}
        #: The name of each SVG that has an effect which WeasyPrint ignores, and the effect.
        self.effects: list[tuple[str, str]] = []

    def fetch(self, url: str, headers: Mapping[str, str] | None = None) -> Any:
        if url.startswith("data:"):
            return super().fetch(url)
        if url.startswith(fonts.SCHEME):
            file = next(file for file in self._inputs.typefaces.files if url.endswith(file.digest))
            characters = None if harfbuzz_subset else self._inputs.characters
            return URLFetcherResponse(url, file.content(self._cache, characters))
        if picture := self._inputs.art.get(url):
            if picture.vector:
                # Under its own address, so that what it refers to is found beside it.
                return self._response(picture.path.absolute().as_uri(), picture.content(self._cache))
            return URLFetcherResponse(url, picture.content(self._cache))
        name = url
        try:
            parts = urlsplit(url)
            if parts.scheme != "file":
                problem = "is not a file, and decks never use the network"
                raise ArtError("outside-project", problem, _PUT_IT_IN)
            # A deck may itself lie on a shared drive, whose addresses name the server.
            named = _path_of(f"//{parts.netloc}{parts.path}" if parts.netloc else parts.path)
            path = locate(self._inputs.source, Path(named))
            name = path.name
            content = self._read(path)
        except ArtError as fault:
            missing = ArtError("missing-file", fault.problem, _PUT_IT_IN)
            self.refused[url] = (name, missing if fault.code == "missing-art" else fault)
            raise ValueError(fault.problem) from None
        self.files.add(path)
        # Given a file's address, WeasyPrint would read the picture again for itself.
        refers = path.suffix.lower() in (".svg", ".css")
        return self._response(path.as_uri(), content) if refers else URLFetcherResponse(art.SCHEME, content)

    def _read(self, path: Path) -> bytes:
        require_readable(self._inputs.source, path)
        kind = path.suffix.lower()
        if kind == ".svg":
            svg = read_svg(self._inputs.source, path)
            self.effects += [(path.name, effect) for effect in svg.effects]
            return svg.content
        if kind not in (*limits.PICTURE_FILES, *limits.FONT_FILES, ".css"):
            raise ArtError("outside-project", "is not a picture, a font or a stylesheet", "name one of those")
        content = path.read_bytes()
        if kind in limits.PICTURE_FILES:
            require_whole(content)
        return content

    def _response(self, url: str, content: bytes) -> Any:
        kind = mimetypes.guess_type(url)[0] or "application/octet-stream"
        return URLFetcherResponse(url, content, {"Content-Type": kind})


def _path_of(address: str) -> str:
    """url2pathname would lose the bytes of a name that is not UTF-8."""
    return url2pathname(address) if sys.platform == "win32" else unquote(address, errors="surrogateescape")


class Images(dict[str, Any]):
    """WeasyPrint's image cache. It claims to hold every drawing and face, so that none is fetched."""

    def __init__(self, inputs: LayoutInputs) -> None:
        super().__init__({url: IconImage(url, *icon) for url, icon in inputs.icons.items()})
        self._context = inputs.context

    def __contains__(self, url: object) -> bool:
        return str(url).startswith((urls.SCHEME, face_urls.SCHEME, ICON_SCHEME)) or super().__contains__(url)

    def __missing__(self, url: str) -> "_Drawn | None":
        """An icon that cannot be drawn has been reported already."""
        return None if url.startswith(ICON_SCHEME) else _Drawn(self._context, url)


class _Drawn:
    def __init__(self, context: urls.DrawingContext, url: str) -> None:
        self._context, self._url = context, url

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[None, None, None]:
        return None, None, None

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        if self._url.startswith(face_urls.SCHEME):
            scaling = f"{width / face_urls.SIDE:.5f} 0 0 {-height / face_urls.SIDE:.5f} 0 {height:.3f} cm"
            stream.stream.append(f"q {scaling} {face_urls.face_name(self._url)} Do Q".encode())
            return
        wide, tall = (round(side * _POINTS_PER_PIXEL, 2) for side in (width, height))
        # As a form, a drawing is stored once however many cards show it.
        name, forms = f"D{fingerprint(self._url, wide, tall)[:12]}", stream._resources["XObject"]
        if name not in forms:
            reach = [-_OVERHANG, -_OVERHANG, wide + _OVERHANG, tall + _OVERHANG]
            keys = {
                "Type": "/XObject",
                "Subtype": "/Form",
                "BBox": pydyf.Array(reach),
                "Filter": "/FlateDecode",
            }
            forms[name] = pydyf.Stream([urls.deflated(self._context, self._url, wide, tall)], keys)
        stream.stream.append(f"q 1.33333 0 0 1.33333 0 0 cm /{name} Do Q".encode())
