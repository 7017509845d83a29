"""rules: a copy of a built-in game's rules file, for a designer to change."""

import os
from pathlib import Path

from cardforge.games.built_in import NAMES, bundled_rules
from cardforge.model.findings import Place, misuse, refusal
from cardforge.model.wording import suggestion
from cardforge.system import atomic
from cardforge.system.bundled import CARDS


def copy_rules(game: str, folder: Path, force: bool = False) -> Path:
    """A file that is already there is replaced only if it is the same, or with `force`."""
    if (name := game.lower().removesuffix(".rules")) not in NAMES:
        raise misuse("unknown-game", f'There is no built-in game named "{game}".', suggestion(name, NAMES))
    target, original = folder / f"{name}.rules", bundled_rules(name).path
    if target.resolve() == original.resolve() or (
        folder.resolve().is_relative_to(CARDS) and Path("cards").resolve() != CARDS
    ):
        remedy = "give the folder of a deck of your own; cardforge import age -o my-deck makes one"
        raise refusal("bundled-deck", "This folder is part of cardforge itself.", remedy, Place(str(folder)))
    content = original.read_bytes()
    if os.path.lexists(target) and not force and not _holds(target, content):
        message = f"There is already a {target.name} here, and it differs from the built-in one."
        remedy = "give another folder with -o, or add --force to replace it"
        raise refusal("overwrites-source", message, remedy, Place(str(target)))
    with atomic.replacing(target) as staged:
        staged.write_bytes(content)
    return target


def _holds(path: Path, content: bytes) -> bool:
    try:
        return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        return False
