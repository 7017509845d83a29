"""Checks abilities. Each becomes a hook, a test of the hook's arguments, and what it then does."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from cardforge.model.wording import listing
from cardforge.rules.check.frames import Frame
from cardforge.rules.check.idioms.rewriting import Idioms
from cardforge.rules.check.idioms.standing import THIS, is_own, subject_of
from cardforge.rules.check.phrases.binding import uncounted
from cardforge.rules.check.program import ATTACH_AS_SAID, ATTACH_AS_USUAL, Ability
from cardforge.rules.check.steps import Steps
from cardforge.rules.check.verb_facts import VerbFacts
from cardforge.rules.designs import Printed
from cardforge.rules.nodes import Node, holds, replaced, walk
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.declared import Attribute, Slot
from cardforge.rules.syntax.words import participles, stems


def _tests_its_pile(test: Node) -> bool:
    """An ability that says where its card must lie works there."""
    return any(
        each[0] == "member" and holds(each[1], "pile-of") and holds(each[1], "this")
        for each in walk(replaced(test, lambda node: () if node[0] in ("not", "or") else None))
    )


class Abilities:
    def __init__(self, steps: Steps, facts: VerbFacts, foreign: set[int]) -> None:
        """`foreign` has the verbs that a player can use on another's card."""
        self.steps, self.phrases, self.program = steps, steps.phrases, steps.program
        self.facts, self.foreign = facts, foreign - facts.giving - {facts.named("discard")}
        self.announces, self.answerable = holds(facts.rules, "resolve"), facts.answerable
        steps.lasting = self.lasting

    def add(self, ability: Ability) -> int:
        self.program.abilities.append(replace(ability, line=self.steps.at[0], sentence=self.steps.at[1]))
        return len(self.program.abilities) - 1

    def abilities(self, nodes: Sequence[Node], card: Printed | None) -> list[int]:
        plain = Idioms(self.facts, self.program.zones, card).plain(nodes)
        return [self.ability(node, card) for node in plain]

    def ability(self, node: Node, card: Printed | None) -> int:
        on_card = card is not None
        with self.phrases.framed(Frame({"you", *["this"] * on_card}, it_is_this=on_card)):
            ability = self.timed(node[1], node[2], card) if node[0] == "timed" else self.rule(node, on_card)
        if card and not card.announced and ability.hook[0] in ("turn", "response"):
            kinds = listing(filter(None, self.program.declared.announced), "or")
            remedy = f'move it to {kinds} cards, or begin it "When ..." or "At the start of your turn,"'
            raise Refused(f"has to be played, and only {kinds} cards are.", remedy, "misplaced-ability")
        lines = node[2] if node[0] == "timed" else ()
        guards = tuple(line for line in lines if line[0] == "only")
        condition = guards or tuple(line[1] for line in lines if line[0] == "block" and len(lines) == 1)
        anywhere = ability.anywhere or _tests_its_pile(node if node[0] == "provided" else condition)
        return self.add(replace(ability, anywhere=anywhere))

    def lasting(self, ends: Any, rule: Node) -> Node:
        frame, player = self.phrases.frame, None
        self.phrases.resolved(("you",))
        if ends == "ever":
            return self.for_good(rule)
        if isinstance(ends, tuple) and ends[0] == "next-turn":
            player, ends = self.phrases.part("0", self.whose_turn(ends[1], rule)), ends[2]
        if frame.subject:
            rule = replaced(rule, lambda node: ("they",) if node == ("actor",) else None)
        with self.phrases.framed(replace(frame, known=set(frame.known), subject=False)):
            if isinstance(ends, tuple):
                verb, test, _ = self.event(ends)
                ends = (self.add(Ability(("ends", verb), test)),)
            effect = self.timed(rule[1], rule[2], None) if rule[0] == "timed" else self.rule(rule, True)
            return ("lasting", self.add(replace(effect, ends=ends, by_caller=False)), player)

    def whose_turn(self, whose: Node | None, rule: Node) -> Node:
        """With no "your" or "their", the next turn of the player or the card that the effect is about."""
        if whose and whose[0] in ("you", "their", "owner", "opponent"):
            return whose
        subject = subject_of(rule) if whose in (None, ("nobody",)) and rule[0] != "timed" else whose
        if subject and subject[0] != "phrase":
            return ("owner", subject) if self.steps.referents.sort_of(subject) == "card" else subject
        if subject and self.program.declared.players.stop == 3:
            return ("owner", ("first", subject)) if subject[1] == "card" else ("first", subject)
        raise Refused("does not say whose next turn.", 'write "until your next turn"', "two-readings")

    def for_good(self, rule: Node) -> Node:
        """A change for good is kept as a number of its own, so that there can be any number of them."""
        if (
            rule[0] != "modify"
            or rule[2] != "add"
            or (holds(rule[3], "roll") and self.facts.is_rolled(*rule[1][1:3]))
        ):
            if self.facts.has_rounds:
                raise Refused("would have to outlast the round.", 'write "this round"')
            return self.lasting(0, rule)
        _, holder, name, whose = rule[1]
        added, attributes = f"added {name}", self.program.declared.attributes
        attributes.setdefault((holder, added), Attribute("number", "stored"))
        if not any(
            each.hook == ("modify", holder, name) and not each.sentence for each in self.program.abilities
        ):
            change = ("add", ("read", holder, added, ("argument", 0, holder)))
            self.program.abilities.append(Ability(("modify", holder, name), 1, change=change))
            self.program.always.append(len(self.program.abilities) - 1)
        return self.steps.action(("add", rule[3], ("read", holder, added, whose), None))

    def slots(self, verb: int | str) -> tuple[Slot, ...]:
        return self.program.declared.verbs[verb].slots if isinstance(verb, int) else ()

    def event(self, node: Node, on_card: bool = True) -> tuple[Any, Node, int | None]:
        """The verb or moment, a test of one use of it, and the argument that must be this card."""
        (_, who, call), tests = node[:3], list[Node]()
        verb = call[1]
        itself = next((at for at, part in enumerate(call[2:]) if part == THIS), None)
        if who and who[0] == "exactly-who":
            who = who[1]
        elif who == ("you",) and itself == 0 and verb in self.foreign:
            word = self.program.declared.verbs[verb].words[0].split()[0]
            remedy = (
                f'write "when this card is {participles(word)[0]}" for anyone, '
                f'or "when you yourself {word} this card"'
            )
            raise Refused(f"would do nothing when another player {word}s this card.", remedy, "two-readings")
        for at, (slot, part) in enumerate(zip(self.slots(verb), call[2:], strict=True)):
            argument = ("argument", at, slot.sort)
            if slot.sort == "number" and part not in (None, ("any-number",)):
                tests.append(("compare", "==", argument, self.phrases.part("e", part)))
            elif slot.sort != "number" and part is not None:
                # By the time that "an ally is destroyed", it may have left play.
                things = uncounted(self.phrases.part("m", part))
                tests.append(("member", argument, tuple(each for each in things if each != ("in-play",))))
        # "Anyone" also covers what the rules do when it is nobody's turn.
        if who not in (None, ("phrase", "player", "any", None)) and (on_card or who != ("you",)):
            tests.append(("member", ("caller",), self.phrases.part("m", who)))
        return verb, ("and", *tests), itself

    def answering(self, verb: int | str, body: Iterable[Node]) -> tuple[Node, ...]:
        """The body of an ability, in which "it", "they" and so on are the event's."""
        known, slots = self.phrases.frame.known, self.slots(verb)
        unnamed = {slot.sort: at for at, slot in enumerate(slots) if not slot.name}
        known |= {"player", *unnamed, *["it"] * ("card" in unnamed)}
        return self.steps.block(body)

    def guarded(self, body: Sequence[Node]) -> tuple[list[Node], Sequence[Node]]:
        """The "only if" lines that an ability begins with, and the rest."""
        guards = list(takewhile(lambda line: line[0] == "only", body))
        return [self.phrases.value(line[1]) for line in guards], body[len(guards) :]

    def timed(self, timing: Node | None, body: tuple[Node, ...], card: Printed | None) -> Ability:
        on_card = card is not None or "this" in self.phrases.frame.known
        guards, lines = self.guarded(body)
        if not lines:
            raise Refused("says when, but not what happens.", "add a step after it")
        if timing is None or (timing == ("on-turn",) and not self.announces):
            timing = self.usual_timing(timing is None and on_card)
        if timing == ("on-turn",):
            self.check_cancel(lines, None)
            return Ability(("turn",), ("and", *guards), self.steps.block(lines))
        verb, test, itself = self.event(timing[1], on_card)
        answers = bool(card and card.responder) and verb in self.answerable and itself is None
        early = isinstance(verb, int) and holds(self.facts.bodies[verb], "triggers")
        when = "when" if timing[0] == "after" and not early else timing[0]
        responds = when == "response" or (when == "when" and answers)
        if responds and not self.announces:
            remedy = 'write "When ..." for it to happen by itself, or have the rules announce abilities'
            raise Refused("is a response, and this game has none.", remedy)
        if responds and verb not in self.answerable:
            raise Refused("is a response to something that cannot be answered.", 'write "When ..." alone')
        hook = ("response" if responds else when, verb)
        self.check_cancel(lines, verb if responds else None)
        return Ability(
            hook,
            (*test, *guards),
            self.answering(verb, lines),
            about_itself=itself,
            anywhere=itself is not None,
            by_caller=itself == 0 and timing[1][1] in (None, ("you",)) and verb in self.facts.giving,
            theirs=self.theirs(timing[1]),
        )

    def theirs(self, event: Node) -> int | None:
        """In "when you place this card on an opponent's pile, they ...", they are that opponent."""
        others = (at for at, part in enumerate(event[2][2:]) if holds(part, "rival", "team-mates"))
        return next(others, None) if event[1] in (None, ("you",)) else None

    def check_cancel(self, lines: Sequence[Node], answered: Any) -> None:
        if holds(tuple(lines), "cancel") and answered not in self.facts.announcing:
            raise Refused(
                "cancels something that is not an ability being played.",
                'say what becomes of the card, as in "return it to their hand"',
            )

    def usual_timing(self, untimed: bool) -> Node:
        """An ability that gives no timing happens when its card is played."""
        if self.announces and untimed:
            return ("on-turn",)
        for number, verb in enumerate(self.program.declared.verbs):
            if (
                untimed
                and stems(verb.words[0]) in (stems("play"), stems("cast"))
                and verb.slots[:1]
                and verb.slots[0].sort == "card"
            ):
                return ("when", ("event", None, ("call", number, THIS, *[None] * (len(verb.slots) - 1))))
        remedy = 'begin it "When you play this card," and define "To play (a card):" in the rules'
        raise Refused("does not say at which moment of this game it happens.", remedy)

    def rule(self, node: Node, on_card: bool) -> Ability:
        phrases, op = self.phrases, node[0]
        if op == "provided":
            condition, ability = phrases.value(node[1]), self.rule(node[2], on_card)
            return replace(ability, test=("and", ability.test, condition))
        if op in ("cannot", "must", "instead"):
            verb, test, itself = self.event(node[1], on_card)
            if verb not in self.facts.asked_about:
                raise Refused("changes something that these rules only take note of.", 'begin it "When ..."')
            lines = () if op != "instead" else (node[2],) if isinstance(node[2][0], str) else node[2]
            guards, lines = self.guarded(lines)
            body = self.answering(verb, lines) if lines else ()
            return Ability(
                (op, verb), (*test, *guards), body, about_itself=itself, anywhere=itself is not None
            )
        if op == "counts-as":
            if not is_own(node[1]):
                raise Refused("changes the kind of another card.", 'write "This card counts as ..."')
            test = ("member", ("argument", 0, "card"), phrases.part("m", node[1]))
            return Ability((op, node[2]), test, about_itself=0 if node[1] == THIS else None, anywhere=True)
        if op == "attaches":
            hosts = tuple(each for each in phrases.part("m", node[2]) if each != ("in-play",))
            test = (
                "and",
                ("member", ("argument", 0, "card"), THIS),
                ("member", ("argument", 1, "card"), hosts),
            )
            return Ability(
                ATTACH_AS_SAID if node[1] else ATTACH_AS_USUAL, test, about_itself=0, anywhere=True
            )
        if op == "modify":
            return self.modifier(*node[1:])
        cards = node[1][2] if op == "permit" else node[1]
        tests: list[Node] = [("member", ("argument", 0, "card"), phrases.part("m", cards))]
        if op == "permit":
            sort = self.program.declared.relations[node[1][1]].second
            tests.append(("member", ("argument", 1, sort), phrases.part("m", node[1][3])))
        elif op == "wild":
            tests.append(self.wild_for(*node[2:]))
        elif node[2]:
            tests.append(self.wild_for(node[2], None)[1])
        hook = ("permit", node[1][1]) if op == "permit" else (op, op == "wild" and bool(node[2]))
        return Ability(
            hook, ("and", *tests), about_itself=0 if cards == THIS else None, anywhere=cards == THIS
        )

    def wild_for(self, name: str | None, kind: Node | None) -> Node:
        """A wild hook's arguments are the card, the kind of set, and a real card in it or none."""
        if name is None:
            return ("and",)
        real, number = ("argument", 2, "card"), list(self.program.declared.sets).index(name) + 1
        among = ("member", real, self.phrases.part("m", ("phrase", "card", "any", None, *(kind or ()))))
        return ("and", ("compare", "==", ("argument", 1, "number"), number), ("or", ("not", real), among))

    def modifier(self, counter: Node, how: str, amount: Any) -> Ability:
        _, holder, name, whose = counter
        sort = self.program.declared.attributes[holder, name].sort
        if sort == "dice" and how == "set":
            raise Refused(f"replaces a card's {name}.", f'write "... gets +2 {name}"')
        if sort == "combination":
            raise Refused(
                f"changes a {name}, which can only be compared.",
                "change a number that one of its Compare lines uses",
            )
        things = self.phrases.part("m", whose)
        if whose and whose[0] == "phrase" and not any("in-play" in each for each in whose[4:]):
            # "Your Spells cost 1 less" is about those in your hand too.
            things = tuple(each for each in things if each != ("in-play",))
        test = ("member", ("argument", 0, holder), things) if things else 1
        checked = self.phrases.part("e", amount)
        if holds(checked, "roll", "roll-field") and not self.facts.is_rolled(holder, name):
            raise Refused(
                "would roll again each time that the number is read.",
                'write "Roll a D4, then ... is raised by that number"',
            )
        beneath = (*counter[:3], ("card-below", THIS))
        if any(each[:3] == counter[:3] and each != beneath for each in walk((things, checked))):
            raise Refused(f"changes {name} by an amount that depends on it.", "base it on another number")
        itself = things == THIS
        return Ability(
            ("modify", holder, name),
            test,
            change=(how, checked),
            about_itself=0 if itself else None,
            anywhere=itself,
        )
