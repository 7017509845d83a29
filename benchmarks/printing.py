"""Time `cardforge print` beside plain WeasyPrint, in the same run.

    python benchmarks/printing.py [--repeats N] [--skip-large]

Our times are of the whole command, from starting Python. The baseline's are only of laying out and writing,
with WeasyPrint already imported and warm. Each figure is the median of rounds that take turns, so that a
busy machine slows both alike. The exit status is 1 if a target is missed.
"""

import argparse
import math
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import yaml

DESIGNS, COPIES = 333, 3
FIRSTS = ("Old", "Dusk", "River", "Iron", "Hollow", "Amber", "Storm", "Quiet", "Salt", "Bright")
LASTS = ("Oak", "Leopard", "Warden", "Moth", "Tide", "Sheaf", "Mask", "Pilgrim", "Ember", "Crystal", "Heron")
SENTENCES = (
    "This card scores {} extra points in your Ascend pile.",
    "This card scores {} extra points on top of a pile.",
    "At the start of your turn, this card regains {}D4 Health.",
)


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


def baseline() -> Run:
    """999 floated poker cards, each with a name, an SVG of 21 circles, three SVG icons and a sentence."""
    import resource

    from weasyprint import HTML

    style = """<style>@page {size: letter; margin: 0.25in 0.5in} body {margin: 0; font: 9pt sans-serif}
    .card {float: left; box-sizing: border-box; width: 2.5in; height: 3.5in; padding: 0.15in;
    border: 0.5pt solid} h1 {margin: 0; font-size: 12pt}</style>"""
    icon = '<svg width="12" height="12" viewBox="0 0 12 12"><path d="M6 0L12 6L6 12L0 6Z"/></svg>'
    circles = "".join(
        f'<circle cx="{50 + 30 * math.sin(at):.1f}" cy="{50 + 30 * math.cos(at):.1f}" r="15" fill="none" '
        'stroke="green"/>'
        for at in range(21)
    )
    faces = [
        f'<div class="card"><h1>{card["name"]}</h1><svg width="190" height="150" viewBox="0 0 100 100">'
        f"{circles}</svg><p>{icon * 3} {card['abilities'][0]}</p></div>"
        for card in cards(DESIGNS)
    ]
    HTML(string=style + faces[0]).write_pdf()
    wall, cpu = time.perf_counter(), time.process_time()
    HTML(string=style + "".join(face * COPIES for face in faces)).write_pdf()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Run(time.perf_counter() - wall, time.process_time() - cpu, _megabytes(peak))


def print_command(folder: Path, deck: list[dict]) -> Run:
    folder.mkdir(exist_ok=True)
    text = yaml.safe_dump({"name": "Benchmark", "colors": ["Green", "Pearl"], "cards": deck}, sort_keys=False)
    (folder / "deck.yaml").write_text(text)
    command = [sys.executable, "-m", "cardforge", "print", str(folder), "-o", str(folder / "cards.pdf")]
    environment = {**os.environ, "CARDFORGE_CACHE": str(folder / "cache")}
    start = time.perf_counter()
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit((folder / "log").read_text())
    return Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, _megabytes(usage.ru_maxrss))


def _megabytes(peak: int) -> float:
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def one_round(large: bool) -> dict[str, Run]:
    # In a process of its own, or its memory would count towards every command started from this one.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
        runs = {"plain WeasyPrint": apart.submit(baseline).result()}
    with tempfile.TemporaryDirectory() as scratch:
        deck = cards(DESIGNS)
        runs["cold cache"] = print_command(Path(scratch, "deck"), deck)
        deck[100]["growth"] += 1
        runs["one card edited"] = print_command(Path(scratch, "deck"), deck)
        runs["nothing edited"] = print_command(Path(scratch, "deck"), deck)
        if large:
            runs["ten times the cards"] = print_command(Path(scratch, "large"), cards(DESIGNS * 10))
    return runs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--skip-large", action="store_true", help="leave out the 9,990 cards")
    options = parser.parse_args()
    rounds = [one_round(not options.skip_large) for _ in range(options.repeats)]

    print(f"{DESIGNS * COPIES} cards of {DESIGNS} designs, {os.cpu_count()} cores")
    print(f"{'':22}{'wall s':>8}{'CPU s':>8}{'peak MB':>9}")
    for name in rounds[0]:
        wall, cpu, megabytes = map(median, zip(*(runs[name] for runs in rounds), strict=True))
        print(f"{name:22}{wall:8.2f}{cpu:8.2f}{megabytes:9.0f}")

    def ratio(slow: str, fast: str) -> float:
        return median(runs[slow].wall / runs[fast].wall for runs in rounds)

    peak = max(run.megabytes for runs in rounds for name, run in runs.items() if name != "plain WeasyPrint")
    targets = [
        ("times as fast, cold", ratio("plain WeasyPrint", "cold cache"), "at least", 2.5),
        ("times as fast, one card edited", ratio("plain WeasyPrint", "one card edited"), "at least", 10),
        ("MB in the largest process", peak, "at most", 300),
    ]
    if not options.skip_large:
        cost = ratio("ten times the cards", "cold cache")
        targets.append(("times the time for ten times the cards", cost, "at most", 12))
    missed = 0
    for what, value, way, target in targets:
        met = value >= target if way == "at least" else value <= target
        missed += not met
        print(f"{value:7.1f} {what} ({way} {target}{'' if met else ': MISSED'})")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
