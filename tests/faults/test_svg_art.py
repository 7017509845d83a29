import numpy as np
import pytest

from tests.render import paper

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">%s</svg>'
GROUND = '<rect width="100" height="100" fill="white"/>'
BLUR = '<filter id="f"><feGaussianBlur stdDeviation="1"/></filter><rect filter="url(#f)"/>'
SQUARE = '<rect x="30" y="30" width="40" height="40" %s/>'
WORDS = '<text x="20" y="60" font-size="30" fill="red" %s>%s</text>'
FLOWED = f"<flowRoot><flowRegion>{SQUARE % ''}</flowRegion><flowPara>%s</flowPara></flowRoot>"
HTML = '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">Ox</p></foreignObject>'


@pytest.fixture
def deck(write_deck, save):
    def deck(shapes):
        folder = write_deck({"name": "Ox", "art": "a.svg"})
        save("deck/a.svg", SVG % (GROUND + shapes))
        return folder

    return deck


def window(pdf):
    return np.asarray(paper.cut_out(pdf)[0].convert("RGB"))[50:140, 45:135]


def red(pixels):
    return ((pixels[..., 0] > 200) & (pixels[..., 1] < 70)).sum()


@pytest.mark.parametrize(
    "shapes",
    [
        BLUR + WORDS % ('font-family="No Such Font"', "Ox"),
        BLUR + WORDS % ('font-family="cursive"', "Ox"),
        BLUR + WORDS % ("", "Ox"),
        WORDS % ("", "Ox"),
        WORDS % ('font-weight="bold" font-style="italic" font-family="No Such Font"', "Ox"),
        BLUR + '<rect x="-70" y="30" width="40" height="40" style="fill: red; transform: translate(100px)"/>',
        '<path id="p" d="M20 70Q50 40 90 70" fill="none"/>'
        + WORDS % ("", '<textPath href="#p">Ox</textPath>'),
        WORDS % ('stroke="black" stroke-width="9" paint-order="stroke"', "Ox"),
        WORDS % ('style="font: bold 30px serif"', "Ox"),
        f'<mask id="m" style="mask-type:alpha">{SQUARE % ""}</mask>' + SQUARE % 'fill="red" mask="url(#m)"',
        f'<clipPath id="c">{WORDS % ("", "Ox")}</clipPath>'.replace("red", "black")
        + SQUARE % 'fill="red" clip-path="url(#c)"',
        "<style>:root {--a: red; --b: var(--a)} .a {fill: var(--b)}</style>" + SQUARE % 'class="a"',
        "<style>svg {--a: red} @media (prefers-color-scheme: dark) {svg {--a: blue}}</style>"
        + SQUARE % 'fill="var(--a)"',
        SQUARE % 'fill="var(--none, rgb(255, 0, 0))"',
        SQUARE % 'fill="red"' + FLOWED % "",
        f"<switch>{HTML}{WORDS % ('', 'Ox')}</switch>",
    ],
)
def test_what_is_red_in_a_browser_is_red_on_the_card(printed, deck, shapes):
    assert red(window(printed(deck(shapes)))) > 60


@pytest.mark.parametrize("chapter", ["![](a.svg)", '<img src="a.svg">', SVG % (WORDS % ("", "Hut"))])
def test_a_diagram_in_a_chapter_keeps_its_labels(cardforge, write_deck, save, chapter):
    folder = write_deck("Ox", rulebook=["rules.md"])
    save("deck/a.svg", SVG % (WORDS % ("", "Hut")))
    save("deck/rules.md", f"# Rules\n\n{chapter}")
    assert cardforge("rulebook", folder, "-o", "book.pdf").exit_code == 0
    assert "Hut" in paper.text("book.pdf").replace(" ", "")


def test_a_clip_keeps_its_hole(printed, deck):
    clip = '<clipPath id="c"><path clip-rule="evenodd" d="M0 0H100V100H0z M9 9H91V91H9z"/></clipPath>'
    assert not red(window(printed(deck(clip + SQUARE % 'fill="red" clip-path="url(#c)"'))))


@pytest.mark.parametrize(
    ("shapes", "cause"),
    [
        (FLOWED % "Ox", "flowed text"),
        (HTML, "foreignObject"),
        ("<style>.a {--c: red} .b {--c: blue} rect {fill: var(--c)}</style>", "CSS variable --c"),
        (f"<style>svg {{--a: {'var(--a) ' * 200}}}</style>", "passes the limit"),
    ],
    ids=["flowed", "html", "scoped", "endless"],
)
@pytest.mark.parametrize("command", ["lint", "print"])
def test_what_cannot_be_drawn_is_refused(cardforge, deck, shapes, cause, command):
    result = cardforge(command, deck(shapes))
    assert (result.exit_code, cause in result.stdout + result.stderr) == (1, True)


def test_a_picture_that_fails_in_layout_is_named(cardforge, deck):
    assert "a.svg: error[bad-art]" in cardforge("print", deck(WORDS % ('rotate="much"', "Ox"))).stderr


def test_a_template_is_told_of_letters_that_lose_their_joins(cardforge, deck, save, dejavu):
    folder = deck("")
    save("deck/templates/card.html", SVG % (WORDS % ("", "مرحبا")))
    assert "right-to-left letters" in cardforge("print", folder).stderr
