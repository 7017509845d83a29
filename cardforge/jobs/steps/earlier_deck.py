"""OLD on the command line: a deck, or a cards.pdf that was printed from one."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from cardforge.model.deck import Deck
from cardforge.model.findings import stop_on_errors
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck

if TYPE_CHECKING:
    from cardforge.render.sheets.snapshot import Snapshot


def open_earlier(source: str, options: ReadOptions) -> Deck:
    return _snapshot(source).deck if is_pdf(source) else read_deck(source, options)


def printed_earlier(source: str, options: ReadOptions, card_size: str | None, low_ink: bool) -> "Snapshot":
    """A deck is taken to have been printed with the size and theme that are asked for now."""
    if is_pdf(source):
        return _snapshot(source)
    from cardforge.jobs.steps.printing import restyled
    from cardforge.render.sheets.reprint import as_if_printed

    deck = read_deck(source, options)
    # A card that could not be read would pass for new, and its old copies would stay in the deck.
    stop_on_errors(deck.source.findings)
    return as_if_printed(restyled(deck, card_size, low_ink))


def reprint_name(source: str) -> str:
    """Never OLD's own name, so that the same command gives the same reprint when it is run again."""
    last = re.fullmatch(r"reprint(?:-(\d{1,9}))?\.pdf", Path(source).name.lower())
    return f"reprint-{int(last[1] or 1) + 1}.pdf" if last else "reprint.pdf"


def is_pdf(source: str) -> bool:
    return source.lower().endswith(".pdf")


def _snapshot(source: str) -> "Snapshot":
    from cardforge.render.sheets.snapshot import read_snapshot

    return read_snapshot(Path(source))
