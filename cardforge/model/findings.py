"""Errors, warnings and notes, and the places in a designer's files that they point to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, Literal

Severity = Literal["error", "warning", "note"]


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
class Finding:
    severity: Severity
    code: str
    message: str
    help: str
    place: Place | None = None
    card: str | None = None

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
        }

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place else ""
        remedy = f"\n  help: {self.help}" if self.help else ""
        return f"{where}{self.severity}[{self.code}] {self.message}{remedy}"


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


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a typo for."""
    by_folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[close[0]] if close else None
