"""Intermediate code to WebAssembly text. The module imports nothing, so it can reach only its own memory.

A paused function pushes its site's number and locals on `Table.frames` and returns, as do its callers. To
resume, each is called again, pops its frame, and skips forward to its site.
"""

import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardforge.rules.ir.code import Function, Statement, Value
from cardforge.rules.ir.inlining import inlined

_INTEGER = {
    "+": "add", "-": "sub", "*": "mul", "//": "div_s", "%": "rem_s", "&": "and", "|": "or", "^": "xor",
    "<<": "shl", ">>": "shr_u", "==": "eq", "!=": "ne", "<": "lt_s", "<=": "le_s", ">": "gt_s", ">=": "ge_s",
}  # fmt: skip
_REAL = {op: name.removesuffix("_s") for op, name in _INTEGER.items()} | {
    "/": "div",
    "min": "min",
    "max": "max",
}
_UNARY = {
    "float": "f32.convert_i32_s",
    "int": "i32.trunc_sat_f32_s",
    "splat": "f32x4.splat",
    "lowest_bit": "i32.ctz",
    "count_bits": "i32.popcnt",
}
_PAGE = 65536


@dataclass(frozen=True)
class Layout:
    """Where each array lies, in bytes. The table, which is all of a game in progress, starts at 0."""

    addresses: Mapping[str, int]
    constants: Mapping[str, int]
    data: Mapping[str, Sequence[int]]
    table_bytes: int
    all_bytes: int


def module_text(functions: Mapping[str, Function], exports: Iterable[str], layout: Layout) -> str:
    roots = [*exports, "frame_fits"]
    used = _reachable(inlined(_reachable(functions, roots)), roots)
    pausing = _pausing(used)
    parts = [f'(module (memory (export "memory") {-(-layout.all_bytes // _PAGE)})']
    for name, numbers in layout.data.items():
        escaped = "".join(f"\\{byte:02x}" for byte in struct.pack(f"<{len(numbers)}i", *numbers))
        parts.append(f'(data (i32.const {layout.addresses[name]}) "{escaped}")')
    parts += [_Emitter(layout, pausing, function).text() for function in used.values()]
    parts += [f'(export "{name}" (func ${name}))' for name in exports]
    return "\n".join(parts) + ")"


def _calls(part: Any) -> Iterator[str]:
    waiting = [part]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Value):
            if part.op in ("call", "checked"):
                yield part.args[0] if part.op == "call" else "overflow"
            waiting += part.args
        elif isinstance(part, list | tuple):
            waiting += part


def _reachable(functions: Mapping[str, Function], exports: Iterable[str]) -> dict[str, Function]:
    used, waiting = {}, list(exports)
    while waiting:
        if (name := waiting.pop()) not in used:
            used[name] = functions[name]
            waiting += _calls(used[name].body)
    return used


def _sites(body: list[Statement]) -> Iterator[Statement]:
    for statement in body:
        if statement[0] == "site":
            yield statement
        elif statement[0] in ("if", "block", "loop"):
            for block in statement[2:]:
                yield from _sites(block)


def _pausing(functions: Mapping[str, Function]) -> set[str]:
    """The functions that can be paused: those with a site that leads to `decide`."""
    leads = {name: set(_calls(list(_sites(function.body)))) for name, function in functions.items()}
    pausing = {"decide"}
    while more := {name for name, called in leads.items() if called & pausing} - pausing:
        pausing |= more
    return pausing


class _Emitter:
    def __init__(self, layout: Layout, pausing: set[str], function: Function) -> None:
        self.layout, self.function = layout, function
        self.sites = [site for site in _sites(function.body) if not pausing.isdisjoint(_calls(site[1]))]
        self.numbers = {id(site): number for number, site in enumerate(self.sites, 1)}
        self.site: Statement | None = None

    def text(self) -> str:
        function = self.function
        declared = [f"(param ${one.args[0]} {_storage(one.type)})" for one in function.parameters]
        declared.append(f"(result {_storage(function.result)})")
        declared += [f"(local ${one.args[0]} {_storage(one.type)})" for one in function.locals]
        declared.append(
            "(local $resume i32) (local $a i32) (local $b i32) (local $wide i64) (local $four v128)"
        )
        body = self.restoring() + self.body(function.body)
        return f"(func ${function.name} {' '.join(declared)}\n{body}\n({function.result}.const 0))"

    def word(self, name: str, change: str = "") -> str:
        at = f"(i32.const {self.layout.addresses[name]})"
        return f"(i32.store {at} {change})" if change else f"(i32.load {at})"

    def frame(self, action: str, slot: int, value: str = "") -> str:
        offset = self.layout.addresses["Table.frames"] + 4 * slot
        return f"(i32.{action} offset={offset} (local.get $a) {value})"

    def restoring(self) -> str:
        if not self.sites:
            return ""
        used = self.word("Table.frame_bytes")
        text = f"(local.set $a (i32.sub {used} (i32.const 4))) (local.set $resume {self.frame('load', 0)})"
        for number, (_, _, saved) in enumerate(self.sites, 1):
            loads = (f"(local.set ${one.args[0]} {self.frame('load', at)})" for at, one in enumerate(saved))
            text += (
                f"(if (i32.eq (local.get $resume) (i32.const {number})) (then "
                f"(local.set $a (i32.sub (local.get $a) (i32.const {4 * len(saved)}))) {' '.join(loads)}))"
            )
        return f"(if {used} (then {text} {self.word('Table.frame_bytes', '(local.get $a)')}))\n"

    def saving(self) -> str:
        if self.site is None:
            return "(return (i32.const 0))"
        words = [*map(self.value, self.site[2]), f"(i32.const {self.numbers[id(self.site)]})"]
        after = f"(i32.add (local.get $a) (i32.const {4 * len(words)}))"
        stores = " ".join(self.frame("store", at, word) for at, word in enumerate(words))
        room = f"(call $frame_fits {after})"
        return (
            f"(local.set $a {self.word('Table.frame_bytes')}) "
            f"(if {room} (then {stores} {self.word('Table.frame_bytes', after)})) (return (i32.const 0))"
        )

    def last_site(self, body: list[Statement]) -> int:
        return max((self.numbers.get(id(site), 0) for site in _sites(body)), default=0) if self.sites else 0

    def body(self, statements: list[Statement]) -> str:
        lasts = [self.last_site([statement]) for statement in statements]
        final, texts = max(lasts, default=0), []
        for at, (statement, last) in enumerate(zip(statements, lasts, strict=True)):
            text = self.statement(statement)
            if last != final and any(lasts[at:]):
                # While resuming, skip all that comes before the site.
                text = f"(if (i32.le_u (local.get $resume) (i32.const {last})) (then {text}))"
            texts.append(text)
        return "\n".join(texts)

    def statement(self, statement: Statement) -> str:
        match statement:
            case ("set", local, value):
                return f"(local.set ${local.args[0]} {self.value(value)})"
            case ("store", array, index, value):
                return (
                    f"({_storage(value.type)}.store {self.address(array, index, value)} {self.value(value)})"
                )
            case ("do", value):
                return f"(drop {self.value(value)})"
            case ("if", Value("const", (holds,)), then, otherwise) if not self.last_site([statement]):
                return self.body(then if holds else otherwise)
            case ("if", test, then, otherwise):
                chosen = self.value(test)
                if self.last_site([statement]):
                    resumed = f"(i32.le_u (local.get $resume) (i32.const {self.last_site(then)}))"
                    chosen = f"(if (result i32) (local.get $resume) (then {resumed}) (else {chosen}))"
                return f"(if {chosen} (then {self.body(then)}) (else {self.body(otherwise)}))"
            case ("block" | "loop" as kind, label, body):
                return f"({kind} ${label} {self.body(body)})"
            case ("jump", label):
                return f"(br ${label})"
            case ("return", value):
                return f"(return {self.value(value)})"
            case ("site", body, _):
                self.site = statement if id(statement) in self.numbers else None
                return "(local.set $resume (i32.const 0)) " * bool(self.site) + self.body(body)
        return self.saving()

    def address(self, array: str, index: Value, held: Value) -> str:
        shift, offset = 4 if held.type == "f32x4" else 2, self.layout.addresses[array]
        # An offset does not wrap, and only among the network's arrays is the rest of a sum never negative.
        if array.startswith("Net.") and index.op == "+" and index.args[1].op == "const":
            index, offset = index.args[0], offset + (index.args[1].args[0] << shift)
        return f"offset={offset} (i32.shl {self.value(index)} (i32.const {shift}))"

    def value(self, value: Value) -> str:
        op, args, type = value.op, value.args, value.type
        match op:
            case "const":
                return f"({type}.const {args[0]!r})"
            case "fixed":
                return f"(i32.const {self.layout.constants[args[0]]})"
            case "local":
                return f"(local.get ${args[0]})"
            case "load":
                return f"({_storage(type)}.load {self.address(args[0], args[1], value)})"
            case "call":
                return f"(call ${args[0]} {' '.join(map(self.value, args[1:]))})"
            case "block":
                return f"(block (result {_storage(type)}) {self.body(args[0])} {self.value(args[1])})"
            case "checked":
                return self.checked(*args)
        return self.operation(value, [self.value(one) for one in args])

    def checked(self, op: str, left: Value, right: Value, line: int) -> str:
        """Arithmetic that reports an overflow, where the plain kind wraps."""
        wide = " ".join(f"(i64.extend_i32_s {self.value(side)})" for side in (left, right))
        return (
            f"(block (result i32) (local.set $wide (i64.{_INTEGER[op]} {wide})) "
            "(if (i64.ne (local.get $wide) (i64.extend32_s (local.get $wide))) "
            f"(then (drop (call $overflow (i32.const {line}))))) (i32.wrap_i64 (local.get $wide)))"
        )

    def operation(self, value: Value, args: list[str]) -> str:
        op, joined, size = value.op, " ".join(args), f"(i32.const {self.layout.table_bytes})"
        if op == "choose":
            return f"(if (result {_storage(value.type)}) {args[0]} (then {args[1]}) (else {args[2]}))"
        if op in _UNARY:
            return f"({_UNARY[op]} {joined})"
        if op == "lanes_total":
            lanes = [f"(f32x4.extract_lane {lane} (local.get $four))" for lane in range(4)]
            halves = f"(f32.add {lanes[0]} {lanes[1]}) (f32.add {lanes[2]} {lanes[3]})"
            return f"(block (result f32) (local.set $four {joined}) (f32.add {halves}))"
        if op == "fraction_of":
            wide = " ".join(f"(i64.extend_i32_u {one})" for one in args)
            return f"(i32.wrap_i64 (i64.shr_u (i64.mul {wide}) (i64.const 32)))"
        if op == "copy_table":
            places = " ".join(f"(i32.mul {one} {size})" for one in args)
            return f"(block (result i32) (memory.copy {places} {size}) (i32.const 0))"
        if op == "clear_table":
            return f"(block (result i32) (memory.fill (i32.const 0) (i32.const 0) {size}) (i32.const 0))"
        type = value.args[0].type
        if type == "i32" and op in ("min", "max"):
            pair = "(local.get $a) (local.get $b)"
            picked = f"(select {pair} (i32.{'lt_s' if op == 'min' else 'gt_s'} {pair}))"
            return f"(block (result i32) {joined} (local.set $b) (local.set $a) {picked})"
        name = _INTEGER[op] if type == "i32" else _REAL.get(op, op)
        return f"({type}.{'p' * (type == 'f32x4' and op in ('min', 'max'))}{name} {joined})"


def _storage(type: str) -> str:
    return "v128" if type == "f32x4" else type
