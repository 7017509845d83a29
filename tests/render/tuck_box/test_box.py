from itertools import combinations

import numpy as np
import pytest

from tests.render import paper
from tests.render.tuck_box.folding import NEAR, folded, glued, last_wall, lines_in

POKER, TAROT = (63.5, 88.9), (69.85, 120.65)


@pytest.fixture
def boxed(cardforge, tmp_path):
    def run(*words):
        result = cardforge("box", *words, "-o", "box.pdf")
        assert result.exit_code == 0, result.stderr
        return tmp_path / "box.pdf", result

    return run


def assembled(pdf, stock):
    """The closed box's panels and flaps, and each piece's glue flap. x is depth, y height and z width."""
    pieces = [folded(cut, folds) for _, cut, folds in lines_in(pdf)]
    return pieces[0] if len(pieces) == 1 else glued(*pieces, stock), pieces


def room_in(flats, stock):
    """The low and the high corner of the space that no card of the box enters."""
    low, high = (
        [
            pick(each.plane for each in flats if (each.axis, each.printed_side) == (axis, side))
            for axis in range(3)
        ]
        for side, pick in ((-1, max), (1, min))
    )
    return np.array(low) + stock / 2, np.array(high) - stock / 2


def lies_inside(flap, wall, stock):
    """Face to face, and with no part of the flap past the wall's edges."""
    along = [axis for axis in range(3) if axis != wall.axis]
    within = all(
        wall.low[at] - stock - NEAR < flap.low[at] < flap.high[at] < wall.high[at] + stock + NEAR
        for at in along
    )
    touching = flap.axis == wall.axis and abs((wall.plane - flap.plane) * wall.printed_side - stock) < NEAR
    return within and touching


@pytest.mark.parametrize(
    ("size", "copies", "options", "deck", "stock", "parts"),
    [
        ("poker", 54, "", (*POKER, 54 * 0.32), 0.3, 1),
        ("poker", 99, "", (*POKER, 99 * 0.32), 0.3, 1),
        ("poker", 99, "--paper a4", (*POKER, 99 * 0.32), 0.3, 1),
        ("tarot", 78, "", (*TAROT, 78 * 0.32), 0.3, 2),
        ("tarot", 78, "--paper a4 --thickness 14pt", (*TAROT, 78 * 0.3556), 0.3, 2),
        ("poker", 100, "--sleeves --stock 0.5mm", (67.5, 92.9, 60), 0.5, 2),
        ("88x44mm", 16, "--thickness 0.28mm --stock 0.2mm", (44, 88, 16 * 0.28), 0.2, 1),
        ("square", 300, "--stack 3in --booklet 2mm --paper a3 --stock 1mm", (88.9, 88.9, 78.2), 1, 2),
    ],
)
def test_the_box_folds_up_round_its_deck(write_deck, boxed, size, copies, options, deck, stock, parts):
    cards = [
        {"name": name, "copies": many} for name, many in (("A", copies // 2), ("B", copies - copies // 2))
    ]
    pdf, _ = boxed(write_deck(*cards, card_size=size, layout="plain"), *options.split())
    for page, cut, _ in lines_in(pdf):
        assert (cut.min(axis=0) > 8.3).all() and (page - cut.max(axis=0) > 8.3).all(), (
            "a printer reaches it all"
        )
    flats, pieces = assembled(pdf, stock)
    assert len(pieces) == parts and len(flats) == 12 + parts

    # The seams close: each glue flap is inside a wall whose free edge comes to the flap's fold.
    for piece, other in zip(pieces, reversed(pieces), strict=True):
        flap, wall, (hinged,) = piece[0], last_wall(other), piece[0].hinges
        assert lies_inside(flap, wall, stock)
        assert min(abs(edge - hinged.plane) for edge in (wall.low[0], wall.high[0])) < NEAR

    # Each of four dust flaps is under a lid, and each of two tuck flaps behind a wall.
    loose = [flat for flat in flats if len(flat.hinges) == 1 and flat not in [piece[0] for piece in pieces]]
    assert sorted(flap.axis for flap in loose) == [0, 0, 1, 1, 1, 1]
    for flap in loose:
        assert any(lies_inside(flap, wall, stock) for wall in flats if len(wall.hinges) > 1)

    # No card passes through other card. Two that meet at a corner share half a thickness.
    for one, other in combinations(flats, 2):
        thick = [np.eye(3)[each.axis] * stock / 2 for each in (one, other)]
        low = np.maximum(one.low - thick[0], other.low - thick[1])
        high = np.minimum(one.high + thick[0], other.high + thick[1])
        assert (high - low).min() < stock / 2 + NEAR

    low, high = room_in(flats, stock)
    depth, height, width = high - low
    spare = np.array([width, height, depth]) - deck
    assert (spare >= 1).all() and (spare <= 1.5 + stock + NEAR).all()

    # No light gets in, even by the thumb notch.
    middle, notch = (low + high) / 2, [[side * depth / 2, height / 2 - 2, 0.1] for side in (1, -1)]
    for ray in (*np.random.default_rng(1).normal(size=(40, 3)) * (high - low), *notch):
        assert any(flat.stops(middle, ray) for flat in flats)


def test_a_very_thin_deck_gets_a_box_that_can_be_folded_with_its_name_on_every_face(write_deck, boxed):
    pdf, result = boxed(write_deck("Elf", name="Tiny Tales", layout="token"))
    low, high = room_in(assembled(pdf, 0.3)[0], 0.3)
    assert (high - low)[0] == pytest.approx(6, abs=NEAR)
    assert paper.text(pdf).count("Tiny Tales") == 6 and "box-text" not in result.stderr


def test_it_says_what_it_holds_and_how_to_make_it(write_deck, boxed):
    keys = {"version": "0.7b", "copyright": "© Us", "description": "A **small** game."}
    pdf, result = boxed(write_deck({"name": "Elf", "copies": 40}, name="<b>R&D</b> *2*", **keys))
    for words in (
        "<b>R&D</b> *2*",
        "v0.7b",
        "© Us",
        "A small game.",
        "40 cards",
        "Elf",
        "Cut",
        "Fold",
        "100 mm",
    ):
        assert words in paper.text(pdf)
    assert "Step 6" in paper.text(pdf) and "a box for 40 cards, in 1 piece on 1 page" in result.stdout


def test_a_bundled_deck_names_its_games_and_players(boxed):
    pdf, result = boxed("jo", "--paper", "a4")
    said = paper.text(pdf)
    assert "player aids too, add --extra-cards" in result.stdout
    assert "99 cards · 2 to 6 players" in said and "Smiting: 2 players" in said


def color_at(pdf, page, point):
    return paper.picture(pdf, dpi=254).getpixel((round(point[0] * 10), round((page[1] - point[1]) * 10)))


def test_the_colour_of_a_designers_back_runs_past_the_cuts_but_not_over_the_glue(write_deck, boxed):
    deck = write_deck({"name": "Elf", "copies": 40}, back="back.png")
    paper.save_art(deck / "back.png", color="#204060")
    pdf, _ = boxed(deck)
    ((page, cut, _),) = lines_in(pdf)
    right, left = cut[cut[:, 0].argmax()], cut[cut[:, 0].argmin()]
    assert color_at(pdf, page, right + np.array([1.7, 0])) == pytest.approx((32, 64, 96), abs=3)
    assert color_at(pdf, page, (left[0] + 4, cut[:, 1].mean() + 30)) == (255, 255, 255)
    assert paper.mean(paper.picture(boxed(deck, "--low-ink")[0])).min() > 230


def test_components_share_a_box_unless_one_is_chosen(boxed, checkout):
    game = checkout / "examples" / "windward"
    whole, cargo = boxed(game)[1].stdout, boxed(game, "--only", "cargo")[1].stdout
    assert "16 cards and 31 tokens" in whole and "71.3 × 122.1 × 10.5 mm" in whole
    assert "12 cards" in cargo and "45.5 × 68.5 × 6 mm" in cargo


@pytest.mark.parametrize(
    ("options", "depth"),
    [("", 15.4), ("--sleeves", 28.8), ("--stack 1,8cm", 20.6), ("--thickness 0,25mm", 12)],
)
def test_extra_cards_get_room_and_are_not_counted_on_the_box(write_deck, boxed, options, depth):
    pdf, result = boxed(write_deck({"name": "Elf", "copies": 40}), "--extra-cards", 8, *options.split())
    low, high = room_in(assembled(pdf, 0.3)[0], 0.3)
    assert (high - low)[0] > depth + 1 and f"a stack {depth:.1f} mm" in result.stdout
    assert "40 cards" in paper.text(pdf) and "box-thickness" not in result.stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [("--stack 3mm", "very thin"), ("--stack 1.8in", "very thick"), ("--thickness 1.5mm", "very thick")],
)
def test_an_implausible_thickness_is_warned_of(write_deck, boxed, options, words):
    said = boxed(write_deck({"name": "Elf", "copies": 54}), *options.split())[1].stderr
    assert f"warning[box-thickness] {options} is {words} for 54 cards" in said


def test_thick_tokens_are_plausible(boxed, checkout):
    assert "box-thickness" not in boxed(checkout / "examples" / "windward", "--stack", "30mm")[1].stderr


def test_a_misspelt_type_is_suggested(write_deck, refused):
    deck = write_deck({"name": "Elf", "type": "Creature"}, types=["Creature"])
    assert 'did you mean "Creature"?' in refused("box", deck, "--only", "Creatures", status=2)


def test_a_list_from_a_pool_is_boxed(write_deck, boxed, tmp_path):
    (tmp_path / "mine.txt").write_text("20 Elf\n10 Orc\n")
    decks = write_deck("Elf", folder="a"), write_deck("Orc", folder="b", name="Other")
    pdf, result = boxed(*decks, "--pool", "--list", "mine.txt")
    assert "a stack 9.6 mm thick" in result.stdout
    assert all(words in paper.text(pdf) for words in ("30 cards", "Elf", "Orc"))


def test_too_long_a_description_is_cut_at_a_sentence_with_a_warning(write_deck, boxed):
    pdf, result = boxed(write_deck("Elf", description="The tide comes in again. " * 80 + "The end."))
    assert "deck.yaml:2: warning[box-text] The box has too little room" in result.stderr
    assert paper.text(pdf).count("The tide") == paper.text(pdf).count("again.") > 5
    assert "The end" not in paper.text(pdf)


@pytest.mark.parametrize("stack", ["150mm", "400mm"])
def test_a_box_too_large_for_the_paper_names_paper_that_it_fits(write_deck, refused, boxed, stack):
    said = refused("box", write_deck("Elf"), "--stack", stack, status=2)
    assert "error[box-too-large]" in said
    named = said.split("--paper ")[1].split()[0].rstrip(";,")
    assert len(lines_in(boxed("deck", "--stack", stack, "--paper", named)[0])) == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--thickness 300gsm", "is a weight"),
        ("--thickness 0.3", "with a unit"),
        ("--thickness 30mm", "between 0.05mm and 5mm"),
        ("--thickness 0.3mm --stack 20mm", "both say"),
        ("--stock 3mm", "between 0.05mm and 1mm"),
        ("--stack 1,000mm", "could be 1.000 or 1000"),
        ("--only Nobody", "No card in this deck"),
    ],
)
def test_a_bad_option_is_refused(write_deck, refused, options, words):
    assert words in refused("box", write_deck("Elf"), *options.split(), status=2)
