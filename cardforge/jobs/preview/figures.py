"""The figures on the preview's page: for each component, its designs and their backs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import unescape

from cardforge.model.cards import Card
from cardforge.model.sizes import MM
from cardforge.render.cards.face_html import FaceHtml
from cardforge.sources.write.formats import card_data

_PIXELS_IN_A_MM, _NARROWEST = 4.5, 100
_WITHIN_A_WORD = re.compile(r"</?(?:b|i|u|em|strong|span|sub|sup|small)\b[^<>]*>")
_UNPRINTED = re.compile(r"<style\b.*?(?:</style>|\Z)|<[^<>]*>", re.DOTALL)


@dataclass(frozen=True)
class Figure:
    side: FaceHtml
    #: The design whose front or back it is, by its place among them.
    design: int
    #: None for a back that cards share.
    card: Card | None
    #: The other side of that card.
    other: FaceHtml | None = None

    @property
    def name(self) -> str:
        if self.card:
            return f"Back of {self.card.name}" if self.side.is_back else self.card.name
        if (user := self.side.card) and user.back:
            return f"Back of {user.name} and others"
        return f"Back of {self.side.piece.name}" if self.side.piece.name else "The back"

    @property
    def heading(self) -> str:
        """Of its component."""
        return f"{self.side.piece.name or 'Cards'} · {self.side.piece.size}"

    @property
    def width(self) -> int:
        """In the page's pixels. Smaller pieces are shown smaller, but never too small to read."""
        return max(round(self.side.piece.size.width / MM * _PIXELS_IN_A_MM), _NARROWEST)

    @property
    def words(self) -> str:
        """What the search looks through: all that is printed on either side, and the card's other values."""
        words = [_printed(side.html) for side in (self.side, self.other) if side]
        words.append(self.side.piece.name or "")
        for key, value in card_data(self.card, defaults=False).items() if self.card else ():
            if key not in ("copies", "art", "sample") and value is not None:
                words += map(str, value) if isinstance(value, list) else [str(value)]
        return " ".join(dict.fromkeys(" ".join(words).split()))


def figures_of(fronts: Sequence[FaceHtml], backs: Sequence[FaceHtml]) -> list[Figure]:
    """A card's own back is beside it, and those that cards share come last."""
    figures, shared = [], dict[str, Figure]()
    users = Counter(back.look for back in backs)
    for at, (front, back) in enumerate(zip(fronts, backs, strict=True)):
        figures.append(Figure(front, at, front.card, back))
        if back.is_back and back.card and users[back.look] == 1:
            figures.append(Figure(back, at, front.card, front))
        elif back.is_back:
            shared.setdefault(back.look, Figure(back, at, None))
    pieces = list(dict.fromkeys(front.piece for front in fronts))
    return sorted([*figures, *shared.values()], key=lambda figure: pieces.index(figure.side.piece))


@lru_cache(maxsize=2048)
def _printed(html: str) -> str:
    return unescape(_UNPRINTED.sub(" ", _WITHIN_A_WORD.sub("", html)))
