"""Findings from layout: text that overflows, missing glyphs and blurred art."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from textwrap import shorten

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, Place
from cardforge.model.wording import count, listing
from cardforge.render.cards.batches import LayoutNotes

#: Below this, art looks soft from a home printer.
SOFT_DPI = 200


def layout_findings(
    deck: Deck, notes_by_face: Iterable[tuple[Card | None, LayoutNotes]]
) -> Iterator[Finding]:
    """A card of None is the back."""
    borrowers: dict[str, list[tuple[Card | None, str]]] = {}
    for card, notes in notes_by_face:
        name, about = (card.name, card.name) if card else (None, "the back")
        for words in notes.overflowing:
            start = shorten(words, 44, placeholder="…") if " " in words[:40] else words[:40]
            message = f'Text on {about} does not fit, even at the smallest size: "{start}".'
            remedy = "shorten it, or choose a larger card_size"
            yield Finding("error", "text-overflow", message, remedy, _place(deck, card, words[:12]), name)
        if notes.missing:
            yield no_glyph(notes.missing, about, _place(deck, card, notes.missing[0]), name)
        if notes.dpi < SOFT_DPI - 0.5:
            yield low_resolution(deck, card, notes.dpi, "it will look blurred")
        for family, characters in notes.borrowed.items():
            borrowers.setdefault(family, []).append((card, characters))
    for family, uses in borrowers.items():
        card, characters = uses[0]
        others = f" and {count(len(uses) - 1, 'other card')}" if len(uses) > 1 else ""
        about = (card.name if card else "the back") + others
        yield from borrowed(
            {family: characters}, about, _place(deck, card, characters[0]), card.name if card else None
        )


def no_glyph(characters: str, about: str, place: Place | None, card: str | None = None) -> Finding:
    named = [
        (f'"{mark}" ' if mark.isprintable() else "")
        + f"(U+{ord(mark):04X} {unicodedata.name(mark, '')}".strip()
        + ")"
        for mark in characters[:4]
    ]
    more = [f"{len(characters) - 4} more"] if len(characters) > 4 else []
    message = f"No font has {listing([*named, *more], 'or')}, in {about}."
    remedy = "remove it, install a font that has it, or name one under fonts"
    return Finding("error", "missing-glyph", message, remedy, place, card)


def borrowed(
    families: Mapping[str, str], about: str, place: Place | None, card: str | None = None
) -> Iterator[Finding]:
    for family, characters in families.items():
        message = f'The deck\'s fonts lack "{characters[:8]}", in {about}, so the installed {family} is used.'
        remedy = "to print the same on every computer, name a font file that has them under fonts"
        yield Finding("note", "fallback-font", message, remedy, place, card)


def low_resolution(deck: Deck, card: Card | None, dpi: float, outcome: str) -> Finding:
    about = f'The art of {card.name}, "{card.art}",' if card else f'The back, "{deck.back}",'
    message = f"{about} has only {dpi:.0f} dpi at its printed size, so {outcome}."
    remedy = f"use a picture {300 / max(dpi, 0.1):.1f} times as wide and high, for 300 dpi"
    place = card.origin.of("art") if card else deck.origin.of("back")
    return Finding("warning", "low-resolution", message, remedy, place, card.name if card else None)


def _place(deck: Deck, card: Card | None, words: str) -> Place | None:
    """The line of the card's value that has these words, or else of its longest."""
    if card is None:
        return deck.origin.of("back")
    values = {**card.model_dump(), **card.fields}
    longest = max(values, key=lambda key: len(str(values[key] or "")) * (key != "fields"))
    return card.origin.of(next((key for key, value in values.items() if words in str(value)), longest))
