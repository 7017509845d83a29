"""The preview's page. The browser fetches it again after each save, and swaps what differs."""

from collections import defaultdict
from functools import cache

import jinja2
from jinja2.sandbox import SandboxedEnvironment

from cardforge.jobs.preview.live_deck import LiveDeck
from cardforge.jobs.show import type_counts
from cardforge.model.cards import Card
from cardforge.model.findings import Severity
from cardforge.model.wording import count
from cardforge.sources.write.formats import card_data
from cardforge.system import bundled

FOLDER = bundled.TEMPLATES / "preview"

_MOST_FINDINGS = 200


def page(live: LiveDeck) -> str:
    showing = live.showing
    deck, pictures = showing.deck, showing.pictures
    worst: dict[str | None, Severity | None] = defaultdict(lambda: None)
    for finding in reversed(showing.findings):
        worst[finding.card] = None if finding.severity == "note" else finding.severity
    faces = zip(deck.designs, pictures.faces, strict=True) if deck and pictures else ()
    return _template().render(
        showing=showing,
        name=deck.name if deck else live.path.name,
        cards=[(card, picture, _words(card), worst[card.name]) for card, picture in faces],
        types=type_counts(deck) if deck else {},
        findings=showing.findings[:_MOST_FINDINGS],
        count=count,
    )


def _words(card: Card) -> str:
    """What the search looks through."""
    data = card_data(card, defaults=False)
    held = (
        value for key, value in data.items() if key not in ("copies", "art", "sample") and value is not None
    )
    return " ".join(" ".join(map(str, value)) if isinstance(value, list) else str(value) for value in held)


@cache
def _template() -> jinja2.Template:
    return SandboxedEnvironment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    ).from_string((FOLDER / "page.html").read_text("utf-8"))
