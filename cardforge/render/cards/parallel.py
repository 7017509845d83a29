"""Runs drawing work in several processes when there is enough of it."""

import gc
import math
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from cardforge.model.findings import CardforgeError, refusal
from cardforge.render.weasy.pango import require_pango
from cardforge.system.budget import OverBudgetError, Step, Worker, begin, budgeted_map
from cardforge.system.workers import cores

T = TypeVar("T")

_FEWEST_FOR_A_PROCESS = 8
_MOST_PROCESSES = 8

_started: list[Worker] = []


def processes_for(faces: int) -> int:
    return max(1, min(cores(), _MOST_PROCESSES, faces // _FEWEST_FOR_A_PROCESS))


def parallel_map(work: Callable[[Any], T], processes: int, items: Iterable[Any]) -> Iterator[T]:
    """As `map`, in so many new processes, with no budget."""
    if processes == 1:
        yield from map(work, items)
        return
    try:
        yield from in_workers(
            [Worker() for _ in range(processes)], _unbudgeted, [(work, each) for each in items]
        )
    except OverBudgetError:
        raise worker_lost() from None


def in_workers(
    workers: Sequence[Worker], work: Callable[..., T], jobs: Sequence[Any]
) -> Generator[T, None, None]:
    """It ends the workers afterwards."""
    with ExitStack() as stack:
        yield from budgeted_map([stack.enter_context(worker) for worker in workers], work, jobs)


def worker_lost() -> CardforgeError:
    message = "A process that was drawing cards was stopped, perhaps for want of memory."
    return refusal("worker-lost", message, "close other programs and run this again")


def _unbudgeted(work: Callable[[Any], T], item: Any) -> T:
    begin(Step(None, math.inf, math.inf))
    return work(item)


@contextmanager
def preloading_weasyprint() -> Iterator[None]:
    """Have a spare core import WeasyPrint. After one edit, that import is half of a print's time."""
    with gc_reduced():
        try:
            _start_once()
            yield
        finally:
            if unused := take_preloaded_worker():
                unused.close()


@cache
def _start_once() -> None:
    """A process that prints a second time does better to import WeasyPrint itself."""
    # What has been imported lasts, so no collection need go through it, here or in a worker.
    gc.freeze()
    if cores() > 1 and "weasyprint" not in sys.modules:
        _started.append(Worker(_get_ready))
        # On a full disk there is no room for its folder, and a cached deck needs no worker.
        with suppress(OSError):
            _started[0].launch()


def take_preloaded_worker() -> Worker | None:
    """The process that `preloading_weasyprint` made ready. The taker must close it."""
    return _started.pop() if _started else None


def _get_ready() -> None:
    with gc_reduced():
        import_layout()
        gc.freeze()


def import_layout() -> None:
    """Import WeasyPrint and what drives it. A worker that is forked afterwards need not."""
    require_pango()
    for module in ("weasy.text_fitting", "weasy.parts"):
        import_module(f"cardforge.render.{module}")


@contextmanager
def gc_reduced() -> Iterator[None]:
    """Layout makes objects far faster than it frees them, and collecting would take a quarter of its time."""
    before = gc.get_threshold()
    gc.set_threshold(200_000, 2, 2)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def chunked(items: Sequence[T], most: int) -> list[Sequence[T]]:
    return [items[start : start + most] for start in range(0, len(items), most)]
