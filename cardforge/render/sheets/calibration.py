"""A two-sided page that measures how far a printer shifts its backs."""

import io

from pikepdf import Pdf

from cardforge.model.deck import Deck
from cardforge.model.sizes import MM, Size
from cardforge.render.drawings.urls import DrawingContext
from cardforge.render.templating.assets import Assets
from cardforge.render.templating.templates import BUNDLED
from cardforge.render.weasy.pango import require_pango


def calibration(page: Size, offset: tuple[float, float]) -> Pdf:
    require_pango()
    from cardforge.render.weasy.elements import fragment
    from cardforge.render.weasy.pdf_renderer import PdfRenderer

    assets = Assets(Deck(name="Calibration"))
    values = {"width": page.width / MM, "height": page.height / MM, "offset": [part / MM for part in offset]}
    html = assets.templates.render(BUNDLED + "calibration.html", {**values, "fonts": assets.typefaces})
    renderer = PdfRenderer(assets.layout_inputs(DrawingContext(assets.theme), (), [html]))
    return Pdf.open(io.BytesIO(renderer.write(renderer.lay_out([fragment(html)])).pdf))
