"""A real Dask cluster. Each part is given 127.0.0.1, or Dask would look outside for its address."""

import json
import socket
import subprocess
import sys
import time

import pytest

from cardforge import load_deck
from cardforge.jobs.playtest import playtest
from cardforge.jobs.steps.matches import Request
from tests.decks import garden, saved

distributed = pytest.importorskip("distributed")
LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def dask(*words):
    return subprocess.Popen([sys.executable, "-m", "dask", *words, *LOCAL], stderr=subprocess.DEVNULL)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    file = tmp_path_factory.mktemp("dask") / "scheduler.json"
    processes = [dask("scheduler", "--port", "0", "--scheduler-file", str(file))]
    try:
        while processes[0].poll() is None and not (file.exists() and file.read_text().endswith("}")):
            time.sleep(0.05)
        address = json.loads(file.read_text())["address"]
        processes += [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture
def deck(tmp_path):
    return saved(tmp_path / "deck", garden(), games={"plant": {"target": 15}})


def test_a_cluster_plays_a_rules_file_with_the_bot_that_was_taught_here(cluster, checkout):
    deck, request = load_deck(checkout / "examples" / "kuhn"), Request(bots=["search", "heuristic"])
    here, there = (playtest(deck, request, games=40, jobs=1, scheduler=at) for at in (None, cluster[0]))
    assert here.as_json() == there.as_json()


@pytest.mark.parametrize(
    "words", ["playtest deck", "compare deck deck", "tune deck --length 1-2 --budget 400 -o"]
)
def test_a_cluster_gives_what_this_machine_gives(cardforge, cluster, deck, words):
    def run(name, *more):
        output = [name] if words.endswith("-o") else []
        result = cardforge(*words.split(), *output, "--players", 2, "--games", 100, "--json", *more)
        return {**json.loads(result.stdout), "output": None}

    here = run("here", "--jobs", 1)
    assert run("there", "--scheduler", cluster[0]) == here
    assert all(finding["severity"] != "error" for finding in here["findings"])


def test_a_plugin_file_travels_to_the_workers(cluster, checkout):
    example = checkout / "examples" / "skirmish"
    words = [
        "playtest",
        example,
        "--plugin",
        example / "skirmish.py",
        "--games",
        "10",
        "--players",
        "2",
        "--json",
    ]
    result = subprocess.run(
        [sys.executable, "-m", "cardforge", *words, "--scheduler", cluster[0]], capture_output=True
    )
    assert json.loads(result.stdout)["games"] == 10


def test_a_worker_that_is_stopped_midway_changes_nothing(cluster, deck):
    address, workers = cluster

    def stop_one(task, done, total):
        if done > 30:
            workers[0].kill()

    there = playtest(load_deck(deck), Request(players=2), games=400, scheduler=address, progress=stop_one)
    assert workers[0].wait(5) != 0
    assert there.as_json() == playtest(load_deck(deck), Request(players=2), games=400, jobs=1).as_json()


def test_an_unreachable_scheduler_is_a_clear_error(cardforge, deck):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = cardforge("playtest", deck, "--scheduler", f"tcp://127.0.0.1:{unused.getsockname()[1]}")
    assert (result.exit_code, "No Dask scheduler answers at tcp://127.0.0.1" in result.stderr) == (1, True)


def test_a_cluster_with_no_worker_is_a_clear_error(cardforge, cluster, deck):
    for worker in cluster[1]:
        worker.kill()
        worker.wait()
    result = cardforge("playtest", deck, "--scheduler", cluster[0])
    assert (result.exit_code, "has no worker" in result.stderr) == (1, True)
