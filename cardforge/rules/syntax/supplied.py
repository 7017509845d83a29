"""Drawing, discarding and reshuffling, for a file that does not define them."""

from collections.abc import Iterator
from typing import Any

from cardforge.rules.syntax.declared import Declared, Slot, Verb
from cardforge.rules.syntax.lines import Line
from cardforge.rules.syntax.words import stems


def supplied_verbs(declared: Declared) -> Iterator[Verb]:
    """Their lines have no number, so what they do is put down to the line that calls them."""
    hand, deck, discards = (_pile(declared, role) for role in ("hand", "draw", "discard"))
    number, card = (Slot("number"),), (Slot("card"),)
    offered: list[tuple[tuple[str, ...], tuple[Slot, ...], list[Any]]] = []
    if deck and discards:
        offered.append((("reshuffle",), (), [f"Shuffle {discards} into {deck}."]))
    if hand and deck:
        refill = [f"If {deck} is empty, shuffle {discards} into {deck}."] * bool(
            declared.reshuffles and discards
        )
        able = f"{deck} is not empty" + f" or {discards} is not empty" * len(refill)
        steps = [*refill, f"Move the top card of {deck} to {hand}."]
        offered.append((("draw", "cards"), number, [f"Only if {able}.", "Repeat that number times:", steps]))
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


def _pile(declared: Declared, role: str) -> str | None:
    name = declared.usual_pile(role)
    return name and f"{'your' if declared.piles[name].owned else 'the'} {name}"
