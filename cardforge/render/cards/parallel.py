"""Runs drawing work in several processes when there is enough of it."""

import gc
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from cardforge.model.findings import refusal
from cardforge.render.weasy.pango import require_pango
from cardforge.system.workers import WorkerPool, cores

T = TypeVar("T")

_FEWEST_FOR_A_PROCESS = 8
_MOST_PROCESSES = 8

_started: list[WorkerPool] = []


def processes_for(faces: int) -> int:
    return max(1, min(cores(), _MOST_PROCESSES, faces // _FEWEST_FOR_A_PROCESS))


def parallel_map(
    work: Callable[..., T], processes: int | WorkerPool, *arguments: Iterable[Any]
) -> Iterator[T]:
    """As `map`, in so many new processes or in a pool, which it then shuts down."""
    if processes == 1:
        yield from map(work, *arguments)
        return
    try:
        pool = WorkerPool(processes) if isinstance(processes, int) else processes
    except (OSError, NotImplementedError):
        # Some sandboxes have no semaphores, and a full disk has no room for one.
        yield from map(work, *arguments)
        return
    try:
        yield from pool.map(work, *arguments)
    except BrokenProcessPool:
        message = "A process that was drawing cards was stopped, perhaps for want of memory."
        raise refusal("worker-lost", message, "close other programs and run this again") from None
    finally:
        pool.shutdown()


@contextmanager
def preloading_weasyprint() -> Iterator[None]:
    """Have a spare core import WeasyPrint. After one edit, that import is half of a print's time."""
    with gc_reduced():
        _start_once()
        try:
            yield
        finally:
            if unused := take_preloaded_worker():
                unused.shutdown()


@cache
def _start_once() -> None:
    """A process that prints a second time does better to import WeasyPrint itself."""
    if cores() > 1 and "weasyprint" not in sys.modules:
        with suppress(OSError, NotImplementedError):
            pool = WorkerPool(1)
            pool.submit(_get_ready)
            _started.append(pool)


def take_preloaded_worker() -> WorkerPool | None:
    """The process that `preloading_weasyprint` made ready. The taker must shut it down."""
    return _started.pop() if _started else None


def _get_ready() -> None:
    with gc_reduced():
        require_pango()
        for module in ("cards.batches", "weasy.text_fitting", "drawings.emblems", "drawings.frames"):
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
