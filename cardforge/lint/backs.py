"""That a shared back which prints as words was not meant as a layout's name."""

import os
from collections.abc import Iterator
from contextlib import suppress

from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, nearest
from cardforge.model.layouts.components import layout_key
from cardforge.model.look import BUNDLED_LAYOUTS, LAYOUT_FOLDER, is_file_name


def check_backs(deck: Deck) -> Iterator[Finding]:
    backs = [(deck.back, deck.origin.of("back"))]
    backs += [
        (part.back, deck.origin.of("components", name, "back")) for name, part in deck.components.items()
    ]
    for back, place in backs:
        if not back or back in deck.layouts or is_file_name(back) or "{" in back:
            continue
        if back in BUNDLED_LAYOUTS:
            remedy = "a back takes only the deck's own layouts; cardforge template copies one out"
        elif close := nearest(back[:80], _spare_layouts(deck), 0.75):
            remedy = f'did you mean the layout "{close}"?'
        else:
            continue
        yield Finding("warning", "back-as-words", f'The back prints the words "{back}".', remedy, place)


def _spare_layouts(deck: Deck) -> list[str]:
    """Those that no face has. The words "Ships" may well be meant, behind the layout ship."""
    names, folder = list(deck.layouts), deck.source.folder / LAYOUT_FOLDER
    with suppress(OSError):
        names += [name.partition(".")[0] for name in os.listdir(folder)] if deck.source.holds(folder) else []
    chosen = (deck.layout, *(it.layout for it in deck.components.values()), *(it.layout for it in deck.cards))
    used = {layout_key(name) for name in set(chosen) if name}
    return [name for name in names if layout_key(name) not in used]
