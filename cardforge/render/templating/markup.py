"""A card's words as HTML: bold, italic, line breaks and icons. Everything else prints as typed."""

import re
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from markupsafe import Markup

from cardforge.model.dice import Dice
from cardforge.render.drawings.urls import address
from cardforge.render.template_errors import shown

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

STATS = ("growth", "ubiquity", "health", "attack", "ex")

_TAG = re.compile(r"&lt;(/?)(b|i|u|strong|em|br) ?/?&gt;", re.IGNORECASE)
_DICE = r"\d{0,3}d\d{1,3}(?:\+\d{0,3}d\d{1,3})*(?:[+-]\d{1,4})?"
_BRACED = rf"(?<!\{{)\{{(?P<braced>(?i:{'|'.join(STATS)}|{_DICE}))\}}(?!\}})"
_SPOKEN = rf"\b(?P<spoken>(?i:{_DICE})|EX|Health|Attack|Growth|Ubiquity)\b"
_ICONS = {False: re.compile(_BRACED), True: re.compile(f"{_BRACED}|{_SPOKEN}")}


def rich(text: object, livery: int = 0, spoken: bool = False) -> Markup:
    """With `spoken`, stats and dice get their icons without braces, as an ability's sentence has none."""
    if not isinstance(text, str):
        text = "\n".join(map(str, text)) if isinstance(text, list | tuple) else shown(text)
    typed = str(text).strip().replace("\r\n", "\n").replace("\\n", "\n")
    if "*" in typed or "_" in typed:
        html = _markdown().renderInline(re.sub(r"\\(?![*_])", r"\\\\", typed))
    else:
        html = escape(typed, quote=False)
    html = _ICONS[spoken].sub(lambda found: _icon(found, livery), _balanced(html))
    return Markup(html.replace("\n", "<br>"))


def in_italics(html: Markup) -> Markup:
    """For words that are set in italics, where emphasis is upright."""
    return Markup(re.sub(r"<(em|i)>", r'<\1 style="font-style: normal">', str(html)))


def with_icons(html: str) -> str:
    """Escaped words, with {attack} and {2d6} as a card has them."""
    return _ICONS[False].sub(lambda found: _icon(found, 0), html)


def icon(name: str, livery: int = 0, tone: str = "accent") -> Markup:
    """`name` is a stat, or a type's shape. `tone` names a colour of the livery, or health or attack."""
    return Markup(f'<img class="icon" src="{address("icon", livery, name, tone)}">')


def solids(dice: Dice, livery: int = 0, tone: str = "accent") -> Markup:
    """One solid for each kind of die in the roll."""
    kinds = dict.fromkeys(sides for _, sides in dice.groups)
    return Markup("".join(f'<img class="die" src="{address("die", livery, n, tone)}">' for n in kinds))


def _icon(found: re.Match[str], livery: int) -> str:
    word = found["braced"] or found["spoken"]
    if (name := word.lower()) in STATS:
        sign = icon(name, livery, name if name in ("health", "attack") else "accent")
        if found["braced"]:
            return str(sign)
    else:
        try:
            sign = solids(Dice.parse(word), livery)
        except ValueError:
            return found[0]
    return f'<span class="signed">{sign}{word}</span>'


def _balanced(html: str) -> str:
    """Let the few known tags through, and close those left open, so that they spoil nothing after."""
    opened: list[str] = []

    def tag(found: re.Match[str]) -> str:
        name = found[2].lower()
        if name == "br":
            return "\n"
        if not found[1]:
            opened.append(name)
        elif name in opened:
            opened.remove(name)
        else:
            return found[0]
        return f"<{found[1]}{name}>"

    return _TAG.sub(tag, html) + "".join(f"</{name}>" for name in reversed(opened))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    from cardforge.render.templating.emphasis import card_emphasis

    return MarkdownIt("zero").enable(["emphasis", "escape"]).use(card_emphasis)
