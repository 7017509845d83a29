import itertools
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageChops

from cardforge.render.color import BLACK
from cardforge.render.drawings import icons
from cardforge.render.theme import Theme
from cardforge.render.vector import motifs
from cardforge.render.vector.inks import inks
from cardforge.render.vector.name_random import NameRandom
from cardforge.render.vector.pen import Pen
from tests.render import paper

TYPES = ("exemplar", "enhance", "material", "veve")
COLORS = st.lists(st.integers(0, 0xFFFFFF).map("#{:06x}".format), max_size=3).map(tuple)


@given(COLORS, st.booleans(), st.integers(0, 11))
def test_text_is_readable_whatever_the_colours(colors, low_ink, number):
    livery = Theme(colors, low_ink).livery(number)
    pairs = [(livery.on_plate, livery.plate), (livery.metal, livery.plate), (livery.accent, livery.paper)]
    assert min(ink.contrast(ground) for ink, ground in pairs) >= 4.5


@given(COLORS)
def test_the_four_types_differ_in_greyscale_whatever_the_colours(colors):
    frames = [Theme(colors, False).livery(number).frame for number in range(4)]
    assert min(one.contrast(other) for one, other in itertools.combinations(frames, 2)) > 1.3


def test_the_printed_types_differ_in_grey_and_take_the_decks_colour(write_deck, printed):
    pdf = printed(write_deck(*({"name": kind, "type": kind} for kind in TYPES), colors=["Red"]))
    borders = [card.crop((2, 100, 6, 200)) for card in paper.cut_out(pdf)]
    greys = sorted(paper.mean(border.convert("L")) for border in borders)
    assert min(light - dark for dark, light in itertools.pairwise(greys)) > 30
    red, green, blue = paper.mean(borders[0])
    assert red > 1.8 * max(green, blue)


def test_both_scores_show_in_a_fanned_hand(write_deck, printed):
    pdf = printed(write_deck({"name": "Orc", "growth": 18, "ubiquity": 0}))
    (card,) = paper.placed(pdf)
    strip = [
        (letter, size)
        for letter, size, box in paper.letters(pdf)
        if box[2] < card.x + 36 and box[3] < card.y + 70
    ]
    assert [letter for letter, _ in strip] == ["1", "8", "0"]
    assert min(size for _, size in strip) > 16


def test_a_veve_has_its_voduns_number_where_that_is_known(write_deck, printed):
    veve = [{"vodun": "Age"}, {"vodun": "Jo", "octagram": 3}, {"vodun": "Gu"}]
    cards = ({"name": name, "type": "veve", **keys} for name, keys in zip("ABC", veve, strict=True))
    pdf = printed(write_deck(*cards, vodun={"name": "Agê", "octagram": 4}))
    assert ["".join(filter(str.isdigit, card.text)) for card in paper.placed(pdf)] == ["4", "3", ""]


@pytest.mark.parametrize(("sides", "visible"), [(4, 2), (6, 3), (8, 4), (10, 5), (12, 6), (20, 10)])
def test_a_die_shows_the_faces_of_its_solid(sides, visible):
    icons.die(pen := Pen(), sides, BLACK)
    assert pen.operators().count(b"B\n") == visible


def test_an_emblem_follows_from_the_name_and_is_the_same_on_every_run(write_deck, tmp_path):
    deck, sheets = write_deck("Zork", "Quux"), []
    for seed in "12":
        environment = {**os.environ, "PYTHONHASHSEED": seed, "CARDFORGE_CACHE": str(tmp_path / seed)}
        command = [sys.executable, "-m", "cardforge", "print", deck, "-o", tmp_path / "cards.pdf"]
        subprocess.run(command, env=environment, check=True, capture_output=True)
        sheets.append([card.crop((30, 30, 150, 150)) for card in paper.cut_out(tmp_path / "cards.pdf")])
    assert sheets[0] == sheets[1]
    assert paper.mean(ImageChops.difference(*sheets[0])).mean() > 20


@pytest.mark.parametrize("outline", [None, BLACK])
def test_every_figure_draws_and_leaves_the_pen_as_it_found_it(outline):
    for (figure, hues, _), name in itertools.product(motifs._MOTIFS, "ABC"):
        figure(pen := Pen(outline), inks(hues[0]), NameRandom(name))
        operators = pen.operators().split()
        assert operators.count(b"q") == operators.count(b"Q") and len(operators) > 100


@pytest.mark.parametrize(
    ("name", "kind", "figure"),
    [
        ("Dire Wolves", "", "wolf"),
        ("Ant Queen", "", "beetle"),
        ("The Queen", "", "crown"),
        ("Iroko", "Tree", "tree"),
    ],
)
def test_a_telling_word_chooses_the_figure(name, kind, figure):
    assert motifs.motif(name, kind, NameRandom(name))[0].__name__ == figure


def test_one_back_serves_every_card_and_is_the_same_upside_down(write_deck, printed):
    pdf = printed(write_deck(*({"name": kind, "type": kind} for kind in TYPES)), "--backs", "long-edge")
    first, *others = paper.cut_out(pdf, 1, dpi=144)
    for other in (*others, first.rotate(180)):
        assert paper.mean(ImageChops.difference(first, other)).mean() < 3


def test_low_ink_keeps_the_words_and_saves_most_of_the_ink(write_deck, printed):
    deck = write_deck(*({"name": kind, "type": kind, "text": "Words."} for kind in TYPES))
    full, low = printed(deck, name="a.pdf"), printed(deck, "--low-ink")
    ink = [255 - paper.mean(paper.picture(pdf, dpi=150)).mean() for pdf in (full, low)]
    assert ink[1] < ink[0] / 4
    assert paper.text(low) == paper.text(full)


@pytest.mark.parametrize("deck", ["age", "jo"])
def test_the_bundled_decks_print_without_a_finding(cardforge, deck):
    result = cardforge("print", deck, "-o", "a.pdf", "--backs", "long-edge")
    assert result.exit_code == 0 and "[" not in result.stderr
    assert sum(len(paper.placed("a.pdf", page)) for page in (0, 2)) == 18


def test_a_type_has_one_row_of_numbers_and_one_corner_for_its_seal(write_deck, printed):
    values = [{"cost": 1, "far": 4, "dig": 3, "bite": 2, "aim": 1}, {"cost": 1000, "bite": 5, "far": 6}, {}]
    cards = [{"name": "Rat", "type": "crew", **each} for each in values]
    fields = dict.fromkeys(("cost", "aim", "bite", "dig", "far"), "int")
    pdf = printed(write_deck(*cards, types=["crew"], fields=fields))
    first, second, third = (card.text for card in paper.placed(pdf))
    assert "Far: 4 Aim 1 Bite 2 Dig 3" in first and "Aim" not in third
    assert "Cost: 1000 · Far: 6 Aim – Bite 5 Dig –" in second
    seals = [card.crop((155, 15, 165, 25)) for card in paper.cut_out(pdf)]
    assert all(paper.mean(ImageChops.difference(seals[0], seal)).mean() < 3 for seal in seals)


@pytest.mark.parametrize(("colour", "accent"), [("gray", "#4c4e63"), ("#000", "#614a40")])
def test_a_deck_of_greys_keeps_its_released_tint(colour, accent):
    assert str(Theme((colour,), False).livery(3).accent) == accent
