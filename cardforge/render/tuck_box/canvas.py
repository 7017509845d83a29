"""A rectangle of the page to draw on: shapes first, then cards and words over them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import cos, radians, sin
from typing import NamedTuple

from cardforge.model.sizes import Size
from cardforge.render.cards.faces import Face
from cardforge.render.color import Color
from cardforge.render.tuck_box.labels import SIDE, Label
from cardforge.render.vector.paths import box
from cardforge.render.vector.pen import Pen
from cardforge.render.vector.shapes import outline

_CARD_CORNER = 0.05


class Spot(NamedTuple):
    """Where something's middle lies, and how it is turned clockwise and scaled."""

    x: float
    y: float
    turn: float = 0
    scale: float = 1

    def __str__(self) -> str:
        across, down = (part(radians(self.turn)) * self.scale for part in (cos, sin))
        return f"{across:.5f} {down:.5f} {-down:.5f} {across:.5f} {self.x:.3f} {self.y:.3f} cm "


@dataclass
class Canvas:
    """Its origin is its middle, and y runs down. `size` is as it is read."""

    spot: Spot
    size: Size
    pen: Pen = field(default_factory=Pen)
    #: Each with the colour of the line round it.
    cards: list[tuple[Face, Spot, Color]] = field(default_factory=list)
    labels: list[tuple[Label, Spot]] = field(default_factory=list)

    def write(self, label: Label, x: float = 0, y: float = 0) -> None:
        if label.words.strip():
            self.labels.append((label, Spot(x, y)))

    def operators(self, set_as: dict[Label, Face], name_of: Callable[[Face], str]) -> Iterator[str]:
        yield f"q {self.spot}q {self.pen.operators().decode()}Q\n"
        for face, spot, edge in self.cards:
            (width, height), cut, line = face.size, _cut(face), Pen()
            line.stroke(cut, edge, 0.6 / spot.scale)
            yield f"q {spot}1 0 0 -1 {-width / 2:.3f} {height / 2:.3f} cm "
            yield f"q {cut}W n 1 g {box(0, 0, width, height)}f 0 g {name_of(face)} Do Q "
            yield f"{line.operators().decode()}Q\n"
        for label, spot in self.labels:
            if label in set_as:
                yield f"q {spot}1 0 0 -1 {-SIDE / 2} {SIDE / 2} cm {name_of(set_as[label])} Do Q\n"
        yield "Q\n"


def _cut(face: Face) -> str:
    return outline(face.shape, 0, 0, *face.size, radius=min(face.size) * _CARD_CORNER)
