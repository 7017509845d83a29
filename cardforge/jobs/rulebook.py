"""rulebook: the deck's games, cards and the designer's own chapters, as a book."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from cardforge.games import registry
from cardforge.jobs.steps.game_chapters import chapters
from cardforge.jobs.steps.printing import (
    Printed,
    check_pdf_target,
    check_printable,
    distinct_or_raise,
    own_files,
    paper_size,
    size_option,
)
from cardforge.model.book import Chapter
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, misuse
from cardforge.model.results import Progress, no_progress
from cardforge.model.sizes import BOOKLET_SIDES, BOOKLET_SIZES, PAPERS
from cardforge.render.cards import pdf_forms
from cardforge.render.rulebook.book import make_book
from cardforge.system import atomic


def write_rulebook(
    deck: Deck,
    target: Path,
    *,
    paper: str = "letter",
    size: str | None = None,
    draft: bool = False,
    force: bool = False,
    progress: Progress = no_progress,
) -> Printed:
    """With `size` it is a booklet, of a multiple of four pages. `force` is as for `print_deck`."""
    if size and (named := size.strip().lower()) in PAPERS:
        message = f'--size is for a booklet, and "{size}" is a size of paper.'
        raise misuse("bad-option", message, f"use --paper {named}")
    page = size_option("--size", size, BOOKLET_SIZES, BOOKLET_SIDES) if size else paper_size(paper)
    atomic.refuse_overwriting_sources(target, own_files(deck))
    check_pdf_target(target)
    findings = check_printable(deck) if deck.cards else list(deck.source.findings)
    games: list[Chapter] = []
    try:
        games = chapters(deck)
    except CardforgeError as problem:
        findings += problem.findings
    book = make_book(
        deck,
        games,
        page,
        booklet=bool(size),
        draft=draft,
        progress=progress,
        prepare=partial(_load_plugins, registry.loaded_files()),
    )
    with book.pdf as pdf:
        findings = distinct_or_raise([*findings, *book.findings], force)
        with atomic.replacing(target) as staged:
            pdf_forms.save(pdf, staged)
        return Printed(target, len(pdf.pages), deck.size, findings)


def _load_plugins(files: Mapping[str, bytes]) -> None:
    """A plugin's chapter may hold values of its own classes."""
    for path, source in files.items():
        registry.load_source(path, source)
