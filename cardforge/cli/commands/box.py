from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.arguments import Decks, ListFile, Pool, ReadingFlags
from cardforge.cli.output import progress_bar, say, say_findings
from cardforge.cli.print_options import CardSize, Draft, LowInk, Paper
from cardforge.model.sizes import MM
from cardforge.model.wording import count


def command(
    sources: Decks,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="By default output/<deck>/box.pdf.")
    ] = None,
    paper: Paper = "letter",
    thickness: Annotated[
        str | None,
        typer.Option(metavar="LENGTH", help="Of one card.", show_default="0.32mm, or 0.6mm in a sleeve"),
    ] = None,
    stack: Annotated[
        str | None,
        typer.Option(
            metavar="LENGTH", help="Instead of --thickness: the whole deck, as you measure it: 31mm."
        ),
    ] = None,
    sleeves: Annotated[bool, typer.Option("--sleeves", help="The cards are in sleeves.")] = False,
    booklet: Annotated[
        str, typer.Option(metavar="LENGTH", help="Leave room for a booklet this thick: 2mm.")
    ] = "0",
    extra_cards: Annotated[
        int,
        typer.Option(metavar="N", min=0, max=1000, help="Leave room for N more cards, such as player aids."),
    ] = 0,
    stock: Annotated[
        str | None,
        typer.Option(metavar="LENGTH", help="How thick the box’s own card is.", show_default="0.3mm"),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Box just this component, type or card. Repeatable."),
    ] = None,
    deck_list: ListFile = None,
    pool: Pool = False,
    card_size: CardSize = None,
    low_ink: LowInk = False,
    draft: Draft = False,
    *,
    reading: ReadingFlags,
) -> None:
    """Write a tuck box that fits the deck, to cut out, fold and glue."""
    from cardforge.jobs.box import write_box
    from cardforge.jobs.steps.printing import default_folder, restyled

    deck = restyled(reading.listed(sources, pool, deck_list), card_size, low_ink)
    with progress_bar() as progress:
        boxed = write_box(
            deck,
            output or default_folder(deck) / "box.pdf",
            paper=paper,
            thickness=thickness,
            stack=stack,
            sleeves=sleeves,
            booklet=booklet,
            extra_cards=extra_cards,
            stock=stock,
            only=only or (),
            draft=draft,
            progress=progress,
        )
    say_findings(boxed.findings, stderr=True)
    made = f"in {count(boxed.pieces, 'piece')} on {count(boxed.pages, 'page')}"
    made += ", and a page of instructions" * boxed.extra_pages
    more = f" with room for {count(extra_cards, 'more card')}" * bool(extra_cards)
    say(f"Wrote {boxed.path}: a box for {boxed.contents}{more}, {made}.")
    say(f"Inside it is {boxed.inside}, for a stack {boxed.stack.depth / MM:.1f} mm thick.")
    check = "" if stack else " If your deck measures otherwise, give its thickness with --stack."
    say(f"Print it on card at 100% (actual size).{check}", style="dim")
    if (deck.games or deck.aid) and not (extra_cards or only):
        say("To hold the player aids too, add --extra-cards N. rulebook --aid says how many.", style="dim")
