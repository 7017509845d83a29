"""That the deck's own icons can be drawn, and that no {name} in a text is a slip for one."""

from collections.abc import Iterator

from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, Place, nearest
from cardforge.model.layouts.values import PLACEHOLDER, name_of
from cardforge.model.look import FIGURES, outcomes
from cardforge.system.icons.library import BRACED, BUILT_IN, IconLibrary, icon_key

#: Searching thousands of names for a near one is slow.
_MOST_SEARCHES = 50


def check_icons(deck: Deck, icons: IconLibrary, *, art: bool) -> list[Finding]:
    """Without `art`, the pictures are left for drawing to check."""
    found = [*icons.findings, *_slips(deck, icons)]
    if art and icons:
        found += filter(None, map(icons.fault, sorted(icons.used_by(deck) | icons.named)))
    return found


def _slips(deck: Deck, icons: IconLibrary) -> Iterator[Finding]:
    known, remedies = [*icons.icons, *BUILT_IN], dict[str, str | None]()
    fields = {"name", "text", "flavor", *map(name_of, deck.fields)}
    for text, place, card in _texts(deck):
        for name in dict.fromkeys(BRACED.findall(PLACEHOLDER.sub("", text))):
            if (key := icon_key(name)) in icons.icons or key in BUILT_IN or (not card and key in FIGURES):
                continue
            if key not in remedies and len(remedies) < _MOST_SEARCHES:
                close = nearest(key, known, 0.65 if len(known) < 100 and len(key) < 5 else 0.75)
                remedies[key] = close and f"did you mean {{{close}}}?"
            remedy = remedies.get(key)
            if not card and name_of(name) in fields:
                remedy = f"for the card's {name}, write {{{{ {name} }}}}"
            if remedy:
                message = (
                    f"There is no icon {{{name}}}, so {f'on {card} ' if card else ''}it prints as typed."
                )
                yield Finding("warning", "unknown-icon", message, remedy, place, card)


def _texts(deck: Deck) -> Iterator[tuple[str, Place | None, str | None]]:
    """Each text that has a brace, with its place and its card."""
    for card in deck.designs:
        held = {"name": card.name, "text": card.text, "flavor": card.flavor, "back": card.back, **card.fields}
        for key, value in held.items():
            if isinstance(value, str) and "{" in value:
                yield value, card.origin.of(key), card.name
        for at, sentence in enumerate(card.abilities):
            if "{" in sentence:
                yield sentence, card.origin.of("abilities", at), card.name
    for layout in deck.layouts.values():
        for at, box in enumerate(layout.boxes):
            yield from ((text, layout.origin.of("boxes", at, "text"), None) for text in outcomes(box.text))
