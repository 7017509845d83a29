"""doctor: whether this computer can print, and how to mend what it lacks."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from cardforge.model.findings import CardforgeError
from cardforge.render.weasy import pango
from cardforge.system import cache

_REINSTALL = "run: pip install --force-reinstall fontpkg-fira-sans fontpkg-alegreya-sans"
_SCRIPTS = {"Chinese": "龍", "Japanese": "あ", "Korean": "한", "Arabic": "ع", "Hebrew": "א", "Thai": "ก"}


@dataclass(frozen=True)
class Check:
    state: Literal["ok", "note", "broken"]
    subject: str
    found: str
    remedy: str = ""


def examine() -> list[Check]:
    checks = [*_pango(), _fonts()]
    if not any(check.state == "broken" for check in checks):
        checks += _drawing()
    return [*checks, _cache()]


def _pango() -> Iterator[Check]:
    try:
        pango.require_pango()
    except CardforgeError as refused:
        yield Check(
            "broken", "Pango", "it could not be loaded, so nothing can print", refused.findings[0].help
        )
        return
    version, has_subsetter = pango.installed()
    yield Check("ok", "Pango", version)
    if not has_subsetter:
        found = "its subset library is missing, so drawing new cards is a little slower"
        yield Check("note", "HarfBuzz", found, pango.how_to_install())


def _fonts() -> Check:
    try:
        from fontTools.ttLib import TTFont

        from cardforge.render.fonts import bundled_fonts

        for file in bundled_fonts():
            with TTFont(file.path) as font:
                font.getBestCmap()
    except Exception as problem:  # fontTools raises whatever its parser met.
        return Check("broken", "Fonts", f"a bundled font is missing or damaged ({problem})", _REINSTALL)
    return Check("ok", "Fonts", "Fira Sans and Alegreya Sans, for Latin, Greek and Cyrillic")


def _drawing() -> Iterator[Check]:
    from cardforge.model.cards import Card
    from cardforge.model.deck import Deck
    from cardforge.model.wording import listing
    from cardforge.render.cards.batches import lay_out_batch
    from cardforge.render.cards.compose import Composer

    composer = Composer(Deck(name="Doctor", cards=(Card(name="Agê", text=" ".join(_SCRIPTS.values())),)))
    faces = composer.faces(composer.deck.designs)
    try:
        missing = lay_out_batch(composer.layout_inputs(faces), [faces[0].html]).notes_by_face[0].missing
    except CardforgeError as refused:
        yield Check("broken", "Drawing", refused.findings[0].message, "reinstall cardforge and Pango")
        return
    yield Check("ok", "Drawing", "a test card was laid out")
    if lacking := [script for script, letter in _SCRIPTS.items() if letter in missing]:
        remedy = "only if your cards use them: install the Noto fonts, or name a font under fonts"
        yield Check("note", "Other scripts", f"no installed font has {listing(lacking, 'or')}", remedy)
    else:
        yield Check("ok", "Other scripts", f"installed fonts have {listing(_SCRIPTS)}")


def _cache() -> Check:
    store, token = cache.Cache(), os.urandom(8)
    key = cache.fingerprint("doctor", token)
    store.put(key, token)
    if store.get(key) != token:
        homeless = store.folder.is_relative_to(os.devnull)
        why = "there is no home folder" if homeless else f"{store.folder} cannot be written"
        found = f"{why}, so every run draws every card anew"
        return Check("broken", "Cache", found, "free some space, or set CARDFORGE_CACHE to a folder of yours")
    (store.folder / key).unlink(missing_ok=True)
    used = sum(size for _, size, _ in store.entries())
    found = f"{used / 2**20:.0f} of {cache.LIMIT // 2**20} MB in {store.folder}, which is safe to delete"
    return Check("ok", "Cache", found)
