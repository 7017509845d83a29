"""Counting a round of Plant."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardforge.games.plant.moves import ASCEND, DESCEND

if TYPE_CHECKING:
    from cardforge.games.plant.rules import PlantState


def ability_points(state: PlantState, seat: int) -> Iterator[tuple[int, int, int]]:
    """The card, the index of its ability, and the points, for each ability that alters a seat's count."""
    game, is_plant = state.game, state.plant == seat
    for side in (ASCEND, DESCEND):
        pile = state.piles[2 * seat + side]
        for depth, card in enumerate(pile):
            for index, effect in game.scoring[card]:
                if (is_plant or not effect.if_plant) and (points := effect.in_pile(game, pile, depth, side)):
                    yield card, index, points
    for card in state.discards[seat]:
        for index, effect in game.scoring[card]:
            if (is_plant or not effect.if_plant) and (points := effect.in_discard()):
                yield card, index, points
                # A card costs only one point, however many sentences waive it.
                break


def round_points(state: PlantState, seat: int) -> int:
    points = len(state.piles[2 * seat]) + len(state.piles[2 * seat + 1]) - len(state.discards[seat])
    for card, index, extra in ability_points(state, seat):
        state.record.usable.add((card, index))
        points += extra
    return points + (state.game.options.plant_bonus if state.plant == seat else 0)
