"""A text box's words as HTML."""

import re
from functools import lru_cache
from html import escape

from cardforge.model import limits
from cardforge.model.layouts.values import PLACEHOLDER, CardValues, Paragraph, Words, as_words, plain
from cardforge.render.templating import markup
from cardforge.system.icons.library import IconLibrary

#: Stands for a value while the words round it are given their emphasis. No deck's text can hold it.
_SLOT = "\x01"
#: The icons that a column names, or a placeholder.
_PART = re.compile(r"\{\{\{([^{}]*)\}\}\}|" + PLACEHOLDER.pattern)
_SEPARATOR = re.compile(r"[-–—·•|/,:; ]+")
#: An empty block, whose height parts two paragraphs.
_GAP = "<p></p>"


# A face is written twice in a row: with the bleed that was asked for, and with that of its hash.
@lru_cache(maxsize=limits.BOXES)
def words_html(template: str, values: CardValues, icons: IconLibrary, tone: str) -> str:
    """A line whose placeholders are all empty is left out, and an empty line parts paragraphs."""
    lines = (line for line in template.replace("\\n", "\n").split("\n") if not line or values.filled(line))
    words, shown = list[str](), list[Words]()
    for line in lines:
        parts, any_yet = _PART.split(line), False
        for before, icon, inside in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
            value = values.shown(inside if icon is None else icon)
            # "Action · Attack" is only "Action" on a card that has no kind.
            parting = words[-1:] == [_SLOT] and _SEPARATOR.fullmatch(before)
            words += ["" if parting and not (value and any_yet) else before, _SLOT]
            shown.append(value if icon is None else as_words(_braced(plain(value))))
            any_yet |= bool(value)
        words.append(parts[-1] + "\n")
    around = "".join(words).strip("\n")
    if around != _SLOT:
        around = re.sub(r"(?:<br>){2,}", _GAP, markup.rich(around, icons=icons, tone=tone))
    htmls = (_GAP.join(_paragraph(each, icons, tone) for each in value) for value in shown)
    return re.sub(_SLOT, lambda _: next(htmls, ""), around)


def _braced(names: str) -> str:
    return "".join(f"{{{name.strip('{} ')}}}" for name in names.split(",") if name.strip())


def _paragraph(paragraph: Paragraph, icons: IconLibrary, tone: str) -> str:
    if paragraph.style == "typed":
        return markup.with_own_icons(escape(paragraph.text, quote=False), icons).replace("\n", "<br>")
    html = markup.rich(paragraph.text, spoken=paragraph.style == "spoken", icons=icons, tone=tone)
    if paragraph.style == "flavor":
        return f"<i>{markup.in_italics(html)}</i>"
    return f"<b>{escape(paragraph.label)}:</b> {html}" if paragraph.label else str(html)
