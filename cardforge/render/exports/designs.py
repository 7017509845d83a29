"""A deck's designs as an export needs them: each with its component, its front and its back."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardforge.model.cards import Card
from cardforge.model.layouts.components import Piece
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
