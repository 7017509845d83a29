"""How soon a browser shows a saved edit, in a deck of 300 designs: python benchmarks/preview.py

Each time runs from saving the file until Chromium has loaded the new picture of every card in view that it
changes. The peer is release e31cd85, from git's history, with the same deck in the same run. CPU time is the
preview's and its workers' over that span. In the layout of boxes, each card has an SVG drawing of its own.
The exit status is 1 if a median is over a second.
"""

import argparse
import csv
import io
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
import yaml
from playwright.sync_api import Browser, Page, sync_playwright
from printing import CHECKOUT, RELEASE, cards, unpack_release

DESIGNS, MOST_SECONDS = 300, 1
#: The page is scrolled to this card, and it is the one that is edited.
EDITED = 150
WINDOW = {"width": 1440, "height": 900}

_LAYOUT = """boxes:
  - {name: ground, shape: rectangle, fill: "#f4efe2"}
  - {name: band, shape: rectangle, fill: "{{ auto.color }}", height: 14mm}
  - {name: title, text: "{{ name }}", x: 5mm, y: 4mm, width: 42mm, height: 8mm, size: 11pt, color: white}
  - {name: growth, text: "{{ growth }}", x: 48mm, y: 4mm, width: 10mm, height: 8mm, size: 14pt, color: white}
  - {name: art, image: "{{ art }}", x: 5mm, y: 16mm, width: 53mm, height: 32mm}
  - {name: kind, text: "{{ type }}", x: 5mm, y: 50mm, width: 53mm, height: 5mm, italic: true}
  - {name: rules, text: "{{ auto.rules }}", x: 5mm, y: %.2fmm, width: 53mm, height: 18mm}
  - {name: dice, text: "{{ health }} / {{ attack }}", x: 5mm, y: 78mm, width: 53mm, height: 6mm, bold: true}
"""

_WATCH = """([edited, all]) => {
  const images = () => [...document.querySelectorAll(".card img")];
  const seen = (image, { top, bottom } = image.getBoundingClientRect()) => bottom > 0 && top < innerHeight;
  const places = all ? images().flatMap((image, at) => (seen(image) ? [at] : [])) : [edited];
  const before = new Set(images().map((image) => image.src));
  const shown = (image) => !before.has(image.src) && image.complete && image.naturalWidth;
  window.shownAt = new Promise((done, fail) => {
    setTimeout(() => fail(new Error("The edit was not shown in a minute.")), 60000);
    const check = () => {
      const now = images();
      if (!places.every((at) => shown(now[at]))) return;
      document.removeEventListener("load", check, true);
      done(Date.now());
    };
    document.addEventListener("load", check, true);
  });
}"""


class Run(NamedTuple):
    wall: float
    cpu: float


class Preview:
    """A deck, the command that serves it, and its page."""

    def __init__(self, folder: Path, boxes: bool, table: bool) -> None:
        self.folder, self._boxes, self._table = folder, boxes, table
        self._cards, self._moves = cards(DESIGNS), 0
        (folder / "layouts").mkdir(parents=True)
        (folder / "art").mkdir()
        drawings = sorted((CHECKOUT / "examples/starfall/art").glob("*.svg"))
        for card, drawing in zip(self._cards, cycle(drawings)):
            # The comment makes each file unlike the others.
            self._save(f"art/{card['name']}.svg", f"{drawing.read_text('utf-8')}<!-- {card['name']} -->")
        self._save_deck_file()
        self.edit_a_card()
        self.move_a_box()

    @contextmanager
    def opened(self, browser: Browser, code: Path, density: int) -> Iterator["Preview"]:
        command = [sys.executable, "-m", "cardforge", "preview", ".", "--port", "0", "--no-open"]
        environment = {**os.environ, "PYTHONPATH": str(code), "CARDFORGE_CACHE": f"{self.folder}-cache"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=self.folder, env=environment, text=True, **pipes) as server:
            try:
                self._process = psutil.Process(server.pid)
                self._page: Page = browser.new_page(viewport=WINDOW, device_scale_factor=density)
                self._page.goto(re.search(r"http://\S+", server.stdout.readline())[0])
                self._page.locator(".card").nth(EDITED).scroll_into_view_if_needed()
                yield self
                self._page.close()
            finally:
                server.send_signal(signal.SIGINT)

    def edit_a_card(self) -> None:
        self._cards[EDITED]["growth"] += 1
        if not self._table:
            self._save_deck_file()
            return
        writer = csv.DictWriter(text := io.StringIO(), list(self._cards[0]))
        writer.writeheader()
        writer.writerows({**card, "abilities": card["abilities"][0]} for card in self._cards)
        self._save("cards.csv", text.getvalue())

    def move_a_box(self) -> None:
        self._moves += 1
        self._save("layouts/mine.yaml", _LAYOUT % (56 + self._moves / 20))

    def timed(self, save: Callable[["Preview"], None], *, at_rest: bool = True) -> Run:
        if at_rest:
            self.await_rest()
        else:
            # The cards that are out of view are still being checked or drawn.
            time.sleep(1)
        self._page.evaluate(_WATCH, [EDITED, save is Preview.move_a_box])
        cpu = self._cpu()
        save(self)
        shown = self._page.evaluate("window.shownAt") / 1000
        return Run(shown - self._saved, self._cpu() - cpu)

    def await_rest(self) -> None:
        before = -1.0
        while (now := self._cpu()) - before > 0.03:
            before = now
            time.sleep(0.7)

    def _save_deck_file(self) -> None:
        keys = {"name": "Benchmark", **({"layout": "mine", "art": "art/{name}.svg"} if self._boxes else {})}
        listed = ["cards.csv"] if self._table else self._cards
        self._save("deck.yaml", yaml.safe_dump({**keys, "cards": listed}, sort_keys=False))

    def _save(self, name: str, text: str) -> None:
        self._saved = time.time()
        (self.folder / name).write_text(text, "utf-8")

    def _cpu(self) -> float:
        total = 0.0
        for process in (self._process, *self._process.children(recursive=True)):
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
        return total


def measure(browser: Browser, scratch: Path, repeats: int, density: int) -> dict[str, list[Run]]:
    old = unpack_release(scratch)
    runs: dict[str, list[Run]] = {}
    for form in ("YAML", "CSV"):
        with ExitStack() as stack:
            peer, default, boxed = (
                stack.enter_context(
                    Preview(scratch / f"{form}{at}", boxes, form == "CSV").opened(browser, code, density)
                )
                for at, (code, boxes) in enumerate([(old, False), (CHECKOUT, False), (CHECKOUT, True)])
            )
            for _ in range(repeats):
                for case, preview, save, at_rest in (
                    (RELEASE, peer, Preview.edit_a_card, True),
                    ("one card, default", default, Preview.edit_a_card, True),
                    ("one card, boxes", boxed, Preview.edit_a_card, True),
                    ("a box moved", boxed, Preview.move_a_box, True),
                    ("moved again 1 s later", boxed, Preview.move_a_box, False),
                ):
                    runs.setdefault(f"{form}, {case}", []).append(preview.timed(save, at_rest=at_rest))
                boxed.await_rest()
    return runs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--density", type=int, default=1, help="2 for a screen of double resolution")
    options = parser.parse_args()
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        runs = measure(browser, Path(scratch), options.repeats, options.density)

    print(f"{DESIGNS} designs, {os.cpu_count()} cores, the median of {options.repeats} saves")
    print(f"{'':30}{'wall s':>8}{'slowest':>9}{'CPU s':>8}{f'of {RELEASE}':>12}")
    missed = False
    for case, each in runs.items():
        wall, cpu = map(median, zip(*each, strict=True))
        peer = median(run.wall for run in runs[f"{case.partition(',')[0]}, {RELEASE}"])
        over = wall > MOST_SECONDS and RELEASE not in case
        missed |= over
        slowest = max(run.wall for run in each)
        print(f"{case:30}{wall:8.2f}{slowest:9.2f}{cpu:8.2f}{wall / peer:12.2f}{'  MISSED' * over}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
