"""The instructions beside a box: its legend, its steps, and the bars that check the printer's scale."""

from cardforge.model.sizes import INCH, MM, Size
from cardforge.render.color import BLACK
from cardforge.render.tuck_box.canvas import Canvas, Spot
from cardforge.render.tuck_box.labels import Label
from cardforge.render.tuck_box.net import Panel, TuckBox
from cardforge.render.tuck_box.sheets import Area
from cardforge.render.vector.paths import Point, line

#: The lengths of a fold line's dashes and gaps.
DASH, DASH_GAP = 3.0, 2.5

_RULER, _LEGEND = 10 * MM, 5 * MM
_NO_BREAK = "\xa0"
_GLUING = {
    1: "Glue the flap inside the far side, to make a tube.",
    2: "Glue each piece’s flap inside the other’s side, to make a tube. Keep the names the same way up.",
}


def guide(area: Area, box: TuckBox, pieces: int, contents: str) -> list[Canvas]:
    x, y, width, height = area
    if height > width:
        ruler = Spot(x + width - _RULER / 2, y + min(height, 4.2 * INCH) / 2, 90)
        width -= _RULER
    else:
        ruler = Spot(x + 2.1 * INCH, y + height - _RULER / 2)
        height -= _RULER
    canvas = Canvas(Spot(x + width / 2, y + height / 2), Size(width, height))
    _legend(canvas)
    steps = (
        f"Print on card about {box.stock / MM:.2g}\xa0mm thick, at 100% (actual size). Measure the ruler.",
        "Score the dashed lines with a blunt knife and a straight edge.",
        "Cut along the solid line, and fold each score with the print outside.",
        _GLUING[pieces],
        "At the bottom, fold in the two dust flaps and tuck in the lid. A dab of glue keeps it shut.",
        "Put in the cards, and close the top in the same way, behind the thumb notch.",
    )
    apart = "\n\n" if height > 70 * MM else "\n"
    words = apart.join(
        (
            f"**For {contents}.** Inside: {str(box.inside).replace(' ', _NO_BREAK)}.",
            *(f"**Step {at}.** {step}" for at, step in enumerate(steps, 1)),
        )
    )
    label = Label(words, Size(width - MM, height - _LEGEND), 8.5, rich=True, align="left", valign="top")
    canvas.write(label, y=_LEGEND / 2)
    return [canvas, _ruler(ruler)]


def glue_flap(panel: Panel, origin: Point) -> Canvas:
    """Its bar checks the scale of a sheet that has no ruler."""
    size = Size(panel.height, panel.width)
    canvas = Canvas(
        Spot(origin[0] + panel.x + panel.width / 2, origin[1] + panel.y + panel.height / 2, 90), size
    )
    long = min(50, 10 * int(size.width * 0.9 / (10 * MM)))
    end, low = long * MM / 2, size.height / 2 - MM
    canvas.pen.stroke(line((-end, low - MM), (-end, low), (end, low), (end, low - MM)), BLACK, 0.4)
    words = Label(f"Glue here · {long} mm", Size(size.width, size.height - 2.5 * MM), 6.5, shorter=("Glue",))
    canvas.write(words)
    return canvas


def _legend(canvas: Canvas) -> None:
    left, y = -canvas.size.width / 2 + MM / 2, (_LEGEND - canvas.size.height) / 2 - MM / 2
    sample, word = 6.5 * MM, 8 * MM
    for name in ("Cut", "Fold"):
        path = line((left, y), (left + sample, y))
        if name == "Cut":
            canvas.pen.stroke(path, BLACK, 0.6)
        else:
            canvas.pen.beads(path, BLACK, 0.6, DASH_GAP, DASH)
        canvas.write(Label(name, Size(word, _LEGEND), 8.5, align="left"), left + sample + MM + word / 2, y)
        left += sample + word + MM


def _ruler(spot: Spot) -> Canvas:
    """Millimetres on one edge of a line, and inches on the other."""
    canvas, start = Canvas(spot, Size(4.2 * INCH, _RULER)), -2 * INCH
    path = line((start, 0), (-start, 0))
    for words, side, step, steps in (("100 mm", -1, 10 * MM, 10), ("4 in", 1, INCH, 4)):
        for at in range(steps + 1):
            tall = 3 * MM if at in (0, steps) else 1.2 * MM
            path += line((start + at * step, 0), (start + at * step, side * tall))
        label = Label(words, Size(14 * MM, 3.4 * MM), 7, align="right")
        canvas.write(label, start + steps * step - 7.8 * MM, side * 2.9 * MM)
    canvas.pen.stroke(path, BLACK, 0.4)
    return canvas
