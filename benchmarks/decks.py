"""Decks with known flaws, for the benchmarks of verdicts and tuning."""

import json
from pathlib import Path

from cardforge.model.deck import Deck
from cardforge.sources.read.reader import read_deck

KINDS = ("Tree", "Beast", "Bird", "Herb", "Stone", "Spirit")


def write(folder: Path, game: str, cards: list[dict], **rules: object) -> Deck:
    folder.mkdir(parents=True, exist_ok=True)
    lines = [f"name: {folder.name}", f"games: {json.dumps({game: rules})}", "cards:"]
    (folder / "deck.yaml").write_text("\n".join([*lines, *(f"  - {json.dumps(card)}" for card in cards), ""]))
    return read_deck(folder)


def plant(abilities: dict[int, str] | None = None, growth: int | None = None) -> list[dict]:
    """Growth 1 to 30 in two copies each, which is sound."""
    cards = [
        {"name": f"Card {n}", "type": "exemplar", "kind": KINDS[n % 6], "copies": 2, "growth": growth or n}
        for n in range(1, 31)
    ]
    for number, sentence in (abilities or {}).items():
        cards[number - 1]["abilities"] = [sentence]
    return cards


def ubiquity() -> list[dict]:
    cards = [{"name": f"Card {n}", "type": "exemplar", "copies": 3, "ubiquity": n} for n in range(1, 13)]
    return [
        *cards,
        {"name": "Wild", "type": "veve", "copies": 6},
        {"name": "Coin", "type": "material", "copies": 54},
    ]


def smiting(*special: dict, health: str = "2D6", attack: str = "1D8") -> list[dict]:
    """Twenty cards, for a grid of five by four."""
    plain = {"type": "exemplar", "copies": 4, "health": health, "attack": attack}
    cards = [{"name": f"Card {n}", **plain} for n in range(1, 6)]
    for card, changes in zip(cards, special, strict=False):
        card.update(changes)
    return cards
