from typing import Annotated

import typer

from cardforge.cli.arguments import Plugins, load_plugins
from cardforge.cli.output import say, say_json
from cardforge.games import registry


def command(
    game: Annotated[str | None, typer.Option(metavar="NAME", help="List only this game's.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, one object for each game.")] = False,
    plugins: Plugins = None,
) -> None:
    """List the ability sentences that bots can play, with examples."""
    load_plugins(plugins)
    for spec in [registry.find(game)] if game else registry.games().values():
        if as_json:
            listed = [{"example": s.example, "when": s.when, "meaning": s.meaning} for s in spec.sentences]
            say_json({"game": spec.name, "abilities": listed})
            continue
        say(spec.title if spec.sentences else f"{spec.title} plays no abilities.", style="bold")
        if spec.notice:
            say(spec.notice, style="dim")
        when = None
        for sentence in spec.sentences:
            if when != (when := sentence.when):
                only = f" (on {' or '.join(sentence.types).title()} cards only)" if sentence.types else ""
                say(f"  {when}{only}", style="cyan")
            say(f"    {sentence.example}")
            say(f"        {sentence.meaning}", style="dim")
        say()
    if not as_json:
        say("Copy a sentence under abilities: on a card, and change its numbers, dice, kind or pile.")
