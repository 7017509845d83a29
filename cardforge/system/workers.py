"""Starting and stopping worker processes. They leave Ctrl-C to their parent and never outlive it."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from typing import Any, TypeVar

T = TypeVar("T")

# In a worker: whether it is inside a task, and whether its pool has asked it to stop.
_working = _stopping = False

_ENDING = {getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)}


def cores() -> int:
    """How many processors this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def process_context() -> Any:
    # Forking starts at once, inherits what is already imported, and needs no __main__ guard in a
    # user's script. It is only safe on Linux.
    return multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


@contextmanager
def starting_workers() -> Iterator[None]:
    """Processes started here hear no request to stop until they call `hear_signals`.

    It would end their imports with a traceback. The parent waits too, since what fork hooks raise is lost.
    """
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
        return
    if process_context().get_start_method() == "spawn":
        # Starting the tracker, as the first spawn would, lifts the block.
        resource_tracker.ensure_running()
    with uninterrupted():
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, *_ENDING})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def hear_signals(on_ctrl_c: Callable[..., None] | signal.Handlers) -> None:
    """In a new worker: drop the parent's handlers, so that a request to end just ends it."""
    signal.signal(signal.SIGINT, on_ctrl_c)
    for number in _ENDING:
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT, *_ENDING})


class WorkerPool(ProcessPoolExecutor):
    """Shutting it down, as a `with` block does at its end, abandons every unfinished task."""

    def __init__(self, workers: int) -> None:
        context = process_context()
        self._other_children = set(multiprocessing.active_children())
        stop_requests, self._request_stop = context.Pipe(duplex=False)
        super().__init__(workers, context, _start_worker, (stop_requests,))

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with starting_workers():
            return super().submit(_run_task, fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        # Asking comes before killing: a worker killed halfway through sending a result hangs the pool.
        try:
            self._request_stop.send(None)
            super().shutdown(wait, cancel_futures=cancel_futures)
        except KeyboardInterrupt:
            for worker in set(multiprocessing.active_children()) - self._other_children:
                worker.kill()
            raise


def end_workers() -> bool:
    """Kill any workers that a Ctrl-C left behind, and say whether their pools' threads have ended.

    Python's own exit races with a pool that is still closing, and prints a traceback when it loses.
    """
    for worker in multiprocessing.active_children():
        worker.kill()
    others = [one for one in threading.enumerate() if one is not threading.main_thread() and not one.daemon]
    for thread in filter(threading.Thread.is_alive, others):
        thread.join(2)
    return not any(thread.is_alive() for thread in others)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold a Ctrl-C back until the block is done."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def _start_worker(stop_requests: Any) -> None:
    hear_signals(_abandon_task)
    threading.Thread(target=_watch_parent, args=(stop_requests,), daemon=True).start()


def _run_task(task: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
    global _working
    try:
        _working = True
        _abandon_task()
        return task(*args, **kwargs)
    finally:
        _working = False


def _abandon_task(*_: object) -> None:
    if _working and _stopping:
        raise KeyboardInterrupt


def _watch_parent(stop_requests: Any) -> None:
    global _stopping
    parent = multiprocessing.parent_process()
    assert parent
    wait([parent.sentinel, stop_requests])
    _stopping, sys.unraisablehook = True, lambda _: None
    # Again and again, since library code sometimes swallows the interrupt.
    while parent.is_alive():
        signal.raise_signal(signal.SIGINT)
        time.sleep(0.05)
    os._exit(1)
