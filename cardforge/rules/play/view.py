"""All that one seat may know of a game."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from cardforge.engine.record import Event
from cardforge.rules.lower.module import Module
from cardforge.rules.play.events import Names
from cardforge.rules.play.machine import Machine
from cardforge.rules.syntax.declared import Attribute


class InGrid(NamedTuple):
    """Where a card lies in a grid, and what is shown of it there."""

    #: Both count from 0.
    column: int
    row: int
    #: By name, each of the numbers that a card has, and whether it is at its start.
    numbers: tuple[tuple[str, int, bool], ...]
    #: By name, its printed values. There are none if the seat does not see it.
    fields: tuple[tuple[str, str], ...]
    has_ability: bool


class CardView(NamedTuple):
    #: None if the seat does not see it.
    name: str | None
    #: Its own numbers and states that are not at their start, and what the seat has been told of it.
    notes: tuple[str, ...]
    #: In a grid its numbers are here, and its notes also name the stored values that are this card.
    in_grid: InGrid | None = None


class PileView(NamedTuple):
    name: str
    seat: int | None
    #: From the bottom.
    cards: tuple[CardView, ...]
    #: The cards that the seat does not see, and knows to be here.
    remembered: tuple[str, ...]
    #: How many columns it has, if it is a grid.
    width: int = 0


class View(NamedTuple):
    seat: int
    piles: tuple[PileView, ...]
    #: Each stored value's name, whose it is, and what it is, as a log's events put them.
    values: tuple[tuple[str, dict[str, Any], dict[str, Any]], ...]
    #: If it is this seat's decision: the rule that asks it, and by action each option.
    asked: str
    options: dict[int, Event]
    #: What a built-in game adds.
    own: Any = None


def cards_in(machine: Machine, pile: int) -> Iterator[int]:
    constants = machine.layout.constants
    above = machine.array("Table.above", constants["CARDS"] + 1)
    card = machine.array("Table.bottom", constants["PILES"] + 1)[pile]
    while card:
        yield card
        card = above[card]


def declared_fields(module: Module) -> list[str]:
    """A card's name, type and kind are fields too, which no line of the rules declares."""
    return [field for field in module.fields if module.declared.attributes["card", field].line]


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
        widths = self.machine.array("Table.width", len(self.module.piles))
        for number in range(2, len(self.module.piles)):
            cards = list(cards_in(self.machine, number))
            unseen = Counter(recalled[card] for card in cards if not self.seen[card] >> self.player & 1)
            remembered = sorted(filter(None, map(self.names.card, unseen.elements())))
            name, seat = self.names.pile(number).values()
            shown = map(self.card_in_grid if widths[number] else self.card, cards)
            yield PileView(name, seat, tuple(shown), tuple(remembered), widths[number])

    def cards(self, pile: str, seat: int | None = None) -> list[int]:
        """By number, from the bottom."""
        return list(cards_in(self.machine, self.module.first_pile[pile] + (seat or 0)))

    def of_cards(self, name: str) -> list[int]:
        """By card, a number that the game's `Watcher` reads, as abilities leave it."""
        self.machine.run("read_watched", self.module.watched(f"read {name}"), 0)
        numbers: list[int] = self.machine.array("Work.cards", self.size).tolist()
        return numbers

    def combination(self, name: str) -> int:
        """This seat's line in the list of a combination that the `Watcher` reads, from 1."""
        self.machine.run("read_watched", self.module.watched(f"read {name}"), self.player)
        return self.machine["Sets.best_rung"]

    def name(self, card: int, by: Any) -> str | None:
        return self.names.card(self.design[card] * (by[card] >> self.player & 1))

    def numbers(self, card: int) -> Iterator[tuple[str, int, Attribute]]:
        titles = self.module.card_numbers
        values = self.machine.array("Table.card_numbers", self.size * len(titles))[card * len(titles) :]
        for title, value in zip(titles, values, strict=False):
            yield title, value, self.module.declared.attributes["card", title]

    def card_in_grid(self, card: int) -> CardView:
        module, (name, notes, _) = self.module, self.card(card, with_numbers=False)
        column, row = (self.machine.array(f"Table.{key}", self.size)[card] for key in ("column", "row"))
        numbers = tuple(
            (title, value, value == attribute.start)
            for title, value, attribute in self.numbers(card)
            if attribute.sort != "flag"
        )
        if not name:
            return CardView(name, notes, InGrid(column, row - 1, numbers, (), False))
        stored = zip(
            module.variables, self.machine.array("Table.variables", len(module.variables)), strict=True
        )
        notes += tuple(
            f">{title}<"
            for (holder, title, _), value in stored
            if holder == "shared"
            and value == card
            and module.declared.attributes[holder, title].sort == "card"
        )
        design = module.designs[self.design[card] - 1]
        fields = tuple((field, str(design.fields.get(field, "-"))) for field in declared_fields(module))
        has_ability = any(ability in module.program.printed for ability in design.abilities)
        return CardView(name, notes, InGrid(column, row - 1, numbers, fields, has_ability))

    def card(self, card: int, with_numbers: bool = True) -> CardView:
        module, name = self.module, self.name(card, self.seen)
        if self.plain:
            return CardView(name, ())
        notes = [
            title if attribute.sort == "flag" else f"{title} {value}"
            for title, value, attribute in self.numbers(card)
            if value != attribute.start and (with_numbers or attribute.sort == "flag")
        ]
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
