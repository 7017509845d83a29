"""Time `cardforge print` beside release e31cd85 and Typst, in the same run.

    python benchmarks/printing.py [--repeats N] [--skip-large]

Every time is of a whole command, from starting Python to the finished PDF, with its workers. Each figure is
the median of rounds that take turns, so that a busy machine slows all alike. The exit status is 1 if a target
is missed.
"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import fontpkg_alegreya_sans
import fontpkg_fira_sans
import yaml

CHECKOUT, RELEASE = Path(__file__).resolve().parent.parent, "e31cd85"
DESIGNS, COPIES = 333, 3
FIRSTS = ("Old", "Dusk", "River", "Iron", "Hollow", "Amber", "Storm", "Quiet", "Salt", "Bright")
LASTS = ("Oak", "Leopard", "Warden", "Moth", "Tide", "Sheaf", "Mask", "Pilgrim", "Ember", "Crystal", "Heron")
SENTENCES = (
    "This card scores {} extra points in your Ascend pile.",
    "This card scores {} extra points on top of a pile.",
    "At the start of your turn, this card regains {}D4 Health.",
)
WORDS = "draw discard each player card from your the a pile when then gain lose until end of turn target may"
TYPST = """import sys, typst
typst.compile("plain.typ", output="cards.pdf", font_paths=sys.argv[1:], ignore_system_fonts=True)"""


class Run(NamedTuple):
    wall: float
    cpu: float
    #: Of the largest process.
    megabytes: float


def cards(designs: int) -> list[dict]:
    luck = Random(1)
    return [
        {
            "name": f"{luck.choice(FIRSTS)} {luck.choice(LASTS)} {number}",
            "type": ("exemplar", "enhance", "material", "veve")[number % 4],
            "copies": COPIES,
            "growth": number % 40 + 1,
            "health": f"{luck.randint(1, 3)}D{luck.choice((6, 8, 12))}",
            "attack": f"1D{luck.choice((4, 6, 20))}",
            "abilities": [luck.choice(SENTENCES).format(luck.randint(2, 5))],
        }
        for number in range(designs)
    ]


def wordy(designs: int) -> list[dict]:
    """Faces share their repeated texts, which flatters `cards`. Here each has 8 to 45 words of its own."""
    luck = Random(2)
    texts = (" ".join(luck.choices(WORDS.split(), k=luck.randint(8, 45))) for _ in range(designs))
    return [{**card, "abilities": [text]} for card, text in zip(cards(designs), texts, strict=True)]


def unpack_release(folder: Path) -> Path:
    """From git's history. Both trees get their bytecode, as an installed package has."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=CHECKOUT, capture_output=True, check=True)
    (folder / "release.tar").write_bytes(archive.stdout)
    shutil.unpack_archive(folder / "release.tar", folder / RELEASE, filter="data")
    for tree in (CHECKOUT, folder / RELEASE):
        compileall.compile_dir(tree / "cardforge", quiet=1)
    return folder / RELEASE


def timed(folder: Path, deck: list[dict], words: list[str], tree: Path = CHECKOUT, **keys: str) -> Run:
    """Run Python in a folder that holds the deck and the cache."""
    folder.mkdir(exist_ok=True)
    data = {"name": "Benchmark", "colors": ["Green", "Pearl"], **keys, "cards": deck}
    (folder / "deck.yaml").write_text(yaml.safe_dump(data, sort_keys=False))
    environment = {**os.environ, "CARDFORGE_CACHE": str(folder / "cache"), "PYTHONPATH": str(tree)}
    start = time.perf_counter()
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(
            [sys.executable, *words], cwd=folder, env=environment, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit((folder / "log").read_text())
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def one_round(scratch: Path, release: Path, large: bool) -> dict[str, Run]:
    ours = ["-m", "cardforge", "print", ".", "-o", "cards.pdf"]
    typst = ["-c", TYPST, *(f"{fonts.ROOT}/files" for fonts in (fontpkg_fira_sans, fontpkg_alegreya_sans))]
    runs = {}
    for suffix, deck in (("", cards(DESIGNS)), (", own texts", wordy(DESIGNS))):
        (scratch / f"typst{suffix}").mkdir()
        shutil.copy(Path(__file__).with_name("plain.typ"), scratch / f"typst{suffix}")
        runs[f"Typst{suffix}"] = timed(scratch / f"typst{suffix}", deck, typst)
        runs[f"{RELEASE}{suffix}"] = timed(scratch / f"release{suffix}", deck, ours, release)
        runs[f"default{suffix}"] = timed(scratch / f"default{suffix}", deck, ours)
        runs[f"plain{suffix}"] = timed(scratch / f"plain{suffix}", deck, ours, layout="plain")
    deck = cards(DESIGNS)
    deck[100]["growth"] += 1
    runs[f"{RELEASE}, one edit"] = timed(scratch / "release", deck, ours, release)
    runs["default, one edit"] = timed(scratch / "default", deck, ours)
    if large:
        runs["default, ten times"] = timed(scratch / "large", cards(DESIGNS * 10), ours)
    return runs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--skip-large", action="store_true", help="leave out the 9,990 cards")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        release = unpack_release(Path(scratch))
        folders = (Path(tempfile.mkdtemp(dir=scratch)) for _ in range(options.repeats))
        rounds = [one_round(folder, release, not options.skip_large) for folder in folders]

    def ratio(name: str, peer: str) -> float:
        return median(runs[name].cpu / runs[peer].cpu for runs in rounds)

    print(f"{DESIGNS * COPIES} cards of {DESIGNS} designs, {os.cpu_count()} cores. Ratios are of CPU time.")
    print(f"{'':22}{'wall s':>8}{'CPU s':>8}{'peak MB':>9}{'× ' + RELEASE:>11}{'× Typst':>9}")
    for name in rounds[0]:
        wall, cpu, megabytes = map(median, zip(*(runs[name] for runs in rounds), strict=True))
        peers = (peer + "".join(name.partition(",")[1:]) for peer in (RELEASE, "Typst"))
        ratios = [f"{ratio(name, peer):.2f}" if peer in rounds[0] else "" for peer in peers]
        print(f"{name:22}{wall:8.2f}{cpu:8.2f}{megabytes:9.0f}{ratios[0]:>11}{ratios[1]:>9}")

    ours = (run for runs in rounds for name, run in runs.items() if name.startswith(("default", "plain")))
    targets = [
        (f"of {RELEASE}'s time for the default card", ratio("default", RELEASE), 0.6),
        ("of that time for plain", ratio("plain", RELEASE), 0.3),
        ("MB in the largest process", max(run.megabytes for run in ours), 300),
    ]
    if not options.skip_large:
        targets.append(("times the time for ten times the cards", ratio("default, ten times", "default"), 12))
    for what, value, most in targets:
        print(f"{value:7.2f} {what} (at most {most}{'' if value <= most else ': MISSED'})")
    return int(any(value > most for _, value, most in targets))


if __name__ == "__main__":
    sys.exit(main())
