"""Every design of a deck, and every back, as a picture that is exactly what prints."""

from dataclasses import dataclass

from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.render.cards.compose import Composer
from cardforge.render.cards.faces import Face, lay_out_faces
from cardforge.render.cards.raster import cut_to_shape, png, rasterise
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
        """Trimmed."""
        return png(cut_to_shape(rasterise(self.face, self.dpi), self.face), self.dpi)

    def png_with_bleed(self) -> bytes:
        return png(rasterise(self.face, self.dpi, self.face.bleed), self.dpi)


@dataclass(frozen=True)
class Pictures:
    #: One of each for each of the deck's designs, in order.
    faces: list[FacePicture]
    backs: list[FacePicture]
    findings: list[Finding]
    #: How many were laid out anew.
    drawn: int


def face_pictures(deck: Deck, *, dpi: int = 150, draft: bool = False) -> Pictures:
    """A card with an error is drawn as well as it can be, and the error is among the findings."""
    composer = Composer(deck, draft=draft)
    laid = lay_out_faces(composer, composer.faces(deck.designs), composer.backs(deck.designs))
    fronts, backs = ([FacePicture(face, dpi) for face in side] for side in (laid.fronts, laid.backs))
    return Pictures(fronts, backs, laid.findings, laid.drawn)
