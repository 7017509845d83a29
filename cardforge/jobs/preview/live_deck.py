"""What the preview shows: the last cards that could be drawn, and the latest findings."""

import secrets
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from cardforge.jobs.preview.figures import Figure, figures_of
from cardforge.lint.checks import lint_deck
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, UsageError
from cardforge.render.cards.pictures import FacePicture, Pictures, Sides
from cardforge.sources import files
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck
from cardforge.sources.write.deck_files import DeckFiles

_DPI = 240
#: When a save changes more faces than this, so many are drawn and shown before the rest.
_AT_FIRST = 12

#: What tells that a file has been saved; None while there is no such file.
Stamp = tuple[int, int, int, int] | None


class Shown(NamedTuple):
    figure: Figure
    picture: FacePicture
    #: Whether the picture is from before the last save, and a new one is being drawn.
    waiting: bool = False


@dataclass(frozen=True)
class PreviewState:
    version: int = 0
    deck: Deck | None = None
    pictures: Pictures | None = None
    findings: list[Finding] = field(default_factory=list)
    #: Whether the cards are from before a save that broke the deck.
    stale: bool = False
    shown: list[Shown] = field(default_factory=list)


class _SavedAgainError(Exception):
    """What is being drawn is already out of date."""


class LiveDeck:
    def __init__(self, source: str | Path, options: ReadOptions) -> None:
        self.path = files.locate(source)
        self.showing = PreviewState()
        self.stamps = _stamps([self.path])
        #: The places of the figures that the page last had in view.
        self.in_view: list[int] = []
        self._options = options
        self._pictures: dict[str, FacePicture] = {}
        self._ready: dict[tuple[str, bool], bytes] = {}
        self._changed = threading.Condition()
        # Drawing may fork, and a child would inherit the locks of a thread that is making a PNG.
        self._drawing = threading.Lock()

    def outdated(self) -> bool:
        return _stamps(self.stamps) != self.stamps

    def refresh(self) -> PreviewState:
        while True:
            # Stamped before they are read, so that a save made meanwhile is not missed.
            self.stamps = _stamps(self.stamps)
            with self._drawing, suppress(_SavedAgainError):
                return self._publish(self._look())

    def _publish(self, showing: PreviewState) -> PreviewState:
        # A tab that was hidden while an earlier server stopped must not take this one's count for its own.
        version = self.showing.version + 1 if self.showing.version else secrets.randbelow(9 * 10**8) + 1
        self._pictures = {each.picture.key: each.picture for each in showing.shown}
        with self._changed:
            self.showing = replace(showing, version=version)
            self._changed.notify_all()
        return self.showing

    def _look(self) -> PreviewState:
        last = self.showing
        findings: list[Finding] = []
        try:
            deck = read_deck(self.path, self._options)
            self.stamps = {path: self.stamps.get(path, _stamp(path)) for path in DeckFiles(deck).sought}
            findings = lint_deck(deck)
            blocking = _blocking(deck, [])
            was_good = last.deck and last.pictures and not _broken(last.deck, last.pictures.findings)
            if not (was_good and _broken(deck, [])):
                sides = Sides(deck, _DPI)
                figures = figures_of(sides)
                if was_good:
                    self._show_those_in_view(deck, sides, figures, findings)
                pictures = sides.draw(self._stop_if_saved)
                findings, blocking = _joined(findings, pictures.findings), _blocking(deck, pictures.findings)
                if not (was_good and _broken(deck, pictures.findings)):
                    shown = [
                        Shown(it, (pictures.backs if it.side.is_back else pictures.faces)[it.design])
                        for it in figures
                    ]
                    return PreviewState(0, deck, pictures, _in_order(findings, blocking), False, shown)
        except CardforgeError as refused:
            if isinstance(refused, UsageError) and not last.version:
                raise
            findings, blocking = _joined(findings, refused.findings), refused.findings
            self.stamps = _stamps(Path(found.file) for found in findings if found.file) | self.stamps
        return replace(last, findings=_in_order(findings, blocking), stale=last.deck is not None)

    def _stop_if_saved(self, doing: str, done: int, total: int) -> None:
        if 0 < done < total and self.showing.version and self.outdated():
            raise _SavedAgainError

    def _show_those_in_view(
        self, deck: Deck, sides: Sides, figures: list[Figure], checked: list[Finding]
    ) -> None:
        """An edit to a layout changes every card, and the designer is looking at only a few."""
        before = self.showing.shown
        current = {each.picture.face.key: each.picture for each in before}
        changed = [at for at, figure in enumerate(figures) if sides.key(figure.side) not in current]
        if len(changed) <= _AT_FIRST:
            return
        first = ([at for at in self.in_view if at in changed] or changed)[:_AT_FIRST]
        drawn = sides.draw_some([figures[at].side for at in first])
        if _broken(deck, drawn.findings):
            return
        # The rest are drawn under the lock, so these must need none.
        self._ready = {(picture.key, False): picture.png() for picture in drawn.faces}
        if len(self.in_view) == 1:
            self._ready[drawn.faces[0].key, True] = drawn.faces[0].png_with_bleed()
        new, by_name = (
            dict(zip(first, drawn.faces, strict=True)),
            {it.figure.name: it.picture for it in before},
        )
        shown = []
        for at, figure in enumerate(figures):
            picture = new.get(at) or current.get(sides.key(figure.side))
            earlier = by_name.get(figure.name) or before[min(at, len(before) - 1)].picture
            shown.append(Shown(figure, picture or earlier, picture is None))
        findings = _in_order(_joined(checked, drawn.findings), [])
        self._publish(replace(self.showing, deck=deck, findings=findings, stale=False, shown=shown))

    def png(self, key: str, bleed: bool = False) -> bytes | None:
        if ready := self._ready.get((key, bleed)):
            return ready
        picture = self._pictures.get(key)
        with self._drawing:
            return (picture.png_with_bleed() if bleed else picture.png()) if picture else None

    def wait(self, version: int, seconds: float) -> int:
        """The version on show, as soon as it is another or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.showing.version != version, seconds)
            return self.showing.version


def _blocking(deck: Deck, drawn: list[Finding]) -> list[Finding]:
    """Text that overflows is an error too, but it is best understood by seeing it."""
    unread = [finding for finding in deck.source.findings if finding.severity == "error"]
    return unread + [finding for finding in drawn if finding.code == "bad-template"]


def _broken(deck: Deck, drawn: list[Finding]) -> bool:
    return not deck.designs or bool(_blocking(deck, drawn))


def _joined(checked: list[Finding], drawn: list[Finding]) -> list[Finding]:
    """Lint and drawing both notice missing art, and it is said once."""
    said = {(finding.code, finding.card, finding.place) for finding in checked}
    return checked + [finding for finding in drawn if (finding.code, finding.card, finding.place) not in said]


def _in_order(findings: list[Finding], blocking: list[Finding]) -> list[Finding]:
    """First what keeps the cards from being drawn, and then errors, warnings and notes."""
    first = set(blocking)
    return sorted(
        findings, key=lambda each: (each not in first, ("error", "warning", "note").index(each.severity))
    )


def _stamps(paths: Iterable[Path]) -> dict[Path, Stamp]:
    return {path.absolute(): _stamp(path) for path in paths}


def _stamp(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except (OSError, ValueError):
        return None
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino
