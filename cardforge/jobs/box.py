"""box: a tuck box that fits a deck."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardforge.engine.game_errors import reporting_game_errors
from cardforge.games import registry
from cardforge.jobs.steps.chosen_cards import chosen_cards
from cardforge.jobs.steps.printing import (
    check_pdf_target,
    check_printable,
    distinct_or_raise,
    length_option,
    own_files,
    paper_size,
)
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, has_errors, misuse
from cardforge.model.layouts.components import Piece, back_of, contents_in_words, piece_of
from cardforge.model.results import Progress, no_progress
from cardforge.model.sizes import INCH, MM
from cardforge.model.wording import span
from cardforge.render.cards import pdf_forms
from cardforge.render.cards.face_html import FaceHtml
from cardforge.render.cards.pooled import PoolComposer
from cardforge.render.sheets.impose import ask_for_true_size
from cardforge.render.tuck_box.artwork import Showing
from cardforge.render.tuck_box.contents import Block, is_plausible, stack_of, usual_thickness
from cardforge.render.tuck_box.net import STOCK, TuckBox
from cardforge.render.tuck_box.sheets import plan
from cardforge.render.tuck_box.writer import box_pdf
from cardforge.system import atomic

_CARDS_SHOWN = 3


@dataclass(frozen=True)
class Boxed:
    path: Path
    #: Those with a piece on them, and those with only the instructions.
    pages: int
    extra_pages: int
    pieces: int
    #: Such as "54 cards and 20 tokens".
    contents: str
    stack: Block
    inside: Block
    findings: list[Finding]


def write_box(
    deck: Deck,
    target: Path,
    *,
    paper: str = "letter",
    thickness: str | None = None,
    stack: str | None = None,
    sleeves: bool = False,
    booklet: str = "0",
    extra_cards: int = 0,
    stock: str | None = None,
    only: Sequence[str] = (),
    draft: bool = False,
    progress: Progress = no_progress,
) -> Boxed:
    """Lengths are as on the command line. `stack` is the measured height of the whole deck."""
    if thickness and stack:
        remedy = "give --stack if you can measure the deck, and otherwise --thickness"
        raise misuse("bad-option", "--thickness and --stack both say how thick the deck is.", remedy)
    page, extra = paper_size(paper), length_option("--booklet", booklet, 0, 50)
    each = _caliper("--thickness", thickness, 5) if thickness else None
    board = _caliper("--stock", stock, 1) if stock else STOCK
    atomic.refuse_overwriting_sources(target, own_files(deck))
    check_pdf_target(target)
    findings, cards = check_printable(deck), chosen_cards(deck, only)
    counts: Counter[Piece] = Counter()
    for card in cards:
        counts[piece_of(deck, card)] += card.copies
    pile = stack_of(counts, each, sleeves)
    if stack:
        pile = pile._replace(depth=length_option("--stack", stack, 0.1, 1000))
    if not is_plausible(pile.depth, counts, sleeves):
        given = f"--stack {stack}" if stack else f"--thickness {thickness}"
        findings = [*findings, _implausible(given, pile.depth, counts, sleeves)]
    pile = pile._replace(depth=pile.depth + extra_cards * (each or usual_thickness(sleeves)))
    box = TuckBox.around(pile._replace(depth=pile.depth + extra), board)
    sheets = plan(box, page)

    showing, notes = _showing(deck, cards, counts, draft, progress)
    pdf, problems = box_pdf(deck, box, sheets, showing)
    with pdf:
        findings = distinct_or_raise([*findings, *notes, *problems], force=False)
        ask_for_true_size(pdf, f"{deck.name}: box")
        with atomic.replacing(target) as staged:
            pdf_forms.save(pdf, staged)
    pieces = sum(len(sheet.nets) for sheet in sheets)
    extra_pages = sum(not sheet.nets for sheet in sheets)
    return Boxed(
        target, len(sheets) - extra_pages, extra_pages, pieces, showing.contents, pile, box.inside, findings
    )


def _implausible(given: str, depth: float, counts: Mapping[Piece, int], sleeves: bool) -> Finding:
    usual = stack_of(counts, None, sleeves).depth
    message = (
        f"{given} is very {'thin' if depth < usual else 'thick'} for {contents_in_words(counts.items())}: "
        f"the stack would be {depth / MM:.1f} mm, where about {usual / MM:.1f} mm is usual."
    )
    remedy = "check the number and its unit; --stack is the whole deck, and --thickness is one card"
    return Finding("warning", "box-thickness", message, remedy)


def _caliper(flag: str, text: str, most: float) -> float:
    """The paper trade's point is a thousandth of an inch, and not the printer's."""
    if re.fullmatch(r"\s*\d+ ?(gsm|g|lbs?|#)\s*", text, re.IGNORECASE):
        remedy = "measure ten sheets and divide by ten; 200 gsm is about 0.22mm, and 300 gsm about 0.32mm"
        raise misuse("bad-option", f'{flag} "{text}" is a weight, and not a thickness.', remedy)
    points = re.fullmatch(r"\s*(\d{1,3}(?:[.,]\d+)?) ?pt\s*", text, re.IGNORECASE)
    if points and 0.05 * MM <= (thick := float(points[1].replace(",", ".")) * INCH / 1000) <= most * MM:
        return thick
    return length_option(flag, text, 0.05, most)


def _showing(
    deck: Deck, cards: list[Card], counts: Mapping[Piece, int], draft: bool, progress: Progress
) -> tuple[Showing, list[Finding]]:
    composer = PoolComposer(deck, draft=draft)
    shown = _samples(deck, cards, max(counts, key=lambda piece: (not piece.token, math.prod(piece.size))))
    faces = composer.lay_out(composer.faces(shown), _own_back(composer, shown), progress)
    games = dict(_player_counts(deck))
    showing = Showing(
        contents=contents_in_words(counts.items()),
        players=_players(sorted({number for each in games.values() for number in each})) if games else "",
        games=tuple(f"{title}: {_players(each)}" for title, each in games.items() if len(games) > 1),
        credits=composer.icon_credits,
        cards=faces.fronts,
        back=next(iter(faces.backs), None),
    )
    return showing, faces.findings


def _own_back(composer: PoolComposer, shown: list[Card]) -> list[FaceHtml]:
    """The back that the designer made, unless it differs from card to card as an answer does."""
    deck, backs = composer.deck, composer.backs(shown)
    kind = back_of(deck, shown[0], piece_of(deck, shown[0])).kind
    templated = kind == "usual" and composer.assets_of(backs[0]).templates.own("back.html")
    shared = len({back.look for back in backs}) == 1
    return backs[:1] if shared and (templated or kind in ("picture", "layout")) else []


def _samples(deck: Deck, cards: list[Card], piece: Piece) -> list[Card]:
    """Those with art come first, and then the first of each type."""
    turns: Counter[str | None] = Counter()
    ranked: list[tuple[bool, int, int, Card]] = []
    for card in cards:
        if piece_of(deck, card) == piece:
            ranked.append((not card.art, turns[card.type], len(ranked), card))
            turns[card.type] += 1
    return [card for *_, card in sorted(ranked)[:_CARDS_SHOWN]]


def _player_counts(deck: Deck) -> Iterator[tuple[str, list[int]]]:
    """Of each game that the deck can play."""
    known = registry.games(deck)
    for spec in (known[name] for name in deck.games if name in known):
        options = spec.options_for(deck)
        with reporting_game_errors(spec.name, "counting its players"):
            if not has_errors(spec.check(deck, options)) and (counts := spec.player_counts(deck, options)):
                yield spec.title, counts


def _players(counts: list[int]) -> str:
    return f"{span(counts)} player{'s' * (counts != [1])}"
