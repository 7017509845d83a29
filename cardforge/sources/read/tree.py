"""Parses YAML and JSON to a tree of literal text, with the line and column of every value."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import yaml

from cardforge.model import limits
from cardforge.model.cards import CARD_KEYS, STATS
from cardforge.model.deck import FORMAT
from cardforge.model.findings import CardforgeError, Finding, Origin, Place, refusal
from cardforge.sources.entries import limit_designs
from cardforge.sources.files import empty
from cardforge.sources.read.yaml_quoting import in_quotes, requoted
from cardforge.sources.validation import quoted

Path = tuple[str | int, ...]

#: Long text counts as many nodes when it is repeated, or a small file could expand to gigabytes.
CHARACTERS_IN_A_NODE = limits.UNPACKED_BYTES // limits.YAML_NODES

_QUOTE = 'put quotes round any text that holds ": " or starts with a sign such as * & { [ ! % or @'
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\]]|[^\s{}\[\],:"]+')
#: In a list of colours, or as a key's value inside braces.
_BARE_COLOUR = re.compile(
    r"(?m)(?:^colors: *\[(?:[^\]\n]*, *| *)|[{,] *\w+: +(?=#\w+ *(?:\}|, *\w+: )))(#[0-9a-fA-F]{3,8})\b"
)
_SWALLOWED = re.compile(r"[ \t]*(#(?:[0-9]+|[0-9a-fA-F]{6})\b)")


@dataclass(slots=True)
class Node:
    """`start` and `end` are offsets into the text. For an alias they span the alias itself."""

    value: "str | list[Node] | dict[str, Node]"
    line: int
    column: int
    start: int
    end: int
    #: A scalar's quote or block sign, "[" for a collection in brackets, or nothing.
    style: str = ""
    #: In a mapping, the key that this is the value of.
    key: "Node | None" = None
    alias: bool = False
    #: Whether `<<` brought it from another mapping.
    merged: bool = False
    #: How many values it holds, and how deep, with aliases expanded.
    size: int = 1
    depth: int = 0

    @property
    def null(self) -> bool:
        return not self.style and self.value in ("", "~", "null")

    def place(self, file: str) -> Place:
        """A value in a mapping is pointed at by its key."""
        node = self.key or self
        return Place(file, node.line, None, node.column)

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return None if self.null else self.value

    def children(self) -> "Iterator[tuple[str | int, Node]]":
        if isinstance(self.value, dict):
            yield from self.value.items()
        elif isinstance(self.value, list):
            yield from enumerate(self.value)

    def at(self, path: Path) -> "Node | None":
        node: Node | None = self
        for step in path:
            held = node.value if node else ""
            if isinstance(held, list):
                node = held[step] if isinstance(step, int) and step < len(held) else None
            else:
                node = held.get(str(step)) if isinstance(held, dict) else None
        return node

    def walk(self, path: Path = ()) -> "Iterator[tuple[Path, Node]]":
        for step, node in self.children():
            yield (*path, step), node
            if not isinstance(node.value, str):
                yield from node.walk((*path, step))

    def places(self, file: str, path: Path = ()) -> dict[Path, Place]:
        return {inner: node.place(file) for inner, node in self.walk(path)}


class _Builder:
    """Puts nodes together without recursion, so that the limits hold before any harm is done."""

    def __init__(self, file: str, findings: list[Finding]) -> None:
        self.file = file
        self.findings = findings
        self.open: list[Node] = []
        self.keys: list[Node | None] = []
        self.root: Node | None = None
        self.count = 0
        #: The first and the last line of the latest text in quotes that ran over several.
        self.long_quote: tuple[int, int] | None = None

    def meet(self, node: Node) -> None:
        self.count += node.size if node.alias else 1
        if self.count > limits.YAML_NODES:
            message = f"This file passes the limit of {limits.YAML_NODES:,} nodes, with aliases expanded."
            raise refusal("limit", message, "use fewer aliases, or split the file", node.place(self.file))
        if len(self.open) + node.depth > limits.NESTING:
            raise _too_deep(node.place(self.file))

    def begin(self, node: Node) -> None:
        node.depth = 1
        self.meet(node)
        self.open.append(node)
        self.keys.append(None)

    def finish(self, end: int) -> Node:
        node = self.open.pop()
        self.keys.pop()
        if node.style:
            node.end = end
        if isinstance(node.value, dict) and "<<" in node.value:
            self._merge(node.value, node.value.pop("<<"))
        self.attach(node)
        return node

    def attach(self, node: Node) -> None:
        if not self.open:
            self.root = node
            return
        holder, key = self.open[-1], self.keys[-1]
        holder.size += node.size
        holder.depth = max(holder.depth, node.depth + 1)
        holder.end = node.end
        if isinstance(holder.value, list):
            holder.value.append(node)
            if len(holder.value) > limits.DESIGNS and self._in_cards():
                limit_designs(len(holder.value), node.place(self.file))
        elif key is None:
            if not isinstance(node.value, str):
                raise malformed("YAML", "a key here is not plain text", _QUOTE, node.place(self.file))
            self.keys[-1] = node
        elif isinstance(holder.value, dict):
            self.keys[-1], node.key = None, key
            first = holder.value.setdefault(str(key.value), node)
            if first is not node:
                message = f'"{key.value}" is given twice; it is also on line {first.place(self.file).line}.'
                remedy = 'remove one of them; if a new card starts here, put "- " before its first key'
                self.findings.append(Finding("error", "repeated-key", message, remedy, key.place(self.file)))

    def _in_cards(self) -> bool:
        key = self.keys[0]
        return len(self.open) == 1 or (len(self.open) == 2 and key is not None and key.value == "cards")

    def _merge(self, mapping: dict[str, Node], given: Node) -> None:
        for other in given.value if isinstance(given.value, list) else [given]:
            if not isinstance(other.value, dict):
                raise malformed("YAML", "<< takes a mapping", "write <<: *anchor", given.place(self.file))
            for key, node in other.value.items():
                mapping.setdefault(key, replace(node, merged=True))


def _too_deep(place: Place) -> CardforgeError:
    message = f"This passes the limit of nesting {limits.NESTING} deep."
    return refusal("limit", message, "flatten it: a deck needs a few levels", place)


def malformed(format: str, problem: str, remedy: str, place: Place) -> CardforgeError:
    return refusal("malformed-file", f"This is not valid {format}: {problem}.", remedy, place)


def parse_yaml(text: str, file: str, findings: list[Finding]) -> Node:
    builder = _Builder(file, findings)
    try:
        _build(text, builder)
    except yaml.MarkedYAMLError as problem:
        raise _runaway_quote(builder, problem) or _explained(problem, text, file) from None
    except (yaml.YAMLError, UnicodeError):
        odd = yaml.reader.Reader.NON_PRINTABLE.search(text)
        place = Place(file, text.count("\n", 0, odd.start()) + 1 if odd else None)
        raise malformed("YAML", "it holds a control character", "retype this line", place) from None
    if builder.root is None or builder.root.null:
        raise empty(Place(file))
    return builder.root


def _build(text: str, builder: _Builder) -> None:
    anchors: dict[str, Node] = {}
    pending: list[str | None] = []
    event: Any
    for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        if isinstance(event, yaml.CollectionEndEvent):
            node = builder.finish(event.end_mark.index)  # type: ignore[union-attr]
            if node.style:
                _rejoin(node, text, builder)
                _split_sentences(node, builder)
            if anchor := pending.pop():
                anchors[anchor] = node
        elif isinstance(event, yaml.NodeEvent):
            _take(event, text, builder, anchors, pending)


def _rejoin(braces: Node, text: str, builder: _Builder) -> None:
    """In `{text: Draw 1, then discard 1}` the comma ends the text, and the rest is a key with no value."""
    if not isinstance(braces.value, dict):
        return
    cut: dict[str, int] = {}
    last = None
    for key, node in list(braces.value.items()):
        if node.merged or node.alias or node.style or not node.key or not isinstance(node.value, str):
            last = None
        elif node.value or ":" in text[node.key.end : node.start] or key in CARD_KEYS:
            last = key if node.value and key not in ("type", "copies", *STATS) else None
        elif last:
            cut[last] = node.key.end
            del braces.value[key]
    for key, end in cut.items():
        node = braces.value[key]
        whole = " ".join(text[node.start : end].split())
        message = f"Inside {{ }} a comma ends a value, so {key[:80]} stops after {quoted(str(node.value))}."
        remedy = f"put quotes round the text, as in {key[:80]}: {in_quotes(whole[:2000])}"
        builder.findings.append(Finding("error", "split-at-comma", message, remedy, node.place(builder.file)))
        node.value, node.end = whole, end


def _split_sentences(brackets: Node, builder: _Builder) -> None:
    """`abilities: [Draw 1, then discard 1]` is sound YAML, but holds two abilities."""
    if not isinstance(brackets.value, list) or not brackets.key or brackets.key.value != "abilities":
        return
    for one, following in pairwise(brackets.value):
        first, second = one.value, following.value
        if one.style or following.style or not isinstance(first, str) or not isinstance(second, str):
            continue
        if first[:1].isupper() and second[:1].islower() and not first.endswith("."):
            message = f"Inside [ ] a comma ends a value, so {quoted(second)} is an ability of its own."
            remedy = f"put quotes round each whole sentence, as in {in_quotes(f'{first}, {second}'[:2000])}"
            builder.findings.append(
                Finding("warning", "split-at-comma", message, remedy, one.place(builder.file))
            )


def _take(event: Any, text: str, builder: _Builder, anchors: dict[str, Node], pending: list[Any]) -> None:
    mark, end, file = event.start_mark, event.end_mark, builder.file
    node = Node("", mark.line + 1, mark.column + 1, mark.index, end.index)
    if builder.root is not None:
        if getattr(event, "value", None) == "":
            return
        raise malformed("YAML", "a second document starts here", 'remove the "---" line', node.place(file))
    if isinstance(event, yaml.AliasEvent):
        if event.anchor not in anchors:
            raise malformed("YAML", f"*{event.anchor} names no earlier anchor", _QUOTE, node.place(file))
        target = anchors[event.anchor]
        node.value, node.style, node.size, node.depth = target.value, target.style, target.size, target.depth
        node.alias = True
    elif event.tag and not re.fullmatch(r"tag:yaml.org,2002:(str|int|float|bool|null|map|seq)", event.tag):
        raise malformed("YAML", f'the tag "{event.tag}" means nothing here', _QUOTE, node.place(file))
    elif isinstance(event, yaml.ScalarEvent):
        node.value, node.style = event.value, event.style or ""
        node.size += len(event.value) // CHARACTERS_IN_A_NODE
        if event.anchor:
            anchors[event.anchor] = node
        if node.style in ("'", '"') and (last := end.line + 1) > node.line:
            builder.long_quote = node.line, last
        if not node.style and (lost := _SWALLOWED.match(text, node.end)):
            message = f'YAML reads "{lost[1]}" as the start of a comment, so it is left out.'
            remedy = 'put quotes round the whole value; if it is a comment, put a space after "#"'
            builder.findings.append(Finding("warning", "read-as-comment", message, remedy, node.place(file)))
    else:
        node.value = {} if isinstance(event, yaml.MappingStartEvent) else []
        node.style = "[" if event.flow_style else ""
        builder.begin(node)
        pending.append(event.anchor)
        return
    builder.meet(node)
    builder.attach(node)


def _runaway_quote(builder: _Builder, problem: yaml.MarkedYAMLError) -> CardforgeError | None:
    """A quote that is not closed ends at the next one, and only what follows that is a fault."""
    marks = [mark.line + 1 for mark in (problem.problem_mark, problem.context_mark) if mark]
    if not builder.long_quote or builder.long_quote[1] not in marks:
        return None
    return _unclosed("YAML", Place(builder.file, builder.long_quote[0]))


def _unclosed(format: str, place: Place) -> CardforgeError:
    return malformed(format, "a quote opens on this line and is not closed", "close the quote", place)


def _explained(problem: yaml.MarkedYAMLError, text: str, file: str) -> CardforgeError:
    context = problem.context or ""
    unclosed = "quoted scalar" in context or "flow" in context
    opened = unclosed or "simple key" in context
    mark = (problem.context_mark if opened else None) or problem.problem_mark
    lines = text.splitlines()
    line = min(mark.line + 1, len(lines)) if mark else None
    if "nesting depth" in str(problem.problem):
        return _too_deep(Place(file, line))
    if colour := _BARE_COLOUR.search(text):
        line, remedy = text.count("\n", 0, colour.start()) + 1, f'put quotes round the colour: "{colour[1]}"'
    elif line and re.match(r" *\t", lines[line - 1]):
        remedy = "indent with spaces, not tabs"
    elif line and re.search(":\xa0|^[ -]*\xa0", lines[line - 1]):
        remedy = "this line holds a no-break space, as text pasted from the web may: retype its spaces"
    elif line and (mended := requoted(lines[line - 1], in_brackets="flow" in context)):
        return _unquoted(mended, Place(file, line))
    elif unclosed:
        remedy = "close the quote or bracket that opens here; inside double quotes, write \\ as \\\\"
    else:
        remedy = f'line this up with its neighbours, write keys as "key: value", and {_QUOTE}'
    return malformed("YAML", str(problem.problem), remedy, Place(file, line))


def _unquoted(mended: str, place: Place) -> CardforgeError:
    why = 'text that holds ": " or starts with a sign must be in quotes'
    return malformed("YAML", why, f"put quotes round the text, as in {mended}", place)


def parse_json(text: str, file: str, findings: list[Finding]) -> Node:
    builder = _Builder(file, findings)
    starts = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", text))]
    try:
        # The library judges the syntax but keeps no positions, so the tokens are walked again below.
        json.loads(text, strict=False, parse_int=len, parse_float=len, object_pairs_hook=len)
    except json.JSONDecodeError as problem:
        ended = (token for token in _JSON_TOKEN.finditer(text[: problem.pos]) if token.end() == problem.pos)
        if (last := next(ended, None)) and "\n" in last[0]:
            raise _unclosed("JSON", Place(file, bisect_right(starts, last.start()))) from None
        remedy = "check the commas, quotes and brackets here; JSON allows no comments and no last comma"
        raise malformed("JSON", problem.msg.lower(), remedy, Place(file, problem.lineno)) from None
    except RecursionError:
        raise _too_deep(Place(file)) from None
    for token in _JSON_TOKEN.finditer(text):
        word, line = token[0], bisect_right(starts, token.start())
        node = Node(word, line, token.start() - starts[line - 1] + 1, *token.span())
        if word in "]}":
            builder.finish(token.end())
        elif word in "[{":
            node.value, node.style = [] if word == "[" else {}, "["
            builder.begin(node)
        else:
            if word[0] == '"':
                node.value, node.style = json.loads(word, strict=False), '"'
            elif word == "NaN":
                node.value = "null"
            builder.meet(node)
            builder.attach(node)
    assert builder.root is not None
    return builder.root


def own_keys(root: Node, file: str) -> tuple[dict[str, Any], Origin]:
    """The keys of a deck file other than its cards."""
    given = root.value if isinstance(root.value, dict) else {}
    if "format" in given and (written := str(given["format"].plain())) not in (str(FORMAT), f"{FORMAT}.0"):
        later = written.isdecimal() and written.strip("0")
        message = f"This deck is in format {written[:20]}, and this cardforge reads format {FORMAT}."
        remedy = "upgrade cardforge" if later else f"write format: {FORMAT}"
        raise refusal("unknown-format", message, remedy, given["format"].place(file))
    own = replace(root, value={key: node for key, node in given.items() if key not in ("cards", "format")})
    places = own.places(file) | ({("cards",): given["cards"].place(file)} if "cards" in given else {})
    return own.plain(), Origin(Place(file, root.line), places)
