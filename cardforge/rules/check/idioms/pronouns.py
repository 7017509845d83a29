"""Says what "it", "that card" and "that much" mean in the steps of an ability, until a step picks a card."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from cardforge.rules.check.idioms.places import needs_its_place
from cardforge.rules.check.idioms.standing import IT, THIS, cards_named, is_choice, is_own
from cardforge.rules.check.verb_facts import VerbFacts
from cardforge.rules.nodes import YOURSELF, Node, holds, replaced, walk
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.declared import Declared, Slot
from cardforge.rules.syntax.words import stems

THAT = ("that",)
_THOSE = ("among", ("those",))
_AMOUNTS = (("that-much",), ("that-many",), ("that-number",))
_INTRODUCING = ("choose", "show")
_HARMED = frozenset(stems("takes is becomes cannot loses"))


def _two_cards() -> Refused:
    return Refused('has "it" after two cards.', 'write "this card" or "that card"', "two-readings")


def _where() -> Refused:
    return Refused("does not say where the card is.", 'add "of them" or "from your hand"', "two-readings")


def _after_the_first(node: Node) -> Node | None:
    """In "the target and the card behind it", it is the target."""
    pair = node[1:] if node[0] in ("among", "swap") else ()
    if len(pair) != 2 or pair[0] in IT or is_own(pair[0]) or pair[1] in IT or not holds(pair[1], "it", "its"):
        return None
    if pair[0][0] == "phrase" and pair[0][2] != "the":
        raise _two_cards()
    return (node[0], pair[0], replaced(pair[1], dict.fromkeys(IT, pair[0]).get))


class Pronouns:
    def __init__(self, facts: VerbFacts, topic: Node, event: Node | None) -> None:
        """`topic` is what "it" means for want of any other card."""
        #: Whether the event's card was put on some pile by its player, who is then still "its owner".
        self.given = bool(event and event[2][1] in facts.giving)
        #: Where the cards are that a step has just shown, as a filter.
        self.shown: Node | None = None
        #: The last pile that a step named.
        self.pile: Node | None = None
        #: The pile from which a step last took a card.
        self.left: Node | None = None
        self.declared, self.moving, self.removing = (
            facts.declared,
            facts.moving,
            facts.removing - facts.giving,
        )
        self.it: Node | Refused = topic
        self.that: Node | Refused | None = topic if topic != THIS else None
        self.amount: Node | None = None
        self.host: Node | None = None
        #: Whether the event's other card has left play, so that only a step that moves it could mean it.
        self.gone = False
        #: Whether the event has a card that is not this one, and whether a step has chosen a target.
        self.has_other = self.targeted = False
        if event and isinstance(event[2][1], int):
            self.meet(event, self.declared.verbs[event[2][1]].slots)
        if self.that is None:
            self.that = Refused('speaks of "that card", but nothing before it says which.', "name the card")

    def meet(self, event: Node, slots: Sequence[Slot]) -> None:
        call = event[2]
        numbers = [slot.name for slot in slots if slot.sort == "number" and slot.name]
        self.amount = ("read", "shared", numbers[0], None) if len(numbers) == 1 else None
        cards = {at: part for at, part in enumerate(call[2:]) if part and slots[at].sort == "card"}
        # The card that this was attached to is still the event's, if a step then removes this one.
        own = [
            card if card == THIS else ("argument", at, "card") for at, card in cards.items() if is_own(card)
        ]
        self.host = next((card for card in own if card != THIS), None)
        others = [at for at, card in cards.items() if not is_own(card)]
        self.it, self.has_other = own[0] if own else self.it, bool(others)
        self.that = own[0] if own and own[0] != THIS else self.that
        if others[1:]:
            self.it = self.that = _two_cards()
        elif others:
            self.that = other = ("argument", others[0], "card")
            _, leads, verb = event[3] if event[3:] else (None, False, "")
            gone = others[0] == 0 and call[1] in self.removing
            if own and gone and not verb:
                self.it, self.gone = own[0], True
            elif not own or not verb or (not leads and stems(verb)[0] in _HARMED):
                self.it = other
            elif not (leads and (gone or stems(verb) == stems("deals"))):
                self.it = _two_cards()

    def block(self, statements: Sequence[Node]) -> tuple[Node, ...]:
        return tuple(map(self.statement, statements))

    def statement(self, node: Node) -> Node:
        if node[0] == "at":
            return node
        if node[0] == "block":
            return self.headed(node[1], node[2])
        if node[0] == "either-step":
            return (node[0], self.step(node[1]), self.step(node[2]), *node[3:])
        if node[0] == "only":
            return (node[0], self.resolved(node[1]))
        return (node[0], *(self.step(part) if part[0] in ("step", "repeated") else part for part in node[1:]))

    def headed(self, header: Node, body: Sequence[Node]) -> Node:
        if header[0] == "if-after":
            inside = self.block(body)
            return ("block", self.resolved(header), inside)
        header = self.resolved(header)
        if header[0] == "for-each" and header[1][1] == "card":
            self.it, self.that = ("it",), THAT
        elif first := next(cards_named(header), None):
            if first[0] == "phrase" and first[2] != "the":
                self.it = self.that = Refused(
                    'has "it" after a condition that several cards may meet.', "name the card", "two-readings"
                )
            elif first not in (THAT, *IT):
                self.it, self.that = first, self.that if first == THIS else first
        return ("block", header, self.block(body))

    def step(self, node: Node) -> Node:
        if node[0] == "repeated":
            return (node[0], self.resolved(node[1]), self.step(node[2]))
        action = node[3]
        if action[0] == "lasting" and action[2][0] in ("timed", "instead"):
            return (
                *node[:3],
                (*action[:2], (action[2][0], self.resolved(action[2][1]), action[2][2])),
                node[4],
            )
        action = self.replacing(*action[1:]) if action[0] == "replace" else action
        sources = [each[1] for card in cards_named(action) for each in card[4:5] if each[0] == "in"]
        self.left = sources[0] if sources and action[0] in ("move", "call") else self.left
        action = replaced(replaced(action, _after_the_first), partial(self.from_those_shown, node[1], action))
        new = [card for card in cards_named(action) if card not in (THAT, *IT) and not is_own(card)]
        new *= action[0] != "lasting"
        if new and holds(action, "its"):
            action = replaced(action, self.after_its_own_card)
        moves = action[0] in ("move", "show", "shuffle-into") and holds(action, "it", "its")
        if self.gone and (moves or any(needs_its_place(action, it) for it in IT)):
            raise _two_cards()
        if action[0] == "several":
            return (*node[:3], ("several", self.step((*node[:3], action[1], None))[3], action[2]), node[4])
        found: Node = self.resolved((*node[:3], action, node[4]))
        unseen = action[0] == "call" and action[1] in self.moving and not list(cards_named(action))
        if (
            (new and action[0] not in ("add", "subtract", "pay", "assign"))
            or any(map(is_choice, new))
            or unseen
        ):
            clear = not self.has_other or unseen or action[0] in _INTRODUCING
            self.it = self.that = THAT if clear else _two_cards()
            self.targeted |= holds(action, "target")
        if action[0] == "show" and (piles := [each for each in walk(action[1]) if each[0] == "pile"]):
            theirs = replaced(
                piles[0], lambda each: ("they",) if is_choice(each) or each == ("their",) else None
            )
            self.pile = piles[0] if node[1] in YOURSELF and not is_choice(piles[0][2]) else theirs
        if action[0] == "show" and action[1][0] == "phrase":
            self.shown = ("in", self.pile) if self.pile and not holds(action, "top") else _THOSE
        if action[0] == "choose" or new:
            self.amount = None
        return found

    def replacing(self, old: Node, new: Node) -> Node:
        """The old card is discarded, unless an earlier step has already taken it from its pile."""
        if old in (THAT, *IT) and self.left:
            return ("move", new, self.left, None, 0)
        return ("several", ("swap", old, new), ("move", THAT, ("usual-pile", "discard", ("actor",)), None, 0))

    def from_those_shown(self, subject: Node | None, action: Node, node: Node) -> Node | None:
        """In "look at their hand and choose a card", the card is in that hand."""
        bare = ("unsaid-pile",) in node
        if not bare and not (is_choice(node) and node[1] == "card" and self.shown):
            return None
        filters = tuple(each for each in node[4:] if each != ("unsaid-pile",))
        if bare and not self.shown and action[0] != "call":
            raise Refused("has a number, and does not say of what.", 'add "cards", or what else it counts')
        if holds(filters, "in", "among", "owned", "in-play", "beside") or subject not in YOURSELF:
            return (*node[:4], *filters) if bare else None
        if self.shown and action[0] == "move" and holds(action[2], "they", "their") and "hand" in action[2]:
            if not holds(self.shown, "they", "their"):
                raise _where()
            # What is given to the player whose hand was shown comes from your own.
            return (*node[:4], ("in", ("usual-pile", "hand", ("you",))), *filters)
        if self.shown and (bare or action[0] != "call"):
            return (*node[:4], self.shown, *filters)
        if action[0] == "call" and not self.shown:
            return (*node[:4], *filters)
        raise _where()

    def after_its_own_card(self, node: Node) -> Node | None:
        """In "return a card to its owner's hand" it is that card's. Another "its" could be either's."""
        if node[0] in ("owner", "pile-of") and node[1] == ("its",):
            return (node[0], ("its-own",))
        if node[0] == "read" and node[3] == ("its",):
            raise _two_cards()
        return None

    def resolved(self, node: Any) -> Any:
        def change(part: Node) -> Node | None:
            if self.given and part[0] == "owner" and self.resolved(part[1]) == ("argument", 0, "card"):
                return ("caller",)
            if self.host and part[:2] == ("host", THIS):
                return self.host
            if self.pile and part in (("it-pile",), ("that-pile",), ("latest-pile",)):
                return self.pile
            meant = self.it if part in IT else self.that if part == THAT else None
            if isinstance(meant, Refused):
                raise meant
            if self.targeted and part[:2] == ("read", "shared") and stems(part[2]) == stems("target"):
                return THAT
            return self.amount if part in _AMOUNTS else meant

        return replaced(node, change)


def check_slots_are_filled(body: Node, running: set[str], declared: Declared) -> None:
    """A verb's named slot means something only while the verb runs."""
    for node in walk(replaced(body, lambda each: () if each[0] == "lasting" else None)):
        slot = node[:2] == ("read", "shared") and declared.attributes[node[1:3]].kind == "slot"
        if slot and node[2] not in running:
            raise Refused(
                f'speaks of "the {node[2]}", but at that moment there is none.', "name it another way"
            )
