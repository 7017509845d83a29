"""That the rulebook's chapters are ones that can be written."""

from collections.abc import Iterator

from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.wording import suggestion


def check_chapters(deck: Deck) -> Iterator[Finding]:
    known = [*deck.games, "cards"]
    for index, entry in enumerate(deck.rulebook or ()):
        if entry not in known and not entry.lower().endswith(".md"):
            remedy = suggestion(entry[:80], [*known, "the name of a .md file"])
            message = f'The rulebook has no chapter "{entry}".'
            yield Finding("error", "unknown-chapter", message, remedy, deck.origin.of("rulebook", index))
