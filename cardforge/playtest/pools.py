"""Chooses where games are played, from --jobs and --scheduler."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from cardforge.playtest.cluster import connect
from cardforge.playtest.runner import Runner
from cardforge.system.workers import WorkerPool, cores


@contextmanager
def open_runner(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Runner]:
    width = min(jobs or cores(), 60 if sys.platform == "win32" else 4 * cores())
    if scheduler:
        with connect(scheduler) as runner:
            yield runner
    elif width == 1:
        yield Runner()
    else:
        with WorkerPool(width) as pool:
            yield Runner(pool, width)
