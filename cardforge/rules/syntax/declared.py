"""All that a rules file names: its options, piles, attributes, sets and verbs."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from cardforge.rules.syntax.lines import Line
from cardforge.rules.syntax.words import stems

#: Who sees a pile's cards.
Sight = Literal["nobody", "everyone", "owner", "others", "team"]


def setting_key(words: str) -> str:
    """How a deck file spells an option or a setting: "per pile" is per_pile."""
    return "_".join(re.findall(r"[^\W_]+", words.lower()))


@dataclass(frozen=True)
class Option:
    title: str
    key: str
    default: int | str
    bounds: tuple[int, int] = (0, 0)
    settings: tuple[str, ...] = ()


@dataclass(frozen=True)
class PileKind:
    sight: Sight
    line: int
    #: Whether each player has one; otherwise how many there are on the table.
    owned: bool = False
    count: int = 1
    #: Where each player has several of one name, which this is.
    number: int = 0


@dataclass(frozen=True)
class Attribute:
    """Something that the table, a card, a player, a team or a pile has."""

    #: number, flag, word, dice, card, player, pile or combination.
    sort: str
    kind: Literal["stored", "field", "term", "option", "slot"]
    line: int = 0
    start: int = 0
    #: Whether it stops at 0, where the file says.
    floored: bool | None = None
    ceiling: int | None = None
    #: A field's key in the deck, whether every card must have it, and the words that it may be.
    key: str = ""
    required: bool = False
    values: tuple[str, ...] = ()
    #: The names in a combination's list, best first.
    lines: tuple[str, ...] = ()


@dataclass(frozen=True)
class Relation:
    """The sorts of its two slots, as in "(A card) fits (a pile)"."""

    first: str
    second: str


@dataclass(frozen=True)
class Slot:
    sort: str
    #: The kind of card that it takes, if not any, and its name.
    noun: str | None = None
    name: str | None = None
    #: The kind of pile that it takes, if not any.
    pile: str | None = None
    #: The filters of a kind of card that is no type or name, as in "(a red card)".
    filters: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Verb:
    """`words` has the text before each slot, and then the text after the last."""

    title: str
    words: tuple[str, ...]
    slots: tuple[Slot, ...]
    line: Line
    #: Whether cardforge supplied it, as the file did not.
    supplied: bool = False


@dataclass
class Declared:
    title: str = ""
    players: range = range(2, 3)
    teams: int = 0
    contest: Literal["rivals", "together", "house"] = "rivals"
    brings_decks: bool = False
    #: For a pile that is refilled when it is empty: from which, and how many cards stay on top of that.
    refills: dict[str, tuple[str, int]] = field(default_factory=dict)
    options: dict[str, Option] = field(default_factory=dict)
    piles: dict[str, PileKind] = field(default_factory=dict)
    #: One name for several of a player's piles.
    groups: dict[str, tuple[str, ...]] = field(default_factory=dict)
    #: By holder (shared, card, player, team or pile) and name.
    attributes: dict[tuple[str, str], Attribute] = field(default_factory=dict)
    #: Types and card names that the file speaks of, each with its line.
    types: dict[str, int] = field(default_factory=dict)
    names: dict[str, int] = field(default_factory=dict)
    responders: list[str] = field(default_factory=list)
    #: The kinds of card whose abilities are announced, with None for any card.
    announced: list[str | None] = field(default_factory=list)
    #: Each set's size. One that no line declares is named by its words, as "3 cards of the same rank".
    sets: dict[str, int] = field(default_factory=dict)
    #: By their words.
    relations: dict[str, Relation] = field(default_factory=dict)
    verbs: list[Verb] = field(default_factory=list)
    wordings: list[tuple[Line, str, str]] = field(default_factory=list)
    #: The abilities that the file gives as examples, under Wordings.
    examples: list[str] = field(default_factory=list)
    #: What is left to parse once every name is known: what it defines, its line, and its words.
    deferred: list[tuple[tuple[str, ...], Line, str]] = field(default_factory=list)
    play: list[Line] = field(default_factory=list)
    #: The steps that declarations ask for, as "starting at the number of players" does.
    first_values: list[Line] = field(default_factory=list)
    always: list[Line] = field(default_factory=list)
    #: The words of declarations that could not be read. A sentence that uses one gets no error of its own.
    doubtful: set[str] = field(default_factory=set)
    #: The verb whose steps are being read, in which "Lose 1 life" is not "To lose a life" again.
    within: int | None = None
    #: All their words, any of which might have become a name.
    unread: set[str] = field(default_factory=set)

    def team_points(self) -> list[str]:
        return [name for holder, name in self.attributes if holder == "team" and stems(name) == ("point",)]

    def is_a_stack(self, name: str) -> bool:
        usual = (self.usual_pile("draw"), self.usual_pile("discard"))
        return name in usual or stems(name)[-1] in stems("pile stack deck")

    def usual_pile(self, role: str) -> str | None:
        """The pile that "draw", "discard" and "give" mean when none is named."""
        names = {
            name.lower().removesuffix(" pile"): name
            for name, kind in self.piles.items()
            if kind.count == 1 and not kind.number
        }
        if found := next((names[name] for name in _USUAL_PILES[role] if name in names), None):
            return found
        sight = {"draw": "nobody", "hand": "owner"}.get(role)
        alike = [name for name in names.values() if self.piles[name].sight == sight]
        return alike[0] if len(alike) == 1 else None


_USUAL_PILES = {
    "hand": ("hand",),
    "draw": ("deck", "draw", "stock", "draw deck", "library", "pond", "ocean", "shoe", "talon"),
    "discard": ("discards", "discard", "graveyard", "waste", "trash", "bin", "scrap"),
}
