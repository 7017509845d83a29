"""Which files and folders matter to a deck, and what tells that one has been saved."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cardforge.model.deck import Deck
from cardforge.sources.write.deck_files import DeckFiles

#: None while there is no such file.
Stamp = tuple[int, int, int, int] | None


def watched(deck: Deck) -> set[Path]:
    """A folder's stamp changes when a picture is added to it."""
    own = (deck.art_path(card) for card in deck.cards if "{" in (card.art or ""))
    patterns = {*deck.file_patterns(), *(os.path.relpath(path, deck.source.folder) for path in own if path)}
    return DeckFiles(deck).sought.union(*(_searched(deck, pattern) for pattern in patterns))


def _searched(deck: Deck, pattern: str) -> Iterator[Path]:
    """The folders in which a pattern such as art/{type}/{name}.png may find a picture, or a new folder."""
    folders = [deck.source.folder]
    for name in pattern.replace("\\", "/").split("/")[:-1]:
        inner = []
        for folder in folders:
            if "{" not in name and os.path.isdir(folder / name):
                inner.append(folder / name)
                continue
            yield folder
            with suppress(OSError):
                inner += [it for it in folder.iterdir() if "{" in name or it.name.lower() == name.lower()]
        folders = [each for each in inner if os.path.isdir(each) and deck.source.holds(each)]
    yield from folders


def stamps_of(paths: Iterable[Path]) -> dict[Path, Stamp]:
    return {path.absolute(): _stamp(path) for path in paths}


def _stamp(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except (OSError, ValueError):
        return None
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino
