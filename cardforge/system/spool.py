"""Bytes, kept in a temporary file if they are large, so that photographs need not fit in memory."""

import threading
import weakref
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any

_LARGE = 2**20


class Spool:
    def __init__(self, content: bytes, spill: bool = True) -> None:
        self._content: bytes | None = content
        self._lock = threading.Lock()
        if spill and len(content) > _LARGE:
            # On a full disk they stay in memory.
            with suppress(OSError):
                self._file = TemporaryFile(buffering=0)  # noqa: SIM115
                weakref.finalize(self, self._file.close)
                if self._file.write(content) == len(content):
                    self._content = None

    def read(self) -> bytes:
        if self._content is not None:
            return self._content
        with self._lock:
            self._file.seek(0)
            return self._file.readall()

    def __reduce__(self) -> tuple[Any, ...]:
        return Spool, (self.read(), False)
