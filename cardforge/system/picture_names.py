"""Finds a picture whose name was made from a card's values, however its file is spelt."""

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from cardforge.model import limits
from cardforge.model.deck import Source


def _loose(name: str) -> str:
    """Letters and digits, without case or accents. Signs stay where they are all that there is."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name.casefold())) or name


def _stem(name: str) -> str:
    return name.rpartition(".")[0] if name.lower().endswith(limits.PICTURE_FILES) else name


class PictureFinder:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._listings: dict[Path, dict[str, list[str]]] = {}

    def find(self, name: str) -> Path | None:
        """`Old Oak.png` finds old-oak.jpg or Old_Oak.PNG, if there is no file of just that name."""
        path = self._source.folder
        *folders, last = name.replace("\\", "/").split("/")
        for folder in folders:
            path /= next(iter(self._like(path, folder, folders=True)), folder)
        found = self._like(path, last, folders=False)
        return path / found[0] if found else None

    def _like(self, folder: Path, name: str, *, folders: bool) -> list[str]:
        if folder not in self._listings:
            self._listings[folder] = {}
            with suppress(OSError, ValueError):
                for entry in sorted(os.listdir(folder)) if self._source.holds(folder) else ():
                    if not entry.startswith("."):
                        self._listings[folder].setdefault(_loose(_stem(entry)), []).append(entry)
        alike = self._listings[folder].get(_loose(_stem(name)), []) if name.strip(".") else []
        alike = [entry for entry in alike if (_stem(entry) == entry) == folders]
        return sorted(alike, key=lambda entry: (entry != name, _stem(entry) != _stem(name)))
