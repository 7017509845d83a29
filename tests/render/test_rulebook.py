import re
import shutil

import pikepdf
import pytest

from tests.render import paper


@pytest.fixture
def book(cardforge, tmp_path):
    def run(deck, *options):
        result = cardforge("rulebook", deck, "-o", "book.pdf", *options)
        assert result.exit_code == 0 and "warning[" not in result.stderr, result.stderr
        return tmp_path / "book.pdf"

    return run


def overprinted(path, page):
    """Letters of the book's own, not of the cards that it shows, that lie on one another."""
    boxes = sorted(box for letter, size, box in paper.letters(path, page) if size > 7.5 and letter.isalnum())
    clashes = 0
    for at, (left, top, right, low) in enumerate(boxes):
        for other in boxes[at + 1 :]:
            if other[0] > left + 0.5:
                break
            clashes += other != (left, top, right, low) and abs(other[3] - low) < 2
    return clashes


def test_plants_book_is_written_from_the_deck(book, checkout, tmp_path):
    shutil.copytree(checkout / "cards", tmp_path / "cards")
    source = tmp_path / "cards/age/deck.yaml"
    source.write_text(
        re.sub(r"(?m)^  plant:.*\n(    .*\n)*", "  plant: {target: 73}\n", source.read_text("utf-8")), "utf-8"
    )
    pdf = book("cards/age")
    pages = paper.texts(pdf)
    whole = " ".join(pages)
    for part in (
        "The Vodun Agê",
        "Components",
        "Ascend (right)",
        "Your turn",
        "73 points",
        "Example",
        "PRL Serials",
    ):
        assert part in whole
    assert "Options in force" in whole and "Old Iroko × 2 sample" in whole
    assert all(re.search(rf"\b{number}$", page) for number, page in enumerate(pages[1:], 2))
    listed = int(re.search(r"The cards[ .]+(\d+)", pages[1])[1])
    assert "are sample content" in pages[listed - 1]
    assert not any(overprinted(pdf, page) for page in range(1, len(pages)))


def test_ubiquitys_book_has_the_hands_and_real_cards(book):
    whole = paper.text(book("jo", "--paper", "a4"))
    assert "Three Triples" in whole and "High Card" in whole
    assert "Exemplar · Feeling · Jo" in whole
    assert set(paper.page_sizes("book.pdf")) == {(595.3, 841.9)}


def test_a_designers_chapters_hold_pictures_cards_and_rule_values(write_deck, book):
    orc = {"name": "Orc", "flavor": "Only on its face.", "text": "Roar."}
    deck = write_deck(orc, games={"plant": {"target": 41}}, rulebook=["story.md", "end-notes.md"])
    (deck / "story.md").write_text(
        "# Long ago\n\nReach **{{ rules.plant.target }}** in {{ rules.plant.max_rounds }} & x<3.\n\n"
        '![Map](map.png)\n\n{{ card("Orc") }}\n\n| A | B |\n|---|---|\n| left | right |\n'
    )
    (deck / "end-notes.md").write_text("Fin.")
    paper.save_art(deck / "map.png", (1800, 400), (255, 0, 255))
    pdf = book(deck)
    pages = paper.texts(pdf)
    at = next(at for at, page in enumerate(pages) if "Reach 41 in 100 & x<3." in page)
    story = " ".join(pages[at:])
    assert "Only on its face." in story and story.index("left right") < story.index("End notes Fin.")
    colors = [
        color for page in range(at, len(pages)) for _, color in paper.picture(pdf, page).getcolors(10**6)
    ]
    assert any(red > 240 and green < 15 and blue > 240 for red, green, blue in colors)
    assert "Your turn" not in " ".join(pages)
    with pikepdf.open(pdf) as opened, opened.open_outline() as outline:
        assert "Long ago" in [item.title for item in outline.root]


def test_a_spreadsheet_of_another_game_gets_a_book(book, tmp_path):
    (tmp_path / "cards.csv").write_text("Name,Count,Cost,Text\nImp,3,7,Flies.\n")
    assert "Imp × 3 Cost 7 Flies." in paper.text(book("cards.csv"))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('{{ card("Ork") }}', 'did you mean "Orc"'),
        ("![](gone.png)", "missing-art"),
        ("{{ rules.x }}", "bad-template"),
        ("\U0010fff0", "missing-glyph"),
    ],
)
def test_a_slip_in_a_chapter_has_its_line(write_deck, refused, line, said):
    deck = write_deck("Orc", rulebook=["story.md"])
    (deck / "story.md").write_text(f"# Story\n\n{line}\n", encoding="utf-8")
    message = refused("rulebook", deck)
    assert "story.md:3: error[" in message and said in message


def test_an_unknown_chapter_is_an_error(write_deck, refused):
    assert 'did you mean "cards"' in refused("rulebook", write_deck("Orc", rulebook=["card"]))


def test_a_booklet_fits_the_box_in_a_multiple_of_four_pages(write_deck, book):
    lengths = set()
    for pages in range(4):
        deck = write_deck("Orc", rulebook=["story.md"])
        (deck / "story.md").write_text('<p style="break-before: page">More.</p>\n\n' * pages + "The end.")
        pdf = book(deck, "--size", "poker")
        sizes = paper.page_sizes(pdf)
        assert set(sizes) == {(180, 252)} and len(sizes) % 4 == 0
        assert paper.text(pdf).count("More.") == pages and paper.text(pdf).count("Notes") < 4
        lengths.add(len(sizes))
    assert len(lengths) <= 2


def test_a_chapter_too_wide_for_the_page_is_an_error(write_deck, refused):
    deck = write_deck("Orc", rulebook=["story.md"])
    (deck / "story.md").write_text("# Story\n\n" + "| Unbreakable " * 12 + "|\n" + "|---" * 12 + "|\n")
    assert "story.md:3: error[text-overflow]" in refused("rulebook", deck, "--size", "poker")
