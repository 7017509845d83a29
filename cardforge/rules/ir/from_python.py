"""Turns the run-time routines, which are written in a small part of Python, into intermediate code.

That part is: int and float arithmetic, if, while, for over `range` or `chain`, calls, and the attributes of
the memory classes. Integers are 32 bits and wrap, `>>` shifts zeros in, `//` and `%` truncate, and `and`
and `or` are only for tests. A function that is one `return` is inlined.
"""

import ast
import inspect
from collections.abc import Iterable, Mapping
from functools import cache
from types import ModuleType
from typing import Any

from cardforge.rules.ir.code import (
    Builder,
    Function,
    Type,
    Value,
    binary,
    choose,
    converted,
    every,
    negation,
    some,
    value_of,
)

_OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip
_TYPES: dict[str, Type] = {"float": "f32", "Four": "f32x4", "four_of": "f32x4"}
#: The primitives of one machine instruction or so, and their types; None is that of the first argument.
_PRIMITIVES: dict[str, Type | None] = {
    "sqrt": None, "lanes_total": "f32", "fraction_of": "i32", "copy_table": "i32", "clear_table": "i32",
    "lowest_bit": "i32", "count_bits": "i32",
}  # fmt: skip
_MOST_UNROLLED = 8


def functions_of(
    modules: Iterable[ModuleType],
    memory: Mapping[str, Value],
    called: Iterable[ModuleType] = (),
    questions: object = None,
) -> dict[str, Function]:
    """`memory` gives the value of each name such as "Table.turn". A function with no body is left out.

    They may also call those of `called`. A method of `questions` writes the code for a call of its name,
    and is given the builder and the arguments, which may be text.
    """
    found = {name: each for module in modules for name, each in _definitions(module).items()}
    known = {name: each for module in called for name, each in _definitions(module).items()} | found
    return {
        name: _Translator(known, memory, Builder(name, _type(node.returns)), names, questions).function(node)
        for name, (node, names) in found.items()
        if not isinstance(node.body[-1], ast.Raise)
    }


@cache
def _definitions(module: ModuleType) -> dict[str, tuple[ast.FunctionDef, dict[str, Any]]]:
    nodes = ast.parse(inspect.getsource(module)).body
    return {node.name: (node, vars(module)) for node in nodes if isinstance(node, ast.FunctionDef)}


def _type(annotation: ast.expr | None) -> Type:
    return _TYPES.get(getattr(annotation, "id", ""), "i32")


def _statements(node: ast.FunctionDef) -> list[ast.stmt]:
    return node.body[1:] if ast.get_docstring(node) else node.body


class _Translator:
    def __init__(
        self,
        known: Mapping[str, Any],
        memory: Mapping[str, Value],
        code: Builder,
        constants: Mapping[str, Any],
        questions: object,
    ) -> None:
        self.questions = questions
        self.known, self.memory, self.code, self.constants = known, memory, code, constants
        self.locals: dict[str, Value] = {}
        #: For each enclosing loop, the labels of `break` and `continue`.
        self.loops: list[tuple[str, str]] = []

    def function(self, node: ast.FunctionDef) -> Function:
        self.locals = {one.arg: self.code.parameter(one.arg, _type(one.annotation)) for one in node.args.args}
        self.body(_statements(node))
        return self.code.function

    def body(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.statement(statement)

    def statement(self, node: ast.stmt) -> None:
        code = self.code
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                held = [code.local("held", self.value(value)) for value in values]
                for target, one in zip(targets, held, strict=True):
                    self.assign(target, one)
            case ast.Assign([target], value):
                self.assign(target, self.value(value))
            case ast.AugAssign(target, op, value):
                self.assign(target, binary(_OPERATORS[type(op)], self.value(target), self.value(value)))
            case ast.Expr(value):
                code.emit("do", self.value(value))
            case ast.Return(value):
                code.give(self.value(value) if value else 0)
            case ast.If(test, then, otherwise):
                with code.when(self.value(test)):
                    self.body(then)
                with code.otherwise():
                    self.body(otherwise)
            case ast.While(test, body):
                with code.forever() as done:
                    code.jump(done, negation(self.value(test)))
                    self.loop_body(body, done)
            case ast.For(ast.Name(name), ast.Call(ast.Name(kind), arguments), body):
                with code.block() as done:
                    (self.over_range if kind == "range" else self.over_chain)(name, arguments, body, done)
            case ast.Break() | ast.Continue():
                code.jump(self.loops[-1][isinstance(node, ast.Continue)])
            case _:
                raise SyntaxError(f"run-time code cannot use: {ast.unparse(node)}")

    def over_range(self, name: str, arguments: list[ast.expr], body: list[ast.stmt], done: str) -> None:
        bounds = [self.value(argument) for argument in arguments]
        if len(bounds) == 1 and bounds[0].op == "const" and bounds[0].args[0] <= _MOST_UNROLLED:
            for number in range(bounds[0].args[0]):
                self.locals[name] = value_of(number)
                self.loop_body(body, done)
        else:
            start, stop = bounds[:2] if bounds[1:] else (0, bounds[0])
            with self.code.counting(start, stop, bounds[2].args[0] if bounds[2:] else 1) as self.locals[name]:
                self.loop_body(body, done)
        del self.locals[name]

    def over_chain(self, name: str, arguments: list[ast.expr], body: list[ast.stmt], done: str) -> None:
        at = self.locals[name] = self.code.local(name, self.value(arguments[0]))
        with self.code.forever():
            self.code.jump(done, negation(at))
            self.loop_body(body, done)
            self.code.set(at, Value("load", (ast.unparse(arguments[1]), at)))

    def loop_body(self, body: list[ast.stmt], done: str) -> None:
        with self.code.block() as onward:
            self.loops.append((done, onward))
            self.body(body)
            self.loops.pop()

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name) and target.id not in self.locals:
            self.locals[target.id] = self.code.local(target.id, value)
        else:
            self.code.set(self.value(target), value)

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(int(number) | float(number)):
                return value_of(number)
            case ast.Name(name):
                return self.locals.get(name) or value_of(self.constants[name])
            case ast.Attribute():
                return self.memory[ast.unparse(node)]
            case ast.Subscript(array, index):
                first = self.value(array)
                return Value("load", (first.args[0], self.value(index)), first.type)
            case ast.BinOp(left, op, right):
                return binary(_OPERATORS[type(op)], self.value(left), self.value(right))
            case ast.Compare(left, ops, others):
                sides = [self.value(side) for side in (left, *others)]
                return every(
                    *(binary(_OPERATORS[type(op)], *sides[at : at + 2]) for at, op in enumerate(ops))
                )
            case ast.BoolOp(op, values):
                return (every if isinstance(op, ast.And) else some)(*map(self.value, values))
            case ast.UnaryOp(ast.Not(), operand):
                return negation(self.value(operand))
            case ast.UnaryOp(ast.Invert(), operand):
                return binary("^", self.value(operand), -1)
            case ast.UnaryOp(ast.USub(), operand):
                value = self.value(operand)
                return value_of(-value.args[0]) if value.op == "const" else binary("-", 0, value)
            case ast.IfExp(test, then, otherwise):
                return choose(self.value(test), self.value(then), self.value(otherwise))
            case ast.Call(ast.Name(name), arguments) if hasattr(self.questions, name):
                return self.code.computed(lambda: self.asked(name, arguments))
            case ast.Call(ast.Name(name), arguments):
                return self.called(name, [self.value(argument) for argument in arguments])
        raise SyntaxError(f"run-time code cannot use: {ast.unparse(node)}")

    def asked(self, name: str, arguments: list[ast.expr]) -> Value:
        given = [
            one.value if isinstance(one, ast.Constant) and isinstance(one.value, str) else self.value(one)
            for one in arguments
        ]
        answer: Value = getattr(self.questions, name)(self.code, *given)
        return answer

    def called(self, name: str, arguments: list[Value]) -> Value:
        if name in ("min", "max"):
            return binary(name, *arguments)
        if name in ("int", "float", "four_of"):
            return converted(arguments[0], _TYPES.get(name, "i32"))
        if name in _PRIMITIVES:
            return Value(name, tuple(arguments), _PRIMITIVES[name] or arguments[0].type)
        node, constants = self.known[name]
        typed = [
            converted(one, _type(p.annotation)) for one, p in zip(arguments, node.args.args, strict=True)
        ]
        only, *rest = _statements(node)
        if rest or not isinstance(only, ast.Return) or only.value is None:
            return Value("call", (name, *typed), _type(node.returns))
        inner, result = _Translator(self.known, self.memory, self.code, constants, self.questions), only.value

        def inlined() -> Value:
            for parameter, one in zip(node.args.args, typed, strict=True):
                plain = one.op in ("const", "local")
                inner.locals[parameter.arg] = one if plain else self.code.local(parameter.arg, one)
            return inner.value(result)

        return self.code.computed(inlined)
