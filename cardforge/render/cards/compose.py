"""Fills each card's template to make its HTML. It does no layout, so it is quick enough for every run."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from cardforge.model import sizes
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.dice import Dice
from cardforge.model.findings import CardforgeError, Finding, Place, refusal
from cardforge.model.wording import listing
from cardforge.render.art import SCHEME
from cardforge.render.cards.arrangement import Arranger
from cardforge.render.color import Color
from cardforge.render.drawings.urls import DrawingContext, address
from cardforge.render.names import plain_words
from cardforge.render.templating import markup
from cardforge.render.templating.assets import Assets, LayoutInputs, locate
from cardforge.render.templating.direction import line_direction
from cardforge.render.templating.template_names import for_types
from cardforge.render.templating.templates import BUNDLED
from cardforge.render.theme import livery_numbers
from cardforge.system.cache import fingerprint
from cardforge.system.pictures import ArtError

#: Faces always carry this much, so that sheets, exports, previews and the rulebook share one cache.
STANDARD_BLEED = sizes.INCH / 8
_TO_THE_BLEED = re.compile(
    r"""<img(?=[^<>]*\sclass=["']?(?:[\w -]* )?(?:bleed|ground)(?![\w-]))[^<>]*\ssrc=["']?([^"'<>]+)"""
)


@dataclass(frozen=True, slots=True)
class FaceHtml:
    """One face, ready to be laid out. `card` is None for the back."""

    card: Card | None
    html: str
    #: The same for any two faces that look the same when trimmed. Saved PDFs hold it, so a change to
    #: what it hashes (the reprs of Size and Theme, card.css, the HTML) makes users reprint every card.
    look: str
    #: The deck's files that `look` accounts for.
    files: frozenset[Path]
    #: The address of its art, and its number, if it has them.
    art: str | None = None
    number: str | None = None


class Composer:
    """With `draft`, art that is not ready is a note and gives way to an emblem."""

    def __init__(self, deck: Deck, bleed: float = 0, draft: bool = False) -> None:
        self.deck, self.draft = deck, draft
        self.assets = Assets(deck)
        self.findings = self.assets.findings
        self.size = sizes.size(deck.card_size)
        self.bleed = max(bleed, STANDARD_BLEED)
        poker = sizes.CARD_SIZES["poker"]
        self.scale = max(0.78, min(self.size.width / poker.width, self.size.height / poker.height))
        self.context = DrawingContext(self.assets.theme, self.scale, self.bleed)
        measure = (self.size.width - 2 * self.context.edge - 14 * self.scale) / max(6, 8 * self.scale)
        widths = [
            self.assets.typefaces.text_widths(self.assets.cache, style) for style in ("normal", "italic")
        ]
        self._arranger = Arranger(deck, widths, measure)
        self._numbers = livery_numbers(deck)
        self._places = {id(card): place for place, card in enumerate(deck.cards, 1)}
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
        )
        self._templates: dict[str | None, str] = {}
        if self.assets.templates.any_own:
            self._templates, unused = for_types(self.assets.templates.folder, self._numbers)
            self.findings += unused

    def faces(self, cards: list[Card]) -> list[FaceHtml]:
        self.assets.open_all(
            (path, self._box(card)[0]) for card in cards if (path := self.deck.art_path(card))
        )
        jobs = [(self._template(card), self._values(card)) for card in cards]
        filled = self.assets.templates.render_all(jobs)
        return [
            self._face_html(card, html, job[1]) for card, html, job in zip(cards, filled, jobs, strict=True)
        ]

    def back(self) -> FaceHtml:
        image = None
        if self.deck.back:
            path, box = self.deck.source.folder / self.deck.back, self.size.grown(self.bleed)
            about = f'The back, "{self.deck.back}",'
            image = self._picture(path, box, "whole", about, self.deck.origin.of("back"), None)
        values = {**self._shared(0), "art": image}
        return self._face_html(None, self.assets.templates.render_all([("back.html", values)])[0], values)

    def too_costly(self, face: FaceHtml, problem: str) -> CardforgeError:
        """For a face whose layout passed its budget. It names what of the deck's own the face uses."""
        templates, card = self.assets.templates, face.card
        art = [art.path for url, art in self.assets.art.items() if art.vector and url in face.html]
        suspects = [*art, *filter(None, map(templates.own, (self._template(card), "card.css"))), *face.files]
        message = f"Drawing {card.name if card else 'the back'} {problem}."
        remedy = f"simplify {listing((path.name for path in suspects), 'or')}" if suspects else "simplify it"
        place = Place(str(suspects[0])) if suspects else (card or self.deck).origin.place
        return refusal("limit", message, remedy, place, card.name if card else None)

    def _template(self, card: Card | None) -> str:
        return self._templates.get(card.type, "card.html") if card else "back.html"

    def layout_inputs(self, face_htmls: list[FaceHtml]) -> LayoutInputs:
        return self.assets.layout_inputs(
            self.context, self._stylesheets, (face_html.html for face_html in face_htmls)
        )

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
        files = self.assets.files_in(html) if self.assets.templates.any_own else {}
        look = fingerprint(self._look, html, *files.values(), *self.assets.imitated_styles(html))
        return FaceHtml(
            card, html, look, frozenset({*files, *self._files}), values["art"], values.get("number")
        )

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
        url = f"{SCHEME}{art.digest}/extended"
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
            "rich": partial(markup.rich, livery=number),
            "icon": partial(_icon, number),
            "solids": partial(_solids, number),
        }

    def _values(self, card: Card) -> dict[str, Any]:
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
        counted = f"{self._places[id(card)]}/{len(self._places)}" if self.deck.numbered else None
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
            "number": card.number or counted,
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
            return self.assets.picture(path, box, use)
        except ArtError as fault:
            message = f"{about} {fault.problem}."
            if self.draft and fault.code in ("missing-art", "bad-art"):
                finding = Finding("note", "draft-art", message, "a drawing stands in for it", place, card)
            else:
                stand_in = "; --draft does without it" if fault.code in ("missing-art", "bad-art") else ""
                finding = Finding("error", fault.code, message, fault.remedy + stand_in, place, card)
            self.findings.append(finding)
            return None


def _drawing(livery: int, what: str, *details: Any) -> str:
    return address(what, livery, *details)


def _icon(livery: int, name: str, tone: str = "accent") -> str:
    return markup.icon(name, livery, tone)


def _solids(livery: int, dice: Dice, tone: str = "accent") -> str:
    return markup.solids(dice, livery, tone)


def octagram_number(deck: Deck, card: Card) -> int | None:
    if card.type != "veve":
        return None
    if card.octagram is None and deck.vodun and plain_words(card.vodun or "") == plain_words(deck.vodun.name):
        return deck.vodun.octagram
    return card.octagram
