"""Plant, Ubiquity and Smiting beside release e31cd85: the bots head to head, games a second, and `build`.

    python benchmarks/built_in.py [strength] [fresh] [speed] [build] [--seeds N] [--scale X]

`strength` plays the release's bundled decks, and `fresh` decks on which the learner was never tuned.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import median

import decks
from printing import CHECKOUT, RELEASE, unpack_release

from cardforge import load_deck
from cardforge.model.statistics import wilson, z_score
from cardforge.playtest.match import Match, ReadyMatch
from cardforge.rules.play.game import table_seed

#: Each table's game, deck and players, and its games on one seed. Ubiquity's run to hundreds of hands.
TABLES = (
    ("plant", "age", 2, 100),
    ("plant", "age", 4, 100),
    ("ubiquity", "jo", 2, 100),
    ("ubiquity", "jo", 4, 40),
    ("smiting", "age", 2, 100),
    ("smiting", "jo", 2, 100),
)
ROUNDS, SECONDS = 5, 1.0


def import_release(tree: Path) -> Callable:
    """A copy of its package under another name, so that both can be in one process. Gives its importer."""
    for path in shutil.copytree(tree / "cardforge", tree / "released").rglob("*.py"):
        path.write_text(re.sub(r'(from |import |")cardforge(?=[. ])', r"\1released", path.read_text()))
    sys.path += [str(tree)]
    sys.path.insert(0, str(CHECKOUT / "tests" / "games"))
    return lambda name: import_module(f"released.{name}".rstrip("."))


def fresh_decks(folder: Path) -> None:
    rng = Random(1)
    bonuses = {n: f"This card scores {rng.randint(1, 3)} extra points." for n in rng.sample(range(1, 31), 6)}
    decks.write(folder / "plant", "plant", decks.plant(bonuses))
    cards = decks.ubiquity()[3:]
    decks.write(folder / "ubiquity", "ubiquity", [card | {"copies": 4} for card in cards[:-1]] + cards[-1:])
    dice = ("1D6", "1D8", "2D6", "1D12", "2D8")
    soldiers = [{"health": rng.choice(dice), "attack": rng.choice(dice), "copies": 7} for _ in range(5)]
    decks.write(folder / "smiting", "smiting", decks.smiting(*soldiers))


def old_match(released: Callable, game: str, folder: Path, players: int):
    deck = released("").load_deck(folder)
    return released("playtest.match").Match(game, (deck,), {}, ("heuristic",) * players, 1)


def learnt_action(game, rng: Random, state) -> int:
    """The choice that a playtest would make."""
    game.ready_bot()
    with state.loaded() as machine:
        machine.run("seed_players", *table_seed(rng))
        machine.run("resume")
        index = machine.run("learnt_choice", state.to_act + 1)
    return next(action for action, option in state.options.items() if option["index"] == index)


def lone_wins(released: Callable, match: Match, folder: Path, games: int, lone_is_new: bool) -> list[bool]:
    """Of each game that ends, whether the one bot beat the others. It moves one seat on with each game."""
    old, rng, wins = old_match(released, match.game, folder, match.players), Random(match.seed), []
    old_game, seat_of = old.create(0), released("engine.bot").Seat
    modules = (released(f"games.{match.game}.{name}") for name in ("rules", "moves"))
    beside = getattr(import_module("lockstep"), match.game.title())(
        match.create(0).setting, match.seated(0), old_game, *modules
    )
    beside.new_game.lesson = match.lesson
    new_bots, bot = (
        [partial(learnt_action, beside.new_game, rng)] * match.players,
        old.spec.bot(old_game, rng),
    )

    def old_action(state) -> int:
        return bot.choose(seat_of(state, state.to_act), state.legal_actions())

    for number in range(games):
        lone = number % match.players
        old_bots = {seat: old_action for seat in range(match.players) if (seat == lone) != lone_is_new}
        if winners := beside.play(match.seed * 10**6 + number, new_bots, old_bots):
            wins.append(lone in winners)
    return wins


def strength(released: Callable, cards: Path, options: argparse.Namespace, fresh: bool = False) -> None:
    for game, deck, players, games in TABLES[:-1] if fresh else TABLES:
        folder = cards / (game if fresh else deck)
        bots, seeds = ("heuristic",) * players, range(1, options.seeds + 1)
        matches = [Match(game, (load_deck(folder),), {}, bots, seed).taught() for seed in seeds]
        for lone_is_new in (True, False)[: players // 2]:
            wins = [
                lone_wins(released, m, folder, round(games * options.scale), lone_is_new) for m in matches
            ]
            played = sum(map(len, wins))
            share = wilson(sum(map(sum, wins)) / played, played, z_score())
            print(
                f"{game}, {folder.name}, {players} players: one {'new' if lone_is_new else 'released'}",
                f"bot wins {share.value:.0%} ({share.low:.0%} to {share.high:.0%}) of {played};",
                f"by seed {', '.join(f'{sum(each) / len(each):.0%}' for each in wins)}",
                flush=True,
            )


def rate(play: Callable[[range], object], batch: int) -> float:
    games, started = 0, time.process_time()
    while time.process_time() - started < SECONDS:
        play(range(games, games := games + batch))
    return games / (time.process_time() - started)


def speed(released: Callable, cards: Path) -> None:
    """Whole games with their measures, as a playtest's worker plays them, once the bot has learnt."""
    for game, deck, players in (("plant", "age", 4), ("ubiquity", "jo", 4), ("smiting", "age", 2)):
        old = released("playtest.match").Table(old_match(released, game, cards / deck, players))
        new = ReadyMatch(Match(game, (load_deck(cards / deck),), {}, ("heuristic",) * players, 1).taught())
        old.play(0), new.play(range(1))
        rounds = [
            (rate(lambda its, old=old: [*map(old.play, its)], 2), rate(new.play, 25)) for _ in range(ROUNDS)
        ]
        before, after = map(median, zip(*rounds, strict=True))
        ratio = median(ours / theirs for theirs, ours in rounds)
        print(
            f"{game}: {after:.0f} games a CPU-second against {before:.0f}, {ratio:.1f} × {RELEASE}",
            flush=True,
        )


def build(release: Path, scratch: Path) -> None:
    """Each tree builds its own bundled decks, with an empty cache and then again."""
    for turn in ("cold", "second"):
        times = []
        for tree in (release, CHECKOUT):
            folder = scratch / f"build-{tree.name}"
            shutil.copytree(tree / "cards", folder / "cards", dirs_exist_ok=True)
            environment = os.environ | {"CARDFORGE_CACHE": str(folder / "cache"), "PYTHONPATH": str(tree)}
            wall, cpu = time.perf_counter(), sum(os.times()[2:4])
            words = [sys.executable, "-m", "cardforge", "build"]
            subprocess.run(words, cwd=folder, env=environment, capture_output=True, check=True)
            times.append((time.perf_counter() - wall, sum(os.times()[2:4]) - cpu))
        for unit, before, after in zip(("seconds", "CPU-seconds"), *times, strict=True):
            print(f"{turn} build: {after:.0f} {unit} against {before:.0f}, {after / before:.2f} × {RELEASE}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=["strength", "fresh", "speed", "build"])
    parser.add_argument("--seeds", type=int, default=3, help="lessons for each table")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of games")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        released = import_release(release := unpack_release(scratch))
        fresh_decks(scratch / "fresh")
        parts = {
            "strength": partial(strength, released, release / "cards", options),
            "fresh": partial(strength, released, scratch / "fresh", options, fresh=True),
            "speed": partial(speed, released, release / "cards"),
            "build": partial(build, release, scratch),
        }
        for part in options.parts:
            parts[part]()


if __name__ == "__main__":
    main()
