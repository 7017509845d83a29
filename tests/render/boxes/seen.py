"""One printed card as a ruler would measure it. Lengths are millimetres, from the trimmed card's top left."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from PIL import ImageColor

from tests.render import paper

MM = 72 / 25.4
_PER_MM = 6


class Letter(NamedTuple):
    letter: str
    #: In points.
    size: float
    edges: tuple[float, float, float, float]


class Seen:
    def __init__(self, card, letters, sheet):
        self.text, self._card, self._sheet = card.text, card, sheet
        self.width, self.height, corner = card.width / MM, card.height / MM, (card.x, card.y) * 2
        moved = (Letter(*each[:2], tuple((np.array(each[2]) - corner) / MM)) for each in letters)
        self.letters = [it for it in moved if 0 < it.edges[0] < self.width and 0 < it.edges[1] < self.height]

    def edges(self, letters=None):
        """The left, top, right and foot of those letters, or of all."""
        left, top, right, low = zip(*(it.edges for it in self._only(letters)), strict=True)
        return min(left), min(top), max(right), max(low)

    def size(self, letters=None):
        return round(min(it.size for it in self._only(letters)), 1)

    def _only(self, letters):
        return [it for it in self.letters if not letters or it.letter in letters]

    def at(self, x, y):
        """The colour there, which may be in the bleed."""
        return self._sheet.getpixel(self._pixel(x, y))

    def _pixel(self, x, y):
        return round((self._card.x / MM + x) * _PER_MM), round((self._card.y / MM + y) * _PER_MM)

    @cached_property
    def pixels(self):
        return np.asarray(self._sheet.crop((*self._pixel(0, 0), *self._pixel(self.width, self.height))), int)

    def _where(self, color):
        return np.abs(self.pixels - ImageColor.getrgb(color)).max(axis=2) < 70

    def area(self, color):
        return self._where(color).sum() / _PER_MM**2

    def extent(self, color):
        down, across = np.nonzero(self._where(color))
        return tuple(at / _PER_MM for at in (across.min(), down.min(), across.max() + 1, down.max() + 1))

    def runs(self, color):
        """How many columns and how many rows of that colour there are, with paper between them."""
        lines = (self._where(color).any(axis=axis).astype(int) for axis in (0, 1))
        return tuple(int((np.diff(line, prepend=0) == 1).sum()) for line in lines)


def cards(pdf, bleed=0):
    """Every card of every sheet."""
    found = []
    for page in range(len(paper.page_sizes(pdf))):
        letters, sheet = paper.letters(pdf, page), paper.picture(pdf, page, _PER_MM * 25.4)
        found += [Seen(card, letters, sheet) for card in paper.placed(pdf, page, bleed * MM)]
    return found
