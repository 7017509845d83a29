"""From the luck that a tally has kept to the strength of its cards."""

from collections.abc import Sequence
from math import hypot

import numpy as np

from cardforge.playtest.cards.effects import Effects, Fit, effects_in, pairs_in
from cardforge.playtest.cards.samples import Samples, samples_of
from cardforge.playtest.strengths import METHODS, Effect, Strengths
from cardforge.playtest.tally import Tally

#: A game that shows a card is one of the first so many, so that it is soon played again.
_EXAMPLES_FROM = 100


def measured(tally: Tally) -> list[Strengths]:
    names = tally.names
    samples = (samples_of(tally.match, len(names), tally.luck, method) for method in METHODS)
    effects = (effects_in(each) for each in samples if each)
    return [_strengths(each, names) for each in effects if each]


def _strengths(effects: Effects, names: Sequence[str]) -> Strengths:
    samples, designs = effects.samples, effects.designs.tolist()

    def beyond_typical(fit: Fit) -> dict[str, Effect]:
        values = (fit.effects - np.median(fit.effects)).tolist()
        return {
            names[at]: Effect(*each) for at, *each in zip(designs, values, fit.errors.tolist(), strict=True)
        }

    main, pairs = effects.score if effects.scored else effects.wins, pairs_in(effects)
    held = [*((design,) for design in designs), *(pair.designs for pair in pairs)]
    first = samples[(samples.deals == 0) & (samples.games < _EXAMPLES_FROM)]
    mean = float(samples.scores.sum() / samples.present.sum()) * effects.scored
    named = {(names[pair.designs[0]], names[pair.designs[1]]): pair for pair in pairs}
    return Strengths(
        samples.method,
        len(samples),
        beyond_typical(effects.score) if effects.scored else {},
        beyond_typical(effects.wins),
        hypot(mean, main.luck),
        float(main.rest @ effects.wins.rest) / max(1e-9, float(main.rest @ main.rest)),
        float(np.median(main.effects)),
        {key: Effect(pair.effect, pair.error) for key, pair in named.items()},
        {key: hypot(mean, pair.luck) for key, pair in named.items()},
        {tuple(names[at] for at in each): _example(first, each) for each in held},
    )


def _example(first: Samples, designs: Sequence[int]) -> int:
    """The game whose first deal most helped a side that held them. Where none is dealt, any game will do."""
    if not len(first):
        return 0
    holds = (first.amounts[:, :, designs] > 0).all(axis=2)
    lead = first.compared(first.scores).reshape(holds.shape)
    merit = np.where(holds, lead + first.wins * (1 + np.abs(lead).max()), -np.inf)
    return int(first.games[merit.max(axis=1).argmax()])
