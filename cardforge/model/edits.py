"""One changed value in a deck, as `tune` proposes it."""

from collections.abc import Iterable
from dataclasses import dataclass

from cardforge.model.cards import Card, FieldValue
from cardforge.model.deck import Deck
from cardforge.model.dice import Dice
from cardforge.model.findings import Place


@dataclass(frozen=True, slots=True)
class Edit:
    """`card` is an index into `deck.cards`, or None for a rule option.

    `path` is ("growth",), ("abilities", 0), a declared field such as ("cost",), or for a rule option
    ("games", "plant", "target"). Dice and whole ability sentences are text. The old value may be a
    default that no file spells out.
    """

    card: int | None
    path: tuple[str | int, ...]
    old: FieldValue
    new: FieldValue

    def place(self, deck: Deck) -> Place | None:
        return (deck.origin if self.card is None else deck.cards[self.card].origin).of(*self.path)


def edited(deck: Deck, edits: Iterable[Edit]) -> Deck:
    cards = list(deck.cards)
    games = {name: dict(options) for name, options in deck.games.items()}
    for edit in edits:
        if edit.card is None:
            games.setdefault(str(edit.path[1]), {})[str(edit.path[2])] = edit.new
        else:
            cards[edit.card] = _edited_card(cards[edit.card], edit)
    return deck.model_copy(update={"cards": tuple(cards), "games": games})


def _edited_card(card: Card, edit: Edit) -> Card:
    key = str(edit.path[0])
    if key == "abilities":
        abilities = list(card.abilities)
        abilities[int(edit.path[1])] = str(edit.new)
        return card.model_copy(update={key: tuple(abilities)})
    if key in card.fields:
        return card.model_copy(update={"fields": {**card.fields, key: edit.new}})
    value = Dice.parse(str(edit.new)) if key in ("health", "attack") else edit.new
    return card.model_copy(update={key: value})
