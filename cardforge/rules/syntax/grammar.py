"""Reads `grammar.txt`, whose opening lines explain its notation, and `idioms.txt`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from cardforge.rules.nodes import ANEW, holds, replaced, walk
from cardforge.rules.syntax.chart import NO_READING, Form, Forms, Item
from cardforge.rules.syntax.words import Word, in_digits, stems

Build = Callable[[Sequence[Item], Sequence[Word]], Any]
HOLE = ("hole",)
_LAST_RESORT = 100

_PART = re.compile(r"<\w+>|\{\w+\}|[\[\]()|]|[^\s\[\]()|<{]+")
_GUARDS: dict[str, Callable[[Any], bool]] = {
    "when-plural": lambda quantity: quantity == "all",
    "when-singular": lambda quantity: quantity == "the",
    "when-bare": lambda words: not re.match(r"(?i)(?:if|while|as long|during|when|for|in|on|until)\b", words),
    "when-certain": lambda words: not re.search(r"(?i)\b(?:if|unless)\b", words),
    "when-worded": lambda words: not re.match(r"(?i)\d|an? ", in_digits(words)),
    "when-unsigned": lambda words: words[0] not in "+-",
    "when-acting": lambda action: action[:2] != ("lasting", "unsaid"),
    "when-negative": lambda number: number < 0,
    "when-affirming": lambda words: not re.search(r"(?i)\b(?:no|not)\b", words),
    "when-fixed": lambda node: not any(each[0] == "phrase" and each[2] != "all" for each in walk(node)),
    "when-several": lambda node: node[:3] == ("phrase", "card", "all"),
    "when-uncounted": lambda number: not holds(number, "count", "total", "sets", "size"),
    "when-tests": lambda filters: all(each[0] == "where" for each in filters),
    "when-extreme": lambda filters: holds(filters, "most"),
    "when-own": lambda call: call[2:3] == (("this",),),
    "when-closed": lambda said: not _ends_in_cards(*said),
}


def _ends_in_cards(words: str, meaning: Any) -> bool:
    nouns = {stems(noun)[-1] for each in walk(meaning) if each[0] == "noun" for noun in each[2:]}
    *_, before, last = ("", *stems(words))
    return before not in stems("this") and last in {*nouns, *stems("card")}


def _is_a_command(before: str, join: str, words: str, earlier: Any, step: Any) -> bool:
    """In "Each player draws, then shuffle the deck", only the form of the verb shows that it is done once."""
    subjects = [each[1] for each in earlier if each[0] == "step" and each[1]]
    if (
        step[0] != "step"
        or step[1]
        or "then" not in join.lower()
        or not subjects
        or subjects[-1] in (("you",), ANEW)
    ):
        return False
    takes_plain_verbs = re.search(
        r"(?i)\b(?:may|must|can|they|you and)\b|^(?:all|both|(?:the |your )?\w+[^s]s) ", before
    )
    return not takes_plain_verbs and not re.match(r"(?i)(?:may|must|can|\w*[^s\W]s|\w+ly)\b", words)


@cache
def forms_in(name: str) -> Forms:
    forms, symbol = Forms(), ""
    for line in Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            if line[0] != " ":
                symbol, _, line = line.partition(":")
            pattern, _, template = line.strip().partition("=>")
            if pattern:
                marks = pattern[: len(pattern) - len(pattern.lstrip("~!"))]
                cost = marks.count("~") + _LAST_RESORT * marks.count("!")
                forms.add(forms_of(symbol, pattern[len(marks) :], _template(template), cost))
    return forms


def forms_of(symbol: str, pattern: str, template: Any, cost: int = 0) -> Iterator[Form]:
    """One form for each way of taking the pattern's optional words and alternatives."""
    pieces = _PART.findall(pattern)
    numbers = {
        at: number for number, at in enumerate((at for at, one in enumerate(pieces) if one[0] == "<"), 1)
    }
    for taken in _expansions(list(enumerate(pieces))[::-1]):
        parts: list[str] = []
        places = {}
        for at, piece in taken:
            places[numbers.get(at, 0)] = len(parts)
            parts += [f"<{piece[1:-1]}>"] if piece[0] in "<{" else stems(piece)
        if parts:
            yield Form(f"<{symbol}>", tuple(parts), _builder(template, places), cost)


def _expansions(pieces: list[tuple[int, str]]) -> list[list[tuple[int, str]]]:
    """Takes pieces from the end of the list, up to a closing bracket."""
    done: list[list[tuple[int, str]]] = []
    ways: list[list[tuple[int, str]]] = [[]]
    while pieces and (piece := pieces.pop())[1] not in "])":
        if piece[1] == "|":
            done, ways = done + ways, [[]]
        else:
            inner = _expansions(pieces) + [[]] * (piece[1] == "[") if piece[1] in "[(" else [[piece]]
            ways = [way + more for way, more in product(ways, inner)]
    return done + ways


def _template(text: str) -> Any:
    held: list[list[Any]] = [[]]
    for piece in re.findall(r"[()]|[^\s()]+", text):
        if piece == "(":
            held.append([])
        else:
            literal = None if piece == "nil" else int(piece) if re.fullmatch(r"-?\d+", piece) else piece
            item = tuple(held.pop()) if piece == ")" else literal
            held[-1].append(item)
    return held[0][0] if held[0] else None


def _for_all(joining: str | None, items: Sequence[Any], template: Any) -> Any:
    """A list, if nothing joins them."""
    each = tuple(replaced(template, {("item",): item}.get) for item in items)
    return each if not joining else (joining, *each) if each[1:] else each[0]


def _builder(template: Any, places: dict[int, int]) -> Build:
    def built(part: Any, items: Sequence[Item], words: Sequence[Word]) -> Any:
        if isinstance(part, str) and part[1:].isdecimal() and part[0] in "$@#%":
            item = items[places[int(part[1:])]] if int(part[1:]) in places else None
            if part[0] == "%" and item:
                return " ".join(word.text for word in words[item.start : item.end]).replace(" '", "'")
            if part[0] == "#":
                return "all" if item and words[item.end - 1].plural else "the"
            return item and item.value
        if not isinstance(part, tuple):
            return part
        node: list[Any] = []
        for each in part:
            value = built(each, items, words)
            if isinstance(each, tuple) and each[:1] == ("maybe",):
                node += [value[1]] * (value[1] is not None)
            else:
                node += (value or ()) if isinstance(each, str) and each[0] == "@" else [value]
        if part[:1] == ("first-of",):
            return node[2] if node[1] is None else node[1]
        if part and part[0] in _GUARDS:
            return node[2] if _GUARDS[part[0]](node[1]) else NO_READING
        if part[:1] == ("counting",):
            # "There are no cards in any hand" is about all the hands as one.
            as_one = node[1].lower().startswith("no")
            return replaced(node[2], lambda inner: inner[:2] if as_one and inner[0] == "in" else None)
        if part[:1] == ("following",):
            return (node[3][0], ANEW, *node[3][2:]) if _is_a_command(*node[1], *node[2:]) else node[3]
        if part[:1] == ("fill",):
            return replaced(node[1], lambda inner: node[2] if inner == HOLE else None)
        if part[:1] == ("for-all",):
            return _for_all(*node[1:])
        return tuple(node)

    return lambda items, words: built(template, items, words)
