"""Lowers lines and blocks: subjects, conditions, loops, turns and labelled choices."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Any

from cardforge.rules.check.program import Binder, Step
from cardforge.rules.ir.code import Operand, Value, binary, call, choose, every, negation, some, value_of
from cardforge.rules.lower import steps
from cardforge.rules.lower.actions import ENDING
from cardforge.rules.lower.context import PRONOUNS, SLOT_PRONOUNS, Context, lowers, table, work
from cardforge.rules.lower.module import Form
from cardforge.rules.lower.things import players_from, values_from
from cardforge.rules.nodes import Node, holds
from cardforge.rules.runtime.memory import OUT_OF_ROUNDS, SAID

HEADERS: dict[str, Callable[..., None]] = {}
#: Runs the abilities of a moment, such as the start of a turn.
MOMENTS: dict[str, Callable[[Context, str], None]] = {}

_REPEATING = (
    "while",
    "repeat",
    "often",
    "up-to-times",
    "for-each",
    "for-player",
    "for-column",
    "for-number",
    "for-value",
)
#: These do not come back to the line that they are on.
_JUMPS = ("stop", "stop-loop", "cut-short")
_IF_DONE = ("block", ("if", ("done",)))
_MENTIONED = ("it", "that", "they", "that-pile", "that-number", "mentioned", "count")
_LOCALS = ("those-from", "those-until", "done", "cancelled", "announced", "announced-card")


@contextmanager
def routine(c: Context) -> Iterator[None]:
    """The body of a verb or an ability, in which each pronoun is a local of its own."""
    code = c.code
    c.names |= {name: code.local(name.replace("-", "_"), c[name]) for name in (*PRONOUNS, *_LOCALS)}
    turn, rounds = code.local("turn", table("turn")), code.local("rounds", table("rounds_open"))
    with c.stack(), code.block() as c.exit:
        yield
    code.set(table("turn"), turn)
    code.set(table("rounds_open"), rounds)
    c.exit = ""


def note_line(c: Context, bit: int) -> None:
    if c.line:
        c.code.set(work("reached", c.line), binary("|", work("reached", c.line), work("real") * bit))


def block(c: Context, statements: Sequence[Node], offer: Value | None = None) -> None:
    """With `offer`, the first step may be declined, which clears that local and skips the rest."""
    code = c.code
    with code.block() as end:
        took = code.local("took")
        for at, (_, line, sentence, what) in enumerate(statements):
            with c.with_(line=line or c.line, sentence=sentence if line else c.sentence):
                if line:
                    code.set(work("line"), line)
                    note_line(c, 1)
                if what[0] == "steps":
                    _line(c, what[1], None if at else offer)
                    code.set(took, c["done"])
                elif what[1][0] in ("if", "if-can", "otherwise"):
                    asked = any(_is_optional(each) for each in statements[max(0, at - 1) : at])
                    _branch(c, what[1], what[2], took, statements[at + 1 : at + 2], asked)
                elif what[1][0] in _REPEATING and holds(what[2], "stop-loop"):
                    with c.stack(), code.block() as stopped, c.with_(loop_end=stopped):
                        HEADERS[what[1][0]](c, what[2], *what[1][1:])
                else:
                    HEADERS[what[1][0]](
                        c, what[2], *what[1][1:], *[offer] * (what[1][0] == "labels" and not at)
                    )
                if offer and not at:
                    code.jump(end, negation(offer))


def first_step_possible(c: Context, statements: Sequence[Node], even_with_subject: bool = False) -> Value:
    """A first line with a prefix, a subject, "may", "until" or a block always passes."""
    what: Node = statements[0][3] if statements else ("",)
    if even_with_subject and what[0] == "block" and what[1] == ("labels",):
        return some(*(_label_offered(c, label) for label in what[2]))
    if what[0] != "steps":
        return value_of(1)
    subject, _, items = what[1][0]
    may, until, _, choices = items[0]
    if subject is None and (even_with_subject or not (may or until)):
        possible = some(*(steps.possible(c, step) for step in choices))
        return every(possible, _costs_can_be_met(c, items)) if even_with_subject else possible
    if subject and even_with_subject:
        able = ("where", ("or", *(("can", ("each",), step) for step in choices)))
        return c.value(("exists", ("phrase", "player", "any", None, ("among", subject), able)))
    return value_of(1)


def _costs_can_be_met(c: Context, items: Sequence[Node]) -> Value:
    """Where "discard a card and spend 1 coin" is optional, it is offered only if the coin is there too."""
    earning = ("add", "assign", "pay", "pay-in-full", "split", "chosen")
    later = [item[3][0] for item in takewhile(lambda item: item[3][0].action[0] not in earning, items)][1:]
    first = items[0][3][0].action
    costs = (
        step
        for step in later
        if step.action[0] == "spend" or (first[0] == "call" and step.action[:2] == first[:2])
        if not holds(tuple(step), *_MENTIONED)
    )
    return every(1, *(steps.possible(c, step) for step in costs))


def _steps_in(node: Any) -> Iterator[Step]:
    if isinstance(node, Step):
        yield node
    elif isinstance(node, tuple) and node[:1] != ("can",):
        for part in node:
            yield from _steps_in(part)


def _condition(c: Context, node: Any) -> Value:
    with c.with_(finding=True):
        return c.value(node)


def _untaken(step: Step, keeps_card: bool) -> Step:
    mentions = tuple(each for each in step.mentions if not (keeps_card and each[0] in ("card", "cards")))
    return step._replace(action=("nothing",), mentions=mentions)


def _is_optional(statement: Node) -> bool:
    what = statement[3]
    if what[0] == "steps":
        return any(item[0] for group in what[1] for item in group[2])
    return what[1][0] == "if-can" or any(
        map(_is_optional, what[2] if what[1][0] in ("if", "otherwise") else ())
    )


def _branch(
    c: Context, header: Node, body: Sequence[Node], took: Value, following: Sequence[Node], asked: bool
) -> None:
    """If the branch is not taken, it was not done, and what its steps would have mentioned is nothing. But a
    condition about a card leaves "it" as that card, whichever way it goes. Just after a player is `asked`,
    "if you do" is still about that."""
    code, otherwise = c.code, header[0] == "otherwise"
    test = header[1] if otherwise else header
    continued = any(each[3][0] == "block" and each[3][1][0] == "otherwise" for each in following)
    about_it = bool(test) and holds(test, "it", "that", "about-card")
    follows_up = (asked or holds(header, "done")) and not any(map(_is_optional, body)) and test != ("if-can",)
    done = code.local("done", c["done"])
    with code.when(negation(took) if otherwise else 1):
        code.set(
            took,
            1
            if not test
            else first_step_possible(c, body, True)
            if test[0] == "if-can"
            else _condition(c, test[1]),
        )
        topic = code.local("topic", c["it"])
        with code.when(took):
            note_line(c, 2)
            block(c, body)
        if not continued and test:
            with code.otherwise():
                steps.forget_mentions(c, [_untaken(step, about_it) for step in _steps_in(tuple(body))])
        if about_it:
            code.set(c.names["it"], topic)
        code.set(c.names["done"], done if follows_up else every(took, c["done"]))


def _line(c: Context, groups: Sequence[Node], offer: Value | None) -> None:
    code = c.code
    with code.block() as end:
        for at, (subject, first, items) in enumerate(groups):
            code.set(c.names["done"], 0)
            if subject is None:
                _chain(c, items, None if at else offer, False)
            else:
                _with_subject(c, subject, first, items, None if at else offer)
            if any(step.action[0] in (*ENDING, "end-game") for item in items for step in item[3]):
                code.do("check_end")
                with code.when(table("status")):
                    code.give()
            if offer and not at:
                code.set(offer, c["done"])
                code.jump(end, negation(offer))


def _chain(c: Context, items: Sequence[Node], offer: Value | None, has_subject: bool) -> None:
    """Steps joined by "then". Declining one ends them, and so does its subject's being put out."""
    code, done = c.code, c.names["done"]
    with code.block() as end:
        for at, (may, until, times, choices) in enumerate(items):
            may = may or (offer is not None and not at)
            if at and has_subject and items[at - 1][3][0].action[0] not in ENDING:
                code.jump(end, every(c["was-playing"], negation(call("is_playing", c["actor"]))))
            result = code.local("result")
            if choices[0].action[0] in _JUMPS:
                note_line(c, 2)
            if until is None and times is None:
                with code.when(_costs_can_be_met(c, items[at:]) if may else 1):
                    code.set(result, steps.run(c, choices, int(may)))
            else:
                with _passes(c) as (stop, passes):
                    code.jump(stop, c.value(until) if times is None else passes > c.value(times))
                    code.jump(stop, negation(steps.run(c, choices, int(may))))
                    code.set(result, 1)
            with code.when(result):
                note_line(c, 2)
            if not at:
                code.set(done, result)
            if (may or choices[0].action[0] == "spend") and until is None:
                code.jump(end, negation(result))


@contextmanager
def _passes(c: Context) -> Iterator[tuple[str, Value]]:
    """A loop that is reported if it never ends. It gives the label that leaves it, and its pass from 1."""
    code = c.code
    passes = code.local("passes")
    with code.forever() as stop:
        code.set(passes, passes + 1)
        code.do("count_pass", passes, c.line or work("line"))
        with code.when(table("status")):
            code.give()
        yield stop, passes


def _push_players(c: Context, players: Node, first: Value | None) -> None:
    if first is None:
        c.push_all(players)
        return
    mask = c.code.local("mask")
    with c.each(players, False) as player:
        c.code.set(mask, binary("|", mask, binary("<<", 1, player)))
    with (
        players_from(c, c.code.local("first", choose(first, first, 1))) as player,
        c.code.when(binary("&", binary(">>", mask, player), 1)),
    ):
        c.code.do("push", player)


def _with_subject(
    c: Context, subject: Node, first: Node | None, items: Sequence[Node], offer: Value | None
) -> None:
    code, action = c.code, items[0][3][0].action
    one_of = subject[0] == "phrase" and subject[2] in ("a", "any")
    asking = one_of and bool(items[0][0])
    only_first = action[0] == "assign" and action[1][1] == "shared" and holds(items[0][3][0].after, "actor")
    if one_of and not asking:
        picked = Step(
            ("nothing",),
            (Binder(0, "choice", "player", subject),),
            (),
            None,
            (("player", ("var", 0, "player")),),
        )
        steps.run(c, [picked], 0)
        subject = ("they",)
    any_done = code.local("any_done")
    with c.stack() as start:
        _push_players(
            c, subject, c.held(("neighbour", ("you",), 1)) if asking else c.held(first) if first else None
        )
        with code.when(table("stack_top").equals(start)):
            code.set(c.names["they"], 0)
            steps.forget_mentions(c, [step for item in items for step in item[3]])
        recall = steps.kept_card(c, tuple(items))
        with code.block() as enough, c.stacked(start) as at:
            recall()
            actor = code.local("actor", table("stack", at))
            with c.naming(actor=actor, was_playing=code.local("was_playing", call("is_playing", actor))):
                code.set(c.names["they"], actor)
                with _as_a_turn(c, tuple(items), at - start + 1):
                    _chain(c, items, offer, True)
            code.set(any_done, some(any_done, c["done"]))
            if asking or only_first:
                code.jump(enough, any_done)
    code.set(c.names["done"], any_done)


def _body(c: Context, body: Sequence[Node]) -> None:
    note_line(c, 2)
    block(c, body)


@lowers(HEADERS)
def _while(c: Context, body: Sequence[Node], condition: Any) -> None:
    with _passes(c) as (stop, _):
        c.code.jump(stop, negation(_until(c, condition)))
        _body(c, body)
        if (
            body[0][3][0] == "steps"
            and _is_optional(body[0])
            and all(at[3][:2] == _IF_DONE for at in body[1:])
        ):
            # "While ..., you may draw a card" is over once you decline.
            c.code.jump(stop, negation(c["done"]))


def _until(c: Context, condition: Any) -> Value:
    """A loop's "until any player ..." finds "that player" for the lines after it."""
    if isinstance(condition, tuple) and condition[0] == "not":
        return negation(_until(c, condition[1]))
    with c.naming(they=c.code.local("found", c["they"]), that_team=c.code.local("found", c["that-team"])):
        holds_now, found = c.code.local("holds", _condition(c, condition)), (c["they"], c["that-team"])
    with c.code.when(holds_now):
        for name, value in zip(("they", "that-team"), found, strict=True):
            c.code.set(c.names[name], value)
    return holds_now


@lowers(HEADERS, "repeat", "up-to-times")
def _repeat(c: Context, body: Sequence[Node], times: Any, until: Any = None) -> None:
    wanted = c.held(times)
    with _passes(c) as (stop, passes):
        c.code.jump(stop, some(passes > wanted, c.code.computed(lambda: _until(c, until)) if until else 0))
        _body(c, body)


@lowers(HEADERS)
def _often(c: Context, body: Sequence[Node], times: Any = None) -> None:
    most = c.held(times)
    with _passes(c) as (stop, passes):
        if times is not None:
            c.code.jump(stop, passes > most)
        going = c.code.local("going", 1)
        block(c, body, going)
        c.code.jump(stop, negation(going))
        note_line(c, 2)


@lowers(HEADERS)
def _rounds(c: Context, body: Sequence[Node], times: Any, until: Any, most: Any, inner: int = 0) -> None:
    code = c.code
    wanted, limit, outer = c.held(times), c.held(most), code.local("outer", table("round_number"))
    if inner:
        code.set(table("round_number"), 0)
    code.set(table("rounds_open"), table("rounds_open") + 1)
    with _passes(c) as (stop, passes):
        code.jump(stop, passes > wanted if times is not None else _until(c, until) if until else value_of(0))
        if most is not None:
            with code.when(passes > limit):
                code.do("fail", OUT_OF_ROUNDS, c.line)
                code.give()
        code.set(work("line"), c.line)
        code.do("begin_round")
        c.note("round", table("round"))
        turn = code.local("turn", table("turn"))
        with c.stack(), code.block() as end, c.with_(round_end=end, turn_end=""):
            MOMENTS["run"](c, "round-start")
            _body(c, body)
        code.set(table("turn"), turn)
        leaving = code.local("leaving", table("leaving"))
        code.set(table("leaving"), 0)
        MOMENTS["run"](c, "round-end")
        code.do("end_round")
        if ("cut-short", 3) in c.module.endings:
            code.set(table("leaving"), choose(leaving > 2, leaving, 0))
            code.jump(c.round_end or c.exit, table("leaving"))
    code.set(table("rounds_open"), table("rounds_open") - 1)
    with code.when(table("rounds_open")):
        code.set(table("round_number"), outer)


@lowers(HEADERS)
def _turns(c: Context, body: Sequence[Node], first: Node | None, until: Any) -> None:
    """In the test, "you" played last."""
    code = c.code
    outer, current = code.local("outer", table("turn")), code.local("current", table("current"))
    if first:
        code.set(table("next_up"), c.value(first))
    you = code.local("you", choose(table("next_up"), table("next_up"), call("first_in_order")))
    code.set(table("turn"), 0)
    with c.naming(you=you, actor=you, last_turn=code.local("last_turn")), _passes(c) as (stop, passes):
        code.jump(stop, c["last-turn"])
        code.set(c.names["they"], you)
        code.jump(stop, _until(c, until) if until else value_of(0))
        code.set(you, call("next_turn", choose(passes > 1, you, 0)))
        code.jump(stop, negation(you))
        code.set(c.names["they"], you)
        code.set(work("line"), c.line)
        code.do("begin_turn", you)
        with c.stack(), code.block() as end, c.with_(turn_end=end):
            MOMENTS["run"](c, "turn-start")
            _body(c, body)
        code.jump(c.round_end or c.exit, table("leaving") > 1)
        code.set(table("leaving"), 0)
        MOMENTS["run"](c, "turn-end")
        code.do("end_turn")
    with code.when(negation(outer)):
        code.set(table("extra_turns", you), 0)
    code.set(table("turn"), outer)
    code.set(table("current"), current)


@lowers(HEADERS)
def _as(c: Context, body: Sequence[Node], players: Node, first: Node | None) -> None:
    code = c.code
    with c.stack() as start:
        _push_players(c, players, c.held(first) if first else None)
        recall = steps.kept_card(c, tuple(body))
        with c.stacked(start) as at:
            you = code.local("you", table("stack", at))
            still_in = call("is_playing", you) if players[0] == "phrase" else value_of(1)
            with c.naming(you=you, actor=you, they=code.local("they", you)), code.when(still_in):
                recall()
                with _as_a_turn(c, tuple(body), at - start + 1):
                    _body(c, body)


@contextmanager
def _as_a_turn(c: Context, body: Node, number: Value) -> Iterator[None]:
    """Where it is nobody's turn, "End your turn" ends what each player is doing."""
    code = c.code
    if (
        c.turn_end
        or not c.exit
        or ("cut-short", 1) not in c.module.endings
        or not holds(body, "cut-short", "call")
    ):
        yield
        return
    outer = code.local("outer", table("turn"))
    code.set(table("turn"), choose(outer, outer, number))
    with c.stack(), code.block() as end, c.with_(turn_end=end):
        yield
    code.set(table("turn"), outer)
    code.jump(c.round_end or c.exit, every(table("leaving"), some(outer, table("leaving") > 1)))
    code.set(table("leaving"), 0)


@lowers(HEADERS, "for-each", "for-player")
def _for_each(c: Context, body: Sequence[Node], phrase: Node) -> None:
    sort = phrase[1] if phrase[0] == "phrase" else "team"
    with c.stack() as start:
        c.push_all(phrase)
        recall = steps.kept_card(c, () if sort == "card" else tuple(body))
        with c.stacked(start) as at:
            recall()
            with (
                c.naming(**{name: c.code.local(sort, table("stack", at)) for name in SLOT_PRONOUNS[sort]}),
                c.with_(slots=c.slots | {sort}),
            ):
                _body(c, body)


@lowers(HEADERS)
def _for_column(c: Context, body: Sequence[Node], pile: Node) -> None:
    grid = c.held(pile)
    c.spend(table("width", grid))
    with c.code.counting(0, table("width", grid)) as column, c.naming(column=column, column_pile=grid):
        _body(c, body)


@lowers(HEADERS)
def _for_number(c: Context, body: Sequence[Node], low: Any, high: Any) -> None:
    first, last = c.held(low), c.held(high)
    with _passes(c) as (stop, passes):
        number = c.code.local("number", first + passes - 1)
        c.code.jump(stop, number > last)
        with c.naming(that_number=number), c.with_(slots=c.slots | {"number"}):
            _body(c, body)


@lowers(HEADERS)
def _for_value(c: Context, body: Sequence[Node], name: str) -> None:
    with (
        values_from(c, ("values", name, None)) as word,
        c.naming(that_word=word),
        c.with_(slots=c.slots | {"word"}),
    ):
        _body(c, body)


@lowers(HEADERS)
def _together(c: Context, body: Sequence[Node]) -> None:
    subject, _, ((may, _, _, (step,)),) = body[0][3][1][0]
    note_line(c, 2)
    with c.with_(line=body[0][1] or c.line):
        note_line(c, 3)
        steps.run_together(c, subject or ("you",), step, may)
    if step.action[0] in ENDING:
        c.code.do("check_end")
        with c.code.when(table("status")):
            c.code.give()


@lowers(HEADERS)
def _respond(c: Context, body: Sequence[Node], again: int = 0) -> None:
    """The answered call goes on the stack: its verb, whether it is cancelled, its player, its arguments.

    Under it is whether the answer was itself cancelled.
    """
    code = c.code
    with c.stack():
        code.do("push", 0)
        window = code.local("window", table("stack_top"))
        for value in (c["verb"], value_of(0), c["you"], *(c["argument", at] for at in range(4))):
            code.do("push", value)
        with c.naming(window=window), _passes(c) as (stop, _):
            code.set(table("stack", window - 1), 0)
            _body(c, body)
            code.jump(stop, negation(every(again, table("stack", window - 1))))
        code.set(c.names["cancelled"], some(c["cancelled"], table("stack", window + 1)))


def _label_offered(c: Context, label: Node) -> Value:
    _, _, condition, body = label[3]
    with c.with_(finding=False):
        return every(c.value(1 if condition is None else condition), first_step_possible(c, body))


@lowers(HEADERS)
def _labels(c: Context, labels: Sequence[Node], offer: Value | None = None) -> None:
    code = c.code
    forms = [c.module.form(Form(c.line, c.sentence, label[3][1], ())) for label in labels]
    form = code.local("form")
    with code.site():
        code.do("begin_step")
        code.do("clear_options", c["that"], c["that-pile"])
        for label, its in zip(labels, forms, strict=True):
            with c.with_(line=label[1]):
                note_line(c, 1)
                with code.when(_label_offered(c, label)):
                    code.do("offer", its)
        declinable: Operand = offer is not None
        entry = code.local("entry", call("decide", c["you"], forms[0], declinable))
        c.leave_if_stopped()
        code.set(form, choose(entry < 0, -1, work("form", entry)))
    code.do("end_step")
    if offer:
        code.set(offer, form > -1)
    for label, its in zip(labels, forms, strict=True):
        with code.when(form.equals(its)):
            note_line(c, 2)
            with c.with_(line=label[1]):
                code.set(work("line"), c.line)
                c.log(SAID, its, c["you"])
                _body(c, label[3][3])
    if not any(_is_optional(statement) for label in labels for statement in label[3][3]):
        code.set(c.names["done"], form > -1)
