"""That the deck's own icons can be drawn, and that no {name} in a text is a slip for one."""

import re
from collections.abc import Iterator

from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, nearest
from cardforge.model.layouts.values import PLACEHOLDER, name_of
from cardforge.model.look import FIGURES
from cardforge.system.icons.library import BRACED, BUILT_IN, IconLibrary, icon_key
from cardforge.system.icons.usage import braced_texts, used_icons

#: Searching thousands of names for a near one is slow.
_MOST_COMPARISONS = 300_000
#: Dice, Jinja, a heading's name, and a single sign such as {X}, which is near to any short name.
_NO_SLIP = re.compile(r"\d*d\d[\dd+-]*|[#%].*|.")


def check_icons(deck: Deck, icons: IconLibrary, *, art: bool) -> list[Finding]:
    """Without `art`, the pictures are left for drawing to check."""
    found = [*icons.findings, *_slips(deck, icons)]
    if art and icons:
        found += filter(None, map(icons.fault, sorted(used_icons(deck, icons) | icons.named)))
    return found


def _slips(deck: Deck, icons: IconLibrary) -> Iterator[Finding]:
    known, remedies = [*icons.icons, *BUILT_IN], dict[str, str | None]()
    fields = {"name", "text", "flavor", *map(name_of, deck.fields)}
    for text, place, card in braced_texts(deck):
        # In a layout, braces that do not pair have an error of their own.
        rest = PLACEHOLDER.sub("", text)
        for name in dict.fromkeys(BRACED.findall(rest) if card or not re.search(r"\{\{|\}\}", rest) else ()):
            if (key := icon_key(name)) in icons.icons or key in BUILT_IN or (not card and key in FIGURES):
                continue
            if _NO_SLIP.fullmatch(key):
                continue
            if key not in remedies and len(remedies) * len(known) < _MOST_COMPARISONS:
                close = nearest(key, known, 0.65 if len(known) < 100 and len(key) < 5 else 0.75)
                remedies[key] = close and f"did you mean {{{close}}}?"
            remedy = remedies.get(key)
            if not card and name_of(name) in fields and not (place and place.file.lower().endswith(".md")):
                remedy = f"for the card's {name.strip()}, write {{{{ {name.strip()} }}}}"
            if remedy:
                message = (
                    f"There is no icon {{{name}}}, so {f'on {card} ' if card else ''}it prints as typed."
                )
                yield Finding("warning", "unknown-icon", message, remedy, place, card)
