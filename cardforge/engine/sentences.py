"""A general matcher for ability sentences with typed slots.

A pattern is the sentence with its slots in braces: `This {card} scores {points:int} extra point(s).`

    {name:int}    a whole number, in digits or as a word up to twelve
    {name:dice}   dice, such as 1D4
    {name:text}   any words, such as a kind
    {name:a|b}    one of those words
    {card}        "card", or the card's own type or kind
    word(s)       an optional ending; with a bar, a choice: `cop(y|ies)`, `(a|an)`
                  (inside it, a bracket is written with a backslash before it)

Matching forgives letter case, spacing, curly quotes, commas and a missing full stop.
"""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from cardforge.model.dice import Dice

SlotValue = int | str | Dice

_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: number for number, word in enumerate((*_WORDS, "eleven", "twelve"))}
_SLOTS = {
    "int": r"[0-9]{1,9}|" + "|".join(_NUMBERS),
    "dice": r"[0-9]{0,9}\s?d\s?[0-9]{1,9}(?:\s?[+-]\s?(?:[0-9]{0,9}\s?d\s?)?[0-9]{1,9}){0,9}",
    "text": r"\S.{0,200}?",
}
_AMOUNT = re.compile(rf"(?i)\b([0-9]*d[0-9]+(?:[+-][0-9]+\b)?)\b|\b(?:{_SLOTS['int']})\b(?! of\b| another\b)")
_TOKEN = re.compile(r"\{(\w+)(?::([^}]+))?\}|\(((?:[\w |]|\\[()])+)\)|(\s*,\s*)|(\s+)|(.)")


@dataclass(frozen=True, slots=True)
class Slot:
    """A value in a sentence, and where it stands in the sentence's NFC form."""

    value: SlotValue
    start: int
    end: int


def match(pattern: str, sentence: str, nouns: tuple[str, ...] = ()) -> dict[str, Slot] | None:
    """The slots of `sentence` if it says what `pattern` says. `nouns` may stand for "card"."""
    expression, kinds = _compile(pattern)
    found = expression.fullmatch(unicodedata.normalize("NFC", sentence))
    if found is None:
        return None
    slots = {}
    for name, kind in kinds.items():
        words = " ".join(found[name].split())
        if kind == "noun":
            if not any(same_noun(words, noun) for noun in ("card", *nouns)):
                return None
            continue
        try:
            slots[name] = Slot(_value(kind, words), *found.span(name))
        except (ValueError, StopIteration):
            return None
    return slots


def amounts(sentence: str) -> dict[str, Slot]:
    """Every number and roll in a sentence. "One of your piles" has none."""
    slots = {}
    for found in _AMOUNT.finditer(unicodedata.normalize("NFC", sentence)):
        with suppress(ValueError):
            slots[f"at{found.start()}"] = Slot(_value("dice" if found[1] else "int", found[0]), *found.span())
    return slots


def same_noun(one: str, other: str) -> bool:
    """Whether two nouns differ at most in letter case and number."""
    return not _stems(one).isdisjoint(_stems(other))


def _stems(noun: str) -> set[str]:
    word = " ".join(noun.casefold().replace("’", "'").split())
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("i", "us"), ("men", "man"))
    return {word} | {word.removesuffix(plural) + one for plural, one in endings if word.endswith(plural)}


def _value(kind: str, words: str) -> SlotValue:
    if kind == "int":
        return _NUMBERS[words.lower()] if words.lower() in _NUMBERS else int(words)
    if kind == "dice":
        return Dice.parse(words)
    if kind == "text":
        return words
    return next(choice for choice in kind.split("|") if choice.lower() == words.lower())


@lru_cache(maxsize=1024)
def _compile(pattern: str) -> tuple[re.Pattern[str], dict[str, str]]:
    kinds: dict[str, str] = {}
    parts = []
    for name, kind, ending, comma, space, letter in _TOKEN.findall(pattern.strip().removesuffix(".")):
        if name and not kind:
            name = f"_noun{len(kinds)}"
            kinds[name] = "noun"
            parts.append(f"(?P<{name}>{_SLOTS['text']})")
        elif name:
            kinds[name] = kind
            choices = "|".join(map(re.escape, kind.split("|")))
            parts.append(f"(?P<{name}>{_SLOTS.get(kind, choices)})")
        elif ending:
            words = ending.replace(" ", r"\s++")
            parts.append(f"(?:{words})" if "|" in ending else f"(?:{words})?")
        elif comma:
            parts.append(r"(?:\s*+,\s*+|\s++)")
        elif space:
            parts.append(r"\s++")
        else:
            parts.append("['’‘ʼ]" if letter in "'’" else re.escape(letter))
    return re.compile(r"\s*+" + "".join(parts) + r"\s*+\.?\s*+", re.IGNORECASE | re.DOTALL), kinds
