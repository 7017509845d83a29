"""show: a deck's cards as data, as a table, and as a spreadsheet."""

import os
from collections import Counter
from pathlib import Path
from typing import Any

from cardforge.model.cards import CARD_KEYS, FACE_KEYS, STATS
from cardforge.model.deck import Deck
from cardforge.model.findings import Place, misuse, refusal, stop_on_errors
from cardforge.model.results import Table
from cardforge.model.wording import count, listing
from cardforge.sources.write.formats import SPREADSHEETS, card_data, spreadsheet
from cardforge.system import atomic


def deck_json(deck: Deck) -> dict[str, Any]:
    blank = dict.fromkeys(deck.fields)
    cards = [data | {k: None for k in blank if k not in data} for data in map(card_data, deck.cards)]
    findings = [finding.as_json() for finding in deck.source.findings]
    return {"name": deck.name, "total": deck.size, "cards": cards, "findings": findings}


def type_counts(deck: Deck) -> Counter[str]:
    copies: Counter[str] = Counter()
    for card in deck.designs:
        copies[card.type or ""] += card.copies
    return copies


def deck_summary(deck: Deck) -> str:
    """Such as "9 cards in 3 designs (5 Exemplar, 4 Material)"."""
    types = [
        f"{copies:,} {deck.labels.get(name) or name.title()}"
        for name, copies in type_counts(deck).most_common(8)
        if name
    ]
    among = f" ({', '.join(types)})" if types else ""
    return f"{count(deck.size, 'card')} in {count(len(deck.designs), 'design')}{among}"


def card_table(deck: Deck) -> Table:
    cards = [card_data(card) for card in deck.cards]
    for card in cards:
        card["type"] = deck.labels.get(card["type"], card["type"])
        words = " ".join(" ".join([*card["abilities"], card["text"] or ""]).split())
        card["text"] = words if len(words) <= 50 else words[:49] + "…"
    keys = dict.fromkeys(["name", "copies", "number", "type", "kind", *STATS, *deck.fields, "text"])
    used = [key for key in keys if key == "name" or any(card.get(key) not in (None, "") for card in cards)]
    rows = tuple(tuple("" if card.get(key) is None else str(card[key]) for key in used) for card in cards)
    held = Counter(key for card in deck.cards for key in card_data(card, defaults=False))
    rest = [
        f"{key} ({held[key]:,})"
        for key in (*CARD_KEYS, *FACE_KEYS)
        if held[key] and key not in (*keys, "abilities")
    ]
    note = f"Also read, on this many designs: {listing(rest)}. --json shows every value." if rest else ""
    return Table("", tuple(map(deck.label, used)), rows, note)


def write_spreadsheet(deck: Deck, target: Path, *, force: bool = False) -> None:
    if target.suffix.lower() not in SPREADSHEETS:
        remedy = f"end its name with {listing(SPREADSHEETS, 'or')}"
        raise misuse("bad-option", f'"{target}" is not the name of a spreadsheet.', remedy)
    stop_on_errors(deck.source.findings)
    named = [deck.source.folder / name for name in deck.files_named()]
    held = filter(deck.source.holds, {*named, *filter(None, map(deck.art_path, deck.cards))})
    atomic.refuse_overwriting_sources(target, [*deck.source.files, *held])
    if os.path.isfile(target) and not force:
        message = "This file already exists, and writing here would destroy all that it holds."
        remedy = "choose another name, or add --force to replace the whole file"
        raise refusal("overwrites-source", message, remedy, Place(str(target)))
    cards = []
    for card in deck.cards:
        local = {key: path for key, path in deck.pictures_of(card).items() if "://" not in getattr(card, key)}
        moved = {key: Path(os.path.relpath(path, target.parent)).as_posix() for key, path in local.items()}
        cards.append(card.model_copy(update=moved))
    with atomic.replacing(target) as staged:
        staged.write_bytes(spreadsheet(cards, target.suffix.lower(), deck.labels))
