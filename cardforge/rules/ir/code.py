"""The intermediate code: functions over 32-bit numbers in named arrays, and a builder for them.

A statement is a tuple:

    ("set", local, value)           ("store", array, index, value)      ("do", value)
    ("if", value, then, otherwise)  ("block", label, body)              ("loop", label, body)
    ("jump", label)                 ("return", value)
    ("site", body, locals)          ("leave",)

A jump goes to the end of a block, or to the start of a loop. A site is where a game can be paused: "leave"
saves the site's locals and returns, and the function later resumes at the start of the site's body.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

Type = Literal["i32", "f32", "f32x4"]
Statement = tuple[Any, ...]

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


@dataclass(frozen=True, eq=False, slots=True)
class Value:
    """`op` is const, local, fixed, load, call, choose, block, checked, an operator or a primitive."""

    op: str
    args: tuple[Any, ...]
    type: Type = "i32"

    def __add__(self, other: "Operand") -> "Value":
        return binary("+", self, other)

    def __sub__(self, other: "Operand") -> "Value":
        return binary("-", self, other)

    def __mul__(self, other: "Operand") -> "Value":
        return binary("*", self, other)

    def __lt__(self, other: "Operand") -> "Value":
        return binary("<", self, other)

    def __gt__(self, other: "Operand") -> "Value":
        return binary(">", self, other)

    def equals(self, other: "Operand") -> "Value":
        return binary("==", self, other)

    def differs(self, other: "Operand") -> "Value":
        return binary("!=", self, other)


Operand = Value | int | float


def value_of(operand: Operand) -> Value:
    if isinstance(operand, Value):
        return operand
    return (
        Value("const", (operand,), "f32") if isinstance(operand, float) else Value("const", (int(operand),))
    )


def converted(operand: Operand, wanted: Type) -> Value:
    value = value_of(operand)
    if value.type == wanted:
        return value
    if wanted == "f32x4":
        return Value("splat", (converted(value, "f32"),), wanted)
    return Value("float" if wanted == "f32" else "int", (value,), wanted)


def binary(op: str, left: Operand, right: Operand) -> Value:
    types = {value_of(left).type, value_of(right).type}
    shared: Type = "f32x4" if "f32x4" in types else "f32" if "f32" in types or op == "/" else "i32"
    operands = converted(left, shared), converted(right, shared)
    return Value(op, operands, "i32" if op in _COMPARISONS else shared)


def call(name: str, *arguments: Operand) -> Value:
    return Value("call", (name, *map(value_of, arguments)))


def choose(test: Operand, then: Operand, otherwise: Operand) -> Value:
    """Only the chosen side is worked out."""
    first = value_of(then)
    return Value("choose", (value_of(test), first, converted(otherwise, first.type)), first.type)


def negation(test: Operand) -> Value:
    return binary("==", test, 0)


def every(*tests: Operand) -> Value:
    return choose(tests[0], every(*tests[1:]), 0) if tests[1:] else value_of(tests[0] if tests else 1)


def some(*tests: Operand) -> Value:
    # Split in halves, since a deck can give hundreds and the emitter recurses.
    half = len(tests) // 2
    return choose(some(*tests[:half]), 1, some(*tests[half:])) if half else value_of(tests[0] if tests else 0)


def load(array: str, index: Operand = 0, type: Type = "i32") -> Value:
    return Value("load", (array, value_of(index)), type)


@dataclass
class Function:
    """Every function gives a value, which is 0 if it returns none."""

    name: str
    result: Type = "i32"
    parameters: list[Value] = field(default_factory=list)
    locals: list[Value] = field(default_factory=list)
    body: list[Statement] = field(default_factory=list)


class Builder:
    def __init__(self, name: str, result: Type = "i32") -> None:
        self.function = Function(name, result)
        self._statements = self.function.body
        self._in_scope: list[Value] = []
        self._names = 0

    def _name(self, hint: str) -> str:
        self._names += 1
        return f"{hint}_{self._names}"

    def parameter(self, hint: str, type: Type = "i32") -> Value:
        self.function.parameters.append(parameter := Value("local", (self._name(hint),), type))
        self._in_scope.append(parameter)
        return parameter

    def local(self, hint: str, start: Operand = 0) -> Value:
        self.function.locals.append(local := Value("local", (self._name(hint),), value_of(start).type))
        self._in_scope.append(local)
        self.set(local, start)
        return local

    def emit(self, *statement: Any) -> None:
        self._statements.append(statement)

    def set(self, place: Value, value: Operand) -> None:
        """`place` is a local or a load."""
        value = converted(value, place.type)
        self.emit(*(("set", place, value) if place.op == "local" else ("store", *place.args, value)))

    def do(self, name: str, *arguments: Operand) -> None:
        self.emit("do", call(name, *arguments))

    def give(self, value: Operand = 0) -> None:
        self.emit("return", converted(value, self.function.result))

    @contextmanager
    def _nested(self) -> Iterator[list[Statement]]:
        outer, known = self._statements, len(self._in_scope)
        self._statements = []
        yield self._statements
        self._statements = outer
        del self._in_scope[known:]

    @contextmanager
    def when(self, test: Operand) -> Iterator[None]:
        with self._nested() as body:
            yield
        self.emit("if", value_of(test), body, [])

    @contextmanager
    def otherwise(self) -> Iterator[None]:
        """Directly after a `when`."""
        with self._nested() as body:
            yield
        self._statements[-1][3].extend(body)

    @contextmanager
    def block(self, kind: str = "block") -> Iterator[str]:
        label = self._name(kind)
        with self._nested() as body:
            yield label
        self.emit(kind, label, body)

    def jump(self, label: str, test: Operand | None = None) -> None:
        self.emit(*(("jump", label) if test is None else ("if", value_of(test), [("jump", label)], [])))

    @contextmanager
    def forever(self) -> Iterator[str]:
        """Gives the label that leaves the loop."""
        with self.block() as done, self.block("loop") as again:
            yield done
            self.jump(again)

    @contextmanager
    def counting(self, start: Operand, stop: Operand, step: int = 1) -> Iterator[Value]:
        with self.block():
            at, end = self.local("at", start), self.local("end", stop)
            with self.forever() as done:
                self.jump(done, binary(">=" if step > 0 else "<=", at, end))
                yield at
                self.set(at, at + step)

    @contextmanager
    def site(self) -> Iterator[None]:
        with self._nested() as body:
            yield
        self.emit("site", body, list(self._in_scope))

    def computed(self, build: Callable[[], Operand]) -> Value:
        """A value whose statements run only where, and each time, that it is used."""
        with self._nested() as body:
            value = value_of(build())
        return Value("block", (body, value), value.type) if body else value


def listing(function: Function) -> str:
    """For people to read."""
    head = f"{function.name}({', '.join(map(_text, function.parameters))}):"
    return "\n".join([head, *_lines(function.body, "  ")])


def _lines(body: list[Statement], indent: str) -> Iterator[str]:
    for kind, *parts in body:
        blocks = [part for part in parts if isinstance(part, list)][: 1 if kind == "site" else 2]
        words = (_text(part) for part in parts if not isinstance(part, list))
        yield indent + " ".join((kind, *words))
        for number, block in enumerate(blocks):
            yield from [f"{indent}else"] if number and block else []
            yield from _lines(block, indent + "  ")


def _text(part: Any) -> str:
    if isinstance(part, list):
        return "{" + "; ".join(_lines(part, "")) + "}"
    if not isinstance(part, Value):
        return str(part)
    if part.op in ("const", "local", "fixed"):
        return str(part.args[0])
    return f"({' '.join((part.op, *map(_text, part.args)))})"
