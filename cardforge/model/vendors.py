"""The card printers, virtual tables and downloads that `export --for` knows."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cardforge.model.sizes import CARD_SIZES, INCH, Size


@dataclass(frozen=True)
class Vendor:
    title: str
    #: In points. Only a printer has any.
    bleed: float
    advice: str
    #: The upright sizes that it is known to sell, each with the size of picture that it takes.
    canvases: Mapping[Size, Size] = field(default_factory=dict)
    #: Whether a landscape face is uploaded turned to portrait.
    upright: bool = False

    def canvas(self, card: Size) -> Size | None:
        """The picture, with its bleed, for a card that it is known to sell, and as that card lies."""
        if self.upright and card.width > card.height:
            found = self.canvases.get(card.turned())
            return found and found.turned()
        return self.canvases.get(card)


_ORDER = "Upload the pictures, with back.png as the back, and take each quantity from quantities.csv."
_POKER = CARD_SIZES["poker"]
_MPC_BLEED = 36 * INCH / 300
_GAME_CRAFTER = {
    CARD_SIZES[name]: CARD_SIZES[name].grown(INCH / 8)
    for name in ("poker", "bridge", "tarot", "mini", "square", "small-square")
} | {CARD_SIZES["standard"]: _POKER.grown(INCH / 8)}
VENDORS = {
    "png": Vendor("PNG", 0, "The pictures are trimmed, at 300 dpi. quantities.csv has the copies of each."),
    "gamecrafter": Vendor("The Game Crafter", INCH / 8, _ORDER, _GAME_CRAFTER, upright=True),
    "makeplayingcards": Vendor("MakePlayingCards", _MPC_BLEED, _ORDER, {_POKER: _POKER.grown(_MPC_BLEED)}),
    "drivethru": Vendor(
        "DriveThruCards",
        INCH / 8,
        "Upload drivethru.pdf, and order a proof copy first.",
        {_POKER: _POKER.grown(INCH / 8)},
    ),
    "tts": Vendor("Tabletop Simulator", 0, "Copy the .json file into the game's Saves/Saved Objects folder."),
    "page": Vendor("a web page", 0, "Open index.html to see it. To publish it, upload the whole folder."),
    "pnp": Vendor(
        "print and play", 0, "Upload the .zip file. Its cutting-instructions.pdf tells players what to do."
    ),
}
