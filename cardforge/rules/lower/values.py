"""Lowers whatever has one value: a thing, a number, a word or a condition."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardforge.model.dice import Dice
from cardforge.rules.check.program import Binder
from cardforge.rules.ir.code import Operand, Value, binary, call, choose, every, negation, some
from cardforge.rules.lower import hooks
from cardforge.rules.lower.context import PRONOUNS, VALUES, Context, fixed, lowers, table
from cardforge.rules.lower.module import ASIDE
from cardforge.rules.nodes import Node

_OF_A_THING = {
    "top-card": "Table.top", "bottom-card": "Table.bottom", "host": "Table.host", "owner": "Table.owner",
    "pile-of": "Table.pile", "size": "Table.size", "row": "Table.row", "column": "Table.column",
    "face-down": "Table.face_down", "holder": "Fixed.holder", "team-of": "Fixed.team_of",
    "standing": "Work.standing", "card-below": "Table.below", "card-above": "Table.above",
}  # fmt: skip
_OF_THE_TABLE = {
    "turn-number": "turn",
    "round-number": "round_number",
    "direction": "direction",
    "current": "current",
}
_ARITHMETIC = {"plus": "+", "minus": "-", "times": "*"}
#: Deals imagined for "your chance of", which is in hundredths.
_GUESSES = 5

for _name in (*PRONOUNS, "actor", "each", "caller", "counted", "done", "alike"):
    VALUES[_name] = lambda c, name=_name: c[name]
for _name, _array in _OF_A_THING.items():
    VALUES[_name] = lambda c, thing, array=_array: Value("load", (array, c.value(thing)))
for _name, _word in _OF_THE_TABLE.items():
    VALUES[_name] = lambda c, word=_word: table(word)
for _name, _op in _ARITHMETIC.items():
    VALUES[_name] = lambda c, left, right, op=_op: c.checked(op, c.value(left), c.value(right))

VALUES.update({
    "var": lambda c, number, sort: c[number],
    "argument": lambda c, number, sort: c["argument", number],
    "nobody": lambda c: 0,
    "none": lambda c: 0,
    "aside": lambda c: ASIDE,
    "seat": lambda c, number: number,
    "nth-seat": lambda c, number: number * (number <= c.module.players),
    "word": lambda c, stems: c.module.word(stems, as_stems=True),
    "neighbour": lambda c, player, steps: call("neighbour", c.value(player), c.value(steps)),
    "partner": lambda c, player: call("partner", c.value(player)),
    "playing": lambda c, player: call("is_playing", c.value(player)),
    "roll": lambda c, dice: call("roll", c.module.dice_at(dice_of(dice))),
    "signed": lambda c, number: c.value(number),
    "negative": lambda c, number: c.checked("-", 0, c.value(number)),
    "min": lambda c, one, other: binary("min", c.value(one), c.value(other)),
    "max": lambda c, one, other: binary("max", c.value(one), c.value(other)),
    "divide": lambda c, number, by, up: call("divided", c.value(number), c.value(by), up),
    "same": lambda c, one, other: c.value(one).equals(c.value(other)),
    "and": lambda c, *tests: every(*map(c.value, tests)),
    "or": lambda c, *tests: some(*map(c.value, tests)),
    "empty": lambda c, pile: negation(table("size", c.value(pile))),
    "in-play": lambda c, card: fixed("in_play", table("pile", c.value(card))),
    "on-top": lambda c, card: negation(table("above", c.value(card))),
    "on-bottom": lambda c, card: negation(table("below", c.value(card))),
    "in-column": lambda c, card: table("column", c.value(card)).equals(c["column"]),
    "in-order": lambda c, one, other: table("place", c.value(one)) < table("place", c.value(other)),
    "setting": lambda c, title, setting: c.module.setting.options[title] == setting,
    "joins": lambda c, name, one, other: call("joins_set", set_number(c, name), c.value(one), c.value(other)),
})  # fmt: skip


def dice_of(text: str) -> Dice:
    """Dice that cannot be rolled, such as D1 or 0D6, are their plain sum."""
    try:
        return Dice.parse(text)
    except ValueError:
        return Dice((), 1)


def set_number(c: Context, name: str) -> int:
    return list(c.module.declared.sets).index(name) + 1


def _both_there(c: Context, *sides: Any) -> Iterator[Operand]:
    """A card with no suit does not have the led suit when there is none, nor another card's missing rank."""
    if any(isinstance(each, int) or each[0] in ("none", "word") for each in sides):
        return
    for side in (each for each in sides if each[0] == "read"):
        attribute = c.module.declared.attributes[side[1:3]]
        if not attribute.required and (attribute.sort == "word" or attribute.kind == "field"):
            yield c.value(side if attribute.sort == "word" else ("has", *side[1:]))


@lowers(VALUES)
def _compare(c: Context, sign: str, left: Any, right: Any) -> Operand:
    found = binary(sign, c.value(left), c.value(right))
    if sign not in ("==", "!=") or not (there := list(_both_there(c, left, right))):
        return found
    return every(found, *there) if sign == "==" else some(found, negation(every(*there)))


@lowers(VALUES)
def _not(c: Context, test: Node) -> Value:
    with c.with_(finding=False):
        return negation(c.value(test))


@lowers(VALUES)
def _pile(c: Context, name: str, owner: Node | None) -> Operand:
    first = c.module.first_pile[name]
    if owner is None:
        return first
    player = c.held(owner, "owner")
    return choose(player, player + (first - 1), 0)


@lowers(VALUES)
def _nth_pile(c: Context, name: str, number: Node) -> Value:
    nth = c.held(number)
    there = every(nth > 0, nth < c.module.declared.piles[name].count + 1)
    return choose(there, nth + (c.module.first_pile[name] - 1), 0)


@lowers(VALUES)
def _pile_number(c: Context, pile: Node) -> Value:
    own = {name: kind.number for name, kind in c.module.declared.piles.items()}
    numbers = [each.number or own.get(each.name, 0) for each in c.module.piles]
    return fixed("lists", c.value(pile) + c.module.list_at(numbers))


@lowers(VALUES)
def _last(c: Context, phrase: Node) -> Value:
    found = c.code.local("last")
    with c.each(phrase) as thing:
        c.code.set(found, thing)
    return found


@lowers(VALUES)
def _first(c: Context, phrase: Node, ordered: bool = True) -> Value:
    found = c.code.local("first")
    with c.stack(), c.code.block() as done, c.each(phrase, ordered) as thing:
        c.code.set(found, thing)
        c.code.jump(done)
    return found


@lowers(VALUES)
def _exists(c: Context, phrase: Node) -> Value:
    return _first(c, phrase, False)


@lowers(VALUES)
def _count(c: Context, phrase: Node) -> Value:
    if (
        phrase[:2] == ("phrase", "card")
        and len(phrase) == 5
        and phrase[4][0] == "in"
        and phrase[4][1][0] == "pile"
    ):
        return table("size", c.value(phrase[4][1]))
    return _total(c, 1, phrase)


@lowers(VALUES)
def _total(c: Context, measure: Any, phrase: Node) -> Value:
    total = c.code.local("total")
    with c.each(phrase, False) as thing:
        c.code.set(total, total + 1 if measure == 1 else c.checked("+", total, c.about(thing, measure)))
    return total


@lowers(VALUES)
def _extreme(c: Context, measure: Node, phrase: Node, sign: int) -> Value:
    code = c.code
    best, any_yet = code.local("best"), code.local("any")
    with c.each(phrase, False) as thing:
        value = code.local("value", c.about(thing, measure))
        code.set(best, choose(any_yet, binary("max" if sign > 0 else "min", best, value), value))
        code.set(any_yet, 1)
    return best


@lowers(VALUES)
def _different(c: Context, measure: Node, phrase: Node) -> Value:
    code = c.code
    count = code.local("count")
    with c.stack() as start:
        c.push_all(phrase, False)
        end = code.local("end", table("stack_top"))
        with c.stacked(start, end) as at:
            thing = code.local("thing", table("stack", at))
            value = code.local("value", c.about(thing, measure))
            with code.when(
                every(c.about(thing, ("has-value", *measure[1:])), negation(call("listed", end, value)))
            ):
                code.do("push", value)
        code.set(count, table("stack_top") - end)
    return count


@lowers(VALUES)
def _sets(c: Context, name: str, phrase: Node) -> Value:
    count = c.code.local("count")
    with c.stack() as start:
        c.push_all(phrase, False)
        c.code.set(count, call("most_sets", set_number(c, name), start))
    return count


@lowers(VALUES)
def _by_table(c: Context, index: Node, *entries: int) -> Value:
    at = binary("max", 0, binary("min", c.value(index), len(entries)))
    return fixed("lists", at + c.module.list_at((0, *entries)))


@lowers(VALUES)
def _distance(c: Context, one: Node, other: Node) -> Value:
    gap = c.held(("minus", one, other))
    return binary("max", gap, c.checked("-", 0, gap))


@lowers(VALUES)
def _remainder(c: Context, number: Any, by: Any) -> Value:
    whole, part = c.held(number), c.held(by)
    return whole - call("divided", whole, part, 0) * part


@lowers(VALUES)
def _seats_after(c: Context, player: Node, other: Node, way: Node) -> Value:
    """From 0 for the next one that way, and most for the other player."""
    gap = (c.value(player) - c.value(other)) * c.value(way)
    return binary("%", gap + (2 * c.module.players - 1), c.module.players)


@lowers(VALUES)
def _chance(c: Context, condition: Node) -> Value:
    code = c.code
    hits = code.local("hits")
    with code.counting(0, _GUESSES):
        code.do("imagine_hidden_cards", c["you"])
        code.set(hits, hits + c.value(condition).differs(0))
        code.do("restore_hidden_cards")
    return hits * (100 // _GUESSES)


@lowers(VALUES)
def _one_of(c: Context, what: Node, *others: Any) -> Value:
    value = c.held(what)
    return some(*(every(value.equals(c.value(other)), *_both_there(c, what, other)) for other in others))


@lowers(VALUES)
def _between(c: Context, what: Node, low: Any, high: Any) -> Value:
    value = c.held(what)
    return every(binary(">=", value, c.value(low)), binary("<=", value, c.value(high)))


@lowers(VALUES)
def _multiple(c: Context, what: Node, of: Any) -> Value:
    value, by = c.held(what), c.held(of)
    return value.equals(call("divided", value, by, 0) * by)


@lowers(VALUES)
def _noun(c: Context, card: Node, *nouns: str) -> Value:
    at = c.module.by_design(lambda design: not design.nouns.isdisjoint(nouns))
    thing = c.held(card)
    counted = (hooks.any_applies(c, ("counts-as", noun), 0, [thing]) for noun in nouns)
    return some(fixed("lists", table("design", thing) + at), *counted)


@lowers(VALUES)
def _has(c: Context, holder: str, name: str, card: Node) -> Value:
    module = c.module
    if name in module.fields:
        at = module.by_design(lambda design: name in design.fields)
    elif (holder, name) in module.declared.attributes:
        return c.value(("read", holder, name, card)).differs(0)
    else:
        at = module.by_design(lambda design: any(each in module.program.printed for each in design.abilities))
    return fixed("lists", table("design", c.value(card)) + at)


@lowers(VALUES)
def _has_value(c: Context, holder: str, name: str, card: Node) -> Value:
    """A number that is worked out or stored is there even when it is 0."""
    attribute = c.module.declared.attributes[holder, name]
    return c.value(
        1 if attribute.sort == "number" and attribute.kind != "field" else ("has", holder, name, card)
    )


@lowers(VALUES)
def _mentioned(c: Context, card: Node) -> Value:
    when = c.code.local("when", table("mention", c.value(card)))
    return every(c["those-from"], negation(when < c["those-from"]), when < c["those-until"])


@lowers(VALUES)
def _picked(c: Context, card: Node) -> Value:
    return every(c["picked-from"], negation(table("mention", c.value(card)) < c["picked-from"]))


@lowers(VALUES)
def _about_player(c: Context, player: Node, condition: Any) -> Value:
    c.code.set(c.names["they"], c.value(player))
    return c.value(condition)


@lowers(VALUES)
def _about_card(c: Context, card: Node, condition: Any) -> Value:
    c.code.set(c.names["that"], c.value(card))
    c.code.set(c.names["it"], c["that"])
    return c.value(condition)


def _in_grid(c: Context, card: Node, other: Node, across: int, down: int) -> Value:
    one, two = c.held(card), c.held(other)
    columns = table("column", one) - table("column", two)
    return every(
        table("pile", one).equals(table("pile", two)),
        table("width", table("pile", one)),
        (columns * columns).equals(across),
        (table("row", one) - table("row", two)).equals(down),
    )


@lowers(VALUES)
def _beside(c: Context, card: Node, other: Node) -> Value:
    """In a pile that is no grid, the cards next to it."""
    one, two = c.held(card), c.held(other)
    touching = every(two, some(table("above", one).equals(two), table("below", one).equals(two)))
    return choose(table("width", table("pile", one)), _in_grid(c, card, other, 1, 0), touching)


@lowers(VALUES, "behind", "just-behind")
def _behind(c: Context, card: Node, other: Node) -> Value:
    return _in_grid(c, card, other, 0, 1)


@lowers(VALUES)
def _lined_up(c: Context, way: str, card: Node, other: Node) -> Value:
    """In the same row or column, of any grid."""
    one, two = c.held(card), c.held(other)
    return every(table("row", one), table("row", two), table(way, one).equals(table(way, two)))


@lowers(VALUES)
def _rearmost(c: Context, card: Node) -> Value:
    one, found = c.held(card), c.code.local("behind")
    with c.naming(that=one), c.each(("phrase", "card", "all", None, ("in", ("pile-of", ("that",))))) as other:
        further = every(
            table("column", other).equals(table("column", one)), table("row", other) > table("row", one)
        )
        c.code.set(found, some(found, further))
    return every(table("row", one), negation(found))


@lowers(VALUES)
def _further_back(c: Context, card: Node, other: Node) -> Value:
    one, two = c.held(card), c.held(other)
    alike = (table(name, one).equals(table(name, two)) for name in ("pile", "column"))
    return every(*alike, table("width", table("pile", one)), table("row", one) > table("row", two))


@lowers(VALUES)
def _above(c: Context, card: Node, other: Node) -> Value:
    one, two = c.held(card), c.held(other)
    c.spend(table("size", table("pile", one)))
    return every(table("pile", one).equals(table("pile", two)), call("position", one) > call("position", two))


@lowers(VALUES)
def _found(c: Context, test: Node, phrase: Node) -> Value:
    """A count of players or teams, which if it holds makes the first of them "that player"."""
    code = c.code
    count, first = code.local("count"), code.local("first")
    with c.each(phrase, c.finding) as thing:
        code.set(first, choose(count, first, thing))
        code.set(count, count + 1)
    with c.naming(counted=count):
        holds = c.held(test)
    if c.finding:
        code.set(c.names["they" if phrase[1] == "player" else "that-team"], choose(holds, first, 0))
    return holds


@lowers(VALUES)
def _quantified(c: Context, binders: Sequence[Binder], body: Node) -> Value:
    if not binders:
        return c.value(body)
    code, (number, how, sort, source) = c.code, binders[0]
    if how == "fixed":
        c.names[number] = c.held(source)
        if source[:2] == ("read", "shared"):
            c.names["source", number] = c[number]
        return every(c[number], code.computed(lambda: _quantified(c, binders[1:], body)))
    found = code.local("found")
    finding = c.finding and how == "choice" and sort in ("player", "team")
    with c.stack(), code.block() as done, c.each(source, finding) as c.names[number]:
        holds = code.computed(lambda: _quantified(c, binders[1:], body))
        with code.when(negation(holds) if how == "all" else holds):
            code.set(found, c[number])
            code.jump(done)
    if finding:
        code.set(c.names["they" if sort == "player" else "that-team"], found)
    return found.differs(0) if how == "choice" else negation(found)


@lowers(VALUES)
def _cases(c: Context, *cases: Node) -> Value:
    value = c.value(0)
    for test, result in reversed(cases):
        value = c.value(result) if test is None else choose(c.value(test), c.value(result), value)
    return value


@lowers(VALUES)
def _in_best_set(c: Context, card: Node, name: str, combination: str, whose: Node) -> Value:
    number = c.module.number_of("player", combination)
    return call("in_best_set", number, c.value(whose), set_number(c, name), c.value(card))
