"""What the page needs to measure a face, in millimetres from the trimmed card's top left."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from cardforge.model.layouts.outlines import hexagon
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
        "boxes": list(map(_box, side.boxes or (), _names(side.boxes or ()))),
    }
    if shape == "hexagon":
        measures["corners"] = [[list(map(_mm, at)) for at in hexagon(size, grown)] for grown in (0, -SAFE)]
    return measures


def _names(boxes: Iterable[ShownBox]) -> Iterator[str]:
    """The page follows a box through a save by its name, so no two have the same."""
    seen = Counter[str]()
    for box in boxes:
        name = f"box {box.name}" if box.name.split(" (")[0] == str(box.placed.index + 1) else box.name
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"


def _box(box: ShownBox, name: str) -> dict[str, Any]:
    lengths = {key: _mm(getattr(box.placed, key)) for key in ("x", "y", "width", "height")}
    place = box.place
    own = place and place.line and not Path(place.file).is_relative_to(TEMPLATES)
    line = f"{Path(place.file).name}:{place.line}" if place and own else ""
    return {"name": name, "kind": box.placed.kind, "line": line, "rotate": box.placed.rotate, **lengths}


def _mm(points: float) -> float:
    return round(points / MM, 3)
