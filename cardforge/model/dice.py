"""Dice such as 2D8+1, as values."""

import re
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from pydantic_core import core_schema

from cardforge.model import limits

PLATONIC = (4, 6, 8, 12, 20)

_TERM = re.compile(r"([+-])(?:(\d{0,9})D(\d{1,9})|(\d{1,9}))", re.ASCII)


@dataclass(frozen=True, slots=True)
class Dice:
    """`groups` holds (how many, sides) pairs, in the order written."""

    groups: tuple[tuple[int, int], ...]
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `1D10`, `d6`, `2D8+1` or `1D12+1D4`; raise ValueError, in a designer's words, otherwise."""
        not_dice = ValueError(f'"{text}" is not dice such as 1D10, 2D8+1 or 1D12+1D4')
        if re.search(r"\d\s+\d", text):
            raise not_dice
        packed = "+" + "".join(text.upper().replace("−", "-").split())
        terms = list(_TERM.finditer(packed))
        if "".join(term[0] for term in terms) != packed:
            raise not_dice
        groups = tuple((int(term[2] or 1), int(term[3])) for term in terms if term[3])
        if not groups or any(term[3] and term[1] == "-" for term in terms):
            raise not_dice
        if any(number < 1 or sides < 2 for number, sides in groups):
            raise ValueError(f'"{text}" cannot be rolled: it takes at least one die, of two sides or more')
        if sum(number for number, _ in groups) > limits.DICE:
            raise ValueError(f'"{text}" passes the limit of {limits.DICE} dice in a roll')
        return cls(groups, sum(int(term[1] + term[4]) for term in terms if term[4]))

    @property
    def mean(self) -> float:
        return sum(number * (sides + 1) / 2 for number, sides in self.groups) + self.bonus

    def roll(self, rng: Random) -> int:
        total = self.bonus
        for number, sides in self.groups:
            for _ in range(number):
                total += int(rng.random() * sides) + 1
        return total

    def __str__(self) -> str:
        dice = "+".join(f"{number}D{sides}" for number, sides in self.groups)
        return f"{dice}{self.bonus:+d}" if self.bonus else dice

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda value: value if isinstance(value, cls) else cls.parse(str(value)),
            json_schema_input_schema=core_schema.str_schema(),
            serialization=core_schema.to_string_ser_schema(when_used="always"),
        )
