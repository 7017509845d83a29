"""Cards as their files spell them, before any value is typed."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardforge.model import limits
from cardforge.model.deck import PageExtras
from cardforge.model.findings import CardforgeError, Finding, Origin, Place, Severity, refusal

#: Among an entry's places: the item of the deck file that brings its file in.
INCLUDED_AT = ("cards", "file")
#: Among an entry's places: the first free cell of its sheet's header.
NEW_COLUMN = ("cards", "column")


@dataclass(slots=True)
class Entry:
    """One card. Its values are text, lists of text, or None."""

    values: dict[str, Any]
    origin: Origin
    #: From a spreadsheet or JSON, where a card needs no type and a new column is a new field.
    loose: bool = False


@dataclass
class Reading:
    """All that is learnt while a deck's files are read."""

    findings: list[Finding] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    dialects: dict[str, tuple[str, str]] = field(default_factory=dict)
    left_out: set[str] = field(default_factory=set)
    asked: set[str] = field(default_factory=set)
    renamed: dict[str, tuple[str, ...]] = field(default_factory=dict)
    whole: bool = True
    #: The fields that the deck file declares, so that no header of theirs is guessed to mean a key.
    declared: set[str] = field(default_factory=set)
    #: Each field's header, as typed.
    headers: dict[str, str] = field(default_factory=dict)
    #: The key that each column was read as, by its header.
    columns: dict[str, str] = field(default_factory=dict)
    #: The headers that --ignore names, which any one file may lack, and whether one has had each.
    ignored: dict[str, bool] = field(default_factory=dict)

    def add(
        self,
        severity: Severity,
        code: str,
        message: str,
        remedy: str,
        place: Place | None,
        card: str | None = None,
    ) -> None:
        self.findings.append(Finding(severity, code, message, remedy, place, card))

    def lose(self, refused: CardforgeError) -> None:
        """Record an error that kept some cards from being read. A limit stops everything at once."""
        if any(finding.code == "limit" for finding in refused.findings):
            raise refused
        self.findings += refused.findings
        self.whole = False


@dataclass
class Draft:
    """What a deck's main file holds: the deck's own keys, and its cards."""

    entries: list[Entry]
    values: dict[str, Any] = field(default_factory=dict)
    origin: Origin = field(default_factory=Origin)
    #: Whether the deck's types and fields are inferred from its cards.
    bare: bool = True
    page: PageExtras | None = None


def limit_designs(number: int, place: Place | None) -> None:
    if number > limits.DESIGNS:
        message = f"This deck passes the limit of {limits.DESIGNS:,} designs."
        raise refusal("limit", message, "split it into smaller decks", place)
