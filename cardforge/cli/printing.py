"""The options that the commands which draw cards share."""

from typing import Annotated, Literal

import typer

Paper = Annotated[Literal["letter", "a4"], typer.Option(case_sensitive=False, help="The size of the paper.")]
CardSize = Annotated[
    str | None,
    typer.Option(metavar="SIZE", help="Instead of the deck's card_size: a name such as tarot, or 63x88mm."),
]
LowInk = Annotated[bool, typer.Option("--low-ink", help="Draw in lines on white, to save ink.")]
Draft = Annotated[bool, typer.Option("--draft", help="Draw emblems where art is missing or damaged.")]
Offset = Annotated[
    str | None,
    typer.Option(metavar="X,Y", help="Move the backs right and down, as calibrate measures: 1.5mm,-1mm."),
]
