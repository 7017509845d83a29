"""Finding a deck's files, and getting their bytes and text."""

import os
import re
import stat
from pathlib import Path

from cardforge.model import limits
from cardforge.model.deck import Source
from cardforge.model.findings import Finding, Place, UsageError, nearest, refusal
from cardforge.model.wording import listing
from cardforge.sources.values import CONTROL
from cardforge.system import bundled
from cardforge.system.encodings import MARKED, encoding_of

DECK_FILE = "deck.yaml"


def locate(source: str | Path) -> Path:
    """The main file of a DECK argument."""
    path = Path(os.path.expanduser(source))
    for folder in (path, Path("cards") / path, bundled.CARDS / path):
        if folder is path or (len(path.parts) == 1 and not os.path.isfile(path)):
            for name in (DECK_FILE, "deck.yml"):
                if os.path.isfile(folder / name):
                    return folder / name
    refuse_unreachable(path / DECK_FILE if os.path.isdir(path) else path, Place(str(path)))
    if os.path.isdir(path):
        raise refusal(
            "missing-file",
            f"This folder has no {DECK_FILE}.",
            "name the deck's file itself, or start a deck with: cardforge new FOLDER",
            Place(str(path)),
        )
    if not os.path.lexists(path):
        decks = [deck.name for deck in bundled.decks_under(bundled.CARDS)]
        remedy = lookalike(path) or f"check the path, or name a bundled deck: {listing(decks, 'or')}"
        raise refusal("missing-file", "There is no such file or folder.", remedy, Place(str(path)))
    return path


def refuse_unreachable(path: Path, place: Place | None, about: str = "This") -> None:
    """Where the system will not say whether a file is there, that is the fault to report."""
    try:
        os.lstat(path)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        pass
    except OSError as problem:
        remedy = "check its name, and that you may read it and its folder"
        raise refusal(
            "unreadable-file", f"{about} cannot be read: {problem.strerror}.", remedy, place
        ) from None


def refuse_linked_deck_file(main: Path) -> None:
    """A folder from someone else may hold a link to any file on this computer."""
    objection = Source(main, project_root(main)).objection(main)
    if objection and main.name in (DECK_FILE, "deck.yml"):
        message = f"This is a link to a file that {objection[0]}."
        raise refusal("outside-project", message, "put the file itself here", Place(str(main)))


def lookalike(path: Path) -> str | None:
    try:
        close = nearest(path.name, os.listdir(path.parent), 0.75)
    except (OSError, ValueError):
        return None
    return f'did you mean "{close}"?' if close else None


def project_root(main: Path) -> Path:
    """The folder that holds the enclosing `cards/`, or else the deck's own."""
    folder = Path(os.path.abspath(main)).parent
    return next((above.parent for above in (folder, *folder.parents) if above.name == "cards"), folder)


def beside(file: Path, name: str) -> Path:
    """The path of something that `file` names, as short as it can be written."""
    path = file.parent / name.replace("\\", "/")
    short = Path(os.path.normpath(path))
    if path.anchor != file.anchor:
        return path
    return short if os.path.realpath(short) == os.path.realpath(path) else path


def read_bytes(path: Path) -> bytes:
    place = Place(str(path))
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise refusal("unreadable-file", "This is not an ordinary file.", "name a saved file", place)
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        remedy = lookalike(path) or "check the path"
        raise refusal("missing-file", "There is no such file.", remedy, place) from None
    except OSError as problem:
        message = f"This file cannot be read: {problem.strerror or problem}."
        remedy = "check its permissions, and close any program that has it locked"
        raise refusal("unreadable-file", message, remedy, place) from None
    if len(data) > limits.FILE_BYTES:
        message = f"This file passes the limit of {limits.FILE_BYTES // 2**20} MB for a data file."
        raise refusal("limit", message, "split it, or take out any pictures inside it", place)
    return data


def decode(data: bytes, file: str, encoding: str | None, findings: list[Finding]) -> tuple[str, str]:
    """The text, and the encoding to write it back in. A byte-order mark outranks `encoding`."""
    found = encoding_of(data)
    chosen = CONTROL.sub("?", encoding) if encoding and found not in MARKED else found or "utf-8"
    try:
        text = data.decode(chosen)
    except LookupError:
        remedy = "use a name such as utf-8, cp1252 (Windows), cp850 (DOS), mac-roman or gb18030"
        message = f'There is no encoding named "{chosen}".'
        raise UsageError([Finding("error", "bad-option", message, remedy, Place(file))]) from None
    except UnicodeError as problem:
        if not (found or encoding):
            raise _not_text(file) from None
        line = data.count(b"\n", 0, getattr(problem, "start", 0)) + 1
        remedy = "save it as UTF-8, or name its encoding with --encoding"
        raise refusal("bad-encoding", f"This is not {chosen} text.", remedy, Place(file, line)) from None
    if "\0" in text:
        raise _not_text(file)
    if not encoding and chosen not in ("utf-8", *MARKED):
        sample = next((word for word in re.split(r"[\s,;]", text[:100_000]) if not word.isascii()), "")
        reads = f', which gives "{sample[:30]}"' if sample else ""
        message = f"This file is not UTF-8. Its encoding was guessed to be {chosen}{reads}."
        remedy = "if letters look wrong, save it as UTF-8, or name the encoding: --encoding cp850"
        findings.append(Finding("note", "encoding-guessed", message, remedy, Place(file)))
    if not text.strip("\ufeff \t\r\n\x1a"):
        raise empty(Place(file))
    return text.lstrip("\ufeff"), chosen


def read_text(path: Path, encoding: str | None, findings: list[Finding]) -> str:
    return decode(read_bytes(path), str(path), encoding, findings)[0]


def empty(place: Place) -> Exception:
    remedy = "put some cards in it, or start from an example with: cardforge new FOLDER"
    return refusal("empty-file", "This file is empty.", remedy, place)


def _not_text(file: str) -> Exception:
    remedy = "give a YAML, CSV, TSV, XLSX, ODS or JSON file; if it is one, name its encoding with --encoding"
    return refusal("unreadable-file", "This is not a text file or a workbook.", remedy, Place(file))
