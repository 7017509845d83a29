"""The preview's page. The browser fetches it again after each save, and swaps what differs."""

from functools import cache

import jinja2

from cardforge.jobs.preview.live_deck import LiveDeck
from cardforge.jobs.preview.measures import measures_of
from cardforge.jobs.show import type_counts
from cardforge.model.wording import abridged, count
from cardforge.system import bundled

FOLDER = bundled.TEMPLATES / "preview"

_MOST_FINDINGS = 200
_MOST_NAMED = 12


def page(live: LiveDeck) -> str:
    showing = live.showing
    deck = showing.deck
    worst = {
        (each.card, f"the back of {each.card}" in each.message): each.severity
        for each in reversed(showing.findings)
        if each.severity != "note"
    }
    measures, measured = measures_of(each.figure.side for each in showing.shown)
    absent = [card.name for card in deck.cards if not card.copies] if deck else []
    return _template().render(
        showing=showing,
        name=deck.name if deck else live.path.name,
        severities=worst,
        measures=measures,
        measured=measured,
        absent=absent,
        absent_names=abridged(absent, _MOST_NAMED),
        types=type_counts(deck) if deck else {},
        findings=showing.findings[:_MOST_FINDINGS],
        errors=sum(each.severity == "error" for each in showing.findings),
        count=count,
    )


@cache
def _template() -> jinja2.Template:
    return jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    ).from_string((FOLDER / "page.html").read_text("utf-8"))
