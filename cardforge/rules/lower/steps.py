"""Lowers a step: listing its options, the decision among them, and doing what was picked."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from cardforge.rules.check.program import Binder, Step
from cardforge.rules.ir.code import Operand, Value, binary, call, choose, every, negation, some, value_of
from cardforge.rules.lower import refills
from cardforge.rules.lower.actions import ACTIONS, GATHERING, POSSIBLE
from cardforge.rules.lower.context import VALUES, Context, lowers, table, work
from cardforge.rules.lower.module import Form
from cardforge.rules.lower.things import values_from
from cardforge.rules.nodes import Node, holds
from cardforge.rules.runtime.memory import SAID

#: For an action with more to say about its options. It is given how to loop over them, and gives whether
#: the player must take one.
NARROW: dict[str, Callable[..., Value]] = {}
#: Loops over what a binder of sort "ability" can be.
SOURCES: dict[str, Callable[..., Iterator[Value]]] = {}

_PRONOUNS = {
    "player": "they",
    "pile": "that-pile",
    "number": "that-number",
    "word": "that-word",
    "team": "that-team",
}
_WIDTH = Value("fixed", ("WIDTH",))


def _choices(step: Step) -> list[Binder]:
    return [binder for binder in step.before if binder.how == "choice"]


def _by_chance(binder: Binder) -> bool:
    return binder.source[0] == "phrase" and ("random",) in binder.source[4:]


@contextmanager
def bound(c: Context, binders: Sequence[Binder], skip_taken: bool = False) -> Iterator[None]:
    """Loops over every value of these binders."""
    code = c.code
    with ExitStack() as inside:
        inside.enter_context(code.block())
        for number, how, sort, source in binders:
            if how in ("fixed", "value"):
                c.names[number] = c.held(source, sort)
                if source[:2] == ("read", "shared"):
                    c.names["source", number] = c[number]
                if how == "fixed":
                    inside.enter_context(code.when(c[number]))
            else:
                loop = (
                    contextmanager(SOURCES[source[0]])(c, source)
                    if source[0] in SOURCES
                    else values_from(c, source)
                )
                c.names[number] = inside.enter_context(loop)
            if skip_taken and sort == "card" and how == "choice":
                inside.enter_context(code.when(work("taken", c[number]).differs(work("step"))))
        yield


@contextmanager
def looking_ahead(c: Context) -> Iterator[None]:
    """Dice count as their highest roll."""
    dice = not c.module.uses.isdisjoint(("roll", "roll-field", "roll-off"))
    outer = c.code.local("looking", work("looking_ahead")) if dice else None
    if outer:
        c.code.set(work("looking_ahead"), 1)
    with c.with_(finding=False):
        yield
    if outer:
        c.code.set(work("looking_ahead"), outer)


def _can(c: Context, step: Step) -> Value:
    """With its choices bound. A step over "every" card can always be done."""
    if step.action[0] not in POSSIBLE or any(binder.how == "all" for binder in step.after):
        return value_of(1)

    def test() -> Value:
        able = c.code.local("able")
        with looking_ahead(c), bound(c, step.after):
            c.code.set(able, POSSIBLE[step.action[0]](c, *step.action[1:]))
        return able

    return c.code.computed(test)


def possible(c: Context, step: Step) -> Value:
    def test() -> Value:
        found = c.code.local("found", refills.could_refill(c, step))
        with (
            looking_ahead(c),
            c.stack(),
            c.code.block() as done,
            bound(c, step.before),
            c.code.when(_can(c, step)),
        ):
            c.code.set(found, 1)
            c.code.jump(done)
        return found

    if _may_take_none(step):
        return value_of(1)
    return c.code.computed(lambda: _has_enough(c, step)) if _least(step) else c.code.computed(test)


def _least(step: Step) -> int:
    """The 2 of "2 to 5 cards", where the player chooses them. One card is needed anyway."""
    chosen = any(binder.sort == "card" for binder in _choices(step))
    least = step.how_many[2] if chosen and step.how_many and step.how_many[0] == "up-to" else 0
    return least if least and least > 1 else 0


def _has_enough(c: Context, step: Step) -> Value:
    card = next(binder for binder in _choices(step) if binder.sort == "card")
    found = c.code.local("found")
    with looking_ahead(c), c.stack() as start:
        with c.pushing(), bound(c, step.before), c.code.when(_can(c, step)):
            c.gather(c[card.number])
        c.code.do("drop_repeats", start)
        c.code.set(found, binary(">=", table("stack_top") - start, _least(step)))
    return some(found, refills.could_refill(c, step))


def _may_take_none(step: Step) -> bool:
    return bool(step.how_many and step.how_many[0] == "up-to" and not step.how_many[2])


def _optional(step: Step, may: Operand, taken: Value) -> Operand:
    """Whether the player may stop, having taken so many cards."""
    first = may if isinstance(may, int) and not may else every(may, negation(taken))
    if not step.how_many or step.how_many[0] == "just":
        return first
    return some(first, binary(">=", taken, step.how_many[2])) if step.how_many[2] else 1


@lowers(VALUES, "can")
def _player_can(c: Context, player: Node, step: Step) -> Value:
    actor = c.held(player, "actor")
    with c.naming(actor=actor, they=actor):
        return possible(c, step)


def _likeness(c: Context, step: Step) -> tuple[Value, Value]:
    """What makes two entries one option, and whether chance then picks between them."""
    key, hidden = value_of(0), []
    for binder in _choices(step):
        value = c[binder.number]
        part = (
            value_of(0)
            if _by_chance(binder)
            else call("likeness", c["actor"], value)
            if binder.sort == "card"
            else value
        )
        key = key + part if step.action[0] == "swap" else call("scrambled", key + part)
        if _by_chance(binder):
            hidden.append(value_of(1))
        elif binder.sort == "card":
            hidden.append(negation(call("sees", c["actor"], value)))
    return key, some(*hidden)


def _all_differ(c: Context, step: Step) -> bool:
    """Whether no two entries can be one option: there are no copies, and the actor sees the cards."""
    module, choices = c.module, _choices(step)
    cards = [binder.source for binder in choices if binder.sort == "card"]
    if any(map(_by_chance, choices)) or step.action[0] == "swap":
        return False
    unique = len({design for design, _ in module.setting.cards}) == len(module.setting.cards)
    face_down = any(op in module.uses for op in ("turn-face", "face-down")) or any(
        node[0] in ("move", "deal") and node[3] == 1 for node in module.actions
    )

    def is_seen(source: Node) -> bool:
        pile: Node = source[4][1] if source[4:] and source[4][0] == "in" else ("",)
        sight = module.declared.piles[pile[1]].sight if pile[0] == "pile" else None
        return sight == "everyone" or (sight == "owner" and pile[2] == ("actor",))

    return not cards or (unique and not face_down and all(map(is_seen, cards)))


def _offer(c: Context, step: Step, form: int, skip_taken: bool) -> None:
    code, numbers = c.code, _option_binders(step)
    with looking_ahead(c), bound(c, step.before, skip_taken), code.when(_can(c, step)):
        for at, binder in enumerate(numbers):
            code.set(work("values", work("entries") * _WIDTH + at), c[binder.number])
        if _all_differ(c, step):
            code.do("offer", form)
        else:
            code.do("offer_once", form, *_likeness(c, step))


def _option_binders(step: Step) -> list[Binder]:
    return [*_choices(step), *(binder for binder in step.before if binder.how != "choice")]


def _take_entry(c: Context, step: Step, entry: Value) -> None:
    for at, binder in enumerate(_option_binders(step)):
        c.names[binder.number] = c.code.local(binder.sort, work("values", entry * _WIDTH + at))


def _decide(
    c: Context, steps: Sequence[Step], may: Operand, skip_taken: bool = False
) -> tuple[Value, list[int]]:
    """Inside a site. Gives the entry picked, which is below 0 if none is, and each step's form."""
    code, module = c.code, c.module
    forms = []
    for step in steps:
        sorts = tuple("" if _by_chance(binder) else binder.sort for binder in _choices(step))
        forms.append(module.form(Form(c.line, c.sentence, step.words, sorts)))
        module.width = max(module.width, len(step.before))
    code.do("clear_options", c["that"], c["that-pile"])
    for step, form in zip(steps, forms, strict=True):
        _offer(c, step, form, skip_taken)
    step = steps[0]
    if step.action[0] in NARROW and not steps[1:] and not any(binder.how == "all" for binder in step.after):

        @contextmanager
        def each_option() -> Iterator[Value]:
            with c.stacked(value_of(0), work("count")) as option:
                _take_entry(c, step, code.local("entry", work("option", option)))
                with bound(c, step.after):
                    yield work("kept", option)

        with looking_ahead(c):
            may = every(may, negation(NARROW[step.action[0]](c, each_option, *step.action[1:])))
    entry = code.local("entry", call("decide", c["actor"], forms[0], value_of(may).differs(0)))
    c.leave_if_stopped()
    return entry, forms


def _mention(c: Context, sort: str, value: Operand) -> None:
    names = (
        ["that", *["it"] * ("card" not in c.slots)]
        if sort == "card"
        else [_PRONOUNS[sort]] * (sort not in c.slots or sort == "player")
    )
    for name in names:
        c.code.set(c.names[name], value)


def _act(c: Context, step: Step) -> None:
    """With every binder bound."""
    code = c.code
    for binder in _choices(step):
        if binder.sort == "card":
            code.set(table("secret", c[binder.number]), 1)
    mentioned = [(sort, c.value(node) if node else None) for sort, node in step.mentions if sort != "cards"]
    held = [(sort, value and code.local("mentioned", value)) for sort, value in mentioned]
    result = ACTIONS[step.action[0]](c, *step.action[1:])
    for sort, value in held:
        _mention(c, sort, value or result or 0)
        if sort == "card" and value and "mentioned" in c.module.uses:
            code.set(table("mention", value), table("mentions"))


def _plan(c: Context, step: Step, *first: Value) -> None:
    """Push all that the step needs, once for each thing that "every" covers."""
    with c.pushing(), bound(c, step.after):
        for value in (*first, *(c[binder.number] for binder in (*step.before, *step.after))):
            c.gather(value)


@contextmanager
def _planned(c: Context, step: Step, start: Value, extra: int = 0) -> Iterator[Value]:
    binders = (*step.before, *step.after)
    with c.stacked(start, step=max(1, len(binders) + extra)) as at:
        for offset, binder in enumerate(binders, extra):
            c.names[binder.number] = c.code.local(binder.sort, table("stack", at + offset))
        yield at


def _perform(c: Context, step: Step, done: Value) -> None:
    """With its choices bound."""
    if not any(binder.how == "all" for binder in step.after):
        with bound(c, step.after):
            c.code.set(done, 1)
            _act(c, step)
        return
    c.code.set(done, 1)
    with c.stack() as start:
        _plan(c, step)
        with _planned(c, step, start) as at:
            if step.action[0] == "gather":
                with c.code.when(at.equals(start)):
                    c.log(SAID, GATHERING, 0, c.value(step.action[2]))
            _act(c, step)


def _once(c: Context, steps: Sequence[Step], may: Operand, done: Value) -> None:
    code, step = c.code, steps[0]
    for pile, wanted in (each for one in steps for each in refills.taken_by(c, one)):
        refills.refill(c, pile, c.value(wanted))
    if not steps[1:] and not _choices(step) and isinstance(may, int) and not may:
        with bound(c, step.before), code.when(_can(c, step)):
            _perform(c, step, done)
        return
    entry = code.local("picked")
    with code.site():
        code.do("begin_step")
        picked, forms = _decide(c, steps, may)
        code.set(entry, picked)
    code.do("end_step")
    form = code.local("form", choose(entry < 0, -1, work("form", entry)))
    for step, its in zip(steps, forms, strict=True):
        with code.when(form.equals(its)):
            _take_entry(c, step, entry)
            _perform(c, step, done)


def forget_mentions(c: Context, steps: Sequence[Step]) -> None:
    """After a step that did not happen, "that card" and the like mean nothing, and no earlier one."""
    for step in steps:
        for sort, _ in step.mentions:
            if sort == "cards":
                c.code.set(c.names["those-from"], 0)
            else:
                _mention(c, sort, 0)
        place = step.action[0] == "chosen" and step.action[2]
        if place and place[1] == "shared" and c.module.declared.attributes[place[1:3]].sort != "number":
            c.code.set(table("variables", c.module.first_variable[place[1:3]]), 0)


def kept_card(c: Context, body: Node) -> Callable[[], None]:
    """For a loop in which "that card" is one from before it: puts it back, whatever the last pass moved."""
    kept = {name: c.code.local("kept", c[name]) for name in ("it", "that") if holds(body, name)}

    def recall() -> None:
        for name, value in kept.items():
            c.code.set(c.names[name], value)

    return recall


def run(c: Context, steps: Sequence[Step], may: Operand) -> Value:
    """Gives whether it was done. Of several steps, the player picks one."""
    code, count = c.code, steps[0].how_many
    done = code.local("done")
    starts_those = (
        "mentioned" in c.module.uses
        and ("cards", None) in steps[0].mentions
        and not holds(tuple(steps), "mentioned")
    )
    if starts_those:
        code.set(table("mentions"), table("mentions") + 1)
        code.set(c.names["those-from"], table("mentions"))
    if count is None:
        _once(c, steps, may, done)
    else:
        recall = kept_card(c, tuple(steps))
        with (
            c.naming(alike=code.local("alike"), picked_from=code.local("picked_from", table("mentions"))),
            code.block() as enough,
            code.counting(0, c.value(count[1])) as pass_,
        ):
            c.spend(1)
            recall()
            if _least(steps[0]) and not steps[1:]:
                with code.when(negation(pass_)):
                    code.jump(enough, negation(possible(c, steps[0])))
            this_time = code.local("done")
            _once(c, steps, _optional(steps[0], may, pass_), this_time)
            code.jump(enough, negation(this_time))
            code.set(done, 1)
            code.set(c["alike"], c["that"])
    if starts_those:
        code.set(table("mentions"), table("mentions") + 1)
        code.set(c.names["those-until"], table("mentions"))
    if not holds(tuple(steps), "mentioned"):
        with code.when(negation(done)):
            forget_mentions(c, steps)
    return value_of(1) if _may_take_none(steps[0]) else done


def run_together(c: Context, subject: Node, step: Step, may: int) -> None:
    """All choose from the same position, and only then does anything happen."""
    code = c.code
    with c.stack() as start:
        c.push_all(subject)
        plans = code.local("plans", table("stack_top"))
        with code.site():
            code.do("begin_step")
            with c.stacked(start, plans) as at:
                actor = code.local("actor", table("stack", at))
                with c.naming(actor=actor, they=actor):
                    _plan_unseen(c, step, may)
        code.do("end_step")
        with _planned(c, step, plans, extra=1) as at:
            actor = code.local("actor", table("stack", at))
            with c.naming(actor=actor, they=code.local("they", actor)):
                _act(c, step)


def _plan_unseen(c: Context, step: Step, may: int) -> None:
    code = c.code
    with (
        c.naming(alike=code.local("alike")),
        code.block() as enough,
        code.counting(0, c.value(step.how_many[1]) if step.how_many else 1) as pass_,
    ):
        entry, _ = _decide(c, [step], _optional(step, may, pass_), skip_taken=True)
        code.jump(enough, entry < 0)
        _take_entry(c, step, entry)
        for binder in _choices(step):
            if binder.sort == "card":
                code.set(work("taken", c[binder.number]), work("step"))
                code.set(c["alike"], c[binder.number])
        _plan(c, step, c["actor"])
