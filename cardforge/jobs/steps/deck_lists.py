"""The cards of several decks as one pool, and the deck that a plain deck list draws from it."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardforge.lint.across import Held, differences
from cardforge.lint.checks import check_cards
from cardforge.lint.lists import Line, check_list
from cardforge.model import limits
from cardforge.model.cards import BUILT_IN_TYPES, Card, folded
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, Place, has_errors, refusal, stop_on_errors
from cardforge.model.look import Component
from cardforge.model.wording import count, listing, renaming
from cardforge.sources import files
from cardforge.sources.read.deck_list import DeckList, read_list
from cardforge.sources.read.reader import name_of_file, slug_of
from cardforge.sources.read.renames import new_name


def pool_of(decks: Sequence[Deck]) -> Deck:
    """The first deck, with its games and rules, and the cards that it lacks. One deck gives itself."""
    pool = tuple(
        {os.path.realpath(deck.source.path) + repr(deck.source.reading): deck for deck in decks}.values()
    )
    if len(pool) == 1:
        return decks[0]
    update: dict[str, Any] = {key: _merged(pool, key) for key in ("fields", "labels", "glossary", "values")}
    update["types"] = tuple(dict.fromkeys(name for deck in pool for name in deck.types))
    update["cards"] = (*pool[0].cards, *_lacking(pool))
    update["components"] = _components(pool)
    update["source"] = replace(
        pool[0].source,
        files=tuple(dict.fromkeys(file for deck in pool for file in deck.source.files)),
        findings=tuple(dict.fromkeys(found for deck in pool for found in deck.source.findings)),
        faulty=tuple(card for deck in pool for card in deck.source.faulty),
        whole=all(deck.source.whole for deck in pool),
        pool=pool,
    )
    return pool[0].model_copy(update=update)


def legal_list(pool: Deck, path: Path) -> tuple[Deck, list[Finding]]:
    """The deck as listed, and any warnings and notes. It raises if the list breaks a rule."""
    listed, findings = listed_deck(pool, path)
    return listed, stop_on_errors(findings)


def listed_deck(pool: Deck, path: Path) -> tuple[Deck, list[Finding]]:
    """The deck as listed, and the rules that the list breaks. It raises if a line cannot be used."""
    listed, unusable, breaches = _apply(pool, path)
    findings = _by_line(unusable + breaches)
    if has_errors(unusable):
        raise CardforgeError(findings)
    return listed, findings


def lint_list(pool: Deck, path: Path) -> tuple[Deck, list[Finding]]:
    """The deck as listed, and every finding on its cards and on the list."""
    listed, unusable, breaches = _apply(pool, path)
    own = [finding for finding in check_cards(listed) if finding.code != "no-cards"]
    return listed, own + _by_line(unusable + breaches)


def _by_line(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.line or 0)


def _merged(pool: Sequence[Deck], key: str) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for deck in pool:
        merged |= {name: value for name, value in getattr(deck, key).items() if name not in merged}
    return merged


def _lacking(pool: Sequence[Deck]) -> Iterator[Card]:
    seen = {folded(card.name) for card in pool[0].cards}
    for deck in pool[1:]:
        yield from (card for card in deck.cards if folded(card.name) not in seen)
        seen.update(folded(card.name) for card in deck.cards)


def _components(pool: Sequence[Deck]) -> dict[str, Component]:
    """One that holds all the rest of a deck is that deck's ordinary cards, so only the first's counts."""
    own = pool[0].components
    added = {name: it for name, it in _merged(pool, "components").items() if it.where and name not in own}
    return {name: it for name, it in own.items() if it.where} | added | own


def _apply(pool: Deck, path: Path) -> tuple[Deck, list[Finding], list[Finding]]:
    decks, file = pool.source.pool or (pool,), str(path)
    named = _by_name(decks)
    unusable: list[Finding] = []
    text = files.read_text(path, None, unusable)
    numbered = [(Place(file, n), line) for n, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line]
    titles = {*BUILT_IN_TYPES, *pool.types, *(card.kind for card in pool.cards if card.kind)}
    names = [card.name for card in (*pool.cards, *pool.source.faulty)]
    found = read_list(numbered, names, titles | {deck.name for deck in decks}, named, titled=True)
    unusable += (_with_new_name(finding, decks) for finding in found.findings)
    size = sum(found.copies.values()) + found.strays
    if size > limits.CARDS:
        raise refusal(
            "limit", f"This list passes the limit of {limits.CARDS:,} cards.", "split it", Place(file)
        )
    if not size and not has_errors(unusable):
        remedy = 'write one card on each line, as in "3 Old Iroko"'
        unusable.append(Finding("error", "no-cards", "This list has no cards.", remedy, Place(file)))
    lines = []
    taken: dict[str, Held] = {}
    for key, copies in found.copies.items():
        if key in named:
            meant = named[key][0]
            earlier = taken.setdefault(folded(meant[1].name), meant) if copies else meant
            home, card = meant if differences(meant, earlier) else earlier
            lines.append(Line(card, home, copies, found.places[key]))
            unusable += _namesakes(named[key], decks, found.places[key]) if copies else ()
    breaches = check_list(pool, lines, size, found.total_place, file)
    if found.total is not None and found.total != size:
        message = f"The list claims {count(found.total, 'card')}, but holds {size:,}."
        remedy = "mend the counts, or the total"
        breaches.append(Finding("error", "total-mismatch", message, remedy, found.total_place))
    return _as_deck(pool, lines, found, path), unusable, breaches


def _with_new_name(finding: Finding, decks: Sequence[Deck]) -> Finding:
    """A list that was written before a card was renamed still has the old name."""
    if finding.code != "unknown-card" or not finding.card:
        return finding
    known = (new_name(finding.card, [card.name for card in deck.cards]) for deck in decks)
    names = list(dict.fromkeys(filter(None, known)))
    return replace(finding, help=renaming(finding.card, names) or finding.help)


def _tags(deck: Deck, decks: Sequence[Deck]) -> list[str]:
    """What a list may call a deck, in brackets after a card's name."""
    others = {folded(tag) for each in decks if each is not deck for tag in (each.source.slug, each.name)}
    place = next(place for place, each in enumerate(decks, 1) if each is deck)
    return [*(tag for tag in (deck.source.slug, deck.name) if folded(tag) not in others), f"deck {place}"]


def _by_name(decks: Sequence[Deck]) -> dict[str, list[Held]]:
    """The designs that each way of naming a card may mean. One with no copies is meant only if alone."""
    named: dict[str, list[Held]] = {}
    for deck in decks:
        tags = _tags(deck, decks)
        for card in deck.cards:
            tagged = (f"{card.name} {ends[0]}{tag}{ends[1]}" for tag in tags for ends in ("()", "[]"))
            for name in {*map(folded, (card.name, *tagged))}:
                named.setdefault(name, []).append((deck, card))
    return {name: [each for each in held if each[1].copies] or held for name, held in named.items()}


def _namesakes(held: list[Held], decks: Sequence[Deck], place: Place) -> Iterator[Finding]:
    (home, card), rest = held[0], held[1:]
    if any(deck is home and other.copies for deck, other in rest):
        message = f"Several designs are named {card.name}, and the list takes only the first."
        yield Finding("warning", "duplicate-name", message, "rename one", place, card.name)
    firsts = list({id(deck): (deck, other) for deck, other in reversed(held)}.values())[::-1]
    keys = {
        key: None for at, one in enumerate(firsts) for other in firsts[:at] for key in differences(one, other)
    }
    if keys:
        holders = [deck for deck in decks if any(deck is each for each, _ in firsts)]
        message = (
            f"{listing(deck.name for deck in holders)} each have a card named {card.name}, "
            f"and they differ in {listing(map(home.label, keys))}."
        )
        ways = listing((f'"{card.name} ({_tags(deck, decks)[0]})"' for deck in holders), "or")
        yield Finding("error", "ambiguous-card", message, f"say which: {ways}", place, card.name)


def _as_deck(pool: Deck, lines: list[Line], found: DeckList, path: Path) -> Deck:
    """The first deck's other cards stay, with no copies, since its rules may name them."""
    decks = pool.source.pool or (pool,)
    copies = dict.fromkeys((id(line.card) for line in lines), 0)
    for line in lines:
        copies[id(line.card)] += line.copies
    taken = {folded(line.card.name) for line in lines if line.copies and line.home is not decks[0]}
    cards = [
        card.model_copy(update={"copies": copies.get(id(card), 0)})
        for deck in decks
        for card in deck.cards
        if copies.get(id(card)) or (deck is decks[0] and folded(card.name) not in taken)
    ]
    slug = slug_of(path)
    # Its sheets must not take the place of those of a deck.
    slug += "-list" * any(slug.casefold() == deck.source.slug.casefold() for deck in decks)
    source = replace(pool.source, slug=slug, files=(*pool.source.files, path), pool=decks, deck_list=path)
    boxed: dict[str, Any] = {"total": None, "required_copies": {}}
    name = found.title or name_of_file(path)
    return pool.model_copy(update={"name": name, "cards": tuple(cards), "source": source, **boxed})
