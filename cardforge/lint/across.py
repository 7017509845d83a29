"""Checks that need several decks."""

import filecmp
import os

from cardforge.model.cards import STATS, Card
from cardforge.model.deck import Deck

#: A card, and the deck that it is in.
Held = tuple[Deck, Card]

_FACE = ("type", "kind", *STATS, "abilities", "text", "flavor", "vodun")


def differences(one: Held, other: Held) -> dict[str, tuple[object, object]]:
    """How two faces of one name differ, by key. Copies and a card's number in its set do not count.

    A deck may give a shared card a value that its own game needs, such as Plant's Growth Score.
    """
    shared = _place(one[1]) == _place(other[1]) and one[1].origin.place is not None
    optional = {*one[1].fields, *other[1].fields, "art"} if shared else set()
    optional |= {"growth", "ubiquity"} if shared or one[1].type == "veve" else set()
    ours, theirs = _face(one[1]), _face(other[1])
    differing = {
        key: (ours.get(key), theirs.get(key))
        for key in ours | theirs
        if ours.get(key) != theirs.get(key) and (key not in optional or (key in ours and key in theirs))
    }
    if one[1].art and other[1].art:
        differing.pop("art", None)
        differing |= {} if _same_art(one, other) else {"art": (one[1].art, other[1].art)}
    return differing


def _place(card: Card) -> tuple[object, ...]:
    place = card.origin.place
    return (os.path.realpath(place.file), place.sheet, place.line) if place else ()


def _face(card: Card) -> dict[str, object]:
    values = {key: getattr(card, key) for key in (*_FACE, "art", "back")} | card.fields
    return {key: value for key, value in values.items() if value not in (None, "", ())}


def _same_art(one: Held, other: Held) -> bool:
    """A picture that cannot be read has an error of its own."""
    paths = [path for deck, card in (one, other) if (path := deck.art_path(card)) and deck.source.holds(path)]
    try:
        return len(paths) < 2 or not all(map(os.path.isfile, paths)) or filecmp.cmp(paths[0], paths[1], False)
    except OSError:
        return True
