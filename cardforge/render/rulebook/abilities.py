"""Which game plays each of the deck's abilities, and which cards have it."""

from collections import Counter
from collections.abc import Collection, Sequence

from cardforge.model.book import Chapter
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.wording import abridged, listing

_MOST_NAMED = 24


class CardNames:
    """Some of the deck's cards, in words."""

    def __init__(self, deck: Deck) -> None:
        self._types = {card.name: card.type for card in deck.designs}
        self._designs = Counter(self._types.values())
        self._labels = {kind: deck.label(kind or "card") for kind in self._designs}

    def told(self, names: Collection[str]) -> str:
        """Where all of a type are among them, it says "every Veve"."""
        among = Counter(self._types[name] for name in names)
        whole = [kind for kind, number in among.items() if kind and number == self._designs[kind] > 3]
        single = (name for name in names if self._types[name] not in whole)
        return abridged([*(f"every {self._labels[kind]}" for kind in whole), *single], _MOST_NAMED)


class AbilityIndex:
    def __init__(self, deck: Deck, games: Sequence[Chapter]) -> None:
        self._names = CardNames(deck)
        self._played = [(game.title, set(game.abilities)) for game in games]

    def of_game(self, game: Chapter) -> list[tuple[str, str]]:
        """Each sentence that it plays, and the cards that have it."""
        cards: dict[str, dict[str, None]] = {}
        for name, sentence in game.abilities:
            cards.setdefault(sentence, {})[name] = None
        return [(sentence, self._names.told(names)) for sentence, names in cards.items()]

    def of_card(self, card: Card) -> list[tuple[str, str]]:
        """Its sentences, under the titles of the games that play them. A deck of one game needs no titles."""
        grouped: dict[str, list[str]] = {}
        for sentence in card.abilities:
            titles = [title for title, played in self._played if (card.name, sentence) in played]
            grouped.setdefault(listing(titles) if len(self._played) > 1 else "", []).append(sentence)
        # Those of no game come first, or they would seem to fall under the title before them.
        ordered = sorted(grouped.items(), key=lambda entry: bool(entry[0]))
        return [(title, " ".join(sentences)) for title, sentences in ordered]
