"""Checks one step: what it does, and which of its phrases are choices."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from cardforge.rules.check.frames import Scope
from cardforge.rules.check.passages.clauses import with_limit_placed
from cardforge.rules.check.phrases.conditions import Phrases, rounded_up
from cardforge.rules.check.program import Binder, Program, Step
from cardforge.rules.check.referents import Referents
from cardforge.rules.check.signatures import ACTIONS, modes
from cardforge.rules.check.usage import PileChanges, is_a_pot, moving_verbs
from cardforge.rules.nodes import Node, holds, replaced, walk
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.words import stems

_NEED_AN_ACTOR = ("announce", "extra-turn", "next-up", "leave", "win", "lose", "reorder")
#: Verbs whose card comes from your hand, unless another place is given.
_FROM_THE_HAND = frozenset(stems("play discard give cast pass reveal show move put place lay"))
_NEEDING_A_PLACE = (stems("discard"), stems("play"))
_UNCHANGING = {
    "term": "is worked out under Terms",
    "field": "is printed on the card",
    "option": "is an option",
}


def _not_twice(binder: Binder) -> Binder:
    """ "Choose 2 cards" is two different ones, though the first stays where it is."""
    unpicked = ("where", ("not", ("picked", ("each",))))
    if binder.how == "fixed" and binder.source[0] == "top-card":
        return binder._replace(
            source=("last", ("phrase", "card", "all", None, ("in", binder.source[1]), unpicked))
        )
    if binder.how != "choice" or binder.source[:2] != ("phrase", "card"):
        return binder
    return binder._replace(source=(*binder.source, unpicked))


def _same_each_time(binder: Binder) -> Binder:
    """ "Give 2 cards to an opponent" gives both to one."""
    chosen = {"player": ("they",), "pile": ("that-pile",)}.get(binder.sort)
    if binder.how != "choice" or binder.source[0] != "phrase" or not chosen:
        return binder
    same = ("or", ("not", ("alike",)), ("same", ("each",), chosen))
    return binder._replace(source=(*binder.source, ("where", same)))


def _to_each(cards: Node, piles: Node, sentence: str) -> Node:
    """ "Deal the top card to each player" is one for each."""
    if piles[:3] != ("phrase", "pile", "all") or not re.search(r"(?i)\b(?:each|every)", sentence):
        return cards
    if cards[0] == "top-card":
        return ("phrase", "card", "a", None, ("in", cards[1]))
    if cards[0] == "phrase" and cards[4:] and cards[-1][0] == "top":
        return ("phrase", "card", "all", ("just", cards[-1][1]), *cards[4:-1])
    return cards


class Actions:
    def __init__(self, program: Program, bodies: list[Node]) -> None:
        """`bodies` are the verbs', as parsed."""
        self.program, self.declared, self.moving = program, program.declared, moving_verbs(bodies)
        self.pile_changes = PileChanges(program.declared, bodies)
        self.phrases = Phrases(program)
        self.phrases.step = self.step
        self.referents = Referents(self.phrases)
        #: The line being checked, and the calls made with no player of their own: verb, line and sentence.
        self.at: tuple[int, str] = (0, "")
        self.called_by_caller: Callable[[int], None] = lambda verb: None
        self.lasting: Callable[[Node, Node], Node]
        #: The loops that are open, each as "repeat", "turns" or "rounds"; and whether this is under Play.
        self.loops: list[str] = []
        self.in_play = self.at_once = False
        #: Whichever of "as" and "turns" opened last.
        self.innermost = ""
        #: The face-down piles from which any card may be picked.
        self.laid_out: set[str] = set()

    def step(self, action: Node) -> Step:
        action = self.call_or_move(*action[1:]) if action[0] == "call-to" else action
        with self.phrases.scoped(scope := Scope(acting=True)):
            checked = self.action(action)
        binders = [self.with_place(binder, action) for binder in scope.binders]
        stays = checked[0] not in ("move", "gather") and not (
            checked[0] == "call" and checked[1] in self.moving
        )
        if scope.count and stays:
            binders = list(map(_not_twice, binders))
        if scope.count and not self.at_once:
            binders = list(map(_same_each_time, binders))
        if checked[0] == "assign" and any(
            one.how == "all"
            and one.var
            not in walk((checked[1], *(each.source for each in binders if each.var in walk(checked[1]))))
            for one in binders
        ):
            raise Refused(
                "would set one number for each of several, and keep only the last.",
                'write "Add ..." or "the total ..."',
            )
        if checked[0] == "call":
            # "Deal 1D6 damage to every enemy" is one roll.
            binders.sort(key=lambda binder: binder.source[0] != "roll")
        late: set[int] = set()
        for binder in binders:
            if binder.how in ("all", "value") or any(
                each[1] in late for each in walk(binder.source) if each[0] == "var"
            ):
                if binder.how == "choice":
                    raise Refused(
                        "has a choice for each of several things.",
                        'put it under "Each player:" or "For each ...:"',
                    )
                late.add(binder.number)
        if checked[0] in ("move", "gather", "shuffle-into") and any(
            one.var == checked[2] and one.how == "all" and one.source[0] == "phrase" for one in binders
        ):
            remedy = 'name one pile, or write "Deal 1 card from ... to ..."'
            raise Refused("moves cards to several piles at once.", remedy)
        if checked[0] in _NEED_AN_ACTOR or any(
            one.how == "choice" and not holds(one.source, "random") and self.is_decision(one)
            for one in binders
        ):
            self.phrases.resolved(("actor",))
        before, after = (
            tuple(one for one in binders if (one.number in late) == later) for later in (False, True)
        )
        return Step(checked, before, after, scope.count, tuple(self.mentions(action, checked, binders)))

    def is_decision(self, binder: Binder) -> bool:
        """With nobody to choose, a card is taken by chance."""
        return binder.sort != "card" or self.phrases.frame.has_you

    def with_place(self, binder: Binder, action: Node) -> Binder:
        if binder.sort != "card" or binder.source[0] != "phrase":
            return binder
        source = binder.source
        verb = (
            stems(self.declared.verbs[action[1]].words[0])[0] if action[0] == "call" else stems(action[0])[0]
        )
        if action[0] == "gather" or (binder.how == "all" and verb == stems("move")[0]) or source[2] == "the":
            return binder
        given = (
            action[0] == "move"
            and action[2][:2] == ("usual-pile", "hand")
            and action[2][2][0] not in ("actor", "owner")
        )
        from_hand = (
            verb in _FROM_THE_HAND
            and self.declared.usual_pile("hand")
            and not (verb == stems("move")[0] and self.program.open_zones and not given)
        )
        placed = self.phrases.somewhere(source, self.phrases.usual("hand", ("actor",)) if from_hand else None)
        if placed is not source and from_hand:
            if action[0] == "move" and action[2] in self.own_hands():
                raise Refused("does not say where the card is.", 'add its pile, as in "from the market"')
            self.phrases.resolved(("actor",))
        pile: Node = placed[4][1] if len(placed) == 5 and placed[4][0] == "in" else ("",)
        unseen = pile[0] == "pile" and self.declared.piles[pile[1]].sight == "nobody"
        if binder.how == "choice" and unseen and pile[1] not in self.laid_out:
            # Nobody picks from the middle of a face-down pile.
            return binder._replace(how="fixed", source=("top-card", pile))
        return binder._replace(source=placed)

    def own_hands(self) -> list[Node]:
        players = [("actor",), *[("you",)] * (not self.phrases.frame.subject)]
        return [("usual-pile", "hand", player) for player in players]

    def mentions(
        self, written: Node, action: Node, binders: list[Binder]
    ) -> Iterable[tuple[str, Node | None]]:
        chosen = {one.sort: one.var for one in binders if one.how == "choice" or written[0] == "choose"}
        # Giving a card a name speaks of that card, and not of the one that had the name.
        parts = action[2:] if action[0] == "assign" else action[1:]
        cards = [part for part in parts if isinstance(part, tuple) and self.phrases.sort_of(part) == "card"]
        card = (
            cards[0] if cards and action[0] not in ("deal", "reorder", "shuffle-into") else chosen.get("card")
        )
        if (
            card
            and not any(one.var == card and one.source in (("it",), ("that",)) for one in binders)
            and card != ("it",)
        ):
            yield from (("card", card), ("cards", None))
        elif not card and action[0] == "call" and action[1] in self.moving:
            yield from (("card", None), ("cards", None))
        elif action[0] == "deal":
            one = action[1][0] != "phrase" or action[1][3] == ("just", 1) or ("top", 1) in action[1][4:]
            yield from [("card", None)] * (one and action[2][0] != "phrase")
            yield "cards", None
        yield from (
            (sort, var)
            for sort, var in chosen.items()
            if sort in ("player", "pile", "number", "word", "team")
        )

    def of_subject(self, subject: Node, action: Node) -> Node:
        """In "each team gains its tricks minus 6 points", the subject is bound before the amount is read."""
        thing = self.phrases.part("f", subject)
        several = subject[0] == "phrase"
        meaning = [
            ("subject",),
            ("that-team",) if self.phrases.sort_of(thing) == "team" else ("its",) * several,
        ]
        return self.action(replaced(action, lambda node: thing if node in meaning else None))

    def action(self, node: Node) -> Node:
        if node[0] == "of-subject":
            return self.of_subject(*node[1:])
        phrases, op = self.phrases, node[0]
        if op == "taken":
            pots = {
                each
                for each in walk(node[1])
                if each[:2] == ("read", "shared") and is_a_pot(each[2], self.program.paid_in)
            }
            return self.action(
                ("pay", node[1], *pots, node[2]) if len(pots) == 1 else ("add", *node[1:], None)
            )
        if op == "game-over":
            return ("cut-short", 3) if self.program.last_lines else ("end-game",)
        if op == "skip-or-end":
            self.check_turn_word(("skip",))
            return (op, phrases.part("1", node[1]), ("cut-short", 1))
        if op == "pay-from":
            return self.action(("pay", node[1], node[3], node[2]))
        if op == "split":
            with phrases.framed(replace(phrases.frame, subject=True)):
                share = self.place(node[3])
            source = self.place(node[1]) if node[1][0] == "read" else phrases.value(node[1])
            return ("split", source, phrases.part("m", node[2]), share)
        if op == "several":
            raise Refused("does two things where one is needed.", "write each as a step of its own")
        if op in ("stop", "stop-loop"):
            self.check_stop(*node[1:])
        if op == "triggers" and (self.in_play or not self.phrases.frame.needs_caller):
            raise Refused("belongs only in a verb.", 'move it under a line such as "To attack (a card):"')
        if op == "call":
            return self.call(node)
        if op == "choose":
            return self.choose(*node[1:])
        if op == "lasting":
            return self.lasting(*node[1:])
        if op in ("add", "subtract") and node[3]:
            node = with_limit_placed(node, not self.at[0])
        if op == "rounding-up":
            return self.action(rounded_up(node[1]))
        self.check_turn_word(node)
        if op == "show":
            self.check_look(node)
        parts = [
            self.part(mode, part)
            for mode, part in zip(modes(ACTIONS[op], len(node) - 1), node[1:], strict=True)
        ]
        if op == "assign":
            self.check_sorts(parts[0], parts[1])
        if op == "hint" and self.declared.attributes["card", node[2]].kind != "field":
            raise Refused(
                f"tells a {node[2]}, which is not printed on the card.", "tell one of the card's fields"
            )
        if op == "announce":
            parts.append(phrases.bind("choice", "ability", ("abilities", parts[0])))
        if op == "deal":
            parts[0] = self.dealt(_to_each(parts[0], parts[1], self.at[1]))
        return (op, *parts)

    def part(self, mode: str, node: Any) -> Any:
        if mode == "c":
            return self.place(node)
        if mode == "n" and isinstance(node, tuple) and node[0] in ("min", "max") and len(node) == 2:
            return (node[0], self.part("n", node[1]))
        if mode == "n" and isinstance(node, tuple) and node[0] == "signed":
            return (node[0], self.part("n", node[1]))
        earlier = len(self.phrases.scope.binders) if self.phrases.scope else 0
        found = self.phrases.part(mode, node)
        if mode == "n" and isinstance(node, tuple) and node[0] in ("plus", "minus", "min", "max"):
            found = self.with_absent_as_0(found, earlier)
        if mode != "n" or not isinstance(found, tuple) or found[0] in ("var", "none"):
            return found
        sort = self.phrases.sort_of(found)
        return (
            self.phrases.one(found) if sort in ("card", "pile") else self.phrases.bind("value", sort, found)
        )

    def with_absent_as_0(self, number: Node, earlier: int) -> Node:
        """A sum is still worked out where one of its cards or players is not there, as it is in a term."""
        binders = self.phrases.scope.binders if self.phrases.scope else []
        if all(
            one.how == "fixed" and not holds(one.source, "it", "that", "they") for one in binders[earlier:]
        ):
            while binders[earlier:]:
                one = binders.pop()
                number = replaced(number, {one.var: one.source}.get)
        return number

    def place(self, node: Node) -> Node:
        node = self.phrases.resolved(node) if node[0] == "table-flag" else node
        attribute = self.declared.attributes.get(node[1:3])
        if attribute and attribute.kind in _UNCHANGING:
            remedy = f'declare a number or state to change, or write "... has +1 {node[2]} until end of turn"'
            raise Refused(f"changes {node[2]}, which {_UNCHANGING[attribute.kind]}.", remedy)
        return self.phrases.resolved(node)

    def check_sorts(self, place: Node, value: Any) -> None:
        wanted, given = self.phrases.sort_of(place), self.phrases.sort_of(value)
        if wanted != given and wanted != "flag" and value != ("none",):
            raise Refused(f"puts a {given} in {place[2]}, which is a {wanted}.", "use another name for it")

    def check_turn_word(self, action: Node) -> None:
        """Without the loop that it speaks of, such a step would do nothing."""
        if action == ("cut-short", 2) and "rounds" not in self.program.loops:
            remedy = (
                'put it under "Play rounds until ...:", or write "Stop repeating." or "Stop taking turns."'
            )
            raise Refused('ends the round, but no line says "Play ... rounds".', remedy)
        if action == ("cut-short", 1) and "turns" in self.loops and self.innermost == "as":
            remedy = 'to leave out the rest for one player, put those steps under "Otherwise:"'
            raise Refused("could end what this player is doing, or the whole turn.", remedy, "two-readings")
        is_late = action[0] == "reverse" and self.in_play and "you" in self.phrases.frame.known
        if (action[0] in ("skip", "extra-turn", "next-up") or is_late) and "turns" not in self.program.loops:
            remedy = 'put it under "Take turns until ...:", or say who is first with "Turns start with ..."'
            raise Refused('changes whose turn it is, but no line says "Take turns".', remedy)

    def check_stop(self, loop: str | None = None) -> None:
        remedy = 'write "Stop repeating.", "Stop taking turns.", "End your turn." or "End the round."'
        if loop is None and self.in_play:
            raise Refused("does not say what stops.", remedy, "two-readings")
        inside = [each for each in self.loops if each != "repeat" or loop == "repeat"]
        if loop and inside[-1:] != [loop]:
            heading = "Repeat ...:" if loop == "repeat" else "Take turns ...:"
            raise Refused(f'is not directly inside a "{heading}" block.', remedy)

    def check_look(self, node: Node) -> None:
        blind = any(
            self.declared.piles[each[1]].sight == "others"
            for each in walk(node[1])
            if each[0] == "pile" and each[1] in self.declared.piles
        )
        tested = [
            each[2] for each in walk(node[1][4:]) if each[:2] == ("read", "card") and each[3] == ("each",)
        ]
        if blind and tested:
            remedy = (
                f'to tell only that, write "... learns the {tested[0]} of every card in their hand whose ..."'
            )
            raise Refused(f"would show the whole of each card, and not just its {tested[0]}.", remedy)

    def dealt(self, cards: Node) -> Node:
        if cards[0] != "phrase":
            return cards
        if cards[3] and cards[3][0] != "just" and cards[3][1:2] != cards[3][2:]:
            raise Refused(
                "does not say just how many to deal.", 'choose a number, then deal "that many cards"'
            )
        if cards[2] == "a":
            cards = (*cards[:3], ("just", self.phrases.part("e", cards[3][1]) if cards[3] else 1), *cards[4:])
        if any(each[0] in ("in", "among") for each in cards[4:]):
            return cards
        return (*cards[:4], ("in", self.phrases.resolved(("usual-pile", "draw", ("actor",)))), *cards[4:])

    def call_or_move(self, call: Node, pile: Node, facing: int | None) -> Node:
        """ "Play a card to the trick" is the file's own "play", whose rules must not be got round."""
        verb, filled = self.declared.verbs[call[1]], self.pile_changes.of((call,))[0]
        if (
            facing != 1
            and self.pile_changes.piles(pile) <= filled
            and len(filled) == 1
            and not holds(pile, "phrase")
        ):
            return call
        if verb.supplied:
            return ("move", call[2], pile, facing, 0)
        remedy = 'leave out where it goes, to use that verb; or write "Move ...", to do without it'
        raise Refused(
            f'says where or how the card goes, which "To {verb.title}" settles.', remedy, "two-readings"
        )

    def call(self, node: Node) -> Node:
        verb = self.declared.verbs[node[1]]
        if stems(verb.words[0]) in _NEEDING_A_PLACE and self.program.open_zones:
            self.check_place(node[2:3])
        guards = tuple(at for at in self.pile_changes.bodies[node[1]] if at[3][0] == "only")
        if (guards and holds(node[2:], "one-set")) or (
            holds(guards, "top-card") and holds(node[2:], "alike")
        ):
            remedy = 'test the whole set first, with "If ...", and then write "Move ..."'
            raise Refused(
                f'gives a set to "{verb.title}", which tests one card at a time.', remedy, "two-readings"
            )
        if None in node[2:]:
            raise Refused(f'leaves out part of "{verb.title}".', "give all of it")
        if not self.phrases.frame.subject and "you" not in self.phrases.frame.known:
            self.called_by_caller(node[1])
        parts = (
            self.part("n" if slot.sort == "number" else "1", part)
            for slot, part in zip(verb.slots, node[2:], strict=True)
        )
        return ("call", node[1], *parts)

    def check_place(self, cards: Node) -> None:
        """In "discard your highest card", it could be in your hand or in play."""
        for each in cards:
            filters = each[4:] if isinstance(each, tuple) and each[:2] == ("phrase", "card") else ()
            placed = any(one[0] in ("in", "among", "in-play") or one[2:] == ("in-play",) for one in filters)
            if self.declared.usual_pile("hand") and holds(filters[:1], "owned") and not placed:
                raise Refused(
                    "does not say whether the card is in a hand or in play.",
                    'add "in your hand" or "in play"',
                    "two-readings",
                )

    def choose(self, choice: Node, place: Node | None) -> Node:
        phrases = self.phrases
        if choice[0] == "rolled":
            chosen = phrases.bind("value", "number", ("roll", choice[1]))
        elif choice[0] == "values":
            sort = self.declared.attributes["card", choice[1]].sort
            barred = (phrases.part("e", each) for each in choice[3:])
            chosen = phrases.bind(
                "choice", sort, ("values", choice[1], phrases.part("m", choice[2]), *barred)
            )
        elif choice[0] in ("numbers", "listed"):
            source = (choice[0], *map(phrases.value, choice[1:]))
            chosen = phrases.bind(
                "choice", "word" if phrases.sort_of(source[1]) == "word" else "number", source
            )
        else:
            chosen = phrases.part("1", choice)
        if phrases.sort_of(chosen) != "card" and re.search(r"(?i)\bsecret", self.at[1]) and not self.at_once:
            remedy = 'keep a secret as a card, or have all choose "at the same time"'
            raise Refused("hides a choice, but every player sees every number and word.", remedy)
        if place is None:
            return ("chosen", chosen, None)
        self.check_sorts(target := self.place(place), chosen)
        return ("chosen", chosen, target)
