"""Each distinct face is laid out once, in batches across processes, and found in the cache ever after."""

import hashlib
import json
import math
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.results import Progress, no_progress
from cardforge.model.sizes import Size
from cardforge.render.art import SCHEME, Art
from cardforge.render.cards.batches import Batch, Reading, lay_out_batch
from cardforge.render.cards.compose import Composer, Manuscript
from cardforge.render.cards.layout_findings import faults
from cardforge.render.cards.parallel import dismiss, few_collections, processes_for, spread, take_head_start
from cardforge.render.templating.assets import Kit
from cardforge.render.weasy.pango import require_pango
from cardforge.system.cache import Cache, fingerprint
from cardforge.system.spool import Spool

_MOST_IN_A_BATCH = 56
#: A face with a photograph takes the memory of several without.
_WEIGHT_OF_ART = 4
_OWN_STYLE = re.compile(r"<style\b.*?</style>|<link\b[^>]*>", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Face:
    """One page of a batch's PDF: `size` with `bleed` all round."""

    key: str
    batch: Spool = field(repr=False)
    page: int
    size: Size
    bleed: float
    reading: Reading


@dataclass(frozen=True)
class Faces:
    """`fronts` has one face for each card asked for. Findings may be errors: the caller decides."""

    fronts: list[Face]
    back: Face | None
    findings: list[Finding]
    #: How many were not in the cache.
    drawn: int


def lay_out(
    deck: Deck,
    cards: list[Card],
    *,
    back: bool = False,
    bleed: float = 0,
    draft: bool = False,
    progress: Progress = no_progress,
) -> Faces:
    composer = Composer(deck, bleed, draft)
    return set_faces(composer, composer.faces(cards), back=back, progress=progress)


def set_faces(
    composer: Composer, fronts: list[Manuscript], *, back: bool, progress: Progress = no_progress
) -> Faces:
    manuscripts = [*fronts, *([composer.back()] if back else [])]
    shelf = _Shelf(composer)
    wanted = {shelf.key(manuscript): manuscript for manuscript in manuscripts}
    new = [manuscript for key, manuscript in wanted.items() if not shelf.recall(key)]
    groups, done = _batched(new), 0
    if new:
        progress("Drawing cards", 0, len(new))
        for group, batch in zip(groups, _laid_out(composer.kit(manuscripts), groups), strict=True):
            shelf.keep(group, batch)
            progress("Drawing cards", done := done + len(group), len(new))
    composer.studio.cache.trim()
    faces = [shelf.faces[shelf.key(manuscript)] for manuscript in manuscripts]
    read = [(manuscript.card, face.reading) for manuscript, face in zip(manuscripts, faces, strict=True)]
    findings = [*composer.findings, *shelf.findings, *faults(composer.deck, read)]
    return Faces(faces[: len(fronts)], faces[-1] if back else None, list(dict.fromkeys(findings)), len(new))


class _Shelf:
    """The cache maps a face's key to its batch, its page there, and what laying it out showed."""

    def __init__(self, composer: Composer) -> None:
        self._composer = composer
        self._cache: Cache = composer.studio.cache
        self._batches: dict[str, Spool | None] = {}
        self.faces: dict[str, Face] = {}
        self.findings: list[Finding] = []

    def key(self, manuscript: Manuscript) -> str:
        return fingerprint(manuscript.look, self._composer.bleed, _versions())

    def recall(self, key: str) -> bool:
        if (entry := self._cache.get(key)) is None:
            return False
        name, page, reading = json.loads(entry)
        if name not in self._batches:
            content = self._cache.get(name)
            self._batches[name] = Spool(content) if content else None
        if (pdf := self._batches[name]) is not None:
            self._add(key, pdf, page, Reading(**reading))
        return pdf is not None

    def keep(self, group: list[Manuscript], batch: Batch) -> None:
        self.findings += batch.findings
        # A fault must be found again on the next run, and a file that no key covers may change unseen.
        lasting = not batch.findings and batch.files <= set().union(*(each.files for each in group))
        name = hashlib.sha256(batch.pdf).hexdigest()[:32]
        pdf = Spool(batch.pdf)
        if lasting:
            self._cache.put(name, batch.pdf)
        for page, (manuscript, reading) in enumerate(zip(group, batch.readings, strict=True)):
            key = self.key(manuscript)
            self._add(key, pdf, page, reading)
            if not lasting:
                self.faces[key] = replace(self.faces[key], key=fingerprint(key, name))
            elif not reading.missing:
                self._cache.put(key, json.dumps([name, page, asdict(reading)]).encode())

    def _add(self, key: str, pdf: Spool, page: int, reading: Reading) -> None:
        self.faces[key] = Face(key, pdf, page, self._composer.size, self._composer.bleed, reading)


def _batched(manuscripts: list[Manuscript]) -> list[list[Manuscript]]:
    """Even batches. A <style> reaches its whole document, so only faces with the same ones share it."""
    alike: dict[tuple[str, ...], list[Manuscript]] = {}
    for manuscript in manuscripts:
        alike.setdefault(tuple(_OWN_STYLE.findall(manuscript.html)), []).append(manuscript)
    groups = []
    for group in alike.values():
        processes = processes_for(len(group))
        weight = sum(_WEIGHT_OF_ART if SCHEME in manuscript.html else 1 for manuscript in group)
        number = min(len(group), math.ceil(weight / _MOST_IN_A_BATCH / processes) * processes)
        groups += [group[at * len(group) // number : (at + 1) * len(group) // number] for at in range(number)]
    return groups


def _laid_out(kit: Kit, groups: list[list[Manuscript]]) -> Iterator[Batch]:
    jobs = [[manuscript.html for manuscript in group] for group in groups]
    kits = [replace(kit, art=_art_in(kit, htmls)) for htmls in jobs]
    processes = processes_for(sum(map(len, jobs)))
    if (ready := take_head_start()) and processes == 1:
        return spread(lay_out_batch, ready, kits, jobs)
    if ready:
        dismiss(ready, at_once=True)
    with few_collections():
        # Before the workers are forked, so that they need not each import WeasyPrint.
        require_pango()
    return spread(lay_out_batch, processes, kits, jobs)


def _art_in(kit: Kit, htmls: list[str]) -> dict[str, Art]:
    return {url: kit.art[url] for url in re.findall(r"art:\w+/\w+", "".join(htmls)) if url in kit.art}


@cache
def _versions() -> str:
    """Changes with our drawing code and with the libraries, none of which it has to import."""
    code = hashlib.sha256()
    for file in sorted(Path(__file__).parents[1].rglob("*.py")):
        code.update(file.read_bytes())
    specs = (find_spec(name) for name in ("weasyprint", "pydyf", "tinyhtml5", "tinycss2", "PIL", "fontTools"))
    stats = [Path(spec.origin).stat() for spec in specs if spec and spec.origin]
    return fingerprint(code.hexdigest(), [(stat.st_size, stat.st_mtime_ns) for stat in stats])
