"""The real cards that a rulebook shows. Only those that it asks for are laid out."""

from pikepdf import Dictionary, Name, Pdf, Stream

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.render.cards.faces import Faces
from cardforge.render.cards.pdf_forms import as_forms
from cardforge.render.drawings.face_urls import SCHEME, SIDE, face_name
from cardforge.render.template_errors import unknown


class ShownCards:
    def __init__(self, deck: Deck) -> None:
        self._named = {card.name: card for card in (*reversed(deck.cards), *reversed(deck.designs))}
        self._places: dict[int, int] = {}
        self.cards: list[Card] = []

    def face(self, wanted: Card | str | None) -> str:
        """The address of a card, or of the card with this name, or for None of the back."""
        if wanted is None:
            return f"{SCHEME}Back"
        card = wanted if isinstance(wanted, Card) else self._named.get(str(wanted))
        if card is None:
            raise unknown("card", wanted, self._named)
        if id(card) not in self._places:
            self._places[id(card)] = len(self.cards)
            self.cards.append(card)
        return f"{SCHEME}{self._places[id(card)]}"

    def embed(self, pdf: Pdf, faces: Faces) -> None:
        """Give the faces to every resource dictionary, each stretched to a square of SIDE."""
        drawn = (each for each in pdf.objects if isinstance(each, Dictionary | Stream))
        holders = [each.Resources for each in drawn if Name.Resources in each]
        assert faces.back
        places = [*map(str, range(len(faces.fronts))), "Back"]
        named = dict(zip(map(face_name, places), as_forms(pdf, [*faces.fronts, faces.back]), strict=True))
        across, up = (SIDE / side for side in faces.back.size)
        for form in named.values():
            form.Matrix = [across, 0, 0, up, -faces.back.bleed * across, -faces.back.bleed * up]
        for resources in {each.objgen if each.is_indirect else id(each): each for each in holders}.values():
            if Name.XObject not in resources:
                resources.XObject = Dictionary()
            for name, form in named.items():
                resources.XObject[name] = form
