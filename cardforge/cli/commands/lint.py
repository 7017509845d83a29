from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.arguments import DECK_HELP, AsJson, ReadingFlags
from cardforge.cli.output import count_findings, refusals, say, say_findings, say_json


def command(
    sources: Annotated[list[str], typer.Argument(metavar="DECK...", help=DECK_HELP, show_default=False)],
    as_json: AsJson = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    deck_list: Annotated[
        Path | None, typer.Option("--list", metavar="FILE", help="Check this deck list against the cards.")
    ] = None,
    *,
    reading: ReadingFlags,
) -> None:
    """Check a deck's cards, counts and games, without drawing it. Each problem has a remedy."""
    from cardforge.jobs.lint import lint_source
    from cardforge.jobs.show import deck_summary

    failing = ("error", "warning") if strict else ("error",)
    failed = False
    with refusals({} if as_json else None):
        options = reading.options
        for source in sources:
            deck, findings = lint_source(source, options, deck_list)
            failed |= any(finding.severity in failing for finding in findings)
            if as_json:
                say_json({"deck": source, "findings": [finding.as_json() for finding in findings]})
            else:
                say_findings(findings)
                held = f"{deck_list or deck.name}: {deck_summary(deck)}" if deck else f"{source}: not read"
                say(f"{held}. {count_findings(findings) if findings else 'No problems'}.", style="bold")
    raise typer.Exit(failed)
