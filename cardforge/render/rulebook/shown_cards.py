"""The real cards that a rulebook shows. Only those that it asks for are laid out."""

import io
from collections import Counter
from collections.abc import Sequence
from typing import cast

from pikepdf import Dictionary, Name, Object, Pdf, PdfImage, Stream

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.layouts.components import Piece, piece_of, pieces
from cardforge.model.sizes import Size
from cardforge.render.cards.faces import Face, Faces
from cardforge.render.cards.pdf_forms import as_forms
from cardforge.render.drawings.face_urls import ODD, SCHEME, SIDE, face_name
from cardforge.render.template_errors import unknown
from cardforge.render.vector.shapes import outline

_MOST_IN_FULL_DETAIL = 24
_THUMBNAIL_PIXELS = 450


def usual_cards(deck: Deck) -> list[Card]:
    """The designs of its first component that is not tokens. The book's pictures have that shape."""
    held = sorted(pieces(deck).items(), key=lambda entry: entry[0].token)
    return held[0][1] if held else [Card(name=deck.name)]


def usual_piece(deck: Deck) -> Piece:
    return piece_of(deck, usual_cards(deck)[0])


class ShownCards:
    def __init__(self, deck: Deck) -> None:
        self._deck, self._usual = deck, usual_piece(deck).size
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
        piece = piece_of(self._deck, card)
        odd = ODD if (piece.size, piece.shape) != (self._usual, "rectangle") else ""
        return f"{SCHEME}{self._places.setdefault(id(card), len(self._places))}{odd}"

    def counted(self) -> list[tuple[int, int]]:
        """For each address, its card's place in the deck's cards and how often it was asked for."""
        return [(self._in_deck[card], self._asked[card]) for card in self._places]


def embed(pdf: Pdf, faces: Faces, times_shown: Sequence[int], usual: Size) -> None:
    """Give the faces to every resource dictionary, where a card of the `usual` size is a square of SIDE."""
    drawn = (each for each in pdf.objects if isinstance(each, Dictionary | Stream))
    holders = [each.Resources for each in drawn if Name.Resources in each]
    places = [*map(str, range(len(faces.fronts))), "Back"]
    shown = dict(zip(map(face_name, places), (*faces.fronts, *faces.backs), strict=True))
    named = dict(zip(shown, as_forms(pdf, list(shown.values())), strict=True))
    if len(times_shown) > _MOST_IN_FULL_DETAIL:
        _shrink_pictures(list(named.values()), [times == 1 for times in (*times_shown, 0)])
    named = {name: _as_square(pdf, form, shown[name], usual) for name, form in named.items()}
    for resources in {each.objgen if each.is_indirect else id(each): each for each in holders}.values():
        if Name.XObject not in resources:
            resources.XObject = Dictionary()
        for name, form in named.items():
            resources.XObject[name] = form


def _as_square(pdf: Pdf, form: Object, face: Face, usual: Size) -> Object:
    """A card of another shape stands in the middle, outlined, and at most twice its size."""
    scale = min(usual.width / face.size.width, usual.height / face.size.height, 2)
    x, y = ((whole - side * scale) / 2 for whole, side in zip(usual, face.size, strict=True))
    drawing = "/Face Do"
    if (face.size, face.shape) != (usual, "rectangle"):
        edge = outline(face.shape, 0, 0, *face.size, radius=min(face.size) * 0.045, grown=-0.5)
        drawing = f"{scale:.4f} 0 0 {scale:.4f} {x:.2f} {y:.2f} cm q {edge}W n /Face Do Q 0.3 G 0.6 w {edge}S"
    keys = {"/Type": Name.XObject, "/Subtype": Name.Form, "/BBox": [0, 0, *usual]}
    keys["/Matrix"] = [SIDE / usual.width, 0, 0, SIDE / usual.height, 0, 0]
    keys["/Resources"] = Dictionary(XObject=Dictionary(Face=form))
    return pdf.make_stream(drawing.encode(), Dictionary(keys))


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
