"""Ubiquity's rule options."""

from typing import Literal

from pydantic import Field

from cardforge.engine.options import Options


class UbiquityOptions(Options):
    stake: int = Field(default=9, ge=1, le=25_000, description="Material cards that each player starts with.")
    ante: int = Field(default=1, ge=0, le=25_000, description="Material that each player pays before a hand.")
    bet_limit: Literal["shortest_stack", "side_pots", "none"] = Field(
        default="shortest_stack",
        description="Whether bets stop at what the poorest can meet, make side pots, or neither.",
    )
    equal_values: Literal["listed", "tiebreak"] = Field(
        default="listed", description="Whether the ladder or the tie-break parts two hands of equal value."
    )
    max_hands: int = Field(
        default=2000, ge=1, le=100_000, description="Hands after which a game stops with no winner."
    )
