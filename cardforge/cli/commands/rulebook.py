from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from cardforge.cli.arguments import DeckArgument, ReadingFlags
from cardforge.cli.output import progress_bar, say, say_findings
from cardforge.cli.print_options import BACKS, Draft, LowInk, Paper, one_of
from cardforge.model.findings import misuse, refusal
from cardforge.model.wording import count

if TYPE_CHECKING:
    from cardforge.model.book import Edition
    from cardforge.render.sheets.grid import Backs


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
    edition: Annotated[
        str,
        one_of(
            "--edition",
            ["players", "designer"],
            "The designer's adds the rule options, the bots' limits and the odds, in rulebook-designer.pdf.",
        ),
    ] = "players",
    aid: Annotated[
        bool, typer.Option("--aid", help="Write the player aid instead, as cards to cut out, in aid.pdf.")
    ] = False,
    backs: Annotated[
        str,
        one_of(
            "--backs", list(BACKS), "How an aid's backs are printed; with none, each is a card of its own."
        ),
    ] = "long-edge",
    low_ink: LowInk = False,
    draft: Draft = False,
    *,
    reading: ReadingFlags,
) -> None:
    """Write the rulebook or the player aid, from the deck's own cards and rule options."""
    from cardforge.jobs.rulebook import write_aid, write_rulebook
    from cardforge.jobs.steps.printing import default_folder, restyled

    if aid and (size or edition != "players"):
        flag = "--size" if size else "--edition"
        message = f"{flag} is for the book, and --aid writes only the player aid, at the size of the cards."
        raise misuse("bad-option", message, f"leave out {flag} or --aid")
    deck = restyled(reading.deck(source), low_ink=low_ink)
    name = "aid" if aid else "rulebook" if edition == "players" else f"rulebook-{edition}"
    target = output or default_folder(deck) / f"{name}.pdf"
    if not aid:
        with progress_bar() as progress:
            book = write_rulebook(
                deck,
                target,
                paper=paper,
                size=size,
                edition=cast("Edition", edition),
                draft=draft,
                progress=progress,
            )
        say_findings(book.findings, stderr=True)
        say(f"Wrote {book.path}: {count(book.pages, 'page')}.")
        return
    with progress_bar() as progress:
        printed = write_aid(
            deck, target, paper=paper, backs=cast("Backs", backs), draft=draft, progress=progress
        )
    say_findings(printed.findings, stderr=True)
    if not printed.pages:
        message = "This deck has no rules and no keywords to put on a player aid."
        remedy = "write the aid in a file such as aid.md, and add the line aid: [aid.md] to the deck file"
        raise refusal("no-cards", message, remedy, deck.origin.of("aid"))
    say(f"Wrote {printed.path}: {count(printed.cards, 'card')} on {count(printed.pages, 'page')}.")
    say(f"Print it at 100% (actual size){BACKS[printed.backs]}.", style="dim")
