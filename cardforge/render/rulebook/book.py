"""The rulebook: its chapters gathered and laid out, with real cards among them."""

import io
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import call
from typing import Any

from pikepdf import Pdf

from cardforge.model import limits
from cardforge.model.book import Chapter
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, Place, refusal
from cardforge.model.results import Progress
from cardforge.model.sizes import Size
from cardforge.model.wording import listing
from cardforge.render.cards import layout_findings
from cardforge.render.cards.compose import Composer
from cardforge.render.cards.faces import lay_out_faces
from cardforge.render.cards.parallel import gc_reduced
from cardforge.render.fonts import FONT_WORK
from cardforge.render.rulebook.book_html import BookHtml, write_html
from cardforge.render.rulebook.shown_cards import embed, usual_cards, usual_piece
from cardforge.render.templating.assets import LayoutInputs
from cardforge.render.templating.direction import mark_directions
from cardforge.render.templating.templates import over_budget
from cardforge.render.weasy.pango import require_pango
from cardforge.system.budget import OverBudgetError, Step, begin, within_budget

#: What pictures are scaled down to, at the size that the book shows them.
_PICTURES = {"dpi": 240, "jpeg_quality": 80}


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
) -> Book:
    """A new process runs `prepare` before it is sent the games' chapters."""
    composer = Composer(deck, draft=draft)
    own = composer.assets.templates.any_own or any(
        name.lower().endswith(".md") for name in deck.rulebook or ()
    )
    run: Any = partial(within_budget, prepare=prepare) if own or composer.assets.icons else call
    try:
        written: BookHtml = run(write_html, deck, games, page, booklet, draft)
    except OverBudgetError as over:
        raise over_budget(over, deck.source.path) from None
    fronts = composer.faces([deck.cards[place] for place, _ in written.shown])
    faces = lay_out_faces(composer, fronts, composer.backs(usual_cards(deck)[:1]), progress)

    progress("Setting the rulebook", 0, 1)
    with gc_reduced():
        require_pango()
        on_cards = "".join(
            face.notes.missing + "".join(face.notes.borrowed.values()) for face in faces.fronts
        )
        try:
            content, found = run(_set, deck, written, booklet, on_cards)
        except OverBudgetError as over:
            pages = written.inputs.pages
            remedy = f"simplify {listing((file.name for file in pages), 'or')}"
            place = Place(str(pages[0])) if len(pages) == 1 else deck.origin.of("rulebook")
            raise refusal("limit", f"Setting the rulebook {over.problem}.", remedy, place) from None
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

    renderer = PdfRenderer(written.inputs, **_PICTURES)
    begin(step := _budget(deck, written.inputs))
    mark_directions(book := fragment(written.html, "book"), deck.direction)
    document = renderer.lay_out([book], deck.name)
    cut_off = next(off_the_page(document.pages), None)
    rendered = renderer.write(
        document.copy(_padded(document.pages)) if booklet else document,
        lambda page: None if page else begin(step),
    )

    findings = renderer.take_findings()
    if cut_off:
        message = f'Text in the rulebook runs off its page: "{cut_off[:44]}".'
        remedy = "make it narrower, or choose a larger --size"
        findings.append(Finding("error", "text-overflow", message, remedy, renderer.mention(cut_off[:20])))
    if missing := "".join(sorted(rendered.missing - set(on_cards))):
        findings.append(layout_findings.no_glyph(missing, "the rulebook", renderer.mention(missing[0])))
    families: dict[str, str] = {}
    for character, family in rendered.borrowed.items():
        if character not in on_cards:
            families[family] = families.get(family, "") + character
    return rendered.pdf, [*findings, *layout_findings.borrowed(families, "the rulebook", deck.origin.place)]


def _budget(deck: Deck, inputs: LayoutInputs) -> Step:
    """It grows with what the designer wrote, and not with what a loop makes of that."""
    typed = b"".join(file.read_bytes() for file in inputs.pages if os.path.isfile(file))
    pictures = len(inputs.art) + typed.count(b"<img")
    scale = 1 + len(deck.games) / 2 + len(deck.cards) / 200 + len(typed) / 100_000 + pictures / 10
    return Step(None, limits.DRAWING_SECONDS * scale, limits.DRAWING_BYTES * max(1, scale / 4))


def _padded(pages: list[Any]) -> list[Any]:
    """A booklet is set with three pages for notes. It keeps those that bring it to a multiple of four."""
    spare = [page for page in pages if any(name.startswith("notes-") for name in page.anchors)]
    surplus = len(pages) % 4
    if surplus <= len(spare):
        return [page for page in pages if page not in spare[len(spare) - surplus :]]
    # A designer's template has done away with the notes.
    from cardforge.render.weasy.pdf_renderer import blank_page

    return [*pages[:-1], *[blank_page(pages[-1])] * (4 - surplus), pages[-1]]
