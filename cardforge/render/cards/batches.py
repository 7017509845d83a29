"""Lays out one batch of faces. This is what a worker process does."""

import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from cardforge.model.findings import Finding
from cardforge.render.cards.parallel import few_collections
from cardforge.render.templating.assets import Kit
from cardforge.render.weasy.pango import require_pango


@dataclass(frozen=True)
class Reading:
    """What laying out one face showed. The cache keeps it, so that a warning is given on every run."""

    overflowing: list[str] = field(default_factory=list)
    missing: str = ""
    #: An installed font's family, to the characters that were taken from it.
    borrowed: dict[str, str] = field(default_factory=dict)
    margin: float = float("inf")
    dpi: float = float("inf")


@dataclass(frozen=True)
class Batch:
    pdf: bytes
    readings: list[Reading]
    findings: list[Finding]
    #: The deck's files that were loaded.
    files: set[Path]


def lay_out_batch(kit: Kit, htmls: list[str]) -> Batch:
    with few_collections():
        require_pango()
        from cardforge.render.weasy.elements import fragment
        from cardforge.render.weasy.pdf_renderer import Press
        from cardforge.render.weasy.text_fitting import fit

        press = Press(kit)
        elements = [fragment(html, "card") for html in htmls]
        document, fitted = fit(press, elements)
        impression = press.write(document)
    readings = []
    for element, found in zip(elements, fitted, strict=True):
        text = "".join(element.itertext())
        characters = dict.fromkeys(text + text.upper() + unicodedata.normalize("NFD", text))
        borrowed: dict[str, str] = {}
        for character in characters:
            if family := impression.borrowed.get(character):
                borrowed[family] = borrowed.get(family, "") + character
        missing = "".join(character for character in characters if character in impression.missing)
        readings.append(Reading(found.overflowing, missing, borrowed, found.margin, found.dpi))
    if unplaced := impression.missing.difference(*(reading.missing for reading in readings)):
        # They came from a stylesheet or an SVG, so any of these cards may show them.
        readings[0] = Reading(missing=readings[0].missing + "".join(sorted(unplaced)))
    return Batch(impression.pdf, readings, press.take_findings(), press.fetcher.files)
