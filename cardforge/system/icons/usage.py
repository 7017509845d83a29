"""Where a deck's words may name an icon, and so which icons it uses and must credit."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardforge.model.deck import Deck
from cardforge.model.findings import Place
from cardforge.model.look import TEMPLATE_FOLDER, outcomes
from cardforge.system.icons.library import BRACED, IconLibrary, icon_key
from cardforge.system.pictures import ArtError, require_readable

_CODE = re.compile(r"`[^`]*`")
_CALL = re.compile(r"""\bicon\(\s*["']([^"']+)""")


def braced_texts(deck: Deck) -> Iterator[tuple[str, Place | None, str | None]]:
    """Each text that has a brace, with its place and its card."""
    for card in deck.designs:
        held = {"name": card.name, "kind": card.kind, "text": card.text, "flavor": card.flavor}
        for key, value in (*held.items(), ("back", card.back), *card.fields.items()):
            if isinstance(value, str) and "{" in value:
                yield value, card.origin.of(key), card.name
        for at, sentence in enumerate(card.abilities):
            if "{" in sentence:
                yield sentence, card.origin.of("abilities", at), card.name
    yield from ((text, place, None) for text, place in _shared_texts(deck) if text and "{" in text)


def _shared_texts(deck: Deck) -> Iterator[tuple[str | None, Place | None]]:
    at = deck.origin.of
    yield from (
        (getattr(deck, key), at(key)) for key in ("name", "description", "credits", "copyright", "back")
    )
    yield from ((words, at("labels", key)) for key, words in deck.labels.items())
    yield from ((part.back, at("components", name, "back")) for name, part in deck.components.items())
    for values, origin in (
        (deck.values, deck.origin),
        *((it.values, it.origin) for it in deck.layouts.values()),
    ):
        for name, setting in values.items():
            yield from ((text, origin.of("values", name)) for text in outcomes(setting))
    for layout in deck.layouts.values():
        for index, box in enumerate(layout.boxes):
            yield from ((text, layout.origin.of("boxes", index, "text")) for text in outcomes(box.text))
    for path in (deck.source.folder / name for name in deck.markdown_files()):
        for number, line in enumerate(_read(deck, path).splitlines(), 1):
            yield _CODE.sub("", line), Place(str(path), number)


def used_icons(deck: Deck, library: IconLibrary) -> set[str]:
    """Those that its words and templates name, and any that a column could name for a box."""
    texts = [text for text, _, _ in braced_texts(deck)]
    if deck.source.holds(templates := deck.source.folder / TEMPLATE_FOLDER):
        texts += [_read(deck, path) for path in templates.glob("**/*.html")]
    boxed = [text for layout in deck.layouts.values() for box in layout.boxes for text in outcomes(box.icon)]
    names = {name for text in texts for name in (*BRACED.findall(text), *_CALL.findall(text))}
    names.update(text.strip("{}") for text in boxed)
    if any("{{" in text for text in boxed) or any("{{{" in text for text in texts):
        settings = [
            *deck.values.values(),
            *(it for each in deck.layouts.values() for it in each.values.values()),
        ]
        cells = [
            it for card in deck.designs for it in (card.name, card.type, card.kind, *card.fields.values())
        ]
        cells += [text for setting in settings for text in outcomes(setting)]
        names.update(part for cell in cells if cell is not None for part in library.listed_in(str(cell)))
    return {key for name in names if (key := icon_key(name)) in library.icons}


def _read(deck: Deck, path: Path) -> str:
    """Other checks report a file that cannot be read."""
    with suppress(ArtError):
        require_readable(deck.source, path)
        return path.read_text("utf-8", errors="replace")
    return ""
