"""The cover and the cutting instructions of a print-and-play download."""

import io
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
from PIL import Image

from cardforge.model.book import Chapter
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.layouts.components import Piece
from cardforge.model.sizes import INCH, MM, PAPERS, Size
from cardforge.model.wording import count, listing, version_words
from cardforge.render.drawings.urls import DrawingContext, address
from cardforge.render.exports.designs import Design, contents, fan, has_own_backs
from cardforge.render.exports.web_pictures import cut_out
from cardforge.render.fonts import FONT_WORK
from cardforge.render.templating.assets import Assets
from cardforge.render.templating.direction import mark_directions
from cardforge.render.templating.templates import BUNDLED
from cardforge.render.weasy.elements import fragment
from cardforge.render.weasy.pango import require_pango
from cardforge.system.budget import begin

#: It fits on both Letter and A4.
_PAGE = Size(PAPERS["a4"].width, PAPERS["letter"].height)


@dataclass(frozen=True)
class Cut:
    """The cards of one size and shape, which share sheets."""

    titles: list[str]
    piece: Piece
    copies: int
    #: How many sheets they take, by the paper's title.
    sheets: dict[str, int]


@dataclass(frozen=True)
class Bundle:
    """What the instructions tell of. Files are named by the paper's title."""

    cuts: list[Cut]
    #: What each kind of file is, and its name and its pages on each paper.
    files: dict[str, dict[str, tuple[str, int]]]
    #: A PDF of sheets, whose first is pictured.
    sample: Path
    #: How the backs of the player aid are printed, if there is one.
    aid: str | None
    icon_credit: str


def leaflet_values(
    deck: Deck, designs: Sequence[Design], games: Sequence[Chapter], bundle: Bundle
) -> dict[str, Any]:
    """Plain values, which can be sent to the process that sets them."""
    with pdfium.PdfDocument(bundle.sample.read_bytes()) as sheets:
        sample = sheets[0].render(1).to_pil().copy()
    return {
        "bundle": bundle,
        "games": [{"title": game.title, "players": game.players, "needs": game.needs} for game in games],
        "contents": contents(designs),
        "own_backs": has_own_backs(designs),
        "two_faced": any(each.piece.token and each.back.key != each.front.key for each in designs),
        "hand": [
            (
                _inline(cut_out(each.front), each.front.shape != "rectangle"),
                each.front.size,
                each.front.shape,
                step,
            )
            for each, step in fan(deck, designs)
        ],
        "sample": _inline(sample),
    }


def set_leaflet(deck: Deck, values: Mapping[str, Any]) -> tuple[bytes, list[Finding]]:
    """A PDF whose first page is the cover."""
    begin(FONT_WORK)
    require_pango()
    from cardforge.render.weasy.pdf_renderer import PdfRenderer

    assets = Assets(deck)
    values = {
        **values,
        "deck": deck,
        "page": _PAGE,
        "ground": address("cover", 0),
        "livery": assets.theme.livery(0),
        "version": version_words(deck.version),
        "measured": _measured,
        "count": count,
        "listing": listing,
    }
    html = assets.templates.render_here(f"{BUNDLED}pnp/leaflet.html", values)
    css = assets.templates.render_here(
        f"{BUNDLED}pnp/leaflet.css", {**values, "fonts": assets.typefaces, "theme": assets.theme}
    )
    renderer = PdfRenderer(assets.layout_inputs(DrawingContext(assets.theme), [("", css)], [html]))
    mark_directions(leaflet := fragment(html), deck.direction)
    return renderer.write(renderer.lay_out([leaflet], deck.name)).pdf, renderer.take_findings()


def _inline(image: Image.Image, partly_clear: bool = False) -> str:
    kind, saved = "png" if partly_clear else "jpeg", io.BytesIO()
    (image if partly_clear else image.convert("RGB")).save(saved, kind, quality=90)
    return f"data:image/{kind};base64,{b64encode(saved.getvalue()).decode()}"


def _measured(size: Size) -> str:
    """In both units, since a download goes everywhere."""
    inches, millimetres = (
        " × ".join(f"{round(side / unit, places):g}" for side in size)
        for unit, places in ((INCH, 2), (MM, 1))
    )
    return f"{inches}\xa0in ({millimetres}\xa0mm)"
