"""Which deck of a pool draws each side of a list's cards."""

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.layouts.components import Piece, component_of, piece_of
from cardforge.model.look import Component


def homes(deck: Deck) -> dict[int, Deck]:
    """The deck that each card of a pool came from, by the id of its origin, which a card's copies keep."""
    return {id(card.origin): home for home in reversed(deck.source.pool) for card in home.cards}


def face_decks(deck: Deck) -> list[tuple[Deck, list[Card]]]:
    """The decks that draw the faces, each with the cards that it draws. Most decks draw their own.

    A deck of the pool keeps the cards that it does not draw, with no copies, since numbers and colours
    are worked out from them all. It keeps its own folder too, so it can read no more than it could alone.
    """
    if not deck.source.pool:
        return [(deck, list(deck.cards))]
    home_of, first = homes(deck), deck.source.pool[0]
    groups: dict[tuple[int, object], tuple[Deck, list[Card]]] = {}
    for card in deck.designs:
        home = home_of.get(id(card.origin), first)
        look, piece = _in_theme(home, deck), piece_of(deck, card)
        own = piece_of(look, card)
        key = id(home), None if own == piece else (own, piece)
        if key not in groups:
            groups[key] = look if own == piece else _cut_to(look, card, deck, piece), []
        groups[key][1].append(card)
    return [(_with_only(look, cards), cards) for look, cards in groups.values()]


def back_deck(deck: Deck, piece: Piece) -> Deck:
    """The deck that draws the one back of a list's cards, or of those in one component."""
    first = deck.source.pool[0]
    holder = next((home for home in deck.source.pool if piece.name in home.components), first)
    look = _in_theme(holder, deck)
    return look if holder is first else look.model_copy(update={"components": deck.components})


def _in_theme(home: Deck, deck: Deck) -> Deck:
    """What --card-size and --low-ink did to the list is done to each deck."""
    resized = deck.card_size != deck.source.pool[0].card_size
    size, theme = (deck if resized else home).card_size, (deck if deck.theme == "low-ink" else home).theme
    return home.model_copy(update={"card_size": size, "theme": theme})


def _cut_to(home: Deck, card: Card, deck: Deck, piece: Piece) -> Deck:
    layout = component_of(home, card)[1].layout
    update: dict[str, object] = {"card_size": deck.card_size, "shape": deck.shape}
    if piece.name is None:
        return home.model_copy(update=update | {"components": {}, "layout": layout or home.layout})
    cut = deck.components[piece.name]
    component = Component(card_size=cut.card_size, shape=cut.shape, layout=layout)
    return home.model_copy(update=update | {"components": {piece.name: component}})


def _with_only(home: Deck, cards: list[Card]) -> Deck:
    listed = {id(card.origin): card for card in cards}
    held = [
        listed.pop(id(card.origin)) if id(card.origin) in listed else card.model_copy(update={"copies": 0})
        for card in home.cards
    ]
    return home.model_copy(update={"cards": (*held, *listed.values()), "total": None})
