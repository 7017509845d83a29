"""A deck list against the rules for lists, and those rules themselves."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from cardforge.lint.cards import renamed_remedy, written_cards
from cardforge.lint.counts import allows, check_range, in_words
from cardforge.model.cards import BUILT_IN_TYPES, Card, folded
from cardforge.model.deck import CopyRange, Deck, ListRules, as_range
from cardforge.model.findings import Finding, Place, nearest
from cardforge.model.layouts.components import piece_of
from cardforge.model.wording import count


class Line(NamedTuple):
    card: Card
    #: The deck that the card is taken from.
    home: Deck
    copies: int
    place: Place


def check_list(pool: Deck, lines: Sequence[Line], size: int, claim: Place | None, file: str) -> list[Finding]:
    """`size` also counts the names that are no card's. `claim` is where the list gives its own total."""
    by_name: dict[str, Line] = {}
    for line in lines:
        earlier = by_name.get(name := folded(line.card.name))
        by_name[name] = line._replace(copies=line.copies + earlier.copies) if earlier else line
    for card in pool.cards:
        by_name.setdefault(folded(card.name), Line(card, pool, 0, Place(file)))
    findings = list(_resized(pool, lines))
    if rules := pool.list_rules:
        findings += check_list_rules(pool)
        findings += _against_rules(pool, rules, list(by_name.values()))
        return findings + list(_against_total(rules, lines, size, claim or Place(file)))
    findings += _against_required(pool, list(by_name.values()))
    if other := next((deck for deck in pool.source.pool if deck.list_rules), None):
        message = f"The list_rules of {other.name} were not used: a list obeys those of the first deck."
        place = other.origin.of("list_rules")
        findings.append(Finding("warning", "list-rules-unused", message, "name that deck first", place))
    if not claim and pool.total not in (None, size):
        message = f"The list holds {count(size, 'card')}, and the whole deck has {pool.total:,}."
        remedy = f'if that is meant, add the line "Total: {size}"'
        findings.append(Finding("note", "total-mismatch", message, remedy, Place(file)))
    return findings


def _against_required(pool: Deck, lines: list[Line]) -> Iterator[Finding]:
    """A card that the list leaves out is wrong only if required by name. As many as a deck has will do."""
    boxed = {(folded(card.name), card.copies) for deck in pool.source.pool for card in deck.designs}
    for card, home, copies, place in lines:
        required = pool.copy_range(card) or home.copy_range(card)
        if not required or allows(required, copies) or (folded(card.name), copies) in boxed:
            continue
        if copies or card.name in pool.required_copies:
            whose = (pool if pool.copy_range(card) else home).name if pool.source.pool else "this deck"
            message = f"The list has {_copies(copies)} of {card.name}; {whose} needs {in_words(required)}."
            remedy = "change its count, or say what a list may hold under list_rules in the deck file"
            yield Finding("error", "copies-mismatch", message, remedy, place, card.name)


def _against_rules(pool: Deck, rules: ListRules, lines: list[Line]) -> Iterator[Finding]:
    """The narrowest rule decides, so a card that has copies by name is free of its type's ban."""
    banned = set(map(folded, rules.banned))
    ranges = {folded(key): allowed for key, allowed in rules.particular.items()}
    general = rules.general
    for card, _, copies, place in lines:
        name, kind = folded(card.name), folded(card.type or "")
        of_type = f"{pool.label(card.type or '')} card"
        if copies and (name in banned or (kind in banned and name not in ranges)):
            message = (
                f"{card.name} is banned."
                if name in banned
                else f"{card.name} is banned, as is any {of_type}."
            )
            yield Finding("error", "banned-card", message, "take it out of the list", place, card.name)
            continue
        allowed = ranges.get(name) or ranges.get(kind) or general
        if allows(allowed, copies) or not (copies or name in ranges) or check_range(allowed, None):
            continue
        which = "it" if name in ranges else f"each {of_type}" if kind in ranges else "each card"
        many = copies > allowed.min
        limit = f"may have at most {allowed.max}" if many else f"needs at least {allowed.min}"
        message = f"The list has {_copies(copies)} of {card.name}; a list {limit} of {which}."
        remedy = f"take out {copies - (allowed.max or 0)}" if many else f"add {allowed.min - copies}"
        yield Finding("error", "copies-mismatch", message, remedy, place, card.name)


def _against_total(rules: ListRules, lines: Sequence[Line], size: int, claim: Place) -> Iterator[Finding]:
    """Without a total of its own, a list is wrong at the line that takes it over, or else at its end."""
    total = as_range(rules.total)
    if not total or not size or allows(total, size) or check_range(total, None):
        return
    most = size if size < total.min else total.max or 0
    so_far = zip(lines, accumulate(line.copies for line in lines), strict=True)
    over = next((line.place for line, held in so_far if held > most), lines[-1].place if lines else claim)
    remedy = (
        f"add {count(total.min - size, 'card')}"
        if size < total.min
        else f"take out {count(size - most, 'card')}"
    )
    message = f"The list holds {count(size, 'card')}; a list must hold {in_words(total)}."
    yield Finding("error", "total-mismatch", message, remedy, claim if claim.line else over)


def _resized(pool: Deck, lines: Sequence[Line]) -> Iterator[Finding]:
    said = set()
    for card, home, copies, place in lines if pool.source.pool else ():
        own, cut = piece_of(home, card), piece_of(pool, card)
        if copies and (own.size, own.shape) != (cut.size, cut.shape) and (id(home), own) not in said:
            said.add((id(home), own))
            was, now = (f"{it.size}" + f" ({it.shape})" * (own.shape != cut.shape) for it in (own, cut))
            message = (
                f"{card.name} is {was} in {home.name}. Cards of that size would stand out, "
                f"so in this list they are drawn at {now}."
            )
            remedy = "look over the printed cards; to keep their size, name their deck first"
            yield Finding("warning", "card-resized", message, remedy, place, card.name)


def check_list_rules(deck: Deck, others: Sequence[Deck] = ()) -> Iterator[Finding]:
    """They may name the cards of `others`, which is why an unknown name is only a warning."""
    if not (rules := deck.list_rules):
        return
    yield from check_range(rules.total, deck.origin.of("list_rules", "total"))
    yield from check_range(rules.general, deck.origin.of("list_rules", "copies", "min"))
    named = [(name, deck.origin.of("list_rules", "banned", at)) for at, name in enumerate(rules.banned)]
    for key, allowed in rules.copies.items():
        place = deck.origin.of("list_rules", "copies", key)
        if key not in CopyRange.model_fields:
            named.append((key, place))
            yield from check_range(allowed, place)
        elif not isinstance(allowed, int):
            yield Finding("error", "bad-value", f"{key} is not a number.", f"write it like {key}: 3", place)
    decks = (deck, *others)
    known = [*BUILT_IN_TYPES, *(name for it in decks for name in it.types)]
    known += [card.name for it in decks for card in written_cards(it)]
    spelt = set(map(folded, known))
    unknown = [each for each in named if folded(each[0]) not in spelt]
    if not all(it.source.whole for it in decks):
        unknown = [each for each in unknown if folded(each[0]) in deck.source.renamed]
    for index, (name, place) in enumerate(unknown):
        close = nearest(name, [*known, *CopyRange.model_fields]) if index < 50 else None
        remedy = f'did you mean "{close}"?' if close else "remove it, or lint with the deck that has the card"
        message = f'list_rules names "{name}", which is neither a type nor a card, so that rule does nothing.'
        yield Finding("warning", "unknown-card", message, renamed_remedy(deck, name) or remedy, place, name)


def _copies(number: int) -> str:
    return count(number, "copy", "copies")
