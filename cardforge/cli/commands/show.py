from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.arguments import AsJson, Decks, ListFile, Pool, ReadingFlags
from cardforge.cli.output import refusals, say, say_findings, say_json, say_table
from cardforge.model.findings import has_errors


def command(
    sources: Decks,
    as_json: AsJson = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the cards as .xlsx, .ods, .csv or .tsv."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace FILE if it exists, unless it is one of the deck's own.")
    ] = False,
    pool: Pool = False,
    deck_list: ListFile = None,
    *,
    reading: ReadingFlags,
) -> None:
    """List a deck's cards as they were read, or write them as a spreadsheet."""
    from cardforge.jobs import show

    with refusals({"name": None, "total": 0, "cards": []} if as_json else None):
        deck = reading.listed(sources, pool, deck_list) if deck_list else reading.pooled(sources, pool)
        if deck_list:
            deck = deck.model_copy(update={"cards": tuple(deck.designs)})
        if output:
            show.write_spreadsheet(deck, output, force=force)
    if as_json:
        say_json(show.deck_json(deck))
    elif output:
        say(f"Wrote {output}: {show.deck_summary(deck)}.")
    else:
        say(f"{deck.name}: {show.deck_summary(deck)}", style="bold")
        if deck.cards:
            say_table(show.card_table(deck))
    say_findings(deck.source.findings, stderr=True)
    raise typer.Exit(has_errors(deck.source.findings))
