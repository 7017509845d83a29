"""A deck list against the deck's own rules."""

from collections.abc import Mapping

from cardforge.lint.counts import allows, in_words
from cardforge.model.cards import folded
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, Place
from cardforge.model.wording import count


def check_list(listed: Deck, places: Mapping[str, Place], file: str) -> list[Finding]:
    """`listed` has the list's copies. A card that the list leaves out is wrong only if required by name."""
    findings = []
    for card in listed.cards:
        required = listed.copy_range(card)
        if (
            required
            and not allows(required, card.copies)
            and (card.copies or card.name in listed.required_copies)
        ):
            has = count(card.copies, "copy", "copies")
            message = f"The list has {has} of {card.name}; this deck needs {in_words(required)}."
            place = places.get(folded(card.name), Place(file))
            findings.append(
                Finding("error", "copies-mismatch", message, "change its count", place, card.name)
            )
    return findings
