"""A deck's list_rules, as sentences for a player who builds a deck."""

from collections.abc import Iterator

from cardforge.model.cards import BUILT_IN_TYPES, folded
from cardforge.model.deck import CopyRange, Deck, as_range
from cardforge.model.wording import count, listing


def list_rules_in_words(deck: Deck) -> Iterator[str]:
    if not (rules := deck.list_rules):
        return
    types = {folded(name): f"{deck.label(name)} card" for name in (*BUILT_IN_TYPES, *deck.types)}
    total = as_range(rules.total)
    if total and (amount := _amount(total, "card", "cards")):
        yield f"Your deck must hold {amount}."
    if amount := _amount(rules.general, "copy", "copies"):
        yield f"Of any card that you use, take {amount}{', except as below' * bool(rules.particular)}."
    for name, allowed in sorted(rules.particular.items(), key=lambda rule: folded(rule[0]) not in types):
        which = f"any {types[folded(name)]} that you use" if folded(name) in types else name
        yield f"Of {which}, take {_amount(allowed, 'copy', 'copies') or 'as many copies as you like'}."
    if rules.banned:
        banned = [f"any {types[folded(name)]}" if folded(name) in types else name for name in rules.banned]
        excepted = any(folded(name) in types for name in rules.banned) and set(
            map(folded, rules.particular)
        ) - set(types)
        yield f"You may not use {listing(banned, 'or')}{', unless it is named above' * bool(excepted)}."


def _amount(allowed: CopyRange, one: str, many: str) -> str:
    """Nothing, if any number will do."""
    if allowed.max is None:
        return f"at least {count(allowed.min, one, many)}" * bool(allowed.min)
    start = "exactly" if allowed.min == allowed.max else f"{allowed.min} to" if allowed.min else "at most"
    return f"{start} {count(allowed.max, one, many)}"
