"""How an ability was understood: what will be played, in the rules' own terms."""

from cardforge.model.wording import capital
from cardforge.rules.check.program import ATTACH_AS_SAID, ATTACH_AS_USUAL, Ability, Program
from cardforge.rules.designs import Printed
from cardforge.rules.nodes import Node, holds
from cardforge.rules.understood.phrases import article, smoothed
from cardforge.rules.understood.steps import StepWords, third_person

_MOMENTS = {
    "turn-start": "a turn of {} starts", "turn-end": "a turn of {} ends",
    "round-start": "a round starts", "round-end": "a round ends",
}  # fmt: skip
_CHANGES = {"set": "is", "add": "is raised by", "times": "is multiplied by"}


def understood(program: Program, printed: Printed) -> list[str]:
    """A sentence for each thing that it does."""
    words = _AbilityWords(program)
    told = (words.ability(program.abilities[number]) for number in program.printed[printed])
    return [f"{capital(smoothed(each))}." for each in told]


def _tests(test: Node | int) -> list[Node]:
    if not isinstance(test, tuple):
        return []
    return [each for part in test[1:] for each in _tests(part)] if test[0] == "and" else [test]


class _AbilityWords:
    def __init__(self, program: Program) -> None:
        self.program, self.words = program, StepWords(program, self.lasting)

    def ability(self, ability: Ability) -> str:
        """Its tests of the hook's arguments become the words for them, and the rest its conditions."""
        named: dict[object, str] = {}
        conditions = []
        for test in _tests(ability.test):
            about = test[1] if test[0] == "member" else test[2] if test[:2] == ("compare", "==") else ()
            key = about[1] if isinstance(about, tuple) and about[:1] == ("argument",) else about
            if key not in named and (key == ("caller",) or (about and about[:1] == ("argument",))):
                named[key] = self.words.words(test[-1])
            else:
                conditions.append(test)
        if ability.hook[0] == "wild":
            return f"{named[0]} is wild{self.wild_for(named, conditions)}"
        provided = self.words.condition(("and", *conditions))
        opening, effect = self.parts(ability, named)
        if ability.theirs is not None:
            effect = effect.replace("that player", "that opponent")
        return ", ".join(filter(None, (opening, provided and f"if {provided}", effect)))

    def parts(self, ability: Ability, named: dict[object, str]) -> tuple[str, str]:
        hook, words = ability.hook, self.words
        if hook[0] == "modify":
            return "", self.modifier(ability, named.get(0, ""))
        if hook in (ATTACH_AS_SAID, ATTACH_AS_USUAL):
            unless = ", unless another of its abilities says where" * (hook == ATTACH_AS_USUAL)
            return "", f"this card can be attached to {named[1]}{unless}"
        if hook[0] == "tame":
            sets = list(self.program.declared.sets)
            return "", f"{named[0]} is not wild" + (f" for a {sets[int(named[1]) - 1]}" if 1 in named else "")
        if hook[0] == "counts-as":
            return "", f"{named[0]} is also {article(words.spelt(hook[1]))}"
        if hook[0] == "permit":
            return "", f"{named[0]} {hook[1]} {named[1]}"
        if hook[0] == "turn":
            return "used on your turn", words.lines(ability.body)
        who = named.get(("caller",), "anyone")
        if isinstance(hook[1], str):
            return f"when {_MOMENTS[hook[1]].format('yours' if who == 'you' else who)}", words.lines(
                ability.body
            )
        slots = self.program.declared.verbs[hook[1]].slots
        deed = words.call(
            hook[1], [named.get(at, f"any {slot.noun or slot.sort}") for at, slot in enumerate(slots)]
        )
        if hook[0] in ("cannot", "must"):
            return "", f"nobody can {deed}" if (who, hook[0]) == (
                "anyone",
                "cannot",
            ) else f"{who} {hook[0]} {deed}"
        if hook[0] == "instead":
            return f"if {who} would {deed}", f"instead {words.lines(ability.body)}"
        if hook[0] == "ends" and not named:
            return f'until this "{self.program.declared.verbs[hook[1]].words[0]}" is over', ""
        early = holds(self.program.verbs[hook[1]].body, "triggers")
        openings = {"response": "in response, when", "ends": "until", "when": "when" if early else "after"}
        opening = openings.get(hook[0], hook[0])
        return f"{opening} {who} {deed if who == 'you' else third_person(deed)}", words.lines(ability.body)

    def modifier(self, ability: Ability, whose: str) -> str:
        assert ability.change
        (how, amount), name = ability.change, ability.hook[2]
        if how == "add" and isinstance(amount, int | tuple) and _lowering(amount) is not None:
            change = f"is lowered by {self.words.words(_lowering(amount))}"
        else:
            change = f"{_CHANGES[how]} {self.words.words(amount)}"
        short = 0 < len(whose.split()) < 3
        return f"{whose}'s {name} {change}" if short else f"the {name}{f' of {whose}' * bool(whose)} {change}"

    def wild_for(self, named: dict[object, str], conditions: list[Node]) -> str:
        words = ""
        if 1 in named:
            real = next(test for test in conditions if test[:2] == ("or", ("not", ("argument", 2, "card"))))
            conditions.remove(real)
            name = list(self.program.declared.sets)[int(named[1]) - 1]
            words = f" for a {name} of {self.words.several(real[2][2])}"
        return words + f", if {self.words.condition(('and', *conditions))}" * bool(conditions)

    def lasting(self, number: int, whose_turn: Node | None) -> str:
        ability = self.program.abilities[number]
        whose = f"{self.words.words(whose_turn)}'s" if whose_turn else ""
        spans = {
            0: f"for the rest of the {'round' if holds(self.program.play, 'rounds') else 'game'}",
            1: "for the rest of this turn",
            2: "until your next turn starts",
            3: f"until the end of {whose} next turn",
            4: f"during {whose} next turn",
            "once": "once",
        }
        ends = ability.ends
        span = self.ability(self.program.abilities[ends[0]]) if isinstance(ends, tuple) else spans[ends or 0]
        return f"make it so that, {span}, {self.ability(ability)}"


def _lowering(amount: Node | int) -> Node | int | None:
    if isinstance(amount, int):
        return -amount if amount < 0 else None
    return amount[1] if amount[0] == "negative" else None
