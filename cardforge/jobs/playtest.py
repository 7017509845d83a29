"""playtest: have bots play a deck, and say what is wrong with it."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from cardforge.bots.search import EFFORT
from cardforge.engine.options import written
from cardforge.games import registry
from cardforge.jobs.steps.draw_odds import usual_odds
from cardforge.jobs.steps.matches import Request, plan
from cardforge.jobs.steps.report_parts import face_pictures, stories
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, misuse
from cardforge.model.results import Progress, Section, no_progress
from cardforge.playtest.cards.ranking import ranking
from cardforge.playtest.coverage import coverage_of
from cardforge.playtest.evidence import wins_table
from cardforge.playtest.log import LogWriter
from cardforge.playtest.match import Match
from cardforge.playtest.pools import open_runner
from cardforge.playtest.runner import Runner
from cardforge.playtest.runs import Run, merged_findings, play_runs
from cardforge.playtest.tally import Tally
from cardforge.system import atomic, bundled

#: Games for each player count. With the search bot, a third as many.
GAMES = 600


@dataclass(frozen=True)
class Playtest:
    deck: Deck
    request: Request
    runs: list[Run]
    #: What lint says that bears on the results, such as an ability that was not simulated.
    cautions: list[Finding]
    interrupted: bool = False

    @property
    def findings(self) -> list[Finding]:
        return [*self.cautions, *merged_findings(self.runs)]

    @cached_property
    def leading(self) -> Run:
        """The run that stands for all: the first with a warning about a card, or else the middle one."""
        warned = (
            run for run in self.runs if any(f.card and f.severity == "warning" for f in run.review.findings)
        )
        return next(warned, self.runs[len(self.runs) // 2])

    def as_json(self) -> dict[str, Any]:
        runs = [run.as_json() for run in self.runs]
        coverage = runs[self.runs.index(self.leading)]["coverage"]
        keys = {"coverage": coverage, "deck": self.deck.name, "game": runs[0]["game"]}
        keys |= runs[0] if len(runs) == 1 else {}
        findings = [finding.as_json() for finding in self.findings]
        by_count = {"runs": runs} if self.request.players is None else {}
        return {**keys, **by_count, "findings": findings, "interrupted": self.interrupted}

    def sections(self) -> list[Section]:
        return [
            Section(
                run.title,
                run.summary,
                run.match.spec.notice,
                run.review,
                wins_table(run.tally),
                command_for(run, self.request, "playtest", self.deck),
                coverage=coverage_of(run.tally),
                ranking=ranking(run.tally),
                leading=run is self.leading,
            )
            for run in self.runs
        ]


def command_for(run: Run, request: Request, verb: str, *decks: Deck) -> str:
    """What to type to play exactly these games again."""
    match = run.match
    words = ["cardforge", verb, *typed_names(decks), "--game", match.game]
    if rival := request.against:
        words += (
            ["--against-list", str(path)]
            if (path := rival.source.deck_list)
            else ["--against", typed_name(rival)]
        )
    return shlex.join([*words, *play_flags(request, match.players, run.tally.games, decks[-1])])


def play_flags(request: Request, players: int, games: int, deck: Deck) -> list[str]:
    words = ["--players", str(players), "--games", str(games), "--seed", str(request.seed)]
    words += ["--bots", ",".join(request.bots)] if request.bots else []
    words += ["--effort", str(request.effort)] if request.effort != EFFORT else []
    words += rule_flags(request)
    words += [word for path in registry.loaded_files() for word in ("--plugin", _near(Path(path)))]
    return [*words, *_reading_flags(deck)]


def rule_flags(request: Request) -> list[str]:
    return [word for key, value in request.rules.items() for word in ("--rule", f"{key}={written(value)}")]


def typed_names(decks: Sequence[Deck]) -> list[str]:
    """Decks, or lists that draw on one pool, as they are given on the command line."""
    lists = [deck for deck in decks if deck.source.deck_list]
    pool = lists[0].source.pool if lists else decks
    words = [*map(typed_name, pool), *["--pool"] * (bool(lists) and len(pool) > 1)]
    words += [word for deck in lists for word in ("--list", str(deck.source.deck_list))]
    return words + ["--with-decks"] * (0 < len(lists) < len(decks))


def typed_name(deck: Deck) -> str:
    """A deck as it is given on the command line."""
    path = deck.source.path
    if path.resolve().parent.parent == bundled.CARDS:
        return path.parent.name
    return str(path.parent if path.name == "deck.yaml" else path)


def _near(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _reading_flags(deck: Deck) -> Iterator[str]:
    for key, value in deck.source.reading.items():
        if isinstance(value, dict):
            yield from (word for pair in value.items() for word in ("--column", "=".join(pair)))
        elif key in ("sheet", "encoding"):
            yield from (f"--{key}", str(value))
        elif key == "ignore" and isinstance(value, tuple):
            yield from (word for column in value for word in ("--ignore", column))
        elif key == "header":
            yield "--no-header"


def check_games(games: int | None) -> None:
    if games is not None and games < 1:
        raise misuse("bad-option", f"{games} games cannot be played.", "ask for one or more")


def default_games(request: Request) -> int:
    return GAMES // 3 if "search" in (request.bots or ()) else GAMES


def playtest(
    deck: Deck,
    request: Request,
    *,
    games: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    log: Path | None = None,
    report: Path | None = None,
    progress: Progress = no_progress,
) -> Playtest:
    """After a Ctrl-C it gives the games so far, marked as interrupted."""
    check_games(games)
    matches, cautions = plan(deck, request)
    check_outputs(matches[0].decks, log, report)
    with opening(log, report) as (writer, page):
        with open_runner(jobs, scheduler) as runner:
            runs, interrupted = play_all(runner, matches, request, games, writer, progress)
        played = Playtest(deck, request, runs, cautions, interrupted)
        if not runs:
            raise KeyboardInterrupt
        if page:
            write_report(deck, [played], page)
    return played


def play_all(
    runner: Runner,
    matches: Sequence[Match],
    request: Request,
    games: int | None,
    writer: LogWriter | None = None,
    progress: Progress = no_progress,
) -> tuple[list[Run], bool]:
    runs = [Run(Tally(match, len(matches))) for match in matches]
    try:
        games = games or default_games(request)
        play_runs(runner, runs, games, skill=not request.bots, log=writer, progress=progress)
    except KeyboardInterrupt:
        return [run for run in runs if run.tally.games], True
    return runs, False


def check_outputs(decks: Sequence[Deck], log: Path | None, report: Path | None = None) -> None:
    from cardforge.jobs.steps.printing import own_files

    if log and report and log.resolve() == report.resolve():
        raise misuse("bad-option", "--log and --report name the same file.", "give each its own")
    sources = [file for deck in decks for file in own_files(deck)]
    for target, kind, start in (
        (log, "a game log", b'{"event"'),
        (report, "a web page", b"<!DOCTYPE html"),
    ):
        if target:
            atomic.refuse_overwriting_sources(target, sources)
            atomic.refuse_overwriting_other_kinds(target, kind, start)


@contextmanager
def logging_to(path: Path) -> Iterator[LogWriter]:
    with atomic.replacing(path) as staged, staged.open("w", encoding="utf-8", newline="\n") as file:
        yield LogWriter(file, path)


@contextmanager
def opening(log: Path | None, report: Path | None) -> Iterator[tuple[LogWriter | None, Path | None]]:
    """Both are opened first, so that a place that cannot be written is known before the games are played."""
    with ExitStack() as stack:
        page = stack.enter_context(atomic.replacing(report)) if report else None
        yield stack.enter_context(logging_to(log)) if log else None, page


def write_report(
    deck: Deck,
    played: Sequence[Playtest],
    target: Path,
    notes: Sequence[Finding] = (),
    more: Sequence[Section] = (),
) -> None:
    from cardforge.render.report.page import report_page

    findings = list(dict.fromkeys([*notes, *(finding for each in played for finding in each.findings)]))
    sections = [*(section for each in played for section in each.sections()), *more]
    ranked = [card.name for each in sections if each.leading and each.ranking for card in each.ranking.cards]
    page = report_page(
        deck,
        findings,
        sections,
        partial=any(each.interrupted for each in played),
        faces=face_pictures(deck, ranked),
        stories=stories(findings, [run.match for each in played for run in each.runs]),
        odds=usual_odds(deck),
    )
    target.write_text(page, "utf-8", errors="replace")
