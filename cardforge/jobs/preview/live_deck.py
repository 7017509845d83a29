"""What the preview shows: the last cards that could be drawn, and the latest findings."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardforge.lint.checks import lint_deck
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, UsageError, has_errors
from cardforge.render.cards.pictures import FacePicture, Pictures, face_pictures
from cardforge.sources import files
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck
from cardforge.sources.write.deck_files import DeckFiles

_DPI = 240

#: What tells that a file has been saved; None while there is no such file.
Stamp = tuple[int, int, int, int] | None


@dataclass(frozen=True)
class PreviewState:
    version: int = 0
    deck: Deck | None = None
    pictures: Pictures | None = None
    findings: list[Finding] = field(default_factory=list)
    #: Whether the cards are from before a save that broke the deck.
    stale: bool = False


class LiveDeck:
    def __init__(self, source: str | Path, options: ReadOptions) -> None:
        self.path = files.locate(source)
        self.showing = PreviewState()
        self.stamps = _stamps([self.path])
        self._options = options
        self._pictures: dict[str, FacePicture] = {}
        self._changed = threading.Condition()
        # Drawing may fork, and a child would inherit the locks of a thread that is making a PNG.
        self._drawing = threading.Lock()

    def outdated(self) -> bool:
        return _stamps(self.stamps) != self.stamps

    def refresh(self) -> PreviewState:
        # Stamped before they are read, so that a save made meanwhile is not missed.
        self.stamps = _stamps(self.stamps)
        with self._drawing:
            showing = replace(self._look(), version=self.showing.version + 1)
            drawn = [*showing.pictures.faces, showing.pictures.back] if showing.pictures else []
            self._pictures = {picture.key: picture for picture in drawn}
        with self._changed:
            self.showing = showing
            self._changed.notify_all()
        return showing

    def _look(self) -> PreviewState:
        last = self.showing
        findings: list[Finding] = []
        try:
            deck = read_deck(self.path, self._options)
            self.stamps = {path: self.stamps.get(path, _stamp(path)) for path in DeckFiles(deck).sought}
            findings = _joined(lint_deck(deck), [])
            was_good = last.deck and last.pictures and not _broken(last.deck, last.pictures.findings)
            if not (was_good and _broken(deck, [])):
                pictures = face_pictures(deck, dpi=_DPI)
                findings = _joined(findings, pictures.findings)
                if not (was_good and _broken(deck, pictures.findings)):
                    return PreviewState(0, deck, pictures, findings)
        except CardforgeError as refused:
            if isinstance(refused, UsageError) and not last.version:
                raise
            findings = _joined(findings, refused.findings)
            self.stamps = _stamps(Path(found.file) for found in findings if found.file) | self.stamps
        return replace(last, findings=findings, stale=last.deck is not None)

    def png(self, key: str) -> bytes | None:
        with self._drawing:
            return self._pictures[key].png() if key in self._pictures else None

    def wait(self, version: int, seconds: float) -> int:
        """The version on show, as soon as it is another or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.showing.version != version, seconds)
            return self.showing.version


def _broken(deck: Deck, drawn: list[Finding]) -> bool:
    """Text that overflows is an error too, but it is best understood by seeing it."""
    return not deck.cards or has_errors(deck.source.findings) or any(f.code == "bad-template" for f in drawn)


def _joined(checked: list[Finding], drawn: list[Finding]) -> list[Finding]:
    """Errors first. Lint and drawing both notice missing art, and it is said once."""
    said = {(finding.code, finding.card, finding.place) for finding in checked}
    found = checked + [
        finding for finding in drawn if (finding.code, finding.card, finding.place) not in said
    ]
    return sorted(found, key=lambda finding: ("error", "warning", "note").index(finding.severity))


def _stamps(paths: Iterable[Path]) -> dict[Path, Stamp]:
    return {path.absolute(): _stamp(path) for path in paths}


def _stamp(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except (OSError, ValueError):
        return None
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino
