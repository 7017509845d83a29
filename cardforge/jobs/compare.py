"""compare: what was edited between two versions of a deck, and what that did to the game."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cardforge.jobs.playtest import check_outputs, command_for, default_games, opening
from cardforge.jobs.steps.matches import Request, game_of, plan
from cardforge.jobs.steps.report_parts import stories
from cardforge.model.changes import Change, changes
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, refusal
from cardforge.model.results import Answer, Progress, Review, Section, Table, no_progress
from cardforge.model.wording import count, percent
from cardforge.playtest.cards.experiments import measure_cards
from cardforge.playtest.cards.ranking import ranking
from cardforge.playtest.comparison import Comparison, Move, play_pairs
from cardforge.playtest.coverage import coverage_of
from cardforge.playtest.pools import open_runner
from cardforge.playtest.runs import Run, merged_findings
from cardforge.playtest.tally import Tally
from cardforge.playtest.wording import measure_name
from cardforge.sources.write.formats import typed_option


@dataclass(frozen=True)
class Compared:
    edits: list[Change]
    comparisons: list[Comparison]
    cautions: list[Finding]
    interrupted: bool

    def moves(self, comparison: Comparison) -> list[Move]:
        return comparison.moves({edit.card for edit in self.edits if edit.card}, len(self.comparisons))

    @property
    def findings(self) -> list[Finding]:
        """The new deck's verdicts."""
        return [*self.cautions, *merged_findings([each.new for each in self.comparisons])]

    @property
    def cleared(self) -> list[Finding]:
        """The old deck's warnings that the new one does not get."""
        return [
            finding
            for each in self.comparisons
            for finding in each.old.review.findings
            if finding.severity == "warning"
            and (finding.code, finding.card) not in {(f.code, f.card) for f in each.new.review.findings}
        ]

    def table(self, comparison: Comparison) -> Table:
        rows = tuple(_row(comparison, move) for move in self.moves(comparison))
        return Table("", ("Measure", "Old", "New", "Change", "Interval", "Moved?"), rows)

    def conclusion(self, comparison: Comparison) -> str:
        moved = [measure_name(comparison.new.match, m.key) for m in self.moves(comparison) if m.moved]
        if moved:
            return f"Moved beyond chance: {'; '.join(moved)}."
        return f"Nothing moved beyond chance in {count(comparison.new.tally.games, 'pair')} of games."

    def as_json(self) -> dict[str, Any]:
        runs = [
            {
                "players": each.new.match.players,
                "old": each.old.as_json(),
                "new": each.new.as_json(),
                "measures": [_measure(each, move) for move in self.moves(each)],
            }
            for each in self.comparisons
        ]
        return {
            "game": self.comparisons[0].new.match.game,
            "edits": [
                {"card": e.card, "key": e.key, "old": _typed(e, e.old), "new": _typed(e, e.new)}
                for e in self.edits
            ],
            "runs": runs,
            "findings": [finding.as_json() for finding in self.findings],
            "interrupted": self.interrupted,
        }


def _typed(edit: Change, value: Any) -> Any:
    return typed_option(value) if edit.card is None else value


def _measure(comparison: Comparison, move: Move) -> dict[str, Any]:
    change = {"change": move.change.value, "low": move.change.low, "high": move.change.high}
    name = measure_name(comparison.new.match, move.key)
    return {"measure": name, "old": move.old, "new": move.new, **change, "moved": move.moved}


def _row(comparison: Comparison, move: Move) -> tuple[str, ...]:
    change, is_length = move.change, move.key == ("length",)
    scale, unit = (1, "") if is_length else (100, " points")
    old, new = (f"{value:.1f}" if is_length else percent(value) for value in (move.old, move.new))
    interval = f"{change.low * scale:+.1f} to {change.high * scale:+.1f}"
    name = measure_name(comparison.new.match, move.key)
    return name, old, new, f"{change.value * scale:+.1f}{unit}", interval, "yes" if move.moved else "no"


def compare(
    old: Deck,
    new: Deck,
    request: Request,
    *,
    games: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    log: Path | None = None,
    report: Path | None = None,
    progress: Progress = no_progress,
) -> Compared:
    """The log holds the new deck's games."""
    request = replace(request, game=game_of(new, request.game).name)
    (olds, _), (news, cautions) = plan(old, request), plan(new, request)
    check_outputs([old, *news[0].decks], log, report)
    twins = [(a, b) for a in olds for b in news if a.players == b.players]
    if not twins:
        raise refusal(
            "player-count", "These decks have no player count in common.", "playtest each by itself"
        )
    edits = changes(old, new)
    cautions += [
        Finding(
            "warning",
            "rule-overridden",
            f"Both decks are played with --rule {key}, which hides this edit.",
            "leave it out",
            new.origin.of("games", news[0].game, key),
        )
        for key in request.rules
        if any(edit.card is None and edit.key == f"{news[0].game}.{key}" for edit in edits)
    ]
    comparisons = [Comparison(Run(Tally(a, len(twins))), Run(Tally(b, len(twins)))) for a, b in twins]
    interrupted = False
    with opening(log, report) as (writer, page):
        with open_runner(jobs, scheduler) as runner:
            try:
                play_pairs(runner, comparisons, games or default_games(request), progress, writer)
                measure_cards(
                    runner,
                    [run.tally for each in comparisons for run in (each.old, each.new)],
                    progress=progress,
                )
            except KeyboardInterrupt:
                comparisons, interrupted = [each for each in comparisons if each.new.tally.games], True
                if not comparisons:
                    raise
        compared = Compared(edits, comparisons, cautions, interrupted)
        if page:
            _write_report(old, new, request, compared, page)
    return compared


def _write_report(old: Deck, deck: Deck, request: Request, compared: Compared, target: Path) -> None:
    from cardforge.render.report.page import report_page

    edits = Answer("What was edited?", "; ".join(map(str, compared.edits)) or "Nothing.")
    sections = []
    for each in compared.comparisons:
        run, moved = each.new, Answer("What moved?", compared.conclusion(each))
        review = Review(run.review.findings, (edits, moved, *run.review.answers), run.review.charts)
        again = command_for(run, request, "compare", old, deck)
        summary = f"{run.summary}, for each version. The charts show the new one"
        section = Section(run.title, summary, run.match.spec.notice, review, compared.table(each), again)
        sections.append(replace(section, coverage=coverage_of(run.tally), ranking=ranking(run.tally)))
    told = stories(compared.findings, [each.new.match for each in compared.comparisons])
    page = report_page(deck, compared.findings, sections, compared.interrupted, stories=told)
    target.write_text(page, "utf-8", "replace")
