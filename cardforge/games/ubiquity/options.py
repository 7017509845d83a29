"""Ubiquity's rule options."""

from typing import Literal

from pydantic import Field, field_validator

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
    totems: Literal["off", "on"] = Field(
        default="off", description="Whether Enhance cards are shuffled in, to be played as Totems."
    )

    @field_validator("totems", mode="before")
    @classmethod
    def _spelt(cls, value: object) -> object:
        """Some editors read on and off as true and false, and save them so."""
        return {"true": "on", "false": "off"}.get(str(value).lower(), value)
