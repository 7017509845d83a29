"""A Runner whose workers are a Dask cluster's."""

import logging
import re
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from typing import Any

from cardforge.model.findings import CardforgeError, misuse, refusal
from cardforge.playtest.runner import Runner, T

#: Seconds to wait for the scheduler to answer or have a worker, and for a new worker when the last has gone.
CONNECTING, WITHOUT_WORKERS = 4, 30
_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:]+\]):([0-9]{1,5})/?")


class Cluster(Runner):
    def __init__(self, client: Any, address: str) -> None:
        # Dask plays a lost worker's batches again elsewhere, and a game is the same wherever it is played.
        super().__init__(client.get_executor(pure=False), max(2, sum(client.nthreads().values())))
        self.client, self.address = client, address

    def wait(self, future: Future[T]) -> T:
        had_workers = time.monotonic()
        try:
            while not wait([future], timeout=1).done:
                if self.client.status != "running" or future.cancelled():
                    raise ConnectionError("the scheduler has gone")
                if self.client.nthreads():
                    had_workers = time.monotonic()
                elif time.monotonic() - had_workers > WITHOUT_WORKERS:
                    raise _no_workers(self.address)
            return future.result()
        except CardforgeError:
            raise
        except (Exception, CancelledError) as problem:
            raise _failed(self.address, problem) from problem


def _no_workers(address: str) -> CardforgeError:
    return refusal(
        "no-workers", f"The cluster at {address} has no worker.", f"start one with: dask worker {address}"
    )


def _failed(address: str, problem: BaseException) -> CardforgeError:
    reason = str(problem).partition("\n")[0] or type(problem).__name__
    remedy = "check that the scheduler runs, and that it and every worker have this version of cardforge"
    return refusal("cluster-failed", f"The cluster at {address} could not play the games: {reason}.", remedy)


@contextmanager
def connect(address: str) -> Iterator[Runner]:
    if not (parts := _ADDRESS.fullmatch(address)) or int(parts[1]) > 65535:
        raise misuse(
            "bad-option", f'--scheduler "{address}" is not an address.', "write it like tcp://127.0.0.1:8786"
        )
    try:
        import distributed
    except ImportError:
        remedy = 'install cardforge again with its extra: pip install ".[cluster]"'
        raise refusal("no-dask", "--scheduler needs Dask, which is not installed.", remedy) from None
    # Dask logs tracebacks for what the refusals here say in words.
    logging.getLogger("distributed").setLevel(logging.CRITICAL + 1)
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL + 1)
    open_client: Any = distributed.Client
    try:
        client = open_client(address, timeout=CONNECTING, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError):
        remedy = "start one with: dask scheduler; then give the address that it prints, like tcp://HOST:8786"
        raise refusal("no-scheduler", f"No Dask scheduler answers at {address}.", remedy) from None
    try:
        try:
            client.wait_for_workers(1, timeout=CONNECTING)
        except TimeoutError:
            raise _no_workers(address) from None
        yield Cluster(client, address)
    except Exception as problem:
        if isinstance(problem, CardforgeError) or client.status == "running":
            raise
        raise _failed(address, problem) from problem
    finally:
        client.close(timeout=CONNECTING)
