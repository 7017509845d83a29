"""What a game gives the rulebook."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from cardforge.model.results import Table

#: The designer's edition adds what is not for players: options as they are spelt, bots' limits and odds.
Edition = Literal["players", "designer"]
#: The chapters that `rulebook` can list besides games and Markdown files.
CARD_LIST, GLOSSARY = "cards", "keywords"
#: A player aid is written at each of these in turn, ever shorter, until it fits its card.
BREVITIES = range(8)
#: The players in worked examples.
NAMES = ("Ama", "Kofi", "Sena")


@dataclass(frozen=True, slots=True)
class Spot:
    """A card, a pile or a label in a picture of the table.

    `x` and `y` give its centre, in card widths from the top left; a card is 1 wide and 1.4 high.
    A label stands beneath a card, and alone at the centre of a "text" spot.
    """

    x: float
    y: float
    shows: Literal["face", "back", "empty", "text"]
    label: str = ""
    card: str | None = None
    #: Above 1, it is drawn as a stack, or with `fanned` as a hand.
    count: int = 1
    fanned: bool = False


@dataclass(frozen=True, slots=True)
class Picture:
    """The table from above, `width` by `height` card widths."""

    width: float
    height: float
    spots: tuple[Spot, ...]
    caption: str = ""


@dataclass(frozen=True, slots=True)
class Step:
    """A sentence or two of a worked example, with the names of the cards to show beside it."""

    text: str
    cards: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Example:
    """A worked example, as the engine played it."""

    title: str
    steps: tuple[Step, ...]
    table: Table | None = None


@dataclass(frozen=True, slots=True)
class Chapter:
    """One game's rules. `template` is a Jinja HTML file; it is given `deck`, `parts` and the `values`."""

    name: str
    title: str
    summary: str
    #: As a box would put it: "2 to 5". Empty if the deck cannot play this game.
    players: str
    template: Path
    #: The rule options in force, by name, for a designer's own Markdown.
    rules: Mapping[str, Any]
    #: The same options in words.
    options: Table
    #: What to take to the table besides the deck, such as dice.
    needs: tuple[str, ...] = ()
    #: Printed prominently at the head of the chapter.
    notice: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)
    #: A sentence for each way in which the options depart from the published or usual game.
    house_rules: tuple[str, ...] = ()
    #: The game's own words, and what each means.
    terms: Mapping[str, str] = field(default_factory=dict)
    #: The abilities that it plays, each as a card's name and the sentence.
    abilities: tuple[tuple[str, str], ...] = ()
    most_players: int = 0
    #: Whether it has rules to print. A plugin may bring none, and a rules file may have errors.
    written: bool = True
    #: The template of its player aid. With none, the aid is the chapter without its pictures.
    aid: Path | None = None
