"""The room that a deck takes up. Lengths are points."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from cardforge.model.layouts.components import Piece
from cardforge.model.sizes import MM, Size

#: Playing card stock is 0.30 to 0.35 mm.
CARD_THICKNESS = 0.32 * MM
#: A card in a thick sleeve. Thin sleeves make about 0.4 mm.
SLEEVED_THICKNESS = 0.6 * MM
#: Sleeves are 2.5 to 4 mm wider and higher than their cards.
_SLEEVE_MARGIN = 2 * MM
#: The thinnest that anyone prints on is office paper. Tokens may be of board or wood.
_THINNEST, _THICKEST_CARD, _THICKEST_TOKEN = 0.08 * MM, 0.8 * MM, 5 * MM


class Block(NamedTuple):
    width: float
    height: float
    depth: float

    def __str__(self) -> str:
        return " × ".join(f"{round(side / MM, 1):g}" for side in self) + " mm"


def usual_thickness(sleeves: bool) -> float:
    return SLEEVED_THICKNESS if sleeves else CARD_THICKNESS


def is_plausible(depth: float, counts: Mapping[Piece, int], sleeves: bool) -> bool:
    """Whether these pieces could make a stack so thick."""
    layers = stack_of(counts, 1, sleeves).depth
    cards = sum(copies for piece, copies in counts.items() if not piece.token)
    thickest = _THICKEST_CARD + usual_thickness(sleeves) - CARD_THICKNESS
    return layers * _THINNEST <= depth <= cards * thickest + (layers - cards) * _THICKEST_TOKEN


def stack_of(counts: Mapping[Piece, int], thickness: float | None, sleeves: bool) -> Block:
    """One stack, standing on its shorter edge. Tokens have no sleeves, and lie side by side."""
    upright = {
        piece: Size(*sorted(piece.size)).grown(_SLEEVE_MARGIN * (sleeves and not piece.token))
        for piece in counts
    }
    width, height = map(max, zip(*upright.values(), strict=True))
    depth = 0.0
    for piece, size in upright.items():
        # Loose tokens overlap, so a layer holds only half as many as would tile it.
        in_a_layer = max(1, (width // size.width) * (height // size.height) // 2) if piece.token else 1
        usual = usual_thickness(sleeves and not piece.token)
        depth += math.ceil(counts[piece] / in_a_layer) * (thickness or usual)
    return Block(width, height, depth)
