"""Lays out each distinct face once, in batches across processes, and caches the result."""

import hashlib
import json
import math
import re
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from html import unescape
from importlib.util import find_spec
from itertools import starmap
from pathlib import Path

from cardforge.model.findings import Finding
from cardforge.model.layouts.components import Piece
from cardforge.model.look import Outline
from cardforge.model.results import Progress, no_progress
from cardforge.model.sizes import Size
from cardforge.render.art import SCHEME
from cardforge.render.cards.batches import PICTURE_URL, Batch, LayoutNotes, MadeOf, lay_out_batch
from cardforge.render.cards.compose import Composer
from cardforge.render.cards.face_html import FaceHtml
from cardforge.render.cards.layout_findings import layout_findings
from cardforge.render.cards.parallel import (
    gc_reduced,
    import_layout,
    in_workers,
    processes_for,
    take_preloaded_worker,
    worker_lost,
)
from cardforge.render.templating.assets import LayoutInputs
from cardforge.system.budget import OverBudgetError, Worker
from cardforge.system.bundled import TEMPLATES
from cardforge.system.cache import Cache, fingerprint
from cardforge.system.spool import Spool

#: What a face costs in time and memory. Only those of a deck's own templates share no parts with others.
_WEIGHTS: dict[MadeOf, int] = {"boxes": 1, "bundled templates": 2, "own templates": 6}
_WEIGHT_WITH_ART = 24
_MOST_IN_A_BATCH = 336
#: Less than this is done before a second process would have imported WeasyPrint.
_WORTH_AN_IMPORT = 400
_OWN_STYLE = re.compile(r"<style\b.*?(?:</style>|\Z)|<link\b[^>]*>?", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Face:
    """One page of a batch's PDF: `size` with `bleed` all round."""

    key: str
    batch: Spool = field(repr=False)
    page: int
    size: Size
    bleed: float
    notes: LayoutNotes
    shape: Outline = "rectangle"


@dataclass(frozen=True)
class Faces:
    """`fronts` and `backs` are as they were asked for. Findings may be errors: the caller decides."""

    fronts: list[Face]
    backs: list[Face]
    findings: list[Finding]
    #: How many were not in the cache.
    drawn: int


def lay_out_faces(
    composer: Composer,
    fronts: Sequence[FaceHtml],
    backs: Sequence[FaceHtml] = (),
    progress: Progress = no_progress,
) -> Faces:
    face_htmls = [*fronts, *backs]
    cached = _FaceCache(composer)
    keys = [face_key(composer, face_html) for face_html in face_htmls]
    wanted = dict(zip(keys, face_htmls, strict=True))
    new = [face_html for key, face_html in wanted.items() if not cached.load(key, face_html.piece)]
    if new:
        progress("Drawing cards", done := 0, len(new))
        with closing(_laid_out(composer, face_htmls, new)) as batches:
            for group, batch in batches:
                cached.keep(group, batch)
                progress("Drawing cards", done := done + len(group), len(new))
    composer.assets.cache.trim()
    faces = [cached.faces[key] for key in keys]
    # A back that many cards share is reported once.
    read = {
        (face.key, face_html.is_back or id(face_html.card)): (face_html, face.notes)
        for face_html, face in reversed(list(zip(face_htmls, faces, strict=True)))
    }
    findings = [
        *composer.findings,
        *cached.findings,
        *layout_findings(composer.assets, reversed(read.values())),
    ]
    findings += composer.assets.style_findings("".join(each.html for each in fronts))
    return Faces(faces[: len(fronts)], faces[len(fronts) :], list(dict.fromkeys(findings)), len(new))


def face_key(composer: Composer, face_html: FaceHtml) -> str:
    return fingerprint(face_html.look, composer.bleed, _versions())


class _FaceCache:
    """The cache maps a face's key to its batch, its page there, and what laying it out showed."""

    def __init__(self, composer: Composer) -> None:
        self._composer = composer
        self._cache: Cache = composer.assets.cache
        self._batches: dict[str, Spool | None] = {}
        self.faces: dict[str, Face] = {}
        self.findings: list[Finding] = []

    def load(self, key: str, piece: Piece) -> bool:
        if (entry := self._cache.get(key)) is None:
            return False
        name, page, notes = json.loads(entry)
        if name not in self._batches:
            content = self._cache.get(name)
            self._batches[name] = Spool(content) if content else None
        if (pdf := self._batches[name]) is not None:
            self._add(key, pdf, page, piece, LayoutNotes(**notes))
        return pdf is not None

    def keep(self, group: list[FaceHtml], batch: Batch) -> None:
        self.findings += [_on_its_card(finding, group) for finding in batch.findings]
        # A fault must be found again on the next run, and a file that no key covers may change unseen.
        lasting = not batch.findings and batch.files <= set().union(*(each.files for each in group))
        name = hashlib.sha256(batch.pdf).hexdigest()[:32]
        pdf = Spool(batch.pdf)
        if lasting:
            self._cache.put(name, batch.pdf)
        for page, (face_html, notes) in enumerate(zip(group, batch.notes_by_face, strict=True)):
            key = face_key(self._composer, face_html)
            self._add(key, pdf, page, face_html.piece, notes)
            if not lasting:
                self.faces[key] = replace(self.faces[key], key=fingerprint(key, name))
            elif not notes.missing:
                self._cache.put(key, json.dumps([name, page, asdict(notes)]).encode())

    def _add(self, key: str, pdf: Spool, page: int, piece: Piece, notes: LayoutNotes) -> None:
        self.faces[key] = Face(key, pdf, page, piece.size, self._composer.bleed, notes, piece.shape)


def _family(face_html: FaceHtml) -> tuple[Piece, bool]:
    """Faces of one family have the same stylesheets."""
    return face_html.piece, face_html.boxes is None


def _made_of(composer: Composer, face_html: FaceHtml) -> MadeOf:
    if face_html.boxes is not None:
        return "boxes"
    return "own templates" if composer.assets.templates.any_own else "bundled templates"


def _weight(composer: Composer, face_htmls: list[FaceHtml]) -> int:
    return sum(
        _WEIGHT_WITH_ART if SCHEME in each.html else _WEIGHTS[_made_of(composer, each)] for each in face_htmls
    )


def _processes(face_htmls: list[FaceHtml]) -> int:
    """A picture takes at least as long as the rest of its face."""
    return processes_for(sum(1 + (SCHEME in each.html) for each in face_htmls))


def _batched(composer: Composer, face_htmls: list[FaceHtml], most_processes: int) -> list[list[FaceHtml]]:
    """Even batches. A <style> reaches its whole document, so only faces with the same ones share it."""
    alike: dict[object, list[FaceHtml]] = {}
    for face_html in face_htmls:
        alike.setdefault((_family(face_html), *_OWN_STYLE.findall(face_html.html)), []).append(face_html)
    groups = []
    for group in alike.values():
        processes, weight = min(most_processes, _processes(group)), _weight(composer, group)
        number = min(len(group), math.ceil(weight / _MOST_IN_A_BATCH / processes) * processes)
        groups += [group[at * len(group) // number : (at + 1) * len(group) // number] for at in range(number)]
    return groups


def _on_its_card(finding: Finding, group: list[FaceHtml]) -> Finding:
    """A file that no template spells out is named by one of a card's values."""
    named = re.match(r'"(.+?)" ', finding.message)
    if finding.line or not named:
        return finding
    for face in group:
        if face.card and named[1] in unescape(face.html):
            values = {"name": face.card.name, **face.card.fields}
            key = next((key for key, value in values.items() if Path(named[1]).stem in str(value)), "name")
            message = f"{face.card.name}: {finding.message}"
            return replace(finding, message=message, place=face.card.origin.of(key), card=face.card.name)
    return finding


def _laid_out(
    composer: Composer, face_htmls: list[FaceHtml], new: list[FaceHtml]
) -> Generator[tuple[list[FaceHtml], Batch], None, None]:
    inputs = {
        family: composer.layout_inputs([each for each in face_htmls if _family(each) == family])
        for family in dict.fromkeys(map(_family, new))
    }
    workers = [ready] if (ready := take_preloaded_worker()) else []
    processes = 1 if ready and _weight(composer, new) < _WORTH_AN_IMPORT else _processes(new)
    groups, jobs = _batched(composer, new, processes), []
    for group in groups:
        htmls = [face_html.html for face_html in group]
        jobs.append((_just_for(inputs[_family(group[0])], htmls), htmls, _made_of(composer, group[0])))
    if not ready or processes > 2:
        with gc_reduced():
            import_layout()
    if not ready and processes == 1 and not composer.assets.needs_budget:
        yield from zip(groups, starmap(lay_out_batch, jobs), strict=True)
        return
    workers += [Worker() for _ in range(processes - len(workers))]
    try:
        with closing(in_workers(workers, lay_out_batch, jobs)) as batches:
            yield from zip(groups, batches, strict=True)
    except OverBudgetError as over:
        if not over.limit:
            raise worker_lost() from None
        raise composer.too_costly(groups[over.job][over.subject or 0], over.problem) from None


def _just_for(inputs: LayoutInputs, htmls: list[str]) -> LayoutInputs:
    """With only the pictures and icons that these show, since it is sent to a worker."""
    urls = set(PICTURE_URL.findall("".join(htmls)))
    art = {url: each for url, each in inputs.art.items() if url in urls}
    return replace(inputs, art=art, icons={url: each for url, each in inputs.icons.items() if url in urls})


@cache
def _versions() -> str:
    """A hash of all of `render` and of its libraries' versions, made without importing them."""
    code = hashlib.sha256()
    for file in sorted(Path(__file__).parents[1].rglob("*.py")):
        code.update(file.read_bytes())
    code.update((TEMPLATES / "boxes.css").read_bytes())
    specs = (find_spec(name) for name in ("weasyprint", "pydyf", "tinyhtml5", "tinycss2", "PIL", "fontTools"))
    stats = [Path(spec.origin).stat() for spec in specs if spec and spec.origin]
    return fingerprint(code.hexdigest(), [(stat.st_size, stat.st_mtime_ns) for stat in stats])
