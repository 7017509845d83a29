"""The deck file's keys that say how a deck looks on paper."""

from pydantic import BaseModel, ConfigDict


class Look(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    colors: tuple[str, ...] = ()
    rulebook: tuple[str, ...] | None = None

    def files_named(self) -> list[str]:
        """The files and folders that these keys name, relative to the deck's folder."""
        return [entry for entry in self.rulebook or () if entry.lower().endswith(".md")]
