"""All terminal output: results on stdout, progress and errors on stderr."""

import errno
import json
import re
import signal
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import typer
from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from cardforge.model.findings import CardforgeError, Finding, Place, UsageError, grouped, refusal
from cardforge.model.results import Answer, Matrix, Progress, Section, Table
from cardforge.model.wording import count, others_like

_COLOURS = {"error": "bold red", "warning": "bold yellow", "note": "bold cyan"}
_MOODS = {"good": "green", "bad": "red", "unsure": "yellow", "plain": ""}
#: Fitting a longer table to the terminal would take seconds.
_MOST_ROWS_TO_WRAP = 500
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_FIGURE = re.compile(r"(?!\d+\. )[-+−]?\d[\d,.]*%?( .*)?|[-–]?|(under|over|at most|at least) .*%")


def console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def plain(text: str) -> str:
    """A designer's text, with nothing left in it that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def say(text: str = "", *, style: str = "", stderr: bool = False) -> None:
    console(stderr).print(Text(plain(text), style=style), soft_wrap=True)


def say_json(value: Mapping[str, Any]) -> None:
    print(json.dumps(value), flush=True)


def say_findings(findings: Iterable[Finding], *, stderr: bool = False) -> None:
    out = console(stderr)
    for finding in findings:
        text = Text(plain(str(finding)))
        text.highlight_words([f"{finding.severity}[{finding.code}]"], _COLOURS[finding.severity])
        out.print(text, soft_wrap=True)


def say_table(table: Table) -> None:
    if table.title:
        say(table.title, style="bold")
    if len(table.rows) > _MOST_ROWS_TO_WRAP:
        say(_padded([table.columns, *table.rows]) + f"\n{table.note}".rstrip())
        return
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, column in enumerate(table.columns):
        figures = all(_FIGURE.fullmatch(row[index]) for row in table.rows)
        grid.add_column(Text(plain(column)), justify="right" if figures else "left", overflow="fold")
    for row in table.rows:
        grid.add_row(*(Text(plain(cell)) for cell in row))
    out = console()
    if not out.is_terminal:
        out.width = 160
    out.print(grid)
    if table.note:
        say(table.note, style="dim")


def say_matrix(matrix: Matrix) -> None:
    """The columns are numbered as the rows are, since names would not fit."""
    numbers, roomy = range(1, len(matrix.names) + 1), len(matrix.names) <= 5
    doubts = [[c and round(100 * c.doubt) for c in row] for row in matrix.cells]
    rows = tuple(
        (
            f"{n}. {name}",
            *(f"{c.value:.0%}" + f" ±{d}" * roomy if c else "–" for c, d in zip(row, doubt, strict=True)),
        )
        for n, name, row, doubt in zip(numbers, matrix.names, matrix.cells, doubts, strict=True)
    )
    note = "" if roomy else f"Each is give or take up to {max(d or 0 for row in doubts for d in row)} points."
    say_table(Table("", ("Wins against", *map(str, numbers)), rows, note))


def _padded(rows: list[tuple[str, ...]]) -> str:
    widths = [min(40, max(map(len, column))) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def say_answers(answers: Iterable[Answer]) -> None:
    for answer in answers:
        question = (plain(answer.question), f"bold {_MOODS[answer.mood]}")
        console().print(Text.assemble(question, " ", plain(answer.text)), soft_wrap=True)


def say_section(section: Section, prefix: str = "") -> None:
    say(prefix + section.title, style="bold")
    say_coverage(section.coverage)
    say(f"{section.summary}. {section.notice}".strip(), style="dim")
    say_table(section.table)
    if section.matrix:
        say()
        say_matrix(section.matrix)
        say()
    say_answers(section.review.answers)
    say()


def say_verdicts(findings: list[Finding], title: str = "Verdicts") -> None:
    warnings = sum(finding.severity == "warning" for finding in findings)
    notes = f", {count(len(findings) - warnings, 'note')}" if len(findings) > warnings else ""
    say(f"{title}: {count(warnings, 'warning') if warnings else 'no warnings'}{notes}.", style="bold")
    say_grouped(findings)


def say_grouped(findings: Iterable[Finding]) -> None:
    for group in grouped(findings):
        say_findings(group[:1])
        if group[1:]:
            say(f"  and {others_like(group)}; a report lists them all", style="bold")


def say_coverage(coverage: Iterable[str]) -> None:
    if text := " ".join(coverage):
        say(text)


def count_findings(findings: Iterable[Finding]) -> str:
    """Such as "1 error, 2 warnings, 0 notes"."""
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(count(counts[severity], severity) for severity in ("error", "warning", "note"))


@contextmanager
def refusals(as_json: Mapping[str, Any] | None = None) -> Iterator[None]:
    """Turn a refusal into its findings and an exit status.

    Under --json, pass the keys that the command promises: they are printed with the findings.
    """
    try:
        with _system_errors():
            yield
    except CardforgeError as refused:
        if as_json is not None:
            say_json({**as_json, "findings": [finding.as_json() for finding in refused.findings]})
        say_findings(refused.findings, stderr=True)
        raise typer.Exit(2 if isinstance(refused, UsageError) else 1) from None


@contextmanager
def _system_errors() -> Iterator[None]:
    """Any path can be too long or forbidden, and any disk full, wherever it is used."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise system_refusal(problem) from problem


def system_refusal(problem: OSError) -> CardforgeError:
    place = Place(str(problem.filename)) if problem.filename else None
    why = problem.strerror or problem
    if problem.errno in (errno.ENOSPC, errno.EFBIG) or not place:
        remedy = "free some disk space, or send the output somewhere else"
        return refusal("cannot-write", f"The output could not be written: {why}.", remedy, place)
    remedy = "check its name, and that you may use it and its folder"
    return refusal("unreadable-file", f"This cannot be used: {why}.", remedy, place)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal, and otherwise a line as each task starts.

    Library code sometimes swallows a Ctrl-C, so it is raised again at the next step.
    """
    pressed: list[int] = []

    def press(number: int, frame: object) -> None:
        pressed.append(number)
        raise KeyboardInterrupt

    def step(task: str, done: int, total: int) -> None:
        if pressed:
            raise KeyboardInterrupt
        show(task, done, total)

    with ExitStack() as stack:
        show = stack.enter_context(_display())
        usual = signal.getsignal(signal.SIGINT)
        if usual is signal.default_int_handler and threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, press))
        yield step


@contextmanager
def _display() -> Iterator[Progress]:
    errors = console(stderr=True)
    if not errors.is_terminal:
        started: set[str] = set()

        def announce(task: str, done: int, total: int) -> None:
            if task not in started:
                started.add(task)
                say(f"{task}...", stderr=True)

        yield announce
        return

    from rich import progress as bars

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
    )
    # No refresh thread: a worker forked while one held the console's lock would inherit it held.
    with bars.Progress(
        *columns, console=errors, transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:
        line = bar.add_task("", total=None)
        yield lambda task, done, total: bar.update(
            line, description=plain(task), completed=done, total=total, refresh=True
        )
