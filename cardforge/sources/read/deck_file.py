"""A YAML deck file, and the files of cards that it includes."""

import os
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from cardforge.model import limits
from cardforge.model.cards import folded
from cardforge.model.deck import Deck, Source
from cardforge.model.findings import CardforgeError, Origin, Place, nearest, refusal
from cardforge.model.wording import renaming, suggestion
from cardforge.sources import files
from cardforge.sources.entries import INCLUDED_AT, Draft, Entry, Reading, limit_designs
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.json_cards import read_loose
from cardforge.sources.read.keyed_cards import cards_of_no_deck, keyed_cards
from cardforge.sources.read.renames import new_names
from cardforge.sources.read.tree import CHARACTERS_IN_A_NODE, Node, own_keys, parse_yaml
from cardforge.sources.validation import keys_of, quoted, validated
from cardforge.sources.values import CONTROL

YAML = (".yaml", ".yml")
_ON_THE_NETWORK = "is on the network", "save it in the deck's folder"


class Include(BaseModel):
    """Cards from another file."""

    model_config = ConfigDict(extra="forbid")

    file: str = Field(description="A YAML, CSV, TSV, XLSX, ODS or JSON file, relative to this one.")
    only: tuple[str, ...] | None = Field(default=None, description="Take just the cards of these names.")
    set: dict[str, dict[str, Any]] = Field(default={}, description="Values to change, by card name.")
    sheet: str | list[str] | None = Field(default=None, description="The workbook's sheet or sheets, or all.")
    columns: dict[str, str] = Field(default={}, description="Each key's column, by header or number.")
    ignore: tuple[str, ...] = Field(default=(), description="Columns that are not read and never print.")
    encoding: str | None = Field(default=None, description="The text encoding, such as cp850.")
    header: bool = Field(default=True, description="False if the first row is already a card.")


def read_file(path: Path, options: ReadOptions, reading: Reading) -> Draft:
    """Any file of cards, by its kind."""
    return _Includer(Source(path, files.project_root(path)), options, reading).draft(path, options)


def included_name(item: Node) -> Node | None:
    """The path in an item of `cards:`, if it names a file rather than a card."""
    if isinstance(item.value, dict):
        return item.value.get("file") if "name" not in item.value else None
    return item if isinstance(item.value, str) and not item.null else None


def card_items(root: Node) -> Node | None:
    return root.value.get("cards") if isinstance(root.value, dict) else root


def _is_deck_file(root: Node) -> bool:
    """There, a key that holds cards is a slip for `cards`, and is reported as one."""
    return any(key in ("name", "format", "games", "types", "fields") for key, _ in root.children())


class _Includer:
    def __init__(self, source: Source, options: ReadOptions, reading: Reading) -> None:
        self.source = source
        self.options = options
        self.reading = reading
        self.chain: list[str] = []
        self.repeated = 0
        #: The keys, other than cards, of each included file.
        self.included: list[dict[str, Any]] = []
        # Each file is read once, however often it is named, or a few files could name each other for hours.
        self.known: dict[tuple[str, str], list[Entry]] = {}

    def draft(self, path: Path, options: ReadOptions) -> Draft:
        if path not in self.reading.files:
            self.reading.files.append(path)
        if path.suffix.lower() not in YAML:
            from cardforge.sources.read.formats import read_other

            return read_other(path, options, self.reading)
        file = str(path)
        text = files.read_text(path, options.encoding, self.reading.findings)
        root = parse_yaml(text, file, self.reading.findings)
        if isinstance(root.value, str):
            remedy = 'a deck file has lines such as "name: My Deck" and "cards:"; see cardforge new'
            raise refusal("malformed-file", "This is plain text, not a deck.", remedy, root.place(file))
        # In a deck, a list of cards with names but no types is a slip, and is reported as one.
        strict = _is_deck_file(root) or (self.chain and root.at((0, "name")))
        if not strict and (loose := cards_of_no_deck(root)):
            return read_loose(root, *loose, file, options, self.reading)
        values, origin = own_keys(root, file)
        if isinstance(values.get("fields"), dict):
            self.reading.declared.update(values["fields"])
        self.chain.append(os.path.realpath(path))
        try:
            entries = self._entries(card_items(root), path)
        finally:
            self.chain.pop()
        return Draft(entries, values if self.chain else self._with_declarations(values), origin, bare=False)

    def _with_declarations(self, own: dict[str, Any]) -> dict[str, Any]:
        """A file that declares its cards' types and fields need not have them declared again."""
        for values in self.included:
            types, fields = values.get("types"), values.get("fields")
            if isinstance(types, list) and isinstance(listed := own.get("types") or [], list):
                known = {folded(str(name)) for name in listed}
                own["types"] = listed + [name for name in types if folded(str(name)) not in known]
            if isinstance(fields, dict) and isinstance(declared := own.get("fields") or {}, dict):
                own["fields"] = declared | {key: kind for key, kind in fields.items() if key not in declared}
        return own

    def _entries(self, cards: Node | None, path: Path) -> list[Entry]:
        if cards is None or cards.null:
            return []
        entries: list[Entry] = []
        items = cards.value if isinstance(cards.value, list) else keyed_cards(cards) or [cards]
        limit_designs(len(items), cards.place(str(path)))
        for item in items:
            place = item.place(str(path))
            try:
                if included_name(item):
                    entries += self._include(item, path)
                elif isinstance(item.value, dict) and item is not cards:
                    entries.append(_entry(item, str(path)))
                elif not item.null:
                    remedy = 'start each card with "- name: ...", and line its other keys up under name'
                    raise refusal("bad-value", "This is neither a card nor a file of cards.", remedy, place)
            except CardforgeError as refused:
                self.reading.lose(refused)
            limit_designs(len(entries), place)
        return entries

    def _include(self, item: Node, path: Path) -> list[Entry]:
        file = str(path)
        origin = Origin(item.place(file), item.places(file))
        given = item.plain() if isinstance(item.value, dict) else {"file": item.value}
        include, findings = validated(Include, {k: v for k, v in given.items() if v is not None}, origin)
        if include is None or findings:
            raise CardforgeError(findings)
        target = self._target(include.file, path, origin.of("file"))
        options = ReadOptions(
            {**include.columns, **self.options.columns},
            include.sheet or self.options.sheet,
            include.encoding or self.options.encoding,
            include.header and self.options.header,
            (*include.ignore, *self.options.ignore),
        )
        key = (os.path.realpath(target), repr(options))
        again = target in self.reading.files or key in self.known
        if key not in self.known:
            self.known[key] = []
            self.known[key] = self._cards_of(target, options)
        entries = self.known[key]
        if again:
            self._limit_repeats(target, entries, origin.place)
        if include.only is not None:
            wanted = self._named(include, entries, target, origin, "only")
            self.reading.asked.update(wanted)
            self.reading.left_out.update(_name(entry) for entry in entries if _name(entry) not in wanted)
            entries = [entry for entry in entries if _name(entry) in wanted]
        changes = self._named(include, entries, target, origin, "set")
        return [_changed(entry, include, changes.get(_name(entry)), origin) for entry in entries]

    def _limit_repeats(self, target: Path, entries: list[Entry], place: Place | None) -> None:
        """A file that is included again expands as an alias does."""
        self.repeated += target.stat().st_size // CHARACTERS_IN_A_NODE
        for entry in entries:
            self.repeated += len(entry.origin.keys) + len(str(entry.values)) // CHARACTERS_IN_A_NODE
        if self.repeated > limits.YAML_NODES:
            message = (
                f"Files that are included again and again pass the limit of {limits.YAML_NODES:,} nodes."
            )
            raise refusal("limit", message, "include each file once, and list its cards under only", place)

    def _cards_of(self, target: Path, options: ReadOptions) -> list[Entry]:
        draft = self.draft(target, options)
        self.included.append(draft.values)
        known = keys_of(Deck)
        for key in draft.values if not draft.bare else ():
            if key not in known:
                message = f"There is no key {quoted(key)} in a file of cards."
                self.reading.add(
                    "error", "unknown-key", message, suggestion(key, known), draft.origin.of(key)
                )
        return draft.entries

    def _target(self, name: str, path: Path, place: Place | None) -> Path:
        if CONTROL.search(name):
            raise refusal("bad-value", "This file name holds a control character.", "retype it", place)
        target = files.beside(path, name)
        if objection := _ON_THE_NETWORK if "://" in name else self.source.objection(target):
            message, remedy = f"{quoted(name)} {objection[0]}, so it is not read.", objection[1]
            if "outside" in message:
                remedy += "; decks that share files go under one cards/ folder"
            raise refusal("outside-project", message, remedy, place)
        if not os.path.isfile(target):
            self.reading.files.append(target)
            files.refuse_unreachable(target, place, quoted(name))
            if os.path.exists(target):
                what = "a folder" if os.path.isdir(target) else "not an ordinary file"
                raise refusal("unreadable-file", f"{quoted(name)} is {what}.", "name a file of cards", place)
            card = "" if target.suffix else '; a card is written "- name: ..."'
            remedy = files.lookalike(target) or f"give its path from the folder of {path.name}{card}"
            raise refusal("missing-file", f"There is no file {quoted(name)}.", remedy, place)
        if os.path.realpath(target) in self.chain:
            raise refusal("includes-itself", f"{quoted(name)} includes itself.", "remove this line", place)
        if len(self.chain) >= limits.NESTING:
            message = f"Files that include files pass the limit of nesting {limits.NESTING} deep."
            raise refusal("limit", message, "include them all from the deck file", place)
        return target

    def _named(
        self, include: Include, entries: list[Entry], target: Path, origin: Origin, key: str
    ) -> dict[str, str]:
        """The names under `key` as written, by the folded names of the cards that they mean.

        A renamed card is an error. It still gets what `set` gives it, but `only` takes no card on a guess.
        """
        names = tuple(getattr(include, key))
        present = {_name(entry): str(entry.values.get("name")) for entry in entries} if names else {}
        meant = {folded(name): name for name in names}
        missing = [(index, name) for index, name in enumerate(names) if folded(name) not in present]
        asked = (*(include.only or ()), *include.set)
        guessed = new_names(names, entries, asked) if missing else {}
        for number, (index, name) in enumerate(missing):
            new = self.reading.renamed.setdefault(folded(name), guessed.get(folded(name), ()))
            if len(new) == 1 and key == "set":
                meant.setdefault(folded(new[0]), name)
            else:
                self.reading.whole &= key != "only" and "copies" not in include.set[name]
            spare = (each for each in present.values() if folded(each) not in meant)
            close = nearest(name, spare, 0.8) if number < 20 else None
            remedy = renaming(name, new) or (close and f'did you mean "{close}"?')
            message = f"No card named {quoted(name)} comes from {target.name}."
            place = origin.of(key, index if key == "only" else name)
            remedy = remedy or f"remove it from {key}, or add the card"
            self.reading.add("error", "unknown-card", message, remedy, place, name)
        return meant


def _entry(item: Node, file: str) -> Entry:
    values = item.plain()
    if isinstance(item.value, dict) and "name" in item.value and item.value["name"].null:
        values["name"] = item.value["name"].value
    return Entry(values, Origin(item.place(file), item.places(file)))


def _name(entry: Entry) -> str:
    return folded(str(entry.values.get("name", "")))


def _changed(entry: Entry, include: Include, name: str | None, origin: Origin) -> Entry:
    """The entry under the include's `set`. Its origin gains the place of the item that brought it."""
    changes = include.set[name] if name is not None else {}
    places = {path: place for path, place in entry.origin.keys.items() if path[0] not in changes}
    for key, value in changes.items():
        inner = [(key, index) for index in range(len(value))] if isinstance(value, list) else []
        for path in ((key,), *inner):
            places[path] = origin.keys["set", str(name), *path]
    if origin.place:
        places[INCLUDED_AT] = origin.place
    return Entry(entry.values | changes, Origin(entry.origin.place, places), entry.loose)
