"""A designer's own chapter: Jinja first, for cards and rule values, and then Markdown."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from cardforge.model.findings import Finding, Place
from cardforge.model.sizes import Size
from cardforge.render.art import ArtError
from cardforge.render.studio import Studio


def prose(studio: Studio, path: Path, values: Mapping[str, Any], page: Size, draft: bool) -> tuple[str, str]:
    """The chapter's title, from its opening heading or else its file's name, and the rest as HTML."""
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    # The default drops a link or an image that it does not trust, silently. Ours are refused aloud.
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]
    tokens = markdown.parse(studio.templates.render_file(path, values))
    title = path.stem.replace("-", " ").replace("_", " ").capitalize()
    if tokens and tokens[0].tag == "h1":
        title = "".join(child.content for child in tokens[1].children or () if child.type != "html_inline")
        tokens = tokens[3:]
    for token in tokens:
        if token.children:
            token.children = [
                child
                for child in token.children
                if child.type != "image" or _placed(studio, path, child, page, draft)
            ]
    return title, markdown.renderer.render(tokens, markdown.options, {})


def _placed(studio: Studio, chapter: Path, image: Token, page: Size, draft: bool) -> bool:
    name = unquote(str(image.attrs["src"]))
    if name.startswith("data:"):
        return True
    try:
        if "://" in name:
            raise ArtError("outside-project", "is on the network", "save it in the deck's folder")
        image.attrs["src"] = studio.picture(chapter.parent / name, Size(page.width, 1), "page")
    except ArtError as fault:
        lines = studio.templates.read(chapter).splitlines()
        place = Place(str(chapter), next((at for at, line in enumerate(lines, 1) if name in line), None))
        message = f'The picture "{name}" {fault.problem}.'
        if draft and fault.code in ("missing-art", "bad-art"):
            studio.findings.append(Finding("note", "draft-art", message, "it is left out", place))
        else:
            studio.findings.append(Finding("error", fault.code, message, fault.remedy, place))
        return False
    image.attrs["class"] = "illustration"
    return True
