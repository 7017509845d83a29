"""That the rulebook's chapters and the player aid's cards are ones that can be written."""

from collections.abc import Iterator

from cardforge.model.book import CARD_LIST, GLOSSARY
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.look import is_markdown
from cardforge.model.wording import suggestion


def check_chapters(deck: Deck) -> Iterator[Finding]:
    for key, lacking, known in (
        ("rulebook", "The rulebook has no chapter", [*deck.games, GLOSSARY, CARD_LIST]),
        ("aid", "The player aid has no card for", [*deck.games, GLOSSARY]),
    ):
        for index, entry in enumerate(getattr(deck, key) or ()):
            if entry not in known and not is_markdown(entry):
                remedy = suggestion(entry[:80], [*known, "the name of a .md file"])
                message = f'{lacking} "{entry}".'
                yield Finding("error", "unknown-chapter", message, remedy, deck.origin.of(key, index))
