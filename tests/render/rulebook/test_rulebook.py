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
    pdf = book("cards/age", "--edition", "designer")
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
    assert "Designer’s edition" in pages[0] and "After 100 rounds" in whole and "cannot open" in whole
    assert "spelt as in the deck file" in whole
    assert "Options in force" in whole and "Old Iroko × 2 sample" in whole
    assert all(re.search(rf"\b{number}$", page) for number, page in enumerate(pages[1:], 2))
    listed = int(re.search(r"The cards[ .]+(\d+)", pages[1])[1])
    assert "are sample content" in pages[listed - 1]
    assert not any(overprinted(pdf, page) for page in range(1, len(pages)))


def test_ubiquitys_book_has_the_hands_and_real_cards(book):
    whole = paper.text(book("jo", "--paper", "a4"))
    assert "Three Triples" in whole and "High Card" in whole
    assert "Exemplar · Feeling · Jo" in whole
    assert "deck file" not in whole and "_" not in whole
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
        ('{{ card("Ork") }}', 'help: did you mean "Orc"?\n'),
        ("{# never closed", "{% raw %}"),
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


@pytest.fixture
def chapter(write_deck):
    def write(text):
        deck = write_deck("Orc", rulebook=["story.md", "cards"])
        (deck / "story.md").write_text(text, encoding="utf-8")
        return deck

    return write


def test_words_in_angle_brackets_stay_and_real_tags_work(chapter, book):
    typed = [
        "Write <your name> here.",
        "<name>",
        "<table name> is",
        "Say <a number> or <b or c>.",
        "<title>",
        "<?>",
    ]
    html = "<div>In <player> a <b>box</b><!-- unseen --></div>\n\n"
    html += '<first>\n**bold**<br>end <a href="#story-two">up</a>'
    whole = paper.text(book(chapter("# Story <two>\n\n" + "\n\n".join([*typed, html]))))
    assert " ".join(["Story <two>", *typed, "In <player> a box <first> bold end up"]) in whole


def test_top_headings_are_chapters_and_links_lead_to_headings(chapter, book):
    links = "[a](#set-up) [b](#rules) [c](story.md#end) [d](#cards)"
    pdf = book(
        chapter(
            f"# Rules {{#rules}}\n\n{links}\n\n## Set up!\n\nGo.\n\n# Scoring\n\n## Last {{#end}}\n\nStop."
        )
    )
    pages = paper.texts(pdf)
    assert re.search(r"Rules[ .]+\d+ Scoring[ .]+\d+ The cards", pages[1]) and "{#" not in " ".join(pages)
    with pikepdf.open(pdf) as opened:
        targets = [str(link.Dest) for page in opened.pages[2:] for link in page.get("/Annots", ())]
    assert [name.split("-")[0] for name in targets] == ["heading", "section", "heading", "section"]
    assert len(set(targets)) == 4


def test_a_link_to_nowhere_is_a_warning_with_its_line(chapter, cardforge):
    result = cardforge("rulebook", chapter("# Story\n\n## Setup\n\n[See](#setpu)"))
    assert result.exit_code == 0 and "story.md:5: warning[broken-link]" in result.stderr
    assert 'did you mean "#setup"?' in result.stderr


def test_a_chapter_has_icons_and_nested_lists_in_our_fonts(chapter, cardforge):
    result = cardforge(
        "rulebook", chapter("Roll {2d6} {attack} `{ex}`\n\n- a\n  - b\n    - c"), "-o", "a.pdf"
    )
    assert result.exit_code == 0 and "fallback-font" not in result.stderr
    assert "Roll 2d6 {ex}" in paper.text("a.pdf")


def test_an_examples_table_keeps_its_last_step(chapter, book):
    steps = [{"text": text, "cards": []} for text in ("First.", "Next.", "Last step.")]
    table = {"title": "", "note": "", "columns": ["Tally"], "rows": [["1"], ["2"], ["3"]]}
    played = {"title": "A", "steps": steps, "table": table}
    example = "{{ parts.example(" + repr(played) + ").split() | join(' ') | safe }}"
    spaced = (f'<div style="break-before: page; height: {tall}pt"></div>\n\n{example}' for tall in (520, 550))
    pages = [page for page in paper.texts(book(chapter("\n\n".join(spaced)))) if "Tally" in page]
    assert len(pages) == 2 and all("Last step." in page for page in pages)
    assert any("First." not in page for page in pages)
