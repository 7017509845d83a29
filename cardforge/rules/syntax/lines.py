"""A rules file as a tree of lines, by their indentation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from cardforge.model import limits
from cardforge.rules.problems import Problem
from cardforge.rules.syntax.words import straight

_BULLET = re.compile(r"(?:[-*•◦▪‣·–—]|[0-9]{1,2}[.)])\s+|[•◦▪]")
_REMARK = re.compile(r"(note|ruling|example):|#|//", re.IGNORECASE)
_SENTENCE = re.compile(r"""(?:"[^"]*"|[^."]|\.(?=\S)|")+\.?""")


@dataclass
class Line:
    number: int
    #: As written, without its indentation or bullet.
    text: str
    children: list["Line"] = field(default_factory=list)

    @property
    def is_remark(self) -> bool:
        return _REMARK.match(self.text) is not None

    @property
    def bare(self) -> str:
        """With straight quotes, and without its full stop or colon."""
        return straight(self.text).rstrip(".:! ")

    @property
    def body(self) -> list["Line"]:
        return [line for line in self.children if not line.is_remark]

    def all_lines(self) -> Iterator["Line"]:
        yield self
        for line in self.children:
            yield from line.all_lines()


def sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE.findall(straight(text)) if sentence.strip(". ")]


def read_lines(text: str) -> tuple[Line, list[Problem]]:
    """The lines, under a root. With a problem, which is always a limit, the tree is empty."""
    root, written = Line(0, ""), re.split(r"\r\n?|\n", text.rstrip())
    if len(written) > limits.RULES_LINES:
        message = f"This file passes the limit of {limits.RULES_LINES:,} lines."
        return root, [Problem("limit", message, "shorten it", limits.RULES_LINES + 1)]
    above = [(-1.0, root)]
    for number, raw in enumerate(written, 1):
        raw = raw.replace("\xa0", " ").expandtabs(4)
        if not (content := " ".join(raw.split())):
            continue
        depth: float = len(raw) - len(raw.lstrip())
        if bullet := _BULLET.match(content):
            # A bullet at the margin of its heading still belongs under it.
            content, depth = content[bullet.end() :].strip(), depth + 0.5 * (not depth)
        line = Line(number, content)
        if not line.is_remark and any(len(each) > limits.SENTENCE_CHARACTERS for each in sentences(content)):
            message = f"This sentence passes the limit of {limits.SENTENCE_CHARACTERS} characters."
            return Line(0, ""), [Problem("limit", message, "split it into several lines", number)]
        if line.is_remark:
            next(holder for indent, holder in reversed(above) if indent < depth).children.append(line)
            continue
        while above[-1][0] >= depth:
            above.pop()
        above[-1][1].children.append(line)
        above.append((depth, line))
        if len(above) > limits.NESTING + 2:
            message = f"Blocks here pass the limit of {limits.NESTING} deep."
            return Line(0, ""), [Problem("limit", message, 'move some steps into a "To ...:" verb', number)]
    return root, []
