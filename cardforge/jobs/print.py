"""print: a deck as sheets to cut out."""

from collections.abc import Sequence
from itertools import compress, zip_longest
from pathlib import Path
from typing import cast, get_args

from cardforge.jobs.steps.chosen_cards import chosen_cards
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
from cardforge.model.findings import Finding, misuse
from cardforge.model.layouts.components import back_of, piece_of
from cardforge.model.look import Outline
from cardforge.model.results import Progress, no_progress
from cardforge.model.sizes import Size
from cardforge.model.wording import count, suggestion
from cardforge.render.cards import pdf_forms
from cardforge.render.cards.faces import Face
from cardforge.render.cards.pooled import PoolComposer
from cardforge.render.sheets.credit_line import credit_line
from cardforge.render.sheets.grid import Backs, plan, plan_all
from cardforge.render.sheets.impose import Run, ask_for_true_size, impose
from cardforge.render.sheets.reprint import Reprint, maybe_garbled, printed_faces, reprint
from cardforge.render.sheets.snapshot import PrintedFace, Snapshot, attach
from cardforge.system import atomic


def print_deck(
    deck: Deck,
    target: Path,
    *,
    paper: str = "letter",
    backs: str = "none",
    bleed: str = "0",
    gap: str = "0",
    cut_marks: bool = True,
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

    Lengths are as on the command line. `only` names cards, types or components. With `since`, only what
    that version lacks is printed. `force` prints whatever is readable and returns the errors.
    """
    sides, shift = _sides(backs, fronts_first, offset), offset_option(offset)
    atomic.refuse_overwriting_sources(target, [*own_files(deck), *([deck_list] if deck_list else [])])
    check_pdf_target(target)
    listed: list[Finding] = []
    if deck_list:
        from cardforge.jobs.steps.deck_lists import listed_deck

        deck, listed = listed_deck(deck, deck_list)
    composer = PoolComposer(deck, margin := length_option("--bleed", bleed, 0, 13), draft)
    page, between = paper_size(paper), length_option("--gap", gap, 0, 50)
    findings = [*check_printable(deck), *listed]

    cards = chosen_cards(deck, only)
    for piece in {piece_of(deck, card) for card in cards}:
        plan(page, piece.size, margin, sides)
    fronts, behind = composer.faces(cards), composer.backs(cards) if sides != "none" else []
    held = printed_faces(fronts, behind)
    copies, take_out = [each.copies for each in held], []
    if since:
        needed, held, notes = _since(since, composer, held, bool(only))
        copies, take_out, findings = needed.copies, needed.take_out, findings + notes
    fronts, behind = list(compress(fronts, copies)), list(compress(behind, copies))

    faces = composer.lay_out(fronts, behind, progress)
    findings += faces.findings
    findings += _unprinted_backs(deck, cards) if fronts and not behind else []
    findings = distinct_or_raise(findings, force)
    if not fronts:
        return Printed(target, 0, 0, findings, take_out)
    runs: dict[tuple[Size, Outline], list[tuple[Face, Face | None]]] = {}
    for front, back, number in zip_longest(faces.fronts, faces.backs, filter(None, copies)):
        runs.setdefault((front.size, front.shape), []).extend([(front, back)] * number)
    grids = plan_all(page, {key: len(run) for key, run in runs.items()}, margin, sides, between)
    sheets = list(map(Run, grids, runs.values()))
    credit = credit_line(words, page) if (words := composer.icon_credits) else None
    with impose(sheets, fronts_first=fronts_first, offset=shift, marks=cut_marks, credit=credit) as pdf:
        ask_for_true_size(pdf, deck.name, "none" if fronts_first else sides)
        art = {art.path.name: art.digest for each in composer.composers for art in each.assets.art.values()}
        attach(pdf, Snapshot(deck, held, art))
        with atomic.replacing(target) as staged:
            pdf_forms.save(pdf, staged)
        landscape = all(grid.landscape for grid in grids)
        return Printed(target, int(pdf.Root.Pages.Count), sum(copies), findings, take_out, landscape)


def _since(
    since: Snapshot, composer: PoolComposer, held: list[PrintedFace], chosen: bool
) -> tuple[Reprint, list[PrintedFace], list[Finding]]:
    """What to print, what will then be on paper, and what the designer should know of the old cards."""
    drawing = () if since.fonts_told_apart else composer.composers
    garbled = {look for each in drawing for look in maybe_garbled(each, each.faces(each.deck.designs))}
    old = [_outdated(each) if each.look in garbled else each for each in since.held]
    names = {each.name for each in held}
    needed = reprint([each for each in old if not chosen or each.name in names], held)
    # Fronts alone are taken to be given the backs that they had.
    backs = {key: each.back for each in old for key in (each.name, each.look)}
    held = [
        each.model_copy(update={"back": each.back or backs.get(each.look) or backs.get(each.name)})
        for each in held
    ]
    held += [each for each in old if chosen and each.name not in names]
    place, printed, notes = since.deck.origin.place, sum(each.copies for each in since.held), []
    if needed.new_backs:
        message = (
            f"The back of {count(needed.new_backs, 'card')} has changed, and old ones would stand out, "
            "so they are printed again."
        )
        notes.append(Finding("note", "back-changed", message, "", place))
    if printed < since.deck.size:
        message = (
            f"This held only {count(printed, 'chosen card')} of {since.deck.size}, so the rest count as new."
        )
        notes.append(Finding("note", "partial-print", message, "give the PDF of the whole deck", place))
    return needed, held, notes


def _unprinted_backs(deck: Deck, cards: list[Card]) -> list[Finding]:
    """A back that differs from card to card, such as an answer, is part of the game."""
    for card in cards:
        back = back_of(deck, card, piece_of(deck, card))
        if card.back or back.kind == "layout" or (back.kind == "text" and back.value != deck.back):
            message = "This deck has backs of its own, and only the fronts were printed."
            remedy = "add --backs long-edge, --backs short-edge or --backs fold"
            return [Finding("note", "backs-not-printed", message, remedy, back.place)]
    return []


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
