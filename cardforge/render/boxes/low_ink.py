"""A box as the low-ink theme has it: fills become lines on white, and pale words dark."""

from dataclasses import replace
from functools import lru_cache

from cardforge.model.colors import Rgb
from cardforge.model.layouts.placing import Placed
from cardforge.model.layouts.settings import Paint, Stroke

_BLACK, _WHITE = (0.0, 0.0, 0.0), (1.0, 1.0, 1.0)
_HAIRLINE = 0.4


@lru_cache(maxsize=1024)
def in_low_ink(box: Placed) -> Placed:
    """Pictures stay, and so do icons and whatever is counted."""
    color = _dark(box.color)
    if box.repeat is not None and box.kind == "shape":
        return replace(box, fill=tuple(Paint(_dark(paint.color)) for paint in box.fill[:1]))
    line = box.border.color if box.border else box.fill[0].color if box.fill else None
    return replace(
        box,
        color=color,
        fill=tuple(Paint(_WHITE, paint.opacity) for paint in box.fill),
        border=Stroke(_HAIRLINE, _dark(line), box.border.style if box.border else "") if line else None,
        outline=box.outline and Stroke(box.outline.width, _WHITE),
    )


def _dark(color: Rgb) -> Rgb:
    return _BLACK if 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2] > 0.6 else color
