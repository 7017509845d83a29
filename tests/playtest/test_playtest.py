import json
import os
import re
import shlex
import signal
import subprocess
import sys

import pytest

from tests.decks import band, card, garden, parlour, saved

QUICK = {"plant": {"target": 15}}


@pytest.fixture
def deck(tmp_path):
    return saved(tmp_path / "deck", garden(), games=QUICK)


def played(cardforge, *words):
    result = cardforge("playtest", *words, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_json_has_totals_and_intervals(cardforge, deck):
    run = played(cardforge, deck, "--players", 3, "--games", 30)
    assert (run["game"], run["players"], run["games"], run["unfinished"]) == ("plant", 3, 30, 0)
    assert run["decisions"] > run["rounds"] > 30
    assert sum(seat["win_rate"] for seat in run["seats"]) == pytest.approx(1)
    assert all(seat["low"] < seat["win_rate"] < seat["high"] for seat in run["seats"])
    assert run["bots"]["heuristic"]["win_rate"] == 1


def test_every_player_count_is_played_unless_one_is_given(cardforge, deck):
    assert [run["players"] for run in played(cardforge, deck, "--games", 2)["runs"]] == [2, 3, 4, 5]


def test_results_and_logs_do_not_depend_on_the_number_of_processes(cardforge, deck, tmp_path):
    runs = [played(cardforge, deck, "--games", 17, "--jobs", n, "--log", f"{n}.jsonl") for n in (1, 3)]
    assert runs[0] == runs[1]
    assert (tmp_path / "1.jsonl").read_bytes() == (tmp_path / "3.jsonl").read_bytes()
    assert played(cardforge, deck, "--games", 17, "--seed", 2)["runs"] != runs[0]["runs"]


def test_the_log_agrees_with_the_figures_and_bots_rotate(cardforge, deck, tmp_path):
    run = played(cardforge, deck, "--bots", "heuristic,random,random", "--games", 12, "--log", "log.jsonl")
    events = list(map(json.loads, (tmp_path / "log.jsonl").read_text("utf-8").splitlines()))
    starts = [index for index, event in enumerate(events) if event["event"] == "start"]
    winners = [event["winners"] for event in events if event["event"] == "end"]
    places = [(won[0] - events[at + 1]["dealer"]) % 3 for at, won in zip(starts, winners, strict=True)]
    assert [seat["win_rate"] for seat in run["seats"]] == [places.count(n) / 12 for n in range(3)]
    assert [events[at]["bots"].index("heuristic") for at in starts[:3]] == [0, 2, 1]
    assert run["rounds"] == sum(event["event"] == "score" for event in events)


def test_a_rule_overrides_the_deck(cardforge, deck):
    run = played(
        cardforge, deck, "--players", 2, "--games", 5, "--rule", "target=900", "--rule", "max_rounds=2"
    )
    assert (run["unfinished"], run["rounds"], run["seats"][0]["win_rate"]) == (5, 10, 0)


@pytest.mark.parametrize(("words", "status", "said"), [
    ("--players 9", 2, "is for 2 to 5 players"),
    ("--bots clever", 2, 'no bot named "clever"'),
    ("--bots random,random,random --players 2", 2, "3 bots for 2 seats"),
    ("--rule targit=3", 2, 'did you mean "target"?'),
    ("--rule target=soon", 2, "a whole number"),
    ("--game plnt", 2, 'did you mean "plant"?'),
    ("--against jo", 2, "--game smiting"),
    ("--game ubiquity", 1, "no Ubiquity Score"),
    ("--log deck/deck.yaml", 1, "one of the deck's own files"),
    ("--scheduler 127.0.0.1:port", 2, "not an address"),
    ("--report deck", 1, "a folder"),
])  # fmt: skip
def test_a_bad_request_is_refused_in_words(cardforge, deck, words, status, said):
    result = cardforge("playtest", deck, *words.split(), "--json")
    assert (result.exit_code, said in result.stderr) == (status, True)
    assert json.loads(result.stdout)["findings"][0]["severity"] == "error"


def test_too_little_material_for_the_table_is_an_error(cardforge, tmp_path):
    deck = saved(tmp_path / "few", parlour(material=20), games={"ubiquity": {}})
    result = cardforge("playtest", deck, "--players", 3)
    assert (result.exit_code, "with 2 players, not 3" in result.stderr) == (1, True)


def test_decks_change_seats_and_each_bot_plays_each(cardforge, tmp_path):
    games = {"smiting": {"columns": 3}}
    strong = saved(tmp_path / "a", band(health="9D8"), name="A", games=games)
    weak = saved(tmp_path / "b", band(health="1D4"), name="B", games=games)
    run = played(cardforge, strong, "--against", weak, "--games", 8, "--bots", "heuristic,random")
    assert [(each["name"], each["win_rate"]) for each in run["decks"]] == [("A", 1), ("B", 0)]
    assert run["bots"]["random"]["win_rate"] == 0.5


def test_the_report_is_self_contained_keeps_text_as_text_and_says_how_to_repeat_it(cardforge, tmp_path):
    cards = [*garden(), card("<script>$a^$</script>", copies=2, growth=4)]
    deck = saved(tmp_path / "my deck", cards, name="<b>Bold</b>", games=QUICK)
    first = played(cardforge, deck, "--players", 2, "--games", 25, "--seed", 7, "--report", "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "<script" not in page
    assert "<b>Bold" not in page
    assert "http" not in re.sub(r"base64,[^\"]*", "", page)
    headings = (
        "strongest first",
        "<h2>Verdicts",
        "Wins by seat",
        "Length in rounds",
        "Score progress",
        "Skill",
        "<h2>Draw odds",
    )
    assert sorted(headings, key=lambda each: page.index(each, page.index("<main>"))) == list(headings)
    command = page.rpartition("<code>")[2].partition("</code>")[0].replace("&#39;", "'")
    assert played(cardforge, *shlex.split(command)[2:]) == first


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_games_so_far(deck, tmp_path, jobs):
    flags = f"--players 2 --bots random --games 10000000 --jobs {jobs} --json --log log.jsonl"
    words = ["playtest", deck, *flags.split()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-m", "cardforge", *words], cwd=tmp_path, process_group=0, **pipes
    ) as run:
        while run.poll() is None and not any(file.stat().st_size for file in tmp_path.glob(".cardforge-*")):
            pass
        os.killpg(run.pid, signal.SIGINT)
        out, errors = run.communicate()
    result = json.loads(out)
    assert (run.returncode, result["interrupted"], "Traceback" in errors) == (130, True, False)
    assert (tmp_path / "log.jsonl").read_text("utf-8").count('"event": "end"') == result["games"] > 0


@pytest.mark.parametrize("flag", ["--log", "--report"])
def test_an_output_replaces_its_own_kind_and_no_other(cardforge, deck, tmp_path, flag):
    (tmp_path / "mine.csv").write_text("name\nImp\n")
    words = ("playtest", deck, "--players", 2, "--games", 2, flag)
    assert [cardforge(*words, name).exit_code for name in ("out", "out", "mine.csv")] == [0, 0, 1]
    assert (tmp_path / "mine.csv").read_text() == "name\nImp\n"


def test_a_rule_from_the_command_line_is_shown(cardforge, deck):
    assert (
        "--rule target=3"
        in cardforge("playtest", deck, "--players", 2, "--games", 1, "--rule", "target=3").stdout
    )
