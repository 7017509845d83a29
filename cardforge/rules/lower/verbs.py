"""Lowers verbs and their calls, with the abilities that forbid, replace or follow them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import islice
from typing import Any

from cardforge.rules.check.program import Ability, steps_in
from cardforge.rules.designs import key_of
from cardforge.rules.ir.code import Builder, Operand, Value, call, choose, every, negation, some, value_of
from cardforge.rules.lower import hooks, statements, steps
from cardforge.rules.lower.actions import ACTIONS, POSSIBLE
from cardforge.rules.lower.context import SLOT_PRONOUNS, Context, lowers, table, work
from cardforge.rules.lower.module import Module
from cardforge.rules.nodes import Node, holds
from cardforge.rules.runtime.memory import LASTING_WORDS, SAID
from cardforge.rules.runtime.turns import WITH_THE_TURN
from cardforge.rules.syntax.declared import Slot

#: What a SAID event tells: that an ability is happening, is announced, or was cancelled.
ABILITY_RUNS, ANNOUNCED, CANCELLED = -7, -8, -9


def _slots(module: Module, verb: int | str) -> tuple[Slot, ...]:
    return module.declared.verbs[verb].slots if isinstance(verb, int) else ()


def _name_slots(c: Context, verb: int | str) -> None:
    for at, slot in enumerate(_slots(c.module, verb)):
        if not slot.name:
            c.names |= dict.fromkeys(SLOT_PRONOUNS[slot.sort], c["argument", at])
            c.slots |= {slot.sort}


def _enter(
    module: Module, verb: int, code: Builder
) -> tuple[Context, list[Value], AbstractContextManager[None]]:
    """Takes a verb's parameters. The context manager gives its named slots their values."""
    slots = _slots(module, verb)
    c = Context(module, code, {"you": code.parameter("you"), "answering": code.parameter("answering")})
    arguments = [code.parameter(slot.sort) for slot in slots]
    c.names |= {("argument", at): value for at, value in enumerate(arguments)}
    c.names |= {"verb": value_of(verb + 1), "verb-caller": c["you"]}
    c.line, c.sentence = module.declared.verbs[verb].line.number, module.declared.verbs[verb].title
    _name_slots(c, verb)
    named = {slot.name: value for slot, value in zip(slots, arguments, strict=True) if slot.name}
    return c, arguments, hooks.named_slots(c, named)


def _allowed(c: Context, verb: int, arguments: list[Value]) -> Value:
    nouns = [
        ("noun", ("argument", at, "card"), key_of(slot.noun))
        for at, slot in enumerate(_slots(c.module, verb))
        if slot.noun
    ]
    forbidden = hooks.any_applies(c, ("cannot", verb), c["you"], arguments)
    return every(*map(c.value, (*nouns, *c.module.program.verbs[verb].guards)), negation(forbidden))


def _can(module: Module, verb: int, code: Builder) -> None:
    c, arguments, named = _enter(module, verb, code)
    able, routine = code.local("able"), module.program.verbs[verb]
    with (
        c.guarding(("can",) if holds((routine.guards, routine.body[:1]), "call", "can", "announce") else ()),
        named,
    ):
        code.set(able, every(_allowed(c, verb, arguments), statements.first_step_possible(c, routine.body)))
    code.give(able)


def _call(module: Module, verb: int, code: Builder) -> None:
    """Gives the card that the verb last mentioned."""
    c, arguments, named = _enter(module, verb, code)
    result, line = code.local("result"), code.local("line", work("line"))
    body = module.program.verbs[verb].body
    costs = any(step.action[0] == "spend" for step in islice(steps_in(body[:1]), 1))
    with (
        c.nested_call(),
        named,
        code.when(
            every(_allowed(c, verb, arguments), statements.first_step_possible(c, body) if costs else 1)
        ),
    ):
        statements.note_line(c, 3)
        is_turn = verb == module.program.turn and not module.uses.isdisjoint(("lasting", "use-up"))
        if is_turn:
            code.do("begin_lastings", c["you"])
        with code.block() as replaced:
            _trigger(c, ("instead", verb), arguments, replaced)
            _trigger(c, ("before", verb), arguments)
            names, slots, title = dict(c.names), c.slots, module.declared.verbs[verb].title
            c.note(title, c["you"], *arguments)
            with statements.routine(c):
                if "cut-short" in module.uses:
                    code.jump(c.exit, table("leaving"))
                statements.block(c, module.program.verbs[verb].body)
            code.set(result, c["that"])
            c.names, c.slots = names, slots
            c.note(f"after {title}", c["you"], *arguments)
            early = holds(module.program.verbs[verb].body, "triggers")
            _trigger(c, ("after" if early else "when", verb), arguments)
            for _, source in hooks.applying(c, ("ends", verb), c["you"], arguments):
                _end_lasting(c, source)
        if is_turn:
            code.do("end_lastings", WITH_THE_TURN, 0)
    code.set(work("line"), line)
    code.give(result)


def _end_lasting(c: Context, source: Value) -> None:
    c.code.set(table("lasting", (source * -1 - 1) * LASTING_WORDS), 0)


def _name_event(c: Context, ability: Ability) -> None:
    if ability.hook != ("turn",):
        c.names["they"] = c["caller"]
        _name_slots(c, ability.hook[1])
    if ability.theirs is not None:
        sort = _slots(c.module, ability.hook[1])[ability.theirs].sort
        thing = ("argument", ability.theirs, sort)
        c.names["they"] = c.held(
            thing if sort == "player" else ("owner" if sort == "card" else "holder", thing)
        )


def _run(module: Module, number: int) -> str:
    def build(code: Builder) -> None:
        c, ability = hooks.context_of(module, number, code), module.program.abilities[number]
        c.names["answering"] = code.parameter("answering")
        c.sentence = ability.sentence
        _name_event(c, ability)
        if ability.ends == "once":
            _end_lasting(c, c["source"])
        c.log(SAID, ABILITY_RUNS, c["you"], number, table("design", c["this"]), table("seen", c["this"]))
        with c.nested_call(), statements.routine(c):
            statements.block(c, ability.body)

    return module.function(f"run_{number}", build)


def _could_run(module: Module, number: int) -> str:
    def build(code: Builder) -> None:
        c, ability = hooks.context_of(module, number, code), module.program.abilities[number]
        _name_event(c, ability)
        able = code.local("able")
        with c.nested_call():
            code.set(able, every(c.value(ability.test), statements.first_step_possible(c, ability.body)))
        code.give(able)

    return module.function(f"could_run_{number}", build)


def _trigger(c: Context, hook: Node, arguments: Sequence[Value], after_first: str | None = None) -> None:
    """Those that apply are listed before any runs."""
    code, numbers = c.code, hooks.at_hook(c.module, hook)
    if not numbers:
        return
    with code.block():
        any_ran = code.local("any_ran")
        with c.stack() as start:
            for number, source in hooks.applying(c, hook, c["you"], arguments):
                code.do("push", number)
                code.do("push", source)
            with code.block() as enough, c.stacked(start, step=2) as at:
                for number in numbers:
                    with code.when(table("stack", at).equals(number)):
                        c.pausing(_run(c.module, number), table("stack", at + 1), c["you"], *arguments, 0)
                code.set(any_ran, 1)
                code.jump(enough, value_of(after_first is not None))
        if after_first:
            code.jump(after_first, any_ran)


@lowers(ACTIONS)
def _triggers(c: Context) -> None:
    verb = c["verb"].args[0] - 1
    with c.naming(you=c["verb-caller"]):
        _trigger(c, ("when", verb), [c["argument", at] for at in range(len(_slots(c.module, verb)))])


@lowers(statements.MOMENTS, "run")
def _moment(c: Context, name: str) -> None:
    for when in ("before", "when"):
        _trigger(c, (when, name), [])


def _is_idle(module: Module, verb: int) -> bool:
    """A Moment for which nothing waits costs nothing."""
    title, routine = module.declared.verbs[verb].title, module.program.verbs[verb]
    awaited = any(ability.hook[1:] == (verb,) for ability in module.program.abilities)
    watched = module.watched(title) or module.watched(f"after {title}")
    picky = any(slot.noun for slot in _slots(module, verb))
    return not (routine.body or routine.guards or awaited or watched or picky)


def _given(c: Context, parts: Sequence[Any]) -> list[Operand]:
    return [c["actor"], c["window"], *map(c.value, parts)]


@lowers(ACTIONS, "call")
def _make_call(c: Context, verb: int, *parts: Any) -> Value:
    if _is_idle(c.module, verb):
        with c.with_(line=c.module.declared.verbs[verb].line.number):
            statements.note_line(c, 3)
        return value_of(0)
    return c.pausing(c.module.function(f"verb_{verb}", partial(_call, c.module, verb)), *_given(c, parts))


@lowers(POSSIBLE, "call")
def _can_call(c: Context, verb: int, *parts: Any) -> Value:
    if _is_idle(c.module, verb):
        return value_of(1)
    return call(c.module.function(f"can_{verb}", partial(_can, c.module, verb)), *_given(c, parts))


@lowers(steps.NARROW, "call")
def _narrow(
    c: Context, each_option: Callable[[], AbstractContextManager[Value]], verb: int, *parts: Any
) -> Value:
    """Each "if possible" line narrows the options in turn, and then any ability that says "must"."""
    module, code = c.module, c.code

    def function(name: str, value: Callable[[Context, list[Value]], Value]) -> str:
        def build(inner: Builder) -> None:
            context, arguments, named = _enter(module, verb, inner)
            result = inner.local("result")
            with named:
                inner.set(result, value(context, arguments))
            inner.give(result)

        return module.function(f"{name}_of_{verb}", build)

    named = {("read", "shared", slot.name, None) for slot in _slots(module, verb)}
    for at, (applies, wanted) in enumerate(module.program.verbs[verb].preferences):
        # Most such lines apply to all of the options or to none, and that is then worked out once.
        varies = holds(applies, "it", "that", "they", "that-pile", "that-number") or any(
            f"{one!r}" in repr(applies) for one in named
        )
        once, test = (None, ("or", ("not", applies), wanted)) if varies else (applies, wanted)
        applying = function(f"applies_{at}", lambda context, _, node=once or 1: context.value(node))  # type: ignore[misc]
        preferred = function(f"prefers_{at}", lambda context, _, node=test: context.value(node))  # type: ignore[misc]
        with code.when(every(work("count") > 1, call(applying, *_given(c, [0] * len(parts))))):
            with each_option() as kept:
                code.set(kept, call(preferred, *_given(c, parts)))
            code.do("narrow")
    if not hooks.has(module, ("must", verb)):
        return value_of(0)
    forced = function(
        "must",
        lambda context, arguments: hooks.any_applies(context, ("must", verb), context["you"], arguments),
    )
    with each_option() as kept:
        code.set(kept, call(forced, *_given(c, parts)))
    return code.local("forced", call("narrow"))


def _announceable(module: Module) -> list[int]:
    return [
        number
        for number, ability in enumerate(module.program.abilities)
        if ability.hook[0] in ("turn", "response")
    ]


def _answered(c: Context, number: int) -> list[Operand]:
    """An announced ability's caller and arguments, which are those of the call that it answers."""
    window = c["answering"]
    count = hooks.arguments_of(c.module, c.module.program.abilities[number].hook)
    return [
        choose(window, table("stack", window + 2), c["you"]),
        *(table("stack", window + 3 + at) for at in range(count)),
    ]


@lowers(steps.SOURCES, "abilities")
def _abilities(c: Context, source: Node) -> Iterator[Value]:
    module, code, window = c.module, c.code, c["answering"]
    card = c.held(source[1])
    with c.stack() as start:
        for number in _announceable(module):
            hook = module.program.abilities[number].hook
            now = (
                negation(window)
                if hook == ("turn",)
                else every(
                    window, table("stack", window).equals(hook[1] + 1 if isinstance(hook[1], int) else -1)
                )
            )
            with code.when(
                every(
                    hooks.carried(module, number, card),
                    now,
                    call(_could_run(module, number), card, *_answered(c, number)),
                )
            ):
                hooks.note_usable(c, number)
                code.do("push", number + 1)
        with c.stacked(start) as at:
            yield code.local("ability", table("stack", at))


@lowers(ACTIONS)
def _announce(c: Context, card: Node, ability: Node) -> None:
    c.code.set(c.names["announced"], c.value(ability))
    c.code.set(c.names["announced-card"], c.value(card))
    c.log(SAID, ANNOUNCED, c["you"], c.value(ability) - 1, table("design", c.value(card)), call("everyone"))


@lowers(ACTIONS)
def _resolve(c: Context) -> None:
    with c.code.when(every(c["announced"], c["cancelled"])):
        with c.code.when(c["answering"]):
            c.code.set(table("stack", c["answering"] - 1), 1)
        c.log(
            SAID,
            CANCELLED,
            c["you"],
            c["announced"] - 1,
            table("design", c["announced-card"]),
            call("everyone"),
        )
    for number in _announceable(c.module):
        with c.code.when(every(c["announced"].equals(number + 1), negation(some(c["cancelled"])))):
            c.pausing(_run(c.module, number), c["announced-card"], *_answered(c, number), c["answering"])
