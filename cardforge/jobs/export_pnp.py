"""export --for pnp: one download that has all that a player needs to make the game at home."""

import io
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pikepdf import Pdf

from cardforge.jobs.print import print_deck
from cardforge.jobs.rulebook import PrintedAid, write_aid, write_rulebook
from cardforge.jobs.steps.game_chapters import chapters
from cardforge.jobs.steps.printing import Printed, restyled
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, refusal
from cardforge.model.look import Outline
from cardforge.model.results import Progress
from cardforge.model.sizes import PAPERS, Size
from cardforge.render.cards import pdf_forms
from cardforge.render.exports.designs import Design, copies
from cardforge.render.exports.leaflet import Bundle, Cut, leaflet_values, set_leaflet
from cardforge.render.names import file_stem
from cardforge.render.sheets.grid import Backs, plan_all
from cardforge.system.budget import OverBudgetError, within_budget
from cardforge.system.cache import caching_in

_PAPERS = ("Letter", "A4")
_BACKS: Backs = "long-edge"


def export_pnp(
    folder: Path, deck: Deck, designs: Sequence[Design], icon_credit: str, draft: bool, progress: Progress
) -> list[Finding]:
    writers: dict[tuple[str, str], Callable[..., Printed]] = {
        ("Cards", "cards-{}.pdf"): partial(print_deck, deck, backs=_BACKS),
        ("Or cards in little ink", "cards-{}-low-ink.pdf"): partial(
            print_deck, restyled(deck, low_ink=True), backs=_BACKS
        ),
        ("Rules", "rules-{}.pdf"): partial(write_rulebook, deck, edition="players"),
        ("Player aids", "player-aid-{}.pdf"): partial(write_aid, deck, backs=_BACKS),
    }
    findings: list[Finding] = []
    files: dict[str, dict[str, tuple[str, int]]] = {}
    aid = None
    # Faces that were laid out together share their fonts, so cached ones would make the bytes vary.
    with TemporaryDirectory(dir=folder) as temporary, caching_in(Path(temporary, "cache")):
        (parts := Path(temporary, "parts")).mkdir()
        for (what, pattern), write in writers.items():
            for paper in _PAPERS:
                name = pattern.format(paper.lower())
                printed = write(parts / name, paper=paper, draft=draft, progress=progress)
                findings += printed.findings
                if printed.pages:
                    _drop_attachments(printed.path)
                    files.setdefault(what, {})[paper] = name, printed.pages
                    aid = printed.backs if isinstance(printed, PrintedAid) else aid
        bundle = Bundle(list(_cuts(designs)), files, parts / files["Cards"][_PAPERS[0]][0], aid, icon_credit)
        findings += _write_leaflet(parts, deck, leaflet_values(deck, designs, chapters(deck), bundle))
        _zip(parts, folder / f"{file_stem(deck.source.slug)}-print-and-play.zip")
    return findings


def _drop_attachments(path: Path) -> None:
    """Sheets carry a record of the whole deck file, with its unused cards, and a download is public."""
    with Pdf.open(io.BytesIO(path.read_bytes())) as pdf:
        if pdf.attachments:
            pdf.attachments.clear()
            pdf_forms.save(pdf, path)


def _cuts(designs: Sequence[Design]) -> Iterator[Cut]:
    """In the order of the sheets."""
    runs: dict[tuple[Size, Outline], list[Design]] = {}
    for design in designs:
        runs.setdefault((design.piece.size, design.piece.shape), []).append(design)
    counts = {key: copies(held) for key, held in runs.items()}
    grids = {paper: plan_all(PAPERS[paper.lower()], counts, 0, _BACKS, 0) for paper in _PAPERS}
    for at, held in enumerate(runs.values()):
        sheets = {paper: -(-copies(held) // grids[paper][at].capacity) for paper in _PAPERS}
        titles = list(dict.fromkeys(design.piece.name for design in held if design.piece.name))
        yield Cut(titles, held[0].piece, copies(held), sheets)


def _write_leaflet(parts: Path, deck: Deck, values: Mapping[str, Any]) -> list[Finding]:
    try:
        content, findings = within_budget(set_leaflet, deck, values)
    except OverBudgetError as over:
        message = f"Setting the cover {over.problem}."
        raise refusal("limit", message, "use a plainer font", deck.origin.of("fonts")) from None
    for name, others in (("cover.pdf", slice(1, None)), ("cutting-instructions.pdf", slice(1))):
        with Pdf.open(io.BytesIO(content)) as pdf, Pdf.new() as part:
            part.pages.extend(pdf.pages)
            del part.pages[others]
            part.remove_unreferenced_resources()
            pdf_forms.set_title(part, deck.name)
            pdf_forms.save(part, parts / name)
    return findings


def _zip(parts: Path, target: Path) -> None:
    """With no dates, and the same marks on every system, so that the same files give the same bytes."""
    with ZipFile(target, "w") as archive:
        for file in sorted(parts.iterdir(), key=lambda file: file.name):
            entry = ZipInfo(file.name)
            entry.compress_type, entry.create_system, entry.external_attr = ZIP_DEFLATED, 3, 0o100644 << 16
            with file.open("rb") as source, archive.open(entry, "w") as packed:
                shutil.copyfileobj(source, packed)
