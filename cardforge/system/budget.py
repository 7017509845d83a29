"""Work in processes that are killed when they pass a budget of time or memory.

A deck's templates and pictures are programs. No check made inside a process can stop one huge allocation or
a loop in a library's machine code, so the parent measures each worker from outside.
"""

import multiprocessing
import os
import signal
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from typing import Any, Self, TypeVar

import psutil

from cardforge.model import limits
from cardforge.system.workers import hear_signals, process_context, starting_workers

T = TypeVar("T")

_POLL_SECONDS = 0.01
#: Each worker may take this much. What they take beyond it comes out of one budget, however many they are.
_ORDINARY_BYTES = 128 * 2**20

# In a worker: its connection to the parent.
_parent: Any = None
_meanwhile = ContextVar[Callable[[], None]]("meanwhile", default=lambda: None)


@dataclass(frozen=True)
class Step:
    """What a worker is doing, in its caller's terms, and what that may cost."""

    subject: Any = None
    #: Processor time, so that a busy computer refuses nothing that an idle one would draw.
    seconds: float = field(default_factory=lambda: limits.DRAWING_SECONDS)
    #: Above what the worker held when its job began.
    memory: float = field(default_factory=lambda: limits.DRAWING_BYTES)


class OverBudgetError(Exception):
    """`limit` is in words, or None if the worker died of something else."""

    def __init__(self, job: int, subject: Any, limit: str | None) -> None:
        super().__init__(job, subject, limit)
        self.job, self.subject, self.limit = job, subject, limit

    @property
    def problem(self) -> str:
        return f"passes the limit of {self.limit}" if self.limit else "stopped the process that was doing it"


def begin(step: Step) -> None:
    """In a worker, start the clock again for this step. Anywhere else it does nothing."""
    if _parent:
        _parent.send(step)


def within_budget(work: Callable[..., T], *arguments: Any, prepare: Callable[[], object] | None = None) -> T:
    if _parent:
        return work(*arguments)
    with Worker(prepare) as worker:
        [result] = budgeted_map([worker], work, [arguments])
    return result


@contextmanager
def while_waiting(check: Callable[[], None]) -> Iterator[None]:
    """Call `check` often while this thread waits for workers. By raising, it abandons their work."""
    before = _meanwhile.set(check)
    try:
        yield
    finally:
        _meanwhile.reset(before)


def budgeted_map(workers: Sequence["Worker"], work: Callable[..., T], jobs: Sequence[Any]) -> Iterator[T]:
    """The result for each tuple of arguments, in order."""
    waiting = iter(enumerate(jobs))
    results: dict[int, T] = {}
    for number in range(len(jobs)):
        while number not in results:
            for worker in workers:
                if worker.job is None and (following := next(waiting, None)):
                    worker.start(following[0], work, following[1])
            busy = [worker for worker in workers if worker.job is not None]
            wait([worker.connection for worker in busy], _POLL_SECONDS)
            _meanwhile.get()()
            for worker in busy:
                others = sum(max(0, each.grown - _ORDINARY_BYTES) for each in busy if each is not worker)
                results |= worker.check(others)
        yield results.pop(number)


class Worker:
    """One process, which starts with its first job at the latest. Leaving its `with` block kills it."""

    def __init__(self, prepare: Callable[[], object] | None = None) -> None:
        """The process runs `prepare` before it reads a job."""
        self._prepare = prepare
        self.job: int | None = None
        self.connection: Any = None
        #: The memory that it has taken for this job.
        self.grown = 0
        self._stack = ExitStack()
        self._step, self._seconds, self._memory = Step(), 0.0, 0
        self._process: psutil.Process | None = None

    def launch(self, first: Any = None) -> None:
        context = process_context()
        # A killed process cannot remove its own temporary files.
        folder = self._stack.enter_context(
            tempfile.TemporaryDirectory(prefix="cardforge-", ignore_cleanup_errors=True)
        )
        self.connection, theirs = context.Pipe()
        self._stack.enter_context(self.connection)
        process = context.Process(target=_serve, args=(theirs, folder, self._prepare, first), daemon=True)
        with theirs, starting_workers():
            process.start()
            self._stack.callback(process.join)
            self._stack.callback(process.kill)

    def start(self, job: int, work: Callable[..., Any], arguments: Any) -> None:
        self.job, self._process = job, None
        if self.connection is None and process_context().get_start_method() == "fork":
            # A forked process inherits its first job, which then need not be pickled.
            self.launch((work, arguments))
            return
        if self.connection is None:
            self.launch()
        with suppress(ConnectionError):
            self.connection.send((work, arguments))

    def check(self, others: int) -> dict[int, Any]:
        """Its job's result, if that has come. Raises what the job raised, or OverBudgetError.

        `others` is memory that other workers have taken out of the same budget.
        """
        job = self.job
        assert job is not None
        try:
            while self.connection.poll():
                match self.connection.recv():
                    case Step() as step if self._process:
                        self._step, self._seconds = step, self._process.cpu_times().user
                    case "started", pid, memory:
                        self._process, self._memory = psutil.Process(pid), memory
                    case "raised", problem:
                        raised = problem
                        break
                    case "returned", result:
                        self.job = None
                        return {job: result}
            else:
                self._enforce(job, others)
                return {}
        except (EOFError, OSError, psutil.Error):
            raise OverBudgetError(job, self._step.subject, None) from None
        raise raised

    def _enforce(self, job: int, others: int) -> None:
        step = self._step
        self.grown = self._process.memory_info().rss - self._memory if self._process else 0
        if self.grown > _ORDINARY_BYTES and self.grown + others > step.memory:
            raise OverBudgetError(job, step.subject, f"{step.memory / 2**20:,.0f} MB of memory")
        if self._process and self._process.cpu_times().user - self._seconds > step.seconds:
            raise OverBudgetError(job, step.subject, f"{step.seconds:,.0f} seconds")

    def close(self) -> None:
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.close()


def _serve(connection: Any, folder: str, prepare: Callable[[], object] | None, first: Any) -> None:
    global _parent
    _parent, tempfile.tempdir = connection, folder
    hear_signals(signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        # The first job meets the same fault, and reports it.
        with suppress(Exception):
            prepare()
    with suppress(EOFError, ConnectionError):
        while True:
            (work, arguments), first = first or connection.recv(), None
            connection.send(("started", os.getpid(), psutil.Process().memory_info().rss))
            begin(Step())
            try:
                connection.send(("returned", work(*arguments)))
            except Exception as problem:
                problem.add_note(traceback.format_exc())
                problem.__cause__ = problem.__context__ = None
                connection.send(("raised", problem.with_traceback(None)))


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
