"""Finding and reading the rules files that a deck can use."""

import os
import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardforge.model.deck import RulesFile, Source
from cardforge.model.findings import CardforgeError, Finding, Place
from cardforge.sources import files
from cardforge.sources.values import CONTROL

_SUFFIX = ".rules"
#: Of the files that the deck does not name, which only --game could ask for.
_MOST_UNNAMED = 20


def read_rules(source: Source, games: Collection[str], findings: list[Finding]) -> dict[str, RulesFile]:
    """Those beside the deck, and then those in an enclosing `cards/`. Only a named game's faults are told."""
    named, paths = {name.lower(): name for name in games}, dict[str, Path]()
    shared = os.path.relpath(source.root / "cards", os.path.abspath(source.folder))
    enclosed = Path(os.path.abspath(source.folder)).is_relative_to(source.root / "cards")
    for folder in (source.folder, *[files.beside(source.path, shared)] * enclosed):
        with suppress(OSError):
            for name in sorted(name for name in os.listdir(folder) if name.lower().endswith(_SUFFIX)):
                stem = name[: -len(_SUFFIX)].lower()
                paths.setdefault(named.get(stem, stem), folder / name)
    unnamed = [name for name in paths if name not in games][:_MOST_UNNAMED]
    read = {}
    for name in (*filter(paths.__contains__, games), *unnamed):
        path, told = paths[name], findings if name in games else []
        if objection := source.objection(path):
            message = f"This is a link to a file that {objection[0]}."
            told.append(
                Finding("error", "outside-project", message, "put the file itself here", Place(str(path)))
            )
            continue
        try:
            text = unicodedata.normalize("NFC", files.read_text(path, None, told))
        except CardforgeError as unread:
            remedy = 'save the rules as plain text, starting with a line such as "Game: Snap, for 2 players."'
            told += (replace(each, help=remedy) for each in unread.findings)
        else:
            read[name] = RulesFile(
                path, "\n".join(CONTROL.sub(" ", line.expandtabs(4)) for line in re.split(r"\r\n?|\n", text))
            )
    return read
