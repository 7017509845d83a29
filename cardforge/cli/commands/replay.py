from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.arguments import Plugins, load_plugins
from cardforge.cli.output import say, say_findings


def command(
    log: Annotated[
        Path, typer.Argument(metavar="LOG", help="A file that playtest or play wrote with --log.")
    ],
    number: Annotated[int, typer.Option(metavar="N", min=1, help="Which of the log's games to tell.")] = 1,
    deck: Annotated[
        str | None, typer.Option("--deck", metavar="DECK", help="The deck as it is now, if it has moved.")
    ] = None,
    lines: Annotated[
        bool, typer.Option("--lines", help="Give the line of the rules file behind each event.")
    ] = False,
    plugins: Plugins = None,
) -> None:
    """Tell a logged game turn by turn, and check the log against the rules."""
    from cardforge.jobs.replay import replay_log

    load_plugins(plugins)
    replayed = replay_log(log, number, deck, lines)
    say("\n".join(replayed.story))
    if replayed.games == 1:
        say("\nThis game follows the rules.", style="bold")
    else:
        say(
            f"\nThat was game {number} of {replayed.games:,}; all follow the rules. --number tells another.",
            style="bold",
        )
    say_findings(replayed.findings)
