"""Piles, players, teams and sets by their names, and what each has."""

from typing import Any

from cardforge.rules.check.phrases.binding import EACH
from cardforge.rules.check.phrases.pronouns import Pronouns
from cardforge.rules.nodes import EVERYONE, Node, holds, walk
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.words import stems


def _members(team: Node) -> Node:
    return (*EVERYONE, ("where", ("same", ("team-of", EACH), team)))


class Things(Pronouns):
    def _one(self, node: Node) -> Node:
        return self.one(self.resolved(node))

    def _first(self, phrase: Node) -> Node:
        return ("first", self.part("s", phrase))

    def _counted_off(self, end: str, cards: Node) -> Node:
        """The first card of a face-down pile is its top one, and of any other the one that came first."""
        piles = (self.declared.piles.get(each[1]) for each in walk(cards[4:]) if each[0] == "pile")
        unseen = ("usual-pile", "draw", ("actor",)) in walk(cards) or any(
            kind and kind.sight == "nobody" for kind in piles
        )
        return self.resolved(("last" if unseen == (end == "first") else "first", cards))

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
            if not (points := self.declared.team_points()):
                remedy = 'declare "Each team has a score, starting at 0."'
                raise Refused("gives a team a score, which it does not have.", remedy)
            name = points[0]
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
        return self.resolved(("neighbour", player, ("divide", ("count", EVERYONE), 2, 0)))

    def _team_mates(self, whose: Node) -> Node:
        return _members(("team-of", self.part("f", whose)))

    def _team_of(self, whose: Node) -> Node:
        if not self.declared.teams:
            raise Refused(
                "speaks of a team, but this game has none.", 'add "The players form 2 teams." under Table'
            )
        return ("team-of", self.part("f", whose))

    def _team_total(self, name: str, team: Node) -> Node:
        return ("total", ("read", "player", name, EACH), _members(self.part("f", team)))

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

    def _ranking(self, card: Node) -> Node:
        return self._read("card", self.number_field(None), card)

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
