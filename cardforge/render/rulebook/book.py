"""The rulebook: its chapters gathered and laid out, with real cards among them."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pikepdf import Pdf

from cardforge.model.book import Chapter, Edition
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.results import Progress
from cardforge.model.sizes import Size
from cardforge.render.cards.parallel import gc_reduced
from cardforge.render.cards.pooled import PoolComposer
from cardforge.render.fonts import FONT_WORK
from cardforge.render.rulebook.book_html import BookHtml, write_html
from cardforge.render.rulebook.setting import PICTURES, budget, font_findings, ran_off, runner, too_costly
from cardforge.render.rulebook.shown_cards import embed, usual_cards, usual_piece
from cardforge.render.templating.assets import Assets
from cardforge.render.templating.direction import mark_directions
from cardforge.render.templating.templates import over_budget
from cardforge.render.weasy.pango import require_pango
from cardforge.system.budget import OverBudgetError, begin


@dataclass(frozen=True)
class Book:
    pdf: Pdf
    findings: list[Finding]


def make_book(
    deck: Deck,
    games: Sequence[Chapter],
    page: Size,
    *,
    booklet: bool,
    draft: bool,
    progress: Progress,
    prepare: Callable[[], object] | None = None,
    edition: Edition = "players",
) -> Book:
    """A new process runs `prepare` before it is sent the games' chapters."""
    composer = PoolComposer(deck, draft=draft)
    run = runner(Assets(deck), prepare)
    try:
        written: BookHtml = run(write_html, deck, games, page, booklet, draft, edition)
    except OverBudgetError as over:
        raise over_budget(over, deck.source.path) from None
    fronts = composer.faces([deck.cards[place] for place, _ in written.shown])
    faces = composer.lay_out(fronts, composer.backs(usual_cards(deck)[:1]), progress)

    progress("Setting the rulebook", 0, 1)
    with gc_reduced():
        require_pango()
        on_cards = "".join(
            face.notes.missing + "".join(face.notes.borrowed.values()) for face in faces.fronts
        )
        try:
            content, found = run(_set, deck, written, booklet, on_cards)
        except OverBudgetError as over:
            raise too_costly(over, written.inputs, "the rulebook", deck.origin.of("rulebook")) from None
    pdf = Pdf.open(io.BytesIO(content))
    embed(pdf, faces, [times for _, times in written.shown], usual_piece(deck).size)
    progress("Setting the rulebook", 1, 1)
    return Book(pdf, list(dict.fromkeys([*faces.findings, *written.findings, *found])))


def _set(deck: Deck, written: BookHtml, booklet: bool, on_cards: str) -> tuple[bytes, list[Finding]]:
    """`on_cards` has the characters whose lack has already been reported."""
    begin(FONT_WORK)
    require_pango()
    from cardforge.render.weasy.elements import fragment
    from cardforge.render.weasy.pdf_renderer import PdfRenderer
    from cardforge.render.weasy.text_fitting import off_the_page

    renderer = PdfRenderer(written.inputs, **PICTURES)
    begin(step := budget(deck, written.inputs))
    mark_directions(book := fragment(written.html, "book"), deck.direction)
    document = renderer.lay_out([book], deck.name)
    cut_off = next(off_the_page(document.pages), None)
    rendered = renderer.write(
        document.copy(_padded(document.pages)) if booklet else document,
        lambda page: None if page else begin(step),
    )

    findings = renderer.take_findings()
    if cut_off:
        findings.append(ran_off(renderer, cut_off, "the rulebook", "choose a larger --size"))
    return rendered.pdf, [*findings, *font_findings(deck, renderer, rendered, "the rulebook", on_cards)]


def _padded(pages: list[Any]) -> list[Any]:
    """A booklet is set with three pages for notes. It keeps those that bring it to a multiple of four."""
    spare = [page for page in pages if any(name.startswith("notes-") for name in page.anchors)]
    surplus = len(pages) % 4
    if surplus <= len(spare):
        return [page for page in pages if page not in spare[len(spare) - surplus :]]
    # A designer's template has done away with the notes.
    from cardforge.render.weasy.pdf_renderer import blank_page

    return [*pages[:-1], *[blank_page(pages[-1])] * (4 - surplus), pages[-1]]
