"""Which component a card belongs to, and so its size, its layout and its back."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from cardforge.model import sizes
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Place
from cardforge.model.layouts.values import CardValues, SettingError, names_in
from cardforge.model.look import ORNATE, Component, Layout, Outline, is_file_name, is_picture_name
from cardforge.model.wording import count, listing

_NO_COMPONENT = Component()


@dataclass(frozen=True, slots=True)
class Piece:
    """What a card is cut to."""

    #: Its component's, or None if it is in none.
    name: str | None
    size: sizes.Size
    shape: Outline

    @property
    def token(self) -> bool:
        return self.shape != "rectangle" or min(self.size) < sizes.INCH


@dataclass(frozen=True, slots=True)
class BackOf:
    #: `usual` is the bundled drawing or the deck's back.html, and `front` the face again.
    kind: Literal["usual", "picture", "text", "layout", "front"]
    #: The picture's name, the words, or the layout's name.
    value: str = ""
    place: Place | None = None
    path: Path | None = None
    #: Whether the picture's name was made from the card's values.
    patterned: bool = False


def component_of(deck: Deck, card: Card) -> tuple[str | None, Component]:
    """The first that holds the card. Lint reports a condition that cannot be read."""
    values = CardValues(deck, card) if deck.components else None
    for name, component in deck.components.items():
        with suppress(SettingError):
            if values and values.holds(component.where):
                return name, component
    return None, _NO_COMPONENT


def piece_of(deck: Deck, card: Card) -> Piece:
    name, component = component_of(deck, card)
    return _piece(name, component.card_size or deck.card_size, component.shape or deck.shape)


@lru_cache(maxsize=64)
def _piece(name: str | None, size: str, shape: Outline) -> Piece:
    return Piece(name, sizes.size(size), shape)


def pieces(deck: Deck) -> dict[Piece, list[Card]]:
    """The deck's designs by component, in the file's order, after those that are in none."""
    held: dict[Piece, list[Card]] = {}
    for card in deck.designs:
        held.setdefault(piece_of(deck, card), []).append(card)
    order = [None, *deck.components]
    return dict(sorted(held.items(), key=lambda entry: order.index(entry[0].name)))


def contents_in_words(held: Iterable[tuple[Piece, int]]) -> str:
    """Such as "16 cards and 31 tokens", from pieces and their copies."""
    numbers = {"card": 0, "token": 0}
    for piece, copies in held:
        numbers["token" if piece.token else "card"] += copies
    return listing(count(number, noun) for noun, number in numbers.items() if number)


def token_among_cards(deck: Deck, piece: Piece) -> bool:
    """The deck's own layout, back and art were not made for it."""
    return piece.token and not _piece(None, deck.card_size, deck.shape).token


def layout_of(deck: Deck, card: Card, piece: Piece) -> str:
    own = card.layout or deck.components.get(piece.name or "", _NO_COMPONENT).layout
    if not own and (token_among_cards(deck, piece) or (piece.token and deck.layout == ORNATE)):
        return "token"
    return spelt_layout(deck, own or deck.layout)


def has_decks_layout(deck: Deck, card: Card) -> bool:
    return layout_of(deck, card, piece_of(deck, card)) == spelt_layout(deck, deck.layout)


def spelt_layout(deck: Deck, name: str) -> str:
    """A spreadsheet's "Full Art" is full-art."""
    if name in deck.layouts:
        return name
    return next((own for own in deck.layouts if layout_key(own) == layout_key(name)), layout_key(name))


def layout_key(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


def back_of(deck: Deck, card: Card, piece: Piece) -> BackOf:
    place = card.origin.of("back")
    if path := deck.back_path(card):
        return BackOf("picture", str(card.back), place, path)
    if card.back and card.back in deck.layouts:
        return BackOf("layout", card.back, place)
    shared = None
    if written := deck.components.get(piece.name or "", _NO_COMPONENT).back:
        shared = _shared_back(deck, card, written, deck.origin.of("components", piece.name or "", "back"))
    if not shared and deck.back and not token_among_cards(deck, piece):
        shared = _shared_back(deck, card, deck.back, deck.origin.of("back"))
    if card.back and not (shared and shared.kind == "layout" and _shows_back(deck.layouts[shared.value])):
        return BackOf("text", card.back, place)
    return shared or BackOf("front" if piece.token else "usual", place=deck.origin.of("back"))


def _shows_back(layout: Layout) -> bool:
    """Whether it has a box for a card's own words."""
    with suppress(SettingError):
        return any("back" in names_in(box.text) for box in layout.boxes)
    return False


def _shared_back(deck: Deck, card: Card, written: str, place: Place | None) -> BackOf | None:
    """None if it comes from a column that is empty on this card."""
    value = written
    with suppress(SettingError):
        value = CardValues(deck, card).filled(written) if "{{" in written else written
    if value in deck.layouts:
        return BackOf("layout", value, place)
    if is_picture_name(value) or ("{{" not in written and is_file_name(value)):
        return BackOf("picture", value, place, deck.source.folder / value.replace("\\", "/"), "{{" in written)
    return BackOf("text", value, place) if value else None
