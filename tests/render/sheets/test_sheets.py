import itertools

import numpy as np
import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cardforge.model.findings import UsageError
from cardforge.model.sizes import CARD_SIZES, MM, PAPERS, Size
from cardforge.render.sheets.grid import plan
from tests.render import paper

BLEED = ("--bleed", "0.125in")


def orcs(copies):
    return {"name": "Orc", "copies": copies}


@pytest.mark.parametrize(("name", "size"), [("letter", (612, 792)), ("a4", (595.3, 841.9))])
def test_nine_poker_cards_fill_a_sheet_at_true_size_with_no_blank_page_after(write_deck, printed, name, size):
    pdf = printed(write_deck(orcs(9)), "--paper", name)
    assert paper.page_sizes(pdf) == [size]
    assert [(card.width, card.height) for card in paper.placed(pdf)] == [(180, 252)] * 9


def test_every_copy_is_printed_as_text_and_nothing_else_is(write_deck, printed):
    pdf = printed(write_deck(orcs(8), {"name": "Elf", "copies": 3}, {"name": "Imp", "copies": 0}))
    assert paper.texts(pdf) == [
        " ".join(["Orc Material"] * 8 + ["Elf Material"]),
        "Elf Material Elf Material",
    ]


@pytest.mark.parametrize(("name", "fit"), [("letter", 6), ("a4", 8)])
def test_with_bleed_the_sheet_turns_to_hold_more(write_deck, printed, name, fit):
    pdf = printed(write_deck(orcs(9)), "--paper", name, *BLEED)
    width, height = paper.page_sizes(pdf)[0]
    assert width > height
    assert [(card.width, card.height) for card in paper.placed(pdf, bleed=9)] == [(180, 252)] * fit


@pytest.mark.parametrize(("bleed", "points"), [("3mm", 3 * MM), ("0.25in", 18)])
def test_the_picture_runs_to_the_edge_of_the_bleed_and_no_further(write_deck, printed, bleed, points):
    pdf = printed(write_deck({"name": "Orc", "type": "veve"}), "--bleed", bleed)
    (card,), sheet = paper.placed(pdf, bleed=points), paper.picture(pdf)
    assert max(sheet.getpixel((card.x - points + 1.5, card.y + 100))) < 90
    assert sheet.getpixel((card.x - points - 2, card.y + 100)) == (255, 255, 255)


@pytest.mark.parametrize("size", [*CARD_SIZES, "70x100mm"])
def test_each_size_prints_true(write_deck, printed, size):
    card = {"name": "Orc", "growth": 12, "ubiquity": 3, "health": "2D8", "attack": "1D6", "text": "Roar."}
    (cut,) = paper.placed(printed(write_deck(card, card_size=size)))
    assert (cut.width, cut.height) == pytest.approx(CARD_SIZES.get(size, (70 * MM, 100 * MM)), abs=0.01)
    assert "Roar." in cut.text


@given(
    st.sampled_from(list(PAPERS.values())),
    st.builds(Size, st.floats(72, 400), st.floats(72, 400)),
    st.floats(0, 18),
    st.sampled_from(["none", "long-edge", "short-edge", "fold"]),
)
def test_cards_never_overlap_and_keep_clear_of_the_edge(page, card, bleed, backs):
    try:
        grid = plan(page, card, bleed, backs)
    except UsageError:
        assert backs == "fold"
        return
    slots = [grid.front(place) for place in range(grid.capacity)]
    slots += [grid.back(place) for place in range(grid.capacity) if grid.folded]
    for slot in slots:
        assert slot.x - bleed >= 17.9 and slot.x + card.width + bleed <= grid.page.width - 17.9
        assert slot.y - bleed >= 17.9 and slot.y + card.height + bleed <= grid.page.height - 17.9
    wide, tall = card.grown(bleed - 0.01)
    assert all(abs(a.x - b.x) >= wide or abs(a.y - b.y) >= tall for a, b in itertools.combinations(slots, 2))


def test_a_card_too_large_for_the_paper_is_refused_not_scaled(write_deck, refused):
    assert "does not fit" in refused("print", write_deck("Orc"), "--card-size", "9x12in", status=2)


@pytest.mark.parametrize("edge", ["long-edge", "short-edge"])
@pytest.mark.parametrize("bleed", [0, 9])
def test_each_back_lies_behind_a_front_even_on_a_part_filled_sheet(write_deck, printed, edge, bleed):
    pdf = printed(write_deck(orcs(11)), "--backs", edge, "--bleed", f"{bleed}pt")
    sizes = paper.page_sizes(pdf)
    assert len(sizes) == 4
    width, height = sizes[0]
    turns_sideways = (edge == "long-edge") == (height > width)
    for page in (0, 2):
        fronts, backs = paper.placed(pdf, page, bleed), paper.placed(pdf, page + 1, bleed)
        through = [(width - b.x - 180, b.y) if turns_sideways else (b.x, height - b.y - 252) for b in backs]
        assert sorted(through) == sorted((front.x, front.y) for front in fronts)
        assert {(back.upside_down, back.text) for back in backs} == {(not turns_sideways, "")}


def test_an_offset_moves_the_backs_and_leaves_the_fronts(write_deck, printed):
    deck = write_deck(orcs(2))
    plain = printed(deck, "--backs", "long-edge", name="plain.pdf")
    moved = printed(deck, "--backs", "long-edge", "--offset", "2mm,-1mm")
    assert paper.placed(moved) == paper.placed(plain)
    for before, after in zip(paper.placed(plain, 1), paper.placed(moved, 1), strict=True):
        assert (after.x - before.x, after.y - before.y) == pytest.approx((2 * MM, -MM), abs=0.01)


def test_all_the_fronts_can_come_before_all_the_backs(write_deck, printed):
    pdf = printed(write_deck(orcs(11)), "--backs", "long-edge", "--fronts-first")
    assert [bool(words) for words in paper.texts(pdf)] == [True, True, False, False]
    assert [len(paper.placed(pdf, page)) for page in range(4)] == [9, 2, 9, 2]


@pytest.mark.parametrize("size", ["poker", "tarot"])
def test_folding_lays_each_back_on_its_front(write_deck, printed, size):
    pdf = printed(write_deck(orcs(2), card_size=size), "--backs", "fold")
    ((width, height),), cards = paper.page_sizes(pdf), paper.placed(pdf)
    folded = [
        (card.x, height - card.y - card.height) if card.upside_down else (width - card.x - card.width, card.y)
        for card in cards
        if not card.text
    ]
    assert sorted(folded) == sorted((card.x, card.y) for card in cards if card.text)
    assert len(folded) == 2


def test_no_guides_surround_an_empty_slot(write_deck, printed):
    pdf = printed(write_deck("Orc"))
    (card,), sheet = paper.placed(pdf), paper.picture(pdf)
    sheet.paste("white", [round(at) for at in (card.x - 17, card.y - 17, card.x + 197, card.y + 269)])
    assert sheet.getextrema() == ((255, 255),) * 3


@pytest.mark.parametrize("bleed", [0, 9])
def test_every_corner_has_marks_so_the_first_cut_cannot_take_them_all(write_deck, printed, bleed):
    pdf = printed(write_deck(orcs(6)), "--bleed", f"{bleed}pt")
    marks = paper.marks(pdf)
    for card in paper.placed(pdf, bleed=bleed):
        for corner in itertools.product((card.x, card.x + 180), (card.y, card.y + 252)):
            assert {mark[0] == mark[2] for mark in marks if mark[:2] == corner} == {True, False}


@pytest.mark.parametrize("options", [(), BLEED, ("--backs", "fold")])
def test_no_mark_or_label_is_printed_over_a_card(write_deck, printed, options):
    pdf = printed(write_deck(orcs(4)), *options)
    for card in paper.placed(pdf, bleed=9 if options == BLEED else 0):
        assert card.text in ("Orc Material", "")
        for x1, y1, x2, y2 in paper.marks(pdf):
            across = max(x1, x2) > card.x + 0.01 and min(x1, x2) < card.x + 179.99
            assert not (across and max(y1, y2) > card.y + 0.01 and min(y1, y2) < card.y + 251.99)


def test_readers_are_asked_not_to_scale(write_deck, printed):
    with pikepdf.open(printed(write_deck("Orc"), "--backs", "short-edge")) as pdf:
        assert pdf.Root.ViewerPreferences.PrintScaling == "/None"
        assert pdf.Root.ViewerPreferences.Duplex == "/DuplexFlipShortEdge"


def test_only_chosen_cards_and_types(write_deck, printed, refused):
    deck = write_deck(orcs(2), "Elf", {"name": "Agê", "type": "veve"})
    assert (
        paper.text(printed(deck, "--only", "orc", "--only", "veve")) == "Orc Material Orc Material Agê Veve"
    )
    assert 'did you mean "Elf"' in refused("print", deck, "--only", "Elff", status=2)


def test_a_deck_list_sets_the_copies(write_deck, printed, tmp_path):
    (tmp_path / "list.txt").write_text("3 Elf\n")
    assert paper.text(printed(write_deck("Orc", "Elf"), "--list", "list.txt")).split()[::2] == ["Elf"] * 3


@pytest.mark.parametrize(
    "options",
    [("--bleed", "3"), ("--bleed", "-1mm"), ("--fronts-first",), ("--backs", "long-edge", "--offset", "2mm")],
)
def test_a_bad_option_is_wrong_usage(write_deck, refused, options):
    assert "help:" in refused("print", write_deck("Orc"), *options, status=2)


def test_a_deck_file_is_never_overwritten(write_deck, cardforge):
    deck = write_deck("Orc")
    assert cardforge("print", deck, "-o", deck / "deck.yaml").exit_code == 1
    assert "Orc" in (deck / "deck.yaml").read_text()


def test_the_calibration_scales_meet_the_cross_and_move_with_the_offset(cardforge, tmp_path):
    def darkest_column(image: Image.Image, top, low):
        """In millimetres from the middle, within a band that is given from the middle too."""
        middle = image.height // 2
        band = np.asarray(image.convert("L"))[middle + top * 10 : middle + low * 10].mean(axis=0)
        near = band[image.width // 2 - 120 : image.width // 2 + 120]
        return (near.argmin() - 120) / 10

    for offset, x in (("0,0", 0), ("3mm,0", 3)):
        assert cardforge("calibrate", "-o", "c.pdf", "--offset", offset).exit_code == 0
        front, back = (paper.picture(tmp_path / "c.pdf", page, dpi=254) for page in (0, 1))
        assert darkest_column(front, -27, -25) == pytest.approx(0, abs=0.25)
        assert darkest_column(back, -27, -25) == pytest.approx(x, abs=0.25)
    assert [" 3. " in f" {page} " for page in paper.texts(tmp_path / "c.pdf")] == [False, True]
    assert all("Cardforge" in name for name in paper.fonts(tmp_path / "c.pdf"))


@pytest.mark.parametrize("words", [("print", "deck"), ("rulebook", "deck"), ("calibrate",)])
def test_a_file_that_is_not_a_pdf_is_never_replaced(write_deck, cardforge, tmp_path, words):
    write_deck("Orc")
    paper.save_art(tmp_path / "rat.jpg")
    before = (tmp_path / "rat.jpg").read_bytes()
    result = cardforge(*words, "-o", "rat.jpg")
    assert result.exit_code == 1 and "is not a PDF" in result.stderr
    assert (tmp_path / "rat.jpg").read_bytes() == before


@pytest.mark.parametrize(
    ("verb", "flag", "value", "remedy"),
    [
        ("print", "--paper", "foolscap", "letter, a4, a3, legal or tabloid"),
        ("print", "--backs", "yes", "use none, long-edge"),
        ("export", "--for", "me", "use png, gamecrafter"),
        ("rulebook", "--size", "A4", "use --paper a4"),
    ],
)
def test_a_wrong_choice_is_refused_with_the_right_ones(write_deck, refused, verb, flag, value, remedy):
    said = refused(verb, write_deck("Orc"), flag, value, status=2)
    assert remedy in said and "Value error" not in said
