"""Tabletop Simulator: gapless sheets of faces, and a saved object that deals from them."""

import hashlib
import json
import math
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.results import Progress
from cardforge.render.cards.faces import Face
from cardforge.render.cards.parallel import chunked, parallel_map, processes_for
from cardforge.render.cards.raster import pixels, png, rasterise
from cardforge.render.names import file_stem

_DPI = 220
_LONGEST_SIDE = 4096
_MOST_COLUMNS, _MOST_ROWS = 10, 7
# The importer's own sliders start at two.
_FEWEST = 2
_BBCODE = re.compile(
    r"\[(?=/?(?:[biusc-]|su[bp]|url(?:=[^\]]*)?|[0-9a-f]{2}|[0-9a-f]{6}|[0-9a-f]{8})\])", re.I
)
_FACE_DOWN = {
    "posX": 0, "posY": 1, "posZ": 0,
    "rotX": 0, "rotY": 180, "rotZ": 180,
    "scaleX": 1, "scaleY": 1, "scaleZ": 1,
}  # fmt: skip


def write_tabletop(
    folder: Path, deck: Deck, fronts: Sequence[Face], back: Face, base_url: str, progress: Progress
) -> None:
    dpi = min(_DPI, _LONGEST_SIDE // _FEWEST * 72 // max(back.size))
    wide, tall = pixels(back, dpi)
    columns = min(_MOST_COLUMNS, _LONGEST_SIDE // wide)
    capacity = columns * min(_MOST_ROWS, _LONGEST_SIDE // tall)
    back_url = base_url + _save(folder, "back", rasterise(back, dpi), dpi)

    chunks, sheets = chunked(fronts, capacity), {}
    processes = min(len(chunks), processes_for(len(fronts)))
    progress("Writing sheets", 0, len(chunks))
    for key, (name, across, down) in enumerate(
        parallel_map(partial(_sheet, folder, dpi, columns), processes, chunks), 1
    ):
        sheets[str(key)] = {
            "FaceURL": base_url + name,
            "BackURL": back_url,
            "NumWidth": across,
            "NumHeight": down,
            # Otherwise a sheet's last slot would be what others see of a card in a hand.
            "BackIsHidden": True,
            "UniqueBack": False,
        }
        progress("Writing sheets", key, len(chunks))

    cards = []
    for place, card in enumerate(deck.designs):
        sheet, slot = divmod(place, capacity)
        cards += [_card(card, sheet + 1, slot, sheets)] * card.copies
    pile = {
        "Name": "Deck",
        "Nickname": _as_text(deck.name),
        "Transform": _FACE_DOWN,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": sheets,
        "ContainedObjects": cards,
    }
    saved = {"SaveName": deck.name, "ObjectStates": [pile if len(cards) > 1 else cards[0]]}
    with (folder / f"{file_stem(deck.name)}-deck.json").open("w", encoding="utf-8") as file:
        json.dump(saved, file, indent=1)


def _card(card: Card, key: int, slot: int, sheets: dict[str, Any]) -> dict[str, Any]:
    return {
        "Name": "Card",
        "Nickname": _as_text(card.name),
        "Description": _as_text("\n".join(filter(None, (*card.abilities, card.text)))),
        "CardID": key * 100 + slot,
        "Transform": _FACE_DOWN,
        "CustomDeck": {str(key): sheets[str(key)]},
    }


def _as_text(words: str) -> str:
    """The game obeys BBCode and has no escape for it, so a space of no width breaks each tag."""
    return _BBCODE.sub("[\u200b", words)


def _sheet(folder: Path, dpi: float, columns: int, faces: Sequence[Face]) -> tuple[str, int, int]:
    wide, tall = pixels(faces[0], dpi)
    down = max(_FEWEST, math.ceil(len(faces) / columns))
    across = max(_FEWEST, math.ceil(len(faces) / down))
    sheet = Image.new("RGB", (across * wide, down * tall))
    for slot, face in enumerate(faces):
        sheet.paste(rasterise(face, dpi), (slot % across * wide, slot // across * tall))
    return _save(folder, "faces", sheet, dpi), across, down


def _save(folder: Path, stem: str, image: Image.Image, dpi: float) -> str:
    """The game keeps a picture for ever under its address, so a new picture needs a new name."""
    content = png(image, dpi)
    name = f"{stem}-{hashlib.sha256(content).hexdigest()[:12]}.png"
    (folder / name).write_bytes(content)
    return name
