"""Draws one save of a deck for the preview, a few figures at a time or all at once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardforge.jobs.preview.figures import Figure, figures_of
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.results import Progress
from cardforge.render.cards.compose import Composer
from cardforge.render.cards.face_html import FaceHtml
from cardforge.render.cards.faces import Face, face_key, lay_out_faces
from cardforge.render.cards.parallel import chunked
from cardforge.render.cards.pictures import FacePicture, Pictures

#: The longer side of a picture among the others, and of one that is enlarged, for a dense screen.
_PIXELS, _ENLARGED_PIXELS = 840, 1260
#: A small token is shown smaller than a card, and needs fewer.
_MOST_DPI = 480
#: A large deck is composed in up to so many parts, so that a new save need not wait for it all.
_MOST_PARTS, _FEWEST_IN_A_PART = 6, 50


class Shown(NamedTuple):
    figure: Figure
    picture: FacePicture
    #: Whether the picture is from before the last save, and a new one is still to be drawn.
    waiting: bool = False


class Glimpse(NamedTuple):
    shown: list[Shown]
    findings: list[Finding]
    drawn: int


def glimpse(deck: Deck, before: Sequence[Shown], places: Iterable[int]) -> Glimpse:
    """Redraw those figures without looking at any other card. The designs must be in their old order."""
    composer, changed = Composer(deck), {}
    figures = {at: before[at].figure for at in places if at < len(before)}
    cards = [deck.designs[figure.design] for figure in figures.values()]
    for (at, old), front, back in zip(
        figures.items(), composer.faces(cards), composer.backs(cards), strict=True
    ):
        side, other = (back, front) if old.side.is_back else (front, back)
        if side.is_back == old.side.is_back and (before[at].waiting or side.look != old.side.look):
            changed[at] = replace(old, side=side, card=old.card and front.card, other=old.other and other)
    laid, shown = lay_out_faces(composer, [figure.side for figure in changed.values()]), list(before)
    for (at, figure), face in zip(changed.items(), laid.fronts, strict=True):
        shown[at] = Shown(figure, _picture(face))
    return Glimpse(shown, laid.findings, laid.drawn)


class Drawing:
    def __init__(self, deck: Deck, before: Sequence[Shown], drawn: int, check: Callable[[], None]) -> None:
        """`before` is on the page, and stands in for what has not been drawn yet. A glimpse drew `drawn`.

        By raising, `check` abandons the work.
        """
        self._composer, self._before = Composer(deck), before
        self._fronts, self._backs = list[FaceHtml](), list[FaceHtml]()
        for cards in chunked(deck.designs, max(_FEWEST_IN_A_PART, len(deck.designs) // _MOST_PARTS + 1)):
            self._fronts += self._composer.faces(cards)
            self._backs += self._composer.backs(cards)
            check()
        self._figures = figures_of(self._fronts, self._backs)
        self._keys = [face_key(self._composer, figure.side) for figure in self._figures]
        self._pictures = {each.picture.face.key: each.picture for each in before}
        self._drawn = drawn

    def waiting(self, places: Iterable[int] | None = None) -> list[int]:
        """The places of those figures, or of any, whose pictures are out of date."""
        every = range(len(self._keys))
        return [
            at
            for at in (every if places is None else places)
            if at in every and self._keys[at] not in self._pictures
        ]

    def draw_some(self, places: Sequence[int]) -> list[Finding]:
        laid = lay_out_faces(self._composer, [self._figures[at].side for at in places])
        self._pictures.update(zip((self._keys[at] for at in places), map(_picture, laid.fronts), strict=True))
        self._drawn += laid.drawn
        return laid.findings

    def draw_all(self, progress: Progress) -> Pictures:
        laid = lay_out_faces(self._composer, self._fronts, self._backs, progress)
        fronts, backs = list(map(_picture, laid.fronts)), list(map(_picture, laid.backs))
        for key, figure in zip(self._keys, self._figures, strict=True):
            self._pictures[key] = (backs if figure.side.is_back else fronts)[figure.design]
        return Pictures(fronts, backs, laid.findings, self._drawn + laid.drawn)

    def shown(self) -> list[Shown]:
        by_name = {each.figure.name: each for each in self._before}
        shown = []
        for at, (key, figure) in enumerate(zip(self._keys, self._figures, strict=True)):
            if picture := self._pictures.get(key):
                shown.append(Shown(figure, picture))
            else:
                earlier = by_name.get(figure.name) or self._before[min(at, len(self._before) - 1)]
                shown.append(Shown(figure, earlier.picture, waiting=True))
        return shown


def enlarged(picture: FacePicture) -> FacePicture:
    return FacePicture(picture.face, round(_ENLARGED_PIXELS * 72 / max(picture.face.size)))


def _picture(face: Face) -> FacePicture:
    return FacePicture(face, min(round(_PIXELS * 72 / max(face.size)), _MOST_DPI))
