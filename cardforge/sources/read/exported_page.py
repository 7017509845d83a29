"""The deck page that `export --for page` writes as text. Its headings leave nothing to be guessed.

It has a published page's parts in their order: facts, rules, the deck list, and a block for each card.
A block starts at the line above "Type:". A line that starts with "|" carries on the value above it, and
words between backticks are only words, whatever they look like.
"""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from typing import Any

from cardforge.model.cards import BUILT_IN_TYPES, folded
from cardforge.model.deck import PageExtras
from cardforge.model.findings import Origin, Place
from cardforge.sources.column_headers import field_key
from cardforge.sources.entries import Draft, Entry, Reading, limit_designs
from cardforge.sources.header_words import YIELDING, meaning
from cardforge.sources.read.deck_page import Line, add_games, listed_copies
from cardforge.sources.validation import quoted
from cardforge.sources.values import tidy

MORE, VERBATIM, NO_TYPE = "|", "`", "None"
#: A card's keys, and the label of each.
LABELS = {
    "type": "Type",
    "kind": "Kind",
    "vodun": "Vodun",
    "octagram": "Octagram Number",
    "growth": "Growth Score",
    "ubiquity": "Ubiquity Score",
    "abilities": "Abilities",
    "text": "Text",
    "flavor": "Flavor",
    "health": "Health",
    "attack": "Attack",
    "back": "Back",
    "number": "Number",
    "artist": "Artist",
    "sample": "Sample",
}

_KEYS = {label.lower(): key for key, label in LABELS.items()}
_LABELLED = re.compile(r"(`.{1,400}?`|[^:`|][^:]{0,200}?)\s?:(.*)")
_HEADING = re.compile(
    r"(card types|card fields|rules)\s?:|(deck\slist)\s?\(.{0,40}\):?|(cards)\s\(\d{1,9}\sdesigns?\)", re.I
)
_FACT = re.compile(
    r"(?:.*['’]s |veve )?(deck|version|colou?rs|vodun|purview|birth order|octagram|games|description|credits"
    r"|copyright)(?: number)?"
)
_NEW_CARD = 'a card starts with its name, and a line such as "Type: Material" under it'
_LISTED = re.compile(r"(?:[•*-]\s*)?([0-9]{1,9})\s[×x]\s(.+)")


def is_exported_page(text: str) -> bool:
    return re.search(r"(?i)[\r\n][ \t]*cards\s\(\d{1,9}\sdesigns?\)[^\S\r\n]*[\r\n]", text) is not None


def is_heading(line: str) -> bool:
    return bool(_HEADING.fullmatch(line))


def labelled(line: str) -> tuple[str, str] | None:
    found = _LABELLED.fullmatch(line)
    return (found[1], found[2].strip()) if found else None


def is_verbatim(words: str) -> bool:
    return len(words) > 1 and words[0] == words[-1] == VERBATIM


def _words(written: str) -> str:
    return written[1:-1] if is_verbatim(written) else written


class CardLabels:
    """What the labels in a card's block stand for, in a deck with these fields."""

    def __init__(self, fields: Collection[str]) -> None:
        self._fields = {field_key(key): key for key in fields}
        self._verbatim = {f"{VERBATIM}{key}{VERBATIM}": key for key in fields}

    def key(self, label: str) -> str | None:
        if is_verbatim(label):
            return self._verbatim.get(label)
        return _KEYS.get(folded(label)) or self._fields.get(field_key(label))

    def is_label(self, line: str) -> bool:
        return bool((found := labelled(line)) and self.key(found[0]))


def read_exported_page(text: str, file: str, reading: Reading) -> Draft:
    values: dict[str, Any] = {}
    places: dict[tuple[str | int, ...], Place] = {}
    parts = _parts(text, file)
    _facts(parts["facts"], values, places, reading)
    _declarations(parts, values, places, reading)
    entries = list(_cards(parts["cards"][1:], CardLabels(values["fields"]), reading))
    undefined = _deck_list(parts["deck list"], entries, values, places, reading)
    rules = tuple(_words(line) for _, line in parts["rules"][1:])
    return Draft(entries, values, Origin(Place(file, 1), places), page=PageExtras(rules, undefined))


def _parts(text: str, file: str) -> dict[str, list[Line]]:
    """The lines under each heading, with the heading first. Facts may stand anywhere above the rules."""
    parts: dict[str, list[Line]] = defaultdict(list)
    part = "facts"
    for number, given in enumerate(re.split(r"\r\n?|\n", text), 1):
        if not (line := tidy(given)):
            continue
        if part != "cards" and (heading := _HEADING.fullmatch(line)):
            part = folded(heading[heading.lastindex or 0])
        elif part in ("card types", "card fields") and _fact_key(line):
            part = "facts"
        parts[part].append((Place(file, number), line))
    return parts


def _fact_key(line: str) -> str | None:
    found = labelled(line)
    return fact[1] if found and (fact := _FACT.fullmatch(folded(found[0]))) else None


def _joined(lines: list[Line]) -> Iterator[tuple[Place, str, list[str]]]:
    """Each line, and the words of those that carry it on."""
    starts = [at for at, (_, line) in enumerate(lines) if not (at and line.startswith(MORE))]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield *lines[start], [_words(line[1:].strip()) for _, line in lines[start + 1 : end]]


def _skipped(line: str, remedy: str, place: Place, reading: Reading) -> None:
    reading.add("warning", "row-skipped", f"This line was skipped: {quoted(line)}.", remedy, place)


def _facts(
    lines: list[Line], values: dict[str, Any], places: dict[tuple[str | int, ...], Place], reading: Reading
) -> None:
    vodun: dict[str, Any] = {}
    for place, line, more in _joined(lines):
        if not (key := _fact_key(line)):
            _skipped(
                line,
                'start it with a label such as "Description:", or move it under "Rules:"',
                place,
                reading,
            )
            continue
        value = "\n".join([_words(line.partition(":")[2].strip()), *more])
        items = [item.strip() for item in value.removeprefix("Vodun of ").split(",")]
        if key == "games":
            add_games(dict.fromkeys(items, place), values, places, reading)
        elif key in ("vodun", "purview", "birth order", "octagram"):
            key = "name" if key == "vodun" else key.replace(" ", "_")
            vodun[key], places["vodun", key] = items if key == "purview" else value, place
        else:
            key = {"deck": "name", "colours": "colors"}.get(key, key)
            values[key], places[key,] = items if key == "colors" else value, place
    if "name" in vodun:
        values["vodun"] = vodun


def _declarations(
    parts: dict[str, list[Line]],
    values: dict[str, Any],
    places: dict[tuple[str | int, ...], Place],
    reading: Reading,
) -> None:
    types = (_words(line) for _, line in parts["card types"][1:])
    values["types"] = [name for name in types if folded(name) not in BUILT_IN_TYPES]
    values["fields"] = {}
    for place, line in parts["card fields"][1:]:
        name, _, kind = line.removesuffix(")").rpartition(" (")
        if name:
            values["fields"][_words(name)], places["fields", _words(name)] = kind, place
        else:
            _skipped(line, 'write a field and its kind, as in "cost (int)"', place, reading)


def _cards(lines: list[Line], labels: CardLabels, reading: Reading) -> Iterator[Entry]:
    joined = list(_joined(lines))
    starts = [
        at
        for at, (_, line, _) in enumerate(joined[1:])
        if (found := labelled(line)) and labels.key(found[0]) == "type" and not labels.is_label(joined[at][1])
    ]
    limit_designs(len(starts), lines[0][0] if lines else None)
    for place, line, _ in joined[: starts[0] if starts else None]:
        _skipped(line, _NEW_CARD, place, reading)
    for start, end in zip(starts, [*starts[1:], len(joined)], strict=False):
        yield _card(joined[start:end], labels, reading)


def _card(block: list[tuple[Place, str, list[str]]], labels: CardLabels, reading: Reading) -> Entry:
    top, name = block[0][0], " ".join([_words(block[0][1]), *block[0][2]])
    values: dict[str, Any] = {"name": name}
    places: dict[tuple[str | int, ...], Place] = {("name",): top}
    key: str | None = None
    for place, line, more in block[1:]:
        found = labelled(line)
        if found and (key != "abilities" or labels.key(found[0])):
            label, line = found
            key = labels.key(label) or _undeclared(label)
            if key in values:
                reading.add("error", "repeated-key", f"{name} has {key} twice.", _NEW_CARD, place, name)
            if not is_verbatim(label) and folded(label) not in _KEYS:
                reading.headers.setdefault(key, label)
            places[key,] = place
            values[key] = [] if key == "abilities" else "\n".join([_words(line), *more])
            if key == "type" and line.lower() == NO_TYPE.lower():
                values[key] = None
        elif key != "abilities":
            _skipped(line, f'start it with "{MORE}" to carry on the line above; {_NEW_CARD}', place, reading)
        if key == "abilities" and line:
            places[key, len(values[key])] = place
            values[key].append(" ".join([_words(line), *more]))
    return Entry(values, Origin(top, places), loose=True)


def _undeclared(label: str) -> str:
    meant = meaning(label)
    return meant.key if meant and meant.rank < YIELDING else field_key(label)


def _deck_list(
    lines: list[Line],
    entries: list[Entry],
    values: dict[str, Any],
    places: dict[tuple[str | int, ...], Place],
    reading: Reading,
) -> dict[str, int]:
    """Designs that share a name take its lines in turn. Any other line is read as on a published page."""
    waiting: dict[str, deque[Entry]] = defaultdict(deque)
    for entry in entries:
        waiting[entry.values["name"]].append(entry)
    others = lines[:1]
    for place, line in lines[1:]:
        if (found := _LISTED.fullmatch(line)) and waiting.get(found[2]):
            entry = waiting[found[2]].popleft()
            entry.values["copies"] = found[1]
            entry.origin = Origin(entry.origin.place, {**entry.origin.keys, ("copies",): place})
        else:
            others.append((place, line))
    unlisted = [entry for named in waiting.values() for entry in named]
    return listed_copies(others, unlisted, values, places, reading)
