"""Check a card deck, have bots play it, and print its sheets and rulebook.

This module, `cardforge.plugin` and `cardforge.testing` are the whole Python API.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardforge.model.findings import CardforgeError, Finding

if TYPE_CHECKING:
    from cardforge.model.deck import Deck

__all__ = ["CardforgeError", "Finding", "build_deck", "lint_deck", "load_deck", "playtest_deck", "print_deck"]


def load_deck(
    source: str | Path,
    *,
    columns: Mapping[str, str] | None = None,
    sheet: str | Sequence[str] | None = None,
    encoding: str | None = None,
    header: bool = True,
) -> Deck:
    """Read a deck, or raise CardforgeError if any of it cannot be read."""
    from cardforge.model.findings import stop_on_errors
    from cardforge.sources.options import ReadOptions
    from cardforge.sources.read.reader import read_deck

    deck = read_deck(source, ReadOptions(columns or {}, sheet, encoding, header))
    stop_on_errors(deck.source.findings)
    return deck


def lint_deck(deck: Deck | str | Path) -> list[Finding]:
    """Every problem with a deck. A deck that cannot be read gives findings too, not an exception."""
    from cardforge.jobs.lint import lint_source
    from cardforge.lint import checks
    from cardforge.sources.options import ReadOptions

    return lint_source(deck, ReadOptions())[1] if isinstance(deck, str | Path) else checks.lint_deck(deck)


def playtest_deck(
    deck: Deck | str | Path,
    *,
    game: str | None = None,
    players: int | None = None,
    games: int | None = None,
    bots: Sequence[str] | None = None,
    seed: int = 1,
    rules: Mapping[str, Any] | None = None,
    against: Deck | str | Path | None = None,
    jobs: int | None = None,
) -> dict[str, Any]:
    """What `cardforge playtest --json` prints."""
    from cardforge.jobs.playtest import playtest
    from cardforge.jobs.steps.matches import Request

    names = bots.split(",") if isinstance(bots, str) else bots
    request = Request(game, players, names, seed, rules or {}, None if against is None else _loaded(against))
    played = playtest(_loaded(deck), request, games=games, jobs=jobs)
    if played.interrupted:
        raise KeyboardInterrupt
    return played.as_json()


def print_deck(
    deck: Deck | str | Path,
    target: str | Path,
    *,
    paper: str = "letter",
    backs: str = "none",
    bleed: str = "0",
) -> list[Finding]:
    """Write the sheets to the file `target`, and give any warnings and notes."""
    from cardforge.jobs import print

    return print.print_deck(_loaded(deck), Path(target), paper=paper, backs=backs, bleed=bleed).findings


def build_deck(
    deck: Deck | str | Path,
    folder: str | Path,
    *,
    games: int | None = None,
    seed: int = 1,
    jobs: int | None = None,
    paper: str = "letter",
) -> list[Finding]:
    """Write cards.pdf, rulebook.pdf and playtest.html into `folder`, and give any warnings and notes."""
    from cardforge.jobs.build import GAMES, build

    return build(
        _loaded(deck), Path(folder), games=games or GAMES, seed=seed, jobs=jobs, paper=paper
    ).findings


def _loaded(deck: Deck | str | Path) -> Deck:
    return load_deck(deck) if isinstance(deck, str | Path) else deck
