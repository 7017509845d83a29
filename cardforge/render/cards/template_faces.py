"""The faces of one size that are Jinja templates: the default card, a deck's own, and picture backs."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from cardforge.model import sizes
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.dice import Dice
from cardforge.model.findings import CardforgeError, Place
from cardforge.model.layouts.automatic import version_mark
from cardforge.model.layouts.components import BackOf, Piece
from cardforge.model.sizes import STANDARD_BLEED
from cardforge.render.art import SCHEME
from cardforge.render.cards.arrangement import Arranger
from cardforge.render.cards.face_html import FaceHtml
from cardforge.render.color import Color
from cardforge.render.drawings.urls import DrawingContext, address
from cardforge.render.names import plain_words
from cardforge.render.templating import markup
from cardforge.render.templating.assets import Assets, LayoutInputs, locate
from cardforge.render.templating.direction import line_direction
from cardforge.render.templating.templates import BUNDLED
from cardforge.render.theme import livery_numbers
from cardforge.system.cache import fingerprint
from cardforge.system.icons.library import IconLibrary
from cardforge.system.layouts import picture_of_back
from cardforge.system.picture_names import PictureFinder
from cardforge.system.pictures import ArtError

_TO_THE_BLEED = re.compile(
    r"""<img(?=[^<>]*\sclass=["']?(?:[\w -]* )?(?:bleed|ground)(?![\w-]))[^<>]*\ssrc=["']?([^"'<>]+)"""
)


class TemplateFaces:
    def __init__(
        self, assets: Assets, piece: Piece, bleed: float, draft: bool, by_type: Mapping[str | None, str]
    ) -> None:
        self.deck, self.assets, self.draft = (deck := assets.deck), assets, draft
        self.findings = assets.findings
        self._piece, self.size, self.bleed, self._templates = piece, piece.size, bleed, by_type
        # One picture may be prepared for several sizes of card, and each needs an address.
        self._use = "" if self.size == sizes.size(deck.card_size) else "{:.0f}x{:.0f}".format(*self.size)
        poker = sizes.CARD_SIZES["poker"]
        self.scale = max(0.78, min(self.size.width / poker.width, self.size.height / poker.height))
        self.context = DrawingContext(self.assets.theme, self.scale, self.bleed)
        self._finder = PictureFinder(deck.source)
        self._numbers = livery_numbers(deck)
        self._stylesheets = self._styles(self.bleed)
        trimmed = self._stylesheets if self.bleed == STANDARD_BLEED else self._styles(STANDARD_BLEED)
        own = "".join(css for _, css in trimmed[1:])
        self._files = self.assets.files_in(own)
        self._look = fingerprint(
            self.size,
            self.assets.theme,
            self.assets.typefaces.css(),
            trimmed[0][1],
            own,
            *self._files.values(),
            *([piece.shape] if piece.shape != "rectangle" else []),
        )

    @cached_property
    def _arranger(self) -> Arranger:
        measure = (self.size.width - 2 * self.context.edge - 14 * self.scale) / max(6, 8 * self.scale)
        widths = [
            self.assets.typefaces.text_widths(self.assets.cache, style) for style in ("normal", "italic")
        ]
        return Arranger(self.deck, widths, measure, self.assets.icons)

    def faces(self, cards: list[tuple[Card, str | None]]) -> list[FaceHtml]:
        """Each card comes with its number in the set."""
        self.assets.open_all(
            (path, self._box(card)[0]) for card, _ in cards if (path := self.deck.art_path(card))
        )
        jobs = [(self._template(card), self._values(card, number)) for card, number in cards]
        filled = self.assets.templates.render_all(jobs)
        return [self._face_html(job[1]["card"], html, job[1]) for html, job in zip(filled, jobs, strict=True)]

    def back(self, back: BackOf) -> FaceHtml:
        image = None
        if path := picture_of_back(back, self._finder):
            about = f'The back, "{back.value}",'
            image = self._picture(path, self.size.grown(self.bleed), "whole", about, back.place, None)
        values = {**self._shared(0), "art": image}
        face = self._face_html(None, self.assets.templates.render_all([("back.html", values)])[0], values)
        return replace(face, is_back=True, place=back.place)

    def own_files(self, face: FaceHtml) -> list[Path]:
        """The deck's own templates that made a face."""
        names = (self._template(None if face.is_back else face.card), "card.css")
        return list(filter(None, map(self.assets.templates.own, names)))

    def _template(self, card: Card | None) -> str:
        return self._templates.get(card.type, "card.html") if card else "back.html"

    def layout_inputs(self, htmls: Sequence[str]) -> LayoutInputs:
        return self.assets.layout_inputs(self.context, self._stylesheets, htmls)

    def _styles(self, bleed: float) -> list[tuple[str, str]]:
        values = {
            "width": self.size.width,
            "height": self.size.height,
            "bleed": bleed,
            "scale": self.scale,
        }
        return self.assets.stylesheets("card.css", values)

    def _face_html(self, card: Card | None, html: str | CardforgeError, values: dict[str, Any]) -> FaceHtml:
        if isinstance(html, CardforgeError):
            for finding in html.findings:
                if not any(
                    (known.place, known.code) == (finding.place, finding.code) for known in self.findings
                ):
                    message = f"{card.name}: {finding.message}" if card else finding.message
                    self.findings.append(replace(finding, message=message, card=card.name if card else None))
            html = self.assets.templates.render(BUNDLED + ("card.html" if card else "back.html"), values)
        if values["art"] or self.assets.templates.any_own:
            html = _TO_THE_BLEED.sub(self._with_bleed, html)
        html = markup.icons_in_page(html, self.assets.icons)
        files = self.assets.files_in(html) if self.assets.templates.any_own else {}
        look = fingerprint(self._look, html, *files.values(), *self.assets.imitated_styles(html))
        self.assets.note_icons(html)
        covered = frozenset({*files, *self._files})
        return FaceHtml(card, html, look, covered, self._piece, values["art"], values.get("number"))

    def _with_bleed(self, tag: re.Match[str]) -> str:
        """A picture of just the card's shape would lose its border if it were enlarged to fill the bleed."""
        art = self.assets.art.get(tag[1])
        if ":" not in tag[1]:
            path = locate(self.deck.source, self.assets.templates.folder / unquote(unescape(tag[1])))
            # Layout reports a file that cannot be used.
            with suppress(ArtError):
                art = self.assets.opened(path, self.size.grown(self.bleed))
        if not art or not art.made_for(self.size, STANDARD_BLEED):
            return tag[0]
        url = f"{SCHEME}{art.digest}/extended{self._use}"
        self.assets.art[url] = art.with_bleed(self.size, self.bleed)
        return tag[0].removesuffix(tag[1]) + url

    def _shared(self, number: int) -> dict[str, Any]:
        """Each value can be pickled, for the process that fills the deck's own templates."""
        return {
            "deck": self.deck,
            "livery": self.assets.theme.livery(number),
            "drawing": partial(_drawing, number),
            "label": self.deck.label,
            "direction": partial(line_direction, stated=self.deck.direction),
            "rich": partial(markup.rich, livery=number, icons=self.assets.icons),
            "icon": partial(_icon, number, self.assets.icons),
            "solids": partial(_solids, number),
        }

    def _values(self, card: Card, counted: str | None) -> dict[str, Any]:
        number, image = self._numbers[card.type], None
        if path := self.deck.art_path(card):
            about = f'The art of {card.name}, "{card.art}",'
            image = self._picture(path, *self._box(card), about, card.origin.of("art"), card.name)
        octagram = octagram_number(self.deck, card)
        if card.type == "veve":
            vodun = " ".join(plain_words(card.vodun or ""))
            emblem = address("octagram", number, card.name, vodun, octagram or 0)
        else:
            emblem = address("emblem", number, card.name, card.kind or "")
        arranged = self._arranger.arrange(card, number)
        return {
            **self._shared(number),
            "corner": arranged.corner,
            "cornered": arranged.cornered,
            "stats": arranged.stats,
            "paragraphs": arranged.paragraphs,
            "lines": arranged.lines,
            "focus": " ".join(f"{share * 100:.1f}%" for share in card.art_focus),
            "card": card,
            "art": image,
            "backdrop": self._backdrop(image, number),
            "emblem": emblem,
            "octagram": octagram,
            "artist": card.artist or (self.deck.artist if card.art else None),
            "number": counted,
            "version": version_mark(self.deck),
        }

    def _backdrop(self, image: str | None, number: int) -> Color | None:
        """What a partly clear picture shows up against."""
        ink = self.assets.art[image].ink if image else None
        livery = self.assets.theme.livery(number)
        return None if ink is None else livery.paper if ink == "dark" else livery.plate

    def _box(self, card: Card) -> tuple[sizes.Size, str]:
        if card.art_fit == "full" or self.assets.templates.any_own:
            return self.size.grown(self.bleed), "whole"
        worded = card.text or card.abilities or card.flavor
        return sizes.Size(self.size.width, self.size.height * (0.62 if worded else 0.82)), "window"

    def _picture(
        self, path: Path, box: sizes.Size, use: str, about: str, place: Place | None, card: str | None
    ) -> str | None:
        try:
            return self.assets.picture(path, box, use + self._use)
        except ArtError as fault:
            instead = "a drawing stands in for it"
            self.assets.add(self.assets.art_finding(fault, about, place, card, self.draft, instead))
            return None


def _drawing(livery: int, what: str, *details: Any) -> str:
    return address(what, livery, *details)


def _icon(livery: int, icons: IconLibrary, name: str, tone: str = "accent") -> str:
    return markup.icon(name, livery, tone, icons=icons)


def _solids(livery: int, dice: Dice, tone: str = "accent") -> str:
    return markup.solids(dice, livery, tone)


def octagram_number(deck: Deck, card: Card) -> int | None:
    if card.type != "veve":
        return None
    if card.octagram is None and deck.vodun and plain_words(card.vodun or "") == plain_words(deck.vodun.name):
        return deck.vodun.octagram
    return card.octagram
