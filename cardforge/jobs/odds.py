"""odds: a game's exact chances with a deck."""

from collections.abc import Mapping
from typing import Any

from cardforge.engine.game_errors import reporting_game_errors
from cardforge.games import registry
from cardforge.jobs.steps.matches import game_of
from cardforge.lint.checks import check_cards
from cardforge.model.deck import Deck
from cardforge.model.findings import refusal, stop_on_errors
from cardforge.model.results import Odds


def count_odds(deck: Deck, game: str | None, rules: Mapping[str, Any]) -> tuple[str, Odds]:
    """With no `game`, the deck's first that has odds. The deck need not be playable yet."""
    stop_on_errors(check_cards(deck, art=False))
    counted = [name for name, spec in registry.games().items() if spec.odds]
    spec = game_of(deck, game or next((name for name in deck.games if name in counted), None))
    if spec.odds is None:
        remedy = "cardforge playtest measures it instead"
        raise refusal("no-odds", f"{spec.title} has no exact odds to count.", remedy, deck.origin.place)
    with reporting_game_errors(spec.name, "counting its odds"):
        return spec.name, spec.odds(deck, spec.options_for(deck, rules))
