"""A face as HTML, which is what layout, the cache and a reprint's record all start from."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardforge.model.cards import Card
from cardforge.model.findings import Place
from cardforge.model.layouts.components import Piece
from cardforge.model.layouts.placing import Placed


class ShownBox(NamedTuple):
    placed: Placed
    name: str
    layout: str
    place: Place | None


@dataclass(frozen=True, slots=True)
class FaceHtml:
    """One face, ready to be laid out. `card` is None for a back that is told nothing of any card."""

    card: Card | None
    html: str
    #: The same for any two faces that look the same when trimmed. Saved PDFs hold it, so a change to
    #: what it hashes (the reprs of Size and Theme, card.css, the HTML) makes users reprint every card.
    look: str
    #: The deck's files that `look` accounts for.
    files: frozenset[Path]
    piece: Piece
    #: The address of its art, and its number, if it has them.
    art: str | None = None
    number: str | None = None
    #: None if a template made it.
    boxes: tuple[ShownBox, ...] | None = None
    is_back: bool = False
    #: For a back, the line that chose it.
    place: Place | None = None
    #: For a front of a deck that has a version, the look that it would have with none.
    unversioned: str | None = None

    @property
    def recorded_look(self) -> str:
        """A new version alone reprints no front. On a back it does, since old backs would be marked cards."""
        return self.unversioned or self.look

    @property
    def about(self) -> str:
        """Its name in a sentence."""
        if self.card:
            return f"the back of {self.card.name}" if self.is_back else self.card.name
        return f"the back of {self.piece.name}" if self.piece.name else "the back"
