"""Cards that YAML or JSON holds under their names: `Wren: {cost: 1}`."""

from dataclasses import replace

from cardforge.model.deck import Deck
from cardforge.sources.header_words import PHRASE, meaning
from cardforge.sources.read.tree import Node
from cardforge.sources.validation import keys_of


def keyed_cards(holder: Node) -> list[Node] | None:
    """Each with its key as its name, unless all have names. None if `holder` is not of that shape."""
    cards = [node for _, node in holder.children()] if isinstance(holder.value, dict) else []
    if not any(map(_has_keys, cards)) or not all(_has_keys(card) or card.null for card in cards):
        return None
    # Where only some have a name or a title, that is a value of theirs and the keys are the names.
    named = all(_states(card, "name") for card in cards)
    return [card if named else _with(card, "name", card.key) for card in cards]


def cards_of_no_deck(root: Node) -> tuple[list[str], list[Node]] | None:
    """In a file with no `cards`, the keys that hold cards or groups of them, and those cards.

    Where there are several groups, a card with no type has its group's name as one.
    A plain list counts too, unless some item is a card or a file as a deck file writes them.
    """
    if listed := _listed(root):
        own = (
            {"name", "type"} <= keys or "file" in keys
            for keys in (set(dict(card.children())) for card in listed)
        )
        return ([], listed) if all(map(_has_keys, listed)) and not any(own) else None
    if not isinstance(root.value, dict) or "cards" in root.value:
        return None
    held = {key: node for key, node in root.value.items() if key not in (*keys_of(Deck), "format", "$schema")}
    groups = {key: cards for key, node in held.items() if (cards := keyed_cards(node) or _listed(node))}
    if len(groups) > 1:
        return list(groups), [
            card if _states(card, "type") else _with(card, "type", held[key].key)
            for key in groups
            for card in groups[key]
        ]
    if groups:
        return list(groups), next(iter(groups.values()))
    cards = keyed_cards(replace(root, value=held))
    return (list(held), cards) if cards else None


def _has_keys(node: Node) -> bool:
    return isinstance(node.value, dict)


def _listed(node: Node) -> list[Node] | None:
    named = isinstance(node.value, list) and node.value and _states(node.value[0], "name")
    return [card for _, card in node.children()] if named else None


def _states(card: Node, key: str) -> bool:
    meanings = (meaning(str(header)) for header, _ in card.children())
    return any(found and found.key == key and found.rank <= PHRASE for found in meanings)


def _with(card: Node, key: str, value: Node | None) -> Node:
    if value is None or not (_has_keys(card) or card.null):
        return card
    own = card.value if isinstance(card.value, dict) else {}
    # In quotes, so that a card may be named null.
    return replace(card, value={key: replace(value, style='"'), **own})
