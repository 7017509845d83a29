"""The player aid: a card for each game, in the largest letters that fit its two sides."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from cardforge.model.book import BREVITIES, GLOSSARY, Chapter
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, Place
from cardforge.model.look import is_markdown
from cardforge.model.sizes import CARD_SIZES, INCH, Size
from cardforge.render.cards.batches import LayoutNotes
from cardforge.render.cards.faces import Face
from cardforge.render.cards.parallel import chunked, gc_reduced
from cardforge.render.fonts import FONT_WORK
from cardforge.render.rulebook.book_html import Writer
from cardforge.render.rulebook.setting import PICTURES, budget, font_findings, ran_off, runner, too_costly
from cardforge.render.rulebook.shown_cards import usual_piece
from cardforge.render.templating.assets import Assets, LayoutInputs
from cardforge.render.templating.direction import mark_directions
from cardforge.render.templating.templates import over_budget
from cardforge.render.weasy.pango import require_pango
from cardforge.system.budget import OverBudgetError, begin
from cardforge.system.spool import Spool

if TYPE_CHECKING:
    from cardforge.render.weasy.pdf_renderer import PdfRenderer

#: In points. One side is used if it takes letters of `_COMFORTABLE`.
_LARGEST, _COMFORTABLE, _STEP = 8.5, 6.5, 0.25
_FEWEST_COPIES, _USUAL_COPIES, _MOST_COPIES = 2, 4, 12


@dataclass(frozen=True)
class Aid:
    front: Face
    back: Face | None
    copies: int


@dataclass(frozen=True)
class _Text:
    title: str
    #: Its HTML, and then any shorter forms of it.
    forms: list[str]
    copies: int
    place: Place | None


def make_aids(
    deck: Deck, games: Sequence[Chapter], draft: bool, prepare: Callable[[], object] | None = None
) -> tuple[list[Aid], list[Finding]]:
    """A new process runs `prepare` before it is sent the games' chapters."""
    size, run = _size(deck), runner(Assets(deck), prepare)
    try:
        texts, inputs, findings = run(_write, deck, games, size, draft)
    except OverBudgetError as over:
        raise over_budget(over, deck.source.path) from None
    if not texts:
        return [], findings
    with gc_reduced():
        require_pango()
        try:
            content, lengths, found = run(_set, deck, texts, inputs)
        except OverBudgetError as over:
            raise too_costly(over, inputs, "the player aid", deck.origin.of("aid")) from None
    pdf = Spool(content)
    faces = (Face(f"aid-{page}", pdf, page, size, 0, LayoutNotes()) for page in range(sum(lengths)))
    aids = [
        Aid(sides[0], sides[1] if sides[1:] else None, text.copies)
        for text, length in zip(texts, lengths, strict=True)
        for sides in chunked([next(faces) for _ in range(length)], 2)
    ]
    return aids, [*findings, *found]


def _size(deck: Deck) -> Size:
    """That of the deck's cards. Tokens and the very smallest cards have no room for rules."""
    piece = usual_piece(deck)
    return CARD_SIZES["poker"] if piece.token or min(piece.size) < 1.5 * INCH else piece.size


def _write(
    deck: Deck, games: Sequence[Chapter], size: Size, draft: bool
) -> tuple[list[_Text], LayoutInputs, list[Finding]]:
    assets = Assets(deck)
    writer = Writer(assets, games, size, draft)
    texts: list[_Text] = []
    written = [game.name for game in games if game.written]
    for at, entry in enumerate(deck.aid if deck.aid is not None else written or [GLOSSARY]):
        try:
            texts += _texts(deck, writer, at, entry)
        except CardforgeError as problem:
            assets.findings += problem.findings
    htmls, inputs = writer.finished([form for text in texts for form in text.forms], "aid.css")
    finished = iter(htmls)
    for text in texts:
        text.forms[:] = [next(finished) for _ in text.forms]
    return texts, inputs, assets.findings + assets.style_findings("".join(htmls))


def _texts(deck: Deck, writer: Writer, at: int, entry: str) -> Iterator[_Text]:
    def card(title: str, body: Markup | str, game: Chapter | None = None) -> str:
        return writer.filled("aid.html", {"title": title, "body": Markup(body), "game": game})

    def copies(players: int) -> int:
        return min(max(players, _FEWEST_COPIES), _MOST_COPIES)

    everyone = copies(max((game.most_players for game in writer.games.values()), default=_USUAL_COPIES))
    if is_markdown(entry):
        for section in writer.own_chapters(entry, f"heading-{at}", faces=False):
            assert section.source
            file, chapter = section.source
            yield _Text(chapter.names[0], [card(section.title, chapter.body)], everyone, Place(str(file)))
    elif game := writer.games.get(entry):
        template = game.aid or game.template
        forms = (card(game.title, writer.game_text(game, template, each), game) for each in BREVITIES)
        place = deck.origin.of("games", game.name)
        yield _Text(game.title, list(dict.fromkeys(forms)), copies(game.most_players), place)
    elif entry == GLOSSARY:
        for section in writer.glossary(list(writer.games.values())):
            yield _Text(
                "Keywords", [card("Keywords", section.body or "")], everyone, deck.origin.of("glossary")
            )


def _set(deck: Deck, texts: list[_Text], inputs: LayoutInputs) -> tuple[bytes, list[int], list[Finding]]:
    """A PDF of all their sides, and how many sides each has."""
    begin(FONT_WORK)
    require_pango()
    from cardforge.render.weasy.pdf_renderer import PdfRenderer
    from cardforge.render.weasy.text_fitting import off_the_page

    renderer, step = PdfRenderer(inputs, **PICTURES), budget(deck, inputs)
    documents, findings = [], []
    for text in texts:
        begin(step)
        documents.append(document := _fitted(deck, renderer, text))
        if cut_off := next(off_the_page(document.pages), None):
            findings.append(ran_off(renderer, cut_off, "the player aid", "choose a larger card_size"))
        if len(document.pages) > 2:
            findings.append(_too_long(text, len(document.pages)))
    pages = [page for document in documents for page in document.pages]
    rendered = renderer.write(documents[0].copy(pages), lambda page: None if page else begin(step))
    findings += [*renderer.take_findings(), *font_findings(deck, renderer, rendered, "the player aid")]
    return rendered.pdf, [len(document.pages) for document in documents], findings


def _fitted(deck: Deck, renderer: "PdfRenderer", text: _Text) -> Any:
    """The fullest form that fits one card. If none does, the shortest runs on to more cards."""
    from cardforge.render.weasy.elements import fragment
    from cardforge.render.weasy.text_fitting import SMALLEST_POINTS, off_the_page

    @cache
    def laid_out(html: str, points: float) -> Any:
        mark_directions(element := fragment(html, "aid"), deck.direction)
        element.set("style", f"font-size: {points}pt")
        return renderer.lay_out([element], text.title)

    def fits(html: str, points: float, sides: int) -> bool:
        pages = laid_out(html, points).pages
        return len(pages) <= sides and not any(off_the_page(pages))

    html = next((form for form in text.forms if fits(form, SMALLEST_POINTS, 2)), None)
    if html is None:
        return laid_out(text.forms[-1], SMALLEST_POINTS)
    sides, smallest = (1, _COMFORTABLE) if fits(html, _COMFORTABLE, 1) else (2, SMALLEST_POINTS)
    sizes = [smallest + _STEP * n for n in range(round((_LARGEST - smallest) / _STEP) + 1)]
    too_large = bisect_left(sizes, True, lo=1, key=lambda points: not fits(html, points, sides))
    return laid_out(html, sizes[too_large - 1])


def _too_long(text: _Text, sides: int) -> Finding:
    message = f"The player aid for {text.title} needs {(sides + 1) // 2} cards, even in the smallest letters."
    remedy = "for one card, write a shorter aid in a .md file listed under aid, or choose a larger card_size"
    return Finding("warning", "text-overflow", message, remedy, text.place)
