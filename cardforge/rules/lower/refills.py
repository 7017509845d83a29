"""Lowers "When the deck is empty, shuffle the discards into it", which happens as cards are needed."""

from collections.abc import Iterator
from typing import Any

from cardforge.rules.check.program import Step
from cardforge.rules.ir.code import Operand, Value, every, some
from cardforge.rules.lower.context import Context, table
from cardforge.rules.nodes import Node, holds, replaced, walk
from cardforge.rules.runtime.cards import DEALT


def refilled(c: Context, node: Any) -> Iterator[Node]:
    """The piles in it that are refilled. Where the owner is yet to be found, that is each player's."""
    for each in walk(node):
        if each[0] == "pile" and each[1] in c.module.declared.refills:
            seats = [("seat", seat + 1) for seat in range(c.module.players)]
            yield from (
                ("pile", each[1], owner) for owner in (seats if holds(each, "var", "each") else each[2:])
            )


def taken_by(c: Context, step: Step) -> Iterator[tuple[Node, Any]]:
    """Each refilled pile from whose top the step takes cards, and how many."""
    piles = {binder.var: binder.source for binder in step.before if binder.sort == "pile"}
    for binder in (*step.before, *step.after):
        source = replaced(binder.source, piles.get)
        top = [each[1] for each in source[4:] if each[0] == "top"] if source[0] == "phrase" else []
        if source[0] == "top-card" or top:
            yield from ((pile, top[0] if top else 1) for pile in refilled(c, source))


def _spare(c: Context, pile: Node) -> tuple[Value, Value]:
    """The pile that refills it, and how many cards that can give."""
    name, kept = c.module.declared.refills[pile[1]]
    source = c.value(("pile", name, pile[2] if c.module.declared.piles[name].owned else None))
    return source, table("size", source) - kept


def could_refill(c: Context, step: Step) -> Value:
    empty = (every(c.value(("empty", pile)), _spare(c, pile)[1] > 0) for pile, _ in taken_by(c, step))
    return some(*empty)


def refill(c: Context, pile: Node, wanted: Operand) -> None:
    """The cards that it still has stay on top."""
    code, (source, spare) = c.code, _spare(c, pile)
    with code.when(every(table("size", c.value(pile)) < wanted, spare > 0)), c.stack() as start:
        c.push_all(("phrase", "card", "all", None, ("in", pile)))
        c.spend(spare)
        with code.counting(0, spare):
            code.do("move", table("bottom", source), c.value(pile), DEALT)
        code.do("shuffle", c.value(pile))
        with c.stacked(start) as at:
            code.do("move", table("stack", at), c.value(pile), DEALT)
