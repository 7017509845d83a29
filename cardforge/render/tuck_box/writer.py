"""A box's sheets as a PDF. The cut and fold lines are layers, which a viewer can hide."""

from collections.abc import Sequence

from pikepdf import Dictionary, Name, Pdf

from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.sizes import MM
from cardforge.render.cards.faces import Face
from cardforge.render.cards.pdf_forms import Pages, as_forms
from cardforge.render.color import BLACK, WHITE
from cardforge.render.tuck_box.artwork import Artwork, Showing
from cardforge.render.tuck_box.canvas import Canvas
from cardforge.render.tuck_box.guide import DASH, DASH_GAP, glue_flap, guide
from cardforge.render.tuck_box.labels import set_labels
from cardforge.render.tuck_box.net import TuckBox
from cardforge.render.tuck_box.sheets import BLEED, Sheet
from cardforge.render.vector import paths
from cardforge.render.vector.pen import Pen

#: How far the colour runs onto the glue flap, which takes glue better bare.
_ONTO_GLUE = 1 * MM


def box_pdf(deck: Deck, box: TuckBox, sheets: Sequence[Sheet], showing: Showing) -> tuple[Pdf, list[Finding]]:
    artwork, pieces = Artwork(deck, box, showing), sum(len(sheet.nets) for sheet in sheets)
    drawn: list[list[Canvas]] = []
    for sheet in sheets:
        drawn.append(guide(sheet.guide, box, pieces, showing.contents) if sheet.guide else [])
        for net, origin in sheet.nets:
            drawn[-1] += [
                (glue_flap if panel.part == "glue" else artwork.canvas)(panel, origin) for panel in net.panels
            ]
    set_as, findings = set_labels(deck, (label for each in drawn for one in each for label, _ in one.labels))
    faces = [*set_as.values(), *showing.cards, *filter(None, [showing.back])]
    pdf = Pdf.new()
    forms = dict(zip(map(_name, faces), as_forms(pdf, faces), strict=True))
    layers = {f"/{name}": pdf.make_indirect(Dictionary(Type=Name.OCG, Name=name)) for name in ("Cut", "Fold")}
    listed = list(layers.values())
    pdf.Root.OCProperties = Dictionary(OCGs=listed, D=Dictionary(Order=listed))
    with Pages(pdf) as pages:
        for sheet, canvases in zip(sheets, drawn, strict=True):
            art = "".join(part for canvas in canvases for part in canvas.operators(set_as, _name))
            content = f"q 1 0 0 -1 0 {sheet.page.height:.3f} cm "
            content += f"{_ground(sheet, artwork)}{art}{_lines(sheet, artwork)}Q"
            page = pages.add(sheet.page, content, {name: form for name, form in forms.items() if name in art})
            page.Resources.Properties = Dictionary(layers)
    return pdf, findings


def _name(face: Face) -> str:
    return f"/F{face.key}"


def _ground(sheet: Sheet, artwork: Artwork) -> str:
    """The bleed is a broad line along the cut."""
    pen = Pen()
    for net, origin in sheet.nets if artwork.ground != WHITE else ():
        glue, (width, height) = net.panels[0], net.size.grown(2 * BLEED)
        left, top = (at - 2 * BLEED for at in net.corner)
        bare = paths.box(left, -BLEED, -left - _ONTO_GLUE, 2 * (glue.y + BLEED) + glue.height)
        with pen.at(*origin), pen.inside(paths.box(left, top, width, height) + bare, even_odd=True):
            pen.fill(paths.polygon(*net.outline), artwork.ground, artwork.ground, 2 * BLEED)
    return f"q {pen.operators().decode()}Q\n"


def _lines(sheet: Sheet, artwork: Artwork) -> str:
    cut, fold = Pen(), Pen()
    for net, origin in sheet.nets:
        with fold.at(*origin):
            fold.beads(
                "".join(paths.line(*ends) for ends in net.folds), artwork.fold_color, 0.4, DASH_GAP, DASH
            )
        with cut.at(*origin):
            cut.stroke(paths.polygon(*net.outline), WHITE, 0.7)
            cut.stroke(paths.polygon(*net.outline), BLACK, 0.3)
    return "".join(
        f"/OC /{name} BDC q {pen.operators().decode()}Q EMC\n" for name, pen in (("Fold", fold), ("Cut", cut))
    )
