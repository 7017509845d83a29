"""The game's own half of the search for sets and best combinations. The other is `runtime/sets.py`."""

from collections.abc import Iterator

from cardforge.rules.ir.code import Builder, Value, binary, call, choose, every, load, negation, some
from cardforge.rules.lower import hooks
from cardforge.rules.lower.attributes import about, read
from cardforge.rules.lower.context import VALUES, Context, fixed, lowers, table
from cardforge.rules.lower.module import Module
from cardforge.rules.nodes import Node


def _sets(module: Module, code: Builder, kind: Value) -> Iterator[tuple[int, Node]]:
    """Yields each set's size and likenesses, inside the code that runs for it."""
    for number, (name, size) in enumerate(module.declared.sets.items(), 1):
        with code.when(kind.equals(number)):
            yield size, module.program.definitions["set", name][0][1]


def set_size(module: Module, code: Builder) -> None:
    for size, _ in _sets(module, code, code.parameter("kind")):
        code.give(size)
    code.give(1)


def joins_set(module: Module, code: Builder) -> None:
    kind, card, other = (code.parameter(name) for name in ("kind", "card", "other"))
    c = Context(module, code)
    for size, likenesses in _sets(module, code, kind):
        for how, name in likenesses:
            if how == "where":
                with code.when(negation(every(*(c.about(each, name) for each in (card, other))))):
                    code.give(0)
                continue
            one, two = (code.local("value", read(c, "card", name, each)) for each in (card, other))
            there = (c.about(each, ("has-value", "card", name, ("each",))) for each in (card, other))
            near = every(one - two < size, two - one < size) if how == "consecutive" else 1
            with code.when(
                negation(every(*there, one.equals(two) if how == "same" else one.differs(two), near))
            ):
                code.give(0)
        code.give(1)


def interchangeable(module: Module, code: Builder) -> None:
    kind, card, other = (code.parameter(name) for name in ("kind", "card", "other"))
    c = Context(module, code)
    for _, likenesses in _sets(module, code, kind):
        values = (("read", "card", name, ("each",)) for how, name in likenesses if how != "where")
        has = (name if how == "where" else ("has-value", "card", name, ("each",)) for how, name in likenesses)
        code.give(every(*(c.about(card, node).equals(c.about(other, node)) for node in (*values, *has))))


def _combinations(
    module: Module, code: Builder, combination: Value, player: Value
) -> Iterator[tuple[Context, Node, Node]]:
    for what, definitions in module.program.definitions.items():
        line, node = definitions[0]
        if what[0] == "term" and node[:1] == ("combination",):
            with code.when(combination.equals(module.number_of(*what[1:]))):
                yield about(module, code, what[1], player, line), node[1], node[2]


@lowers(VALUES)
def _versus(c: Context, name: str, one: Node, other: Node) -> Value:
    return call("compare_best", c.module.number_of("pile", name), c.value(one), c.value(other))


@lowers(VALUES)
def _line_of(c: Context, holder: str, name: str, whose: Node) -> Value:
    """From 1, and past the end of the list for cards that make none of its lines."""
    line = c.code.local("line", call("best_line", c.module.number_of(holder, name), c.value(whose)))
    return choose(line, line, len(c.module.declared.attributes[holder, name].lines) + 1)


@lowers(VALUES)
def _worth_of(c: Context, holder: str, name: str, whose: Node) -> Value:
    lines = c.module.program.definitions["term", holder, name][0][1][2]
    worths = (line[3] or 0 for line in lines if line[0] == "rung")
    return c.value(("by-table", ("line-of", holder, name, whose), *worths, 0))


def wildness(module: Module, code: Builder) -> None:
    combination, player, kind, card, real = (
        code.parameter(name) for name in ("combination", "player", "kind", "card", "real")
    )
    for c, _, lines in _combinations(module, code, combination, player):
        c.names |= {("argument", 0): card, ("argument", 1): kind, ("argument", 2): real}
        with code.when(hooks.any_applies(c, ("tame", False), c["you"], [card, kind, real])):
            code.give(0)
        for partly in (False, True):
            written = (c.value(line[2]) for line in lines if line[:2] == ("wild", partly))
            with code.when(
                some(*written, hooks.any_applies(c, ("wild", partly), c["you"], [card, kind, real]))
            ):
                code.give(1 if partly else 2)


def sets_differ(module: Module, code: Builder) -> None:
    combination, card, other = (code.parameter(name) for name in ("combination", "card", "other"))
    for c, _, lines in _combinations(module, code, combination, card):
        for line in lines:
            if line[0] == "apart":
                with code.when(
                    every(card, other, read(c, "card", line[1], card).equals(read(c, "card", line[1], other)))
                ):
                    code.give(0)
    code.give(1)


def search_combination(module: Module, code: Builder) -> None:
    combination, player = code.parameter("combination"), code.parameter("player")
    numbers = {name: number for number, name in enumerate(module.declared.sets, 1)}
    for c, cards, lines in _combinations(module, code, combination, player):
        rungs = [line for line in lines if line[0] == "rung"]
        with c.each(cards, False) as card:
            code.do("pool", card)
        sizes = {name: module.declared.sets[name] for rung in rungs for _, name in rung[2] or ()}
        for name in sizes:
            code.do("find_wild_cards", combination, player, numbers[name])
        for name, size in sizes.items():
            code.do("find_ways", combination, player, numbers[name], size)
        first = next((line for line in lines if line[0] == "compare-by"), ("", True, ("",)))
        by = first[2][0] if first[1] is None else ""
        # Where the first comparison is by the rung alone, a lower rung need not be tried once one is filled.
        ranks = [
            (rung[3] or 0) if by == "worth" else -at if by == "order" else 0 for at, rung in enumerate(rungs)
        ]
        ranks_at = module.list_at([-(2**31), *ranks])
        for at, rung in enumerate(rungs):
            wanted = module.list_at(
                [*(numbers[name] for count, name in rung[2] or () for _ in range(min(count, 30))), 0]
            )
            high_enough = binary("<=", fixed("lists", load("Sets.best_rung") + ranks_at), ranks[at])
            with code.when(every(high_enough, call("could_fill", wanted))):
                code.do("fill", combination, player, at + 1, wanted, 0, 0, ("needs-real",) in lines)


def push_key(module: Module, code: Builder) -> None:
    combination, player, rung = (code.parameter(name) for name in ("combination", "player", "rung"))
    for c, _, lines in _combinations(module, code, combination, player):
        worths = module.list_at([0, *(line[3] or 0 for line in lines if line[0] == "rung")])
        compares = [line[1:] for line in lines if line[0] == "compare-by"] or [(None, ("order",))]
        for condition, by in compares:
            with code.when(c.value(condition or 1)):
                if by[0] in ("by-sets", "by-cards"):
                    start = code.local("start", table("stack_top"))
                    (_push_sets if by[0] == "by-sets" else _push_cards)(c, *by[1:])
                    code.do("end_list", start)
                else:
                    value = {"worth": fixed("lists", rung + worths), "order": rung * -1}.get(by[0])
                    code.do("push", value or c.value(by[1]))


def _push_cards(c: Context, cards: Node, name: str) -> None:
    start = c.code.local("start", table("stack_top"))
    if cards[0] == "phrase" and cards[3]:
        with c.code.counting(0, load("Sets.cards")) as each:
            c.code.do("push", read(c, "card", name, c.code.local("card", load("Sets.card", each))))
        c.code.do("keep_best", start, cards[3][1])
        return
    c.push_all(cards, False)
    with c.stacked(start) as at:
        c.code.set(table("stack", at), read(c, "card", name, c.code.local("card", table("stack", at))))


def _push_sets(c: Context, name: str, by: str) -> None:
    """For each set of this kind, the highest of its real cards."""
    code = c.code
    with code.counting(0, load("Sets.filled")) as at:
        way = code.local("way", load("Sets.filling", at))
        with code.when(load("Sets.way_set", way).equals(list(c.module.declared.sets).index(name) + 1)):
            best = code.local("best", choose(call("first_real", way), -(2**31), 0))
            with (
                code.counting(0, load("Sets.cards")) as each,
                code.when(binary("&", binary(">>", load("Sets.way_real", way), each), 1)),
            ):
                code.set(
                    best,
                    binary("max", best, read(c, "card", by, code.local("card", load("Sets.card", each)))),
                )
            code.do("push", best)
