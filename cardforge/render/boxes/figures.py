"""A box's fill and border, as shapes for the pen and, where they let what is under them show, as elements."""

import io
from base64 import b64encode
from collections.abc import Iterator
from functools import lru_cache

from cardforge.model.colors import Rgb
from cardforge.model.layouts.components import Piece
from cardforge.model.layouts.placing import Placed
from cardforge.model.layouts.repeats import Cell, cell_of, cells
from cardforge.render.boxes.pictures import bleeding
from cardforge.render.color import Color
from cardforge.render.drawings import urls
from cardforge.render.drawings.shapes import Shape, details

_ROWS = 128


def figures(box: Placed, piece: Piece, bleed: float, low_ink: bool) -> Iterator[str | Shape]:
    """The shapes are opaque, so that a run of them can be one drawing."""
    name = box.shape or "rectangle"
    beyond = bleeding(box, piece.size, bleed)
    if name != "rectangle":
        beyond = (min(beyond),) * 4 if name == piece.shape else (0, 0, 0, 0)
    border = (round(box.border.width, 2), hex_of(box.border.color), box.border.style) if box.border else None
    fill = tuple(hex_of(paint.color) for paint in box.fill)
    if low_ink and (all(beyond) or name == "rectangle"):
        # A line along the cut would print on some cards and not on others.
        box = box.grown(*(side and side + 1 + box.radius for side in beyond))
        border, beyond = None if all(beyond) else border, (0, 0, 0, 0)
    shares = {paint.opacity * box.opacity for paint in box.fill}
    for cell in cells(box) if box.repeat is not None else [cell_of(box)]:
        x, y, width, height, radius = (round(each, 2) for each in (*cell, box.radius))
        shape = Shape(name, x, y, width, height, fill, border, radius, box.rotate, beyond)
        if shares - {box.opacity}:
            yield _fade(box, shape) if len(shares) > 1 else drawing((shape._replace(border=None),), *shares)
            shape = shape._replace(fill=())
        if shape.fill or shape.border:
            yield shape if box.opacity == 1 else drawing((shape,), box.opacity)


@lru_cache(maxsize=1024)
def drawing(shapes: tuple[Shape, ...], opacity: float = 1) -> str:
    clear = f' style="opacity:{opacity:g}"' if opacity < 1 else ""
    return f'<img class="shapes" src="{urls.SCHEME}shapes/0/{details(shapes)}"{clear}>'


def _fade(box: Placed, shape: Shape) -> str:
    """A rectangle that fades away. The pen has only flat colour, so this is a picture."""
    left, top, right, low = shape.beyond
    cell = Cell(shape.x - left, shape.y - top, shape.width + left + right, shape.height + top + low)
    rows = ((cell.height * at / (_ROWS - 1) - top) / max(shape.height, 0.01) for at in range(_ROWS))
    start, end = ((*paint.color, paint.opacity) for paint in box.fill)
    pixels = bytes(
        round(255 * (first + (last - first) * min(max(down, 0), 1)))
        for down in rows
        for first, last in zip(start, end, strict=True)
    )
    rounded = f";border-radius:{shape.radius}pt" if shape.radius and not any(shape.beyond) else ""
    return f'<img src="data:image/png;base64,{_column(pixels)}" style="{position(box, cell)}{rounded}">'


def _column(pixels: bytes) -> str:
    from PIL import Image

    # Saved PDFs hold a hash of this, and compressors differ.
    Image.frombytes("RGBA", (1, _ROWS), pixels).save(saved := io.BytesIO(), "PNG", compress_level=0)
    return b64encode(saved.getvalue()).decode()


def position(box: Placed, cell: Cell) -> str:
    """The style of an element that is the box, or one of its repeats."""
    style = f"left:{cell.x:.2f}pt;top:{cell.y:.2f}pt;width:{cell.width:.2f}pt;height:{cell.height:.2f}pt"
    style += f";transform:rotate({box.rotate:g}deg)" if box.rotate else ""
    return style + (f";opacity:{box.opacity:g}" if box.opacity < 1 else "")


def hex_of(color: Rgb) -> str:
    return str(Color(*color))
