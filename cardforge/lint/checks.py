"""Every check on a deck, and the parts of that which printing needs."""

from collections.abc import Sequence

from cardforge.lint.art import check_art, check_named_files
from cardforge.lint.backs import check_backs
from cardforge.lint.cards import check_dice, check_names, check_presence
from cardforge.lint.chapters import check_chapters
from cardforge.lint.counts import check_required, check_total
from cardforge.lint.icons import check_icons
from cardforge.lint.layouts import check_layouts
from cardforge.lint.lists import check_list_rules
from cardforge.lint.series import check_series
from cardforge.lint.unseen import check_unseen
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.layouts.pools import face_decks
from cardforge.system.icons.library import IconLibrary


def lint_deck(deck: Deck, others: Sequence[Deck] = ()) -> list[Finding]:
    """Every problem in one run, in the order of the deck's files and lines.

    `others` are the decks given with it, whose cards its list_rules may name.
    """
    from cardforge.lint.games import check_games

    found = [*check_cards(deck), *check_counts(deck), *check_dice(deck), *check_series(deck)]
    found += [
        *check_named_files(deck),
        *check_chapters(deck),
        *check_list_rules(deck, (*others, *deck.source.pool)),
    ]
    files = (*deck.source.files, *deck.source.layouts, *(file.path for file in deck.source.rules.values()))
    order = {str(file): index for index, file in enumerate(files)}
    return sorted(found + check_games(deck), key=lambda f: (order.get(f.file or "", 0), f.line or 0))


def check_cards(deck: Deck, *, art: bool = True) -> list[Finding]:
    """What reading found, and what else would spoil a print."""
    found = [*deck.source.findings, *check_presence(deck), *check_names(deck)]
    for look, _ in face_decks(deck):
        icons = IconLibrary(look)
        found += [*check_layouts(look, icons, art=art), *check_icons(look, icons, art=art)]
        found += [*check_backs(look), *check_unseen(look), *(check_art(look) if art else ())]
    return list(dict.fromkeys(found)) if deck.source.pool else found


def check_counts(deck: Deck) -> list[Finding]:
    """The claimed total and the required copies."""
    return [*check_total(deck), *check_required(deck)]
