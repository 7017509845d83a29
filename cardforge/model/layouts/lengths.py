"""A box's lengths, which may be sums: `5mm`, `10%`, `100% - 2 * 4mm` or `(100% - 8mm) / 3`."""

import re
from typing import NamedTuple

from cardforge.model import limits, sizes

_UNIT = r'(?:mm|cm|in|pt|"|%)'
_TOKEN = re.compile(rf"\d+/\d+ ?(?:in|\")|[\d.]+(?: ?{_UNIT})?|\S", re.ASCII)
_NUMBER = re.compile(r"\d{1,9}\.?\d*|\.\d+", re.ASCII)
_ONLY_LENGTHS = re.compile(rf"(?:[-−–—+*/().,\d\s]|{_UNIT})+", re.ASCII)
_ADDING = re.compile(rf"{_UNIT}[\s)]*[-−–—+]")


class _Amount(NamedTuple):
    value: float
    #: 1 for a length, and 0 for a plain number.
    power: int


def is_sum(text: str) -> bool:
    """Whether it needs brackets, to be one length inside another sum."""
    return bool(_ADDING.search(text) and _ONLY_LENGTHS.fullmatch(text))


def points(text: str, whole: float) -> float:
    """`whole` is what 100% comes to. Raises ValueError."""
    tokens = _TOKEN.findall(re.sub("[−–—]", "-", text.lower()).replace(",", "."))[::-1]
    if len(tokens) > limits.SENTENCE_CHARACTERS:
        raise ValueError(text)
    try:
        total = _sum(tokens, whole)
    except (IndexError, ZeroDivisionError, RecursionError):
        raise ValueError(text) from None
    if tokens or (total.value and total.power != 1):
        raise ValueError(text)
    return total.value


def _sum(tokens: list[str], whole: float) -> _Amount:
    """Each of these takes what it reads from the end of `tokens`."""
    terms = [_product(tokens, whole)]
    while tokens and tokens[-1] in "+-":
        terms.append(_product(tokens, whole))
    # Nothing needs no unit.
    (power,) = {term.power for term in terms if term.value} or {terms[0].power}
    return _Amount(sum(term.value for term in terms), power)


def _product(tokens: list[str], whole: float) -> _Amount:
    value, power = _factor(tokens, whole)
    while tokens and tokens[-1] in "*/":
        times, by = tokens.pop() == "*", _factor(tokens, whole)
        value, power = (value * by.value, power + by.power) if times else (value / by.value, power - by.power)
    return _Amount(value, power)


def _factor(tokens: list[str], whole: float) -> _Amount:
    token = tokens.pop()
    if token in "+-":
        value, power = _factor(tokens, whole)
        return _Amount(-value if token == "-" else value, power)
    if token == "(":
        inner = _sum(tokens, whole)
        if tokens.pop() != ")":
            raise ValueError(token)
        return inner
    if _NUMBER.fullmatch(token):
        return _Amount(float(token), 0)
    return _Amount(float(token[:-1]) * whole / 100 if token.endswith("%") else sizes.length(token), 1)
