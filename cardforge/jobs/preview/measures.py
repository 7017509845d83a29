"""What the page needs to measure a face, in millimetres from the trimmed card's top left."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import digits
from typing import Any

from cardforge.model.layouts.outlines import hexagon
from cardforge.model.layouts.placing import quarter_turned
from cardforge.model.sizes import MM, SAFE, STANDARD_BLEED
from cardforge.render.cards.face_html import FaceHtml, ShownBox
from cardforge.system.bundled import TEMPLATES


def measures_of(sides: Iterable[FaceHtml]) -> tuple[list[dict[str, Any]], list[int]]:
    """The distinct measures, and which of them each face has. Most faces of a layout have the same."""
    distinct: list[dict[str, Any]] = []
    numbers: dict[object, int] = {}
    chosen = []
    for side in sides:
        boxes = tuple(
            (layout, it.index, it.x, it.y, it.width, it.height, it.rotate)
            for it, _, layout, _ in side.boxes or ()
        )
        chosen.append(numbers.setdefault((side.piece, boxes), len(distinct)))
        if chosen[-1] == len(distinct):
            distinct.append(_measures(side))
    return distinct, chosen


def _measures(side: FaceHtml) -> dict[str, Any]:
    size, shape = side.piece.size, side.piece.shape
    measures: dict[str, Any] = {
        "size": list(map(_mm, size)),
        "shape": shape,
        "bleed": _mm(STANDARD_BLEED),
        "safe": _mm(SAFE),
        "layout": side.boxes[0].layout if side.boxes else None,
        "boxes": list(_boxes(side.boxes or ())),
    }
    if shape == "hexagon":
        measures["corners"] = [[list(map(_mm, at)) for at in hexagon(size, grown)] for grown in (0, -SAFE)]
    return measures


def _boxes(boxes: Iterable[ShownBox]) -> Iterator[dict[str, Any]]:
    """The page follows a box through a save by its key, which lacks the number that a new box would shift."""
    seen = Counter[str]()
    for box in boxes:
        numbered = box.name.split(" (")[0] == str(box.placed.index + 1)
        seen[key := box.name.lstrip(digits) if numbered else box.name] += 1
        name = f"box {box.name}" if numbered else f"{box.name} ({seen[key]})" if seen[key] > 1 else box.name
        yield {"key": f"{seen[key]} {key}", "name": name, **_box(box)}


def _box(box: ShownBox) -> dict[str, Any]:
    """Its place is as the layout has it, and `slant` is the part of `rotate` that the place leaves out."""
    placed, place = box.placed, box.place
    written = quarter_turned(placed.rotate, placed.x, placed.y, placed.width, placed.height)
    own = place and place.line and not Path(place.file).is_relative_to(TEMPLATES)
    return {
        "kind": placed.kind,
        "line": f"{Path(place.file).name}:{place.line}" if place and own else "",
        "rotate": placed.rotate,
        "slant": placed.rotate if placed.rotate % 90 else 0,
        **{key: _mm(length) for key, length in written.items()},
    }


def _mm(points: float) -> float:
    return round(points / MM, 3)
