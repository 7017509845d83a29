"""A rules file as a chapter of the rulebook, a player aid, and words for the glossary."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any, NamedTuple

from cardforge.engine.options import Options
from cardforge.model.book import BREVITIES
from cardforge.model.cards import folded
from cardforge.model.deck import Deck
from cardforge.model.wording import capital
from cardforge.rules.programs import declared_in
from cardforge.rules.syntax.declared import setting_key
from cardforge.rules.syntax.lines import Line, read_lines
from cardforge.rules.syntax.settled import Settler

#: The book has its own table of options, and the rest of these is for bots.
#: The characters of changed rules that a rulebook sets apart.
_MOST_CHANGED = 1200
_LEFT_OUT = re.compile(r"(?i)game\b|options:|advice:|moment:|wordings:")
_TITLES = {
    "cards": "The cards",
    "table": "The table",
    "play": "How to play",
    "setup": "Setting up",
    "always": "At all times",
}
_STEPS = re.compile(r"(?i)play|set ?up|scoring|to ")
_STARTS = re.compile(r"(?i)\bstart(?:ing|s) at (?!0\b)|^turns start|^when |\bbrings\b|\bteams\b")
#: As in "To deal (a number) damage", and not "To add (a number) to".
_AMOUNT_OF = re.compile(r"\(a number\) (?!(?:to|for|from|on|in|into|by|with|at|of|as|and|times)\b)(?=\w)")
#: What a player looks up most: the turn, the scoring and the ladder of hands.
_VITAL = re.compile(r"(?i)^to .*(?:\ba turn\b|\bscor|\bcount)|\bbest combination\b")
_SLOT = re.compile(r"\(([^(),]+)(?:, ([^()]+))?\)")
_UNPRINTED = ("#", "//", "require that")
_COUNTED = r" (?:times|cards?|rounds?|hands?)\b"
#: A field's key in the deck, as in "a number (growth)".
_FIELD_KEY = re.compile(r" \(\w+\)(?=\.?$)")
_ROUND_LIMIT = re.compile(r"(?i)(\bplay (?:rounds?|hands?)\b.*?), up to ([^:]+)(?=:)")
_TURN_IS = r"the turn number (?:is|reaches) (?:at least |more than )?(the [^,:]+?|[\d,]+)"
_TURN_LIMITS = [
    re.compile(rf"(?i)(until ){_TURN_IS} or "),
    re.compile(rf"(?i)(\buntil .+) or {_TURN_IS}(?=:$|, )"),
    re.compile(rf"(?i)(take turns),? until {_TURN_IS}(?=:$|, )"),
]
#: No table counts so many rounds or turns, so such a limit is there for bots.
_MANY_ROUNDS, _MANY_TURNS = 20, 100
_KEYWORD_WORDS = 2


class Item(NamedTuple):
    #: The sentence, in pieces, each with the value in force of the option that it ends with, if it does.
    pieces: list[tuple[str, str]]
    #: "Ruling", "Note" or "Example"; empty for a rule.
    remark: str
    numbered: bool
    items: list["Item"]


class Section(NamedTuple):
    title: str
    numbered: bool
    items: list[Item]


def chapter_values(text: str, options: Options, limits: Collection[str]) -> dict[str, Any]:
    """The sections of each edition, and of the aid at each brevity. `limits` are options for bots alone."""
    values, numbers = _values(text, options), _values(text, options, only_numbers=True)
    lines = _for_players(text, options, limits)
    return {
        "sections": _sections(read_lines(text)[0].children, values),
        "players_sections": _sections(lines, numbers, counted=True),
        "aids": [_sections(each, numbers, counted=True) for each in _aids(_without_remarks(lines))],
    }


def _aids(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """All have the start and the play. Terms go first, then verbs from the last, and then what is vital."""

    def under(heading: str) -> list[Line]:
        return [line for line in lines if re.match(heading, line.text, re.IGNORECASE)]

    start = [each for line in under("table|cards") for each in line.children if _STARTS.search(each.text)]
    always = [Line(0, "At the start:", start), *under("play|set ?up|scoring")]
    verbs, terms = under("to |always"), [each for line in under("terms") for each in line.children]
    ranked = sorted([*verbs, *terms], key=lambda line: not _VITAL.search(line.text))
    lengths = list(accumulate(sum(len(each.text) for each in line.all_lines()) for line in ranked))
    vital = sum(bool(_VITAL.search(line.text)) for line in ranked)
    for brevity in BREVITIES:
        # The steps grow finer towards the end, where a long game first fits.
        room = max(lengths, default=0) * (1 - brevity / BREVITIES[-1]) ** 1.5
        most = max(bisect_right(lengths, room), vital if brevity < BREVITIES[-2] else 0)
        kept = {line.number for line in ranked[:most]}
        told = [line for line in terms if line.number in kept]
        yield [*always, *(line for line in verbs if line.number in kept), Line(0, "Terms:", told)]


def house_rules(text: str, options: Options, limits: Collection[str]) -> Iterator[str]:
    in_force = _values(text, options)
    for option in declared_in(text).options.values():
        usual, value = str(next(iter(option.settings), option.default)), in_force[option.title.lower()]
        if value != usual and option.key not in limits:
            yield f"{option.title}: {value}, in place of the usual {usual}."


def terms(text: str, deck: Deck, options: Options) -> dict[str, str]:
    """What the file defines under Terms, and each wording that the cards use as a keyword."""
    declared, found = declared_in(text), dict[str, str]()
    names = {line.number: what for what, line, _ in declared.deferred if what[0] in ("term", "set")}
    numbers = _values(text, options, only_numbers=True)
    for section in _for_players(text, options, ()):
        for line in section.body if section.bare.lower() == "terms" else ():
            # A term of several lines, such as a ladder of hands, is read better in the chapter.
            if line.number in names and not any(each.body for each in line.body) and len(line.body) <= 4:
                told = " ".join(each.text for each in (line, *line.body))
                told = "".join(words + f" ({value})" * bool(value) for words, value in _pieces(told, numbers))
                found[capital(names[line.number][-1])] = told
    return keywords(text, deck) | found


def keywords(text: str, deck: Deck) -> dict[str, str]:
    printed = folded(" ".join(each for card in deck.designs for each in card.abilities))
    found: dict[str, str] = {}
    for _, form, meaning in declared_in(text).wordings:
        # A keyword is a word or two, with any numbers after it: "Flying", or "Armour (a number)".
        keyword, _, slots = form.partition("(")
        keyword = keyword.strip(" ,:")
        if (
            not re.search(r"[/\[]", form)
            and not re.sub(r"\(a number\)|\W", "", f"({slots}" if slots else "")
            and keyword[:1].isupper()
            and len(keyword.split()) <= _KEYWORD_WORDS
            and folded(keyword) in printed
        ):
            told = f"“{form}” means “{meaning}”." if slots else f"{capital(meaning).rstrip('.')}."
            found.setdefault(keyword, told)
    return found


def same_rules(text: str, other: str) -> bool:
    """Whether two files differ only in their title, layout, remarks, advice to bots, wordings or defaults."""

    def rules(text: str) -> list[Any]:
        sections = (line for line in read_lines(text)[0].body if not _LEFT_OUT.match(line.text))
        return sorted(map(outline, sections))

    def outline(line: Line) -> tuple[str, list[Any]]:
        return folded(line.bare), [outline(each) for each in line.body]

    return rules(text) == rules(other)


def changed_rules(text: str, usual: str) -> list[str]:
    """For a copy of a built-in game, a sentence for each line that differs. A rewritten game has none."""

    def rules(text: str) -> list[str]:
        sections = (line for line in read_lines(text)[0].body if not _LEFT_OUT.match(line.text))
        return [line.text for section in sections for line in section.all_lines() if not line.is_remark]

    old, new = rules(usual), rules(text)
    told = []
    for how, *ends in SequenceMatcher(None, [*map(folded, old)], [*map(folded, new)], False).get_opcodes():
        was, now = " ".join(old[ends[0] : ends[1]]), " ".join(new[ends[2] : ends[3]])
        forms = {
            "replace": f"“{now}” replaces “{was}”",
            "insert": f"“{now}” is added.",
            "delete": f"“{was}” is left out.",
        }
        told += [forms[how]] if how in forms else []
    return told if sum(map(len, told)) < _MOST_CHANGED else []


def same_remarks(text: str, other: str) -> bool:
    """Whether two files have the same title, and print the same rulings, notes and examples."""

    def remarks(text: str) -> list[str]:
        lines = (line for line in read_lines(text)[0].all_lines() if line.is_remark)
        return [folded(line.bare) for line in lines if not line.text.startswith(_UNPRINTED)]

    return declared_in(text).title == declared_in(other).title and remarks(text) == remarks(other)


def _values(text: str, options: Options, only_numbers: bool = False) -> dict[str, str]:
    """By each option's title, its value in the file's words."""
    values = {}
    for option in declared_in(text).options.values():
        if not (only_numbers and option.settings):
            value = getattr(options, option.key)
            values[option.title.lower()] = next(
                (one for one in option.settings if setting_key(one) == value), str(value)
            )
    return values


def _for_players(text: str, options: Options, limits: Collection[str]) -> list[Line]:
    declared = declared_in(text)
    numbers = {f"the {title}": value for title, value in _values(text, options, only_numbers=True).items()}

    def unless_many(limit: re.Match[str], many: int) -> str:
        words = limit[2].lower()
        if words not in numbers:
            words = re.sub(r" (?:round|hand)s?$", "", words)
        number = numbers.get(words, words.replace(",", ""))
        for_bots = setting_key(words[4:]) in limits or (number.isdecimal() and int(number) >= many)
        return limit[1] if for_bots else limit[0]

    def plain(line: Line, section: str) -> Line:
        words = line.text
        if section == "cards" and not line.is_remark:
            words = _FIELD_KEY.sub("", words)
        elif not line.is_remark:
            words = _ROUND_LIMIT.sub(lambda limit: unless_many(limit, _MANY_ROUNDS), words)
            for form in _TURN_LIMITS:
                words = form.sub(lambda limit: unless_many(limit, _MANY_TURNS), words)
        return replace(line, text=words, children=[plain(each, section) for each in line.children])

    lines = [plain(line, line.bare.lower()) for line in read_lines(text)[0].children]
    return list(Settler(declared.options.values(), options.model_dump()).lines(lines))


def _without_remarks(lines: Sequence[Line]) -> list[Line]:
    return [replace(line, children=_without_remarks(line.children)) for line in lines if not line.is_remark]


def _sections(lines: Sequence[Line], values: dict[str, str], counted: bool = False) -> list[Section]:
    found = []
    for line in lines:
        if line.is_remark:
            found.append(Section("", False, list(_items([line], values, counted))))
        elif not _LEFT_OUT.match(line.text):
            heading = _AMOUNT_OF.sub("some ", line.text.rstrip(":"))
            title = _TITLES.get(line.bare.lower(), _SLOT.sub(_slot_in_words, heading))
            items = list(_items(line.children, values, counted))
            found.append(Section(title, bool(_STEPS.match(line.text)), items))
    return [section for section in found if section.items]


def _slot_in_words(slot: re.Match[str]) -> str:
    return f"{slot[1]} ({slot[2]})" if slot[2] else slot[1]


def _items(lines: Sequence[Line], values: dict[str, str], counted: bool) -> Iterator[Item]:
    for line in lines:
        if line.text.lower().startswith(_UNPRINTED):
            continue
        remark, _, text = line.text.partition(":") if line.is_remark else ("", "", line.text)
        choices = re.search(r"(?i)choose one|\b(is|are|holds?):$", text)
        yield Item(
            _pieces(text.strip(), values, counted and not remark),
            remark.capitalize(),
            not choices,
            list(_items(line.children, values, counted)),
        )


def _pieces(text: str, values: dict[str, str], counted: bool = False) -> list[tuple[str, str]]:
    """With `counted`, "the hand size cards" is "5 cards"."""
    titles = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
    if values and counted:
        text = re.sub(rf"(?i)\bthe ({titles})(?={_COUNTED})", lambda it: values[it[1].lower()], text)
    parts = re.split(rf"(?i)(?<=\bthe )({titles})\b", text) if values else [text]
    return [
        (before + title, values.get(title.lower(), ""))
        for before, title in zip(parts[::2], [*parts[1::2], ""], strict=True)
    ]
