"""The state of lowering one function: what its pronouns mean, and where each kind of node is lowered."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cardforge.rules.ir.code import Builder, Operand, Value, call, load, value_of
from cardforge.rules.lower.module import Module
from cardforge.rules.nodes import Node, holds, walk
from cardforge.rules.runtime.memory import MOST_CALLS, TOO_DEEP

F = TypeVar("F", bound=Callable[..., Any])
#: Lowerings by the name of their node. The other modules fill these, which lets them call each other.
VALUES: dict[str, Callable[..., Operand]] = {}
LOOPS: dict[str, Callable[..., AbstractContextManager[Value]]] = {}

PRONOUNS = ("you", "they", "it", "that", "this", "that-pile", "that-number", "that-word", "that-team")
#: Those that mean what a slot or a loop is given, by its sort.
SLOT_PRONOUNS = {
    "card": ("it", "that"),
    "player": ("they",),
    "pile": ("that-pile",),
    "number": ("that-number",),
    "team": ("that-team",),
}


def lowers(table: dict[str, Any], *names: str) -> Callable[[F], F]:
    def add(function: F) -> F:
        table.update(dict.fromkeys(names or [function.__name__.strip("_").replace("_", "-")], function))
        return function

    return add


def table(name: str, index: Operand = 0) -> Value:
    return load(f"Table.{name}", index)


def work(name: str, index: Operand = 0) -> Value:
    return load(f"Work.{name}", index)


def fixed(name: str, index: Operand = 0) -> Value:
    return load(f"Fixed.{name}", index)


@dataclass
class Context:
    module: Module
    code: Builder
    #: The value of each pronoun, "actor", "each", binder's number and ("argument", n).
    names: dict[Any, Value] = field(default_factory=dict)
    line: int = 0
    sentence: str = ""
    #: Whether "it" is a slot's or a loop's card, and so not the one last mentioned; the same for other slots.
    slots: frozenset[str] = frozenset()
    #: Whether a true condition may set "they", which it does only in a statement's own condition.
    finding: bool = False
    #: The labels that "stop here", and cutting a loop, a turn or a round short, jump to.
    exit: str = ""
    loop_end: str = ""
    turn_end: str = ""
    round_end: str = ""

    def __getitem__(self, name: Any) -> Value:
        return (
            self.names.get(name)
            or (self.names.get("you") if name in ("actor", "they") else None)
            or value_of(0)
        )

    def value(self, node: Any) -> Value:
        if not isinstance(node, tuple):
            return value_of(node or 0)
        return self.code.computed(lambda: VALUES[node[0]](self, *node[1:]))

    def held(self, node: Any, hint: str = "held") -> Value:
        """The value, worked out once."""
        value = self.value(node)
        return value if value.op == "const" else self.code.local(hint, value)

    def each(self, phrase: Node, ordered: bool = True) -> AbstractContextManager[Value]:
        """A loop over a phrase's things, which its body may not change. `ordered` is for turn order."""
        return LOOPS["things"](self, phrase, ordered)

    @contextmanager
    def naming(self, **names: Value) -> Iterator[None]:
        outer = self.names
        self.names = {**outer, **{name.replace("_", "-"): value for name, value in names.items()}}
        yield
        self.names = outer

    @contextmanager
    def with_(self, **changes: Any) -> Iterator[None]:
        outer = {name: getattr(self, name) for name in changes}
        vars(self).update(changes)
        yield
        vars(self).update(outer)

    def about(self, thing: Value, node: Any) -> Value:
        with self.naming(each=thing), self.with_(finding=False):
            return self.value(node)

    def spend(self, steps: Operand) -> None:
        code = self.code
        code.set(table("steps"), table("steps") - steps)
        with code.when(table("steps") < 0):
            code.do("out_of_steps", self.line)
            code.give()

    @contextmanager
    def stack(self) -> Iterator[Value]:
        """Gives the stack's top, and puts it back afterwards."""
        start = self.code.local("start", table("stack_top"))
        yield start
        self.code.set(table("stack_top"), start)

    def push_all(self, phrase: Node, ordered: bool = True) -> None:
        with self.pushing(), self.each(phrase, ordered) as thing:
            self.gather(thing)

    @contextmanager
    def pushing(self) -> Iterator[None]:
        """What `gather` is given in the block is pushed at its end, since its loops may use the stack too."""
        start = self.code.local("gathered", work("gathered"))
        yield
        self.code.do("push_gathered", start)

    def gather(self, value: Operand) -> None:
        self.code.do("gather", value)

    @contextmanager
    def stacked(self, start: Value, stop: Operand | None = None, step: int = 1) -> Iterator[Value]:
        """A loop over the stack, which gives each place in it."""
        end = table("stack_top") if stop is None else stop
        self.spend(value_of(end) - start)
        with self.code.counting(start, end, step) as at:
            yield at

    @contextmanager
    def nested_call(self) -> Iterator[None]:
        """Guards a function that might lead back to itself."""
        code = self.code
        self.spend(1)
        code.set(table("depth"), table("depth") + 1)
        with code.when(table("depth") > 3 * MOST_CALLS):
            code.do("fail", TOO_DEEP, self.line or work("line"))
            code.give()
        yield
        code.set(table("depth"), table("depth") - 1)

    def guarding(self, node: Node) -> AbstractContextManager[None]:
        """`nested_call`, if the node reads a term or could meet an ability."""
        attributes = self.module.declared.attributes
        reads = any(each[0] == "read" and attributes[each[1:3]].kind == "term" for each in walk(node))
        return (
            self.nested_call()
            if reads or holds(node, "related", "can", "combination", "sets", "versus", "line-of", "worth-of")
            else nullcontext()
        )

    def pausing(self, name: str, *arguments: Operand) -> Value:
        """A call in which the game may pause or end."""
        code = self.code
        held = [
            one if (one := value_of(each)).op in ("const", "local") else code.local("argument", one)
            for each in arguments
        ]
        result = code.local("result")
        with code.site():
            code.set(result, call(name, *held))
            self.leave_if_stopped()
        self.follow_cut_short()
        return result

    def leave_if_stopped(self) -> None:
        with self.code.when(table("status")):
            self.code.emit("leave")

    def follow_cut_short(self) -> None:
        if "cut-short" in self.module.uses and self.exit:
            self.code.jump(self.turn_end or self.round_end or self.exit, table("leaving"))

    def log(self, kind: int, *parts: Operand) -> None:
        with self.code.when(work("logging")):
            self.code.do("log", kind, *parts, *[0] * (6 - len(parts)))

    def note(self, name: str, *values: Operand) -> None:
        if number := self.module.watched(name):
            self.code.do("note", number, *values, *[0] * (5 - len(values)))

    def checked(self, op: str, left: Operand, right: Operand) -> Value:
        return Value("checked", (op, value_of(left), value_of(right), self.line))
