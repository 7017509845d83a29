"""That the pictures and other files which a deck names are there, and can be used."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from cardforge.lint.cards import written_cards
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, Place, nearest
from cardforge.system.cache import Cache, fingerprint
from cardforge.system.pictures import ArtError, require_readable, require_whole
from cardforge.system.svg import read_svg

#: A finding's code, what is wrong with the file, and the remedy.
Fault = tuple[str, str, str]

#: About the pixels of a poker card's art.
_TRIAL_SIZE = 880, 1200


def check_art(deck: Deck) -> list[Finding]:
    findings: list[Finding] = []
    faults: dict[Path, Fault | None] = {}
    for card in written_cards(deck):
        path = deck.art_path(card)
        if path is None or not card.copies:
            continue
        if path not in faults:
            suggest = len(findings) < 20
            faults[path] = _reach(deck, str(card.art), path, "missing-art", suggest) or _picture(deck, path)
        if fault := faults[path]:
            message = f'The art of {card.name}, "{card.art}", {fault[1]}.'
            findings.append(Finding("error", fault[0], message, fault[2], card.origin.of("art"), card.name))
    return findings


def picture_fault(deck: Deck, name: str, path: Path) -> Fault | None:
    return _reach(deck, name, path, "missing-art", True) or _picture(deck, path)


def file_fault(deck: Deck, name: str, path: Path) -> Fault | None:
    return _reach(deck, name, path, "missing-file", True)


def check_named_files(deck: Deck) -> list[Finding]:
    """The files that the deck's own keys name: its back, fonts, rulebook chapters and player aid."""
    findings = []
    for name in deck.files_named():
        keys = ("back", "fonts", "rulebook", "aid")
        key = next((key for key in keys if name in _texts(getattr(deck, key))), None)
        if key is None:
            continue
        path = deck.source.folder / name
        fault = file_fault(deck, name, path)
        if fault := fault or (_picture(deck, path) if key == "back" else None):
            findings.append(
                Finding("error", fault[0], f'"{name}" {fault[1]}.', fault[2], deck.origin.of(key))
            )
        elif key in ("rulebook", "aid"):
            text = _plain_chapter(path)
            findings += [*_chapter_pictures(deck, path, text), *_chapter_cards(deck, path, text)]
    return findings


def _plain_chapter(chapter: Path) -> str:
    """Nothing for one with Jinja blocks or comments, since only filling it tells what it shows."""
    text = ""
    with suppress(OSError):
        text = chapter.read_text("utf-8", errors="replace") if os.path.isfile(chapter) else ""
    return "" if "{%" in text or "#}" in text else text


def _chapter_cards(deck: Deck, chapter: Path, text: str) -> Iterator[Finding]:
    names = dict.fromkeys(card.name for card in written_cards(deck))
    lines = enumerate(text.splitlines(), 1) if deck.source.whole else ()
    shown = (
        (at, name) for at, line in lines for name in re.findall(r'\{\{ *card\("([^"\\]+)"\) *\}\}', line)
    )
    for at, name in islice(((at, name) for at, name in shown if name not in names), 50):
        close = nearest(name, names)
        remedy = f'did you mean "{close}"?' if close else "name another card, or take it out of the chapter"
        message = f'This chapter shows a card named "{name}", and the deck has none.'
        yield Finding("error", "unknown-card", message, remedy, Place(str(chapter), at), name)


def _chapter_pictures(deck: Deck, chapter: Path, text: str) -> Iterator[Finding]:
    if "![" not in text:
        return
    from markdown_it import MarkdownIt

    for block in MarkdownIt("commonmark").parse(text):
        for image in (child for child in block.children or () if child.type == "image"):
            name = unquote(str(image.attrs["src"]))
            if name.startswith("data:") or "{{" in name:
                continue
            path = chapter.parent / name
            if fault := picture_fault(deck, name, path):
                line = next((at for at, line in enumerate(text.splitlines(), 1) if name in line), None)
                message = f'The picture "{name}" {fault[1]}.'
                yield Finding("error", fault[0], message, fault[2], Place(str(chapter), line))


def _texts(value: object) -> list[object]:
    if isinstance(value, tuple):
        return list(value)
    return list(vars(value).values()) if hasattr(value, "model_dump") else [value]


def _reach(deck: Deck, name: str, path: Path, missing: str, suggest: bool) -> Fault | None:
    if "://" in name or name.startswith("//"):
        return "outside-project", "is on the network", "save it in the deck's folder, and name that file"
    try:
        require_readable(deck.source, path)
    except ArtError as fault:
        if fault.code != "missing-art":
            wrong = "unreadable-file" if fault.code == "bad-art" and missing != "missing-art" else fault.code
            return wrong, fault.problem, fault.remedy
    else:
        return None
    close = nearest(path.name, os.listdir(path.parent), 0.8) if suggest and _listable(path.parent) else None
    start = "deck's folder" if path == deck.source.folder / name else "folder of the file that names it"
    remedy = f"give its path from the {start}"
    if missing == "missing-art":
        remedy += "; print --draft does without it"
    return missing, "does not exist", f'did you mean "{close}"?' if close else remedy


def _listable(folder: Path) -> bool:
    return os.path.isdir(folder) and os.access(folder, os.R_OK)


def _picture(deck: Deck, path: Path) -> Fault | None:
    """It is decoded as for printing. The cache remembers the sound ones."""
    cache = Cache()
    try:
        if path.suffix.lower() != ".svg":
            if cache.get(key := fingerprint("sound", cache.digest(path))) is None:
                require_whole(path.read_bytes())
                cache.put(key, b"")
        elif (svg := read_svg(deck.source, path)).needs_pixels:
            cache.keep(fingerprint("sound", svg), lambda: svg.as_png(*_TRIAL_SIZE)[:0])
    except ArtError as fault:
        return fault.code, fault.problem, fault.remedy
    return None
