"""One PNG for each design, one for the back, and a spreadsheet of how many to order."""

import csv
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cardforge.model.cards import Card
from cardforge.model.results import Progress
from cardforge.model.sizes import Size
from cardforge.render.cards.faces import Face
from cardforge.render.cards.parallel import chunked, parallel_map, processes_for
from cardforge.render.cards.raster import png, rasterise_on
from cardforge.render.names import file_stem

DPI = 300
_BACK = "back.png"

_FORMULA = re.compile(r"\s*[=+\-@]")


def write_images(
    folder: Path,
    cards: Sequence[Card],
    fronts: Sequence[Face],
    back: Face,
    canvas: Size,
    upright: bool,
    progress: Progress,
) -> None:
    """`canvas` is the card with its bleed. With `upright`, a landscape face is turned to portrait."""
    # The number keeps Orc from overwriting orc, and keeps any name from being one that Windows reserves.
    digits = max(2, len(str(len(cards))))
    names = [f"{place:0{digits}}-{file_stem(card.name)}.png" for place, card in enumerate(cards, 1)]
    wanted = [*zip(names, fronts, strict=True), (_BACK, back)]
    done = 0
    for drawn in parallel_map(
        partial(_draw, folder, canvas, upright), processes_for(len(wanted)), chunked(wanted, 6)
    ):
        progress("Writing pictures", done := done + drawn, len(wanted))
    # Without the byte order mark, Excel would misread accents.
    with (folder / "quantities.csv").open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        table = csv.writer(file)
        table.writerow(("file", "name", "quantity"))
        for name, card in zip(names, cards, strict=True):
            table.writerow((name, f"'{card.name}" if _FORMULA.match(card.name) else card.name, card.copies))


def _draw(folder: Path, canvas: Size, upright: bool, wanted: Sequence[tuple[str, Face]]) -> int:
    for name, face in wanted:
        image = rasterise_on(face, DPI, canvas)
        if upright and canvas.width > canvas.height:
            # A card is turned over about its long side, so its back must turn the other way.
            image = image.rotate(-90 if name == _BACK else 90, expand=True)
        (folder / name).write_bytes(png(image, DPI))
    return len(wanted)
