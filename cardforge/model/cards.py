"""A card design, and the four built-in types."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PrivateAttr, SkipValidation

from cardforge.model import limits
from cardforge.model.dice import Dice
from cardforge.model.findings import Origin

FieldValue = bool | int | float | str


def _no_dice(value: object) -> object:
    return None if isinstance(value, str) and value.strip().lower() in ("", "none", "-", "–", "—") else value


Roll = Annotated[Dice | None, BeforeValidator(_no_dice)]


class Card(BaseModel):
    """One design. A card of a declared type, or of none, is a plain Card.

    Scores and dice bind only the built-in types. On any other card they are None, and a value of the
    same name lies in `fields`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str = Field(min_length=1, description="The name at the top of the card.")
    type: str | None = Field(default=None, description="A built-in type, or one listed under types.")
    kind: str | None = Field(default=None, description="A subtype, such as Tree or Totem.")
    copies: int = Field(default=1, ge=0, le=limits.COPIES, description="0 keeps it out of the deck.")
    growth: int | None = Field(default=None, description="The Growth Score.")
    ubiquity: int | None = Field(default=None, description="The Ubiquity Score.")
    health: Roll = Field(default=None, description="Dice, such as 2D8+1.")
    attack: Roll = Field(default=None, description="Dice, or None.")
    abilities: tuple[str, ...] = Field(default=(), description="Sentences that are printed and played.")
    text: str | None = Field(default=None, description="Rules text that is printed, never played.")
    flavor: str | None = Field(default=None, description="A line of story.")
    art: str | None = Field(default=None, description="An image, relative to the file that names it.")
    art_fit: Literal["cover", "fit", "full"] = "cover"
    art_focus: tuple[float, float] = (0.5, 0.5)
    artist: str | None = None
    number: str | None = None
    vodun: str | None = None
    #: On a Veve, its Vodun's number, where that is not the deck's own Vodun.
    octagram: int | None = None
    sample: bool = False
    back: str | None = Field(default=None, description="Its own back: a picture, words, or a layout's name.")
    layout: str | None = Field(default=None, description="Its own layout, instead of the deck's.")
    fields: dict[str, FieldValue] = Field(default_factory=dict)
    origin: SkipValidation[Origin] = Field(default_factory=Origin, exclude=True, repr=False)
    _keywords: Mapping[str, str] = PrivateAttr(default_factory=dict)

    @property
    def keywords(self) -> Mapping[str, str]:
        """The entries of its own deck's glossary that its abilities use, which go wherever it is played."""
        return self._keywords

    def with_keywords(self, glossary: Mapping[str, str]) -> Self:
        text = folded(" ".join(self.abilities))
        used = {
            term: said for term, said in glossary.items() if folded(term).split(" ")[0].strip(".:") in text
        }
        if not used or self.keywords:
            return self
        card = self.model_copy()
        card._keywords = used
        return card


class Exemplar(Card):
    """A being. Exemplars open Plant's piles and make Ubiquity's hands."""

    type: Literal["exemplar"] = "exemplar"


class Enhance(Card):
    """A card that is played for its text. A Totem is an Enhance of that kind."""

    type: Literal["enhance"] = "enhance"


class Material(Card):
    """Stuff of the world, and Ubiquity's stakes."""

    type: Literal["material"] = "material"


class Veve(Card):
    """A Vodun's sign, wild in Ubiquity."""

    type: Literal["veve"] = "veve"


BUILT_IN_TYPES: dict[str, type[Card]] = {
    "exemplar": Exemplar,
    "enhance": Enhance,
    "material": Material,
    "veve": Veve,
}


def card_record(card: Card) -> dict[str, Any]:
    """A card as a game log or a PDF's snapshot holds it. Saved ones must stay readable."""
    return {"type": card.type, **card.model_dump(mode="json", exclude_defaults=True)}


def recorded_card(record: Mapping[str, Any]) -> Card:
    return BUILT_IN_TYPES.get(str(record.get("type")), Card).model_validate(record)


#: The keys that are scores and dice on the built-in types, and free for any other card's own fields.
STATS = ("growth", "ubiquity", "health", "attack")
#: Keys of a card, unless the deck declares a field of the same name.
FACE_KEYS = ("back", "layout")
#: The other keys of a card in a deck file.
CARD_KEYS = tuple(key for key in Card.model_fields if key not in ("fields", "origin", *FACE_KEYS))

_STRAIGHT = str.maketrans("’‘ʼ´`“”–—", "'''''\"\"--")


def folded(name: str) -> str:
    """A name without what people type differently: letter case, spacing, and curly quotes."""
    return " ".join(unicodedata.normalize("NFC", name).translate(_STRAIGHT).casefold().split())


def unaccented(text: str) -> str:
    return "".join(mark for mark in unicodedata.normalize("NFD", text) if not unicodedata.combining(mark))
