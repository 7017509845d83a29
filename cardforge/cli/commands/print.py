from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.arguments import Decks, Pool, ReadingFlags
from cardforge.cli.output import progress_bar, say, say_findings
from cardforge.cli.print_options import SheetFlags, say_what_to_take_out
from cardforge.model.wording import count


def command(
    sources: Decks,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="By default output/<deck>/cards.pdf, or reprint.pdf with --changed-since.",
        ),
    ] = None,
    pool: Pool = False,
    *,
    sheets: SheetFlags,
    reading: ReadingFlags,
) -> None:
    """Write the deck as sheets of cards to print and cut out."""
    from cardforge.jobs.print import print_deck
    from cardforge.jobs.steps.earlier_deck import is_pdf, reprint_name
    from cardforge.jobs.steps.printing import default_folder
    from cardforge.render.cards.parallel import preloading_weasyprint

    with preloading_weasyprint():
        # Without --pool, a list's sheets go to its deck's folder, and print_deck applies it.
        deck = sheets.restyled(reading.listed(sources, pool, sheets.deck_list if pool else None))
        sheets, changed_since = replace(sheets, deck_list=None) if pool else sheets, sheets.changed_since
        target = output or default_folder(deck) / (
            reprint_name(changed_since) if changed_since else "cards.pdf"
        )
        with progress_bar() as progress:
            printed = print_deck(deck, target, progress=progress, **sheets.keywords(reading.options))
    say_findings(printed.findings, stderr=True)
    if printed.pages:
        pages = count(printed.pages, "landscape page" if printed.landscape else "page")
        say(f"Wrote {printed.path}: {count(printed.cards, 'card')} on {pages}.")
        say(sheets.advice, style="dim")
    else:
        say("There is nothing new to print, so no file was written.")
    say_what_to_take_out(printed)
    if changed_since and printed.pages:
        say(f"Once it is printed, keep it: next time, give --changed-since {printed.path}", style="dim")
    elif changed_since and is_pdf(changed_since) and not printed.take_out:
        say(
            f"{changed_since} already matches the deck. If build or print has written it again since you "
            "printed it, give a copy of the PDF that you really printed, or name the cards with --only.",
            style="dim",
        )
