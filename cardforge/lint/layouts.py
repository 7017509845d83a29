"""Checks on layouts and components: their names, their values, and where their boxes fall."""

import math
import re
from collections.abc import Iterator

from cardforge.lint.art import file_fault, picture_fault
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, nearest
from cardforge.model.layouts import repeats
from cardforge.model.layouts.automatic import AUTOMATIC_NAMES, COLORS, Automatic
from cardforge.model.layouts.components import Piece, back_of, layout_of, piece_of, spelt_layout
from cardforge.model.layouts.mentions import mentions
from cardforge.model.layouts.outlines import depth
from cardforge.model.layouts.placing import NEVER_DEFAULTS, OWN_ART, Placed, Placer, kind_of, settings_of
from cardforge.model.layouts.settings import read_setting
from cardforge.model.layouts.values import (
    AMOUNT,
    CARD_NAMES,
    DECK_NAMES,
    NAMED_ICONS,
    CardValues,
    SettingError,
    icon_names,
    name_of,
)
from cardforge.model.look import BUNDLED_LAYOUTS, FIGURES, Layout, is_font_file, outcomes
from cardforge.model.sizes import CARD_SIZES, MM, STANDARD_BLEED
from cardforge.model.wording import listing, suggestion
from cardforge.system.icons.library import BUILT_IN, IconLibrary, icon_key
from cardforge.system.layouts import TEXT_BACK, picture_of, picture_of_back
from cardforge.system.picture_names import PictureFinder

#: A box that is out by less than this was only rounded.
_SLACK = 0.3 * MM
#: In points, as text is fitted.
_SMALLEST_TEXT, _ROUNDING = 6.0, 0.23
_ONLY_FOR = {
    **dict.fromkeys(("font", "min_size", "bold", "italic", "line_height", "letter_spacing"), ("text",)),
    **dict.fromkeys(("size", "align", "valign"), ("text", "icon", "repeat")),
    **dict.fromkeys(("fit", "focus"), ("image",)),
    "color": ("text", "icon", "shape"),
    "padding": ("text", "icon"),
    "gap": ("repeat",),
}
_DICE = re.compile(r"\d*d\d[\dd+-]*", re.IGNORECASE)
_CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))
_SIDES = ((0.5, 0), (0, 0.5), (1, 0.5), (0.5, 1))
#: Lint draws nothing, so any colour will do.
_STAND_INS = dict.fromkeys(COLORS, "gray") | {"auto.back": "Back", "auto.credits": "Credits"}


def check_layouts(deck: Deck, icons: IconLibrary, *, art: bool) -> list[Finding]:
    """Without `art`, pictures are left for drawing to check."""
    found = [*_unknown_layouts(deck), *_unknown_fields(deck), *_empty_components(deck)]
    for name, layout in deck.layouts.items():
        found += _fixed_values(Placer(name, layout, CARD_SIZES["poker"]), _columns(deck))
    said = {finding.place for finding in found}
    on_cards = _OnCards(deck, icons, art).findings()
    return found + [
        finding for finding in on_cards if finding.place not in said or finding.code != "bad-value"
    ]


def _columns(deck: Deck) -> set[str]:
    return {*CARD_NAMES, *map(name_of, (*deck.fields, *deck.values))}


def _unknown_layouts(deck: Deck) -> Iterator[Finding]:
    known = [*BUNDLED_LAYOUTS, *deck.layouts]
    named = [(deck.layout, deck.origin.of("layout"), None)]
    for name, part in deck.components.items():
        if part.layout:
            named.append((part.layout, deck.origin.of("components", name, "layout"), None))
    first = {card.layout: card for card in reversed(deck.designs) if card.layout}
    by_cards = [(name, card.origin.of("layout"), card.name) for name, card in first.items()]
    for name, place, card in (*named, *by_cards):
        if spelt_layout(deck, name) not in known:
            message = f'There is no layout "{name[:80]}".'
            yield Finding("error", "unknown-layout", message, suggestion(name[:80], known), place, card)


def _unknown_fields(deck: Deck) -> Iterator[Finding]:
    fields = {*deck.fields, *(key for card in deck.cards for key in card.fields)}
    shared = {*CARD_NAMES, *DECK_NAMES, *AUTOMATIC_NAMES, *map(name_of, (*fields, *deck.values))}
    for about, place, names, layout, fault in mentions(deck):
        if fault:
            yield Finding("error", fault.code, f"{about} {fault.problem}.", fault.remedy, place)
        own = set(map(name_of, layout.values)) if layout else set()
        for name in (name for name in names if name not in shared and name not in own and deck.source.whole):
            close = nearest(name[:80], sorted(shared | own), 0.7)
            have = f"; this deck has {listing(sorted(fields)[:12])}" if fields else ""
            remedy = (
                f'did you mean "{close}"?' if close else f"add that column, or declare it under fields{have}"
            )
            if re.fullmatch(r".+_\d+", name) and name.rpartition("_")[0] in shared | own:
                remedy = "{{ }} does no sums: work it out in a column, or for a length write {{ cost }} * 2mm"
            message = f'{about} asks for "{name[:80]}", and no card has such a field.'
            yield Finding("error", "unknown-field", message, remedy, place)


def _empty_components(deck: Deck) -> Iterator[Finding]:
    held = (
        {piece_of(deck, card).name for card in (*deck.cards, *deck.source.faulty)}
        if deck.components
        else set()
    )
    for name in (name for name in deck.components if name not in held and deck.source.whole):
        remedy = "check its where against the cards' values; a card goes in the first component that it fits"
        place = deck.origin.of("components", name, "where")
        yield Finding("warning", "empty-component", f"No card is in the component {name}.", remedy, place)


def _fixed_values(placer: Placer, columns: set[str]) -> Iterator[Finding]:
    """What is wrong with a layout whatever the card."""
    for key in (key for key in NEVER_DEFAULTS if getattr(placer.layout.defaults, key)):
        message = f"The defaults of the layout {placer.name} cannot give {key}."
        place = placer.layout.origin.of("defaults", key)
        yield Finding("error", "bad-box", message, "give it to each box that needs it", place)
    for index, box in enumerate(placer.layout.boxes):
        about, kinds = placer.about(index), [key for key in ("text", "image", "icon") if getattr(box, key)]
        if len(kinds) > 1:
            message, remedy = f"{about} has both {kinds[0]} and {kinds[1]}.", "make a box for each"
            yield Finding("error", "bad-box", message, remedy, placer.place_of(index))
        elif kind_of(box) is None and all(getattr(box, key) for key in box.model_fields_set):
            message, remedy = f"{about} shows nothing.", "give it a text, an image, a shape or an icon"
            yield Finding("error", "bad-box", message, remedy, placer.place_of(index))
        elif box.text and box.repeat:
            message, remedy = f"{about} repeats a text.", "write icon: NAME instead, with no braces"
            yield Finding("error", "bad-box", message, remedy, placer.place_of(index, "repeat"))
        elif kind_of(box):
            yield from _idle_keys(placer, index)
        for key, setting in settings_of(placer.layout, box).items():
            for text in (text for text in outcomes(setting) if "{{" not in text and "%" not in text):
                try:
                    read_setting(key, text, CARD_SIZES["poker"])
                except SettingError as fault:
                    message = f"{about}: {key} {fault.problem}."
                    meant = name_of(text) in columns
                    remedy = f'for the card\'s {text}, write "{{{{ {text} }}}}"' if meant else fault.remedy
                    yield Finding("error", fault.code, message, remedy, placer.place_of(index, key))


def _idle_keys(placer: Placer, index: int) -> Iterator[Finding]:
    box = placer.layout.boxes[index]
    uses = {kind_of(box), *["repeat"] * (box.repeat is not None)}
    for key, users in _ONLY_FOR.items():
        if getattr(box, key) is not None and not uses & set(users):
            message = f"{placer.about(index)}: {key} does nothing in a box with no {listing(users, 'or')}."
            yield Finding("warning", "idle-key", message, "remove it", placer.place_of(index, key))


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
            # The bundled layouts fit any card.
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
        for box in placer.place(values):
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
        listed = (
            name for inside in NAMED_ICONS.findall(box.text) for name in icon_names(values.shown(inside))
        )
        names = [name for name in listed if not AMOUNT.fullmatch(name) and not _DICE.fullmatch(name)]
        for name in [box.icon.strip("{}")] if box.kind == "icon" else names:
            key, own = icon_key(name), self._icons.icons
            if key not in own and key not in (*BUILT_IN, *FIGURES) and self._new(placer.name, box.index, key):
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
