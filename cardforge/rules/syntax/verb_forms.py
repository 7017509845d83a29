"""The ways in which a sentence can use one of the file's verbs."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardforge.rules.nodes import Node, replaced
from cardforge.rules.syntax.chart import NO_READING, Form, Item
from cardforge.rules.syntax.declared import Declared, Verb
from cardforge.rules.syntax.words import Word, gerunds, participles, stem, stems

_SLOT_SYMBOLS = {"card": "<moved>", "pile": "<pile>", "player": "<players>", "number": "<amount>"}
#: A file's own verbs and wordings come before the language's.
OWN = -3
_AFTER_ALL_ELSE = 8
#: The language's own verbs that take a pile, which a file's verb of the same name leaves alone.
_MOVING = stems("move put place return add send pass transfer take steal give deal gather turn flip shuffle")
#: "A Creature cannot attack this turn" is about one, which the player picks.
_ABOUT_ITS_SUBJECT = ("card_cannot", "card_must", "cannot_be")


def verb_forms(declared: Declared) -> Iterator[Form]:
    for number, verb in enumerate(declared.verbs):
        yield from _verb_forms(number, verb)
        yield from _usual_wordings(number, verb, declared)
        for other, twin in enumerate(declared.verbs):
            yield from _either_call((number, other), verb, twin)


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


def _usual_wordings(number: int, verb: Verb, declared: Declared) -> Iterator[Form]:
    """Those that would else be read without the verb, or not at all. They do not count in its own steps."""
    pieces, sorts = _pieces(verb), [slot.sort for slot in verb.slots]
    words = [piece for piece in pieces if isinstance(piece, str)]

    def form(symbol: str, parts: Sequence[str], meaning: Node, cost: int = OWN) -> Form:
        """In `meaning`, a part in brackets of its own stands for that phrase."""

        def build(items: Sequence[Item], _: Sequence[Word]) -> Any:
            found = {(item.symbol,): item.value for item in items}
            return NO_READING if declared.within == number else replaced(meaning, found.get)

        return Form(f"<{symbol}>", tuple(parts), build, cost)

    has_twin = any(other.words[0] == verb.words[0] and other.slots[1:] for other in declared.verbs)
    with_card, with_amount = ("call", number, ("<moved>",)), ("call", number, ("<amount>",))
    if sorts == ["card"] and pieces[-1] == 0 and words[0] not in _MOVING and not has_twin:
        yield form(
            "action", (*words, "<moved>", "<onto>", "<pile>"), ("call-to", with_card, ("<pile>",), None)
        )
        for place in (("<facing>", "<onto>", "<pile>"), ("<onto>", "<pile>", "<facing>")):
            yield form(
                "action", (*words, "<moved>", *place), ("call-to", with_card, ("<pile>",), ("<facing>",))
            )
    if sorts == ["card", "pile"] and pieces[-3::2] == [0, 1] and pieces[-2] in stems("to on onto into"):
        yield form("action", (*words[:-1], "<moved>", "<onto>", "<pile>"), (*with_card, ("<pile>",)), OWN + 1)
    if not sorts and len(words) == 3 and words[1] == "a":
        yield form("calls", (words[0], "<amount>", words[2]), (("<amount>",), ("call", number)))
        for parts in (words[:1], words[::2]) if words[2] == "card" else ():
            yield form("one_card", parts, ("call", number))
    steps = stems(" ".join(line.text for line in verb.line.all_lines()))
    for holder, name in declared.attributes if sorts == ["number"] and pieces[-1] == 0 else ():
        if holder == "player" and set(stems(name)) <= set(steps) and stems(name)[0] not in words:
            yield form("action", (*words, "<amount>", *stems(name)), with_amount, _AFTER_ALL_ELSE)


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
        yield Form(
            "<action>",
            (*map(str, pieces[:-1]), "<int>"),
            lambda items, _: ("call", number, ("phrase", "card", "a", ("just", items[-1].value))),
            _AFTER_ALL_ELSE,
        )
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
