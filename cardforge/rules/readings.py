"""Which of a deck's abilities a rules file plays. Parsing is slow beside lint, so this is cached."""

import json
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from cardforge.model.cards import Card
from cardforge.rules.designs import Printed, deck_words, designs_of
from cardforge.rules.syntax.declared import Declared
from cardforge.rules.syntax.declaring.sections import read_declarations
from cardforge.rules.syntax.lines import read_lines
from cardforge.system.cache import Cache, fingerprint, source_version


class Refusal(NamedTuple):
    code: str
    message: str
    #: Finding a wording that would play takes longest of all, so it waits until it is wanted.
    advise: Callable[[], str]


class Reading(NamedTuple):
    refusal: Refusal | None
    #: Whether it lets its card be attached to another.
    attaches: bool


def readings(text: str, cards: Sequence[Card]) -> list[tuple[Card, int, Reading]]:
    """Each ability, with its card and its index there. There are none if the file itself has errors."""
    if not (holders := [card for card in cards if card.abilities]):
        return []
    printed = [each for design in designs_of(holders, _declared(text)) for each in design.abilities]
    key = fingerprint("readings", source_version("rules"), text, deck_words(cards), printed)

    @cache
    def advice() -> list[str]:
        helps: list[str] = json.loads(Cache().keep(fingerprint(key), partial(_advice, text, cards, printed)))
        return helps

    def advise(at: int) -> str:
        return advice()[at]

    places = ((card, index) for card in holders for index in range(len(card.abilities)))
    rows = json.loads(Cache().keep(key, partial(_read, text, cards, printed)))
    return [
        (*place, Reading(why and Refusal(why[0], why[1], partial(advise, at)), attaches))
        for at, (place, (why, attaches)) in enumerate(zip(places, rows, strict=False))
    ]


@lru_cache(maxsize=16)
def _declared(text: str) -> Declared:
    """As `programs.declared_in`, without importing the checker."""
    return read_declarations(read_lines(text)[0])[0]


def _read(text: str, cards: Sequence[Card], printed: list[Printed]) -> bytes:
    from cardforge.rules.check.program import ATTACH_AS_SAID, ATTACH_AS_USUAL
    from cardforge.rules.programs import checked

    program, rows = checked(text, cards).program, list[Any]()
    for each in printed if not program.problems else ():
        hooks = {program.abilities[number].hook for number in program.printed.get(each, ())}
        why = program.unplayed.get(each)
        rows.append((why and (why.code, why.message), bool(hooks & {ATTACH_AS_SAID, ATTACH_AS_USUAL})))
    return json.dumps(rows).encode()


def _advice(text: str, cards: Sequence[Card], printed: list[Printed]) -> bytes:
    from cardforge.rules.programs import checked

    unplayed = checked(text, cards, advising=True).program.unplayed
    return json.dumps([unplayed[each].help if each in unplayed else "" for each in printed]).encode()
