"""export --for page: the deck's web page, with the players' rules in it, and the same as text."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from cardforge.jobs.steps.game_chapters import chapters, plugin_loader, unwritten
from cardforge.model import limits
from cardforge.model.book import Chapter
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.results import Progress
from cardforge.model.sizes import PAPERS
from cardforge.render.cards.pooled import PoolComposer
from cardforge.render.drawings.face_urls import ODD, SCHEME
from cardforge.render.exports.designs import Design
from cardforge.render.exports.web_html import WebHtml
from cardforge.render.exports.web_page import face_files, write_page
from cardforge.render.exports.web_pictures import FOLDER
from cardforge.render.exports.web_rules import WebRules, web_rules
from cardforge.render.names import file_stem
from cardforge.render.rulebook.book_html import write_html
from cardforge.render.rulebook.shown_cards import usual_cards
from cardforge.render.templating.assets import Assets
from cardforge.render.templating.templates import over_budget
from cardforge.sources.write.page_text import page_text
from cardforge.system.budget import OverBudgetError, Step, begin, within_budget


def export_page(
    folder: Path,
    composer: PoolComposer,
    designs: Sequence[Design],
    homes: Sequence[Assets],
    draft: bool,
    progress: Progress,
) -> list[Finding]:
    deck, games = composer.deck, chapters(composer.deck)
    files = face_files(designs)
    faces = {files[face.key]: face for design in designs for face in (design.front, design.back)}
    places = (place for place, card in enumerate(deck.cards) if card.copies)
    fronts = {place: files[design.front.key] for place, design in zip(places, designs, strict=True)}
    usual = usual_cards(deck)[0]
    back = next(files[design.back.key] for design in designs if design.card is usual)
    try:
        prepare = plugin_loader()
        rules, others = within_budget(_rules, deck, games, fronts, back, draft, prepare=prepare)
    except OverBudgetError as over:
        raise over_budget(over, deck.source.path) from None
    laid = composer.lay_out(composer.faces([deck.cards[place] for place in others]))
    faces |= zip(others.values(), laid.fronts, strict=True)
    name = f"{file_stem(deck.source.slug)}.txt"
    credits = (*(home.credits for home in deck.source.pool or (deck,)), composer.icon_credits)
    deck = deck.model_copy(update={"credits": "\n".join(filter(None, dict.fromkeys(credits)))})
    text = page_text(deck, [game.title for game in games], rules.paragraphs)
    # Without the byte order mark, a browser would misread accents where a server names no encoding.
    (folder / name).write_text(text, "utf-8-sig", "replace", newline="\n")
    found = write_page(folder, deck, designs, homes, faces, games, rules, name, progress)
    return [*unwritten(deck, games, deck.rulebook), *laid.findings, *rules.findings, *found]


def _rules(
    deck: Deck, games: Sequence[Chapter], fronts: Mapping[int, str], back: str, draft: bool
) -> tuple[WebRules, dict[int, str]]:
    """`fronts` has each design's picture by its place in the deck. So has the result, for any other card."""
    book = write_html(deck, games, PAPERS["letter"], False, draft, "players")
    others = {place: f"{FOLDER}/shown-{place}.webp" for place, _ in book.shown if place not in fronts}
    faces = {f"{SCHEME}Back": (back, "A card, face down")}
    for number, (place, _) in enumerate(book.shown):
        shown = fronts.get(place) or others[place], deck.cards[place].name
        faces |= {f"{SCHEME}{number}": shown, f"{SCHEME}{number}{ODD}": shown}
    assets = Assets(deck)
    assets.templates.pages |= dict.fromkeys(book.inputs.pages)
    begin(Step(None, limits.DRAWING_SECONDS + len(deck.cards) / 200))
    rules = web_rules(book.html, WebHtml(assets, book.inputs.art, faces))
    rules.findings[:0] = book.findings
    return rules, others
