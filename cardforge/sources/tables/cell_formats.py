"""A workbook's bold, italics, strike-through and pictures: what of them prints, and what must be said."""

import re
from collections.abc import Mapping
from itertools import groupby

from cardforge.model.cards import CARD_KEYS
from cardforge.model.wording import count
from cardforge.sources import values
from cardforge.sources.entries import Reading
from cardforge.sources.tables.grid import Cells, Grid, Run, letters
from cardforge.sources.validation import quoted


def apply_formats(grid: Grid, body: Mapping[int, Cells], keys: Mapping[int, str], reading: Reading) -> None:
    """Rewrite the cells of `body` as they should print."""
    unprinted = []
    for (row, column), runs in grid.runs.items():
        if column not in keys or column not in body.get(row, ()):
            continue
        cell, place = f"{letters(column)}{row}", grid.place(row, column)
        live = [run for run in runs if "s" not in run.styles]
        plain = values.tidy("".join(run.text for run in live))
        if not plain:
            message = f"The cell {cell} is struck through, but was read like any other."
            remedy = "to leave it out, delete it; to leave out its card, give that 0 copies"
            reading.add("warning", "struck-text", message, remedy, place)
            continue
        if struck := " ".join(run.text.strip() for run in runs if "s" in run.styles).strip():
            message = f"In the cell {cell}, {quoted(struck)} is struck through, so it was left out."
            reading.add("warning", "struck-text", message, "delete it, or take the line off it", place)
            body[row][column] = re.sub(" {2,}", " ", plain)
        worded = [run for run in live if run.text.strip()]
        if len({run.styles for run in worded}) > 1:
            prose = keys[column] in ("text", "flavor") or keys[column] not in CARD_KEYS
            if prose and values.inferred([plain]) == "text":
                body[row][column] = re.sub(" {2,}", " ", values.tidy(_tagged(live)))
            else:
                unprinted.append((row, column))
        if len({run.other for run in worded}) > 1:
            unprinted.append((row, column))
    if unprinted:
        message = f"Some words in {_cells(unprinted)} have a format that does not print."
        remedy = "bold, italic and underlined words print in text, flavour and fields; colours never do"
        reading.add("warning", "format-dropped", message, remedy, grid.place(*unprinted[0]))


def report_pictures(grid: Grid, reading: Reading) -> None:
    if grid.pictures:
        message = f"There is a picture at {_cells(grid.pictures)}. Pictures inside a workbook do not print."
        remedy = "save each as a file beside the workbook, and put its name in a column headed Art"
        reading.add("warning", "picture-dropped", message, remedy, grid.place(*min(grid.pictures)))


def _tagged(runs: list[Run]) -> str:
    parts = []
    for styles, alike in groupby(runs, lambda run: run.styles):
        text = "".join(run.text for run in alike)
        opening, closing = (
            "".join(f"<{slash}{tag}>" for tag in styles[::step]) for slash, step in (("", 1), ("/", -1))
        )
        parts.append(text.replace(words, opening + words + closing, 1) if (words := text.strip()) else text)
    return "".join(parts)


def _cells(places: list[tuple[int, int]]) -> str:
    (row, column), *others = sorted(set(places))
    return f"{letters(column)}{row}" + (f" and {count(len(others), 'other cell')}" if others else "")
