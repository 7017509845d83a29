"""Rules files: random Hearts beside OpenSpiel's, the time that lint takes, and how well the bot learns.

pip install -e '.[bench]' && python benchmarks/rules.py [speed] [lint] [learning]
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pyspiel

from cardforge import load_deck, playtest_deck
from cardforge.engine.chance import stream
from cardforge.playtest.match import Match
from cardforge.rules.play.whole_games import Table, play_whole

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
ROUNDS, SECONDS, GAMES = 5, 2.0, 15_000
VERBS = "lay put set drop toss cast pitch flip slide throw send push shed spill lead"


def run(*words: object) -> tuple[str, float, float]:
    """A whole command's output, its CPU-seconds and its peak megabytes."""
    command = [sys.executable, "-m", "cardforge", *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def openspiel_deals() -> float:
    """Chance is drawn from the legal actions, which is its quickest way."""
    game, choice = pyspiel.load_game("hearts"), random.Random(1).choice
    deals, started = 0, time.process_time()
    while time.process_time() - started < SECONDS:
        state = game.new_initial_state()
        while actions := state.legal_actions():
            state.apply_action(choice(actions))
        deals += 1
    return deals / (time.process_time() - started)


def engine_deals() -> float:
    """Whole games, each seeded and with its result read out, as a playtest asks for them."""
    game = Match("hearts", (load_deck(EXAMPLES / "hearts"),), {}, ("random",) * 4, 1).create(0)
    deals, number, started = 0, 0, time.process_time()
    while time.process_time() - started < SECONDS:
        tables = [Table(stream(1, number := number + 1, "table"), ["random"] * 4) for _ in range(64)]
        deals += sum(result.rounds for result in play_whole(game, tables, 0, False))
    return deals / (time.process_time() - started)


def speed() -> None:
    """The command is timed whole, with starting Python, compiling, tallies and verdicts."""
    rounds = []
    for _ in range(ROUNDS):
        words = ("--bots", "random", "--games", GAMES, "--jobs", 1, "--json")
        output, seconds, megabytes = run("playtest", EXAMPLES / "hearts", *words)
        rounds.append((json.loads(output)["rounds"] / seconds, openspiel_deals(), engine_deals()))
    for name, at in (("OpenSpiel", 1), ("The engine", 2), ("The playtest command", 0)):
        rate, ratio = median(each[at] for each in rounds), median(each[at] / each[1] for each in rounds)
        print(f"{name:22}{rate:8,.0f} deals a CPU-second, {ratio:.1f} × OpenSpiel")
    print(f"The command's peak: {megabytes:.0f} MB")


def lint() -> None:
    """Hearts, with copies of its verb until the file has 150 lines."""
    with tempfile.TemporaryDirectory() as folder:
        rules = Path(shutil.copytree(EXAMPLES / "hearts", Path(folder) / "hearts")) / "hearts.rules"
        text = rules.read_text()
        verb = text[text.index("To play") :]
        for name in VERBS.split():
            text += verb.replace("To play", f"To {name} aside").replace("is 0", f"is {len(text)}")
        rules.write_text(text)
        os.environ["CARDFORGE_CACHE"], started = folder, time.perf_counter()
        output = run("lint", rules.parent)[0].splitlines()[-1]
        print(f"lint of {text.count(chr(10))} lines, cold: {time.perf_counter() - started:.2f} s. {output}")


def learning() -> None:
    for name in ("forge", "night-market", "freehold", "crazy-eights", "showdown"):
        deck, wins, seconds = load_deck(EXAMPLES / name), [], []
        for seed in (1, 2, 3):
            with tempfile.TemporaryDirectory() as os.environ["CARDFORGE_CACHE"]:
                started = time.process_time()
                Match(name, (deck,), {}, ("heuristic", "random"), seed).taught()
                seconds.append(time.process_time() - started)
                played = playtest_deck(deck, bots=["heuristic", "random"], games=2000, seed=seed, jobs=1)
            wins.append(f"{played['bots']['heuristic']['win_rate']:.1%}")
        print(f"{name}: beats random in {', '.join(wins)}, after at most {max(seconds):.1f} CPU-seconds")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("speed", "lint", "learning"):
        {"speed": speed, "lint": lint, "learning": learning}[part]()
