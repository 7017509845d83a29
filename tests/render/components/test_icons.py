"""A deck's own icons, as they come out on paper."""

import json

import numpy as np
import pytest
from PIL import Image, ImageDraw

from cardforge import lint_deck
from tests.render import paper

RED, BLUE, BLACK, WHITE = (255, 0, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)
DISC = 'cx="12" cy="12" r="12"'
HOLE = 'cx="12" cy="12" r="4"'
INFO = {
    "name": "Marks",
    "author": {"name": "Paweł", "url": "https://example.com/"},
    "license": {"title": "MIT"},
}
CREDIT = "Icons from Marks, by Paweł (example.com), under MIT."


def svg(body, size='viewBox="0 0 24 24"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


def iconify(**keys):
    """`half` fills its left half."""
    icons = {"half": {"body": '<path fill="currentColor" d="M0 0h12v24H0z"/>'}}
    return json.dumps({"prefix": "marks", "width": 24, "height": 24, "icons": icons, **keys})


def put(deck, name, text):
    (deck / name).parent.mkdir(parents=True, exist_ok=True)
    (deck / name).write_text(text, "utf-8")


def where(image, color):
    return np.abs(np.asarray(image, dtype=int) - color).max(axis=2) < 30


def in_blue(write_deck, texts, size="40pt", **keys):
    """A small card for each text, which shows only that."""
    box = {"text": "{{ text }}", "color": "#0000ff", "size": size, "align": "center", "valign": "middle"}
    cards = ({"name": f"Card {at}", "text": text} for at, text in enumerate(texts))
    return write_deck(*cards, card_size="1x1in", layout="m", layouts={"m": {"boxes": [box]}}, **keys)


def cards_of(printed, deck):
    return paper.cut_out(printed(deck, "--no-cut-marks"))


def test_an_icon_of_one_neutral_colour_takes_its_texts_and_any_other_keeps_its_own(write_deck, printed):
    mask = f'<mask id="m"><circle fill="#fff" {DISC}/></mask>'
    clip = '<clipPath id="c"><rect width="24" height="24" fill="white"/></clipPath>'
    tinted = [
        svg(f"<circle {DISC}/>"),
        svg(f'<circle fill="currentColor" {DISC}/>'),
        svg(f'<circle style="fill:#FFF;stroke:none" {DISC}/>'),
        svg(f'<style>.a{{fill:#231f20}}</style><circle class="a" {DISC}/>'),
        svg(f'{mask}<circle mask="url(#m)" {DISC}/>'),
        svg(f'{clip}<circle fill="black" clip-path="url(#c)" {DISC}/>'),
        svg(f'<path d="M0 0h24v24H0z"/><circle fill="#fff" {DISC}/>'),
        svg(f'<path d="M0 0h24v24H0z" fill="#fff" fill-opacity="0"/><circle {DISC}/>'),
        svg(f"<circle {DISC}/>", 'width="24px" height="24px"'),
        svg(f"<circle {DISC}/>", 'width="0.25in" height="0.25in"'),
    ]
    holed = svg(f'<style>.a{{fill:#fff}}</style><circle {DISC}/><circle class="a" {HOLE}/>')
    files = [*tinted, svg(f'<circle fill="red" {DISC}/>'), holed]
    texts = ["{Ink_Blot}", *(f"{{i{at}}}" for at in range(len(files))), "{hot}"]
    deck = in_blue(write_deck, texts, icons=["icons", {"hot": {"icon": "i0", "color": "#ff0000"}}])
    for at, content in enumerate(files):
        put(deck, f"icons/set/i{at}.svg", content)
    blot = Image.new("RGBA", (99, 99))
    ImageDraw.Draw(blot).ellipse((0, 0, 98, 98), "black")
    blot.save(deck / "icons/ink blot.png")
    *blue, red, ring, hot = cards_of(printed, deck)
    disc = np.pi * 22**2
    assert [where(card, BLUE).sum() for card in blue] == [pytest.approx(disc, rel=0.12)] * (len(tinted) + 1)
    assert [where(card, RED).sum() for card in (red, hot)] == [pytest.approx(disc, rel=0.12)] * 2
    assert (ring.getpixel((36, 36)), ring.getpixel((24, 36))) == (WHITE, BLACK)


def test_an_iconify_alias_is_turned_and_flipped_and_sized_with_the_text(write_deck, printed):
    long = "-".join(["long"] * 16)
    aliases = {"right": {"parent": "half", "hFlip": True}, long: {"parent": "half", "rotate": 1}}
    deck = in_blue(write_deck, ["{half}", "{right}", f"{{{long}}}"], "20pt", icons="set.json")
    put(deck, "set.json", iconify(aliases=aliases))
    left, right, top = (np.argwhere(where(card, BLUE)) for card in cards_of(printed, deck))
    assert np.ptp(left, axis=0) + 1 == pytest.approx((22, 11), abs=1.1)
    assert right.mean(axis=0) - left.mean(axis=0) == pytest.approx((0, 11), abs=1.1)
    assert top.mean(axis=0) - left.mean(axis=0) == pytest.approx((-5.5, 5.5), abs=1.1)


def test_an_icon_is_drawn_in_every_text_of_the_default_card_and_on_a_back(write_deck, printed):
    keys = ("name", "kind", "text", "flavor", "cost", "note")
    cards = [{"name": key, key: "{g}"} for key in keys] + [{"name": "a", "abilities": ["{g}"], "back": "{g}"}]
    deck = write_deck(
        *cards, icons={"g": "gem.svg"}, fields={"cost": "text", "note": "text"}, theme="low-ink"
    )
    put(deck, "gem.svg", svg(f'<circle fill="red" {DISC}/>'))
    pdf = printed(deck, "--backs", "long-edge")
    fronts, backs = (paper.cut_out(pdf, page, dpi=144) for page in (0, 1))
    assert [where(card, RED).sum() > 50 for card in (*fronts, backs[-1])] == [True] * 8
    assert "{" not in paper.text(pdf)


def test_a_changed_icon_reprints_only_the_cards_that_show_it(write_deck, printed, cardforge):
    deck = in_blue(write_deck, ["{gem}", "A"], icons={"gem": "gem.svg"})
    put(deck, "gem.svg", svg(f"<circle {DISC}/>"))
    old = printed(deck)
    put(deck, "gem.svg", svg(f"<circle {HOLE}/>"))
    said = cardforge("print", deck, "--changed-since", old).stdout
    assert "1 × Card 0 (same card, new look)" in said and "Card 1" not in said


def test_the_credit_is_on_the_sheets_in_exports_and_in_a_copy_of_the_deck(
    write_deck, printed, cardforge, tmp_path
):
    deck = in_blue(write_deck, ["{half}", "A"], icons="package/icons.json")
    put(deck, "package/icons.json", iconify())
    put(deck, "package/info.json", json.dumps(INFO))
    assert cardforge("import", deck, "-o", "copy").exit_code == 0
    pdf = printed("copy", "--backs", "long-edge")
    assert [CREDIT in words for words in paper.texts(pdf)] == [True, False]
    assert [card.text for card in paper.placed(pdf)] == ["", "A"]
    assert "icon-credit" in cardforge("export", deck, "--for", "tts", "-o", "out").stderr
    assert (tmp_path / "out/credits.txt").read_text("utf-8") == CREDIT + "\n"
    assert (
        json.loads((tmp_path / "out/test-deck.json").read_text())["ObjectStates"][0]["Description"] == CREDIT
    )


def test_the_rulebook_credits_the_sets_that_only_a_chapter_uses_and_no_others(write_deck, cardforge):
    deck = write_deck("Orc", icons=["unused", "game-icons"], rulebook=["rules.md"])
    put(deck, "unused/icons.json", iconify(info=INFO))
    put(deck, "game-icons/lorc/axe.svg", svg(f'<circle fill="red" {DISC}/>', size=""))
    put(deck, "game-icons/skoll/bow.svg", svg(f"<circle {DISC}/>"))
    put(deck, "rules.md", "# Rules\n\nSwing {axe} once. Type `{bow}`.")
    assert cardforge("rulebook", deck, "-o", "book.pdf").exit_code == 0
    pages = paper.texts("book.pdf")
    words = " ".join(pages)
    assert "Icons made by Lorc, from game-icons.net, under CC BY 3.0." in words and "Marks" not in words
    assert "Swing once. Type {bow}" in words
    page = next(at for at, page in enumerate(pages) if "Swing" in page)
    assert where(paper.picture("book.pdf", page), RED).sum() > 50


def test_only_a_name_near_an_icons_is_a_slip(write_deck):
    card = {"name": "Orc", "text": "{gme} {helth} {GEM} {X} {2d6} {player name} {{gen}}"}
    deck = write_deck(card, icons={"gem": "a.svg", "d6": "a.svg"}, back="{gems}", rulebook=["rules.md"])
    put(deck, "a.svg", svg(f"<circle {DISC}/>"))
    put(deck, "rules.md", "# Health {#health}\n\nPay {gemm}.")
    slips = [(each.code, each.file[-3:], each.help) for each in lint_deck(deck)]
    meant = [("aml", "gem"), (".md", "gem"), ("aml", "gem"), ("aml", "health")]
    assert sorted(slips) == sorted(("unknown-icon", file, f"did you mean {{{it}}}?") for file, it in meant)


@pytest.mark.parametrize(
    ("icons", "content", "code", "said"),
    [
        ("nowhere", "", "missing-file", "does not exist"),
        ("../set.json", "", "outside-project", "outside"),
        ("set.json", '{\n"icons": {,}}', "bad-icons", "line 2"),
        ("set.json", "[]", "bad-icons", "not an Iconify"),
        ("set.json", iconify(width=0), "bad-icons", "damaged"),
        ("set.json", iconify(icons={"half": {"body": None}}), "bad-icons", "damaged"),
        ("set.json", iconify(icons={}, aliases={"half": {"parent": "half"}}), "bad-icons", "damaged"),
        (
            "set.json",
            iconify(icons={"half": {"body": '<image href="../a.png"/>'}}),
            "outside-project",
            "links",
        ),
        (["set.json", {"h": "hlaf"}], iconify(), "bad-icons", 'did you mean "half"'),
        ({"half": "gone.png"}, "", "missing-art", "does not exist"),
    ],
)
def test_a_bad_icon_is_an_error_with_its_line_and_a_remedy(write_deck, icons, content, code, said):
    deck = write_deck({"name": "Orc", "text": "{half}"}, icons=icons)
    put(deck, "set.json", content)
    (fault,) = lint_deck(deck)
    assert (fault.severity, fault.code) == ("error", code)
    assert said in fault.message + fault.help and fault.line >= 2 and fault.help
