"""A card's words as HTML: bold, italic, line breaks and icons. Everything else prints as typed."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache, partial
from html import escape, unescape
from typing import TYPE_CHECKING
from urllib.parse import quote

from markupsafe import Markup

from cardforge.model.dice import Dice
from cardforge.render.drawings.urls import ICON_NAMES, address
from cardforge.render.template_errors import shown, unknown
from cardforge.system.cache import fingerprint
from cardforge.system.icons.library import BRACED, BUILT_IN, IconLibrary, icon_key
from cardforge.system.pictures import ArtError

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

#: Of the address of one of the deck's own icons.
ICON_SCHEME = "icon:"
TAG = re.compile(r"<[^>]*>")

_OWN = re.compile(rf"(?<!\{{){BRACED.pattern}(?!\}})")
_WORDS = re.compile(r"(?is)<(style|svg|code|title)\b.*?(?:</\1>|$)|<[^>]*>?|(?P<words>[^<]+)")
_TAG = re.compile(r"&lt;(/?)(b|i|u|strong|em|br) ?/?&gt;", re.IGNORECASE)
_DICE = r"\d{0,3}d\d{1,3}(?:\+\d{0,3}d\d{1,3})*(?:[+-]\d{1,4})?"
_BRACED = rf"(?<!\{{)\{{(?P<braced>(?i:{'|'.join(BUILT_IN)}|{_DICE}))\}}(?!\}})"
_SPOKEN = rf"\b(?P<spoken>(?i:{_DICE})|EX|Health|Attack|Growth|Ubiquity)\b"
_ICONS = {False: re.compile(_BRACED), True: re.compile(f"{_BRACED}|{_SPOKEN}")}


def rich(
    text: object, livery: int = 0, spoken: bool = False, *, icons: IconLibrary | None = None, tone: str = ""
) -> Markup:
    """With `spoken`, stats and dice get their icons without braces, as an ability's sentence has none.

    With `tone`, the built-in icons are all of that colour.
    """
    if not isinstance(text, str):
        text = "\n".join(map(str, text)) if isinstance(text, list | tuple) else shown(text)
    typed = str(text).strip().replace("\r\n", "\n").replace("\\n", "\n")
    if "*" in typed or "_" in typed:
        html = _markdown().renderInline(re.sub(r"\\(?![*_])", r"\\\\", typed))
    else:
        html = escape(typed, quote=False)
    built_in = partial(_ICONS[spoken].sub, lambda found: _icon(found, livery, tone))
    html = with_own_icons(_balanced(html), icons, built_in)
    return Markup(html.replace("\n", "<br>"))


def in_italics(html: Markup) -> Markup:
    """For words that are set in italics, where emphasis is upright."""
    return Markup(re.sub(r"<(em|i)>", r'<\1 style="font-style: normal">', str(html)))


def with_icons(html: str, icons: IconLibrary | None = None) -> str:
    """Escaped words, with {attack} and {2d6} as a card has them."""
    return with_own_icons(html, icons, partial(_ICONS[False].sub, lambda found: _icon(found, 0, "")))


def with_own_icons(html: str, icons: IconLibrary | None, between: Callable[[str], str] = str) -> str:
    """`between` is applied to the words round them."""
    parts, start = [], 0
    for found in _OWN.finditer(html) if icons else ():
        if icons and (key := icon_key(unescape(found[1]))) in icons.icons:
            parts += [between(html[start : found.start()]), own_icon(icons, key)]
            start = found.end()
    return "".join([*parts, between(html[start:])])


def icons_in_page(html: str, icons: IconLibrary) -> str:
    """For words that a template prints as typed, such as a name or a corner's number."""
    if not icons:
        return html
    return _WORDS.sub(lambda found: with_own_icons(found[0], icons) if found["words"] else found[0], html)


def own_icon(icons: IconLibrary, key: str) -> str:
    ratio = 1.0
    with suppress(ArtError):
        ratio = min(icons.picture(key).ratio, 6)
    wide = f' style="width: {1.1 * ratio:.2f}em"' if abs(ratio - 1) > 0.01 else ""
    return f'<img class="icon" src="{icon_address(icons, key)}"{wide}>'


def icon_address(icons: IconLibrary, key: str) -> str:
    """It changes with the picture. One that cannot be drawn is reported when the address is met."""
    digest = ""
    with suppress(ArtError):
        digest = _digest(icons.picture(key).content, icons.icons[key].color)
    return f"{ICON_SCHEME}{digest}/{quote(key, safe='')}"


@lru_cache(maxsize=1024)
def _digest(content: bytes, color: object) -> str:
    return fingerprint(content, color)[:16]


def icon(name: str, livery: int = 0, tone: str = "accent", *, icons: IconLibrary | None = None) -> Markup:
    """`name` is the deck's own, a stat or a type's shape. `tone` is a livery's colour, health or attack."""
    if icons and (key := icon_key(str(name))) in icons.icons:
        return Markup(own_icon(icons, key))
    if name not in ICON_NAMES:
        raise unknown("icon", name, [*(icons.icons if icons else ()), *BUILT_IN])
    return Markup(f'<img class="icon" src="{address("icon", livery, name, tone)}">')


def solids(dice: Dice, livery: int = 0, tone: str = "accent") -> Markup:
    """One solid for each kind of die in the roll."""
    kinds = dict.fromkeys(sides for _, sides in dice.groups)
    return Markup("".join(f'<img class="die" src="{address("die", livery, n, tone)}">' for n in kinds))


def _icon(found: re.Match[str], livery: int, tone: str) -> str:
    word = found["braced"] or found["spoken"]
    if (name := word.lower()) in BUILT_IN:
        sign = icon(name, livery, tone or (name if name in ("health", "attack") else "accent"))
        if found["braced"]:
            return str(sign)
    else:
        try:
            sign = solids(Dice.parse(word), livery, tone or "accent")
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
