"""Finds the abilities that apply at a hook: the rules' own, printed ones in deck order, then lasting ones.

An ability's functions take its source, the player whose call it answers, and the hook's arguments. A source
is the card that carries it, 0 for the rules, or minus the number of a lasting effect.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from cardforge.rules.check.program import Ability
from cardforge.rules.ir.code import Builder, Operand, Value, binary, call, choose, every, some, value_of
from cardforge.rules.lower.context import Context, fixed, table, work
from cardforge.rules.lower.module import Module
from cardforge.rules.nodes import Node
from cardforge.rules.runtime.memory import LASTING_WORDS
from cardforge.rules.runtime.turns import DURING_NEXT_TURN, ENDINGS

#: What a lasting effect keeps, after its ability and its ending.
KEPT = ("this", "you", "they", "that-number", "it", "that-pile")
_ARGUMENTS = {"modify": 1, "counts-as": 1, "permit": 2, "wild": 3, "tame": 3, "turn": 0}


def at_hook(module: Module, hook: Node) -> list[int]:
    return [number for number, ability in enumerate(module.program.abilities) if ability.hook == hook]


def has(module: Module, hook: Node) -> bool:
    return bool(at_hook(module, hook))


def arguments_of(module: Module, hook: Node) -> int:
    if hook[0] in _ARGUMENTS:
        return _ARGUMENTS[hook[0]]
    return len(module.declared.verbs[hook[1]].slots) if isinstance(hook[1], int) else 0


def carried(module: Module, number: int, card: Value) -> Value:
    """How many times the card has this ability printed on it."""
    printed = module.program.printed
    at = module.by_design(lambda design: sum(number in printed.get(each, ()) for each in design.abilities))
    return choose(work("blank", number), 0, fixed("lists", table("design", card) + at))


def carries_any(module: Module, hook: Node, card: Value) -> Value:
    return some(*(carried(module, number, card) for number in at_hook(module, hook)))


def _lasts(module: Module, number: int) -> bool:
    abilities = module.program.abilities
    return abilities[number].ends is not None or abilities[number].hook[0] == "ends"


def context_of(module: Module, number: int, code: Builder) -> Context:
    """Takes an ability's parameters, and names what its sentences can speak of."""
    ability = module.program.abilities[number]
    source, caller = code.parameter("source"), code.parameter("caller")
    names: dict[object, Value] = {"caller": caller, "source": source, "ability": value_of(number + 1)}
    names |= {
        ("argument", at): code.parameter("argument") for at in range(arguments_of(module, ability.hook))
    }
    if _lasts(module, number):
        entry = (source * -1 - 1) * LASTING_WORDS
        names |= {name: code.local("kept", table("lasting", entry + at)) for at, name in enumerate(KEPT, 2)}
        names |= {"that": names["it"], "that-word": names["that-number"]}
    else:
        owner = (
            choose(caller, caller, table("owner", source)) if ability.by_caller else table("owner", source)
        )
        holder = names["argument", 0] if ability.hook[:2] == ("modify", "player") else caller
        names |= {
            "this": source,
            "you": code.local("you", choose(owner, owner, choose(source, caller, holder))),
        }
    return Context(module, code, names, ability.line)


def test(module: Module, number: int) -> str:
    def build(code: Builder) -> None:
        c = context_of(module, number, code)
        code.give(c.value(module.program.abilities[number].test))

    return module.function(f"applies_{number}", build)


def amount(module: Module, number: int) -> str:
    def build(code: Builder) -> None:
        c, change = context_of(module, number, code), module.program.abilities[number].change
        code.give(c.value(change and change[1]))

    return module.function(f"amount_{number}", build)


def note_usable(c: Context, number: int) -> None:
    c.code.set(work("usable", number), binary("|", work("usable", number), work("real")))


def applying(
    c: Context, hook: Node, caller: Operand, arguments: Sequence[Value]
) -> Iterator[tuple[int, Value]]:
    """Yields each ability and its source inside the code that runs when it applies."""
    module, code, abilities = c.module, c.code, c.module.program.abilities
    numbers = at_hook(module, hook)

    def where_it_applies(number: int, source: Value) -> Iterator[tuple[int, Value]]:
        with code.when(call(test(module, number), source, caller, *arguments)):
            # A raise by nothing is no use of it, and only the caller knows the amount.
            if (abilities[number].change or ("",))[0] != "add":
                note_usable(c, number)
            yield number, source

    for number in numbers:
        if number in module.program.always:
            yield from where_it_applies(number, value_of(0))
    if printed := [
        number for number in numbers if not _lasts(module, number) and number not in module.program.always
    ]:
        with _carriers(c, [abilities[number] for number in printed], printed, arguments) as card:
            for number in printed:
                works = 1 if abilities[number].anywhere else fixed("in_play", table("pile", card))
                with code.counting(0, choose(works, carried(module, number, card), 0)):
                    yield from where_it_applies(number, card)
    if lasting := [number for number in numbers if _lasts(module, number)]:
        c.spend(table("lastings"))
        with code.counting(0, table("lastings")) as entry:
            for number in lasting:
                effect = next((n for n, each in enumerate(abilities) if each.ends == (number,)), number)
                ending = table("lasting", entry * LASTING_WORDS + 1)
                begun = ending < ENDINGS if abilities[effect].ends == DURING_NEXT_TURN else 1
                with code.when(every(table("lasting", entry * LASTING_WORDS).equals(effect + 1), begun)):
                    yield from where_it_applies(number, code.local("source", entry * -1 - 1))


@contextmanager
def _carriers(
    c: Context, abilities: list[Ability], numbers: list[int], arguments: Sequence[Value]
) -> Iterator[Value]:
    """Where all the abilities are about their own card, only that argument need be looked at."""
    module, itself = c.module, {ability.about_itself for ability in abilities}
    if len(itself) == 1 and (at := itself.pop()) is not None:
        with c.code.when(arguments[at]):
            yield arguments[at]
        return
    printed = module.program.printed
    designs = {
        at
        for at, each in enumerate(module.designs, 1)
        if any(n in printed.get(one, ()) for one in each.abilities for n in numbers)
    }
    places = [place for place, (design, _) in enumerate(module.setting.cards, 1) if design in designs]
    c.spend(len(places))
    with c.code.counting(start := module.list_at(places), start + len(places)) as each:
        yield c.code.local("card", table("deck", fixed("lists", each)))


def any_applies(c: Context, hook: Node, caller: Operand, arguments: Sequence[Value]) -> Value:
    return (
        c.code.computed(partial(_any_applies, c, hook, caller, arguments))
        if has(c.module, hook)
        else value_of(0)
    )


def _any_applies(c: Context, hook: Node, caller: Operand, arguments: Sequence[Value]) -> Value:
    found = c.code.local("found")
    for _ in applying(c, hook, caller, arguments):
        c.code.set(found, 1)
    return every(found)


@contextmanager
def named_slots(c: Context, values: Mapping[str, Value]) -> Iterator[None]:
    """A named slot is a variable of the table, which holds the innermost running call's value."""
    places = [table("variables", c.module.first_variable["shared", name]) for name in values]
    outer = [c.code.local("outer", place) for place in places]
    for place, value in zip(places, values.values(), strict=True):
        c.code.set(place, value)
    yield
    for place, value in zip(places, outer, strict=True):
        c.code.set(place, value)
