"""The rules in a rulebook's HTML, as a part of a web page and as plain paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from markupsafe import Markup

from cardforge.model.findings import Finding
from cardforge.render.exports.web_html import INLINE_TAGS, WebHtml
from cardforge.render.weasy.elements import fragment

#: The parts of a book that the page has in its own way, by class or id.
_NOT_RULES = {"cover", "opening", "catalogue", "notes", "credits"}
_PICTURES = {"tabletop", "cards", "kinds"}
#: Marks for a level of a list, and for an empty line. No parsed HTML holds them.
_INDENT, _GAP = "\ud800", "\ud801"


@dataclass(frozen=True)
class WebRules:
    html: Markup
    #: The id and the title of each chapter.
    chapters: list[tuple[str, str]]
    #: Indented in a list, and with an empty one before each heading.
    paragraphs: list[str]
    files: dict[str, bytes]
    findings: list[Finding]


def web_rules(book: str, web: WebHtml) -> WebRules:
    root = web.parsed(book)
    lists = {f"#{part.get('id')}" for part in root if "catalogue" in part.get("class", "").split()}
    for part in root:
        if _NOT_RULES.intersection([*part.get("class", "").split(), part.get("id")]):
            # A tag that is on no list leaves only its words.
            part[:], part.tag, part.text = [], "gone", None
    for link in root.iter("a"):
        if link.get("href") in lists:
            link.set("href", "#cards")
    html = web.inside(root)
    safe = fragment(str(html))
    titled = ((part.get("id"), part.find(".//h2")) for part in safe)
    chapters = [
        (name, _line("".join(title.itertext()))) for name, title in titled if name and title is not None
    ]
    marked = "".join(_words(safe)).split("\n")
    lines = (each.count(_INDENT) * "  " + _line(each.replace(_INDENT, "")).strip(" ·") for each in marked)
    paragraphs = [line for each in lines if each.strip() for line in each.split(_GAP)]
    return WebRules(html, chapters, paragraphs, web.files, web.findings)


def _line(words: str) -> str:
    return " ".join(words.split())


def _words(parent: Element, level: int = 0) -> Iterator[str]:
    """With a line break round each block."""
    yield re.sub(r"\s", " ", parent.text or "")
    number = int(parent.get("start", 1))
    for child in parent:
        classes = child.get("class", "").split()
        if child.tag == "img":
            yield "" if "face" in classes else child.get("alt", "")
        elif not _PICTURES.intersection(classes):
            inside = "".join(_words(child, level + (child.tag == "li")))
            if child.tag in ("td", "th"):
                yield f"{_line(inside)} · "
            elif child.tag == "li" and "aside" not in classes:
                yield f"\n{_INDENT * level}{f'{number}.' if parent.tag == 'ol' else '•'} {inside.lstrip()}\n"
                number += 1
            elif INLINE_TAGS.fullmatch(child.tag) or child.tag == "x-space":
                marks = {"ruled": "({})", "tag": "{}: ", "number": "{}. "}
                yield next((marks[name] for name in classes if name in marks), "{}").format(inside)
            else:
                opens = child.tag in ("header", "h2", "h3") and parent.tag != "header"
                yield f"\n{_GAP * opens}{inside.lstrip()}\n"
        yield re.sub(r"\s", " ", child.tail or "")
