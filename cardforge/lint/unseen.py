"""What a designer wrote and would never see: a layout with no card, a box that cannot show, a lost field."""

import os
from collections.abc import Iterator

from cardforge.model.cards import Card, folded
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, nearest
from cardforge.model.layouts.components import Piece, back_of, layout_of, pieces
from cardforge.model.layouts.mentions import Mention, mentions
from cardforge.model.layouts.placing import box_name
from cardforge.model.layouts.values import CardValues, Test, name_of, plain
from cardforge.model.sizes import INCH
from cardforge.system.layouts import BOXED


def check_unseen(deck: Deck) -> list[Finding]:
    if not deck.source.whole or deck.source.faulty or not (deck.layouts or deck.components):
        return []
    mentioned, held = list(mentions(deck)), pieces(deck)
    found = [*_misspelt_values(deck, mentioned), *_unshown(deck, mentioned)]
    return [*found, *_unused_layouts(deck, held), *_faces_for_backs(deck, held)]


def _misspelt_values(deck: Deck, mentioned: list[Mention]) -> Iterator[Finding]:
    """A value that no card has yet may be meant, unless it is nearly one that a card has."""
    held: dict[str, list[str]] = {}
    for mention in mentioned:
        for test in filter(_names_a_word, mention.tests):
            if test.name not in held:
                held[test.name] = _values_of(deck, test.name)
            for wanted in test.wanted:
                close = nearest(wanted[:80], held[test.name], 0.75)
                if close and folded(wanted) not in map(folded, held[test.name]):
                    message = f'{mention.about} looks for the {test.name} "{wanted[:80]}", which no card has.'
                    yield Finding("warning", "unseen-box", message, f'did you mean "{close}"?', mention.place)


def _names_a_word(test: Test) -> bool:
    return test.sign == "=" and not test.other and not any(map(str.isdigit, "".join(test.wanted)))


def _values_of(deck: Deck, name: str) -> list[str]:
    """Named values are left out, since their choices are the designer's own list."""
    bare = deck.model_copy(update={"values": {}})
    texts = {plain(CardValues(bare, card).words(name))[:80] for card in deck.cards}
    return sorted(texts.union(deck.types if name == "type" else ()))


def _unshown(deck: Deck, mentioned: list[Mention]) -> Iterator[Finding]:
    columns = {"name", "text", "flavor", *map(name_of, deck.fields)}
    asked = {name for mention in mentioned for name in mention.names}
    for name, layout in deck.layouts.items():
        for index, box in enumerate(layout.boxes):
            # A label has its value somewhere beside it.
            if isinstance(box.text, str) and box.text in columns - asked:
                message = f'Box {box_name(box, index)} of the layout {name} prints the word "{box.text}".'
                remedy = f'for the card\'s {box.text}, write "{{{{ {box.text} }}}}"'
                place = layout.origin.of("boxes", index, "text")
                yield Finding("warning", "unseen-box", message, remedy, place)
    named = [deck.art, *(part.art for part in deck.components.values()), *(card.art for card in deck.cards)]
    if "art" in asked and not any(named) and os.path.isdir(deck.source.folder / "art"):
        place = next(mention.place for mention in mentioned if "art" in mention.names)
        message = "A layout shows each card's art, and no card has any."
        remedy = "to find the pictures by the cards' names, add art: art/{name}.png to the deck file"
        yield Finding("warning", "unseen-box", message, remedy, place)


def _unused_layouts(deck: Deck, held: dict[Piece, list[Card]]) -> Iterator[Finding]:
    used = {deck.layout, deck.back, *BOXED}
    for piece, cards in held.items() if deck.layouts else ():
        used.update(layout_of(deck, card, piece) for card in cards)
        used.update(back_of(deck, card, piece).value for card in cards)
    for name in (name for name in deck.layouts if name not in used):
        message = f"No card has the layout {name}."
        remedy = f"for the faces, add layout: {name} to the deck file; for the backs, back: {name}"
        yield Finding("note", "unused-layout", message, remedy, deck.layouts[name].origin.place)


def _faces_for_backs(deck: Deck, held: dict[Piece, list[Card]]) -> Iterator[Finding]:
    """A coin is expected to be alike on both sides, but a domino is not, nor is the deck's back ignored."""
    for piece, cards in held.items():
        unexpected = deck.back or (piece.shape == "rectangle" and max(piece.size) > INCH)
        if piece.name and unexpected and any(back_of(deck, card, piece).kind == "front" for card in cards):
            message = f"The pieces of {piece.name} are tokens, so each has its face again on its back."
            remedy = "to hide what they are, give the component a back"
            yield Finding("note", "token-back", message, remedy, deck.origin.of("components", piece.name))
