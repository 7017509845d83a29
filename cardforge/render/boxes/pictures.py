"""The picture of an image box: which file it is, and how it reaches the bleed."""

from pathlib import Path

from cardforge.model.layouts.placing import Placed
from cardforge.model.sizes import STANDARD_BLEED, Size
from cardforge.render.art import SCHEME, Art
from cardforge.render.templating.assets import Assets
from cardforge.system.cache import fingerprint

#: Left, top, right and foot.
Sides = tuple[float, float, float, float]

_TOUCHING = 0.05


def bleeding(box: Placed, card: Size, bleed: float) -> Sides:
    """How far a box is carried outwards on each side at which it meets the cut."""
    if box.rotate or box.bleed is False or box.repeat is not None:
        return 0, 0, 0, 0
    inside = (box.x, box.y, card.width - box.x - box.width, card.height - box.y - box.height)
    left, top, right, low = (round(max(0, bleed + room), 2) if room < _TOUCHING else 0 for room in inside)
    return left, top, right, low


def extent(box: Placed) -> Size:
    return Size(max(box.width, 1), max(box.height, 1))


def covering(
    assets: Assets, path: Path, box: Placed, card: Size, focus: tuple[float, float], bleed: float
) -> str:
    """The address of the picture as it covers the box and that box's bleed. Raises ArtError.

    What shows inside the cut is the same for any bleed. The bleed is more of the picture, or its edge.
    """
    art, sides = assets.opened(path, extent(box)), bleeding(box, card, bleed)
    left, top, right, low = own = bleeding(box, card, STANDARD_BLEED)
    whole = extent(box.grown(left, top, right, low))
    if _has_its_own_bleed(art, extent(box), whole):
        left, top, right, low = (side - its for side, its in zip(sides, own, strict=True))
        art = art.cropped(whole, (0.5, 0.5), (left, top, right, low))
    else:
        art = art.cropped(extent(box), focus, sides)
    crop = fingerprint([round(side, 2) for side in art.box], art.focus, art.beyond)[:12]
    url = f"{SCHEME}{art.digest}/{crop}"
    assets.art[url] = art
    return url


def _has_its_own_bleed(art: Art, trimmed: Size, whole: Size) -> bool:
    return art.shaped(whole) and (not art.shaped(trimmed) or art.usual_for(whole))
