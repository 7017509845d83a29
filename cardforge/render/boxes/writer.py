"""Writes one face's boxes as absolutely positioned elements, the kind that WeasyPrint lays out fastest."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from html import unescape
from itertools import groupby
from pathlib import Path

from cardforge.model.colors import Rgb
from cardforge.model.layouts.components import Piece
from cardforge.model.layouts.placing import Placed
from cardforge.model.layouts.repeats import Cell, cells
from cardforge.model.layouts.settings import Stroke
from cardforge.model.layouts.values import CardValues
from cardforge.model.look import SHAPES
from cardforge.model.sizes import Size
from cardforge.render.boxes.pictures import bleeding, covering, extent
from cardforge.render.boxes.words import words_html
from cardforge.render.color import Color
from cardforge.render.drawings import urls
from cardforge.render.drawings.shapes import Shape, details
from cardforge.render.templating import markup
from cardforge.render.templating.assets import Assets
from cardforge.render.templating.direction import direction_of
from cardforge.system.icons.library import BUILT_IN, icon_key

USUAL_SIZE = 9.0

_BLACK, _WHITE = (0.0, 0.0, 0.0), (1.0, 1.0, 1.0)
_FITS = {"cover": "cover", "full": "cover", "fit": "contain", "stretch": "fill"}
_VALIGNS = {"middle": " middle", "bottom": " at-foot"}


class BoxWriter:
    def __init__(self, assets: Assets, piece: Piece, bleed: float, family: Callable[[str], str]) -> None:
        """`family` gives the CSS for a box's `font`."""
        self._assets, self._piece, self._bleed, self._family = assets, piece, bleed, family
        self._text_tags = lru_cache(maxsize=None)(self._tags)
        self._shapes = lru_cache(maxsize=None)(lambda box: tuple(self._shapes_of(box)))

    def html(self, boxes: Iterable[Placed], values: CardValues, pictures: dict[int, Path]) -> str:
        """`pictures` has the file of each image box, which can be opened."""
        parts: list[str | Shape] = []
        for box in boxes:
            box = _low_ink(box, self._piece) if self._assets.theme.low_ink else box
            for part in self._parts(box, values, pictures):
                clear = isinstance(part, Shape) and box.opacity < 1
                parts.append(_drawing((part,), box.opacity) if clear else part)
        return "".join(
            _drawing(tuple(run)) if shapes else "".join(map(str, run))
            for shapes, run in groupby(parts, lambda part: isinstance(part, Shape))
        )

    def _parts(self, box: Placed, values: CardValues, pictures: dict[int, Path]) -> Iterator[str | Shape]:
        if box.kind == "image":
            yield from self._shapes(replace(box, border=None, outline=None))
            yield from self._images(box, values, pictures[box.index])
            yield from self._shapes(replace(box, fill=None))
        elif box.kind == "icon" and self._is_shape(box.icon):
            fill = box.fill or (box.color,)
            yield from self._shapes(replace(box, shape=icon_key(box.icon), fill=fill, icon=""))
        else:
            yield from self._shapes(box)
            if box.kind == "icon":
                yield from self._icons(box)
            elif box.kind == "text":
                yield self._text(box, values)

    def _is_shape(self, icon: str) -> bool:
        return icon_key(icon) in SHAPES and icon_key(icon) not in self._assets.icons.icons

    def _shapes_of(self, box: Placed) -> Iterator[Shape]:
        name = box.shape or "rectangle"
        stroke = box.border or (box.outline if box.kind != "text" else None)
        fill = box.fill or ()
        if box.kind == "shape" and not stroke and box.fill is None:
            fill = (box.color,)
        if name == "line":
            stroke, fill = stroke or Stroke(0.5, (fill or (box.color,))[0]), ()
        if not fill and not stroke:
            return
        beyond = bleeding(box, self._piece.size, self._bleed)
        if name != "rectangle":
            beyond = (min(beyond),) * 4 if name == self._piece.shape else (0, 0, 0, 0)
        border = (round(stroke.width, 2), _hex(stroke.color)) if stroke else None
        whole = box.kind == "text" or (box.icon and box.repeat is None)
        for cell in [Cell(box.x, box.y, box.width, box.height)] if whole else cells(box):
            x, y, width, height, radius = (round(each, 2) for each in (*cell, box.radius))
            yield Shape(name, x, y, width, height, tuple(map(_hex, fill)), border, radius, box.rotate, beyond)

    def _images(self, box: Placed, values: CardValues, path: Path) -> Iterator[str]:
        own = path == self._assets.deck.art_path(values.card)
        fit = _FITS[box.fit or (values.card.art_fit if own else "cover" if box.repeat is None else "fit")]
        focus = box.focus or (values.card.art_focus if own else (0.5, 0.5))
        rounded = "50%" if box.shape == "circle" else f"{box.radius:.2f}pt" if box.radius else ""
        left, top, right, low = sides = bleeding(box, self._piece.size, self._bleed)
        cut_round = box.shape == self._piece.shape == "circle" and min(sides)
        if fit == "cover" and any(sides) and (cut_round or not rounded):
            url = covering(self._assets, path, box, self._piece.size, focus, self._bleed)
            cell = Cell(box.x - left, box.y - top, box.width + left + right, box.height + top + low)
            yield f'<img src="{url}" style="{_at(box, cell)}">'
            return
        size = extent(box)
        url = self._assets.picture(path, size, f"{size.width:.0f}x{size.height:.0f}")
        style = f";object-fit:{fit}" + (f";border-radius:{rounded}" if rounded else "")
        if fit == "cover" or box.focus:
            style += f";object-position:{focus[0]:.1%} {focus[1]:.1%}"
        for cell in cells(box):
            yield f'<img src="{url}" style="{_at(box, cell)}{style}">'

    def _icons(self, box: Placed) -> Iterator[str]:
        key, icons = icon_key(box.icon.strip("{}")), self._assets.icons
        if key in icons.icons:
            url = markup.icon_address(icons, key)
        elif key in BUILT_IN:
            url = urls.address("icon", 0, key, _hex(box.color))
        else:
            return
        alone = (
            box.repeat is None and box.size is None and key in icons.icons and not (box.align or box.valign)
        )
        for cell in [Cell(box.x, box.y, box.width, box.height)] if alone else cells(box):
            if box.padding:
                inner = Size(cell.width, cell.height).grown(
                    -min(box.padding, cell.width / 2, cell.height / 2)
                )
                cell = Cell(
                    cell.x + (cell.width - inner.width) / 2, cell.y + (cell.height - inner.height) / 2, *inner
                )
            yield f'<img src="{url}" style="{_at(box, cell)};color:{_hex(box.color)}">'

    def _text(self, box: Placed, values: CardValues) -> str:
        words = words_html(box.text, values, self._assets.icons, _hex(box.color))
        stated = self._assets.deck.direction
        bare = "" if words.isascii() else unescape(markup.TAG.sub(" ", words))
        start, end = self._text_tags(box, direction_of(bare, stated) == "rtl")
        return start + words + end

    def _tags(self, box: Placed, right_to_left: bool) -> tuple[str, str]:
        pad = min(box.padding, box.width / 2, box.height / 2)
        style = _at(box, Cell(box.x + pad, box.y + pad, box.width - 2 * pad, box.height - 2 * pad))
        size = max(box.size or USUAL_SIZE, box.min_size or 0)
        style += f";font-size:{size:.2f}pt;line-height:{box.line_height:g};color:{_hex(box.color)}"
        optional = {
            "font-family": box.font != "text" and self._family(box.font),
            "font-feature-settings": box.font == "title" and "'lnum'",
            "text-align": box.align,
            "letter-spacing": box.letter_spacing and f"{box.letter_spacing:.2f}pt",
            "direction": right_to_left and "rtl",
        }
        style += "".join(f";{key}:{value}" for key, value in optional.items() if value)
        marks = f' data-smallest="{box.min_size:.2f}"' if box.min_size else ""
        if box.outline:
            marks += f' data-outline="{box.outline.width:.2f} {_hex(box.outline.color)}"'
        # Emphasis is tags, so that a font with no such file is thickened or slanted as in any text.
        tags = ["b"] * box.bold + ["i"] * box.italic
        start = f'<div class="fit{_VALIGNS.get(box.valign, "")}" style="{style}"{marks}>'
        return start + "".join(f"<{tag}>" for tag in tags), "".join(
            f"</{tag}>" for tag in tags[::-1]
        ) + "</div>"


def _at(box: Placed, cell: Cell) -> str:
    style = f"left:{cell.x:.2f}pt;top:{cell.y:.2f}pt;width:{cell.width:.2f}pt;height:{cell.height:.2f}pt"
    style += f";transform:rotate({box.rotate:g}deg)" if box.rotate else ""
    return style + (f";opacity:{box.opacity:g}" if box.opacity < 1 else "")


@lru_cache(maxsize=1024)
def _drawing(shapes: tuple[Shape, ...], opacity: float = 1) -> str:
    clear = f' style="opacity:{opacity:g}"' if opacity < 1 else ""
    return f'<img class="shapes" src="{urls.SCHEME}shapes/0/{details(shapes)}"{clear}>'


def _hex(color: Rgb) -> str:
    return str(Color(*color))


@lru_cache(maxsize=1024)
def _low_ink(box: Placed, piece: Piece) -> Placed:
    """Fills become lines on white, and pale words dark. Pictures, and what is counted, stay."""
    color = _dark(box.color) if not box.outline or box.kind != "text" else box.color
    if box.repeat is not None or box.kind == "icon":
        return replace(box, color=color, fill=box.fill and (_dark(box.fill[0]),))
    stroke = box.border or (box.outline if box.kind != "text" else None)
    fill = box.fill or ((box.color,) if box.kind == "shape" and not stroke and box.fill is None else None)
    line = Stroke(0.4, _dark(stroke.color if stroke else (fill or (_BLACK,))[0])) if stroke or fill else None
    border = None if all(bleeding(box, piece.size, 1)) else line
    outline = box.outline if box.kind == "text" else None
    return replace(box, color=color, fill=(_WHITE,) if fill else (), border=border, outline=outline)


def _dark(color: Rgb) -> Rgb:
    return _BLACK if 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2] > 0.6 else color
