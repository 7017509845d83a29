"""Decks to preview, a preview that a test drives, and ways to read its page."""

import socket
from contextlib import ExitStack, suppress

import yaml
from PIL import Image
from playwright.sync_api import expect

from cardforge.jobs.preview.live_deck import LiveDeck
from cardforge.jobs.preview.server import listening
from cardforge.sources.options import ReadOptions

DECK = """name: Woods <script>alert(1)</script>
cards:
  - {name: Old Iroko, type: exemplar, copies: 2, text: Shelters all., art: iroko.png}
  - {name: Agê’s Heron, type: exemplar, text: Wades.}
  - more.csv
"""
MORE = "name,type,copies\nRiver Clay,material,4\n"
BOXES = [
    {"name": "ground", "shape": "rectangle", "fill": "#eeeeee"},
    {"name": "title", "text": "{{ name }}", "x": "5mm", "y": "4mm", "width": "50mm", "height": "8mm"},
    {"name": "rules", "text": "{{ text }}", "x": "5mm", "y": "50mm", "width": "50mm", "height": "20mm"},
]
TWELVE = [f"Card {number}" for number in range(12)]


def paint(folder, colour):
    Image.new("RGB", (800, 600), colour).save(folder / "iroko.png")


def lay_out(folder):
    (folder / "deck.yaml").write_text(DECK, "utf-8")
    (folder / "more.csv").write_text(MORE)
    paint(folder, "green")
    return folder


def moved(y):
    return {"mine": {"boxes": [BOXES[0], {**BOXES[1], "y": f"{y}mm"}, BOXES[2]]}}


class Site:
    """The preview inside the test, which redraws when it is told to, and so needs no waiting."""

    def __init__(self, folder, browser):
        self.folder, self.port, self._browser = folder, 0, browser
        self.live, self.page, self.complaints = None, None, []
        self._running, self._connections = ExitStack(), []

    def write(self, *cards, **keys):
        listed = [{"type": "material", **({"name": it} if isinstance(it, str) else it)} for it in cards]
        deck = {"name": "Test", "layout": "mine", "layouts": {"mine": {"boxes": BOXES}}, **keys}
        (self.folder / "deck.yaml").write_text(yaml.safe_dump({**deck, "cards": listed}, sort_keys=False))

    def start(self):
        self.live = LiveDeck(self.folder, ReadOptions())
        self.live.refresh()
        server = self._running.enter_context(listening(self.live, self.port))
        server.verify_request = lambda connection, address: not self._connections.append(connection)
        self._running.enter_context(server.running())
        self.port = server.server_address[1]

    def stop(self):
        """As when its process ends, which also closes the connections that are open."""
        self._running.close()
        while self._connections:
            with suppress(OSError):
                self._connections.pop().shutdown(socket.SHUT_RDWR)

    def open(self, *cards, width=1200, **keys):
        self.write(*cards, **keys)
        self.start()
        self.page = self._browser.new_page(viewport={"width": width, "height": 700})
        self.page.on("pageerror", lambda error: self.complaints.append(error))
        self.page.goto(f"http://127.0.0.1:{self.port}/")
        return self.page

    def save(self, *cards, **keys):
        self.write(*cards, **keys)
        expect(self.page.locator("body")).to_have_attribute("data-version", str(self.live.refresh().version))


def names(page):
    return page.locator(".card:visible figcaption span")


def sources(page):
    return page.locator(".card img").evaluate_all("images => images.map(image => image.getAttribute('src'))")


def enlarge(page, name):
    page.get_by_alt_text(name, exact=True).click()
    expect(page.locator("#zoomed")).to_have_text(name)


def expect_loaded(picture):
    expect(picture).to_have_js_property("complete", True)
    expect(picture).not_to_have_js_property("naturalWidth", 0)
