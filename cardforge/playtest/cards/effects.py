"""The effect of each card on score and on winning, by least squares on what chance decided."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardforge.playtest.cards.samples import Floats, Samples

#: A card is measured once chance has decided about so many copies of it.
_FEWEST = 10
#: How many pairs go on from the screening to be confirmed.
PAIRS_TRIED = 3


class Fit(NamedTuple):
    #: By design, the effect of one copy and its standard error.
    effects: Floats
    errors: Floats
    #: What the cards leave unexplained, by row and side, and its standard deviation.
    rest: Floats
    luck: float


@dataclass(frozen=True)
class Effects:
    samples: Samples
    #: The designs that were measured, to which the fits' entries belong.
    designs: NDArray[np.intp]
    score: Fit
    wins: Fit

    @property
    def scored(self) -> bool:
        return bool(self.samples.compared(self.samples.scores).any())


def fitted(samples: Samples, x: Floats, outcomes: Floats) -> Fit:
    """The errors allow for what one game's rows have in common, and are never under the usual ones."""
    y, sides = samples.compared(outcomes), samples.scores.shape[1]
    inverse = np.linalg.pinv(x.T @ x, 1e-7, hermitian=True)
    effects = inverse @ (x.T @ y)
    rest = y - x @ effects
    starts = np.flatnonzero(np.diff(samples.groups, prepend=-1)) * sides
    pulls = np.add.reduceat(x * rest[:, None], starts) @ inverse
    present = samples.present.sum()
    freedom = max(1.0, present - len(samples) * samples.rivals - x.shape[1])
    usual = np.diag(inverse) * (rest @ rest) / freedom
    robust = (pulls * pulls).sum(axis=0) * len(starts) / max(1, len(starts) - 1)
    return Fit(effects, np.sqrt(np.maximum(usual, robust)), rest, float(np.sqrt(rest @ rest / freedom)))


def effects_in(samples: Samples) -> Effects | None:
    x = samples.by_chance()
    designs = np.flatnonzero((x * x).sum(axis=0) >= _FEWEST)
    if len(designs) < 2 or len(samples) < 2 * len(designs):
        return None
    x = x[:, designs]
    return Effects(samples, designs, fitted(samples, x, samples.scores), fitted(samples, x, samples.wins))


class Pair(NamedTuple):
    """What having both designs adds to what each does alone."""

    designs: tuple[int, int]
    effect: float
    error: float
    #: Of the rows in which nobody has both, since a broken pair is itself a great deal of luck.
    luck: float


def pairs_in(effects: Effects) -> list[Pair]:
    """Every pair is screened on the first third of the games, and the likeliest are measured on the rest."""
    samples, designs = effects.samples, effects.designs
    early = samples.groups < samples.groups[len(samples) // 3]
    first, rest = samples[early], samples[~early]
    if len(first) < 2 * len(designs):
        return []

    def outcomes(part: Samples) -> Floats:
        return part.scores if effects.scored else part.wins

    own = first.unexpected()[:, :, designs].reshape(-1, len(designs))
    left = fitted(first, first.by_chance()[:, designs], outcomes(first)).rest[:, None]
    likelihood = np.triu((own * left).T @ own / np.sqrt((own**2).T @ own**2 + 1e-9), 1)
    tried = np.argsort(-likelihood, axis=None, kind="stable")[:PAIRS_TRIED]
    chosen = [
        designs[list(np.unravel_index(at, likelihood.shape))] for at in tried if likelihood.flat[at] > 0
    ]
    if not chosen:
        return []
    both, joint = (
        np.stack([amounts[:, :, one] * amounts[:, :, other] for one, other in chosen], axis=2)
        for amounts in (rest.amounts, rest.unexpected())
    )
    # Whoever has more cards has more pairs, so the number of cards is allowed for.
    size = rest.compared(rest.amounts.sum(axis=2, keepdims=True))
    fit = fitted(rest, np.hstack([rest.compared(joint), rest.by_chance()[:, designs], size]), outcomes(rest))

    def luck_without(at: int) -> float:
        apart = rest[np.count_nonzero(both[:, :, at], axis=1) == 0]
        enough = len(apart) > 2 * len(designs)
        return fitted(apart, apart.by_chance()[:, designs], outcomes(apart)).luck if enough else fit.luck

    return [
        Pair((int(one), int(other)), float(fit.effects[at]), float(fit.errors[at]), luck_without(at))
        for at, (one, other) in enumerate(chosen)
        if np.count_nonzero(both[:, :, at]) >= _FEWEST
    ]
