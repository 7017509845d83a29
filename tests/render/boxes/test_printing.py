"""Boxes go the same way as any card: refusals, the cache, reprints and exports."""

import pytest
from PIL import Image

from cardforge.render.cards.pictures import face_pictures
from cardforge.sources.read.reader import read_deck
from tests.render import paper

NAME = {"name": "title", "text": "{{ name }}", "x": "6mm", "y": "6mm", "width": "40mm", "height": "6mm"}
RULES = {**NAME, "name": "rules", "text": "{{ text }}", "y": "20mm", "height": "10mm"}


@pytest.fixture
def deck(write_deck):
    def write(*boxes, orc="Hit."):
        ground = {"fill": {"kind": {"Wood": "#0f0", "else": "#f00"}}}
        cards = {"name": "Elf", "kind": "Wood"}, {"name": "Orc", "text": orc}
        return write_deck(*cards, layout="mine", layouts={"mine": [ground, NAME, RULES, *boxes]})

    return write


@pytest.mark.parametrize("keys", [{}, {"rotate": 180}, {"valign": "bottom", "y": "78mm"}])
def test_text_that_does_not_fit_is_refused_by_card_and_box(write_deck, refused, keys):
    cards = "Elf", {"name": "Orc", "text": "Hit them hard. " * 30}
    folder = write_deck(*cards, layout="mine", layouts={"mine": [NAME, RULES | keys]})
    lines = (folder / "deck.yaml").read_text().splitlines()
    said = " ".join(refused("print", folder).split())
    assert (
        f"deck.yaml:{len(lines)}: error[text-overflow] Text on Orc does not fit box rules of the layout"
        in said
    )
    assert f"deck.yaml:{lines.index('  - name: rules') + 1}" in said and "Elf" not in said


def test_only_the_cards_that_an_edit_changes_are_drawn_again(deck, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDFORGE_CACHE", str(tmp_path / "cache"))
    face_pictures(read_deck(deck()))
    assert face_pictures(read_deck(deck())).drawn == 0
    assert face_pictures(read_deck(deck(orc="Run."))).drawn == 1
    assert face_pictures(read_deck(deck({"border": "1pt black"}))).drawn == 2


def test_a_reprint_has_just_the_cards_that_look_different(deck, printed, cardforge):
    def again(folder):
        return [
            card.text
            for card in paper.placed(printed(folder, "--changed-since", "cards.pdf", name="new.pdf"))
        ]

    picture = {"image": "a.png", "when": "kind", "y": "60mm"}
    paper.save_art((folder := deck(picture)) / "a.png")
    printed(folder)
    same = deck({"text": "Unseen", "when": "art"}, {**picture, "name": "Renamed", "y": "6cm"})
    assert "nothing new" in cardforge("print", same, "--changed-since", "cards.pdf", "--bleed", "2mm").stdout
    assert again(deck(picture, {**RULES, "text": "New", "when": "text", "y": "40mm"})) == ["Orc Hit. New"]
    paper.save_art(folder / "a.png", color="blue")
    assert again(deck(picture)) == ["Elf"]


@pytest.mark.parametrize(("vendor", "size"), [("png", (750, 1050)), ("gamecrafter", (825, 1125))])
def test_an_export_has_each_cards_boxes_out_to_its_edge(deck, cardforge, tmp_path, vendor, size):
    assert cardforge("export", deck(), "--for", vendor, "-o", "out").exit_code == 0
    for name, color in (("01-elf.png", (0, 255, 0)), ("02-orc.png", (255, 0, 0))):
        with Image.open(tmp_path / "out" / name) as picture:
            assert picture.size == size
            corners = [(1, 1), (size[0] - 2, size[1] - 2)]
            assert [picture.convert("RGB").getpixel(corner) for corner in corners] == [color] * 2
