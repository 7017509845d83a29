"""A text box's words as HTML."""

import re
from html import escape

from cardforge.model.layouts.values import PLACEHOLDER, CardValues, Paragraph, plain
from cardforge.render.templating import markup
from cardforge.system.icons.library import IconLibrary

#: Stands for a value while the words round it are given their emphasis. No deck's text can hold it.
_SLOT = "\x01"
_ICON_BY_COLUMN = re.compile(r"\{\{\{([^{}]*)\}\}\}")
#: An empty block, whose height parts two paragraphs.
_GAP = "<p></p>"


def words_html(template: str, values: CardValues, icons: IconLibrary, tone: str) -> str:
    """A line whose placeholders are all empty is left out, and an empty line parts paragraphs."""
    lines = [line for line in template.replace("\\n", "\n").split("\n") if not line or values.filled(line)]
    text = _ICON_BY_COLUMN.sub(lambda found: _braced(plain(values.shown(found[1]))), "\n".join(lines))
    parts = PLACEHOLDER.split(text.strip("\n"))
    around = _SLOT.join(parts[::2])
    if around != _SLOT:
        around = re.sub(r"(?:<br>){2,}", _GAP, markup.rich(around, icons=icons, tone=tone))
    shown = (_GAP.join(_paragraph(each, icons, tone) for each in values.shown(it)) for it in parts[1::2])
    return re.sub(_SLOT, lambda _: next(shown, ""), around)


def _braced(names: str) -> str:
    return "".join(f"{{{name.strip()}}}" for name in names.split(",") if name.strip())


def _paragraph(paragraph: Paragraph, icons: IconLibrary, tone: str) -> str:
    if paragraph.style == "typed":
        return markup.with_own_icons(escape(paragraph.text, quote=False), icons).replace("\n", "<br>")
    html = markup.rich(paragraph.text, spoken=paragraph.style == "spoken", icons=icons, tone=tone)
    if paragraph.style == "flavor":
        return f"<i>{markup.in_italics(html)}</i>"
    return f"<b>{escape(paragraph.label)}:</b> {html}" if paragraph.label else str(html)
