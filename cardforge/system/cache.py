"""A folder of things that are slow to make: faces, prepared art and cut-down fonts.

Entries are renamed into place and carry a checksum, so runs share the folder without a lock, and a damaged
entry is only a missing one. A cache that cannot be written makes a run slower, never wrong.
"""

import hashlib
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LIMIT = 500 * 2**20

_BLOCK = 4096
_CHECKSUM = 32
_TRIM_SECONDS = 600
_SETTLED_SECONDS = 2

_instead = ContextVar[Path | None]("instead", default=None)


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@cache
def source_version(*packages: str) -> str:
    """A hash of the source in these folders of cardforge, for the key of anything that they make."""
    root = Path(__file__).parents[1]
    files = (file for name in packages for file in (root / name).rglob("*") if file.suffix in (".py", ".txt"))
    return fingerprint(*(file.read_bytes() for file in sorted(files)))


@contextmanager
def caching_in(folder: Path) -> Iterator[None]:
    """For work whose bytes must not depend on what earlier runs left in the cache."""
    before = _instead.set(folder)
    try:
        yield
    finally:
        _instead.reset(before)


def cache_folder() -> Path:
    if chosen := _instead.get() or os.environ.get("CARDFORGE_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    # With no home folder there is no cache: nothing can be made under the null device.
    with suppress(RuntimeError):
        if (usual := user_cache_path("cardforge", appauthor=False)).is_absolute():
            return usual
    return Path(os.devnull)


class Cache:
    def __init__(self) -> None:
        # Trimming deletes files, so they lie in a subfolder of ours whatever CARDFORGE_CACHE names.
        self.folder = cache_folder() / "cardforge-entries"
        self._written = 0

    def get(self, key: str) -> bytes | None:
        try:
            stored = (self.folder / key).read_bytes()
        except OSError:
            return None
        content = stored[_CHECKSUM:]
        if stored[:_CHECKSUM] != _checksum(key, content):
            return None
        with suppress(OSError):
            os.utime(self.folder / key)
        return content

    def put(self, key: str, content: bytes) -> None:
        staged = self.folder / f"{key}.{os.urandom(4).hex()}"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            staged.write_bytes(_checksum(key, content) + content)
            os.replace(staged, self.folder / key)
            self._written += max(len(content), _BLOCK)
        except OSError:
            pass
        finally:
            with suppress(OSError):
                staged.unlink()

    def keep(self, key: str, make: Callable[[], bytes]) -> bytes:
        content = self.get(key)
        if content is None:
            self.put(key, content := make())
        return content

    def digest(self, path: Path) -> str:
        """A hash of the file's content, which is read again only when the file has been touched."""

        def read() -> bytes:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:32].encode()

        stat = path.stat()
        # A file saved twice within one tick of a coarse clock would look untouched.
        if time.time() - stat.st_mtime < _SETTLED_SECONDS:
            return read().decode()
        seen = (str(path.absolute()), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino)
        return self.keep(fingerprint("digest", seen), read).decode()

    def entries(self) -> list[tuple[float, int, str]]:
        """When each was last used, its size on disk and its path, oldest first."""
        found = []
        with suppress(OSError), os.scandir(self.folder) as listing:
            for entry in listing:
                with suppress(OSError):
                    stat = entry.stat()
                    found.append((stat.st_mtime, max(stat.st_size, _BLOCK), entry.path))
        return sorted(found)

    def trim(self) -> None:
        """Drop the least recently used entries past the limit. Listing is slow, so small runs seldom do."""
        stamp = self.folder / "trimmed"
        with suppress(OSError):
            recent = stamp.exists() and time.time() - stamp.stat().st_mtime < _TRIM_SECONDS
            if not self._written or (recent and self._written < LIMIT / 100):
                return
            stamp.touch()
            entries = self.entries()
            excess = sum(size for _, size, _ in entries) - LIMIT
            for _, size, path in entries:
                if excess <= 0:
                    break
                Path(path).unlink(missing_ok=True)
                excess -= size


def _checksum(key: str, content: bytes) -> bytes:
    checksum = hashlib.sha256(key.encode())
    checksum.update(content)
    return checksum.digest()
