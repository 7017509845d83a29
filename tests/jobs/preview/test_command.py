"""The preview as a designer runs it: the command, a browser, and files saved beside them."""

import http.client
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
from playwright.sync_api import expect

from tests.jobs.preview.previews import (
    DECK,
    MORE,
    lay_out,
    names,
    paint,
    sources,
)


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
    for added in ("templates", "layouts", "icons", "art"):
        shutil.rmtree(folder / added, ignore_errors=True)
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


def wait_for_change(page, name, save):
    picture = page.get_by_alt_text(name, exact=True)
    before = picture.get_attribute("src")
    save()
    expect(picture).not_to_have_attribute("src", before)


def test_the_cards_counts_search_and_filter(page):
    expect(page.locator("h1")).to_have_text("Woods <script>alert(1)</script>")
    expect(page.locator("#counts")).to_have_text("7 cards in 3 designs · 3 Exemplar · 4 Material")
    expect(page.get_by_alt_text("Old Iroko")).to_have_js_property("naturalWidth", 300)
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


def test_a_saved_layout_or_icon_and_a_picture_that_a_pattern_finds_redraw(page, served):
    folder = served[0]
    for name in ("layouts", "icons", "art/material"):
        (folder / name).mkdir(parents=True)
    layout = "boxes: [{image: '{{ art }}', height: 40mm}, {text: '{{ name }} {gem}', x: 5mm, y: %dmm}]"
    gem = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="%d"/></svg>'
    (folder / "layouts/mine.yaml").write_text(layout % 50)
    (folder / "icons/gem.svg").write_text(gem % 4)
    keys = "layout: mine\nicons: icons\nart: 'art/{type}/{name}.png'\n"
    for save in (
        lambda: (folder / "deck.yaml").write_text(DECK + keys, "utf-8"),
        lambda: (folder / "layouts/mine.yaml").write_text(layout % 60),
        lambda: (folder / "icons/gem.svg").write_text(gem % 2),
        lambda: shutil.copy(folder / "iroko.png", folder / "art/material/river-clay.png"),
    ):
        wait_for_change(page, "River Clay", save)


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


def test_a_rules_file_is_watched_and_its_errors_are_shown(page, served):
    folder = served[0]
    (folder / "deck.yaml").write_text(DECK + "games: [woods]\n", "utf-8")
    expect(page.locator("body")).to_contain_text('no game named "woods"')
    (folder / "woods.rules").write_text("Game: Woods, for 2 players.\nPlay:\n  Frolic wildly.\n", "utf-8")
    expect(page.locator("body")).to_contain_text("Frolic wildly")
    (folder / "woods.rules").unlink()
    (folder / "deck.yaml").write_text(DECK, "utf-8")


def test_it_serves_only_its_own_page_and_only_to_this_computer(served):
    folder, url, pid = served
    addresses = [one.laddr.ip for one in psutil.Process(pid).net_connections() if one.status == "LISTEN"]
    assert addresses == ["127.0.0.1"]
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


def test_a_port_in_use_is_refused(cardforge):
    lay_out(Path())
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cardforge("preview", ".", "--port", taken.getsockname()[1])
    assert (result.exit_code, "port-in-use" in result.stderr) == (1, True)
