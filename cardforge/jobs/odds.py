"""odds: the exact chances of a deck's draws, and of its game's own deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import comb
from typing import Any

from cardforge.engine.game_errors import reporting_game_errors
from cardforge.games import registry
from cardforge.jobs.steps.draw_odds import USUAL_DRAW, Chances, chances, check_draw, drawn_from, usual_odds
from cardforge.jobs.steps.matches import game_of
from cardforge.lint.checks import check_cards
from cardforge.model.deck import Deck
from cardforge.model.findings import misuse, refusal, stop_on_errors
from cardforge.model.results import DrawOdds, Odds


@dataclass(frozen=True)
class Counted:
    draws: DrawOdds
    asked: Chances | None = None
    game: str | None = None
    of_the_game: Odds | None = None

    def as_json(self) -> dict[str, Any]:
        keys: dict[str, Any] = {"game": self.game, "deals": 0, "ways": {}, "findings": []}
        if odds := self.of_the_game:
            keys |= {"deals": odds.deals, "ways": odds.ways, **odds.details}
            keys["findings"] = [finding.as_json() for finding in odds.findings]
        if asked := self.asked:
            draw = len(asked.together) - 1
            deals = comb(asked.cards, draw)
            keys |= {"deals": deals, "ways": {"all conditions": int(asked.together[-1] * deals)}}
            keys |= {"chance": float(asked.together[-1]), "draw": draw, "cards": asked.cards}
            keys["by_draw"] = list(map(float, asked.together))
            keys["conditions"] = [
                wish._asdict() | {"chance": float(alone[-1])}
                for wish, alone in zip(asked.wishes, asked.alone, strict=True)
            ]
        keys["spreads"] = {
            each.name: {"mean": each.mean, "copies": [[*pair] for pair in each.copies.items()]}
            for each in self.draws.spreads
        }
        return keys


def count_odds(
    deck: Deck,
    game: str | None,
    rules: Mapping[str, Any],
    *,
    draw: int | None = None,
    wheres: Sequence[str] = (),
    least: Sequence[int] = (),
    among: str | None = None,
) -> Counted:
    """With no `game` and no question about draws, those of the deck's first game that has odds come too.

    The deck need not be playable yet.
    """
    stop_on_errors(check_cards(deck, art=False))
    if least and not wheres:
        raise misuse(
            "bad-option", "--at-least does not say of which cards.", 'add --where, like --where "cost<=3"'
        )
    cards = drawn_from(deck, among)
    check_draw(cards, draw or 1)
    usual = usual_odds(deck, cards, draw)
    if wheres:
        draw = draw or min(USUAL_DRAW, sum(card.copies for card in cards))
        return Counted(usual, chances(deck, cards, draw, wheres, least))
    counted = [name for name, spec in registry.games().items() if spec.odds]
    own = (name for name in deck.games if name in counted and registry.find(name, deck).odds)
    if draw or among or not (game := game or next(own, None)):
        return Counted(usual)
    spec = game_of(deck, game)
    if spec.odds is None:
        remedy = "leave out --game for the odds of drawing cards; cardforge playtest measures the game"
        raise refusal("no-odds", f"{spec.title} has no exact odds to count.", remedy, deck.origin.place)
    with reporting_game_errors(spec.name, "counting its odds"):
        return Counted(usual, None, spec.name, spec.odds(deck, spec.options_for(deck, rules)))
