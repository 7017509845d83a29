"""One PNG for each design, one for each back, and a spreadsheet of how many to order."""

import csv
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from cardforge.model.results import Progress
from cardforge.model.sizes import Size
from cardforge.render.cards.faces import Face
from cardforge.render.cards.parallel import chunked, parallel_map, processes_for
from cardforge.render.cards.raster import cut_to_shape, png, rasterise_on
from cardforge.render.exports.designs import Design, distinct_backs
from cardforge.render.names import file_stem

DPI = 300

_FORMULA = re.compile(r"\s*[=+\-@]")


def write_images(
    folder: Path, designs: Sequence[Design], canvases: Mapping[Size, Size], upright: bool, progress: Progress
) -> None:
    """`canvases` has each size with its bleed. With `upright`, a landscape face is turned to portrait."""
    # The number keeps Orc from overwriting orc, and keeps any name from being one that Windows reserves.
    digits = max(2, len(str(len(designs))))
    names = [f"{place:0{digits}}-{file_stem(each.card.name)}.png" for place, each in enumerate(designs, 1)]
    backs = _back_names(designs, names)
    wanted = [(name, each.front, False) for name, each in zip(names, designs, strict=True)]
    wanted += [(backs[back.key], back, True) for back in distinct_backs(designs)]
    done = 0
    for drawn in parallel_map(
        partial(_draw, folder, canvases, upright), processes_for(len(wanted)), chunked(wanted, 6)
    ):
        progress("Writing pictures", done := done + drawn, len(wanted))
    columns = 5 if any(each.piece.name for each in designs) else 4 if len(backs) > 1 else 3
    # Without the byte order mark, Excel would misread accents.
    with (folder / "quantities.csv").open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        table = csv.writer(file)
        table.writerow(("file", "name", "quantity", "back", "component")[:columns])
        for name, each in zip(names, designs, strict=True):
            row = (
                name,
                _as_text(each.card.name),
                each.card.copies,
                backs[each.back.key],
                _as_text(each.piece.name),
            )
            table.writerow(row[:columns])


def _back_names(designs: Sequence[Design], fronts: Sequence[str]) -> dict[str, str]:
    """By key. A shared back is named after its component, and one card's after its front."""
    users = Counter(each.back.key for each in designs)
    if len(users) == 1:
        return dict.fromkeys(users, "back.png")
    names: dict[str, str] = {}
    shared = 0
    for each, front in zip(designs, fronts, strict=True):
        if users[each.back.key] == 1:
            names[each.back.key] = front.removesuffix(".png") + "-back.png"
        elif each.back.key not in names:
            stem = f"-{file_stem(each.piece.name)}" if each.piece.name else ""
            names[each.back.key] = f"back-{(shared := shared + 1)}{stem}.png"
    return names


def _as_text(words: str | None) -> str:
    return f"'{words}" if words and _FORMULA.match(words) else words or ""


def _draw(
    folder: Path, canvases: Mapping[Size, Size], upright: bool, wanted: Sequence[tuple[str, Face, bool]]
) -> int:
    for name, face, is_back in wanted:
        image = rasterise_on(face, DPI, canvas := canvases[face.size])
        if canvas == face.size:
            image = cut_to_shape(image, face)
        if upright and canvas.width > canvas.height:
            # A card is turned over about its long side, so its back must turn the other way.
            image = image.rotate(-90 if is_back else 90, expand=True)
        (folder / name).write_bytes(png(image, DPI))
    return len(wanted)
