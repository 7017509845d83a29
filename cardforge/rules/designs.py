"""A deck's cards as a rules file sees them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardforge.model.cards import CARD_KEYS, Card
from cardforge.model.dice import Dice
from cardforge.rules.syntax.abilities.keywords import meanings
from cardforge.rules.syntax.declared import Attribute, Declared
from cardforge.rules.syntax.vocabulary import DeckWords
from cardforge.rules.syntax.words import stems


class Printed(NamedTuple):
    """An ability, with all else about its card that bears on how it is read."""

    text: str
    #: Whether the card's triggers are responses, and whether any verb announces this card's abilities.
    responder: bool
    announced: bool
    #: Those of its nouns for which some verb has a slot.
    nouns: frozenset[str] = frozenset()
    #: If it is made of the deck's keywords, what each of them means.
    meanings: tuple[str, ...] = ()


class Design(NamedTuple):
    name: str
    #: By the name that the rules give it, each field that the card has. A word is as it is written.
    fields: dict[str, int | str | Dice]
    #: Its name, type and kind, as stems.
    nouns: frozenset[str]
    abilities: tuple[Printed, ...]


def key_of(words: str) -> str:
    return " ".join(stems(words))


def written(card: Card, attribute: Attribute) -> object:
    keys = {key.lower(): value for key, value in card.fields.items()}
    own = getattr(card, attribute.key) if attribute.key in CARD_KEYS else None
    return keys.get(attribute.key.lower(), own)


def typed(value: object, attribute: Attribute) -> int | str | Dice:
    """Raises ValueError if it is not of the field's sort."""
    if attribute.sort == "dice":
        return value if isinstance(value, Dice) else Dice.parse(str(value))
    if attribute.sort == "word":
        return str(value)
    number = int(value) if isinstance(value, bool) else int(str(value))
    if abs(number) >= 2**31:
        raise ValueError
    return number


def printed_fields(declared: Declared) -> dict[str, Attribute]:
    return {
        name: one
        for (holder, name), one in declared.attributes.items()
        if holder == "card" and one.kind == "field"
    }


def designs_of(cards: Iterable[Card], declared: Declared) -> Iterator[Design]:
    """A value of the wrong sort is left out here, and lint names it."""
    slots = {key_of(slot.noun) for verb in declared.verbs for slot in verb.slots if slot.noun}
    for card in cards:
        fields = {}
        for name, attribute in printed_fields(declared).items():
            try:
                if (value := written(card, attribute)) is not None:
                    fields[name] = typed(value, attribute)
            except ValueError:
                continue
        nouns = frozenset(key_of(noun) for noun in (card.name, card.type, card.kind) if noun)
        responder = not nouns.isdisjoint(map(key_of, declared.responders))
        announced = any(noun is None or key_of(noun) in nouns for noun in declared.announced)
        abilities = tuple(
            Printed(text, responder, announced, nouns & slots, meanings(text, card.keywords))
            for text in card.abilities
        )
        yield Design(card.name, fields, nouns, abilities)


def deck_words(cards: Iterable[Card]) -> DeckWords:
    nouns, values = dict[str, None](), dict[str, None]()
    for card in cards:
        nouns |= dict.fromkeys(noun for noun in (card.name, card.type, card.kind) if noun and len(noun) < 60)
        values |= dict.fromkeys(
            value for value in card.fields.values() if isinstance(value, str) and len(value) < 30
        )
    return DeckWords(tuple(nouns), tuple(values))
