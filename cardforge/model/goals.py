"""The deck file's keys that say when a playtest warns, and what `tune` may not touch."""

from pydantic import BaseModel, ConfigDict, Field


class Thresholds(BaseModel):
    """How far from fair, in percentage points, a measure may lie before it earns a warning."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    seat: float = Field(default=5, ge=0, le=100, description="Points from a fair share of wins, for a seat.")
    card: float = Field(default=10, ge=0, le=100, description="Points from a fair share of wins, for a card.")
    unfinished: float = Field(default=5, ge=0, le=100, description="Percent of games that may not end.")
