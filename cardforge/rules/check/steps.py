"""Checks lines and blocks, and follows what "you", "it" and "they" can mean from one to the next."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from cardforge.rules.check.actions import Actions
from cardforge.rules.check.idioms.single_steps import single_steps
from cardforge.rules.check.passages.clauses import check_clauses, with_exit_last, with_shuffled_cards
from cardforge.rules.check.passages.each_player import (
    check_beside_its_subject,
    first_of_others,
    from_each,
    is_done_at_once,
    is_one_change_for_all,
    is_shared_by_all,
    one_to_each,
)
from cardforge.rules.check.passages.found import for_all_found, with_cards_found, with_piles_found
from cardforge.rules.check.passages.line_pairs import check_reached, joined, with_the_rest_left
from cardforge.rules.check.program import Step, steps_in
from cardforge.rules.nodes import ANEW, EVERYONE, Node, holds, replaced, walk
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.parse import BROKEN

_MENTIONS = {"card", "cards", "player", "pile", "number", "word", "team"}
#: What the lines under each heading can speak of.
_GIVEN = {
    "turns": {"you"},
    "as": {"you", "player"},
    "for-player": {"player"},
    "for-column": {"column"},
    "for-number": {"number"},
    "for-value": {"word"},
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


def _in_full(step: Step) -> Step:
    """A payment or a discard that a player may choose is offered only if they can make it all."""
    return (
        step._replace(action=("pay-in-full", *step.action[1:]))
        if step.action[0] == "pay"
        else _all_cards(step)
    )


def _all_cards(step: Step) -> Step:
    if step.how_many and step.how_many[0] == "just" and isinstance(most := step.how_many[1], int):
        return step._replace(how_many=("up-to", most, most))
    return step


def _opening_with(lines: tuple[Node, ...], change: Callable[[Step], Step]) -> tuple[Node, ...]:
    """The lines, with their first step changed if they begin with one."""
    first = next(steps_in(lines[0])) if lines[0][3][0] == "steps" else None
    return (replaced(lines[0], lambda node: change(first) if first and node is first else None), *lines[1:])


class Steps(Actions):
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
        for statement in joined(statements):
            before = checked[-1][3] if checked else ("start",)
            line, text = statement[1:3] if statement[0] == "at" else (0, "")
            checked.append(
                ("at", line, text, self.attempt(statement, partial(self.statement, before=before)))
            )
            if checked[1:] and checked[-1][3][0] == "block" and holds(checked[-1][3][1], "done"):
                checked[-2:-1] = _opening_with((checked[-2],), _in_full)
            if line:
                self.program.steps.setdefault(line, text)
        return tuple(checked)

    def statement(self, node: Node, before: Node) -> Node:
        if node[0] in ("only", "prefer"):
            raise Refused(
                "belongs at the top of a verb, before all its steps.",
                'move it there, and begin it "If ...," where it holds only sometimes',
            )
        if rest := with_the_rest_left(node, before):
            return self.line(rest[1:])
        check_reached(before, self.declared.contest == "house")
        if node[0] == "tie-break":
            remedy = 'put it just under a line such as "The player with the highest score wins."'
            raise Refused("breaks a tie, but the line above it picks no player by a number.", remedy)
        self.referents.check_two_players(node[1] if node[0] == "block" else node)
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
            piles := from_each(tuple(step[3] for step in node[1:] if step[0] == "step"))
        ):
            if node[2:] or node[1][1] not in (None, ("you",)):
                raise Refused(
                    "does not say whether it is one card in all, or one from each.",
                    'write it as a step of its own, or write "any"',
                    "two-readings",
                )
            return self.headed(("for-each", piles), (replaced(node, {piles: ("that-pile",)}.get),))
        if node[0] == "steps" and not node[2:] and (players := one_to_each(node[1])):
            return self.headed(("for-player", players), (replaced(node, {players: ("they",)}.get),))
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

    def meant(self, header: Node, body: tuple[Node, ...]) -> tuple[Node, tuple[Node, ...]]:
        """The block in its plain form."""
        frame = self.phrases.frame
        if header[0] == "as-until":
            raise _ONCE_ROUND_OR_MORE
        if header[0] == "labels" and header[1] not in (None, ("you",)):
            is_anothers = header[1] != EVERYONE and frame.has_you
            if is_anothers and holds(body, "you", "opponent", "rival"):
                remedy = (
                    'name the chooser on a line of its own, with "Choose one:" under it, and "you" is them'
                )
                raise Refused('has "you" or "opponent" in another player\'s choices.', remedy, "two-readings")
            return ("as", header[1], None), (("block", ("labels", None), body),)
        if header[0] == "for-each" and self.phrases.sort_of(header[1]) == "player":
            return ("for-player", header[1]) if self.keeps_you(header[1], body) else (
                "as",
                header[1],
                None,
            ), body
        if header == ("together",) and not body[1:] and body[0][:2] == ("block", header):
            return self.meant(*body[0][1:])
        if header[0] == "if":
            body = with_piles_found(header[1], body, "pile" in frame.slots)
            return header, body if "it" in frame.known else with_cards_found(header[1], body)
        if header[0] == "up-to-times" and not header[2] and not holds(body, "stop-loop"):
            self.phrases.resolved(("you",))
            return ("often", header[1]), body
        if header[0] in ("while", "up-to-times"):
            return (header[0], *(self.pile_changes.reaching(each, body) for each in header[1:])), body
        if header[0] in ("turns", "rounds") and holds(header[2], "exactly") and not holds(header[2], "count"):
            return (*header[:2], self.pile_changes.reaching(header[2], body), *header[3:]), body
        return header, body

    @contextmanager
    def within(self, header: Node, given: set[str]) -> Iterator[None]:
        """For checking a block's lines, to which its heading has `given` things of these sorts."""
        frame, problems = self.phrases.frame, self.program.problems
        outer, slots, earlier = (self.loops, self.innermost), frame.slots, len(problems)
        self.at_once = header[0] == "together"
        self.loops = [*self.loops, *filter(None, [_LOOPS.get(header[0])])]
        if header[0] == "turns" or (header[0] == "as" and header[1][0] == "phrase"):
            self.innermost = header[0]
        frame.they_is_you = header[0] == "as" or (frame.they_is_you and "player" not in given)
        frame.slots |= given & {"pile", "number"}
        try:
            yield
        finally:
            (self.loops, self.innermost), frame.slots, self.at_once = outer, slots, False
        frame.they_is_you &= header[0] != "as"
        if "pile" not in slots:
            frame.unclear.pop("latest pile", None)
        if header == BROKEN:
            # What its pronouns mean depends on what the heading would have been.
            problems[earlier:] = [each for each in problems[earlier:] if each.code != "two-readings"]

    def headed(self, header: Node, body: tuple[Node, ...]) -> Node:
        frame, (header, body) = self.phrases.frame, self.meant(header, body)
        header, condition = self.conditional(header, body)
        inner = _GIVEN.get(header[0], set())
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
        with self.within(header, inner), self.referents.under(condition), self.referents.branch():
            labelled = body and body[0][-1][0] == "label"
            inside = self.labels(body) if labelled else self.block(body)
        frame.known = frame.known - added | later
        if checked in (("if-can",), ("otherwise", ("if-can",))):
            inside = _opening_with(inside, _in_full)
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
        if not self.phrases.frame.has_you:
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
            return (*at[:3], ("label", words, checked, _opening_with(self.block(body), _all_cards)))

    def line(self, steps: Iterable[Node], start: Node | None = None) -> Node:
        phrases, frame = self.phrases, self.phrases.frame
        groups: list[tuple[Node | None, Node | None, list[Node]]] = []
        since = len(frame.mentioned)
        try:
            for node, is_partial in self.parts_of(steps):
                times, (_, subject, may, action, until) = node[1:] if node[0] == "repeated" else (None, node)
                if subject == ("nobody",) and action[0] == "assign" and action[2] == 1:
                    subject, action = EVERYONE, (*action[:2], 0)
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
                if is_shared_by_all(until, subject):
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
        check_beside_its_subject(subject, action, self.at[1])
        subject = self.referents.other_than_named(subject, action)
        found: Node = self.phrases.part("m", subject)
        if found[0] == "phrase" and found[2] in ("a", "any") and not holds(found, "random"):
            self.phrases.resolved(("you",))
        return found
