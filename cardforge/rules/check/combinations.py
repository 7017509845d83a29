"""Checks a best combination's definition: its cards, its list, and its Compare lines."""

from functools import partial

from cardforge.rules.check.abilities import Abilities
from cardforge.rules.check.phrases.binding import uncounted
from cardforge.rules.check.steps import Steps
from cardforge.rules.nodes import Node, holds
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.parse import BROKEN


class Combinations:
    def __init__(self, steps: Steps, abilities: Abilities) -> None:
        self.steps, self.abilities, self.phrases = steps, abilities, steps.phrases
        self.program, self.declared = steps.program, steps.declared

    def definition(self, said: Node, lines: Node) -> Node:
        """Of "5 cards from ...", the sets may use any, but no more than 5 are compared."""
        most = said[3] if said[0] == "phrase" and said[3] and said[3][0] == "just" else None
        most = most if most and isinstance(most[1], int) else None
        whole = (*said[:2], "all", None, *said[4:]) if most else said
        cards = said if said == BROKEN else uncounted(self.phrases.part("m", whole))
        rungs = tuple(self.steps.attempt(each, partial(self.rung, cards, most)) for each in lines)
        listed = {name for each in rungs if each[0] == "rung" for _, name in each[2] or ()}
        for at, each in zip(lines, rungs, strict=True):
            by: Node = each[2] if each[0] == "compare-by" and BROKEN not in rungs else ("",)
            if by[0] == "by-sets" and by[1] not in listed:
                remedy = f'add a line such as "{by[1].capitalize()}" is 1 {by[1]}.'
                refused = Refused("compares a set that no hand of this list has.", remedy)
                self.program.problems.append(refused.at(*at[1:3]))
        return ("combination", cards, rungs)

    def rung(self, held: Node, most: Node | None, node: Node) -> Node:
        phrases = self.phrases
        if (
            most
            and node[0] == "rung"
            and sum(n * self.declared.sets[name] for n, name in node[2] or ()) > most[1]
        ):
            raise Refused(
                f"needs more than the {most[1]} cards of its combination.", "use fewer, or allow more"
            )
        if node[0] == "wild":
            cards = ("member", ("argument", 0, "card"), phrases.part("m", node[1]))
            return ("wild", bool(node[2]), ("and", cards, self.abilities.wild_for(*node[2:])))
        if node[0] != "compare-by":
            return node
        by = node[2]
        if by[0] == "by-number":
            by = (by[0], phrases.value(by[1]))
        elif by[0] == "by-cards":
            compared: Node = phrases.part("m", by[1]) if by[1] else held
            if most and not by[1]:
                compared = (*held[:3], most, *held[4:])
            elif compared[0] == "phrase" and not holds(compared[4:], "in", "among"):
                compared = (*compared[:4], ("among", held), *compared[4:])
            by = (by[0], compared, by[2])
        return ("compare-by", phrases.value(node[1]), by)
