"""The cache only ever makes a run quicker, and a run that fails leaves the last output whole."""

import os
import pickle
import signal
import subprocess
import sys

import pytest

from cardforge.render.cards.pictures import face_pictures
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck
from cardforge.system import cache
from cardforge.system.spool import Spool
from tests.render import paper

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")
MANY = [f"Orc {number}" for number in range(18)]


@pytest.fixture(autouse=True)
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDFORGE_CACHE", str(tmp_path / "cache"))
    return cache.Cache().folder


def drawn(deck):
    return face_pictures(read_deck(str(deck), ReadOptions())).drawn


def start(*words, **options):
    command = [sys.executable, "-m", "cardforge", *map(str, words)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True, **options)


def test_only_an_edited_card_is_drawn_again(write_deck):
    assert drawn(write_deck("Elf", "Orc")) == 3
    assert drawn(write_deck({"name": "Orc", "copies": 9}, "Elf")) == 0
    assert drawn(write_deck("Elf", {"name": "Orc", "text": "Roar."})) == 1


@pytest.mark.parametrize(
    "damage", [lambda old: b"", lambda old: old[:-5], lambda old: old[:40] + b"?" + old[41:]]
)
def test_damaged_entries_are_rebuilt(write_deck, printed, entries, damage):
    deck = write_deck("Elf", "Orc")
    before = paper.picture(printed(deck))
    for entry in entries.iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert paper.picture(printed(deck)) == before
    assert drawn(deck) == 1


def test_a_cache_that_cannot_be_written_stops_nothing(write_deck, printed, tmp_path):
    (tmp_path / "cache").write_text("in the way")
    assert paper.text(printed(write_deck("Orc"))) == "Orc Material"


def test_past_the_limit_the_least_recently_used_go(entries, monkeypatch):
    monkeypatch.setattr(cache, "LIMIT", 35_000)
    store = cache.Cache()
    for age, key in enumerate("abcde"):
        store.put(key, bytes(10_000))
        os.utime(entries / key, (age, age))
    store.get("a")
    store.trim()
    assert [key for key in "abcde" if store.get(key)] == ["a", "d", "e"]


def test_large_batches_wait_on_disk_and_still_cross_to_workers():
    content = os.urandom(2**21)
    spool = Spool(content)
    assert spool.read() == pickle.loads(pickle.dumps(spool)).read() == content


def test_two_runs_share_one_cold_cache(write_deck, tmp_path):
    deck = write_deck(*MANY)
    for run in [start("print", deck, "-o", tmp_path / f"{name}.pdf") for name in "ab"]:
        said = run.communicate()[1]
        assert run.returncode == 0, said
    assert (
        paper.text(tmp_path / "a.pdf")
        == paper.text(tmp_path / "b.pdf")
        == " Material ".join(MANY) + " Material"
    )


@posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_leaves_the_previous_output(write_deck, tmp_path, stop):
    (tmp_path / "cards.pdf").write_text("%PDF earlier")
    run = start("print", write_deck(*MANY), "-o", tmp_path / "cards.pdf")
    assert "Drawing" in run.stderr.readline()
    run.send_signal(getattr(signal, stop))
    # The pipe closes only when every worker has gone too.
    assert "Traceback" not in run.communicate(timeout=60)[1]
    assert run.returncode != 0
    assert (tmp_path / "cards.pdf").read_text() == "%PDF earlier"


@posix
@pytest.mark.parametrize(("verb", "cached"), [("print", False), ("print", True), ("export", True)])
def test_a_full_disk_leaves_the_previous_output(write_deck, tmp_path, verb, cached):
    import resource

    deck, earlier = write_deck(*MANY[:9]), tmp_path / "out" / "back.png"
    earlier.parent.mkdir()
    earlier.write_text("%PDF earlier")
    if cached:
        drawn(deck)
    run = start(
        *(verb, deck, "-o", earlier.parent if verb == "export" else earlier),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    said = run.communicate()[1]
    assert run.returncode == 1 and "error[cannot-write]" in said and "Traceback" not in said
    assert list(earlier.parent.iterdir()) == [earlier] and earlier.read_text() == "%PDF earlier"
