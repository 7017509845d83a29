"""Joins a game's functions to the run-time routines, and lays out their memory."""

import pkgutil
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any, get_args

from cardforge.rules import runtime
from cardforge.rules.ir.code import Function, Type, Value, load
from cardforge.rules.ir.from_python import functions_of
from cardforge.rules.ir.wat import Layout
from cardforge.rules.runtime import memory

#: Besides the live table, those that a search and "your chance of" keep.
_COPIES = 3


def _members() -> Iterator[tuple[str, Type, Any]]:
    """Each name, its type, and for an array its length."""
    for region in (memory.Table, memory.Fixed, memory.Work, memory.Sets, memory.Net):
        for name, annotation in region.__annotations__.items():
            held = (get_args(annotation) or (annotation,))[0]
            type: Type = "i32" if held is int else "f32" if held is float else "f32x4"
            yield f"{region.__name__}.{name}", type, vars(region).get(name)


def _names() -> dict[str, Value]:
    return {
        name: Value("fixed", (name.removeprefix("Fixed."),))
        if name.split(".")[1].isupper()
        else load(name, 0, type)
        for name, type, _ in _members()
    }


def _routines() -> list[ModuleType]:
    names = (each.name for each in pkgutil.walk_packages(runtime.__path__, f"{runtime.__name__}."))
    return [module for module in map(import_module, names) if module is not memory]


@cache
def runtime_functions() -> dict[str, Function]:
    return functions_of(_routines(), _names())


def linked_functions(module: ModuleType, questions: object) -> dict[str, Function]:
    """Those of a module that is written like the run-time routines, and may call them."""
    return functions_of([module], _names(), _routines(), questions)


def layout_of(constants: Mapping[str, int], arrays: Mapping[str, Sequence[int]]) -> Layout:
    fixed, data = SimpleNamespace(**constants), {f"Fixed.{name}": numbers for name, numbers in arrays.items()}
    addresses, at, table_bytes = {}, 0, 0
    for name, type, length in _members():
        if not table_bytes and not name.startswith("Table."):
            table_bytes = at
            at *= 1 + _COPIES
        size = 16 if type == "f32x4" else 4
        addresses[name] = at = -(-at // size) * size
        if name in data:
            # With room to spare, a few more dice move no other array, and the code can stay the same.
            at += size * (len(data[name]) | 255)
        else:
            at += size * (length(fixed) if callable(length) else length or 1)
    return Layout(addresses, {name: int(value) for name, value in constants.items()}, data, table_bytes, at)
