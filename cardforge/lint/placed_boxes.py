"""Checks on a layout's boxes as they fall on each card: their places, their room and their files."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from cardforge.lint.art import file_fault, picture_fault
from cardforge.lint.hidden_text import hidden_texts
from cardforge.model import colors
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, nearest
from cardforge.model.layouts import repeats
from cardforge.model.layouts.automatic import COLORS, Automatic
from cardforge.model.layouts.components import Piece, back_of, layout_of, piece_of
from cardforge.model.layouts.outlines import depth
from cardforge.model.layouts.placing import OWN_ART, Placed, Placer
from cardforge.model.layouts.values import AMOUNT, NAMED_ICONS, CardValues, plain
from cardforge.model.look import FIGURES, Layout, is_font_file
from cardforge.model.sizes import MM, STANDARD_BLEED
from cardforge.system.icons.library import BUILT_IN, IconLibrary, icon_key
from cardforge.system.layouts import TEXT_BACK, picture_of, picture_of_back
from cardforge.system.picture_names import PictureFinder

#: A box that is out by less than this was only rounded.
_SLACK = 0.3 * MM
#: In points, as text is fitted.
_SMALLEST_TEXT, _ROUNDING = 6.0, 0.23
_DICE = re.compile(r"\d*d\d[\dd+-]*", re.IGNORECASE)
_CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))
_SIDES = ((0.5, 0), (0, 0.5), (1, 0.5), (0.5, 1))
#: Lint draws nothing, so any colour will do.
_STAND_INS = dict.fromkeys(COLORS, "gray") | {"auto.back": "Back", "auto.credits": "Credits"}


def check_placed_boxes(deck: Deck, icons: IconLibrary, *, art: bool) -> list[Finding]:
    return _OnCards(deck, icons, art).findings()


def _room(placer: Placer, box: Placed, card: Card) -> Iterator[Finding]:
    """Whether a longer text fits is known only once it is set."""
    about, place = placer.about(box.index), placer.place_of(box.index)
    if box.repeat and repeats.cells(box)[0].width < min(repeats.SMALLEST, box.size or repeats.SMALLEST):
        message = f"{about} has no room for the {box.repeat} that {card.name} needs."
        remedy = "make the box larger, or print the number as text"
        yield Finding("error", "text-overflow", message, remedy, place, card.name)
    line = (box.min_size or min(box.size or _SMALLEST_TEXT, _SMALLEST_TEXT)) * box.line_height
    down, across = box.padding
    if box.kind == "text" and min(box.width - 2 * across, box.height - 2 * down - line + _ROUNDING) <= 0:
        message = f"{about} has no room for one line of text, on {card.name}."
        remedy = f"make it larger: a line needs {math.ceil(line / MM * 10) / 10} mm, inside any padding"
        yield Finding("error", "text-overflow", message, remedy, place, card.name)


class _OnCards:
    """Places each layout on each card that uses it. A box is checked once for each way that it falls."""

    def __init__(self, deck: Deck, icons: IconLibrary, art: bool) -> None:
        self._deck, self._icons, self._art = deck, icons, art
        self._finder = PictureFinder(deck.source)
        self._placers: dict[tuple[str, Piece], Placer] = {}
        self._seen: set[object] = set()

    def findings(self) -> list[Finding]:
        deck, found = self._deck, list[Finding]()
        for card in deck.designs:
            back = back_of(deck, card, piece := piece_of(deck, card))
            behind = TEXT_BACK if back.kind == "text" else back.value if back.kind == "layout" else ""
            # Drawing says if a card is too small for a bundled layout.
            for name in filter(deck.layouts.__contains__, (layout_of(deck, card, piece), behind)):
                found += self._layout(name, deck.layouts[name], card, piece)
            # The deck's own back is checked with its other files.
            path = picture_of_back(back, self._finder) if self._art and back.value != deck.back else None
            if path and self._new(path) and (fault := picture_fault(deck, back.value, path)):
                message = f'The back, "{back.value}", {fault[1]}.'
                found.append(Finding("error", fault[0], message, fault[2], back.place))
        found += [each for placer in self._placers.values() for each in placer.findings]
        return list(dict.fromkeys(found))

    def _new(self, *key: object) -> bool:
        known = len(self._seen)
        self._seen.add(key)
        return len(self._seen) > known

    def _layout(self, name: str, layout: Layout, card: Card, piece: Piece) -> Iterator[Finding]:
        if (name, piece) not in self._placers:
            self._placers[name, piece] = Placer(name, layout, piece.size)
        placer, automatic = self._placers[name, piece], Automatic(self._deck, card, piece, "1", _STAND_INS)
        values = CardValues(self._deck, card, layout.values, automatic)
        boxes = list(placer.place(values))
        if self._new("face", *map(id, boxes)):
            hidden = hidden_texts(placer, boxes, colors.rgb(_STAND_INS["auto.color"]))
            yield from (replace(each, card=card.name) for each in hidden if self._new(each))
        for box in boxes:
            yield from self._unknown_icons(placer, box, values)
            if self._new(id(box)):
                faults = [*self._place(placer, box, piece)] or [*_room(placer, box, card)]
                faults += self._content(placer, box, card)
                yield from (each for each in faults if self._new(each.code, each.place, piece, box.image))

    def _place(self, placer: Placer, box: Placed, piece: Piece) -> Iterator[Finding]:
        about, place = placer.about(box.index), placer.place_of(box.index)
        points = [
            box.turned(box.x + box.width * across, box.y + box.height * down) for across, down in _CORNERS
        ]
        xs, ys = zip(*points, strict=True)
        past = {"left": -min(xs), "top": -min(ys), "right": max(xs) - piece.size.width}
        past["bottom"] = max(ys) - piece.size.height
        side = max(past, key=past.__getitem__)
        card = f"the {piece.size} card" + (f" of {piece.name}" if piece.name else "")
        if min(xs) >= piece.size.width or min(ys) >= piece.size.height or max(xs) < 0 or max(ys) < 0:
            remedy = "mend its x and y, which are from the card's top left"
            yield Finding("error", "box-off-card", f"{about} lies wholly off {card}.", remedy, place)
        elif past[side] > _SLACK + STANDARD_BLEED * (box.kind in ("shape", "image")) and not box.bleed:
            message = f"{about} runs {past[side] / MM:.1f} mm past the {side} edge of {card}."
            remedy = "move it in or make it smaller; if it is meant to hang off, add bleed: true"
            yield Finding("warning", "box-off-card", message, remedy, place)
        elif piece.shape != "rectangle" and box.kind in ("text", "icon") and not box.bleed:
            middles = (
                box.turned(box.x + box.width * across, box.y + box.height * down) for across, down in _SIDES
            )
            if min(depth(piece.shape, piece.size, *point) for point in middles) < -_SLACK:
                message = f"{about} runs outside the {piece.shape} that {card} is cut to."
                yield Finding("warning", "box-off-card", message, "move it in or make it smaller", place)

    def _unknown_icons(self, placer: Placer, box: Placed, values: CardValues) -> Iterator[Finding]:
        cells = (plain(values.shown(inside)) for inside in NAMED_ICONS.findall(box.text))
        listed = (name for cell in cells for name in self._icons.listed_in(cell))
        names = [name for name in listed if not AMOUNT.fullmatch(name) and not _DICE.fullmatch(name)]
        for name in [box.icon.strip("{}")] if box.kind == "icon" else names:
            key, own = icon_key(name), self._icons.icons
            if not self._icons.draws(name) and self._new(placer.name, box.index, key):
                close = nearest(key[:80], [*own, *BUILT_IN, *FIGURES], 0.7)
                remedy = f'did you mean "{close}"?' if close else "add it under icons"
                about, card = placer.about(box.index), values.card.name
                message = f'{about} asks for the icon "{name[:80]}" on {card}, and there is none.'
                yield Finding("error", "unknown-icon", message, remedy, placer.place_of(box.index, box.kind))

    def _content(self, placer: Placer, box: Placed, card: Card) -> Iterator[Finding]:
        about = placer.about(box.index)
        if box.kind == "image" and box.shape not in ("", "rectangle", "circle"):
            message, remedy = f"{about} cuts a picture to a {box.shape}.", "use rectangle or circle"
            yield Finding("error", "bad-box", message, remedy, placer.place_of(box.index, "shape"))
        if len({paint.opacity for paint in box.fill}) > 1 and box.shape not in ("", "rectangle"):
            message, remedy = f"{about} fades a {box.shape} away.", "use a rectangle, or one opacity"
            yield Finding("error", "bad-box", message, remedy, placer.place_of(box.index, "fill"))
        if self._art and box.kind == "image" and box.image != OWN_ART:
            path = picture_of(self._deck, card, box, self._finder)
            if self._new(path) and (fault := picture_fault(self._deck, box.image, path)):
                start, place, _ = placer.about_picture(box, card)
                yield Finding("error", fault[0], f"{start} {fault[1]}.", fault[2], place)
        font = self._deck.source.folder / box.font if self._art and is_font_file(box.font) else None
        if font and self._new(font) and (fault := file_fault(self._deck, box.font, font)):
            message = f'{about}: the font "{box.font}" {fault[1]}.'
            yield Finding("error", fault[0], message, fault[2], placer.place_of(box.index, "font"))
