"""A layout's boxes as they fall on one card: each key chosen, filled in and read."""

import math
import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from typing import Any, Literal

from cardforge.model.cards import Card
from cardforge.model.colors import Rgb
from cardforge.model.findings import Finding, Place
from cardforge.model.layouts.settings import Paint, Stroke, read_setting
from cardforge.model.layouts.values import PLACEHOLDER, CardValues, SettingError, name_of
from cardforge.model.look import Box, Layout, Setting
from cardforge.model.sizes import Size

Kind = Literal["text", "image", "icon", "shape"]
KINDS: tuple[Kind, ...] = ("text", "image", "icon", "shape")
NEVER_DEFAULTS = ("name", "when", "text", "image", "icon", "repeat")
#: As a box's `image`, the card's own art, which is named from the card's file and not from the deck's.
OWN_ART = "{{ art }}"

_EXTENT = ("width", "height")
_BLACK = (0.0, 0.0, 0.0)
_ART = re.compile(r"\{\{\s*(?:card\.)?art\s*\}\}", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Placed:
    """Lengths are points, from the trimmed card's top left. `text` still has its placeholders."""

    #: Its place among the layout's boxes.
    index: int
    kind: Kind
    x: float
    y: float
    width: float
    height: float
    text: str = ""
    image: str = ""
    shape: str = ""
    icon: str = ""
    repeat: int | None = None
    rotate: float = 0
    opacity: float = 1
    bleed: bool | None = None
    fill: tuple[Paint, ...] = ()
    border: Stroke | None = None
    radius: float = 0
    color: Rgb = _BLACK
    outline: Stroke | None = None
    font: str = "text"
    size: float | None = None
    min_size: float | None = None
    bold: bool = False
    italic: bool = False
    align: str = ""
    valign: str = ""
    line_height: float = 1.2
    letter_spacing: float = 0
    #: At the top and foot, and at the sides.
    padding: tuple[float, float] = (0, 0)
    gap: float | None = None
    fit: str = ""
    focus: tuple[float, float] | None = None

    def grown(self, left: float, top: float, right: float, low: float) -> "Placed":
        width, height = self.width + left + right, self.height + top + low
        return replace(self, x=self.x - left, y=self.y - top, width=width, height=height)

    def turned(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the box lies once the box is rotated."""
        across, down = self.x + self.width / 2, self.y + self.height / 2
        cosine, sine = math.cos(math.radians(self.rotate)), math.sin(math.radians(self.rotate))
        x, y = x - across, y - down
        return across + x * cosine - y * sine, down + x * sine + y * cosine


def kind_of(box: Box) -> Kind | None:
    """A box with only a fill or a border is a rectangle."""
    given = (kind for kind in KINDS if getattr(box, kind) is not None)
    return next(given, "shape" if box.fill or box.border or box.outline else None)


def box_name(box: Box, index: int) -> str:
    """Its own name, or else its number and what it shows."""
    kind = kind_of(box)
    shown = getattr(box, kind) if kind else None
    if isinstance(shown, str) and (found := PLACEHOLDER.search(shown)):
        shown = found[1]
    words = " ".join(shown.split())[:24] if isinstance(shown, str) else kind
    return box.name or (f"{index + 1} ({words})" if words else str(index + 1))


def settings_of(layout: Layout, box: Box) -> dict[str, Setting]:
    """The defaults are for text, whose size or outline would spoil a shape. An icon takes their colour."""
    kind = kind_of(box)
    shared = (
        (key, value)
        for key, value in layout.defaults
        if key not in NEVER_DEFAULTS and (kind == "text" or (kind, key) == ("icon", "color"))
    )
    return {key: value for key, value in (*shared, *box) if value is not None and key not in ("name", "when")}


class Placer:
    """One layout on one size of card. Most boxes are the same on most cards, and are read once."""

    def __init__(self, name: str, layout: Layout, size: Size) -> None:
        self.name, self.layout, self._size = name, layout, size
        self._settings = [settings_of(layout, box) for box in layout.boxes]
        self._varying = [
            [key for key, each in settings.items() if isinstance(each, dict) or "{{" in str(each)]
            for settings in self._settings
        ]
        self._placed: dict[tuple[int, tuple[str, ...]], Placed | None] = {}
        #: By box, key and fault, so that one slip is said once and not for every card.
        self._findings: dict[tuple[int, str, str], Finding] = {}

    @property
    def findings(self) -> list[Finding]:
        return list(self._findings.values())

    def about(self, index: int) -> str:
        return f"Box {box_name(self.layout.boxes[index], index)} of the layout {self.name}"

    def place_of(self, index: int, *key: str) -> Place | None:
        inherited = key and getattr(self.layout.boxes[index], key[0]) is None
        if inherited and getattr(self.layout.defaults, key[0]) is not None:
            return self.layout.origin.of("defaults", *key)
        return self.layout.origin.of("boxes", index, *key)

    def about_picture(self, box: Placed, card: Card) -> tuple[str, Place | None, str | None]:
        """The start of a sentence about an image box's picture, its place, and the card that it is of."""
        if box.image == OWN_ART:
            return f'The art of {card.name}, "{card.art}",', card.origin.of("art"), card.name
        return f'{self.about(box.index)}: the picture "{box.image}"', self.place_of(box.index, "image"), None

    def place(self, values: CardValues) -> Iterator[Placed]:
        """Without the boxes that have nothing to show on this card, or a fault."""
        for index, box in enumerate(self.layout.boxes):
            key, texts = "when", []
            try:
                if box.when is not None and not values.holds(box.when):
                    continue
                for key in self._varying[index]:
                    texts.append(_text_of(key, self._settings[index][key], values))
                    self._note_unlisted(index, key, values)
            except SettingError as fault:
                self._note(index, key, fault, values)
                continue
            if (known := (index, tuple(texts))) not in self._placed:
                self._placed[known] = self._read(index, texts, values)
            if placed := self._placed[known]:
                yield placed

    def _read(self, index: int, texts: list[str], values: CardValues) -> Placed | None:
        given = self._settings[index] | dict(zip(self._varying[index], texts, strict=True))
        kind, read = kind_of(self.layout.boxes[index]), dict[str, Any]()
        if kind is None or "" in (str(given.get(key, key)).strip() for key in (kind, "repeat")):
            return None
        for key, text in given.items():
            try:
                if str(text).strip():
                    read[key] = read_setting(key, str(text), self._size)
            except SettingError as fault:
                self._note(index, key, fault, values)
                return None
        box = Placed(index, kind, **_framed(_painted(kind, read, given.keys()), self._size))
        # Text with no room is an error, and anything else that has none is simply not there.
        return box if kind == "text" or box.shape == "line" or 0 not in map(read.get, _EXTENT) else None

    def _note(self, index: int, key: str, fault: SettingError, values: CardValues) -> None:
        """A fault that comes from a card's own value, or from a named one, is reported at that value."""
        card, setting = values.card, self._settings[index].get(key)
        sources = values.sources(setting)
        columns = [name for name in sources if (name,) in card.origin.keys]
        named = (
            holder.origin.of("values", written)
            for name in reversed(sources)
            for holder in (self.layout, values.deck)
            for written in holder.values
            if name_of(written) == name and ("values", written) in holder.origin.keys
        )
        place = card.origin.of(columns[0]) if columns else next(named, self.place_of(index, key))
        message = f"{self.about(index)}: {key} {fault.problem}{f', on {card.name}' if columns else ''}."
        finding = Finding("error", fault.code, message, fault.remedy, place, card.name if columns else None)
        self._findings.setdefault((index, key, fault.problem), finding)

    def _note_unlisted(self, index: int, key: str, values: CardValues) -> None:
        while values.unlisted:
            (column, text), card = values.unlisted.popitem(), values.card
            message = f'{self.about(index)} lists no {key} for the {column} "{text[:60]}", on {card.name}.'
            remedy = "mend its spelling, add it to the layout's choices, or give them an else"
            place = card.origin.of(column.lower())
            finding = Finding("warning", "no-choice", message, remedy, place, card.name)
            self._findings.setdefault((-1, column, text), finding)


def _painted(kind: Kind, read: dict[str, Any], given: Set[str]) -> dict[str, Any]:
    """`given` also has the keys that are empty on this card."""
    if kind != "text":
        read |= {"border": read.get("border") or read.get("outline"), "outline": None}
    elif read.get("shape", "rectangle") != "rectangle":
        # The top left of a circle or a star is outside it.
        read = {"align": "center", "valign": "middle"} | read
    if kind == "shape" and not given & {"fill", "border", "outline"}:
        read["fill"] = (Paint(read.get("color", _BLACK)),)
    if read.get("shape") == "line" and (fill := read.pop("fill", ())):
        read["border"] = read.get("border") or Stroke(0.5, fill[0].color)
    return read


def _framed(read: dict[str, Any], card: Size) -> dict[str, Any]:
    if read.get("shape") == "line":
        read.setdefault("width" if "height" in read else "height", 0.0)
    x, y = read.get("x", 0.0), read.get("y", 0.0)
    width, height = max(read.get("width", card.width - x), 0), max(read.get("height", card.height - y), 0)
    return read | quarter_turned(read.get("rotate", 0), x, y, width, height)


def quarter_turned(rotate: float, x: float, y: float, width: float, height: float) -> dict[str, float]:
    """A box that is turned a quarter is written with the place that it then has. This converts either way."""
    if rotate % 180 == 90:
        x, y, width, height = x + (width - height) / 2, y + (height - width) / 2, height, width
    return {"x": x, "y": y, "width": width, "height": height}


def _text_of(key: str, setting: Setting, values: CardValues) -> str:
    chosen = values.chosen(setting)
    if key == "image" and _ART.fullmatch(chosen):
        return OWN_ART if values.card.art else ""
    filled = values.filled(chosen)
    if key in _EXTENT and chosen and not filled:
        # A bar as long as an empty cell must not reach across the card.
        return "0"
    return chosen if key == "text" and filled else filled
