"""Lowers reading and changing what a card, a player, a pile, a team or the table has."""

from functools import partial

from cardforge.rules.check.program import ATTACH_AS_SAID, ATTACH_AS_USUAL
from cardforge.rules.ir.code import Builder, Operand, Value, binary, call, choose, every, some, value_of
from cardforge.rules.lower import hooks
from cardforge.rules.lower.context import SLOT_PRONOUNS, VALUES, Context, fixed, lowers, table, work
from cardforge.rules.lower.module import Module
from cardforge.rules.nodes import Node, holds
from cardforge.rules.runtime.memory import CHANGED

_PRONOUNS = {"card": "it", "player": "you", "pile": "that-pile", "team": "that-team", "shared": "none"}


def stored(module: Module, holder: str, name: str, whose: Value) -> Value:
    if holder == "card":
        return table("card_numbers", whose * len(module.card_numbers) + module.card_numbers.index(name))
    return table("variables", whose + module.first_variable[holder, name])


def remembered(module: Module) -> list[str]:
    """The numbers that a named card keeps for the rest of the turn in which it leaves play."""
    named = any(key[0] == "shared" and one.sort == "card" for key, one in module.declared.attributes.items())
    return [
        name
        for (holder, name), one in module.declared.attributes.items()
        if named and module.program.zones and (holder, one.sort) == ("card", "number")
        if one.kind != "field" or hooks.has(module, ("modify", holder, name))
        if not holds(tuple(module.program.definitions.get(("term", holder, name), ())), "roll", "roll-field")
    ]


@lowers(VALUES)
def _read(c: Context, holder: str, name: str, whose: Node | None) -> Value:
    thing = c.held(whose)
    value = read(c, holder, name, thing)
    attribute = c.module.declared.attributes[holder, name]
    if c.module.watched(name) and (attribute.kind, attribute.sort) == ("term", "number"):
        value = c.code.computed(partial(_noted, c, name, thing, value))
    named = whose is not None and (whose[:2] == ("read", "shared") or ("source", *whose[1:2]) in c.names)
    if holder == "card" and named and name in (kept := remembered(c.module)):
        last = table("last_numbers", thing * len(kept) + kept.index(name))
        return choose(table("left_play", thing).equals(table("turns") + 1), last, value)
    return value


def _noted(c: Context, name: str, thing: Value, value: Value) -> Value:
    held = c.code.local("noted", value)
    c.note(name, thing, held)
    return held


def read_watched(module: Module, code: Builder) -> None:
    """For a view, as abilities leave them: each card's number, into `Work.cards`, or else one player's.

    A combination's line of its list is left in `Sets.best_rung`.
    """
    which, player, c = code.parameter("which"), code.parameter("player"), Context(module, code)
    for (holder, name), attribute in module.declared.attributes.items():
        if number := module.watched(f"read {name}"):
            with code.when(which.equals(number)):
                if holder == "card":
                    with code.counting(1, len(module.setting.cards) + 1) as card:
                        code.set(work("cards", card), read(c, holder, name, card))
                elif attribute.sort == "combination":
                    code.do("push_best", module.number_of(holder, name), player)
                else:
                    code.give(read(c, holder, name, player))


def read(c: Context, holder: str, name: str, thing: Value) -> Value:
    """For dice it gives which they are, and modifiers wait for the roll."""
    is_dice = c.module.declared.attributes[holder, name].sort == "dice"
    return _plain(c.module, holder, name, thing) if is_dice else _worked_out(c.module, holder, name, thing)


@lowers(VALUES)
def _roll_field(c: Context, name: str, card: Node) -> Value:
    return _worked_out(c.module, "card", name, c.held(card))


def _worked_out(module: Module, holder: str, name: str, thing: Value) -> Value:
    if hooks.has(module, hook := ("modify", holder, name)):
        function = f"modified_{module.number_of(holder, name)}"
        return call(module.function(function, partial(_modified, module, hook)), thing)
    return _unmodified(module, holder, name, thing)


def _unmodified(module: Module, holder: str, name: str, thing: Value) -> Value:
    value = _plain(module, holder, name, thing)
    return call("roll", value) if module.declared.attributes[holder, name].sort == "dice" else value


def _plain(module: Module, holder: str, name: str, thing: Value) -> Value:
    attribute = module.declared.attributes[holder, name]
    if attribute.kind == "option":
        return value_of(int(module.setting.options[name]))
    if attribute.kind == "field":
        return fixed(
            "printed", table("design", thing) + module.fields.index(name) * (len(module.designs) + 1)
        )
    if attribute.kind == "term":
        function = f"term_{module.number_of(holder, name)}"
        return call(module.function(function, partial(_term, module, holder, name)), thing)
    return stored(module, holder, name, thing)


def about(module: Module, code: Builder, holder: str, thing: Value, line: int) -> Context:
    """Where a term is worked out."""
    owner = (
        table("owner", thing)
        if holder == "card"
        else fixed("holder", thing)
        if holder == "pile"
        else value_of(0)
    )
    return Context(module, code, {"you": owner, _PRONOUNS[holder]: thing, "that": thing}, line)


def _term(module: Module, holder: str, name: str, code: Builder) -> None:
    thing, (line, node) = code.parameter(holder), module.program.definitions["term", holder, name][0]
    c = about(module, code, holder, thing, line)
    if holder != "shared":
        with code.when(thing.equals(0)):
            code.give()
    result = code.local("result")
    with c.guarding(node):
        if node[:1] == ("combination",):
            code.do("rank_players", module.number_of(holder, name), 0)
        code.set(result, work("standing", thing) if node[:1] == ("combination",) else c.value(node))
    code.give(result)


def _modified(module: Module, hook: Node, code: Builder) -> None:
    """An "is" comes first, the last one winning, then every raise and lowering, and then any doubling."""
    thing = code.parameter(hook[1])
    c = Context(module, code)
    value = code.local("value", _unmodified(module, hook[1], hook[2], thing))
    change, factor = code.local("change"), code.local("factor", 1)
    with c.nested_call():
        for number, source in hooks.applying(c, hook, 0, [thing]):
            how = module.program.abilities[number].change
            assert how
            amount = code.local("amount", call(hooks.amount(module, number), source, 0, thing))
            with code.when(amount):
                hooks.note_usable(c, number)
            if how[0] == "set":
                code.set(value, amount)
            else:
                held, op = (change, "+") if how[0] == "add" else (factor, "*")
                code.set(held, c.checked(op, held, amount))
    code.give(c.checked("*", c.checked("+", value, change), factor))


def write(c: Context, place: Node, value: Operand) -> None:
    module, code, (_, holder, name, whose) = c.module, c.code, place
    thing, ceiling = c.held(whose), module.declared.attributes[holder, name].ceiling
    new, old = (
        code.local("new", value if ceiling is None else binary("min", value, ceiling)),
        stored(module, holder, name, thing),
    )
    with code.when(work("logging")), code.when(new.differs(old)):
        sort = module.declared.attributes[holder, name].sort
        card = thing if holder == "card" else new if sort == "card" else value_of(0)
        parts = (module.number_of(holder, name), thing, new, old, table("design", card), table("seen", card))
        code.do("log", CHANGED, *parts)
    was = code.local("was", old) if module.watched(name) else None
    code.set(old, new)
    if was:
        with code.when(new.differs(was)):
            c.note(name, thing, new, was, read(c, holder, name, thing))


@lowers(VALUES)
def _related(c: Context, name: str, card: Node, other: Node) -> Value:
    function = f"relation_{list(c.module.declared.relations).index(name)}"
    return call(
        c.module.function(function, partial(_relation, c.module, name)), c.value(card), c.value(other)
    )


def _relation(module: Module, name: str, code: Builder) -> None:
    relation = module.declared.relations[name]
    one, other = code.parameter(relation.first), code.parameter("other")
    what = next(what for what in module.program.definitions if what[:2] == ("relation", name))
    line, node = module.program.definitions[what][0]
    c = about(module, code, relation.first, one, line)
    if relation.second != relation.first:
        c.names |= dict.fromkeys(SLOT_PRONOUNS[relation.second], other)
    elif relation.first == "card":
        c.names["that"] = other
    result = code.local("result")
    with c.nested_call(), hooks.named_slots(c, {what[2]: other} if what[2] else {}):
        permitted = hooks.any_applies(c, ("permit", name), 0, [one, other])
        code.set(
            result, every(one, 1 if relation.second == "number" else other, some(c.value(node), permitted))
        )
    code.give(result)


@lowers(VALUES)
def _attachable(c: Context, card: Node) -> Value:
    thing = c.held(card)
    return some(*(hooks.carries_any(c.module, hook, thing) for hook in (ATTACH_AS_SAID, ATTACH_AS_USUAL)))


@lowers(VALUES)
def _may_attach(c: Context, card: Node, host: Node) -> Value:
    pair = [c.held(card), c.held(host)]
    said, usual = (hooks.any_applies(c, hook, 0, pair) for hook in (ATTACH_AS_SAID, ATTACH_AS_USUAL))
    return choose(hooks.carries_any(c.module, ATTACH_AS_SAID, pair[0]), said, usual)


def keep_last_numbers(module: Module, code: Builder) -> None:
    card, c, kept = code.parameter("card"), Context(module, code), remembered(module)
    for at, name in enumerate(kept):
        code.set(table("last_numbers", card * len(kept) + at), read(c, "card", name, card))
