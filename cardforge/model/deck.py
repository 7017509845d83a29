"""A deck: its cards, what it claims about them, and the games that it is for."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    SkipValidation,
    ValidationInfo,
    field_validator,
)

from cardforge.model import limits
from cardforge.model.cards import Card, FieldValue
from cardforge.model.findings import Finding, Origin
from cardforge.model.look import Look, is_picture_name
from cardforge.model.wording import label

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


def as_range(copies: int | CopyRange | None) -> CopyRange | None:
    """A number means exactly that many."""
    return CopyRange(min=copies, max=copies) if isinstance(copies, int) else copies


def _a_limit(copies: object) -> object:
    return {"max": copies} if isinstance(copies, str | int) else copies


class ListRules(BaseModel):
    """What a player's deck list must obey."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    total: NonNegativeInt | CopyRange | None = Field(default=None, description="Its size, or a range.")
    copies: Annotated[dict[str, NonNegativeInt | CopyRange], BeforeValidator(_a_limit)] = Field(
        default={},
        description="min and max for every card; and by type or by name, the most allowed or a range.",
        examples=[{"max": 3}],
    )
    banned: tuple[str, ...] = Field(default=(), description="Cards or types that no list may hold.")

    @property
    def general(self) -> CopyRange:
        """The copies of a card that has no rule of its own, or of its type."""
        ends = {key: self.copies.get(key) for key in CopyRange.model_fields}
        return CopyRange(**{key: end for key, end in ends.items() if isinstance(end, int)})

    @property
    def particular(self) -> dict[str, CopyRange]:
        """By type or by name."""
        own = ((key, it) for key, it in self.copies.items() if key not in CopyRange.model_fields)
        return {key: CopyRange(max=it) if isinstance(it, int) else it for key, it in own}


class Thresholds(BaseModel):
    """How far from fair, in percentage points, a measure may lie before it earns a warning."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    seat: float = Field(default=5, ge=0, le=100, description="Points from a fair share of wins, for a seat.")
    card: float = Field(default=10, ge=0, le=100, description="Points from a fair share of wins, for a card.")
    strength: float = Field(
        default=50,
        ge=0,
        description="Percent of a usual result that a card may add to a typical one.",
    )
    deck: float = Field(default=10, ge=0, le=50, description="Points from even, for a deck in a tournament.")
    pairing: float = Field(default=30, ge=0, le=50, description="Points from even, for one pairing of decks.")
    unfinished: float = Field(default=5, ge=0, le=100, description="Percent of games that may not end.")


@dataclass(frozen=True)
class PageExtras:
    #: Its paragraphs of prose.
    rules: tuple[str, ...]
    #: The copies of each name that its deck list has and no card block defines.
    undefined: Mapping[str, int]


@dataclass(frozen=True)
class RulesFile:
    path: Path
    text: str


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
    #: The folded names that `only` asks for.
    asked: frozenset[str] = field(default=frozenset(), compare=False)
    #: By each folded name that it asks for and its included files lack, the names that card may have instead.
    renamed: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    #: The command line's options for spreadsheets, as the keys of a `file:` entry.
    reading: Mapping[str, object] = field(default_factory=dict, compare=False)
    #: The encoding and the separator of each text spreadsheet, by the file's name in a Place.
    dialects: Mapping[str, tuple[str, str]] = field(default_factory=dict, compare=False)
    #: The rules files that it can use, by their games' names.
    rules: Mapping[str, RulesFile] = field(default_factory=dict, compare=False)
    #: The files in layouts/ that it uses.
    layouts: tuple[Path, ...] = field(default=(), compare=False)
    #: Of a saved deck page, what it holds besides its deck.
    page: PageExtras | None = field(default=None, compare=False)
    #: Of a pool, or of a list drawn from one, the decks that its cards come from.
    pool: tuple["Deck", ...] = field(default=(), compare=False)
    #: The list that gave it its copies.
    deck_list: Path | None = field(default=None, compare=False)

    @property
    def folder(self) -> Path:
        return self.path.parent

    def holds(self, path: Path) -> bool:
        """Whether the deck may read `path`."""
        return self.objection(path) is None

    def objection(self, path: Path) -> tuple[str, str] | None:
        """Why the deck may not read `path`, as the end of a sentence about it, and the remedy.

        Links are followed, so none leads out of the project or to another kind of file.
        """
        outside = "is outside this deck's project folder", "copy it into the deck's folder"
        try:
            # Merely looking at a path on another computer would connect to it.
            if Path(os.path.abspath(path)).anchor != Path(os.path.abspath(self.root)).anchor:
                return outside
            real, root, home = (Path(os.path.realpath(each)) for each in (path, self.root, self.folder))
        except (ValueError, OSError):
            return outside
        if not real.is_relative_to(root):
            return outside
        # The deck itself may lie in a hidden folder.
        above = Path(os.path.commonpath([real, home])) if home.is_relative_to(root) else root
        if any(part.startswith(".") for part in real.relative_to(above).parts):
            return "is hidden, or in a hidden folder", 'use a name that does not start with "."'
        near = real.is_relative_to(home) or real.is_relative_to(root / "cards")
        kind = real.suffix.lower()
        if (
            os.path.isfile(real)
            and kind not in limits.READABLE_FILES
            and not (near and kind == limits.TEXT_FILE)
        ):
            remedy = "name a file of cards, a picture, a font, a chapter or a template, with its usual ending"
            return "is not a kind of file that decks read", remedy
        return None


class Deck(Look):
    name: str = Field(description="The deck's name.")
    version: str | None = Field(default=None, description="Printed on the cards, the rulebook and the box.")
    vodun: Vodun | None = Field(default=None, description="Whose deck this is.")
    description: str | None = Field(default=None, description="A few lines for the rulebook.")
    credits: str | None = Field(default=None, description="Who made the game, and what is borrowed.")
    total: int | None = Field(default=None, description="How many cards it should have. Lint counts them.")
    required_copies: dict[str, NonNegativeInt | CopyRange] = Field(
        default_factory=dict, description="By type or by card name, a count or a range. A name wins."
    )
    list_rules: ListRules | None = Field(default=None, description="What a player's deck list must obey.")
    #: Each game's rule options as written; the game itself types and checks them.
    games: dict[str, dict[str, FieldValue]] = Field(default_factory=dict)
    thresholds: Thresholds = Thresholds()
    locked: tuple[str, ...] = Field(
        default=(), description='What tune may not change: cards, fields, rule options, or "Card name.field".'
    )
    types: tuple[str, ...] = Field(default=(), description="Your own types of card.")
    fields: dict[str, str] = Field(default_factory=dict, description="Your own values on cards: cost: int.")
    labels: dict[str, str] = Field(default_factory=dict, description="How a field or a type prints: ep: EP.")
    glossary: dict[str, str] = Field(default_factory=dict, description="What each of your keywords means.")
    cards: tuple[Card, ...] = ()
    origin: SkipValidation[Origin] = Field(default_factory=Origin, exclude=True, repr=False)
    source: SkipValidation[Source] = Field(default_factory=Source, exclude=True, repr=False)

    @field_validator("cards")
    @classmethod
    def _with_keywords(cls, cards: tuple[Card, ...], info: ValidationInfo) -> tuple[Card, ...]:
        glossary = info.data.get("glossary")
        return tuple(card.with_keywords(glossary) for card in cards) if glossary else cards

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy is not validated, so new cards are given their keywords here."""
        copy = super().model_copy(update=update, deep=deep)
        if copy.glossary and update and ("cards" in update or "glossary" in update):
            vars(copy)["cards"] = tuple(card.with_keywords(copy.glossary) for card in copy.cards)
        return copy

    @property
    def designs(self) -> list[Card]:
        """The cards that are in the deck: all but those with no copies."""
        return [card for card in self.cards if card.copies]

    @property
    def size(self) -> int:
        """The counted number of cards; `total` is only what the deck list claims."""
        return sum(card.copies for card in self.cards)

    def label(self, key: str) -> str:
        """A field's or a type's name, as it prints."""
        return self.labels.get(key) or label(key)

    def art_path(self, card: Card) -> Path | None:
        """A card's art is named relative to the file that names it."""
        return self._folder_of(card, "art") / card.art if card.art else None

    def back_path(self, card: Card) -> Path | None:
        """That of the card's own back, if it is a picture."""
        if not card.back or not is_picture_name(card.back):
            return None
        return self._folder_of(card, "back") / card.back.replace("\\", "/")

    def pictures_of(self, card: Card) -> dict[str, Path]:
        """By the card's keys that name one."""
        paths = {"art": self.art_path(card), "back": self.back_path(card)}
        return {key: path for key, path in paths.items() if path}

    def _folder_of(self, card: Card, key: str) -> Path:
        place = card.origin.of(key)
        return Path(place.file).parent if place else self.source.folder

    def copy_range(self, card: Card) -> CopyRange | None:
        """The copies required of a card: by its name, or else by its type."""
        return as_range(self.required_copies.get(card.name, self.required_copies.get(card.type or "")))
