"""abilities: how each of a deck's games understands each ability."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardforge.engine.spec import GameSpec
from cardforge.games import registry
from cardforge.games.built_in import BuiltIn, cards_for
from cardforge.lint.checks import check_cards
from cardforge.lint.games import check_abilities, check_games
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, refusal, stop_on_errors
from cardforge.rules.programs import checked
from cardforge.rules.understood.abilities import understood


@dataclass(frozen=True)
class Meaning:
    game: GameSpec
    sentences: list[str]
    #: Whether the game reads it, but puts its card away before play.
    sits_out: bool


@dataclass(frozen=True)
class Explained:
    card: Card
    text: str
    meanings: list[Meaning]
    #: Why none of the games plays it.
    finding: Finding | None


def explain_abilities(deck: Deck, game: str | None = None) -> list[Explained]:
    """In `game`, or else in each game that the deck names."""
    stop_on_errors(check_cards(deck, art=False))
    if game:
        name = registry.find(game, deck).name
        deck = deck.model_copy(update={"games": {name: deck.games.get(name, {})}})
    if not deck.games:
        remedy = "name one under games: in the deck file, or add --game NAME"
        raise refusal("no-game", "This deck names no game to play its abilities.", remedy, deck.origin.place)
    # Too few cards for a game is no reason not to read them.
    stop_on_errors(
        [
            each
            for each in check_games(deck)
            if each.code not in ("unplayable", "cannot-open", "misplaced-ability")
        ]
    )
    meanings = [dict(_meanings(deck, registry.find(name, deck))) for name in deck.games]
    findings = {(each.card, each.place): each for each in check_abilities(deck)}
    return [
        Explained(
            card,
            text,
            found := [each[card.name, index] for each in meanings if (card.name, index) in each],
            None if found else findings.get((card.name, card.origin.of("abilities", index))),
        )
        for card in deck.designs
        for index, text in enumerate(card.abilities)
    ]


def _meanings(deck: Deck, spec: GameSpec) -> Iterator[tuple[tuple[str, int], Meaning]]:
    played = {(card.name, index): ability for card, index, ability in spec.played(deck)}
    if (file := registry.rules_file(spec.name, deck)) is None:
        for key, ability in played.items():
            yield key, Meaning(spec, [ability.sentence.meaning or ability.sentence.example], False)
        return
    cards = cards_for(spec.name, deck) if isinstance(spec, BuiltIn) else deck.cards
    program, designs = checked(file.text, cards)
    out = spec.sitting_out(deck) if isinstance(spec, BuiltIn) else ()
    for card, design in zip(deck.cards, designs, strict=False):
        for index, printed in enumerate(design.abilities):
            if (card.name, index) in played:
                yield (card.name, index), Meaning(spec, understood(program, printed), card.name in out)
