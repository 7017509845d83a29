"""What a deck's cards and its rulebook are both made from: templates, fonts, pictures and stylesheets."""

import os
import re
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from cardforge.model.colors import Rgb
from cardforge.model.deck import Deck, Source
from cardforge.model.findings import CardforgeError, Finding, Place
from cardforge.model.look import TEMPLATE_FOLDER
from cardforge.model.sizes import Size
from cardforge.model.wording import listing
from cardforge.render.art import SCHEME, Art, open_art
from cardforge.render.drawings.urls import DrawingContext
from cardforge.render.fonts import Typefaces, typefaces
from cardforge.render.templating.markup import ICON_SCHEME
from cardforge.render.templating.templates import BUNDLED, Templates
from cardforge.render.theme import theme_of
from cardforge.system.bundled import TEMPLATES
from cardforge.system.cache import Cache
from cardforge.system.icons.library import IconLibrary
from cardforge.system.icons.usage import used_icons
from cardforge.system.pictures import UNREADY, ArtError, strict_decoding
from cardforge.system.workers import cores

if TYPE_CHECKING:
    from cardforge.system.icons.tinting import IconPicture

_ICON = re.compile(rf'(?<=src="){ICON_SCHEME}\w*/([^"]+)')
_REFERENCE = re.compile(r"""(?:\b(?:src|href)\s*=\s*|url\(\s*)(?:"([^"]*)"|'([^']*)'|([^\s"'()>]+))""")


_STYLED = {"bold": re.compile(r"<(?:b|strong)\b"), "italic": re.compile(r'<(?:i|em)\b|class="flavor"')}


@dataclass(frozen=True)
class LayoutInputs:
    """All that a PdfRenderer needs besides the HTML. It is pickled for worker processes."""

    source: Source
    context: DrawingContext
    typefaces: Typefaces
    #: Each stylesheet's file, for findings, and its text.
    stylesheets: tuple[tuple[str, str], ...]
    #: Every character that will be set.
    characters: str
    art: Mapping[str, Art] = field(default_factory=dict)
    #: The deck's own templates and chapters that made the HTML, for findings.
    pages: tuple[Path, ...] = ()
    #: The deck's own icons by their addresses, each with its own colour if it has one.
    icons: Mapping[str, tuple["IconPicture", Rgb | None]] = field(default_factory=dict)


class Assets:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.cache = Cache()
        self.theme = theme_of(deck)
        self.templates = Templates(deck)
        self.typefaces, self.findings = typefaces(deck, self.cache)
        self.art: dict[str, Art] = {}
        self.icons = IconLibrary(deck)
        self._opened: dict[tuple[Path, Size], Art | ArtError] = {}

    def add(self, finding: Finding) -> None:
        if finding not in self.findings:
            self.findings.append(finding)

    def icons_in(self, html: str) -> dict[str, str]:
        """The name of each of the deck's own icons that it shows, by address."""
        found = {each[0]: unquote(each[1]) for each in _ICON.finditer(html)} if self.icons else {}
        return {url: key for url, key in found.items() if key in self.icons.icons}

    def note_icons(self, html: str) -> None:
        """Report those that cannot be drawn."""
        for fault in filter(None, map(self.icons.fault, self.icons_in(html).values())):
            self.add(fault)

    @cached_property
    def icon_credits(self) -> str:
        return " ".join(self.icons.credits(used_icons(self.deck, self.icons))) if self.icons else ""

    def art_finding(
        self, fault: ArtError, about: str, place: Place | None, card: str | None, draft: bool, instead: str
    ) -> Finding:
        """In a draft, a picture that is not ready is a note that says what is done `instead`."""
        message, unready = f"{about} {fault.problem}.", fault.code in UNREADY
        if draft and unready:
            return Finding("note", "draft-art", message, instead, place, card)
        remedy = fault.remedy + ("; --draft does without it" if unready else "")
        return Finding("error", fault.code, message, remedy, place, card)

    def open_all(self, pictures: Iterable[tuple[Path, Size]]) -> None:
        """Decode many pictures at once; Pillow lets threads run."""

        def attempt(picture: tuple[Path, Size]) -> Art | ArtError:
            try:
                return open_art(self.deck.source, *picture, self.cache)
            except ArtError as problem:
                return problem

        if new := [picture for picture in dict.fromkeys(pictures) if picture not in self._opened]:
            # An SVG may need a process, and forking among threads is unsafe.
            drawings = [picture for picture in new if picture[0].suffix.lower() == ".svg"]
            others = [picture for picture in new if picture[0].suffix.lower() != ".svg"]
            with strict_decoding():
                self._opened.update((picture, attempt(picture)) for picture in drawings)
                with ThreadPoolExecutor(min(cores(), 4)) as threads:
                    self._opened.update(zip(others, threads.map(attempt, others), strict=True))

    @property
    def needs_budget(self) -> bool:
        """Whether layout will meet anything of the deck's that could take unbounded time."""
        own = self.templates.any_own or self.icons or self.deck.layouts
        return bool(own) or any(art.vector for art in self.art.values())

    def imitated_styles(self, html: str) -> list[str]:
        """Which of bold and italic this uses and the deck's text font has no file for."""
        return [key for key in self.typefaces.lacks() if _STYLED[key].search(html)]

    def style_findings(self, html: str) -> list[Finding]:
        if not self.imitated_styles(html):
            return []
        lost = self.typefaces.lacks()
        message = f"The text font has no {listing(lost, 'or')} file, so its plain letters are made to serve."
        remedy = (
            f"for finer letters, name the font's other files as {listing(f'fonts.{key}' for key in lost)}"
        )
        return [Finding("note", "missing-style", message, remedy, self.deck.origin.of("fonts", "text"))]

    def has_opened(self, path: Path, box: Size) -> bool:
        return (path, box) in self._opened

    def opened(self, path: Path, box: Size) -> Art:
        self.open_all([(path, box)])
        if isinstance(opened := self._opened[path, box], ArtError):
            raise opened
        return opened

    def picture(self, path: Path, box: Size, use: str) -> str:
        """The address of a picture that must cover `box`. It changes only with the content and the use."""
        opened = self.opened(path, box)
        url = f"{SCHEME}{opened.digest}/{use}"
        self.art[url] = opened
        return url

    def stylesheets(self, name: str, values: Mapping[str, Any]) -> list[tuple[str, str]]:
        """The bundled stylesheet, and after it the deck's own."""
        values = {**values, "deck": self.deck, "fonts": self.typefaces, "theme": self.theme}
        sheets = [(str(TEMPLATES / name), self.templates.render(BUNDLED + name, values))]
        if own := self.templates.own(name):
            try:
                sheets.append((str(own), self.templates.render(name, values)))
            except CardforgeError as problem:
                self.findings += problem.findings
        return sheets

    def files_in(self, text: str) -> dict[Path, str]:
        """The deck's files that some HTML or CSS refers to, with a hash of each."""
        found = {}
        for reference in _REFERENCE.finditer(text):
            name = unescape(reference[1] or reference[2] or reference[3] or "")
            if name and ":" not in name:
                path = locate(self.deck.source, self.templates.folder / unquote(name))
                if self.deck.source.holds(path) and os.path.isfile(path) and os.access(path, os.R_OK):
                    found[path] = self.cache.digest(path)
        return found

    def layout_inputs(
        self,
        context: DrawingContext,
        stylesheets: Iterable[tuple[str, str]],
        texts: Iterable[str],
        fonts: Typefaces | None = None,
    ) -> LayoutInputs:
        sheets = tuple(stylesheets)
        characters: set[str] = set()
        icons: dict[str, str] = {}
        for text in (*texts, *(css for _, css in sheets)):
            characters.update(unescape(text))
            icons |= self.icons_in(text)
        sound = {url: key for url, key in icons.items() if not self.icons.fault(key)}
        source = Source(self.deck.source.path, self.deck.source.root)
        return LayoutInputs(
            source,
            context,
            fonts or self.typefaces,
            sheets,
            "".join(sorted(characters)),
            self.art,
            tuple(self.templates.pages),
            {url: (self.icons.picture(key), self.icons.icons[key].color) for url, key in sound.items()},
        )


def locate(source: Source, path: Path) -> Path:
    """A template's file is named from the template folder, or else from the deck's folder."""
    folder = Path(os.path.abspath(source.folder / TEMPLATE_FOLDER))
    path = Path(os.path.abspath(path))
    if path.is_relative_to(folder) and not os.path.exists(path):
        return folder.parent / path.relative_to(folder)
    return path
