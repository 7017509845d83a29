"""A deck's colours, turned into a colour scheme (a livery) for each type of card.

The deck gives the hues. The lightnesses are fixed here, which is what keeps text readable and the four
types apart in greyscale, whatever the colours are.
"""

import hashlib
import itertools
from dataclasses import dataclass
from functools import cache
from typing import Literal

from cardforge.model.cards import BUILT_IN_TYPES
from cardforge.model.colors import rgb
from cardforge.model.deck import Deck
from cardforge.render.color import BLACK, WHITE, Color, legible, oklch

Shape = Literal["arch", "gable", "slab", "disc"]

_SHAPES: tuple[Shape, ...] = ("arch", "gable", "slab", "disc")
_UNTHEMED = ("#1f5f7a",)
_GREYISH = 0.045


@dataclass(frozen=True, slots=True)
class Livery:
    """The colours and shape of one type of card. Users' templates read every field, as `livery`."""

    shape: Shape
    frame: Color
    #: The pattern woven into the frame.
    weave: Color
    #: Fine lines on the frame.
    trim: Color
    on_frame: Color
    #: The name plate and the corner pennant.
    plate: Color
    on_plate: Color
    metal: Color
    paper: Color
    #: Labels and icons on the paper.
    accent: Color
    #: Black alone, so that a press prints rules text with one ink.
    ink: Color = BLACK


@dataclass(frozen=True, slots=True)
class Theme:
    colors: tuple[str, ...]
    low_ink: bool

    @property
    def hue(self) -> float:
        return _hues(self.colors)[0][2]

    @property
    def vividness(self) -> float:
        """From about a third, for a deck of greys, to 1."""
        return min(1, 0.35 + _hues(self.colors)[0][1] * 8)

    def livery(self, number: int) -> Livery:
        return _livery(self.colors, self.low_ink, number)


def theme_of(deck: Deck) -> Theme:
    return Theme(deck.colors, deck.theme == "low-ink")


def livery_numbers(deck: Deck) -> dict[str | None, int]:
    """By type. The built-in types have the first four liveries; other types take them if those are unused."""
    used = dict.fromkeys(card.type for card in deck.cards)
    others = [kind for kind in dict.fromkeys((*deck.types, *used)) if kind not in BUILT_IN_TYPES]
    numbers: dict[str | None, int] = {kind: number for number, kind in enumerate(BUILT_IN_TYPES)}
    taken = {numbers[kind] for kind in used if kind in numbers}
    if deck.types and deck.origin.place and ("types",) not in deck.origin.keys:
        # No file lists these types, so their order is only that of a spreadsheet's rows.
        return numbers | _by_name(others, taken)
    return numbers | {kind: number for number, kind in enumerate(others, 4 if taken else 0)}


def _by_name(kinds: list[str | None], taken: set[int]) -> dict[str | None, int]:
    """Each name ranks the liveries in its own way, four at a time, and gets the first that is free.

    All have their first choice before any has its second, so a new type moves few others, and often none.
    """
    hashes = {kind: hashlib.sha256((kind or "").encode(errors="replace")).digest() for kind in kinds}
    waiting, given, taken = sorted(kinds, key=hashes.__getitem__), {}, set(taken)
    for turn in itertools.count():
        lap, choice = divmod(turn, 4)
        for kind in waiting:
            number = 4 * lap + sorted(range(4), key=hashes[kind][-4:].__getitem__)[choice]
            if number not in taken:
                taken.add(number)
                given[kind] = number
        if not (waiting := [kind for kind in waiting if kind not in given]):
            break
    return {kind: given[kind] for kind in kinds}


@cache
def _hues(colors: tuple[str, ...]) -> tuple[tuple[float, float, float], ...]:
    """The main colour, a second to set against it, and the tint of the paper."""
    given = [Color(*rgb(name)).lch() for name in colors or _UNTHEMED]
    vivid = [color for color in given if color[1] > _GREYISH]
    main = vivid[0] if vivid else min(given)
    others = [color for color in vivid if _apart(color[2], main[2]) > 30]
    contrary = max((42.0, 250.0), key=lambda hue: _apart(hue, main[2] + 10))
    second = others[0] if others else (0.6, 0.115 if vivid else 0.02, contrary)
    pale = [color for color in given if color[0] > 0.88 and color[1] <= _GREYISH]
    tint = pale[0] if pale else (0.95, 0.02, 88.0)
    return main, second, tint if tint[1] > 0.004 else (1.0, 0.008, 90.0)


@cache
def _livery(colors: tuple[str, ...], low_ink: bool, number: int) -> Livery:
    main, second, tint = _hues(colors)
    lap, place = divmod(number, 4)
    bright = main[0] > 0.7
    lightness, chroma, hue = (
        (0.79 if bright else 0.42, min(main[1], 0.145 if bright else 0.105), main[2]),
        (0.48 if bright else 0.63, min(second[1], 0.1 if bright else 0.125), second[2]),
        (0.93 if bright else 0.88, min(0.05, tint[1] * 2), tint[2]),
        (0.21, min(main[1], 0.04), 280 if 50 < main[2] < 120 else main[2] + 45),
    )[place]
    hue += 67 * lap
    if lap:
        chroma = max(chroma, 0.06)
    # Dark yellow looks olive, so its hue is shifted towards brown.
    dark_hue = hue - 32 if 75 < hue % 360 < 115 else hue
    accent = oklch(0.43, max(min(chroma, 0.11), 0.035 if place > 1 else 0), dark_hue)
    if low_ink:
        line = oklch(0.5, chroma, dark_hue)
        return Livery(_SHAPES[place], WHITE, WHITE, line, accent, WHITE, BLACK, line, WHITE, accent)
    frame = oklch(lightness, chroma, hue)
    gold = oklch(0.83, 0.115, 86)
    paper = oklch(0.975, min(tint[1], 0.018), tint[2])
    plate = oklch((0.26, 0.3, 0.35, 0.3)[place], min(chroma * 0.7, 0.08) + 0.01, dark_hue)
    return Livery(
        shape=_SHAPES[place],
        frame=frame,
        weave=oklch(lightness + (0.065 if lightness < 0.55 else -0.055), chroma * 1.05, hue),
        trim=gold if lightness < 0.7 else oklch(0.46, 0.075, 66),
        on_frame=legible(frame, paper, oklch(0.22, 0.03, dark_hue)),
        plate=plate,
        on_plate=paper,
        metal=gold,
        paper=paper,
        accent=accent,
    )


def _apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)
