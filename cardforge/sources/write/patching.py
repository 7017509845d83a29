"""A copy of a deck in which only the edited values differ.

Aliases, merged cells and files that are included twice make one value serve several cards. Rather than
foresee them all, the copy is read back after each pass, and whatever still differs is the next pass's work.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardforge.model.cards import Card, FieldValue, folded
from cardforge.model.deck import Deck
from cardforge.model.edits import Edit, edited
from cardforge.model.findings import CardforgeError, Finding, Place, has_errors, refusal, stop_on_errors
from cardforge.sources.entries import INCLUDED_AT, NEW_COLUMN
from cardforge.sources.files import DECK_FILE
from cardforge.sources.read import tree
from cardforge.sources.read.deck_file import YAML
from cardforge.sources.read.reader import read_deck
from cardforge.sources.tables.grid import letters
from cardforge.sources.write.copying import copy_deck
from cardforge.sources.write.deck_files import DeckFiles, refuse_overwriting_deck, refuse_overwriting_files
from cardforge.sources.write.file_edits import Document, revise_cells
from cardforge.sources.write.formats import card_data, cell_value
from cardforge.system import atomic

#: A card's index or None for the deck, the path of a value, and what it should be.
Difference = tuple[int | None, tree.Path, Any]


@dataclass(frozen=True)
class EditPlace:
    """Where a value stands or, if no file states it, where its card or its game does."""

    file: str
    line: int | None
    sheet: str | None = None
    cell: str | None = None

    def __str__(self) -> str:
        if self.cell:
            return f"{Place(self.file, None, self.sheet)}, cell {self.cell}"
        return str(Place(self.file, self.line, self.sheet))


def edit_place(deck: Deck, edit: Edit) -> EditPlace:
    place = edit.place(deck) or Place(str(deck.source.path))
    cell = f"{letters(place.column)}{place.line}" if place.column and _in_sheet(deck, place) else None
    return EditPlace(place.file, place.line, place.sheet, cell)


def refuse_overwriting_folder(deck: Deck, folder: Path) -> None:
    """Refuse now a folder that `write_patched` could refuse after a long run."""
    deck_files = DeckFiles(deck, schema=True)
    refuse_overwriting_deck(folder)
    deck_files.refuse_overwriting(folder, deck_files.data + deck_files.assets)
    if folder.exists() and not folder.is_dir():
        raise refusal("cannot-write", "This is a file, not a folder.", "give a folder", Place(str(folder)))


def write_patched(deck: Deck, edits: Iterable[Edit], folder: Path) -> list[Finding]:
    """Make `folder` a whole deck folder. A claimed total that was right follows the copies."""
    stop_on_errors(deck.source.findings)
    wanted = edited(deck, edits)
    if deck.total == deck.size:
        wanted = wanted.model_copy(update={"total": wanted.size})
    deck_files = DeckFiles(deck, schema=True)
    notes = []
    with atomic.filling(folder) as staged:
        # In place if that works; else in part, or wholly, under the includes' `set:`.
        for passes in ((True, True, False, False), (False, False)):
            copy_deck(deck_files, staged)
            if _patched(deck_files, wanted, staged, passes):
                break
        else:
            shutil.rmtree(staged)
            staged.mkdir()
            deck_files.copy(deck_files.assets + deck_files.rules, staged)
            (staged / DECK_FILE).write_text(deck_files.one_file(wanted), "utf-8")
            message = (
                "The edits could not be made in the deck's own files, so its cards are written anew here."
            )
            remedy = "make the edits by hand if you want to keep your files' layout"
            notes.append(Finding("warning", "rewritten", message, remedy, Place(str(folder / DECK_FILE))))
        refuse_overwriting_files(
            folder, {path.relative_to(staged): path for path in staged.rglob("*") if path.is_file()}
        )
    return notes


def _patched(deck_files: DeckFiles, wanted: Deck, staged: Path, passes: Sequence[bool]) -> bool:
    for in_place in (*passes, None):
        try:
            copy = read_deck(staged / DECK_FILE)
        except CardforgeError:
            return False
        if has_errors(copy.source.findings) or len(copy.cards) != len(wanted.cards):
            return False
        differences = list(_differences(deck_files, wanted, copy))
        if not differences:
            return True
        if in_place is not None:
            _Pass(copy, wanted, in_place).mend(differences)
    return False


def _differences(deck_files: DeckFiles, wanted: Deck, copy: Deck) -> Iterator[Difference]:
    if copy.total != wanted.total:
        yield None, ("total",), wanted.total
    for game, options in wanted.games.items():
        for key, value in options.items():
            if _spelt(copy.games.get(game, {}).get(key)) != _spelt(value):
                yield None, ("games", game, key), value
    for index, (card, copied) in enumerate(zip(wanted.cards, copy.cards, strict=True)):
        new, old = card_data(card), card_data(copied)
        for key, picture in wanted.pictures_of(card).items():
            if named := copied.origin.of(key):
                moved = deck_files.path_from(Path(named.file).relative_to(copy.source.folder), picture)
                new[key] = moved if moved and Path(moved) != Path(old[key] or "") else old[key]
        for key in new | old:
            if key == "abilities" and len(new[key]) == len(old[key]):
                yield from ((index, (key, at), one) for at, one in enumerate(new[key]) if one != old[key][at])
            elif new.get(key) != old.get(key):
                yield index, (key,), new.get(key)


def _spelt(option: FieldValue | None) -> str:
    """Rule options are read as text."""
    return str(option).lower()


def _in_sheet(deck: Deck, place: Place) -> bool:
    return place.sheet is not None or bool(deck.source.dialects.get(place.file, ("", ""))[1])


class _Pass:
    def __init__(self, copy: Deck, wanted: Deck, in_place: bool) -> None:
        self.copy = copy
        self.wanted = wanted
        self.in_place = in_place
        self.documents: dict[str, Document] = {}
        self.cells: dict[tuple[str, str | None], dict[tuple[int, int], FieldValue]] = defaultdict(dict)
        self.new_columns: dict[tuple[str, str | None], list[str]] = defaultdict(list)

    def mend(self, differences: list[Difference]) -> None:
        for index, path, value in differences:
            if index is None:
                self._own_key(path, value)
                continue
            card, key = self.copy.cards[index], str(path[0])
            whole = list(self.wanted.cards[index].abilities) if key == "abilities" else value
            place = card.origin.of(key)
            assert place and card.origin.place
            overridden = place.file != card.origin.place.file
            if INCLUDED_AT in card.origin.keys and (overridden or not self.in_place):
                self._override(card, path, value, whole)
            elif _in_sheet(self.copy, place):
                self._cell(card, key, cell_value(key, whole))
            elif place.file in self.copy.source.dialects or Path(place.file).suffix.lower() in YAML:
                self._key(card, path, value, whole)
        for document in self.documents.values():
            document.save()
        for (file, sheet), cells in self.cells.items():
            revise_cells(Path(file), sheet, cells, self.copy.source.dialects.get(file))

    def _document(self, file: str) -> Document:
        if file not in self.documents:
            self.documents[file] = Document(Path(file), self.copy.source.dialects.get(file, (None,))[0])
        return self.documents[file]

    def _item(self, place: Place | None) -> tuple[Document, tree.Path, tree.Node]:
        assert place
        document = self._document(place.file)
        return document, *document.items[place.line, place.column]

    def _own_key(self, path: tree.Path, value: Any) -> None:
        document = self._document(str(self.copy.source.path))
        games = document.root.at(("games",))
        if path[0] == "games" and games and not isinstance(games.value, dict):
            document.changes["games",] = self.wanted.games
        else:
            document.changes[path] = value

    def _key(self, card: Card, path: tree.Path, value: Any, whole: Any) -> None:
        document, at, _ = self._item(card.origin.place)
        key = self._spelling(document, str(path[0])) if document.as_json else path[0]
        _assign(document, (*at, key), path[1:], value, whole)

    def _spelling(self, document: Document, key: str) -> str | int:
        """The key as this JSON file's cards spell it, such as Qty."""
        for card in self.copy.cards:
            place = card.origin.keys.get((key,))
            if place and card.origin.place and place.file == card.origin.place.file == str(document.path):
                item = self._item(card.origin.place)[2]
                return next(step for step, node in item.children() if node.place(place.file) == place)
        return key

    def _override(self, card: Card, path: tree.Path, value: Any, whole: Any) -> None:
        document, at, item = self._item(card.origin.keys[INCLUDED_AT])
        if isinstance(item.value, str):
            include = document.changes.setdefault(at, {"file": item.value, "set": {}})
            include["set"].setdefault(card.name, {})[path[0]] = whole
            return
        earlier = item.at(("set",))
        names = [str(name) for name, _ in earlier.children()] if earlier else []
        name = next((name for name in names if folded(name) == folded(card.name)), card.name)
        _assign(document, (*at, "set", name, path[0]), path[1:], value, whole)

    def _cell(self, card: Card, key: str, value: FieldValue | None) -> None:
        place, header = card.origin.of(key), card.origin.keys.get(NEW_COLUMN)
        assert place and place.line
        sheet, column = (place.file, place.sheet), place.column
        if not column and header and header.line and header.column:
            if key not in self.new_columns[sheet]:
                self.new_columns[sheet].append(key)
            column = header.column + self.new_columns[sheet].index(key)
            self.cells[sheet][header.line, column] = key
        if column:
            self.cells[sheet][place.line, column] = "" if value is None else value


def _assign(document: Document, key: tree.Path, inner: tree.Path, value: Any, whole: Any) -> None:
    """Change one sentence of a list if the file has such a list, and else the whole value."""
    node = document.root.at(key)
    if inner and node and isinstance(node.value, list) and len(node.value) == len(whole):
        document.changes[*key, *inner] = value
    elif inner and node and isinstance(node.value, str):
        document.changes[key] = "\n".join(whole)
    else:
        document.changes[key] = whole
