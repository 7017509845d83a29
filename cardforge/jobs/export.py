"""export: a deck as a card printer, a virtual table or a web site wants it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from cardforge.jobs.steps.printing import check_printable, distinct_or_raise, own_files
from cardforge.lint.checks import check_counts
from cardforge.model import sizes
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, Place, has_errors, misuse, refusal
from cardforge.model.layouts.components import Piece, pieces
from cardforge.model.look import is_markdown
from cardforge.model.results import Progress, no_progress
from cardforge.model.vendors import VENDORS, Vendor
from cardforge.model.wording import abridged, suggestion
from cardforge.render.cards import layout_findings
from cardforge.render.cards.face_html import FaceHtml
from cardforge.render.cards.faces import Face
from cardforge.render.cards.pooled import PoolComposer
from cardforge.render.exports.designs import Design, by_piece, distinct_backs
from cardforge.render.exports.images import write_images
from cardforge.render.exports.proof import write_proof
from cardforge.render.exports.tabletop import write_tabletop
from cardforge.render.names import file_stem
from cardforge.system import atomic

#: In an export's folder, the names of the files that the last export wrote.
_FILE_LIST = ".cardforge-export"
_PRESS_DPI = 300
#: The exports that go to players as they are, with their credits inside them.
_PUBLIC = ("page", "pnp")


@dataclass(frozen=True)
class Exported:
    files: list[Path]
    findings: list[Finding]
    #: What to do with them.
    advice: str


def export_deck(
    deck: Deck,
    vendor: str,
    folder: Path,
    *,
    proof: bool = False,
    icc: Path | None = None,
    base_url: str | None = None,
    draft: bool = False,
    progress: Progress = no_progress,
) -> Exported:
    """Write into `folder` and remove what the last export left there, or raise and change nothing."""
    if vendor not in VENDORS:
        raise misuse("bad-option", f'--for cannot be "{vendor}".', suggestion(vendor, VENDORS))
    for flag, given, only in (("--icc", icc, "drivethru"), ("--base-url", base_url, "tts")):
        if given and vendor != only:
            raise misuse("bad-option", f"{flag} does nothing for {vendor}.", f"use it with --for {only}")
    if proof and vendor in _PUBLIC:
        raise misuse(
            "bad-option", f"--proof does nothing for {vendor}.", "use it with a card printer's --for"
        )
    if folder.suffix.lower() in (".zip", ".html") and vendor in _PUBLIC and not folder.is_dir():
        message = f'-o names a folder for the export, and "{folder.name}" looks like a file.'
        raise misuse("bad-option", message, f'use -o "{folder.with_suffix("")}"')
    profile, address, spec = _profile(icc), _address(base_url, folder), VENDORS[vendor]

    findings = [*check_printable(deck), *check_counts(deck)]
    components = pieces(deck)
    cards = [card for held in components.values() for card in held]
    canvases = {it.size: spec.canvas(it.size) or it.size.grown(spec.bleed) for it in components}
    margins = (
        whole - side for size, canvas in canvases.items() for side, whole in zip(size, canvas, strict=True)
    )
    composer = PoolComposer(deck, round(max(margins) / 2, 6), draft)
    fronts, backs = composer.faces(cards), composer.backs(cards)
    laid = composer.lay_out(fronts, backs, progress)
    designs = list(map(Design, cards, (each.piece for each in fronts), laid.fronts, laid.backs))
    findings += laid.findings
    if credit := "" if vendor in _PUBLIC else composer.icon_credits:
        remedy = "the rulebook prints this; to put it on a card, give its layout a text {{ auto.credits }}"
        findings.append(Finding("note", "icon-credit", credit, remedy, deck.origin.of("icons")))
    if spec.bleed:
        findings += _for_a_press(
            composer, spec, components, zip((*fronts, *backs), (*laid.fronts, *laid.backs), strict=True)
        )
    if not has_errors(findings):
        findings += _notes(vendor, icc, base_url)
    if vendor in _PUBLIC and not deck.games and not any(map(is_markdown, deck.rulebook or ())):
        message = "Players get no rules with this: the deck names no game, and its rulebook has no chapter."
        remedy = "write them in a file such as rules.md, and add: rulebook: [rules.md, cards]"
        findings.append(Finding("warning", "no-rules", message, remedy, deck.origin.of("rulebook")))
    findings = distinct_or_raise(findings, force=False)

    # A download may lie beside its page, so neither takes the other's files for its own.
    record = f"{_FILE_LIST}-{vendor}" if vendor in _PUBLIC else _FILE_LIST
    stale, sources = _last_export(folder / record), own_files(deck)
    with atomic.filling(folder) as staged:
        if vendor == "page":
            from cardforge.jobs.export_page import export_page

            homes = list(map(composer.assets_of, fronts))
            findings += export_page(staged, composer, designs, homes, draft, progress)
        elif vendor == "pnp":
            from cardforge.jobs.export_pnp import export_pnp

            findings += export_pnp(staged, deck, designs, composer.icon_credits, draft, progress)
        elif vendor == "tts":
            write_tabletop(staged, deck.name, credit, designs, address, progress)
        elif vendor == "drivethru":
            from cardforge.render.exports.drivethru import write_press_ready

            for number, (piece, held) in enumerate((groups := by_piece(designs)).items(), 1):
                ending = f"-{number}-{file_stem(piece.name or deck.name)}" if len(groups) > 1 else ""
                write_press_ready(
                    staged / f"drivethru{ending}.pdf", deck.name, held, spec.bleed, profile, progress
                )
        else:
            write_images(staged, designs, canvases, spec.upright, progress)
        if proof:
            write_proof(staged / "proof.pdf", deck.name, [*laid.fronts, *distinct_backs(designs)])
        if credit:
            (staged / "credits.txt").write_text(credit + "\n", "utf-8", "replace")
        findings = distinct_or_raise(findings, force=False)
        names = sorted(file.relative_to(staged).as_posix() for file in staged.rglob("*") if file.is_file())
        for name in names:
            alike = [path for path in sources if path.name.lower() == Path(name).name.lower()]
            atomic.refuse_overwriting_sources(folder / name, alike)
        if vendor == "page":
            _refuse_replacing(folder, [name for name in names if name not in stale])
        (staged / record).write_text("\n".join(names), encoding="utf-8")
    _remove(folder, stale.difference(names), {path.name for path in sources})
    advice = spec.advice
    if "back.png" not in names:
        advice = advice.replace(
            "with back.png as the back, and take each quantity", "and take each one's back and quantity"
        )
    if "drivethru.pdf" not in names:
        advice = advice.replace("drivethru.pdf", "each PDF as a product of its own")
    return Exported([folder / name for name in names], findings, advice)


def _refuse_replacing(folder: Path, names: Iterable[str]) -> None:
    """Any web site has an index.html and a style.css."""
    if theirs := [name for name in names if (folder / name).exists()]:
        message = f"This folder already has {abridged(theirs, 3)}, which no export wrote there."
        remedy = "give the page a folder of its own with -o, or delete what it would replace"
        raise refusal("overwrites-source", message, remedy, Place(str(folder)))


def _last_export(record: Path) -> set[str]:
    try:
        return set(record.read_text(encoding="utf-8", errors="replace").splitlines())
    except OSError:
        return set()


def _remove(folder: Path, stale: set[str], in_use: set[str]) -> None:
    """The picture of a card that has left the deck would be uploaded with the rest.

    The list of `stale` names could say anything, so only what is found inside `folder` goes.
    """
    for file in folder.iterdir():
        inner = {name.partition("/")[2] for name in stale if name.startswith(f"{file.name}/")}
        with suppress(OSError):
            if inner and not file.is_symlink():
                _remove(file, inner, in_use)
                file.rmdir()
            elif file.name in stale and file.name not in in_use:
                file.unlink()


def _for_a_press(
    composer: PoolComposer,
    vendor: Vendor,
    components: Iterable[Piece],
    faces: Iterable[tuple[FaceHtml, Face]],
) -> Iterator[Finding]:
    deck = composer.deck
    for piece in components:
        if piece.shape != "rectangle" or not vendor.canvas(piece.size):
            which = f"The cards of {piece.name}" if piece.name else "These cards"
            shape = "" if piece.shape == "rectangle" else f"{piece.shape}s of "
            message = (
                f"{which} are {shape}{piece.size}, a size that {vendor.title} is not known here to sell."
            )
            remedy = "compare a card with their template for this size"
            place = deck.origin.of("components", piece.name) if piece.name else deck.origin.of("card_size")
            yield Finding(
                "warning",
                "vendor-size",
                message,
                remedy + ", or add --card-size poker" * (not piece.name),
                place,
            )
    for html, face in {face.key: (html, face) for html, face in faces}.values():
        if layout_findings.SOFT_DPI <= round(face.notes.dpi, 0) < _PRESS_DPI:
            yield layout_findings.low_resolution(
                composer.assets_of(html), html, face.notes, f"it is soft for {vendor.title}"
            )
        if face.notes.margin < sizes.SAFE - 0.25:
            message = f"Text on {html.about} is within 1/8 in of the edge, and may be cut."
            remedy = "move it inside the dashed line that --proof draws"
            card = html.card
            yield Finding(
                "warning",
                "unsafe-margin",
                message,
                remedy,
                (card or deck).origin.place,
                card.name if card else None,
            )


def _notes(vendor: str, icc: Path | None, base_url: str | None) -> Iterator[Finding]:
    if vendor == "drivethru" and not icc:
        message = "Colours were converted to CMYK by the built-in conversion, for an ordinary coated stock."
        yield Finding(
            "note", "built-in-cmyk", message, "for truer colour, give the printer's profile with --icc"
        )
    if vendor == "tts" and not base_url:
        message = "The deck finds its pictures on this computer, so other players will not see them."
        yield Finding("note", "local-pictures", message, "upload them, and give that address with --base-url")


def _profile(icc: Path | None) -> bytes | None:
    if icc is None:
        return None
    from cardforge.render.exports.cmyk import is_press_profile

    remedy = "give the .icc file that the printer supplies"
    try:
        profile = icc.read_bytes()
    except OSError as problem:
        message = f"This cannot be read: {problem.strerror}."
        raise refusal("missing-file", message, remedy, Place(str(icc))) from None
    if not is_press_profile(profile):
        raise refusal("bad-profile", "This is not a CMYK colour profile.", remedy, Place(str(icc)))
    return profile


def _address(base_url: str | None, folder: Path) -> str:
    if not base_url:
        return folder.resolve().as_uri() + "/"
    with suppress(ValueError):
        if urlsplit(base_url).scheme in ("http", "https", "file"):
            return base_url.removesuffix("/") + "/"
    message = f'--base-url "{base_url}" is not a web address.'
    raise misuse("bad-option", message, "write it like --base-url https://example.com/cards")
