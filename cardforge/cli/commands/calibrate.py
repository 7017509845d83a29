from pathlib import Path
from typing import Annotated

import typer

from cardforge.cli.output import say
from cardforge.cli.print_options import Offset, Paper


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write it.")] = Path(
        "output/calibration.pdf"
    ),
    paper: Paper = "letter",
    landscape: Annotated[
        bool, typer.Option("--landscape", help="For cards that print says are on landscape pages.")
    ] = False,
    offset: Offset = None,
) -> None:
    """Write a page that measures how far your printer shifts the backs."""
    from cardforge.jobs.calibrate import write_calibration

    write_calibration(output, paper, landscape, offset)
    say(f"Wrote {output}. Print it on both sides of one sheet, at 100%, and follow what it says.")
