"""A deck page, saved as text: facts about the deck, its rules in prose, a deck list, and card blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

from cardforge.model.cards import BUILT_IN_TYPES, STATS, folded
from cardforge.model.deck import PageExtras
from cardforge.model.findings import Origin, Place
from cardforge.sources.card_parser import limit_characters, type_of
from cardforge.sources.column_headers import field_key
from cardforge.sources.entries import Draft, Entry, Reading, limit_designs
from cardforge.sources.header_words import YIELDING, meaning
from cardforge.sources.read.deck_list import BULLET, read_list
from cardforge.sources.validation import quoted
from cardforge.sources.values import tidy

#: The type of a card whose page gives no sign of one.
UNTYPED = "card"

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
    starts = list(_card_starts(lines))
    limit_designs(len(starts), Place(file))
    front = lines[: starts[0]] if starts else lines
    blocks = [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)]
    prose = _prose(front)
    entries = [entry for block in blocks if (entry := _card(block, prose, reading))]
    values: dict[str, Any] = {}
    places: dict[tuple[str | int, ...], Place] = {}
    _facts(front, values, places)
    _games(front, values, places, reading)
    undefined = listed_copies(
        [line for line in front if line[0] not in prose], entries, values, places, reading
    )
    _claims(front, entries, reading)
    return Draft(
        entries, values, Origin(Place(file, 1), places), page=PageExtras(tuple(prose.values()), undefined)
    )


def _is_prose(line: str) -> bool:
    return len(line.split()) > 7 and line.rstrip('"”)').endswith((".", "!", "?"))


def _prose(front: list[Line]) -> dict[Place, str]:
    """The lines that are neither facts nor the deck list."""
    prose: dict[Place, str] = {}
    listed = types = valued = False
    for place, line in front:
        fact = _FACT.fullmatch(line)
        listed |= bool(_LIST.fullmatch(line))
        types = fact["key"].lower() == "card types" if fact else types and len(line.split()) < 4
        if not (fact or types or valued) and (_is_prose(line) or not listed):
            prose[place] = line
        valued = bool(fact and not fact["value"])
    return prose if any(map(_is_prose, prose.values())) else {}


def _card_key(line: str) -> tuple[str, str] | None:
    found = _LABEL.fullmatch(line)
    if not found:
        return None
    label = found[1]
    meant = meaning(label)
    key = (
        "abilities" if label.lower().endswith("abilities") else meant and meant.rank < YIELDING and meant.key
    )
    return (key, found[2]) if key and not _FACT.fullmatch(line) else None


def _card_starts(lines: list[Line]) -> Iterator[int]:
    """A card starts at a short line that is no sentence and no label, and has a label under it."""
    seen: list[str] = []
    listed = False
    for index, (_, line) in enumerate(lines[:-1]):
        if own := _card_key(line):
            seen.append(own[0])
            continue
        listed |= bool(_LIST.fullmatch(line))
        labels = list(takewhile(_is_label, (text for _, text in lines[index + 1 : index + 12])))
        keys = [found[0] for text in labels if (found := _card_key(text))]
        if not labels or len(line) > 80 or _LIST.fullmatch(line):
            continue
        plain = not (line.endswith((".", "!", "?")) or _LABEL.fullmatch(line))
        if seen[-1:] == ["abilities"]:
            # An ability may lack its full stop, so here it takes a label that this card already has.
            starts = (
                plain
                and bool(keys)
                and (keys[0] in seen or (lines[index - 1][1][-1] == "." and keys[0] not in STATS[2:]))
            )
        elif index == 0 or seen[-1:] in (["attack"], ["health"]):
            starts = (
                plain
                or bool(_card_key(labels[0]) and not _is_label(line))
                or labels[0].lower().endswith("abilities:")
            )
        else:
            starts = plain and (bool(keys) or (listed and not BULLET.match(line)))
        if starts:
            seen = []
            yield index


def _is_label(line: str) -> bool:
    return bool(_LABEL.fullmatch(line)) and not (_FACT.fullmatch(line) or _LIST.fullmatch(line))


def _card(block: list[Line], prose: dict[Place, str], reading: Reading) -> Entry | None:
    """A paragraph under its last label goes to `prose`."""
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
            reading.headers.setdefault(labelled[0], other[1])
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
        elif not labelled and _is_prose(line):
            prose[place] = line
        elif not labelled:
            message = f"This line is not part of a card, so it was skipped: {quoted(line)}."
            reading.add("note", "row-skipped", message, 'if it is a card, put "Health:" under it', place)
    words = [*name.lower().split(), *re.findall(r"this (\w+)", " ".join(values.get("abilities", [])).lower())]
    values.setdefault("type", next((word for word in words if word in BUILT_IN_TYPES), None))
    if not values["type"]:
        scored = any(key in values for key in STATS)
        values["type"] = "exemplar" if scored else UNTYPED
        read = "an Exemplar, since it has a score or dice" if scored else f'of the type "{UNTYPED}"'
        message = f"The page does not give the type of {name}. It was read as {read}."
        remedy = 'to say which, put a line such as "Type: Material" under its name'
        reading.add("note" if scored else "warning", "type-guessed", message, remedy, top, name)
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


def _games(
    front: list[Line], values: dict[str, Any], places: dict[tuple[str | int, ...], Place], reading: Reading
) -> None:
    named: dict[str, Place] = {}
    for place, line in front:
        for game in re.findall(r"(?:[Tt]o play the game of|To play) ([A-Z]\w+)", line):
            named.setdefault(game, place)
    add_games(named, values, places, reading)


def add_games(
    named: dict[str, Place],
    values: dict[str, Any],
    places: dict[tuple[str | int, ...], Place],
    reading: Reading,
) -> None:
    from cardforge.games import registry

    for game, place in named.items():
        if game.lower() in registry.games():
            values.setdefault("games", {})[game.lower()] = {}
            places.setdefault(("games", game.lower()), place)
        else:
            message = f"The page names the game {game}, which the bots do not know."
            reading.add("note", "unknown-game", message, "import keeps its rules, for the rulebook", place)


def listed_copies(
    front: list[Line],
    entries: list[Entry],
    values: dict[str, Any],
    places: dict[tuple[str | int, ...], Place],
    reading: Reading,
) -> dict[str, int]:
    """Give the cards their copies. What is returned is the copies of names that are no card's."""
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
        return listed.undefined
    return {}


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
