"""Checks on the cards themselves: that there are some, their names, and their dice."""

from collections.abc import Iterator

from cardforge.model.cards import BUILT_IN_TYPES, Card, folded
from cardforge.model.deck import Deck
from cardforge.model.dice import PLATONIC
from cardforge.model.findings import Finding
from cardforge.model.wording import count, listing, renaming


def written_cards(deck: Deck) -> list[Card]:
    """The deck's cards, and those that only a bad value keeps out of it."""
    return [*deck.cards, *deck.source.faulty]


def renamed_remedy(deck: Deck, name: str) -> str | None:
    return renaming(name, deck.source.renamed.get(folded(name), ()))


def check_locks(deck: Deck) -> Iterator[Finding]:
    """Only of a card that was renamed. Tune checks the rest, since a lock may name a game's option."""
    for index, lock in enumerate(deck.locked):
        name = lock if folded(lock) in deck.source.renamed else lock.rpartition(".")[0]
        if remedy := renamed_remedy(deck, name):
            message = f'locked names "{name}", which is not a card.'
            yield Finding("warning", "unknown-card", message, remedy, deck.origin.of("locked", index), name)


def check_presence(deck: Deck) -> Iterator[Finding]:
    if not deck.size and deck.source.whole and not deck.source.faulty:
        why = "Every card has 0 copies." if deck.cards else "This deck defines no cards."
        remedy = "give a card some copies" if deck.cards else "add cards, each with a name and a type"
        yield Finding("error", "no-cards", why, remedy, deck.origin.of("cards"))


def check_names(deck: Deck) -> Iterator[Finding]:
    """The built-in games know a card by its name; in other games two cards may well share one."""
    seen: dict[str, Card] = {}
    for card in written_cards(deck):
        first = seen.setdefault(folded(card.name), card) if card.copies else card
        if first is not card:
            clash = card.name == first.name and card.type in BUILT_IN_TYPES
            where = f", at {first.origin.place}" if first.origin.place else ""
            yield Finding(
                "error" if clash else "warning",
                "duplicate-name",
                f"There is already a card named {first.name}{where}." + ("" if clash else " Both are kept."),
                "rename one; for more of the same card, keep one and raise its copies",
                card.origin.of("name"),
                card.name,
            )


def check_dice(deck: Deck) -> Iterator[Finding]:
    platonic = listing([f"D{sides}" for sides in PLATONIC], "or")
    with_d10: dict[int, tuple[Card, str]] = {}
    for index, card in enumerate(written_cards(deck)):
        for key, dice in (("health", card.health), ("attack", card.attack)):
            for sides in dict.fromkeys(sides for _, sides in dice.groups) if dice and card.copies else ():
                if sides == 10:
                    with_d10.setdefault(index, (card, key))
                elif sides not in PLATONIC:
                    message = f"{card.name} rolls a D{sides} for {key}, which is not one of the game's dice."
                    place = card.origin.of(key)
                    yield Finding("warning", "unusual-die", message, f"use {platonic}", place, card.name)
    if with_d10:
        card, key = next(iter(with_d10.values()))
        message = f"The D10, on {count(len(with_d10), 'design')}, is valid but is not a Platonic solid."
        remedy = f"nothing needs mending; players need a D10, unless you use {platonic}"
        yield Finding("note", "not-platonic", message, remedy, card.origin.of(key), card.name)
