from typing import Annotated

import typer

from cardforge.cli import match_options as m
from cardforge.cli.arguments import AsJson, ReadingFlags
from cardforge.cli.output import progress_bar, refusals, say, say_coverage, say_json, say_table, say_verdicts


def command(
    old: Annotated[
        str, typer.Argument(metavar="OLD", help="The earlier deck, or a cards.pdf printed from it.")
    ],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The deck as it is now.")],
    game: m.GameName = None,
    players: m.Players = None,
    games: m.Games = None,
    bots: m.Bots = None,
    seed: m.Seed = 1,
    rules: m.Rules = None,
    against: m.Against = None,
    effort: m.Effort = None,
    jobs: m.Jobs = None,
    scheduler: m.Scheduler = None,
    as_json: AsJson = False,
    log: m.Log = None,
    report: m.Report = None,
    *,
    reading: ReadingFlags,
) -> None:
    """List what was edited between two versions of a deck, and which measures really moved."""
    from cardforge.jobs.compare import compare
    from cardforge.jobs.steps.earlier_deck import open_earlier
    from cardforge.playtest.coverage import coverage_of

    with refusals({"game": game, "edits": [], "runs": []} if as_json else None), progress_bar() as progress:
        options = reading.options
        decks = open_earlier(old, options), open_earlier(new, options)
        asked = m.request(game, players, bots, seed, rules, against, effort, options)
        compared = compare(
            *decks,
            asked,
            games=games,
            jobs=jobs,
            scheduler=scheduler,
            log=log,
            report=report,
            progress=progress,
        )
    if as_json:
        say_json(compared.as_json())
    else:
        say("What was edited" if compared.edits else "The cards and rules are the same.", style="bold")
        for edit in compared.edits:
            say(f"  {edit}")
        for each in compared.comparisons:
            say(f"\n{each.new.title}", style="bold")
            say_coverage(coverage_of(each.new.tally))
            say(f"{each.new.summary}, for each version. {each.new.match.spec.notice}".strip(), style="dim")
            say_table(compared.table(each))
            say(compared.conclusion(each))
        say()
        for finding in compared.cleared:
            say(f"No longer warned of: {finding.message}", style="green")
        say_verdicts(compared.findings, "The new deck’s verdicts")
    m.finish(compared.interrupted, log, report)
