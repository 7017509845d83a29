"""The figures on the preview's page: each design and its own back, if it has one, then shared backs."""

import json
import re
from dataclasses import dataclass
from html import unescape
from pathlib import Path

from cardforge.model.cards import Card
from cardforge.model.layouts.outlines import hexagon
from cardforge.model.sizes import MM, SAFE, STANDARD_BLEED
from cardforge.render.cards.face_html import FaceHtml
from cardforge.render.cards.pictures import Sides
from cardforge.sources.write.formats import card_data

_WITHIN_A_WORD = re.compile(r"</?(?:b|i|u|em|strong|span)\b[^>]*>")
_UNPRINTED = re.compile(r"<style\b.*?(?:</style>|\Z)|<[^<>]*>", re.DOTALL)


@dataclass(frozen=True)
class Figure:
    side: FaceHtml
    #: The design whose front or back it is, by its place among them.
    design: int
    #: None for a back that cards share.
    card: Card | None
    #: The other side of that card.
    other: FaceHtml | None = None

    @property
    def name(self) -> str:
        if self.card:
            return f"Back of {self.card.name}" if self.side.is_back else self.card.name
        return f"Back of {self.side.piece.name}" if self.side.piece.name else "The back"

    @property
    def words(self) -> str:
        """What the search looks through: all that is printed on either side, and the card's other values."""
        printed = " ".join(side.html for side in (self.side, self.other) if side)
        words = [unescape(_UNPRINTED.sub(" ", _WITHIN_A_WORD.sub("", printed))), self.side.piece.name or ""]
        for key, value in card_data(self.card, defaults=False).items() if self.card else ():
            if key not in ("copies", "art", "sample") and value is not None:
                words += map(str, value) if isinstance(value, list) else [str(value)]
        return " ".join(dict.fromkeys(" ".join(words).split()))

    @property
    def bench(self) -> str:
        """What the page needs to measure it, as JSON, in millimetres."""
        size, shape = self.side.piece.size, self.side.piece.shape
        boxes = [
            [
                name,
                *(_mm(each) for each in (it.x, it.y, it.width, it.height)),
                it.rotate,
                _line(place.file, place.line) if place else "",
            ]
            for it, name, _, place in self.side.boxes or ()
        ]
        data: dict[str, object] = {
            "size": list(map(_mm, size)),
            "shape": shape,
            "bleed": _mm(STANDARD_BLEED),
            "safe": _mm(SAFE),
        }
        if shape == "hexagon":
            data["corners"] = [[list(map(_mm, at)) for at in hexagon(size, grown)] for grown in (0, -SAFE)]
        return json.dumps({**data, "boxes": boxes}, separators=(",", ":"))


def figures_of(sides: Sides) -> list[Figure]:
    figures, shared = [], dict[str, Figure]()
    for at, (front, back) in enumerate(zip(sides.fronts, sides.backs, strict=True)):
        figures.append(Figure(front, at, front.card, back))
        if sides.has_own_back(at):
            figures.append(Figure(back, at, front.card, front))
        elif back.is_back:
            shared.setdefault(back.look, Figure(back, at, None))
    return [*figures, *shared.values()]


def _mm(points: float) -> float:
    return round(points / MM, 2)


def _line(file: str, line: int | None) -> str:
    return f"{Path(file).name}:{line}" if line else ""
