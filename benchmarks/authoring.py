"""How reading and linting scale, and what each refusal costs: python benchmarks/authoring.py

It exits with status 1 if a target is missed.
"""

import csv
import io
import json
import os
import resource
import statistics
import struct
import subprocess
import sys
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import openpyxl
import yaml

from cardforge.lint.checks import lint_deck
from cardforge.model.cards import Card, Exemplar
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck
from cardforge.sources.write.formats import card_data, deck_yaml, spreadsheet

MEMORY_CAP = 2 * 2**30
MOST_GROWTH = 12
MOST_SECONDS_TO_REFUSE = 10
RENDERER = ("weasyprint", "pikepdf", "pypdfium2", "matplotlib", "cardforge.render")

_HEAD = "name: Big\ncards:\n"
_CARD = "- {name: Oak, type: exemplar%s}\n"
_ODS = (
    '<d xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"'
    ' xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><table:table table:name="S">'
    "<table:table-row><table:table-cell><text:p>name</text:p></table:table-cell></table:table-row>"
    '<table:table-row table:number-rows-repeated="%d"><table:table-cell table:number-columns-repeated="%d">'
    "<text:p>%s</text:p></table:table-cell></table:table-row></table:table></d>"
)


def _archive(members: dict[str, str | bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _xlsx(rows: str) -> bytes:
    with zipfile.ZipFile(io.BytesIO(spreadsheet([], ".xlsx"))) as empty:
        members: dict[str, str | bytes] = {name: empty.read(name) for name in empty.namelist()}
        sheet = empty.read(name := "xl/worksheets/sheet1.xml").decode()
    return _archive(members | {name: sheet.replace("</sheetData>", f"{rows}</sheetData>")})


def _png(side: int) -> bytes:
    """Only a header, which is all that a refusal may read."""
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0), b"IDAT", b"IEND")
    logged_events = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(logged_events)


def _aliases(leaf: str, levels: int) -> str:
    tiers = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, levels + 1))
    return f"a0: &a0 {leaf}\n{''.join(tiers)}{_HEAD}"


def _rows(number: int, copies: int = 1) -> str:
    return "name,copies\n" + "".join(f"Card {n},{copies}\n" for n in range(number))


#: For each case, words that its refusal must hold, and its files, the deck's first.
OVERSIZED: dict[str, tuple[str, Callable[[], dict[str, str | bytes]]]] = {
    "data file": ("20 MB", lambda: {"c.csv": "name\n" + "x\n" * 11 * 2**20}),
    "unpacked workbook": ("100 MB", lambda: {"c.xlsx": _archive({"xl/big.xml": bytes(101 * 2**20)})}),
    "repeated text in ODS": (
        "100 MB",
        lambda: {"c.ods": _archive({"content.xml": _ODS % (50, 16_000, "é" * 9_000)})},
    ),
    "designs in CSV": ("10,000 designs", lambda: {"c.csv": _rows(10_001)}),
    "a million rows of CSV": ("10,000 designs", lambda: {"c.csv": _rows(1_000_000)}),
    "designs in YAML": ("10,000 designs", lambda: {"c.yaml": _HEAD + _CARD % "" * 10_001}),
    "19 MB of YAML": ("10,000 designs", lambda: {"c.yaml": _HEAD + _CARD % "" * 600_000}),
    "designs in JSON": ("10,000 designs", lambda: {"c.json": json.dumps([{"name": "Oak"}] * 10_001)}),
    "19 MB of JSON": ("10,000 designs", lambda: {"c.json": "[" + "[]," * 6_000_000 + "[]]"}),
    "designs in XLSX": (
        "10,000 designs",
        lambda: {"c.xlsx": _xlsx("<row><c><v>1</v></c></row>" * 500_000)},
    ),
    "a million rows of XLSX": (
        "1,000,000 cells",
        lambda: {"c.xlsx": _xlsx("<row><c><v>1</v></c></row>" * 10**6)},
    ),
    "designs in ODS": (
        "10,000 designs",
        lambda: {"c.ods": _archive({"content.xml": _ODS % (10**9, 1, "x")})},
    ),
    "designs in a page": ("10,000 designs", lambda: {"c.txt": "Oak\nAbilities:\nHealth: 1D6\n" * 700_000}),
    "copies": ("1,000 copies", lambda: {"c.csv": _rows(1, 10**9)}),
    "cards": ("50,000", lambda: {"c.csv": _rows(51, 1_000)}),
    "field in CSV": ("10,000 characters", lambda: {"c.csv": "name,text\nOak," + "x" * 19 * 2**20}),
    "field in YAML": ("10,000 characters", lambda: {"c.yaml": _HEAD + _CARD % f", text: {'x' * 10_001}"}),
    "dice": ("100 dice", lambda: {"c.yaml": _HEAD + _CARD % ", health: 999999999D6"}),
    "nesting in YAML": ("50 deep", lambda: {"c.yaml": "cards: " + "[" * 1_000_000}),
    "nesting in JSON": ("50 deep", lambda: {"c.json": "[" * 1_000_000 + "]" * 1_000_000}),
    "nesting of files": ("50 deep", lambda: {f"{n}.yaml": f"{_HEAD}- {n + 1}.yaml\n" for n in range(60)}),
    "aliases": ("1,000,000 nodes", lambda: {"c.yaml": _aliases("x", 12)}),
    "aliases of long text": ("1,000,000 nodes", lambda: {"c.yaml": _aliases("é" * 9_000, 5)}),
    "one file many times": (
        "1,000,000 nodes",
        lambda: {"c.yaml": _HEAD + "- {file: c.csv, only: []}\n" * 10_000, "c.csv": _rows(5_000)},
    ),
    "image": ("100 megapixels", lambda: {"c.yaml": _HEAD + _CARD % ", art: a.png", "a.png": _png(10_001)}),
    "a file in itself": ("includes itself", lambda: {"a.yaml": f"{_HEAD}- b.yaml\n", "b.yaml": "- a.yaml\n"}),
}


@dataclass(frozen=True)
class Run:
    status: int
    output: str
    seconds: float


def run(*words: str | Path, python: tuple[str, ...] = ()) -> Run:
    """A cardforge command, with its memory capped where the system can do that."""

    def cap() -> None:
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    command = [sys.executable, *python, "-m", "cardforge", *map(str, words)]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, check=False, timeout=300)
    return Run(done.returncode, done.stdout + done.stderr, time.perf_counter() - start)


def lint_oversized(case: str, folder: Path) -> Run:
    files = OVERSIZED[case][1]()
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return run("lint", folder / next(iter(files)))


def renderer_modules(*words: str) -> list[str]:
    """Which parts of the renderer a command loads."""
    report = (
        "import sys, atexit; atexit.register(lambda: print('', *sys.modules, sep='\\n', file=sys.stderr))"
    )
    done = run(*words, python=("-c", f"{report}; del sys.argv[1:3]; import cardforge.__main__"))
    assert "cardforge.cli.app" in done.output.splitlines() and done.status == 0, done.output
    return [name for name in done.output.splitlines() if name.startswith(RENDERER)]


def _deck(folder: Path, designs: int, suffix: str) -> Path:
    cards: list[Card] = [
        Exemplar.model_validate(
            {
                "name": f"Being {n}",
                "kind": f"Kind {n % 9}",
                "copies": 2,
                "growth": n % 40 + 1,
                "health": f"{n % 3 + 1}D8",
                "abilities": [f"This card scores {n % 3 + 2} extra points in your Ascend pile."],
                "flavor": f"The {n}th of its line.",
            }
        )
        for n in range(designs)
    ]
    data = [card_data(card, defaults=False) for card in cards]
    path = folder / f"{designs}{suffix}"
    if suffix == ".yaml":
        path.write_text(deck_yaml({"name": "Big", "games": {"plant": {}}}, data), "utf-8")
    else:
        path.write_bytes(json.dumps(data).encode() if suffix == ".json" else spreadsheet(cards, suffix))
    return path


def _unzip(path: Path) -> object:
    from lxml import etree

    with zipfile.ZipFile(path) as archive:
        return etree.fromstring(archive.read("content.xml"))


#: Libraries that only parse a file, and check nothing.
_PEERS: dict[str, tuple[str, Callable[[Path], object]]] = {
    ".yaml": (
        "PyYAML",
        lambda path: yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)),
    ),
    ".csv": ("csv", lambda path: list(csv.DictReader(io.StringIO(path.read_text("utf-8"))))),
    ".json": ("json", lambda path: json.loads(path.read_bytes())),
    ".xlsx": (
        "openpyxl",
        lambda path: list(openpyxl.load_workbook(path, read_only=True).worksheets[0].values),
    ),
    ".ods": ("lxml", _unzip),
}


def _processor_seconds(work: Callable[[Path], object], path: Path) -> float:
    start = time.process_time()
    work(path)
    return time.process_time() - start


def _lint(path: Path) -> None:
    assert not [f for f in lint_deck(read_deck(path, ReadOptions())) if f.severity != "note"]


def scaling(folder: Path) -> bool:
    print(f"lint     1,000   10,000  ratio   whole command   parsing alone (at most {MOST_GROWTH} times)")
    met = True
    for suffix, (peer, parse) in _PEERS.items():
        small, large = _deck(folder, 1_000, suffix), _deck(folder, 10_000, suffix)
        _lint(small)
        # In turns, so that a busy spell falls on both alike. Start-up would flatter the ratio.
        rounds = [[_processor_seconds(_lint, path) for path in (small, large)] for _ in range(5)]
        few, many = (statistics.median(times) for times in zip(*rounds, strict=True))
        whole = f"{run('lint', small).seconds:4.1f} s, {run('lint', large).seconds:4.1f} s"
        alone = f"{peer} {_processor_seconds(parse, large):.2f} s"
        print(f"{suffix:6} {few:5.2f} s  {many:5.2f} s  {many / few:5.1f}   {whole}  {alone}")
        met &= many / few <= MOST_GROWTH
    return met


def start_up() -> bool:
    print("\ncommand       seconds  renderer")
    met = True
    for words in (("--help",), ("show", "age"), ("lint", "age")):
        loaded = renderer_modules(*words)
        seconds = min(run(*words).seconds for _ in range(3))
        print(f"{' '.join(words):14} {seconds:6.2f}  {loaded or 'not loaded'}")
        met &= not loaded
    return met


def refusals(folder: Path) -> bool:
    print(f"\nlimit, under a cap of {MEMORY_CAP // 2**30} GB  seconds")
    met = True
    for case, (words, _) in OVERSIZED.items():
        done = lint_oversized(case, Path(tempfile.mkdtemp(dir=folder)))
        refused = done.status == 1 and words in done.output and "Traceback" not in done.output
        print(f"{case:28} {done.seconds:6.1f}  {'' if refused else 'NOT REFUSED: ' + done.output[-200:]}")
        met &= refused and done.seconds <= MOST_SECONDS_TO_REFUSE
    return met


if __name__ == "__main__":
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} processors\n")
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not all([scaling(Path(scratch)), start_up(), refusals(Path(scratch))]))
