from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.output import say


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help="plant, smiting or ubiquity.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder of your deck.")
    ] = Path("."),
    force: Annotated[bool, typer.Option("--force", help="Replace your own file of that name.")] = False,
) -> None:
    """Copy a built-in game's rules file, for you to change."""
    from cardforge.jobs.rules import copy_rules
    from cardforge.sources.files import DECK_FILE

    path = copy_rules(game, output, force)
    say(f"Wrote {path}")
    who = (
        "The deck in that folder now plays by it"
        if (output / DECK_FILE).is_file()
        else f"Put it beside your deck’s {DECK_FILE}, and the deck will play by it"
    )
    say(f"{who}, if it has {path.stem} under games. Change a line to make a house rule,", style="dim")
    say("and check it with cardforge lint. Delete the file to go back to the built-in rules.", style="dim")
