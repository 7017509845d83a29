"""The rulebook's chapters, gathered and filled in as one HTML text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardforge.model import limits
from cardforge.model.book import CARD_LIST, GLOSSARY, Chapter, Edition
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding
from cardforge.model.layouts.components import Piece, contents_in_words, layout_of, piece_of, pieces
from cardforge.model.look import ORNATE, is_markdown
from cardforge.model.sizes import Size
from cardforge.model.wording import count, listing, suggestion, version_words
from cardforge.render.drawings.urls import DrawingContext, address
from cardforge.render.rulebook.abilities import AbilityIndex
from cardforge.render.rulebook.glossary import glossary
from cardforge.render.rulebook.links import Links, slug
from cardforge.render.rulebook.list_rules import list_rules_in_words
from cardforge.render.rulebook.markdown_chapters import MarkdownChapter, markdown_chapters
from cardforge.render.rulebook.shown_cards import ShownCards, usual_piece
from cardforge.render.template_errors import UnknownError
from cardforge.render.templating import markup
from cardforge.render.templating.assets import Assets, LayoutInputs
from cardforge.render.templating.templates import BUNDLED, Filling
from cardforge.render.theme import livery_numbers
from cardforge.system.budget import Step, begin
from cardforge.system.bundled import TEMPLATES

_GLOSSARY_TITLE = "Glossary"


@dataclass(frozen=True)
class Section:
    """A game's chapter, a designer's, the glossary, or with neither `game` nor `body` the card list."""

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


def write_html(
    deck: Deck, games: Sequence[Chapter], page: Size, booklet: bool, draft: bool, edition: Edition = "players"
) -> BookHtml:
    assets = Assets(deck)
    if assets.icon_credits:
        credits = "\n".join(filter(None, (deck.credits, assets.icon_credits)))
        assets.deck = deck = deck.model_copy(update={"credits": credits})
    writer = Writer(assets, games, page, draft, booklet=booklet, edition=edition)
    [html], inputs = writer.finished([writer.book()], "rulebook.css")
    return BookHtml(html, writer.shown.counted(), inputs, assets.findings + assets.style_findings(html))


def _drawing(what: str, livery: int = 0) -> str:
    return address(what, livery)


class Writer:
    def __init__(
        self,
        assets: Assets,
        games: Sequence[Chapter],
        page: Size,
        draft: bool,
        *,
        booklet: bool = False,
        edition: Edition = "players",
    ) -> None:
        self._deck, self._assets, self._draft, self._page = assets.deck, assets, draft, page
        if edition == "players":
            # Done here, so that it also holds for a deck's own copy of rulebook.html.
            games = [replace(game, options=replace(game.options, rows=())) for game in games]
        self.games, self.shown = {game.name: game for game in games}, ShownCards(self._deck)
        self._measures = {
            "width": page.width,
            "height": page.height,
            "card_size": usual_piece(self._deck).size,
            "booklet": booklet,
            "designer": edition == "designer",
            "version": version_words(self._deck.version),
        }
        self._values: dict[str, Any] = {
            **self._measures,
            "deck": self._deck,
            "theme": self._assets.theme,
            "face": self.shown.face,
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

    def finished(self, htmls: Sequence[str], stylesheet: str) -> tuple[list[str], LayoutInputs]:
        """The texts with the deck's own icons in them, and all else that setting them needs."""
        assets = self._assets
        htmls = [markup.icons_in_page(html, assets.icons) for html in htmls]
        assets.note_icons("".join(htmls))
        marks = (
            "Designer’s edition" if self._measures["designer"] else "",
            version_words(self._deck.version),
        )
        footer = " · ".join(filter(None, marks))
        values = {**self._measures, "livery": assets.theme.livery(0), "drawing": _drawing}
        # Each character is escaped, since the version is the deck's text and this lies in a CSS string.
        values["footer"] = "".join(f"\\{ord(each):06x}" for each in footer)
        sheets = assets.stylesheets(stylesheet, values)
        return htmls, assets.layout_inputs(DrawingContext(assets.theme), sheets, [*htmls, footer])

    def book(self) -> str:
        entries = self._deck.rulebook if self._deck.rulebook is not None else (*self.games, CARD_LIST)
        sections = [each for at, entry in enumerate(entries) for each in self._sections(at, entry)]
        if not any(slug(section.title) == slug(_GLOSSARY_TITLE) for section in sections):
            at = len(sections) - bool(sections and sections[-1].body is None)
            sections[at:at] = self.glossary([section.game for section in sections if section.game])
        sections = self._linked(sections)
        games = [section.game for section in sections if section.game]
        values: dict[str, Any] = {"sections": sections, "games": games, "groups": _groups(self._deck)}
        deck = self._deck
        values["abilities"] = AbilityIndex(deck, list(self.games.values()))
        values["list_rules"] = list(list_rules_in_words(deck))
        values["contents"] = contents_in_words((piece_of(deck, card), card.copies) for card in deck.designs)
        values["ornate"] = [
            card for card in deck.designs if layout_of(deck, card, piece_of(deck, card)) == ORNATE
        ]
        return self.filled("rulebook.html", values)

    def filled(self, name: str, values: Mapping[str, Any]) -> str:
        values = {**self._values, **values}
        return str(self._or_bundled(lambda name: self._assets.templates.render_here(name, values), name))

    def glossary(self, games: Sequence[Chapter]) -> list[Section]:
        """None, if there are no keywords."""
        entries, findings = glossary(self._deck, games)
        for finding in findings:
            self._assets.add(finding)
        if not entries:
            return []
        return [Section(_GLOSSARY_TITLE, Markup(self.filled("glossary.html", {"entries": entries})))]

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
                name = section.game.name if section.game else GLOSSARY if section.body else CARD_LIST
                links.add(None, [section.title, name], f"section-{number}")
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
            if is_markdown(entry):
                return self.own_chapters(entry, f"heading-{at}")
            if game := self.games.get(entry):
                return [Section(game.title, self.game_text(game, game.template), game)]
        except CardforgeError as problem:
            self._assets.findings += problem.findings
            return []
        if entry == CARD_LIST:
            return [Section("The cards")] if self._deck.designs else []
        if entry == GLOSSARY:
            return self.glossary(list(self.games.values()))
        remedy = suggestion(entry, [*self.games, GLOSSARY, CARD_LIST, "the name of a .md file"])
        message = f'The rulebook has no chapter "{entry}".'
        self._assets.findings.append(
            Finding("error", "unknown-chapter", message, remedy, self._deck.origin.of("rulebook", at))
        )
        return []

    def game_text(self, game: Chapter, template: Path, brevity: int | None = None) -> Markup:
        """For a player aid `brevity` counts up from 0, and the template may then leave more out."""
        templates = self._assets.templates
        values = {**self._values, "brevity": brevity, **game.values}
        name = f"games/{template.name}"
        self._begin(templates.own(name) or templates.own("parts.html"))
        if templates.own(name) or template == TEMPLATES / name:
            return Markup(templates.render_here(name, values))
        return Markup(templates.render_file(template, values, trusted=True))

    def own_chapters(self, name: str, key: str, faces: bool = True) -> list[Section]:
        parts = self._values["parts"]
        rules = {**self._deck.games, **{game.name: dict(game.rules) for game in self.games.values()}}

        def cards(*names: Any) -> Markup:
            """On one line, or Markdown would take the indented HTML for code."""
            if not faces:
                raise UnknownError(
                    "A player aid has no room to show a card.", "give the card's name in words"
                )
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
