"""Gives each card the picture that a pattern such as art/{name}.png finds for it."""

import os
import re
from pathlib import Path

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, Place
from cardforge.model.layouts.components import component_of, piece_of, token_among_cards
from cardforge.model.layouts.values import PLACEHOLDER, CardValues, SettingError
from cardforge.model.look import as_placeholders
from cardforge.model.wording import abridged
from cardforge.system.picture_names import PictureFinder

_NAMED = 5


def with_art(deck: Deck) -> tuple[tuple[Card, ...], list[Finding]]:
    """A card's own `art` comes first, and may be a pattern too."""
    finder, cards = PictureFinder(deck.source), []
    lacking: dict[tuple[str, Place | None], list[str]] = {}
    for card in deck.cards:
        name, component = component_of(deck, card)
        home = Path(place.file).parent if (place := card.origin.of("art")) else deck.source.folder
        if card.art:
            if "{" in card.art and (found := _find(deck, card, card.art, finder, home)):
                card = card.model_copy(update={"art": _from(home, found)})
        elif pattern := component.art or deck.art:
            if found := _find(deck, card, pattern, finder, deck.source.folder):
                card = card.model_copy(update={"art": _from(home, found)})
            elif card.copies and (component.art or not token_among_cards(deck, piece_of(deck, card))):
                at = ("components", name or "", "art") if component.art else ("art",)
                lacking.setdefault((pattern, deck.origin.of(*at)), []).append(card.name)
        cards.append(card)
    return tuple(cards), [_lacking(pattern, place, names) for (pattern, place), names in lacking.items()]


def _find(deck: Deck, card: Card, pattern: str, finder: PictureFinder, home: Path) -> Path | None:
    values = CardValues(deck, card)
    if home != deck.source.folder:
        pattern = f"{_from(deck.source.folder, home)}/{pattern}"
    try:
        # A stroke in a card's name is no folder.
        name = PLACEHOLDER.sub(
            lambda found: re.sub(r"[/\\]", " ", values.filled(found[0])), as_placeholders(pattern)
        )
    except SettingError:
        return None
    return finder.find(name)


def _from(folder: Path, path: Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()


def _lacking(pattern: str, place: Place | None, names: list[str]) -> Finding:
    message = f'"{pattern}" finds no picture for {abridged(names, _NAMED, "or")}.'
    remedy = "add the pictures, or check their names; those cards print without art"
    return Finding("warning", "art-not-found", message, remedy, place, names[0] if len(names) == 1 else None)
