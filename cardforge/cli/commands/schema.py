from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.arguments import Plugins, load_plugins
from cardforge.cli.output import say


def command(
    source: Annotated[
        str | None, typer.Argument(metavar="[DECK]", help="Also check this deck's own types and fields.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write it here instead of printing it."),
    ] = None,
    plugins: Plugins = None,
) -> None:
    """Give the JSON Schema with which editors complete and check a deck file."""
    from cardforge.jobs.schema import write_schema
    from cardforge.sources.read.reader import read_deck
    from cardforge.sources.write.schema import schema_text

    load_plugins(plugins)
    deck = read_deck(source) if source else None
    if output:
        write_schema(output, deck)
        say(f"Wrote {output}.")
    else:
        print(schema_text(deck), end="")
