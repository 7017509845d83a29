"""The cards that --only asks for."""

from collections.abc import Sequence

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, UsageError, nearest
from cardforge.model.layouts.components import piece_of
from cardforge.model.wording import capital
from cardforge.render.names import plain_words


def chosen_cards(deck: Deck, only: Sequence[str]) -> list[Card]:
    """The designs with these names, or else components or types. Case and accents count only if needed."""
    designs, picked, unknown = deck.designs, set(), []
    for word in only:
        loose = plain_words(word) or None
        matches = (
            [at for at, card in enumerate(designs) if card.name == word]
            or [at for at, card in enumerate(designs) if plain_words(card.name) == loose]
            or [
                at for at, card in enumerate(designs) if plain_words(piece_of(deck, card).name or "") == loose
            ]
            or [at for at, card in enumerate(designs) if plain_words(card.type or "") == loose]
        )
        picked.update(matches)
        if not matches:
            types = (capital(card.type) for card in designs if card.type)
            close = nearest(word, [*(card.name for card in designs), *deck.components, *types])
            remedy = (
                f'did you mean "{close}"?'
                if close
                else "give a card's name, a type or a component; show lists them"
            )
            unknown.append(Finding("error", "unknown-card", f'No card in this deck is "{word}".', remedy))
    if unknown:
        raise UsageError(unknown)
    return [card for at, card in enumerate(designs) if at in picked or not only]
