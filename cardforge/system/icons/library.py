"""The icons that a deck's `icons` key gives it. Only those that are used are ever opened."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from cardforge.model import colors, limits
from cardforge.model.cards import folded
from cardforge.model.deck import Deck, Source
from cardforge.model.findings import Finding, Place, nearest
from cardforge.model.layouts.values import AMOUNT
from cardforge.model.look import FIGURES, Icons, is_picture_name
from cardforge.model.wording import listing
from cardforge.system.icons.iconify import GAME_ICONS, IconifySet
from cardforge.system.pictures import ArtError, require_readable
from cardforge.system.svg import parse_svg

if TYPE_CHECKING:
    from cardforge.system.icons.tinting import IconPicture

#: An icon's name in a text. Two braces are a placeholder, or else print as typed.
BRACED = re.compile(r"\{([^{}<>\n]{1,120})\}")
BUILT_IN = ("growth", "ubiquity", "health", "attack", "ex")


def icon_key(name: str) -> str:
    return re.sub(r"[\s_]+", "-", folded(name))


@dataclass(frozen=True, slots=True)
class OwnIcon:
    path: Path
    place: Place | None
    #: Its name in the Iconify set at `path`, if it is in one.
    member: str | None = None
    color: colors.Rgb | None = None
    #: The line that its set asks for. `{}` in it stands for the authors.
    credit: str | None = None
    author: str | None = None


class IconLibrary:
    def __init__(self, deck: Deck) -> None:
        """Where two sources have one name, the later wins."""
        self._source = Source(deck.source.path, deck.source.root)
        self.icons: dict[str, OwnIcon] = {}
        #: Those that the deck file names one by one.
        self.named: set[str] = set()
        self.findings: list[Finding] = []
        self._pictures: dict[str, IconPicture | ArtError] = {}
        sources = deck.icon_sources()
        at = [
            ("icons", index) if isinstance(deck.icons, tuple) else ("icons",) for index in range(len(sources))
        ]
        for source, path in zip(sources, at, strict=True):
            if isinstance(source, str):
                self._add_file(source, deck.origin.of(*path))
        for source, path in zip(sources, at, strict=True):
            if not isinstance(source, str):
                self._add_named(source, {name: deck.origin.of(*path, name) for name in source})

    def __bool__(self) -> bool:
        return bool(self.icons)

    def draws(self, name: str) -> bool:
        """Whether a layout has an icon or a shape of that name."""
        return (key := icon_key(name)) in self.icons or key in BUILT_IN or key in FIGURES

    def listed_in(self, cell: str) -> list[str]:
        """A cell may say `fire, water`, `{fire}{water}`, `2 fire` or `fire + water`."""
        names: list[str] = []
        for name in filter(None, map(str.strip, re.split(r"[,{}\n]", cell))):
            words = re.split(r"\s+\+\s+|\s+|\+(?=[^\W\d])", name)
            several = not self.draws(name) and all(self.draws(it) or AMOUNT.fullmatch(it) for it in words)
            names += words if several else [name]
        return names

    def picture(self, key: str) -> "IconPicture":
        """Raises ArtError."""
        if key not in self._pictures:
            try:
                self._pictures[key] = self._open(self.icons[key])
            except ArtError as fault:
                self._pictures[key] = fault.with_traceback(None)
        if isinstance(picture := self._pictures[key], ArtError):
            raise picture
        return picture

    def fault(self, key: str) -> Finding | None:
        """Why that icon cannot be drawn."""
        try:
            self.picture(key)
        except ArtError as fault:
            icon = self.icons[key]
            message = f'The icon {{{key}}}, in "{icon.path.name}", {fault.problem}.'
            return Finding("error", fault.code, message, fault.remedy, icon.place)
        return None

    def credits(self, keys: Iterable[str]) -> list[str]:
        authors: dict[str, set[str]] = {}
        for icon in (self.icons[key] for key in sorted(keys) if key in self.icons):
            if icon.credit:
                authors.setdefault(icon.credit, set()).update(filter(None, [icon.author]))
        return [
            line.replace("{}", f" made by {listing(sorted(names))}," if names else "")
            for line, names in authors.items()
        ]

    def _open(self, icon: OwnIcon) -> "IconPicture":
        from cardforge.system.icons.tinting import from_pixels, from_svg

        require_readable(self._source, icon.path)
        content = (
            IconifySet(self._source, icon.path).svg(icon.member) if icon.member else icon.path.read_bytes()
        )
        if icon.member or icon.path.suffix.lower() == ".svg":
            return from_svg(parse_svg(self._source, icon.path, content), bool(icon.color))
        return from_pixels(content, bool(icon.color))

    def _add_file(self, name: str, place: Place | None) -> None:
        path = self._source.folder / name
        try:
            if self._source.holds(path) and os.path.isfile(path / "icons.json"):
                # An Iconify package, as npm unpacks it.
                path /= "icons.json"
            elif self._source.holds(path) and os.path.isdir(path):
                self._add_folder(path, place)
                return
            require_readable(self._source, path)
            if is_picture_name(name):
                self.icons[icon_key(path.stem)] = OwnIcon(path, place)
                return
            found = IconifySet(self._source, path)
            credit = found.credit
            self.icons |= {icon_key(each): OwnIcon(path, place, each, credit=credit) for each in found.names}
        except ArtError as fault:
            missing = fault.code == "missing-art"
            remedy = "name a folder of pictures or an Iconify .json file, from the deck's folder"
            code, remedy = ("missing-file", remedy) if missing else (fault.code, fault.remedy)
            self.findings.append(
                Finding("error", code, f'"{name[:200]}", under icons, {fault.problem}.', remedy, place)
            )

    def _add_folder(self, folder: Path, place: Place | None) -> None:
        """Of two with one name, the one that is least deep wins, and then an SVG."""
        found, licensed = list[Path](), GAME_ICONS.removesuffix(".net") in folder.name.lower()
        for seen, (above, folders, names) in enumerate(os.walk(folder)):
            folders[:] = [name for name in folders if not name.startswith(".") and name != "__MACOSX"]
            names = [name for name in names if not name.startswith(".")]
            found += [Path(above, name) for name in names if name.lower().endswith(limits.PICTURE_FILES)]
            licensed |= any(
                self._is_game_icons(Path(above, name)) for name in names if "licen" in name.lower()
            )
            if len(found) + seen > limits.ICONS:
                raise ArtError(
                    "limit", f"passes the limit of {limits.ICONS:,} icons", "name a smaller folder"
                )
        if not found:
            raise ArtError("bad-icons", "holds no pictures", "put SVG or PNG files in it, one for each icon")
        credit = f"Icons{{}} from {GAME_ICONS}, under CC BY 3.0." if licensed else None
        for path in sorted(found, key=lambda path: (-len(path.parts), path.suffix.lower() == ".svg", path)):
            author = (
                path.parent.name.replace("-", " ").title() if licensed and path.parent != folder else None
            )
            self.icons[icon_key(path.stem)] = OwnIcon(path, place, credit=credit, author=author)

    def _is_game_icons(self, path: Path) -> bool:
        with suppress(ArtError):
            require_readable(self._source, path)
            with path.open("rb") as file:
                return GAME_ICONS.encode() in file.read(20_000).lower()
        return False

    def _add_named(self, icons: Icons, places: dict[str, Place | None]) -> None:
        for name, given in icons.items():
            target, color = (given, None) if isinstance(given, str) else (given.icon, given.color)
            place, key = places[name], icon_key(name.strip("{}"))
            self.named.add(key)
            try:
                own = colors.rgb(color) if color else None
            except ValueError as problem:
                self.findings.append(Finding("error", "bad-value", f"{problem}.", "mend the colour", place))
                own = None
            if is_picture_name(target):
                self.icons[key] = OwnIcon(self._source.folder / target, place, color=own)
            elif other := self.icons.get(icon_key(target.strip("{}"))):
                self.icons[key] = replace(other, place=place, color=own or other.color)
            else:
                self.named.discard(key)
                close = nearest(icon_key(target[:80]), self.icons)
                remedy = f'did you mean "{close}"?' if close else "give a picture's file, with its ending"
                message = (
                    f'The icon {{{key}}} is "{target[:80]}", which is neither a picture nor another icon.'
                )
                self.findings.append(Finding("error", "bad-icons", message, remedy, place))
