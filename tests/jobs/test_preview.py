"""The preview as a designer runs it: the command, a browser, and files saved beside them."""

import http.client
import io
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from cardforge.jobs.preview.live_deck import LiveDeck
from cardforge.render.cards.pictures import face_pictures
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck

DECK = """name: Woods <script>alert(1)</script>
cards:
  - {name: Old Iroko, type: exemplar, copies: 2, text: Shelters all., art: iroko.png}
  - {name: Agê’s Heron, type: exemplar, text: Wades.}
  - more.csv
"""
MORE = "name,type,copies\nRiver Clay,material,4\n"
expect.set_options(timeout=30_000)


def paint(folder, colour):
    Image.new("RGB", (800, 600), colour).save(folder / "iroko.png")


def lay_out(folder):
    (folder / "deck.yaml").write_text(DECK, "utf-8")
    (folder / "more.csv").write_text(MORE)
    paint(folder, "green")
    return folder


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = lay_out(tmp_path_factory.mktemp("woods"))
    command = [sys.executable, "-m", "cardforge", "preview", str(folder), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield folder, re.search(r"http://\S+", process.stdout.readline())[0], process.pid
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=30)[1]
            assert process.returncode == 0
        finally:
            process.kill()


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not on PATH, so the preview is not tested in a browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, served):
    folder, url, _ = served
    page = browser.new_page()
    complaints = []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith(url) or complaints.append(request.url))
    page.goto(url)
    yield page
    shutil.rmtree(folder / "templates", ignore_errors=True)
    lay_out(folder)
    expect(page.locator("#findings h2")).to_have_text("No problems")
    expect(page.locator("#counts")).to_contain_text("7 cards")
    page.close()
    assert complaints == []


def get(url, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read()


def names(page):
    return page.locator(".card:visible figcaption span")


def sources(page):
    return page.locator(".card img").evaluate_all("images => images.map(image => image.getAttribute('src'))")


def test_the_cards_counts_search_and_filter(page):
    expect(page.locator("h1")).to_have_text("Woods <script>alert(1)</script>")
    expect(page.locator("#counts")).to_have_text("7 cards in 3 designs · 3 Exemplar · 4 Material")
    expect(page.get_by_alt_text("Old Iroko")).to_have_js_property("naturalWidth", 600)
    page.get_by_label("Type of card").select_option(label="Exemplar (3)")
    expect(names(page)).to_have_text(["Old Iroko", "Agê’s Heron"])
    page.get_by_label("Search the cards").fill("age's WADES")
    expect(names(page)).to_have_text(["Agê’s Heron"])
    page.get_by_alt_text("Agê’s Heron").click()
    expect(page.locator("#zoom img")).to_have_attribute("src", re.compile(sources(page)[1]))
    page.keyboard.press("Escape")
    page.get_by_label("Search the cards").fill("clay")
    expect(page.locator("#shown")).to_have_text("No card matches.")


def test_saves_redraw_only_their_cards_and_keep_the_filter(page, served):
    folder, before = served[0], sources(page)
    page.get_by_label("Type of card").select_option(label="Material (4)")
    page.get_by_alt_text("Old Iroko").evaluate("image => image.untouched = true")
    # As editors save: a new file, renamed over the old.
    (folder / "new").write_text(DECK.replace("Wades.", "Fishes."), "utf-8")
    os.replace(folder / "new", folder / "deck.yaml")
    (folder / "more.csv").write_text(MORE + "Flint,material,1\n")
    expect(names(page)).to_have_text(["River Clay", "Flint"])
    expect(page.get_by_alt_text("Agê’s Heron")).not_to_have_attribute("src", before[1])
    assert [old == new for old, new in zip(before, sources(page), strict=False)] == [True, False, True]
    expect(page.get_by_alt_text("Old Iroko")).to_have_js_property("untouched", True)


def test_a_saved_picture_or_a_new_template_redraws(page, served):
    folder, before = served[0], sources(page)
    paint(folder, "red")
    expect(page.get_by_alt_text("Old Iroko")).not_to_have_attribute("src", before[0])
    assert sources(page)[1:] == before[1:]
    (folder / "templates").mkdir()
    (folder / "templates" / "card.html").write_text("<p>{{ card.name }}</p>")
    expect(page.get_by_alt_text("River Clay")).not_to_have_attribute("src", before[2])


@pytest.mark.parametrize(
    ("file", "text", "error"),
    [
        ("deck.yaml", DECK.replace("Wades.}", "Wades."), "malformed-file"),
        ("more.csv", MORE.replace("4", "many"), "more.csv:2"),
        ("templates/card.html", "{% if %}", "bad-template"),
    ],
    ids=["deck", "spreadsheet", "template"],
)
def test_a_broken_save_shows_its_error_beside_the_last_good_cards(page, served, file, text, error):
    (served[0] / file).parent.mkdir(exist_ok=True)
    (served[0] / file).write_text(text, "utf-8")
    expect(page.locator(".finding.error")).to_contain_text(error)
    expect(page.locator("#stale")).to_be_visible()
    expect(names(page)).to_have_text(["Old Iroko", "Agê’s Heron", "River Clay"])
    assert [get(served[1], source)[0] for source in sources(page)] == [200] * 3


def test_it_serves_only_its_own_page_and_only_to_this_computer(served):
    folder, url, pid = served
    listening = [one.laddr.ip for one in psutil.Process(pid).net_connections() if one.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    assert get(url, "/")[0] == 200
    for path in (
        "/deck.yaml",
        "/iroko.png",
        "/page.html",
        "/../deck.yaml",
        "/faces/../iroko.png",
        "/faces/0.png",
    ):
        assert get(url, path)[0] == 404
    assert get(url, f"/{folder}/deck.yaml")[0] == 404
    assert get(url, "/", Host="cards.invalid")[0] == 403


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


def test_a_port_in_use_is_refused(cardforge):
    lay_out(Path())
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cardforge("preview", ".", "--port", taken.getsockname()[1])
    assert (result.exit_code, "port-in-use" in result.stderr) == (1, True)


def test_a_rules_file_is_watched_and_its_errors_are_shown(page, served):
    folder = served[0]
    (folder / "deck.yaml").write_text(DECK + "games: [woods]\n", "utf-8")
    expect(page.locator("body")).to_contain_text('no game named "woods"')
    (folder / "woods.rules").write_text("Game: Woods, for 2 players.\nPlay:\n  Frolic wildly.\n", "utf-8")
    expect(page.locator("body")).to_contain_text("Frolic wildly")
    (folder / "woods.rules").unlink()
    (folder / "deck.yaml").write_text(DECK, "utf-8")
