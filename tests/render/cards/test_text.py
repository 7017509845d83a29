"""No word is lost, changed or made too small to read."""

import shutil
from pathlib import Path

import fontpkg_fira_sans
import pytest
from fontTools import subset
from fontTools.ttLib import TTFont

from tests.render import paper

SENTENCE = "Whenever another creature attacks, choose between drawing cards or healing."
FIRA = Path(fontpkg_fira_sans.ROOT) / "files"


def words(tens):
    return " ".join([SENTENCE] * tens)


def test_a_poker_card_holds_sixty_words_with_everything_else_on_it(write_deck, printed):
    card = {"name": "Orc", "growth": 1, "ubiquity": 2, "health": "2D8", "attack": "1D6", "text": words(6)}
    pdf = printed(write_deck(card, copyright="© Us", numbered=True))
    assert words(6) in paper.text(pdf)
    assert min(size for _, size, _ in paper.letters(pdf)) >= 5.99


def test_the_art_gives_way_before_the_text_shrinks(write_deck, printed):
    sizes, tops = [], []
    for tens in (2, 5, 9):
        letters = paper.letters(printed(write_deck({"name": "Orc", "text": words(tens)})))
        _, size, box = next(found for found in letters if found[0] == "W")
        sizes.append(round(size, 1))
        tops.append(box[1])
    assert sizes[0] == sizes[1] == 8 > sizes[2] >= 6
    assert tops[0] > tops[1] + 20


def test_every_length_of_text_is_whole_and_inside_its_card(write_deck, printed):
    lengths = range(1, 10)
    pdf = printed(
        write_deck(*({"name": f"Orc {tens}", "text": words(tens), "health": "1D6"} for tens in lengths))
    )
    cards = paper.placed(pdf)
    assert [card.text.count(SENTENCE) for card in cards] == list(lengths)
    for _, _, (left, top, right, low) in paper.letters(pdf):
        assert any(
            c.x + 9 <= left and right <= c.x + 171 and c.y + 9 <= top and low <= c.y + 243 for c in cards
        )


@pytest.mark.parametrize(
    "keys", [{"text": words(30)}, {"text": "W" * 900}, {"kind": words(3)}, {"growth": 123456789}]
)
def test_what_cannot_fit_is_an_error_that_names_the_card_on_every_run(write_deck, refused, keys):
    deck = write_deck("Elf", {"name": "Orc", **keys})
    for _ in range(2):
        assert "deck.yaml:7: error[text-overflow] Text on Orc" in refused("print", deck)


@pytest.mark.parametrize(
    "text", ["Salt & pepper, if speed<5 and x>2.", "{{ 7*7 }} &amp; 2*3*4", '<img src="x"><script>a</script>']
)
def test_text_prints_as_typed(write_deck, printed, text):
    assert text in paper.text(printed(write_deck({"name": "A & <B>", "text": text})))
    assert "A & <B>" in paper.text("cards.pdf")


def test_an_unclosed_tag_spoils_no_later_card(write_deck, printed):
    elf = {"name": "Elf", "text": "Plain words."}
    after_closed = printed(write_deck({"name": "Orc", "text": "<b><i>Loud</i></b>"}, elf), name="a.pdf")
    after_open = printed(write_deck({"name": "Orc", "text": "<b><i>Loud"}, elf), name="b.pdf")
    assert paper.picture(after_open) == paper.picture(after_closed)
    assert paper.placed(after_open)[0].text == "Orc Material Loud"


def test_emphasis_and_line_breaks(write_deck, printed):
    pdf = printed(write_deck({"name": "Orc", "text": "**X** *Y*\nZ"}))
    assert paper.text(pdf) == "Orc Material X Y Z"
    lows = {letter: box[3] for letter, _, box in paper.letters(pdf)}
    assert lows["X"] == pytest.approx(lows["Y"], abs=0.3) and lows["Z"] > lows["X"] + 8
    assert any("Italic" in name for name in paper.fonts(pdf))


def test_braces_become_icons(write_deck, printed):
    pdf = printed(write_deck({"name": "Orc", "text": "Pay {health} {ex} and roll {2d6}. Keep {this}."}))
    assert paper.text(pdf) == "Orc Material Pay and roll 2d6. Keep {this}."


def test_a_line_that_just_fits_before_an_icon_is_not_broken_after_one_word(write_deck, printed):
    sentences = [
        f"On your turn, {'i' * extra} next card ignores the Growth Score. {words(5)}"
        for extra in range(1, 10)
    ]
    pdf = printed(write_deck(*({"name": f"A{at}", "abilities": [it]} for at, it in enumerate(sentences))))
    letters = paper.letters(pdf)
    starts = [at for at, (letter, _, _) in enumerate(letters) if letter == "O"]
    assert len(starts) == 9
    assert all(letters[at + 2][2][0] > letters[at + 1][2][0] for at in starts)


def test_the_bundled_fonts_cover_fon_and_yoruba(write_deck, cardforge):
    result = cardforge("print", write_deck({"name": "Age\u0302 Ògún", "text": "ɖ ɛ ɔ"}), "-o", "a.pdf")
    assert "note" not in result.stderr
    assert paper.text("a.pdf") == "Agê Ògún Material ɖ ɛ ɔ"


def test_a_character_that_no_font_has_is_an_error_on_its_card_alone(write_deck, refused):
    said = refused("print", write_deck("Elf", {"name": "Orc", "text": "A \U0010fff0 mark"}))
    assert "deck.yaml:7: error[missing-glyph]" in said and "U+10FFF0" in said and "in Orc" in said
    assert "Elf" not in said


def test_another_script_uses_an_installed_font_with_a_note(write_deck, cardforge):
    result = cardforge("print", write_deck("龍"), "-o", "a.pdf")
    if "missing-glyph" in result.stderr:
        pytest.skip("no Chinese font is installed")
    assert "note[fallback-font]" in result.stderr and "龍" in paper.text("a.pdf")


def test_hebrew_ends_on_the_left(write_deck, cardforge):
    result = cardforge("print", write_deck({"name": "Orc", "text": "שלום עולם."}), "-o", "a.pdf")
    if "missing-glyph" in result.stderr:
        pytest.skip("no Hebrew font is installed")
    lefts = {letter: box[0] for letter, _, box in paper.letters("a.pdf")}
    assert lefts["."] < lefts["ע"] < lefts["ש"]


def test_a_deck_names_its_own_font_and_the_bundled_one_fills_its_gaps(write_deck, printed):
    deck = write_deck({"name": "Orc", "text": "abc ɖ"}, fonts={"text": "own.ttf"})
    cutter, font = subset.Subsetter(), TTFont(FIRA / "FiraSans-Regular.ttf")
    cutter.populate(text="abc ")
    cutter.subset(font)
    font.save(deck / "own.ttf")
    pdf = printed(deck)
    assert "abc ɖ" in paper.text(pdf)
    assert any("Deck-Text" in name for name in paper.fonts(pdf))


@pytest.mark.parametrize("name", ["gone.ttf", "junk.ttf", "../outside.ttf", "No Such Family"])
def test_a_font_that_cannot_be_used_is_an_error(write_deck, refused, name):
    deck = write_deck("Orc", fonts={"title": name})
    (deck / "junk.ttf").write_text("junk")
    shutil.copy(FIRA / "FiraSans-Regular.ttf", deck.parent / "outside.ttf")
    said = refused("print", deck)
    assert "error[bad-font]" in said and name in said


def test_the_footer_has_artist_copyright_and_number(write_deck, printed):
    pdf = printed(write_deck("Elf", {"name": "Orc", "artist": "Ama"}, copyright="© Us", numbered=True))
    assert paper.placed(pdf)[1].text.endswith("Art: Ama · © Us · 2/2")


def test_every_field_of_another_game_is_shown(printed, tmp_path):
    (tmp_path / "cards.csv").write_text(
        "Name,Cost,Power,Faction,Text\nImp,7,X+1,Night Court,Flies.\nRock,,,,\n"
    )
    pdf = printed("cards.csv")
    imp, rock = paper.placed(pdf)
    assert all(part in imp.text for part in ("Cost 7", "Power X+1", "Faction: Night Court", "Flies."))
    assert rock.text == "Rock"
    left, top, _, _ = next(box for letter, _, box in paper.letters(pdf) if letter == "7")
    assert left < imp.x + 36 and top < imp.y + 40
