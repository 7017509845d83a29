"""Every design of a deck, and every back, as a picture that is exactly what prints."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.results import Progress, no_progress
from cardforge.render.cards.compose import Composer
from cardforge.render.cards.face_html import FaceHtml
from cardforge.render.cards.faces import Face, face_key, lay_out_faces
from cardforge.render.cards.raster import cut_to_shape, png, rasterise
from cardforge.system.cache import fingerprint

#: About how high the picture of a small piece is, so that it is sharp when it is enlarged.
_FEWEST_PIXELS = 600


@dataclass(frozen=True)
class FacePicture:
    face: Face
    dpi: int

    @property
    def key(self) -> str:
        """It changes when the picture does."""
        return fingerprint(self.face.key, self.dpi)

    def png(self) -> bytes:
        """Trimmed."""
        return png(cut_to_shape(rasterise(self.face, self.dpi), self.face), self.dpi)

    def png_with_bleed(self) -> bytes:
        dpi = max(self.dpi, _FEWEST_PIXELS * 72 // max(self.face.size))
        return png(rasterise(self.face, dpi, self.face.bleed), dpi)


@dataclass(frozen=True)
class Pictures:
    #: One of each for each of the deck's designs, in order.
    faces: list[FacePicture]
    backs: list[FacePicture]
    findings: list[Finding]
    #: How many were laid out anew.
    drawn: int


class Sides:
    """A deck's faces and backs, composed and not yet laid out."""

    def __init__(self, deck: Deck, dpi: int, draft: bool = False) -> None:
        self._composer, self._dpi = Composer(deck, draft=draft), dpi
        self.fronts, self.backs = self._composer.faces(deck.designs), self._composer.backs(deck.designs)
        self._users = Counter(back.look for back in self.backs)

    def has_own_back(self, design: int) -> bool:
        back = self.backs[design]
        return back.is_back and back.card is not None and self._users[back.look] == 1 < len(self.backs)

    def key(self, side: FaceHtml) -> str:
        return face_key(self._composer, side)

    def draw(self, progress: Progress = no_progress) -> Pictures:
        """A card with an error is drawn as well as it can be, and the error is among the findings."""
        laid = lay_out_faces(self._composer, self.fronts, self.backs, progress)
        fronts, backs = (
            [FacePicture(face, self._dpi) for face in side] for side in (laid.fronts, laid.backs)
        )
        return Pictures(fronts, backs, laid.findings, laid.drawn)

    def draw_some(self, sides: Sequence[FaceHtml]) -> Pictures:
        laid = lay_out_faces(self._composer, sides)
        return Pictures([FacePicture(face, self._dpi) for face in laid.fronts], [], laid.findings, laid.drawn)


def face_pictures(deck: Deck, *, dpi: int = 150, draft: bool = False) -> Pictures:
    return Sides(deck, dpi, draft).draw()
