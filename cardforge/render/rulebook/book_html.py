"""The rulebook's chapters, gathered and filled in as one HTML text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardforge.model import limits
from cardforge.model.book import Chapter
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding
from cardforge.model.layouts.components import Piece, layout_of, piece_of, pieces
from cardforge.model.look import ORNATE
from cardforge.model.sizes import Size
from cardforge.model.wording import count, listing, suggestion
from cardforge.render.drawings.urls import DrawingContext, address
from cardforge.render.rulebook.links import Links
from cardforge.render.rulebook.markdown_chapters import MarkdownChapter, markdown_chapters
from cardforge.render.rulebook.shown_cards import ShownCards, usual_piece
from cardforge.render.templating import markup
from cardforge.render.templating.assets import Assets, LayoutInputs
from cardforge.render.templating.templates import BUNDLED, Filling
from cardforge.render.theme import livery_numbers
from cardforge.system.budget import Step, begin
from cardforge.system.bundled import TEMPLATES

CARD_LIST = "cards"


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
    """The deck's designs of one component, or of one type."""

    title: str
    livery: int
    cards: list[Card]
    #: Its size in words, in a game of several components.
    size: str = ""
    token: bool = False


@dataclass(frozen=True)
class BookHtml:
    html: str
    #: For each card that it shows, its place in the deck's cards and how often it is shown.
    shown: list[tuple[int, int]]
    inputs: LayoutInputs
    findings: list[Finding]


def write_html(deck: Deck, games: Sequence[Chapter], page: Size, booklet: bool, draft: bool) -> BookHtml:
    assets = Assets(deck)
    if assets.icon_credits:
        credits = "\n".join(filter(None, (deck.credits, assets.icon_credits)))
        assets.deck = deck = deck.model_copy(update={"credits": credits})
    shown = ShownCards(deck)
    measures = {
        "width": page.width,
        "height": page.height,
        "card_size": usual_piece(deck).size,
        "booklet": booklet,
    }
    html = _Writer(assets, shown, games, page, measures, draft).html()
    assets.note_icons(html := markup.icons_in_page(html, assets.icons))
    values = {**measures, "livery": assets.theme.livery(0), "drawing": _drawing}
    inputs = assets.layout_inputs(
        DrawingContext(assets.theme), assets.stylesheets("rulebook.css", values), [html]
    )
    return BookHtml(html, shown.counted(), inputs, assets.findings + assets.style_findings(html))


def _drawing(what: str, livery: int = 0) -> str:
    return address(what, livery)


class _Writer:
    def __init__(
        self,
        assets: Assets,
        shown: ShownCards,
        games: Sequence[Chapter],
        page: Size,
        measures: Mapping[str, Any],
        draft: bool,
    ) -> None:
        self._deck, self._assets, self._draft = assets.deck, assets, draft
        self._games, self._page = {game.name: game for game in games}, page
        self._values: dict[str, Any] = {
            **measures,
            "deck": self._deck,
            "theme": self._assets.theme,
            "face": shown.face,
            "drawing": _drawing,
            "rich": partial(markup.rich, icons=assets.icons),
            "icon": partial(markup.icon, icons=assets.icons),
            "solids": markup.solids,
            "label": self._deck.label,
            "count": count,
            "listing": listing,
        }
        self._values["parts"] = self._or_bundled(
            lambda name: self._assets.templates.module(name, self._values), "parts.html"
        )

    def html(self) -> str:
        entries = self._deck.rulebook if self._deck.rulebook is not None else (*self._games, CARD_LIST)
        sections = self._linked(
            [each for at, entry in enumerate(entries) for each in self._sections(at, entry)]
        )
        games = [section.game for section in sections if section.game]
        values = {**self._values, "sections": sections, "games": games, "groups": _groups(self._deck)}
        deck = self._deck
        counts = Counter[str]()
        for piece, cards in sorted(pieces(deck).items(), key=lambda entry: entry[0].token):
            counts["token" if piece.token else "card"] += sum(card.copies for card in cards)
        values["contents"] = listing(count(number, noun) for noun, number in counts.items())
        values["ornate"] = [
            card for card in deck.designs if layout_of(deck, card, piece_of(deck, card)) == ORNATE
        ]
        return str(
            self._or_bundled(lambda name: self._assets.templates.render_here(name, values), "rulebook.html")
        )

    def _begin(self, file: Path | None) -> None:
        begin(Step(Filling(file), limits.DRAWING_SECONDS + len(self._deck.cards) / 500))

    def _or_bundled(self, use: Any, name: str) -> Any:
        """Where the deck's own template fails, note why and go on with ours, to find every other fault."""
        self._begin(self._assets.templates.own(name))
        try:
            return use(name)
        except CardforgeError as problem:
            self._assets.findings += problem.findings
            return use(BUNDLED + name)

    def _linked(self, sections: list[Section]) -> list[Section]:
        links = Links(self._assets)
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
            self._assets.findings += problem.findings
            return []
        if entry == CARD_LIST:
            return [Section("The cards")] if self._deck.designs else []
        remedy = suggestion(entry, [*self._games, CARD_LIST, "the name of a .md file"])
        message = f'The rulebook has no chapter "{entry}".'
        self._assets.findings.append(
            Finding("error", "unknown-chapter", message, remedy, self._deck.origin.of("rulebook", at))
        )
        return []

    def _game_chapter(self, game: Chapter) -> Section:
        templates = self._assets.templates
        values = {**self._values, **game.values}
        name = f"games/{game.template.name}"
        self._begin(templates.own(name) or templates.own("parts.html"))
        if templates.own(name) or game.template == TEMPLATES / name:
            body = templates.render_here(name, values)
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
        self._begin(file)
        chapters = markdown_chapters(self._assets, file, values, self._page, self._draft, key)
        return [Section(each.title, source=(file, each)) for each in chapters]


def _groups(deck: Deck) -> list[Group]:
    liveries = livery_numbers(deck)
    groups = []
    for piece, cards in pieces(deck).items():
        measured = _measured(piece) if deck.components else ""
        by_type = {kind: [card for card in cards if card.type == kind] for kind in liveries}
        if piece.name:
            groups.append(Group(piece.name, liveries[cards[0].type], cards, measured, piece.token))
        else:
            groups += [
                Group(deck.label(kind or "cards"), liveries[kind], held, measured, piece.token)
                for kind, held in by_type.items()
                if held
            ]
    return groups


def _measured(piece: Piece) -> str:
    return {"circle": "round, ", "hexagon": "hexagonal, "}.get(piece.shape, "") + str(piece.size)
