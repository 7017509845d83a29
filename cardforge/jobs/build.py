"""build: check a deck, play it, and write its sheets, rulebook and report, all or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardforge.games import registry
from cardforge.jobs.playtest import Playtest, check_outputs, write_report
from cardforge.jobs.steps.earlier_deck import reprint_name
from cardforge.jobs.steps.kept_runs import kept_runs
from cardforge.jobs.steps.matches import SEED, Request, plan
from cardforge.jobs.steps.printing import Printed, own_files, paper_size
from cardforge.jobs.tournament import (
    Tournament,
    plan_tournament,
    play_tournament,
    rules_text,
    write_tournaments,
)
from cardforge.lint.checks import lint_deck
from cardforge.model import limits
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, stop_on_errors
from cardforge.model.results import Progress, no_progress
from cardforge.playtest.pools import open_runner
from cardforge.system import atomic, bundled
from cardforge.system.pictures import UNREADY

if TYPE_CHECKING:
    from cardforge.render.sheets.snapshot import Snapshot

#: Games for each player count of each game, and for each of them the most further games to measure cards.
GAMES, DEPTH = 250, 6
FILES = ("cards.pdf", "rulebook.pdf", "playtest.html")
#: Beside the decks' folders.
TOURNAMENT = "tournament.html"


@dataclass(frozen=True)
class Built:
    folder: Path
    #: From lint, from printing and from the playtests.
    findings: list[Finding]
    cards: int
    sheets: int
    rulebook_pages: int
    playtests: list[Playtest]
    reprint: Printed | None = None


def default_decks() -> list[Path]:
    return bundled.decks_under(Path("cards")) or bundled.decks_under(bundled.CARDS)


def folders_for(decks: Sequence[Deck], output: Path) -> list[Path]:
    """Decks of the same name get numbered folders, so that none overwrites another."""
    taken: dict[str, Path] = {}
    for deck in decks:
        names = (deck.source.slug + f"-{number}" * (number > 1) for number in range(1, len(decks) + 1))
        name = next(name for name in names if name.casefold() not in taken)
        taken[name.casefold()] = output / name
    return list(taken.values())


def build(
    deck: Deck,
    folder: Path,
    *,
    line: Sequence[Deck] = (),
    across: Sequence[Finding] = (),
    tournaments: Sequence[Tournament] = (),
    games: int = GAMES,
    seed: int = SEED,
    jobs: int | None = None,
    paper: str = "letter",
    draft: bool = False,
    since: "Snapshot | None" = None,
    force: bool = False,
    progress: Progress = no_progress,
    **printing: Any,
) -> Built:
    """`line` has all the decks that are built together, and `across` what comparing them found in this one.

    Its report shows its part in their `tournaments`.
    `printing` has more of `print_deck`'s options. With `since`, what has changed is also in reprint.pdf.
    """
    from cardforge.jobs.print import print_deck
    from cardforge.jobs.rulebook import write_rulebook

    findings = [each for each in lint_deck(deck, line) if not (draft and each.code in UNREADY)]
    findings += across
    findings = findings if force else stop_on_errors(findings)
    printing |= {"paper": paper, "draft": draft, "force": force, "progress": progress}
    reprint = reprint_name(since.deck.source.path.name if since else "")
    for name in (*FILES, reprint):
        atomic.refuse_overwriting_sources(folder / name, own_files(deck))
    with atomic.filling(folder) as staged:
        # Printing comes first, since it can still find an error and takes less time than playing.
        sheets = print_deck(deck, staged / FILES[0], **printing)
        again = print_deck(deck, staged / reprint, since=since, **printing) if since else None
        book = write_rulebook(
            deck, staged / FILES[1], paper=_for_a_book(paper), draft=draft, force=force, progress=progress
        )
        playtests, unplayed = _play(deck, games, seed, jobs, progress)
        progress("Writing the report", 0, 1)
        parts = [part for each in tournaments if (part := each.part_of(deck))]
        notes = [*unplayed, *(finding for _, warnings in parts for finding in warnings)]
        write_report(deck, playtests, staged / FILES[2], notes, [section for section, _ in parts])
    again = again and replace(again, path=folder / reprint)
    verdicts = (finding for playtest in playtests for finding in playtest.findings)
    findings = list(
        dict.fromkeys(
            [*findings, *(again or sheets).findings, *sheets.findings, *book.findings, *unplayed, *verdicts]
        )
    )
    return Built(folder, findings, sheets.cards, sheets.pages, book.pages, playtests, again)


def _for_a_book(paper: str) -> str:
    """A book is not read at the size of a press sheet."""
    return "letter" if str(paper_size(paper)).endswith("in") else "a4"


def _play(
    deck: Deck, games: int, seed: int, jobs: int | None, progress: Progress
) -> tuple[list[Playtest], list[Finding]]:
    playtests, unplayed = [], []
    if not deck.games:
        message = "This deck was not played: it names no game that cardforge knows."
        known = ", ".join(registry.games(deck))
        remedy = f"to have bots play it, write a rules file, or add one of {known} under games:"
        unplayed.append(Finding("note", "not-played", message, remedy, deck.origin.place))
    planned = []
    for game in deck.games:
        try:
            planned.append((request := Request(game, seed=seed), *plan(deck, request)))
        except CardforgeError:
            message = f"This deck was not played at {game}, because of its errors."
            place = deck.origin.of("games", game)
            unplayed.append(Finding("note", "not-played", message, "see: cardforge lint", place))
    with open_runner(jobs) as runner:
        taught = iter(runner.teach([match for _, matches, _ in planned for match in matches], progress))
        for request, matches, cautions in planned:
            runs = kept_runs(runner, [next(taught) for _ in matches], games, DEPTH, progress)
            playtests.append(Playtest(deck, request, runs, cautions))
    return playtests, unplayed


def build_tournaments(
    decks: Sequence[Deck], target: Path, *, games: int, seed: int, jobs: int | None, progress: Progress
) -> tuple[list[Tournament], list[Finding]]:
    """One for each game in which some of the decks can meet, and a note on any that is too large.

    With none, nothing is written.
    """
    if len(decks) < 2:
        return [], []
    entrants: dict[tuple[str, str | None], list[Deck]] = {}
    for deck in decks:
        for game in deck.games:
            if _can_meet_others(deck, game):
                # Games of one name are different games if their rules files differ.
                entrants.setdefault((game, rules_text(deck, game)), []).append(deck)
    planned, unplayed = [], []
    for (game, _), entered in entrants.items():
        if len(entered) > limits.ENTRANTS:
            message = f"{len(entered)} decks for {game} pass the limit of {limits.ENTRANTS} for a tournament."
            unplayed.append(
                Finding("note", "not-played", message, "run cardforge tournament on groups of them")
            )
        elif len(entered) > 1:
            planned.append(plan_tournament(entered, Request(game, seed=seed), games))
    if planned:
        check_outputs(decks, None, target)
        with atomic.replacing(target) as staged, open_runner(jobs) as runner:
            for each in planned:
                play_tournament(runner, each, None, progress)
                if each.interrupted:
                    raise KeyboardInterrupt
            write_tournaments(planned, staged)
    return planned, unplayed


def _can_meet_others(deck: Deck, game: str) -> bool:
    try:
        if not registry.find(game, deck).own_decks:
            return False
        matches, _ = plan(deck, Request(game))
    except CardforgeError:
        return False
    return any(match.rivals and match.players > 1 for match in matches)
