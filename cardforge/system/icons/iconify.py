"""An icon set in Iconify's JSON format."""

import json
import math
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from cardforge.model import limits
from cardforge.model.deck import Source
from cardforge.system.pictures import ArtError, require_readable

GAME_ICONS = "game-icons.net"
#: Beside a set. The npm packages keep its author and licence there.
INFO_FILE = "info.json"

_BOX = {"left": 0, "top": 0, "width": 16, "height": 16}
_MOST_ALIASES = 24


def _not_iconify() -> ArtError:
    remedy = 'give a set as iconify.design publishes it, which has "prefix" and "icons"'
    return ArtError("bad-icons", "is not an Iconify icon set", remedy)


class IconifySet:
    def __init__(self, source: Source, path: Path) -> None:
        self._data = _parsed(path)
        self._info = self._data.get("info")
        if not self._info:
            with suppress(ArtError):
                require_readable(source, beside := path.with_name(INFO_FILE))
                self._info = _parsed(beside)
        self._aliases = self._data.get("aliases") or {}
        if not isinstance(self._data.get("icons"), dict) or not isinstance(self._aliases, dict):
            raise _not_iconify()

    @property
    def names(self) -> list[str]:
        return [*self._data["icons"], *self._aliases]

    @property
    def credit(self) -> str | None:
        # Its licence asks for the site's name, which its info does not give.
        if self._data.get("prefix") == "game-icons":
            return f"Icons by Lorc, Delapouite and contributors, from {GAME_ICONS}, under CC BY 3.0."
        author, address = self._told("author", "name"), self._told("author", "url").partition("//")[2]
        parts = {
            "from": self._told("name"),
            "by": f"{author} ({address.rstrip('/')})" if author and address else author,
            "under": self._told("license", "title"),
        }
        said = ", ".join(f"{word} {part}" for word, part in parts.items() if part)
        return f"Icons {said}." if said else None

    def _told(self, *keys: str) -> str:
        """A text in its info, on one line."""
        value = self._info
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        words = " ".join(value[:100].split()) if isinstance(value, str) else ""
        return "".join(filter(str.isprintable, words))

    def svg(self, name: str) -> bytes:
        try:
            return self._svg(name).encode()
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
            raise ArtError("bad-icons", "is damaged", "download the set again") from None

    def _svg(self, name: str) -> str:
        chain: list[dict[str, Any]] = []
        while name not in self._data["icons"] and len(chain) < _MOST_ALIASES:
            chain.append(self._aliases[name])
            name = chain[-1]["parent"]
        chain.append(self._data["icons"][name])
        left, top, wide, tall = (
            float(next((each[key] for each in (*chain, self._data) if key in each), usual))
            for key, usual in _BOX.items()
        )
        if not (math.isfinite(left + top + wide + tall) and min(wide, tall) > 0):
            raise ValueError(name)
        across, down = (
            -1 if sum(bool(each.get(key)) for each in chain) % 2 else 1 for key in ("hFlip", "vFlip")
        )
        turns = sum(int(each.get("rotate", 0)) for each in chain) % 4
        shown = (tall, wide) if turns % 2 else (wide, tall)
        moves = (
            f"translate({shown[0] / 2} {shown[1] / 2}) rotate({90 * turns}) scale({across} {down}) "
            f"translate({-left - wide / 2} {-top - tall / 2})"
        )
        body: str = chain[-1]["body"].strip()
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'viewBox="0 0 {shown[0]} {shown[1]}"><g transform="{moves}">{body}</g></svg>'
        )


def _parsed(path: Path) -> dict[str, Any]:
    stat = path.stat()
    if stat.st_size > limits.FILE_BYTES:
        problem = f"passes the limit of {limits.FILE_BYTES // 2**20} MB for a data file"
        raise ArtError("limit", problem, "keep only the icons that you use")
    return _parsed_once(path.absolute(), stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size)


@lru_cache(maxsize=16)
def _parsed_once(path: Path, *stamp: int) -> dict[str, Any]:
    """A preview asks for it at every save, and a set can be megabytes."""
    try:
        data = json.loads(path.read_bytes())
    except json.JSONDecodeError as fault:
        problem = f"is not valid JSON, at its line {fault.lineno}"
        raise ArtError("bad-icons", problem, "mend that line, or download the set again") from None
    except (ValueError, RecursionError):
        raise _not_iconify() from None
    if not isinstance(data, dict):
        raise _not_iconify()
    return data
