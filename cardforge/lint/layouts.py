"""Checks on layouts and components: their names, their keys and their values."""

import re
from collections.abc import Iterator
from itertools import pairwise

from cardforge.lint.placed_boxes import check_placed_boxes
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, nearest
from cardforge.model.layouts.automatic import AUTOMATIC_NAMES
from cardforge.model.layouts.components import piece_of, spelt_layout
from cardforge.model.layouts.mentions import mentions
from cardforge.model.layouts.placing import NEVER_DEFAULTS, Placer, kind_of, settings_of
from cardforge.model.layouts.settings import read_setting
from cardforge.model.layouts.values import (
    CARD_NAMES,
    DECK_NAMES,
    SettingError,
    name_of,
)
from cardforge.model.look import BUNDLED_LAYOUTS, outcomes
from cardforge.model.sizes import CARD_SIZES
from cardforge.model.wording import listing, suggestion
from cardforge.system.icons.library import IconLibrary

_ONLY_FOR = {
    **dict.fromkeys(("font", "min_size", "bold", "italic", "line_height", "letter_spacing"), ("text",)),
    **dict.fromkeys(("size", "align", "valign"), ("text", "icon", "repeat")),
    **dict.fromkeys(("fit", "focus"), ("image",)),
    "color": ("text", "icon", "shape"),
    "padding": ("text", "icon"),
    "gap": ("repeat",),
}


def check_layouts(deck: Deck, icons: IconLibrary, *, art: bool) -> list[Finding]:
    """Without `art`, pictures are left for drawing to check."""
    found = [*_unknown_layouts(deck), *_unknown_fields(deck), *_empty_components(deck)]
    for name, layout in deck.layouts.items():
        found += _fixed_values(Placer(name, layout, CARD_SIZES["poker"]), _columns(deck))
    said = {finding.place for finding in found}
    on_cards = check_placed_boxes(deck, icons, art=art)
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
    for about, place, names, layout, fault, tests in mentions(deck):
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
            for before, test in pairwise(tests):
                if before.sign == "=" and (test.name, test.sign) == (name, "") and not close:
                    remedy = f"if it is another {before.name}, write or {before.name} = {name[:80]}"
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
