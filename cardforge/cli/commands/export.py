from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.arguments import Decks, ListFile, Pool, ReadingFlags
from cardforge.cli.output import progress_bar, say, say_findings
from cardforge.cli.print_options import CardSize, Draft, one_of
from cardforge.model.vendors import VENDORS
from cardforge.model.wording import count


def command(
    sources: Decks,
    vendor: Annotated[
        str,
        one_of(
            "--for",
            list(VENDORS),
            "Plain pictures, a printer, Tabletop Simulator, a web page, or a print-and-play download.",
        ),
    ] = "png",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="By default output/<deck>/<for>.")
    ] = None,
    proof: Annotated[
        bool, typer.Option("--proof", help="Add proof.pdf, with the trim and safe lines drawn.")
    ] = False,
    icc: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For drivethru: the printer's CMYK profile.")
    ] = None,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="For tts: where you will upload the pictures.")
    ] = None,
    deck_list: ListFile = None,
    pool: Pool = False,
    card_size: CardSize = None,
    draft: Draft = False,
    *,
    reading: ReadingFlags,
) -> None:
    """Write the deck for a card printer, a virtual table or the web."""
    from cardforge.jobs.export import export_deck
    from cardforge.jobs.steps.printing import default_folder, restyled

    deck = restyled(reading.listed(sources, pool, deck_list), card_size)
    folder = output or default_folder(deck) / vendor
    with progress_bar() as progress:
        exported = export_deck(
            deck, vendor, folder, proof=proof, icc=icc, base_url=base_url, draft=draft, progress=progress
        )
    say_findings(exported.findings, stderr=True)
    cards = f"{count(deck.size, 'card')} of {count(len(deck.designs), 'design')}"
    say(f"Wrote {count(len(exported.files), 'file')} in {folder}: {cards}.")
    say(exported.advice, style="dim")
