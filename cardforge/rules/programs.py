"""From the text of a rules file and a deck's cards to a checked program."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cardforge.model.cards import Card
from cardforge.rules.check.checker import check
from cardforge.rules.check.program import Program
from cardforge.rules.designs import Design, Printed, deck_words, designs_of
from cardforge.rules.problems import Problem
from cardforge.rules.syntax.declared import Declared
from cardforge.rules.syntax.declaring.sections import read_declarations
from cardforge.rules.syntax.lines import read_lines
from cardforge.rules.syntax.parse import parse
from cardforge.rules.syntax.vocabulary import DeckWords


class Checked(NamedTuple):
    program: Program
    #: One for each card given.
    designs: list[Design]


@lru_cache(maxsize=16)
def declared_in(text: str) -> Declared:
    """What the file names, which is known without its deck."""
    return read_declarations(read_lines(text)[0])[0]


def checked(text: str, cards: Sequence[Card], advising: bool = False) -> Checked:
    """Unless `advising`, no wording is sought for an ability that is refused, which takes long."""
    designs = list(designs_of(cards, declared_in(text)))
    abilities = tuple(dict.fromkeys(each for design in designs for each in design.abilities))
    return Checked(_program(text, deck_words(cards), abilities, advising), designs)


@lru_cache(maxsize=32)
def _program(text: str, words: DeckWords, abilities: tuple[Printed, ...], advising: bool) -> Program:
    try:
        return check(parse(text, words), abilities, advising)
    except RecursionError:
        problem = Problem(
            "limit", "Its blocks and sentences nest too deeply.", "move some steps into verbs", 1
        )
        return Program(declared_in(text), [problem])
