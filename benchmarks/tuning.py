"""Tune ten differently flawed decks, and playtest each result on yet another seed.

python benchmarks/tuning.py [NUMBER...]
"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import decks

from cardforge.jobs.playtest import playtest
from cardforge.jobs.steps.matches import Request
from cardforge.jobs.tune import tune
from cardforge.playtest.tuning.goals import Goals
from cardforge.sources.read.reader import read_deck

GRID = {"columns": 5, "rows": 4, "opening_attacks": 3}
HEDGE = {
    "name": "Hedge",
    "type": "enhance",
    "abilities": ["When an opponent places a card on your pile, return it to their hand."],
}
WALL = {"copies": 1, "abilities": ["This card takes 30 less damage from each attack."]}

#: The flaw, the game, the cards, the rule options, the players and the goals.
CASES = (
    (
        "a card worth 40 extra points",
        "plant",
        decks.plant({15: "This card scores 40 extra points."}),
        {},
        4,
        {},
    ),
    ("equal Growth Scores", "plant", decks.plant(growth=7), {"max_rounds": 20}, 4, {}),
    ("a response that no rule triggers", "plant", [*decks.plant(), HEDGE], {"third_card": "off"}, 3, {}),
    ("a target out of reach", "plant", decks.plant(), {"target": 400, "max_rounds": 30}, 3, {}),
    ("games of 2 to 3 rounds wanted", "plant", decks.plant(), {}, 3, {"length": (2, 3)}),
    ("no ante, so no end", "ubiquity", decks.ubiquity(), {"ante": 0, "max_hands": 150}, 3, {}),
    ("games of 20 to 30 hands wanted", "ubiquity", decks.ubiquity(), {}, 3, {"length": (20, 30)}),
    ("a card that cannot be hurt", "smiting", decks.smiting({**WALL, "attack": "3D8"}), GRID, 2, {}),
    (
        "a first turn that decides",
        "smiting",
        decks.smiting(attack="3D8"),
        {**GRID, "rows": 2, "opening_attacks": 5},
        2,
        {},
    ),
    ("too weak for its rival", "smiting", decks.smiting(health="1D8"), GRID, 2, {"win_rate": (40, 60)}),
)


def main() -> None:
    chosen = [int(word) for word in sys.argv[1:]] or range(1, len(CASES) + 1)
    mended = games = 0
    for number in chosen:
        flaw, game, cards, rules, players, stated = CASES[number - 1]
        with tempfile.TemporaryDirectory() as name:
            folder, goals, started = Path(name), Goals(**stated), time.perf_counter()
            rival = decks.write(folder / "rival", game, decks.smiting(), **rules) if goals.win_rate else None
            request = Request(players=players, bots=["heuristic"], against=rival)
            tuned = tune(decks.write(folder / "deck", game, cards, **rules), request, goals, folder / "tuned")
            seconds, holds = time.perf_counter() - started, False
            if tuned.result == "mended":
                again = playtest(read_deck(folder / "tuned"), replace(request, seed=77), games=600)
                holds = not Goals(**stated).misses(again.runs[0].tally, margin=1)
            mended, games = mended + holds, games + tuned.games
            print(
                f"{number}. {game}, {flaw}: {tuned.result}, holds: {holds}, "
                f"{tuned.games:,} games, {seconds:.0f} s"
            )
            print(
                "".join(f"     {tuned.tell(e).partition(': ')[2]}\n" for e in tuned.edits), end="", flush=True
            )
    print(f"Mended {mended} of {len(chosen)}, with {games:,} games.")


if __name__ == "__main__":
    main()
