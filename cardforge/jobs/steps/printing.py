"""What the jobs that print share: their options, checks and result."""

import mimetypes
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from cardforge.lint.checks import check_cards
from cardforge.model import limits, sizes
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, misuse, nearest, refusal, stop_on_errors
from cardforge.system import atomic


@dataclass(frozen=True)
class Printed:
    """With no pages there was nothing to print, and no file was written."""

    path: Path
    pages: int
    cards: int
    findings: list[Finding]
    #: What to take out of the old deck: a card's name, how many copies, and why.
    take_out: list[tuple[str, int, str]] = field(default_factory=list)
    landscape: bool = False


def default_folder(deck: Deck) -> Path:
    return Path("output") / deck.source.slug


def own_files(deck: Deck) -> list[Path]:
    art = (path for card in deck.cards for path in deck.pictures_of(card).values())
    named = (deck.source.folder / name for name in deck.files_named())
    held = filter(deck.source.holds, {*named, *art, *deck.source.layouts})
    rules = (file.path for file in deck.source.rules.values())
    pooled = (file for home in deck.source.pool for file in own_files(home))
    return [deck.source.path, *deck.source.files, *rules, *held, *pooled]


def check_pdf_target(target: Path) -> None:
    """A file that is already a PDF may be replaced, whatever its name."""
    atomic.refuse_overwriting_other_kinds(target, "a PDF", b"%PDF")
    kind = "" if os.path.isfile(target) else target.suffix.lower()
    if kind != ".pdf" and (
        kind in mimetypes.types_map or kind in (*limits.READABLE_FILES, ".docx", ".odt", ".epub")
    ):
        message = f'This command writes a PDF, and "{target.name}" is the name of another kind of file.'
        raise misuse("bad-option", message, f"name it {target.with_suffix('.pdf').name}")


def check_printable(deck: Deck) -> list[Finding]:
    """What is wrong with the cards, art aside: drawing them checks that. Raises if there are none."""
    findings = check_cards(deck, art=False)
    if not deck.designs:
        stop_on_errors(findings)
        raise refusal(
            "no-cards", "This deck has no cards to print.", "give a card some copies", deck.origin.place
        )
    return findings


def restyled(deck: Deck, card_size: str | None = None, low_ink: bool = False) -> Deck:
    """The deck, with what the command line says about its look."""
    if card_size:
        size_option("--card-size", card_size, sizes.CARD_SIZES, sizes.CARD_SIDES)
    changed = {"card_size": card_size or deck.card_size, "theme": "low-ink" if low_ink else deck.theme}
    return deck.model_copy(update=changed)


def paper_size(paper: str) -> sizes.Size:
    """Upright, however it was written."""
    try:
        return sizes.Size(*sorted(sizes.size(paper, sizes.PAPERS, sizes.PAPER_SIDES)))
    except ValueError as problem:
        close = nearest(paper, sizes.PAPERS)
        remedy = f'did you mean "{close}"?' if close else "write it like --paper a4, or --paper 320x450mm"
        said = str(problem).replace("63x88mm or 2.5x3.5in", "320x450mm or 12x18in")
        raise misuse("bad-option", f"--paper {said}.", remedy) from None


def size_option(flag: str, text: str, named: dict[str, sizes.Size], sides: tuple[float, float]) -> sizes.Size:
    try:
        return sizes.size(text, named, sides)
    except ValueError as problem:
        raise misuse("bad-option", f"{flag} {problem}.", f"write it like {flag} 63x88mm") from None


def length_option(flag: str, text: str, low: float, high: float) -> float:
    """`low` and `high` are millimetres; the result is points."""
    try:
        length = sizes.length(text)
    except ValueError as problem:
        raise misuse("bad-option", f"{flag} {problem}.", "give mm, cm, in or pt") from None
    if not low <= length / sizes.MM <= high:
        raise misuse("bad-option", f'{flag} cannot be "{text}".', f"keep it between {low:g}mm and {high:g}mm")
    return length


def offset_option(text: str | None) -> tuple[float, float]:
    parts = (text or "0,0").split(",")
    if len(parts) != 2:
        message = f'--offset "{text}" is not two lengths, right and down.'
        raise misuse("bad-option", message, "write it like --offset 1.5mm,-1mm")
    return length_option("--offset", parts[0], -12, 12), length_option("--offset", parts[1], -12, 12)


def distinct_or_raise(findings: Iterable[Finding], force: bool) -> list[Finding]:
    """Raise if any is an error, unless forced. Where lint and drawing find one fault, it is said once."""
    distinct: dict[object, Finding] = {}
    for finding in findings:
        about_a_file = finding.code in ("missing-file", "missing-art", "bad-font", "outside-project")
        distinct.setdefault(
            (finding.place, finding.card, finding.severity) if about_a_file and finding.line else finding,
            finding,
        )
    return list(distinct.values()) if force else stop_on_errors(distinct.values())
