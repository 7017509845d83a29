"""A deck: its cards, what it claims about them, and the games that it is for."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, SkipValidation

from cardforge.model.cards import Card, FieldValue
from cardforge.model.findings import Finding, Origin
from cardforge.model.look import Look

FORMAT = 1


class Vodun(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    purview: tuple[str, ...] = ()
    birth_order: int | None = None
    octagram: int | None = None


class CopyRange(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    min: int = Field(default=0, ge=0)
    max: int | None = Field(default=None, ge=0)


class Thresholds(BaseModel):
    """How far from fair, in percentage points, a measure may lie before it earns a warning."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    seat: float = Field(default=5, ge=0, le=100, description="Points from a fair share of wins, for a seat.")
    card: float = Field(default=10, ge=0, le=100, description="Points from a fair share of wins, for a card.")
    unfinished: float = Field(default=5, ge=0, le=100, description="Percent of games that may not end.")


@dataclass(frozen=True)
class Source:
    """The files behind a deck. It never makes two equal decks unequal."""

    #: The deck's main file.
    path: Path = field(default=Path("deck.yaml"), compare=False)
    #: The folder outside which the deck may read nothing.
    root: Path = field(default=Path(), compare=False)
    #: A short, safe name for the deck's output folder.
    slug: str = field(default="deck", compare=False)
    #: Every data file that was read, the main one first.
    files: tuple[Path, ...] = field(default=(), compare=False)
    #: What reading them found.
    findings: tuple[Finding, ...] = field(default=(), compare=False)
    #: Cards kept out of the deck by a bad value, without that value, so that lint can still check the rest.
    faulty: tuple[Card, ...] = field(default=(), compare=False)
    #: Whether `faulty` and the deck's cards are all that the files hold, so that they can be counted.
    whole: bool = field(default=True, compare=False)
    #: The names of cards that an included file holds and `only` did not take.
    left_out: frozenset[str] = field(default=frozenset(), compare=False)
    #: The command line's options for spreadsheets, as the keys of a `file:` entry.
    reading: Mapping[str, object] = field(default_factory=dict, compare=False)
    #: The encoding and the separator of each text spreadsheet, by the file's name in a Place.
    dialects: Mapping[str, tuple[str, str]] = field(default_factory=dict, compare=False)

    @property
    def folder(self) -> Path:
        return self.path.parent

    def holds(self, path: Path) -> bool:
        """Whether the deck may read `path`. Links are followed, so none leads out of the project."""
        try:
            return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.root))
        except ValueError:
            return False


class Deck(Look):
    name: str = Field(description="The deck's name.")
    vodun: Vodun | None = Field(default=None, description="Whose deck this is.")
    description: str | None = Field(default=None, description="A few lines for the rulebook.")
    credits: str | None = Field(default=None, description="Who made the game, and what is borrowed.")
    total: int | None = Field(default=None, description="How many cards it should have. Lint counts them.")
    required_copies: dict[str, NonNegativeInt | CopyRange] = Field(
        default_factory=dict, description="By type or by card name, a count or a range. A name wins."
    )
    #: Each game's rule options as written; the game itself types and checks them.
    games: dict[str, dict[str, FieldValue]] = Field(default_factory=dict)
    thresholds: Thresholds = Thresholds()
    locked: tuple[str, ...] = Field(
        default=(), description='What tune may not change: cards, fields, rule options, or "Card name.field".'
    )
    types: tuple[str, ...] = Field(default=(), description="Your own types of card.")
    fields: dict[str, str] = Field(default_factory=dict, description="Your own values on cards: cost: int.")
    cards: tuple[Card, ...] = ()
    origin: SkipValidation[Origin] = Field(default_factory=Origin, exclude=True, repr=False)
    source: SkipValidation[Source] = Field(default_factory=Source, exclude=True, repr=False)

    @property
    def designs(self) -> list[Card]:
        """The cards that are in the deck: all but those with no copies."""
        return [card for card in self.cards if card.copies]

    @property
    def size(self) -> int:
        """The counted number of cards; `total` is only what the deck list claims."""
        return sum(card.copies for card in self.cards)

    def art_path(self, card: Card) -> Path | None:
        """A card's art is named relative to the file that names it."""
        if not card.art:
            return None
        place = card.origin.of("art")
        return (Path(place.file).parent if place else self.source.folder) / card.art

    def copy_range(self, card: Card) -> CopyRange | None:
        """The copies required of a card: by its name, or else by its type."""
        required = self.required_copies.get(card.name, self.required_copies.get(card.type or ""))
        return CopyRange(min=required, max=required) if isinstance(required, int) else required
