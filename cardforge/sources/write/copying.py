"""A deck's own files in a new folder, with the paths between them mended."""

from pathlib import Path
from typing import Any

from cardforge.model.look import as_placeholders
from cardforge.sources import files
from cardforge.sources.read import tree
from cardforge.sources.read.deck_file import YAML, card_items, included_name
from cardforge.sources.write.deck_files import DeckFiles
from cardforge.sources.write.file_edits import Document
from cardforge.sources.write.formats import deck_yaml
from cardforge.system.encodings import MARKED


def copy_deck(deck_files: DeckFiles, folder: Path) -> None:
    """A spreadsheet gains a deck file that includes it. The cards' paths to their art are not mended."""
    deck = deck_files.deck
    deck_files.copy(deck_files.data + deck_files.assets, folder)
    for file in deck.source.files:
        if file.suffix.lower() in YAML:
            _mend(deck_files, file, folder)
    if deck.source.path.suffix.lower() not in YAML:
        name = deck_files.path_from(Path(files.DECK_FILE), deck.source.path)
        text = deck_yaml(deck_files.own_keys(deck), [{"file": name, **deck.source.reading}])
        (folder / files.DECK_FILE).write_text(text, "utf-8")


def _mend(deck_files: DeckFiles, file: Path, folder: Path) -> None:
    source, place = deck_files.deck.source, deck_files.place(file)
    assert place
    encoding = source.reading.get("encoding")
    document = Document(folder / place, str(encoding) if encoding else None)
    if encoding and document.encoding not in MARKED:
        document.encoding = "utf-8"
    for path, item in document.items.values():
        if (name := included_name(item)) and document.root.at(path[:-1]) is card_items(document.root):
            target = files.beside(file, str(name.value))
            # The command line's options are written down, so that the copy reads without them.
            keys = {} if target.suffix.lower() in YAML else dict(source.reading)
            moved = deck_files.path_from(place, target)
            if moved and Path(moved) != Path(str(name.value)):
                keys["file"] = moved
            document.changes |= _include_changes(path, item, keys)
    if file == source.path:
        moved_names = deck_files.moved_names()
        for path, node in document.root.walk():
            named = node.value.replace("\\", "/") if isinstance(node.value, str) else ""
            # A back's {kind} was read as {{kind}}.
            if path[0] != "cards" and (
                moved := moved_names.get(named) or moved_names.get(as_placeholders(named))
            ):
                document.changes[path] = moved
    document.save()


def _include_changes(path: tree.Path, item: tree.Node, keys: dict[str, Any]) -> dict[tree.Path, Any]:
    if isinstance(item.value, dict):
        columns = {(*path, "columns", key): header for key, header in keys.pop("columns", {}).items()}
        unsaid = {key: value for key, value in keys.items() if key not in item.value or key == "file"}
        return columns | {(*path, key): value for key, value in unsaid.items()}
    if set(keys) == {"file"}:
        return {path: keys["file"]}
    return {path: {"file": item.value} | keys} if keys else {}
