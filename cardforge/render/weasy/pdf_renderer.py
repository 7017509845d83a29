"""WeasyPrint, set up for one deck, with everything that it would only log turned into findings.

Call `require_pango` before importing this.
"""

import copy
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element

from weasyprint import CSS, HTML
from weasyprint.html import UA_STYLESHEET
from weasyprint.logger import PROGRESS_LOGGER
from weasyprint.text.fonts import FontConfiguration

from cardforge.model.findings import Finding, Place, refusal
from cardforge.model.look import TEMPLATE_FOLDER
from cardforge.render.fonts import FONT_WORK
from cardforge.render.templating.assets import LayoutInputs
from cardforge.render.weasy import font_drawing
from cardforge.render.weasy.elements import fragment, styles_as_classes
from cardforge.render.weasy.fetching import Fetcher, Images
from cardforge.system.budget import Step, begin
from cardforge.system.cache import Cache
from cardforge.system.svg_features import effects_in

_COMMENT = re.compile(r"<!--.{0,5000}?-->|\{#.{0,5000}?#\}|/\*.{0,5000}?\*/", re.DOTALL)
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
    def __init__(self, inputs: LayoutInputs, **picture_options: int) -> None:
        """`picture_options` are WeasyPrint's `dpi` and `jpeg_quality`."""
        self.inputs, self._options = inputs, picture_options
        self.fetcher = Fetcher(inputs)
        self.findings: list[Finding] = []
        self._missing: set[str] = set()
        self._fonts = FontConfiguration()
        self._images = Images(inputs)
        self._base = (inputs.source.folder / TEMPLATE_FOLDER).absolute().as_uri() + "/"
        self._stylesheets = []
        for file, text in (("", inputs.typefaces.css()), *inputs.stylesheets):
            begin(Step() if file else FONT_WORK)
            with self._capturing_log(file):
                sheet = CSS(
                    string=text, base_url=self._base, url_fetcher=self.fetcher, font_config=self._fonts
                )
            self._stylesheets.append(sheet)
        self._check_installed()

    def lay_out(self, elements: Sequence[Element], title: str = "", *, steps: Sequence[Step] = ()) -> Any:
        """With `steps` the elements are cards, and each is laid out within its step's budget."""
        if cards := bool(steps):
            begin(steps[0])
        for element in elements:
            self._disarm(element)
        kind = _Cards if cards else HTML
        html = kind(
            string="<title></title><style></style><body>", base_url=self._base, url_fetcher=self.fetcher
        )
        html.etree_element.find("head/title").text = title
        html.etree_element.find("body").extend(elements)
        with self._capturing_log(), _stepping(steps), styles_as_classes(elements) as styles:
            html.etree_element.find("head/style").text = styles
            # Attributes such as width and start take time to heed, and our own cards have none.
            hints = not cards or (self.inputs.source.folder / TEMPLATE_FOLDER).is_dir()
            return html.render(
                self._fonts,
                stylesheets=self._stylesheets,
                cache=self._images,
                presentational_hints=hints,
                **self._options,
            )

    def _disarm(self, outer: Element) -> None:
        """Take out attachments, and report what WeasyPrint would leave out of an inline SVG."""
        for element in outer.iter():
            if "attachment" in element.get("rel", "").lower():
                del element.attrib["rel"]
                name = element.attrib.pop("href", "")
                message = f'The file "{name[:200]}" was not attached: a deck never puts a file into a PDF.'
                place = self.mention(name if self.mention(name).line else "attachment")
                self.findings.append(Finding("warning", "no-attachment", message, "remove this link", place))
            elif str(element.tag).rpartition("}")[2] == "svg":
                for effect in effects_in(element):
                    self.findings.append(_effect_ignored("An <svg>", effect, self.mention(effect)))

    def write(self, document: Any, on_page: Callable[[int], None] = lambda page: None) -> RenderedPdf:
        def paint(number: int, page: Any, *arguments: Any, **keywords: Any) -> None:
            on_page(number)
            type(page).paint(page, *arguments, **keywords)
            if page is document.pages[-1]:
                begin(FONT_WORK)

        for number, page in enumerate(document.pages):
            page.paint = partial(paint, number, page)
        self._missing = set()
        with self._capturing_log(), font_drawing.mended(self.inputs.typefaces.lacks()):
            pdf = document.write_pdf(**self._options)
        fonts = self.inputs.typefaces
        known = {*fonts.installed, *(file.family for file in fonts.files)}
        drawn = {
            character: font.family
            for font in document.fonts.values()
            if font.family not in known
            for character in "".join(font.to_unicode.values())
            if not character.isascii() and not character.isspace() and character not in self._missing
        }
        for file in fonts.files if drawn else ():
            own = file.widths(Cache())
            drawn = {character: family for character, family in drawn.items() if character not in own}
        return RenderedPdf(pdf, self._missing, drawn)

    def take_findings(self) -> list[Finding]:
        """Those since the last call."""
        for name, fault in self.fetcher.refused.values():
            message = f'"{name}" {fault.problem}.'
            self.findings.append(Finding("error", fault.code, message, fault.remedy, self.mention(name)))
        for name, effect in self.fetcher.effects:
            self.findings.append(_effect_ignored(f'"{name}"', effect, self.mention(name)))
        taken, self.findings = self.findings, []
        return taken

    def _check_installed(self) -> None:
        for family in self.inputs.typefaces.installed:
            document = self.lay_out([fragment(f"<p style='font-family: \"{family}\"'>a</p>")])
            document.write_pdf()
            if not any(font.family.casefold() == family.casefold() for font in document.fonts.values()):
                message = f'The font "{family}" is not installed on this computer.'
                remedy = "check its spelling, or put its file in the deck's folder and name that"
                place = dict(self.inputs.typefaces.named_at).get(family) or Place(
                    str(self.inputs.source.path)
                )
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

    def _undrawable(self, what: str, file: Path) -> None:
        finding = Finding(
            "error", "bad-art", f"{what} cannot be drawn.", "export it as PNG", Place(str(file))
        )
        if finding not in self.findings:
            self.findings.append(finding)

    def _record_log(self, record: logging.LogRecord, file: str) -> None:
        said = record.getMessage().rstrip(".")
        if said.startswith(".notdef") and isinstance(record.args, tuple):
            self._missing.add(str(record.args[0]))
        elif art := next((art for url, art in self.inputs.art.items() if url in said), None):
            self._undrawable("This picture", art.path)
        elif icon := next((url for url in self.inputs.icons if url in said), None):
            self._undrawable(f"The icon {{{unquote(icon.partition('/')[2])}}}", self.inputs.source.path)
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
        """The line of the deck's templates or chapters that has these words, or else the deck."""
        spelt = "|".join(re.escape(each) for each in (words, quote(words, errors="replace"), escape(words)))
        # Where a file is loaded comes before where prose names it.
        patterns = (
            rf"(?:=|url\()\s*[\"']?(?:[^\"'<>()\n]*/)?(?:{spelt})(?![\w.-])",
            rf"(?<![\w.-])(?:{spelt})",
        )
        texts = {file: _uncommented(file) for file in self.inputs.pages} if words else {}
        for pattern in patterns:
            for file, text in texts.items():
                if found := re.search(pattern, text):
                    return Place(str(file), text.count("\n", 0, found.start()) + 1)
        return Place(str(self.inputs.source.path))


def _effect_ignored(about: str, effect: str, place: Place) -> Finding:
    message = f"{about} uses {effect}, which is not drawn properly here."
    remedy = "export it as PNG; a card's art, the back and a chapter's ![](pictures) do keep their effects"
    return Finding("warning", "effect-ignored", message, remedy, place)


@contextmanager
def _stepping(steps: Sequence[Step]) -> Iterator[None]:
    """WeasyPrint tells only its log which page it is on."""
    waiting = iter(steps)

    def listen(record: logging.LogRecord) -> bool:
        if "Page %d" in record.msg and (step := next(waiting, None)):
            begin(step)
        return False

    level = PROGRESS_LOGGER.level
    PROGRESS_LOGGER.setLevel(logging.INFO)
    PROGRESS_LOGGER.addFilter(listen)
    try:
        yield
    finally:
        PROGRESS_LOGGER.removeFilter(listen)
        PROGRESS_LOGGER.setLevel(level)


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


def _uncommented(file: Path) -> str:
    """Its text, line for line."""
    try:
        text = file.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)


class _LogRecords(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.records: list[logging.LogRecord] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.records.append(record)
