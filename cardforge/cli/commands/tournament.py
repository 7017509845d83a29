from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli import match_options as m
from cardforge.cli.arguments import AsJson, Decks, Pool, ReadingFlags
from cardforge.cli.output import progress_bar, refusals, say_json, say_section, say_verdicts


def command(
    sources: Decks,
    game: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="A game to which each player brings a deck.", show_default="the first deck's"
        ),
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many play each game.", show_default="the fewest")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="Games for each pairing.", show_default="600, or 200 with search"
        ),
    ] = None,
    bots: m.Bots = None,
    seed: m.Seed = 1,
    rules: m.Rules = None,
    effort: m.Effort = None,
    jobs: m.Jobs = None,
    scheduler: m.Scheduler = None,
    as_json: AsJson = False,
    log: m.Log = None,
    report: m.Report = None,
    pool: Pool = False,
    lists: Annotated[
        list[Path] | None,
        typer.Option(
            "--list", metavar="FILE", help="Enter this deck list in place of the decks. Repeatable."
        ),
    ] = None,
    with_decks: Annotated[
        bool, typer.Option("--with-decks", help="Enter the whole decks as well as the lists.")
    ] = False,
    *,
    reading: ReadingFlags,
) -> None:
    """Have bots play every pairing of several decks or lists, rank them, and say why one dominates."""
    from cardforge.jobs.tournament import check_entrants, tournament

    with (
        refusals({"game": game, "pairs": [], "ranking": []} if as_json else None),
        progress_bar() as progress,
    ):
        lists = lists or []
        # One list has nobody else to play.
        whole = sources if with_decks or len(lists) < 2 else []
        check_entrants(len(whole) + len(lists))
        decks = [*m.listed(reading, sources, pool, lists), *map(reading.deck, whole)]
        asked = m.request(game, players, bots, seed, rules, None, effort, reading.options)
        played = tournament(
            decks,
            asked,
            games=games,
            jobs=jobs,
            scheduler=scheduler,
            log=log,
            report=report,
            progress=progress,
        )
    if as_json:
        say_json(played.as_json())
    else:
        say_section(played.section)
        say_verdicts(played.findings)
    m.finish(played.interrupted, log, report)
