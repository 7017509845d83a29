"""Each bot against the next weaker one, over 200 two-player games.

python benchmarks/bots.py
"""

import time

from cardforge import playtest_deck


def main() -> None:
    for deck, game in (("age", "plant"), ("jo", "ubiquity"), ("jo", "smiting")):
        for bots in (["heuristic", "random"], ["search", "heuristic"]):
            started = time.perf_counter()
            wins = playtest_deck(deck, game=game, players=2, games=200, bots=bots)["bots"][bots[0]]
            interval = f"{wins['win_rate']:.1%} ({wins['low']:.1%} to {wins['high']:.1%})"
            print(
                f"{game}: {' beats '.join(bots)} in {interval}, {time.perf_counter() - started:.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
