"""Jinja, sandboxed, with a deck's own templates in front of the bundled ones."""

import os
import re
import traceback
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path, PurePath
from types import CodeType
from typing import Any, NamedTuple

from jinja2 import (
    Environment,
    FunctionLoader,
    StrictUndefined,
    Template,
    TemplateNotFound,
    TemplateSyntaxError,
)
from jinja2.bccache import Bucket, BytecodeCache
from jinja2.exceptions import SecurityError, UndefinedError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import missing
from pydantic import BaseModel

from cardforge.model import limits
from cardforge.model.deck import Deck, Source
from cardforge.model.findings import CardforgeError, Place, refusal
from cardforge.model.look import TEMPLATE_FOLDER
from cardforge.render.template_errors import UnknownError, absent, shown
from cardforge.system.budget import OverBudgetError, Step, begin, within_budget
from cardforge.system.bundled import TEMPLATES

#: Before a template's name, it means the bundled one even where the deck has its own.
BUNDLED = "cardforge/"

_LONGEST_REPEAT = 100_000
_SYNTAX = (
    "mend the Jinja on this line; to print {{, {% or {# as it is, put it between {% raw %} and {% endraw %}"
)


#: A template's name and its values.
Job = tuple[str, Mapping[str, Any]]


class Filling(NamedTuple):
    """What a step of the budget is spent on."""

    file: Path | None
    card: str | None = None


class Templates:
    def __init__(self, deck: Deck) -> None:
        self.folder = deck.source.folder / TEMPLATE_FOLDER
        self.any_own = os.path.isdir(self.folder)
        self._deck, self._source = deck, deck.source
        #: The deck's own templates and chapters that have been read.
        self.pages: dict[Path, None] = {}
        self._files: set[str] = set()
        #: Jinja names no file for a comment that is never closed.
        self._last_read = ""
        self.jinja = self._environment(_Sandbox)
        # The sandbox triples the time that a card takes, and our own templates do not need it.
        self._named = self.jinja if self.any_own else self._environment(Environment)

    def _environment(self, kind: type[Environment]) -> Environment:
        return kind(
            loader=FunctionLoader(self._load),
            autoescape=lambda name: not (name or "").endswith(".css"),
            undefined=_Absent,
            finalize=shown,
            auto_reload=False,
            bytecode_cache=_compiled(kind is _Sandbox),
        )

    def own(self, name: str) -> Path | None:
        """The deck's own template of this name, if it has one."""
        return self.folder / name if self.any_own and os.path.isfile(self.folder / name) else None

    def render(self, name: str, values: Mapping[str, Any]) -> str:
        [text] = self.render_all([(name, values)])
        if isinstance(text, CardforgeError):
            raise text
        return text

    def render_all(self, jobs: Sequence[Job]) -> list[str | CardforgeError]:
        """The text of each template and its values, or why there is none. A passed budget stops them all."""
        if not any(self.own(name) for name, _ in jobs):
            return [self._attempt(*job) for job in jobs]
        try:
            texts, pages = within_budget(_render_all, self._deck, jobs)
        except OverBudgetError as over:
            raise over_budget(over, self.folder) from None
        self.pages |= pages
        return texts

    def render_here(self, name: str, values: Mapping[str, Any]) -> str:
        """For a caller that is already within a budget."""
        with self._reporting():
            return _composed(self._named.get_template(name).render(values))

    def _attempt(self, name: str, values: Mapping[str, Any]) -> str | CardforgeError:
        try:
            return self.render_here(name, values)
        except CardforgeError as problem:
            # A new one, with no traceback: where Dask is loaded, that would be pickled too.
            return CardforgeError(problem.findings)

    def render_file(
        self, path: Path, values: Mapping[str, Any], *, trusted: bool = False, text: str | None = None
    ) -> str:
        """`text` stands in for what the file holds, line for line."""
        with self._reporting():
            code = self.jinja.compile(text or self.read(path, trusted), path.name, str(path))
            filled = Template.from_code(self.jinja, code, self.jinja.globals).render(values)
        return _composed(_limited(filled, path))

    def module(self, name: str, values: Mapping[str, Any]) -> Any:
        """A template's macros."""
        with self._reporting():
            return self.jinja.get_template(name).make_module(dict(values))

    def read(self, path: Path, trusted: bool = False) -> str:
        if not (trusted or Path(os.path.abspath(path)).is_relative_to(TEMPLATES)):
            if objection := self._source.objection(path):
                raise refusal("outside-project", f"This {objection[0]}.", objection[1], Place(str(path)))
            self.pages[path] = None
        self._files.add(str(path))
        self._last_read = str(path)
        try:
            if os.path.exists(path) and not os.path.isfile(path):
                raise refusal("missing-file", "This is not a file.", "check its name", Place(str(path)))
            return path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise refusal(
                "bad-template", "This is not UTF-8 text.", "save it as UTF-8", Place(str(path))
            ) from None
        except OSError as problem:
            message = f"This cannot be read: {problem.strerror}."
            raise refusal("missing-file", message, "check its name", Place(str(path))) from None

    def _load(self, name: str) -> tuple[str, str, None]:
        plain = name.removeprefix(BUNDLED)
        path = (plain == name and self.own(name)) or TEMPLATES / plain
        if ".." in PurePath(plain).parts or PurePath(plain).anchor or not os.path.isfile(path):
            raise TemplateNotFound(name)
        return self.read(path), str(path), None

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except CardforgeError:
            raise
        except TemplateSyntaxError as problem:
            place = Place(problem.filename or self._last_read, problem.lineno)
            message = f"This template cannot be read: {(problem.message or '').rstrip('.')}."
            if line := _unclosed_quote(problem.source or "", problem.lineno):
                message = "This template cannot be read: a quote opens on this line and is not closed."
                raise refusal("bad-template", message, "close the quote", Place(place.file, line)) from None
            raise refusal("bad-template", message, _SYNTAX, place) from None
        except Exception as problem:  # A template is a program, and can raise anything.
            frames = [at for at in traceback.extract_tb(problem.__traceback__) if at.filename in self._files]
            theirs = [at for at in frames if not Path(at.filename).is_relative_to(TEMPLATES)] or frames
            spot = Place(theirs[-1].filename, theirs[-1].lineno) if theirs else None
            raise refusal("bad-template", *_explained(problem), spot) from None


def _render_all(deck: Deck, jobs: Sequence[Job]) -> tuple[list[str | CardforgeError], dict[Path, None]]:
    templates, texts, total = Templates(deck), [], 0
    for name, values in jobs:
        file = templates.own(name) or templates.folder
        begin(Step(Filling(file, getattr(values.get("card"), "name", None))))
        texts.append(text := templates._attempt(name, values))
        if isinstance(text, str) and (total := total + len(_limited(text, file))) > limits.UNPACKED_BYTES:
            raise _too_costly(
                Filling(file), f"passes the limit of {limits.UNPACKED_BYTES // 2**20} MB for all faces"
            )
    return texts, templates.pages


def _limited(text: str, file: Path) -> str:
    if len(text) > limits.FILLED_CHARACTERS:
        raise _too_costly(Filling(file), f"passes the limit of {limits.FILLED_CHARACTERS:,} characters")
    return text


def over_budget(over: OverBudgetError, otherwise: Path) -> CardforgeError:
    return _too_costly(
        over.subject if over.subject and over.subject.file else Filling(otherwise), over.problem
    )


def _too_costly(filling: Filling, problem: str) -> CardforgeError:
    file, card = filling
    message = f"Filling in this template{f' for {card}' if card else ''} {problem}."
    return refusal("limit", message, "look for a very long loop, or a huge text", Place(str(file)), card)


def _unclosed_quote(source: str, before: int) -> int | None:
    """Jinja lets text in quotes run on over lines, and so meets the fault only at the next quote."""
    for number, line in enumerate(source.splitlines()[:before], 1):
        for tag in re.findall(r"\{[{%](.{0,500}?)[}%]\}(?![\"'])", line):
            if re.search(
                r"[\"']", re.sub(r""" "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' """, "", tag, flags=re.X)
            ):
                return number
    return None


def _explained(problem: Exception) -> tuple[str, str]:
    if isinstance(problem, UnknownError):
        return problem.message, problem.remedy
    if isinstance(problem, TemplateNotFound):
        remedy = (
            f'name a file in the deck\'s {TEMPLATE_FOLDER} folder, or a bundled one as "{BUNDLED}card.html"'
        )
        return f'There is no template "{problem.name}".', remedy
    if isinstance(problem, RecursionError):
        return (
            "This template includes itself, or a macro calls itself without end.",
            f'to build on the bundled one, put "{BUNDLED}" before its name',
        )
    if isinstance(problem, MemoryError):
        return "This template asks for more memory than there is.", "look for a huge text or list"
    if isinstance(problem, UndefinedError):
        remedy = 'check the spelling; for a field that only some cards have, write card.fields.get("name")'
        return f"This template uses something that is not there: {problem}.", remedy
    if isinstance(problem, SecurityError):
        return f"Templates may not do this: {str(problem).rstrip('.')}.", "use only the deck's own values"
    return f"This template failed: {str(problem).rstrip('.') or type(problem).__name__}.", "mend this line"


def _composed(text: str) -> str:
    """Fonts are looked up by composed letters, and half a surrogate pair cannot be written at all."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.encode(errors="replace").decode())


class _Absent(StrictUndefined):
    """Jinja's own words for a missing attribute name Python's classes."""

    __slots__ = ()

    @property
    def _undefined_message(self) -> str:
        if self._undefined_hint:
            return self._undefined_hint
        if self._undefined_obj is missing:
            raise UnknownError(
                f'There is no value "{self._undefined_name}".',
                "check the spelling; write a card's name as card.name, and a field as card.fields.cost",
            )
        raise absent(self._undefined_obj, self._undefined_name)


class _Compiled(BytecodeCache):
    """A preview draws a deck again and again, and compiling its templates would take as long as a card."""

    def __init__(self) -> None:
        self._code: dict[str, tuple[str, CodeType | None]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        checksum, code = self._code.get(bucket.key, ("", None))
        if checksum == bucket.checksum:
            bucket.code = code

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.checksum, bucket.code


@cache
def _compiled(sandboxed: bool) -> _Compiled:
    """One for each kind of environment: code that was compiled outside the sandbox does not heed it."""
    return _Compiled()


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        # Jinja lets any public method through, and those of paths and of pydantic's models read files.
        if isinstance(obj, PurePath) or isinstance(value, PurePath | Source):
            return False
        if isinstance(obj, BaseModel):
            return attr != "origin" and not attr.startswith(("_", "model_")) and not callable(value)
        return super().is_safe_attribute(obj, attr, value)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**":
            return float(left) ** right
        for items, times in ((left, right), (right, left)):
            if isinstance(items, str | list | tuple) and len(items) * times > _LONGEST_REPEAT:
                raise SecurityError("repeating something so many times")
        return left * right
