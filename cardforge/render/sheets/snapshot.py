"""The record that each cards.pdf carries of its deck, so that it can stand for the old version."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pikepdf import Pdf, PikepdfError
from pydantic import BaseModel, Field

from cardforge.model import limits
from cardforge.model.cards import Card, card_record, recorded_card
from cardforge.model.deck import FORMAT, Deck, RulesFile, Source
from cardforge.model.findings import Origin, Place, refusal

_ATTACHMENT = "cardforge-deck.json"


class PrintedFace(BaseModel):
    """Copies of one face that exist on paper. Saved PDFs hold these fields by name."""

    name: str
    #: A hash of all that the face shows, its art among it.
    look: str
    copies: int = Field(ge=0)
    #: A hash of the card's own values and art, to tell an edit from a change to the deck's look.
    content: str | None = None
    #: As in its footer.
    number: str | None = None
    #: The look of its back, if that was printed.
    back: str | None = None


@dataclass(frozen=True)
class Snapshot:
    deck: Deck
    held: list[PrintedFace]
    #: Each picture's hash, by its name in the deck.
    art: dict[str, str] | None = None
    #: False for a PDF from a release that could draw one font's glyphs in place of another's.
    fonts_told_apart: bool = True


def attach(pdf: Pdf, snapshot: Snapshot) -> None:
    cards = [card_record(card) for card in snapshot.deck.cards]
    record = {
        "format": FORMAT,
        "deck": {**snapshot.deck.model_dump(mode="json", exclude={"cards"}), "cards": cards},
        "held": [held.model_dump() for held in snapshot.held],
        "back": None,
        "art": snapshot.art,
        "fonts_told_apart": True,
        "rules": {
            name: file.text
            for name, file in snapshot.deck.source.rules.items()
            if name in snapshot.deck.games
        },
    }
    pdf.attachments[_ATTACHMENT] = json.dumps(record).encode()


def read_snapshot(path: Path) -> Snapshot:
    place = Place(str(path))
    remedy = "give a cards.pdf just as cardforge wrote it, or the earlier deck itself"
    try:
        with Pdf.open(path) as pdf:
            if _ATTACHMENT not in pdf.attachments:
                raise refusal("no-snapshot", "This PDF carries no record of a deck.", remedy, place)
            stream = pdf.attachments[_ATTACHMENT].get_file().obj
            content = stream.read_raw_bytes()
            if "/Filter" in stream:
                content = zlib.decompressobj().decompress(content, limits.UNPACKED_BYTES)
        record = json.loads(content)
        if record["format"] > FORMAT:
            raise refusal("no-snapshot", "A later cardforge wrote this PDF.", "upgrade cardforge", place)
        deck = Deck.model_validate({**record["deck"], "cards": tuple(_cards(record["deck"]["cards"], place))})
        # The first release had one back for all the cards.
        held = [PrintedFace.model_validate({"back": record["back"], **entry}) for entry in record["held"]]
        rules = {name: RulesFile(path, str(text)) for name, text in record.get("rules", {}).items()}
        source = Source(path=path, root=path.parent, slug=path.stem, files=(path,), rules=rules)
        deck = deck.model_copy(update={"source": source, "origin": Origin(place)})
        return Snapshot(deck, held, record["art"], bool(record.get("fonts_told_apart")))
    except OSError as problem:
        raise refusal("missing-file", f"This cannot be read: {problem.strerror}.", remedy, place) from None
    except (PikepdfError, ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error):
        raise refusal(
            "no-snapshot", "This PDF, or its record of a deck, is damaged.", remedy, place
        ) from None


def _cards(records: Iterable[dict[str, object]], place: Place) -> Iterable[Card]:
    for record in records:
        # A snapshot always names the type, so a record without one is damaged.
        yield recorded_card({**record, "type": record["type"], "origin": Origin(place)})
