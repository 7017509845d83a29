"""A program written against a release keeps working: its commands, JSON, codes, functions and plugins."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

import cardforge
from tests.released import surface


@pytest.fixture
def saved(release):
    return json.loads(Path("surface.json").read_text("utf-8"))


def test_every_command_argument_and_flag_is_kept(saved):
    now = surface.commands()
    assert surface.lacking(now, saved["commands"]) == []
    for verb, parameters in saved["commands"].items():
        assert [name for name in now[verb] if now[verb][name]["required"] and name not in parameters] == []


def test_every_function_class_and_argument_is_kept(saved):
    assert surface.lacking(surface.python_api(), saved["python"]) == []


def test_every_json_key_and_exit_status_is_kept(saved):
    assert surface.lacking({line: surface.json_output(line) for line in saved["json"]}, saved["json"]) == []


def test_a_faulty_deck_gets_the_same_findings(saved):
    # The ability at line 13, "Win the game.", is one that Plant has since learnt to play.
    faults = {key: finding for key, finding in saved["lint"].items() if finding["line"] != 13}
    assert surface.lacking(surface.lint_findings(), faults) == []


def test_every_finding_code_is_still_given_and_documented(saved):
    source = "".join(file.read_text("utf-8") for file in Path(cardforge.__file__).parent.rglob("*.py"))
    assert [code for code in saved["codes"] if f'"{code}"' not in source] == []
    assert surface.lacking(surface.finding_codes(), saved["codes"]) == []


def test_a_lost_or_changed_part_is_noticed_and_a_new_one_is_not():
    saved = {"print": {"--paper": {"default": "letter"}, "--draft": {"flag": True}}}
    assert surface.lacking({"print": saved["print"] | {"--gap": {}}, "box": {}}, saved) == []
    assert surface.lacking({"print": {"--paper": {"default": "a4"}}}, saved) == [
        "print > --paper > default: was 'letter', now 'a4'",
        "print > --draft: was {'flag': True}, now None",
    ]


def test_the_python_api_reads_checks_plays_and_prints(release):
    deck = cardforge.load_deck("plain")
    assert (deck.name, deck.cards[0].growth, deck.cards[-1].fields) == ("Saved Grove", 18, {"cost": 2})
    assert {(each.code, each.line) for each in cardforge.lint_deck("faulty")} >= {("bad-dice", 8)}
    assert cardforge.playtest_deck(deck, players=2, games=3, jobs=1)["games"] == 3
    assert [each for each in cardforge.print_deck(deck, "a.pdf", paper="a4") if each.severity != "note"] == []
    cardforge.build_deck(deck, "built", games=2, jobs=1)
    assert {file.name for file in Path("built").iterdir()} == {"cards.pdf", "rulebook.pdf", "playtest.html"}
    with pytest.raises(cardforge.CardforgeError) as refused:
        cardforge.load_deck("missing")
    assert [each.code for each in refused.value.findings] == ["missing-file"]


def in_its_own_process(*words):
    """A plugin stays loaded, and would be among the games of every later test."""
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_plugin_conforms_builds_and_replays_its_log(release):
    conforms = "import skirmish.skirmish as s, cardforge.testing as t; t.check_conformance(s.SPEC, games=2)"
    in_its_own_process("-c", conforms)
    plugin = ("--plugin", "skirmish/skirmish.py")
    built = in_its_own_process("-m", "cardforge", "build", "skirmish", "--games", "4", "--jobs", "1", *plugin)
    assert "12 games of Skirmish" in built
    assert "all follow the rules" in in_its_own_process(
        "-m", "cardforge", "replay", "skirmish/games.jsonl", *plugin
    )


def test_the_previews_routes_are_kept(release):
    command = [sys.executable, "-m", "cardforge", "preview", "plain", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            face = re.search(r"faces/\w+\.png", urlopen(url).read().decode())[0]
            routes = ("page.css", "page.js", "after/0", face)
            kinds = [urlopen(f"{url}/{route}").headers.get_content_type() for route in routes]
        finally:
            server.kill()
    assert kinds == ["text/css", "text/javascript", "text/plain", "image/png"]
