"""A deck page, saved as text: facts about the deck, its rules in prose, a deck list, and card blocks."""

import re
from dataclasses import replace
from typing import Any

from cardforge.model.cards import BUILT_IN_TYPES, folded
from cardforge.model.findings import Origin, Place
from cardforge.sources.card_parser import limit_characters, type_of
from cardforge.sources.column_headers import field_key, meaning
from cardforge.sources.entries import Draft, Entry, Reading, limit_designs
from cardforge.sources.read.deck_list import BULLET, read_list
from cardforge.sources.validation import quoted
from cardforge.sources.values import tidy

Line = tuple[Place, str]

_SIGNS = re.compile(
    r"^[^\t,;\n]{0,60}?(purview ?:|abilities ?:\s*$|deck list ?\(|card types ?:)", re.I | re.M
)
_LABEL = re.compile(r"([^\W\d][^:.,]{0,40}?) ?: ?(.*)")
_FACT = re.compile(
    r"(?:(?P<owner>.{1,60}?)['’‘ʼ`]s |veve )?"
    r"(?P<key>colou?rs?|purview|birth order|octagram number|description|card types) ?: ?(?P<value>.*)",
    re.IGNORECASE,
)
_LIST = re.compile(r"deck list ?(?:\((.*?) ?(?:total)? ?(?:cards?)?\))?:?", re.IGNORECASE)
_INCLUDED = re.compile(r"there (?:are|is) (\d{1,6}) (\w+?)s?(?: cards?)? included", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"card ?\d+", re.IGNORECASE)
_TEMPLATE = re.compile(r"(.* )?card template", re.IGNORECASE)


def is_page(text: str) -> bool:
    return _SIGNS.search(text[:200_000].replace("\r", "\n").replace("\xa0", " ")) is not None


def read_page(text: str, file: str, reading: Reading) -> Draft:
    lines: list[Line] = []
    for number, given in enumerate(re.split(r"\r\n?|\n", text), 1):
        if given and (line := " ".join(tidy(given).split())):
            limit_characters(line, Place(file, number))
            lines.append((Place(file, number), line))
            limit_designs(len(lines) // 30, Place(file, number))
    starts = [index for index in range(len(lines)) if _heads_a_card(lines, index)]
    limit_designs(len(starts), Place(file))
    front = lines[: starts[0]] if starts else lines
    blocks = [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)]
    entries = [entry for block in blocks if (entry := _card(block, reading))]
    values: dict[str, Any] = {}
    places: dict[tuple[str | int, ...], Place] = {}
    _facts(front, values, places)
    _games(front, values, places)
    _deck_list(front, entries, values, places, reading)
    _claims(front, entries, reading)
    return Draft(entries, values, Origin(Place(file, 1), places))


def _card_key(line: str) -> tuple[str, str] | None:
    found = _LABEL.fullmatch(line)
    if not found:
        return None
    label = found[1]
    key = "abilities" if label.lower().endswith("abilities") else (meaning(label) or [""])[0]
    return (key, found[2]) if key and not _FACT.fullmatch(line) else None


def _heads_a_card(lines: list[Line], index: int) -> bool:
    """A short line that is no sentence, followed by one of a card's labels."""
    line = lines[index][1]
    if index + 1 == len(lines) or not _card_key(lines[index + 1][1]) or _card_key(line) or len(line) > 80:
        return False
    after_stats = index == 0 or (_card_key(lines[index - 1][1]) or [""])[0] in ("attack", "health")
    opens = (_card_key(lines[index + 1][1]) or [""])[0] == "abilities" or after_stats
    return (opens and after_stats) or not (line.endswith((".", "!", "?")) or _LABEL.fullmatch(line))


def _card(block: list[Line], reading: Reading) -> Entry | None:
    (top, name), *rest = block
    if _TEMPLATE.fullmatch(name):
        message = f"{quoted(name)} is a template, not a card, so it was left out."
        reading.add(
            "note", "template-block", message, "if a card belongs here, put its name on this line", top
        )
        return None
    values: dict[str, Any] = {"name": name}
    places: dict[tuple[str | int, ...], Place] = {("name",): top}
    in_abilities = False
    for place, line in rest:
        labelled = _card_key(line)
        if not labelled and not in_abilities and (other := _LABEL.fullmatch(line)):
            labelled = field_key(other[1]), other[2]
        if labelled:
            in_abilities, line = labelled[0] == "abilities", labelled[1]
            if not in_abilities and labelled[0] in values:
                message = f"{name} has {labelled[0]} twice."
                reading.add(
                    "error", "repeated-key", message, "put the next card's name above it", place, name
                )
            places.setdefault((labelled[0],), place)
            values.setdefault(labelled[0], [] if in_abilities else line)
        if in_abilities and line:
            places["abilities", len(values["abilities"])] = place
            values["abilities"].append(BULLET.sub("", line))
        elif not labelled:
            message = f"This line is not part of a card, so it was skipped: {quoted(line)}."
            reading.add("note", "row-skipped", message, 'if it is a card, put "Health:" under it', place)
    words = [*name.lower().split(), *re.findall(r"this (\w+)", " ".join(values.get("abilities", [])).lower())]
    values.setdefault("type", next((word for word in words if word in BUILT_IN_TYPES), None))
    if owner := re.fullmatch(r"(.+?)(?:['’]s)? veve(?: \d+)?", name, re.IGNORECASE):
        values.setdefault("vodun", owner[1])
    return Entry(values, Origin(top, places), loose=True)


def _facts(front: list[Line], values: dict[str, Any], places: dict[tuple[str | int, ...], Place]) -> None:
    vodun: dict[str, Any] = {}
    for index, (place, line) in enumerate(front):
        if not (fact := _FACT.fullmatch(line)):
            continue
        key = fact["key"].lower().removesuffix(" number").replace(" ", "_")
        value = fact["value"] or "".join(line for _, line in front[index + 1 : index + 2])
        if fact["owner"]:
            vodun.setdefault("name", fact["owner"])
        if key.startswith("colo"):
            values["colors"], places["colors",] = re.split(r", ?| and ", value), place
        elif key == "description":
            values[key], places[key,] = value, place
        elif key != "card_types":
            listed = re.sub(r"(?i)^vodun of (the )?", "", value).split(",")
            vodun[key], places["vodun", key] = listed if key == "purview" else value, place
    if "name" in vodun:
        values["vodun"] = vodun
        values["name"] = f"{vodun['name']}’s Deck"
    if title := re.search(r"\bThe ((?:[A-Z]\S* ){1,6}Deck) Set\b", values.get("description", "")):
        values["name"] = title[1]


def _games(front: list[Line], values: dict[str, Any], places: dict[tuple[str | int, ...], Place]) -> None:
    for place, line in front:
        for game in re.findall(r"(?:[Tt]o play the game of|To play) ([A-Z]\w+)", line):
            values.setdefault("games", {})[game.lower()] = {}
            places.setdefault(("games", game.lower()), place)


def _deck_list(
    front: list[Line],
    entries: list[Entry],
    values: dict[str, Any],
    places: dict[tuple[str | int, ...], Place],
    reading: Reading,
) -> None:
    for index, (place, line) in enumerate(front):
        if not (heading := _LIST.fullmatch(line)):
            continue
        places["cards",] = places["total",] = place
        if re.fullmatch(r"[0-9]{1,9}", heading[1] or ""):
            values["total"] = heading[1]
        elif heading[1] is not None:
            message = f"The deck list gives its total as {quoted(heading[1])}, which is not a number."
            reading.add("warning", "placeholder", message, "write how many cards the deck has", place)
        names = {str(entry.values["name"]) for entry in entries}
        items = []
        for at, item in front[index + 1 :]:
            bare = BULLET.sub("", item)
            if _PLACEHOLDER.fullmatch(bare) and bare not in names:
                message = f"The deck list holds the placeholder {quoted(bare)}."
                reading.add("warning", "placeholder", message, 'list the cards, as in "2 Old Iroko"', at)
            else:
                items.append((at, item))
        listed = read_list(items, names, BUILT_IN_TYPES)
        reading.findings += [
            replace(f, severity="warning") if f.code == "unknown-card" else f for f in listed.findings
        ]
        for entry in entries:
            if (name := folded(entry.values["name"])) in listed.copies:
                entry.values["copies"] = str(listed.copies[name])
                entry.origin = Origin(
                    entry.origin.place, {**entry.origin.keys, ("copies",): listed.places[name]}
                )
        return


def _claims(front: list[Line], entries: list[Entry], reading: Reading) -> None:
    """Such as "There are 6 Veve included with the Deck"."""
    for place, line in front:
        for claimed, noun in _INCLUDED.findall(line):
            copies = [
                str(entry.values.get("copies", 1)) for entry in entries if type_of(entry) == noun.lower()
            ]
            held = sum(int(one) for one in copies if re.fullmatch(r"[0-9]{1,9}", one))
            if noun.lower() in BUILT_IN_TYPES and held != int(claimed):
                message = f"The page says that {claimed} {noun} are included, but it defines {held}."
                reading.add("warning", "total-mismatch", message, "add them, or change the number", place)
