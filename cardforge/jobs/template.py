"""template: copies of the bundled templates and layouts, in the deck's folder for its designer to change."""

import os
from pathlib import Path

from cardforge.games import registry
from cardforge.jobs.steps.game_chapters import aid_template
from cardforge.model.deck import Deck
from cardforge.model.findings import Place, misuse, refusal
from cardforge.model.look import LAYOUT_FOLDER, ORNATE, TEMPLATE_FOLDER
from cardforge.model.wording import suggestion
from cardforge.system import atomic
from cardforge.system.bundled import CARDS, TEMPLATES
from cardforge.system.layouts import BOXED, bundled_file

_PARTS = {
    "card": ("card.html", "card.css"),
    "back": ("back.html", "card.css"),
    "rulebook": ("rulebook.html", "rulebook.css", "parts.html", "glossary.html"),
    "aid": ("aid.html", "aid.css"),
}


def copy_templates(deck: Deck, part: str) -> dict[Path, bool]:
    """Each file of that part, and whether it was copied now. One that is already there stays as it is."""
    parts = {
        name: {f"{TEMPLATE_FOLDER}/{file}": TEMPLATES / file for file in files}
        for name, files in _PARTS.items()
    }
    parts[ORNATE] = parts["card"]
    parts |= {name: {f"{LAYOUT_FOLDER}/{name}.yaml": bundled_file(name)} for name in BOXED}
    for name, spec in registry.games().items():
        if name in deck.games and spec.template:
            parts.setdefault(name, {f"{TEMPLATE_FOLDER}/games/{spec.template.name}": spec.template})
            if aid := aid_template(spec):
                parts["aid"][f"{TEMPLATE_FOLDER}/games/{aid.name}"] = aid
    if part not in parts:
        raise misuse("bad-option", f'There is no template for "{part}".', suggestion(part, parts))
    if deck.source.folder.resolve().is_relative_to(CARDS) and Path("cards").resolve() != CARDS:
        remedy = f"make a copy of your own first: cardforge import {deck.source.slug} -o my-deck"
        raise refusal(
            "bundled-deck", "This deck is part of cardforge itself.", remedy, Place(deck.source.slug)
        )

    copied = {}
    for name, original in parts[part].items():
        target = deck.source.folder / name
        if not deck.source.holds(target):
            message = "This leads outside the deck's project folder."
            raise refusal("outside-project", message, "make it an ordinary folder", Place(str(target.parent)))
        copied[target] = not os.path.lexists(target)
        if copied[target]:
            with atomic.replacing(target) as staged:
                staged.write_bytes(original.read_bytes())
    return copied
