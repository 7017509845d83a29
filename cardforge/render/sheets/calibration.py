"""A two-sided page that measures how far a printer shifts its backs."""

import io

from pikepdf import Pdf

from cardforge.model.deck import Deck
from cardforge.model.sizes import MM, Size
from cardforge.render.drawings.urls import Easel
from cardforge.render.templating.assets import Studio
from cardforge.render.templating.templates import BUNDLED
from cardforge.render.weasy.pango import require_pango


def calibration(page: Size, offset: tuple[float, float]) -> Pdf:
    require_pango()
    from cardforge.render.weasy.elements import fragment
    from cardforge.render.weasy.pdf_renderer import Press

    studio = Studio(Deck(name="Calibration"))
    values = {"width": page.width / MM, "height": page.height / MM, "offset": [part / MM for part in offset]}
    html = studio.templates.render(BUNDLED + "calibration.html", {**values, "fonts": studio.typefaces})
    press = Press(studio.kit(Easel(studio.theme), (), [html]))
    return Pdf.open(io.BytesIO(press.write(press.lay_out([fragment(html)])).pdf))
