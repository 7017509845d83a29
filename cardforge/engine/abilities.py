"""Ability sentences, parsed into a game's own effects."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cardforge.engine.sentences import Slot, amounts, match
from cardforge.model.cards import Card


@dataclass(frozen=True)
class Sentence:
    """A sentence that a game plays. `effect` is called with the pattern's slots as keywords."""

    pattern: str
    effect: Callable[..., Any]
    example: str
    when: str = ""
    meaning: str = ""
    #: The card types that may carry it; any, if empty.
    types: tuple[str, ...] = ()

    def fits(self, card: Card) -> bool:
        return not self.types or card.type in self.types


@dataclass(frozen=True)
class Ability:
    sentence: Sentence
    slots: dict[str, Slot]

    @property
    def effect(self) -> Any:
        return self.sentence.effect(**{name: slot.value for name, slot in self.slots.items()})


def read_ability(text: str, card: Card, sentences: Sequence[Sentence]) -> Ability | None:
    nouns = tuple(noun for noun in (card.type, card.kind) if noun)
    for sentence in sentences:
        slots = match(sentence.pattern, text, nouns)
        if slots is not None:
            return Ability(sentence, slots)
    return None


def abilities(card: Card, sentences: Sequence[Sentence]) -> Iterator[tuple[int, Ability]]:
    """The card's abilities that these sentences play, each with its index on the card."""
    for index, text in enumerate(card.abilities):
        ability = read_ability(text, card, sentences)
        if ability and ability.sentence.fits(card):
            yield index, ability


def effects(card: Card, sentences: Sequence[Sentence]) -> list[tuple[int, Any]]:
    return [(index, ability.effect) for index, ability in abilities(card, sentences)]


def as_written(text: str) -> Ability:
    """One that a rules file plays. It follows no pattern, so its slots are all its numbers and dice."""
    return Ability(Sentence("", str, text), amounts(text))
