"""Entries to typed cards, under a deck's declared types and fields."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from cardforge.model import limits
from cardforge.model.cards import BUILT_IN_TYPES, CARD_KEYS, FACE_KEYS, STATS, Card, folded
from cardforge.model.dice import Dice
from cardforge.model.findings import Origin, Place, nearest, refusal
from cardforge.model.wording import listing
from cardforge.sources import values
from cardforge.sources.entries import Entry, Reading
from cardforge.sources.validation import quoted, validated

_WHOLE_KEYS = ("copies", "growth", "ubiquity", "octagram")
_NOTHING = ("none", "-", "–", "—", "n/a")
_nearest = lru_cache(maxsize=256)(nearest)


def type_of(entry: Entry) -> str | None:
    given = entry.values.get("type")
    if not isinstance(given, str):
        return None
    name = folded(values.tidy(given))
    plain = unicodedata.normalize("NFKC", name).rstrip(".")
    return plain if plain in BUILT_IN_TYPES else name or None


def renaming(built_in: str) -> str:
    return f'for a type of your own, use another name, such as "{built_in.title()} Card"'


def is_field(key: str, card_type: str | None) -> bool:
    return key not in CARD_KEYS or (key in STATS and card_type not in BUILT_IN_TYPES)


def undeclared(entries: Sequence[Entry], declared: Mapping[str, str]) -> dict[str, tuple[str, Entry]]:
    """The kind of each field that spreadsheets bring and nothing declares, and the first card to have it."""
    texts: dict[str, set[str]] = defaultdict(set)
    first: dict[str, Entry] = {}
    order: dict[str, None] = {}
    for entry in entries:
        card_type = type_of(entry)
        for key, given in entry.values.items() if entry.loose else ():
            if key not in declared and is_field(key, card_type):
                order[key] = None
                if isinstance(given, str) and (text := values.tidy(given)):
                    texts[key].add(text)
                if given:
                    first.setdefault(key, entry)
    return {key: (values.inferred(texts[key]), first[key]) for key in order if key in first}


class CardParser:
    """Types cards one by one. Those with a bad value go to `faulty`, and the rest to `cards`."""

    def __init__(self, types: Sequence[str], fields: Mapping[str, str], reading: Reading) -> None:
        self.types = {folded(name): name for name in types} | {name: name for name in BUILT_IN_TYPES}
        self.fields = fields
        self.reading = reading
        self.cards: list[Card] = []
        self.faulty: list[Card] = []

    def take(self, entry: Entry) -> None:
        origin = entry.origin
        given = entry.values.get("name")
        name = " ".join(values.tidy(given).split()) if isinstance(given, str) else ""
        label = values.CONTROL.sub("?", name[:80]) or None
        card_type, known = self._type(entry, label)
        typed: dict[str, Any] = {"origin": origin, "fields": {}}
        bad = set() if known else {"type"}
        for key, given in entry.values.items():
            field = is_field(key, card_type) and (known or key not in STATS)
            field &= key not in FACE_KEYS or key in self.fields
            if field and key not in self.fields:
                if given or not entry.loose:
                    self._unknown(key, origin, label)
            elif given is not None and key != "type" and (known or key not in STATS):
                try:
                    value = self._value(key, given, self.fields[key] if field else None, origin)
                except ValueError as problem:
                    self._bad(key, problem, field, entry, label)
                    bad.add(key)
                else:
                    if value is not None:
                        (typed["fields"] if field else typed)[key] = value
        if "name" not in typed:
            if "name" not in bad:
                self.reading.add("error", "missing-key", "This card has no name.", "add a name", origin.place)
            self.reading.whole = False
            return
        model = BUILT_IN_TYPES.get(card_type or "", Card)
        card, findings = validated(model, {**typed, "name": name, "type": card_type}, origin, label)
        self.reading.findings += findings
        if card is None or "copies" in bad:
            self.reading.whole = False
        else:
            (self.faulty if bad or findings else self.cards).append(card)

    def _type(self, entry: Entry, card: str | None) -> tuple[str | None, bool]:
        """The card's type as the deck spells it, and whether it is a sound one."""
        given, place = type_of(entry), entry.origin.of("type")
        if given in self.types:
            return self.types[given], True
        if given is None and not entry.values.get("type") and (entry.loose or "type" in entry.values):
            return None, True
        choices = listing(list(self.types.values())[-12:], "or")
        if given is None:
            message = f"{card or 'This card'} has no type."
            self.reading.add("error", "missing-key", message, f"add type: {choices}", place, card)
            return None, False
        close = _nearest(given[:80], tuple(self.types.values()))
        remedy = f'did you mean "{close}"?' if close else f"use {choices}, or list it under types:"
        message = f"{card or 'This card'} has the unknown type {quoted(given)}."
        self.reading.add("error", "unknown-type", message, remedy, place, card)
        return None, False

    def _value(self, key: str, given: Any, kind: str | None, origin: Origin) -> Any:
        if key == "abilities":
            items = re.split(r"\n|\\n", values.tidy(given)) if isinstance(given, str) else given
            if not isinstance(items, list):
                raise ValueError("must be a list of sentences", 'start each sentence with "- "')
            sentences = (_text(item, origin.of(key, index)) for index, item in enumerate(items) if item)
            return tuple(" ".join(sentence.split()) for sentence in sentences if sentence)
        if key == "art_focus" and not isinstance(given, str):
            return given
        text = _text(given, origin.keys.get((key,)))
        if not text:
            return None
        if kind:
            return None if kind != "text" and text.lower() in _NOTHING else values.KINDS[kind](text)
        if key in STATS and text.lower() in _NOTHING:
            return None
        if key == "copies":
            return _copies(text)
        if key in _WHOLE_KEYS:
            return values.whole(text)
        if key in STATS:
            return Dice.parse(text)
        if key == "art_focus":
            return re.split(r"[,;\s]+", text)
        if key == "sample":
            return values.truth(text)
        if key == "art":
            return text.replace("\\", "/")
        return text.lower() if key == "art_fit" else text

    def _bad(self, key: str, problem: ValueError, field: bool, entry: Entry, card: str | None) -> None:
        kind = self.fields[key] if field else "dice" if key in ("health", "attack") else "int"
        reason, *remedy = problem.args
        usual = values.REMEDIES.get("bool" if key == "sample" else kind, "")
        code = "limit" if "the limit of" in reason else "bad-dice" if kind == "dice" else "bad-value"
        message = f"{card or 'This card'}: {key} {reason}."
        advice = remedy[0] if remedy else usual
        if key in STATS and not field and (built_in := type_of(entry)):
            advice += f". The built-in type {built_in.title()} asks for that; {renaming(built_in)}"
        self.reading.add("error", code, message, advice, entry.origin.of(key), card)

    def _unknown(self, key: str, origin: Origin, card: str | None) -> None:
        close = None if key in STATS else _nearest(key[:80], (*CARD_KEYS, *FACE_KEYS, *self.fields), 0.7)
        declare = f"declare it at the top of the deck file, as in fields: {{{key[:80]}: text}}"
        remedy = f'did you mean "{close}"?' if close else f"to print it, {declare}"
        if " " in key and not close:
            remedy = (
                f"if it is part of the text before it, put quotes round all of that text; if not, {declare}"
            )
        message = f"{card or 'This card'} has the unknown key {quoted(key)}."
        self.reading.add("error", "unknown-key", message, remedy, origin.of(key), card)


def _copies(text: str) -> int:
    remedy = f"write a whole number from 0 to {limits.COPIES:,}"
    bare = re.sub(r"^[x×]\s*|\s*[x×]$", "", text, flags=re.IGNORECASE) if len(text) < 20 else text
    try:
        copies = values.whole(bare)
    except ValueError:
        raise ValueError(f"{quoted(text)} is not a whole number", remedy) from None
    if copies < 0:
        raise ValueError(f"{copies} is less than none", remedy)
    if copies > limits.COPIES:
        raise ValueError(f"{copies} passes the limit of {limits.COPIES:,} copies of a card", remedy)
    return copies


def _text(given: Any, place: Place | None) -> str:
    if not isinstance(given, str):
        shape = "a list" if isinstance(given, list) else "keys and values"
        raise ValueError(
            f"reads as {shape}", 'put quotes round text that holds ": " or starts with a bracket'
        )
    limit_characters(given, place)
    text = values.tidy(given)
    if odd := values.CONTROL.search(text):
        raise ValueError(
            f"holds the invisible character U+{ord(odd[0]):04X}", "retype it, or check --encoding"
        )
    return text


def limit_characters(text: str, place: Place | None) -> None:
    if len(text) > limits.FIELD_CHARACTERS:
        message = f"This passes the limit of {limits.FIELD_CHARACTERS:,} characters in a field."
        raise refusal("limit", message, "shorten it, or look for a quote that is never closed", place)
