from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli import match_options as m
from cardforge.cli.arguments import AsJson, Decks, ListFile, Pool, ReadingFlags
from cardforge.cli.output import progress_bar, refusals, say_json, say_section, say_verdicts
from cardforge.model.findings import misuse


def command(
    sources: Decks,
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
    pool: Pool = False,
    deck_list: ListFile = None,
    against_list: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The other deck, as a list of the same cards.")
    ] = None,
    *,
    reading: ReadingFlags,
) -> None:
    """Have bots play a deck, and say whether it ends, is fair, and has a broken card."""
    from cardforge.jobs.playtest import playtest

    totals = dict.fromkeys(("games", "unfinished", "rounds", "decisions"), 0)
    nothing: dict[str, object] = {"game": game, "players": players, **totals, "seats": [], "bots": {}}
    with refusals(nothing if as_json else None), progress_bar() as progress:
        if against_list and (against or (not deck_list and len(sources) > 1)):
            message = "With --against-list, there must be one deck or --list to play it, and no --against."
            raise misuse("bad-option", message, "to play more decks or lists, use cardforge tournament")
        lists = m.listed(reading, sources, pool, [path for path in (deck_list, against_list) if path])
        deck = lists[0] if deck_list else reading.pooled(sources, pool)
        asked = m.request(game, players, bots, seed, rules, against, effort, reading.options)
        asked = replace(asked, against=lists[-1]) if against_list else asked
        played = playtest(
            deck,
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
        for section in played.sections():
            say_section(section, f"{deck.name}: ")
        say_verdicts(played.findings)
    m.finish(played.interrupted, log, report)
