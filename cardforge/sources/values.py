"""Literal text to typed values: the kinds that a field may be declared as."""

import re
import unicodedata
from collections.abc import Callable, Collection
from decimal import Decimal

from cardforge.model.cards import FieldValue
from cardforge.model.dice import Dice

_WHOLE = re.compile(r"([+-]?[0-9]{1,15})(?:[.,](?:0{1,2}|0{4,}))?")
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,15}(?:[.,][0-9]{1,17})?|\.[0-9]{1,17})(?:[eE][+-]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_BREAKS = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
_YES = ("true", "yes", "y", "on", "x", "1", "vrai", "oui", "wahr", "ja", "verdadero", "sí")
_NO = ("false", "no", "n", "off", "0", "faux", "non", "falsch", "nein", "falso")

CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def tidy(text: str) -> str:
    """Text without its padding, with one kind of line end and one spelling of each accent."""
    if text.isascii() and text.isprintable():
        return text.strip()
    text = _BREAKS.sub("\n", text).replace("\ufeff", "").replace("\u200b", "")
    return unicodedata.normalize("NFC", text).strip()


def whole(text: str) -> int:
    """`2`, and `2.0` as spreadsheets write it. `2.000` is two thousand in half of the world."""
    digits = _digits(text)
    if "e" in digits.lower() and _NUMBER.fullmatch(digits):
        digits = str(number(digits))
    found = _WHOLE.fullmatch(digits)
    if not found:
        raise ValueError(f'"{text}" is not a whole number')
    return int(found[1])


def number(text: str) -> int | float:
    digits = _digits(text)
    if _THOUSANDS.fullmatch(digits):
        raise ValueError(f'"{text}" could be a decimal or thousands')
    if not _NUMBER.fullmatch(digits):
        raise ValueError(f'"{text}" is not a number')
    value = Decimal(digits.replace(",", "."))
    return int(value) if value == value.to_integral_value() else float(value)


def truth(text: str) -> bool:
    if text.lower() not in _YES + _NO:
        raise ValueError(f'"{text}" is not true or false')
    return text.lower() in _YES


def _digits(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text).replace("−", "-")


KINDS: dict[str, Callable[[str], FieldValue]] = {
    "int": whole,
    "number": number,
    "text": str,
    "bool": truth,
    "dice": lambda text: str(Dice.parse(text)),
}
SPELLINGS = {"integer": "int", "float": "number", "str": "text", "string": "text", "boolean": "bool"}
REMEDIES = {
    "int": "write a whole number in digits, such as 2",
    "number": "write it like 1500 or 1.5",
    "bool": "write true or false",
    "dice": "write dice such as 1D6 or 2D8+1",
}


def inferred(texts: Collection[str]) -> str:
    """The kind of an undeclared column. It stays text if a number would print otherwise: 007, +1, 1.10."""
    if all(re.fullmatch(r"(0|-?[1-9][0-9]{0,14})([.,]00?)?", text) for text in texts):
        return "int"
    if all(re.fullmatch(r"-?(0|[1-9][0-9]{0,8})(\.(0|[0-9]{0,3}[1-9]))?", text) for text in texts):
        return "number"
    return "bool" if all(text.lower() in ("true", "false") for text in texts) else "text"
