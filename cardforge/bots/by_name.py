"""The bots, by name."""

from collections.abc import Sequence
from random import Random

from cardforge.bots.search import OwnSearch, SearchBot
from cardforge.engine.bot import Bot, RandomBot
from cardforge.engine.game import Game
from cardforge.engine.spec import GameSpec
from cardforge.model.findings import misuse
from cardforge.model.wording import count, suggestion

BOTS = ("random", "heuristic", "search")


def make_bot(name: str, spec: GameSpec, game: Game, rng: Random, effort: int) -> Bot:
    if name == "random":
        return RandomBot(game, rng)
    heuristic = spec.bot(game, rng)
    if name == "search" and isinstance(heuristic, OwnSearch):
        heuristic.effort = effort
        return heuristic
    return SearchBot(game, rng, heuristic, effort) if name == "search" else heuristic


def fill_table(names: Sequence[str], seats: int, known: Sequence[str] = BOTS) -> tuple[str, ...]:
    """One name for each seat. A shorter list repeats round the table."""
    for name in names:
        if name not in known:
            raise misuse("unknown-bot", f'There is no bot named "{name}".', suggestion(name, known))
    if len(names) > seats:
        message = f"--bots names {count(len(names), 'bot')} for {count(seats, 'seat')}."
        raise misuse("bad-option", message, "name fewer bots, or raise --players")
    return tuple(names[seat % len(names)] for seat in range(seats))
