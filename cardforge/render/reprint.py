"""What it takes to bring a deck on paper up to date."""

from collections import Counter
from dataclasses import dataclass

from cardforge.render.snapshot import Held


@dataclass(frozen=True)
class Reprint:
    #: How many to print of each of the new deck's faces, in its order.
    copies: list[int]
    #: Each old card to take out: its name, how many copies, and why.
    take_out: list[tuple[str, int, str]]


def reprint(old: list[Held], new: list[Held]) -> Reprint:
    spare: Counter[str] = Counter()
    for held in old:
        spare[held.look] += held.copies
    copies = []
    for held in new:
        kept = min(spare[held.look], held.copies)
        spare[held.look] -= kept
        copies.append(held.copies - kept)
    looks = {held.look for held in new}
    reprinted = {held.name for held, number in zip(new, copies, strict=True) if number}
    take_out = []
    for held in old:
        if number := min(spare[held.look], held.copies):
            spare[held.look] -= number
            why = "fewer copies" if held.look in looks else "changed" if held.name in reprinted else "removed"
            take_out.append((held.name, number, why))
    return Reprint(copies, take_out)
