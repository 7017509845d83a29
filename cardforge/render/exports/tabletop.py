"""Tabletop Simulator: gapless sheets of faces, and a saved object that deals from them."""

import hashlib
import itertools
import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from cardforge.model.results import Progress
from cardforge.model.sizes import CARD_SIZES
from cardforge.render.cards.faces import Face
from cardforge.render.cards.parallel import chunked, parallel_map, processes_for
from cardforge.render.cards.raster import pixels, png, rasterise
from cardforge.render.exports.designs import Design, by_piece, distinct_backs
from cardforge.render.names import file_stem

_DPI = 220
_LONGEST_SIDE = 4096
_MOST_COLUMNS, _MOST_ROWS = 10, 7
# The importer's own sliders start at two.
_FEWEST = 2
_SHAPES = {"hexagon": 3, "circle": 4}
#: About how high a card of scale 1 is on the table.
_POKER_UNITS = 3.2
_BBCODE = re.compile(
    r"\[(?=/?(?:[biusc-]|su[bp]|url(?:=[^\]]*)?|[0-9a-f]{2}|[0-9a-f]{6}|[0-9a-f]{8})\])", re.I
)
_FACE_DOWN: dict[str, float] = {
    "posX": 0, "posY": 1, "posZ": 0,
    "rotX": 0, "rotY": 180, "rotZ": 180,
    "scaleX": 1, "scaleY": 1, "scaleZ": 1,
}  # fmt: skip


def write_tabletop(
    folder: Path, title: str, credit: str, designs: Sequence[Design], base_url: str, progress: Progress
) -> None:
    """One pile for each component, side by side."""
    piles, x, keys = list[dict[str, Any]](), 0.0, itertools.count(1)
    groups = by_piece(designs)
    for piece, held in groups.items():
        # The game draws every card as high as a poker card, so several sizes must be scaled apart.
        scale = round(piece.size.height / CARD_SIZES["poker"].height, 3) if len(groups) > 1 else 1
        wide = _POKER_UNITS * scale * piece.size.width / piece.size.height
        x += wide / 2 if piles else 0
        place = _FACE_DOWN | {"posX": round(x, 2), "scaleX": scale, "scaleZ": scale}
        x += wide / 2 + 0.5
        sheets, cards = _pile(folder, held, base_url, keys, place, progress)
        pile = {
            "Name": "Deck",
            "Nickname": _as_text(piece.name or title),
            **({"Description": _as_text(credit)} if credit else {}),
            "Transform": place,
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": sheets,
            "ContainedObjects": cards,
        }
        piles.append(pile if len(cards) > 1 else cards[0])
    with (folder / f"{file_stem(title)}-deck.json").open("w", encoding="utf-8") as file:
        json.dump({"SaveName": title, "ObjectStates": piles}, file, indent=1)


def _pile(
    folder: Path,
    designs: Sequence[Design],
    base_url: str,
    keys: Iterator[int],
    place: Mapping[str, float],
    progress: Progress,
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The sheets, by their keys, and a card for each copy."""
    first = designs[0].back
    dpi = min(_DPI, _LONGEST_SIDE // _FEWEST * 72 // max(first.size))
    wide, tall = pixels(first, dpi)
    columns = min(_MOST_COLUMNS, _LONGEST_SIDE // wide)
    chunks = chunked(designs, columns * min(_MOST_ROWS, _LONGEST_SIDE // tall))
    unique = len(distinct_backs(designs)) > 1
    wanted = [("faces", [each.front for each in chunk]) for chunk in chunks]
    wanted += [("backs", [each.back for each in chunk]) for chunk in chunks if unique]
    processes, drawn = min(len(wanted), processes_for(len(designs))), []
    progress("Writing sheets", 0, len(wanted))
    for sheet in parallel_map(partial(_sheet, folder, dpi, columns), processes, wanted):
        drawn.append(sheet)
        progress("Writing sheets", len(drawn), len(wanted))
    shared = "" if unique else _save(folder, "back", rasterise(first, dpi), dpi)

    sheets, cards = {}, []
    for at, (chunk, (name, across, down), key) in enumerate(zip(chunks, drawn, keys, strict=False)):
        sheets[str(key)] = {
            "FaceURL": base_url + name,
            "BackURL": base_url + (shared or drawn[len(chunks) + at][0]),
            "NumWidth": across,
            "NumHeight": down,
            # Otherwise a sheet's last slot would be what others see of a card in a hand.
            "BackIsHidden": True,
            "UniqueBack": unique,
            **({"Type": _SHAPES[first.shape]} if first.shape in _SHAPES else {}),
        }
        for slot, card in enumerate(each.card for each in chunk):
            one = {
                "Name": "Card",
                "Nickname": _as_text(card.name),
                "Description": _as_text("\n".join(filter(None, (*card.abilities, card.text)))),
                "CardID": key * 100 + slot,
                "Transform": place,
                "CustomDeck": {str(key): sheets[str(key)]},
            }
            cards += [one] * card.copies
    return sheets, cards


def _as_text(words: str) -> str:
    """The game obeys BBCode and has no escape for it, so a space of no width breaks each tag."""
    return _BBCODE.sub("[\u200b", words)


def _sheet(
    folder: Path, dpi: float, columns: int, wanted: tuple[str, Sequence[Face]]
) -> tuple[str, int, int]:
    stem, faces = wanted
    wide, tall = pixels(faces[0], dpi)
    down = max(_FEWEST, math.ceil(len(faces) / columns))
    across = max(_FEWEST, math.ceil(len(faces) / down))
    sheet = Image.new("RGB", (across * wide, down * tall))
    for slot, face in enumerate(faces):
        sheet.paste(rasterise(face, dpi), (slot % across * wide, slot // across * tall))
    return _save(folder, stem, sheet, dpi), across, down


def _save(folder: Path, stem: str, image: Image.Image, dpi: float) -> str:
    """The game keeps a picture for ever under its address, so a new picture needs a new name."""
    content = png(image, dpi)
    name = f"{stem}-{hashlib.sha256(content).hexdigest()[:12]}.png"
    (folder / name).write_bytes(content)
    return name
