"""Shares games out in batches: to this process, or to an Executor of local or cluster workers."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar

from cardforge.engine.game_errors import reporting_game_errors
from cardforge.engine.record import PLAIN, Variant
from cardforge.games import registry
from cardforge.model.findings import refusal
from cardforge.model.results import Progress, no_progress
from cardforge.model.wording import listing
from cardforge.playtest.match import Match, Outcome, ReadyMatch

#: A batch aims to take this many seconds: long beside the cost of sending it, short beside a Ctrl-C.
BATCH_SECONDS = 0.2
LARGEST_BATCH = 128
#: A logged game's events are large, so few wait in memory to be written.
LARGEST_LOGGED_BATCH = 2

Batch = tuple[list[Outcome], float]
T = TypeVar("T")


@dataclass(frozen=True)
class Order:
    match: Match
    #: Which games of the match to play.
    numbers: range
    logged: bool = False
    #: Keep its games together, because making the match ready takes longer than playing them.
    whole: bool = False
    variant: Variant = PLAIN


class Runner:
    """With no executor, games are played in this process."""

    def __init__(self, executor: Executor | None = None, width: int = 1) -> None:
        self.executor = executor
        self.width = width

    def play(self, orders: Iterable[Order]) -> Generator[tuple[int, list[Outcome]], None, None]:
        """Batches of games, each with its order's index. They come in order, however they were shared out."""
        pending: deque[tuple[int, Future[Batch]]] = deque()
        seconds_a_game: dict[int, float] = {}
        with _cancelling(lambda: [future for _, future in pending]):
            for index, order in enumerate(orders):
                pickled, left = _pickled(order.match), order.numbers
                while left:
                    fits = (
                        int(BATCH_SECONDS / seconds_a_game[index])
                        if index in seconds_a_game
                        else 1 + len(pending) // 2
                    )
                    largest = LARGEST_LOGGED_BATCH if order.logged else LARGEST_BATCH
                    size = largest if order.whole else max(1, min(fits, largest, -(-len(left) // self.width)))
                    pending.append((index, self._submit(pickled, left[:size], order.logged, order.variant)))
                    left = left[size:]
                    while len(pending) >= (3 * self.width if self.executor else 1):
                        yield self._collect(pending, seconds_a_game)
            while pending:
                yield self._collect(pending, seconds_a_game)

    def teach(self, matches: Sequence[Match], progress: Progress = no_progress) -> list[Match]:
        """The matches with their bots' lessons, of which several are learnt at once."""
        # Naming a lesson reads its rules, which spares each worker that has yet to be forked from doing it.
        wanted = {match.lesson_name: match for match in matches if match.untaught}
        if not self.executor or len(wanted) < 2:
            return [match.taught(progress) for match in matches]
        task = f"Learning {listing(dict.fromkeys(match.spec.title for match in wanted.values()))}"
        futures = {
            name: self.executor.submit(learn_lesson, _pickled(match)) for name, match in wanted.items()
        }
        lessons: dict[object, Any] = {}
        with _cancelling(futures.values):
            for name, future in futures.items():
                progress(task, len(lessons), len(futures))
                lessons[name] = self.wait(future)
        progress(task, len(futures), len(futures))
        return [
            replace(each, lesson=lessons[each.lesson_name]) if each.untaught else each for each in matches
        ]

    def _submit(self, *work: Any) -> Future[Batch]:
        if self.executor:
            return self.executor.submit(play_batch, *work)
        done: Future[Batch] = Future()
        done.set_result(play_batch(*work))
        return done

    def _collect(
        self, pending: deque[tuple[int, Future[Batch]]], seconds_a_game: dict[int, float]
    ) -> tuple[int, list[Outcome]]:
        index, future = pending.popleft()
        outcomes, seconds = self.wait(future)
        seconds_a_game[index] = max(seconds / len(outcomes), 1e-6)
        return index, outcomes

    def wait(self, future: Future[T]) -> T:
        return future.result()


@contextmanager
def _cancelling(unfinished: Callable[[], Iterable[Future[Any]]]) -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        remedy = "it may have run out of memory; try again with --jobs 1"
        raise refusal("worker-died", "A worker process died while playing.", remedy) from None
    finally:
        for future in unfinished():
            future.cancel()


def _pickled(match: Match) -> bytes:
    return pickle.dumps((registry.loaded_files(), match))


def learn_lesson(pickled: bytes) -> Any:
    match = _ready_match(pickled).match
    with reporting_game_errors(match.game, "learning to play"):
        return match.taught().lesson


def play_batch(pickled: bytes, numbers: range, logged: bool, variant: Variant) -> Batch:
    ready = _ready_match(pickled)
    started = time.perf_counter()
    with reporting_game_errors(ready.match.game, f"playing with seed {ready.match.seed}"):
        outcomes = ready.play(numbers, logged, variant)
    return outcomes, time.perf_counter() - started


@lru_cache(maxsize=4)
def _ready_match(pickled: bytes) -> ReadyMatch:
    plugins, match = pickle.loads(pickled)
    registry.load_sources(plugins)
    with reporting_game_errors(match.game, "setting up"):
        return ReadyMatch(match)
