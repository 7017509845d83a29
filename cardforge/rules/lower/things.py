"""Lowers phrases to loops over cards, players, piles and teams, and to tests of whether one is among them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import takewhile

from cardforge.model.dice import Dice
from cardforge.rules.ir.code import Value, binary, call, choose, every, negation, some, value_of
from cardforge.rules.lower.context import LOOPS, VALUES, Context, fixed, lowers, table, work
from cardforge.rules.nodes import EVERYONE, Node, holds

_SOURCES = ("in", "own", "among", "that-column")
#: The filters that judge each thing by itself. Any other needs the whole list.
_SIMPLE = ("where", "except", "other", "rival", "in-play", "random", *_SOURCES)
_ROLLS = ("roll", "roll-field", "roll-off")


@lowers(LOOPS)
@contextmanager
def things(c: Context, node: Node, ordered: bool) -> Iterator[Value]:
    code = c.code
    if node[0] != "phrase":
        with code.block():
            thing = c.held(node, "one")
            with code.when(thing):
                yield thing
        return
    sort, filters = node[1], node[4:]
    last = max((at for at, each in enumerate(filters) if each[0] not in _SIMPLE), default=-1)
    with ExitStack() as inside:
        inside.enter_context(code.block())
        if last >= 0:
            start = inside.enter_context(c.stack())
            c.push_all((*node[:4], *filters[:last]), ordered or filters[last][0] in ("roll-off", "ordered"))
            _narrow(c, start, filters[last])
            at = inside.enter_context(c.stacked(start))
            thing, filters = code.local(sort, table("stack", at)), filters[last + 1 :]
        elif filters and filters[0][0] in _SOURCES:
            thing = inside.enter_context(_from_source(c, filters[0], ordered))
            filters = (*filters[1:], *_column_filter(filters[0]))
        else:
            thing = inside.enter_context(_everything(c, sort, ordered))
        if filters:
            inside.enter_context(code.when(every(*(_passes(c, sort, thing, each) for each in filters))))
        yield thing


def _column_filter(source: Node) -> list[Node]:
    in_column = source[0] == "in" and source[1][4:5] == (("that-column",),)
    return [("where", ("in-column", ("each",)))] * in_column


@contextmanager
def _everything(c: Context, sort: str, ordered: bool) -> Iterator[Value]:
    module, code = c.module, c.code
    size = {"card": len(module.setting.cards), "pile": len(module.piles) - 2, "team": module.teams}.get(
        sort, module.players
    )
    c.spend(size)
    if sort == "player":
        with players_from(c, code.local("first", call("first_in_order")) if ordered else None) as player:
            yield player
        return
    with code.counting(1, size + 1) as at:
        yield code.local(sort, table("deck", at) if sort == "card" else at + 1 if sort == "pile" else at)


@contextmanager
def players_from(c: Context, first: Value | None) -> Iterator[Value]:
    code = c.code
    with code.counting(0, c.module.players) as at:
        player = code.local("player", call("seat_after", first, at * table("direction")) if first else at + 1)
        with code.when(binary("&", binary(">>", table("playing"), player), 1)):
            yield player


@contextmanager
def _from_source(c: Context, source: Node, ordered: bool) -> Iterator[Value]:
    code = c.code
    if source[0] == "in":
        with c.each(source[1], ordered) as pile:
            c.spend(table("size", pile))
            card = code.local("card", table("bottom", pile))
            with code.forever() as done:
                code.jump(done, negation(card))
                yield card
                code.set(card, table("above", card))
    elif source[0] == "that-column":
        yield c["column-pile"]
    elif source[0] == "own":
        with _own_piles(c, source[1], source[2], ordered) as pile:
            yield pile
    elif len(source) == 2:
        with c.each(source[1], ordered) as thing:
            yield thing
    else:
        with c.stack() as start:
            for part in source[1:]:
                c.push_all(part, ordered)
            code.do("drop_repeats", start)
            with c.stacked(start) as at:
                yield code.local("thing", table("stack", at))


@contextmanager
def _own_piles(c: Context, name: str, owners: Node | None, ordered: bool) -> Iterator[Value]:
    module, code = c.module, c.code
    firsts = [module.first_pile[each] for each in module.declared.groups.get(name, (name,))]
    if name not in module.declared.groups and not module.declared.piles[name].owned:
        c.spend(count := module.declared.piles[name].count)
        with code.counting(firsts[0], firsts[0] + count) as pile:
            yield pile
        return
    with c.each(owners or EVERYONE, ordered) as player:
        if len(firsts) == 1:
            yield code.local("pile", player + (firsts[0] - 1))
        else:
            with code.counting(at := module.list_at(firsts), at + len(firsts)) as each:
                yield code.local("pile", fixed("lists", each) + player - 1)


def _passes(c: Context, sort: str, thing: Value, node: Node) -> Value:
    match node:
        case ("where", condition):
            return c.about(thing, condition)
        case ("except", others):
            return negation(is_among(c, thing, others))
        case ("other",):
            return thing.differs(c["actor"])
        case ("rival",):
            return fixed("team_of", thing).differs(fixed("team_of", c["actor"]))
        case ("in-play",):
            return fixed("in_play", table("pile", thing))
        case ("in", piles):
            columns = (c.about(thing, each[1]) for each in _column_filter(node))
            return every(is_among(c, table("pile", thing), piles), *columns)
        case ("among", *parts):
            return some(*(is_among(c, thing, part) for part in parts))
        case ("that-column",):
            return thing.equals(c["column-pile"])
        case ("own", name, owners):
            names = c.module.declared.groups.get(name, (name,))
            named = fixed("lists", thing + c.module.list_at([pile.name in names for pile in c.module.piles]))
            return every(named, is_among(c, fixed("holder", thing), owners)) if owners else named
    return value_of(1)


def is_among(c: Context, thing: Value, node: Node) -> Value:
    def test() -> Value:
        one = c.code.local("one", thing)
        if node[0] != "phrase":
            return one.equals(c.value(node))
        if all(each[0] in _SIMPLE for each in node[4:]):
            there = call("is_playing", one) if node[1] == "player" else one
            return every(there, *(_passes(c, node[1], one, each) for each in node[4:]))
        found = c.code.local("found")
        # The whole list is slow to make, and most things fail a simple filter first. But dice must be rolled.
        simple = () if holds(node, *_ROLLS) else takewhile(lambda each: each[0] in _SIMPLE, node[4:])
        with (
            c.code.when(every(*(_passes(c, node[1], one, each) for each in simple))),
            c.each(node, False) as other,
        ):
            c.code.set(found, binary("|", found, other.equals(one)))
        return found

    return c.code.computed(test)


@lowers(VALUES)
def _member(c: Context, thing: Node, among: Node) -> Value:
    return is_among(c, c.value(thing), among)


def _narrow(c: Context, start: Value, node: Node) -> None:
    """Leave on the stack, from `start`, only the things that this filter keeps."""
    code = c.code
    match node:
        case ("most", ("read", "player", name, _), sign) if (
            c.module.declared.attributes["player", name].sort == "combination"
        ):
            code.do("rank_players", c.module.number_of("player", name), c.module.watched(name))
            _keep_best(c, start, ("standing", ("each",)), sign)
        case ("best-combination", name, sign):
            code.do("keep_best_combinations", c.module.number_of("pile", name), start, sign)
        case ("most", measure, sign):
            _keep_best(c, start, measure, sign)
        case ("ordered", measure, sign):
            _sort(c, start, measure, sign)
        case ("nearest", card):
            _keep_best(c, start, ("distance", ("column", ("each",)), ("column", card)), -1)
        case ("roll-off", dice, sign):
            passes = code.local("passes")
            with code.forever() as done:
                code.jump(done, some(table("stack_top") < start + 2, work("looking_ahead"), passes > 100))
                _keep_best(c, start, ("roll", dice), sign)
                code.set(passes, passes + 1)
            code.set(table("stack_top"), binary("min", table("stack_top"), start + 1))
        case ("bottom", number):
            wanted = binary("max", 0, binary("min", c.value(number), len(c.module.setting.cards)))
            code.set(table("stack_top"), binary("min", table("stack_top"), start + wanted))
        case ("top", number):
            surplus = code.local("surplus", table("stack_top") - binary("max", 0, c.value(number)))
            with _keeping(c, start) as (at, keep):
                code.set(keep, negation(at < surplus))
        case ("in-sets", name):
            code.do("most_sets", list(c.module.declared.sets).index(name) + 1, start)
        case ("one-of-each",):
            with _keeping(c, start) as (at, keep):
                code.set(keep, 1)
                with c.stacked(at + 1) as later:
                    alike = table("design", table("stack", later)).equals(table("design", table("stack", at)))
                    code.set(keep, every(keep, negation(alike)))


@contextmanager
def _keeping(c: Context, start: Value) -> Iterator[tuple[Value, Value]]:
    code = c.code
    kept = code.local("kept", start)
    with c.stacked(start) as at:
        keep = code.local("keep")
        yield at, keep
        with code.when(keep):
            code.set(table("stack", kept), table("stack", at))
            code.set(kept, kept + 1)
    code.set(table("stack_top"), kept)


def _sort(c: Context, start: Value, measure: Node, sign: int) -> None:
    """Those that tie stay in their order."""
    code = c.code
    with c.stacked(start), c.stacked(start + 1) as at:
        earlier, later = (code.local("thing", table("stack", each)) for each in (at - 1, at))
        one, other = (code.local("value", c.about(each, measure)) for each in (earlier, later))
        with code.when(other > one if sign > 0 else other < one):
            code.set(table("stack", at - 1), later)
            code.set(table("stack", at), earlier)


def _keep_best(c: Context, start: Value, measure: Node, sign: int) -> None:
    code = c.code
    kept, best = code.local("kept", start), code.local("best")
    with c.stacked(start) as at:
        thing = code.local("thing", table("stack", at))
        value = code.local("value", c.about(thing, measure))
        with code.when(some(kept.equals(start), value > best if sign > 0 else value < best)):
            code.set(kept, start)
            code.set(best, value)
        with code.when(value.equals(best)):
            code.set(table("stack", kept), thing)
            code.set(kept, kept + 1)
    code.set(table("stack_top"), kept)


@contextmanager
def values_from(c: Context, source: Node) -> Iterator[Value]:
    """A loop over what a binder can be."""
    code = c.code
    if source[0] == "numbers":
        low, high = c.held(source[1]), c.held(source[2])
        c.spend(choose(high < low, 0, c.checked("-", high, low)))
        # After the ends may come a step, and then a 1 if it is counted from the low end and not from 0.
        on_a_step = ("multiple", ("each",), source[3]) if source[3:] else 1
        with (
            code.counting(low, high + 1) as number,
            code.when(c.about(number - low if source[4:] else number, on_a_step)),
        ):
            yield number
    elif source[0] in ("listed", "values"):
        with c.stack() as start:
            with c.pushing():
                for value in _listed(c, source):
                    barred = source[3:] if source[0] == "values" else ()
                    with code.when(every(*(value.differs(c.value(each)) for each in barred))):
                        c.gather(value)
            code.do("drop_repeats", start)
            with c.stacked(start) as at:
                yield code.local("value", table("stack", at))
    else:
        with c.each(source) as thing:
            yield thing


def _listed(c: Context, source: Node) -> Iterator[Value]:
    """It yields inside the loop that it emits."""
    if source[0] == "listed":
        yield from map(c.held, source[1:])
        return
    module, (_, name, cards, *_) = c.module, source
    attribute = module.declared.attributes["card", name]
    if cards is None and attribute.kind == "field":
        printed: Sequence[int | str | Dice] = attribute.values or [
            each.fields[name] for each in module.designs if name in each.fields
        ]
        values = list(dict.fromkeys(module.word(each) if isinstance(each, str) else each for each in printed))
        at = module.list_at(sorted(each for each in values if isinstance(each, int)))
        with c.code.counting(at, at + len(values)) as each:
            yield fixed("lists", each)
        return
    with (
        c.each(cards or ("phrase", "card", "all", None)) as card,
        c.code.when(c.about(card, ("has", "card", name, ("each",)))),
    ):
        yield c.code.local("value", c.about(card, ("read", "card", name, ("each",))))
