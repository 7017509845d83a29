"""Every file that a deck needs, and where each goes when the deck is copied."""

import filecmp
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from cardforge.model import limits
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Place, refusal
from cardforge.model.look import LAYOUT_FOLDER
from cardforge.sources.files import DECK_FILE
from cardforge.sources.write.formats import SCHEMA_FILE, card_data, deck_keys, deck_yaml
from cardforge.system.icons.iconify import INFO_FILE

_PAGES = (".md", ".html", ".css", ".svg", ".j2", ".jinja")
# Whatever stands in quotes or brackets in a page may be a path, but for a drawing's numbers.
_MENTION = re.compile(r"""(?<=["'(<])(?![-\d., ]+["')>])[^"'()<>\n]{1,300}(?=["')>])|(?<=\]: )\S+""")
_DRAWN = (*limits.PICTURE_FILES, *limits.FONT_FILES)
_COMPUTED = re.compile(r"[^/]*\}\}[^/]*(\.\w{3,4})")


def _full(path: Path) -> Path:
    return Path(os.path.abspath(path))


def _path_in(words: str) -> tuple[str, str]:
    """What may be a path, as written and as a file name. One that a template computes needs its folder."""
    written = re.sub(r"[^/]*\{\{.*", "", words).strip()
    name = unquote(written)
    return (written, name) if (name.endswith("/") or "." in name[1:]) and name.strip("./") else ("", "")


def refuse_overwriting_deck(folder: Path) -> None:
    for name in (DECK_FILE, "deck.yml"):
        if os.path.lexists(folder / name):
            place = Place(str(folder / name))
            raise refusal(
                "overwrites-source", "There is already a deck here.", "choose another folder", place
            )


def refuse_overwriting_files(folder: Path, arriving: Mapping[Path, Path]) -> None:
    """`arriving` gives the file that is bound for each path in `folder`."""
    for place, path in arriving.items():
        there = folder / place
        if os.path.lexists(there) and not (there.is_file() and filecmp.cmp(path, there, shallow=False)):
            message = "A different file is already here, and copying the deck's would destroy it."
            raise refusal("overwrites-source", message, "choose an empty folder", Place(str(there)))


class DeckFiles:
    def __init__(self, deck: Deck, *, schema: bool = False) -> None:
        self.deck = deck
        self.home = _full(deck.source.folder)
        self.data = [_full(file) for file in deck.source.files]
        self.rules = [_full(file.path) for file in deck.source.rules.values()]
        self.data += self.rules
        art = [path for card in deck.cards for path in deck.pictures_of(card).values()]
        named = (self.home / name for name in [*deck.files_named(), *[SCHEMA_FILE] * schema])
        fields = {str(value) for card in deck.cards for value in card.fields.values()}
        # A template may show the picture that a field names.
        shown = (self.home / value for value in fields if value.lower().endswith(limits.PICTURE_FILES))
        sets = (self.home / name for name in deck.icon_files() if name.lower().endswith(".json"))
        infos = (path.with_name(INFO_FILE) for path in sets)
        self.folders: list[Path] = []
        self._patterned: set[Path] = set()
        #: Every path at which a file would matter, whether or not one is there.
        self.sought = {
            *self.data,
            *(self.home / f"{name}.rules" for name in deck.games if name.isprintable()),
            self.home / LAYOUT_FOLDER,
        }
        paths = [*art, *named, *shown, *deck.source.layouts, *self._by_pattern(), *infos]
        self.assets = list(self._with_mentions(paths))
        self.sought |= self._patterned
        self._places = self._arrange()

    def _by_pattern(self) -> Iterator[Path]:
        """Every picture and font in a folder from which cards take theirs."""
        for pattern in self.deck.file_patterns():
            start, _, rest = pattern.partition("{")
            folder = _full(self.home / start.rpartition("/")[0])
            if self.deck.source.holds(folder):
                self._patterned.add(folder)
                for depth in range(1, rest.count("/") + 2):
                    found = folder.glob("/".join("*" * depth))
                    yield from (path for path in found if path.suffix.lower() in _DRAWN)

    def _with_mentions(self, paths: list[Path]) -> Iterator[Path]:
        while paths:
            path = _full(paths.pop())
            if path in self.sought or not self.deck.source.holds(path):
                continue
            self.sought.add(path)
            if os.path.isdir(path) and not path.is_symlink() and not self.home.is_relative_to(path):
                self.folders.append(path)
                paths += path.glob("*")
            elif os.path.isfile(path):
                yield path
                if path.suffix.lower() in _PAGES:
                    for words in _MENTION.findall(path.read_text("utf-8", errors="replace")):
                        if name := _path_in(words)[1]:
                            paths += (path.parent / name, self.home / name)
                        elif computed := _COMPUTED.fullmatch(words):
                            paths += self.home.glob(f"*{computed[1]}")

    def _arrange(self) -> dict[Path, Path]:
        """Files from outside the deck's folder come in together, so that their paths to each other hold."""
        everything = [*self.data, *self.assets, *self.folders, *sorted(self._patterned)]
        places = {path: path.relative_to(self.home) for path in everything if path.is_relative_to(self.home)}
        if self.data and self.data[0].suffix.lower() in (".yaml", ".yml"):
            places[self.data[0]] = Path(DECK_FILE)
        places |= {path: Path(path.name) for path in self.rules}
        outside = [path for path in everything if path not in places]
        outside += [path for path in everything[1:] if places.get(path) == Path(DECK_FILE)]
        common = Path(os.path.commonpath([path.parent for path in outside])) if outside else self.home
        taken = {Path(DECK_FILE), *places.values()}
        under = Path()
        while any(under / path.relative_to(common) in taken for path in outside):
            under /= "shared"
        return places | {path: under / path.relative_to(common) for path in outside}

    def place(self, path: Path) -> Path | None:
        return self._places.get(_full(path))

    def path_from(self, file: Path, target: Path | None) -> str | None:
        """How `file`, a path in the new folder, names what was `target`."""
        place = self.place(target) if target else None
        return Path(os.path.relpath(place, file.parent)).as_posix() if place else None

    def refuse_overwriting(self, folder: Path, paths: Iterable[Path]) -> None:
        refuse_overwriting_files(folder, {self._places[path]: path for path in paths})

    def copy(self, paths: Iterable[Path], folder: Path) -> None:
        for path in paths:
            target = folder / self._places[path]
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
            if path.suffix.lower() in _PAGES and path not in self.data:
                text = path.read_bytes().decode(errors="surrogateescape")
                text = _MENTION.sub(partial(self._mention, path), text)
                target.write_bytes(text.encode(errors="surrogateescape"))

    def _mention(self, page: Path, found: re.Match[str]) -> str:
        """A path in a page, as it must be written in the new folder."""
        written, name = _path_in(found[0])
        for base, new_base in ((page.parent, self._places[page].parent), (self.home, Path())):
            if name and (place := self.place(base / name)):
                if os.path.normpath(new_base / name) == str(place):
                    break
                moved = Path(os.path.relpath(place, new_base)).as_posix() + "/" * name.endswith("/")
                return found[0].replace(written, moved if written == name else quote(moved), 1)
        return found[0]

    def moved_names(self) -> dict[str, str]:
        """The paths under the deck's own keys that must change."""
        new = {name: self.path_from(Path(DECK_FILE), self.home / name) for name in self.deck.files_named()}
        for pattern in self.deck.file_patterns():
            folder = pattern.partition("{")[0].rpartition("/")[0]
            if folder and (moved := self.path_from(Path(DECK_FILE), self.home / folder)):
                new[pattern] = moved + pattern.removeprefix(folder)
        return {name: path for name, path in new.items() if path and Path(path) != Path(name)}

    def own_keys(self, deck: Deck) -> dict[str, Any]:
        """Without the layouts that have files of their own, which are copied."""
        filed = {str(path) for path in deck.source.layouts}
        own = {
            name: it
            for name, it in deck.layouts.items()
            if not (it.origin.place and it.origin.place.file in filed)
        }
        keys, moved = deck_keys(deck.model_copy(update={"layouts": own})), self.moved_names()
        return {key: _renamed(value, moved) for key, value in keys.items()}

    def one_file(self, deck: Deck) -> str:
        """A deck file that spells out every card."""
        return deck_yaml(self.own_keys(deck), [self._card(card) for card in deck.cards])

    def _card(self, card: Card) -> dict[str, Any]:
        moved = {
            key: self.path_from(Path(DECK_FILE), path) for key, path in self.deck.pictures_of(card).items()
        }
        return card_data(card, defaults=False) | {key: name for key, name in moved.items() if name}


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _renamed(inner, names) for key, inner in value.items()}
    if isinstance(value, list):
        return [_renamed(inner, names) for inner in value]
    return names.get(value, value) if isinstance(value, str) else value
