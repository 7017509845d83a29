"""Reads a rules file's sections for the names that they declare. No sentence can be parsed before that."""

import re
from collections.abc import Callable

from cardforge.engine.options import Options
from cardforge.model import limits
from cardforge.model.findings import nearest
from cardforge.rules.problems import Problem, Refused
from cardforge.rules.syntax.declared import (
    Attribute,
    Declared,
    Option,
    Slot,
    Verb,
    setting_key,
)
from cardforge.rules.syntax.declaring.forms import declare, settle_table_states
from cardforge.rules.syntax.declaring.names import NUMBER, Names, listed
from cardforge.rules.syntax.lines import Line, sentences
from cardforge.rules.syntax.words import in_digits, stems

_SLOT = re.compile(r"\((?:an?|some|another) ([^(),]+)(?:, (?:called )?(?:the )?([^()]+))?\)", re.IGNORECASE)
_DECLARING = ("cards", "table", "terms", "players", "teams", "components")
_SECTIONS = ("Options", "Cards", "Table", "Terms", "Setup", "Play", "Always", "Wordings", "Advice")
#: The start of a declaration, which holds the names that it would have declared.
_NAME_PART = re.compile(r"(?i)^((?:an? \w+ (?:is|may be)|there (?:is|are))?.*?)(?=[,:]| is | are | if |$)")
_NO_NAMES = frozenset(stems("a the each every card player pile has may be and 's to of"))
_LARGEST = 10**9


def read_declarations(root: Line) -> tuple[Declared, list[Problem]]:
    reader = _Reader(root.body)
    for key in ("name", "kind", "type"):
        reader.declared.attributes["card", key] = Attribute("word", "field", key=key)
    reader.declared.attributes["player", "score"] = Attribute("number", "stored")
    for line in root.body:
        reader.attempt(line, line.text, lambda line=line: reader.section(line))  # type: ignore[misc]
    settle_table_states(reader)
    if not reader.declared.title and not any(problem.line == 1 for problem in reader.problems):
        remedy = 'begin with a line such as "Game: Hearts, for 3 to 4 players."'
        reader.problems.append(Problem("bad-rule", "This file does not name its game.", remedy, 1))
    if not reader.has_play:
        remedy = 'add "Play:" at the margin, with the steps of the game indented under it'
        reader.problems.append(Problem("bad-rule", "This file has no Play section.", remedy, 1))
    return reader.declared, reader.problems


class _Reader(Names):
    def __init__(self, sections: list[Line]) -> None:
        super().__init__()
        self.sections, self.problems, self.has_play = sections, list[Problem](), False

    def attempt(self, line: Line, text: str, read: Callable[[], None]) -> None:
        self.line = line
        try:
            read()
        except Refused as refused:
            self.problems.append(refused.at(line.number, text))
            at_margin = any(line is each for each in self.sections)
            named = (
                " ".join(each.text for each in line.all_lines()) if at_margin else _NAME_PART.split(text)[1]
            )
            self.declared.doubtful.update(set(stems(named)) - _NO_NAMES)
            self.declared.unread.update(stems(text))

    def section(self, line: Line) -> None:
        heading, declared = line.bare.lower(), self.declared
        if heading.startswith("game"):
            self.game(line.bare)
        elif head := re.fullmatch(r"(?i)to (.+)|moment: (.+)", line.bare):
            self.verb(head[1] or head[2], line, bool(head[1]))
        elif heading in ("setup", "set up", "play", "scoring", "end", "winning"):
            self.has_play |= heading == "play"
            at = 0 if heading.startswith("set") else len(declared.play)
            declared.play[at:at] = line.body
            declared.announced += [None] * any("its abilities" in each.text for each in line.all_lines())
        elif heading in ("always", "rules"):
            declared.always += line.body
        elif heading in ("options", "wordings", "advice", *_DECLARING):
            read = {"options": self.option, "wordings": self.wording, "advice": self.advice}.get(
                heading, self.declare
            )
            remarks = (each.text.partition(": ") for each in line.all_lines() if heading == "wordings")
            declared.examples += [said for word, _, said in remarks if word.lower() == "example"]
            for each in line.body:
                for text in sentences(each.text) if read == self.declare else [each.text]:
                    self.attempt(each, text, lambda text=text: read(Line(0, text).bare))  # type: ignore[misc]
        else:
            close = nearest(line.bare, _SECTIONS)
            remedy = f'indent it under one of {", ".join(_SECTIONS)}, or begin a verb with "To ...:"'
            raise Refused(
                "is at the margin, but is no section.", f'did you mean "{close}:"?' if close else remedy
            )

    def game(self, text: str) -> None:
        found = re.fullmatch(r"(?i)game: (.+?),? for (.+?) players?", text)
        counts = found and re.fullmatch(r"([0-9]{1,3})(?: ?(?:to|-|or) ?([0-9]{1,3}))?", in_digits(found[2]))
        self.declared.title = found[1] if found else "?"
        if not found or not counts:
            raise Refused("does not say how many play.", 'write it like "Game: Hearts, for 3 to 4 players."')
        least, most = int(counts[1]), int(counts[2] or counts[1])
        if not 1 <= least <= most <= limits.PLAYERS:
            raise Refused(
                f"passes the limit of 1 to {limits.PLAYERS} players.", "give the fewest first", "limit"
            )
        self.declared.players = range(least, most + 1, max(1, most - least) if " or " in found[2] else 1)

    def option(self, text: str) -> None:
        title, colon, values = (part.strip() for part in text.partition(":"))
        key = setting_key(title)
        if not colon or not values or not key[:1].isalpha():
            raise Refused("is not an option.", 'write "Target: 30, from 1 to 100." or "Deal: all or even."')
        if hasattr(Options, key) or key.startswith("model_"):
            raise Refused("has a name that cardforge keeps for itself.", "add a word to the option's name")
        if any(option.key == key for option in self.declared.options.values()):
            raise Refused("names an option twice.", "remove one of them")
        if number := re.fullmatch(rf"{NUMBER}(?:,? from {NUMBER} to {NUMBER})?", in_digits(values)):
            default = int(number[1])
            bounds = (int(number[2]), int(number[3])) if number[2] else (min(0, default), _LARGEST)
            if not bounds[0] <= default <= bounds[1]:
                raise Refused("has a value outside its own range.", "change the value or the range")
            self.attribute("shared", title, Attribute("number", "option"))
            self.declared.options[title] = Option(title, key, default, bounds)
        else:
            settings = tuple(dict.fromkeys(listed(values)))
            if len(settings) < 2:
                raise Refused("has only one setting.", 'list them, the usual one first: "Deal: all or even."')
            self.declared.options[title] = Option(title, key, settings[0], settings=settings)

    def wording(self, text: str) -> None:
        if not (found := re.fullmatch(r'"(.+)" means "(.+?)\.?"', text)):
            raise Refused(
                "is not a wording.",
                'write "When played, (a step)" means "when you play this card, (the step)".',
            )
        self.declared.wordings.append((self.line, found[1].rstrip("."), found[2]))

    def advice(self, text: str) -> None:
        if not (found := re.fullmatch(r"(?i)(more|less|fewer) is better: (.+)", text)):
            raise Refused("is not advice.", 'write "More is better: your score." or "Less is better: ..."')
        self.defer(("advice", found[1].lower()), found[2])

    def verb(self, head: str, line: Line, needs_steps: bool) -> None:
        declared, slots = self.declared, []
        if re.search(r"(?i)\(some cards\b", head):
            remedy = (
                'write "(a card)"; to test several together, move them to a pile of their own and test that'
            )
            raise Refused("has a slot for several cards, but a verb takes one at a time.", remedy)
        piles = {stems(name): name for name, kind in declared.piles.items() if kind.owned or kind.count > 1}
        piles |= {stems(name): name for name in declared.groups}
        piles = {words: name for words, name in piles.items() if words not in map(stems, declared.types)}
        for noun, name in _SLOT.findall(head):
            sort = " ".join(stems(noun))
            if sort in ("pile", "player", "number", "card"):
                slots.append(Slot(sort, None, name or None))
            elif stems(noun) in piles:
                slots.append(Slot("pile", None, name or None, piles[stems(noun)]))
            else:
                slots.append(Slot("card", noun, name or None))
            if name and ("shared", name) not in self.declared.attributes:
                self.attribute("shared", name, Attribute(slots[-1].sort, "slot"))
        words = tuple(part.strip() for part in _SLOT.split(head)[::3])
        verb = Verb(head, words, tuple(slots), line)
        if not stems(words[0]) or "(" in "".join(words) or len(slots) > 4:
            remedy = 'write it like "To hit (a card) with (a card, the source) for (a number):"'
            raise Refused("must begin with a word, and can have up to four slots.", remedy)
        if any(_shape(other) == _shape(verb) for other in self.declared.verbs):
            raise Refused("is defined twice.", "join the two, or reword one")
        self.declared.verbs.append(verb)
        if any(re.search("(?i)announces? one of its abilities", each.text) for each in line.all_lines()):
            self.declared.announced += [slot.noun for slot in slots if slot.sort == "card"] or [None]
        unnamed = [slot.sort for slot in slots if not slot.name]
        if len(unnamed) != len(set(unnamed)):
            raise Refused("has two slots of one kind with no name.", 'name one, as in "(a card, the target)"')
        if needs_steps and not line.body:
            raise Refused("has no steps.", "indent its steps on the lines under it")

    def declare(self, text: str) -> None:
        declare(self, text)


def _shape(verb: Verb) -> object:
    return [*map(stems, verb.words)], [slot.sort for slot in verb.slots]
