"""The options that the commands which draw cards share."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from cardforge.model.findings import misuse
from cardforge.model.sizes import PAPERS
from cardforge.model.wording import listing


def one_of(flag: str, choices: Sequence[str], help: str) -> Any:
    """An option with a few values. Typer's own refusal of any other begins "Value error"."""

    def chosen(value: str) -> str:
        if value.lower() not in choices:
            raise misuse("bad-option", f'{flag} cannot be "{value}".', f"use {listing(choices, 'or')}")
        return value.lower()

    return typer.Option(
        flag,
        metavar="NAME",
        help=f"{help} One of {listing(choices, 'or')}.",
        callback=chosen,
        autocompletion=lambda: list(choices),
    )


Paper = Annotated[str, one_of("--paper", list(PAPERS), "The size of the paper.")]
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
