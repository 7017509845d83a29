"""A parsed file and its cards' sentences, to a checked program."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from cardforge.model import limits
from cardforge.rules.check import usage
from cardforge.rules.check.abilities import Abilities
from cardforge.rules.check.combinations import Combinations
from cardforge.rules.check.frames import Frame
from cardforge.rules.check.passages.line_pairs import joined
from cardforge.rules.check.program import Program, Routine
from cardforge.rules.check.steps import Steps
from cardforge.rules.check.verb_facts import VerbFacts
from cardforge.rules.designs import Printed
from cardforge.rules.nodes import Node, replaced, walk
from cardforge.rules.problems import Problem, Refused
from cardforge.rules.syntax.errors.examples import examples
from cardforge.rules.syntax.errors.explaining import by_likeness
from cardforge.rules.syntax.implied import name_choices
from cardforge.rules.syntax.parse import BROKEN, Parsed
from cardforge.rules.syntax.words import stems

_MOST_TRIES = 40
_ABOUT = {
    "card": {"it", "card"},
    "player": {"you", "player"},
    "pile": {"pile"},
    "team": {"team"},
    "shared": set(),
}


def check(parsed: Parsed, sentences: Iterable[Printed], advising: bool) -> Program:
    """`sentences` are the deck's abilities."""
    return _Checker(parsed, advising).run(list(dict.fromkeys(sentences)))


class _Checker:
    def __init__(self, parsed: Parsed, advising: bool) -> None:
        self.parsed, self.declared, self.advising = parsed, parsed.declared, advising
        self.program = Program(parsed.declared, list(parsed.problems), spellings=parsed.spellings)
        self.bodies = [tuple(body) for body in parsed.verbs]
        self.steps = Steps(self.program, self.bodies)
        self.phrases = self.steps.phrases
        #: The verbs that need a player, and those that each calls on its own caller's behalf.
        self.needing: set[int] = set()
        self.passing: dict[int, set[int]] = {}
        #: Whether each example would play.
        self.tried: dict[Printed, bool] = {}

    def run(self, sentences: list[Printed]) -> Program:
        parsed, program = self.parsed, self.program
        parsed.play = joined(parsed.play)
        if len(self.bodies) != len(self.declared.verbs):
            return program
        self.facts = VerbFacts(parsed)
        program.turn = self.facts.turn if self.facts.turns_are_calls else None
        on_cards = self.read_abilities(sentences)
        rest = (tuple(parsed.play), tuple(parsed.always), tuple(map(tuple, on_cards.values())))
        everything = (*rest, tuple(self.bodies), tuple(node for _, node in parsed.definitions))
        program.floored = usage.floored_numbers(everything, self.declared)
        program.paid_in = usage.paid_into(everything, self.declared)
        self.steps.laid_out = usage.laid_out_piles(everything, self.declared)
        program.loops = frozenset(node[1][0] for node in walk(everything) if node[0] == "block")
        # A heading that was refused may have been either.
        program.loops |= {"rounds", "turns"} if BROKEN[0] in program.loops else set()
        program.last_lines = self.facts.last_lines()
        program.goal = usage.deciding_number((rest[0], tuple(self.bodies)))
        if self.declared.contest == "rivals" and (
            self.declared.players.stop == 2 or usage.everyone_wins(everything)
        ):
            self.declared.contest = "together"
        foreign = usage.foreign_verbs(self.bodies, rest, self.declared)
        self.abilities = Abilities(self.steps, self.facts, foreign)
        for what, at in sorted(parsed.definitions, key=lambda each: each[0][0] not in ("abilities", "set")):
            self.define(what, at)
        program.verbs = [self.verb(number) for number in range(len(self.bodies))]
        self.check_play()
        for at in parsed.always:
            self.steps.attempt(at, lambda nodes: program.always.extend(self.abilities.abilities(nodes, None)))
        for printed, nodes in on_cards.items():
            self.print_ability(printed, nodes)
        for printed, problem in program.unplayed.items() if self.advising else ():
            program.unplayed[printed] = problem if problem.help else self.with_example(printed, problem)
        self.check_size()
        if idle := usage.idle_score(everything, self.declared):
            remedy = 'write "points" wherever they are meant, as in "Gain 2 points."'
            program.problems.append(
                Refused("uses the score, which is not the points that this game counts.", remedy).at(
                    *idle[1:3]
                )
            )
        program.problems = sorted(dict.fromkeys(program.problems), key=lambda problem: problem.line)
        return program

    def read_abilities(self, sentences: Iterable[Printed]) -> dict[Printed, list[Node]]:
        read = {}
        for printed in sentences:
            try:
                texts = printed.meanings or [printed.text]
                read[printed] = [node for text in texts for node in self.read_ability(text, printed)]
            except Refused as refused:
                self.refuse(printed, refused)
        return read

    def read_ability(self, text: str, printed: Printed) -> list[Node]:
        if len(text) > (most := 2 * limits.SENTENCE_CHARACTERS):
            raise Refused(f"passes the limit of {most} characters in an ability.", "shorten it", "limit")
        name_choices(text, self.parsed.reader, 0)
        self.parsed.abilities.reader.explainer.advising = self.advising
        return self.parsed.abilities.read(text, bool(self.facts.played_into(printed)), on_a_card=True)

    def refuse(self, printed: Printed, refused: Refused) -> None:
        meant = f'means "{" ".join(printed.meanings)}" by the glossary, and that ' * bool(printed.meanings)
        self.program.unplayed[printed] = Refused(meant + refused.why, refused.help, refused.code).at(
            0, printed.text
        )

    def print_ability(self, printed: Printed, nodes: list[Node]) -> None:
        try:
            with self.trying():
                if not nodes:
                    raise Refused("has no words.", "remove it")
                self.steps.at = (0, printed.text)
                self.program.printed[printed] = self.abilities.abilities(nodes, printed)
        except Refused as refused:
            self.refuse(printed, refused)

    @contextmanager
    def trying(self, keep: bool = True) -> Iterator[None]:
        """What the block adds to the program is taken out again if it fails, or is not to be kept."""
        program, attributes = self.program, dict(self.declared.attributes)
        known, done = len(program.abilities), False
        try:
            yield
            done = True
        finally:
            if not (done and keep):
                del program.abilities[known:]
                program.always[:] = [number for number in program.always if number < known]
                self.declared.attributes = attributes

    def with_example(self, printed: Printed, problem: Problem) -> Problem:
        """For an ability with no other remedy: the most like it that would play on its card."""
        wanted = stems(" ".join(printed.meanings) or printed.text[: limits.SENTENCE_CHARACTERS])
        offered = by_likeness(wanted, examples(self.declared, on_cards=True))[:_MOST_TRIES]
        found = next((each for each in offered if self.plays(printed._replace(text=each, meanings=()))), None)
        remedy = f'the nearest that would play is "{found}"' if found else "see: cardforge abilities"
        return replace(problem, help=remedy)

    def plays(self, printed: Printed) -> bool:
        if printed not in self.tried:
            self.tried[printed] = False
            with suppress(Refused), self.trying(keep=False):
                self.abilities.abilities(self.read_ability(printed.text, printed), printed)
                self.tried[printed] = True
        return self.tried[printed]

    def verb(self, number: int) -> Routine:
        verb, statements = self.declared.verbs[number], self.bodies[number]
        unnamed = {slot.sort for slot in verb.slots if not slot.name}
        frame = Frame({*unnamed, *["it"] * ("card" in unnamed)}, partial(self.needing.add, number))
        self.steps.called_by_caller = self.passing.setdefault(number, set()).add
        guards: list[Any] = [
            ("member", ("argument", at, "pile"), ("phrase", "pile", "all", None, ("own", slot.pile, None)))
            for at, slot in enumerate(verb.slots)
            if slot.pile
        ]
        preferences = []
        frame.slots = frozenset(unnamed)
        with self.phrases.framed(frame):
            guards += [
                self.phrases.value(
                    ("member", ("argument", at, "card"), ("phrase", "card", "all", None, *slot.filters))
                )
                for at, slot in enumerate(verb.slots)
                if slot.filters
            ]
            while statements and statements[0][3][0] in ("only", "prefer", *BROKEN):
                at, statements = statements[0], statements[1:]
                if at[3] == BROKEN:
                    self.steps.block([at])
                    continue
                checked = self.steps.attempt(at, lambda node: tuple(map(self.phrases.value, node[1:])))
                if at[3][0] == "only":
                    guards.append(checked[0])
                else:
                    preferences.append(checked)
            return Routine(tuple(guards), tuple(preferences), self.steps.block(statements))

    def check_play(self) -> None:
        needing = usage.reaching(self.needing, self.passing)

        def called(verb: int) -> None:
            if verb in needing:
                self.phrases.resolved(("you",))

        self.steps.called_by_caller = called
        with self.phrases.framed(Frame({"you"} if self.declared.players.stop == 2 else set())):
            self.steps.in_play = True
            self.program.play = self.steps.block(self.parsed.play)
            self.steps.in_play = False

    def check_size(self) -> None:
        declared, problems = self.declared, self.program.problems
        if (verb := usage.deepest_call(self.bodies, limits.NESTING)) is not None:
            message = f"Calls under this verb pass the limit of {limits.NESTING} deep."
            problems.append(
                Problem("limit", message, "join some of the verbs", declared.verbs[verb].line.number)
            )
        piles = sum(declared.players[-1] if kind.owned else kind.count for kind in declared.piles.values())
        if piles > limits.PILES:
            message = f"This game has {piles:,} piles, which passes the limit of {limits.PILES}."
            problems.append(
                Problem("limit", message, "declare fewer", max(kind.line for kind in declared.piles.values()))
            )
        if declared.teams and not any(players % declared.teams == 0 for players in declared.players):
            problems.append(
                Problem(
                    "bad-rule",
                    "The players cannot form equal teams.",
                    "change the number of players or of teams",
                    1,
                )
            )

    def define(self, what: tuple[str, ...], at: Node) -> None:
        known = _ABOUT[what[1] if what[0] == "term" else "player" if what[0] == "advice" else "shared"]
        if what[0] == "relation":
            relation = self.declared.relations[what[1]]
            known = {*_ABOUT[relation.first], *["you"] * (relation.first == "card"), relation.second}
            at = replaced(at, {("phrase", "card", "the", None, ("other",)): ("that",)}.get)
        self.phrases.whole_deck = what[0] == "require"
        with self.phrases.framed(Frame(set(known), in_term=what[0] == "term")):
            checked = self.steps.attempt(at, partial(self.definition, what))
        self.phrases.whole_deck = False
        self.program.definitions.setdefault(what, []).append((at[1], checked))
        if what[0] == "term" and any(
            each[:3] == ("read", *what[1:]) and each[3] in (None, ("it",), ("you",), ("they",))
            for each in walk(checked)
        ):
            remedy = "work it out from other numbers, or give it another name"
            self.program.problems.append(Refused("is defined by itself.", remedy).at(at[1], at[2]))

    def definition(self, what: tuple[str, ...], node: Node) -> Any:
        phrases = self.phrases
        if what[0] == "abilities":
            names = [
                each[1]
                for each in walk(node)
                if each[0] in ("own", "pile", "the-piles") and isinstance(each[1], str)
            ]
            self.program.zones |= {pile for name in names for pile in self.declared.groups.get(name, (name,))}
            return node
        if what[0] == "set":
            return tuple(map(self.likeness, node))
        if not isinstance(node, tuple):
            return node
        if node[0] in ("and", "or") and node[1][0] == "at":
            return (node[0], *(self.steps.attempt(each, phrases.value) for each in node[1:]))
        if node[0] == "cases":
            cases = [self.steps.attempt(each, self.case) for each in node[1:]]
            if any(case != BROKEN and case[0] is None for case in cases[:-1]):
                raise Refused('has "Otherwise" before its last line.', "move that line to the end")
            return ("cases", *cases)
        if node[0] == "combination":
            return Combinations(self.steps, self.abilities).definition(*node[1:])
        return phrases.value(node)

    def likeness(self, node: Node) -> Node:
        """What a set's cards have in common, or else what each of them is."""
        if node[0] not in ("same", "different", "consecutive", "where"):
            raise Refused("has a word that does not suit a set.", 'write it like "3 Hearts of the same rank"')
        return self.phrases.filter("card", node) if node[0] == "where" else node

    def case(self, node: Node) -> Node:
        one = self.phrases.sort_of(node[1]) in ("card", "player")
        return self.phrases.value(node[0]), self.phrases.part("f" if one else "n", node[1])
