"""print: a deck as sheets to cut out."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast, get_args

from cardforge.jobs.steps.printing import (
    Printed,
    check_pdf_target,
    check_printable,
    distinct_or_raise,
    length_option,
    offset_option,
    own_files,
    paper_size,
)
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, UsageError, misuse, nearest
from cardforge.model.results import Progress, no_progress
from cardforge.model.wording import count, suggestion
from cardforge.render.cards import pdf_forms
from cardforge.render.cards.compose import Composer
from cardforge.render.cards.faces import lay_out_faces
from cardforge.render.names import plain_words
from cardforge.render.sheets.grid import Backs, plan
from cardforge.render.sheets.impose import ask_for_true_size, impose
from cardforge.render.sheets.reprint import maybe_garbled, printed_faces, reprint
from cardforge.render.sheets.snapshot import PrintedFace, Snapshot, attach
from cardforge.system import atomic


def print_deck(
    deck: Deck,
    target: Path,
    *,
    paper: str = "letter",
    backs: str = "none",
    bleed: str = "0",
    fronts_first: bool = False,
    offset: str | None = None,
    only: Sequence[str] = (),
    deck_list: Path | None = None,
    since: Snapshot | None = None,
    draft: bool = False,
    force: bool = False,
    progress: Progress = no_progress,
) -> Printed:
    """Write the sheets to `target`, or raise with every error and write nothing.

    Lengths are as on the command line. `only` names cards or types. With `since`, only what that version
    lacks is printed. `force` prints whatever is readable and returns the errors.
    """
    sides, shift = _sides(backs, fronts_first, offset), offset_option(offset)
    atomic.refuse_overwriting_sources(target, [*own_files(deck), *([deck_list] if deck_list else [])])
    check_pdf_target(target)
    listed: list[Finding] = []
    if deck_list:
        from cardforge.jobs.steps.deck_lists import listed_deck

        deck, listed = listed_deck(deck, deck_list)
    composer = Composer(deck, margin := length_option("--bleed", bleed, 0, 13), draft)
    grid = plan(paper_size(paper), composer.size, margin, sides)
    findings = [*check_printable(deck), *listed]

    chosen = composer.faces(_choose(deck, only))
    held = printed_faces(chosen)
    copies, take_out = [each.copies for each in held], []
    back_look = composer.back().look if sides != "none" else None
    if since:
        old, notes = _on_paper(since, back_look)
        garbled = set() if since.fonts_told_apart else maybe_garbled(composer, composer.faces(deck.designs))
        old = [_outdated(each) if each.look in garbled else each for each in old]
        names = {each.name for each in held}
        needed = reprint([each for each in old if not only or each.name in names], held)
        copies, take_out, findings = needed.copies, needed.take_out, findings + notes
        if only:
            held = held + [each for each in old if each.name not in names]
    wanted = [(face_html, number) for face_html, number in zip(chosen, copies, strict=True) if number]

    faces = lay_out_faces(composer, [each for each, _ in wanted], back=sides != "none", progress=progress)
    findings = distinct_or_raise([*findings, *faces.findings], force)
    order = [index for index, (_, number) in enumerate(wanted) for _ in range(number)]
    if not order:
        return Printed(target, 0, 0, findings, take_out)
    with impose(grid, faces.fronts, order, faces.back, fronts_first=fronts_first, offset=shift) as pdf:
        ask_for_true_size(pdf, deck.name, "none" if fronts_first else sides)
        art = {art.path.name: art.digest for art in composer.assets.art.values()}
        attach(pdf, Snapshot(deck, held, back_look or (since.back if since else None), art))
        with atomic.replacing(target) as staged:
            pdf_forms.save(pdf, staged)
        return Printed(target, int(pdf.Root.Pages.Count), len(order), findings, take_out, grid.landscape)


def _on_paper(since: Snapshot, back_look: str | None) -> tuple[list[PrintedFace], list[Finding]]:
    """The old cards, all of them outdated if their back is, and what the designer should know of them."""
    place, printed = since.deck.origin.place, sum(each.copies for each in since.held)
    if back_look and since.back and back_look != since.back:
        message = "The back has changed, and new cards would stand out, so every card is printed."
        return list(map(_outdated, since.held)), [Finding("note", "back-changed", message, "", place)]
    if printed < since.deck.size:
        message = (
            f"This held only {count(printed, 'chosen card')} of {since.deck.size}, so the rest count as new."
        )
        return since.held, [
            Finding("note", "partial-print", message, "give the PDF of the whole deck", place)
        ]
    return since.held, []


def _outdated(face: PrintedFace) -> PrintedFace:
    return face.model_copy(update={"look": f"old {face.look}"})


def _sides(backs: str, fronts_first: bool, offset: str | None) -> Backs:
    if backs not in get_args(Backs):
        raise misuse("bad-option", f'--backs cannot be "{backs}".', suggestion(backs, get_args(Backs)))
    if (fronts_first or offset) and backs in ("none", "fold"):
        flag = "--fronts-first" if fronts_first else "--offset"
        remedy = "add --backs long-edge or --backs short-edge, for the edge that the paper turns on"
        raise misuse("bad-option", f"{flag} is for backs on the other side of the sheet.", remedy)
    return cast(Backs, backs)


def _choose(deck: Deck, only: Sequence[str]) -> list[Card]:
    """The designs with these names, or else of these types. Case and accents matter only if they must."""
    designs, picked, unknown = deck.designs, set(), []
    for word in only:
        loose = plain_words(word) or None
        matches = (
            [at for at, card in enumerate(designs) if card.name == word]
            or [at for at, card in enumerate(designs) if plain_words(card.name) == loose]
            or [at for at, card in enumerate(designs) if plain_words(card.type or "") == loose]
        )
        picked.update(matches)
        if not matches:
            close = nearest(word, (card.name for card in designs))
            remedy = f'did you mean "{close}"?' if close else "give a card's name or a type; show lists them"
            unknown.append(Finding("error", "unknown-card", f'No card in this deck is "{word}".', remedy))
    if unknown:
        raise UsageError(unknown)
    return [card for at, card in enumerate(designs) if at in picked or not only]
