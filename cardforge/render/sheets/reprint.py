"""Which cards to print, and which to take out, to bring a printed deck up to date."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import compress
from operator import attrgetter
from unicodedata import bidirectional, combining

from cardforge.model.cards import CARD_KEYS
from cardforge.model.deck import Deck
from cardforge.render.cards.compose import Composer, FaceHtml
from cardforge.render.sheets.snapshot import PrintedFace, Snapshot
from cardforge.system.cache import fingerprint

_ITALIC = re.compile(r'<p class="flavor".*?</p>|<(em|i)>.*?</\1>')
_content = attrgetter(
    *(key for key in (*CARD_KEYS, "fields") if key not in ("copies", "number", "art", "sample"))
)


@dataclass(frozen=True)
class Reprint:
    #: How many to print of each of the new deck's faces, in its order.
    copies: list[int]
    #: Each old card to take out: its name, how many copies, and why.
    take_out: list[tuple[str, int, str]]


def reprint(old: list[PrintedFace], new: list[PrintedFace]) -> Reprint:
    spare: Counter[str] = Counter()
    for held in old:
        spare[held.look] += held.copies
    copies = []
    for held in new:
        kept = min(spare[held.look], held.copies)
        spare[held.look] -= kept
        copies.append(held.copies - kept)
    looks = {held.look for held in new}
    reprinted: dict[str, list[PrintedFace]] = {}
    for held in compress(new, copies):
        reprinted.setdefault(held.name, []).append(held)
    take_out = []
    for held in old:
        if number := min(spare[held.look], held.copies):
            spare[held.look] -= number
            why = "fewer copies" if held.look in looks else _why(held, reprinted.get(held.name, []))
            take_out.append((held.name, number, why))
    return Reprint(copies, take_out)


def _why(old: PrintedFace, namesakes: list[PrintedFace]) -> str:
    same = next((held for held in namesakes if held.content == old.content), None)
    if same is None:
        return "changed" if namesakes else "removed"
    if same.number != old.number:
        return f"same card, now numbered {same.number}" if same.number else "same card, now with no number"
    return "same card, new look"


def maybe_garbled(composer: Composer, faces: list[FaceHtml]) -> set[str]:
    """The looks that may have the wrong glyphs in a PDF whose fonts were not told apart.

    Installed italics lack Arabic, so it came from the upright file. That clashed with any other borrowed
    italic letter in the batch, and whichever came second was garbled.
    """
    own = {
        letter for file in composer.assets.typefaces.files for letter in file.widths(composer.assets.cache)
    }
    borrowed = {
        face.look: {
            letter for found in _ITALIC.finditer(face.html) for letter in found[0] if letter.isprintable()
        }
        - own
        for face in faces
    }
    arabic = {
        bidirectional(letter) == "AL"
        for letters in borrowed.values()
        for letter in letters
        if not combining(letter)
    }
    return {look for look, letters in borrowed.items() if letters} if len(arabic) == 2 else set()


def as_if_printed(deck: Deck) -> Snapshot:
    """An earlier deck, as the snapshot that its sheets would carry."""
    composer = Composer(deck, draft=True)
    return Snapshot(deck, printed_faces(composer.faces(deck.designs)), composer.back().look)


def printed_faces(face_htmls: list[FaceHtml]) -> list[PrintedFace]:
    return [
        PrintedFace(
            name=each.card.name,
            look=each.look,
            copies=each.card.copies,
            content=fingerprint(_content(each.card), each.art),
            number=each.number,
        )
        for each in face_htmls
        if each.card
    ]
