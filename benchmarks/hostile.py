"""How soon, and in how much memory, hostile decks are refused; how soon Ctrl-C stops a command; and the size
of a rulebook with photographs. It needs Linux or macOS.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from PIL import Image

LOOP = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
DOUBLING = "{% set n = namespace(a='x') %}{% for i in range(60) %}{% set n.a = n.a ~ n.a %}{% endfor %}"
GROUPS = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(8))
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99">%s</svg>'
USES = SVG % f'<defs><rect id="a0" width="1" height="1"/>{GROUPS}</defs><use href="#a8"/>'
FILTER = SVG % (
    '<filter id="f"><feMorphology radius="40"/></filter><rect width="99" height="99" filter="url(#f)"/>'
)
HOSTILE = {
    "A template's loop": ("print", "templates/card.html", LOOP),
    "A text of 2 GB": ("print", "templates/card.html", '{{ "x"|center(2000000000) }}'),
    "A text that doubles": ("print", "templates/card.css", DOUBLING),
    "Nested use, as art": ("print", "a.svg", USES),
    "Nested use, in a template": ("print", "templates/card.html", USES),
    "A costly SVG filter": ("print", "a.svg", FILTER),
    "Half a million boxes": ("print", "templates/card.html", "{{ ('<i>a</i>' * 9999)|safe }}" * 50),
    "A chapter's loop": ("rulebook", "rules.md", LOOP),
    "Nested use, in a chapter": ("rulebook", "rules.md", f"<div>{USES}</div>"),
}


def start(folder: Path, *words: object) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", "cardforge", *map(str, words)],
        cwd=folder,
        env=os.environ | {"CARDFORGE_CACHE": tempfile.mkdtemp(dir=folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )


def measure(process: subprocess.Popen[bytes]) -> str:
    began, peak = time.monotonic(), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            peak = max(peak, sum(each.memory_info().rss for each in (parent, *parent.children(True))))
        time.sleep(0.005)
    return f"{time.monotonic() - began:5.1f} s {peak / 2**20:5.0f} MB, exit {process.returncode}"


def hostile_deck(folder: Path, file: str, content: str) -> Path:
    cards = (f"{{name: Card {number}, type: material, art: a.svg}}" for number in range(20))
    (folder / "templates").mkdir(parents=True)
    (folder / "deck.yaml").write_text(f"name: T\nrulebook: [rules.md]\ncards: [{', '.join(cards)}]")
    for name, text in {"a.svg": SVG % "", "rules.md": "# Rules", file: content}.items():
        (folder / name).write_text(text)
    return folder


def photographs(folder: Path, designs: int = 300) -> Path:
    folder.mkdir()
    for number in range(designs):
        noise = np.random.default_rng(number).integers(0, 256, (300, 250, 3), dtype=np.uint8)
        Image.fromarray(noise).resize((1000, 1200)).save(folder / f"{number}.jpg", quality=90)
    (folder / "cards.csv").write_text("Name,Art\n" + "".join(f"Card {n},{n}.jpg\n" for n in range(designs)))
    return folder


def interrupted(process: subprocess.Popen[bytes], after: float) -> float:
    time.sleep(after)
    if process.poll() is not None:
        return 0
    began = time.monotonic()
    os.killpg(process.pid, signal.SIGINT)
    process.wait()
    assert process.stderr and b"Traceback" not in process.stderr.read(), process.args
    return time.monotonic() - began


def main(home: Path) -> None:
    commands = {}
    for number, (title, (verb, file, content)) in enumerate(HOSTILE.items()):
        folder = hostile_deck(home / str(number), file, content)
        process = start(folder, verb, ".")
        print(f"{title:28} {measure(process)}  {process.communicate()[1].decode().splitlines()[-2][:110]}")
        commands[title] = (verb, folder)

    folder = photographs(home / "photographs")
    cost = measure(start(folder, "rulebook", "cards.csv", "-o", "book.pdf"))
    print(f"A rulebook of 300 photographs: {(folder / 'book.pdf').stat().st_size / 2**20:.0f} MB, in {cost}")

    commands |= {verb: (verb, folder / "cards.csv") for verb in ("lint", "print", "rulebook", "export")}
    commands |= {verb: (verb, "age") for verb in ("build", "tune", "play")}
    commands["playtest"] = ("playtest", "age", "--games", 10**6)
    commands["preview"] = ("preview", home / "0", "--no-open", "--port", 0)
    for title, words in commands.items():
        slowest = max(interrupted(start(home, *words), after) for after in (0.7, 4))
        print(f"Ctrl-C, {title:28} {slowest:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
