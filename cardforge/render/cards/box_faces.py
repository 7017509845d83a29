"""The faces of one size of card that are layouts of boxes."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

from cardforge.model.cards import Card
from cardforge.model.findings import Finding, Place
from cardforge.model.layouts.automatic import Automatic
from cardforge.model.layouts.components import Piece
from cardforge.model.layouts.placing import Placed, Placer, box_name
from cardforge.model.layouts.values import CardValues
from cardforge.model.sizes import STANDARD_BLEED
from cardforge.render.boxes.pictures import extent
from cardforge.render.boxes.writer import BoxWriter
from cardforge.render.cards.face_html import FaceHtml, ShownBox
from cardforge.render.drawings.urls import DrawingContext
from cardforge.render.fonts import BoxFonts
from cardforge.render.templating.assets import Assets, LayoutInputs
from cardforge.render.templating.templates import BUNDLED
from cardforge.render.theme import Livery
from cardforge.system.bundled import TEMPLATES
from cardforge.system.cache import fingerprint
from cardforge.system.layouts import find_layout, picture_of
from cardforge.system.picture_names import PictureFinder
from cardforge.system.pictures import ArtError

#: A card, its layout's name, its number in the set, and the values that only the renderer knows.
Job = tuple[Card, str, str | None, Mapping[str, str]]


@cache
def colors_of(livery: Livery) -> dict[str, str]:
    own = {"color": livery.frame, "on_color": livery.on_frame, "dark": livery.plate}
    own |= {"on_dark": livery.on_plate, "accent": livery.accent, "paper": livery.paper}
    return {f"auto.{name}": str(color) for name, color in own.items()}


class BoxFaces:
    def __init__(self, assets: Assets, piece: Piece, bleed: float, draft: bool) -> None:
        self._assets, self._piece, self._bleed, self._draft = assets, piece, bleed, draft
        self._fonts = BoxFonts(assets.deck, assets.typefaces, assets.cache)
        self._finder = PictureFinder(assets.deck.source)
        self._placers: dict[str, Placer] = {}
        self._writers = {
            each: BoxWriter(assets, piece, each, self._fonts.family) for each in {bleed, STANDARD_BLEED}
        }
        self._shown: dict[tuple[str, int], tuple[str, str, Place | None]] = {}
        size = [round(side, 2) for side in piece.size]
        self._look = fingerprint("boxes", size, piece.shape, assets.typefaces.css(), assets.typefaces.text)

    def faces(self, jobs: Sequence[Job], back: Place | None = None, is_back: bool = False) -> list[FaceHtml]:
        """Lint reports what is wrong with a layout. Here, a box with a fault is only left out."""
        deck, placed = self._assets.deck, []
        for card, name, number, drawn in jobs:
            placer = self._placer(name)
            values = CardValues(
                deck, card, placer.layout.values, Automatic(deck, card, self._piece, number, drawn)
            )
            sound, boxes = not placer.findings, list(placer.place(values))
            if sound and placer.findings and name not in deck.layouts:
                self._assets.add(self._too_small(name, card))
            paths = {
                box.index: picture_of(deck, card, box, self._finder) for box in boxes if box.kind == "image"
            }
            placed.append((placer, values, boxes, paths))
        self._assets.open_all(
            (paths[box.index], extent(box))
            for *_, boxes, paths in placed
            for box in boxes
            if box.index in paths
        )
        faces = []
        for (placer, values, boxes, paths), job in zip(placed, jobs, strict=True):
            boxes = [box for box in boxes if self._usable(placer, box, values.card, paths)]
            htmls = {bleed: writer.html(boxes, values, paths) for bleed, writer in self._writers.items()}
            self._assets.note_icons(htmls[self._bleed])
            look = fingerprint(self._look, htmls[STANDARD_BLEED])
            shown = tuple(ShownBox(box, *self._about(placer, box.index)) for box in boxes)
            html, card = htmls[self._bleed], values.card
            faces.append(
                FaceHtml(card, html, look, frozenset(), self._piece, None, job[2], shown, is_back, back)
            )
        return faces

    def layout_inputs(self, htmls: Sequence[str]) -> LayoutInputs:
        context = DrawingContext(self._assets.theme, 1, self._bleed)
        return self._assets.layout_inputs(context, self._stylesheets, htmls, self._fonts.typefaces())

    @cached_property
    def _stylesheets(self) -> list[tuple[str, str]]:
        width, height = self._piece.size
        values = {"width": width, "height": height, "bleed": self._bleed, "fonts": self._assets.typefaces}
        return [(str(TEMPLATES / "boxes.css"), self._assets.templates.render(BUNDLED + "boxes.css", values))]

    def _too_small(self, name: str, card: Card) -> Finding:
        """Lint does not place the bundled layouts, whose only fault can be a box with less than no room."""
        message = f"At {self._piece.size}, the layout {name} has no room for all that is on {card.name}."
        remedy = "choose a larger card_size, the layout token, or a layout of your own"
        return Finding("error", "text-overflow", message, remedy, card.origin.place, card.name)

    def _placer(self, name: str) -> Placer:
        if name not in self._placers:
            layout = find_layout(self._assets.deck, name)
            assert layout
            self._placers[name] = Placer(name, layout, self._piece.size)
        return self._placers[name]

    def _about(self, placer: Placer, index: int) -> tuple[str, str, Place | None]:
        if (key := (placer.name, index)) not in self._shown:
            self._shown[key] = (
                box_name(placer.layout.boxes[index], index),
                placer.name,
                placer.place_of(index),
            )
        return self._shown[key]

    def _usable(self, placer: Placer, box: Placed, card: Card, paths: Mapping[int, Path]) -> bool:
        if box.kind == "text" and box.font not in ("text", "title"):
            self._fonts.expect(box.font, place := placer.place_of(box.index, "font"))
            if problem := self._fonts.fault(box.font):
                message = f'{placer.about(box.index)}: the font "{box.font}" {problem}.'
                remedy = "name a .ttf, .otf, .ttc, .woff or .woff2 file in the deck's folder"
                self._assets.add(Finding("error", "bad-font", message, remedy, place))
        if box.kind != "image":
            return True
        try:
            self._assets.opened(paths[box.index], extent(box))
        except ArtError as fault:
            about, place, name = placer.about_picture(box, card)
            self._assets.add(
                self._assets.art_finding(fault, about, place, name, self._draft, "it is left out")
            )
            return False
        return True
