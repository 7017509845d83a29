"""Lowers what a step does, once its cards, piles and numbers are known."""

from collections.abc import Callable
from typing import Any

from cardforge.rules.ir.code import Operand, Value, binary, call, choose, every, negation, some, value_of
from cardforge.rules.lower import hooks, refills
from cardforge.rules.lower.attributes import stored, write
from cardforge.rules.lower.context import VALUES, Context, fixed, lowers, table, work
from cardforge.rules.lower.module import Form
from cardforge.rules.nodes import Node, holds
from cardforge.rules.runtime.cards import DEALT, FACE_DOWN, GATHERED
from cardforge.rules.runtime.memory import SAID
from cardforge.rules.runtime.turns import ENDINGS

ACTIONS: dict[str, Callable[..., Value | None]] = {}
#: What a SAID event tells, other than a label's form.
GATHERING, DEALING, REVERSING, SKIPPING, AGAIN, CHOSE = -1, -2, -3, -4, -5, -6
NAMED_SORTS = ("player", "pile", "number", "word", "team")
ENDING = ("win", "lose", "leave", "team-ends")


def _face(c: Context, card: Value, facing: int | None) -> None:
    if facing == 2:
        c.code.do("turn_face", card, 0)


def _receives(c: Context, pile: Value) -> Value:
    """A player who is out of the game takes no more cards into a hand."""
    if c.module.uses.isdisjoint(ENDING):
        return value_of(1)
    holder = fixed("holder", pile)
    return some(negation(holder), call("is_playing", holder), fixed("sight", pile).equals(call("everyone")))


@lowers(ACTIONS)
def _move(c: Context, card: Node, pile: Node, facing: int | None, how: int) -> None:
    with c.code.when(_receives(c, c.value(pile))):
        c.code.do("move", c.value(card), c.value(pile), how | FACE_DOWN * (facing == 1))
        _face(c, c.value(card), facing)


@lowers(ACTIONS)
def _gather(c: Context, card: Node, pile: Node) -> None:
    c.code.do("move", c.value(card), c.value(pile), GATHERED)


@lowers(ACTIONS)
def _shuffle_into(c: Context, cards: Node, pile: Node) -> None:
    with c.stack() as start:
        c.push_all(cards)
        with c.stacked(start) as at:
            c.code.do("move", table("stack", at), c.value(pile), DEALT)
    c.code.do("shuffle", c.value(pile))


@lowers(ACTIONS)
def _deal(c: Context, cards: Node, piles: Node, facing: int | None, first: Node | None) -> Value:
    """One at a time from the top, round the piles. Gives the last card dealt."""
    code = c.code
    card = code.local("card")
    with c.stack() as start:
        c.push_all(piles)
        source = code.local("source", table("stack_top"))
        count, begin = code.local("piles", source - start), code.local("begin")
        if first:
            with (
                c.stacked(start) as at,
                code.when(every(negation(begin), fixed("holder", table("stack", at)).equals(c.value(first)))),
            ):
                code.set(begin, at - start + count)
        if cards[0] == "phrase" and cards[3]:
            for pile in refills.refilled(c, cards):
                refills.refill(c, pile, c.checked("*", c.value(cards[3][1]), count))
        c.push_all(cards)
        end = code.local("end", table("stack_top"))
        total = code.local("total", choose(count, end - source, 0))
        if cards[0] == "phrase" and cards[3]:
            each = binary("min", c.value(cards[3][1]), total)
            code.set(total, binary("min", total, each * count))
        c.log(SAID, DEALING, 0, total)
        c.spend(binary("max", 0, total))
        with code.counting(0, total) as dealt:
            code.set(card, table("stack", end - dealt - 1))
            code.do(
                "move",
                card,
                table("stack", start + binary("%", dealt + begin, count)),
                DEALT | FACE_DOWN * (facing == 1),
            )
            _face(c, card, facing)
    return card


@lowers(ACTIONS)
def _show(c: Context, card: Node, to: Node | None) -> None:
    mask = c.code.local("mask", 0 if to else call("everyone"))
    if to:
        with c.each(to, False) as player:
            c.code.set(mask, binary("|", mask, binary("<<", 1, player)))
    c.code.do("show", c.value(card), mask)


@lowers(ACTIONS)
def _reorder(c: Context, cards: Node) -> None:
    """From the top down, the actor picks the card for each place."""
    code = c.code
    form = c.module.form(Form(c.line, c.sentence, "", ("card",)))
    with c.stack() as start:
        c.push_all(cards)
        with code.counting(table("stack_top") - 1, start, -1) as place:
            entry = code.local("entry")
            with code.site():
                code.do("begin_step")
                code.do("clear_options", 0, 0)
                with c.stacked(start, place + 1) as at:
                    code.set(work("values", work("entries") * Value("fixed", ("WIDTH",))), table("stack", at))
                    code.do(
                        "offer_once",
                        form,
                        call("likeness", c["actor"], table("stack", at)),
                        negation(call("sees", c["actor"], table("stack", at))),
                    )
                code.set(entry, call("decide", c["actor"], form, 0))
                c.leave_if_stopped()
            code.do("end_step")
            card = code.local("card", work("values", entry * Value("fixed", ("WIDTH",))))
            code.do("swap", card, table("stack", place))
            with c.stacked(start, place) as at, code.when(table("stack", at).equals(card)):
                code.set(table("stack", at), table("stack", place))
            with code.when(work("tracking")):
                code.do("hide_choice", card, 0)


def _held(c: Context, place: Node) -> Value:
    return stored(c.module, place[1], place[2], c.value(place[3]))


def _limited(c: Context, place: Node, total: Value, limit: Node | None) -> Value:
    """A limit stops a change, and never turns it round."""
    if not limit:
        return total
    return binary(
        limit[0], total, binary("max" if limit[0] == "min" else "min", c.value(limit[1]), _held(c, place))
    )


@lowers(ACTIONS)
def _add(c: Context, amount: Any, place: Node, limit: Node | None) -> None:
    total = _limited(c, place, c.checked("+", _held(c, place), c.value(amount)), limit)
    write(c, place, binary("max", 0, total) if c.module.declared.attributes[place[1:3]].floored else total)


@lowers(ACTIONS, "subtract", "spend")
def _subtract(c: Context, amount: Any, place: Node, limit: Node | None = None) -> None:
    """Nothing is gained by losing less than 0, unless the amount is `signed`, as after "subtract"."""
    signed = isinstance(amount, tuple) and amount[0] == "signed"
    taken = c.value(amount) if signed else binary("max", 0, c.value(amount))
    total = _limited(c, place, c.checked("-", _held(c, place), taken), limit)
    write(c, place, binary("max", 0, total) if place[1:3] in c.module.program.floored else total)


@lowers(ACTIONS, "pay", "pay-in-full")
def _pay(c: Context, amount: Any, source: Node, to: Node) -> None:
    on_credit = c.module.declared.attributes[source[1:3]].floored is False
    most = c.value(amount) if on_credit else binary("min", c.value(amount), _held(c, source))
    paid = c.code.local("paid", binary("max", 0, most))
    write(c, source, c.checked("-", _held(c, source), paid))
    write(c, to, c.checked("+", _held(c, to), paid))


@lowers(ACTIONS)
def _split(c: Context, source: Node, players: Node, to: Node) -> None:
    """What does not divide stays, or is lost if the source is a plain amount."""
    plain = source[0] != "read"
    with c.stack() as start:
        c.push_all(players)
        whole = c.value(source) if plain else _held(c, source)
        share = c.code.local("share", call("divided", whole, table("stack_top") - start, 0))
        with c.stacked(start) as at, c.naming(actor=table("stack", at), that_number=share):
            if plain:
                _add(c, ("that-number",), to, None)
            else:
                _pay(c, ("that-number",), source, to)


@lowers(ACTIONS)
def _chosen(c: Context, thing: Node, place: Node | None) -> None:
    if place:
        write(c, place, c.value(thing))
    elif thing[0] == "var" and thing[2] != "card":
        c.log(SAID, CHOSE, c["actor"], c.value(thing), NAMED_SORTS.index(thing[2]))


@lowers(ACTIONS)
def _team_ends(c: Context, team: Node, how: str) -> None:
    # Team n's first player is player n.
    c.code.do(how, c.value(team))


@lowers(ACTIONS)
def _say(c: Context, words: str) -> None:
    c.log(SAID, c.module.form(Form(c.line, c.sentence, words, ())), c["actor"])


@lowers(ACTIONS)
def _cut_short(c: Context, what: int) -> None:
    with c.code.when(table("turn") if what == 1 else table("rounds_open") if what == 2 else 1):
        c.code.set(table("leaving"), what)
    c.follow_cut_short()


@lowers(ACTIONS)
def _skip_or_end(c: Context, player: Node, ending: Node) -> None:
    """ "Skip your turn" is this one, if it is yours."""
    with c.code.when(every(table("turn"), table("current").equals(c.value(player)))):
        _cut_short(c, ending[1])
    with c.code.otherwise():
        _count_up(c, SKIPPING, "skips", c.value(player))


@lowers(ACTIONS)
def _stop_loop(c: Context, loop: str) -> None:
    if loop == "turns":
        c.code.set(c["last-turn"], 1)
    c.code.jump(c.turn_end if loop == "turns" else c.loop_end)


@lowers(ACTIONS)
def _lasting(c: Context, number: int, whose_turn: Node | None) -> None:
    ends = c.module.program.abilities[number].ends
    # One place holds both "it" and "that card". They differ only in a verb, whose rule then says which.
    card = "it" if holds(c.module.program.abilities[number].test, "it") else "that"
    kept: list[Operand] = [c[card if name == "it" else name] for name in hooks.KEPT]
    ending = c.value(whose_turn) * ENDINGS + (ends if isinstance(ends, int) else 0)
    c.code.do("add_lasting", number + 1, ending, *kept)


@lowers(ACTIONS)
def _use_up(c: Context, span: int) -> None:
    """The mark is a lasting effect that does nothing, whose number is its ability's below 0."""
    c.code.do("add_lasting", c["ability"] * -1, span, *(c[name] for name in hooks.KEPT))


@lowers(VALUES)
def _unused(c: Context) -> Value:
    return negation(call("is_marked", c["ability"] * -1, c["this"]))


@lowers(ACTIONS)
def _cancel(c: Context) -> None:
    with c.code.when(c["answering"]):
        c.code.set(table("stack", c["answering"] + 1), 1)


def _field(c: Context, name: str) -> int:
    return c.module.fields.index(name)


def _count_up(c: Context, what: int, array: str, player: Value) -> None:
    with c.code.when(call("is_playing", player)):
        c.code.set(table(array, player), table(array, player) + 1)
        c.log(SAID, what, player)


@lowers(ACTIONS)
def _next_up(c: Context) -> None:
    c.code.set(table("next_up"), c["actor"])
    c.code.set(table("next_up_in_turn"), table("turn"))


@lowers(ACTIONS)
def _reverse(c: Context) -> None:
    c.code.set(table("direction"), table("direction") * -1)
    c.log(SAID, REVERSING)


ACTIONS.update({
    "assign": lambda c, place, value: write(c, place, c.value(value)),
    "shuffle": lambda c, pile: c.code.do("shuffle", c.value(pile)),
    "swap": lambda c, one, other: c.code.do("swap", c.value(one), c.value(other)),
    "swap-piles": lambda c, one, other: c.code.do("swap_piles", c.value(one), c.value(other)),
    "attach": lambda c, card, host: c.code.do("attach", c.value(card), c.value(host)),
    "turn-face": lambda c, card, facing: c.code.do("turn_face", c.value(card), facing == 1),
    "hint": lambda c, card, key, to: c.code.do("hint", c.value(card), c.value(to), _field(c, key)),
    "skip": lambda c, player: _count_up(c, SKIPPING, "skips", c.value(player)),
    "extra-turn": lambda c: _count_up(c, AGAIN, "extra_turns", c["actor"]),
    "end-game": lambda c: c.code.do("end_game"),
    "leave": lambda c: c.code.do("go_out", c["actor"], 0),
    "win": lambda c: c.code.do("win", c["actor"]),
    "lose": lambda c: c.code.do("lose", c["actor"]),
    "stop": lambda c: c.code.jump(c.exit),
    "nothing": lambda c: None,
})  # fmt: skip

#: For each action that is not always possible, its test.
POSSIBLE: dict[str, Callable[..., Value]] = {
    "swap": lambda c, one, other: c.value(one).differs(c.value(other)),
    "attach": lambda c, card, host: c.value(card).differs(c.value(host)),
    "pay-in-full": lambda c, amount, source, to: negation(_held(c, source) < c.value(amount)),
    "spend": lambda c, amount, place: negation(_held(c, place) < c.value(amount)),
}
