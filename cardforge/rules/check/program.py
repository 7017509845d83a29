"""A checked rules file. Every choice and every "any" in it is explicit, and nothing is left to resolve.

A statement is ("at", line, sentence, what), where `what` is ("block", header, statements) or ("steps",
groups). A group is (subject, first seat, items), and an item is (may, until, times, steps): several steps
where the player may pick among them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from cardforge.rules.designs import Printed
from cardforge.rules.nodes import Node, shown
from cardforge.rules.problems import Problem
from cardforge.rules.syntax.declared import Declared

#: The hooks for where a card may be attached: by a sentence that says so, or else by one about its host.
ATTACH_AS_SAID, ATTACH_AS_USUAL = ("permit", "attach", True), ("permit", "attach", False)


class Binder(NamedTuple):
    """Gives ("var", number, sort) each value of `source` in turn."""

    number: int
    #: "choice", "all" or "no" over a phrase, or "fixed" or "value" for what has one value.
    how: str
    sort: str
    source: Node

    @property
    def var(self) -> Node:
        return ("var", self.number, self.sort)


class Step(NamedTuple):
    action: Node
    #: What makes the options, and what is worked out once one is picked.
    before: tuple[Binder, ...]
    after: tuple[Binder, ...]
    #: ("just", most, None) or ("up-to", most, least), where it is done for several cards.
    how_many: Node | None
    #: What "that card", "they" and so on mean after it: pairs of a sort and a value, or None for its call's.
    mentions: tuple[tuple[str, Node | None], ...]
    words: str = ""


def steps_in(node: object) -> Iterator[Step]:
    if isinstance(node, Step):
        yield node
    elif isinstance(node, tuple):
        for part in node:
            yield from steps_in(part)


@dataclass(frozen=True)
class Routine:
    """A verb: its `Only if` lines, its "if possible" lines as (applies, holds), and its steps."""

    guards: tuple[Node, ...]
    preferences: tuple[tuple[Node | None, Node], ...]
    body: tuple[Node, ...]


@dataclass(frozen=True)
class Ability:
    """`test` says whether it applies to the values ("argument", n, sort) that its hook is given."""

    #: Such as ("when", verb), ("modify", holder, name), ("permit", relation), ("wild",) or ("turn",).
    hook: Node
    test: Node | int
    body: tuple[Node, ...] = ()
    #: For a modifier: "set", "add" or "times", and the amount.
    change: tuple[str, Node | int] | None = None
    #: The argument that must be this card, if one must. Such an ability works in any pile.
    about_itself: int | None = None
    anywhere: bool = False
    #: Whether its "you" is whoever made the call, as the call may have given the card to another.
    by_caller: bool = False
    #: The argument whose owner is "they", where whoever made the call is not.
    theirs: int | None = None
    #: For a lasting effect: when it ends, as a number, "once" or the ability that spots its event.
    ends: int | str | tuple[int] | None = None
    #: Its line in the rules, or 0 on a card, and its words.
    line: int = 0
    sentence: str = ""


@dataclass
class Program:
    declared: Declared
    problems: list[Problem]
    play: tuple[Node, ...] = ()
    verbs: list[Routine] = field(default_factory=list)
    #: By what they define, as in `Declared.deferred`; each with its line.
    definitions: dict[tuple[str, ...], list[tuple[int, Node]]] = field(default_factory=dict)
    abilities: list[Ability] = field(default_factory=list)
    #: The abilities of the rules themselves, and what each that is printed on a card became, or why not.
    always: list[int] = field(default_factory=list)
    printed: dict[Printed, list[int]] = field(default_factory=dict)
    unplayed: dict[Printed, Problem] = field(default_factory=dict)
    #: The piles in which abilities work, and the numbers that stop at 0.
    zones: frozenset[str] = frozenset()
    floored: frozenset[tuple[str, str]] = frozenset()
    #: For a number of the table's, such as a pot, the one number of the players' that is paid into it.
    paid_in: dict[str, str] = field(default_factory=dict)
    #: The holder and name of the number that decides the winner, and 1 if the highest wins or else -1.
    goal: tuple[str, str, int] | None = None
    #: The kinds of block that the rules have anywhere.
    loops: frozenset[str] = frozenset()
    #: How many lines at the end of Play are still run after "The game ends", since they find the winner.
    last_lines: int = 0
    #: The verb that is a turn, in rules whose "Take turns" loops are for something else.
    turn: int | None = None
    #: By their stems, the names of cards, types, kinds and values as they are written.
    spellings: dict[str, str] = field(default_factory=dict)
    #: The sentence of each step's line.
    steps: dict[int, str] = field(default_factory=dict)

    @property
    def open_zones(self) -> frozenset[str]:
        """Where a card is, when a sentence does not say. A hand is no such place."""
        return self.zones - {self.declared.usual_pile("hand")}

    def listing(self) -> Iterator[str]:
        for what, definitions in self.definitions.items():
            yield from (f"{' '.join(what)}: {shown(node)}" for _, node in definitions)
        yield f"play: {shown(self.play)}"
        for verb, routine in zip(self.declared.verbs, self.verbs, strict=True):
            yield f"to {verb.title}: {shown((routine.guards, routine.preferences, routine.body))}"
        for number, ability in enumerate(self.abilities):
            yield f"ability {number}: {shown((ability.hook, ability.test, ability.change, ability.body))}"
