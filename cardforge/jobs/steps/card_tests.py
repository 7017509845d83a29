"""Conditions on cards as they are typed on a command line, such as "cost<=3 and type=spell"."""

import operator
import re
from collections.abc import Callable
from contextlib import suppress

from cardforge.model.cards import STATS, Card, folded
from cardforge.model.deck import Deck
from cardforge.model.dice import Dice
from cardforge.model.findings import CardforgeError, misuse, nearest
from cardforge.model.wording import abridged

CardTest = Callable[[Card], bool]
NAMING_KEYS = ("name", "type", "kind")
_SIGNS = {
    "<=": operator.le,
    "=<": operator.le,
    "=>": operator.ge,
    "≤": operator.le,
    ">=": operator.ge,
    "≥": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
_COMPARISON = re.compile(r"(.+?)\s*(<=|>=|=<|=>|!=|==|[<>=≤≥≠])\s*(.+)")
_NUMBER = re.compile(r"[-+]?\d{1,12}(\.\d+)?")


def values_of(card: Card) -> dict[str, object]:
    """By folded name, each value that it has."""
    values = (
        {key: getattr(card, key) for key in (*NAMING_KEYS, *STATS, "text")}
        | {"abilities": " ".join(card.abilities) or None}
        | card.fields
    )
    return {_key(key): value for key, value in values.items() if value is not None}


def number_in(value: object) -> float | None:
    """Dice count as their average."""
    if isinstance(value, str):
        # One "X" among the costs makes a spreadsheet's whole column text.
        with suppress(ValueError):
            value = float(value) if _NUMBER.fullmatch(value.strip()) else Dice.parse(value)
    if isinstance(value, Dice):
        return value.mean
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def _key(name: str) -> str:
    return folded(name.replace("_", " "))


def card_test(deck: Deck, flag: str, text: str) -> CardTest:
    """ "and" binds more tightly than "or". A name that holds either word is taken whole."""
    if named := _named(deck, text):
        return named
    either, both = (re.split(rf"(?i)\s+{word}\s+", text.strip()) for word in ("or", "and"))
    if either[1:] or both[1:]:
        tests = [card_test(deck, flag, part) for part in (either if either[1:] else both)]
        return lambda card: (any if either[1:] else all)(test(card) for test in tests)
    if found := re.fullmatch(r"(?i)\s*(?:not|non)[ -]+(.+)", text):
        test = card_test(deck, flag, found[1])
        return lambda card: not test(card)
    if found := _COMPARISON.fullmatch(text.strip()):
        return _comparing(deck, flag, *found.groups())
    names = [str(value) for card in deck.designs for key in NAMING_KEYS if (value := getattr(card, key))]
    raise _unknown(f'{flag} "{text}" is no card, type or kind in this deck.', text, names)


def _named(deck: Deck, text: str) -> CardTest | None:
    wanted = folded(re.sub(r"(?i)^\s*name\s*==?", "", text))

    def is_named(card: Card) -> bool:
        return wanted in (folded(getattr(card, key) or "") for key in NAMING_KEYS)

    return is_named if wanted and any(map(is_named, deck.cards)) else None


def _comparing(deck: Deck, flag: str, field: str, sign: str, wanted: str) -> CardTest:
    key, wanted, values = _key(field), wanted.strip("\"'"), [values_of(card) for card in deck.cards]
    if not (held := [each[key] for each in values if key in each]):
        raise _unknown(
            f'{flag} asks about "{field}", which no card has.', field, [k for v in values for k in v]
        )
    numeric = any(number_in(value) is not None for value in held)
    number = float(wanted) if numeric and _NUMBER.fullmatch(wanted) else None
    if sign in _SIGNS:
        if number is None:
            what = f'"{wanted}" is not a number' if numeric else f"{field} is not a number on any card"
            raise misuse("bad-option", f"{flag} has {sign}, but {what}.", f'write it like {flag} "cost<=3"')
        return lambda card: (
            (own := number_in(values_of(card).get(key))) is not None and _SIGNS[sign](own, number)
        )
    if number is None and not any(_holds(value, wanted) for value in held):
        raise _unknown(
            f'{flag} asks for the {field} "{wanted}", which no card has.', wanted, list(map(str, held))
        )

    def equals(card: Card) -> bool:
        own = values_of(card).get(key)
        return own is not None and (_holds(own, wanted) or (number is not None and number_in(own) == number))

    return equals if sign in ("=", "==") else lambda card: not equals(card)


def _holds(value: object, words: str) -> bool:
    """As whole words, so that "Sea, Wood" holds "Sea"."""
    return bool(re.search(rf"(?<!\w){re.escape(folded(words))}(?!\w)", folded(str(value))))


def _unknown(message: str, word: str, choices: list[str]) -> CardforgeError:
    close, known = nearest(word, choices), dict.fromkeys(choices)
    return misuse(
        "bad-option", message, f'did you mean "{close}"?' if close else f"use {abridged(known, 8, 'or')}"
    )
