"""The fonts that a deck is set in: its own first, and the bundled ones behind them."""

import io
import json
import os
from dataclasses import dataclass
from pathlib import Path

import fontpkg_alegreya_sans
import fontpkg_fira_sans

from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.look import is_font_file
from cardforge.system.cache import Cache, fingerprint

SCHEME = "font:"

_FIRA = Path(fontpkg_fira_sans.ROOT) / "files"
_ALEGREYA = Path(fontpkg_alegreya_sans.ROOT) / "files"
# What stylesheets add of their own accord, such as bullets and page numbers.
_ALWAYS = "".join(map(chr, range(0x20, 0x7F))) + "\xa0·×–—‘’“”•…‐"


@dataclass(frozen=True, slots=True)
class FontFile:
    family: str
    path: Path
    digest: str
    weight: int = 400
    style: str = "normal"

    def content(self, cache: Cache, characters: str | None) -> bytes:
        """With `characters`, the font is cut down to them, which makes it quick to embed."""
        if characters is None:
            return self.path.read_bytes()
        wanted = "".join(sorted({*_ALWAYS, *characters, *characters.upper(), *characters.lower()}))
        return cache.keep(fingerprint("cut font", self.digest, wanted), lambda: _cut(self.path, wanted))

    def widths(self, cache: Cache) -> dict[str, float]:
        """Every character that it has, and the width of each in ems."""

        def read() -> bytes:
            from fontTools.ttLib import TTFont

            with TTFont(self.path, lazy=True) as font:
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

    def text_widths(self, cache: Cache, style: str) -> dict[str, float]:
        """Those of the text font; none if it is an installed one, whose file is not known."""
        own = [file for file in self.files if file.weight == 400 and self.text.startswith(f'"{file.family}"')]
        file = max(own, key=lambda file: file.style == style, default=None)
        return file.widths(cache) if file else {}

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
    roles = {
        "title": ("title", 700, "normal"),
        "text": ("text", 400, "normal"),
        "bold": ("text", 700, "normal"),
        "italic": ("text", 400, "italic"),
    }
    for key, name in deck.fonts:
        if not name:
            continue
        role, weight, style = roles[key]
        family = f"Deck {role.title()}"
        try:
            if key != role and not (deck.fonts.text and is_font_file(deck.fonts.text) and is_font_file(name)):
                raise ValueError("must be a font file, and so must the text font")
            if is_font_file(name):
                files.append(
                    _own_file(deck, FontFile(family, deck.source.folder / name, "", weight, style), cache)
                )
            else:
                family = "".join(mark for mark in name if mark.isalnum() or mark in " -_.+&")
                installed.append(family)
        except ValueError as problem:
            remedy = "name a .ttf, .otf, .woff or .woff2 file in the deck's folder"
            message = f'The {key} font, "{name}", {problem}.'
            findings.append(Finding("error", "bad-font", message, remedy, deck.origin.of("fonts", key)))
        else:
            if family not in stacks[role]:
                stacks[role].insert(0, family)
    title, text = (", ".join(f'"{family}"' for family in stack) for stack in stacks.values())
    return Typefaces(tuple(files), title, text, tuple(installed)), findings


def _own_file(deck: Deck, wanted: FontFile, cache: Cache) -> FontFile:
    if not deck.source.holds(wanted.path):
        raise ValueError("is outside the deck's project folder")
    if not os.path.isfile(wanted.path):
        raise ValueError("does not exist")
    try:
        file = FontFile(wanted.family, wanted.path, cache.digest(wanted.path), wanted.weight, wanted.style)
        file.widths(cache)
    except Exception:  # fontTools raises whatever its parser met.
        raise ValueError("is damaged, or is not a font") from None
    return file


def _cut(path: Path, characters: str) -> bytes:
    from fontTools import subset
    from fontTools.ttLib import TTFont

    options = subset.Options(layout_features=["*"], name_IDs=["*"], hinting=False, notdef_outline=True)
    cutter = subset.Subsetter(options)
    cutter.populate(text=characters)
    saved = io.BytesIO()
    with TTFont(path) as font:
        cutter.subset(font)
        font.flavor = None
        font.save(saved)
    return saved.getvalue()
