"""The rulebook: its chapters gathered and laid out, with real cards among them."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from markupsafe import Markup
from pikepdf import Pdf

from cardforge.model.book import Chapter
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding
from cardforge.model.results import Progress
from cardforge.model.sizes import Size
from cardforge.model.wording import count, listing, suggestion
from cardforge.render.cards import layout_findings
from cardforge.render.cards.arrangement import label
from cardforge.render.cards.compose import Composer
from cardforge.render.cards.faces import lay_out_faces
from cardforge.render.cards.parallel import gc_reduced
from cardforge.render.drawings.urls import DrawingContext, address
from cardforge.render.rulebook.links import Links
from cardforge.render.rulebook.markdown_chapters import MarkdownChapter, markdown_chapters
from cardforge.render.rulebook.shown_cards import ShownCards
from cardforge.render.templating import markup
from cardforge.render.templating.templates import BUNDLED
from cardforge.render.theme import livery_numbers
from cardforge.render.weasy.pango import require_pango
from cardforge.system.bundled import TEMPLATES

CARD_LIST = "cards"


@dataclass(frozen=True)
class Book:
    pdf: Pdf
    findings: list[Finding]


@dataclass(frozen=True)
class Section:
    """A game's chapter, a designer's, or with neither `game` nor `body` the card list."""

    title: str
    body: Markup | None = None
    game: Chapter | None = None
    #: For a designer's chapter, its file and what was read there.
    source: tuple[Path, MarkdownChapter] | None = None


@dataclass(frozen=True)
class Group:
    """The deck's designs of one type."""

    title: str
    livery: int
    cards: list[Card]


def make_book(
    deck: Deck, games: Sequence[Chapter], page: Size, *, booklet: bool, draft: bool, progress: Progress
) -> Book:
    composer, shown = Composer(deck, draft=draft), ShownCards(deck)
    assets = composer.assets
    measures = {"width": page.width, "height": page.height, "card_size": composer.size, "booklet": booklet}
    html = _Writer(composer, shown, games, page, measures).html()
    faces = lay_out_faces(composer, composer.faces(shown.cards), back=True, progress=progress)

    progress("Setting the rulebook", 0, 1)
    with gc_reduced():
        require_pango()
        from cardforge.render.weasy.elements import fragment
        from cardforge.render.weasy.pdf_renderer import PdfRenderer
        from cardforge.render.weasy.text_fitting import off_the_page

        sheets = assets.stylesheets(
            "rulebook.css", {**measures, "livery": assets.theme.livery(0), "drawing": _drawing}
        )
        renderer = PdfRenderer(assets.layout_inputs(DrawingContext(assets.theme), sheets, [html]))
        document = renderer.lay_out([fragment(html, "book")], deck.name)
        cut_off = next(off_the_page(document.pages), None)
        rendered = renderer.write(document.copy(_padded(document.pages)) if booklet else document)
    pdf = Pdf.open(io.BytesIO(rendered.pdf))
    shown.embed(pdf, faces)
    progress("Setting the rulebook", 1, 1)

    findings = [*faces.findings, *assets.findings, *renderer.take_findings()]
    if cut_off:
        message = f'Text in the rulebook runs off its page: "{cut_off[:44]}".'
        remedy = "make it narrower, or choose a larger --size"
        findings.append(Finding("error", "text-overflow", message, remedy, renderer.mention(cut_off[:20])))
    on_cards = "".join(face.notes.missing + "".join(face.notes.borrowed.values()) for face in faces.fronts)
    if missing := "".join(sorted(rendered.missing - set(on_cards))):
        findings.append(layout_findings.no_glyph(missing, "the rulebook", renderer.mention(missing[0])))
    families: dict[str, str] = {}
    for character, family in rendered.borrowed.items():
        if character not in on_cards:
            families[family] = families.get(family, "") + character
    findings += layout_findings.borrowed(families, "the rulebook", deck.origin.place)
    return Book(pdf, list(dict.fromkeys(findings)))


def _drawing(what: str, livery: int = 0) -> str:
    return address(what, livery)


def _padded(pages: list[Any]) -> list[Any]:
    """A booklet is set with three pages for notes. It keeps those that bring it to a multiple of four."""
    spare = [page for page in pages if any(name.startswith("notes-") for name in page.anchors)]
    surplus = len(pages) % 4
    if surplus <= len(spare):
        return [page for page in pages if page not in spare[len(spare) - surplus :]]
    # A designer's template has done away with the notes.
    from cardforge.render.weasy.pdf_renderer import blank_page

    return [*pages[:-1], *[blank_page(pages[-1])] * (4 - surplus), pages[-1]]


class _Writer:
    def __init__(
        self,
        composer: Composer,
        shown: ShownCards,
        games: Sequence[Chapter],
        page: Size,
        measures: Mapping[str, Any],
    ) -> None:
        self._deck, self._studio, self._draft = composer.deck, composer.assets, composer.draft
        self._games, self._page = {game.name: game for game in games}, page
        self._values: dict[str, Any] = {
            **measures,
            "deck": self._deck,
            "theme": self._studio.theme,
            "face": shown.face,
            "drawing": _drawing,
            "rich": markup.rich,
            "icon": markup.icon,
            "solids": markup.solids,
            "label": label,
            "count": count,
            "listing": listing,
        }
        self._values["parts"] = self._or_bundled(
            lambda name: self._studio.templates.module(name, self._values), "parts.html"
        )

    def html(self) -> str:
        entries = self._deck.rulebook if self._deck.rulebook is not None else (*self._games, CARD_LIST)
        sections = self._linked(
            [each for at, entry in enumerate(entries) for each in self._sections(at, entry)]
        )
        games = [section.game for section in sections if section.game]
        values = {**self._values, "sections": sections, "games": games, "groups": _groups(self._deck)}
        return str(
            self._or_bundled(lambda name: self._studio.templates.render(name, values), "rulebook.html")
        )

    def _or_bundled(self, use: Any, name: str) -> Any:
        """Where the deck's own template fails, note why and go on with ours, to find every other fault."""
        try:
            return use(name)
        except CardforgeError as problem:
            self._studio.findings += problem.findings
            return use(BUNDLED + name)

    def _linked(self, sections: list[Section]) -> list[Section]:
        links = Links(self._studio)
        for number, section in enumerate(sections, 1):
            if section.source:
                file, read = section.source
                links.add(file, [*read.names, ""], f"section-{number}")
                for names, anchor in read.places:
                    links.add(file, names, anchor)
            else:
                links.add(
                    None,
                    [section.title, section.game.name if section.game else CARD_LIST],
                    f"section-{number}",
                )
        if self._deck.designs:
            links.add(None, ["components"], "components")
        if self._deck.credits or self._deck.copyright:
            links.add(None, ["credits"], "credits")
        return [
            replace(each, body=Markup(links.resolved(each.source[0], each.source[1].body)))
            if each.source
            else each
            for each in sections
        ]

    def _sections(self, at: int, entry: str) -> list[Section]:
        try:
            if entry.lower().endswith(".md"):
                return self._own_chapters(entry, f"heading-{at}")
            if entry in self._games:
                return [self._game_chapter(self._games[entry])]
        except CardforgeError as problem:
            self._studio.findings += problem.findings
            return []
        if entry == CARD_LIST:
            return [Section("The cards")] if self._deck.designs else []
        remedy = suggestion(entry, [*self._games, CARD_LIST, "the name of a .md file"])
        message = f'The rulebook has no chapter "{entry}".'
        self._studio.findings.append(
            Finding("error", "unknown-chapter", message, remedy, self._deck.origin.of("rulebook", at))
        )
        return []

    def _game_chapter(self, game: Chapter) -> Section:
        templates = self._studio.templates
        values = {**self._values, **game.values}
        name = f"games/{game.template.name}"
        if templates.own(name) or game.template == TEMPLATES / name:
            body = templates.render(name, values)
        else:
            body = templates.render_file(game.template, values, trusted=True)
        return Section(game.title, Markup(body), game)

    def _own_chapters(self, name: str, key: str) -> list[Section]:
        parts = self._values["parts"]
        rules = {**self._deck.games, **{game.name: dict(game.rules) for game in self._games.values()}}

        def cards(*names: Any) -> Markup:
            """On one line, or Markdown would take the indented HTML for code."""
            listed = names[0] if len(names) == 1 and isinstance(names[0], list | tuple) else names
            return Markup(" ".join(str(parts.cards(listed)).split()))

        values = {**self._values, "rules": rules, "card": cards, "cards": cards}
        file = self._deck.source.folder / name
        chapters = markdown_chapters(self._studio, file, values, self._page, self._draft, key)
        return [Section(each.title, source=(file, each)) for each in chapters]


def _groups(deck: Deck) -> list[Group]:
    liveries = livery_numbers(deck)
    by_type: dict[str | None, list[Card]] = {kind: [] for kind in liveries}
    for card in deck.designs:
        by_type[card.type].append(card)
    return [Group(label(kind or "cards"), liveries[kind], cards) for kind, cards in by_type.items() if cards]
