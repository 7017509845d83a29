"""Resolves a phrase by the method named after its node.

A phrase that could be several things, where one is needed, becomes a binder of the enclosing step or test.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from cardforge.rules.check.frames import Frame, Scope
from cardforge.rules.check.program import Binder, Program, Step
from cardforge.rules.check.signatures import VALUES, modes
from cardforge.rules.nodes import Node, holds
from cardforge.rules.problems import Refused

EACH = ("each",)
_ALWAYS_THERE = ("var", "each", "argument", "you", "actor", "this", "caller", "aside", "seat")
_PILE_ROLES = {"hand": "a hand", "draw": "a pile to draw from", "discard": "a pile of discards"}
_PRONOUNS = {
    "that": (
        "card",
        '"it" or "that card"',
        'move or choose one first; in a verb, write its card as "(a card)"',
    ),
    "they": ("player", '"they" or "that player"', 'name the player, or put this under "Each player:"'),
    "that-pile": ("pile", '"that pile" or the like', "name the pile, or choose one first"),
    "that-number": ("number", '"that number"', "choose or roll one first, or name the number"),
    "that-word": ("word", "a chosen word", 'choose one first, or write "that card\'s ..."'),
    "that-team": ("team", '"that team"', 'write "your team", or put this under "Each team:"'),
    "those": ("cards", '"those cards"', "move or look at some first"),
    "this": ("this", '"this card"', 'only an ability has one; in a verb, write "it"'),
}


class Binding:
    def __init__(self, program: Program) -> None:
        self.program, self.declared = program, program.declared
        self.frame = Frame()
        self.scope: Scope | None = None
        self.numbers = count(1)
        #: Whether a card with no place means one of the whole deck, as under Require.
        self.whole_deck = False
        self.step: Callable[[Node], Step]

    @contextmanager
    def scoped(self, scope: Scope | None) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        try:
            yield
        finally:
            self.scope = outer

    @contextmanager
    def framed(self, frame: Frame) -> Iterator[None]:
        outer, self.frame = self.frame, frame
        try:
            with self.scoped(None):
                yield
        finally:
            self.frame = outer

    def sort_of(self, node: Any) -> str:
        if not isinstance(node, tuple):
            return "number"
        if node[0] in ("var", "argument"):
            return str(node[2])
        if node[0] in ("first", "last", "counted-off"):
            return self.sort_of(node[-1])
        if node[0] == "read":
            return self.declared.attributes[node[1], node[2]].sort
        return str(
            node[1]
            if node[0] == "phrase"
            else "pile"
            if node[0] in ("pile", "usual-pile")
            else VALUES.get(node[0], ("",))[0]
        )

    def part(self, mode: str, node: Any) -> Any:
        if mode == "-" or not isinstance(node, tuple):
            return node
        if mode in "em":
            with self.scoped(None):
                return self.value(node) if mode == "e" else self.things(self.resolved(node))
        found = self.resolved(node)
        if mode == "n" and found[0] != "phrase":
            return self.plain(found)
        if (
            mode == "*"
            and found[:3] == ("phrase", "pile", "the")
            and holds(found, "most", "best-combination")
        ):
            return self.one(found)
        if mode == "s" or (mode == "*" and not (found[:1] == ("phrase",) and found[2] == "a" and self.scope)):
            return self.things(found)
        return self.one(found, mode)

    def value(self, node: Any) -> Any:
        return self.part("n", node)

    def plain(self, node: Node) -> Node:
        is_counted = node[0] == "read" and (node[1] == "pile" or (self.scope and self.scope.acting))
        if is_counted and self.sort_of(node) == "combination":
            raise Refused(
                f"uses a {node[2]} as a number, but it can only be compared.",
                f'write "... with the highest {node[2]}", or give each line a worth and use "the worth of"',
            )
        return node

    def is_combination(self, node: Any) -> bool:
        attribute = self.declared.attributes.get(node[1:3]) if isinstance(node, tuple) else None
        return attribute is not None and node[0] == "read" and attribute.sort == "combination"

    def things(self, node: Node) -> Node:
        if node[0] == "phrase" and node[2] == "no":
            raise Refused('uses "no" where some are needed.', 'write "there is no ..."')
        return node

    def one(self, node: Node, mode: str = "1") -> Node:
        if node[0] == "phrase":
            sort, quantity = node[1], node[2]
            if ("that-column",) in node[4:]:
                raise Refused("takes a column for a pile.", 'speak of "the cards in that column"')
            if quantity == "the" and (mode == "f" or self.scope is None):
                return self.one(("first", node), mode)
            if quantity == "all" and mode == "f" and holds(node[4:], "most", "roll-off"):
                return self.one(("first", node), mode)
            if self.scope is None:
                raise Refused(
                    f"could mean several {sort}s where one is needed.",
                    f'name one {sort}, or write "the first"',
                )
            if node[3] is not None:
                if not self.scope.acting:
                    raise Refused(
                        "counts cards where one is tested.", 'write "there are at least 2 cards in ..."'
                    )
                self.scope.count = (node[3][0], self.part("e", node[3][1]), (*node[3], None)[2])
            if quantity == "no" and self.scope.acting:
                raise Refused('uses "no" in a step.', 'write "Do nothing."')
            return self.bind(quantity if quantity in ("all", "no") else "choice", sort, node)
        there = node[0] in _ALWAYS_THERE or (
            node[0] == "pile" and (node[2] is None or node[2][0] in _ALWAYS_THERE)
        )
        if there or mode == "0" or self.scope is None or (node[0] == "it" and "it" in self.frame.known):
            return node
        return self.bind("fixed", self.sort_of(node), node)

    def bind(self, how: str, sort: str, source: Node) -> Node:
        assert self.scope
        binder = Binder(next(self.numbers), how, sort, source)
        self.scope.binders.append(binder)
        return binder.var

    def resolved(self, node: Node) -> Node:
        """A phrase, or a node that has one value."""
        if special := getattr(self, "_" + node[0].replace("-", "_"), None):
            found: Node = special(*node[1:])
            return found
        if node[0] in _PRONOUNS:
            self.need(node[0])
        if node[0] in ("var", "each", "argument", "broken"):
            return node
        parts = node[1:]
        return (node[0], *map(self.part, modes(VALUES[node[0]][1], len(parts)), parts))

    def need(self, pronoun: str) -> None:
        sort, words, remedy = _PRONOUNS[pronoun]
        if sort not in self.frame.known:
            raise Refused(f"speaks of {words}, but nothing before it says which.", remedy)
        self.frame.check_clear(sort)

    def usual(self, role: str, player: Node) -> Node:
        if (name := self.declared.usual_pile(role)) is None:
            raise Refused(
                f"needs {_PILE_ROLES[role]}, and this game has none by a usual name.", "name the pile"
            )
        return ("pile", name, player if self.declared.piles[name].owned else None)

    def latest(self, sort: str) -> Binder | None:
        binders = self.scope.binders if self.scope else []
        return next((one for one in reversed(binders) if one.sort == sort and one.how != "fixed"), None)


def uncounted(things: Node) -> Node:
    if things[:2] == ("phrase", "card") and things[3]:
        raise Refused(
            "gives a number of cards where only which cards can matter.", 'write "a", "any" or "every"'
        )
    return things
