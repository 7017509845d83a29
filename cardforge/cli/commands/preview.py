import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from cardforge.cli.arguments import DeckArgument, ReadingFlags
from cardforge.cli.output import count_findings, say
from cardforge.model.wording import count

if TYPE_CHECKING:
    from cardforge.jobs.preview.live_deck import PreviewState


def command(
    source: DeckArgument,
    port: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, max=65535, help="The port to use.", show_default="8470, or any free"
        ),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open the page in a browser.")] = False,
    *,
    reading: ReadingFlags,
) -> None:
    """See the cards in a browser, redrawn whenever you save."""
    from cardforge.jobs.preview.live_deck import LiveDeck
    from cardforge.jobs.preview.server import listening
    from cardforge.jobs.preview.watching import redrawings

    live = LiveDeck(source, reading.options)
    with listening(live, port) as server, suppress(KeyboardInterrupt):
        say("Drawing cards...", stderr=True)
        _report(live.refresh())
        with server.running():
            say(f"The cards are at {server.url} until you press Ctrl-C.", style="bold")
            if sys.stdout.isatty() and not no_open:
                typer.launch(server.url)
            for showing in redrawings(live):
                _report(showing)


def _report(showing: "PreviewState") -> None:
    if showing.stale or not showing.pictures:
        done = "The deck cannot be drawn as saved"
    else:
        done = f"{count(len(showing.pictures.faces), 'design')}, {showing.pictures.drawn} drawn anew"
    found = count_findings(showing.findings) if showing.findings else "No problems"
    say(f"{time.strftime('%H:%M:%S')} {done}. {found}.", stderr=True)
