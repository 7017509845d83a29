"""Which cards to print, and which to take out, to bring a printed deck up to date."""

import re
from dataclasses import dataclass
from itertools import compress, zip_longest
from operator import attrgetter
from unicodedata import bidirectional, combining

from cardforge.model.cards import CARD_KEYS
from cardforge.model.deck import Deck
from cardforge.render.cards.compose import Composer
from cardforge.render.cards.face_html import FaceHtml
from cardforge.render.sheets.snapshot import PrintedFace, Snapshot
from cardforge.system.cache import fingerprint

_NEW_BACK = "same face, new back"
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
    #: How many old cards are taken out only for their backs.
    new_backs: int


def reprint(old: list[PrintedFace], new: list[PrintedFace]) -> Reprint:
    """A back counts only where both versions know theirs."""
    spare = [held.copies for held in old]
    by_look: dict[str, list[int]] = {}
    for at, held in enumerate(old):
        by_look.setdefault(held.look, []).append(at)
    copies = []
    for held in new:
        copies.append(held.copies)
        # Of cards that look the same, its namesakes are kept first.
        for at in sorted(by_look.get(held.look, ()), key=lambda at: old[at].name != held.name):
            if not held.back or old[at].back in (None, held.back):
                kept = min(spare[at], copies[-1])
                spare[at], copies[-1] = spare[at] - kept, copies[-1] - kept
    backs: dict[str, set[str | None]] = {}
    reprinted: dict[str, list[PrintedFace]] = {}
    for held, number in zip(new, copies, strict=True):
        backs.setdefault(held.look, set()).add(held.back)
        reprinted.setdefault(held.name, []).extend([held] * bool(number))
    take_out = []
    for held, number in compress(zip(old, spare, strict=True), spare):
        namesakes = reprinted.get(held.name, [])
        if held.look not in backs:
            why = _why(held, namesakes)
        else:
            same_back = not held.back or backs[held.look] & {None, held.back}
            why = "fewer copies" if same_back else _NEW_BACK if namesakes else "removed"
        take_out.append((held.name, number, why))
    return Reprint(copies, take_out, sum(number for _, number, why in take_out if why == _NEW_BACK))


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
        face.recorded_look: {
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
    return Snapshot(deck, printed_faces(composer.faces(deck.designs), composer.backs(deck.designs)))


def printed_faces(fronts: list[FaceHtml], backs: list[FaceHtml]) -> list[PrintedFace]:
    return [
        PrintedFace(
            name=each.card.name,
            look=each.recorded_look,
            copies=each.card.copies,
            content=fingerprint(_content(each.card), each.art),
            number=each.number,
            back=back.recorded_look if back else None,
        )
        for each, back in zip_longest(fronts, backs)
        if each.card
    ]
