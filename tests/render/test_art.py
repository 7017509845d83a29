import pytest
from PIL import Image

from tests.render import paper

RED, BLUE = (255, 0, 0), (0, 0, 255)


def near(color):
    return pytest.approx(color, abs=12)


@pytest.fixture
def drawn(write_deck, printed):
    """A card whose wide picture is red on the left and blue on the right."""

    def draw(**keys):
        deck = write_deck({"name": "Orc", "art": "a.png", "text": "Roar.", **keys})
        paper.save_art(deck / "a.png", (3600, 1200), RED, BLUE)
        return paper.cut_out(printed(deck))[0]

    return draw


def test_art_covers_its_box_around_the_focus(drawn):
    assert [drawn().getpixel((x, 30)) for x in (60, 120)] == [near(RED), near(BLUE)]
    assert drawn(art_focus=[1, 0.5]).getpixel((60, 30)) == near(BLUE)


def test_fitted_art_is_shown_whole(drawn):
    card = drawn(art_fit="fit", type="veve")
    assert [card.getpixel((x, 82)) for x in (16, 164)] == [near(RED), near(BLUE)]
    assert card.getpixel((60, 30)) != near(RED)


def test_full_art_and_an_own_back_reach_the_bleed(write_deck, printed):
    deck = write_deck({"name": "Orc", "art": "a.jpg", "art_fit": "full"}, back="b.png")
    paper.save_art(deck / "a.jpg", color=RED)
    paper.save_art(deck / "b.png", color=BLUE)
    pdf = printed(deck, "--bleed", "9pt", "--backs", "long-edge")
    for page, color in enumerate((RED, BLUE)):
        (card,) = paper.placed(pdf, page, 9)
        assert paper.picture(pdf, page).getpixel((card.x - 7, card.y - 7)) == near(color)


def test_svg_art_and_a_photo_taken_sideways(write_deck, printed):
    deck = write_deck({"name": "A", "art": "a.svg"}, {"name": "B", "art": "b.jpg"})
    (deck / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0H1V1H0" fill="red"/></svg>'
    )
    photo, exif = Image.new("RGB", (1000, 1000), RED), Image.Exif()
    photo.paste(BLUE, (500, 0, 1000, 1000))
    exif[0x0112] = 6
    photo.save(deck / "b.jpg", exif=exif)
    vector, turned = paper.cut_out(printed(deck))
    assert vector.getpixel((90, 90)) == near(RED)
    assert [turned.getpixel((120, y)) for y in (50, 170)] == [near(RED), near(BLUE)]


@pytest.mark.parametrize(
    ("art", "code"),
    [("gone.png", "missing-art"), ("half.jpg", "bad-art"), ("text.png", "bad-art"), ("text.svg", "bad-art")],
)
def test_missing_or_damaged_art_is_an_error_unless_it_is_a_draft(write_deck, refused, printed, art, code):
    deck = write_deck({"name": "Orc", "art": art})
    Image.effect_noise((900, 900), 60).save(deck / "half.jpg")
    (deck / "half.jpg").write_bytes((deck / "half.jpg").read_bytes()[:90_000])
    for name in ("text.png", "text.svg"):
        (deck / name).write_text("not a picture")
    assert f"deck.yaml:5: error[{code}] The art of Orc" in refused("print", deck)
    draft = printed(deck, "--draft", name="draft.pdf")
    assert paper.picture(draft) == paper.picture(printed(write_deck("Orc")))


def test_art_outside_the_project_is_refused_even_in_a_draft(write_deck, refused, tmp_path):
    paper.save_art(tmp_path / "private.png")
    assert "error[outside-project]" in refused(
        "print", write_deck({"name": "Orc", "art": "../private.png"}), "--draft"
    )


def test_low_resolution_is_a_warning_on_every_run(write_deck, cardforge):
    deck = write_deck({"name": "Orc", "art": "a.png"}, {"name": "Elf", "art": "b.png"})
    paper.save_art(deck / "a.png", (161, 400))
    paper.save_art(deck / "b.png")
    for _ in range(2):
        result = cardforge("print", deck)
        assert result.exit_code == 0 and "Elf" not in result.stderr
        assert 'warning[low-resolution] The art of Orc, "a.png", has only 72 dpi' in result.stderr


def test_a_card_does_not_bring_along_the_art_of_its_batch(write_deck, printed):
    deck = write_deck("Elf", {"name": "Orc", "art": "a.png"})
    Image.effect_noise((900, 900), 90).save(deck / "a.png")
    assert printed(deck).stat().st_size > 300_000
    assert printed(deck, "--only", "Elf").stat().st_size < 60_000


@pytest.mark.parametrize("file", ["a.png", "a.svg"])
def test_line_art_on_a_clear_ground_shows_up(write_deck, printed, file):
    for ink, fit in (("black", "cover"), ("white", "cover"), ("white", "full")):
        deck = write_deck({"name": "Orc", "art": file, "art_fit": fit})
        image = Image.new("RGBA", (900, 900))
        image.paste(ink, (400, 0, 500, 900))
        image.save(deck / "a.png")
        line = f'<path d="M4 0H5V9H4" fill="{ink}"/>'
        (deck / "a.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{line}</svg>')
        card = paper.cut_out(printed(deck))[0].convert("L")
        assert abs(card.getpixel((90, 90)) - card.getpixel((50, 90))) > 180
