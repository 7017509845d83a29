"""Changing values in one of a deck's files, in place and in the file's own format."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from cardforge.model.cards import FieldValue
from cardforge.sources import files
from cardforge.sources.read import tree
from cardforge.sources.read.deck_file import YAML
from cardforge.sources.tables.csv_tsv import patch_separated
from cardforge.sources.write.splicing import spliced


class Document:
    """A YAML or JSON file, and the changes that `save` will make to it."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self.text, self.encoding = files.decode(files.read_bytes(path), str(path), encoding, [])
        self.as_json = path.suffix.lower() not in YAML
        self.root = (tree.parse_json if self.as_json else tree.parse_yaml)(self.text, str(path), [])
        self.changes: dict[tree.Path, Any] = {}

    @cached_property
    def items(self) -> dict[tuple[int | None, int | None], tuple[tree.Path, tree.Node]]:
        """Whatever could be a card or an include, by the line and column where it starts."""
        nodes = ((path, node, node.place("")) for path, node in self.root.walk() if len(path) <= 2)
        # A card under its name is pointed at by that name, and an item of a list by its own start.
        return {
            (place.line, place.column): (path, node)
            for path, node, place in nodes
            if (isinstance(path[-1], int) or not isinstance(node.value, list))
            and not (path[1:] and isinstance(path[0], int))
        }

    def save(self) -> None:
        text = spliced(self.text, self.root, self.changes, as_json=self.as_json)
        with suppress(UnicodeEncodeError):
            self.path.write_bytes(text.encode(self.encoding))


def revise_cells(
    path: Path,
    sheet: str | None,
    cells: Mapping[tuple[int, int], FieldValue],
    dialect: tuple[str, str] | None,
) -> None:
    """`cells` go by (row, column). One that cannot safely take its value is left as it is."""
    data = path.read_bytes()
    if dialect:
        encoding, separator = dialect
        with suppress(UnicodeEncodeError):
            path.write_bytes(patch_separated(data.decode(encoding), separator, cells).encode(encoding))
    else:
        from cardforge.sources.tables.workbook import patch_workbook

        path.write_bytes(patch_workbook(data, sheet or "", cells))
