"""Makes each card's face and back as HTML. It does no layout, so it is quick enough for every run."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cache, cached_property, partial

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Place, refusal
from cardforge.model.layouts.components import BackOf, Piece, back_of, layout_of, piece_of
from cardforge.model.sizes import STANDARD_BLEED
from cardforge.model.wording import listing
from cardforge.render.cards.box_faces import BoxFaces, Job, colors_of
from cardforge.render.cards.face_html import FaceHtml
from cardforge.render.cards.template_faces import TemplateFaces
from cardforge.render.templating.assets import Assets, LayoutInputs
from cardforge.render.templating.template_names import for_types
from cardforge.render.theme import livery_numbers
from cardforge.system.layouts import TEXT_BACK, find_layout


class Composer:
    """With `draft`, art that is not ready is a note and gives way to an emblem."""

    def __init__(
        self, deck: Deck, bleed: float = 0, draft: bool = False, assets: Assets | None = None
    ) -> None:
        self.deck, self.assets, self._draft = deck, assets or Assets(deck), draft
        self.findings = self.assets.findings
        self.bleed = max(bleed, STANDARD_BLEED)
        self._liveries = livery_numbers(deck)
        self._places = {id(card): place for place, card in enumerate(deck.cards, 1)}
        by_type: dict[str | None, str] = {}
        if self.assets.templates.any_own:
            by_type, unused = for_types(self.assets.templates.folder, self._liveries)
            self.findings += unused
        self._boxed = cache(partial(BoxFaces, self.assets, bleed=self.bleed, draft=draft))
        self._templated = cache(
            partial(TemplateFaces, self.assets, bleed=self.bleed, draft=draft, by_type=by_type)
        )

    def faces(self, cards: Sequence[Card]) -> list[FaceHtml]:
        """A card whose layout is not known, which lint reports, gets the default one."""
        groups: dict[tuple[Piece, bool], dict[int, Job]] = {}
        for at, card in enumerate(cards):
            name = layout_of(self.deck, card, piece := piece_of(self.deck, card))
            boxed = find_layout(self.deck, name) is not None
            groups.setdefault((piece, boxed), {})[at] = self._job(
                card, name, self._liveries.get(card.type, 0), boxed
            )
        made: dict[int, FaceHtml] = {}
        for (piece, boxed), jobs in groups.items():
            if boxed:
                faces = self._boxed(piece).faces(list(jobs.values()))
            else:
                faces = self._templated(piece).faces([(job[0], job[2]) for job in jobs.values()])
            made.update(zip(jobs, faces, strict=True))
        if self.deck.version:
            for at, plain in enumerate(self._unversioned.faces(cards)):
                made[at] = replace(made[at], unversioned=plain.look)
        return [made[at] for at in range(len(cards))]

    @cached_property
    def _unversioned(self) -> "Composer":
        """It shares the pictures that are open. Its findings would only repeat these."""
        assets = copy(self.assets)
        assets.deck, assets.findings = self.deck.model_copy(update={"version": None}), []
        return Composer(assets.deck, self.bleed, self._draft, assets)

    def backs(self, cards: Sequence[Card]) -> list[FaceHtml]:
        """One for each card. Those that are the same have the same look."""
        shared: dict[tuple[Piece, BackOf], FaceHtml] = {}
        made = []
        for card in cards:
            back = back_of(self.deck, card, piece := piece_of(self.deck, card))
            if back.kind == "front":
                made += self.faces([card])
            elif back.kind in ("text", "layout"):
                # The colours are the component's, since those of a card's type would give it away.
                livery = [None, *self.deck.components].index(piece.name) - bool(piece.name)
                job = self._job(
                    card, TEXT_BACK if back.kind == "text" else back.value, livery, True, back.value
                )
                made += self._boxed(piece).faces([job], back.place, is_back=True)
            else:
                if (piece, back) not in shared:
                    shared[piece, back] = self._templated(piece).back(back)
                made.append(replace(shared[piece, back], card=card) if card.back else shared[piece, back])
        return made

    def _job(self, card: Card, layout: str, livery: int, boxed: bool, back: str = "") -> Job:
        place = self._places.get(id(card))
        counted = f"{place}/{len(self._places)}" if place and self.deck.numbered else None
        drawn = {}
        if boxed:
            drawn = {**colors_of(self.assets.theme.livery(livery)), "auto.credits": self.assets.icon_credits}
            drawn["auto.back"] = back if layout == TEXT_BACK else ""
        return card, layout, card.number or counted, drawn

    def layout_inputs(self, faces: Sequence[FaceHtml]) -> LayoutInputs:
        """The faces are of one piece, and all of boxes or all of templates."""
        maker = self._templated if faces[0].boxes is None else self._boxed
        return maker(faces[0].piece).layout_inputs([face.html for face in faces])

    def too_costly(self, face: FaceHtml, problem: str) -> CardforgeError:
        """For a face whose layout passed its budget. It names what of the deck's own the face uses."""
        card = face.card
        suspects = [art.path for url, art in self.assets.art.items() if art.vector and url in face.html]
        suspects += [self.assets.icons.icons[key].path for key in self.assets.icons_in(face.html).values()]
        if face.boxes is None:
            suspects += [*self._templated(face.piece).own_files(face), *face.files]
        remedy = f"simplify {listing((path.name for path in suspects), 'or')}" if suspects else "simplify it"
        place = Place(str(suspects[0])) if suspects else (card or self.deck).origin.place
        return refusal(
            "limit", f"Drawing {face.about} {problem}.", remedy, place, card.name if card else None
        )
