import contextlib
import multiprocessing
import time
from pathlib import Path

import pytest

from cardforge.system.workers import WorkerPool


def endless(started, swallows):
    Path(started).touch()
    for _ in range(swallows + 1):
        with contextlib.suppress(KeyboardInterrupt if (swallows := swallows - 1) >= 0 else ()):
            while True:
                time.sleep(0.01)


@pytest.mark.parametrize("swallows", [0, 3])
def test_leaving_a_pool_abandons_its_tasks_and_ends_its_workers(tmp_path, swallows):
    before = set(multiprocessing.active_children())
    with WorkerPool(2) as pool:
        assert list(pool.map(abs, [-1, -2])) == [1, 2]
        tasks = [pool.submit(endless, tmp_path / "started", swallows) for _ in range(8)]
        while not (tmp_path / "started").exists():
            time.sleep(0.01)
    assert all(task.cancelled() or isinstance(task.exception(), KeyboardInterrupt) for task in tasks)
    assert set(multiprocessing.active_children()) == before
