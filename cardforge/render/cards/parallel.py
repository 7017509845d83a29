"""Drawing work, spread over processes when there is enough of it."""

import gc
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from cardforge.model.findings import refusal
from cardforge.render.weasy.pango import require_pango
from cardforge.system.workers import cores, process_pool

T = TypeVar("T")

_FEWEST_FOR_A_PROCESS = 8
_MOST_PROCESSES = 8

_started: list[ProcessPoolExecutor] = []


def processes_for(faces: int) -> int:
    return max(1, min(cores(), _MOST_PROCESSES, faces // _FEWEST_FOR_A_PROCESS))


def parallel_map(
    work: Callable[..., T], processes: int | ProcessPoolExecutor, *arguments: Iterable[Any]
) -> Iterator[T]:
    """As `map`."""
    if processes == 1:
        yield from map(work, *arguments)
        return
    try:
        pool = process_pool(processes) if isinstance(processes, int) else processes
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
        dismiss(pool)


def dismiss(pool: ProcessPoolExecutor, *, at_once: bool = False) -> None:
    """Ctrl-C during a plain shutdown would leave the workers, and Python's exit, waiting for ever."""
    workers = list(pool._processes.values())
    try:
        for worker in workers if at_once else ():
            worker.kill()
        pool.shutdown(cancel_futures=True)
    finally:
        for worker in workers:
            worker.kill()


@contextmanager
def preloading_weasyprint() -> Iterator[None]:
    """Have a spare core import WeasyPrint, which after an edit takes as long as all the rest of a print."""
    with gc_reduced():
        _start_once()
        try:
            yield
        finally:
            if unused := take_preloaded_worker():
                dismiss(unused, at_once=True)


@cache
def _start_once() -> None:
    """A process that prints a second time does better to import WeasyPrint itself."""
    if cores() > 1 and "weasyprint" not in sys.modules:
        with suppress(OSError, NotImplementedError):
            pool = process_pool(1)
            pool.submit(_get_ready)
            _started.append(pool)


def take_preloaded_worker() -> ProcessPoolExecutor | None:
    """The process that `preloading_weasyprint` made ready. Whoever takes it dismisses it."""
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
