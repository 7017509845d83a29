"""Draws a list from a pool, each card as its own deck would, and any other deck as `Composer` does."""

from collections.abc import Sequence
from functools import cache, cached_property, partial

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.layouts.components import Piece, back_of, piece_of
from cardforge.model.layouts.pools import back_deck, face_decks
from cardforge.model.results import Progress, no_progress
from cardforge.render.cards.compose import Composer
from cardforge.render.cards.face_html import FaceHtml
from cardforge.render.cards.faces import Face, Faces, lay_out_faces
from cardforge.render.templating.assets import Assets


class PoolComposer:
    """`faces` and `backs` are as a Composer's, and `lay_out` is `lay_out_faces`."""

    def __init__(self, deck: Deck, bleed: float = 0, draft: bool = False) -> None:
        self.deck = deck
        self._new = partial(Composer, bleed=bleed, draft=draft)
        drawn = [(self._new(look), cards) for look, cards in face_decks(deck)]
        self.composers = [composer for composer, _ in drawn]
        self._of_card = {id(card): composer for composer, cards in drawn for card in cards}
        #: Each face is held, so that no other can get its id.
        self._of_face: dict[int, tuple[Composer, FaceHtml]] = {}
        self._of_backs = cache(self._for_backs)

    @property
    def icon_credits(self) -> str:
        return " ".join(dict.fromkeys(filter(None, (each.assets.icon_credits for each in self.composers))))

    def assets_of(self, face: FaceHtml) -> Assets:
        return self._of_face[id(face)][0].assets

    def faces(self, cards: Sequence[Card]) -> list[FaceHtml]:
        return self._made(cards, [(self._maker(card), False) for card in cards])

    def backs(self, cards: Sequence[Card]) -> list[FaceHtml]:
        return self._made(cards, list(map(self._back_maker, cards)))

    def lay_out(
        self, fronts: Sequence[FaceHtml], backs: Sequence[FaceHtml] = (), progress: Progress = no_progress
    ) -> Faces:
        laid: dict[int, Face] = {}
        findings: list[Finding] = []
        drawn = 0
        for composer in self.composers:
            own = [[it for it in side if self._of_face[id(it)][0] is composer] for side in (fronts, backs)]
            faces = lay_out_faces(composer, own[0], own[1], progress)
            laid.update(zip(map(id, own[0] + own[1]), faces.fronts + faces.backs, strict=True))
            findings, drawn = findings + faces.findings, drawn + faces.drawn
        sides = [[laid[id(face)] for face in side] for side in (fronts, backs)]
        return Faces(sides[0], sides[1], list(dict.fromkeys(findings)), drawn)

    def _maker(self, card: Card) -> Composer:
        return self._of_card.get(id(card)) or self._for_the_rest

    @cached_property
    def _for_the_rest(self) -> Composer:
        """A rulebook may show a card that the list leaves out, or a back where there is no card."""
        self.composers.append(self._new(self.deck))
        return self.composers[-1]

    def _back_maker(self, card: Card) -> tuple[Composer, bool]:
        """And whether it draws a back, and not the front again. A card's own back is part of the card."""
        own = self._maker(card)
        if card.back or len(self.deck.source.pool) < 2:
            return own, True
        shared = self._of_backs(piece := piece_of(self.deck, card))
        return (own, False) if back_of(shared.deck, card, piece).kind == "front" else (shared, True)

    def _for_backs(self, piece: Piece) -> Composer:
        self.composers.append(self._new(back_deck(self.deck, piece)))
        return self.composers[-1]

    def _made(self, cards: Sequence[Card], makers: list[tuple[Composer, bool]]) -> list[FaceHtml]:
        made: dict[int, FaceHtml] = {}
        for composer, is_back in dict.fromkeys(makers):
            places = [at for at, maker in enumerate(makers) if maker == (composer, is_back)]
            faces = (composer.backs if is_back else composer.faces)([cards[at] for at in places])
            made.update(zip(places, faces, strict=True))
            self._of_face |= {id(face): (composer, face) for face in faces}
        return [made[at] for at in range(len(cards))]
