"""The forms that a file's own names add to the grammar."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from cardforge.rules.syntax.chart import Form
from cardforge.rules.syntax.declared import Declared, Relation
from cardforge.rules.syntax.grammar import HOLE
from cardforge.rules.syntax.verb_forms import OWN, verb_forms
from cardforge.rules.syntax.words import stems, words_of

#: The deck's words come after the language's.
FROM_THE_DECK = 1
_TURN_STATES = ("out", "out of the game", "knocked out", "eliminated", "skipped")


@dataclass(frozen=True)
class DeckWords:
    """The names, types and kinds of a deck's cards, and the words in their fields."""

    nouns: tuple[str, ...] = ()
    values: tuple[str, ...] = ()


def named(symbol: str, words: str, value: Any = None, cost: int = 0) -> Form:
    return Form(f"<{symbol}>", stems(words), lambda *_: words if value is None else value, cost)


def _nouns_and_values(declared: Declared) -> dict[str, list[str]]:
    values = [value for one in declared.attributes.values() for value in one.values]
    return {"noun": [*declared.types, *declared.names], "value": values}


def deck_vocabulary(declared: Declared, deck: DeckWords) -> Iterator[Form]:
    own = _nouns_and_values(declared)
    for symbol, names in (("noun", deck.nouns), ("value", deck.values)):
        known = set(map(stems, own[symbol]))
        yield from _words(symbol, (name for name in names if stems(name) not in known), FROM_THE_DECK)


def vocabulary(declared: Declared) -> Iterator[Form]:
    yield named("game", declared.title)
    for symbol, names in _nouns_and_values(declared).items():
        yield from _words(symbol, names, 0)
    for name in declared.sets:
        yield named("set", name)
        yield from [named("counted_set", name, cost=OWN)] * (words_of(name)[0].kind == "int")
    for title, option in declared.options.items():
        yield from (named("setting", setting, stems(setting)) for setting in option.settings)
        yield from [named("option", title)] * bool(option.settings)
    for name, kind in declared.piles.items():
        yield named("own_pile" if kind.owned else "pile_row" if kind.count > 1 else "shared_pile_name", name)
    for name, members in declared.groups.items():
        numbered = bool(declared.piles[members[0]].number)
        yield named("own_pile", name, cost=numbered)
        yield from [named("own_row", name)] * numbered
    yield from [named("the_deal", "deal", "dealer")] * (("shared", "dealer") in declared.attributes)
    for (holder, name), attribute in declared.attributes.items():
        # Where a player "may be out", "You are out" is that state, and not leaving the game.
        is_a_word = (holder, attribute.sort) == ("player", "flag") and name.lower() in _TURN_STATES
        yield named(f"{holder}_{attribute.sort}", name, cost=OWN * is_a_word)
        if (holder, attribute.sort) == ("shared", "flag"):
            yield from _table_flag(name)
        yield from (named("rung_name", line, stems(line)) for line in attribute.lines)
    if all(stems(name) != ("point",) for _, name in declared.attributes):
        yield named("player_number", "points", "score", 2)
    if ("team", "score") not in declared.attributes:
        yield from (named("team_number", "score", name) for name in declared.team_points())
    for words, relation in declared.relations.items():
        yield from [named("relation_verb", words)] * (relation == Relation("card", "pile"))
        yield _relation(words, relation)
    yield from verb_forms(declared)


def _words(symbol: str, names: Iterable[str], cost: int) -> Iterator[Form]:
    for words in dict.fromkeys(map(stems, names)):
        if any(map(str.isalpha, words)) and words != ("card",):
            yield Form(f"<{symbol}>", words, lambda *_, words=words: " ".join(words), cost)


def _table_flag(name: str) -> Iterator[Form]:
    """ "Hearts are broken" has a subject and a state, and "the house qualifies" a subject and a verb."""
    if found := re.fullmatch("(.+?) (?:is|are) (.+)", name):
        yield named("flag_subject", found[1], stems(found[1]))
        yield named("flag_state", found[2], stems(found[2]))
        for link in ("is not", "is no longer"):
            yield named("not_flag", f"{found[1]} {link} {found[2]}", name)
        for link in ("is now", "become"):
            yield named("shared_flag", f"{found[1]} {link} {found[2]}", name)
    else:
        yield named("not_flag", re.sub(r" (has \w+|\w+)$", r" do not \1", name), name)


def _relation(words: str, relation: Relation) -> Form:
    second = {"card": "<cards>", "pile": "<pile>", "player": "<players>", "number": "<atom>"}[relation.second]
    parts = (*stems(words), second)
    symbol = "<relation>" if relation.first == "card" else f"<{relation.first}_relation>"
    return Form(symbol, parts, lambda items, _: ("related", words, HOLE, items[-1].value), OWN)
