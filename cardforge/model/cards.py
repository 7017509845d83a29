"""A card design, and the four built-in types."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, SkipValidation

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

    name: str = Field(min_length=1)
    type: str | None = None
    kind: str | None = None
    copies: int = Field(default=1, ge=0, le=limits.COPIES)
    growth: int | None = None
    ubiquity: int | None = None
    health: Roll = None
    attack: Roll = None
    abilities: tuple[str, ...] = ()
    text: str | None = None
    flavor: str | None = None
    art: str | None = None
    art_fit: Literal["cover", "fit", "full"] = "cover"
    art_focus: tuple[float, float] = (0.5, 0.5)
    artist: str | None = None
    number: str | None = None
    vodun: str | None = None
    #: On a Veve, its Vodun's number, where that is not the deck's own Vodun.
    octagram: int | None = None
    sample: bool = False
    fields: dict[str, FieldValue] = Field(default_factory=dict)
    origin: SkipValidation[Origin] = Field(default_factory=Origin, exclude=True, repr=False)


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
