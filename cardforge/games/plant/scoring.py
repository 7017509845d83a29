"""Counting a round of Plant."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardforge.games.plant.moves import ASCEND, DESCEND

if TYPE_CHECKING:
    from cardforge.games.plant.rules import PlantState


def ability_points(state: PlantState, seat: int) -> int:
    """What the abilities in a seat's three piles add to its count. Each that adds any has been usable."""
    game, usable, is_plant, total = state.game, state.record.usable, state.plant == seat, 0
    for side in (ASCEND, DESCEND):
        pile = state.piles[2 * seat + side]
        for depth, card in enumerate(pile):
            if card in game.scorers:
                for index, effect in game.scoring[card]:
                    if (is_plant or not effect.if_plant) and (
                        points := effect.in_pile(game, pile, depth, side)
                    ):
                        usable.add((card, index))
                        total += points
    for card in game.spared.intersection(state.discards[seat]):
        waivers = [
            (card, i) for i, e in game.scoring[card] if e.in_discard() and (is_plant or not e.if_plant)
        ]
        usable.update(waivers)
        # A card costs only one point, however many sentences waive it.
        total += state.discards[seat].count(card) if waivers else 0
    return total


def round_points(state: PlantState, seat: int) -> int:
    cards = len(state.piles[2 * seat]) + len(state.piles[2 * seat + 1]) - len(state.discards[seat])
    return cards + ability_points(state, seat) + (state.game.plant_bonus if state.plant == seat else 0)
