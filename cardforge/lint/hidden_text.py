"""Text that another box covers, or that has the colour of what is behind it."""

from collections.abc import Iterator, Sequence

from cardforge.model.colors import Rgb
from cardforge.model.findings import Finding
from cardforge.model.layouts.placing import Placed, Placer, box_name

#: Colours that differ by less than this in each of red, green and blue print alike.
_ALIKE = 0.06
_WHITE = (1.0, 1.0, 1.0)


def hidden_texts(placer: Placer, boxes: Sequence[Placed], unknown: Rgb) -> Iterator[Finding]:
    """Among the boxes of one face. `unknown` is the colour that stands for any that only drawing knows."""
    for at, box in enumerate(boxes):
        if box.kind != "text" or box.rotate:
            continue
        about, place = placer.about(box.index), placer.place_of(box.index)
        for later in boxes[at + 1 :]:
            if _covers(later, box) and placer.layout.boxes[later.index].when is None:
                name = box_name(placer.layout.boxes[later.index], later.index)
                message = f"{about} is covered by box {name}."
                remedy = "boxes are drawn in order, so list a background before what lies on it"
                yield Finding("warning", "unseen-box", message, remedy, place)
                break
        under = next((each for each in boxes[at::-1] if _paints(each) and _meets(each, box)), None)
        if not (box.outline or box.color == unknown or (under and not _covers(under, box))):
            grounds = [paint.color for paint in under.fill] if under else [_WHITE]
            if all(abs(a - b) < _ALIKE for ground in grounds for a, b in zip(ground, box.color, strict=True)):
                message = f"{about} has words of the same colour as what is behind them."
                yield Finding("warning", "unseen-box", message, "give it another color", place)


def _paints(box: Placed) -> bool:
    return box.kind in ("image", "icon") or bool(box.fill)


def _meets(one: Placed, other: Placed) -> bool:
    across = one.x < other.x + other.width and other.x < one.x + one.width
    return bool(one.rotate) or (across and one.y < other.y + other.height and other.y < one.y + one.height)


def _covers(one: Placed, other: Placed) -> bool:
    """Whether it is a solid rectangle that holds all of the other."""
    if one.kind in ("image", "icon") or one.shape not in ("", "rectangle") or one.repeat is not None:
        return False
    solid = bool(one.fill) and not one.rotate and all(paint.opacity * one.opacity == 1 for paint in one.fill)
    across = one.x <= other.x and other.x + other.width <= one.x + one.width
    return solid and across and one.y <= other.y and other.y + other.height <= one.y + one.height
