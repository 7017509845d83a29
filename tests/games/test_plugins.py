"""Each command runs in a process of its own, since a loaded plugin stays loaded."""

import json
import os
import subprocess
import sys

import pytest


@pytest.fixture
def example(checkout):
    return checkout / "examples" / "skirmish"


@pytest.fixture
def python(tmp_path):
    def run(*words, input=None):
        env = {**os.environ, "PYTHONPATH": str(tmp_path / "site"), "PYTHONDONTWRITEBYTECODE": "1"}
        command = [sys.executable, *map(str, words)]
        return subprocess.run(command, cwd=tmp_path, env=env, input=input, capture_output=True, text=True)

    return run


def test_the_example_installs_and_gets_every_feature(python, example, tmp_path):
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--target", "site")
    assert python("-m", "pip", "install", *offline, example).returncode == 0
    assert python("-m", "cardforge", "new", "mine", "--game", "skirmish").returncode == 0
    played = python(
        "-m",
        "cardforge",
        "playtest",
        "mine",
        "--bots",
        "search,random",
        "--games",
        6,
        "--effort",
        100,
        "--json",
    )
    assert json.loads(played.stdout)["games"] == 6
    built = python("-m", "cardforge", "build", "mine", "--games", 100)
    assert (built.returncode, "0 warnings" in built.stdout) == (0, True)
    assert "Skirmish, 4 players" in (tmp_path / "output" / "mine" / "playtest.html").read_text("utf-8")


def test_the_conformance_suite_takes_a_game_that_is_not_installed(python, example):
    script = f"import sys; sys.path.append({str(example)!r}); import skirmish, cardforge.testing as t"
    result = python("-c", f"{script}; t.check_conformance(skirmish.SPEC)")
    assert (result.returncode, result.stderr) == (0, "")


def test_a_plugin_file_is_played_replayed_and_tuned(python, example, tmp_path):
    plugin = ("--plugin", example / "skirmish.py")
    assert (
        "wins." in python("-m", "cardforge", "play", example, "--log", "l", *plugin, input="1\n" * 99).stdout
    )
    assert "takes the trick" in python("-m", "cardforge", "replay", "l", *plugin).stdout
    (tmp_path / "deck.yaml").write_text(
        (example / "deck.yaml").read_text().replace("power: 7", "power: tall")
    )
    assert "deck.yaml:19: error" in python("-m", "cardforge", "lint", ".", *plugin).stdout
    tuned = python(
        "-m",
        "cardforge",
        "tune",
        example,
        "--players",
        2,
        "--length",
        "6-9",
        "--games",
        100,
        "--json",
        *plugin,
    )
    assert json.loads(tuned.stdout)["verified"]


def test_a_deck_file_alone_never_runs_code(python, example):
    result = python("-m", "cardforge", "lint", example)
    assert (result.returncode, "unknown-game" in result.stdout) == (1, True)


@pytest.mark.parametrize("source", ["import nothing_at_all", "def (", "x = 1", "raise SystemExit"])
def test_a_plugin_that_fails_to_load_is_a_warning_and_other_games_still_work(python, tmp_path, source):
    (tmp_path / "bad.py").write_text(source)
    result = python("-m", "cardforge", "odds", "jo", "--plugin", "bad.py")
    assert (
        result.returncode,
        "warning[plugin-failed]" in result.stderr,
        "Three Triples" in result.stdout,
    ) == (0, True, True)


def test_a_plugin_that_fails_in_play_is_blamed_by_file_and_line(python, example, tmp_path):
    source = (example / "skirmish.py").read_text().replace("self.trick.append(", "self.trick.apend(")
    (tmp_path / "bad.py").write_text(source)
    line = next(n for n, text in enumerate(source.splitlines(), 1) if "apend" in text)
    result = python("-m", "cardforge", "playtest", example, "--plugin", "bad.py")
    assert (result.returncode, f"bad.py:{line}: error[game-failed]" in result.stderr) == (1, True)
    assert "Traceback" not in result.stderr
