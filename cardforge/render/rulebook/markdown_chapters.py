"""A designer's own chapter: Jinja first, for cards and rule values, and then Markdown."""

import math
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from html import escape, unescape
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from cardforge.model import limits
from cardforge.model.findings import Finding, Place
from cardforge.model.sizes import Size
from cardforge.render.rulebook.html_tags import keep_words
from cardforge.render.templating import markup
from cardforge.render.templating.assets import Assets
from cardforge.render.templating.emphasis import card_emphasis
from cardforge.render.templating.templates import Filling
from cardforge.system.budget import Step, begin
from cardforge.system.pictures import UNREADY, ArtError

_OWN_NAME = re.compile(r"\s*\{#([\w.:-]+)\}")
#: Jinja would take the start of a heading's {#name} for that of a comment.
_NO_COMMENT = re.compile(r"\{#(?=[\w.:-]+\})")
_LONG_WORD = re.compile(r"\S{18}")
_ID = re.compile(r"""<\w[^<>]*\sid=["']([^"']+)""")


@dataclass(frozen=True)
class MarkdownChapter:
    """What stands under one top heading."""

    title: Markup
    body: str
    #: What a link may call it.
    names: list[str]
    #: The names and the id of each place inside it.
    places: list[tuple[list[str], str]]


def markdown_chapters(
    assets: Assets, path: Path, values: Mapping[str, Any], page: Size, draft: bool, key: str
) -> list[MarkdownChapter]:
    """Each top heading opens a chapter; words before the first take the file's name. `key` begins the ids."""
    typed = _NO_COMMENT.sub('{{ "{#" }}', assets.templates.read(path))
    source = assets.templates.render_file(path, values, text=typed)
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(card_emphasis)
    # The default drops a link or an image that it does not trust, silently. Ours are refused aloud.
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]
    markdown.add_render_rule(
        "text", lambda _, tokens, at, *rest: markup.with_icons(escape(tokens[at].content), assets.icons)
    )
    keep_words(markdown, source)
    tokens = markdown.parse(source)
    for token in tokens:
        if token.children:
            token.children = [
                child
                for child in token.children
                if child.type != "image" or _placed(assets, path, child, page, draft)
            ]
    _let_long_words_break(tokens)
    chapters = []
    for number, (heading, rest) in enumerate(_parted(tokens)):
        names = _names(heading) if heading else [path.stem.replace("-", " ").replace("_", " ").capitalize()]
        places = []
        for at, token in enumerate(rest):
            if token.type == "heading_open":
                token.attrs["id"] = anchor = f"{key}-{number}-{at}"
                places.append((_names(rest[at + 1]), anchor))
        own = _ID.findall(body := markdown.renderer.render(rest, markdown.options, {}))
        places += [([name], name) for name in map(unescape, own) if not name.startswith(f"{key}-")]
        chapters.append(
            MarkdownChapter(Markup(markup.with_icons(escape(names[0]), assets.icons)), body, names, places)
        )
    return chapters


def _let_long_words_break(tokens: list[Token]) -> None:
    """A column is never narrower than its longest word, unless that may break anywhere."""
    for cell, content in pairwise(tokens):
        words = (child.content for child in content.children or () if child.type in ("text", "code_inline"))
        if cell.type in ("td_open", "th_open") and any(map(_LONG_WORD.search, words)):
            cell.attrs["style"] = f"overflow-wrap: anywhere; {cell.attrs.get('style', '')}"


def _parted(tokens: list[Token]) -> Iterator[tuple[Token | None, list[Token]]]:
    """Each top heading's words, and what follows them. A picture above the first goes under it."""
    starts = [
        at
        for at, token in enumerate(tokens)
        if (token.type, token.tag, token.level) == ("heading_open", "h1", 0)
    ]
    before = tokens[: starts[0]] if starts else tokens
    if not starts or any(
        child.type == "text" and child.content.strip() for token in before for child in token.children or ()
    ):
        yield None, before
        before = []
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
        yield tokens[start + 1], before + tokens[start + 3 : end]
        before = []


def _names(heading: Token) -> list[str]:
    """Its words, and any {#name} after them, which this takes out of it."""
    children, own = heading.children or [], []
    if children and children[-1].type == "text":
        own = _OWN_NAME.findall(children[-1].content)
        children[-1].content = _OWN_NAME.sub("", children[-1].content)
    return ["".join(child.content for child in children if child.type != "html_inline"), *own]


def _placed(assets: Assets, chapter: Path, image: Token, page: Size, draft: bool) -> bool:
    name = unquote(str(image.attrs["src"]))
    if name.startswith("data:"):
        return True
    try:
        if "://" in name:
            raise ArtError("outside-project", "is on the network", "save it in the deck's folder")
        path, box = chapter.parent / name, Size(page.width, 1)
        if not assets.has_opened(path, box) and assets.deck.source.holds(path) and os.path.isfile(path):
            # A chapter may have hundreds of photographs, and the limit on pixels bounds each.
            bounded = path.suffix.lower() != ".svg"
            begin(
                Step(Filling(chapter), 4 * limits.DRAWING_SECONDS, math.inf)
                if bounded
                else Step(Filling(chapter))
            )
            with suppress(ArtError):
                assets.opened(path, box)
            begin(Step(Filling(chapter)))
        image.attrs["src"] = assets.picture(path, box, "page")
    except ArtError as fault:
        lines = assets.templates.read(chapter).splitlines()
        place = Place(str(chapter), next((at for at, line in enumerate(lines, 1) if name in line), None))
        message = f'The picture "{name}" {fault.problem}.'
        if draft and fault.code in UNREADY:
            assets.findings.append(Finding("note", "draft-art", message, "it is left out", place))
        else:
            assets.findings.append(Finding("error", fault.code, message, fault.remedy, place))
        return False
    image.attrs["class"] = "illustration"
    return True
