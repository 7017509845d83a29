"""The real cards that a rulebook shows. Only those that it asks for are laid out."""

import io
from collections import Counter
from collections.abc import Sequence
from typing import cast

from pikepdf import Dictionary, Name, Object, Pdf, PdfImage, Stream

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.render.cards.faces import Faces
from cardforge.render.cards.pdf_forms import as_forms
from cardforge.render.drawings.face_urls import SCHEME, SIDE, face_name
from cardforge.render.template_errors import unknown

_MOST_IN_FULL_DETAIL = 24
_THUMBNAIL_PIXELS = 450


class ShownCards:
    def __init__(self, deck: Deck) -> None:
        self._named = {card.name: card for card in (*reversed(deck.cards), *reversed(deck.designs))}
        self._places: dict[int, int] = {}
        self._in_deck = {id(card): place for place, card in enumerate(deck.cards)}
        self._asked: Counter[int] = Counter()

    def face(self, wanted: Card | str | None) -> str:
        """The address of a card, or of the card with this name, or for None of the back."""
        if wanted is None:
            return f"{SCHEME}Back"
        card = wanted if isinstance(wanted, Card) else self._named.get(str(wanted))
        if card is None:
            raise unknown("card", wanted, self._named)
        self._asked[id(card)] += 1
        return f"{SCHEME}{self._places.setdefault(id(card), len(self._places))}"

    def counted(self) -> list[tuple[int, int]]:
        """For each address, its card's place in the deck's cards and how often it was asked for."""
        return [(self._in_deck[card], self._asked[card]) for card in self._places]


def embed(pdf: Pdf, faces: Faces, times_shown: Sequence[int]) -> None:
    """Give the faces to every resource dictionary, each stretched to a square of SIDE."""
    drawn = (each for each in pdf.objects if isinstance(each, Dictionary | Stream))
    holders = [each.Resources for each in drawn if Name.Resources in each]
    assert faces.back
    places = [*map(str, range(len(faces.fronts))), "Back"]
    named = dict(zip(map(face_name, places), as_forms(pdf, [*faces.fronts, faces.back]), strict=True))
    if len(times_shown) > _MOST_IN_FULL_DETAIL:
        _shrink_pictures(list(named.values()), [times == 1 for times in (*times_shown, 0)])
    across, up = (SIDE / side for side in faces.back.size)
    for form in named.values():
        form.Matrix = [across, 0, 0, up, -faces.back.bleed * across, -faces.back.bleed * up]
    for resources in {each.objgen if each.is_indirect else id(each): each for each in holders}.values():
        if Name.XObject not in resources:
            resources.XObject = Dictionary()
        for name, form in named.items():
            resources.XObject[name] = form


def _shrink_pictures(forms: Sequence[Object], only_listed: Sequence[bool]) -> None:
    """A card that is shown once among many is a thumbnail in the card list, at under half its size."""
    pictures: dict[bool, dict[tuple[int, int], Object]] = {True: {}, False: {}}
    for form, small in zip(forms, only_listed, strict=True):
        for each in form.Resources.get("/XObject", Dictionary()).as_dict().values():
            if each.get("/Subtype") == Name.Image and each.get("/ColorSpace") == Name.DeviceRGB:
                pictures[small][each.objgen] = each
    for key, picture in pictures[True].items():
        if key not in pictures[False] and max(int(picture.Width), int(picture.Height)) > _THUMBNAIL_PIXELS:
            image, saved = PdfImage(cast(Stream, picture)).as_pil_image(), io.BytesIO()
            image.thumbnail((_THUMBNAIL_PIXELS, _THUMBNAIL_PIXELS))
            image.convert("RGB").save(saved, "JPEG", quality=80)
            picture.write(saved.getvalue(), filter=Name.DCTDecode)
            picture.Width, picture.Height = image.size
