"""Plant's rule options."""

from typing import Literal

from pydantic import Field

from cardforge.engine.options import Options


class PlantOptions(Options):
    target: int = Field(default=60, ge=1, le=1_000_000, description="The total that wins the game.")
    deal: Literal["all", "even"] = Field(
        default="all", description="Whether all cards are dealt, or leftovers sit out to keep hands even."
    )
    plant: Literal["beats_previous", "highest"] = Field(
        default="beats_previous",
        description="To become the plant, beat the previous opening, or the highest.",
    )
    plant_bonus: int = Field(
        default=0, ge=-1000, le=1000, description="Points for being the plant when a round ends."
    )
    equal_growth: bool = Field(default=False, description="Whether a card may go on an equal Growth Score.")
    discard: Literal["when_blocked", "per_pile"] = Field(
        default="when_blocked", description="Discard only if both piles are blocked, or once for each."
    )
    third_card: Literal["optional", "off"] = Field(
        default="optional", description="Whether a third card may go on an opponent’s pile."
    )
    unscored: Literal["deal", "set_aside"] = Field(
        default="deal", description="Whether cards with no use in Plant are dealt or set aside."
    )
    max_rounds: int = Field(
        default=100, ge=1, le=10_000, description="Rounds after which a game stops with no winner."
    )
