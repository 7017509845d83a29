"""The fonts that a deck is set in: its own first, and the bundled ones behind them."""

import io
import json
import logging
from dataclasses import dataclass, field, replace
from pathlib import Path

import fontpkg_alegreya_sans
import fontpkg_fira_sans

from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, Place
from cardforge.model.look import is_font_file
from cardforge.system.budget import Step
from cardforge.system.cache import Cache, fingerprint
from cardforge.system.pictures import ArtError, require_readable

SCHEME = "font:"

_FIRA = Path(fontpkg_fira_sans.ROOT) / "files"
_ALEGREYA = Path(fontpkg_alegreya_sans.ROOT) / "files"
# What stylesheets add of their own accord, such as bullets and page numbers.
_ALWAYS = "".join(map(chr, range(0x20, 0x7F))) + "\xa0·×–—‘’“”•…‐"


_ROLES = {
    "title": ("title", 700, "normal"),
    "text": ("text", 400, "normal"),
    "bold": ("text", 700, "normal"),
    "italic": ("text", 400, "italic"),
}
#: Loading and cutting down a large Chinese or variable font takes far longer than any face.
FONT_WORK = Step(None, 120)


@dataclass(frozen=True, slots=True)
class FontFile:
    family: str
    path: Path
    digest: str
    weight: int = 400
    style: str = "normal"
    #: Which font of a collection it is; None in a file of one.
    number: int | None = None

    def content(self, cache: Cache, characters: str | None) -> bytes:
        """With `characters`, the font is cut down to them, which makes it quick to embed."""
        if characters is None and self.number is None:
            return self.path.read_bytes()
        if characters is None:
            return cache.keep(fingerprint("one font", self.digest), lambda: _cut(self, None))
        wanted = "".join(sorted({*_ALWAYS, *characters, *characters.upper(), *characters.lower()}))
        return cache.keep(fingerprint("cut font", self.digest, wanted), lambda: _cut(self, wanted))

    def widths(self, cache: Cache) -> dict[str, float]:
        """Every character that it has, and the width of each in ems."""

        def read() -> bytes:
            from fontTools.ttLib import TTFont

            with TTFont(self.path, lazy=True, fontNumber=self.number or 0) as font:
                em, metrics = font["head"].unitsPerEm, font["hmtx"]
                found = {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
            return json.dumps(found).encode()

        return dict(json.loads(cache.keep(fingerprint("widths", self.digest), read)))


@dataclass(frozen=True, slots=True)
class Typefaces:
    files: tuple[FontFile, ...]
    #: Values for CSS's font-family.
    title: str
    text: str
    #: Families that the deck expects to find installed.
    installed: tuple[str, ...] = ()
    #: The lines of the boxes that name them.
    named_at: tuple[tuple[str, Place | None], ...] = field(default=(), repr=False)

    def text_widths(self, cache: Cache, style: str) -> dict[str, float]:
        """Those of the text font; none if it is an installed one, whose file is not known."""
        own = [file for file in self.files if file.weight == 400 and self.text.startswith(f'"{file.family}"')]
        file = max(own, key=lambda file: file.style == style, default=None)
        return file.widths(cache) if file else {}

    def lacks(self) -> list[str]:
        """Which of bold and italic the deck's own text font has no file for."""
        own = {(file.weight, file.style) for file in self.files if file.family == "Deck Text"}
        return [key for key in ("bold", "italic") if own and _ROLES[key][1:] not in own]

    def css(self) -> str:
        return "".join(
            f'@font-face {{font-family: "{file.family}"; src: url({SCHEME}{file.digest}); '
            f"font-weight: {file.weight}; font-style: {file.style}}}\n"
            for file in self.files
        )


def bundled_fonts() -> list[FontFile]:
    files = (
        ("Cardforge Title", _ALEGREYA / "AlegreyaSans-ExtraBold.ttf", 700, "normal"),
        ("Cardforge Text", _FIRA / "FiraSans-Regular.ttf", 400, "normal"),
        ("Cardforge Text", _FIRA / "FiraSans-Italic.ttf", 400, "italic"),
        ("Cardforge Text", _FIRA / "FiraSans-SemiBold.ttf", 700, "normal"),
        ("Cardforge Text", _FIRA / "FiraSans-SemiBoldItalic.ttf", 700, "italic"),
    )
    return [
        FontFile(family, path, fingerprint(path.name, path.stat().st_size), weight, style)
        for family, path, weight, style in files
    ]


def typefaces(deck: Deck, cache: Cache) -> tuple[Typefaces, list[Finding]]:
    files, findings, installed = bundled_fonts(), [], []
    stacks = {"title": ["Cardforge Title", "Cardforge Text"], "text": ["Cardforge Text"]}
    for key, name in deck.fonts:
        if not name:
            continue
        role, weight, style = _ROLES[key]
        family = f"Deck {role.title()}"
        try:
            if key != role and not (deck.fonts.text and is_font_file(deck.fonts.text) and is_font_file(name)):
                raise ValueError("must be a font file, and so must the text font")
            if is_font_file(name):
                wanted = FontFile(family, deck.source.folder / name, "", weight, style)
                files.append(file := _own_file(deck, wanted, cache))
                if key == "text" and file.number is not None:
                    files += _rest_of_family(deck, file, cache)
            else:
                installed.append(family := _family_name(name))
        except ValueError as problem:
            remedy = "name a .ttf, .otf, .ttc, .woff or .woff2 file in the deck's folder"
            message = f'The {key} font, "{name}", {problem}.'
            findings.append(Finding("error", "bad-font", message, remedy, deck.origin.of("fonts", key)))
        else:
            if family not in stacks[role]:
                stacks[role].insert(0, family)
    title, text = (", ".join(f'"{family}"' for family in stack) for stack in stacks.values())
    return Typefaces(tuple(files), title, text, tuple(installed)), findings


class BoxFonts:
    """The deck's fonts, and those that boxes name, which are gathered as they are met."""

    def __init__(self, deck: Deck, own: Typefaces, cache: Cache) -> None:
        self._deck, self._own, self._cache = deck, own, cache
        self._named: dict[str, FontFile | str] = {}
        self._installed: dict[str, None] = {}
        self._places: dict[str, Place | None] = {}

    def expect(self, name: str, place: Place | None) -> None:
        """Note the line that names a family, in case it is not installed."""
        self._places.setdefault(_family_name(name), place)

    def fault(self, name: str) -> str | None:
        """The end of a sentence about a font file that cannot be used."""
        if is_font_file(name) and name not in self._named:
            try:
                file = _own_file(self._deck, FontFile("", self._deck.source.folder / name, ""), self._cache)
                self._named[name] = replace(file, family=f"Box{file.digest[:12]}")
            except ValueError as problem:
                self._named[name] = str(problem)
        return found if isinstance(found := self._named.get(name), str) else None

    def family(self, name: str) -> str:
        """For CSS's font-family, inside an attribute's double quotes."""
        stack = self._own.title if name.lower() == "title" else self._own.text
        if is_font_file(name):
            self.fault(name)
            stack = f'"{file.family}", {stack}' if isinstance(file := self._named[name], FontFile) else stack
        elif name.lower() not in ("title", "text"):
            self._installed[family := _family_name(name)] = None
            stack = f'"{family}", {stack}'
        return stack.replace('"', "'").replace("&", "&amp;")

    def typefaces(self) -> Typefaces:
        files = {file.digest: file for file in self._named.values() if isinstance(file, FontFile)}
        installed = tuple(dict.fromkeys((*self._own.installed, *self._installed)))
        every, named_at = (*self._own.files, *files.values()), tuple(self._places.items())
        return replace(self._own, files=every, installed=installed, named_at=named_at)


def _family_name(name: str) -> str:
    return "".join(mark for mark in name if mark.isalnum() or mark in " -_.+&")


def _own_file(deck: Deck, wanted: FontFile, cache: Cache) -> FontFile:
    try:
        require_readable(deck.source, wanted.path)
    except ArtError as fault:
        raise ValueError(fault.problem) from None
    try:
        file = replace(wanted, digest=cache.digest(wanted.path), number=None)
        if wanted.path.suffix.lower() in (".ttc", ".otc"):
            number = _nearest_in_collection(wanted)
            file = replace(file, digest=fingerprint(file.digest, number), number=number)
        file.widths(cache)
    except Exception:  # fontTools raises whatever its parser met.
        raise ValueError("is damaged, or is not a font") from None
    return file


def _nearest_in_collection(wanted: FontFile) -> int:
    """The font of the collection's first family that is nearest in slant and weight."""
    from fontTools.ttLib import TTCollection

    with TTCollection(wanted.path, lazy=True) as fonts:
        family = fonts[0]["name"].getBestFamilyName()
        distances = [
            (
                font["name"].getBestFamilyName() != family,
                bool(font["head"].macStyle & 2) != (wanted.style == "italic"),
                abs((font["OS/2"].usWeightClass if "OS/2" in font else 400) - wanted.weight),
            )
            for font in fonts
        ]
    return distances.index(min(distances))


def _rest_of_family(deck: Deck, text: FontFile, cache: Cache) -> list[FontFile]:
    """The bold and italic that the text font's collection holds, unless the deck names others."""
    styles = (_ROLES[key] for key in ("bold", "italic") if not getattr(deck.fonts, key))
    found = (_own_file(deck, replace(text, weight=weight, style=style), cache) for _, weight, style in styles)
    return [file for file in found if file.number != text.number]


def _cut(file: FontFile, characters: str | None) -> bytes:
    from fontTools import subset
    from fontTools.ttLib import TTFont

    # It warns of each table that it drops, such as an editor's timestamp.
    logging.getLogger("fontTools.subset").setLevel(logging.ERROR)
    saved = io.BytesIO()
    with TTFont(file.path, fontNumber=file.number or 0) as font:
        if characters is not None:
            options = subset.Options(
                layout_features=["*"], name_IDs=["*"], hinting=False, notdef_outline=True
            )
            cutter = subset.Subsetter(options)
            cutter.populate(text=characters)
            cutter.subset(font)
        font.flavor = None
        font.save(saved)
    return saved.getvalue()
