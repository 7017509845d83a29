"""A rules file as a chapter of the rulebook."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardforge.engine.options import Options
from cardforge.rules.programs import declared_in
from cardforge.rules.syntax.declared import setting_key
from cardforge.rules.syntax.lines import Line, read_lines

#: The book has its own table of options, and the rest of these is for bots.
_LEFT_OUT = re.compile(r"(?i)game\b|options:|advice:|moment:|wordings:")
_TITLES = {
    "cards": "The cards",
    "table": "The table",
    "play": "How to play",
    "setup": "Setting up",
    "always": "At all times",
}
_STEPS = re.compile(r"(?i)play|set ?up|scoring|to ")


class Item(NamedTuple):
    #: The sentence, in pieces, each with the value in force of the option that it ends with, if it does.
    pieces: list[tuple[str, str]]
    #: "Ruling", "Note" or "Example"; empty for a rule.
    remark: str
    numbered: bool
    items: list["Item"]


class Section(NamedTuple):
    title: str
    numbered: bool
    items: list[Item]


def sections(text: str, options: Options) -> list[Section]:
    values = {}
    for option in declared_in(text).options.values():
        value = getattr(options, option.key)
        values[option.title.lower()] = next(
            (one for one in option.settings if setting_key(one) == value), str(value)
        )
    found = []
    for line in read_lines(text)[0].children:
        if line.is_remark:
            found.append(Section("", False, list(_items([line], values))))
        elif not _LEFT_OUT.match(line.text):
            title = _TITLES.get(line.bare.lower(), re.sub(r"[()]", "", line.text.rstrip(":")))
            found.append(Section(title, bool(_STEPS.match(line.text)), list(_items(line.children, values))))
    return [section for section in found if section.items]


def _items(lines: Sequence[Line], values: dict[str, str]) -> Iterator[Item]:
    for line in lines:
        if line.text.lower().startswith(("#", "//", "require that")):
            continue
        remark, _, text = line.text.partition(":") if line.is_remark else ("", "", line.text)
        choices = re.search(r"(?i)choose one|\b(is|are|holds?):$", text)
        yield Item(
            _pieces(text.strip(), values),
            remark.capitalize(),
            not choices,
            list(_items(line.children, values)),
        )


def _pieces(text: str, values: dict[str, str]) -> list[tuple[str, str]]:
    titles = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
    parts = re.split(rf"(?i)(?<=\bthe )({titles})\b", text) if values else [text]
    return [
        (before + title, values.get(title.lower(), ""))
        for before, title in zip(parts[::2], [*parts[1::2], ""], strict=True)
    ]
