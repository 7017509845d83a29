"""Writes one face's boxes as absolutely positioned elements, the kind that WeasyPrint lays out fastest."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from html import unescape
from itertools import groupby
from pathlib import Path

from cardforge.model.layouts.components import Piece
from cardforge.model.layouts.placing import Placed
from cardforge.model.layouts.repeats import cell_of, cells
from cardforge.model.layouts.settings import Paint
from cardforge.model.layouts.values import CardValues
from cardforge.model.look import FIGURES
from cardforge.render.boxes.figures import drawing, figures, hex_of, position
from cardforge.render.boxes.low_ink import in_low_ink
from cardforge.render.boxes.pictures import bleeding, covering, extent
from cardforge.render.boxes.words import words_html
from cardforge.render.drawings import urls
from cardforge.render.drawings.shapes import Shape
from cardforge.render.templating import markup
from cardforge.render.templating.assets import Assets
from cardforge.render.templating.direction import direction_of
from cardforge.system.icons.library import BUILT_IN, icon_key

USUAL_SIZE = 9.0

_FITS = {"cover": "cover", "full": "cover", "fit": "contain", "stretch": "fill"}
_VALIGNS = {"middle": " middle", "bottom": " at-foot"}


class BoxWriter:
    def __init__(self, assets: Assets, piece: Piece, bleed: float, family: Callable[[str], str]) -> None:
        """`family` gives the CSS for a box's `font`."""
        self._assets, self._piece, self._bleed, self._family = assets, piece, bleed, family
        self._text_tags = lru_cache(maxsize=None)(self._tags)
        low_ink = assets.theme.low_ink
        self._figures = lru_cache(maxsize=None)(lambda box: tuple(figures(box, piece, bleed, low_ink)))

    def html(self, boxes: Iterable[Placed], values: CardValues, pictures: dict[int, Path]) -> str:
        """`pictures` has the file of each image box, which can be opened."""
        parts: list[str | Shape] = []
        for box in boxes:
            parts += self._parts(box, values, pictures)
        return "".join(
            drawing(tuple(run)) if shapes else "".join(map(str, run))
            for shapes, run in groupby(parts, lambda part: isinstance(part, Shape))
        )

    def _parts(self, box: Placed, values: CardValues, pictures: dict[int, Path]) -> Iterator[str | Shape]:
        if self._assets.theme.low_ink:
            box = in_low_ink(box)
        if box.kind == "image":
            yield from self._figures(replace(box, border=None))
            yield from self._images(box, values, pictures[box.index])
            yield from self._figures(replace(box, fill=()))
            return
        yield from self._figures(box)
        if box.kind == "icon":
            yield from self._icons(box)
        elif box.kind == "text":
            yield self._text(box, values)

    def _images(self, box: Placed, values: CardValues, path: Path) -> Iterator[str]:
        own = path == self._assets.deck.art_path(values.card)
        fit = _FITS[box.fit or (values.card.art_fit if own else "cover" if box.repeat is None else "fit")]
        focus = box.focus or (values.card.art_focus if own else (0.5, 0.5))
        rounded = "50%" if box.shape == "circle" else f"{box.radius:.2f}pt" if box.radius else ""
        sides = bleeding(box, self._piece.size, self._bleed)
        cut_round = box.shape == self._piece.shape == "circle" and min(sides)
        if fit == "cover" and any(sides) and (cut_round or not rounded):
            url = covering(self._assets, path, box, self._piece.size, focus, self._bleed)
            yield f'<img src="{url}" style="{position(box, cell_of(box.grown(*sides)))}">'
            return
        size = extent(box)
        url = self._assets.picture(path, size, f"{size.width:.0f}x{size.height:.0f}")
        style = f";object-fit:{fit}" + (f";border-radius:{rounded}" if rounded else "")
        if fit == "cover" or box.focus:
            style += f";object-position:{focus[0]:.1%} {focus[1]:.1%}"
        for cell in cells(box):
            yield f'<img src="{url}" style="{position(box, cell)}{style}">'

    def _icons(self, box: Placed) -> Iterator[str | Shape]:
        key, icons, color = icon_key(box.icon.strip("{}")), self._assets.icons, hex_of(box.color)
        own = key in icons.icons
        # One of the deck's own may be wider than it is high.
        alone = own and box.repeat is None and not (box.size or box.align or box.valign)
        for whole in [cell_of(box)] if alone else cells(box):
            cell = whole.padded(box.padding)
            if own or key in BUILT_IN:
                url = markup.icon_address(icons, key) if own else urls.address("icon", 0, key, color)
                yield f'<img src="{url}" style="{position(box, cell)};color:{color}">'
            elif key in FIGURES:
                solid = Placed(box.index, "shape", *cell, shape=key, fill=(Paint(box.color),), bleed=False)
                yield from self._figures(replace(solid, rotate=box.rotate, opacity=box.opacity))

    def _text(self, box: Placed, values: CardValues) -> str:
        words = words_html(box.text, values, self._assets.icons, hex_of(box.color))
        stated = self._assets.deck.direction
        bare = "" if words.isascii() else unescape(markup.TAG.sub(" ", words))
        start, end = self._text_tags(box, direction_of(bare, stated) == "rtl")
        return start + words + end

    def _tags(self, box: Placed, right_to_left: bool) -> tuple[str, str]:
        style = position(box, cell_of(box).padded(box.padding))
        size = max(box.size or USUAL_SIZE, box.min_size or 0)
        style += f";font-size:{size:.2f}pt;line-height:{box.line_height:g};color:{hex_of(box.color)}"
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
            marks += f' data-outline="{box.outline.width:.2f} {hex_of(box.outline.color)}"'
        # Emphasis is tags, so that a font with no such file is thickened or slanted as in any text.
        tags = ["b"] * box.bold + ["i"] * box.italic
        start = f'<div class="fit{_VALIGNS.get(box.valign, "")}" style="{style}"{marks}>'
        end = "".join(f"</{tag}>" for tag in tags[::-1])
        return start + "".join(f"<{tag}>" for tag in tags), end + "</div>"
