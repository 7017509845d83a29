"""A sentence as words, each with the stem that it is matched by."""

import re
from dataclasses import dataclass
from functools import lru_cache

_DICE = r"\d{0,3}d\d{1,4}(?:\+\d{0,3}d\d{1,4})*(?:[+-]\d{1,6}(?![\dd]))?"
_PIECE = re.compile(
    rf"""(?P<quote>"[^"]*")|(?P<hole>\(the\ (?:other\ )?\w+\))|\b(?P<dice>{_DICE})\b
    |(?P<int>(?:(?<![\w)])-(?!\d+d\d))?(?:[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9])|[0-9]+))
    |'re\b|'ve\b|'s\b|(?<=s)'(?!\w)|\bcan't|\bcan\ not\b
    |[^\W\d_]+?(?=n't\b)|n't\b|[^\W\d_]+|(?<=\w)-(?=\w)|\S""",
    re.IGNORECASE | re.VERBOSE,
)
_BEFORE_DICE = re.compile(rf"(?<!\w)-{_DICE}", re.IGNORECASE)
_SAME = {
    "an": "a", "are": "is", "have": "has", "'": "'s", "n't": "not", "'re": "is", "'ve": "has",
    "can't": "cannot", "can not": "cannot",
    "them": "they", ";": ",", "everybody": "everyone", "anybody": "anyone", "whenever": "when",
    "fewer": "less", "greater": "more", "&": "and", "×": "times", "men": "man", "lives": "life",
}  # fmt: skip
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_DIGITS = "|".join(_UNITS.split()[1:10])
_NUMBERS = {word: n for n, word in enumerate(f"{_UNITS} sixteen seventeen eighteen nineteen".split())} | {
    word: 10 * n
    for n, word in enumerate(
        ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2
    )
}
_TENS = "|".join(word for word, number in _NUMBERS.items() if number >= 20)
_SPELT = re.compile(
    rf"\b(?:(?:(a|{_DIGITS}) )?(hundred)|({_TENS})[- ]({_DIGITS})"
    rf"|({'|'.join(_NUMBERS)}))\b",
    re.IGNORECASE,
)
_STRAIGHT = str.maketrans("’‘ʼ`“”„−–\xa0", "''''\"\"\"-- ")
_PARTICIPLES = {
    "draw": "drawn", "take": "taken", "give": "given", "buy": "bought", "deal": "dealt", "hit": "hit",
    "lay": "laid", "pay": "paid", "put": "put", "cast": "cast", "build": "built", "steal": "stolen",
    "win": "won", "lose": "lost", "sell": "sold", "strike": "struck", "throw": "thrown", "choose": "chosen",
    "hold": "held", "lead": "led", "spend": "spent", "shoot": "shot", "keep": "kept", "make": "made",
    "slay": "slain", "eat": "eaten", "break": "broken", "catch": "caught", "fight": "fought", "set": "set",
    "bring": "brought", "send": "sent", "hide": "hidden", "show": "shown", "grow": "grown", "find": "found",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    stem: str
    start: int
    #: What else it can be read as: "int", "dice", "quote" or a wording's "hole", with its value.
    kind: str | None = None
    value: int | str | None = None

    @property
    def plural(self) -> bool:
        return self.text.lower().endswith("s") and not self.text.lower().endswith(("ss", "us"))


def straight(text: str) -> str:
    return text.translate(_STRAIGHT)


def in_digits(text: str) -> str:
    return _SPELT.sub(lambda found: str(_spelt_number(found)), text)


def _spelt_number(found: re.Match[str]) -> int:
    times, hundred, *parts = (part and part.lower() for part in found.groups())
    return 100 * _NUMBERS.get(times, 1) if hundred else sum(_NUMBERS[part] for part in parts if part)


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The same for a noun's singular and plural, and for a verb with and without its -s."""
    word = word.casefold()
    word = _SAME.get(word, word)
    if word in ("its", "has", "as", "'s", "they"):
        return word
    if not word.endswith(("ss", "us", "is")):
        word = word.removesuffix("s") or word
    word = re.sub(r"(?<=[^aeiou])y$", "i", re.sub(r"(i|o|v|f|ss|us|x|ch|sh)e$", r"\1", word))
    return re.sub(r"f$", "v", word)


def words_of(text: str) -> list[Word]:
    text, words = straight(text), list[Word]()
    spelt = {found.start(): found for found in _SPELT.finditer(text)}
    for found in _PIECE.finditer(text):
        piece, kind = found[0], found.lastgroup
        if piece == "-" and _BEFORE_DICE.match(text, found.start()):
            words.append(Word(piece, "minus", found.start()))
        if piece == "-" or (words and found.start() < words[-1].start + len(words[-1].text)):
            continue
        value: int | str | None = piece.strip('"').upper() if kind == "dice" else piece.strip('"')
        if kind == "int":
            value = int(piece.replace(",", "")[:12])
        elif number := spelt.get(found.start()):
            piece, kind, value = number[0], "int", _spelt_number(number)
        elif piece.lower() == "'s" and words and words[-1].stem in ("it", "that", "there"):
            words.append(Word(piece, "is", found.start()))
            continue
        words.append(Word(piece, stem(piece), found.start(), kind, value if kind else None))
    return words


@lru_cache(maxsize=8192)
def stems(text: str) -> tuple[str, ...]:
    return tuple(word.stem for word in words_of(text))


def gerunds(verb: str) -> list[str]:
    """Its form in -ing, in every spelling that it might have."""
    verb = verb.lower()
    return [verb + "ing", verb.removesuffix("e") + "ing", verb + verb[-1:] + "ing"]


def participles(verb: str) -> list[str]:
    """Its past participle, in every spelling that it might have."""
    verb = verb.lower()
    if verb in _PARTICIPLES:
        return [_PARTICIPLES[verb]]
    if verb.endswith("e"):
        return [verb + "d"]
    return [verb[:-1] + "ied"] if re.search("[^aeiou]y$", verb) else [verb + "ed", verb + verb[-1:] + "ed"]
