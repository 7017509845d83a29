"""Random play per CPU-second: the whole `playtest` command beside RLCard's Uno and OpenSpiel's crazy_eights.

pip install -e '.[bench]' && python benchmarks/engine.py
"""

import json
import random
import resource
import subprocess
import sys
import time
from contextlib import suppress
from statistics import median

import psutil
import pyspiel
from rlcard.games.uno.game import UnoGame

from cardforge import load_deck
from cardforge.playtest.match import Match, ReadyMatch

#: GAMES is the command's default.
ROUNDS, SECONDS, GAMES = 5, 5.0, 600
CARDS_IN = {"open": 2, "place": 1, "discard": 1, "enhance": 1}


def playtest(deck: str, games: int, *more: str) -> tuple[list[dict], float]:
    """The runs, and the CPU time of the whole command, starting Python and reading the deck included."""
    words = ["playtest", deck, "--bots", "random", "--games", str(games), "--jobs", "1", "--json", *more]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run([sys.executable, "-m", "cardforge", *words], capture_output=True, check=True)
    return json.loads(done.stdout)["runs"], sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def cards_played() -> int:
    """In the games that `playtest age` plays, counted from their events. A pass is a decision but no card."""
    tables = (ReadyMatch(Match("plant", (load_deck("age"),), {}, ("random",) * n, 1)) for n in range(2, 6))
    logs = (table.play(range(n, n + 1), logged=True)[0].events for table in tables for n in range(GAMES))
    return sum(CARDS_IN.get(event["event"], 0) for log in logs for event in log)


def uno() -> float:
    game, steps, started, choice = UnoGame(), 0, time.process_time(), random.Random(1).choice
    while time.process_time() - started < SECONDS:
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(choice(state["legal_actions"]))
            steps += 1
    return steps / (time.process_time() - started)


def crazy_eights() -> float:
    """Players' decisions only. Chance is drawn from the legal actions, which is its quickest way."""
    game, decisions, started, choice = (
        pyspiel.load_game("crazy_eights"),
        0,
        time.process_time(),
        random.Random(1).choice,
    )
    while time.process_time() - started < SECONDS:
        state = game.new_initial_state()
        while (player := state.current_player()) != pyspiel.PlayerId.TERMINAL:
            state.apply_action(choice(state.legal_actions()))
            decisions += player >= 0
    return decisions / (time.process_time() - started)


def peak_megabytes(games: int) -> float:
    words = ["playtest", "jo", "--players", "2", "--bots", "random", "--games", str(games), "--json"]
    process = psutil.Popen(
        [sys.executable, "-m", "cardforge", *words], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    peak = 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, *(each.memory_info().rss for each in (process, *process.children())))
        time.sleep(0.02)
    return peak / 2**20


def main() -> None:
    few, many = peak_megabytes(1000), peak_megabytes(50_000)
    print(
        f"Largest process: {few:.0f} MB for 1,000 games and {many:.0f} MB for 50,000, {many / few:.2f} times"
    )
    cards, rates = cards_played(), {}
    for _ in range(ROUNDS):
        runs, seconds = playtest("age", GAMES)
        measured = {
            "Plant, cards": cards / seconds,
            "Plant, decisions": sum(run["decisions"] for run in runs) / seconds,
            "RLCard Uno, steps": uno(),
            "OpenSpiel crazy_eights, decisions": crazy_eights(),
        }
        for name, words in (("Ubiquity", ("jo", 300)), ("Smiting", ("age", 400, "--game", "smiting"))):
            runs, seconds = playtest(*words)
            measured[f"{name}, decisions"] = sum(run["decisions"] for run in runs) / seconds
        for name, rate in measured.items():
            rates.setdefault(name, []).append(rate)
    rlcard, openspiel = (median(rates[n]) for n in ("RLCard Uno, steps", "OpenSpiel crazy_eights, decisions"))
    for name, each in rates.items():
        rate = median(each)
        print(f"{name:36}{rate:9,.0f} /s {rate / rlcard:5.2f} × RLCard {rate / openspiel:5.2f} × OpenSpiel")


if __name__ == "__main__":
    main()
