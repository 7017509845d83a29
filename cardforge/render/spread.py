"""Drawing work, spread over processes when there is enough of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from cardforge.model.findings import refusal
from cardforge.workers import cores, process_pool

T = TypeVar("T")

_FEWEST_FOR_A_PROCESS = 8
_MOST_PROCESSES = 8


def processes_for(faces: int) -> int:
    return max(1, min(cores(), _MOST_PROCESSES, faces // _FEWEST_FOR_A_PROCESS))


def spread(work: Callable[..., T], processes: int, *arguments: Iterable[Any]) -> Iterator[T]:
    """As `map`."""
    if processes == 1:
        yield from map(work, *arguments)
        return
    pool = process_pool(processes)
    try:
        yield from pool.map(work, *arguments)
    except BrokenProcessPool:
        message = "A process that was drawing cards was stopped, perhaps for want of memory."
        raise refusal("worker-lost", message, "close other programs and run this again") from None
    finally:
        pool.shutdown(cancel_futures=True)


def in_lots(items: Sequence[T], most: int) -> list[Sequence[T]]:
    return [items[start : start + most] for start in range(0, len(items), most)]
