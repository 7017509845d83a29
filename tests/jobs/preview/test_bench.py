"""Measuring a card in a browser: its boxes, the rulers, and the trim and safe lines."""

import re

import pytest
from playwright.sync_api import expect

from tests.jobs.preview.previews import (
    BOXES,
    enlarge,
    expect_loaded,
    moved,
)

BLEED = 3.175


def on_screen(page, x, y, size=(63.5, 88.9)):
    """Where a point of the enlarged card is, judged by its picture and not by what is drawn over it."""
    picture = page.locator("#large").bounding_box()
    scale = picture["width"] / (size[0] + 2 * BLEED)
    return picture["x"] + (x + BLEED) * scale, picture["y"] + (y + BLEED) * scale


def corners(shape):
    """Of its path, without the thickness of its line."""
    return shape.evaluate(
        """shape => {
            const {x, y, width, height} = shape.getBBox();
            const ends = [[x, y], [x + width, y + height]].map((at) => new DOMPoint(...at));
            const seen = ends.map((end) => end.matrixTransform(shape.getScreenCTM()));
            return seen.flatMap((end) => [end.x, end.y]);
        }"""
    )


def around(page, left, top, right, low, size=(63.5, 88.9)):
    return pytest.approx([*on_screen(page, left, top, size), *on_screen(page, right, low, size)], abs=1)


def test_the_box_under_the_pointer_is_outlined_named_and_placed(site):
    turned = {"name": "<b>spine", "fill": "red", "x": "10mm", "y": "28mm", "width": "30mm", "height": "4mm"}
    page = site.open("Ash", layouts={"mine": {"boxes": [*BOXES, {**turned, "rotate": 45}]}})
    tip, small = page.locator("#tip"), page.get_by_alt_text("Ash").bounding_box()
    page.mouse.move(small["x"] + small["width"] / 2, small["y"] + small["height"] * 8 / 88.9)
    expect(tip).to_have_text("title x: 5mm, y: 4mm, width: 50mm, height: 8mm")
    assert corners(page.locator("#hover .lit"))[0] == pytest.approx(
        small["x"] + small["width"] * 5 / 63.5, abs=1
    )
    enlarge(page, "Ash")
    page.mouse.move(*on_screen(page, 30, 8))
    expect(page.locator("#read-pointer")).to_have_text("x: 30mm, y: 8mm")
    assert corners(page.locator("#overlay .lit")) == around(page, 5, 4, 55, 12)
    assert tip.bounding_box()["y"] > on_screen(page, 30, 12)[1]
    expect(page.locator("#boxes .lit")).to_contain_text(re.compile(r"title.*deck\.yaml:\d+"))
    page.mouse.move(*on_screen(page, 33, 38))
    expect(tip).to_have_text("<b>spine x: 10mm, y: 28mm, width: 30mm, height: 4mm, rotate: 45")
    page.mouse.move(*on_screen(page, 33, 22))
    expect(tip).to_contain_text("ground")
    page.get_by_label("Unit").select_option("%")
    page.mouse.move(*on_screen(page, 30, 8))
    expect(tip).to_have_text("title x: 7.9%, y: 4.5%, width: 78.7%, height: 9%")


def test_a_clicked_box_stays_outlined_through_a_save_and_a_drag_measures(site):
    page = site.open("Ash")
    enlarge(page, "Ash")
    page.mouse.click(*on_screen(page, 30, 8))
    page.mouse.move(0, 0)
    site.save("Ash", layouts=moved(20))
    expect(page.locator("#read-place")).to_have_text("x: 5mm, y: 20mm, width: 50mm, height: 8mm")
    assert corners(page.locator("#overlay .held")) == around(page, 5, 20, 55, 28)
    page.mouse.move(*on_screen(page, 40, 70))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 10, 45.5))
    page.mouse.up()
    expect(page.locator("#read-place")).to_have_text("x: 10mm, y: 45.5mm, width: 30mm, height: 24.5mm")


def test_rulers_and_trim_and_safe_lines_fit_every_shape_and_a_back(site):
    sizes = {"Wide": (88, 63), "Coin": (20, 20), "Tile": (40, 40)}
    shapes = {"Wide": "rectangle", "Coin": "circle", "Tile": "hexagon"}
    components = {
        name: {"where": {"name": name}, "card_size": f"{wide}x{tall}mm", "shape": shapes[name]}
        for name, (wide, tall) in sizes.items()
    }
    page = site.open({"name": "Wide", "back": "Answer"}, "Coin", "Tile", components=components)
    for name in ("Wide", "Back of Wide", "Coin", "Tile"):
        wide, tall = size = sizes[piece := name.split()[-1]]
        enlarge(page, name)
        # A hexagon that lies on a side is not as high as its square, and its corners come in further.
        spare, inset = (20 - 10 * 3**0.5, BLEED * 2 / 3**0.5) if piece == "Tile" else (0, BLEED)
        trim, safe = page.locator("#overlay .trim"), page.locator("#overlay .safe")
        assert corners(trim) == around(page, 0, spare, wide, tall - spare, size)
        assert corners(safe) == around(page, inset, spare + BLEED, wide - inset, tall - spare - BLEED, size)
        holds = "(line, at) => at.map((each) => line.isPointInFill(new DOMPoint(...each)))"
        inside = trim.evaluate(holds, [[1, spare + 1], [wide * 0.27, spare + 0.2]])
        assert inside == [piece == "Wide", piece != "Coin"]
        across, down = (corners(page.locator(f".{way} text:text-is('10')")) for way in ("across", "down"))
        middles = ((across[0] + across[2]) / 2, (down[1] + down[3]) / 2)
        assert middles == pytest.approx(on_screen(page, 10, 10, size), abs=2)
        expect_loaded(page.locator("#large"))
        shape = page.locator("#large").evaluate("image => image.naturalWidth / image.naturalHeight")
        assert shape == pytest.approx((wide + 2 * BLEED) / (tall + 2 * BLEED), abs=0.01)
        page.keyboard.press("Escape")
    enlarge(page, "Coin")
    page.get_by_label("Trim and safe lines").uncheck()
    expect(page.locator("#overlay .trim, #overlay .safe")).to_have_count(0)


def test_boxes_with_one_name_or_none_are_told_apart(site):
    nameless = {"text": "{{ type }}", "x": "5mm", "y": "75mm", "height": "8mm"}
    page = site.open("Ash", layouts={"mine": {"boxes": [BOXES[1], {**BOXES[1], "y": "50mm"}, nameless]}})
    enlarge(page, "Ash")
    expect(page.locator("#boxes b")).to_have_text(["title", "title (2)", "box 3 (type)"])
    page.locator("#boxes button").nth(1).click()
    assert corners(page.locator("#overlay .held")) == around(page, 5, 50, 55, 58)


def test_a_nameless_box_that_is_turned_a_quarter_has_its_written_place_and_is_followed(site):
    spine = {"text": "{{ type }}", "x": "4mm", "y": "14mm", "width": "6mm", "height": "35mm", "rotate": -90}
    page = site.open("Ash", layouts={"mine": {"boxes": [spine]}})
    enlarge(page, "Ash")
    page.mouse.click(*on_screen(page, 7, 16))
    site.save("Ash", layouts={"mine": {"boxes": [*BOXES, spine]}})
    expect(page.locator("#read-name")).to_have_text("box 4 (type)")
    expect(page.locator("#read-place")).to_have_text("x: 4mm, y: 14mm, width: 6mm, height: 35mm, rotate: -90")
    assert corners(page.locator("#overlay .held")) == around(page, 4, 14, 10, 49)
