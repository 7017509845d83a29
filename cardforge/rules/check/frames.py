"""What a sentence can refer to, and what is being chosen in it, while it is checked."""

from collections.abc import Callable
from dataclasses import dataclass, field

from cardforge.rules.check.program import Binder
from cardforge.rules.nodes import Node
from cardforge.rules.problems import Refused

#: The other pronouns that are made clear by a mention of each sort.
_KIN = {"card": "it", "number": "amount", "player": "others"}


@dataclass
class Frame:
    """What the sentences of one verb, term or ability can refer to at this point."""

    #: The sorts mentioned so far; "you" once someone is acting, and "it" inside a card's slot or loop.
    known: set[str] = field(default_factory=set)
    #: Called when "you" is needed and is whoever made the call.
    needs_caller: Callable[[], None] | None = None
    subject: bool = False
    in_term: bool = False
    #: Whether "it" is this card, for want of any other.
    it_is_this: bool = False
    #: The kinds that conditions have found "it" to be, so that "the Tree" is it.
    it_is: frozenset[str] = frozenset()
    #: Whether "that many" is how many cards a step has just taken, and not a number that was chosen.
    counts_cards: bool = False
    #: Why a pronoun of a sort could now mean more than one thing, and the same for those of `_KIN`.
    unclear: dict[str, Refused] = field(default_factory=dict)
    #: Every sort that a step has mentioned, in order.
    mentioned: list[str] = field(default_factory=list)
    #: Whether no step has picked out one card since the last that handled many.
    left_many_cards: bool = False
    #: Whether "that player" is one whom a step chose.
    chose_player: bool = False
    #: Whether "that card" is the one that a step chose, or None if none has.
    chose_card: bool | None = None
    #: The sorts whose pronoun is a verb's or a loop's own, whatever is chosen later.
    slots: frozenset[str] = frozenset()
    #: Whether "they" is still the player of the block, who is also "you".
    they_is_you: bool = False
    #: What "the rest" is after the last step with cards, as parsed.
    rest: Node | None = None

    @property
    def has_you(self) -> bool:
        """Whether there is a "you": the player of a turn or a block, or whoever made the call."""
        return "you" in self.known or self.needs_caller is not None

    @property
    def has_actor(self) -> bool:
        return self.subject or self.has_you

    def mention(self, sorts: set[str]) -> None:
        self.known |= sorts
        self.mentioned += sorted(sorts)
        clear = sorts | {_KIN[sort] for sort in sorts if sort in _KIN}
        self.unclear = {sort: why for sort, why in self.unclear.items() if sort not in clear}
        self.they_is_you &= "player" not in sorts
        self.chose_player &= "player" not in sorts
        self.left_many_cards &= "card" not in sorts

    def check_clear(self, sort: str) -> None:
        if sort in self.unclear:
            raise self.unclear[sort]


@dataclass
class Scope:
    acting: bool
    binders: list[Binder] = field(default_factory=list)
    count: Node | None = None
