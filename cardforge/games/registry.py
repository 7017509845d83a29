"""The games that cardforge knows: its own folders, plugins, and a deck's rules files."""

import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from hashlib import sha256
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from cardforge.engine.spec import GameSpec
from cardforge.games.built_in import NAMES, BuiltIn, bundled_rules, copy_of, rules_of
from cardforge.model.deck import Deck, RulesFile
from cardforge.model.findings import Finding, Place, misuse
from cardforge.model.wording import suggestion

ENTRY_POINT_GROUP = "cardforge.games"


@dataclass
class _Registry:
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
def _registry() -> _Registry:
    known = _Registry()
    for name in NAMES:
        known.add(name, partial(import_module, f"cardforge.games.{name}"))
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        known.add(entry.value, entry.load)
    return known


def games(deck: Deck | None = None) -> dict[str, GameSpec]:
    """A deck's own rules file overrides any other game of its name."""
    own = deck.source.rules if deck else {}
    return _registry().specs | {name: _game_of(name, file) for name, file in own.items()}


@lru_cache(maxsize=32)
def _game_of(name: str, file: RulesFile) -> GameSpec:
    if isinstance(spec := _registry().specs.get(name), BuiltIn):
        return copy_of(spec, file)
    from cardforge.rules.chapter import same_rules
    from cardforge.rules.spec import rules_spec

    # A copy under another name keeps its game's notice too, until one of its rules is changed.
    originals = (each for each in NAMES if same_rules(file.text, bundled_rules(each).text))
    return rules_spec(name, file, next((_registry().specs[each].notice for each in originals), ""))


def rules_file(name: str, deck: Deck) -> RulesFile | None:
    """The file that this deck plays a game by. A plugin's game has none."""
    return rules_of(name, deck) if name in NAMES else deck.source.rules.get(name)


def find(name: str, deck: Deck | None = None) -> GameSpec:
    known = games(deck)
    spec = known.get(name) or known.get(name.lower())
    if spec is None:
        raise misuse("unknown-game", f'There is no game named "{name}".', remedy_for(name, known))
    return spec


def remedy_for(name: str, known: Iterable[str]) -> str:
    return (
        f"{suggestion(name, known)} (a game of your own needs a file named {name}.rules beside the deck; "
        "one from a plugin needs installing, or --plugin FILE.py)"
    )


def offer(spec: GameSpec) -> None:
    """Make a game known to this process, unless one of its name already is."""
    _registry().specs.setdefault(spec.name, spec)


def failures() -> list[Finding]:
    """A warning for each plugin that did not load."""
    return list(_registry().failures)


def load_file(path: Path) -> None:
    try:
        source = path.read_bytes()
    except OSError as problem:
        message = f"This plugin cannot be read: {problem.strerror}. The other games still work."
        _registry().failures.append(
            Finding("warning", "plugin-failed", message, "check its name", Place(str(path)))
        )
    else:
        load_source(str(path.resolve()), source)


def loaded_files() -> dict[str, bytes]:
    return dict(_registry().files)


def load_sources(files: Mapping[str, bytes]) -> None:
    """Those that `loaded_files` gave in another process."""
    for path, source in files.items():
        load_source(path, source)


def load_source(path: str, source: bytes) -> None:
    known = _registry()
    if known.files.get(path) == source:
        return
    module = ModuleType(f"cardforge_plugin_{sha256(path.encode()).hexdigest()[:12]}")
    module.__file__ = path
    if path in known.files:
        # A long-lived cluster worker meets the same file again after its author has edited it.
        stale = [
            value for value in vars(sys.modules[module.__name__]).values() if isinstance(value, GameSpec)
        ]
        known.specs = {name: spec for name, spec in known.specs.items() if spec not in stale}
    known.files[path] = source
    sys.modules[module.__name__] = module

    def run() -> ModuleType:
        exec(compile(source, path, "exec"), vars(module))
        return module

    known.add(path, run)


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
