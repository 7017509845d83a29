"""Every design of a deck as a picture, trimmed and exactly as it prints."""

from dataclasses import dataclass

from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.render.cards.faces import Face, lay_out
from cardforge.render.cards.raster import png, rasterise
from cardforge.system.cache import fingerprint


@dataclass(frozen=True)
class FacePicture:
    face: Face
    dpi: int

    @property
    def key(self) -> str:
        """It changes when the picture does."""
        return fingerprint(self.face.key, self.dpi)

    def png(self) -> bytes:
        return png(rasterise(self.face, self.dpi), self.dpi)


@dataclass(frozen=True)
class Pictures:
    #: One for each of the deck's designs, in order.
    faces: list[FacePicture]
    back: FacePicture
    findings: list[Finding]
    #: How many were laid out anew.
    drawn: int


def face_pictures(deck: Deck, *, dpi: int = 150, draft: bool = False) -> Pictures:
    """A card with an error is drawn as well as it can be, and the error is among the findings."""
    laid = lay_out(deck, deck.designs, back=True, draft=draft)
    assert laid.back
    faces = [FacePicture(face, dpi) for face in laid.fronts]
    return Pictures(faces, FacePicture(laid.back, dpi), laid.findings, laid.drawn)
