"""What each of a box's keys draws."""

import math
import shutil
from pathlib import Path

import fontpkg_alegreya_sans
import pytest
from pytest import approx

from tests.render import paper

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
SQUARE = "x: 10mm, y: 10mm, width: 40mm, height: 40mm"
ROW = "x: 5mm, y: 10mm, width: 50mm, height: 6mm"
#: The share of its square that each shape covers.
SHARES = {
    "rectangle": 1,
    "circle": math.pi / 4,
    "hexagon": 0.65,
    "triangle": 0.5,
    "diamond": 0.5,
    "star": 0.39,
}
LONG = "one two three four five six seven eight nine ten eleven twelve"
BOXES = {
    **{shape: f"shape: {shape}, fill: f00, {SQUARE}" for shape in SHARES},
    "border": f"border: 2mm f00, {SQUARE}",
    "dashed": "shape: line, border: 1mm dashed f00, x: 10mm, y: 20mm, width: 40mm",
    "dotted": "shape: line, border: dotted f00 1mm, x: 10mm, y: 20mm, height: 40mm",
    "line": "shape: line, border: 1mm f00, x: 10mm, y: 20mm, width: 40mm",
    "radius": f"fill: f00, radius: 10mm, {SQUARE}",
    "opacity": f"fill: f00, opacity: 50%, {SQUARE}",
    "clear": f"fill: f00 50%, {SQUARE}",
    "rgb": f'fill: "rgb(255, 0, 0)", {SQUARE}',
    "fade": f"fill: f00 to 00f, {SQUARE}",
    "fade away": f"fill: f00 to transparent, {SQUARE}",
    "turned": "fill: f00, rotate: 45, x: 20mm, y: 30mm, width: 20mm, height: 20mm",
    "bleeds": "fill: f00, height: 20mm",
    "stops": "fill: f00, height: 20mm, bleed: false",
    "picture bleeds": "image: wide.png, height: 30mm",
    "cover": f"image: wide.png, {SQUARE}",
    "fit": f"image: wide.png, fit: fit, {SQUARE}",
    "stretch": f"image: wide.png, fit: stretch, focus: 0 0, {SQUARE}",
    "focus": f"image: wide.png, focus: 0 0.5, {SQUARE}",
    "round picture": f"image: wide.png, focus: top left, shape: circle, {SQUARE}",
    "own art": f'image: "{{{{ art }}}}", {SQUARE}',
    "words": f"text: HHH, size: 30pt, color: f00, {SQUARE}",
    "bold": f"text: HHH, size: 30pt, color: f00, bold: true, {SQUARE}",
    "italic": f"text: HHH, size: 30pt, color: f00, italic: true, {SQUARE}",
    "title": f"text: HHH, size: 30pt, font: Title, {SQUARE}",
    "font file": f"text: HHH, size: 30pt, font: own.ttf, {SQUARE}",
    "spaced": f"text: HHH, size: 30pt, letter_spacing: 2mm, {SQUARE}",
    "outline": f"text: HHH, size: 30pt, color: f00, outline: 2pt 00f, {SQUARE}",
    "lines": f'text: "H\\nT", size: 5mm, line_height: 2, {SQUARE}',
    "justified": f"text: {LONG}, align: justify, {SQUARE}",
    "shrunk": f"text: {LONG}, size: 30pt, {ROW}",
    "tiny": f"text: {LONG}, min_size: 3pt, x: 5mm, y: 10mm, width: 50mm, height: 2mm",
    "badge": f"text: H, shape: circle, fill: f00, {SQUARE}",
    "icon": f"icon: block, color: f00, padding: 5mm, {SQUARE}",
    "in text": f'text: "{{block}} {{circle}} {{health}}", size: 20pt, color: f00, {SQUARE}',
    "run": 'text: "HHHH {block}{block}{block}", size: 20pt, color: f00, x: 10mm, y: 10mm, width: 36mm',
    "named": f'text: "{{{{{{ cost }}}}}}", size: 20pt, color: f00, {SQUARE}',
    **{f"{n} hearts": f'icon: heart, color: f00, repeat: "{{{{ n }}}}", {ROW}' for n in (0, 1, 3, 7)},
    "gap": f"shape: rectangle, fill: f00, repeat: 3, size: 4mm, gap: 2mm, align: right, {ROW}",
    "column": "icon: block, color: f00, repeat: 4, x: 5mm, y: 5mm, width: 5mm, height: 50mm",
    "grid": f"icon: block, color: f00, repeat: 9, {SQUARE}",
    "pictures": f"image: wide.png, repeat: 4, {ROW}",
}
CELLS = {
    **{f"{n} hearts": f"n: {n}" for n in (0, 1, 3, 7)},
    "own art": "art: wide.png, art_focus: [1, 0.5]",
    "named": 'cost: "2, block, circle"',
}


@pytest.fixture(scope="module")
def cards(boxed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    paper.save_art(folder / "wide.png", (1000, 500), RED, right=BLUE)
    (folder / "block.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0z"/></svg>'
    )
    shutil.copy(next(Path(fontpkg_alegreya_sans.ROOT).rglob("*-ExtraBold.*")), folder / "own.ttf")
    cases = {name: (f"[{{{keys}}}]", CELLS.get(name, "")) for name, keys in BOXES.items()}
    cases["order"] = (f"[{{fill: f00, {SQUARE}}}, {{text: H, {SQUARE}}}, {{fill: 00f, height: 30mm}}]", "")
    defaults = "{defaults: {size: 20pt, color: f00}, boxes: [{text: H}, {text: T, size: 7pt, y: 30mm}]}"
    cases["defaults"] = (defaults, "")
    return boxed(cases, folder, bleed=3, icons="{block: block.svg}", fields="{n: int, cost: text}")


@pytest.mark.parametrize("shape", SHARES)
def test_a_shape_fills_its_box(cards, shape):
    left, _, right, _ = cards[shape].extent("red")
    assert (left, right) == approx((10, 50), abs=0.5)
    assert cards[shape].area("red") / 1600 == approx(SHARES[shape], abs=0.02)


def test_a_border_lies_inside_the_edge_and_a_radius_rounds_the_corners(cards):
    assert cards["border"].extent("red") == approx((10, 10, 50, 50), abs=0.3)
    assert [cards["border"].at(x, 30) for x in (11.5, 12.5)] == [RED, WHITE]
    assert cards["radius"].area("red") == approx(1600 - (4 - math.pi) * 100, rel=0.01)


def test_a_line_is_solid_dashed_or_dotted(cards):
    assert cards["line"].extent("red") == approx((9.5, 19.5, 50.5, 20.5), abs=0.3)
    assert [cards[name].runs("red") for name in ("line", "dashed", "dotted")] == [(1, 1), (7, 1), (1, 20)]


def test_fills_can_be_seen_through_and_can_fade(cards):
    assert cards["rgb"].at(30, 30) == RED
    for name in ("opacity", "clear", "fade away"):
        assert cards[name].at(30, 30) == approx((255, 128, 128), abs=6)
    assert [*cards["fade"].at(30, 10.3), *cards["fade"].at(30, 49.7)] == approx([*RED, *BLUE], abs=6)
    assert cards["fade away"].at(30, 49.7) == approx(WHITE, abs=6)


def test_a_shape_turns_about_its_middle(cards):
    assert cards["turned"].extent("red") == approx((15.9, 25.9, 44.1, 54.1), abs=0.4)


def test_later_boxes_cover_earlier_ones(cards):
    assert (cards["order"].at(30, 20), cards["order"].at(30, 40)) == (BLUE, RED)
    assert cards["order"].area("black") == 0


def test_what_meets_the_cut_is_carried_into_the_bleed_unless_it_says_not(cards):
    outside = [(-2.5, 10), (10, -2.5), (-2.5, -2.5)]
    for name, color in (("bleeds", RED), ("picture bleeds", RED), ("stops", WHITE)):
        assert [cards[name].at(*point) for point in outside] == [approx(color, abs=4)] * 3
    assert cards["bleeds"].extent("red") == cards["stops"].extent("red") == approx((0, 0, 60, 20), abs=0.3)
    assert cards["picture bleeds"].extent("blue") == approx((30, 0, 60, 30), abs=0.4)


@pytest.mark.parametrize(
    ("name", "color", "extent"),
    [
        ("cover", "red", (10, 10, 30, 50)),
        ("fit", "red", (10, 20, 30, 40)),
        ("stretch", "red", (10, 10, 30, 50)),
        ("focus", "red", (10, 10, 50, 50)),
        ("own art", "blue", (10, 10, 50, 50)),
    ],
)
def test_a_picture_is_fitted_and_cropped_as_asked(cards, name, color, extent):
    assert cards[name].extent(color) == approx(extent, abs=0.5)


def test_a_picture_can_be_cut_round(cards):
    assert cards["round picture"].area("red") == approx(math.pi * 400, rel=0.02)


def test_letters_have_their_size_colour_weight_and_slant(cards):
    usual = cards["words"]
    assert (usual.size(), cards["justified"].size()) == (30, 9)
    assert usual.extent("red") == approx(usual.edges(), abs=0.3)
    assert cards["bold"].area("red") > 1.3 * usual.area("red")
    tops = [
        card.pixels[round(6 * (card.edges()[1] + 0.5)), :, 1].argmin() for card in (usual, cards["italic"])
    ]
    assert tops[1] > tops[0] + 2


def test_a_font_is_the_decks_or_a_file(cards):
    usual, title, own = (cards[name].edges() for name in ("words", "title", "font file"))
    assert own == approx(title, abs=0.1) and own != approx(usual, abs=0.3)


def test_letters_and_lines_are_spaced_as_asked(cards):
    assert cards["spaced"].edges()[2] - cards["words"].edges()[2] == approx(4, abs=0.1)
    assert cards["lines"].edges("T")[1] - cards["lines"].edges("H")[1] == approx(10, abs=0.1)
    assert cards["justified"].edges()[::2] == approx((10, 50), abs=0.4)


def test_an_outline_goes_round_the_letters_and_leaves_them_whole(cards):
    left, top, right, low = cards["words"].extent("red")
    outer = cards["outline"].extent("blue")
    assert outer[0] < left and outer[1] < top and outer[2] > right and outer[3] > low
    assert cards["outline"].area("red") == approx(cards["words"].area("red"), rel=0.15)


def test_text_shrinks_to_fit_as_far_as_its_min_size(cards):
    left, top, right, low = cards["shrunk"].edges()
    assert left > 5 and top > 10 and right < 55 and low < 16
    assert cards["shrunk"].text == cards["tiny"].text == LONG
    assert 3 < cards["tiny"].size() < 6 < cards["shrunk"].size() < 8


def test_words_on_a_shape_are_in_its_middle(cards):
    left, top, right, low = cards["badge"].edges()
    assert ((left + right) / 2, (top + low) / 2) == approx((30, 30), abs=0.5)


def test_defaults_are_for_boxes_that_do_not_say(cards):
    card = cards["defaults"]
    assert (card.size("H"), card.size("T"), card.area("black")) == (20, 7, 0)


def test_icons_take_the_colour_and_the_size_of_their_box_or_text(cards):
    assert cards["icon"].extent("red") == approx((15, 15, 45, 45), abs=0.3)
    _, top, _, low = cards["in text"].extent("red")
    assert (cards["in text"].text, cards["in text"].runs("red")) == ("", (3, 1))
    assert low - top == approx(1.1 * 20 * 25.4 / 72, abs=0.4)


def test_icons_side_by_side_go_to_the_next_line_together(cards):
    card = cards["run"]
    assert card.extent("red")[2] == approx(10 + 3 * 1.1 * 20 * 25.4 / 72, abs=0.4)


def test_a_cell_can_name_icons_shapes_and_a_number(cards):
    assert (cards["named"].text, cards["named"].runs("red")) == ("2", (3, 1))


@pytest.mark.parametrize("number", [0, 1, 3, 7])
def test_a_cell_says_how_many_icons(cards, number):
    card = cards[f"{number} hearts"]
    assert card.runs("red")[0] == number
    assert card.area("red") == approx(number * cards["1 hearts"].area("red"), rel=0.05)


def test_repeats_stand_in_a_row_a_column_or_as_many_rows_as_keep_them_largest(cards):
    assert [cards[name].runs("red") for name in ("gap", "column", "grid", "pictures")] == [
        (3, 1), (1, 4), (3, 3), (4, 1),
    ]  # fmt: skip
    assert cards["gap"].extent("red") == approx((39, 11, 55, 15), abs=0.3)
    assert cards["grid"].extent("red") == approx((10, 10, 50, 50), abs=0.3)


def test_low_ink_leaves_lines_on_white_and_turns_pale_words_dark(boxed):
    layout = f"[{{fill: 00f}}, {{fill: f00, {SQUARE}}}, {{text: HHH, size: 30pt, color: white, {SQUARE}}}]"
    card = boxed({"card": (layout, "")}, theme="low-ink")["card"]
    assert (card.at(5, 5), card.at(30, 40)) == (WHITE, WHITE)
    assert card.extent("black") == approx(card.edges(), abs=0.3)
    assert card.pixels[6 * 40, 6 * 9 : 6 * 11, 1].min() < 200
