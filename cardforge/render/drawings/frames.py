"""The default card's frame, panel, pennant and seal. Each fills its box, in poker-card points."""

import math
from dataclasses import replace

from cardforge.render.color import BLACK
from cardforge.render.drawings.icons import icon
from cardforge.render.theme import Livery, Shape
from cardforge.render.vector.paths import box, chamfered, circle, diamond, line, petal, polygon, star
from cardforge.render.vector.pen import Pen

_WEAVES: dict[Shape, tuple[str, float, float]] = {
    "arch": (petal(-4.5, 4.5, 4.2) + line((0, 2), (0, -2)) + circle(4, 5, 0.4), 8, 10),
    "gable": (line((-4, 2), (0, -2), (4, 2)), 8, 4),
    "slab": (
        line((-3, -3), (0, -3)) + line((-3, -1), (0, -1)) + line((2, 1), (2, 4)) + line((4, 1), (4, 4)),
        8,
        8,
    ),
    "disc": (star(4, 3, 0.8) + circle(4.5, 4.5, 0.3), 9, 9),
}


def ground(pen: Pen, wide: float, tall: float, livery: Livery, art_top: float) -> None:
    """Patterned all over, with no line near the edge to show up a crooked cut."""
    if pen.outline:
        return
    pen.solid(box(0, 0, wide, tall), livery.frame)
    tile, across, down = _WEAVES[livery.shape]
    columns, rows = math.ceil(wide / 2 / across), math.ceil(tall / down) + 2
    # The pattern is anchored at the top centre of the art, so that the window's corners carry it on.
    with (
        pen.inside(box(0, 0, wide, tall)),
        pen.at(wide / 2 - columns * across, art_top % down - down),
        pen.row(rows, 0, down),
    ):
        pen.stroke(_shifted(tile, 2 * columns + 1, across), livery.weave, 0.7)


def _shifted(tile: str, times: int, across: float) -> str:
    """A row of tiles as one path, which readers and printers paint much faster than many."""
    parts = []
    for at in range(times):
        is_x = True
        for word in tile.split():
            if word.isalpha():
                parts.append(word)
            else:
                parts.append(f"{float(word) + at * across:.2f}" if is_x else word)
                is_x = not is_x
    return " ".join(parts) + " "


def window(pen: Pen, wide: float, tall: float, livery: Livery, whole: bool = False) -> None:
    """Laid over a designer's art: it hides the corners, and so gives each type its own outline."""
    if whole:
        livery = replace(livery, shape="slab")
    corners = box(-0.6, -0.6, wide + 1.2, tall + 1.2) + opening(livery.shape, wide, tall, 0)
    with pen.inside(corners, even_odd=True), pen.at(-1, -1):
        pen.solid(box(0, 0, wide + 2, tall + 2), livery.frame)
        ground(pen, wide + 2, tall + 2, livery, 1)
    surround(pen, wide, tall, livery)


def surround(pen: Pen, wide: float, tall: float, livery: Livery) -> None:
    outline = opening(livery.shape, wide, tall, 0)
    if not pen.outline:
        pen.stroke(outline, livery.plate, 3.2)
    pen.stroke(outline, livery.metal, 1.2)
    pen.stroke(opening(livery.shape, wide, tall, 3.2), livery.metal, 0.35)


def opening(shape: Shape, wide: float, tall: float, inset: float) -> str:
    left, right, top, low, middle = inset, wide - inset, inset, tall - inset, wide / 2
    rise = min(tall * 0.42, wide * 0.34)
    if shape == "arch":
        return (
            f"{left} {low:.2f} m {left} {rise:.2f} l {left} {top + rise * 0.3:.2f} {middle * 0.45:.2f} {top} "
            f"{middle:.2f} {top} c {middle * 1.55:.2f} {top} {right:.2f} {top + rise * 0.3:.2f} "
            f"{right:.2f} {rise:.2f} c {right:.2f} {low:.2f} l h "
        )
    if shape == "gable":
        eave = rise * 0.7 + inset * 0.5
        half = [(left, low), (left, eave), (middle * 0.62, top), (middle, top)]
        return polygon(*half, *((wide - x, y) for x, y in half[::-1]))
    if shape == "slab":
        return box(left, top, right - left, low - top)
    return (
        circle(middle, tall / 2, middle - inset, tall / 2 - inset)
        if tall > wide
        else _lens(wide, tall, inset)
    )


def _lens(wide: float, tall: float, inset: float) -> str:
    """A box with round ends."""
    radius, middle = tall / 2 - inset, tall / 2
    left, right, bow = middle, wide - middle, radius * 0.5523
    top, low = middle - radius, middle + radius
    numbers = (
        (left, top, "m", right, top, "l"),
        (right + bow, top, right + radius, middle - bow, right + radius, middle, "c"),
        (right + radius, middle + bow, right + bow, low, right, low, "c", left, low, "l"),
        (left - bow, low, left - radius, middle + bow, left - radius, middle, "c"),
        (left - radius, middle - bow, left - bow, top, left, top, "c h"),
    )
    return " ".join(part if isinstance(part, str) else f"{part:.2f}" for row in numbers for part in row) + " "


def _plate(pen: Pen, wide: float, tall: float, livery: Livery) -> None:
    def outline(inset: float) -> str:
        half = [(7 + inset * 0.5, inset), (inset * 1.2, tall / 2), (7 + inset * 0.5, tall - inset)]
        return polygon(*half, *((wide - x, y) for x, y in half[::-1]))

    if not pen.outline:
        with pen.at(0, 1.2):
            pen.solid(outline(0), livery.paper.mix(BLACK, 0.3))
    pen.fill(outline(0), livery.plate, livery.metal, 0.9)
    pen.stroke(outline(2), livery.plate.mix(livery.metal, 0.4), 0.35)
    for x in (6.6, wide - 6.6):
        pen.solid(diamond(x, tall / 2, 1.4, 2.1), livery.metal)


def panel(pen: Pen, wide: float, tall: float, livery: Livery) -> None:
    pen.fill(chamfered(0, 0, wide, tall, 4), livery.paper, livery.trim, 0.9)
    if not pen.outline:
        pen.stroke(chamfered(2, 2, wide - 4, tall - 4, 3), livery.paper.mix(livery.accent, 0.28), 0.35)
    with pen.at(-2.5, -11):
        _plate(pen, wide + 5, 22, livery)


def pennant(pen: Pen, wide: float, tall: float, livery: Livery, *stats: str) -> None:
    """It hangs from above the card's edge, so that no cut can miss it."""

    def outline(inset: float) -> str:
        half = [(inset, -60.0), (inset, tall - 7 - inset * 0.5), (wide / 2, tall - inset * 1.1)]
        return polygon(*half, *((wide - x, y) for x, y in half[1::-1]))

    pen.fill(outline(0), livery.plate, livery.metal, 0.9)
    pen.stroke(outline(1.9), livery.plate.mix(livery.metal, 0.4), 0.35)
    for above, stat in enumerate(reversed(stats), 1):
        with pen.at(wide / 2, tall - 1.6 - 26 * above, 0.43):
            icon(pen, stat, livery.metal)


def seal(pen: Pen, wide: float, tall: float, livery: Livery) -> None:
    with pen.at(wide / 2, tall / 2, min(wide, tall) / 22):
        pen.fill(star(16, 11, 9.8), livery.metal)
        pen.fill(circle(0, 0, 9), livery.plate)
        with pen.at(scale=0.6):
            icon(pen, livery.shape, livery.metal)


PIECES = {piece.__name__: piece for piece in (window, panel, pennant, seal)}
