"""Any DECK argument to a Deck."""

import gc
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cardforge.model import limits
from cardforge.model.cards import BUILT_IN_TYPES, CARD_KEYS, FACE_KEYS, STATS, folded
from cardforge.model.deck import Deck, Source
from cardforge.model.findings import CardforgeError, Origin, Place, misuse, nearest, refusal
from cardforge.model.layouts.components import has_decks_layout, spelt_layout
from cardforge.model.layouts.mentions import mentions
from cardforge.model.layouts.values import CARD_NAMES, name_of
from cardforge.model.look import BUNDLED_LAYOUTS, Setting
from cardforge.model.wording import abridged, label, suggestion
from cardforge.sources import files, values
from cardforge.sources.card_parser import CardParser, type_of, undeclared
from cardforge.sources.card_types import deck_types, written_types
from cardforge.sources.entries import Draft, Reading
from cardforge.sources.header_words import FIELD_MARK
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.card_art import with_art
from cardforge.sources.read.deck_file import read_file
from cardforge.sources.read.layout_files import from_files, own_layouts, tidied
from cardforge.sources.read.renames import lost_by_keys
from cardforge.sources.read.rules_files import read_rules
from cardforge.sources.validation import keys_of, quoted, validated

_PLAIN = ReadOptions()


@contextmanager
def _gc_paused() -> Iterator[None]:
    """Reading makes many objects and keeps them all, so collecting garbage would only waste time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@_gc_paused()
def read_deck(source: str | Path, options: ReadOptions = _PLAIN) -> Deck:
    """Read all that can be read. Faults lie in `deck.source.findings`, unless they leave nothing to read."""
    path = files.locate(source)
    files.refuse_linked_deck_file(path)
    reading = Reading(ignored=dict.fromkeys(options.ignore, False))
    draft = read_file(path, options, reading)
    _refuse_unmet_ignores(reading)
    deck = _own_keys(draft, path, reading)
    deck = _with_rules(deck, Source(path, files.project_root(path)), reading)
    deck, layout_files = _with_layouts(deck, draft, options.layout, reading)
    fields = _declared_fields(deck, reading)
    types = deck_types(draft, deck, reading)
    known = {**_game_fields(deck, draft, fields), **fields}
    asked = {name for mention in mentions(deck) for name in mention.names}
    inferred = _inferred_fields(draft, deck, known, asked, reading)
    parser = CardParser(types, known | inferred, reading)
    for entry in draft.entries:
        parser.take(entry)
    size = sum(card.copies for card in parser.cards)
    if size > limits.CARDS:
        message = f"This deck has {size:,} cards, which passes the limit of {limits.CARDS:,}."
        raise refusal("limit", message, "lower the copies, or split the deck", deck.origin.of("cards"))
    order = {str(file): index for index, file in enumerate(reading.files)}
    found = sorted(dict.fromkeys(reading.findings), key=lambda f: (order.get(f.file or "", 0), f.line or 0))
    behind = Source(
        path=path,
        root=files.project_root(path),
        slug=slug_of(path),
        files=tuple(reading.files),
        findings=tuple(found),
        faulty=tuple(parser.faulty),
        whole=reading.whole,
        left_out=frozenset(reading.left_out),
        asked=frozenset(reading.asked),
        renamed=lost_by_keys(deck.model_copy(update={"types": types}), draft.entries) | reading.renamed,
        reading=options.as_keys(),
        dialects=reading.dialects,
        page=draft.page,
        rules=deck.source.rules,
        layouts=tuple(layout_files),
    )
    update: dict[str, Any] = {
        "cards": tuple(parser.cards),
        "types": types,
        "fields": fields | inferred,
        "source": behind,
    }
    update["labels"] = _labels(draft, types, fields | inferred, reading) | deck.labels
    update["values"] = _by_header(asked, {*known, *inferred}, reading) | deck.values
    deck = deck.model_copy(update=update)
    if options.layout and deck.designs and not any(map(partial(has_decks_layout, deck), deck.designs)):
        message = f"Every card has a layout of its own or its component's, so none would get {deck.layout}."
        raise misuse("unused-layout", message, "leave out --layout, and change layout in the deck instead")
    if deck.art or deck.components or any("{" in (card.art or "") for card in deck.cards):
        cards, lacking = with_art(deck)
        deck = deck.model_copy(
            update={"cards": cards, "source": replace(behind, findings=(*found, *lacking))}
        )
    return deck


def _refuse_unmet_ignores(reading: Reading) -> None:
    for header in (header for header, met in reading.ignored.items() if not met and reading.whole):
        known = list(reading.columns)[:30]
        remedy = suggestion(header, known) if known else "it is for the columns of a spreadsheet"
        raise misuse("unknown-column", f"There is no column {quoted(header)} for --ignore.", remedy)


def _with_layouts(deck: Deck, draft: Draft, layout: str | None, reading: Reading) -> tuple[Deck, list[Path]]:
    named = (entry.values.get(key) for entry in draft.entries for key in FACE_KEYS)
    deck = deck.model_copy(update={"layout": layout or deck.layout})
    found, paths = from_files(deck, (it.strip() for it in named if isinstance(it, str)), reading)
    deck = deck.model_copy(update={"layouts": deck.layouts | found})
    known = [*BUNDLED_LAYOUTS, *deck.layouts]
    if layout and spelt_layout(deck, layout) not in known:
        raise misuse("unknown-layout", f"There is no layout {quoted(layout)}.", suggestion(layout, known))
    return deck, paths


def _by_header(asked: set[str], fields: set[str], reading: Reading) -> dict[str, Setting]:
    """A layout may call a column by its header, though it was read as a key or is empty throughout."""
    columns = {name_of(header): key for header, key in reading.columns.items()}
    known = {*CARD_NAMES, *map(name_of, fields)}
    return {
        name: f"{{{{ {columns[name]} }}}}" if name_of(columns[name]) in known else ""
        for name in sorted(asked - known)
        if name in columns
    }


def _with_rules(deck: Deck, source: Source, reading: Reading) -> Deck:
    """The types of card that its games' rules list need not be declared again."""
    rules, types = read_rules(source, deck.games, reading.findings), list(deck.types)
    for name in filter(rules.__contains__, deck.games):
        from cardforge.rules.programs import declared_in

        known = {*map(folded, types), *BUILT_IN_TYPES}
        types += [folded(each) for each in declared_in(rules[name].text).types if folded(each) not in known]
    return deck.model_copy(update={"source": replace(source, rules=rules), "types": tuple(types)})


def _labels(
    draft: Draft, types: Sequence[str], fields: Mapping[str, str], reading: Reading
) -> dict[str, str]:
    """Headers and types print as they were typed, though their keys have lost case and punctuation."""
    typed = {name: words for name, words in written_types(draft).items() if name in types}
    typed |= {
        key: header.removesuffix(FIELD_MARK) for key, header in reading.headers.items() if key in fields
    }
    worded = {
        key: " ".join(values.CONTROL.sub("", words).replace("_", " ").lstrip(":").split())
        for key, words in typed.items()
    }
    labels = {key: label(words) if words.islower() else words for key, words in worded.items()}
    return {key: words for key, words in labels.items() if words and words != label(key)}


def _stem(path: Path) -> str:
    return Path(os.path.abspath(path)).parent.name if path.stem == "deck" else path.stem


def name_of_file(path: Path) -> str:
    """The name of a deck that gives none."""
    return values.CONTROL.sub("?", values.tidy(_stem(path))) or "Deck"


def slug_of(path: Path) -> str:
    slug = re.sub(r'[\x00-\x1f\ud800-\udfff<>:"/\\|?*]+', "-", _stem(path)).strip(". ")
    slug = slug[:80].encode()[:200].decode(errors="ignore") or "deck"
    return f"{slug}-deck" if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", slug) else slug


def _own_keys(draft: Draft, path: Path, reading: Reading) -> Deck:
    origin = draft.origin if draft.origin.place else Origin(Place(str(path)))
    given = {}
    known = ["format", *keys_of(Deck)]
    for key, value in draft.values.items():
        if key not in known:
            message = f"A deck has no key {quoted(key)}."
            severity: Any = "warning" if draft.bare else "error"
            reading.add(severity, "unknown-key", message, suggestion(key[:80], known), origin.of(key))
        elif value is not None:
            given[key] = tidied(value, origin.of(key))
    if isinstance(given.get("games"), str):
        given["games"] = [name.strip() for name in given["games"].split(",")]
    if isinstance(given.get("games"), list):
        given["games"] = dict.fromkeys(map(str, given["games"]))
    if isinstance(given.get("games"), dict):
        given["games"] = {name: options or {} for name, options in given["games"].items()}
    if isinstance(given.get("vodun"), str):
        given["vodun"] = {"name": given["vodun"]}
    if not given.get("name") and path.stem == "deck" and not draft.bare:
        reading.add("error", "missing-key", "This deck has no name.", 'add "name: My Deck"', origin.place)
    if not given.get("name") or not isinstance(given["name"], str):
        if given.get("name"):
            reading.add("error", "bad-value", "name is not text.", "put quotes round it", origin.of("name"))
        given["name"] = name_of_file(path)
    if isinstance(given.get("layouts"), dict):
        given["layouts"] = own_layouts(given["layouts"], origin, reading)
    deck, findings = validated(Deck, {**given, "origin": origin}, origin)
    reading.findings += findings
    if deck is None:
        raise CardforgeError(reading.findings)
    return deck


def _declared_fields(deck: Deck, reading: Reading) -> dict[str, str]:
    fields = {}
    for key, written in deck.fields.items():
        place = deck.origin.of("fields", key)
        kind = values.SPELLINGS.get(written.lower(), written.lower())
        if key in CARD_KEYS and key not in STATS:
            message = f'Every card already has "{key}", so it cannot be declared.'
            reading.add("error", "bad-field", message, "remove it from fields, or rename it", place)
        elif kind not in values.KINDS:
            message = f"The field {key} cannot be of the kind {quoted(written)}."
            reading.add("error", "bad-field", message, suggestion(written[:80], values.KINDS), place)
            fields[key] = "text"
        else:
            fields[key] = kind
    return fields


def _game_fields(deck: Deck, draft: Draft, declared: Mapping[str, str]) -> dict[str, str]:
    # Loading the games takes longer than reading most decks, so it waits for a key that needs them.
    keys = {key for entry in draft.entries for key in entry.values} - {*CARD_KEYS, *declared}
    if not deck.games or (not keys and all(type_of(entry) in BUILT_IN_TYPES for entry in draft.entries)):
        return {}
    from cardforge.games import registry

    specs = [spec for name, spec in registry.games(deck).items() if name in deck.games]
    kinds = {key: values.SPELLINGS.get(kind, kind) for spec in specs for key, kind in spec.fields.items()}
    return {key: kind if kind in values.KINDS else "text" for key, kind in kinds.items()}


def _stays_a_field(key: str, draft: Draft, deck: Deck, reading: Reading) -> bool:
    """A Back or Layout column is the designer's own if it is marked so, or if it has words for no layout.

    Other games' data has such a column, with values like normal, split and token.
    """
    if reading.headers.get(key, "").endswith(FIELD_MARK):
        return True
    named = {it for entry in draft.entries if isinstance(it := entry.values.get(key), str) and it.strip()}
    if key != "layout" or deck.layouts:
        return False
    return not named or not all(nearest(spelt_layout(deck, it[:80]), BUNDLED_LAYOUTS, 0.75) for it in named)


def _inferred_fields(
    draft: Draft, deck: Deck, known: Mapping[str, str], asked: set[str], reading: Reading
) -> dict[str, str]:
    """`asked` has the names that its layouts use, which need no declaring."""
    found = undeclared(draft.entries, known)
    for key in FACE_KEYS:
        if key in found and not _stays_a_field(key, draft, deck, reading):
            place = found.pop(key)[1].origin.of(key)
            if key == "back" and draft.bare:
                message = "Read the column Back as each card's own back: a picture, or words to print there."
                remedy = f'if it is a value for the front, head it "Back{FIELD_MARK}"'
                reading.add("note", "columns-read", message, remedy, place)
    for key, (kind, entry) in found.items():
        if name_of(key) in asked:
            continue
        close = None if key in STATS else nearest(key[:80], [*CARD_KEYS, *known], 0.8)
        if close and draft.bare and close not in entry.values:
            message = f"The column {quoted(key)} was read as a field of its own, not as {close}."
            remedy = f"if it is {close}, mend its header or add --column {close}={key}"
            reading.add("warning", "unknown-column", message, remedy, entry.origin.of(key))
        elif not draft.bare:
            shown = " It will print on the cards." if not deck.layouts else ""
            message = f"The column {quoted(key)} is not a declared field.{shown}"
            remedy = f"add {key}: {kind} under fields, or name it under ignore beside the file"
            remedy = f'did you mean "{close}"? If not, {remedy}' if close else remedy
            reading.add("warning", "unknown-column", message, remedy, entry.origin.of(key))
    if found and draft.bare:
        kinds = [f"{key[:40]} ({kind})" for key, (kind, _) in found.items()]
        named = abridged(kinds, 12)
        message = f"Every other column is a field that prints on the cards: {named}."
        remedy = "to keep one off the cards, add --ignore HEADER; in a deck file, ignore: [HEADER]"
        reading.add("note", "fields-inferred", message, remedy, Place(str(reading.files[0])))
    return {key: kind for key, (kind, _) in found.items()}
