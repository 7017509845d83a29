"""The values that a number, a roll or a sentence might be changed to, each with how far it is."""

import re
import unicodedata
from collections.abc import Iterator
from math import log
from typing import NamedTuple

from cardforge.engine.abilities import Ability
from cardforge.model import limits
from cardforge.model.cards import FieldValue
from cardforge.model.dice import PLATONIC, Dice

#: Bold steps are tried first, to learn what matters. The others then find the least that will do.
BOLD = (0.1, 0.25, 0.5, 2, 4)
FINE = (0.05, 0.17, 0.35, 0.6, 0.7, 0.85, 1.2, 1.4, 1.7, 2.5, 3, 6)
_COUNTED = re.compile(
    r"(?i)(?: (?:extra|more|fewer|less|other|bonus))? (point|card|turn|round|hand|time)s?\b"
)


class Step(NamedTuple):
    value: FieldValue
    #: The logarithm of new over old, so that halving and doubling are equally far.
    distance: float
    bold: bool


def numbers(old: int, least: int = 1) -> Iterator[Step]:
    if old == 0:
        yield from (Step(n, n / 4, abs(n) in (1, 3)) for n in (1, 2, 3, 5, 8, -1, -2, -3) if n >= least)
        return
    bold = {round(old * factor) or (1 if old > 0 else -1) for factor in BOLD}
    bold |= {1, 0} if old > 0 > least else {1} if old > 0 else set()
    for new in sorted({*bold, *(round(old * factor) for factor in FINE), old - 1, old + 1}):
        if new != old and new >= least:
            yield Step(new, log((abs(new) + 0.5) / (abs(old) + 0.5)), new in bold)


def rolls(old: Dice) -> Iterator[Step]:
    """Only dice that the roll already uses, or Platonic ones."""
    own = old.groups[0][1]
    choices = [
        Dice(((number, sides),), bonus)
        for sides in dict.fromkeys((own, *PLATONIC))
        for bonus in dict.fromkeys((old.bonus, 0))
        for number in range(1, min(limits.DICE, 6 * sum(n for n, _ in old.groups)) + 1)
    ]
    mean, found = max(1.0, old.mean), {}
    for factor in (*BOLD, *FINE):
        misses = [
            abs(log(max(0.5, new.mean) / (mean * factor))) + 0.1 * (new.groups[0][1] != own)
            for new in choices
        ]
        new = choices[misses.index(min(misses))]
        if new.mean != old.mean and new not in found:
            found[new] = Step(str(new), log(max(0.5, new.mean) / mean), factor in BOLD)
    yield from found.values()


def sentences(text: str, ability: Ability) -> Iterator[Step]:
    text = unicodedata.normalize("NFC", text)
    for name, slot in ability.slots.items():
        if isinstance(slot.value, str):
            continue
        for step in numbers(slot.value) if isinstance(slot.value, int) else rolls(slot.value):
            rest = text[slot.end :]
            noun = re.search(rf"\{{{name}:int\}}(?: \S+)?? (\w+)\(s\)", ability.sentence.pattern)
            if noun := noun or (_COUNTED.match(rest) if isinstance(step.value, int) else None):
                ending = "" if step.value == 1 else "s"
                rest = re.sub(rf"(?i)\b({noun[1]})s?\b", rf"\g<1>{ending}", rest, count=1)
            yield step._replace(value=f"{text[: slot.start]}{step.value}{rest}")
