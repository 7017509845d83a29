"""The layouts that a deck can use: its own, and the bundled ones, which are boxes in YAML files too."""

from functools import cache
from pathlib import Path

import yaml

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Origin, Place
from cardforge.model.layouts.components import BackOf
from cardforge.model.layouts.placing import OWN_ART, Placed
from cardforge.model.look import BUNDLED_LAYOUTS, LAYOUT_FOLDER, ORNATE, Layout
from cardforge.system.bundled import TEMPLATES
from cardforge.system.picture_names import PictureFinder

#: The layout of a back that is words. A deck's own layout of this name takes its place.
TEXT_BACK = "text-back"
#: The bundled layouts that are boxes.
BOXED = (*(name for name in BUNDLED_LAYOUTS if name != ORNATE), TEXT_BACK)


def bundled_file(name: str) -> Path:
    return TEMPLATES / LAYOUT_FOLDER / f"{name}.yaml"


def find_layout(deck: Deck, name: str) -> Layout | None:
    """None for the default card, and for a name that is not known."""
    return deck.layouts.get(name) or (_bundled(name) if name in BOXED else None)


def picture_of(deck: Deck, card: Card, box: Placed, finder: PictureFinder) -> Path:
    """The file of an image box, which may not exist."""
    if box.image == OWN_ART and (art := deck.art_path(card)):
        return art
    return finder.find(box.image) or deck.source.folder / box.image


def picture_of_back(back: BackOf, finder: PictureFinder) -> Path | None:
    """One whose name was made from a card's values is found however its file is spelt."""
    return (finder.find(back.value) if back.patterned else None) or back.path


@cache
def _bundled(name: str) -> Layout:
    file = bundled_file(name)
    keys = yaml.load(file.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return Layout.model_validate({**keys, "origin": Origin(Place(str(file)))})
