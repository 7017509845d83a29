from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.arguments import AsJson, Decks, Pool, ReadingFlags
from cardforge.cli.output import count_findings, refusals, say, say_findings, say_json
from cardforge.model.findings import Finding


def command(
    sources: Decks,
    as_json: AsJson = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    pool: Pool = False,
    deck_list: Annotated[
        Path | None, typer.Option("--list", metavar="FILE", help="Check this deck list against the cards.")
    ] = None,
    *,
    reading: ReadingFlags,
) -> None:
    """Check decks' cards, counts and games, alone and together. Each problem has a remedy."""
    from cardforge.jobs.lint import lint_sources
    from cardforge.jobs.show import deck_summary

    with refusals({} if as_json else None):
        results = lint_sources(sources, reading.options, deck_list, pool)
        every = [finding for result in results for finding in result.findings]
        if as_json:
            for source, result in zip(sources, results, strict=True):
                say_json({"deck": source, "findings": [finding.as_json() for finding in result.findings]})
        elif pool and deck_list:
            listed = results[0].listed
            _report(f"{listed.name}: {deck_summary(listed)}" if listed else f"{deck_list}: not read", every)
        else:
            for source, result in zip(sources, results, strict=True):
                deck = result.listed if deck_list else result.deck
                held = f"{deck_list or deck.name}: {deck_summary(deck)}" if deck else f"{source}: not read"
                _report(held, result.findings)
            if deck_list and len(sources) > 1 and any(each.code == "unknown-card" for each in every):
                say("The list was checked against each deck alone. To let it draw on them all, add --pool.")
    failing = ("error", "warning") if strict else ("error",)
    raise typer.Exit(any(finding.severity in failing for finding in every))


def _report(held: str, findings: list[Finding]) -> None:
    say_findings(findings)
    say(f"{held}. {count_findings(findings) if findings else 'No problems'}.", style="bold")
