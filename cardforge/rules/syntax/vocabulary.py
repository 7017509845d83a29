"""The forms that a file's own names and verbs add to the grammar."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cardforge.rules.nodes import Node
from cardforge.rules.syntax.chart import Form, Item
from cardforge.rules.syntax.declared import Declared, Relation, Verb
from cardforge.rules.syntax.grammar import HOLE
from cardforge.rules.syntax.words import Word, gerunds, participles, stem, stems, words_of

_SLOT_SYMBOLS = {"card": "<moved>", "pile": "<pile>", "player": "<players>", "number": "<amount>"}
#: A file's own verbs and wordings come before the language's, and the deck's words after both.
OWN, FROM_THE_DECK = -3, 1
#: "A Creature cannot attack this turn" is about one, which the player picks.
_ABOUT_ITS_SUBJECT = ("card_cannot", "card_must", "cannot_be")


@dataclass(frozen=True)
class DeckWords:
    """The names, types and kinds of a deck's cards, and the words in their fields."""

    nouns: tuple[str, ...] = ()
    values: tuple[str, ...] = ()


def named(symbol: str, words: str, value: Any = None, cost: int = 0) -> Form:
    return Form(f"<{symbol}>", stems(words), lambda *_: words if value is None else value, cost)


def _nouns_and_values(declared: Declared) -> dict[str, list[str]]:
    slots = (slot.noun for verb in declared.verbs for slot in verb.slots if slot.noun)
    values = [value for one in declared.attributes.values() for value in one.values]
    return {"noun": [*declared.types, *declared.names, *slots], "value": values}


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
        yield named(f"{holder}_{attribute.sort}", name)
        if (holder, attribute.sort) == ("shared", "flag"):
            yield from _table_flag(name)
        yield from (named("rung_name", line, stems(line)) for line in attribute.lines)
    if all(stems(name) != ("point",) for _, name in declared.attributes):
        yield named("player_number", "points", "score", 2)
    for words, relation in declared.relations.items():
        yield from [named("relation_verb", words)] * (relation == Relation("card", "pile"))
        yield _relation(words, relation)
    for number, verb in enumerate(declared.verbs):
        yield from _verb_forms(number, verb)
        for other, twin in enumerate(declared.verbs):
            yield from _either_call((number, other), verb, twin)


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


def _pieces(verb: Verb) -> list[str | int]:
    """Its words, with each slot's number in its place."""
    pieces: list[str | int] = []
    for at, words in enumerate(verb.words):
        pieces += [*stems(words), at]
    return pieces[:-1]


def _either_call(numbers: tuple[int, int], verb: Verb, twin: Verb) -> Iterator[Form]:
    """Two verbs that differ only in taking a card or a player also take "a Creature or a player"."""
    if verb.words[0] != twin.words[0] or (pieces := _pieces(verb)) != _pieces(twin):
        return
    sorts = [(one.sort, other.sort) for one, other in zip(verb.slots, twin.slots, strict=True)]
    if [pair for pair in sorts if pair[0] != pair[1]] != [("card", "player")]:
        return
    symbols = [_SLOT_SYMBOLS[one] if one == other else "<target>" for one, other in sorts]

    def build(items: Sequence[Item], _: Sequence[Word]) -> Node:
        slots = [item for piece, item in zip(pieces, items, strict=True) if isinstance(piece, int)]
        return (
            "either-call",
            *(
                (
                    "call",
                    number,
                    *(each.value[side] if each.symbol == "<target>" else each.value for each in slots),
                )
                for side, number in enumerate(numbers)
            ),
        )

    yield Form("<action>", tuple(symbols[one] if isinstance(one, int) else one for one in pieces), build, OWN)


def _verb_forms(number: int, verb: Verb) -> Iterator[Form]:
    """Its call, and where its first slot is a card the passive: "it is played", "when played"."""
    pieces, cost = _pieces(verb), 0 if verb.supplied else OWN

    def form(symbol: str, parts: Sequence[str | int], given: Node | int | None = None) -> Form:
        def build(items: Sequence[Item], _: Sequence[Word]) -> Node:
            found = {part: item.value for part, item in zip(parts, items, strict=True)}
            if symbol in _ABOUT_ITS_SUBJECT and found[parts[0]][:3] == ("phrase", "card", "a"):
                found[parts[0]] += (("target",),)
            return (
                "call",
                number,
                *(found.get(at, given if not at else None) for at in range(len(verb.slots))),
            )

        symbols = (_SLOT_SYMBOLS[verb.slots[part].sort] if isinstance(part, int) else part for part in parts)
        return Form(f"<{symbol}>", tuple(symbols), build, cost)

    yield form("call", pieces)
    # An event may leave out all after its first slot: "when you place a Tree".
    shortened = [pieces[: pieces.index(0) + 1]] if verb.slots[1:] else []
    yield from (form("bare_call", parts) for parts in shortened)
    for gerund in dict.fromkeys(map(stem, gerunds(verb.words[0].split()[0]))):
        yield form("calling", [gerund, *pieces[1:]])
        yield from (form("bare_calling", [gerund, *parts[1:]]) for parts in shortened)
    if [slot.sort for slot in verb.slots] == ["number"] and pieces[-2:] == [0, "card"]:
        yield form("counted_call", pieces[:-1])
        yield from (form("one_card", parts, 1) for parts in (pieces[:-2], [*pieces[:-2], "card"]))
        yield Form(
            "<action>",
            (*map(str, pieces[:-2]), "<amount>", "card", "<per>"),
            lambda items, _: ("call", number, ("times", items[-3].value, items[-1].value)),
            cost,
        )
        yield Form(
            "<action>",
            (*map(str, pieces[:-2]), *stems("as many cards as"), "<as_many>"),
            lambda items, _: ("call", number, items[-1].value),
            cost,
        )
    elif [slot.sort for slot in verb.slots] == ["card"] and pieces[-1] == 0:
        any_card = ("phrase", "card", "a", None)
        yield from (form("one_card", parts, any_card) for parts in (pieces[:-1], [*pieces[:-1], "card"]))
    if not verb.slots or verb.slots[0].sort != "card":
        return
    (_, *particles), rest = pieces[: pieces.index(0)], pieces[pieces.index(0) + 1 :]
    with_card = rest[:1] == ["with"] and len(verb.slots) > 1 and verb.slots[1].sort == "card"
    for participle in participles(verb.words[0].split()[0]):
        done = [*stems(participle), *particles]
        yield form("participle", done, ("this",))
        for tail in dict.fromkeys((tuple(rest), ())):
            for symbol, link in (("passive", "is"), ("would_be", "would be"), ("cannot_be", "cannot be")):
                yield form(symbol, [0, *stems(link), *done, *tail])
        for symbol, link in (("passive_by", "is"), ("cannot_be", "cannot be")) if with_card else ():
            yield form(symbol, [0, *stems(link), *done, "by", 1])
    # The card that does it: "attack (a card) with (a card)" gives "this card attacks".
    doings: list[list[str | int]] = [[0, pieces[0]]] if particles == ["with"] else []
    if with_card:
        doings = [[1, pieces[0], *particles], [1, pieces[0], *particles, 0]]
    for doer, *doing in doings:
        yield form("card_does", [doer, *doing])
        yield from (form("card_cannot", [doer, *stems(no), *doing]) for no in ("cannot", "may not"))
        yield form("card_must", [doer, "must", *doing])
