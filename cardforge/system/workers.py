"""Local worker processes that leave Ctrl-C to their parent and never outlive it."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.connection import wait


def cores() -> int:
    """How many processors this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def process_pool(workers: int) -> ProcessPoolExecutor:
    # Forking starts at once, inherits what is already imported, and needs no __main__ guard in a
    # user's script. It is only safe on Linux.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    return ProcessPoolExecutor(workers, mp_context=context, initializer=_serve_parent)


def end_workers() -> bool:
    """Stop any workers that a Ctrl-C left behind, and say whether their pools have wound up.

    Python's own exit races with a pool that is still closing, and prints a traceback when it loses.
    """
    for worker in multiprocessing.active_children():
        worker.kill()
    others = [
        each for each in threading.enumerate() if each is not threading.main_thread() and not each.daemon
    ]
    for thread in others:
        if thread.is_alive():
            thread.join(2)
    return not any(thread.is_alive() for thread in others)


def _serve_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        wait([parent.sentinel])
        os._exit(1)
