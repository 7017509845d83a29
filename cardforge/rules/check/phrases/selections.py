"""Phrases such as "every Heart in your hand": their filters, and where their cards lie."""

from typing import Any

from cardforge.rules.check.idioms.single_steps import placed_alike
from cardforge.rules.check.idioms.standing import is_choice
from cardforge.rules.check.phrases.binding import EACH
from cardforge.rules.check.phrases.things import Things
from cardforge.rules.check.signatures import FILTERS, modes
from cardforge.rules.designs import key_of
from cardforge.rules.nodes import Node, holds, replaced, walk
from cardforge.rules.problems import Refused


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


class Selections(Things):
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
        quantity = self.by_its_owners(quantity, filters) if sort == "pile" else quantity
        if sort == "card":
            if (
                quantity == "the"
                and not filters
                and "it" in self.frame.known
                and "card" not in self.frame.mentioned
            ):
                return self._it()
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

    def by_its_owners(self, quantity: str, filters: tuple[Node, ...]) -> str:
        """ "Each player's first slot" is one for each. A slot that is nobody's in particular is refused."""
        _, name, owners = next((each for each in filters if each[0] == "own"), ("", "", None))
        if quantity == "the" and owners and owners[0] == "phrase" and owners[2] in ("all", "any", "no"):
            return str(owners[2])
        members = self.declared.groups.get(name, ()) if self.declared.players.stop > 2 and not owners else ()
        could_be_yours = quantity == "a" or (quantity == "bare" and self.frame.has_you)
        if members and (quantity == "the" or (could_be_yours and self.declared.piles[members[0]].number)):
            remedy = (
                f'write "your {name}s" or "one of your {name}s"; or "all '
                f'{name}s" or "any {name}" for anyone\'s'
            )
            raise Refused(f"does not say whose {name}.", remedy, "two-readings")
        return "all" if quantity == "bare" else quantity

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

    def lies_somewhere(self, test: Any, *within: str) -> bool:
        """Whether only cards of certain piles pass, as under "A card is unplayed if it is in the deck"."""
        match test:
            case ("above" | "beside" | "behind" | "further-back" | "just-behind", *cards):
                return EACH in cards
            case ("where" | "quantified", *_, inner):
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
        if node == ("other",) and sort == "player" and not self.frame.subject:
            self.frame.check_clear("other than")
        if node == ("other",) and sort == "player" and not self.frame.has_actor and "player" in known:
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
        if node[0] == "either":
            return ("where", ("or", *(self.filter(sort, each)[1] for each in node[1:])))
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
        cards = [one.var for one in binders if one.sort == "card" and one.how != "all"][-1:] or [("it",)] * (
            "it" in known
        )
        piles: list[Node] = [*(("pile-of", card) for card in cards), *[("that-pile",)] * ("pile" in known)]
        piles += [
            each[1] for one in binders if one.how == "all" for each in one.source[4:5] if each[0] == "in"
        ]
        if not piles:
            raise Refused('has "other" or "another", but no pile before it.', "choose or name one first")
        return piles

    def bare_player(self, filters: tuple[Node, ...]) -> Node:
        if filters in ((("rival",),), (("other",),)):
            if not self.frame.has_actor:
                raise Refused("does not say other than whom.", 'write "the dealer\'s opponent", or the like')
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
