"""Rows that divide a sheet of cards: section headings, and headers that come again."""

import re
from collections.abc import Mapping
from itertools import pairwise

from cardforge.sources.header_words import PHRASE, meaning, squeezed
from cardforge.sources.tables.grid import Cells

_DECORATED = re.compile(r".+:|\[.+\]|[-=*_~—–#]{2,} ?\w.*|.+ \(\d+(?: cards?)?\)", re.IGNORECASE)


def repeats_header(cells: Cells, header: Cells, name_column: int) -> bool:
    """Perhaps in other letters, in part, or with a section's name in place of the first word."""
    same = [column for column, text in cells.items() if squeezed(text) == squeezed(header.get(column, ""))]
    if len(same) == len(cells):
        return len(cells) > 1 or len(header) == 1
    return len(same) == len(cells) - 1 > 1 and name_column not in same


def is_new_header(cells: Cells, header: Cells) -> bool:
    """Whether it starts another table, with columns of its own. Both have the same word for the name."""
    if len(cells) < 2 or any(map(str.isdecimal, cells.values())):
        return False
    meant = {
        squeezed(text): found for text in cells.values() if (found := meaning(text)) and found.rank <= PHRASE
    }
    old = {squeezed(text): column for column, text in header.items()}
    named = any(found.key == "name" and word in old for word, found in meant.items())
    known = sum(squeezed(text) in old or squeezed(text) in meant for text in cells.values())
    return named and known > 1 and any(old.get(squeezed(text)) != column for column, text in cells.items())


def headings(body: Mapping[int, Cells], name_column: int, keys: Mapping[int, str]) -> set[int]:
    """Rows with only a name that stand over cards. One such row alone is as likely a card not yet written."""
    counts = [column for column, key in keys.items() if key == "copies"]
    # A column that is the same all the way down was filled without regard to the rows.
    uniform = {column for column in keys if len({cells.get(column) for cells in body.values()}) == 1}
    bare = {row for row, cells in body.items() if set(cells) - (uniform - set(counts)) == {name_column}}
    cards = [cells for row, cells in body.items() if row not in bare]
    rows = list(body)
    over = [row for row, below in pairwise(rows) if row in bare and below not in bare]
    if not over or 2 * len(bare) > len(body):
        return set()
    groups = {
        squeezed(cells[column]) for cells in cards for column in cells if keys.get(column) in ("type", "kind")
    }
    names = {row: body[row][name_column] for row in over}
    capitals = any(cells[name_column].isupper() for cells in cards)
    marked = {
        row
        for row, name in names.items()
        if _DECORATED.fullmatch(name)
        or groups & {squeezed(name), squeezed(name).removesuffix("s")}
        or (name.isupper() and not capitals and row - 1 not in body and row + 1 in body)
    }
    counted = 2 * sum(all(column in cells for column in counts) for cells in cards) >= len(cards)
    full = 2 * sum(len(cells) > 2 - (not counts) for cells in cards) > len(cards)
    apart = all(row - 1 not in body for row in over) and any(row + 1 in body for row in over)
    # Sections start at the top, and there are at least two.
    if over[0] == rows[0] and len(over) > 1 and counted and ((full and len(keys) > 2) or apart):
        return set(over)
    return marked if counted else set()
