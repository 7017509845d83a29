"""Commands in awkward surroundings: odd names, no home, a full disk, locked files and signals."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from cardforge.model.findings import CardforgeError
from cardforge.render.weasy import pango
from cardforge.system import atomic
from tests.render import paper

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's devices and signals")

LONG = "n" * 300
SPAWNING = "import multiprocessing as m; usual = m.get_context; m.get_context = lambda _=None: usual('spawn')"


def start(*words, before="", **keys):
    code = f"{before}\nfrom cardforge.cli.app import main\nmain()"
    keys = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | keys
    return subprocess.Popen([sys.executable, "-c", code, *map(str, words)], start_new_session=True, **keys)


def finish(process):
    try:
        said = process.communicate(timeout=120)[1]
    finally:
        process.kill()
    assert "Traceback" not in said
    assert "Exception ignored" not in said
    return process.returncode, said


@pytest.mark.parametrize(
    "words",
    [
        ["lint", LONG],
        ["print", "deck", "-o", f"{LONG}.pdf"],
        ["export", "deck", "-o", LONG],
        ["show", "deck", "-o", f"{LONG}.csv"],
        ["import", "deck", "-o", LONG],
        ["new", LONG],
        ["lint", "deck", "--list", LONG],
        ["lint", "cards"],
        ["lint", "art"],
        ["print", "art"],
    ],
    ids=lambda words: " ".join(words)[:24],
)
def test_a_name_that_is_too_long(cardforge, write_deck, words):
    write_deck("Ox")
    write_deck({"name": "Ox", "art": f"{LONG}.png"}, folder="art")
    write_deck(folder="cards").joinpath("deck.yaml").write_text(f"name: A\ncards: [{LONG}.csv]")
    result = cardforge(*words)
    assert (result.exit_code, "name too long" in result.stdout + result.stderr) == (1, True)


def test_a_folder_that_may_not_be_read(cardforge, write_deck, monkeypatch):
    """The system's answer is imitated, since nothing is closed to the root user."""
    write_deck("Ox", folder="closed")

    def closed(usual):
        def look(path, *rest, **keys):
            if "closed/" in str(path):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return usual(path, *rest, **keys)

        return look

    for name in ("stat", "lstat"):
        monkeypatch.setattr(os, name, closed(getattr(os, name)))
    assert (
        "error[unreadable-file] This cannot be read: Permission denied" in cardforge("lint", "closed").stdout
    )


def test_a_folder_whose_name_is_not_utf_8(write_deck, tmp_path):
    deck = write_deck({"name": "Ox", "art": "ox.png"}, folder=os.fsdecode(b"caf\xe9"), rulebook=["rules.md"])
    paper.save_art(deck / "ox.png")
    (deck / "rules.md").write_text('# Rules\n\n<img src="ox.png" width="50">')
    assert finish(start("build", deck, cwd=tmp_path))[0] == 0
    assert "Ox" in paper.text(tmp_path / "output" / "caf-" / "cards.pdf")


def test_no_home_folder(write_deck, tmp_path):
    deck = write_deck("Ox")
    unset = {
        key: value
        for key, value in os.environ.items()
        if key not in ("HOME", "CARDFORGE_CACHE", "XDG_CACHE_HOME")
    }
    nobody = "import pwd; pwd.getpwuid = lambda uid: {}[uid]"
    assert finish(start("build", deck, before=nobody, env=unset, cwd=tmp_path))[0] == 0
    assert sorted(file.name for file in tmp_path.iterdir()) == ["deck", "output"]


@pytest.mark.parametrize("words", [["show", "age"], ["lint", "age", "--json"], ["--help"]], ids=" ".join)
def test_a_full_disk_on_stdout(words):
    with open("/dev/full", "w") as full:
        status, said = finish(start(*words, stdout=full))
    assert (status, said.count("could not be written: No space left")) == (1, 1)


def test_against_is_not_given_twice(cardforge):
    result = cardforge("playtest", "age", "--game", "smiting", "--against", "jo", "--against", "age")
    assert (result.exit_code, "--against names jo and age" in result.stderr) == (2, True)


@pytest.mark.parametrize("words", [["rulebook", "age", "-o", "x.html"], ["print", "age", "-o", "x.PNG"]])
def test_a_pdf_is_not_written_under_another_kinds_name(cardforge, words):
    result = cardforge(*words)
    assert (result.exit_code, "name it x.pdf" in result.stderr, os.listdir()) == (2, True, [])


def test_a_locked_file_leaves_every_earlier_file(tmp_path, monkeypatch):
    usual = os.replace

    def replace(old, new):
        if tmp_path / "c.pdf" in (old, new):
            raise PermissionError(errno.EACCES, "It is open in another program")
        usual(old, new)

    for name in ("a.pdf", "c.pdf"):
        (tmp_path / name).write_text("old")
    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(CardforgeError, match=r"c\.pdf.*untouched"), atomic.filling(tmp_path) as staged:
        for name in ("a.pdf", "b.pdf", "c.pdf"):
            (staged / name).write_text("new")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a.pdf": "old", "c.pdf": "old"}


def until(happened, process):
    for _ in range(12_000):
        if happened() or process.poll() is not None:
            return
        time.sleep(0.005)


@pytest.mark.parametrize("before", ["", SPAWNING], ids=["fork", "spawn"])
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_one_signal_stops_a_build_and_leaves_nothing(write_deck, tmp_path, before, number, status):
    deck = write_deck("Ox")
    (deck / "templates").mkdir()
    (deck / "templates/card.html").write_text(
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
    )
    (scratch := tmp_path / "scratch").mkdir()
    process = start("build", deck, before=before, cwd=tmp_path, env=os.environ | {"TMPDIR": str(scratch)})
    until(lambda: len(psutil.Process(process.pid).children()) > bool(before), process)
    os.killpg(process.pid, number)
    assert finish(process)[0] == status
    assert (sorted(os.listdir(tmp_path)), os.listdir(scratch)) == (["deck", "scratch"], [])


@pytest.mark.parametrize(
    "words", [["build"], ["playtest", "--games", 10**6, "--jobs", 2]], ids=lambda w: w[0]
)
@pytest.mark.parametrize("side", ["child", "parent"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda n: n.name)
def test_a_signal_in_the_middle_of_a_fork(tmp_path, words, side, number):
    """Python drops what a fork's hooks raise. The idle thread takes a signal that the main one blocks."""
    other = "parent" if side == "child" else "child"
    before = (
        "import os, threading, time\n"
        "threading.Thread(target=time.sleep, args=(200,), daemon=True).start()\n"
        "once = [1]\n"
        f"def send(): once and once.pop() and (os.killpg(0, {number:d}), time.sleep(0.05))\n"
        f"os.register_at_fork(after_in_{side}=send, after_in_{other}=once.clear)"
    )
    process = start(words[0], "age", *words[1:], before=before, cwd=tmp_path)
    assert finish(process)[0] == 128 + number


def test_ctrl_c_while_spawned_players_start(tmp_path):
    process = start("playtest", "age", "--games", 10**6, "--jobs", 2, before=SPAWNING, cwd=tmp_path)
    until(lambda: len(psutil.Process(process.pid).children()) > 1, process)
    time.sleep(0.1)
    os.killpg(process.pid, signal.SIGINT)
    assert finish(process)[0] == 130


def test_templates_chapters_and_plugins_work_in_spawned_processes(checkout, tmp_path):
    saved = checkout / "tests" / "released" / "e31cd85"
    assert (
        finish(
            start(
                "print",
                saved / "templated",
                "-o",
                "a.pdf",
                before=SPAWNING,
                cwd=tmp_path,
                env=os.environ | {"CARDFORGE_CACHE": str(tmp_path)},
            )
        )[0]
        == 0
    )
    assert "Old Iroko" in paper.text(tmp_path / "a.pdf")
    typed = (saved / "skirmish" / "deck.yaml").read_text("utf-8")
    (tmp_path / "deck.yaml").write_text(f"rulebook: [story.md, skirmish]\n{typed}", "utf-8")
    (tmp_path / "story.md").write_text("# Story\n\nOnce there were {{ deck.size }}.")
    plugin = saved / "skirmish" / "skirmish.py"
    assert (
        finish(start("rulebook", ".", "-o", "b.pdf", "--plugin", plugin, before=SPAWNING, cwd=tmp_path))[0]
        == 0
    )
    assert "Once there were" in paper.text(tmp_path / "b.pdf")


def test_windows_is_told_of_the_packages_that_weasyprint_looks_for(monkeypatch):
    import weasyprint.text.ffi

    monkeypatch.setattr(sys, "platform", "win32")
    assert "mingw-w64-ucrt-x86_64-pango" in pango.how_to_install()
    assert "ucrt64" in Path(weasyprint.text.ffi.__file__).read_text("utf-8")
