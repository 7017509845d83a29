"""The card printers and virtual tables that `export --for` knows."""

from dataclasses import dataclass

from cardforge.model.sizes import INCH


@dataclass(frozen=True)
class Vendor:
    title: str
    #: In points. Only a printer has any.
    bleed: float
    advice: str


_ORDER = "Upload the pictures, with back.png as the back, and take each quantity from quantities.csv."
VENDORS = {
    "png": Vendor("PNG", 0, "The pictures are trimmed, at 300 dpi. quantities.csv has the copies of each."),
    "gamecrafter": Vendor("The Game Crafter", INCH / 8, _ORDER),
    "makeplayingcards": Vendor("MakePlayingCards", 36 * INCH / 300, _ORDER),
    "drivethru": Vendor("DriveThruCards", INCH / 8, "Upload drivethru.pdf, and order a proof copy first."),
    "tts": Vendor("Tabletop Simulator", 0, "Copy the .json file into the game's Saves/Saved Objects folder."),
}
