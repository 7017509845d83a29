"""Errors, warnings and notes, and the places in a designer's files that they point to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, Literal, get_args

Severity = Literal["error", "warning", "note"]
_SHOWN_BY = ("players", "seed", "number")
#: The verdicts to act on first, since each spoils the figures behind those after it.
_URGENT = (
    "endless-loop", "overflow", "limit", "unfinished-games", "no-winner", "strong-pair", "strong-card",
    "underpriced-card", "dominant-deck", "hopeless-pairing", "seat-edge", "weak-card", "unusable-ability",
)  # fmt: skip
#: More findings of one kind than this are told as one.
_TOLD_APART = 2


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in a designer's file. In a spreadsheet `line` is the row; both it and `column` count from 1."""

    file: str
    line: int | None = None
    sheet: str | None = None
    column: int | None = None

    def __str__(self) -> str:
        sheet = f"[{self.sheet}]" if self.sheet else ""
        return f"{self.file}{sheet}" + (f":{self.line}" if self.line else "")


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a card or a deck was read. It never makes two equal cards unequal."""

    place: Place | None = field(default=None, compare=False)
    keys: Mapping[tuple[str | int, ...], Place] = field(default_factory=dict, compare=False)

    def of(self, *path: str | int) -> Place | None:
        """The place of a value, such as `of("abilities", 0)`, or of the nearest thing that holds it."""
        while path and path not in self.keys:
            path = path[:-1]
        return self.keys[path] if path else self.place


@dataclass(frozen=True, slots=True)
class Example:
    """A game of a playtest that shows a finding."""

    game: str
    players: int
    seed: int
    #: From 1.
    number: int
    #: The cards to watch, and whether the first deal is enough to see them.
    cards: tuple[str, ...] = ()
    first_deal: bool = False

    def __str__(self) -> str:
        again = f"--players {self.players} --seed {self.seed} --games {self.number} --log FILE"
        return f"playtest with {again}, then replay FILE --number {self.number}"


@dataclass(frozen=True, slots=True)
class Finding:
    severity: Severity
    code: str
    message: str
    help: str
    place: Place | None = None
    card: str | None = None
    example: Example | None = None

    @property
    def file(self) -> str | None:
        return self.place.file if self.place else None

    @property
    def line(self) -> int | None:
        return self.place.line if self.place else None

    def as_json(self) -> dict[str, Any]:
        return {
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "help": self.help,
            "file": self.file,
            "line": self.line,
            "sheet": self.place.sheet if self.place else None,
            "card": self.card,
        } | ({"example": {key: getattr(self.example, key) for key in _SHOWN_BY}} if self.example else {})

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place else ""
        remedy = f"\n  help: {self.help}" if self.help else ""
        example = f"\n  to watch a game that shows it: {self.example}" if self.example else ""
        return f"{where}{self.severity}[{self.code}] {self.message}{remedy}{example}"


class CardforgeError(Exception):
    """Work stopped for reasons that the designer can mend; `findings` says which."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = list(findings)
        super().__init__(self.findings)

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


class UsageError(CardforgeError):
    """The fault is in what was asked for, not in the deck."""


def refusal(
    code: str, message: str, help: str, place: Place | None = None, card: str | None = None
) -> CardforgeError:
    return CardforgeError([Finding("error", code, message, help, place, card)])


def misuse(code: str, message: str, help: str) -> UsageError:
    return UsageError([Finding("error", code, message, help)])


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)


def stop_on_errors(findings: Iterable[Finding]) -> list[Finding]:
    """Raise with all the findings if one is an error; otherwise hand them back."""
    found = list(findings)
    if has_errors(found):
        raise CardforgeError(found)
    return found


def grouped(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Those of one kind together, with errors first, then warnings by urgency, and then notes."""
    kinds: dict[tuple[Severity, str], list[Finding]] = {}
    for finding in findings:
        kinds.setdefault((finding.severity, finding.code), []).append(finding)

    def urgency(kind: tuple[Severity, str]) -> tuple[int, int]:
        return get_args(Severity).index(kind[0]), (*_URGENT, kind[1]).index(kind[1])

    groups = (kinds[kind] for kind in sorted(kinds, key=urgency))
    return [
        group
        for each in groups
        for group in (
            [each] if each[_TOLD_APART:] and each[0].severity != "error" else ([one] for one in each)
        )
    ]


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a typo for."""
    by_folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[close[0]] if close else None
