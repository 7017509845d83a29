"""rulebook: the deck's games, cards and the designer's own chapters, as a book; and the player aid."""

from dataclasses import dataclass
from pathlib import Path

from cardforge.jobs.steps.game_chapters import chapters, plugin_loader, unwritten
from cardforge.jobs.steps.printing import (
    Printed,
    check_pdf_target,
    check_printable,
    distinct_or_raise,
    own_files,
    paper_size,
    size_option,
)
from cardforge.lint.chapters import check_chapters
from cardforge.model.book import Chapter, Edition
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, misuse
from cardforge.model.results import Progress, no_progress
from cardforge.model.sizes import BOOKLET_SIDES, BOOKLET_SIZES, PAPERS
from cardforge.render.cards import pdf_forms
from cardforge.render.cards.faces import Face
from cardforge.render.rulebook.aid import make_aids
from cardforge.render.rulebook.book import make_book
from cardforge.render.sheets.grid import Backs, plan
from cardforge.render.sheets.impose import Run, ask_for_true_size, impose
from cardforge.system import atomic


@dataclass(frozen=True)
class PrintedAid(Printed):
    #: How its backs are printed: "none" if every card has one side.
    backs: Backs = "none"


def write_rulebook(
    deck: Deck,
    target: Path,
    *,
    paper: str = "letter",
    size: str | None = None,
    edition: Edition = "players",
    draft: bool = False,
    force: bool = False,
    progress: Progress = no_progress,
) -> Printed:
    """With `size` it is a booklet, of a multiple of four pages. `force` is as for `print_deck`."""
    if size and (named := size.strip().lower()) in PAPERS:
        message = f'--size is for a booklet, and "{size}" is a size of paper.'
        raise misuse("bad-option", message, f"use --paper {named}")
    page = size_option("--size", size, BOOKLET_SIZES, BOOKLET_SIDES) if size else paper_size(paper)
    games, findings = _checked(deck, target)
    book = make_book(
        deck,
        games,
        page,
        booklet=bool(size),
        draft=draft,
        progress=progress,
        prepare=plugin_loader(),
        edition=edition,
    )
    with book.pdf as pdf:
        findings = distinct_or_raise(
            [*findings, *unwritten(deck, games, deck.rulebook), *book.findings], force
        )
        with atomic.replacing(target) as staged:
            pdf_forms.save(pdf, staged)
        return Printed(target, len(pdf.pages), deck.size, findings)


def write_aid(
    deck: Deck,
    target: Path,
    *,
    paper: str = "letter",
    backs: Backs = "long-edge",
    draft: bool = False,
    force: bool = False,
    progress: Progress = no_progress,
) -> PrintedAid:
    """Sheets with each game's card for each of its players. A deck with nothing for an aid gets no pages."""
    page = paper_size(paper)
    games, findings = _checked(deck, target)
    progress("Setting the player aid", 0, 1)
    aids, found = make_aids(deck, games, draft, plugin_loader())
    progress("Setting the player aid", 1, 1)
    findings = distinct_or_raise(
        [*findings, *check_chapters(deck), *unwritten(deck, games, deck.aid), *found], force
    )
    if not aids:
        return PrintedAid(target, 0, 0, findings)
    sides: Backs = backs if any(aid.back for aid in aids) else "none"
    copies: list[tuple[Face, Face | None]] = []
    for aid in aids:
        if sides == "none":
            copies += [(side, None) for side in (aid.front, aid.back) if side] * aid.copies
        else:
            # Beside cards with two sides, one with a single side has it twice.
            copies += [(aid.front, aid.back or aid.front)] * aid.copies
    grid = plan(page, aids[0].front.size, 0, sides)
    with impose([Run(grid, copies)]) as pdf:
        ask_for_true_size(pdf, f"{deck.name}: player aid", sides)
        with atomic.replacing(target) as staged:
            pdf_forms.save(pdf, staged)
        pages = int(pdf.Root.Pages.Count)
    return PrintedAid(target, pages, len(copies), findings, landscape=grid.landscape, backs=sides)


def _checked(deck: Deck, target: Path) -> tuple[list[Chapter], list[Finding]]:
    """The games' chapters, and what is wrong with the deck. Raises if `target` may not be written."""
    atomic.refuse_overwriting_sources(target, own_files(deck))
    check_pdf_target(target)
    findings = check_printable(deck) if deck.cards else list(deck.source.findings)
    try:
        games = chapters(deck)
    except CardforgeError as problem:
        return [], [*findings, *problem.findings]
    return games, findings
