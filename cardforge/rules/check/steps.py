"""Checks statements: finds each step's choices, and follows what "you", "it" and "they" can mean."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from cardforge.rules.check.frames import Scope
from cardforge.rules.check.idioms.single_steps import single_steps
from cardforge.rules.check.phrases import Phrases
from cardforge.rules.check.program import Binder, Program, Step
from cardforge.rules.check.referents import Referents
from cardforge.rules.check.sentence_sense import (
    check_clauses,
    check_reached,
    first_of_others,
    for_all_found,
    is_done_at_once,
    is_one_change_for_all,
    with_cards_found,
    with_exit_last,
    with_limit_placed,
    with_piles_found,
    with_shuffled_cards,
    with_tie_breaks,
)
from cardforge.rules.check.signatures import ACTIONS, modes
from cardforge.rules.check.usage import PileChanges, moving_verbs
from cardforge.rules.nodes import ANEW, Node, holds, replaced, walk
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.parse import BROKEN
from cardforge.rules.syntax.words import stems

_MENTIONS = {"card", "cards", "player", "pile", "number", "word", "team"}
_NEED_AN_ACTOR = ("announce", "extra-turn", "next-up", "leave", "win", "lose", "reorder")
_OF_NUMBERS = ("add", "subtract", "spend", "pay")
#: Verbs whose card comes from your hand, unless another place is given.
_FROM_THE_HAND = frozenset(stems("play discard give cast pass reveal show move put place lay"))
_NEEDING_A_PLACE = (stems("discard"), stems("play"))
_UNCHANGING = {
    "term": "is worked out under Terms",
    "field": "is printed on the card",
    "option": "is an option",
}
_LEADS = ("if", "if-can", "otherwise", "broken")
_LOOPS = {"turns": "turns", "rounds": "rounds"} | dict.fromkeys(
    (
        "while",
        "repeat",
        "often",
        "up-to-times",
        "for-each",
        "for-player",
        "for-column",
        "for-number",
        "for-value",
        "broken",
    ),
    "repeat",
)


_ONCE_ROUND_OR_MORE = Refused(
    "does not say whether play goes round the players once, or again and again.",
    'write "Take turns until ...:" to go on, or "Each player:" with "Unless ...:" under it to go round once',
    "two-readings",
)


def _is_shared_by_all(until: Node | None, subject: Node | None) -> bool:
    """In "each player draws until the deck is empty", the first would draw it all."""
    if not until or until[0] == "compare" or not subject or subject[:3] != ("phrase", "player", "all"):
        return False
    return not holds(subject, "most", "roll-off") and not holds(until, "they", "their", "actor", "that", "it")


def _in_full(step: Step) -> Step:
    """A payment that a player may choose is offered only if they can make it all."""
    return step._replace(action=("pay-in-full", *step.action[1:])) if step.action[0] == "pay" else step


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


def _places_of_one_card(node: Node) -> Node:
    if node[:3] == ("phrase", "card", "a"):
        return node[4:]
    cards = node[1] if node[0] in ("first", "last") else node if node[:3] == ("phrase", "card", "the") else ()
    return tuple(each for each in cards[4:] if each[2:] == ("the",))


def _from_each(step: Node) -> Node | None:
    """The piles of "take a card from each opponent's hand", which is one card from each."""
    for node in walk(step):
        for place in _places_of_one_card(node):
            every = (
                each for each in walk(place) if each[0] == "phrase" and each[1] != "card" and each[2] == "all"
            )
            if place[0] == "in" and any(not holds(each, "among", "most", "roll-off") for each in every):
                return tuple(place[1])
    return None


def _to_each(cards: Node, piles: Node, sentence: str) -> Node:
    """ "Deal the top card to each player" is one for each."""
    if piles[:3] != ("phrase", "pile", "all") or not re.search(r"(?i)\b(?:each|every)", sentence):
        return cards
    if cards[0] == "top-card":
        return ("phrase", "card", "a", None, ("in", cards[1]))
    if cards[0] == "phrase" and cards[4:] and cards[-1][0] == "top":
        return ("phrase", "card", "all", ("just", cards[-1][1]), *cards[4:-1])
    return cards


def _check_beside_its_subject(subject: Node, action: Node, sentence: str) -> None:
    """Some words mean one thing in a command, and another once a step says who does it."""
    later = re.search(
        r"(?i)\b(?:each|every|everyone|all)\b[^,]* (?:that|the chosen) (?:player|opponent)\b", sentence
    )
    if later and subject[:3] == ("phrase", "player", "all") and holds(action, "they"):
        remedy = 'name that player first, as in "... becomes the victim", and write "the victim"'
        raise Refused(
            'has "that player" after "each", where it would be each of them.', remedy, "two-readings"
        )
    others = (
        action[0] == "subtract"
        and action[2][:2] == ("read", "player")
        and action[2][3][0] not in ("their", "actor", "they")
    )
    if others and re.search(r"(?i)\btakes?\b", sentence):
        name = action[2][2]
        remedy = f'write "takes 2 {name} from you" if they gain it, or "subtracts" if it is only lost'
        raise Refused(f"does not say whether the taker gains the {name}.", remedy, "two-readings")


class Steps:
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
        #: The kinds of block that the rules have anywhere.
        self.has_loops: set[str] = set()
        #: Whichever of "as" and "turns" opened last.
        self.innermost = ""
        #: The face-down piles from which any card may be picked.
        self.laid_out: set[str] = set()

    def attempt(self, at: Node, check: Callable[[Any], Any]) -> Any:
        """On a card, an error refuses the whole ability. In the file, it is noted and checking goes on."""
        if at[0] != "at":
            return check(at)
        outer, self.at = self.at, (at[1] or self.at[0], at[2] if at[1] else self.at[1])
        try:
            if at[3] != BROKEN:
                return check(at[3])
        except Refused as refused:
            self.program.problems.append(refused.at(*self.at))
        finally:
            self.at = outer
        self.phrases.frame.mention(_MENTIONS)
        return BROKEN

    def block(self, statements: Iterable[Node]) -> tuple[Node, ...]:
        checked: list[Node] = []
        for statement in with_tie_breaks(statements):
            before = checked[-1][3] if checked else ("start",)
            line, text = statement[1:3] if statement[0] == "at" else (0, "")
            checked.append(
                ("at", line, text, self.attempt(statement, partial(self.statement, before=before)))
            )
            if line:
                self.program.steps.setdefault(line, text)
        return tuple(checked)

    def statement(self, node: Node, before: Node) -> Node:
        if node[0] in ("only", "prefer"):
            raise Refused(
                "belongs at the top of a verb, before its steps, and under no other line.",
                'move it there, and begin it "If ...," where it holds only sometimes',
            )
        check_reached(before, self.declared.contest == "house")
        if node[0] == "tie-break":
            remedy = 'put it just under a line such as "The player with the highest score wins."'
            raise Refused("breaks a tie, but the line above it picks no player by a number.", remedy)
        if node[0] == "starting":
            return self.line(node[2:], node[1])
        if node[0] == "either-step":
            if node[2][0] != "step" or node[1][0] != "step" or node[2][1] or node[2][2]:
                raise Refused(
                    'joins two players\' steps with "or".', 'write "Choose one:" with the steps under it'
                )
            if any(each[0] == "phrase" and each[3] not in (None, ("just", 1)) for each in walk(node[1:3])):
                return self.as_labels(*node[1:])
            return self.line([(*node[1][:3], ("either", (node[1][3], node[3]), (node[2][3], node[4])), None)])
        if node[0] == "steps" and (
            piles := _from_each(tuple(step[3] for step in node[1:] if step[0] == "step"))
        ):
            if node[2:] or node[1][1] not in (None, ("you",)):
                raise Refused(
                    "does not say whether it is one card in all, or one from each.",
                    'write it as a step of its own, or write "any"',
                    "two-readings",
                )
            return self.headed(("for-each", piles), (replaced(node, {piles: ("that-pile",)}.get),))
        if node[0] == "steps" and not self.at_once and is_done_at_once(node[1:], self.at[1]):
            return self.headed(("together",), (node,))
        if node[0] == "steps":
            node = ("steps", *with_exit_last(with_shuffled_cards(node[1:])))
            check_clauses(node[1:], self.at[1], self.innermost == "as", self.at_once)
            with self.referents.with_subjects(node[1:]):
                return self.line(node[1:])
        if node[1][0] == "otherwise" and before != BROKEN and not self.can_be_otherwise(before):
            raise Refused('has "Otherwise" with no "If" just above it.', 'line it up with its "If"')
        with self.referents.after_branches(node[1][0] == "otherwise" and before[0] == "block"):
            return self.headed(node[1], node[2])

    def as_labels(self, one: Node, other: Node, *words: str) -> Node:
        """In "gain 1 coin or discard 2 cards", the way is chosen once, and then the cards."""
        subject = one[1] if one[1] != ("you",) else None
        if one[2] or (subject and holds((one[3], other[3]), "you")):
            raise Refused(
                'has several cards on a side of "or".', 'write "Choose one:" with the steps under it'
            )
        ways = (
            ("label", (said, None), (("steps", ("step", None, 0, *step[3:])),))
            for step, said in zip((one, other), words, strict=True)
        )
        return self.headed(("labels", subject), tuple(("at", *self.at, way) for way in ways))

    def can_be_otherwise(self, before: Node) -> bool:
        if before[0] == "steps":
            return any(item[0] for group in before[1] for item in group[2])
        return before[0] == "block" and before[1][0] in _LEADS and before[1] != ("otherwise", None)

    def headed(self, header: Node, body: tuple[Node, ...]) -> Node:
        if header[0] == "as-until":
            raise _ONCE_ROUND_OR_MORE
        frame = self.phrases.frame
        inner = {
            "turns": {"you"},
            "as": {"you", "player"},
            "for-player": {"player"},
            "for-column": {"column"},
            "for-number": {"number"},
            "for-value": {"word"},
        }.get(header[0], set())
        if header[0] == "labels" and header[1] not in (None, ("you",)):
            return self.headed(("as", header[1], None), (("block", ("labels", None), body),))
        if header[0] == "for-each" and self.phrases.sort_of(header[1]) == "player":
            if self.keeps_you(header[1], body):
                return self.headed(("for-player", header[1]), body)
            return self.headed(("as", header[1], None), body)
        if header == ("together",) and not body[1:] and body[0][:2] == ("block", header):
            return self.headed(*body[0][1:])
        if header[0] == "if" and (piles := with_piles_found(header[1], body)):
            return self.headed(("for-each", piles), body)
        if header[0] == "if" and "it" not in frame.known:
            body = with_cards_found(header[1], body)
        header, condition = self.conditional(header, body)
        if header[0] == "up-to-times" and not header[2] and not holds(body, "stop-loop"):
            self.phrases.resolved(("you",))
            header = ("often", header[1])
        if header[0] in ("while", "up-to-times"):
            header = (header[0], *(self.pile_changes.reaching(each, body) for each in header[1:]))
        if header[0] == "for-each":
            sort = self.phrases.sort_of(header[1])
            inner = {sort, *["it"] * (sort == "card"), *["each team"] * (sort == "team")}
        if header == BROKEN:
            inner = {"you", "it", "column", *_MENTIONS}
        added, earlier = inner - frame.known, set(frame.known)
        checked = self.attempt(("at", *self.at, header), self.header) if self.at[0] else self.header(header)
        # Whoever ends a loop of rounds or turns is not known until it has ended.
        later = frame.known - earlier if header[0] in ("rounds", "turns") else set()
        frame.known = frame.known - later | added
        given = inner | {"player"} if header[0] == "turns" else inner
        frame.unclear = {sort: why for sort, why in frame.unclear.items() if sort not in given}
        if header[0] == "for-number":
            frame.mention({"number"})
            frame.counts_cards = False
        since = len(frame.mentioned)
        self.at_once = header[0] == "together"
        outer, self.loops = self.loops, [*self.loops, *filter(None, [_LOOPS.get(header[0])])]
        innermost = self.innermost
        self.innermost = (
            header[0]
            if header[0] == "turns" or (header[0] == "as" and header[1][0] == "phrase")
            else innermost
        )
        try:
            with self.referents.under(condition), self.referents.branch():
                labelled = body and body[0][-1][0] == "label"
                inside = self.labels(body) if labelled else self.block(body)
        finally:
            self.loops, self.at_once, self.innermost = outer, False, innermost
        frame.known = frame.known - added | later
        if header[0] in _LOOPS and "player" in frame.mentioned[since:]:
            self.referents.after_loop()
        if checked[0] == "as":
            self.referents.after_subject(checked[1], since)
        if header[0] in ("if-can", "often") and inside[0][3][0] == "block" and inside[0][3][1][0] != "labels":
            raise Refused("must be followed by a step that can be done or not.", "begin with a plain step")
        if header[0] == "together" and inside[0][3] != BROKEN:
            self.check_together(inside)
        if checked[0] == "rounds":
            checked = (*checked, int(bool(self.loops) or not self.in_play))
        return ("block", checked, for_all_found(checked, inside))

    def keeps_you(self, players: Node, body: Node) -> bool:
        """Under "For each opponent:", you are still you. Where it is nobody's turn, each player acts."""
        frame = self.phrases.frame
        if "you" not in frame.known and not frame.needs_caller:
            return False
        acts = holds(body, "you", "actor", "call") and not holds(body, "they", "their")
        if acts and not holds(players[4:], "rival", "other"):
            raise Refused(
                "does not say who does its steps.",
                'write "Each player:" if each does them, or "Repeat the number of players times:" if you do',
                "two-readings",
            )
        return holds(body, "they", "their") or acts

    def conditional(self, header: Node, body: tuple[Node, ...]) -> tuple[Node, Any]:
        """Also gives the condition, if it is written before the steps and so can say what "it" means."""
        if header[0] == "otherwise" and header[1]:
            inner, condition = self.conditional(header[1], body)
            return ("otherwise", inner), condition
        if header[0] == "if-after":
            self.referents.check_trailing(header[1], body[0])
            return ("if", header[1]), None
        if header[0] != "if":
            return header, header[1] if header[0] == "while" else None
        condition = self.referents.about_a_card(self.referents.about_a_player(header[1], body))
        return ("if", condition), condition

    def check_together(self, body: tuple[Node, ...]) -> None:
        groups: Node = body[0][3][1] if body[0][3][0] == "steps" and not body[1:] else ()
        if (
            len(groups) != 1
            or len(groups[0][2]) != 1
            or groups[0][2][0][1:3] != (None, None)
            or groups[0][2][0][3][1:]
        ):
            remedy = 'write one step, such as "each player moves a card from their hand to their pick"'
            raise Refused("has more than one plain step happen at the same time.", remedy)

    def header(self, header: Node) -> Node:
        phrases = self.phrases
        if header[0] == "otherwise":
            if header[1] and header[1][0] not in ("if", "if-can"):
                raise Refused(
                    'joins "Otherwise" to a loop.', 'write "Otherwise:", and indent the loop under it'
                )
            return ("otherwise", header[1] and self.header(header[1]))
        if header[0] == "labels":
            self.phrases.resolved(("you",))
            return header[:1]
        if header[0] == "turns":
            first = phrases.part("0", header[1])
            with phrases.framed(replace(phrases.frame, known=phrases.frame.known | {"you"})):
                return ("turns", first, phrases.value(header[2]))
        if header[0] in ("as", "for-each", "for-player"):
            things = phrases.part("m", header[1])
            if things[0] == "phrase" and things[2] in ("a", "any"):
                raise Refused(
                    "opens a block for a player who is not yet chosen.",
                    'choose first, then write "That player:"',
                )
            return (
                header[0],
                phrases.somewhere(things) if things[0] == "phrase" else things,
                *(phrases.part("0", each) or first_of_others(things, self.at[1]) for each in header[2:]),
            )
        return (
            header[0],
            *(phrases.part("1" if header[0] == "for-column" else "n", each) for each in header[1:]),
        )

    def labels(self, body: tuple[Node, ...]) -> tuple[Node, ...]:
        """Only one is taken, so none can speak of what another chose."""
        frame, checked = self.phrases.frame, []
        known, unclear, chose = frame.known, frame.unclear, frame.chose_player
        after_known, after_unclear = set(known), dict[str, Refused]()
        for at in body:
            frame.known, frame.unclear, frame.chose_player = set(known), dict(unclear), chose
            checked.append(self.label(at))
            after_known |= frame.known
            after_unclear |= {
                sort: why for sort, why in frame.unclear.items() if why is not unclear.get(sort)
            }
        frame.known, frame.unclear = after_known, after_unclear
        return tuple(checked)

    def label(self, at: Node) -> Node:
        if at[3][0] != "label":
            return at
        (words, condition), body = at[3][1], at[3][2]
        checked = condition and self.attempt((*at[:3], condition), self.phrases.value)
        self.program.steps.setdefault(at[1], at[2])
        with self.referents.under(condition):
            return (*at[:3], ("label", words, checked, self.block(body)))

    def line(self, steps: Iterable[Node], start: Node | None = None) -> Node:
        phrases, frame = self.phrases, self.phrases.frame
        groups: list[tuple[Node | None, Node | None, list[Node]]] = []
        since = len(frame.mentioned)
        try:
            for node, is_partial in self.parts_of(steps):
                times, (_, subject, may, action, until) = node[1:] if node[0] == "repeated" else (None, node)
                if subject == ("nobody",) and action[0] == "assign" and action[2] == 1:
                    subject, action = ("phrase", "player", "all", None), (*action[:2], 0)
                if subject or not groups:
                    frame.subject = False
                    who = self.subject(subject, action, may)
                    groups.append((who, phrases.part("0", start) or first_of_others(who, self.at[1]), []))
                    frame.subject = groups[-1][0] is not None
                    frame.mention({"player"} if frame.subject else set())
                if subject == ("nobody",):
                    action = ("assign", action[1], ("nobody",))
                if may:
                    phrases.resolved(("actor",))
                if not frame.subject:
                    action = self.referents.with_their_named(action, self.at[1])
                choices = (
                    action[1:]
                    if action[0] == "either"
                    else [(each, "") for each in action[1:]]
                    if action[0] == "either-call"
                    else [(action, "")]
                )
                checked = tuple(self.step(each)._replace(words=words) for each, words in choices)
                checked = tuple(map(_in_full, checked)) if may or checked[1:] else checked
                if _is_shared_by_all(until, subject):
                    raise _ONCE_ROUND_OR_MORE
                until = phrases.value(self.pile_changes.reaching(until, node))
                groups[-1][2].append((may, until, phrases.value(times), checked))
                if not frame.subject:
                    self.referents.after_naming(action)
                for step in checked:
                    self.referents.after_step(step)
                self.referents.after_sentence_part(action, checked[0], is_partial or bool(until or times))
        finally:
            frame.subject = False
        self.referents.after_subject(groups[-1][0], since)
        return ("steps", tuple((subject, first, tuple(items)) for subject, first, items in groups))

    def parts_of(self, steps: Iterable[Node]) -> Iterator[tuple[Node, bool]]:
        """Each step that does one thing, and whether it moves only some of the cards that were named."""
        for written in steps:
            parts = self.once_before_testing(single_steps(written))
            is_partial = sum(holds(each, "move", "call", "deal") for each in parts) > 1
            yield from ((each, is_partial) for each in parts)

    def once_before_testing(self, steps: list[Node]) -> list[Node]:
        """In "draw a card until it is a Heart", there is no such card until one is drawn."""
        step = steps[-1]
        pronouns = ("that", "chosen-card", *("it", "its") * ("it" not in self.phrases.frame.known))
        if step[0] == "step" and not step[2] and holds(step[4], *pronouns):
            return [(*step[:4], None), ("step", None, *step[2:])]
        return steps

    def subject(self, subject: Node | None, action: Node, may: int) -> Node | None:
        if subject == ("you",):
            self.phrases.resolved(subject)
        if subject == ("nobody",) and (action[0] != "assign" or action[2] != ("actor",)):
            if action[0] != "win":
                raise Refused('has "nobody" do something.', 'write "Do nothing."')
            raise Refused("says that nobody wins.", 'write "The game is a draw." or "Everyone loses."')
        if subject in (None, ANEW, ("you",), ("nobody",)) or is_one_change_for_all(
            subject, action, self.at[1]
        ):
            return None
        assert subject
        if subject[:3] == ("phrase", "player", "any") and holds(subject, "where") and not may:
            subject = (*subject[:2], "all", *subject[3:])
        _check_beside_its_subject(subject, action, self.at[1])
        self.referents.check_other(subject, action)
        found: Node = self.phrases.part("m", subject)
        if found[0] == "phrase" and found[2] in ("a", "any") and not holds(found, "random"):
            self.phrases.resolved(("you",))
        return found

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
        return (
            binder.sort != "card"
            or "you" in self.phrases.frame.known
            or self.phrases.frame.needs_caller is not None
        )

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
        if op == "game-over":
            return ("cut-short", 3) if self.program.last_lines else ("end-game",)
        if op == "skip-or-end":
            self.check_turn_word(("skip",))
            return (op, phrases.part("1", node[1]), ("cut-short", 1))
        if op == "pay-from":
            return self.action(("pay", node[1], node[3], node[2]))
        if op == "split":
            with phrases.framed(replace(phrases.frame, subject=True)):
                share = phrases.resolved(node[3])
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
            if not holds(node, "divide"):
                raise Refused("rounds where nothing is divided.", "leave that out")
            return self.action(phrases.rounding_up(node[1]))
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
        found = self.phrases.part(mode, node)
        if mode != "n" or not isinstance(found, tuple) or found[0] in ("var", "none"):
            return found
        sort = self.phrases.sort_of(found)
        return (
            self.phrases.one(found) if sort in ("card", "pile") else self.phrases.bind("value", sort, found)
        )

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
        if action == ("cut-short", 2) and "rounds" not in self.has_loops:
            remedy = (
                'put it under "Play rounds until ...:", or write "Stop repeating." or "Stop taking turns."'
            )
            raise Refused('ends the round, but no line says "Play ... rounds".', remedy)
        if action == ("cut-short", 1) and "turns" in self.loops and self.innermost == "as":
            remedy = 'to leave out the rest for one player, put those steps under "Otherwise:"'
            raise Refused("could end what this player is doing, or the whole turn.", remedy, "two-readings")
        is_late = action[0] == "reverse" and self.in_play and "you" in self.phrases.frame.known
        if (action[0] in ("skip", "extra-turn", "next-up") or is_late) and "turns" not in self.has_loops:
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
        if cards[3] and cards[3][0] != "just":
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
