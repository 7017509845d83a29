"""Which of a deck's template files is for which type, and which are unused."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cardforge.model.findings import Finding, Place, nearest
from cardforge.render.names import plain_words
from cardforge.system.bundled import TEMPLATES

_NAMES = ("card.html", "card.css", "back.html", "rulebook.html", "rulebook.css", "parts.html")


def for_types(folder: Path, kinds: Iterable[str | None]) -> tuple[dict[str | None, str], list[Finding]]:
    """The template of each type that has its own. Case, accents and spacing in its name do not matter."""
    files = _files(folder)
    usual = {kind: f"card-{'-'.join(plain_words(kind))}.html" for kind in kinds if kind}
    spelt = {_spelling(file.name): file.name for file in files}
    own: dict[str | None, str] = {
        kind: name if folder / name in files else spelt[_spelling(name)]
        for kind, name in usual.items()
        if _spelling(name) in spelt
    }
    unused = [file for file in files if file.name not in own.values() and not _overrides(file)]
    return own, list(_unmentioned(folder, unused, [*_NAMES, *usual.values()])) if unused else []


def _spelling(name: str) -> tuple[str, ...]:
    return tuple(plain_words(name.replace("_", " ")))


def _files(folder: Path) -> list[Path]:
    named = (file for file in sorted(folder.glob("*")) if not file.name.startswith("."))
    return [
        file for file in named if file.suffix.lower() in (".html", ".htm", ".css") and os.path.isfile(file)
    ]


def _overrides(file: Path) -> bool:
    """Some file systems find Card.html under card.html, and others do not."""
    plain = file.with_name(file.name.lower())
    return os.path.isfile(TEMPLATES / plain.name) and os.path.isfile(plain) and plain.samefile(file)


def _unmentioned(folder: Path, files: list[Path], names: list[str]) -> Iterator[Finding]:
    """A file that another includes is in use, whatever it is called."""
    texts = {}
    for other in (*_files(folder), *_files(folder / "games"), *folder.parent.glob("*.md")):
        with suppress(OSError):
            texts[other] = other.read_text(encoding="utf-8", errors="replace") if other.is_file() else ""
    for file in files:
        if not any(file.name in text for other, text in texts.items() if other != file):
            close = nearest(file.name, names, 0.85)
            remedy = (
                f"rename it {close}"
                if close
                else "name it card.html, back.html or card-TYPE.html, for a type"
            )
            message = "No card uses this template, and no other template names it."
            yield Finding("warning", "unused-template", message, remedy, Place(str(file)))
