"""Rewrites an ability as printed into the plain ones that the rules have: one timing or one rule each."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cardforge.rules.check.idioms.places import needs_its_place, with_places
from cardforge.rules.check.idioms.pronouns import Pronouns, check_slots_are_filled
from cardforge.rules.check.idioms.single_steps import single_steps
from cardforge.rules.check.idioms.spans import Spans
from cardforge.rules.check.idioms.standing import (
    IT,
    THIS,
    cards_named,
    is_own,
    plain_rules,
    subject_of,
    with_pronouns_resolved,
)
from cardforge.rules.check.usage import calls_in
from cardforge.rules.check.verb_facts import VerbFacts
from cardforge.rules.designs import Printed, key_of
from cardforge.rules.nodes import YOURSELF, Node, holds, replaced, walk
from cardforge.rules.problems import Refused

ON_TURN, HOST = ("on-turn",), ("host", THIS)
_FIRST_TIME = ("first-time",)
_PUTTING_DOWN = ("place", "lay", "summon")


def step_of(action: Node) -> Node:
    return ("steps", ("step", None, 0, action, None))


class Idioms:
    def __init__(self, facts: VerbFacts, zones: frozenset[str], card: Printed | None) -> None:
        self.facts, self.declared, self.card = facts, facts.declared, card
        #: What "it" means for want of any other card.
        self.topic: Node = THIS
        self.played_into = facts.played_into(card)
        self.is_played = bool(self.played_into)
        #: Whether the card is played for its effect and then lies where no ability works.
        self.is_spent = self.is_played and zones.isdisjoint(self.played_into)
        self.spans = Spans(facts)

    def plain(self, nodes: Sequence[Node]) -> list[Node]:
        found: list[Node] = []
        for node in with_places(tuple(nodes), self.facts):
            if node[0] == "attach-to":
                found.append(self.attaching(node[1]))
                self.topic = HOST
            elif node[0] == "timed" or (node[0] == "limited" and node[2][0] == "timed"):
                found += self.timed(node)
                attaches = any(holds(self.facts.bodies[verb], "attach") for verb in calls_in(node))
                # A card that moves on from the one it is attached to must be attached to begin with.
                moves_on = node[0] == "timed" and holds(node[1], "host")
                self.topic = HOST if (attaches or holds(node, "attach")) and not moves_on else self.topic
            else:
                found = self.standing(node, found)
        hosts = [each for each in walk(tuple(nodes)) if each[:2] == HOST]
        if hosts and self.facts.attaches and self.topic == THIS:
            found.append(("attaches", False, ("phrase", "card", "any", None, *sum(hosts[0][2:], ()))))
        if any(each[0] == "attaches" for each in found) and any(map(_changes_itself, found)):
            remedy = 'begin it "The attached card gets ..."'
            raise Refused("could change this card, or the one it is attached to.", remedy, "two-readings")
        played = [each[2] for each in found if each[:2] == ("timed", ON_TURN)]
        others = [each for each in found if each[:2] != ("timed", ON_TURN)]
        return [*[("timed", ON_TURN, sum(played, ()))] * bool(played), *others]

    def attaching(self, cards: Node) -> Node:
        if not self.facts.attaches:
            return self.timed(("timed", None, (step_of(("attach", THIS, cards)),)))[0]
        if cards[0] != "phrase":
            raise Refused("names one card to attach it to.", 'write "Attach to a Creature." or the like')
        filters = (each for each in cards[4:] if each != ("target",))
        return ("attaches", True, ("phrase", "card", "any", None, *filters))

    # Rules that stand

    def standing(self, node: Node, found: list[Node]) -> list[Node]:
        if self.topic == HOST and not holds(node, "instead"):
            node = replaced(node, {("that",): HOST}.get)
        for rule in plain_rules(node):
            if holds(rule, "in-place"):
                found, rule = _in_place_of_the_last(found, rule, self.topic)
            for each in self.for_each_verb(rule):
                if self.is_spent and subject_of(each) not in (THIS, ("it",)) and not _tests_its_pile(each):
                    found += self.timed(("timed", ON_TURN, (step_of(("lasting", "unsaid", each)),)))
                else:
                    found.append(self.replacing(with_pronouns_resolved(each, self.topic)))
        return found

    def replacing(self, rule: Node) -> Node:
        if rule[0] == "limited":
            inner = rule[2]
            return self.replacing((*inner[:2], ("limited", self.spans.period(rule[1]), inner[2])))
        if rule[0] == "provided":
            return (*rule[:2], self.replacing(rule[2]))
        if rule[0] != "instead":
            return rule
        limit, line = rule[2][1:] if rule[2][0] == "limited" else (None, rule[2])
        return ("instead", rule[1], _limited(limit, self.body(("before", rule[1]), (line,))))

    def for_each_verb(self, node: Node) -> list[Node]:
        """To "play" a card that is not played for its ability is to put it down."""
        other = self.facts.named(*_PUTTING_DOWN)
        event = next((each for each in walk(node[:2]) if each[0] == "event"), None)
        verb = event[2][1] if event else None
        if (
            not event
            or other is None
            or verb not in self.facts.announcing
            or verb != self.facts.named("play")
        ):
            return [node]
        noun, card = self.declared.verbs[verb].slots[0].noun, event[2][2]
        if not noun or any(each[0] == "noun" and key_of(noun) in each for each in walk(card)):
            return [node]
        call = ("call", other, card, *[None] * (len(self.declared.verbs[other].slots) - 1))
        placing = replaced(node, lambda each: (*event[:2], call, *event[3:]) if each == event else None)
        if card == THIS:
            return [node if self.is_played else placing]
        return [node] if holds(node, "cancel") else [node, placing]

    # Steps with a timing

    def timed(self, node: Node, limit: int | None = None) -> list[Node]:
        if node[0] == "limited":
            return self.timed(node[2], self.spans.period(node[1]))
        _, timing, body = node
        first_only, body = _FIRST_TIME in body, tuple(line for line in body if line != _FIRST_TIME)
        if timing is None or timing == ON_TURN:
            if timing is None and self.card and self.card.announced and not self.is_played:
                offered = (
                    body[0][0] == "steps" and body[0][1][2] == 1 and self.facts.is_free_to_use(self.card)
                )
                if not offered and body[0][0] != "paying":
                    raise Refused("does not say when it happens.", 'begin it "On your turn," or "When ..."')
            timing = ON_TURN if self.is_played else timing
            return [("timed", timing, _limited(limit, self.body(timing, body), offered=True))]
        if limit is not None and timing[2:]:
            raise Refused("puts one limit on several events.", "give each event an ability of its own")
        body = (
            replaced(body, {("that",): HOST}.get) if self.topic == HOST and holds(timing, "moment") else body
        )
        timing = self.with_its_card(replaced(timing, _any_opponent), body)
        singles = (
            each
            for event in timing[1:]
            for each in self.for_each_verb(("timed", self.spans.timing((timing[0], event)), body))
        )
        return [found for each in singles for found in self.triggered(each[1], body, limit, first_only)]

    def with_its_card(self, timing: Node, body: Node) -> Node:
        """In "it takes 1 damage at the start of its owner's turn", the card is the steps' own."""
        if not holds(timing, "it", "its"):
            return timing
        first = next(cards_named(body), self.topic)
        itself = any(each[0] == "event" and set(IT) & set(each[2]) for each in walk(timing))
        if first not in IT and not is_own(first) and not itself:
            raise Refused('has an "it" that could be more than one card.', "name the card", "two-readings")
        meant = first if is_own(first) else self.topic
        found: Node = replaced(timing, lambda node: meant if node in IT else None)
        return found

    def triggered(self, timing: Node, body: Node, limit: int | None, first_only: bool) -> list[Node]:
        (_, who, call), card = timing[1][:3], self.card
        about_itself = THIS in call[2:]
        if about_itself and self.is_played and call[1] in self.facts.announcing and who in (None, ("you",)):
            return self.timed(("timed", ON_TURN, body), limit)
        if rules := self.spans.as_standing(timing, body):
            found: list[Node] = []
            for rule in rules:
                found = self.standing(rule, found)
            return found
        answers = timing[0] == "response" or (card and card.responder and call[1] in self.facts.answerable)
        if holds(body, "cancel") and call[1] in self.facts.announcing and call[1] in self.facts.answerable:
            timing, answers = ("response", *timing[1:]), True
        # "The first time" has passed even if the ability is declined.
        lines = self.body(timing, body)
        timed = ("timed", timing, _used_up_first(limit, lines) if first_only else _limited(limit, lines))
        if self.is_spent and not about_itself and not answers and not _tests_its_pile(body):
            return [("timed", ON_TURN, (step_of(("lasting", self.spans.of_a_played_card(), timed)),))]
        return [timed]

    def body(self, timing: Node | None, body: Iterable[Node]) -> tuple[Node, ...]:
        event = timing[1] if timing and timing[1:] else None
        lines = self.lines(body, timing)
        if place := next((each[1] for each in walk(lines) if each[0] == "this-in"), None):
            lines = replaced(lines, lambda node: THIS if node[0] == "this-in" else None)
            lines = (("only", ("test", ("member", ("pile-of", THIS), place))), *lines)
        if self.is_spent and (event is None or THIS not in event[2]):
            lines = replaced(lines, self.without_this_card)
        found = Pronouns(self.facts, self.topic, event).block(lines)
        self.check_places(found)
        check_slots_are_filled(found, self.facts.slots_during(event and event[2][1]), self.declared)
        return found

    def removed(self, step: Node) -> Node | None:
        """The card that it takes from its place."""
        for each in walk(step):
            if each[0] == "move" or (each[0] == "call" and each[1] in self.facts.removing):
                card: Node = each[1 if each[0] == "move" else 2]
                return card if is_own(card) else ("that",)
        return None

    def check_places(self, lines: Node) -> None:
        gone = None
        for step in (each for each in walk(lines) if each[0] == "step"):
            if gone and needs_its_place(step, gone):
                raise Refused("looks round a card that has just left its place.", "put that step first")
            gone = self.removed(step) or gone

    def lines(self, lines: Iterable[Node], timing: Node | None) -> tuple[Node, ...]:
        found: list[Node] = []
        for line in (_without_loops(each, timing) for each in lines):
            if line[0] == "paying":
                if holds(line[1], "choose"):
                    raise Refused("does not say who does what follows the choice.", "write two sentences")
                cost, more = replaced(line[1][:2], _paid_in_full), line[1][2:]
                if (
                    not more
                    and not cost[1][2]
                    and self.removed(cost) == THIS
                    and needs_its_place(line[2], THIS)
                ):
                    # A card that has left has no neighbours, and this cost can always be paid.
                    found += self.lines((line[2], cost), timing)
                    continue
                rest = ("paying", ("steps", *more), line[2]) if more else line[2]
                found += self.lines((cost, ("block", ("if", ("done",)), (rest,))), timing)
            elif line[0] == "undoing":
                if not timing or not (timing[0] == "response" or (self.card and self.card.responder)):
                    raise Refused('has "instead" with nothing to replace.', 'begin it "If ... would ...,"')
                found += self.lines(line[1:], timing)
            elif line[0] == "in-place":
                leans = holds(line, "it", "its", "that", "they", "their", "those")
                if not found or leans or (holds(line, "target") and holds(found[-1], "target")):
                    raise Refused(
                        'has an "instead" that leans on the step that it replaces.',
                        'write "If ..., ... Otherwise, ..."',
                    )
                usual = ("block", ("otherwise", None), (found.pop(),))
                found += [("block", ("if", line[1]), self.lines(line[2:], timing)), usual]
            elif line[0] == "lines":
                found += self.lines(line[1:], timing)
            elif line[:2] == ("block", ("together",)):
                found.append(line)
            elif line[0] == "block":
                found.append((*line[:2], self.lines(line[2], timing)))
            elif line[0] == "steps":
                _check_passing(line)
                found.append(("steps", *(each for step in line[1:] for each in self.steps(step, timing))))
            elif line[0] == "either-step":
                options = [list(self.steps(step, timing)) for step in line[1:3]]
                if any(each[1:] for each in options):
                    raise Refused('has more than one step on a side of "or".', "make it two abilities")
                found.append((line[0], options[0][0], options[1][0], *line[3:]))
            else:
                found.append(line)
        return tuple(found)

    def steps(self, step: Node, timing: Node | None) -> Iterator[Node]:
        if step[0] != "step":
            yield step
            return
        _, subject, may, action, until = step
        if self.card and action[0] == "call" and not self.facts.bodies[action[1]]:
            title = self.declared.verbs[action[1]].words[0]
            raise Refused(
                f'has someone "{title}", which these rules only take note of.', 'begin it "When ..."'
            )
        action = self.as_modifier(action)
        action = self.spans.action(_scaled(replaced(action, lambda node: _chosen_by(node, subject))), timing)
        if action[0] == "lasting" and action[2][0] == "timed":
            inner = self.spans.timing(action[2][1])
            action = (*action[:2], ("timed", inner, self.body(inner, action[2][2])))
        elif action[0] == "lasting" and action[2][0] == "instead" and action[2][2][0] in ("steps", "block"):
            action = (*action[:2], self.replacing(action[2]))
        yield from single_steps(("step", subject, may, self.looking_first(action), until))

    def as_modifier(self, action: Node) -> Node:
        """What is printed or worked out cannot be changed, so "lower its power by 2" is a lasting effect."""
        place: Node = action[2] if action[0] in ("add", "subtract") and not action[3] else ()
        fixed = (
            place
            and place[1] != "shared"
            and place[1:3] in self.declared.attributes
            and self.declared.attributes[place[1:3]].kind != "stored"
        )
        if not fixed:
            return action
        amount = action[1] if action[0] == "add" else ("negative", action[1])
        return ("lasting", "gained", ("modify", place, "add", amount))

    def looking_first(self, action: Node) -> Node:
        """A player who picks from the discards, or picks a kind from the deck, looks through it first."""
        for node in walk(action) if action[0] in ("move", "choose", "swap", "call") else ():
            picked = (
                node[:2] == ("phrase", "card")
                and node[2] in ("a", "any", "another")
                and ("random",) not in node
            )
            places = [each for each in node[4:] if each[0] == "in"] if picked else []
            names = self.facts.changes.piles(tuple(places))
            hidden = any(
                name in self.declared.piles and self.declared.piles[name].sight == "nobody" for name in names
            )
            if places and hidden and (names == {self.declared.usual_pile("discard")} or holds(node, "noun")):
                look = ("show", ("phrase", "card", "all", None, places[0]), ("actor",))
                # The empty test makes it a choice, where a bare phrase would mean the top card.
                return ("several", look, replaced(action, {node: (*node, ("where", ("and",)))}.get))
        return action

    def without_this_card(self, node: Node) -> Node | None:
        """A card being played already lies on its pile, but its own ability does not find it there."""
        into = self.played_into
        if node[0] == "top-card" and self.facts.changes.piles(node[1]) & into:
            return ("last", ("phrase", "card", "all", None, ("in", node[1]), ("except", THIS)))
        for at, each in enumerate(node[4:], 5) if node[:2] == ("phrase", "card") else ():
            if each[0] == "in" and self.facts.changes.piles(each) & into:
                return (*node[:at], ("except", THIS), *node[at:])
        return None


def _paid_in_full(node: Node) -> Node | None:
    return ("pay-in-full", *node[1:]) if node[0] == "pay" else None


def _without_loops(line: Node, timing: Node | None) -> Node:
    """On a card, "while ..." is a condition, and repeats nothing."""
    if line[0] == "block" and line[1][0] == "while" and line[1][1][0] != "not":
        condition, body = line[1][1], line[2]
    elif line[0] == "steps" and line[-1][0] == "step" and (line[-1][4] or ())[:1] == ("not",):
        condition, body = line[-1][4][1], ((*line[:-1], (*line[-1][:4], None)),)
    else:
        return line
    if timing is None:
        raise Refused("says while what it works, but not when.", 'begin it "When ..." or "On your turn,"')
    return ("block", ("if", condition), body)


def _check_passing(line: Node) -> None:
    """Taken one player at a time, a card that was just passed could be passed on."""
    subject = line[1][1] if line[1][0] == "step" else None
    to_the_side = any(each[0] == "move" and holds(each[2], "neighbour") for each in walk(line))
    if subject and subject[:3] == ("phrase", "player", "all") and to_the_side:
        raise Refused(
            "does not say whether all pass at once.", 'write "Each player passes a card to the left."'
        )


def _any_opponent(node: Node) -> Node | None:
    """In an event, "your opponent" is whichever one it happens to."""
    return ("phrase", "player", "a", None, ("rival",)) if node[:2] == ("opponent", ("you",)) else None


def _tests_its_pile(node: Node) -> bool:
    return any(each[:2] == ("member", ("pile-of", THIS)) for each in walk(node))


def _changes_itself(rule: Node) -> bool:
    return any(each[0] == "modify" and each[1][3] == THIS for each in walk(rule))


def _used_up_first(limit: int | None, body: tuple[Node, ...]) -> tuple[Node, ...]:
    only = [line for line in body if line[0] == "only"]
    return (("only", ("unused",)), *only, step_of(("use-up", limit)), *body[len(only) :])


def _limited(limit: int | None, body: tuple[Node, ...], offered: bool = False) -> tuple[Node, ...]:
    """An ability that is declined is not used up. One that is `offered` keeps its own first step."""
    if limit is None or all(line[0] == "only" for line in body):
        return body
    if len(body) == 1 and body[0][0] == "block" and body[0][1][0] in ("if", "if-after"):
        return (("only", body[0][1][1]), *_limited(limit, body[0][2], offered))
    only = [line for line in body if line[0] == "only"]
    first, *rest = body[len(only) :]
    if first[0] == "steps" and (offered or first[1][2] == 1):
        return (("only", ("unused",)), *only, (*first, step_of(("use-up", limit))[1]), *rest)
    return _used_up_first(limit, body)


def _in_place_of_the_last(found: list[Node], rule: Node, topic: Node) -> tuple[list[Node], Node]:
    """ "It scores 2. If you lead, it scores 4 instead." is two rules, of which one holds."""
    rule = replaced(rule, lambda node: node[1] if node[0] == "in-place" else None)
    if not found or found[-1][0] not in ("modify", "provided") or rule[0] != "provided":
        raise Refused('has "instead" with no rule before it to replace.', 'leave out "instead"')
    condition = with_pronouns_resolved(rule, topic)[1]
    return [*found[:-1], ("provided", ("not", condition), found[-1])], rule


def _chosen_by(node: Node, subject: Node | None) -> Node | None:
    """Whoever does a step makes its choices, so "of their choice" adds nothing."""
    chooser = next((each for each in node if isinstance(each, tuple) and each[:1] == ("chosen-by",)), None)
    if chooser and (chooser[1] == ("you",)) != (subject in YOURSELF):
        raise Refused("has one player choose for another's step.", "choose the card in a sentence of its own")
    return chooser and tuple(each for each in node if each != chooser)


def _scaled(action: Node) -> Node:
    """ "Deal 1 damage to it for each Tree" deals it all at once."""
    if action[0] != "scaled":
        return action
    _, inner, times = action
    if inner[0] == "lasting":
        return (*inner[:2], ("scaled", inner[2], times))
    amounts = [at for at, part in enumerate(inner) if _is_amount(part) and (inner[0] != "call" or at > 1)]
    if inner[0] not in ("call", "add", "subtract", "pay") or len(amounts) != 1:
        raise Refused('has "for each" with no amount to count up.', 'begin it "For each ...,"')
    return (*inner[: amounts[0]], ("times", inner[amounts[0]], times), *inner[amounts[0] + 1 :])


def _is_amount(part: Any) -> bool:
    return isinstance(part, int) or (isinstance(part, tuple) and part[0] == "roll")
