"""Each back lies behind its own front, on paper and in every export."""

import csv
import json
from collections import Counter

import pytest
from PIL import Image

from cardforge import lint_deck, print_deck
from cardforge.model.sizes import MM
from tests.render import paper

PIECES = {
    "Ships": {"where": {"type": "ship"}, "card_size": "tarot", "back": "Behind {{ name }}"},
    "Clues": {"where": {"type": "clue"}, "card_size": "3.5x2.5in", "back": "answer"},
    "Coins": {"where": {"type": "coin"}, "card_size": "25mm", "shape": "circle"},
    "Tiles": {"where": {"type": "tile"}, "card_size": "40x46mm", "shape": "hexagon"},
}
COPIES = {"material": (7, 3, 1), "ship": (1, 1), "clue": (2, 1, 1), "coin": (9, 4), "tile": (1, 2)}
COLORS = {"Red": (255, 0, 0), "Lime": (0, 255, 0), "Blue": (0, 0, 255), "Cyan": (0, 255, 255)}


def centred(text):
    return {"boxes": [{"text": text, "align": "center", "valign": "middle"}]}


@pytest.fixture
def game(write_deck):
    """Five sizes, none of which fills its last sheet. Each back reads "Behind" and its card's name."""
    cards = [
        {"name": f"{kind[0]}{kind[-1]}{at}", "type": kind, "copies": copies}
        for kind, counts in COPIES.items()
        for at, copies in enumerate(counts)
    ]
    for card in cards:
        card |= {"layout": "name"} | (
            {} if card["type"] in ("ship", "clue") else {"back": f"Behind {card['name']}"}
        )
    layouts = {"name": centred("{{ name }}"), "answer": centred("Behind {{ name }}")}
    return write_deck(*cards, types=list(COPIES)[1:], components=PIECES, layouts=layouts)


def pairs(pdf, mode, bleed, fronts_first):
    """Each front, with the back that lies on it once the sheet is turned or folded."""
    sizes = paper.page_sizes(pdf)
    half = len(sizes) // 2
    sheets = [(at, at + half) if fronts_first else (2 * at, 2 * at + 1) for at in range(half)]
    for front, back in [(at, at) for at in range(len(sizes))] if mode == "fold" else sheets:
        assert sizes[front] == sizes[back]
        width, height = sizes[front]
        fronts = [it for it in paper.placed(pdf, front, bleed) if not it.text.startswith("Behind")]
        backs = [it for it in paper.placed(pdf, back, bleed) if it not in fronts]
        assert len(fronts) == len(backs)
        for it in backs:
            sideways = not it.upside_down if mode == "fold" else (mode == "long-edge") == (height > width)
            assert it.upside_down != sideways
            x, y = (width - it.x - it.width, it.y) if sideways else (it.x, height - it.y - it.height)
            (under,) = [each for each in fronts if each[:4] == pytest.approx((x, y, *it[2:4]), abs=0.1)]
            yield under, it, width > height


@pytest.mark.parametrize(
    ("mode", "fronts_first"),
    [("long-edge", False), ("short-edge", False), ("fold", False), ("long-edge", True), ("short-edge", True)],
)
def test_each_back_lies_behind_its_own_front_on_part_filled_sheets(game, printed, mode, fronts_first):
    landscape = set()
    for size, bleed, gap in (("letter", 0, "0"), ("a4", 9, "1mm"), ("a3", 0, "5mm"), ("200x260mm", 9, "3mm")):
        options = ["--backs", mode, "--paper", size, "--bleed", f"{bleed}pt", "--gap", gap]
        found = list(
            pairs(printed(game, *options, *["--fronts-first"] * fronts_first), mode, bleed, fronts_first)
        )
        assert [back.text for _, back, _ in found] == [f"Behind {front.text}" for front, _, _ in found]
        copies = Counter(front.text for front, _, _ in found)
        assert sorted(copies.values()) == sorted(number for counts in COPIES.values() for number in counts)
        landscape |= {way for _, _, way in found}
    assert landscape == {True, False}


@pytest.fixture
def coloured(write_deck):
    """Each card is named after the colour of its back, which it comes by in a different way."""
    deck = write_deck(
        {"name": "Red", "copies": 2},
        {"name": "Lime", "back": "backs\\lime.png"},
        {"name": "Blue", "kind": "ship"},
        {"name": "Cyan", "kind": "coin", "copies": 3},
        layout="plain",
        card_size="mini",
        back="backs/{name}.png",
        components={
            "Ships": {"where": "kind = ship", "card_size": "63x41mm", "back": "backs/blue.png"},
            "Coins": {"where": "kind = coin", "card_size": "30mm", "shape": "circle", "back": "disc"},
        },
        layouts={"disc": {"boxes": [{"fill": "#00ffff"}]}},
    )
    (deck / "backs").mkdir()
    for name in ("red", "lime", "blue"):
        paper.save_art(deck / f"backs/{name}.png", color=name)
    return deck


def color_of(image):
    middle = image.convert("RGB").getpixel((image.width // 2, image.height // 2))
    return min(COLORS, key=lambda name: sum(abs(a - b) for a, b in zip(middle, COLORS[name], strict=True)))


@pytest.mark.parametrize("vendor", ["png", "gamecrafter", "makeplayingcards"])
def test_an_export_of_pictures_names_each_designs_back(coloured, cardforge, tmp_path, vendor):
    assert cardforge("export", coloured, "--for", vendor, "-o", "out").exit_code == 0
    rows = list(csv.DictReader((tmp_path / "out/quantities.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["name"], row["component"]) for row in rows] == list(
        zip(COLORS, ("", "", "Ships", "Coins"), strict=True)
    )
    for row in rows:
        with (
            Image.open(tmp_path / "out" / row["file"]) as front,
            Image.open(tmp_path / "out" / row["back"]) as back,
        ):
            assert (color_of(back), back.size) == (row["name"], front.size)
            clear = front.convert("RGBA").getpixel((0, 0))[3] == 0
            assert clear == (vendor == "png" and row["component"] == "Coins")


def test_drivethru_gets_a_pdf_for_each_component_with_each_back_before_its_front(
    coloured, cardforge, tmp_path
):
    assert cardforge("export", coloured, "--for", "drivethru", "-o", "out").exit_code == 0
    backs = [
        [color_of(paper.picture(pdf, page)) for page in range(0, len(paper.page_sizes(pdf)), 2)]
        for pdf in sorted((tmp_path / "out").glob("*.pdf"))
    ]
    assert backs == [["Red", "Red", "Lime"], ["Blue"], ["Cyan"] * 3]


def test_tabletop_simulator_gets_a_pile_for_each_component(coloured, cardforge, tmp_path):
    assert cardforge("export", coloured, "--for", "tts", "-o", "out").exit_code == 0
    piles = json.loads((tmp_path / "out/test-deck.json").read_text())["ObjectStates"]
    held = [pile.get("ContainedObjects", [pile]) for pile in piles]
    assert [[card["Nickname"] for card in cards] for cards in held] == [
        ["Red", "Red", "Lime"],
        ["Blue"],
        ["Cyan"] * 3,
    ]
    assert len({pile["Transform"]["posX"] for pile in piles}) == 3
    assert piles[2]["Transform"]["scaleX"] / piles[0]["Transform"]["scaleX"] == pytest.approx(
        30 * MM / 180, abs=0.01
    )
    sheets = {key: sheet for pile in piles for key, sheet in pile["CustomDeck"].items()}
    assert [sheet.get("Type") for sheet in sheets.values()] == [None, None, 4]
    for card in (card for cards in held for card in cards):
        sheet = sheets[str(card["CardID"] // 100)]
        with Image.open(tmp_path / "out" / sheet["BackURL"].rpartition("/")[2]) as back:
            across, down = (sheet["NumWidth"], sheet["NumHeight"]) if sheet["UniqueBack"] else (1, 1)
            row, column = divmod(card["CardID"] % 100 * sheet["UniqueBack"], across)
            wide, tall = back.width // across, back.height // down
            cell = back.crop((column * wide, row * tall, (column + 1) * wide, (row + 1) * tall))
            assert color_of(cell) == card["Nickname"]


def test_only_the_cards_whose_back_or_size_has_changed_are_reprinted(coloured, printed, cardforge):
    old = printed(coloured, "--backs", "long-edge")
    again = ("print", coloured, "--backs", "long-edge", "--changed-since", old)
    same = cardforge(*again)
    assert "nothing new" in same.stdout and "backs-not-printed" not in same.stderr
    paper.save_art(coloured / "backs/red.png", color="pink")
    file = coloured / "deck.yaml"
    file.write_text(file.read_text().replace("30mm", "28mm"))
    said = cardforge(*again).stdout
    assert "5 cards on 4" in said and "2 × Red (same face, new back)" in said
    assert "3 × Cyan (same card, new look)" in said and "Lime" not in said and "Blue" not in said


def test_a_spreadsheets_back_column_is_words_or_a_picture(workbook, printed, cardforge, tmp_path):
    paper.save_art(tmp_path / "own.png", color="red")
    rows = [["Name", "Back"], ["A", 42], ["B", "**<div>** & {{ name }}"], ["C", "own.png"], ["D", None]]
    book = workbook("quiz.xlsx", Quiz=rows)
    pdf = printed(book, "--layout", "text", "--backs", "long-edge")
    assert [card.text[0] for card in paper.placed(pdf)] == ["A", "B", "C", "D"]
    assert [card.text for card in paper.placed(pdf, 1)] == ["42", "<div> & {{ name }}", "", ""]
    assert paper.mean(paper.cut_out(pdf, 1)[2]) == pytest.approx((255, 0, 0), abs=9)
    assert "backs-not-printed" in cardforge("print", book, "--layout", "text").stderr


def test_a_cards_words_go_into_a_shared_back_that_has_a_box_for_them(write_deck, printed):
    layouts = {"answer": centred("It is {{ back }}")}
    deck = write_deck({"name": "A", "back": "Paris"}, layout="text", back="answer", layouts=layouts)
    assert paper.texts(printed(deck, "--backs", "long-edge"))[1] == "It is Paris"


@pytest.mark.parametrize(
    ("back", "codes"),
    [
        ("anwser", ["back-as-words"]),
        ("plain", ["back-as-words"]),
        ("Ships", []),
        ("{name}.png", ["missing-art"]),
    ],
)
def test_a_slip_in_a_shared_back_is_named_at_its_line(write_deck, back, codes):
    deck = write_deck("Orc", back=back, layout="ship", layouts={"answer": centred("A"), "ship": centred("B")})
    slips = [(each.code, each.line) for each in lint_deck(deck) if each.severity != "note"]
    assert slips == [(code, 2) for code in codes]


def test_a_blurred_back_is_not_blamed_on_the_art_of_the_front(write_deck, tmp_path):
    deck = write_deck({"name": "Orc", "art": "front.png", "back": "behind.png"}, layout="full-art")
    Image.new("RGB", (750, 1050), "red").save(deck / "front.png")
    Image.new("RGB", (75, 105), "blue").save(deck / "behind.png")
    (finding,) = print_deck(deck, tmp_path / "cards.pdf", backs="long-edge")
    assert finding.message.startswith('The back, "behind.png", has only')
