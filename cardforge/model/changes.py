"""What differs between two versions of a deck."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from cardforge.model.cards import Card
from cardforge.model.deck import Deck


@dataclass(frozen=True, slots=True)
class Change:
    """One difference. Values are as JSON would hold them, and None where there is none.

    For a card that was added or removed, `key` is "card" and the values are its copies. Where `card` is
    None, `key` is a rule option such as "plant.target", "game" for a whole game, or the name of a rules
    file, whose lines are then the values.
    """

    card: str | None
    key: str
    old: Any
    new: Any

    def __str__(self) -> str:
        if self.card is not None and self.key == "card":
            copies = self.new or self.old
            verb = "added" if self.new else "removed"
            return f"{self.card}: {verb} ({copies} {'copy' if copies == 1 else 'copies'})"
        if self.card is None and self.key == "game":
            return f"The game {self.new or self.old}: {'added' if self.new else 'removed'}"
        if self.card is None and self.key.endswith(".rules"):
            return f"In {self.key}: was {_words(self.old, 'nothing')}, now {_words(self.new, 'nothing')}"
        if self.card is None:
            old, new = (_words(value, "the default") for value in (self.old, self.new))
            return f"Rule {self.key}: was {old}, now {new}"
        return f"{self.card}: {self.key} was {_words(self.old, 'none')}, now {_words(self.new, 'none')}"


def changes(old: Deck, new: Deck) -> list[Change]:
    """Changed and added cards in the new deck's order, then removed cards, then rule options."""
    return [*_card_changes(old.designs, new.designs), *_rule_changes(old, new)]


def _card_changes(old: list[Card], new: list[Card]) -> Iterator[Change]:
    unmatched: dict[str, list[dict[str, Any]]] = {}
    for card in old:
        unmatched.setdefault(card.name, []).append(_values(card))
    # Cards may share a name, so those that are unchanged pair off before any is called changed.
    differing = []
    for card in new:
        values = _values(card)
        if values in unmatched.get(card.name, ()):
            unmatched[card.name].remove(values)
        else:
            differing.append((card, values))
    for card, values in differing:
        if namesakes := unmatched.get(card.name):
            for key, before, after in _differences(namesakes.pop(0), values):
                yield Change(card.name, key, before, after)
        else:
            yield Change(card.name, "card", None, card.copies)
    for name, removed in unmatched.items():
        yield from (Change(name, "card", values["copies"], None) for values in removed)


def _rule_changes(old: Deck, new: Deck) -> Iterator[Change]:
    for game in {**old.games, **new.games}:
        if game not in old.games:
            yield Change(None, "game", None, game)
        elif game not in new.games:
            yield Change(None, "game", game, None)
        else:
            for key, before, after in _differences(old.games[game], new.games[game]):
                yield Change(None, f"{game}.{key}", before, after)
            was, now = (_rules_lines(deck, game) for deck in (old, new))
            for tag, *ends in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
                if tag != "equal":
                    lines = was[ends[0] : ends[1]], now[ends[2] : ends[3]]
                    yield Change(
                        None, f"{game}.rules", *(" ".join(map(str.strip, each)) or None for each in lines)
                    )


def _rules_lines(deck: Deck, game: str) -> list[str]:
    file = deck.source.rules.get(game)
    return [line.rstrip() for line in file.text.splitlines() if line.strip()] if file else []


def _values(card: Card) -> dict[str, Any]:
    return {**card.model_dump(mode="json", exclude={"fields"}), **card.fields}


def _differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    for key in {**old, **new}:
        # One reader may hand over 60 and another "60".
        if _spelling(old.get(key)) != _spelling(new.get(key)):
            yield key, old.get(key), new.get(key)


def _spelling(value: Any) -> str | None:
    if value is None:
        return None
    return str(value).lower() if isinstance(value, bool) else str(value)


def _words(value: Any, nothing: str) -> str:
    if value is None or value == []:
        return nothing
    if isinstance(value, list):
        return ", ".join(_words(item, nothing) for item in value)
    text = " ".join(str(_spelling(value)).split())
    return f'"{text}"' if " " in text else text
