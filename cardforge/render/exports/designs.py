"""A deck's designs as an export needs them: each with its component, its front and its back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.layouts.components import Piece, contents_in_words
from cardforge.render.cards.faces import Face


@dataclass(frozen=True)
class Design:
    card: Card
    piece: Piece
    front: Face
    back: Face


def by_piece(designs: Sequence[Design]) -> dict[Piece, list[Design]]:
    held: dict[Piece, list[Design]] = {}
    for design in designs:
        held.setdefault(design.piece, []).append(design)
    return held


def distinct_backs(designs: Sequence[Design]) -> list[Face]:
    return list({design.back.key: design.back for design in designs}.values())


def by_title(deck: Deck, designs: Sequence[Design]) -> dict[str, list[Design]]:
    """By component, or outside any by type."""
    held: dict[str, list[Design]] = {}
    for design in designs:
        held.setdefault(design.piece.name or deck.label(design.card.type or "cards"), []).append(design)
    return held


def copies(designs: Iterable[Design]) -> int:
    return sum(design.card.copies for design in designs)


def contents(designs: Sequence[Design]) -> str:
    return contents_in_words((design.piece, design.card.copies) for design in designs)


def fan(deck: Deck, designs: Sequence[Design]) -> list[tuple[Design, float]]:
    """Up to five designs to show as a hand, the top one last, each with its steps from the middle."""
    groups = by_title(deck, [each for each in designs if not each.piece.token] or designs).values()
    hand = list(islice(filter(None, chain(*zip_longest(*groups))), 5))
    steps = (step - 0.5 * (len(hand) % 2 == 0) for step in (0, 1, -1, 2, -2))
    return list(zip(hand, steps, strict=False))[::-1]


def has_own_backs(designs: Sequence[Design]) -> bool:
    """Whether backs tell the cards of one component apart, and so are part of the game."""
    told = (design for design in designs if design.back.key != design.front.key)
    return any(len(distinct_backs(held)) > 1 for held in by_piece(list(told)).values())
