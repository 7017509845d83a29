"""A build's playtests. The same seed gives the same games, so a second build takes them from the cache."""

import pickle
from collections.abc import Sequence
from dataclasses import replace

from cardforge.model.results import Progress
from cardforge.playtest.cards.judging import strengths_of
from cardforge.playtest.match import Match
from cardforge.playtest.runner import Runner
from cardforge.playtest.runs import Run, play_runs
from cardforge.playtest.tally import Tally
from cardforge.system.cache import Cache, fingerprint, source_version

_PLAYING = ("engine", "games", "model", "playtest", "rules")


def kept_runs(
    runner: Runner, matches: Sequence[Match], games: int, depth: int, progress: Progress
) -> list[Run]:
    """The matches are taught. A plugin's code can change unseen, so its games are always played."""
    runs = [Run(Tally(match, len(matches))) for match in matches]
    first, tables = matches[0], [(each.setting and each.setting.key, each.bots) for each in matches]
    lessons = [each.lesson and each.lesson.weights for each in matches]
    key = fingerprint(
        source_version(*_PLAYING),
        tables,
        lessons,
        first.built_in,
        first.seed,
        first.decks[0].thresholds,
        games,
        depth,
    )
    if first.setting and (kept := Cache().get(key)):
        for run, (tally, skill, skilled) in zip(runs, pickle.loads(kept), strict=True):
            vars(run.tally).update(tally)
            if skill:
                run.skill = Tally(replace(run.match, bots=skilled))
                vars(run.skill).update(skill)
        return runs
    play_runs(runner, runs, games, skill=True, depth=depth, progress=progress)
    if first.setting:
        totals = [
            (_totals(run.tally), run.skill and _totals(run.skill), run.skill and run.skill.match.bots)
            for run in runs
        ]
        Cache().put(key, pickle.dumps(totals))
    return runs


def _totals(tally: Tally) -> dict[str, object]:
    """Its luck is large, and is not needed once it has been measured."""
    strengths_of(tally)
    return {name: value for name, value in vars(tally).items() if name not in ("match", "luck")}
