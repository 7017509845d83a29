"""Smiting's rule options."""

from pydantic import Field

from cardforge.engine.options import Options


class SmitingOptions(Options):
    columns: int = Field(default=7, ge=1, le=30, description="Cards in each row of the grid.")
    rows: int = Field(default=7, ge=1, le=30, description="The most rows that a player lays out.")
    opening_attacks: int = Field(
        default=5, ge=0, le=30, description="The most cards that may attack on the game’s first turn."
    )
    stall_turns: int = Field(
        default=20, ge=1, le=1000, description="Turns without a removal after which Health decides the game."
    )
