"""The options that the commands which draw cards share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardforge.cli.arguments import ListFile
from cardforge.cli.output import say
from cardforge.model.findings import misuse
from cardforge.model.sizes import PAPERS
from cardforge.model.wording import listing
from cardforge.sources.options import ReadOptions

if TYPE_CHECKING:
    from cardforge.jobs.steps.printing import Printed
    from cardforge.model.deck import Deck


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


Paper = Annotated[
    str,
    typer.Option(
        metavar="SIZE",
        help=f"The size of the paper: {', '.join(PAPERS)}, or a size such as 320x450mm.",
        autocompletion=lambda: list(PAPERS),
    ),
]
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
BACKS = {
    "none": "",
    "long-edge": " on both sides, turning on the long edge",
    "short-edge": " on both sides, turning on the short edge",
    "fold": ", then fold on the dashed line, glue and cut",
}


@dataclass(frozen=True)
class SheetFlags:
    """What `print` and `build` are told about the sheets. Each field becomes an option."""

    paper: Paper = "letter"
    backs: Annotated[
        str,
        one_of(
            "--backs",
            list(BACKS),
            "Add backs: for two-sided printing, by the edge it turns on, or to fold over.",
        ),
    ] = "none"
    fronts_first: Annotated[
        bool, typer.Option("--fronts-first", help="All the fronts and then all the backs, to feed by hand.")
    ] = False
    offset: Offset = None
    bleed: Annotated[
        str, typer.Option(metavar="LENGTH", help="Carry the picture this far past each cut: 3mm.")
    ] = "0"
    gap: Annotated[str, typer.Option(metavar="LENGTH", help="Leave this much paper between cards: 2mm.")] = (
        "0"
    )
    no_cut_marks: Annotated[bool, typer.Option("--no-cut-marks", help="Leave out the cut marks.")] = False
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Print just this card, type or component. Repeatable."),
    ] = None
    deck_list: ListFile = None
    changed_since: Annotated[
        str | None,
        typer.Option(metavar="OLD", help="Print just what differs from an earlier deck or cards.pdf."),
    ] = None
    card_size: CardSize = None
    low_ink: LowInk = False
    draft: Draft = False

    @property
    def advice(self) -> str:
        how = ", the fronts and then the backs behind them" if self.fronts_first else BACKS[self.backs]
        return f"Print it at 100% (actual size){how}."

    def restyled(self, deck: "Deck") -> "Deck":
        from cardforge.jobs.steps.printing import restyled

        return restyled(deck, self.card_size, self.low_ink)

    def keywords(self, options: ReadOptions) -> dict[str, Any]:
        """For `print_deck`."""
        from cardforge.jobs.steps.earlier_deck import printed_earlier

        same = ("paper", "backs", "fronts_first", "offset", "bleed", "gap", "deck_list", "draft")
        since = self.changed_since and printed_earlier(
            self.changed_since, options, self.card_size, self.low_ink
        )
        others = {"cut_marks": not self.no_cut_marks, "only": self.only or (), "since": since or None}
        return {key: getattr(self, key) for key in same} | others


def say_what_to_take_out(printed: "Printed") -> None:
    if printed.take_out:
        say("Take out of the old deck:", style="bold")
        for name, copies, why in printed.take_out:
            say(f"  {copies} × {name} ({why})")
