"""WeasyPrint, set up for one deck, with everything that it would only log turned into findings.

Call `require_pango` before importing this.
"""

import copy
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint import CSS, HTML
from weasyprint.html import UA_STYLESHEET
from weasyprint.text.fonts import FontConfiguration

from cardforge.model.findings import Finding, Place, refusal
from cardforge.model.look import TEMPLATE_FOLDER
from cardforge.render.templating.assets import LayoutInputs
from cardforge.render.weasy.elements import fragment, styles_as_classes
from cardforge.render.weasy.fetching import Fetcher, Images
from cardforge.system.cache import Cache

_AT_LINE = re.compile(r" at (\d+):\d+")


@dataclass
class RenderedPdf:
    """A finished PDF, and the characters that the deck's fonts lacked."""

    pdf: bytes
    #: Characters that no font has.
    missing: set[str] = field(default_factory=set)
    #: Characters that the deck's fonts lack, and the installed family that stood in for each.
    borrowed: dict[str, str] = field(default_factory=dict)


class PdfRenderer:
    def __init__(self, inputs: LayoutInputs) -> None:
        self.inputs = inputs
        self.fetcher = Fetcher(inputs)
        self.findings: list[Finding] = []
        self._missing: set[str] = set()
        self._fonts = FontConfiguration()
        self._images = Images(inputs.context)
        self._base = (inputs.source.folder / TEMPLATE_FOLDER).absolute().as_uri() + "/"
        self._stylesheets = []
        for file, text in (("", inputs.typefaces.css()), *inputs.stylesheets):
            with self._capturing_log(file):
                sheet = CSS(
                    string=text, base_url=self._base, url_fetcher=self.fetcher, font_config=self._fonts
                )
            self._stylesheets.append(sheet)
        self._check_installed()

    def lay_out(self, elements: Sequence[Element], title: str = "", *, cards: bool = False) -> Any:
        kind = _Cards if cards else HTML
        html = kind(
            string="<title></title><style></style><body>", base_url=self._base, url_fetcher=self.fetcher
        )
        html.etree_element.find("head/title").text = title
        html.etree_element.find("body").extend(elements)
        with self._capturing_log(), styles_as_classes(elements) as styles:
            html.etree_element.find("head/style").text = styles
            # Attributes such as width and start take time to heed, and our own cards have none.
            hints = not cards or (self.inputs.source.folder / TEMPLATE_FOLDER).is_dir()
            return html.render(
                self._fonts, stylesheets=self._stylesheets, cache=self._images, presentational_hints=hints
            )

    def write(self, document: Any) -> RenderedPdf:
        self._missing = set()
        with self._capturing_log():
            pdf = document.write_pdf()
        drawn = {
            character: font.family
            for font in document.fonts.values()
            if font.family not in self.inputs.typefaces.installed
            for character in "".join(font.to_unicode.values())
            if not character.isascii() and not character.isspace() and character not in self._missing
        }
        for file in self.inputs.typefaces.files if drawn else ():
            own = file.widths(Cache())
            drawn = {character: family for character, family in drawn.items() if character not in own}
        return RenderedPdf(pdf, self._missing, drawn)

    def take_findings(self) -> list[Finding]:
        """Those since the last call."""
        for code, name, why in self.fetcher.refused.values():
            remedy = "put the file in the deck's folder, and name it from there"
            self.findings.append(Finding("error", code, f'"{name}" {why}.', remedy, self.mention(name)))
        taken, self.findings = self.findings, []
        return taken

    def _check_installed(self) -> None:
        for family in self.inputs.typefaces.installed:
            document = self.lay_out([fragment(f"<p style='font-family: \"{family}\"'>a</p>")])
            document.write_pdf()
            if not any(font.family.casefold() == family.casefold() for font in document.fonts.values()):
                message = f'The font "{family}" is not installed on this computer.'
                remedy = "check its spelling, or put its file in the deck's folder and name that"
                place = Place(str(self.inputs.source.path))
                self.findings.append(Finding("error", "bad-font", message, remedy, place))

    @contextmanager
    def _capturing_log(self, file: str = "") -> Iterator[None]:
        logger, handler = logging.getLogger("weasyprint"), _LogRecords()
        logger.addHandler(handler)
        level, propagate = logger.level, logger.propagate
        logger.setLevel(logging.WARNING)
        logger.propagate = False
        try:
            yield
        except MemoryError:
            raise
        except OSError as problem:
            # WeasyPrint copies each font into the temporary folder.
            message = f"A temporary file could not be written: {problem.strerror or problem}."
            remedy = "free some disk space; any earlier output is untouched"
            raise refusal("cannot-write", message, remedy) from problem
        except Exception as problem:  # WeasyPrint has no error of its own for a layout that defeats it.
            message = f"WeasyPrint could not lay this out ({type(problem).__name__}: {problem})."
            remedy = "undo the last change to the deck's templates, fonts or SVG art"
            raise refusal(
                "cannot-lay-out", message, remedy, Place(file or str(self.inputs.source.path))
            ) from problem
        finally:
            logger.removeHandler(handler)
            logger.setLevel(level)
            logger.propagate = propagate
        for record in handler.records:
            self._record_log(record, file)

    def _record_log(self, record: logging.LogRecord, file: str) -> None:
        said = record.getMessage().rstrip(".")
        if said.startswith(".notdef") and isinstance(record.args, tuple):
            self._missing.add(str(record.args[0]))
        elif not any(url in said for url in self.fetcher.refused) and "HarfBuzz-Subset" not in said:
            line, quoted = _AT_LINE.search(said), re.search(r"`([^`:]+)|/([^/']+)'", said)
            place = (
                Place(file, int(line[1]))
                if file and line
                else self.mention(quoted[quoted.lastindex or 0] if quoted else "")
            )
            message = _AT_LINE.sub("", said) + "."
            lost = record.levelno >= logging.ERROR or "cannot be loaded" in said or "COLR" in said
            remedy = "mend or remove it; WeasyPrint, which draws the pages, knows most of CSS but not all"
            finding = Finding("error" if lost else "warning", "bad-template", message, remedy, place)
            if finding not in self.findings:
                self.findings.append(finding)

    def mention(self, words: str) -> Place:
        """The first line of the deck's templates that has these words, or else the deck."""
        folder = self.inputs.source.folder
        for file in sorted((*(folder / TEMPLATE_FOLDER).rglob("*"), *folder.glob("*.md"))) if words else ():
            if file.suffix in (".html", ".css", ".md") and self.inputs.source.holds(file) and file.is_file():
                for number, text in enumerate(_lines(file), 1):
                    if words in text:
                        return Place(str(file), number)
        return Place(str(self.inputs.source.path))


def blank_page(like: Any) -> Any:
    return HTML(string=f"<style>@page {{size: {like.width}px {like.height}px}}</style>").render().pages[0]


class _Cards(HTML):  # type: ignore[misc]
    def _ua_stylesheets(self, forms: bool = False) -> list[Any]:
        return [_card_defaults()]


@cache
def _card_defaults() -> Any:
    """WeasyPrint's own stylesheet without footnotes and page margins, which it styles whether used or not."""
    sheet = copy.copy(UA_STYLESHEET)
    sheet.page_rules, sheet.matcher = [], copy.copy(sheet.matcher)
    sheet.matcher.other_selectors = [
        entry for entry in sheet.matcher.other_selectors if "note-" not in (entry[3] or "")
    ]
    return sheet


def _lines(file: Path) -> list[str]:
    try:
        return file.read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return []


class _LogRecords(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.records: list[logging.LogRecord] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.records.append(record)
