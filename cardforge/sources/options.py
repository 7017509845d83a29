"""The options for reading a file: --column, --sheet, --encoding, --no-header, --ignore and --layout."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class ReadOptions:
    #: A card's key to its column's header, or to its number from 1.
    columns: Mapping[str, str] = field(default_factory=dict)
    #: A sheet's name, several, or "all".
    sheet: str | Sequence[str] | None = None
    encoding: str | None = None
    header: bool = True
    #: Columns that are not read, by header or number.
    ignore: tuple[str, ...] = ()
    #: Instead of the deck's own `layout`.
    layout: str | None = None

    @property
    def sheets(self) -> list[str]:
        return [self.sheet] if isinstance(self.sheet, str) and self.sheet else list(self.sheet or ())

    def as_keys(self) -> dict[str, object]:
        """What differs from the defaults, as the keys of a `file:` entry in a deck file."""
        plain = vars(ReadOptions())
        return {key: value for key, value in vars(self).items() if value != plain[key] and key != "layout"}
