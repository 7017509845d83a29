"""Drawing, discarding and reshuffling, for a file that does not define them."""

import re
from collections.abc import Iterator
from typing import Any

from cardforge.rules.syntax.declared import Declared, Slot, Verb
from cardforge.rules.syntax.lines import Line
from cardforge.rules.syntax.words import stems

_BRINGING = re.compile(
    r"(?i)\bgather|\b(?:move|put|place)s? (?:every|all|each)\b(?![^.:]* (?:from|in the|in your|of) )"
)


def supplied_verbs(declared: Declared) -> Iterator[Verb]:
    """Their lines have no number, so what they do is put down to the line that calls them."""
    hand, deck, discards = (_pile(declared, role) for role in ("hand", "draw", "discard"))
    number, card = (Slot("number"),), (Slot("card"),)
    offered: list[tuple[tuple[str, ...], tuple[Slot, ...], list[Any]]] = []
    if deck and discards:
        offered.append((("reshuffle",), (), [f"Shuffle {discards} into {deck}."]))
    if hand and deck:
        step = f"move the top card of {deck} to {hand}."
        offered.append(
            (("draw", "cards"), number, [f"Only if you can {step}", "Repeat that number times:", [step]])
        )
    if discards:
        offered.append((("discard", ""), card, [f"Move it to {discards}."]))
    defined = {stems(verb.words[0]) for verb in declared.verbs if len(verb.slots) < 2}
    for words, slots, body in offered:
        if stems(words[0]) not in defined:
            lines: list[Line] = []
            for step in body:
                if isinstance(step, str):
                    lines.append(Line(0, step))
                else:
                    lines[-1].children = [Line(0, text) for text in step]
            yield Verb(" ".join(words).strip(), words, slots, Line(0, words[0], lines), supplied=True)


def supplied_opening(declared: Declared, text: str) -> list[Line]:
    """Where the rules never bring the cards into the game, they start shuffled in the pile to draw from."""
    name = declared.usual_pile("draw")
    if not name or declared.piles[name].owned or _BRINGING.search(text):
        return []
    return [Line(0, f"Gather every card into the {name}, then shuffle the {name}.")]


def _pile(declared: Declared, role: str) -> str | None:
    name = declared.usual_pile(role)
    return name and f"{'your' if declared.piles[name].owned else 'the'} {name}"
