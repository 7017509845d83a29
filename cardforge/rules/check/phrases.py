"""Resolves a sentence's phrases: what each pronoun means, and which phrases are choices or quantifiers.

A phrase that could be several things, where one is needed, becomes a binder of the enclosing step or test.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from typing import Any

from cardforge.model.wording import listing
from cardforge.rules.check.counting import check_counting
from cardforge.rules.check.frames import Frame, Scope
from cardforge.rules.check.idioms.single_steps import placed_alike
from cardforge.rules.check.idioms.standing import is_choice
from cardforge.rules.check.program import Binder, Program, Step
from cardforge.rules.check.signatures import FILTERS, VALUES, modes
from cardforge.rules.designs import key_of
from cardforge.rules.nodes import Node, holds, replaced, walk
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.words import stems

EACH = ("each",)
_ALWAYS_THERE = ("var", "each", "argument", "you", "actor", "this", "caller", "aside", "seat")
_PILE_ROLES = {"hand": "a hand", "draw": "a pile to draw from", "discard": "a pile of discards"}
_PRONOUNS = {
    "that": (
        "card",
        '"it" or "that card"',
        'move or choose one first; in a verb, write its card as "(a card)"',
    ),
    "they": ("player", '"they" or "that player"', 'name the player, or put this under "Each player:"'),
    "that-pile": ("pile", '"that pile" or the like', "name the pile, or choose one first"),
    "that-number": ("number", '"that number"', "choose or roll one first, or name the number"),
    "that-word": ("word", "a chosen word", 'choose one first, or write "that card\'s ..."'),
    "that-team": ("team", '"that team"', 'write "your team", or put this under "Each team:"'),
    "those": ("cards", '"those cards"', "move or look at some first"),
    "this": ("this", '"this card"', 'only an ability has one; in a verb, write "it"'),
}


def _with_their(node: Node, player: Node) -> Node:
    """A test of each card is left alone, since there "each" is the card."""

    def change(part: Node) -> Node | None:
        if part[:2] == ("phrase", "card"):
            return tuple(
                _with_their(each, player) if isinstance(each, tuple) and each[0] == "in" else each
                for each in part
            )
        return player if part == ("their",) else None

    found: Node = replaced(node, change)
    return found


def _one_at_a_time(place: Node) -> Node:
    """In a test, "the cards in any hand" are counted hand by hand, and "the cards in all hands" as one."""
    if place[0] != "in" or place[2:] != ("the",):
        return place
    spread = (
        each
        for each in walk(place)
        if each[0] == "phrase" and each[1] != "card" and each[2] in ("all", "any")
    )
    return ("in", ("one", place[1])) if any(not holds(each, "among") for each in spread) else place


def _whole_column(filters: tuple[Node, ...]) -> tuple[Node, ...]:
    """ "The card behind it" is in the next row, but "every card behind it" is in any."""
    found: Node = replaced(
        filters, lambda part: ("further-back", *part[1:]) if part[0] == "behind" and EACH in part else None
    )
    return found


def _check_one_of_which(quantity: str, filters: tuple[Node, ...]) -> None:
    """ "The 2 of Clubs" is one card wherever it lies, but "the Heart" or "the highest card" needs a pile."""
    kinds = {each[0] for each in filters}
    if {"held", "best"} <= kinds:
        remedy = 'write "... is the player who played the highest card in the trick", or compare a term'
        raise Refused("does not say which cards it is the highest or lowest of.", remedy, "two-readings")
    common = kinds & {"best", "most"} or (len(filters) == 1 and holds(filters, "has-word", "has-number"))
    if quantity == "the" and common and not kinds & {"in", "among", "in-play", "owned", "held"}:
        raise Refused("does not say where the card is.", 'add its pile, as in "in your hand"')


def _check_one_pile_or_any(filters: tuple[Node, ...]) -> None:
    """ "Every Heart in a stack" may be those of one stack, or all that lie in any."""
    unchosen = any(each[0] == "in" and each[1][:3] == ("phrase", "pile", "a") for each in filters)
    if unchosen and any(each[0] == "where" for each in filters):
        remedy = 'write "in any ..." for all of them, or choose the pile first and write "in that pile"'
        raise Refused("could mean the cards of one pile, or of all.", remedy, "two-readings")


def _any_as_every(side: Any) -> Any:
    """To be "higher than any other" is to be higher than every one."""
    return replaced(
        side,
        lambda node: (
            None if node[0] != "phrase" else (*node[:2], "all", *node[3:]) if node[2] == "any" else node
        ),
    )


def _other_than(player: Node, others: Any) -> Any:
    """In "the dealer has more than every other player", they are other than the dealer."""
    if player in (("you",), ("actor",)) or player[0] == "phrase":
        return others

    def change(node: Node) -> Node | None:
        if node[:2] != ("phrase", "player"):
            return None
        return tuple(("except", player) if each == ("other",) else each for each in node)

    return replaced(others, change)


def uncounted(things: Node) -> Node:
    if things[:2] == ("phrase", "card") and things[3]:
        raise Refused(
            "gives a number of cards where only which cards can matter.", 'write "a", "any" or "every"'
        )
    return things


def _first_extreme(filters: tuple[Node, ...]) -> int:
    return next((at for at, each in enumerate(filters) if each[0] in ("most", "roll-off")), len(filters))


def _extremes_last(filters: tuple[Node, ...], definite: bool) -> tuple[Node, ...]:
    """ "The player with the lowest score who has a trick" is the lowest of those who have one."""
    first = _first_extreme(filters)
    later = [each for each in filters[first:] if each[0] in ("where", "except", "owned", "held")]
    if later and not definite:
        remedy = 'begin it "the ..." for the highest or lowest of those that qualify, or test that in an "If"'
        raise Refused(
            "could mean the best of those that qualify, or the best of all.", remedy, "two-readings"
        )
    return (*filters[:first], *later, *(each for each in filters[first:] if each not in later))


def _in_play_first(filters: tuple[Node, ...]) -> tuple[Node, ...]:
    """The lowest card in play is not the lowest of all cards, if that is in play."""
    first = _first_extreme(filters)
    return (*filters[:first], *sorted(filters[first:], key=lambda each: each != ("in-play",)))


class Phrases:
    def __init__(self, program: Program) -> None:
        self.program, self.declared = program, program.declared
        self.frame = Frame()
        self.scope: Scope | None = None
        self.numbers = count(1)
        #: Whether a card with no place means one of the whole deck, as under Require.
        self.whole_deck = False
        self.step: Callable[[Node], Step]

    @contextmanager
    def scoped(self, scope: Scope | None) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        try:
            yield
        finally:
            self.scope = outer

    @contextmanager
    def framed(self, frame: Frame) -> Iterator[None]:
        outer, self.frame = self.frame, frame
        try:
            with self.scoped(None):
                yield
        finally:
            self.frame = outer

    def sort_of(self, node: Any) -> str:
        if not isinstance(node, tuple):
            return "number"
        if node[0] in ("var", "argument"):
            return str(node[2])
        if node[0] in ("first", "last"):
            return self.sort_of(node[1])
        if node[0] == "read":
            return self.declared.attributes[node[1], node[2]].sort
        return str(
            node[1]
            if node[0] == "phrase"
            else "pile"
            if node[0] in ("pile", "usual-pile")
            else VALUES.get(node[0], ("",))[0]
        )

    def part(self, mode: str, node: Any) -> Any:
        if mode == "-" or not isinstance(node, tuple):
            return node
        if mode in "em":
            with self.scoped(None):
                return self.value(node) if mode == "e" else self.things(self.resolved(node))
        found = self.resolved(node)
        if mode == "n" and found[0] != "phrase":
            return self.plain(found)
        if mode == "s" or (mode == "*" and not (found[:1] == ("phrase",) and found[2] == "a" and self.scope)):
            return self.things(found)
        return self.one(found, mode)

    def value(self, node: Any) -> Any:
        return self.part("n", node)

    def plain(self, node: Node) -> Node:
        is_counted = node[0] == "read" and (node[1] == "pile" or (self.scope and self.scope.acting))
        if is_counted and self.sort_of(node) == "combination":
            raise Refused(
                f"uses a {node[2]} as a number, but it can only be compared.",
                f'write "... with the highest {node[2]}", or give each line a worth and use "the worth of"',
            )
        return node

    def is_combination(self, node: Any) -> bool:
        attribute = self.declared.attributes.get(node[1:3]) if isinstance(node, tuple) else None
        return attribute is not None and node[0] == "read" and attribute.sort == "combination"

    def things(self, node: Node) -> Node:
        if node[0] == "phrase" and node[2] == "no":
            raise Refused('uses "no" where some are needed.', 'write "there is no ..."')
        return node

    def one(self, node: Node, mode: str = "1") -> Node:
        if node[0] == "phrase":
            sort, quantity = node[1], node[2]
            if ("that-column",) in node[4:]:
                raise Refused("takes a column for a pile.", 'speak of "the cards in that column"')
            if quantity == "the" and (mode == "f" or self.scope is None):
                return self.one(("first", node), mode)
            if quantity == "all" and mode == "f" and holds(node[4:], "most", "roll-off"):
                return self.one(("first", node), mode)
            if self.scope is None:
                raise Refused(
                    f"could mean several {sort}s where one is needed.",
                    f'name one {sort}, or write "the first"',
                )
            if node[3] is not None:
                if not self.scope.acting:
                    raise Refused(
                        "counts cards where one is tested.", 'write "there are at least 2 cards in ..."'
                    )
                self.scope.count = (node[3][0], self.part("e", node[3][1]), (*node[3], None)[2])
            if quantity == "no" and self.scope.acting:
                raise Refused('uses "no" in a step.', 'write "Do nothing."')
            return self.bind(quantity if quantity in ("all", "no") else "choice", sort, node)
        there = node[0] in _ALWAYS_THERE or (
            node[0] == "pile" and (node[2] is None or node[2][0] in _ALWAYS_THERE)
        )
        if there or mode == "0" or self.scope is None or (node[0] == "it" and "it" in self.frame.known):
            return node
        return self.bind("fixed", self.sort_of(node), node)

    def bind(self, how: str, sort: str, source: Node) -> Node:
        assert self.scope
        binder = Binder(next(self.numbers), how, sort, source)
        self.scope.binders.append(binder)
        return binder.var

    def resolved(self, node: Node) -> Node:
        """A phrase, or a node that has one value."""
        if special := getattr(self, "_" + node[0].replace("-", "_"), None):
            found: Node = special(*node[1:])
            return found
        if node[0] in _PRONOUNS:
            self.need(node[0])
        if node[0] in ("var", "each", "argument", "broken"):
            return node
        parts = node[1:]
        return (node[0], *map(self.part, modes(VALUES[node[0]][1], len(parts)), parts))

    def need(self, pronoun: str) -> None:
        sort, words, remedy = _PRONOUNS[pronoun]
        if sort not in self.frame.known:
            raise Refused(f"speaks of {words}, but nothing before it says which.", remedy)
        self.frame.check_clear(sort)

    def usual(self, role: str, player: Node) -> Node:
        if (name := self.declared.usual_pile(role)) is None:
            raise Refused(
                f"needs {_PILE_ROLES[role]}, and this game has none by a usual name.", "name the pile"
            )
        return ("pile", name, player if self.declared.piles[name].owned else None)

    def latest(self, sort: str) -> Binder | None:
        binders = self.scope.binders if self.scope else []
        return next((one for one in reversed(binders) if one.sort == sort and one.how != "fixed"), None)

    # Pronouns

    def _you(self) -> Node:
        if "you" not in self.frame.known:
            if self.frame.needs_caller is None:
                if self.frame.in_term:
                    remedy = 'write "its owner" or "the current player", or begin it "A player\'s ..."'
                    raise Refused("needs a player, and does not say which.", remedy)
                remedy = 'put it under "Each player:" or "Take turns:", or begin it "Each player ..."'
                raise Refused("needs a player, but here it is nobody's turn.", remedy)
            self.frame.needs_caller()
        return ("you",)

    def _actor(self) -> Node:
        if not self.frame.subject:
            self._you()
        return ("actor",)

    def _they(self) -> Node:
        if chosen := self.latest("player"):
            return chosen.var
        if not self.frame.subject:
            self.frame.check_clear("player")
        if "player" not in self.frame.known and not self.frame.subject:
            if "you" not in self.frame.known and not self.frame.needs_caller:
                self.need("they")
            self._you()
        return ("they",)

    def _their(self) -> Node:
        if self.frame.subject and self.latest("player"):
            raise Refused(
                'has "their" after two players.', 'write "their own" or "that player\'s"', "two-readings"
            )
        return ("actor",) if self.frame.subject else self._they()

    def _it(self) -> Node:
        if "it" in self.frame.known or self.frame.it_is_this:
            self.frame.check_clear("it")
        if self.frame.it_is_this and "card" not in self.frame.known:
            return ("this",)
        if "it" not in self.frame.known:
            self.need("that")
        return ("it",)

    def _verbs_card(self) -> Node:
        if "it" not in self.frame.known:
            self.need("that")
        return ("it",)

    def _its(self) -> Node:
        each = self.latest("card")
        return each.var if each and each.how == "all" and self.scope and self.scope.acting else self._it()

    def _its_own(self) -> Node:
        """The card that this step has already named."""
        cards = [one for one in (self.scope.binders if self.scope else []) if one.sort == "card"]
        if not cards:
            raise Refused('has "its" before its card.', "name the card in full", "two-readings")
        return cards[-1].var

    def _host(self, card: Node, _kind: Node | None = None) -> Node:
        return ("host", self.part("f", card))

    def _owner(self, card: Node) -> Node:
        """In "return the top card of the trick to its owner's hand", it is that card's owner."""
        named = self.scope and self.scope.acting and any(one.sort == "card" for one in self.scope.binders)
        return ("owner", self.part("f", ("its-own",) if card == ("its",) and named else card))

    def _that_team(self) -> Node:
        if team := self.latest("team"):
            return team.var
        return ("that-team",) if "team" in self.frame.known else self.resolved(("team-of", ("you",)))

    def _of_each(self, subject: Node, test: Node) -> Node:
        """ "Any hand has 3 cards" tests the hands one at a time, where a count would take them as one."""
        jointly = ("jointly",) in subject[4:] or subject[2:3] == (("bare", "all"),)
        if jointly and any(each[0] == "exactly" and each[2] for each in walk(test)):
            remedy = 'write "... each have", or add their numbers with "plus"'
            raise Refused("could mean each of them, or all together.", remedy, "two-readings")
        several = (
            holds(test, "count", "exists", "sets", "against")
            and (found := self.resolved(subject))[0] == "phrase"
        )
        thing = self.one(found) if several and subject != ("that-column",) else subject
        return self.resolved(replaced(test, lambda node: thing if node == ("subject",) else None))

    def _against(self, one: Node, players: Node, test: Node) -> Node:
        """ "More cards than each opponent" is more than each, and not than all of them together."""
        players = _other_than(one, players if test[1] == "==" else _any_as_every(players))
        stand_in = ("var", next(self.numbers), "player")
        found: Node = replaced(
            self.resolved(replaced(test, {("that-one",): stand_in}.get)),
            {stand_in: self.part("1", players)}.get,
        )
        return found

    def _left(self, test: Node) -> Node:
        """To have "1 life left" is to have no more."""
        is_exact = test[0] == "exactly" and isinstance(test[2], int) and test[2] > 0
        return self.resolved(("compare", "==", *test[1:]) if is_exact else test)

    def _chosen_card(self) -> Node:
        if self.frame.chose_card is False:
            remedy = 'name it as it is chosen, as in "Choose a card ... as the pick.", and write "the pick"'
            raise Refused('speaks of "the chosen card" after another was moved.', remedy, "two-readings")
        return self.resolved(("that",))

    def _other_team(self) -> Node:
        ours = ("that-team",) if "each team" in self.frame.known else ("team-of", ("actor",))
        if (
            ours[0] == "team-of"
            and not self.frame.subject
            and "you" not in self.frame.known
            and not self.frame.needs_caller
        ):
            raise Refused(
                'does not say which team is "the other".', "name a player's team, as in \"the dealer's team\""
            )
        if self.declared.teams > 2:
            raise Refused('has "the other team", but there are several.', "name a player's team")
        return self.resolved(("first", ("phrase", "team", "all", None, ("except", ours))))

    def _it_team(self) -> Node:
        if "each team" not in self.frame.known:
            raise Refused('has "it" for a team outside "Each team:".', 'write "that team" or "your team"')
        return ("that-team",)

    def _that_value(self, name: str) -> Node:
        return self.resolved(
            ("that-word" if self.declared.attributes["card", name].sort == "word" else "that-number",)
        )

    def _those(self) -> Node:
        self.need("those")
        return ("phrase", "card", "all", None, ("where", ("mentioned", EACH)))

    def _the_rest(self) -> Node:
        if self.frame.rest is None:
            remedy = 'name them, as in "the rest of the market"; or pick first, as in "Take 1 of them."'
            raise Refused('has "the rest", and does not say of what.', remedy, "two-readings")
        return self.resolved(self.frame.rest)

    def _moved_count(self) -> Node:
        return ("count", self._those())

    def _that_many(self) -> Node:
        self.frame.check_clear("amount")
        return self.resolved(("moved-count",) if self.frame.counts_cards else ("that-much",))

    def _that_much(self) -> Node:
        self.frame.check_clear("amount")
        return self.resolved(("that-number",))

    def _paid_in(self, name: str) -> Node:
        if name not in self.program.paid_in:
            remedy = f'say which, as in "Pay 2 from the {name} to your score." or "Split ... in chips."'
            raise Refused(f"does not say which of a player's numbers goes with the {name}.", remedy)
        return self.resolved(("read", "player", self.program.paid_in[name], ("actor",)))

    def _any_number(self) -> Node:
        raise Refused(
            'has "any number", which belongs only in "when ..." or "before ...".',
            'write "Choose a number from 1 to 5."',
        )

    def need_chooser(self) -> None:
        if not (self.scope and self.scope.acting):
            raise Refused("has a choice where nobody can make one.", 'write "Choose a number ..." before it')

    def _picked_number(self, low: Node, high: Node) -> Node:
        self.need_chooser()
        return self.bind("choice", "number", ("numbers", self.part("e", low), self.part("e", high)))

    def _picked_from(self, *numbers: int) -> Node:
        self.need_chooser()
        return self.bind("choice", "number", ("listed", *numbers))

    def _it_pile(self) -> Node:
        self.need("that-pile")
        return ("that-pile",)

    def _next_such(self, players: Node, after: Node | None, leftwards: Node | int = 0) -> Node:
        """The first of them after a player, or else after the actor, in turn order."""
        start, way = self.part("f", after) if after else self._actor(), leftwards or ("direction",)
        order = ("ordered", ("seats-after", EACH, start, way), -1)
        return ("first", (*self.part("m", players), order))

    def _that_column(self) -> Node:
        if "column" not in self.frame.known:
            raise Refused(
                'speaks of "that column" outside a loop over columns.',
                'put it under "For each column in ...:"',
            )
        return ("phrase", "pile", "any", None, ("that-column",))

    # Things

    def _one(self, node: Node) -> Node:
        return self.one(self.resolved(node))

    def _first(self, phrase: Node) -> Node:
        return ("first", self.part("s", phrase))

    def _last(self, phrase: Node) -> Node:
        found = self.part("s", phrase)
        if any(each[:2] == ("pile", self.declared.usual_pile("hand")) for each in walk(found[4:5])):
            remedy = 'write "the only card in your hand", or "if your hand is empty"'
            raise Refused(
                "speaks of the top or last card of a hand, which has no order.", remedy, "two-readings"
            )
        return ("last", found)

    def _read(self, holder: str, name: str, whose: Node | None) -> Node:
        if (holder, name) == ("team", "score") and (holder, name) not in self.declared.attributes:
            name = next(iter(self.declared.team_points()), name)
        if holder == "team" and name == "score" and ("team", name) not in self.declared.attributes:
            raise Refused(
                "gives a team a score, which it does not have.",
                'declare "Each team has a score, starting at 0."',
            )
        if (holder, name) not in self.declared.attributes:
            raise Refused(
                f"needs each {holder} to have {name}.", f'declare "Each {holder} has {name}, starting at 0."'
            )
        return ("read", holder, name, self.part("f", whose))

    def _table_flag(self, subject: tuple[str, ...], state: tuple[str, ...]) -> Node:
        wanted = (*subject, "is", *state)
        for holder, name in self.declared.attributes:
            if holder == "shared" and stems(name) == wanted:
                return ("read", "shared", name, None)
        raise Refused(
            "gives something a state that it cannot have.", 'declare it, as in "Hearts may be broken."'
        )

    def _related(self, words: str, one: Node, other: Node) -> Node:
        mode = "n" if self.declared.relations[words].second == "number" else "1"
        return ("related", words, self.part("1", one), self.part(mode, other))

    def _usual_pile(self, role: str, player: Node) -> Node:
        return self.resolved(self.usual(role, player))

    def _pile(self, name: str, owner: Node | None) -> Node:
        if owner is None:
            return ("pile", name, None)
        found = self.resolved(owner)
        if found[0] == "phrase" and found[2] == "all" and holds(found[4:], "most", "roll-off"):
            found = ("first", found)
        if found[0] == "phrase" and (found[2] != "a" or not self.scope):
            return ("phrase", "pile", found[2], None, ("own", name, (*found[:2], "all", *found[3:])))
        found = self.one(found)
        return (
            ("phrase", "pile", "any", None, ("own", name, found))
            if name in self.declared.groups
            else ("pile", name, found)
        )

    def _the_piles(self, name: str, quantity: str) -> Node:
        owned = name in self.declared.groups or self.declared.piles[name].owned
        if owned and self.declared.players.stop == 2:
            return self._pile(name, ("seat", 1))
        if quantity == "all":
            return ("phrase", "pile", "all", None, ("own", name, None))
        if owned and not (name in self.declared.groups and "pile" in self.frame.known):
            raise Refused(f"does not say whose {name}.", f'write "your {name}" or "every {name}"')
        return self.resolved(("that-pile",))

    def _opponent(self, whose: Node, quantity: str) -> Node:
        if quantity == "all":
            return self.resolved(("phrase", "player", "all", None, ("except", ("team-mates", whose))))
        if self.declared.players.stop > 3:
            remedy = 'write "an opponent", "each opponent" or "the player on your left"'
            raise Refused("speaks of one opponent, but there can be several.", remedy, "two-readings")
        return self.resolved(("neighbour", whose, 1))

    def _opposite(self, player: Node) -> Node:
        if any(players % 2 for players in self.declared.players):
            remedy = 'write "the player 2 seats to your left"'
            raise Refused("speaks of the seat opposite, but the players can be odd in number.", remedy)
        return self.resolved(
            ("neighbour", player, ("divide", ("count", ("phrase", "player", "all", None)), 2, 0))
        )

    def _team_mates(self, whose: Node) -> Node:
        return (
            "phrase",
            "player",
            "all",
            None,
            ("where", ("same", ("team-of", EACH), ("team-of", self.part("f", whose)))),
        )

    def _team_of(self, whose: Node) -> Node:
        if not self.declared.teams:
            raise Refused(
                "speaks of a team, but this game has none.", 'add "The players form 2 teams." under Table'
            )
        return ("team-of", self.part("f", whose))

    def _team_total(self, name: str, team: Node) -> Node:
        members = ("where", ("same", ("team-of", EACH), self.part("f", team)))
        return ("total", ("read", "player", name, EACH), ("phrase", "player", "all", None, members))

    def _partner(self, whose: Node) -> Node:
        return ("partner", self._team_of(whose)[1])

    def _upward(self, card: Node) -> Node:
        base = self.part("1", card)
        onward = ("or", ("same", EACH, base), ("above", EACH, base))
        return ("phrase", "card", "all", None, ("in", ("pile-of", base)), ("where", onward))

    def _one_set(self, name: str, piles: Node) -> Node:
        """Each member is a choice, in the deck's order so that a set is offered once."""
        if not self.scope or not self.scope.acting:
            raise Refused(f"tests a {name} as if it were one card.", f'write "there is a {name} in ..."')
        source, members = self.part("*", piles), list[Node]()
        for _ in range(self.declared.sets[name]):
            tests = [("joins", name, EACH, other) for other in members] + [
                ("in-order", last, EACH) for last in members[-1:]
            ]
            members.append(
                self.bind(
                    "choice",
                    "card",
                    ("phrase", "card", "a", None, ("in", source), ("where", ("and", *tests))),
                )
            )
        return ("phrase", "card", "all", None, ("among", *members))

    def _phrase(self, sort: str, quantity: Any, number: Node | None, *filters: Node) -> Node:
        while any(each[0] == "both" for each in filters):
            filters = tuple(one for each in filters for one in (each[1:] if each[0] == "both" else [each]))
        if filters and filters[-1][0] == "drawn":
            return self.drawn(filters[0], filters[-1][1])
        if any(
            each[0] == "among" and each[2:] and any(map(is_choice, each[1:]))
            for each in filters
            if sort != "pile"
        ):
            raise Refused(
                "joins two choices where they cannot be told apart.",
                "give each a sentence, or a test, of its own",
            )
        if sort == "card" and filters and filters[0][0] == "among" and filters[0][2:]:
            filters = (("among", *placed_alike(filters[0][1:])), *filters[1:])
        if number == ("just", 1):
            number = None
        definite = quantity == "the" or ("definite",) in filters
        filters = _extremes_last(
            tuple(each for each in filters if each not in (("target",), ("definite",), ("jointly",))),
            definite,
        )
        if sort == "card" and ("other",) in filters and quantity != "another":
            self.check_other_cards(quantity, filters)
        if quantity == "another" and sort == "player" and self.frame.chose_player:
            if ("rival",) not in filters:
                remedy = 'write "an opponent", "another opponent" or "a player other than that player"'
                raise Refused('has "another player" just after one was chosen.', remedy, "two-readings")
            filters = (*filters, ("except", ("they",)))
        if quantity == "another":
            earlier = self.latest(sort) if sort == "card" else None
            quantity, filters = (
                "a",
                (*filters, ("other",), *[("except", earlier.var if earlier else ())] * bool(earlier)),
            )
        if quantity == ("bare", "the"):
            return self.bare_player(filters)
        quantity = "all" if quantity == ("bare", "all") else quantity
        if sort == "team" and not self.declared.teams:
            self._team_of(("you",))
        if sort == "card":
            if quantity == "the" and not filters:
                raise Refused(
                    'has "the card", which could be any.',
                    'write "it", "that card" or "every card"',
                    "two-readings",
                )
            if quantity == "the" and self.is_it(filters):
                return ("it",)
            _check_one_of_which(quantity, filters)
            if quantity == "all" and self.scope and self.scope.acting:
                _check_one_pile_or_any(filters)
            filters = self.placed(_whole_column(filters) if quantity == "all" else filters)
            best = [
                ("most", ("read", "card", each[1] or self.number_field(None), EACH), each[2])
                for each in filters
                if each[0] == "best"
            ]
            filters = (*(each for each in filters if each[0] != "best"), *best)
        found = [self.filter(sort, each) for each in _in_play_first(filters)]
        sources = [each for each in found if each[0] in ("in", "own", "among")][:1]
        return (
            "phrase",
            sort,
            quantity,
            number,
            *sources,
            *(each for each in found if not sources or each is not sources[0]),
        )

    def check_other_cards(self, quantity: str, filters: tuple[Node, ...]) -> None:
        if not self.frame.known & {"it", "card", "this"} or (quantity == "the" and not filters[1:]):
            remedy = 'say which they are, as in "the cards in your hand that are not Hearts"'
            raise Refused('has "other", and does not say other than which card.', remedy, "two-readings")

    def is_it(self, filters: tuple[Node, ...]) -> bool:
        """Under "If it is a Tree:", it is "the Tree". After any other card, those words are unclear."""
        test: Node = filters[0][1] if not filters[1:] and filters[0][0] == "where" else ("",)
        if test[0] != "noun":
            return False
        if test[2] in self.frame.it_is:
            return True
        if test[2] in map(key_of, self.declared.types) and self.frame.known & {"it", "card"}:
            remedy = 'write "it" or "that card", or add its pile, as in "in your hand"'
            raise Refused(f'has "the {test[2]}", which could be any of that type.', remedy, "two-readings")
        return False

    def drawn(self, place: Node, number: int) -> Node:
        """From the top of a pile, but any card of a hand."""
        names = {each[1] for each in walk(place) if each[0] in ("pile", "own", "the-piles")}
        kinds = {name: self.declared.piles[name] for name in names if name in self.declared.piles}
        if any(kind.sight not in ("nobody", "everyone") for kind in kinds.values()):
            return self._phrase("card", "a", ("just", number), ("in", place[1][1]))
        for name, kind in kinds.items():
            if kind.sight == "everyone" and kind.count == 1 and not self.declared.is_a_stack(name):
                remedy = 'write "take a card from ..." for any, or "take the top card of ..."'
                raise Refused(f"could mean the top card of the {name}, or any.", remedy, "two-readings")
        return self._phrase("card", "all", None, place, ("top", number))

    def _ranking(self, card: Node) -> Node:
        return self._read("card", self.number_field(None), card)

    def whole(self, cards: Node) -> tuple[Node, list[Node]]:
        """With the tests that "the top 2 cards" are both there."""
        found = self.counted(cards)
        if found[0] != "phrase" or found[2] != "all":
            raise Refused(
                "does not say which cards must be alike.", 'write "... has 2 cards of the same rank"'
            )
        return found, [("compare", "==", ("count", found), each[1]) for each in found[4:] if each[0] == "top"]

    def _all_alike(self, likeness: Node, cards: Node) -> Node:
        (found, tests), field = self.whole(cards), ("read", "card", likeness[1], EACH)
        values = ("different", field, found)
        if likeness[0] == "same":
            return ("and", *tests, ("compare", "<=", values, 1))
        if likeness[0] == "consecutive":
            spread = ("minus", ("extreme", field, found, 1), ("extreme", field, found, -1))
            tests.append(("compare", "==", ("plus", spread, 1), values))
        return ("and", *tests, ("compare", "==", values, ("count", found)))

    def _whole_set(self, name: str, cards: Node) -> Node:
        found = self.whole(cards)[0]
        return ("and", ("compare", "==", ("count", found), self.declared.sets[name]), ("sets", name, found))

    def lies_somewhere(self, test: Any, *within: str) -> bool:
        """Whether only cards of certain piles pass, as under "A card is unplayed if it is in the deck"."""
        match test:
            case ("where" | "quantified" | "at", *_, inner):
                return self.lies_somewhere(inner, *within)
            case ("and", *parts):
                return any(self.lies_somewhere(each, *within) for each in parts)
            case ("or", *parts):
                return all(self.lies_somewhere(each, *within) for each in parts)
            case ("read", "card", name, ("each" | "it",)):
                defined = self.program.definitions.get(("term", "card", name), ())
                return name not in within and any(
                    self.lies_somewhere(node, name, *within) for _, node in defined
                )
        return bool(isinstance(test, tuple) and test[:2] == ("member", ("pile-of", ("it",))))

    def filter(self, sort: str, node: Node) -> Node:
        known = self.frame.known
        nobody_acts = not (self.frame.subject or "you" in known or self.frame.needs_caller)
        if node == ("other",) and sort == "player" and not self.frame.subject:
            self.frame.check_clear("other than")
        if node == ("other",) and sort == "player" and nobody_acts and "player" in known:
            self.frame.check_clear("others")
            self.frame.check_clear("player")
            return ("except", ("they",))
        if node[0] == "rival" or (node[0] == "other" and sort == "player"):
            self._actor()
        if sort == "player" and node[0] == "where" and holds(node, "their"):
            node = _with_their(node, EACH)
            if self.frame.subject or holds(node, "their"):
                remedy = "give that part a name under Terms, or put it under an If"
                raise Refused('has a "their" that could be more than one player\'s.', remedy, "two-readings")
        if node == ("other",) and sort == "card":
            return ("except", ("this",) if "this" in self.frame.known else ("it",))
        if node == ("other",) and sort == "pile":
            return ("except", ("phrase", "pile", "all", None, ("among", *self.piles_meant())))
        if node[0] == "in":
            return ("in", self.part("*", node[1]))
        if node[0] == "most" and sort == "pile" and self.is_combination(node[1]):
            return ("best-combination", node[1][2], node[2])
        if node[0] == "owned":
            return ("where", ("member", ("owner", EACH), self.part("*", node[1])))
        if node == ("in-play",) and not self.program.zones:
            raise Refused(
                'speaks of cards "in play", but no pile is.',
                'add "Abilities work in every field." with your pile\'s name',
            )
        return (node[0], *map(self.part, modes(FILTERS[node[0]], len(node) - 1), node[1:]))

    def piles_meant(self) -> list[Node]:
        """ "Another stack" is other than this step's pile, or else its card's and the last one chosen."""
        if chosen := self.latest("pile"):
            return [chosen.var]
        known, binders = self.frame.known, self.scope.binders if self.scope else []
        cards = [one.var for one in binders if one.sort == "card"][-1:] or [("it",)] * ("it" in known)
        piles: list[Node] = [*(("pile-of", card) for card in cards), *[("that-pile",)] * ("pile" in known)]
        if not piles:
            raise Refused('has "other" or "another", but no pile before it.', "choose or name one first")
        return piles

    def bare_player(self, filters: tuple[Node, ...]) -> Node:
        if filters in ((("rival",),), (("other",),)):
            return self._opponent(("actor",), "the")
        if filters:
            return self._phrase("player", "the", None, *filters)
        if self.declared.players.stop > 2:
            raise Refused(
                'has "the player", which could be any.',
                'write "you", "that player" or "each player"',
                "two-readings",
            )
        return ("seat", 1)

    def placed(self, filters: tuple[Node, ...]) -> tuple[Node, ...]:
        """ "You have a Duchess" means in your hand, and "your Creatures" those in play."""
        rest = tuple(each for each in filters if each[0] != "held")
        if any(each[0] in ("in", "among", "in-play") for each in filters):
            holder = next((each[1] for each in filters if each[0] == "held"), None)
            places = tuple(each for each in rest if each[0] == "in")
            if holder and (holds(places, "their") or holder in walk(places)):
                return (*_with_their(places, holder), *(each for each in rest if each[0] != "in"))
            if holder == EACH:
                raise Refused("has players hold cards in a pile not theirs.", 'write "... in their hand"')
            return (*rest, *[("owned", holder)] * bool(holder))
        zones = self.program.open_zones
        for each in filters:
            if each[0] == "held" and rest and zones and holds(rest, "noun") and self.holds_types_in_play():
                raise Refused(
                    "does not say whether the cards are in a hand or in play.",
                    'add "in your hand" or the like',
                    "two-readings",
                )
            if each[0] == "owned" and not zones and holds(rest, "noun") and (pile := self.open_pile()):
                remedy = f'add "in your hand" or "in your {pile}"'
                raise Refused(
                    "does not say in which of a player's piles the cards are.", remedy, "two-readings"
                )
            if each[0] == "held" or (each[0] == "owned" and not zones):
                return (
                    ("in", ("usual-pile", "hand", each[1])),
                    *(other for other in rest if other is not each),
                )
            if each[0] == "owned":
                return (*rest, ("in-play",))
        return rest

    def open_pile(self) -> str | None:
        """One that each player has face up, other than their hand and discards."""
        piles = (
            name for name, kind in self.declared.piles.items() if kind.owned and kind.sight == "everyone"
        )
        return next(
            (name for name in piles if name not in map(self.declared.usual_pile, ("discard", "hand"))), None
        )

    def holds_types_in_play(self) -> bool:
        return any(self.declared.piles[zone].owned for zone in self.program.zones)

    def somewhere(self, phrase: Node, usual: Node | None = None) -> Node:
        """A phrase that must have a place gets the usual one, or those in which abilities work."""
        placed = any(
            each[0] in ("in", "among", "in-play") or holds(each, "host") or self.lies_somewhere(each)
            for each in phrase[4:]
        )
        if phrase[:2] != ("phrase", "card") or placed or self.whole_deck:
            return phrase
        if usual:
            return (*phrase[:4], ("in", usual), *phrase[4:])
        if not self.program.open_zones:
            raise Refused(
                "does not say where the cards are.",
                'add their pile, as in "from your hand" or "in the market"',
            )
        return (*phrase[:4], *_in_play_first((*phrase[4:], ("in-play",))))

    # Numbers and conditions

    def counted(self, phrase: Node) -> Node:
        if phrase[0] == "phrase" and self.scope and not self.scope.acting:
            phrase = (*phrase[:4], *map(_one_at_a_time, phrase[4:]))
        found: Node = self.part("s", phrase)
        return self.somewhere(found) if found[0] == "phrase" else found

    def _compare(self, sign: str, *sides: Any) -> Node:
        measures = (each[1] if isinstance(each, tuple) and each[0] == "measured" else each for each in sides)
        ranked = [each for each in measures if self.is_combination(each)]
        if len({each[1:3] for each in ranked}) > 1:
            raise Refused(
                f"compares a {ranked[0][2]} with a {ranked[1][2]}, which are ranked apart.",
                'define one for all: "A pile\'s showing is the best combination of the cards in it:"',
            )
        if ranked and any(isinstance(each, int) for each in sides):
            raise Refused(
                f"compares a {ranked[0][2]} with a number.",
                f'name a line of its list, as in "... is at least "{self.lines_of(ranked[0])[0]}""',
            )
        left = sides[0][1] if isinstance(sides[0], tuple) and sides[0][0] == "measured" else sides[0]
        if isinstance(left, tuple) and left[:2] == ("read", "player"):
            sides = (sides[0], _other_than(left[3], sides[1]))
        if sign not in ("==", "!="):
            sides = (sides[0], _any_as_every(sides[1]))
        if ranked[1:] and ranked[0][1] == "pile":
            sides = (("versus", ranked[0][2], ranked[0][3], ranked[1][3]), 0)
        return ("compare", sign, *map(self.value, sides))

    def lines_of(self, combination: Node) -> tuple[str, ...]:
        return self.declared.attributes[combination[1:3]].lines or ("",)

    def _is_line(self, sign: str, combination: Node, name: str | tuple[str, ...]) -> Node:
        """Several lines may have one name, as where a straight has two forms."""
        lines = self.lines_of(combination)
        wanted = stems(name) if isinstance(name, str) else name
        if not (found := [at for at, line in enumerate(lines, 1) if stems(line) == wanted]):
            raise Refused(f"names no line of the {combination[2]}.", f"use {listing(lines, 'or')}")
        line = ("line-of", *combination[1:])
        edge = found[-1] if sign in ("<=", ">") else found[0]
        return self.resolved(("one-of", line, *found) if sign == "==" else ("compare", sign, line, edge))

    def _line_worth(self, combination: Node) -> Node:
        return self.resolved(("worth-of", *combination[1:]))

    def _count(self, phrase: Node) -> Node:
        return ("count", self.counted(phrase))

    def _of_kind(self, _quantity: str, counted: Node) -> Node:
        return self.resolved(counted)

    def _measured(self, measure: Node, word: str | None) -> Node:
        check_counting(measure, word)
        return self.resolved(measure)

    def _total(self, measure: Node, phrase: Node) -> Node:
        return ("total", self.part("e", measure), self.counted(phrase))

    def _different(self, measure: Node, phrase: Node) -> Node:
        return ("different", self.part("e", measure), self.counted(phrase))

    def _extreme(self, measure: Node, phrase: Node, sign: int) -> Node:
        return ("extreme", self.part("e", measure), self.counted(phrase), sign)

    def _rounded_up(self, number: Node) -> Node:
        if not holds(number, "divide"):
            raise Refused("rounds where nothing is divided.", "leave that out")
        return self.resolved(self.rounding_up(number))

    def rounding_up(self, number: Any) -> Any:
        return replaced(
            number, lambda part: ("divide", *self.rounding_up(part[1:3]), 1) if part[0] == "divide" else None
        )

    def _loosely_between(self, number: Node, low: Any, high: Any) -> Node:
        """ "Between 2 and 5" takes in both, but to lie between two cards is usually to match neither."""
        if isinstance(low, tuple) or isinstance(high, tuple):
            remedy = 'write "from ... to ..." to count them, or "strictly between" to leave them out'
            raise Refused('does not say whether "between" counts the two ends.', remedy, "two-readings")
        return self.resolved(("between", number, low, high))

    def _exactly(self, what: Node, number: int) -> Node:
        """To have 3 coins or 3 Hearts is to have at least 3, but to have 3 cards is to have just so many."""
        of_a_kind = what[0] == "count" and any(each[0] == "where" for each in what[1][4:])
        sign = "==" if what[0] != "read" else ">=" if not isinstance(number, int) or number > 0 else "<="
        sign = ">=" if of_a_kind and isinstance(number, int) and number > 1 else sign
        return self.resolved(("compare", sign, what, number))

    def _together_in(self, tests: Node) -> Node:
        """Three of a kind has a pair in it, so "a triple and a pair" would need no more cards."""
        sets = [each[1] for each in walk(tests) if each[0] == "sets"]
        likenesses = [self.program.definitions.get(("set", name), [(0, name)])[0][1] for name in sets]
        if len(set(likenesses)) < len(likenesses):
            remedy = f'list "1 {sets[0]} and 1 {sets[1]}" in a best combination, whose sets share no card'
            raise Refused(
                f"could count the same cards as a {sets[0]} and as a {sets[1]}.", remedy, "two-readings"
            )
        return self.resolved(tests)

    def _has_word(self, card: Node, word: Any) -> Node:
        fields = [
            name
            for (holder, name), one in self.declared.attributes.items()
            if holder == "card" and one.sort == "word"
        ]
        # Beside a contract called Trumps, "a trump" is still a card of the suit that is the trump.
        word = self.shared_word(word) or word
        value = word if isinstance(word, tuple) else ("word", word)
        return self.any_field(card, value, self.named_fields(fields, word) or fields)

    def shared_word(self, word: Any) -> Node | None:
        """The one of this name, if the word is declared as a value, but not as a card's."""
        of = {
            holder
            for (holder, _), one in self.declared.attributes.items()
            if isinstance(word, str) and stems(word) in map(stems, one.values)
        }
        for (holder, name), one in self.declared.attributes.items() if of and "card" not in of else ():
            if (holder, one.sort, stems(name)) == ("shared", "word", stems(word)):
                return ("read", "shared", name, None)
        return None

    def _has_number(self, card: Node, number: Any) -> Node:
        return self.any_field(card, number, [self.number_field(number)])

    def number_field(self, number: Any) -> str:
        """The field that "an 8" or "the highest card" is about."""
        fields = [
            name
            for (holder, name), one in self.declared.attributes.items()
            if holder == "card" and one.sort == "number" and one.kind == "field"
        ]
        fields = (
            self.named_fields(fields, number)
            or [name for name in fields if name.lower() in ("rank", "value")][:1]
            or fields
        )
        if len(fields) != 1:
            raise Refused(
                "does not say which of a card's numbers is meant.",
                'write "a card whose rank is ..."',
                "two-readings",
            )
        return fields[0]

    def named_fields(self, fields: list[str], value: Any) -> list[str]:
        """ "The led suit" is about the field suit."""
        return [
            name for name in fields if isinstance(value, tuple) and stems(value[2])[-1:] == stems(name)[-1:]
        ]

    def any_field(self, card: Node, value: Any, fields: list[str]) -> Node:
        one, wanted = self.part("1", card), self.value(value)
        return ("or", *(("compare", "==", ("read", "card", name, one), wanted) for name in fields))

    def _setting(self, title: str, setting: tuple[str, ...]) -> Node:
        option = self.declared.options[title]
        if (chosen := next((each for each in option.settings if stems(each) == setting), None)) is None:
            raise Refused(f"names no setting of {title}.", f"use {' or '.join(option.settings)}")
        return ("setting", title, chosen)

    def _member(self, thing: Node, among: Node) -> Node:
        one = self.part("1" if thing[0] in ("it", "its", "that", "they", "top-card") else "0", thing)
        return ("member", one, self.part("m", among))

    def _test(self, node: Node) -> Node:
        with self.scoped(scope := Scope(acting=False)):
            body = self.value(node)
        binders = [self.somewhere_if_any(binder) for binder in scope.binders]
        found = [one.sort for one in binders if one.how == "choice"] + [
            each[2][1] for each in walk(body) if each[0] == "found"
        ]
        self.frame.mention({sort for sort in found if sort in ("player", "team")})
        return ("quantified", tuple(binders), body) if binders else body

    def somewhere_if_any(self, binder: Binder) -> Binder:
        loose = binder.how != "fixed" and binder.sort == "card" and binder.source[2] != "the"
        return binder._replace(source=self.somewhere(binder.source)) if loose else binder

    def _can(self, player: Node, action: Node) -> Node:
        actor = self.part("1", player)
        with self.framed(replace(self.frame, known=set(self.frame.known), subject=True)):
            return ("can", actor, self.step(action))
