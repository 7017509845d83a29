"""Make preview.png from the real page: python docs/images/preview.py"""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from cardforge.jobs.preview.live_deck import LiveDeck
from cardforge.jobs.preview.server import listening
from cardforge.sources.options import ReadOptions

HERE = Path(__file__).parent


def main() -> None:
    live = LiveDeck(HERE.parent.parent / "examples" / "starfall", ReadOptions())
    live.refresh()
    with listening(live, 0) as server, server.running(), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1120, "height": 860})
        page.goto(server.url)
        page.get_by_alt_text("Ember Scout").click()
        page.locator("#large").evaluate("image => image.decode()")
        card = page.locator("#large").bounding_box()
        page.mouse.move(card["x"] + card["width"] * 0.45, card["y"] + card["height"] * 0.11)
        shot = Image.open(io.BytesIO(page.locator("#zoom").screenshot()))
    shot.save(HERE / "preview.png", optimize=True)


if __name__ == "__main__":
    main()
