"""Every check on a deck, and the parts of that which printing needs."""

from collections.abc import Sequence

from cardforge.lint.across import related, with_new_names
from cardforge.lint.art import check_art, check_named_files
from cardforge.lint.backs import check_backs
from cardforge.lint.cards import check_dice, check_locks, check_names, check_presence
from cardforge.lint.chapters import check_chapters
from cardforge.lint.counts import check_required, check_total
from cardforge.lint.icons import check_icons
from cardforge.lint.layouts import check_layouts
from cardforge.lint.lists import check_list_rules
from cardforge.lint.series import check_series
from cardforge.lint.unseen import check_unseen
from cardforge.model.cards import folded
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.layouts.pools import face_decks
from cardforge.system.icons.library import IconLibrary


def lint_deck(deck: Deck, others: Sequence[Deck] = ()) -> list[Finding]:
    """Every problem in one run, in the order of the deck's files and lines.

    `others` are the decks given with it. They may hold a card that it names, or know a renamed one.
    """
    from cardforge.lint.games import check_games

    line = [other for other in others if other is not deck and related(deck, other)]
    deck = with_new_names(deck, line)
    found = [*check_cards(deck), *check_counts(deck), *check_dice(deck), *check_series(deck, line)]
    found += [*check_named_files(deck), *check_chapters(deck), *check_locks(deck)]
    found += check_list_rules(deck, (*others, *deck.source.pool))
    found += _not_from_renaming(deck, check_games(deck))
    files = (*deck.source.files, *deck.source.layouts, *(file.path for file in deck.source.rules.values()))
    order = {str(file): index for index, file in enumerate(files)}
    return sorted(found, key=lambda f: (order.get(f.file or "", 0), f.line or 0))


def _not_from_renaming(deck: Deck, findings: list[Finding]) -> list[Finding]:
    """A card that cannot be found may lack what the deck sets on it, or leave the deck short of cards."""
    lost = (each.card or "" for each in deck.source.findings if each.code == "unknown-card")
    unset = {new for name in lost for new in deck.source.renamed.get(folded(name), ())}
    short = [deck.origin.of("games", name) for name in deck.games if unset and not deck.source.whole]
    own = ("unknown-game", "unknown-option", "bad-option")
    return [it for it in findings if it.card not in unset and (it.place not in short or it.code in own)]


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
