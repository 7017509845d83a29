"""Which edits to try first for a goal that is missed."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from statistics import median

from cardforge.model.deck import Deck
from cardforge.playtest.cards.judging import PRICES
from cardforge.playtest.tuning.goals import OUT_OF_LINE, Miss
from cardforge.playtest.tuning.moves import Move

#: A value that weighs this many times the usual is suspect whatever the miss.
ODD = 4
#: Other sizes of a move already made that are tried.
NEIGHBOURS = 5


class Tier(IntEnum):
    """A tier is tried only when those before it have not helped."""

    ITS_WORDS = 0
    LIKELY = 1
    POSSIBLE = 2
    LAST_RESORT = 3


def _strengthens(move: Move) -> bool:
    """As far as can be told without playing: by a lower price, or by higher dice."""
    if move.kind.lower() in PRICES:
        return move.distance < 0
    return move.kind != "abilities" and isinstance(move.edits[0].new, str) and move.distance > 0


def likely_moves(deck: Deck, moves: Sequence[Move], kept: Collection[Move], worst: Miss) -> list[list[Move]]:
    """The bold moves, and other sizes of those in `kept`, by tier and the weightiest first."""
    kind = worst.key[0]
    blamed = worst.key[1:3] if kind in ("card", "strength", "price", "unusable") else ()
    usual = median([move.weight for move in moves if move.weight] or [0])
    ways = {(move.kind, move.distance > 0) for move in kept}
    again = {
        move
        for made in kept
        for move in sorted(
            (move for move in moves if move.target == made.target and move != made),
            key=lambda move: abs(move.distance - made.distance),
        )[:NEIGHBOURS]
    }

    def tier(move: Move) -> Tier | None:
        card = move.target[0]
        if move.kind == "copies" and (kind in OUT_OF_LINE or (kind == "card" and move.distance > 0)):
            # More copies hide a card's effect, and none take it away. Neither mends it.
            return None
        if card is not None and deck.cards[card].name in blamed:
            if kind in OUT_OF_LINE and _strengthens(move):
                return None
            return {"abilities": Tier.ITS_WORDS, "copies": Tier.POSSIBLE}.get(move.kind, Tier.LIKELY)
        if move.kind == "games" and kind == "unusable" and type(move.edits[0].new) is not int:
            return Tier.LIKELY
        # Rules bind both decks alike, so they seldom change which wins.
        if blamed or (move.kind == "games" and kind == "deck"):
            return Tier.LAST_RESORT
        odd = move.weight > ODD * usual and move.distance < 0
        return Tier.LIKELY if move.kind == "games" or odd or move in again else Tier.POSSIBLE

    turned = {move.target for move in kept}
    tried = [move for move in moves if move in again or (move.bold and move.target not in turned)]
    tried.sort(
        key=lambda m: (m not in again, (m.kind, m.distance > 0) not in ways, m.kind != "games", -m.weight)
    )
    tiers = [tier(move) for move in tried]
    return [[move for move, its in zip(tried, tiers, strict=True) if its == each] for each in Tier]
