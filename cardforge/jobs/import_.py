"""import: any deck, spreadsheet or saved page, written out as a tidy deck folder."""

from pathlib import Path
from textwrap import indent

from cardforge.jobs.steps.page_import import CHAPTER, as_imported
from cardforge.model.deck import Deck
from cardforge.model.findings import stop_on_errors
from cardforge.sources.files import DECK_FILE
from cardforge.sources.write.deck_files import DeckFiles, refuse_overwriting_deck, refuse_overwriting_files
from cardforge.sources.write.formats import SCHEMA_FILE, SCHEMA_LINE, block_yaml
from cardforge.sources.write.schema import schema_text
from cardforge.system import atomic


def import_deck(deck: Deck, folder: Path) -> Path:
    """It refuses a deck that was not read whole, since the folder would then lack cards."""
    stop_on_errors(deck.source.findings)
    refuse_overwriting_deck(folder)
    deck_files = DeckFiles(deck)
    deck_files.refuse_overwriting(folder, deck_files.assets + deck_files.rules)
    page = as_imported(deck)
    waiting = indent(block_yaml(page.waiting), "# ") if page.waiting else ""
    with atomic.filling(folder) as staged:
        deck_files.copy(deck_files.assets + deck_files.rules, staged)
        (staged / DECK_FILE).write_text(SCHEMA_LINE + waiting + deck_files.one_file(page.deck), "utf-8")
        (staged / SCHEMA_FILE).write_text(schema_text(), "utf-8")
        if page.chapter:
            (staged / CHAPTER).write_text(page.chapter, "utf-8")
            refuse_overwriting_files(folder, {Path(CHAPTER): staged / CHAPTER})
    return folder / DECK_FILE
