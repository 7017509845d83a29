import socket

import pytest

from tests.render import paper


@pytest.fixture
def styled(write_deck):
    def write(files, *cards, **keys):
        deck = write_deck(*(cards or ["Orc"]), **keys)
        for name, text in files.items():
            (deck / "templates" / name).parent.mkdir(parents=True, exist_ok=True)
            (deck / "templates" / name).write_text(text)
        return deck

    return write


def test_the_copies_print_as_the_bundled_ones_and_an_edit_is_kept(write_deck, printed, cardforge):
    deck = write_deck({"name": "Orc", "growth": 3, "health": "1D6", "text": "Roar **loud**."})
    before = paper.picture(printed(deck))
    assert cardforge("template", deck).exit_code == cardforge("template", deck, "back").exit_code == 0
    assert paper.picture(printed(deck, "--backs", "long-edge")) == before
    own = deck / "templates/card.html"
    own.write_text(own.read_text().replace("{{ card.name }}", "{{ card.name | upper }}"))
    assert "Kept your" in cardforge("template", deck).stdout
    assert "ORC" in paper.text(printed(deck))


def test_the_rulebook_and_a_games_chapter_can_be_copied_and_changed(cardforge, tmp_path):
    assert "cardforge import age" in cardforge("template", "age").stderr
    cardforge("new", "deck", "--game", "plant")
    for part in ("rulebook", "plant"):
        assert cardforge("template", "deck", part).exit_code == 0
    with (tmp_path / "deck/templates/games/plant.html").open("a") as file:
        file.write("<p>Shout at {{ rules.target }}.</p>")
    assert cardforge("rulebook", "deck", "-o", "a.pdf").exit_code == 0
    assert "Shout at " in paper.text("a.pdf")


def test_a_template_extends_the_bundled_one_for_one_type(styled, printed):
    extended = '{% extends "cardforge/card.html" %}{% block type %}Rank {{ card.fields.rank }}{% endblock %}'
    deck = styled(
        {"card-veve.html": extended, "back.html": "<p>{{ deck.name }}</p>"},
        *("Elf", {"name": "Orc", "type": "veve", "rank": "<b>high"}),
        fields={"rank": "text"},
    )
    elf, back = paper.texts(printed(deck, "--backs", "long-edge"))
    assert elf.startswith("Elf Material Orc Rank <b>high") and back == "Test Test"


def test_own_css_and_the_files_that_it_names_are_seen_when_they_change(styled, printed):
    deck = styled({"card.html": '<div class="bleed"></div>', "card.css": ".bleed {background: url(a.png)}"})
    for color in ((255, 0, 0), (0, 0, 255)):
        paper.save_art(deck / "templates/a.png", color=color)
        assert paper.cut_out(printed(deck))[0].getpixel((90, 90)) == color


def test_width_and_height_attributes_are_heeded(styled, printed):
    deck = styled({"card.html": '<img src="a.png" width="96" height="96">'})
    paper.save_art(deck / "a.png")
    card = paper.cut_out(printed(deck))[0]
    assert [card.getpixel((x, 30)) for x in (70, 74)] == [(255, 0, 0), (255, 255, 255)]


def test_a_style_attribute_still_outweighs_a_stylesheet(styled, printed):
    html = "<style>div#a.bleed {background: blue}</style>"
    html += '<div id="a" class="bleed" style="background: red"></div>'
    assert paper.cut_out(printed(styled({"card.html": html})))[0].getpixel((90, 90)) == (255, 0, 0)


def test_a_tag_left_open_by_a_template_ends_with_its_card(styled, printed):
    assert [
        card.text
        for card in paper.placed(printed(styled({"card.html": "<table><td>{{ card.name }}"}, "A", "B")))
    ] == ["A", "B"]


@pytest.mark.parametrize("style", ["", "height: 1in; overflow: hidden"])
def test_text_that_an_own_template_loses_is_an_error(styled, refused, style):
    deck = styled(
        {"card.html": f'<div style="{style}">{{{{ card.text }}}}</div>'},
        {"name": "Orc", "text": "Word " * 400},
    )
    assert "error[text-overflow] Text on Orc" in refused("print", deck)


@pytest.mark.parametrize(
    "mistake",
    [
        "{% if %}",
        "{{ card.nmae }}",
        "{{ 1 / 0 }}",
        "{{ drawing('grund') }}",
        "{{ icon('growth', 'mauve') }}",
        '{% include "gone.html" %}',
        '{% include "card.html" %}',
        '<img src="gone.png">',
        "{{ card.__class__.__mro__ }}",
        "{{ deck.source.path.read_text() }}",
        "{{ deck.art_path(card) }}",
        '{% include "../../private.txt" %}',
        '<img src="../../private.png">',
    ],
)
def test_a_mistake_or_a_reach_outside_is_reported_with_its_file_and_line(styled, refused, tmp_path, mistake):
    (tmp_path / "private.txt").write_text("secret")
    paper.save_art(tmp_path / "private.png")
    said = refused("print", styled({"card.html": f"<p>fine</p>\n{mistake}\n"}, "Elf", "Orc"))
    assert said.count("card.html:2: error[") == 1 and "secret" not in said


def test_a_mistake_in_css_is_a_warning_with_its_line_on_every_run(styled, cardforge):
    deck = styled({"card.css": "p {color: red}\np {colour: red}"})
    for _ in range(2):
        assert "card.css:2: warning[bad-template]" in cardforge("print", deck).stderr


def test_nothing_is_fetched_from_the_network(styled, refused):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a"
        svg = f'<svg width="9" height="9"><image href="{url}.png" width="9" height="9"/></svg>'
        said = refused("print", styled({"card.html": svg, "card.css": f"@import url({url}.css);"}))
        assert said.count("never use the network") == 2
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("mistake", "remedy"),
    [
        ("{{ card.faction }}", 'card.fields.get("faction")'),
        ("{{ card.fields.faction }}", '.get("faction")'),
        ("{{ card.nmae }}", 'did you mean "name"?'),
        ("{{ deck.vodun.name }}", "is empty here"),
        ("{{ faction }}", "card.fields"),
        ("{{ icon('gold') }}", "use growth, ubiquity"),
        ("{# never closed", "{% raw %}"),
    ],
)
def test_a_mistake_is_told_in_a_designers_words_with_its_card(styled, refused, mistake, remedy):
    said = refused("print", styled({"card.html": mistake}))
    assert "card.html:1: error[bad-template] Orc: " in said and remedy in said and "object" not in said


def test_lists_and_truths_print_as_words(styled, printed):
    html = "{{ card.abilities }}; {{ card.fields }}; {{ deck.vodun }}; "
    html += "{{ rich(card.abilities) }}{{ rich(card.text) }}"
    card = {"name": "Orc", "abilities": ["Fly", "Dig"], "big": True}
    deck = styled({"card.html": html}, card, fields={"big": "bool"}, vodun={"name": "Gu"})
    assert paper.text(printed(deck)) == "Fly, Dig; big: Yes; Gu; Fly Dig"


def test_a_types_template_is_found_in_any_case_and_an_unused_one_is_a_warning(styled, cardforge):
    files = {
        "card-Material.html": '{% include "card-top.html" %}',
        "card-top.html": "Mine",
        "card-vevee.html": "",
    }
    said = cardforge("print", styled(files), "-o", "a.pdf").stderr
    assert paper.text("a.pdf") == "Mine" and said.count("warning[") == 1
    assert "card-vevee.html: warning[unused-template]" in said and "rename it card-veve.html" in said
