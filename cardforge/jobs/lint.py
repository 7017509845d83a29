"""lint: read and check a deck, so that one which cannot be read does not stop the next."""

from pathlib import Path

from cardforge.jobs.steps.deck_lists import lint_list
from cardforge.lint.checks import lint_deck
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, UsageError
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.reader import read_deck


def lint_source(
    source: str | Path, options: ReadOptions, deck_list: Path | None = None
) -> tuple[Deck | None, list[Finding]]:
    try:
        deck = read_deck(source, options)
        return lint_list(deck, deck_list) if deck_list else (deck, lint_deck(deck))
    except UsageError:
        raise
    except CardforgeError as refused:
        return None, refused.findings
