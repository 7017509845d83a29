"""Each box's text is in the PDF within half a millimetre of its place."""

import numpy as np
import pytest

from tests.render.boxes.seen import MM

#: A capital H of the bundled text font, in times its size: the space at its sides, and above and below it
#: on a line of height 1. They are from the font's own tables.
SIDE, ABOVE, BELOW = 0.1, 0.146, 0.165
SIZE = 12 / MM
BOX = "x: 10mm, y: 15mm, width: 36mm, height: 30mm"


def places(width, height):
    """A box's keys, and the left, top, right and foot that they mean on a card of that size."""
    return {
        BOX: (10, 15, 46, 45),
        "x: 0.5in, y: 1/4in, width: 1.25in, height: 1in": (12.7, 6.35, 44.45, 31.75),
        "x: 1cm, y: 72pt, width: 3cm, height: 36pt": (10, 25.4, 40, 38.1),
        "x: 25%, y: 10%, width: 50%, height: 60%": (width / 4, height / 10, width * 0.75, height * 0.7),
        "x: 100% - 30mm, y: (100% - 20mm) / 2, width: 2 * 12mm, height: 20mm": (
            width - 30, height / 2 - 10, width - 6, height / 2 + 10,
        ),
        "x: 10mm, y: 15mm, padding: 5mm": (15, 20, width - 5, height - 5),
        f"{BOX}, padding: 2mm 6mm": (16, 17, 40, 43),
    }  # fmt: skip


def misses(card, box, align, valign, rotate=0):
    """How far the words are from where they belong, across and down, as they read."""
    turns = rotate // 90 % 4
    # The room on each side of the letters, from their own left clockwise.
    left, top, right, low = np.roll((np.array(card.edges()) - box) * (1, 1, -1, -1), -turns)
    left, right, top, low = left - SIDE * SIZE, right - SIDE * SIZE, top - ABOVE * SIZE, low - BELOW * SIZE
    across = {"left": left, "center": (left - right) / 2, "right": right}[align]
    return abs(across), abs({"top": top, "middle": (top - low) / 2, "bottom": low}[valign])


@pytest.mark.parametrize(("width", "height", "bleed"), [(60, 80, 0), (60, 80, 3), (88, 63, 0), (88, 63, 3)])
def test_text_is_within_half_a_millimetre_of_its_place_on_every_card_of_a_sheet(boxed, width, height, bleed):
    boxes = places(width, height)
    cases = [(keys, *corner, 0) for keys in boxes for corner in (("left", "top"), ("right", "bottom"))]
    cases += [(BOX, "center", valign, 0) for valign in ("top", "middle", "bottom")]
    cases += [(BOX, align, "middle", 0) for align in ("left", "right")]
    cases += [
        (BOX, *corner, turn) for turn in (90, 180, -90) for corner in (("left", "top"), ("center", "bottom"))
    ]
    layout = "[{{text: HHH, size: 12pt, line_height: 1, {}, align: {}, valign: {}, rotate: {}}}]"
    cards = boxed(
        {case: (layout.format(*case), "") for case in cases}, bleed=bleed, card_size=f"{width}x{height}mm"
    )
    off = {case: max(misses(card, boxes[case[0]], *case[1:])) for case, card in cards.items()}
    assert {case: miss for case, miss in off.items() if miss > 0.5} == {}
    assert {card.size() for card in cards.values()} == {12}


def test_a_slanted_box_turns_clockwise_about_its_middle(boxed):
    layout = f"[{{text: H    O, size: 12pt, line_height: 1, {BOX}, valign: middle, rotate: 30}}]"
    cards = boxed({"level": (layout.replace("rotate: 30", "rotate: 0"), ""), "slanted": (layout, "")})
    level, slanted = (np.reshape(card.edges("H"), (2, 2)).mean(axis=0) - (28, 30) for card in cards.values())
    assert complex(*slanted) == pytest.approx(complex(*level) * np.exp(1j * np.pi / 6), abs=0.5)
