"""A deck as a page of text in the publisher's layout, which `read_exported_page` reads back."""

import re
from collections.abc import Iterator, Sequence

from cardforge.model.cards import BUILT_IN_TYPES, Card, FieldValue, folded
from cardforge.model.deck import Deck
from cardforge.sources.read.exported_page import (
    LABELS,
    MORE,
    NO_TYPE,
    VERBATIM,
    CardLabels,
    is_heading,
    is_verbatim,
    labelled,
)

_KINDS = {bool: "bool", int: "int", float: "number", str: "text"}


def page_text(deck: Deck, games: Sequence[str] = (), rules: Sequence[str] = ()) -> str:
    """`games` are titles, and `rules` paragraphs. Cards with no copies are the designer's own business."""
    designs, fields = deck.designs, _fields(deck)
    labels = CardLabels(fields)
    parts = [
        [*_facts(deck, games)],
        _under("Card Types:", [_type_line(name) for name in dict.fromkeys(c.type for c in designs) if name]),
        _under("Card Fields:", [f"{_words(key, ':' in key)} ({kind})" for key, kind in fields.items()]),
        [
            *_value("Description", deck.description),
            *_value("Credits", deck.credits),
            *_value("Copyright", deck.copyright),
        ],
        _under("Rules:", [_paragraph(line) for line in rules]),
        [f"Deck List ({deck.size} total cards)", *(f"• {card.copies} × {card.name}" for card in designs)],
        [f"Cards ({len(designs)} design{'s' * (len(designs) != 1)})"],
        *([*_block(deck, card, labels)] for card in designs),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def _fields(deck: Deck) -> dict[str, str]:
    """The kind of each field in use. A game may bring fields that the deck does not declare."""
    kinds: dict[str, str] = {}
    for card in deck.designs:
        for key, value in card.fields.items():
            if kinds.get(key) != "number":
                kinds[key] = deck.fields.get(key) or _KINDS[type(value)]
    return kinds


def _under(heading: str, lines: list[str]) -> list[str]:
    return [heading, *lines] if lines else []


def _words(text: str, mistakable: bool = False) -> str:
    return f"{VERBATIM}{text}{VERBATIM}" if mistakable or is_verbatim(text) or text != text.strip() else text


def _paragraph(line: str) -> str:
    words = " ".join(line.split())
    return " " * (len(line) - len(line.lstrip(" "))) + _words(words, is_heading(words))


def _value(label: str, value: FieldValue | None) -> list[str]:
    if value is None or value == "":
        return []
    first, *more = (("Yes" if value else "No") if isinstance(value, bool) else str(value)).split("\n")
    return [f"{label}: {_words(first)}", *(f"{MORE} {_words(line)}".rstrip() for line in more)]


def _facts(deck: Deck, games: Sequence[str]) -> Iterator[str]:
    yield from _value("Deck", deck.name)
    yield from _value("Version", deck.version)
    yield from _value("Games", ", ".join(games))
    yield from _value("Colors", ", ".join(deck.colors))
    if vodun := deck.vodun:
        whose = f"{vodun.name}’s " if re.fullmatch(r"\w[\w -]{0,60}", vodun.name) else ""
        yield from _value("Vodun", vodun.name)
        yield from _value(
            f"{whose}Purview", f"Vodun of {', '.join(vodun.purview)}" if vodun.purview else None
        )
        yield from _value(f"{whose}Birth Order", vodun.birth_order)
        yield from _value("Veve Octagram Number", vodun.octagram)


def _type_line(name: str) -> str:
    return name.title() if name in BUILT_IN_TYPES else _words(name, is_heading(name) or ":" in name)


def _block(deck: Deck, card: Card, labels: CardLabels) -> Iterator[str]:
    def alone(line: str) -> str:
        """A line that has no label."""
        return _words(line, line.startswith((MORE, VERBATIM)) or labels.is_label(line))

    def keys(*names: str) -> Iterator[str]:
        for key in names:
            value = getattr(card, key)
            yield from _value(LABELS[key], value if isinstance(value, int | None) else str(value))

    yield alone(card.name)
    yield f"{LABELS['type']}: {_type(deck, card)}"
    yield from keys("kind", "vodun", "octagram", "growth", "ubiquity")
    for key, value in card.fields.items():
        yield from _value(_label(deck, key, labels), value)
    yield from _under(f"{LABELS['abilities']}:", [alone(ability) for ability in card.abilities])
    yield from keys("text", "flavor", "health", "attack")
    if card.health and not card.attack:
        yield f"{LABELS['attack']}: None"
    if not deck.back_path(card) and card.back not in deck.layouts:
        yield from keys("back")
    yield from keys("number", "artist", *["sample"] * card.sample)


def _type(deck: Deck, card: Card) -> str:
    if not card.type:
        return NO_TYPE
    label = deck.label(card.type)
    return _words(label if folded(label) == folded(card.type) else card.type, folded(card.type) == "none")


def _label(deck: Deck, key: str, labels: CardLabels) -> str:
    """As the cards print it, if that leads back to this field."""
    for label in (deck.label(key), key):
        if labelled(f"{label}:") == (label, "") and label == label.strip() and labels.key(label) == key:
            return label
    return _words(key, True)
