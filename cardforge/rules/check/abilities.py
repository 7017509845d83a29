"""Checks abilities. Each becomes a hook, a test of the hook's arguments, and what it then does."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from cardforge.model.wording import listing
from cardforge.rules.check.frames import Frame
from cardforge.rules.check.program import Ability
from cardforge.rules.check.steps import Steps
from cardforge.rules.designs import Printed
from cardforge.rules.nodes import Node, holds, walk
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.declared import Slot
from cardforge.rules.syntax.words import participles, stems

THIS = ("this",)


class Abilities:
    def __init__(self, steps: Steps, foreign: set[int], announces: bool, answerable: set[int]) -> None:
        """`foreign` has the verbs that a player can use on another's card. Some are `answerable`."""
        self.steps, self.phrases, self.program = steps, steps.phrases, steps.program
        self.foreign, self.announces, self.answerable = foreign, announces, answerable
        steps.lasting = self.lasting

    def add(self, ability: Ability) -> int:
        self.program.abilities.append(replace(ability, line=self.steps.at[0], sentence=self.steps.at[1]))
        return len(self.program.abilities) - 1

    def ability(self, node: Node, card: Printed | None) -> int:
        on_card = card is not None
        with self.phrases.framed(Frame({"you", *["this"] * on_card}, it_is_this=on_card)):
            ability = self.timed(node[1], node[2], card) if node[0] == "timed" else self.rule(node, on_card)
        if card and not card.announced and ability.hook[0] in ("turn", "response"):
            kinds = listing(filter(None, self.program.declared.announced), "or")
            remedy = f'move it to {kinds} cards, or begin it "When ..." or "At the start of your turn,"'
            raise Refused(f"has to be played, and only {kinds} cards are.", remedy, "misplaced-ability")
        return self.add(ability)

    def lasting(self, ends: Any, rule: Node) -> Node:
        frame = self.phrases.frame
        self.phrases.resolved(("you",))
        with self.phrases.framed(replace(frame, known=set(frame.known), subject=False)):
            if isinstance(ends, tuple):
                verb, test, _ = self.event(ends)
                ends = (self.add(Ability(("ends", verb), test)),)
            return ("lasting", self.add(replace(self.rule(rule, True), ends=ends)))

    def slots(self, verb: int | str) -> tuple[Slot, ...]:
        return self.program.declared.verbs[verb].slots if isinstance(verb, int) else ()

    def event(self, node: Node, on_card: bool = True) -> tuple[Any, Node, int | None]:
        """The verb or moment, a test of one use of it, and the argument that must be this card."""
        (_, who, call), tests = node, list[Node]()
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
                tests.append(("member", argument, self.phrases.part("m", part)))
        if who and (on_card or who != ("you",)):
            tests.append(("member", ("caller",), self.phrases.part("m", who)))
        return verb, ("and", *tests), itself

    def answering(self, verb: int | str, itself: int | None, body: Iterable[Node]) -> tuple[Node, ...]:
        """The body of an ability, in which "it", "they" and so on are the event's."""
        known, slots = self.phrases.frame.known, self.slots(verb)
        unnamed = {slot.sort: at for at, slot in enumerate(slots) if not slot.name}
        known |= {"player", *unnamed, *["it"] * ("card" in unnamed)}
        if itself is not None and unnamed.get("card", itself) != itself:
            known.add("two cards")
        return self.steps.block(body)

    def timed(self, timing: Node | None, body: tuple[Node, ...], card: Printed | None) -> Ability:
        on_card = card is not None
        if not body:
            raise Refused("says when, but not what happens.", "add a step after it")
        if timing is None or (timing == ("on-turn",) and not self.announces):
            timing = self.usual_timing(timing is None and on_card)
        if timing == ("on-turn",):
            return Ability(("turn",), 1, self.steps.block(body))
        verb, test, itself = self.event(timing[1], on_card)
        answers = bool(card and card.responder) and verb in self.answerable and itself is None
        responds = timing[0] == "response" or (timing[0] == "when" and answers)
        if responds and not self.announces:
            remedy = 'write "When ..." for it to happen by itself, or have the rules announce abilities'
            raise Refused("is a response, and this game has none.", remedy)
        if responds and verb not in self.answerable:
            raise Refused("is a response to something that cannot be answered.", 'write "When ..." alone')
        hook = ("response" if responds else timing[0], verb)
        return Ability(
            hook, test, self.answering(verb, itself, body), about_itself=itself, anywhere=itself is not None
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
            body = self.answering(verb, itself, [("steps", node[2])]) if op == "instead" else ()
            return Ability((op, verb), test, body, about_itself=itself, anywhere=itself is not None)
        if op == "modify":
            return self.modifier(*node[1:])
        cards = node[1][2] if op == "permit" else node[1]
        tests: list[Node] = [("member", ("argument", 0, "card"), phrases.part("m", cards))]
        if op == "permit":
            sort = self.program.declared.relations[node[1][1]]
            tests.append(("member", ("argument", 1, sort), phrases.part("m", node[1][3])))
        else:
            tests.append(self.wild_for(*node[2:]))
        hook = ("permit", node[1][1]) if op == "permit" else ("wild", bool(node[2]))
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
        if sort == "combination":
            raise Refused(
                f"changes a {name}, which can only be compared.",
                "change a number that one of its Compare lines uses",
            )
        things = self.phrases.part("m", whose)
        test = ("member", ("argument", 0, holder), things) if things else 1
        checked = self.phrases.part("e", amount)
        if holds(checked, "roll"):
            raise Refused(
                "would roll again each time that the number is read.",
                'write "Roll a D4, then ... is raised by that number"',
            )
        if any(each[:3] == counter[:3] for each in walk((things, checked))):
            raise Refused(f"changes {name} by an amount that depends on it.", "base it on another number")
        itself = things == THIS
        return Ability(
            ("modify", holder, name),
            test,
            change=(how, checked),
            about_itself=0 if itself else None,
            anywhere=itself,
        )
