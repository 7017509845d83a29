"""Markdown's stars, as card text uses them.

CommonMark ends no emphasis between punctuation and a letter, which loses `**Battlecry:**Draw` and most
bold in Chinese and Japanese. And it takes the stats `*/*` for an italic stroke.
"""

import re
import unicodedata
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis

#: Scripts that put no spaces between words.
_UNSPACED = "\u0e00-\u0eff\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef"
_SIDE = r"(?:\*|\d{1,3}|X)(?:[-+−](?:\*|\d{1,3}|X)){0,3}"
_BONUS = r"[-+−](?:\*|\d{1,3}|X)"
_LETTER = rf"[^\W_{_UNSPACED}]"
_LITERAL = re.compile(
    rf"(?<!{_LETTER})(?<![*).])(?:{_SIDE}(?:/{_SIDE}){{1,3}}|{_BONUS}(?:/{_BONUS}){{1,3}})"
    rf"(?!{_LETTER}|[*(/+−-])"
    rf"|(?<={_LETTER})\*(?={_LETTER})"
)


def card_emphasis(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("emphasis", "card_stars", _stars)


@lru_cache(maxsize=8)
def _literal(text: str) -> frozenset[int]:
    """Where a star is a stat or a times sign."""
    return frozenset(at for found in _LITERAL.finditer(text) for at in range(*found.span()))


def _stars(state: StateInline, silent: bool) -> bool:
    text, start = state.src, state.pos
    if silent or text[start] != "*":
        return False
    if start in _literal(text):
        state.pending += "*"
        state.pos += 1
        return True
    known = len(state.delimiters)
    emphasis.tokenize(state, silent)
    before, after = text[start - 1 : start] or " ", text[state.pos : state.pos + 1] or " "
    bold = state.pos - start > 1
    ends = unicodedata.category(before) in ("Pe", "Pf") or before in ":.!?,;：。！？，、；"
    closes = ends or (
        bold and not before.isspace() and unicodedata.category(before) not in ("Ps", "Pi", "Pd")
    )
    starts = unicodedata.category(after) in ("Ps", "Pi", "Sm", "Sc", "So") or after in "\"'#-"
    opens = starts and (bold or bool(re.match(f"[{_UNSPACED}]", before)))
    for delimiter in state.delimiters[known:]:
        delimiter.open |= opens
        delimiter.close |= closes
    return True
