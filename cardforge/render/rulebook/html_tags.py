"""In a chapter, what is HTML and what is only words in angle brackets, such as <your name>."""

import re
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline, html_inline

_TAG = re.compile(
    r"""<(/?)([a-z][\w:-]*)((?:\s+[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))*)\s*(/?)>""", re.I
)
_BRACKET = re.compile(rf"<!--.*?-->|<style\b.*?</style>|{_TAG.pattern}|<", re.I | re.S)
_UNPAIRED = ("br", "hr", "wbr")
#: Those that, given attributes, may do without a closing tag.
_OPEN = ("img", "link", "col", "p", "div", "span")
#: Those that may do without one inside another.
_WITHIN = {"li": ("ul", "ol"), "tr": ("table",), "td": ("table",), "th": ("table",), "p": ("div",)}


def keep_words(markdown: MarkdownIt, source: str) -> None:
    """Have `markdown` take for HTML only the tags of `source` that are closed, or that need no closing."""
    tags = [(found[1], found[2].lower()) for found in _TAG.finditer(source)]
    paired = {name for slash, name in tags if slash} & {name for slash, name in tags if not slash}
    paired |= {name for name, outer in _WITHIN.items() if paired.intersection(outer)}

    def is_html(text: str, at: int) -> bool:
        if not (tag := _TAG.match(text, at)):
            return text.startswith("<!--", at) and text.find("-->", at) > 0
        name = tag[2].lower()
        return name in paired or name in _UNPAIRED or bool(tag[3] and (tag[4] or name in _OPEN))

    def block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        at = state.bMarks[start] + state.tShift[start]
        return is_html(state.src, at) and html_block(state, start, end, silent)

    def inline(state: StateInline, silent: bool) -> bool:
        return is_html(state.src, state.pos) and html_inline(state, silent)

    def written(renderer: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
        html = tokens[at].content
        return _BRACKET.sub(
            lambda found: found[0] if is_html(html, found.start()) else escape(found[0]), html
        )

    markdown.block.ruler.at("html_block", block, {"alt": ["paragraph", "reference", "blockquote"]})
    markdown.inline.ruler.at("html_inline", inline)
    markdown.add_render_rule("html_block", written)
