"""Small decks for tests of play."""

import json

from cardforge.model.cards import BUILT_IN_TYPES
from cardforge.model.deck import Deck


def card(name, *abilities, type="exemplar", **keys):
    return {"name": name, "type": type, "abilities": list(abilities), **keys}


def deck_of(*cards, name="Test", **keys):
    return Deck(name=name, cards=tuple(BUILT_IN_TYPES[each["type"]](**each) for each in cards), **keys)


def saved(folder, cards, name="Test", **keys):
    """Write a deck folder with one card to a line."""
    folder.mkdir(parents=True, exist_ok=True)
    lines = [f"{key}: {json.dumps(value)}" for key, value in {"name": name, **keys}.items()]
    lines += ["cards:", *(f"  - {json.dumps(each)}" for each in cards)]
    (folder / "deck.yaml").write_text("\n".join(lines) + "\n", "utf-8")
    return folder


def garden(abilities=None, growth=None, size=12):
    """A sound deck for Plant. `abilities` gives a sentence for some of its numbered cards."""
    abilities = abilities or {}
    return [
        card(f"Card {n}", *([abilities[n]] if n in abilities else []), copies=2, growth=growth or n)
        for n in range(1, size + 1)
    ]


def band(*abilities, health="2D6", attack="1D8"):
    """Twelve cards for Smiting."""
    return [card(f"Card {n}", *abilities, copies=4, health=health, attack=attack) for n in (1, 2, 3)]


def parlour(copies=(3,) * 12, veve=6, material=54):
    """A deck for Ubiquity, whose cards A, B, C and so on have the scores 1, 2, 3."""
    cards = [card(chr(65 + n), copies=each, ubiquity=n + 1) for n, each in enumerate(copies)]
    return [*cards, card("Veve", type="veve", copies=veve), card("Coin", type="material", copies=material)]
