"""An SVG picture: checked, with the pictures that it links to taken in, and drawn as pixels if need be."""

import base64
import mimetypes
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cardforge.model import limits, sizes
from cardforge.model.deck import Source
from cardforge.system.pictures import ArtError, damaged, require_readable, require_whole
from cardforge.system.svg_features import effects_in, has_words, make_drawable, tag_of

_HREFS = ("href", "{http://www.w3.org/1999/xlink}href")
_BY_URL = re.compile(r"""url\(\s*["']?#([^)"'\s]+)""")
_CSS_TRANSFORM = re.compile(r"""(?<![\w-])transform\s*:[^;}"]*""")
#: What draws nothing until something refers to it.
_UNDRAWN = ("defs", "symbol", "pattern", "mask", "clipPath", "marker", "filter")
_MOST_LINKED_LEVELS = 3


@dataclass(frozen=True)
class Svg:
    #: It needs no other picture.
    content: bytes
    #: Whether that differs from what the file holds.
    rewritten: bool
    #: What it uses that WeasyPrint would leave out, such as "filter".
    effects: tuple[str, ...]
    #: Its width over its height, if it states them.
    ratio: float | None
    #: Whether it has so much detail that WeasyPrint would take many seconds over it.
    intricate: bool
    #: Whether it has text, and so needs fonts.
    lettered: bool

    @property
    def needs_pixels(self) -> bool:
        return bool(self.effects) or self.intricate

    def as_png(self, wide: int, tall: int) -> bytes:
        """Just covering that many pixels."""
        from cardforge.system.budget import OverBudgetError, within_budget

        ratio = min(max(self.ratio or 1, 0.1), 10)
        try:
            return within_budget(
                _draw, self.content, round(max(wide, tall * ratio)), round(max(tall, wide / ratio))
            )
        except OverBudgetError as over:
            raise ArtError("limit", f"{over.problem} when it is drawn", "export it as PNG") from None


def read_svg(source: Source, path: Path, level: int = 0) -> Svg:
    return parse_svg(source, path, path.read_bytes(), level)


def parse_svg(source: Source, path: Path, content: bytes, level: int = 0) -> Svg:
    """What it links to is named from `path`."""
    try:
        root = ElementTree.fromstring(content)
        if tag_of(root) != "svg":
            raise damaged()
        rewritten = make_drawable(root)
        shapes = _count_shapes(root)
        outlines = sum(len(element.get("d", "")) for element in root.iter())
        linked, size = [], 0
        for element in root.iter():
            linked.append(_take_in(source, path, element, level))
            if (size := size + len(element.get(_HREFS[1], ""))) > limits.UNPACKED_BYTES:
                problem = f"passes the limit of {limits.UNPACKED_BYTES // 2**20} MB, with its pictures"
                raise ArtError("limit", problem, "export it as PNG")
        if rewritten := rewritten or any(each is not None for each in linked):
            content = ElementTree.tostring(root, encoding="unicode").encode()
        effects = effects_in(root)
    except (ElementTree.ParseError, ValueError, LookupError):
        raise damaged() from None
    except RecursionError:
        raise ArtError("limit", "is nested too deeply", "export it as PNG") from None
    inner = [effect for each in linked if each for effect in each]
    intricate = shapes > 5_000 or outlines > 500_000
    return Svg(content, rewritten, (*effects, *inner), _ratio(root), intricate, has_words(root))


def _count_shapes(root: Element) -> int:
    """Ten groups that each use the last ten times are a small file, and ten billion shapes."""
    by_id = {element.get("id"): element for element in root.iter()}
    counted: dict[Element, int] = {}

    def shapes(element: Element) -> int:
        if element not in counted:
            counted[element] = 1
            named = [name for value in element.attrib.values() for name in _BY_URL.findall(value)]
            named += [href[1:] for key in _HREFS if (href := element.get(key, "")).startswith("#")]
            parts = [child for child in element if tag_of(child) not in _UNDRAWN]
            parts += [by_id[name] for name in named if name in by_id]
            counted[element] = 1 + sum(shapes(part) for part in parts if "Gradient" not in part.tag)
        return counted[element]

    if shapes(root) > limits.SVG_SHAPES:
        problem = f"passes the limit of {limits.SVG_SHAPES:,} shapes, with its repeats counted"
        raise ArtError("limit", problem, "simplify it, or export it as PNG")
    return shapes(root)


def _take_in(source: Source, path: Path, element: Element, level: int) -> tuple[str, ...] | None:
    """Replace a link to a picture with the picture, and give its effects. None if there is no link."""
    keys = [key for key in _HREFS if element.get(key)] if tag_of(element) in ("image", "feImage") else []
    links = [key for key in keys if not re.match(r"data:[^,]*,", element.attrib[key])]
    if tag_of(element) == "feImage":
        links = [key for key in links if not re.fullmatch(r"#[\w.:-]+", element.attrib[key])]
    if not links:
        return None
    name = unquote(element.attrib[links[0]])
    effects: tuple[str, ...] = ()
    target = path.parent / name.replace("\\", "/")
    try:
        if "://" in name:
            raise ArtError("outside-project", "is not in the deck's folder", "embed the picture in the SVG")
        require_readable(source, target)
        if target.suffix.lower() != ".svg":
            require_whole(content := target.read_bytes())
        elif level < _MOST_LINKED_LEVELS:
            inner = read_svg(source, target, level + 1)
            content, effects = inner.content, inner.effects
        else:
            raise ArtError("limit", "is linked too many levels deep", "embed the picture in the SVG")
    except ArtError as fault:
        raise ArtError(fault.code, f'links to "{name[:200]}", which {fault.problem}', fault.remedy) from None
    for key in keys:
        del element.attrib[key]
    kind = mimetypes.guess_type(target.name)[0] or "image/png"
    element.set(_HREFS[1], f"data:{kind};base64,{base64.b64encode(content).decode()}")
    return effects


def _ratio(root: Element) -> float | None:
    with suppress(ValueError, ZeroDivisionError):
        wide, tall = (re.sub(r"(?<=\d)(px)?$", "pt", root.get(key, "")) for key in ("width", "height"))
        return sizes.length(wide) / sizes.length(tall)
    with suppress(ValueError, ZeroDivisionError):
        _, _, across, down = map(float, root.get("viewBox", "").replace(",", " ").split())
        return across / down if 0 < across / down < 1000 else None
    return None


def _draw(content: bytes, wide: int, tall: int) -> bytes:
    import fontpkg_fira_sans
    from resvg_py import svg_to_bytes

    text = ElementTree.tostring(ElementTree.fromstring(content), encoding="unicode")
    # resvg ignores a transform that has units.
    text = _CSS_TRANSFORM.sub(lambda found: re.sub(r"(?<=\d)(?:px|deg)", "", found[0]), text)
    # It also leaves out words whose font is not installed, unless it has one for the generic families.
    stand_in = "Fira Sans"
    try:
        return svg_to_bytes(
            text,
            width=wide,
            height=tall,
            dpi=96,
            font_dirs=[str(Path(fontpkg_fira_sans.ROOT) / "files")],
            font_family=stand_in,
            serif_family=stand_in,
            sans_serif_family=stand_in,
        )
    except ValueError as problem:
        raise ArtError("bad-art", f"cannot be drawn ({problem})", "export it as PNG") from None
