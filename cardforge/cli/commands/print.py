from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardforge.cli.arguments import DeckArgument, ReadingFlags
from cardforge.cli.output import progress_bar, say, say_findings
from cardforge.cli.print_options import CardSize, Draft, LowInk, Offset, Paper, one_of
from cardforge.model.wording import count

if TYPE_CHECKING:
    from cardforge.jobs.steps.printing import Printed

_ADVICE = {
    "none": "",
    "long-edge": " on both sides, turning on the long edge",
    "short-edge": " on both sides, turning on the short edge",
    "fold": ", then fold on the dashed line, glue and cut",
}


def command(
    source: DeckArgument,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="By default output/<deck>/cards.pdf, or reprint.pdf with --changed-since.",
        ),
    ] = None,
    paper: Paper = "letter",
    backs: Annotated[
        str,
        one_of(
            "--backs",
            list(_ADVICE),
            "Add backs: for two-sided printing, by the edge it turns on, or to fold over.",
        ),
    ] = "none",
    fronts_first: Annotated[
        bool, typer.Option("--fronts-first", help="All the fronts and then all the backs, to feed by hand.")
    ] = False,
    offset: Offset = None,
    bleed: Annotated[
        str, typer.Option(metavar="LENGTH", help="Carry the picture this far past each cut: 3mm.")
    ] = "0",
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Print just this card or type. Repeatable.")
    ] = None,
    deck_list: Annotated[
        Path | None, typer.Option("--list", metavar="FILE", help="Print the cards of this deck list.")
    ] = None,
    changed_since: Annotated[
        str | None,
        typer.Option(metavar="OLD", help="Print just what differs from an earlier deck or cards.pdf."),
    ] = None,
    card_size: CardSize = None,
    low_ink: LowInk = False,
    draft: Draft = False,
    *,
    reading: ReadingFlags,
) -> None:
    """Write the deck as sheets of cards to print and cut out."""
    from cardforge.render.cards.parallel import preloading_weasyprint

    with preloading_weasyprint():
        from cardforge.jobs.print import print_deck
        from cardforge.jobs.steps.earlier_deck import is_pdf, printed_earlier, reprint_name
        from cardforge.jobs.steps.printing import default_folder, restyled

        deck, options = restyled(reading.deck(source), card_size, low_ink), reading.options
        name = reprint_name(changed_since) if changed_since else "cards.pdf"
        with progress_bar() as progress:
            since = printed_earlier(changed_since, options, card_size, low_ink) if changed_since else None
            printed = print_deck(
                deck,
                output or default_folder(deck) / name,
                deck_list=deck_list,
                since=since,
                paper=paper,
                backs=backs,
                bleed=bleed,
                fronts_first=fronts_first,
                offset=offset,
                only=only or (),
                draft=draft,
                progress=progress,
            )
    say_findings(printed.findings, stderr=True)
    _report(printed, ", the fronts and then the backs behind them" if fronts_first else _ADVICE[backs])
    if changed_since and printed.pages:
        say(f"Once it is printed, keep it: next time, give --changed-since {printed.path}", style="dim")
    elif changed_since and is_pdf(changed_since) and not printed.take_out:
        say(
            f"{changed_since} already matches the deck. If build or print has written it again since you "
            "printed it, give a copy of the PDF that you really printed, or name the cards with --only.",
            style="dim",
        )


def _report(printed: "Printed", advice: str) -> None:
    if printed.pages:
        pages = count(printed.pages, "landscape page" if printed.landscape else "page")
        say(f"Wrote {printed.path}: {count(printed.cards, 'card')} on {pages}.")
        say(f"Print it at 100% (actual size){advice}.", style="dim")
    else:
        say("There is nothing new to print, so no file was written.")
    if printed.take_out:
        say("Take out of the old deck:", style="bold")
        for name, copies, why in printed.take_out:
            say(f"  {copies} × {name} ({why})")
