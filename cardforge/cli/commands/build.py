from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardforge.cli.arguments import ReadingFlags
from cardforge.cli.match_options import Jobs, Seed
from cardforge.cli.output import (
    count_findings,
    progress_bar,
    say,
    say_coverage,
    say_findings,
    say_grouped,
    say_section,
    say_verdicts,
)
from cardforge.cli.print_options import SheetFlags, say_what_to_take_out
from cardforge.model.findings import CardforgeError, Finding, UsageError, has_errors, misuse
from cardforge.model.wording import count, listing

if TYPE_CHECKING:
    from cardforge.jobs.build import Built
    from cardforge.jobs.tournament import Tournament
    from cardforge.model.deck import Deck


def command(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DECK]...", help="With none: every deck under ./cards, else the bundled ones."
        ),
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Each deck gets a folder in here.")
    ] = Path("output"),
    games: Annotated[int, typer.Option(metavar="N", min=1, help="Games for each player count.")] = 250,
    seed: Seed = 1,
    jobs: Jobs = None,
    force: Annotated[bool, typer.Option("--force", help="Print even when the deck has errors.")] = False,
    *,
    sheets: SheetFlags,
    reading: ReadingFlags,
) -> None:
    """Check decks, have bots play them and each other, and write their sheets, rulebooks and reports."""
    from cardforge.jobs.build import TOURNAMENT, build, build_tournaments, default_decks, folders_for
    from cardforge.lint.across import check_across
    from cardforge.sources.read.reader import read_deck

    options = reading.options
    decks, failed = [], False
    named = sources or default_decks()
    if len(named) > 1 and (sheets.changed_since or sheets.only or sheets.deck_list):
        message = f"--changed-since, --only and --list are for one deck, and this would build {len(named)}."
        raise misuse("bad-option", message, "name one deck")
    for source in named:
        try:
            decks.append(sheets.restyled(read_deck(source, options)))
        except CardforgeError as refused:
            failed = _refused(str(source), refused, "")
    tournaments: list[Tournament] = []
    unplayed: list[Finding] = []
    try:
        with progress_bar() as progress:
            tournaments, unplayed = build_tournaments(
                decks, output / TOURNAMENT, games=games, seed=seed, jobs=jobs, progress=progress
            )
    except CardforgeError as refused:
        failed = _refused("The tournament", refused, "")
    told: set[Finding] = set()
    for deck, folder, across in zip(decks, folders_for(decks, output), check_across(decks), strict=True):
        say(deck.name, style="bold underline")
        try:
            with progress_bar() as progress:
                built = build(
                    deck,
                    folder,
                    line=decks,
                    across=across,
                    tournaments=tournaments,
                    games=games,
                    seed=seed,
                    jobs=jobs,
                    force=force,
                    progress=progress,
                    **sheets.keywords(options),
                )
        except CardforgeError as refused:
            hopeless = force or any(each.code in ("cannot-write", "limit") for each in refused.findings)
            failed = _refused(
                deck.name, refused, "" if hopeless else " Mend the errors, or print anyway with --force."
            )
        else:
            failed |= has_errors(built.findings)
            told.update(built.findings)
            _summarise(deck, built, sheets.backs in ("none", "fold"))
    say_findings(unplayed)
    for played in tournaments:
        say_section(played.section)
        say_verdicts([finding for finding in played.findings if finding not in told])
    if tournaments:
        say(f"  {output / TOURNAMENT}")
    raise typer.Exit(failed)


def _refused(name: str, refused: CardforgeError, advice: str) -> bool:
    if isinstance(refused, UsageError):
        raise refused
    say_findings(refused.findings)
    say(
        f"{name} was not built, and nothing was written: {count_findings(refused.findings)}.{advice}\n",
        style="bold",
    )
    return True


def _summarise(deck: "Deck", built: "Built", one_sided: bool) -> None:
    from cardforge.playtest.coverage import coverage_of

    for playtest in built.playtests:
        say_coverage([f"{playtest.runs[0].match.spec.title}:", *coverage_of(playtest.leading.tally)])
    say_grouped(built.findings)
    games = sum(run.tally.games for playtest in built.playtests for run in playtest.runs)
    titles = listing(dict.fromkeys(playtest.runs[0].match.spec.title for playtest in built.playtests))
    say(f"Built {deck.name}: {count_findings(built.findings)}.", style="bold")
    sheets = built.sheets // (1 if one_sided else 2)
    rows = {
        "cards.pdf": f"{count(built.cards, 'card')} on {count(sheets, 'sheet')}",
        "rulebook.pdf": count(built.rulebook_pages, "page"),
        "playtest.html": f"{count(games, 'game')} of {titles}" if games else "the deck was not played",
    }
    if built.reprint and built.reprint.pages:
        rows[built.reprint.path.name] = f"{count(built.reprint.cards, 'card')} to print again"
    for name, what in rows.items():
        say(f"  {built.folder / name}{' ' * (15 - len(name))}{what}")
    if built.reprint:
        if not built.reprint.pages:
            say("There is nothing new to print.")
        say_what_to_take_out(built.reprint)
    say()
