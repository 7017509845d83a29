"""What the preview shows: the last cards that could be drawn, and the latest findings."""

import secrets
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from cardforge.jobs.preview.drawing import Drawing, Shown, enlarged, glimpse
from cardforge.jobs.preview.stamps import stamps_of, watched
from cardforge.lint.checks import lint_deck
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, UsageError
from cardforge.render.cards.parallel import gc_reduced
from cardforge.render.cards.pictures import FacePicture, Pictures
from cardforge.sources import files
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck
from cardforge.system.budget import while_waiting

#: With more designs than this, the cards in view are shown before the deck is even checked.
_MANY = 50
#: When a save changes more faces than this, those in view are drawn and shown before the rest.
_FEW = 4
#: The browser then has the processors to itself, until it has fetched no picture for this long.
_SHOWING_SECONDS = 0.3
#: An editor may empty a file before it writes it.
_SETTLING_SECONDS = 0.02


@dataclass(frozen=True)
class PreviewState:
    version: int = 0
    deck: Deck | None = None
    pictures: Pictures | None = None
    findings: list[Finding] = field(default_factory=list)
    #: Whether the cards are from before a save that broke the deck.
    stale: bool = False
    shown: list[Shown] = field(default_factory=list)
    #: Whether the cards are from a deck that was not broken, and so are worth keeping if it breaks.
    sound: bool = False


class _SavedAgainError(Exception):
    """What is being drawn is already out of date."""


class _ScrolledError(Exception):
    """Cards that are not drawn yet have come into view."""


class LiveDeck:
    def __init__(self, source: str | Path, options: ReadOptions) -> None:
        self.path = files.locate(source)
        self.showing = PreviewState()
        self.stamps = stamps_of([self.path])
        #: The places of the figures that a page last had in view.
        self.in_view: list[int] = []
        self._options = options
        self._pictures: dict[str, FacePicture] = {}
        self._changed = threading.Condition()
        self._next_check = self._fetched = 0.0

    def outdated(self) -> bool:
        return stamps_of(self.stamps) != self.stamps

    def refresh(self) -> PreviewState:
        while True:
            # Stamped before they are read, so that a save made meanwhile is not missed.
            self.stamps = stamps_of(self.stamps)
            with suppress(_SavedAgainError), gc_reduced(), while_waiting(self._stop_if_saved):
                return self._publish(self._look())
            time.sleep(_SETTLING_SECONDS)

    def png(self, key: str, use: str = "") -> bytes | None:
        """`use` is `bleed` for the bench, and `half` for a screen that is not dense."""
        if not (picture := self._pictures.get(key)):
            return None
        self._fetched = time.monotonic()
        if use == "bleed":
            return enlarged(picture).png_with_bleed()
        return replace(picture, dpi=picture.dpi // 2).png() if use == "half" else picture.png()

    def wait(self, version: int, seconds: float) -> int:
        """The version on show, as soon as it is another or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.showing.version != version, seconds)
            return self.showing.version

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
            drawn = self._glimpse(deck)
            sought = stamps_of(watched(deck))
            self.stamps = {path: self.stamps.get(path, stamp) for path, stamp in sought.items()}
            self._stop_if_saved()
            findings = lint_deck(deck)
            self._stop_if_saved()
            blocking = _errors(deck.source.findings) or [each for each in findings if each.code == "no-cards"]
            if not (last.sound and blocking):
                drawing = Drawing(deck, self.showing.shown, drawn, self._stop_if_saved)
                pictures = self._draw(drawing, replace(last, deck=deck, findings=findings, stale=False))
                findings = _joined(findings, pictures.findings)
                blocking += _template_errors(pictures.findings)
                if not (last.sound and blocking):
                    findings = _in_order(findings, blocking)
                    return PreviewState(0, deck, pictures, findings, False, drawing.shown(), not blocking)
        except CardforgeError as refused:
            if isinstance(refused, UsageError) and not last.version:
                raise
            findings, blocking = _joined(findings, refused.findings), list(refused.findings)
            self.stamps = stamps_of(Path(found.file) for found in findings if found.file) | self.stamps
        return replace(last, findings=_in_order(findings, blocking), stale=last.deck is not None)

    def _glimpse(self, deck: Deck) -> int:
        """Checking a large deck, or reading abilities anew, takes longer than drawing a screenful.

        It gives the number drawn.
        """
        last = self.showing
        if not (last.sound and last.deck and _same_order(last.deck, deck)):
            return 0
        reworded = [card.abilities for card in last.deck.cards] != [card.abilities for card in deck.cards]
        if (len(deck.designs) <= _MANY and not reworded) or _errors(deck.source.findings):
            return 0
        shown, findings, drawn = glimpse(deck, last.shown, self.in_view)
        if shown != last.shown and not _template_errors(findings):
            self._publish(replace(last, deck=deck, shown=shown))
            self._let_the_page_show(self._stop_if_saved)
        return drawn

    def _draw(self, drawing: Drawing, checked: PreviewState) -> Pictures:
        """An edit to a layout changes every card, and the designer is looking at only a few."""
        in_parts = checked.sound and len(drawing.waiting()) > _FEW
        while True:
            if in_parts:
                wanted = drawing.waiting(self.in_view)
                found = drawing.draw_some(wanted) if wanted else []
                if in_parts := not _template_errors(found):
                    findings = _in_order(_joined(checked.findings, found), [])
                    checked = self._publish(replace(checked, findings=findings, shown=drawing.shown()))
            check = partial(self._stop_if_scrolled, drawing) if in_parts else self._stop_if_saved
            with suppress(_ScrolledError), while_waiting(check):
                if in_parts and drawing.waiting():
                    self._let_the_page_show(check)
                return drawing.draw_all(lambda *progress: self._stop_if_saved())

    def _let_the_page_show(self, check: Callable[[], None]) -> None:
        start = time.monotonic()
        while time.monotonic() < max(start, self._fetched) + _SHOWING_SECONDS:
            check()
            time.sleep(0.01)

    def _stop_if_scrolled(self, drawing: Drawing) -> None:
        self._stop_if_saved()
        if drawing.waiting(self.in_view):
            raise _ScrolledError

    def _stop_if_saved(self) -> None:
        if self.showing.version and (start := time.monotonic()) >= self._next_check:
            if self.outdated():
                raise _SavedAgainError
            # A deck may have thousands of pictures to look at.
            self._next_check = start + 10 * (time.monotonic() - start)


def _same_order(old: Deck, new: Deck) -> bool:
    """One design may have been renamed."""
    pairs = zip(old.designs, new.designs, strict=True)
    return len(old.designs) == len(new.designs) and sum(one.name != other.name for one, other in pairs) < 2


def _errors(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def _template_errors(drawn: list[Finding]) -> list[Finding]:
    """Text that overflows is an error too, but it is best understood by seeing it."""
    return [finding for finding in _errors(drawn) if finding.code == "bad-template"]


def _joined(checked: list[Finding], drawn: list[Finding]) -> list[Finding]:
    """Lint and drawing both notice missing art, and it is said once."""
    said = {(finding.code, finding.card, finding.place) for finding in checked}
    return checked + [finding for finding in drawn if (finding.code, finding.card, finding.place) not in said]


def _in_order(findings: list[Finding], blocking: list[Finding]) -> list[Finding]:
    """First what keeps the cards from being drawn, and then other errors, warnings and notes."""
    first = set(_errors(blocking))
    return sorted(
        findings, key=lambda each: (each not in first, ("error", "warning", "note").index(each.severity))
    )
