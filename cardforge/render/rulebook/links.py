"""Resolves the links in a designer's chapters to places in the book."""

import re
from collections.abc import Iterable
from html import escape, unescape
from pathlib import Path
from urllib.parse import unquote

from cardforge.model.findings import Finding, Place, nearest
from cardforge.render.names import plain_words
from cardforge.render.templating.assets import Assets

_LINK = re.compile(r"""(<a\b[^>]*?)\shref\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.I)
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]+:", re.I)


def slug(words: str) -> str:
    """Editors spell a heading's link in several ways, which differ only in punctuation."""
    return "".join(plain_words(words.replace("_", " ")))


class Links:
    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        #: For each name, the file of each place that has it, and that place's id.
        self._places: dict[str, list[tuple[str, str]]] = {}
        self._names: list[str] = []

    def add(self, file: Path | None, names: Iterable[str], anchor: str) -> None:
        for name in names:
            self._places.setdefault(slug(name), []).append((file.name if file else "", anchor))
            self._names.append("-".join(plain_words(name)))

    def resolved(self, file: Path, html: str) -> str:
        """A link that leads nowhere keeps its words, with a warning."""

        def resolve(link: re.Match[str]) -> str:
            address = unquote(unescape(link[2] or link[3] or link[4] or ""))
            if _ELSEWHERE.match(address):
                return link[0]
            if anchor := self._anchor(file, address):
                return f'{link[1]} href="#{escape(anchor)}"'
            close = nearest(address.rpartition("#")[2], self._names)
            remedy = f'did you mean "#{close}"?' if close else "link to a heading, as in [Setup](#setup)"
            lines = enumerate(self._assets.templates.read(file).splitlines(), 1)
            place = Place(str(file), next((at for at, line in lines if address in line), None))
            message = f'The link "{address}" leads to no heading in the rulebook.'
            self._assets.findings.append(Finding("warning", "broken-link", message, remedy, place))
            return link[1]

        return _LINK.sub(resolve, html)

    def _anchor(self, file: Path, address: str) -> str | None:
        named, _, heading = address.partition("#")
        places = self._places.get(slug(heading), [])
        within = [anchor for name, anchor in places if name == Path(named or file).name]
        return next(iter(within or ([] if named else [anchor for _, anchor in places])), None)
