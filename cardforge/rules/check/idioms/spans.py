"""How long an ability's effect lasts, and what a turn is, in a given game."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardforge.rules.check.idioms.standing import cards_named, plain_rules
from cardforge.rules.check.verb_facts import VerbFacts
from cardforge.rules.nodes import Node, holds
from cardforge.rules.problems import Refused

THE_ROUND = 0
_OF_TURNS = ("extra-turn", "next-up", "reverse", "cut-short", "turn-number", "current")
_NOTHING = ("steps", ("step", None, 0, ("nothing",), None))


class Spans:
    def __init__(self, facts: VerbFacts) -> None:
        self.facts = facts

    def timing(self, timing: Node) -> Node:
        """Where the rules say how to take a turn, that is the turn which starts and ends."""
        event = timing[1]
        if event[2][0] != "moment" or not event[2][1].startswith("turn") or self.facts.turn is None:
            if event[2][0] == "moment" and event[2][1].startswith("round") and not self.facts.has_rounds:
                raise Refused("speaks of rounds, and this game has none.", 'write "turn"')
            return timing
        when = "before" if event[2][1] == "turn-start" else "when"
        return (when, ("event", event[1], ("call", self.facts.turn), *event[3:]))

    def period(self, period: Any) -> int:
        """Of "once per ...". What marks an ability as used lasts no longer than a round."""
        if period == "game" and self.facts.has_rounds:
            raise Refused("would have to be remembered from round to round.", 'write "once each round"')
        return THE_ROUND if period == "game" else int(period)

    def of_a_played_card(self) -> int:
        if not self.facts.has_rounds:
            raise _how_long()
        return THE_ROUND

    def action(self, action: Node, timing: Node | None) -> Node:
        if self.facts.turns_are_calls:
            action = self.in_calls(action)
        if action[0] != "lasting":
            return action
        _, span, rule = action
        if span in ("unsaid", "gained") and self.facts.deals_each_round:
            span = THE_ROUND
        elif span in ("unsaid", "call"):
            span = self.for_the_call(rule, timing, span == "call")
        elif span == "ever" and self.facts.deals_each_round:
            raise Refused("would outlast the round, when the cards are gathered.", 'write "this round"')
        return ("lasting", "ever" if span == "gained" else span, rule)

    def in_calls(self, action: Node) -> Node:
        turn = ("call", self.facts.turn)
        if action[0] == "skip":
            return ("lasting", "once", ("instead", ("event", action[1], turn), _NOTHING))
        if holds(action, *_OF_TURNS):
            raise Refused(
                "changes the order of turns, which is fixed in this game.", "make a player skip a turn"
            )
        return action

    def for_the_call(self, rule: Node, timing: Node | None, said: bool) -> Node:
        """ "When it attacks, it cannot be blocked" holds for that attack. "It gets +1" could be for good."""
        verb = timing[1][2][1] if timing and timing[1:] else None
        if timing and isinstance(verb, int) and (said or not holds(rule, "changes")):
            own = (verb, self.facts.after_triggers(verb, timing[0]))
            for running, steps in (own, *self.facts.rest_of_callers(verb)):
                if self.heeded(steps, rule):
                    slots = self.facts.declared.verbs[running].slots
                    return ("event", None, ("call", running, *[None] * len(slots)))
        raise _how_long()

    def heeded(self, steps: Sequence[Node], rule: Node) -> bool:
        return all(self.facts.heeds(steps, _bare(each)) for each in plain_rules(rule))

    def as_standing(self, timing: Node, body: Node) -> list[Node]:
        """ "At scoring, this card is worth 3" is what it is worth, since that is when it counts."""
        call = timing[1][2]
        if not isinstance(call[1], int) or list(cards_named(call)):
            return []
        rules, steps = list(_rules_in(body)), self.facts.after_triggers(call[1], timing[0])
        return rules if all(rule and self.heeded(steps, rule) for rule in rules) else []


def _rules_in(lines: Node) -> Iterator[Node]:
    """An empty node stands for any line that is no rule."""
    for line in lines:
        if line[0] == "block" and line[1][0] in ("if", "if-after"):
            yield from (rule and ("provided", line[1][1], rule) for rule in _rules_in(line[2]))
        elif line[0] == "steps":
            for step in line[1:]:
                is_rule = step[:3] == ("step", None, 0) and step[3][:2] == ("lasting", "unsaid")
                yield step[3][2] if is_rule else ()
        else:
            yield ()


def _bare(rule: Node) -> Node:
    return _bare(rule[-1]) if rule[0] in ("provided", "in-place") else rule


def _how_long() -> Refused:
    return Refused(
        "does not say how long it lasts.",
        'add "this turn", "until your next turn" or "permanently"',
        "two-readings",
    )
