"""What the preview notices and draws after a save, and in what order."""

import io
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from cardforge.jobs.preview import drawing, live_deck
from cardforge.jobs.preview.live_deck import LiveDeck
from cardforge.render.cards.pictures import face_pictures
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck
from cardforge.system.budget import within_budget
from tests.jobs.preview.previews import MORE, TWELVE, Site, lay_out, moved


def test_its_pictures_are_the_printed_faces_and_only_changes_are_drawn(tmp_path):
    live = LiveDeck(lay_out(tmp_path), ReadOptions())
    shown = live.refresh().pictures.faces[0]
    printed = face_pictures(read_deck(tmp_path), dpi=shown.dpi).faces[0]
    assert Image.open(io.BytesIO(live.png(shown.key))) == Image.open(io.BytesIO(printed.png()))
    assert not live.outdated()
    (tmp_path / "more.csv").write_text(MORE.replace("River", "Sticky"))
    assert (live.outdated(), live.refresh().pictures.drawn) == (True, 1)


def test_a_deck_that_starts_broken_or_lacks_a_file_appears_once_mended(tmp_path):
    (tmp_path / "deck.yaml").write_text("cards: [")
    live = LiveDeck(tmp_path, ReadOptions())
    assert (live.refresh().deck, live.showing.findings[0].code) == (None, "malformed-file")
    (lay_out(tmp_path) / "more.csv").unlink()
    assert (live.outdated(), live.refresh().deck.size) == (True, 3)
    (tmp_path / "more.csv").write_text(MORE)
    assert (live.outdated(), live.refresh().deck.size) == (True, 7)


@pytest.mark.parametrize(
    ("deck", "there", "picture"),
    [
        ("art: '{name}.png'\ncards: [{name: Oak}]", ".", "oak.png"),
        ("art: 'art/{name}.png'\ncards: [{name: Oak}]", ".", "art/Oak.png"),
        ("art: 'art/{name}.png'\ncards: [{name: Oak}]", "Art", "Art/Oak.png"),
        ("art: 'art/{kind}/{name}.png'\ncards: [{name: Oak, kind: Tree}]", "art", "art/tree/Oak.png"),
        ("cards: [{name: Oak, art: 'art/{name}.png'}]", "art", "art/Oak.png"),
    ],
)
def test_a_new_picture_is_noticed_wherever_a_pattern_would_find_it(tmp_path, deck, there, picture):
    (tmp_path / "deck.yaml").write_text(
        "name: Woods\nlayout: plain\n" + deck.replace("Oak", "Oak, type: material")
    )
    (tmp_path / there).mkdir(exist_ok=True)
    # A file system's clock may be too coarse to tell what follows from that.
    os.utime(tmp_path / there, (0, 0))
    live = LiveDeck(tmp_path, ReadOptions())
    live.refresh()
    assert not live.outdated()
    (tmp_path / picture).parent.mkdir(exist_ok=True)
    Image.new("RGB", (80, 60)).save(tmp_path / picture)
    assert live.outdated()
    assert live.refresh().deck.cards[0].art == picture


def test_a_template_that_prints_with_a_warning_is_shown(tmp_path):
    live = LiveDeck(lay_out(tmp_path), ReadOptions())
    live.refresh()
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/card.css").write_text("p { colour: red }")
    state = live.refresh()
    assert (state.stale, [(each.severity, each.code) for each in state.findings]) == (
        False,
        [("warning", "bad-template")],
    )


@pytest.mark.parametrize("box", [{"icon": "gem"}, {"text": "{gem}"}, {"image": "icons/gem.svg"}])
def test_a_half_saved_icon_is_reported_and_then_drawn_when_it_is_whole(tmp_path, box):
    Site(tmp_path, None).write(
        "Ash", icons="icons", layouts={"mine": {"boxes": [{"x": "5mm", "y": "5mm", "height": "9mm", **box}]}}
    )
    (tmp_path / "icons").mkdir()
    (gem := tmp_path / "icons/gem.svg").write_text("<svg")
    live = LiveDeck(tmp_path, ReadOptions())
    assert "bad-art" in [each.code for each in live.refresh().findings]
    gem.write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>')
    assert live.refresh().findings == []


@pytest.fixture
def moved_layout(tmp_path, monkeypatch):
    """A deck whose layout has been saved, and the cards that are up to date in each state that it shows."""
    monkeypatch.setenv("CARDFORGE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(live_deck, "_SHOWING_SECONDS", 0)
    site = Site(tmp_path, None)
    site.write(*TWELVE)
    site.live = live = LiveDeck(tmp_path, ReadOptions())
    live.refresh()
    live.in_view = [5, 6, 99]
    site.write(*TWELVE, layouts=moved(20))
    publish, drawn = live._publish, []

    def noting(state):
        drawn.append([at for at, each in enumerate(state.shown[:12]) if not each.waiting])
        return publish(state)

    monkeypatch.setattr(live, "_publish", noting)
    return site, drawn


def once_the_rest_is_begun(monkeypatch, act):
    """The workers that draw it never end, so only giving them up can get any further."""
    draw_all = drawing.Drawing.draw_all

    def endless(self, progress):
        monkeypatch.setattr(drawing.Drawing, "draw_all", draw_all)
        act()
        within_budget(time.sleep, 600)

    monkeypatch.setattr(drawing.Drawing, "draw_all", endless)


def test_cards_in_view_are_shown_first_and_then_those_that_are_scrolled_to(moved_layout, monkeypatch):
    site, drawn = moved_layout
    once_the_rest_is_begun(monkeypatch, lambda: setattr(site.live, "in_view", [9]))
    assert site.live.refresh().pictures.drawn == 12
    assert drawn == [[5, 6], [5, 6, 9], list(range(12))]


def test_in_a_large_deck_the_cards_in_view_are_shown_before_it_is_checked(moved_layout, monkeypatch):
    site, _ = moved_layout
    live, before, seen = site.live, site.live.showing.shown, []
    live.in_view = [5, 6, 12, 99]
    monkeypatch.setattr(live_deck, "_MANY", 10)
    monkeypatch.setattr(live_deck, "lint_deck", lambda deck: seen.append(live.showing.shown) or [])

    def changed_at_once(old):
        return [at for at, each in enumerate(old) if each.picture.key != seen[-1][at].picture.key]

    site.write(*TWELVE[:6], "Yew", *TWELVE[7:], layouts=moved(20), back="Woods")
    state = live.refresh()
    assert (changed_at_once(before), state.pictures.drawn) == ([5, 6, 12], 13)
    for at, name in ((5, "Card 5"), (6, "Yew"), (12, "The back")):
        assert (seen[0][at].figure.name, seen[0][at].picture.key) == (name, state.shown[at].picture.key)
    # A figure's place tells nothing once cards have moved, and a broken deck keeps its last good cards.
    for cards in (TWELVE[::-1], TWELVE[1:], [*TWELVE[1:-1], {"name": TWELVE[-1], "copies": "many"}]):
        before = live.showing.shown
        site.write(*cards, layouts=moved(len(seen)))
        live.refresh()
        assert changed_at_once(before) == []


def test_another_save_abandons_the_drawing_and_pictures_are_served_meanwhile(moved_layout, monkeypatch):
    site, drawn = moved_layout

    def fetch_and_save():
        with ThreadPoolExecutor(1) as browser:
            assert browser.submit(site.live.png, site.live.showing.shown[0].picture.key).result(30)
        site.write(*TWELVE, layouts=moved(30))

    once_the_rest_is_begun(monkeypatch, fetch_and_save)
    shown = site.live.refresh().shown
    assert drawn == [[5, 6], [5, 6], list(range(12))]
    assert [each.picture.key for each in shown[:12]] == [
        each.key for each in face_pictures(read_deck(site.folder), dpi=240).faces
    ]
