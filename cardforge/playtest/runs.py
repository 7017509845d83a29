"""Plays a match at each player count, and gathers its verdicts and JSON."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from cardforge.engine.game_errors import reporting_game_errors
from cardforge.engine.options import written
from cardforge.engine.spec import Measured
from cardforge.model.findings import Finding
from cardforge.model.results import Answer, Interval, Progress, Review, no_progress
from cardforge.model.wording import count, listing
from cardforge.playtest.cards.experiments import DEPTH, measure_cards
from cardforge.playtest.cards.ranking import strengths_json
from cardforge.playtest.coverage import coverage_json
from cardforge.playtest.evidence import charts
from cardforge.playtest.log import LogWriter
from cardforge.playtest.match import Match, Outcome
from cardforge.playtest.runner import Order, Runner
from cardforge.playtest.tally import Tally
from cardforge.playtest.verdicts import skilled_bot, verdicts
from cardforge.system.workers import uninterrupted

#: The most games that set one skilled bot among random ones, and a search's effort in them.
SKILL_GAMES, SKILL_EFFORT = 80, 400


@dataclass(eq=False)
class Run:
    """One game at one player count."""

    tally: Tally
    skill: Tally | None = None

    @property
    def match(self) -> Match:
        return self.tally.match

    @cached_property
    def review(self) -> Review:
        match, said = self.match, list(verdicts(self.tally, self.skill))
        measures = {key[1]: ratio for key, ratio in self.tally.measures.items() if key[0] == "own"}
        with reporting_game_errors(match.game, "judging its playtest"):
            own = match.spec.review(Measured(match.create(0), match.decks, match.labels, measures))
        return Review(
            (*(each for each in said if isinstance(each, Finding)), *own.findings),
            (*(each for each in said if isinstance(each, Answer)), *own.answers),
            (*charts(self.tally, self.skill), *own.charts),
        )

    @property
    def title(self) -> str:
        return title(self.match)

    @property
    def summary(self) -> str:
        bots = listing(dict.fromkeys(self.match.bots))
        rules = "".join(f", --rule {key}={written(value)}" for key, value in self.match.rules.items())
        return f"{count(self.tally.games, 'game')} by {bots} bots, seed {self.match.seed}{rules}"

    def as_json(self) -> dict[str, Any]:
        tally, match = self.tally, self.match
        length = tally["length",].mean()
        keys: dict[str, Any] = {
            "coverage": coverage_json(tally),
            "game": match.game,
            "players": match.players,
            "seed": match.seed,
            "games": tally.games,
            "unfinished": tally.unfinished,
            "rounds": tally.rounds,
            "decisions": tally.decisions,
            "length": _mean(length) if tally.finished else None,
            "seats": [wins_json(tally["seat", place].share()) for place in range(match.players)],
            "scores": [
                _mean(tally[key].mean())
                for seat in range(match.players)
                if (key := ("final score", seat)) in tally.measures
            ],
            "bots": {bot: wins_json(tally["bot", bot].share()) for bot in match.bots},
            "cards": {name: wins_json(wins) for name, wins in tally.cards().items() if match.even},
            "strengths": strengths_json(tally),
            "further_games": tally.further,
            "answers": {answer.question: answer.text for answer in self.review.answers},
            "findings": [finding.as_json() for finding in self.review.findings],
        }
        if lesson := match.lesson:
            keys["learning"] = {
                "win_rate": lesson.wins,
                "random_win_rate": lesson.random_wins,
                "better_than_random": lesson.better,
            }
        if match.spec.own_decks:
            names = [match.decks[side % len(match.decks)].name for side in (0, 1)]
            keys["decks"] = [
                {"name": n, **wins_json(tally["deck", side].share())} for side, n in enumerate(names)
            ]
        return keys


def merged_findings(runs: Sequence[Run]) -> list[Finding]:
    """A verdict that holds at several player counts is given once, with its figures for the first."""
    told: dict[object, tuple[list[Finding], list[int]]] = {}
    for run in runs:
        for finding in run.review.findings:
            # Which seat or which cards lean differs from one table to the next.
            table = run.match.players if finding.code in ("seat-edge", "seat-lean", "card-lean") else None
            findings, counts = told.setdefault((finding.code, finding.card, finding.place, table), ([], []))
            counts += [run.match.players] * (run.match.players not in counts)
            findings += [finding] * (len(counts) == 1)
    return [
        replace(finding, message=f"{finding.message} So too with {listing(counts[1:])} players.")
        if counts[1:]
        else finding
        for findings, counts in told.values()
        for finding in findings
    ]


def title(match: Match) -> str:
    if len(match.decks) > 1:
        return f"{match.spec.title} against {match.labels[1]}"
    return f"{match.spec.title}, " + (
        "mirror match" if match.spec.own_decks else count(match.players, "player")
    )


def _mean(interval: Interval) -> dict[str, float]:
    return {"mean": interval.value, "low": interval.low, "high": interval.high}


def wins_json(interval: Interval) -> dict[str, float]:
    return {"win_rate": interval.value, "low": interval.low, "high": interval.high}


def play_more(
    runner: Runner,
    wanted: Sequence[tuple[Tally, int]],
    told: Callable[[Tally, list[Outcome]], None] = lambda tally, outcomes: None,
    logged: bool = False,
    whole: bool = False,
) -> None:
    """Bring each tally up to so many games. After a Ctrl-C, each holds the first games of its match."""
    orders = [Order(tally.match, range(tally.games, games), logged, whole) for tally, games in wanted]
    with closing(runner.play(orders)) as batches:
        for index, outcomes in batches:
            with uninterrupted():
                wanted[index][0].add(outcomes)
                told(wanted[index][0], outcomes)


def teach(runner: Runner, tallies: Sequence[Tally], progress: Progress) -> None:
    for tally, match in zip(tallies, runner.teach([each.match for each in tallies], progress), strict=True):
        tally.match = match


def play_runs(
    runner: Runner,
    runs: Sequence[Run],
    games: int,
    *,
    skill: bool,
    depth: int = DEPTH,
    log: LogWriter | None = None,
    progress: Progress = no_progress,
) -> None:
    task = f"Playing {title(runs[0].match) if len(runs) == 1 else runs[0].match.spec.title}"
    teach(runner, [run.tally for run in runs], progress)
    extra = [run for run in runs if skill and run.match.even and run.match.rivals]
    total, done = games * len(runs) + min(games, SKILL_GAMES) * len(extra), 0

    def told(tally: Tally, outcomes: list[Outcome]) -> None:
        nonlocal done
        done += len(outcomes)
        if log:
            log.write_all(tally.match, outcomes)
        progress(task, done, total)

    progress(task, 0, total)
    play_more(runner, [(run.tally, games) for run in runs], told, logged=log is not None)
    for run in extra:
        # Where good players cannot finish, worse ones would only take longer not to.
        if run.tally.finished > run.tally.unfinished:
            bots = (skilled_bot(run.tally), *["random"] * (run.match.places - 1))
            bots *= run.match.players // run.match.places
            run.skill = Tally(replace(run.match, bots=bots, effort=SKILL_EFFORT))
    play_more(runner, [(run.skill, min(games, SKILL_GAMES)) for run in runs if run.skill], told)
    measure_cards(runner, [run.tally for run in runs], depth, progress)
