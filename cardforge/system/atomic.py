"""Writing that leaves either the whole new output or the whole old one."""

import errno
import io
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from cardforge.model.findings import CardforgeError, Place, refusal
from cardforge.system.workers import uninterrupted

_REMEDIES = {
    errno.ENOSPC: "free some disk space, or choose another place",
    errno.EACCES: "close any program that has it open, or choose a folder that you may write in",
    errno.ENAMETOOLONG: "choose a shorter name",
}


def refuse_overwriting_sources(target: Path, sources: Iterable[Path]) -> None:
    """Refuse to write `target` when it is one of the designer's own files."""
    if os.path.exists(target) and any(os.path.exists(each) and target.samefile(each) for each in sources):
        raise refusal(
            "overwrites-source",
            "This is one of the deck's own files, and writing here would destroy it.",
            "choose another name for the output",
            Place(str(target)),
        )


def refuse_overwriting_other_kinds(target: Path, kind: str, opening: bytes) -> None:
    """Refuse to replace a file of another kind, which a mistyped name would otherwise destroy."""
    try:
        with target.open("rb") if target.is_file() else io.BytesIO() as file:
            start = file.read(1024).strip()
    except OSError:
        return
    if start and not start.startswith(opening):
        message = f"This file is not {kind}, and writing here would destroy it."
        raise refusal(
            "overwrites-source", message, "choose another name, or delete it first", Place(str(target))
        )


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a temporary path, which becomes `target` only if the block ends well."""
    if os.path.isdir(target):
        raise refusal("cannot-write", "This is a folder, not a file.", "give a file name", Place(str(target)))
    if os.path.exists(target) and not os.path.isfile(target):
        raise refusal("cannot-write", "This is not an ordinary file.", "give a file name", Place(str(target)))
    with _staged(target, target.parent, target.suffix) as staged:
        yield staged
        os.replace(staged, target)


@contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """Yield an empty temporary folder, whose files move into `folder` only if the block ends well.

    Other files already in `folder` stay.
    """
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise refusal("cannot-write", "This is a file, not a folder.", "give a folder", Place(str(folder)))
    with _staged(folder, folder if os.path.isdir(folder) else folder.parent, "") as staged:
        staged.mkdir()
        yield staged
        if not folder.exists():
            os.replace(staged, folder)
            return
        with uninterrupted():
            _move_all(staged, folder)


def _move_all(staged: Path, folder: Path) -> None:
    """Every file or none. On Windows a file that a viewer has open can be neither replaced nor renamed."""
    files = sorted(path for path in staged.rglob("*") if path.is_file())
    with ExitStack() as undo:
        for number, file in enumerate(files):
            destination = folder / file.relative_to(staged)
            try:
                destination.parent.mkdir(parents=True, exist_ok=True)
                if destination.is_file():
                    os.replace(destination, old := staged / f".earlier-{number}")
                    undo.callback(os.replace, old, destination)
                os.replace(file, destination)
                undo.callback(os.replace, destination, file)
            except OSError as problem:
                raise _cannot_write(destination, problem) from problem
        undo.pop_all()


@contextmanager
def _staged(target: Path, home: Path, suffix: str) -> Iterator[Path]:
    staged = home / f".cardforge-{os.urandom(6).hex()}{suffix}"
    if file := next(filter(os.path.isfile, (home, *home.parents)), None):
        message = f'"{file}" is a file, so nothing can be written inside it.'
        raise refusal("cannot-write", message, "choose another place", Place(str(target)))
    made = [folder for folder in (home, *home.parents) if not os.path.exists(folder)]
    try:
        home.mkdir(parents=True, exist_ok=True)
        yield staged
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise _cannot_write(target, problem) from problem
    finally:
        shutil.rmtree(staged, ignore_errors=True)
        with suppress(OSError):
            staged.unlink()
        # Only empty folders go, so this undoes the mkdir of a failed write and nothing else.
        for folder in made:
            with suppress(OSError):
                folder.rmdir()


def _cannot_write(target: Path, problem: OSError) -> CardforgeError:
    return refusal(
        "cannot-write",
        f"This could not be written: {problem.strerror or problem}. Any earlier version is untouched.",
        _REMEDIES.get(problem.errno or 0, "choose another place"),
        Place(str(target)),
    )
