"""The first pass over a rules file, which learns its names. No sentence can be parsed before that."""

import re
from collections.abc import Callable
from dataclasses import replace

from cardforge.engine.options import Options
from cardforge.model import limits
from cardforge.model.findings import nearest
from cardforge.rules.problems import Problem, Refused
from cardforge.rules.syntax.declared import (
    Attribute,
    Declared,
    Option,
    PileKind,
    Sight,
    Slot,
    Verb,
    setting_key,
)
from cardforge.rules.syntax.lines import Line, sentences
from cardforge.rules.syntax.words import in_digits, stems

_SLOT = re.compile(r"\((?:an?|some|another) ([^(),]+)(?:, (?:called )?(?:the )?([^()]+))?\)", re.IGNORECASE)
_DECLARING = ("cards", "table", "terms", "players", "teams", "components")
_SECTIONS = ("Options", "Cards", "Table", "Terms", "Setup", "Play", "Always", "Wordings", "Advice")
_SIGHTS: dict[str, Sight] = {
    r"(?:seen by|visible to) (?:nobody|no[ -]one)|(?:kept )?face[ -]down|hidden(?: from everyone)?": "nobody",
    r"(?:seen by|visible to) (?:every(?:one|body)|all)(?: players)?|(?:kept )?face[ -]up": "everyone",
    r"(?:seen|visible) (?:only )?(?:by|to) (?:only )?"
    r"(?:its owner|their owners?|them|that player)(?: only)?": "owner",
    r"seen by (?:every(?:one|body) (?:else|(?:except|but) (?:its|their) owner)|the other players)": "others",
    r"seen by (?:its owner's|their|its) team": "team",
}
_NUMBER = r"(-?[0-9]{1,9})"
_START = re.compile(rf"(?:(?:that |which )?start(?:ing|s)?|beginning) (?:at|with) {_NUMBER}", re.IGNORECASE)
_FLOOR = re.compile(r"never (?:below|less than) 0|(?:which|that) (may|can|cannot) go below 0", re.IGNORECASE)
_CEILING = re.compile(rf"(?:never (?:above|more than)|at most|up to) {_NUMBER}", re.IGNORECASE)
#: The start of a declaration, which holds the names that it would have declared.
_NAME_PART = re.compile(r"(?i)^((?:an? \w+ (?:is|may be)|there (?:is|are))?.*?)(?=[,:]| is | are | if |$)")
_NO_NAMES = frozenset(stems("a the each every card player pile has may be and 's to of"))
_COUNTED = re.compile(
    r"(?i)(\b(?:to|or|than|most) )?\b(\w+) (?:cards (?:of|with) the same (\w+)\b(?! as)|of a kind)"
)
_WORD_CASE = re.compile(r"(?i)(?:otherwise,? )?(\w+)(?:,? if |$)")
_LARGEST = 10**9

Handler = Callable[["_Reader", re.Match[str]], None]
_FORMS: list[tuple[re.Pattern[str], str, Handler]] = []


def _form(pattern: str, example: str) -> Callable[[Handler], Handler]:
    def add(handler: Handler) -> Handler:
        _FORMS.append((re.compile(pattern, re.IGNORECASE), example, handler))
        return handler

    return add


def listed(text: str) -> list[str]:
    items = re.split(r",? (?:and|or) |, ", text)
    return [re.sub(r"(?i)^(?:an?|the|their own|some) ", "", item.strip()) for item in items if item.strip()]


def read_declarations(root: Line) -> tuple[Declared, list[Problem]]:
    reader = _Reader(root.body)
    for key in ("name", "kind", "type"):
        reader.declared.attributes["card", key] = Attribute("word", "field", key=key)
    reader.declared.attributes["player", "score"] = Attribute("number", "stored")
    for line in root.body:
        reader.attempt(line, line.text, lambda line=line: reader.section(line))  # type: ignore[misc]
    reader.counted_sets(root)
    if not reader.declared.title and not any(problem.line == 1 for problem in reader.problems):
        remedy = 'begin with a line such as "Game: Hearts, for 3 to 4 players."'
        reader.problems.append(Problem("bad-rule", "This file does not name its game.", remedy, 1))
    if not reader.has_play:
        remedy = 'add "Play:" at the margin, with the steps of the game indented under it'
        reader.problems.append(Problem("bad-rule", "This file has no Play section.", remedy, 1))
    return reader.declared, reader.problems


class _Reader:
    def __init__(self, sections: list[Line]) -> None:
        self.sections = sections
        self.declared, self.problems = Declared(), list[Problem]()
        self.line, self.has_play = Line(0, ""), False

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

    def counted_sets(self, root: Line) -> None:
        """ "3 cards of the same rank" and "four of a kind" are sets that need no declaring."""
        declared = self.declared
        fields = {stems(name): name for holder, name in declared.attributes if holder == "card"}
        defining = {line.number for what, line, _ in declared.deferred if what[0] == "set"}
        for line in root.all_lines():
            text = "" if line.is_remark or line.number in defining else re.sub('".*?"', "", line.bare)
            for found in _COUNTED.finditer(text):
                field, size = fields.get(stems(found[3] or "rank")), in_digits(found[2])
                new = stems(found[0]) not in map(stems, declared.sets)
                if field and new and not found[1] and re.fullmatch("[2-9]|1[0-3]", size):
                    declared.sets[found[0]] = int(size)
                    declared.deferred.append((("set", found[0]), line, f"cards of the same {field}"))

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
        if number := re.fullmatch(rf"{_NUMBER}(?:,? from {_NUMBER} to {_NUMBER})?", in_digits(values)):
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
        piles = [*map(stems, (*self.declared.piles, *self.declared.groups))]
        if about := re.match(r"(?i)(an?|each) ([\w ]+?)('s | is (?:an? )?\w+ if )", text):
            holders = dict.fromkeys(map(stems, self.declared.types), "card")
            holders |= dict.fromkeys(piles, "pile")
            text = f"A {holders.get(stems(about[2]), about[2])}{text[about.end(2) :]}"
        about = re.match(r"(?i)(?:an?|each|every) ([\w ]+?)( may be | can be | has )", text)
        if about and stems(about[1]) in piles:
            text = f"Each pile{text[about.end(1) :]}"
        about = re.match(r"(?i)\(a card\) [\w ]+? \(an? ([\w ]+)\)", text)
        if about and stems(about[1]) in piles:
            text = f"{text[: about.start(1)]}pile{text[about.end(1) :]}"
        for pattern, _, handler in _FORMS:
            if found := pattern.fullmatch(text):
                handler(self, found)
                return
        if text.startswith("("):
            remedy = (
                'its first slot must be "(A card)", and its second a card or a pile; test others in a verb'
            )
            raise Refused("relates two things in a way that a term cannot.", remedy, "unread-rule")
        close = nearest(text, [example for _, example, _ in _FORMS], 0)
        raise Refused(
            "declares nothing that cardforge knows.", f'the nearest form is "{close}"', "unread-rule"
        )

    def defer(self, what: tuple[str, ...], text: str) -> None:
        self.declared.deferred.append((what, self.line, text))

    def attribute(self, holder: str, name: str, attribute: Attribute) -> None:
        self.new_name(holder, name)
        twins = [key for key in self.declared.attributes if key[0] == holder and stems(key[1]) == stems(name)]
        if twins and twins != [("player", "score")]:
            raise Refused(f'declares "{name}" again.', "give one of them another name")
        self.declared.attributes[twins[0] if twins else (holder, name)] = replace(
            attribute, line=self.line.number
        )

    def new_name(self, holder: str, name: str, is_pile: bool = False) -> None:
        if "(" in name:
            remedy = (
                'make it about a card, a player or a pile, or write a verb such as "To reward (a number):"'
            )
            raise Refused("gives a term a slot, which only a verb can have.", remedy)
        counted = holder != "card" and re.match(r"[0-9]+ ", name)
        if not any(word.isalpha() for word in stems(name)) or len(stems(name)) > 6 or "," in name or counted:
            raise Refused(f'has "{name}" where a name belongs.', "use a name of a few words")
        if holder != "card" and re.match(r"(?i)(?:secret|hidden|private) ", name) and not is_pile:
            raise Refused("hides a number, but every player sees every number.", "keep a secret as a card")
        taken = (
            pile
            for pile, kind in self.declared.piles.items()
            if holder == ("player" if kind.owned else "shared")
        )
        if any(stems(pile) == stems(name) for pile in taken):
            raise Refused(f'declares "{name}" again.', "give one of them another name")

    def piles(self, names: str, rest: str, owned: bool, count: int = 1) -> None:
        seen, _, width = rest.partition(", whose width is ")
        sight = next((sight for words, sight in _SIGHTS.items() if re.fullmatch(words, seen, re.I)), None)
        if sight is None or (not owned and sight not in ("nobody", "everyone")):
            owners = ', "seen by its owner" or "seen by everyone except its owner"' * owned
            raise Refused(
                "does not say who sees the cards.",
                f'end it with "seen by nobody", "seen by everyone"{owners}',
            )
        if _START.search(names):
            raise Refused("hides a number, but every player sees every number.", "leave out who sees it")
        for name in listed(names):
            if owned and self.declared.brings_decks and name == "deck":
                del self.declared.piles[name]
            several = owned and re.fullmatch("([0-9]+) (.+)", in_digits(name))
            for number, each in self.numbered(several[2], several[1]) if several else [(0, name)]:
                self.new_name("player" if owned else "shared", each, True)
                self.declared.piles[each] = PileKind(sight, self.line.number, owned, count, number)
                if width:
                    self.defer(("width", each), width)

    def numbered(self, plural: str, count: str) -> list[tuple[int, str]]:
        """A player's "3 slots" are "slot 1" to "slot 3"."""
        if len(count) > 3 or not 1 <= int(count) <= limits.PILES:
            raise Refused(f"passes the limit of 1 to {limits.PILES} piles.", "use fewer", "limit")
        name = re.sub(r"(?<=[sxh])es$|(?<!s)s$", "", re.sub("ies$", "y", plural))
        self.new_name("player", name, True)
        self.declared.groups[name] = tuple(f"{name} {number}" for number in range(1, int(count) + 1))
        return list(enumerate(self.declared.groups[name], 1))

    def counters(self, holder: str, names: str, rest: str, start: int = 0) -> None:
        rest = in_digits(rest)
        begins, floor, ceiling = _START.search(rest), _FLOOR.search(rest), _CEILING.search(rest)
        left = _CEILING.sub("", _FLOOR.sub("", _START.sub("", rest)))
        if re.sub(r"(?i)\b(?:an?|numbers?|counters?|and|but|each|all|both)\b|[, ]", "", left):
            remedy = 'a number ends "starting at 0", and a pile ends "seen by everyone" or the like'
            raise Refused("does not say whether this is a number or a pile.", remedy)
        floored = floor and (floor[1] or "cannot").lower() == "cannot"
        first, most = int(begins[1]) if begins else start, int(ceiling[1]) if ceiling else None
        for name in listed(names):
            self.attribute(holder, name, Attribute("number", "stored", 0, first, floored, most))

    def sort_named(self, words: str) -> tuple[str, tuple[str, ...]] | None:
        """The sort that "a player", "a suit" or "one of Red or Blue" means, and its words."""
        if choices := re.fullmatch(r"(?i)(?:one of|either):? (.+)", words):
            if re.search(r"(?i)\b(?:start|begin)\w* (?:at|as|with) ", words):
                raise Refused("gives a first value to a word.", "leave that out, and set it under Play")
            return "word", tuple(listed(choices[1]))
        noun = stems(re.sub(r"(?i)^an? ", "", words))
        for sort, names in (
            ("number", "number counter"),
            ("word", "word text"),
            ("dice", "dice"),
            ("card", "card"),
            ("player", "player"),
        ):
            if any(noun == stems(name) for name in names.split()):
                return sort, ()
        fields = (
            one
            for (holder, name), one in self.declared.attributes.items()
            if holder == "card" and stems(name) == noun
        )
        return next(((field.sort, ()) for field in fields), None)


def _sort_defined(text: str) -> str:
    found = re.match(
        r"(?i)(?:the|its) (?:(?!of )\w+ ){0,2}?(?:(player|opponent|owner)|card)\b(?!.*'s (?!left|right)\w+$)",
        text,
    )
    return "number" if not found else "player" if found[1] else "card"


def _shape(verb: Verb) -> object:
    return [*map(stems, verb.words)], [slot.sort for slot in verb.slots]


@_form(
    r"the (?:card )?types (?:of cards? )?are:? (.+)|the (?:only )?type is (.+)",
    "The types are Creature and Spell.",
)
def _types(reader: _Reader, found: re.Match[str]) -> None:
    reader.declared.types |= dict.fromkeys(listed(found[1] or found[2]), reader.line.number)


@_form(r"the deck has (?:a card|cards) (?:named|called) (.+)", "The deck has cards named Penny and Castle.")
def _names(reader: _Reader, found: re.Match[str]) -> None:
    reader.declared.names |= dict.fromkeys(listed(found[1]), reader.line.number)


@_form(r"each player brings (?:a|their own) deck", "Each player brings a deck.")
def _brings(reader: _Reader, found: re.Match[str]) -> None:
    reader.declared.brings_decks = True
    reader.declared.piles.setdefault("deck", PileKind("nobody", reader.line.number, owned=True))


@_form(
    r"(?:there are|(?:the )?players (?:form|play in|are in|play as)) (\w+) teams"
    r"(?:,? (?:of \w+|(?:with )?partners .*))*",
    "The players form 2 teams.",
)
def _teams(reader: _Reader, found: re.Match[str]) -> None:
    if not re.fullmatch("[2-6]", count := in_digits(found[1])):
        raise Refused("needs from 2 to 6 teams.", 'write "The players form 2 teams."')
    reader.declared.teams = int(count)


@_form(
    r"(?:the |all )?players (?:win (?:or|and) lose|play|work) together|(?:the|this) game is co-?operative",
    "The players win or lose together.",
)
def _together(reader: _Reader, found: re.Match[str]) -> None:
    reader.declared.contest = "together"


@_form(
    r"(?:each player plays|(?:the )?players play) against the (?:house|dealer|bank)",
    "Each player plays against the house.",
)
def _house(reader: _Reader, found: re.Match[str]) -> None:
    reader.declared.contest = "house"


@_form(r"(require) that (.+)", "Require that every Creature has a power.")
@_form(r"(abilities) work (?:only )?(?:in|on) (.+)", "Abilities work in every field.")
@_form(r"(turns) start with (.+)", "Turns start with the player on the dealer's left.")
def _deferred(reader: _Reader, found: re.Match[str]) -> None:
    reader.defer((found[1].lower(),), found[2])


@_form(r"the triggers of an? (.+) are responses", "The triggers of a Spell are responses.")
def _responders(reader: _Reader, found: re.Match[str]) -> None:
    reader.declared.responders.append(found[1])


@_form(
    r"(?:when(?:ever)?|if) (?:the|your|a player's) (.+?) (?:is empty|runs out), "
    r"(?:re)?shuffle (?:the|your|their) (.+?)"
    r"(,? (?:except|but|apart from)(?: for)? (?:the|its|their) top card,?)? "
    r"(?:(?:back )?into (?:it|(?:the|your|their) \1)|to (?:form|make) a new (?:one|\1))",
    "When the deck is empty, shuffle the discards into it.",
)
def _reshuffles(reader: _Reader, found: re.Match[str]) -> None:
    piles = {stems(name): name for name, kind in reader.declared.piles.items() if kind.count == 1}
    empty, full = (piles.get(stems(name)) or piles.get(stems(name)[:-1]) for name in found.group(1, 2))
    if not empty or not full:
        raise Refused(
            f'names "{found[2 if empty else 1]}", which is not a pile.', "declare it above, under Table"
        )
    if reader.declared.piles[full].owned and not reader.declared.piles[empty].owned:
        raise Refused(f"does not say whose {full}.", 'write it as a step: "If ... is empty, shuffle ..."')
    reader.declared.refills[empty] = (full, int(bool(found[3])))


@_form(r"(?:a|each|any) (card|player|pile) (?:may|can) be (.+)", "A card may be tapped or sick.")
def _states(reader: _Reader, found: re.Match[str]) -> None:
    for name in listed(found[2]):
        if stems(name) not in (stems("face up"), stems("face down")):
            reader.attribute(found[1].lower(), name, Attribute("flag", "stored"))


@_form(r"((?!an? |each )[^,]+?) (?:may|can) be ([^,]+)", "Spades may be broken.")
def _table_states(reader: _Reader, found: re.Match[str]) -> None:
    for state in listed(found[2]):
        reader.attribute("shared", f"{found[1]} is {state}", Attribute("flag", "stored"))


@_form(
    r"an? (card|player|pile|team)'s ([^,]+?)(?:, an? ([\w ]+),)? (?:is|are)\b:? ?(.*)",
    "A player's strength is the total power in their field.",
)
@_form(
    r"()the ([^,]+?), an? ([\w ]+), (?:is|are)\b:? ?(.*)",
    "The trump, a suit, is the suit of the top card of the deck.",
)
def _term(reader: _Reader, found: re.Match[str]) -> None:
    holder, best = (
        (found[1] or "shared").lower(),
        re.fullmatch(r"(?i)their best combination of (.+)", found[4]),
    )
    sort = reader.sort_named(found[3] or _sort_defined(found[4]))
    if sort is None or sort[0] == "dice":
        raise Refused(
            f'does not say what a "{found[3]}" is.',
            "write a number, a word, a player, a card, or a field such as a suit",
        )
    cases = (_WORD_CASE.match(line.bare) for line in reader.line.body if sort[0] == "word")
    values = tuple(case[1] for case in cases if case)
    reader.attribute(holder, found[2], Attribute("combination" if best else sort[0], "term", values=values))
    reader.defer(("term", holder, found[2]), best[1] if best else found[4])


@_form(
    r"an? (card|player|pile) (?:is|has(?= [\w -]+? if\b)) (?:an? )?(.+?) (?:if|when):? ?(.*)",
    "A card is playable if its suit is the called suit.",
)
def _test_term(reader: _Reader, found: re.Match[str]) -> None:
    reader.attribute(found[1].lower(), found[2], Attribute("flag", "term"))
    reader.defer(("term", found[1].lower(), found[2]), found[3])


@_form(
    r"(the [\w ]+? (?:is|are) [^\W\d]+) if:? ?((?:(?!otherwise).)*)", "The race is over if the deck is empty."
)
def _table_test(reader: _Reader, found: re.Match[str]) -> None:
    reader.attribute("shared", found[1], Attribute("flag", "term"))
    reader.defer(("term", "shared", found[1]), found[2])


@_form(r"(the (?:(?!is |are )\w+ )+?)(starts? at .+)", "The stake starts at 1.")
def _starting_number(reader: _Reader, found: re.Match[str]) -> None:
    reader.counters("shared", found[1], found[2])


@_form(
    r"\(a card\) (.+?) \((?:an?|another) (card|pile)(?:, (?:called )?the ([^()]+))?\) (?:if|when):? ?(.*)",
    "(A card) fits (a pile) if the pile is empty.",
)
def _relation(reader: _Reader, found: re.Match[str]) -> None:
    sort = reader.declared.relations[found[1]] = found[2].lower()
    if found[3] and ("shared", found[3]) not in reader.declared.attributes:
        reader.attribute("shared", found[3], Attribute(sort, "slot"))
    reader.defer(("relation", found[1], found[3] or ""), found[4])


@_form(
    r"an? (.+?) is (?:a set of )?(\w+) (cards (?:of|with) .+)", "A pair is a set of 2 cards of the same rank."
)
@_form(
    r"an? (.+?) is a set of (\w+) (\w+(?: cards)? (?:of|with) .+)",
    "A flock is a set of 3 Birds of one colour.",
)
def _set(reader: _Reader, found: re.Match[str]) -> None:
    if not re.fullmatch("[1-9]|1[0-3]", size := in_digits(found[2])):
        raise Refused(
            "needs a set of 1 to 13 cards.", 'write it like "A pair is a set of 2 cards of the same rank."'
        )
    reader.new_name("card", found[1])
    reader.declared.sets[found[1]] = int(size)
    reader.defer(("set", found[1]), found[3])


@_form(r"an? (.+?) means (.+)", "A growing pile means an Ascend pile or a Descend pile.")
def _group(reader: _Reader, found: re.Match[str]) -> None:
    owned = {stems(name): name for name, kind in reader.declared.piles.items() if kind.owned}
    if missing := [name for name in listed(found[2]) if stems(name) not in owned]:
        raise Refused(
            f'names "{missing[0]}", which is not a pile that each player has.',
            "declare it above, under Table",
        )
    reader.new_name("player", found[1])
    reader.declared.groups[found[1]] = tuple(owned[stems(name)] for name in listed(found[2]))


@_form(
    r"(?:an?|each|every) ([\w ]+?) (may have|can have|has) (an? [^,]+?|[^,]+?), "
    r"(an? number|dice|an? word|text|one of:? .+?)(?: \(([\w ]+)\))?",
    "A card has a rank, a number.",
)
@_form(
    r"(?:an?|each|every) ([\w ]+?) (may have|can have|has) (.+), (?:both |all |each a )?(numbers?)()",
    "A card has a cost and a power, both numbers.",
)
def _field(reader: _Reader, found: re.Match[str]) -> None:
    holder, (sort, values) = found[1].lower(), reader.sort_named(found[4]) or ("number", ())
    for name in listed(found[3]):
        if holder in ("player", "team"):
            reader.attribute(holder, name, Attribute(sort, "stored", values=values))
        elif name.lower() in ("type", "kind", "name"):
            reader.declared.types |= dict.fromkeys(values, reader.line.number)
        else:
            key, required = (
                found[5] or "_".join(name.lower().split()),
                holder == "card" and found[2].lower() == "has",
            )
            reader.attribute(
                "card", name, Attribute(sort, "field", key=key, required=required, values=values)
            )


@_form(
    r"(?:each|every|a|the) (player) has (.+?),? (?:(?:a pile|piles|both|all|each),? )?"
    r"((?:seen|visible|face|hidden|kept)\b.*)",
    "Each player has a hand, seen by its owner.",
)
def _own_piles(reader: _Reader, found: re.Match[str]) -> None:
    several = in_digits(found[2])[:1].isdigit() and found.string[found.end(2) :].startswith(" piles")
    reader.piles(found[2] + " piles" * several, found[3], owned=True)


@_form(
    r"(?:each|every|a|the) (player|card|team|pile) (?:has|starts with) (.+?)"
    r"(?:,? ((?:a number|numbers|start\w*|that start\w*|which|never|at most|each|all|both)\b.*))?",
    "Each player has coins, starting at 3.",
)
def _own_counters(reader: _Reader, found: re.Match[str]) -> None:
    holder = found[1].lower()
    if (role := re.fullmatch(r"(.+), an? (card|player)", found[2])) and holder == "player":
        reader.attribute(holder, listed(role[1])[0], Attribute(role[2], "stored"))
        return
    for name in listed(found[2]):
        amount = re.fullmatch(rf"{_NUMBER} .+", in_digits(name))
        if not amount and not found[3]:
            remedy = f'write "{found[0]}, starting at 0." or "{found[0]}, seen by everyone."'
            raise Refused("does not say whether this is a number or a pile.", remedy)
        reader.counters(
            holder,
            name.partition(" ")[2] if amount else name,
            found[3] or "",
            int(amount[1]) if amount else 0,
        )


@_form(r"there (?:are|is) (\w+) ([^,]+?)(?:, (.+))?", "There are 7 stacks, seen by everyone.")
def _row(reader: _Reader, found: re.Match[str]) -> None:
    count, rest = (
        in_digits(re.sub(r"(?i)^an?$", "1", found[1])),
        re.sub(r"(?i)^(?:each a pile|piles|a pile|each|all),? ", "", found[3] or ""),
    )
    if not re.fullmatch("[0-9]{1,9}", count):
        raise Refused("does not say how many.", 'write it like "There are 7 stacks, seen by everyone."')
    if re.match(r"(?i)seen|visible|face|hidden|kept", rest):
        if not 1 <= int(count) <= limits.PILES:
            raise Refused(f"passes the limit of 1 to {limits.PILES} piles.", "use fewer", "limit")
        reader.piles(found[2], rest, False, int(count))
    elif found[1].lower() in ("a", "an") and not rest:
        raise Refused(
            "does not say whether this is a number or a pile.",
            f'write "The {found[2]} is a pile, seen by everyone." or "The {found[2]} is a number."',
        )
    else:
        reader.counters("shared", found[2], rest, int(count) if found[1].lower() not in ("a", "an") else 0)


@_form(
    r"(the .+?) (?:is|are) (?:an? )?(?:(face[ -](?:up|down)) )?piles?\b,? ?(.*)",
    "The stock is a pile, seen by nobody.",
)
def _shared_piles(reader: _Reader, found: re.Match[str]) -> None:
    reader.piles(found[1], found[3] or found[2] or "", owned=False)


@_form(r"(the .+?) (?:is|are)(?:$| )(.*)", "The pot is a number, starting at 0.")
def _shared(reader: _Reader, found: re.Match[str]) -> None:
    what, _, rest = re.sub(r"(?i),? starting as (?:nobody|nothing|none)$", "", found[2]).partition(", ")
    named = (
        reader.sort_named(found[2])
        or reader.sort_named(what)
        or reader.sort_named(" ".join(what.split()[:2]))
    )
    if named is None:
        reader.attribute("shared", name := listed(found[1])[0], Attribute(_sort_defined(found[2]), "term"))
        reader.defer(("term", "shared", name), found[2])
    elif named[0] == "number":
        reader.counters("shared", found[1], rest or " ".join(what.split()[2:]))
    elif rest and not named[1]:
        raise Refused("says more than what this is.", f'write "{found[1]} is {what}.", and set it under Play')
    else:
        for name in listed(found[1]):
            reader.attribute("shared", name, Attribute(named[0], "stored", values=named[1]))
