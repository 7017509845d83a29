"""What all of one game's functions share: its numbering of piles, words and variables, and its tables."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardforge.model.dice import Dice
from cardforge.rules.check.program import Program
from cardforge.rules.designs import Design, key_of, printed_fields
from cardforge.rules.ir.code import Builder, Function
from cardforge.rules.nodes import Node, walk
from cardforge.rules.syntax.words import stems

ASIDE = 1


class Pile(NamedTuple):
    name: str
    #: Its owner, or 0; and its number in a row, or 0.
    player: int = 0
    number: int = 0


class Form(NamedTuple):
    """One kind of option: where it is offered, any words of its own, and the sorts of its values."""

    line: int
    sentence: str
    words: str
    sorts: tuple[str, ...]


class Block(NamedTuple):
    """The rows of some of the bot's features, which are worked out together or not at all."""

    start: int
    stop: int
    #: Whether it only holds other blocks.
    outer: bool = False
    #: Roughly, in features, the work of finding them.
    cost: int = 0


@dataclass(frozen=True)
class Setting:
    """All that a game is compiled for."""

    program: Program = field(compare=False)
    designs: Sequence[Design] = field(compare=False)
    #: Each copy in deck order: its design, and the player who brings it or 0.
    cards: Sequence[tuple[int, int]] = field(compare=False)
    players: int
    options: Mapping[str, int | str] = field(compare=False)
    #: The same for two settings only if they compile alike.
    key: str
    #: As in `Watcher`.
    watched: tuple[str, ...] = ()
    #: The module of a built-in game's hand-written bot, if it has one.
    own_bot: str = ""


@dataclass
class Module:
    setting: Setting
    functions: dict[str, Function] = field(default_factory=dict)
    forms: list[Form] = field(default_factory=list)
    lists: list[int] = field(default_factory=lambda: [0, 0])
    #: By number, each stored value: its holder, name and whose it is.
    variables: list[tuple[str, str, int]] = field(default_factory=list)
    words: list[str] = field(default_factory=lambda: [""])
    dice: dict[int, str] = field(default_factory=dict)
    #: The most values in one option.
    width: int = 1
    #: By the first row of each set of the bot's features, its blocks, counted from that row.
    blocks: dict[int, list[Block]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.program, self.declared = self.setting.program, self.setting.program.declared
        self.players, self.designs = self.setting.players, self.setting.designs
        self.teams = self.declared.teams or self.players
        self.piles = [Pile(""), Pile("aside")]
        self.first_pile: dict[str, int] = {}
        for name, kind in self.declared.piles.items():
            self.first_pile[name] = len(self.piles)
            if kind.owned:
                self.piles += [Pile(name, player) for player in range(1, self.players + 1)]
            else:
                self.piles += [
                    Pile(name, 0, number * (kind.count > 1)) for number in range(1, kind.count + 1)
                ]
        self.fields = list(printed_fields(self.declared))
        stored = [key for key, one in self.declared.attributes.items() if one.kind in ("stored", "slot")]
        self.card_numbers = [name for holder, name in stored if holder == "card"]
        self.first_variable: dict[tuple[str, str], int] = {}
        holders = {"shared": 0, "player": self.players, "team": self.teams, "pile": len(self.piles) - 1}
        for holder, name in stored:
            if holder != "card":
                self.first_variable[holder, name] = len(self.variables)
                self.variables += [(holder, name, whose) for whose in range(holders[holder] + 1)]
        self._word_numbers: dict[str, int] = {}
        self._list_starts: dict[Hashable, int] = {}
        self._waiting: list[tuple[Builder, Callable[[Builder], None]]] = []
        for attribute in self.declared.attributes.values():
            list(map(self.word, attribute.values))
        program = self.program
        self.everything: Node = (
            program.play,
            tuple((each.guards, each.preferences, each.body) for each in program.verbs),
            tuple(node for each in program.definitions.values() for _, node in each),
            tuple((each.test, each.body, each.change) for each in program.abilities),
        )
        self.uses = {node[0] for node in walk(self.everything)}
        self.uses |= {"mentioned"} if "picked" in self.uses else set()
        self.endings = {node for node in walk(self.everything) if node[0] == "cut-short"}
        self.actions = [
            node for node in walk(self.everything) if node[0] in ("move", "deal") and len(node) == 5
        ]
        self.printed = [
            value
            for name in self.fields
            for value in (0, *(self.value_of(each, name) for each in self.designs))
        ]
        # The cards' dice come first. With room after them, other dice leave the code as it is.
        self.lists += [0] * (-len(self.lists) % 256)

    def word(self, text: str, as_stems: bool = False) -> int:
        key = text if as_stems else key_of(text)
        if key not in self._word_numbers:
            self._word_numbers[key] = len(self.words)
            self.words.append(text)
        elif not as_stems and stems(self.words[self._word_numbers[key]]) != stems(text):
            self.words[self._word_numbers[key]] = text
        return self._word_numbers[key]

    def value_of(self, design: Design, name: str) -> int:
        value = design.fields.get(name, 0)
        return (
            self.word(value)
            if isinstance(value, str)
            else self.dice_at(value)
            if isinstance(value, Dice)
            else value
        )

    def dice_at(self, dice: Dice) -> int:
        at = self.list_at((dice.bonus, *(part for group in dice.groups for part in group), 0))
        self.dice[at] = str(dice)
        return at

    def list_at(self, numbers: Sequence[int]) -> int:
        """Where these numbers start in `Fixed.lists`."""
        if (key := tuple(numbers)) not in self._list_starts:
            self._list_starts[key] = len(self.lists)
            self.lists += numbers
        return self._list_starts[key]

    def by_design(self, value: Callable[[Design], int]) -> int:
        return self.list_at([0, *(int(value(design)) for design in self.designs)])

    def form(self, form: Form) -> int:
        self.forms.append(form)
        return len(self.forms) - 1

    def function(self, name: str, build: Callable[[Builder], None]) -> str:
        """The name of a function that will be built once, by `finish`."""
        if name not in self.functions:
            self.functions[name] = (code := Builder(name)).function
            self._waiting.append((code, build))
        return name

    def finish(self) -> None:
        while self._waiting:
            code, build = self._waiting.pop(0)
            build(code)

    def watched(self, name: str) -> int:
        """Its number in notes, or 0."""
        return self.setting.watched.index(name) + 1 if name in self.setting.watched else 0

    def number_of(self, *key: str) -> int:
        """A function's name holds no text of the designer's."""
        return list(self.declared.attributes).index((key[0], key[1]))
