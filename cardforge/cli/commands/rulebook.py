from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.arguments import DeckArgument, ReadingFlags
from cardforge.cli.output import progress_bar, say, say_findings
from cardforge.cli.print_options import Draft, LowInk, Paper
from cardforge.model.wording import count


def command(
    source: DeckArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="By default output/<deck>/rulebook.pdf."),
    ] = None,
    paper: Paper = "letter",
    size: Annotated[
        str | None,
        typer.Option(
            "--size",
            metavar="SIZE",
            help="Make a booklet for the box: a card size such as poker, a5, or 90x140mm.",
        ),
    ] = None,
    low_ink: LowInk = False,
    draft: Draft = False,
    *,
    reading: ReadingFlags,
) -> None:
    """Write the rulebook, from the deck's own cards and rule options."""
    from cardforge.jobs.rulebook import write_rulebook
    from cardforge.jobs.steps.printing import default_folder, restyled

    deck = restyled(reading.deck(source), low_ink=low_ink)
    target = output or default_folder(deck) / "rulebook.pdf"
    with progress_bar() as progress:
        printed = write_rulebook(deck, target, paper=paper, size=size, draft=draft, progress=progress)
    say_findings(printed.findings, stderr=True)
    say(f"Wrote {printed.path}: {count(printed.pages, 'page')}.")
