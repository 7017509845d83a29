import shlex
from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.arguments import Plugins, load_plugins
from cardforge.cli.output import say


def _games(incomplete: str) -> list[str]:
    from cardforge.games import registry
    from cardforge.jobs.new import KINDS

    return [name for name in (*registry.games(), *KINDS) if name.startswith(incomplete)]


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The new deck's folder.", show_default=False)],
    game: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="A game such as plant, or rules to change: trick-taking, shedding, drafting, deck-building, "
            "betting, duel or cooperative.",
            autocompletion=_games,
        ),
    ] = None,
    plugins: Plugins = None,
) -> None:
    """Start a small deck, with comments that explain it."""
    from cardforge.jobs.new import new_deck

    load_plugins(plugins)
    say(f"Wrote {new_deck(folder, game)}. Open it in a text editor, then:")
    for rules in sorted(folder.glob("*.rules")):
        say(
            f"  cardforge play    {shlex.quote(str(folder))}   # try the rules in "
            f"{rules.name}, which are yours to change"
        )
    for verb, purpose in (("preview", "see the cards as you edit"), ("build", "check it and make the PDFs")):
        say(f"  cardforge {verb:7} {shlex.quote(str(folder))}   # {purpose}")
