import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.render import paper

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">%s</svg>'


def is_red(pixel):
    return pixel[0] > 200 and max(pixel[1:3]) < 70


def errors(result):
    return [line for line in (result.stdout + result.stderr).splitlines() if "error[" in line]


@pytest.mark.parametrize("size", ["poker", "tarot", "square"])
def test_a_picture_of_the_cards_own_size_keeps_its_border(cardforge, size):
    if pixels := {"tarot": (1650, 2850), "square": (1050, 1050)}.get(size):
        scale = 2 if size == "tarot" else 1
        inner = Image.new("RGB", (pixels[0] - 60 * scale, pixels[1] - 60 * scale), "navy")
        ImageOps.expand(ImageOps.expand(inner, 18 * scale, "red"), 12 * scale, "white").save(
            "trim-size/bordered.png"
        )
    result = cardforge("export", "trim-size", "--for", "gamecrafter", "--card-size", size, "-o", "out")
    assert result.exit_code == 0, result.stderr
    for file in ("01-pebble.png", "back.png"):
        with Image.open(f"out/{file}") as image:
            # The cut is at 37.5 pixels.
            bleed, edge, border, inside = (image.getpixel((x, 400)) for x in (3, 42, 58, 76))
            assert (min(bleed + edge) > 230, is_red(border), inside[0] < 30) == (True, True, True)


def test_a_templates_own_background_keeps_its_border(printed, save):
    save("trim-size/templates/card.html", '<img class="bleed" src="bordered.png">')
    assert is_red(paper.cut_out(printed("trim-size"), dpi=300)[0].getpixel((20, 400)))


def test_a_picture_that_has_its_bleed_is_left_alone(printed):
    ImageOps.expand(Image.new("RGB", (755, 1055), "navy"), 35, "red").save("trim-size/bordered.png")
    assert not is_red(paper.cut_out(printed("trim-size"), dpi=150)[0].getpixel((2, 200)))


@pytest.mark.parametrize("second", [False, True])
def test_an_svg_keeps_its_blur(printed, save, second):
    if second:
        style = (
            "<style>.soft {filter: url(#b)}</style><filter id='b'><feGaussianBlur stdDeviation='5'/></filter>"
        )
        shapes = "<rect width='100' height='100' fill='gold'/>"
        shapes += "<rect class='soft' x='30' y='20' width='40' height='50'/>"
        save("svg/blur.svg", SVG % (style + shapes))
    reds = np.asarray(paper.cut_out(printed("svg/blur.csv"))[0])[100, 25:155, 0]
    assert ((reds > 40) & (reds < 200)).sum() > 20


def test_a_template_is_told_of_an_effect_that_it_loses(cardforge, save):
    save("svg/templates/card.html", '<p>\n<img src="blur.svg" style="width: 50pt">')
    said = cardforge("print", save("svg/plain.csv", "Name\nOx\n")).stderr
    assert 'card.html:2: warning[effect-ignored] "blur.svg" uses filter' in said


@pytest.mark.parametrize("second", [False, True])
def test_an_svg_shows_the_picture_that_it_links_to(cardforge, printed, save, second):
    photo = "svg/my photos/a.jpg" if second else "svg/photo.png"
    if second:
        Path(photo).parent.mkdir()
        save("svg/linked.svg", SVG % '<image width="100" height="100" href="my%20photos/a.jpg"/>')
    for color, red in (("red", True), ("blue", False)):
        paper.save_art(photo, (800, 900), color)
        assert cardforge("lint", "svg/linked.csv").exit_code == 0
        assert is_red(paper.cut_out(printed("svg/linked.csv"))[0].getpixel((90, 100))) == red


def test_avif(printed, write_deck):
    deck = write_deck({"name": "Ox", "art": "ox.avif"})
    paper.save_art(deck / "ox.avif")
    assert is_red(paper.cut_out(printed(deck))[0].getpixel((90, 100)))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.svg", SVG % '<image href="gone.png"/>', '"gone.png", which does not exist'),
        ("a.svg", SVG % '<image href="../svg/photo.png"/>', "outside this deck's project folder"),
        ("a.svg", SVG % '<image href="a.svg"/>', "too many levels"),
        ("a.svg", "<svg", "is damaged"),
        ("a.jpg", None, "is damaged"),
        ("a.jpg", "\0\0\0\x18ftypheic", "is a HEIC file"),
        ("a.png", "8BPS", "is a Photoshop file"),
    ],
)
@pytest.mark.parametrize("use", ["art", "back", "chapter"])
def test_lint_finds_what_drawing_would_refuse(cardforge, write_deck, save, name, content, cause, use):
    keys = {"art": {}, "back": {"back": name}, "chapter": {"rulebook": ["rules.md"]}}[use]
    deck = write_deck({"name": "Ox", "art": name if use == "art" else None}, **keys)
    save("deck/rules.md", f"![]({name})")
    if content is None:
        Image.effect_noise((600, 600), 50).save(deck / name)
        (deck / name).write_bytes((deck / name).read_bytes()[:40_000])
    else:
        save(f"deck/{name}", content)
    drawing = ["rulebook", deck] if use == "chapter" else ["print", deck, "--backs", "fold"]
    for result in (cardforge("lint", deck), cardforge(*drawing)):
        assert (result.exit_code, cause in errors(result)[0]) == (1, True)


@pytest.mark.parametrize(
    ("html", "place"),
    [
        ('{# a.png #}\n<img src="data.png">\n<img src="a.png">', "templates/card.html:3"),
        ('<img src="{{ card.fields.seal }}.png">', "deck.yaml:7"),
    ],
)
def test_a_templates_missing_picture_is_blamed_where_it_is_named(cardforge, write_deck, save, html, place):
    deck = write_deck({"name": "Ox", "seal": "a"}, fields={"seal": "text"})
    paper.save_art(deck / "data.png", (9, 9))
    save("deck/about.md", "a.png is to come")
    save("deck/templates/back.html", '<img src="a.png">')
    save("deck/templates/card.html", html)
    [error] = errors(cardforge("print", "deck"))
    assert error.startswith(f"deck/{place}: error[missing-file]")


def photograph(path, seed, size):
    noise = np.random.default_rng(seed).integers(0, 256, (size[1] // 4, size[0] // 4, 3), dtype=np.uint8)
    Image.fromarray(noise).resize(size).save(path, quality=95)
    return Path(path).stat().st_size


def test_a_rulebook_holds_photographs_at_the_size_that_it_shows_them(cardforge, write_deck, save):
    cards = [{"name": f"Card {n}", "art": f"{n}.jpg"} for n in range(40)]
    deck = write_deck(*cards, rulebook=["rules.md", "cards"])
    total = sum(photograph(deck / f"{n}.jpg", n, (800, 920)) for n in range(40))
    total += photograph(deck / "big.jpg", 99, (3000, 2000))
    save("deck/rules.md", '# Rules\n\n<img src="big.jpg" style="width: 2in">')
    assert cardforge("rulebook", deck, "-o", "book.pdf").exit_code == 0
    assert Path("book.pdf").stat().st_size < total / 2.5


@pytest.mark.parametrize(
    ("size", "pixels"), [("standard", (825, 1125)), ("3.5x2.5in", (825, 1125)), ("tarot", (900, 1500))]
)
def test_the_game_crafter_gets_the_sizes_that_it_takes(cardforge, write_deck, size, pixels):
    result = cardforge("export", write_deck("Ox", card_size=size), "--for", "gamecrafter", "-o", "out")
    assert "vendor-size" not in result.stderr
    for file in ("01-ox.png", "back.png"):
        with Image.open(f"out/{file}") as image:
            assert image.size == pixels
            assert (255, 255, 255) not in (
                image.getpixel((0, 0)),
                image.getpixel((pixels[0] - 1, pixels[1] - 1)),
            )


def test_tabletop_simulator_is_given_no_bbcode(cardforge, write_deck):
    cardforge(
        "export", write_deck({"name": "[b]Ox[/b] [1]", "text": "[FF0000]Hot[-]"}), "--for", "tts", "-o", "out"
    )
    [card] = json.loads(Path("out/test-deck.json").read_text("utf-8"))["ObjectStates"]
    assert (card["Nickname"], card["Description"]) == (
        "[\u200bb]Ox[\u200b/b] [1]",
        "[\u200bFF0000]Hot[\u200b-]",
    )
