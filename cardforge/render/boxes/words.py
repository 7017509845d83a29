"""A text box's words as HTML."""

import re
from functools import lru_cache
from html import escape

from cardforge.model import limits
from cardforge.model.layouts.values import (
    AMOUNT,
    NAMED_ICONS,
    PLACEHOLDER,
    CardValues,
    Paragraph,
    Words,
    plain,
)
from cardforge.model.look import FIGURES
from cardforge.render.templating import markup
from cardforge.system.icons.library import IconLibrary, icon_key

#: Stands for a value while the words round it are given their emphasis. No deck's text can hold it.
_SLOT = "\x01"
_PART = re.compile(f"{NAMED_ICONS.pattern}|{PLACEHOLDER.pattern}")
_FIGURE = re.compile(rf"\{{({'|'.join(FIGURES)})\}}", re.IGNORECASE)
#: A few icons side by side, or one and its punctuation, which a line's end must not part.
_RUN = re.compile(r'<img class="icon"[^>]*>(?:(?:<img class="icon"[^>]*>){1,4}[.,:;]?|[.,:;])')
_BRACKETED = re.compile(r" ?\([^()*{}]*\{\{[^()*]*\}\}[^()*{}]*\)")
_SEPARATOR = re.compile(r"[-–—·•|/,:; ]+")
#: An empty block, whose height parts two paragraphs.
_GAP = "<p></p>"


# A face is written twice in a row: with the bleed that was asked for, and with that of its hash.
@lru_cache(maxsize=limits.BOXES)
def words_html(template: str, values: CardValues, icons: IconLibrary, tone: str) -> str:
    """A line whose placeholders are all empty is left out, and an empty line parts paragraphs."""
    lines = (line for line in template.replace("\\n", "\n").split("\n") if not line or values.filled(line))
    words, shown = list[str](), list[str]()
    for line in lines:
        parts, any_yet = _PART.split(_without_empty_parts(line, values)), False
        for before, icon, inside in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
            value = values.shown(inside if icon is None else icon)
            # "Action · Attack" is only "Action" on a card that has no kind.
            parting = words[-1:] == [_SLOT] and _SEPARATOR.fullmatch(before)
            words += ["" if parting and not (value and any_yet) else before, _SLOT]
            shown.append((_paragraphs if icon is None else _icons)(value, icons, tone))
            any_yet |= bool(value)
        words.append(parts[-1] + "\n")
    around = "".join(words).strip("\n")
    if around != _SLOT:
        around = re.sub(r"(?:<br>){2,}", _GAP, _with_figures(around, icons, tone))
    htmls = iter(shown)
    return _RUN.sub(r'<span class="run">\g<0></span>', re.sub(_SLOT, lambda _: next(htmls, ""), around))


def _without_empty_parts(line: str, values: CardValues) -> str:
    """A label between dots goes with its empty value, and so do brackets."""
    if "(" in line:
        line = _BRACKETED.sub(lambda found: found[0] if values.filled(found[0]) else "", line)
    if " · " in line:
        # An odd run of stars starts or ends the emphasis of another part.
        parts = line.split(" · ")
        line = " · ".join(part for part in parts if values.filled(part) or len(re.findall(r"\*+", part)) % 2)
    return line


def _with_figures(text: str, icons: IconLibrary, tone: str) -> str:
    html = str(markup.rich(text, icons=icons, tone=tone))
    return _FIGURE.sub(lambda found: markup.icon(found[1].lower(), tone=tone), html)


def _icons(value: Words, icons: IconLibrary, tone: str) -> str:
    """The 2 of "2, fire" is a number, unless the deck has an icon for it."""
    names = icons.listed_in(plain(value))
    braced = (
        name if AMOUNT.fullmatch(name) and icon_key(name) not in icons.icons else f"{{{name}}}"
        for name in names
    )
    return _with_figures("".join(braced), icons, tone)


def _paragraphs(value: Words, icons: IconLibrary, tone: str) -> str:
    return _GAP.join(_paragraph(each, icons, tone) for each in value)


def _paragraph(paragraph: Paragraph, icons: IconLibrary, tone: str) -> str:
    if paragraph.style == "typed":
        return markup.with_own_icons(escape(paragraph.text, quote=False), icons).replace("\n", "<br>")
    html = markup.rich(paragraph.text, spoken=paragraph.style == "spoken", icons=icons, tone=tone)
    if paragraph.style == "flavor":
        return f"<i>{markup.in_italics(html)}</i>"
    return f"<b>{escape(paragraph.label)}:</b> {html}" if paragraph.label else str(html)
