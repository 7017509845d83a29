"""What a layout can say of one card: {{ column }}, conditions, and choices by column."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from cardforge.model import limits
from cardforge.model.cards import CARD_KEYS, FACE_KEYS, Card, FieldValue, folded
from cardforge.model.deck import Deck
from cardforge.model.layouts.lengths import is_sum
from cardforge.model.look import Condition, Setting, outcomes

PLACEHOLDER = re.compile(r"\{\{(?!\{)([^{}]*)\}\}")
#: The icons that a column names.
NAMED_ICONS = re.compile(r"\{\{\{([^{}]*)\}\}\}")
#: Among those, what prints as it is typed.
AMOUNT = re.compile(r"[-+]?\d+|[Xx]")
ELSE = "else"
CARD_NAMES = (*CARD_KEYS, *FACE_KEYS)
DECK_NAMES = (
    "deck.name",
    "deck.version",
    "deck.description",
    "deck.copyright",
    "deck.artist",
    "deck.credits",
)
FILTERS: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "title": lambda text: re.sub(r"(?<!\S)\S", lambda first: first[0].upper(), text),
}

_SIGNS: dict[str, Callable[[float, float], bool]] = {
    "<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt,
}  # fmt: skip
_TEST = re.compile(r"(not\s+|!)?(.+?)(?:\s*(<=|>=|!=|==?|<|>|\sis not\s|\sis\s|\shas\s)\s*(.*))?", re.DOTALL)
_NUMBER = re.compile(r"[-+]?\d{1,15}(?:\.\d+)?", re.ASCII)
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?!\d)", re.ASCII)
_OR_QUOTED = re.compile(r"\sor\s+['\"‘“](.*)['\"’”]$", re.DOTALL)
_OUTSIDE_QUOTES = r'(?=(?:[^"]*"[^"]*")*[^"]*$)'


class SettingError(ValueError):
    """`problem` finishes a sentence that begins with the key's name."""

    def __init__(self, problem: str, remedy: str, code: str = "bad-value") -> None:
        super().__init__(problem, remedy, code)
        self.problem, self.remedy, self.code = problem, remedy, code


class Paragraph(NamedTuple):
    text: str
    #: `typed` has no emphasis, `spoken` is an ability, whose stats need no braces, and `flavor` is italic.
    style: Literal["typed", "rich", "spoken", "flavor"] = "rich"
    label: str = ""


#: A value: no paragraphs if it is empty.
Words = tuple[Paragraph, ...]


class Test(NamedTuple):
    name: str
    #: Empty if it asks only whether there is a value.
    sign: str
    wanted: tuple[str, ...]
    negated: bool = False
    #: The name of a value to compare with, in place of `wanted`.
    other: str = ""


def field_text(value: FieldValue) -> str:
    return ("Yes" if value else "No") if isinstance(value, bool) else str(value)


@lru_cache(maxsize=4096)
def name_of(written: str) -> str:
    """`Mana Cost`, `mana_cost` and `card.fields.mana_cost` are one name."""
    spelt = re.sub(r"^card\.(fields\.)?", "", written.strip().lower())
    owner = re.match(r"(?:deck|auto)\.|", spelt)
    assert owner
    return owner[0] + ("_".join(re.findall(r"[^\s\x00-/:-@\[-^`{-\x9f]+", spelt[owner.end() :])) or spelt)


@lru_cache(maxsize=4096)
def placeholder(inside: str) -> tuple[tuple[str, ...], str, tuple[str, ...]]:
    """The names in `{{ text or name or 'None' | upper }}`, the words in quotes, and the filters."""
    names, *filters = (part.strip() for part in inside.split("|"))
    if unknown := [name for name in filters if name not in FILTERS]:
        raise SettingError(f'has "| {unknown[0][:40]}", which is not known', "use upper, lower or title")
    names, *quoted = _OR_QUOTED.split(names, maxsplit=1)
    return tuple(map(name_of, re.split(r"\s+or\s+", names))), "".join(quoted), tuple(filters)


def tests_of(condition: Condition) -> tuple[tuple[Test, ...], ...]:
    """It holds if all the tests of any one group do."""
    if isinstance(condition, str):
        return _parsed(condition)
    listed = {key: (each,) if isinstance(each, str) else each for key, each in (condition or {}).items()}
    return (tuple(Test(name_of(key), "=", wanted or ("",)) for key, wanted in listed.items()),)


@lru_cache(maxsize=1024)
def _parsed(condition: str) -> tuple[tuple[Test, ...], ...]:
    if len(condition) > limits.SENTENCE_CHARACTERS:
        problem = f"passes the limit of {limits.SENTENCE_CHARACTERS} characters for a condition"
        raise SettingError(problem, "list the values instead, as in {type: [ship, boat]}", "limit")
    groups = re.split(r"\s+or\s+" + _OUTSIDE_QUOTES, condition)
    return tuple(tuple(map(_test, re.split(r"\s+and\s+" + _OUTSIDE_QUOTES, group))) for group in groups)


def _test(written: str) -> Test:
    found = _TEST.fullmatch(written.strip())
    sign, wanted = ((found[3] or "").strip(), (found[4] or "").strip()) if found else ("", "")
    other = PLACEHOLDER.fullmatch(wanted) or (sign in _SIGNS and re.fullmatch(r"([^\W\d][\w .]*)", wanted))
    if not found or (sign and not wanted) or (sign in _SIGNS and not other and not _NUMBER.fullmatch(wanted)):
        remedy = 'write it like "cost", "not art", "cost > 3" or "type = ship"'
        raise SettingError(f'has "{written[:60]}", which is not a condition', remedy)
    negated = bool(found[1]) != (sign in ("!=", "is not"))
    sign = sign if sign in (*_SIGNS, "has", "") else "="
    return Test(
        name_of(found[2].strip("{} ")),
        sign,
        (wanted.strip("\"'"),),
        negated,
        name_of(other[1]) if other else "",
    )


def names_tested(condition: Condition) -> list[str]:
    return [
        name for group in tests_of(condition) for test in group for name in (test.name, test.other) if name
    ]


def names_in(setting: Setting) -> Iterator[str]:
    """Every name that a setting asks a card for."""
    if isinstance(setting, str):
        for found in PLACEHOLDER.finditer(setting):
            yield from placeholder(found[1])[0]
        return
    for key, inner in (setting or {}).items():
        if isinstance(inner, dict):
            yield name_of(key)
        elif key != ELSE:
            yield from names_tested(key)
    for outcome in outcomes(setting):
        yield from names_in(outcome)


def plain(words: Words) -> str:
    return "\n".join(f"{each.label}: {each.text}" if each.label else each.text for each in words)


def as_words(text: object, style: Literal["typed", "rich"] = "rich") -> Words:
    return (Paragraph(str(text), style),) if text is not None and str(text).strip() else ()


class CardValues:
    """A name is looked for among the layout's values, the deck's, the card's fields, and then its keys."""

    def __init__(
        self,
        deck: Deck,
        card: Card,
        named: Mapping[str, Setting] = {},
        automatic: Callable[[str], Words | None] = lambda name: None,
    ) -> None:
        self.deck, self.card, self._automatic = deck, card, automatic
        self._named = {name_of(name): setting for name, setting in {**deck.values, **named}.items()}
        self._fields = {name_of(key): value for key, value in card.fields.items()}
        self._known: dict[str, Words] = {}
        self._working: list[str] = []
        #: Each column whose value a choice did not list, with that value.
        self.unlisted: dict[str, str] = {}

    def words(self, name: str) -> Words:
        if name in self._working:
            # A value may be named after the column that it is chosen by.
            return self._own(name)
        if name not in self._known:
            self._known[name] = self._worked_out(name) if name in self._named else self._own(name)
        return self._known[name]

    def _worked_out(self, name: str) -> Words:
        if len(self._working) >= limits.NESTING:
            raise SettingError(f"passes the limit of values {limits.NESTING} deep", "use fewer", "limit")
        self._working.append(name)
        try:
            chosen = self.chosen(self._named[name])
            alone = PLACEHOLDER.fullmatch(chosen)
            return self.shown(alone[1]) if alone else as_words(self.filled(chosen))
        finally:
            self._working.pop()

    def _own(self, name: str) -> Words:
        card = self.card
        if name in self._fields:
            return as_words(field_text(self._fields[name]))
        if (given := self._automatic(name)) is not None:
            return given
        if name in DECK_NAMES:
            return as_words(getattr(self.deck, name.removeprefix("deck.")))
        if name == "abilities":
            return tuple(Paragraph(sentence, "spoken") for sentence in card.abilities)
        if name == "type":
            return as_words(card.type and self.deck.label(card.type), "typed")
        if name == "art_focus":
            return as_words("{:g} {:g}".format(*card.art_focus))
        value = getattr(card, name) if name in CARD_NAMES else None
        text = field_text(value) if isinstance(value, bool) else value
        return as_words(text, "rich" if name in ("text", "flavor", "back") else "typed")

    def shown(self, inside: str) -> Words:
        """What `{{ inside }}` stands for."""
        names, otherwise, filters = placeholder(inside)
        words = next(filter(None, map(self.words, names)), as_words(otherwise))
        for name in filters:
            words = tuple(each._replace(text=_recased(each.text, FILTERS[name])) for each in words)
        return words

    def filled(self, text: str) -> str:
        """As plain text. It is empty if it has placeholders and they all are."""
        if "{{" not in text:
            return text
        parts = PLACEHOLDER.split(text)
        shown = (plain(self.shown(inside)) for inside in parts[1::2])
        parts[1::2] = [f"({each})" if is_sum(each) else each for each in shown]
        if sum(map(len, parts)) > 2 * limits.FIELD_CHARACTERS:
            problem = f"passes the limit of {2 * limits.FIELD_CHARACTERS:,} characters"
            raise SettingError(problem, "look for values that repeat each other", "limit")
        return "".join(parts) if any(parts[1::2]) or len(parts) == 1 else ""

    def chosen(self, setting: Setting) -> str:
        """The first outcome that holds for this card, with its placeholders still in."""
        if not isinstance(setting, dict):
            return setting or ""
        unlisted = {}
        for key, inner in setting.items():
            if isinstance(inner, dict):
                for wanted, outcome in inner.items():
                    if wanted == ELSE or self._passes(Test(name_of(key), "=", (wanted,))):
                        return outcome or ""
                if text := plain(self.words(name_of(key))):
                    unlisted[key] = text
            elif key == ELSE or self.holds(key):
                return inner or ""
        self.unlisted |= unlisted
        return ""

    def sources(self, setting: Setting) -> list[str]:
        """The names that its text comes from on this card, through any named values, nearest first."""
        names: dict[str, None] = {}
        settings = [setting]
        with suppress(SettingError):
            for each in settings:
                fresh = [name for name in names_in(self.chosen(each)) if name not in names]
                names |= dict.fromkeys(fresh)
                settings += [self._named[name] for name in dict.fromkeys(fresh) if name in self._named]
        return list(names)

    def holds(self, condition: Condition) -> bool:
        groups = tests_of(condition)
        return any(all(self._passes(test) != test.negated for test in group) for group in groups)

    def _passes(self, test: Test) -> bool:
        text = _compared(self.words(test.name))
        if not test.sign:
            # A cost of 0 is a cost, and is drawn.
            return text not in ("", "no", "false")
        wanted = [plain(self.words(test.other))] if test.other else test.wanted
        if test.sign in _SIGNS:
            left, right = _amount(text), _amount(wanted[0])
            return left is not None and right is not None and _SIGNS[test.sign](left, right)
        if test.sign == "has":
            return bool(wanted[0] and re.search(rf"(?<!\w){re.escape(folded(wanted[0]))}(?!\w)", text))
        spellings = {_canonical(text), *([folded(self.card.type or "")] if test.name == "type" else [])}
        return any(_canonical(folded(each)) in spellings for each in wanted)


@lru_cache(maxsize=256)
def _compared(words: Words) -> str:
    return folded(plain(words))


def refuse_thousands(text: str) -> None:
    if found := _THOUSANDS.search(text):
        problem = f'has "{found[0]}", which could be a decimal or thousands'
        raise SettingError(problem, "write it with no comma, or with a point for a decimal")


def _amount(text: str) -> float | None:
    refuse_thousands(text)
    digits = text.replace(",", ".").replace("−", "-")
    return float(digits) if _NUMBER.fullmatch(digits) else None


def _canonical(text: str) -> str:
    if _NUMBER.fullmatch(text):
        return repr(float(text))
    return {"true": "yes", "false": "no"}.get(text, text)


def _recased(text: str, recase: Callable[[str], str]) -> str:
    """A typed \\n must stay a line break."""
    return recase(text.replace("\\n", "\n"))
