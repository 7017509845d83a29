"""That the pictures and other files which a deck names are there, and may be read."""

import os
import warnings
from pathlib import Path

from cardforge.lint.cards import written_cards
from cardforge.model import limits
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, nearest

#: A finding's code, what is wrong with the file, and the remedy.
Fault = tuple[str, str, str]


def check_art(deck: Deck) -> list[Finding]:
    findings: list[Finding] = []
    faults: dict[Path, Fault | None] = {}
    for card in written_cards(deck):
        path = deck.art_path(card)
        if path is None or not card.copies:
            continue
        if path not in faults:
            suggest = len(findings) < 20
            faults[path] = _reach(deck, str(card.art), path, "missing-art", suggest) or _picture(path)
        if fault := faults[path]:
            message = f'The art of {card.name}, "{card.art}", {fault[1]}.'
            findings.append(Finding("error", fault[0], message, fault[2], card.origin.of("art"), card.name))
    return findings


def check_named_files(deck: Deck) -> list[Finding]:
    """The files that the deck's own keys name: its back, fonts and rulebook chapters."""
    findings = []
    for name in deck.files_named():
        key = next((key for key, value in deck if key != "cards" and name in _texts(value)), None)
        if key and (fault := _reach(deck, name, deck.source.folder / name, "missing-file", True)):
            findings.append(
                Finding("error", fault[0], f'"{name}" {fault[1]}.', fault[2], deck.origin.of(key))
            )
    return findings


def _texts(value: object) -> list[object]:
    if isinstance(value, tuple):
        return list(value)
    return list(vars(value).values()) if hasattr(value, "model_dump") else [value]


def _reach(deck: Deck, name: str, path: Path, missing: str, suggest: bool) -> Fault | None:
    if "://" in name:
        return "outside-project", "is on the network", "save it in the deck's folder, and name that file"
    if not deck.source.holds(path):
        return "outside-project", "is outside this deck's project folder", "copy it into the deck's folder"
    if os.path.exists(path):
        return None
    close = nearest(path.name, os.listdir(path.parent), 0.8) if suggest and _listable(path.parent) else None
    remedy = "give its path from the folder of the file that names it"
    if missing == "missing-art":
        remedy += "; print --draft does without it"
    return missing, "does not exist", f'did you mean "{close}"?' if close else remedy


def _listable(folder: Path) -> bool:
    return os.path.isdir(folder) and os.access(folder, os.R_OK)


def _picture(path: Path) -> Fault | None:
    """Only the header is read here. Rendering finds damage further in."""
    damaged = "bad-art", "is not a picture that can be read", "save it again as PNG or JPEG"
    huge = "limit", f"passes the limit of {limits.IMAGE_PIXELS // 10**6} megapixels", "scale it down"
    if not os.path.isfile(path):
        return damaged
    if path.suffix.lower() == ".svg":
        return None
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            return huge if image.width * image.height > limits.IMAGE_PIXELS else None
    except Image.DecompressionBombError:
        return huge
    except (OSError, ValueError, SyntaxError):
        return damaged
