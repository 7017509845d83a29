"""The forms that a line under Wordings adds for abilities."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from cardforge.rules.nodes import Node, replaced
from cardforge.rules.problems import Refused
from cardforge.rules.syntax.chart import Form, Item
from cardforge.rules.syntax.sentences import SentenceReader
from cardforge.rules.syntax.verb_forms import OWN
from cardforge.rules.syntax.words import Word, stems

#: For each slot: what fills it on the left, and what it stands as on the right.
_SLOTS = {
    "number": ("<number>", "<atom>"), "pile": ("<pile>", "<pile>"), "card": ("<cards>", "<short_card>"),
    "kind": ("<kind>", "<kind>"), "step": ("<line>", "<line>"), "player": ("<players>", "<short_player>"),
    "ability": ("<ability>", "<ability>"),
}  # fmt: skip
HOLES = {
    f"(the {name})": Item(symbol, 0, 0, (("slot", name),) if sort == "kind" else ("slot", name))
    for sort, (_, symbol) in _SLOTS.items()
    for name in (sort, f"other {sort}")
}
#: What a right side may be, which is also what its left side then is.
_MEANINGS = (
    "noun", "own_pile", "player_number", "shared_number", "card_number",
    "card_dice", "card_flag", "pile", "card", "players",
    "timing", "rule", "timed", "action", "line", "test", "atom", "cardset", "cards", "span",
    "ability", "folk",
)  # fmt: skip
#: If both sides begin with one of these words, the rest is an event or a condition, wherever it is used.
_OPENINGS = {"when": ("event",), "if": ("would", "test")}
_MOST_FORMS = 500
_SLOT = rf"\((an?|another) ({'|'.join(_SLOTS)})\)"


def wording_forms(reader: SentenceReader, left: str, right: str) -> Iterator[Form]:
    symbols: Sequence[str] = _MEANINGS
    (opening, _, rest), (other, _, others_rest) = left.partition(" "), right.partition(" ")
    inner = _OPENINGS.get(opening.lower()) if opening.lower() == other.lower() else None
    if inner and reader.readings(others_rest, *inner)[1]:
        left, right, symbols = rest, others_rest, inner
    symbol, meaning = reader.read_as(right, *symbols)
    needed = re.findall(r"\(the ((?:other )?\w+)\)", right.lower())
    nouns = "|".join(map(re.escape, ("card", *reader.declared.types)))
    # "This card" also matches "this Creature" and "this".
    for pieces in _spellings(re.sub(rf"(?i)\bthis (?:{nouns})\b", "(this)", left)):
        parts, slots = _parts(pieces)
        if missing := [name for name in needed if name not in slots]:
            wanted = f"an{missing[0]}" if missing[0].startswith("other") else f"a {missing[0]}"
            raise Refused(
                f'has "(the {missing[0]})" with no slot to fill it.', f'put "({wanted})" on the left'
            )
        if not (words := sum(part[0] != "<" or part == "<this_card>" for part in parts)):
            raise Refused("has no words of its own on the left.", "give it some")

        # Of two wordings that fit, the one that matches more words wins.
        cost = OWN * (1 + words)

        def build(items: Sequence[Item], _: Sequence[Word], slots: dict[str, int] = slots) -> Any:
            return _filled(meaning, {name: items[at].value for name, at in slots.items()})

        yield Form("<kind>" if symbol == "cardset" else f"<{symbol}>", tuple(parts), build, cost)


def _spellings(left: str) -> list[str]:
    """Words in square brackets may be left out, and "heals/regains" is either word."""
    ways = [""]
    for at, piece in enumerate(re.split(r"\[([^\[\]]*)\]", left)):
        words = [
            each.split("/") if re.fullmatch(r"\w+(/\w+)+", each) else [each] for each in piece.split(" ")
        ]
        spelt = [" ".join(each) for each in islice(product(*words), _MOST_FORMS + 1)]
        ways = [way + more for way, more in product(ways, spelt + [""] * (at % 2))]
        if len(ways) > _MOST_FORMS:
            raise Refused(f"passes the limit of {_MOST_FORMS} ways to say one wording.", "split it", "limit")
    return ways


def _parts(left: str) -> tuple[list[str], dict[str, int]]:
    parts: list[str] = []
    slots: dict[str, int] = {}
    for piece in re.split(rf"(?i)(\((?:an?|another) (?:{'|'.join(_SLOTS)})\)|\(this\))", left):
        if slot := re.fullmatch(_SLOT, piece.lower()):
            slots["other " * (slot[1] == "another") + slot[2]] = len(parts)
            parts.append(_SLOTS[slot[2]][0])
        else:
            parts += ["<this_card>"] if piece == "(this)" else stems(piece)
    return parts, slots


def _filled(meaning: Any, values: dict[str, Any]) -> Any:
    """A kind is a run of filters, so it is spliced in."""

    def change(node: Node) -> Any:
        if node[0] == "slot":
            return values[node[1]]
        kinds = [each for each in node if each in (("slot", "kind"), ("slot", "other kind"))]
        if not kinds:
            return None
        return tuple(
            part for each in node for part in (values[each[1]] if each in kinds else [replaced(each, change)])
        )

    return replaced(meaning, change)
