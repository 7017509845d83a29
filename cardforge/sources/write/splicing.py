"""Changing values in YAML or JSON text, and leaving every other character as it is."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from cardforge.sources.read.tree import Node, Path
from cardforge.sources.write.formats import inline_yaml

#: The text from one offset to another, and what takes its place.
Splice = tuple[int, int, str]

_ANCHOR_AND_TAG = re.compile(r"(?:[&!]\S*\s+)*")
_LINE_END = re.compile(r"\r\n?|\n|\Z")


class _Inside(dict[str | int, Any]):
    """Changes within a value, as against a mapping that is the new value."""


def spliced(text: str, root: Node, changes: Mapping[Path, Any], *, as_json: bool) -> str:
    """`changes` gives the new value at each path. Keys that a path lacks are added."""
    inside = _Inside()
    for path, value in changes.items():
        holder = inside
        for step in path[:-1]:
            holder = holder.setdefault(step, _Inside())
        holder[path[-1]] = value
    pieces, done = [], 0
    for start, end, new in sorted(_Splicer(text, as_json).change(root, inside, False), key=lambda s: s[:2]):
        pieces += [text[done:start], new]
        done = end
    return "".join(pieces) + text[done:]


def _merged(old: Any, change: Any) -> Any:
    if not isinstance(change, _Inside):
        return change
    if isinstance(old, list):
        return [_merged(item, change[at]) if at in change else item for at, item in enumerate(old)]
    held = old if isinstance(old, dict) else {}
    return held | {key: _merged(held.get(key), inner) for key, inner in change.items()}


@dataclass
class _Splicer:
    text: str
    as_json: bool

    def change(self, node: Node, change: Any, in_brackets: bool) -> Iterator[Splice]:
        # An alias is spelt out, since what it points to belongs to another card.
        if not isinstance(change, _Inside) or node.alias or isinstance(node.value, str):
            yield self._replace(node, _merged(node.plain(), change), in_brackets)
            return
        children = dict(node.children())
        new = {}
        for step, inner in change.items():
            child = children.get(step)
            if child is None or child.merged:
                new[str(step)] = _merged(child and child.plain(), inner)
            else:
                yield from self.change(child, inner, bool(node.style))
        if new:
            yield self._add(node, new)

    def _written(self, value: Any, in_brackets: bool) -> str:
        if self.as_json:
            return json.dumps(value, ensure_ascii=False)
        return inline_yaml(value, in_brackets=in_brackets)

    def _replace(self, node: Node, value: Any, in_brackets: bool) -> Splice:
        old = self.text[node.start : node.end].rstrip()
        kept = "" if self.as_json else _matched(_ANCHOR_AND_TAG, old)
        style = "" if node.alias or isinstance(value, list | dict) else node.style
        words = str(value).lower() if isinstance(value, bool) else str(value)
        head = re.match(r"[^\r\n]*[\r\n]*?(\r?\n +|\r +)", old)
        if head and (style == "|" or (style == ">" and "\n" not in words)):
            kept, new = head[0], words.replace("\n", head[1])
        elif style == '"' or (style and "\n" in words):
            new = json.dumps(words, ensure_ascii=self.as_json and "\\u" in old)
        elif style == "'":
            new = "'" + words.replace("'", "''") + "'"
        else:
            new = self._written(value, in_brackets)
        after_colon = not old and self.text[node.start - 1] != " "
        return node.start, node.start + len(old), " " * after_colon + kept + new

    def _add(self, node: Node, new: dict[str, Any]) -> Splice:
        in_brackets = bool(node.style)
        pairs = [f"{self._written(key, True)}: {self._written(new[key], in_brackets)}" for key in new]
        own = [(child.key, child) for _, child in node.children() if child.key and not child.merged]
        if in_brackets and not own:
            at = self.text.index("{", node.start) + 1
            return at, at, ", ".join(pairs) + ", " * bool(node.value)
        if in_brackets:
            key, last = own[-1]
            gap = self._new_line(key) if key.line > node.line else " "
            return last.end, last.end, "".join(f",{gap}{pair}" for pair in pairs)
        for key, child in reversed(own):
            if (child.alias or child.style not in ("|", ">")) and self._ends_its_line(key, child):
                at = self._line_end(child.end).start()
                return at, at, "".join(self._new_line(key) + pair for pair in pairs)
        at = node.start + len(_matched(_ANCHOR_AND_TAG, self.text[node.start : node.end]))
        margin = at - max(self.text.rfind("\n", 0, at), self.text.rfind("\r", 0, at)) - 1
        return at, at, "".join(pair + (self._line_end(at)[0] or "\n") + " " * margin for pair in pairs)

    def _ends_its_line(self, key: Node, child: Node) -> bool:
        return child.end <= self._line_end(key.start).start()

    def _line_end(self, offset: int) -> re.Match[str]:
        found = _LINE_END.search(self.text, offset)
        assert found
        return found

    def _new_line(self, key: Node) -> str:
        """A line break, and the margin that lines a new key up under this one."""
        before = self.text[key.start - key.column + 1 : key.start]
        return (self._line_end(0)[0] or "\n") + re.sub(r"\S", " ", before)


def _matched(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return found[0] if found else ""
