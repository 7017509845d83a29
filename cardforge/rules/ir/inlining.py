"""Copies small functions into their callers, since most of a game's time would otherwise go on calls."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from cardforge.rules.ir.code import Function, Statement, Value

#: In values and statements: the largest function that is copied, and the most that one caller may grow by.
_SMALL, _GROWTH = 130, 12_000
#: Seldom run, or known to the emitter by name.
_KEPT = ("fail", "out_of_steps", "log", "note", "decide", "pause")


def _rebuilt(part: Any, change: Callable[[Any], Any]) -> Any:
    """`change` is given each value and statement, innermost first."""
    if type(part) is Value:
        inner = part.op not in ("const", "local", "fixed")
        return change(
            Value(part.op, tuple([_rebuilt(one, change) for one in part.args]), part.type) if inner else part
        )
    if type(part) is list:
        return [_rebuilt(one, change) for one in part]
    if type(part) is tuple:
        return change(tuple([_rebuilt(one, change) for one in part]))
    return part


def inlined(functions: Mapping[str, Function]) -> dict[str, Function]:
    inliner = _Inliner(functions)
    return {name: inliner.finished(name) for name in functions}


class _Inliner:
    def __init__(self, functions: Mapping[str, Function]) -> None:
        self.functions = functions
        self.done: dict[str, Function] = {}
        #: Of each function that may be copied.
        self.sizes: dict[str, int] = {}

    def finished(self, name: str, depth: int = 0) -> Function:
        if name in self.done:
            return self.done[name]
        function = self.done[name] = replace(self.functions[name], locals=list(self.functions[name].locals))
        size, grown, pauses = 0, 0, False

        def change(part: Any) -> Any:
            nonlocal size, grown, pauses
            size += 1
            if type(part) is tuple:
                pauses |= part[0] in ("site", "leave")
            elif part.op == "call" and depth < 4 and grown < _GROWTH:
                callee = self.finished(part.args[0], depth + 1)
                if callee.name in self.sizes:
                    size, grown = size + self.sizes[callee.name], grown + self.sizes[callee.name]
                    return _copy(callee, part.args[1:], function)
            return part

        function.body = _rebuilt(function.body, change)
        if size <= _SMALL and not pauses and name not in _KEPT:
            self.sizes[name] = size
        return function


def _copy(callee: Function, arguments: tuple[Value, ...], caller: Function) -> Value:
    mark = f"in{len(caller.locals)}"
    result = Value("local", (mark,), callee.result)
    own = {
        one.args[0]: Value("local", (f"{one.args[0]}_{mark}",), one.type)
        for one in (*callee.parameters, *callee.locals)
    }
    caller.locals += [result, *own.values()]

    def change(part: Any) -> Any:
        if type(part) is Value:
            return own[part.args[0]] if part.op == "local" else part
        return (
            ("if", Value("const", (1,)), [("set", result, part[1]), ("jump", mark)], [])
            if part[0] == "return"
            else part
        )

    start: list[Statement] = [
        ("set", own[one.args[0]], given) for one, given in zip(callee.parameters, arguments, strict=True)
    ]
    start.append(("set", result, Value("const", (0,), callee.result)))
    return Value("block", ([*start, ("block", mark, _rebuilt(callee.body, change))], result), callee.result)
