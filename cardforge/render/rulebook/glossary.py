"""The keywords of a deck and of its games, with what each means and the cards that carry it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cardforge.model.book import Chapter
from cardforge.model.cards import Card, folded
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.wording import abridged, capital
from cardforge.render.names import plain_words
from cardforge.render.rulebook.abilities import CardNames

_KEYWORD_FIELD = re.compile(r"(?i)key_?words?(?:_?\d)?")
_SEPARATOR = re.compile(r"[,;/|·•\n]|\.(?: |$)")
#: Bold words, and any reminder in brackets after them: **Flying** *(It cannot be blocked.)*
_BOLD = re.compile(
    r"(?:\*\*|<b>|<strong>)([^*<>\n]{1,80})(?:\*\*|</b>|</strong>)(?:[ .:*_]{0,4}(?:<i>)?\(([^()]{8,400})\))?"
)
_REMINDED = re.compile(r"([^()]{1,80})\(([^()]{8,400})\)")
#: That of "Armour 2", or in the glossary "Armour X".
_AMOUNT = re.compile(r"[ :]+\(?(?:[+-]?\d[\dDd+-]*|[XN])\)?$")
_MARKS = re.compile(r"[*_]|</?(?:b|i|u|em|strong)>")
#: Only the letters of alphabets run on into a word: Chinese and Japanese have no spaces.
_LETTER = r"[0-9a-z\u00c0-\u052f]"
_PARTING = r"[,;/|·•.!)、，。]"
_MOST_WORDS = 3


@dataclass
class Entry:
    keyword: str
    #: Each with the title of the game that gives it, in a deck of several.
    meanings: list[tuple[str, str]] = field(default_factory=list)
    #: In words, the cards that have it, and the others whose text speaks of it.
    cards: str = ""
    mentions: str = ""


def glossary(deck: Deck, games: Sequence[Chapter]) -> tuple[list[Entry], list[Finding]]:
    """The deck's `glossary` has the last word; then the games; then a reminder on a card."""
    entries = {_key(word): Entry(word, [("", meaning)]) for word, meaning in deck.glossary.items()}
    own = set(entries)
    for game in games:
        for word, meaning in game.terms.items():
            if _key(word) not in own:
                title = game.title if len(deck.games) > 1 else ""
                entries.setdefault(_key(word), Entry(word)).meanings.append((title, meaning))
    unexplained: dict[str, list[tuple[str, Card, bool]]] = {}
    for card in deck.designs:
        for word, reminder, listed in _keywords(card):
            if reminder:
                entries.setdefault(_key(word), Entry(word, [("", capital(reminder))]))
            unexplained.setdefault(_key(word), []).append((word, card, listed))
    lacking = {}
    for key, uses in unexplained.items():
        listed = any(listed for *_, listed in uses)
        # Bold words on a single card are more often the name of its ability.
        if key not in entries and (listed or len({card.name for _, card, _ in uses}) > 1):
            lacking[uses[0][0]] = uses[0][1]
            entries[key] = Entry(uses[0][0])
    _name_cards(deck, entries)
    return sorted(entries.values(), key=_place), list(_unexplained(lacking))


def _key(word: str) -> str:
    return folded(_AMOUNT.sub("", word.strip(" .:!*_")))


def _place(entry: Entry) -> list[str]:
    return plain_words(re.sub(r"(?i)^the ", "", entry.keyword)) or [entry.keyword]


def _keywords(card: Card) -> Iterator[tuple[str, str, bool]]:
    """Each keyword, any reminder of its meaning, and whether a Keywords column lists it."""
    for key, value in card.fields.items():
        if _KEYWORD_FIELD.fullmatch(key) and isinstance(value, str):
            reminders = {_SEPARATOR.split(each[1])[-1].strip(): each[2] for each in _REMINDED.finditer(value)}
            for typed in _SEPARATOR.split(_REMINDED.sub(r"\1,", value)):
                if any(map(str.isalpha, word := _AMOUNT.sub("", typed.strip(" *_")))):
                    yield word, reminders.get(typed.strip(), ""), True
    for bold, reminder in _BOLD.findall(_text(card)):
        words = [_AMOUNT.sub("", each.strip(" .:!")) for each in bold.split(",")]
        for word in words:
            if word[:1].isupper() and len(word.split()) <= _MOST_WORDS and word != card.name:
                yield word, reminder if word == words[-1] else "", False


def _text(card: Card) -> str:
    values = (value for value in card.fields.values() if isinstance(value, str))
    return "\n".join((*card.abilities, card.text or "", *values)).replace("\\n", "\n")


def _name_cards(deck: Deck, entries: dict[str, Entry]) -> None:
    # Looking each keyword up by a word of its own keeps a large deck with a long glossary quick.
    texts: dict[str, str] = {}
    by_word: dict[str, dict[str, None]] = {}
    for card in deck.designs:
        ticked = (deck.label(key) for key, value in card.fields.items() if value is True)
        lines = (*_MARKS.sub("", _text(card)).splitlines(), card.kind or "", *ticked)
        texts[card.name] = "\n".join(map(folded, lines))
        for word in re.findall(r"\w+", texts[card.name]):
            for form in (word, word.removesuffix("s")):
                by_word.setdefault(form, {})[card.name] = None
    names = CardNames(deck)
    for key, entry in entries.items():
        word = key.isascii() and re.search(r"\w+", key)
        among = by_word.get(word[0], {}) if word else texts
        mention = re.compile(rf"(?<!{_LETTER}){re.escape(key)}s?(?!{_LETTER})")
        # A card has a keyword that stands alone, as in "Flying, Armour 2.", and not inside a sentence.
        alone = re.compile(
            rf"(?:^|{_PARTING}) ?{re.escape(key)}(?: \S*[\dx]\S*?)? ?(?:$|{_PARTING}|[:(—-])", re.M
        )
        found = {name: bool(alone.search(texts[name])) for name in among if mention.search(texts[name])}
        entry.cards = names.told([name for name, has in found.items() if has])
        entry.mentions = names.told([name for name, has in found.items() if not has])


def _unexplained(cards: dict[str, Card]) -> Iterator[Finding]:
    if cards:
        word, card = next(iter(cards.items()))
        words = abridged((f'"{each}"' for each in cards), 8, "or")
        message = f"The glossary does not say what {words} means."
        remedy = f"say so in the deck file, as in glossary: {{{word}: What it does.}}"
        yield Finding("note", "unexplained-keyword", message, remedy, card.origin.place)
