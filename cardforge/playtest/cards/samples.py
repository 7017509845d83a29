"""What chance gave each side in many games, beside how each side then did."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from cardforge.playtest.match import Luck, Match
from cardforge.playtest.strengths import Method

Floats = NDArray[np.float64]
_ROWS = {"left out": slice(0, 1), "picked": slice(1, 2), "dealt": slice(2, None)}


@dataclass(frozen=True)
class Samples:
    """Each row is a deal, or else a whole game."""

    method: Method
    #: By row, side and design.
    amounts: Floats
    #: By row and side: the change of score, signed so that more is better, and the share of the game's win.
    scores: Floats
    wins: Floats
    #: By row: its game's number, and which of that game's deals it is, from 0.
    games: NDArray[np.int64]
    deals: NDArray[np.int64]
    #: Whether one side's gain is another's loss.
    rivals: bool

    def __len__(self) -> int:
        return len(self.games)

    def __getitem__(self, rows: NDArray[np.bool_] | slice) -> "Samples":
        arrays = ("amounts", "scores", "wins", "games", "deals")
        return replace(self, **{name: getattr(self, name)[rows] for name in arrays})

    @property
    def groups(self) -> NDArray[np.int64]:
        """By row, the game or the twin games whose rows are not independent of each other."""
        return self.games // 2 if self.method == "left out" else self.games

    @property
    def present(self) -> Floats:
        """By row and side, 0 for one that was dealt nothing, as when it is out of the game."""
        if self.method != "dealt":
            return np.ones(self.scores.shape)
        present: Floats = self.amounts.any(axis=2).astype(float)
        return present

    def compared(self, values: Floats) -> Floats:
        """Each side's value less the table's average, or with no rivals less the average of all."""
        present = self.present.reshape(self.scores.shape + (1,) * (values.ndim - 2))
        axes = 1 if self.rivals else (0, 1)
        mean = (values * present).sum(axes, keepdims=True) / np.maximum(1, present.sum(axes, keepdims=True))
        found: Floats = ((values - mean) * present).reshape(-1, *values.shape[2:])
        return found

    def unexpected(self) -> Floats:
        """The amounts less what is to be expected. How many cards a player draws is not chance."""
        usual = self.amounts.mean(axis=(0, 1))
        if self.method == "dealt":
            usual = self.amounts.sum(axis=2, keepdims=True) * usual / usual.sum()
        found: Floats = self.amounts - usual
        return found

    def by_chance(self) -> Floats:
        return self.compared(self.unexpected())


def samples_of(match: Match, designs: int, games: Sequence[Luck], method: Method) -> Samples | None:
    """None if nothing was decided by chance in that way."""
    kept = [game for game in games if game.varied or method == "dealt"]
    tables = [np.frombuffer(game.rows, np.float32).reshape(-1, match.players, designs + 1) for game in kept]
    parts = [table[_ROWS[method]] for table in tables]
    sizes = [len(part) for part in parts]
    if not sum(sizes) or not (rows := np.concatenate(parts).astype(float))[:, :, 1:].any():
        return None
    wins = np.repeat([game.wins for game in kept], sizes, axis=0)
    scores = rows[:, :, 0] if method == "dealt" else np.array([game.scores for game in kept], float)
    sides = 1 if match.together else match.places
    samples = Samples(
        method,
        rows[:, :, 1:].reshape(len(rows), -1, sides, designs).sum(axis=1),
        scores.reshape(len(rows), -1, sides).mean(axis=1) * match.score_sign,
        wins[:, :sides],
        np.repeat([game.number for game in kept], sizes),
        np.concatenate([np.arange(size) for size in sizes]),
        match.rivals,
    )
    # Rules may keep a score of faults without saying that the lowest wins.
    backwards = samples.compared(samples.scores) @ samples.compared(samples.wins) < 0
    return replace(samples, scores=-samples.scores) if backwards and not match.has_goal else samples
