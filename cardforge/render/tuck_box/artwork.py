"""What is printed on each panel of a box, in the deck's look."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from textwrap import shorten
from unicodedata import east_asian_width

from PIL import ImageStat

from cardforge.model.deck import Deck
from cardforge.model.layouts.automatic import version_mark
from cardforge.model.sizes import MM, Size
from cardforge.render.cards.faces import Face
from cardforge.render.cards.raster import rasterise
from cardforge.render.color import Color, legible
from cardforge.render.drawings.back import medallion, tracery
from cardforge.render.theme import theme_of
from cardforge.render.tuck_box.canvas import Canvas, Spot
from cardforge.render.tuck_box.labels import Label
from cardforge.render.tuck_box.net import Panel, TuckBox
from cardforge.render.vector.paths import Point, chamfered, circle, petal
from cardforge.render.vector.pen import Pen

#: So that a side reads downwards, and the top reads from the front.
_TURNS = {"side": 90, "top": 180}
#: The width of a poker deck's front, for which the sizes here are given.
_USUAL_WIDTH = 66 * MM
_FAN_DEGREES = 13
_SENTENCE_END = re.compile(r"[.!?…](?=\s)|[。！？]")


@dataclass(frozen=True)
class Showing:
    """What a box says and shows of its contents, besides the deck's own keys."""

    #: Such as "54 cards".
    contents: str
    #: Such as "2 to 5 players", or empty.
    players: str
    #: A line for each game, if there are several.
    games: tuple[str, ...]
    #: What the icons' licences ask for.
    credits: str
    cards: Sequence[Face]
    #: None unless the designer made it.
    back: Face | None


class Artwork:
    def __init__(self, deck: Deck, box: TuckBox, showing: Showing) -> None:
        self._deck, self._box, self._showing, self._theme = deck, box, showing, theme_of(deck)
        self._scale = min(box.walls.width, box.walls.height * 0.8) / _USUAL_WIDTH
        livery = self._theme.livery(0)
        self._line = livery.trim if self._theme.low_ink else None
        #: The colour of the whole piece.
        self.ground = _edge_color(showing.back) if showing.back and not self._line else livery.plate
        self._ink = legible(self.ground, livery.on_plate, livery.plate)
        self._trim = self._ink if showing.back else livery.metal
        self._heading = legible(self.ground, self._trim, self._ink)
        self._lit = self.ground.mix(livery.frame, 0.85 if livery.frame.luminance < 0.3 else 0.5)
        #: Seen on the ground, and faint enough to stay on the finished box.
        self.fold_color = self.ground.mix(self._ink, 0.6)

    def canvas(self, panel: Panel, origin: Point) -> Canvas:
        turn, size = _TURNS.get(panel.part, 0), Size(panel.width, panel.height)
        middle = Spot(origin[0] + panel.x + size.width / 2, origin[1] + panel.y + size.height / 2, turn)
        canvas = Canvas(middle, size.turned() if turn == 90 else size, Pen(self._line))
        if panel.part == "front":
            self._front(canvas)
        elif panel.part == "back":
            self._back(canvas)
        else:
            self._spine(canvas, self._facts if panel.part == "side" else version_mark(self._deck))
        return canvas

    @property
    def _facts(self) -> str:
        return " · ".join(filter(None, (self._showing.contents, self._showing.players)))

    def _name(self, room: Size, size: float) -> Label:
        """A little smaller, if that keeps it to one line."""
        name = self._deck.name
        if 0.7 * size < (on_one_line := room.width * 0.98 / max(_ems(name), 1)) < size:
            size = on_one_line
        shorter = tuple(_start(name, most) for most in (60, 40, 24, 12) if most < len(name))
        return Label(name, room, size, self._heading, "name", title=True, shorter=shorter)

    def _field(self, canvas: Canvas, inset: float, corner: float = 6) -> str:
        x, y = (side / 2 - inset for side in canvas.size)
        return chamfered(-x, -y, 2 * x, 2 * y, corner * self._scale)

    def _frame(self, canvas: Canvas, inset: float) -> None:
        """It is plain round a designer's own back."""
        pen, scale = canvas.pen, self._scale
        pen.stroke(self._field(canvas, inset), self._trim, 0.9 * scale)
        if not self._showing.back:
            pen.beads(self._field(canvas, inset + 2.6 * scale, 4.8), self._trim, 0.7 * scale, 2.5 * scale)

    def _front(self, canvas: Canvas) -> None:
        (width, height), pen, scale, back = canvas.size, canvas.pen, self._scale, self._showing.back
        (radius, deep), inset = self._box.notch, 8 * scale
        top, foot = deep - height / 2 + 9 * scale, height / 2 - inset - 9 * scale
        title, facts = (foot - top) * (0.17 if back else 0.23), max(20 * scale, 12)
        room = Size(width - 2 * inset - 20 * scale, foot - facts - top - title - 8 * scale)
        middle = top + title + 4 * scale + room.height / 2
        field = self._field(canvas, inset)
        if not back and not self._line:
            with pen.inside(field), pen.at(0, middle):
                pen.glow(min(room) * 0.3, math.hypot(width, height) * 0.45, self._lit, self.ground)
                tracery(pen, min(room) * 0.72, self._lit.mix(self._trim, 0.03))
        self._frame(canvas, inset)
        # The frame dips round the thumb notch.
        dip = circle(0, deep - radius - height / 2, radius + 5 * scale)
        with pen.inside(self._field(canvas, 0, 0)):
            pen.solid(dip, self.ground)
        with pen.inside(field):
            pen.stroke(dip, self._trim, 0.9 * scale)
        if back:
            canvas.cards.append((back, Spot(0, middle, 0, _fitted(back.size, room)), self._trim))
        else:
            with pen.at(0, middle, min(room) * 0.96 / 120):
                medallion(pen, self._theme)
            x, y = (side / 2 - inset - 6.6 * scale for side in canvas.size)
            with pen.around(2), pen.mirrored(), pen.at(x, y, scale, -45), pen.around(3, -36, 36):
                pen.fill(petal(0, 11, 3), self._trim, self.ground, 0.4)
        canvas.write(self._name(Size(room.width, title), 25 * scale), y=top + title / 2)
        words = "\n".join(filter(None, (self._facts, version_mark(self._deck))))
        key = "version" if self._deck.version else ""
        label = Label(words, Size(room.width - 14 * scale, facts), 7.5 * scale, self._ink, key)
        canvas.write(replace(label, shorter=(self._facts, self._showing.contents)), y=foot - facts / 2)

    def _back(self, canvas: Canvas) -> None:
        (width, height), scale, deck, showing = canvas.size, self._scale, self._deck, self._showing
        inset = 8 * scale
        self._frame(canvas, inset)
        wide, foot = width - 2 * inset - 18 * scale, height / 2 - inset - 7 * scale
        top, description = -foot + 3 * scale, (deck.description or "").strip()
        small = "\n".join(filter(None, (deck.copyright, showing.credits)))
        facts = "\n".join((showing.contents, *showing.games) if showing.games else (self._facts,))
        starts = _starts(description)
        blocks = (
            (Label(small, Size(wide, 0), 5.5 * scale, self._ink, "copyright"), 0.2),
            (Label(facts, Size(wide, 0), 7.5 * scale, self._heading, "games" if showing.games else ""), 0.25),
            (
                Label(
                    description, Size(wide, 0), 8 * scale, self._ink, "description", rich=True, shorter=starts
                ),
                0.4,
            ),
        )
        for label, share in blocks:
            if label.words:
                tall = min(_height(label), (height - 2 * inset) * share)
                canvas.write(replace(label, room=Size(wide, tall)), y=foot - tall / 2)
                foot -= tall + 3 * scale
        if foot - top > wide:
            title = min(foot - top - 0.8 * wide, 44 * scale)
            canvas.write(self._name(Size(wide, title), 18 * scale), y=top + title / 2)
            top += title
        self._fan(canvas, Size(wide, foot - top - 2 * scale), (top + foot) / 2 - scale)

    def _fan(self, canvas: Canvas, room: Size, middle: float) -> None:
        """The first card lies on top, in the middle."""
        cards = self._showing.cards
        if not cards or room.height < 12 * MM:
            return
        (width, height), places = cards[0].size, ((0,), (0.5, -0.5), (0, 1, -1))[len(cards) - 1]
        # Landscape cards are spread downwards, where there is more room for them.
        spots = [
            Spot(at * width * 0.1, at * height * 0.55, at * _FAN_DEGREES / 3)
            if width > height
            else Spot(at * width * 0.5, (abs(at) - 0.8) * width * 0.07, at * _FAN_DEGREES)
            for at in places
        ]
        reaches = [_reach(spot, cards[0].size) for spot in spots]
        zoom = _fitted(Size(*(2 * max(side) for side in zip(*reaches, strict=True))), room)
        for face, (x, y, turn, _) in reversed(list(zip(cards, spots, strict=True))):
            canvas.cards.append((face, Spot(x * zoom, middle + y * zoom, turn, zoom), self._trim))

    def _spine(self, canvas: Canvas, more: str) -> None:
        """A thin one has only the name, and no frame."""
        (long, thick), scale = canvas.size, self._scale
        inset = 8 * scale if thick > 24 * MM * scale else 4 * scale if thick > 13 * MM * scale else 0
        if inset:
            self._frame(canvas, inset)
        room = Size(
            long - 2 * inset - 20 * scale,
            thick - 2 * inset - (10 * scale if inset else max(2 * MM, thick * 0.35)),
        )
        sign = min(room.height * 0.8, room.width * 0.16)
        if inset and not self._showing.back and long > 1.1 * self._box.walls.width:
            with canvas.pen.mirrored(), canvas.pen.at((room.width - sign) / 2, 0, sign / 120):
                medallion(canvas.pen, self._theme)
            room = Size(room.width - 2 * (sign + 5 * scale), room.height)
        under = 11 * scale if more and room.height > 30 * scale else 0
        tall = min(room.height - under, 44 * scale)
        name = self._name(Size(room.width, tall), min(tall * 0.9, 18 * scale))
        name = replace(name, room=Size(room.width, min(tall, _height(name))))
        canvas.write(name, y=-under / 2)
        if under:
            canvas.write(Label(more, Size(room.width, under), 7 * scale, self._ink), y=name.room.height / 2)


def _fitted(size: Size, room: Size) -> float:
    return min(room.width / size.width, room.height / size.height)


def _reach(spot: Spot, card: Size) -> Point:
    """How far a card's corners lie from the origin, across and down."""
    lean = math.radians(abs(spot.turn))
    wide, tall = (one * math.cos(lean) + other * math.sin(lean) for one, other in (card, card.turned()))
    return abs(spot.x) + wide / 2, abs(spot.y) + tall / 2


def _ems(line: str) -> float:
    return sum(1.0 if east_asian_width(letter) in "WF" else 0.5 for letter in line)


def _height(label: Label) -> float:
    """A guess, on the generous side. Words that need more are shrunk."""
    size = max(label.size, 5)
    lines = sum(math.ceil(_ems(line) * size / label.room.width) for line in label.words.split("\n"))
    return size * (0.2 + 1.25 * lines)


def _starts(text: str) -> tuple[str, ...]:
    """Ever shorter, and in whole sentences where there are any."""
    ends = [found.end() for found in _SENTENCE_END.finditer(text)]
    lengths = (most for most in (600, 450, 320, 200, 100, 50) if most < len(text))
    starts = (
        text[: max((end for end in ends if end <= most), default=0)] or _start(text, most) for most in lengths
    )
    return tuple(dict.fromkeys(starts))


def _start(text: str, most: int) -> str:
    return shorten(text, most, placeholder="…") if " " in text[: most - 1].strip() else text[: most - 1] + "…"


def _edge_color(back: Face) -> Color:
    """That of its border, so that the box matches a back whose colours the deck does not list."""
    picture = rasterise(back, 36)
    border = picture.convert("L").point(lambda _: 255)
    border.paste(0, (2, 2, picture.width - 2, picture.height - 2))
    return Color(*(part / 255 for part in ImageStat.Stat(picture, border).median))
