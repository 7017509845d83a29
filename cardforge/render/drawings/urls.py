"""Each drawing has a URL, so that a template can place it with <img> and size it with CSS."""

import json
import re
import zlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, get_args
from urllib.parse import quote, unquote

from cardforge.model.colors import rgb
from cardforge.model.look import FIGURES
from cardforge.render.color import Color, oklch
from cardforge.render.template_errors import unknown
from cardforge.render.theme import Shape, Theme
from cardforge.system.icons.library import BUILT_IN

SCHEME = "drawing:"

_DIE_HUES = {"health": (0.52, 0.16, 22), "attack": (0.42, 0.07, 255)}
_TONES = ("accent", "metal", "ink", "paper", "plate", "frame", *_DIE_HUES)
_HEX = re.compile("#[0-9a-f]{6}")
ICON_NAMES = (*BUILT_IN, *get_args(Shape), *FIGURES)
_DRAWINGS = (
    "ground", "window", "panel", "pennant", "seal", "back", "cover", "medallion",
    "emblem", "octagram", "icon", "die",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class DrawingContext:
    """What all of a document's drawings have in common."""

    theme: Theme
    #: The size of the card, against a poker card.
    scale: float = 1
    bleed: float = 0

    @property
    def edge(self) -> float:
        """From the trim to the default card's art, as card.css has it."""
        return 9.5 * max(1, self.scale)


@lru_cache(maxsize=1024)
def address(what: str, livery: int, *details: str | int) -> str:
    """A template's mistake raises here, where its line is known, and not when the page is painted."""
    if what not in _DRAWINGS:
        raise unknown("drawing", what, _DRAWINGS)
    if what == "icon" and details[0] not in ICON_NAMES:
        raise unknown("icon", details[0], ICON_NAMES)
    if what in ("icon", "die") and details[1] not in _TONES and not _HEX.fullmatch(str(details[1])):
        raise unknown("tone", details[1], _TONES)
    return f"{SCHEME}{what}/{livery}/{quote(json.dumps(details), safe='') if details else ''}"


@lru_cache(maxsize=256)
def deflated(context: DrawingContext, url: str, wide: float, tall: float) -> bytes:
    return zlib.compress(_operators(context, url, wide, tall), 4)


def _operators(context: DrawingContext, url: str, wide: float, tall: float) -> bytes:
    """The drawing at `url`, filling a box of that many points whose y runs down."""
    # A run that finds every face in the cache only ever needs addresses, and boxes need no figures.
    from cardforge.render.drawings import icons, shapes
    from cardforge.render.vector.pen import Pen

    what, number, packed = url.removeprefix(SCHEME).split("/")
    details = json.loads(unquote(packed)) if packed else []
    if what not in ("shapes", "icon", "die"):
        return _figure(context, what, int(number), details, wide, tall)
    pen = Pen()
    if what == "shapes":
        for shape in details:
            shapes.draw(pen, shapes.Shape(*shape))
    else:
        with pen.at(wide / 2, tall / 2, min(wide, tall) / 21):
            (icons.die if what == "die" else icons.icon)(
                pen, details[0], _tone(context, int(number), details[1])
            )
    return pen.operators()


def _tone(context: DrawingContext, livery: int, name: str) -> Color:
    if name in _DIE_HUES:
        return oklch(*_DIE_HUES[name])
    return Color(*rgb(name)) if name.startswith("#") else getattr(context.theme.livery(livery), name)


def _figure(
    context: DrawingContext, what: str, number: int, details: list[Any], wide: float, tall: float
) -> bytes:
    from cardforge.render.drawings import back, emblems, frames, octagram
    from cardforge.render.vector.pen import Pen

    theme, scale = context.theme, context.scale
    livery = theme.livery(number)
    pen = Pen(livery.trim if theme.low_ink else None)
    if what == "ground":
        with pen.at(scale=scale):
            frames.ground(pen, wide / scale, tall / scale, livery, (context.bleed + context.edge) / scale)
    elif what in frames.PIECES:
        with pen.at(scale=scale):
            frames.PIECES[what](pen, wide / scale, tall / scale, livery, *details)
    elif what == "back":
        with pen.at(scale=scale):
            back.back(pen, wide / scale, tall / scale, theme, context.bleed / scale)
    elif what == "cover":
        back.cover(pen, wide, tall, theme)
    elif what in ("emblem", "octagram"):
        zoom = min(wide / 134, tall / 126)
        draw = emblems.emblem if what == "emblem" else octagram.octagram
        if what == "octagram":
            details.append(0.78 * scale / zoom)
        with pen.inside(frames.opening(livery.shape, wide, tall, 0)), pen.at(wide / 2, tall / 2, zoom):
            draw(pen, wide / zoom, tall / zoom, theme, *details)
        with pen.at(scale=scale):
            frames.surround(pen, wide / scale, tall / scale, livery)
    else:
        with pen.at(wide / 2, tall / 2, min(wide, tall) / 120):
            back.medallion(pen, theme)
    return pen.operators()
