"""Findings from layout: text that overflows, missing glyphs and blurred art."""

import os
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from pathlib import Path
from textwrap import shorten

from cardforge.model.findings import Finding, Place
from cardforge.model.wording import count, listing
from cardforge.render.cards.batches import LayoutNotes
from cardforge.render.cards.face_html import FaceHtml
from cardforge.render.templating.assets import Assets

#: Below this, art looks soft from a home printer.
SOFT_DPI = 200


def layout_findings(
    assets: Assets, notes_by_face: Iterable[tuple[FaceHtml, LayoutNotes]]
) -> Iterator[Finding]:
    borrowers: dict[str, list[tuple[FaceHtml, str]]] = {}
    for face, notes in notes_by_face:
        name = face.card.name if face.card else None
        for words, box in zip_longest(notes.overflowing, notes.boxes):
            yield _overflow(face, words, box)
        if notes.missing:
            yield no_glyph(notes.missing, face.about, _place(face, notes.missing[0]), name)
        if notes.dpi < SOFT_DPI - 0.5:
            yield low_resolution(assets, face, notes, "it will look blurred")
        for family, characters in notes.borrowed.items():
            borrowers.setdefault(family, []).append((face, characters))
    for family, uses in borrowers.items():
        face, characters = uses[0]
        others = f" and {count(len(uses) - 1, 'other card')}" if len(uses) > 1 else ""
        name = face.card.name if face.card else None
        yield from borrowed({family: characters}, face.about + others, _place(face, characters[0]), name)


def _overflow(face: FaceHtml, words: str, number: int | None) -> Finding:
    start = shorten(words, 44, placeholder="…") if " " in words[:40] else words[:40]
    problem, remedy = "does not fit, even at the smallest size", "shorten it, or choose a larger card_size"
    if face.boxes and number is not None:
        box = [each for each in face.boxes if each.placed.kind == "text"][number]
        problem = f"does not fit box {box.name} of the layout {box.layout}, even at the smallest size"
        if box.place and box.place.line:
            remedy = f"shorten it, or give that box more room or a lower min_size, at {box.place}"
    elif face.boxes:
        problem, remedy = "runs off the card", "move its box further in"
    message, name = f'Text on {face.about} {problem}: "{start}".', face.card.name if face.card else None
    return Finding("error", "text-overflow", message, remedy, _place(face, words[:12]), name)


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


def low_resolution(assets: Assets, face: FaceHtml, notes: LayoutNotes, outcome: str) -> Finding:
    path, card = assets.art[notes.softest].path, face.card
    own = assets.deck.art_path(card) if card else None
    if card and own and (own == path or (face.art == notes.softest and not face.is_back)):
        about, place, name = f'The art of {card.name}, "{card.art}",', card.origin.of("art"), card.name
    else:
        shown = Path(os.path.relpath(path, assets.deck.source.folder)).as_posix()
        boxed = (
            box.place for box in face.boxes or () if Path(box.placed.image).stem.lower() == path.stem.lower()
        )
        about = f'The back, "{shown}",' if face.is_back and face.boxes is None else f'The picture "{shown}"'
        place, name = next(boxed, face.place or assets.deck.origin.place), None
    message = f"{about} has only {notes.dpi:.0f} dpi at its printed size, so {outcome}."
    remedy = f"use a picture {300 / max(notes.dpi, 0.1):.1f} times as wide and high, for 300 dpi"
    return Finding("warning", "low-resolution", message, remedy, place, name)


def _place(face: FaceHtml, words: str) -> Place | None:
    """The line of the card's value that has these words, or else of its longest."""
    if (card := face.card) is None:
        return face.place
    values = {**card.model_dump(), **card.fields}
    longest = max(values, key=lambda key: len(str(values[key] or "")) * (key != "fields"))
    return card.origin.of(next((key for key, value in values.items() if words in str(value)), longest))
