"""A saved deck page as a deck of its own, with all that the page held and nothing that lint would refuse."""

import re
from dataclasses import dataclass
from typing import Any

from cardforge.lint.counts import check_total
from cardforge.lint.games import check_games
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.wording import listing
from cardforge.sources.read.deck_page import UNTYPED

CHAPTER = "rules.md"


@dataclass(frozen=True)
class ImportedPage:
    deck: Deck
    #: The Markdown of its rules, or nothing.
    chapter: str
    #: Keys that do not hold yet, to be written as comments.
    waiting: dict[str, Any]
    findings: list[Finding]


def as_imported(deck: Deck) -> ImportedPage:
    """A deck that is not from a page stays as it is."""
    if not (page := deck.source.page):
        return ImportedPage(deck, "", {}, [])
    findings, waiting = [], dict[str, Any]()
    if page.undefined:
        blanks = (Card(name=name, type=UNTYPED, copies=copies) for name, copies in page.undefined.items())
        types = tuple(dict.fromkeys((*deck.types, UNTYPED)))
        deck = deck.model_copy(update={"cards": (*deck.cards, *blanks), "types": types})
        message = f"Only the name and the copies were written for {listing(page.undefined)}."
        remedy = "give each its type and its values in deck.yaml"
        findings.append(Finding("warning", "name-only", message, remedy, deck.origin.of("cards")))
    for fault in check_total(deck):
        waiting["total"] = deck.total
        findings.append(_put_aside(fault, "The total"))
    for game, options in deck.games.items():
        faults = check_games(deck.model_copy(update={"games": {game: options}}))
        if error := next((fault for fault in faults if fault.severity == "error"), None):
            waiting.setdefault("games", {})[game] = options
            findings.append(_put_aside(error, f"The game {game}"))
    games = {game: options for game, options in deck.games.items() if game not in waiting.get("games", ())}
    kept = {"games": games, "total": None if "total" in waiting else deck.total}
    book = {"rulebook": (CHAPTER, *games, "cards")} if page.rules else {}
    chapter = "\n\n".join(["# Rules", *map(_as_text, page.rules)]) + "\n" if page.rules else ""
    return ImportedPage(deck.model_copy(update=kept | book), chapter, waiting, findings)


def _put_aside(fault: Finding, what: str) -> Finding:
    remedy = f"{what} is kept as a comment in deck.yaml: put it back once this is mended"
    return Finding(
        "warning", fault.code, fault.message, remedy[0].lower() + remedy[1:], fault.place, fault.card
    )


def _as_text(paragraph: str) -> str:
    """Nothing in it is taken for Markdown, HTML or Jinja."""
    return re.sub(r"[\\`*_{}\[\]<>#|~&%]|^[-+=]", r"\\\g<0>", paragraph)
