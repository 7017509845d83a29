"""Which of a deck's abilities a rules file plays. Parsing is slow beside lint, so this is cached."""

import json
from collections.abc import Sequence
from dataclasses import astuple
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from cardforge.model.cards import Card
from cardforge.rules.check.program import ATTACH_AS_SAID, ATTACH_AS_USUAL
from cardforge.rules.designs import deck_words, designs_of
from cardforge.rules.problems import Problem
from cardforge.rules.programs import checked, declared_in
from cardforge.system.cache import Cache, fingerprint


class Reading(NamedTuple):
    #: Why it is not played.
    refusal: Problem | None
    #: Whether it lets its card be attached to another.
    attaches: bool


def readings(text: str, cards: Sequence[Card]) -> list[tuple[Card, int, Reading]]:
    """Each ability, with its card and its index there. There are none if the file itself has errors."""
    holders = [card for card in cards if card.abilities]
    printed = [design.abilities for design in designs_of(holders, declared_in(text))] if holders else []

    def read() -> bytes:
        program, rows = checked(text, cards).program, list[Any]()
        for each in (each for abilities in printed for each in abilities if not program.problems):
            hooks = {program.abilities[number].hook for number in program.printed.get(each, ())}
            refusal = astuple(program.unplayed[each]) if each in program.unplayed else None
            rows.append((refusal, not hooks.isdisjoint((ATTACH_AS_SAID, ATTACH_AS_USUAL))))
        return json.dumps(rows).encode()

    if not holders:
        return []
    found = _decoded(
        Cache().keep(fingerprint("readings", _compiler(), text, deck_words(cards), printed), read)
    )
    places = ((card, index) for card in holders for index in range(len(card.abilities)))
    return [(*place, reading) for place, reading in zip(places, found, strict=False)]


@lru_cache(maxsize=16)
def _decoded(rows: bytes) -> list[Reading]:
    return [Reading(refusal and Problem(*refusal), attaches) for refusal, attaches in json.loads(rows)]


@cache
def _compiler() -> str:
    files = sorted(file for file in Path(__file__).parent.rglob("*.*") if file.suffix in (".py", ".txt"))
    return fingerprint(*(file.read_bytes() for file in files))
