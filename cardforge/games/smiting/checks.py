"""Whether a deck can play Smiting."""

from cardforge.games.built_in import accepted, stranded
from cardforge.games.smiting.options import SmitingOptions
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.wording import count


def fighters(deck: Deck) -> list[Card]:
    return [card for card in deck.designs if card.health]


def sitting_out(deck: Deck) -> set[str]:
    """A card that is attached to another needs no Health."""
    attached = {card.name for card, _, reading in accepted("smiting", deck) if reading.attaches}
    return {card.name for card in deck.designs if not card.health} - attached


def check(deck: Deck, options: SmitingOptions) -> list[Finding]:
    place, cards = deck.origin.of("games", "smiting"), fighters(deck)
    if not cards:
        message = "This deck cannot play Smiting: none of its cards has Health, so its grid would be empty."
        return [Finding("error", "unplayable", message, "give cards dice, such as health: 2D6", place)]
    out = sitting_out(deck)
    able = stranded("smiting", deck, out)
    findings = [
        Finding(
            "warning",
            "sits-out",
            f"{card.name} has an Attack or a Smiting ability but no Health, so it never reaches the grid.",
            "give it Health, such as health: 1D8",
            card.origin.place,
            card.name,
        )
        for card in deck.designs
        if card.name in able or (card.attack and card.name in out)
    ]
    if not any(card.attack for card in cards):
        message = "No card with Health has an Attack, so this deck can never remove a card in Smiting."
        findings.append(Finding("warning", "no-attack", message, "give some one, such as attack: 1D6", place))
    laid, room = sum(card.copies for card in cards), options.columns * options.rows
    if laid < room:
        message = f"This deck has {count(laid, 'card')} with Health, which leaves its grid of {room} short."
        remedy = "add cards, or set the rule options columns and rows to fit"
        findings.append(Finding("note", "short-grid", message, remedy, place))
    return findings
