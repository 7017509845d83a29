"""Several decks and tokens in one game, and the paper that they go on."""

import re

import numpy as np
import pytest

from cardforge import lint_deck, load_deck
from cardforge.model.sizes import MM
from tests.render import paper

COINS = {"Coins": {"where": {"kind": "coin"}, "card_size": "20mm", "shape": "circle"}}
COIN = {"name": "Gold", "kind": "coin", "copies": 3}


@pytest.mark.parametrize(("shape", "share"), [("circle", np.pi / 4), ("hexagon", 0.6495), ("rectangle", 1)])
def test_a_token_of_10_mm_is_cut_to_its_shape_and_has_its_face_on_both_sides(
    write_deck, printed, shape, share
):
    pips = {"Pips": {"card_size": "10mm", "shape": shape}}
    deck = write_deck({"name": "Hit", "value": 1}, components=pips, fields={"value": "int"}, back="Cards")
    pdf = printed(deck, "--backs", "long-edge", "--no-cut-marks")
    for page in (0, 1):
        (token,) = paper.placed(pdf, page)
        assert (token.width, token.height, token.text) == (
            pytest.approx(10 * MM),
            pytest.approx(10 * MM),
            "1 Hit",
        )
    (cut,) = paper.cut_out(pdf, dpi=400)
    rows = [np.flatnonzero(row) for row in np.asarray(cut).min(axis=2) < 240]
    assert sum(np.ptp(row) + 1 for row in rows if len(row)) / cut.width / cut.height == pytest.approx(
        share, abs=0.03
    )


def test_a_card_is_in_the_first_component_that_holds_it_and_one_can_be_printed_alone(write_deck, printed):
    components = COINS | {"Rest": {"card_size": "mini", "layout": "plain"}, "Never": {"where": "name = Gold"}}
    deck = write_deck("Orc", COIN, components=components)
    assert [each.code for each in lint_deck(deck)] == ["empty-component"]
    pdf = printed(deck)
    assert [[round(card.width) for card in paper.placed(pdf, page)] for page in (0, 1)] == [[126], [57] * 3]
    assert paper.texts(printed(deck, "--only", "coins")) == ["Gold Gold Gold"]


@pytest.mark.parametrize("keys", [{"shape": "circle"}, {"back": "Words", "numbered": True}])
def test_a_deck_with_no_cards_yet_has_a_rulebook_whatever_its_back(write_deck, cardforge, keys):
    assert cardforge("rulebook", write_deck(**keys), "-o", "book.pdf").exit_code == 0
    assert "Test" in paper.text("book.pdf")


def test_the_rulebook_counts_tokens_apart_and_gives_their_size(write_deck, cardforge):
    assert cardforge("rulebook", write_deck("Orc", COIN, components=COINS), "-o", "book.pdf").exit_code == 0
    words = paper.text("book.pdf")
    assert "1 card and 3 tokens" in words and "Coins 3 tokens, 1 design round, 20 × 20 mm" in words


@pytest.mark.parametrize(
    ("size", "page", "bleed", "fit"),
    [("a3", (1190.6, 841.9), 0, 18), ("A3", (841.9, 1190.6), 9, 16), ("6x4in", (432, 288), 0, 2)],
)
def test_paper_of_any_size(write_deck, printed, size, page, bleed, fit):
    pdf = printed(
        write_deck({"name": "Orc", "copies": 20}, layout="plain"), "--paper", size, "--bleed", f"{bleed}pt"
    )
    assert (paper.page_sizes(pdf)[0], len(paper.placed(pdf, bleed=bleed))) == (page, fit)


def test_a_gap_is_bare_paper_and_the_cut_marks_can_be_left_out(write_deck, printed):
    pdf = printed(write_deck({"name": "Orc", "copies": 2}, layout="plain"), "--gap", "4mm", "--no-cut-marks")
    first, second = paper.placed(pdf)
    assert second.x - first.x - first.width == pytest.approx(4 * MM, abs=0.01)
    gap = paper.picture(pdf).crop((first.x + first.width + 2, 0, second.x - 1, 600))
    assert (gap.getextrema(), paper.marks(pdf)) == (((255, 255),) * 3, set())


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("print", "deck", "--paper", "10x10mm"), "between 50 and 1500 mm"),
        (("print", "deck", "--gap", "2"), "unit"),
        (("print", "deck", "--layout", "plian"), 'did you mean "plain"'),
        (("calibrate", "--paper", "4x6in"), "larger paper"),
        (("build", "deck", "age", "--only", "Orc"), "name one deck"),
    ],
)
def test_an_option_that_cannot_be_met_is_wrong_usage(write_deck, refused, words, said):
    write_deck("Orc")
    assert said in refused(*words, status=2)


def test_build_takes_prints_options_and_never_replaces_the_pdf_that_it_reprints_from(
    write_deck, printed, cardforge, tmp_path
):
    options = (
        "--paper",
        "a3",
        "--backs",
        "short-edge",
        "--gap",
        "2mm",
        "--no-cut-marks",
        "--layout",
        "plain",
    )
    old = printed(write_deck("Orc"), *options, name="output/deck/reprint.pdf")
    before, deck = old.read_bytes(), write_deck("Orc", "Elf")
    assert cardforge("build", deck, *options, "--changed-since", old).exit_code == 0
    built, alone = old.with_name("cards.pdf"), printed(deck, *options)
    assert [paper.placed(built, page) for page in (0, 1)] == [paper.placed(alone, page) for page in (0, 1)]
    assert paper.marks(built) == set()
    (again,) = paper.placed(old.with_name("reprint-2.pdf"))
    assert "Elf" in again.text and old.read_bytes() == before
    assert paper.page_sizes(old.with_name("rulebook.pdf"))[0] == (595.3, 841.9)


def test_the_manuals_example_is_sound(checkout, tmp_path):
    example = re.search(r"(?s)```yaml\n(.*?)```", (checkout / "docs/components.md").read_text("utf-8"))[1]
    (tmp_path / "deck.yaml").write_text(example, "utf-8")
    (tmp_path / "art").mkdir()
    for name in ("gem", "sloop", "ship-back"):
        paper.save_art(tmp_path / f"art/{name}.png", (9, 9))
    assert (lint_deck(tmp_path), load_deck(tmp_path).cards[0].art) == ([], "art/sloop.png")
