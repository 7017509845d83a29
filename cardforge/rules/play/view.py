"""All that one seat may know of a game."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from cardforge.engine.record import Event
from cardforge.rules.play.events import Names
from cardforge.rules.play.machine import Machine


class CardView(NamedTuple):
    #: None if the seat does not see it.
    name: str | None
    #: Its own numbers and states that are not at their start, and what the seat has been told of it.
    notes: tuple[str, ...]


class PileView(NamedTuple):
    name: str
    seat: int | None
    #: From the bottom.
    cards: tuple[CardView, ...]
    #: The cards that the seat does not see, and knows to be here.
    remembered: tuple[str, ...]


class View(NamedTuple):
    seat: int
    piles: tuple[PileView, ...]
    #: Each stored value's name, whose it is, and what it is, as a log's events put them.
    values: tuple[tuple[str, dict[str, Any], dict[str, Any]], ...]
    #: If it is this seat's decision: the rule that asks it, and by action each option.
    asked: str
    options: dict[int, Event]


def cards_in(machine: Machine, pile: int) -> Iterator[int]:
    constants = machine.layout.constants
    above = machine.array("Table.above", constants["CARDS"] + 1)
    card = machine.array("Table.bottom", constants["PILES"] + 1)[pile]
    while card:
        yield card
        card = above[card]


class Viewer:
    """Reads the table that the machine holds now."""

    def __init__(self, machine: Machine, seat: int) -> None:
        self.machine, self.module, self.player = machine, machine.module, seat + 1
        self.names, self.size = Names(machine.module), machine.layout.constants["CARDS"] + 1
        self.design, self.seen, self.known, self.host = (
            machine.array(f"Table.{name}", self.size) for name in ("design", "seen", "known", "host")
        )
        self.plain = not self.module.card_numbers and self.module.uses.isdisjoint(("hint", "attach"))

    def piles(self) -> Iterator[PileView]:
        self.machine.run("recall", self.player)
        recalled = self.machine.array("Work.recalled", self.size)
        for number in range(2, len(self.module.piles)):
            cards = list(cards_in(self.machine, number))
            unseen = Counter(recalled[card] for card in cards if not self.seen[card] >> self.player & 1)
            remembered = sorted(filter(None, map(self.names.card, unseen.elements())))
            name, seat = self.names.pile(number).values()
            yield PileView(name, seat, tuple(map(self.card, cards)), tuple(remembered))

    def name(self, card: int, by: Any) -> str | None:
        return self.names.card(self.design[card] * (by[card] >> self.player & 1))

    def card(self, card: int) -> CardView:
        module, name = self.module, self.name(card, self.seen)
        if self.plain:
            return CardView(name, ())
        width, notes = len(module.card_numbers), []
        numbers = self.machine.array("Table.card_numbers", self.size * width)[card * width :][:width]
        for title, value in zip(module.card_numbers, numbers, strict=True):
            attribute = module.declared.attributes["card", title]
            if value != attribute.start:
                notes.append(title if attribute.sort == "flag" else f"{title} {value}")
        told = (
            0
            if name
            else self.machine.array("Table.hints", self.size * (self.player + 1))[
                self.player * self.size + card
            ]
        )
        fields = module.designs[self.design[card] - 1].fields
        notes += [
            f"{field} {fields.get(field, 'none')}" for at, field in enumerate(module.fields) if told >> at & 1
        ]
        if self.host[card]:
            notes.append(f"on {self.name(self.host[card], self.seen) or 'a card'}")
        return CardView(name, tuple(notes))

    def values(self) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
        module = self.module
        stored = self.machine.array("Table.variables", len(module.variables))
        scoring = any(
            module.variables[at][:2] == ("player", "score") for at, value in enumerate(stored) if value
        )
        for (holder, name, whose), value in zip(module.variables, stored, strict=True):
            attribute = module.declared.attributes[holder, name]
            shown = value or (attribute.sort == "number" and holder != "pile" and (attribute.line or scoring))
            if shown and attribute.kind == "stored" and (whose or holder == "shared"):
                what = (
                    {"card": self.name(value, self.known)}
                    if attribute.sort == "card"
                    else self.names.value(attribute.sort, value)
                )
                yield name, {} if holder == "shared" else self.names.value(holder, whose), what
