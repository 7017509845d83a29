"""What an ability's reading depends on: which verbs announce, what each reads, and how turns are taken."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from cardforge.rules.check.usage import PileChanges, calls_in, moving_verbs
from cardforge.rules.designs import Printed, key_of
from cardforge.rules.nodes import EVERYONE, Node, holds, walk
from cardforge.rules.syntax.parse import Parsed
from cardforge.rules.syntax.words import stems


class VerbFacts:
    def __init__(self, parsed: Parsed) -> None:
        self.declared, self.bodies = parsed.declared, [tuple(body) for body in parsed.verbs]
        self.rules: Node = (tuple(parsed.play), tuple(self.bodies))
        self.terms = {what[1:]: node for what, node in parsed.definitions if what[0] in ("term", "relation")}
        self.changes, self.moving = PileChanges(self.declared, self.bodies), moving_verbs(self.bodies)
        #: Those by which a player puts a card on a pile, which may be another player's.
        self.giving = {
            verb
            for verb in self.moving
            if any(slot.sort == "pile" for slot in self.declared.verbs[verb].slots)
        }
        #: Those that always take their card away.
        self.removing = {
            verb
            for verb, body in enumerate(self.bodies)
            if any(
                line[3][0] == "steps" and ("move", ("it",)) in (each[:2] for each in walk(line))
                for line in body
            )
        }
        self.announcing = {number for number, body in enumerate(self.bodies) if holds(body, "announce")}
        self.answerable = {number for number, body in enumerate(self.bodies) if holds(body, "respond")}
        self.has_rounds, self.attaches = holds(self.rules, "rounds"), holds(self.rules, "may-attach")
        self.has_grids = any(what[0] == "width" for what, _ in parsed.definitions)

    def named(self, *words: str) -> int | None:
        """The first verb that begins with one of these words and takes a card."""
        wanted = [stems(word) for word in words]
        return next(
            (
                number
                for number, verb in enumerate(self.declared.verbs)
                if stems(verb.words[0]) in wanted and verb.slots and verb.slots[0].sort == "card"
            ),
            None,
        )

    def announcers(self, card: Printed | None) -> list[int]:
        """The verbs that announce this card's abilities."""
        nouns = {
            verb: [slot.noun for slot in self.declared.verbs[verb].slots[:1]] for verb in self.announcing
        }
        return [
            verb
            for verb in sorted(self.announcing)
            if card and all(noun is None or key_of(noun) in card.nouns for noun in nouns[verb])
        ]

    def played_into(self, card: Printed | None) -> set[str | None]:
        """The piles to which it goes when its ability is announced."""
        return {pile for verb in self.announcers(card) for pile in self._piles_given_it(verb, 3)}

    def is_free_to_use(self, card: Printed | None) -> bool:
        """Whether announcing its ability costs nothing but what the ability says."""
        steps = (
            each for verb in self.announcers(card) for each in walk(self.bodies[verb]) if each[0] == "step"
        )
        return all(step[3][0] in ("announce", "resolve") for step in steps)

    @cached_property
    def asked_about(self) -> set[int]:
        """The verbs that have steps, or of which the rules ask whether a player can."""
        tested = (verb for node in walk(self.rules) if node[0] == "can" for verb in calls_in(node))
        return {*tested, *(verb for verb, body in enumerate(self.bodies) if body)}

    def _piles_given_it(self, verb: int, depth: int) -> Iterable[str | None]:
        for node in walk(self.bodies[verb]) if depth else ():
            if node[:2] == ("move", ("it",)):
                yield from self.changes.piles(node[2]) or [None]
            elif node[0] == "call" and node[2:3] == (("it",),):
                yield from self._piles_given_it(node[1], depth - 1)

    @cached_property
    def deals_each_round(self) -> bool:
        """Whether the cards are gathered round after round, so that nothing on one outlasts its round."""
        loops = (node[2] for node in walk(self.rules) if node[0] == "block" and node[1][0] == "rounds")
        return any(holds(self._with_callees(body), "gather") for body in loops)

    @cached_property
    def turn(self) -> int | None:
        """The verb "take a turn", if the rules have one."""
        titles = [stems(verb.title) for verb in self.declared.verbs]
        return titles.index(stems("take a turn")) if stems("take a turn") in titles else None

    @cached_property
    def turns_are_calls(self) -> bool:
        """Whether a turn is only that verb, and the rules' "Take turns" loops are for something else."""
        loops = (node[2] for node in walk(self.rules) if node[0] == "block" and node[1][0] == "turns")
        return self.turn is not None and all(self.turn not in self.callees(body) for body in loops)

    def last_lines(self) -> int:
        """How many lines of Play come after all its turns, if they say who wins."""
        play, count = self.rules[0], 0
        for at in reversed(play):
            steps = self._with_callees(at)
            if holds(steps, "game-over", "turns", "rounds"):
                break
            count += 1
        while count and play[-count][3][0] == "block" and play[-count][3][1][0] == "otherwise":
            count -= 1
        everyone = ("steps", ("step", EVERYONE, 0, ("win",), None))
        last = tuple(at for at in play[len(play) - count :] if at[3] != everyone)
        return count if holds(self._with_callees(last), "win", "team-ends") else 0

    def callees(self, steps: Node) -> set[int]:
        verbs = calls_in(steps)
        while more := {callee for verb in verbs for callee in calls_in(self.bodies[verb])} - verbs:
            verbs |= more
        return verbs

    def _with_callees(self, steps: Node) -> Node:
        return (steps, tuple(self.bodies[verb] for verb in self.callees(steps)))

    def slots_during(self, verb: int | str | None) -> set[str]:
        """The named slots of this verb, and of all that can lead to it."""
        return {
            slot.name
            for number, each in enumerate(self.declared.verbs)
            if number == verb or verb in self.callees(self.bodies[number])
            for slot in each.slots
            if slot.name
        }

    def after_triggers(self, verb: int, when: str) -> Sequence[Node]:
        """Its steps that are yet to run when a trigger does."""
        body = self.bodies[verb]
        at = next((at for at, line in enumerate(body) if holds(line, "triggers")), len(body))
        return body if when == "before" else () if when == "after" else body[at:]

    def is_rolled(self, holder: str, name: str) -> bool:
        """Whether each reading of this number is a roll, which more dice can join."""
        is_dice = self.declared.attributes[holder, name].sort == "dice"
        return is_dice or holds(self.terms.get((holder, name)), "roll", "roll-field")

    def rest_of_callers(self, verb: int) -> Iterable[tuple[int, Sequence[Node]]]:
        """While just one verb uses it: that verb and its later steps, then the same for that verb."""
        for _ in self.bodies:
            callers = [number for number, body in enumerate(self.bodies) if verb in calls_in(body)]
            if len(callers) != 1:
                return
            body = self.bodies[callers[0]]
            yield callers[0], body[next(at for at, line in enumerate(body) if verb in calls_in(line)) + 1 :]
            verb = callers[0]

    def heeds(self, steps: Sequence[Node], rule: Node) -> bool:
        """Whether a standing rule could make any difference to these steps."""
        reached, names = self._with_callees(tuple(steps)), set[str]()
        while more := _names_read(reached) - names:
            names |= more
            reached = (reached, tuple(node for what, node in self.terms.items() if not more.isdisjoint(what)))
        if rule[0] in ("cannot", "must", "instead"):
            return rule[1][2][1] in self.callees(tuple(steps))
        return rule[0] in ("modify", "permit") and rule[1][2 if rule[0] == "modify" else 1] in names


def _names_read(node: Node) -> set[str]:
    named = {"read": 2, "roll-field": 1, "related": 1}
    return {each[named[each[0]]] for each in walk(node) if each[0] in named}
