import ctypes
import json
import shutil
from pathlib import Path

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from fontTools.ttLib import TTCollection, TTFont

from cardforge.render.templating.markup import rich
from tests.render import paper


def rules_box(pdf, card=0):
    image = paper.cut_out(pdf, dpi=200)[card].convert("L")
    return np.asarray(image, dtype=float)[500:660, 40:460]


def ink(pdf, card=0):
    return (rules_box(pdf, card) < 128).sum()


def words_by_font(path):
    """The letters of a page, by the name of their font."""
    found, name = {}, ctypes.create_string_buffer(200)
    with pdfium.PdfDocument(path) as pdf:
        page = pdf[0].get_textpage()
        for at in range(page.count_chars()):
            pdfium.raw.FPDFText_GetFontInfo(page, at, name, 200, None)
            font = name.value.decode().rpartition("+")[2]
            found[font] = found.get(font, "") + page.get_text_range(at, 1).strip()
    return found


@pytest.mark.parametrize("file", ["wrong-glyphs.csv", "second.csv"])
def test_a_card_has_the_same_glyphs_beside_any_other(printed, save, dejavu, monkeypatch, file):
    save("second.csv", "Name,Text\nOne,*שלום עולם*\nTwo,*مرحبا بالعالم*\n")
    together = rules_box(printed(file), 1)
    monkeypatch.setenv("CARDFORGE_CACHE", "empty")
    alone = rules_box(printed(file, "--only", "Two"))
    assert (alone < 128).sum() > 100
    assert (abs(together - alone) > 128).sum() < 20


def test_cards_that_an_earlier_release_may_have_garbled_are_reprinted(cardforge, printed, save, dejavu):
    save("deck.csv", Path("wrong-glyphs.csv").read_text("utf-8").strip() + "\nThree,Plain words.\n")
    printed("deck.csv")
    assert "nothing new" in cardforge("print", "deck.csv", "--changed-since", "cards.pdf").stdout
    with pikepdf.open("cards.pdf") as pdf:
        record = json.loads(pdf.attachments["cardforge-deck.json"].get_file().read_bytes())
        del record["fonts_told_apart"]
        pdf.attachments["cardforge-deck.json"] = json.dumps(record).encode()
        pdf.save("old.pdf")
    said = cardforge("print", "deck.csv", "--changed-since", "old.pdf").stdout
    assert ("× Two" in said, "× Three" in said) == (True, False)


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("**战吼：**抽一张牌。", "<strong>战吼：</strong>抽一张牌。"),
        ("**【登場】**カードを引く。", "<strong>【登場】</strong>カードを引く。"),
        ("**Battlecry:**Draw a card.", "<strong>Battlecry:</strong>Draw a card."),
        ("获得**「守护」**和**+1%**效果", "获得<strong>「守护」</strong>和<strong>+1%</strong>效果"),
        ("抽*一*张", "抽<em>一</em>张"),
        (
            "*Hint:*run (**now**) or (**never**)",
            "<em>Hint:</em>run (<strong>now</strong>) or (<strong>never</strong>)",
        ),
        ("Make a */* token.", "Make a */* token."),
        ("It gets +*/+* now", "It gets +*/+* now"),
        ("-*/+0 or +1/-*, then +*/+*", "-*/+0 or +1/-*, then +*/+*"),
        ("*+1/+1 counter* or *get +1/+1*", "<em>+1/+1 counter</em> or <em>get +1/+1</em>"),
        ("Its stats are */2+*.", "Its stats are */2+*."),
        ("A 1+*/1+* and a (*/4), *both* new", "A 1+*/1+* and a (*/4), <em>both</em> new"),
        ("**A */* Ooze**", "<strong>A */* Ooze</strong>"),
        (
            "a *+1/+1* counter, a *2/2*, *this*/*that*",
            "a <em>+1/+1</em> counter, a <em>2/2</em>, <em>this</em>/<em>that</em>",
        ),
        ("2*3 and 4*5, 2*(X+1) or 3*(Y), 2 * 3 * 4", "2*3 and 4*5, 2*(X+1) or 3*(Y), 2 * 3 * 4"),
        ("***Both:***go", "<em><strong>Both:</strong></em>go"),
    ],
)
def test_stars(typed, html):
    assert rich(typed) == html


def test_stars_on_paper(printed, cardforge, save):
    assert "Make a */* token. " in (text := paper.text(printed("star-stats.csv")))
    assert "*/2+*." in text
    assert "Battlecry:" in words_by_font(printed("cjk-bold.csv", "--only", "Guard"))["Cardforge-Text-Bold"]
    save("attachment/rules.md", "# Rules\n\n**Setup:**Deal a */* token.")
    cardforge("rulebook", "attachment", "-o", "book.pdf")
    assert "Setup:Deal a */* token." in paper.text("book.pdf")


@pytest.mark.skipif(not Path("/usr/share/fonts/truetype/wqy").is_dir(), reason="no Chinese font")
def test_bold_shows_in_a_script_whose_font_has_no_bold(printed, save):
    bold = printed("cjk-bold.csv", name="bold.pdf")
    plain = printed(save("plain.csv", Path("cjk-bold.csv").read_text("utf-8").replace("*", "")))
    assert "*" not in paper.text(bold)
    assert [ink(bold, card) > 1.1 * ink(plain, card) for card in (0, 1)] == [True, True]


@pytest.mark.parametrize(("file", "word"), [("flavor-emphasis.csv", "not"), ("second.csv", "Argo")])
def test_emphasis_in_flavour_is_upright(printed, save, file, word):
    save("second.csv", "Name,Flavor\nShip,The <i>Argo</i> sails.\n")
    fonts = words_by_font(printed(file))
    assert fonts["Cardforge-Text"] == word
    assert word not in fonts["Cardforge-Text-Italic"]


def left_of(pdf, letter):
    return next(box[0] for each, _, box in paper.letters(pdf) if each == letter)


@pytest.mark.parametrize(("file", "native"), [("rtl-latin-first.csv", "ך"), ("second.csv", "ק")])
def test_a_sentence_runs_the_way_of_most_of_its_words(printed, save, dejavu, file, native):
    save("second.csv", "Name,Text\nCard,Fly קח שני זהב.\n")
    pdf = printed(file)
    assert left_of(pdf, ".") < left_of(pdf, native) < left_of(pdf, "F")


@pytest.mark.parametrize("direction", ["rtl", "ltr"])
def test_a_deck_can_state_its_direction(printed, write_deck, dejavu, direction):
    pdf = printed(write_deck({"name": "Go קח!", "text": "First Strike זהב"}, direction=direction))
    assert (left_of(pdf, "ז") < left_of(pdf, "F")) == (direction == "rtl")
    assert (left_of(pdf, "!") < left_of(pdf, "G")) == (direction == "rtl")


def test_a_chapter_runs_from_the_right(cardforge, save, dejavu):
    save("attachment/rules.md", "# Rules\n\nZap קח שני זהב!")
    assert cardforge("rulebook", "attachment", "-o", "book.pdf").exit_code == 0
    page = next(at for at, text in enumerate(paper.texts("book.pdf")) if "Zap" in text)
    left = {letter: box[0] for letter, _, box in paper.letters("book.pdf", page)}
    assert 300 < left["!"] < left["ק"] < left["Z"]


@pytest.mark.parametrize("file", ["long-word.csv", "second.csv"])
def test_a_long_word_breaks(printed, save, file):
    save("second.csv", "Name,Text\nLink,See example.org/" + "rules_" * 3 + "x" * 70 + "\n")
    pdf, typed = printed(file), Path(file).read_text("utf-8").strip().rpartition(",")[2]
    assert typed.replace(" ", "") in paper.text(pdf).replace(" ", "")
    [card] = paper.placed(pdf)
    assert all(
        size > 7.9 and card.x < box[0] < box[2] < card.x + card.width for _, size, box in paper.letters(pdf)
    )


@pytest.mark.parametrize(
    ("file", "labels"),
    [
        ("labels.csv", ["EP", "AP", "XP/Turn", "Gold + Wood", "Equipment - Body"]),
        ("second.json", ["DEF", "Win %", "Mana cost", "NPC (Elite)"]),
    ],
)
def test_labels_print_as_typed(cardforge, printed, save, file, labels):
    save("second.json", '[{"name": "Ox", "type": "NPC (Elite)", "DEF": 1, "Win %": 2, "mana_cost": 3}]')
    assert cardforge("import", file, "-o", "imported").exit_code == 0
    assert cardforge("show", "imported", "-o", "again.xlsx").exit_code == 0
    for text in (
        paper.text(printed(file)),
        paper.text(printed("imported")),
        paper.text(printed("again.xlsx")),
    ):
        assert [label for label in labels if label not in text] == []
    table = cardforge("show", file).stdout
    assert [label for label in labels if label not in table] == []


@pytest.mark.parametrize("font", ["DejaVuSerif.ttf", "DejaVuSansMono.ttf"])
def test_one_font_file_still_gives_bold_and_italic(cardforge, printed, save, dejavu, caplog, font):
    shutil.copy(dejavu / font, "one-font/Text.ttf")
    result = cardforge("print", "one-font", "-o", "styled.pdf")
    assert "fonts.bold and fonts.italic" in result.stderr
    assert "NOT subset" not in result.stderr + caplog.text
    typed = Path("one-font/deck.yaml").read_text("utf-8")
    save("one-font/deck.yaml", typed.replace("**", ""))
    slanted = printed("one-font", name="slanted.pdf")
    save("one-font/deck.yaml", typed.replace("*", ""))
    plain = printed("one-font")
    assert ink("styled.pdf") > 1.05 * ink(slanted)
    assert (abs(rules_box(slanted) - rules_box(plain)) > 128).sum() > 100


def test_a_font_collection_gives_its_regular_bold_and_italic(cardforge, save, dejavu):
    fonts = TTCollection()
    fonts.fonts = [TTFont(dejavu / f"DejaVuSerif{style}.ttf") for style in ("-Bold", "", "-Italic")]
    fonts.save("one-font/Text.ttc")
    save("one-font/deck.yaml", Path("one-font/deck.yaml").read_text("utf-8").replace("Text.ttf", "Text.ttc"))
    result = cardforge("print", "one-font", "-o", "cards.pdf")
    assert (result.exit_code, "missing-style" in result.stderr) == (0, False)
    words = words_by_font("cards.pdf")
    assert [words[f"Deck-Text{style}"] for style in ("", "-Bold", "-Italic")] == [
        "Plain,and.",
        "Spellbold",
        "slanted",
    ]


@pytest.mark.parametrize("word", ["Donaudampfschifffahrtsgesellschaftskapitän", f"`{'a_long_name' * 5}`"])
def test_long_words_in_a_chapters_table_wrap(cardforge, save, word):
    save("attachment/rules.md", f"# Rules\n\n|A|B|C|D|\n|-|-|-:|-|\n|{word}|{word}|{word}|Last|\n")
    assert cardforge("rulebook", "attachment", "-o", "book.pdf").exit_code == 0
    assert "Last" in paper.text("book.pdf")
