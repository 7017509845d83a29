from cardforge.cli.arguments import AsJson, DeckArgument, ReadingFlags, pairs
from cardforge.cli.match_options import GameName, Rules
from cardforge.cli.output import refusals, say_findings, say_json, say_table


def command(
    source: DeckArgument,
    game: GameName = None,
    rules: Rules = None,
    as_json: AsJson = False,
    *,
    reading: ReadingFlags,
) -> None:
    """Count a deck's exact odds: each hand in Ubiquity, or a deal that cannot open in Plant."""
    from cardforge.jobs.odds import count_odds

    with refusals({"deals": 0, "ways": {}} if as_json else None):
        deck = reading.deck(source)
        name, odds = count_odds(deck, game, pairs("--rule", rules, "deal=even"))
    if as_json:
        findings = [finding.as_json() for finding in odds.findings]
        say_json({"game": name, "deals": odds.deals, "ways": odds.ways, **odds.details, "findings": findings})
    else:
        say_table(odds.table)
        say_findings(odds.findings)
