from cardforge.cli import match_options as m
from cardforge.cli.arguments import AsJson, DeckArgument, ReadingFlags
from cardforge.cli.output import progress_bar, refusals, say, say_answers, say_json, say_table, say_verdicts


def command(
    source: DeckArgument,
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
    """Have bots play a deck, and say whether it ends, is fair, and has a broken card."""
    from cardforge.jobs.playtest import playtest

    totals = dict.fromkeys(("games", "unfinished", "rounds", "decisions"), 0)
    nothing: dict[str, object] = {"game": game, "players": players, **totals, "seats": [], "bots": {}}
    with refusals(nothing if as_json else None), progress_bar() as progress:
        deck = reading.deck(source)
        asked = m.request(game, players, bots, seed, rules, against, effort, reading.options)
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
            say(f"{deck.name}: {section.title}", style="bold")
            say(f"{section.summary}. {section.notice}".strip(), style="dim")
            say_table(section.table)
            say_answers(section.review.answers)
            say()
        say_verdicts(played.findings)
    m.finish(played.interrupted, log, report)
