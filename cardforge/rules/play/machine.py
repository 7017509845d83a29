"""A game's machine code and its memory. The code imports nothing, so it can reach nothing but that memory."""

import atexit
import inspect
import pickle
import weakref
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, partial
from importlib import import_module
from threading import RLock
from typing import Any, Literal, Self

from cardforge.rules.ir.linking import layout_of, runtime_functions
from cardforge.rules.ir.wat import Layout, module_text
from cardforge.rules.lower.game import lower
from cardforge.rules.lower.module import Module, Setting
from cardforge.system.cache import Cache, fingerprint, source_version

_EXPORTS = (
    "lay_table", "seed_players", "resume", "answer", "write_options", "redeal", "recall", "play_batch",
    "learnt_choice", "search", "practise", "examine", "set_scales", "read_watched",
)  # fmt: skip
_REQUIRING = ("lay_table", "unmet")


def translate(setting: Setting) -> tuple[Module, Layout, str]:
    module, constants, arrays = lower(setting)
    return module, (layout := layout_of(constants, arrays)), _text(module, layout, _EXPORTS)


def _text(module: Module, layout: Layout, exports: Sequence[str]) -> str:
    return module_text(runtime_functions() | module.functions, exports, layout)


@lru_cache(maxsize=16)
def machine_for(setting: Setting, *, whole: bool = True) -> "Machine":
    """Unless `whole`, only as much as the Require lines need."""
    module, constants, arrays = lower(setting, whole=whole)
    layout, exports = layout_of(constants, arrays), _EXPORTS if whole else _REQUIRING
    key = fingerprint(
        source_version("rules"), setting.key, setting.watched, whole, _source_of(setting.own_bot)
    )
    return Machine(module, layout, partial(_text, module, layout, exports), key)


def _source_of(module: str) -> str:
    return module and inspect.getsource(import_module(module))


def _compiled(text: Callable[[], str], key: str) -> Any:
    import wasmtime

    key = fingerprint("machine code", key, _addresses_limited())
    # Code for another processor, or from another version of wasmtime, is refused.
    with suppress(wasmtime.WasmtimeError):
        if kept := Cache().get(key):
            return wasmtime.Module.deserialize(_engine(), kept)
    compiled = wasmtime.Module(_engine(), text())
    Cache().put(key, bytes(compiled.serialize()))
    return compiled


@cache
def _engine() -> Any:
    import wasmtime

    config = wasmtime.Config()
    # Its threads would not survive the fork that starts a worker.
    config.parallel_compilation = False
    # By default each game would reserve 4 GB of addresses, which a limit on memory may not allow.
    config.memory_reservation = config.memory_reservation_for_growth = 0 if _addresses_limited() else 2**32
    engine = wasmtime.Engine(config)
    atexit.register(engine.close)
    return engine


def _addresses_limited() -> bool:
    try:
        import resource
    except ImportError:
        return False
    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


class Machine:
    """Games take turns at one machine: each loads its table, runs, and copies its table out."""

    def __init__(self, module: Module, layout: Layout, text: Callable[[], str], key: str) -> None:
        import wasmtime

        self.module, self.layout, self.fingerprint = module, layout, key
        self._store = wasmtime.Store(_engine())
        # Left to the interpreter's shutdown, closing it would print a traceback.
        weakref.finalize(self, self._store.close)
        # Decks that differ only in their numbers have the same code, so tune seldom compiles.
        code = fingerprint(
            source_version("rules"), pickle.dumps(module.functions), layout.addresses, layout.constants
        )
        instance = wasmtime.Instance(self._store, _compiled(text, code), [])
        exports: Any = instance.exports(self._store)
        self._exports = exports
        self._bytes = memoryview(exports["memory"].get_buffer_ptr(self._store)).cast("B")
        self._views: dict[str, Any] = {"i": self._bytes.cast("i"), "f": self._bytes.cast("f")}
        for name, numbers in layout.data.items():
            self.array(name, len(numbers))[:] = array("i", numbers)
        self._lock = RLock()
        #: The bot's weights that are in its memory now.
        self.weights = b""

    @contextmanager
    def reserved(self, table: bytes = b"") -> Iterator[Self]:
        """For this thread, with this table laid."""
        with self._lock:
            self._bytes[: len(table)] = table
            yield self

    def run(self, name: str, *arguments: int) -> int:
        return int(self._exports[name](self._store, *arguments))

    def array(self, name: str, length: int, kind: Literal["i", "f"] = "i") -> Any:
        """A live view of it."""
        at = self.layout.addresses[name] // 4
        return self._views[kind][at : at + length]

    def span(self, first: str, after: str) -> memoryview:
        """A live view of the bytes from one array up to another."""
        return self._bytes[self.layout.addresses[first] : self.layout.addresses[after]]

    def __getitem__(self, name: str) -> int:
        return int(self._views["i"][self.layout.addresses[name] // 4])

    def __setitem__(self, name: str, value: float) -> None:
        self._views["f" if isinstance(value, float) else "i"][self.layout.addresses[name] // 4] = value

    def table(self) -> bytes:
        return bytes(self._bytes[: self.layout.table_bytes])
