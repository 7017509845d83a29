"""What a run checked and what it did not, which opens every verdict."""

from collections.abc import Sequence
from typing import Any

from cardforge.engine.spec import GameSpec
from cardforge.games import registry
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError
from cardforge.model.wording import abridged, count
from cardforge.playtest.cards.judging import strengths_of
from cardforge.playtest.cards.verdicts import size_of, smallest_effect, why_unmeasured
from cardforge.playtest.tally import Tally


def abilities_covered(spec: GameSpec, decks: Sequence[Deck]) -> str:
    """Such as "9 of 12 abilities were played; 3 cards have text that was not"."""
    total = sum(len(card.abilities) for deck in decks for card in deck.designs)
    played, elsewhere = (sum(each) for each in zip(*(_played(spec, deck) for deck in decks), strict=True))
    texts = sum(bool(card.text) for deck in decks for card in deck.designs)
    were = "was" if 1 in (played, total) else "were"
    parts = [
        f"{played:,} of {count(total, 'ability', 'abilities')} {were} played"
        if total
        else "The cards have no abilities to play"
    ]
    parts += [f"{elsewhere:,} {'is' if elsewhere == 1 else 'are'} for another game"] * bool(elsewhere)
    unplayed = "was not" if total and not elsewhere else "was not played"
    parts += [f"{count(texts, 'card has', 'cards have')} text that {unplayed}"] * bool(texts)
    return "; ".join(parts) + "."


def _played(spec: GameSpec, deck: Deck) -> tuple[int, int]:
    """In this game, and only in the deck's others."""
    here = {(card.name, index) for card, index, _ in spec.played(deck)}
    try:
        others = [registry.find(name, deck) for name in deck.games if name != spec.name]
    except CardforgeError:
        others = []
    return len(here), len({(card.name, at) for each in others for card, at, _ in each.played(deck)} - here)


def effects_covered(tally: Tally) -> str:
    if (smallest := smallest_effect(tally)) is None:
        return f"No card’s strength was measured: {why_unmeasured(tally)}."
    strengths, left = strengths_of(tally)[0], _unmeasured(tally)
    size = size_of(tally, strengths, smallest)
    in_wins = min(100, 100 * smallest * strengths.wins_for_each)
    about = f", or about {in_wins:.{int(in_wins < 1)}f} wins in 100" * bool(
        strengths.score and in_wins >= 0.05
    )
    text = f"The smallest edge that this run could see in a card is {size}{about}."
    return (
        text
        + f" It did not measure {abridged(left, 3)}, which chance seldom or never gave to anyone."
        * bool(left)
    )


def _unmeasured(tally: Tally) -> list[str]:
    measured = {name for each in strengths_of(tally) for name in each.wins}
    return [card.name for card in tally.match.decks[0].designs if card.name not in measured]


def coverage_of(tally: Tally) -> tuple[str, str]:
    return abilities_covered(tally.match.spec, tally.match.decks), effects_covered(tally)


def coverage_json(tally: Tally) -> dict[str, Any]:
    deck, measured = tally.match.decks[0], strengths_of(tally)
    return {
        "summary": " ".join(coverage_of(tally)),
        "abilities": sum(len(card.abilities) for card in deck.designs),
        "played": len(list(tally.match.spec.played(deck))),
        "cards_with_text": sum(bool(card.text) for card in deck.designs),
        "smallest_effect": smallest_effect(tally),
        "effect_on": None if not measured else "score" if measured[0].score else "wins",
        "unmeasured": _unmeasured(tally),
    }
