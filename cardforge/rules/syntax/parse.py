"""The second pass over a rules file: every line to its meaning. One line's error hides no other's."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from cardforge.rules.nodes import Node, holds
from cardforge.rules.problems import Problem, Refused
from cardforge.rules.syntax.abilities.reader import AbilityReader
from cardforge.rules.syntax.chart import Forms
from cardforge.rules.syntax.declared import Declared
from cardforge.rules.syntax.declaring.sections import read_declarations
from cardforge.rules.syntax.grammar import forms_in
from cardforge.rules.syntax.implied import name_choices, name_sets, name_slots, namings
from cardforge.rules.syntax.lines import Line, read_lines, sentences
from cardforge.rules.syntax.participles import Participles
from cardforge.rules.syntax.sentences import SentenceReader, Unread
from cardforge.rules.syntax.supplied import supplied_opening, supplied_verbs
from cardforge.rules.syntax.vocabulary import DeckWords, deck_vocabulary, vocabulary
from cardforge.rules.syntax.words import stems

#: Stands where a sentence was refused, so that the lines after it are judged as if it were sound.
BROKEN = ("broken",)

_CONDITIONS = re.compile(
    r"(?i)(one|any|either|all|each|both) of (?:these|the following)(?: holds?| is true| are true)?"
)
_DEFERRED = {
    "require": "condition",
    "abilities": "piles",
    "turns": "player",
    "width": "number",
    "advice": "number",
    "set": "members",
}


@dataclass
class Parsed:
    """Each statement and definition is ("at", line, sentence, meaning)."""

    root: Line
    declared: Declared
    reader: SentenceReader
    problems: list[Problem]
    spellings: dict[str, str]
    play: list[Node] = field(default_factory=list)
    #: By verb, its guards and then its steps.
    verbs: list[list[Node]] = field(default_factory=list)
    definitions: list[tuple[tuple[str, ...], Node]] = field(default_factory=list)
    always: list[Node] = field(default_factory=list)

    @cached_property
    def abilities(self) -> AbilityReader:
        """Made only for a file that has wordings or meets an ability, since the idioms take time to load."""
        return AbilityReader(self.reader)


def parse(text: str, deck: DeckWords) -> Parsed:
    root, problems = read_lines(text)
    declared, undeclared = read_declarations(root)
    declared.verbs += supplied_verbs(declared)
    declared.play[:0] = [*supplied_opening(declared, text), *declared.first_values]
    reader = SentenceReader(declared, [forms_in("grammar")], Forms().add(deck_vocabulary(declared, deck)), {})
    reader.own.add(vocabulary(declared))
    values = (value for each in declared.attributes.values() for value in each.values)
    names = (*deck.values, *deck.nouns, *values, *declared.names, *declared.types)
    parsed = Parsed(root, declared, reader, problems or undeclared, {" ".join(stems(n)): n for n in names})
    if not problems:
        _Parser(parsed).run()
    return parsed


def _joining(joined: re.Match[str] | None) -> str:
    return "or" if joined and joined[1].lower() in ("one", "any", "either") else "and"


def _only_when(condition: Node, guard: Node) -> Node:
    if guard[0] == "prefer":
        return ("prefer", ("and", condition, guard[1] or 1), guard[2])
    return guard if guard == BROKEN else ("only", ("or", ("not", condition), guard[1]))


def _steps_of(text: str) -> list[str]:
    """ "Play a card if you can, otherwise draw one" is two."""
    return [
        part for each in sentences(text) for part in re.split(r"[,;] (?=otherwise\b(?! -?\d+\.?$))", each)
    ]


class _Parser:
    def __init__(self, parsed: Parsed) -> None:
        self.parsed, self.reader, self.declared = parsed, parsed.reader, parsed.declared
        self.participles = Participles(self.declared)

    def run(self) -> None:
        parsed, declared = self.parsed, self.declared
        for number, verb in enumerate(declared.verbs):
            named = self.attempt(verb.line, verb.line.text, partial(name_slots, verb, self.reader))[3]
            declared.verbs[number] = verb if named == BROKEN else named
        defining_sets = {line.number for what, line, _ in declared.deferred if what[0] == "set"}
        for line in parsed.root.all_lines():
            if not line.is_remark and line.number not in defining_sets:
                name_choices(line.bare, self.reader, line.number)
                name_sets(line, self.reader)
        for line, left, right in declared.wordings:
            self.attempt(line, line.text, partial(parsed.abilities.add_wording, left, right))
        parsed.definitions = [
            (what, self.definition(what, line, text)) for what, line, text in declared.deferred
        ]
        for what, node in parsed.definitions:
            # Its sort was only guessed from its words, so the sentences that use it may not read.
            declared.doubtful.update(stems(what[-1]) if what[0] == "term" and node[3] == BROKEN else ())
        parsed.play = self.block(declared.play)
        for number, verb in enumerate(declared.verbs):
            self.participles, declared.within = Participles(declared, verb), number
            parsed.verbs.append(self.block(verb.line.body, guards=True))
        self.participles, declared.within = Participles(self.declared), None
        parsed.always = [
            self.attempt(line, line.text, partial(self.always, line)) for line in declared.always
        ]

    def attempt(self, line: Line, text: str, read: Callable[[], Any]) -> Node:
        try:
            return ("at", line.number, text, read())
        except Refused as refused:
            if not isinstance(refused, Unread):
                self.parsed.problems.append(refused.at(line.number, text))
            self.declared.doubtful.update(word for *_, name in namings(text) for word in stems(name))
            return ("at", line.number, text, BROKEN)

    def read(self, line: Line, text: str, *symbols: str) -> Node:
        return self.attempt(line, text, lambda: self.reader.read(self.participles.resolved(text), *symbols))

    def always(self, line: Line) -> Node:
        if line.body:
            timing = self.parsed.abilities.reader.read(line.text, "timing")
            return (("timed", timing, tuple(self.block(line.body))),)
        return tuple(self.parsed.abilities.read(line.text))

    def block(self, lines: Sequence[Line], guards: bool = False) -> list[Node]:
        statements = []
        earlier: list[Node] = []
        for line in lines:
            if guards and (under := self.guards_under(line, earlier)):
                statements += under
            elif line.body or line.text.endswith(":"):
                statements.append(self.headed(line))
            else:
                symbols = (
                    ("guard", "line") if guards or re.match("(?i)only if", line.text) else ("line", "guard")
                )
                statements += [self.read(line, sentence, *symbols) for sentence in _steps_of(line.text)]
        return statements

    def are_guards(self, lines: Sequence[Line]) -> bool:
        """As far as they can be read. It stops at the first step, to spare parsing a block twice."""
        any_read = False
        for line in lines:
            if line.body:
                return False
            symbol, found, _ = self.reader.readings(line.text, "guard", "line")
            if found and symbol != "guard":
                return False
            any_read |= bool(found)
        return any_read

    def guards_under(self, line: Line, earlier: list[Node]) -> list[Node]:
        """Those under an "If ...:" hold only then. `earlier` has the conditions for an "Otherwise"."""
        if not self.are_guards(line.body):
            return []
        found = self.reader.readings(line.text, "header")[1]
        header: Node = found[0].value if len(found) == 1 else ("",)
        if header[0] != "otherwise":
            earlier.clear()
        elif earlier:
            header = header[1] or ("if", 1)
        if header[0] != "if":
            return []
        when = ("and", *(("not", each) for each in earlier), header[1])
        earlier.append(header[1])
        guards = (self.read(each, each.text, "guard") for each in line.body)
        return [(*at[:3], _only_when(when, at[3])) for at in guards]

    def listed_guard(self, line: Line, joined: re.Match[str]) -> Node:
        """ "Only if one of these holds:", with its conditions under it."""
        conditions = [self.read(each, each.text, "condition") for each in line.body]
        guard = BROKEN if holds(tuple(conditions), *BROKEN) else ("only", (_joining(joined), *conditions))
        return ("at", line.number, line.text, guard)

    def headed(self, line: Line) -> Node:
        opening, _, rest = line.bare.partition(" if ")
        if opening.lower() == "only" and line.body and (joined := _CONDITIONS.fullmatch(rest)):
            return self.listed_guard(line, joined)
        if found := re.fullmatch(
            r"(?i)((?:otherwise|(?:otherwise, )?if .+),) ((?:choose|do) one[^,]*:)", line.text
        ):
            inner = Line(line.number, found[2], line.body)
            return self.headed(Line(line.number, found[1][:-1] + ":", [inner]))
        if not line.text.endswith(":") and not self.reader.readings(line.text, "block_header")[1]:
            self.block([Line(line.number, line.text), *line.body])
            return self.refuse(
                line.body[0],
                "is indented under a line that opens no block.",
                "line it up with the line above",
            )
        at = self.read(line, line.text, "block_header")
        labelled = at[3][0] == "labels" or (
            at[3] == BROKEN and all(each.bare[:1] == '"' for each in line.body)
        )
        body = [self.label(each) for each in line.body] if labelled else self.block(line.body)
        if not body and at[3] != BROKEN:
            return self.refuse(
                line, "has no steps under it.", "indent its steps on the next lines, further than this one"
            )
        return (*at[:3], ("block", at[3], tuple(body)))

    def refuse(self, line: Line, why: str, remedy: str) -> Node:
        self.parsed.problems.append(Refused(why, remedy).at(line.number, line.text))
        return ("at", line.number, line.text, BROKEN)

    def label(self, line: Line) -> Node:
        """A quoted label with its steps under it or after it; or a bare step, which is its own label."""
        head, _colon, steps = re.split(r'(:|$)(?=(?:[^"]*"[^"]*")*[^"]*$)', line.bare, maxsplit=1)
        if line.bare[:1] != '"' and not line.body:
            return ("at", line.number, line.text, ("label", (line.bare, None), tuple(self.block([line]))))
        at = self.read(
            line,
            head if head[:1] == '"' else '"{}"{}'.format(*re.split(r"(, if .*|$)", head, maxsplit=1)),
            "label",
        )
        body = self.block([*[Line(line.number, steps.strip())] * bool(steps.strip()), *line.body])
        if not body:
            return self.refuse(line, "has no steps.", 'indent its steps under it, or write "Do nothing."')
        return (*at[:3], ("label", ("", BROKEN) if at[3] == BROKEN else at[3], tuple(body)))

    def definition(self, what: tuple[str, ...], line: Line, text: str) -> Node:
        def read(*symbols: str) -> Any:
            return self.attempt(line, line.text, lambda: self.reader.read(text, *symbols))

        if what[0] in _DEFERRED:
            return tuple(read(_DEFERRED[what[0]]))
        sort = (
            "flag"
            if what[0] == "relation"
            else self.declared.attributes[what[1], what[2]].sort
            if (what[1], what[2]) in self.declared.attributes
            else "number"
        )
        at = ("at", line.number, line.text)
        if sort == "combination":
            return (
                *at,
                (
                    "combination",
                    read("moved")[3],
                    tuple(self.read(each, each.text, "rung") for each in line.body),
                ),
            )
        joined = _CONDITIONS.fullmatch(text)
        if not line.body and (joined or not text):
            return self.refuse(line, "is not finished.", "indent its cases on the next lines")
        if line.body and text and not joined:
            return self.refuse(
                line.body[0],
                "is indented under a line that is complete.",
                'end that line at "is:" or "if one of these holds:"',
            )
        if sort == "flag":
            if not line.body:
                return tuple(read("condition"))
            if not joined and line.body[1:]:
                return self.refuse(
                    line,
                    "does not say how many of its lines must hold.",
                    'end it "if one of these holds:" or "if all of these hold:"',
                )
            return (*at, (_joining(joined), *(self.read(each, each.text, "condition") for each in line.body)))
        if line.body:
            return (*at, ("cases", *(self.read(each, each.text, f"{sort}_case") for each in line.body)))
        meaning = read({"number": "number_cases", "player": "players"}.get(sort, sort))[3]
        cases = meaning if sort == "number" else ((None, meaning),)
        return (*at, BROKEN if meaning == BROKEN else ("cases", *((*at, case) for case in cases)))
