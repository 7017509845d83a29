"""Plant flaws in a sound deck, and count the seeds in which a playtest finds each.

python benchmarks/verdicts.py [SEEDS]
"""

import sys
import tempfile
from pathlib import Path

import decks

from cardforge.jobs.playtest import playtest
from cardforge.jobs.steps.matches import Request

#: The cards, and the warning and card that must be named. A sound deck should get none.
CASES = {
    "a card worth 40 extra points": (
        decks.plant({15: "This card scores 40 extra points."}),
        ("strong-card", "Card 15"),
    ),
    "an ability that can never be used": (
        decks.plant({15: "This card scores 1 extra point for each other Dragon in its pile."}),
        ("unusable-ability", "Card 15"),
    ),
    "sound": (decks.plant(), None),
    "equal Growth Scores throughout": (decks.plant(growth=7), ("unfinished-games", None)),
}


def main() -> None:
    seeds = range(1, int(sys.argv[1]) + 1 if sys.argv[1:] else 21)
    with tempfile.TemporaryDirectory() as folder:
        for name, (cards, expected) in CASES.items():
            deck, found, false = decks.write(Path(folder) / "deck", "plant", cards), 0, 0
            for seed in seeds:
                played = playtest(deck, Request(players=4, bots=["heuristic"], seed=seed), games=600)
                warnings = {(f.code, f.card) for f in played.findings if f.severity == "warning"}
                found += expected in warnings
                false += bool(warnings - {expected})
            hits = f"found in {found} of {len(seeds)} seeds, " if expected else ""
            print(f"{name}: {hits}a false warning in {false} of {len(seeds)}", flush=True)


if __name__ == "__main__":
    main()
