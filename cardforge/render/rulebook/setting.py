"""What setting the rulebook and setting the player aid share: their budget and their findings."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from operator import call
from typing import TYPE_CHECKING, Any

from cardforge.model import limits
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, Place, refusal
from cardforge.model.wording import listing
from cardforge.render.cards import layout_findings
from cardforge.render.templating.assets import Assets, LayoutInputs
from cardforge.system.budget import OverBudgetError, Step, within_budget

if TYPE_CHECKING:
    from cardforge.render.weasy.pdf_renderer import PdfRenderer, RenderedPdf

#: What pictures are scaled down to, at the size that the page shows them.
PICTURES = {"dpi": 240, "jpeg_quality": 80}


def runner(assets: Assets, prepare: Callable[[], object] | None) -> Any:
    """It calls a function, and does so within a budget if the deck has anything of its own to draw."""
    own = assets.templates.any_own or assets.deck.markdown_files() or assets.icons
    return partial(within_budget, prepare=prepare) if own else call


def budget(deck: Deck, inputs: LayoutInputs) -> Step:
    """It grows with what the designer wrote, and not with what a loop makes of that."""
    typed = b"".join(file.read_bytes() for file in inputs.pages if os.path.isfile(file))
    pictures = len(inputs.art) + typed.count(b"<img")
    scale = 1 + len(deck.games) / 2 + len(deck.cards) / 200 + len(typed) / 100_000 + pictures / 10
    return Step(None, limits.DRAWING_SECONDS * scale, limits.DRAWING_BYTES * max(1, scale / 4))


def too_costly(over: OverBudgetError, inputs: LayoutInputs, about: str, key: Place | None) -> CardforgeError:
    remedy = f"simplify {listing((file.name for file in inputs.pages), 'or')}"
    place = Place(str(inputs.pages[0])) if len(inputs.pages) == 1 else key
    return refusal("limit", f"Setting {about} {over.problem}.", remedy, place)


def ran_off(renderer: "PdfRenderer", words: str, about: str, otherwise: str) -> Finding:
    message = f'Text in {about} runs off its page: "{words[:44]}".'
    remedy = f"make it narrower, or {otherwise}"
    return Finding("error", "text-overflow", message, remedy, renderer.mention(words[:20]))


def font_findings(
    deck: Deck, renderer: "PdfRenderer", rendered: "RenderedPdf", about: str, reported: str = ""
) -> Iterator[Finding]:
    """`reported` has the characters whose lack has already been told."""
    if missing := "".join(sorted(rendered.missing - set(reported))):
        yield layout_findings.no_glyph(missing, about, renderer.mention(missing[0]))
    families: dict[str, str] = {}
    for character, family in rendered.borrowed.items():
        if character not in reported:
            families[family] = families.get(family, "") + character
    yield from layout_findings.borrowed(families, about, deck.origin.place)
