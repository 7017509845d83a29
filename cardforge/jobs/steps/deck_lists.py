"""A deck with the copies that a plain deck list gives."""

import re
from pathlib import Path

from cardforge.lint.checks import check_cards
from cardforge.lint.lists import check_list
from cardforge.model import limits
from cardforge.model.cards import BUILT_IN_TYPES, folded
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, Place, has_errors, refusal
from cardforge.model.wording import count
from cardforge.sources import files
from cardforge.sources.read.deck_list import read_list


def listed_deck(deck: Deck, path: Path) -> tuple[Deck, list[Finding]]:
    """The deck as listed, and how the list breaks the deck's counts. It raises if a line cannot be used."""
    listed, unusable, miscounts = _apply(deck, path)
    if has_errors(unusable):
        raise CardforgeError(unusable + miscounts)
    return listed, unusable + miscounts


def lint_list(deck: Deck, path: Path) -> tuple[Deck, list[Finding]]:
    """The deck as listed, and every finding on its cards and on the list."""
    listed, unusable, miscounts = _apply(deck, path)
    own = [finding for finding in check_cards(listed) if finding.code != "no-cards"]
    return listed, own + sorted(unusable + miscounts, key=lambda finding: finding.line or 0)


def _apply(deck: Deck, path: Path) -> tuple[Deck, list[Finding], list[Finding]]:
    file = str(path)
    unusable: list[Finding] = []
    text = files.read_text(path, None, unusable)
    lines = ((Place(file, n), line) for n, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line)
    titles = {deck.name, *BUILT_IN_TYPES, *deck.types, *(card.kind for card in deck.cards if card.kind)}
    found = read_list(lines, [card.name for card in (*deck.cards, *deck.source.faulty)], titles)
    unusable += found.findings
    size = sum(found.copies.values()) + found.strays
    if size > limits.CARDS:
        raise refusal(
            "limit", f"This list passes the limit of {limits.CARDS:,} cards.", "split it", Place(file)
        )
    if not size and not has_errors(unusable):
        remedy = 'write one card on each line, as in "3 Old Iroko"'
        unusable.append(Finding("error", "no-cards", "This list has no cards.", remedy, Place(file)))
    # Of two designs with one name, the list means the first that is in the deck.
    meant = {folded(card.name): card for card in (*reversed(deck.cards), *reversed(deck.designs))}
    cards = []
    for card in deck.cards:
        name = folded(card.name)
        cards.append(card.model_copy(update={"copies": found.copies.get(name, 0) * (meant[name] is card)}))
        if meant[name] is not card and card.copies and name in found.copies:
            message = f"Several designs are named {card.name}, and the list takes only the first."
            place = found.places[name]
            unusable.append(Finding("warning", "duplicate-name", message, "rename one", place, card.name))
    listed = deck.model_copy(update={"cards": tuple(cards), "total": None})
    miscounts = check_list(listed, found.places, file)
    if found.total is not None and found.total != size:
        message = f"The list claims {count(found.total, 'card')}, but holds {size:,}."
        remedy = "mend the counts, or the total"
        miscounts.append(Finding("error", "total-mismatch", message, remedy, found.total_place))
    elif found.total is None and deck.total not in (None, size):
        message = f"The list holds {count(size, 'card')}, and the whole deck has {deck.total:,}."
        remedy = f'if that is meant, add the line "Total: {size}"'
        miscounts.append(Finding("note", "total-mismatch", message, remedy, Place(file)))
    return listed, unusable, miscounts
