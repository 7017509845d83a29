"""The games that cardforge knows: its own folders, installed plugins, and files named with --plugin."""

import pkgutil
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from hashlib import sha256
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from cardforge.engine.spec import GameSpec
from cardforge.model.findings import Finding, Place, misuse
from cardforge.model.wording import suggestion

ENTRY_POINT_GROUP = "cardforge.games"


@dataclass
class _Shelf:
    specs: dict[str, GameSpec] = field(default_factory=dict)
    failures: list[Finding] = field(default_factory=list)
    #: The source of each file loaded, by path, so that another process can load it too.
    files: dict[str, bytes] = field(default_factory=dict)

    def add(self, plugin: str, load: Callable[[], object]) -> None:
        """`load` gives a GameSpec, or a module that holds some."""
        try:
            loaded = load()
            offered = vars(loaded).values() if isinstance(loaded, ModuleType) else [loaded]
            specs = [spec for spec in offered if isinstance(spec, GameSpec)]
            if not specs:
                raise LookupError("it offers no GameSpec")
            for spec in specs:
                if self.specs.setdefault(spec.name, spec) is not spec:
                    raise LookupError(f'there is already a game named "{spec.name}"')
        except (Exception, SystemExit) as problem:
            self.failures.append(_failure(plugin, problem))


@cache
def _shelf() -> _Shelf:
    shelf = _Shelf()
    for folder in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if folder.ispkg:
            shelf.add(folder.name, partial(import_module, f"cardforge.games.{folder.name}"))
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        shelf.add(entry.value, entry.load)
    return shelf


def games() -> dict[str, GameSpec]:
    return dict(_shelf().specs)


def find(name: str) -> GameSpec:
    known = games()
    spec = known.get(name) or known.get(name.lower())
    if spec is None:
        remedy = f"{suggestion(name, known)} (a game from a plugin needs installing, or --plugin FILE.py)"
        raise misuse("unknown-game", f'There is no game named "{name}".', remedy)
    return spec


def offer(spec: GameSpec) -> None:
    """Make a game known to this process, unless one of its name already is."""
    _shelf().specs.setdefault(spec.name, spec)


def failures() -> list[Finding]:
    """A warning for each plugin that did not load."""
    return list(_shelf().failures)


def load_file(path: Path) -> None:
    try:
        source = path.read_bytes()
    except OSError as problem:
        message = f"This plugin cannot be read: {problem.strerror}. The other games still work."
        _shelf().failures.append(
            Finding("warning", "plugin-failed", message, "check its name", Place(str(path)))
        )
    else:
        load_source(str(path.resolve()), source)


def loaded_files() -> dict[str, bytes]:
    return dict(_shelf().files)


def load_source(path: str, source: bytes) -> None:
    shelf = _shelf()
    if shelf.files.get(path) == source:
        return
    module = ModuleType(f"cardforge_plugin_{sha256(path.encode()).hexdigest()[:12]}")
    module.__file__ = path
    if path in shelf.files:
        # A long-lived cluster worker meets the same file again after its author has edited it.
        stale = [
            value for value in vars(sys.modules[module.__name__]).values() if isinstance(value, GameSpec)
        ]
        shelf.specs = {name: spec for name, spec in shelf.specs.items() if spec not in stale}
    shelf.files[path] = source
    sys.modules[module.__name__] = module

    def run() -> ModuleType:
        exec(compile(source, path, "exec"), vars(module))
        return module

    shelf.add(path, run)


def _failure(plugin: str, problem: BaseException) -> Finding:
    lines = [
        frame.lineno for frame in traceback.extract_tb(problem.__traceback__) if frame.filename == plugin
    ]
    line = problem.lineno if isinstance(problem, SyntaxError) else lines[-1] if lines else None
    return Finding(
        "warning",
        "plugin-failed",
        f"This plugin did not load ({type(problem).__name__}: {problem}). The other games still work.",
        "mend or remove the plugin, or tell its author",
        Place(plugin, line),
    )
