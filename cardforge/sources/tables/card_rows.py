"""A grid of cells to cards. No row is dropped, and no column guessed, without a finding."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, islice

from cardforge.model import limits
from cardforge.model.findings import Origin, Place, Severity, refusal
from cardforge.model.wording import abridged, count, listing
from cardforge.sources import files, values
from cardforge.sources.column_headers import assign, header_score
from cardforge.sources.entries import NEW_COLUMN, Entry, Reading, limit_designs
from cardforge.sources.header_words import FIELD_MARK, PHRASE, may_be_a_quantity, meaning, squeezed
from cardforge.sources.options import ReadOptions
from cardforge.sources.tables.cell_formats import apply_formats, report_pictures
from cardforge.sources.tables.grid import Cells, Grid, letters
from cardforge.sources.tables.sections import headings, is_new_header, repeats_header
from cardforge.sources.validation import quoted

_TOTAL_WORDS = (
    "total totals totalcards grandtotal subtotal subtotals soustotal totale totaal zwischensumme insgesamt "
    "razem итого всего 合计 合計 小计 小計 总计 總計 합계 소계"
)
_TOTALS = set(map(squeezed, _TOTAL_WORDS.split()))
#: These could well name a card.
_SUMS = ("sum", "summe", "gesamt", "suma", "somme", "summa", "toplam")
_COUNT_IN_NAME = re.compile(r"^\d{1,3} ?[x×] | \(?(?:[x×] ?\d{1,3}|\d{1,3} ?[x×])\)?$", re.IGNORECASE)
_DOUBTS = {
    "no-stored-value": "open the file in a spreadsheet program and save it, or type the value in",
    "cell-error": "mend the formula, or type the value in",
    "stray-quote": 'if they are cards, close the quote on its own row; inside a quoted cell, write " as ""',
    "cell-date": "if you did not mean a date, format the column as text and type it again",
}


def header_row(grid: Grid, options: ReadOptions) -> tuple[int, int]:
    """The row that most looks like a header, and its score. A title above it has fewer cells."""
    top = islice(grid.rows.items(), 50)
    scores = [(header_score(cells.values(), options), len(cells) > 1, -row) for row, cells in top]
    score, _, row = max(scores, default=(0, False, 0))
    if not score:
        widest = max(map(len, islice(grid.rows.values(), 50)), default=0)
        return next((row for row, cells in grid.rows.items() if len(cells) * 2 > widest), 0), 0
    best = grid.rows[-row]
    earlier = (at for at in grid.rows if at < -row and is_new_header(grid.rows[at], best))
    return next(earlier, -row), score


def read_table(grid: Grid, options: ReadOptions, reading: Reading) -> list[Entry]:
    if grid.refused:
        raise grid.refused
    if not grid.rows:
        raise files.empty(grid.place())
    top = header_row(grid, options)[0] if options.header else 0
    _above(grid, top, reading)
    header = grid.rows.get(top, {})
    body: dict[int, Cells] = {}
    tables = {top: body}
    for row, cells in grid.rows.items():
        if row > top and body and is_new_header(cells, header):
            header, tables[row] = cells, (body := {})
            if len(tables) > limits.TABLES:
                message = f"This sheet passes the limit of {limits.TABLES} different headers."
                raise refusal("limit", message, "give its cards one header", grid.place(row))
            message = f"This row is a new header, for the rows under it: {_glimpse(cells)}."
            reading.add(
                "note", "columns-read", message, "if it is a card, give it another name", grid.place(row)
            )
        elif row > top:
            body[row] = cells
    entries: list[Entry] = []
    for at, rows in tables.items():
        entries += _cards(grid, at, rows, options, reading) if rows or at == top else []
    report_pictures(grid, reading)
    remark_on_blanks(entries, grid.place(top or None), reading)
    return entries


def _cards(
    grid: Grid, top: int, body: Mapping[int, Cells], options: ReadOptions, reading: Reading
) -> list[Entry]:
    """Those of `body`, under the header in row `top`."""
    header = grid.rows.get(top, {})
    columns = _columns(grid, top, body, options, reading)
    keys = {column: key for column, key in sorted(columns.items()) if key}
    name_column = next(column for column, key in keys.items() if key == "name")
    grid.limit_cells(len(keys) * len(body), top)
    apply_formats(grid, body, keys, reading)
    for (row, column), (code, what) in grid.doubts.items():
        if top < row and (row in body or row not in grid.rows) and column in keys:
            message = f"The cell {letters(column)}{row} {what}."
            severity: Severity = "warning" if column in grid.rows.get(row, ()) else "error"
            reading.add(severity, code, message, _DOUBTS[code], grid.place(row, column))
    _unlike_the_screen(grid, top, keys, reading)
    entries: list[Entry] = []
    bottom = max((row for row, cells in body.items() if name_column in cells), default=0)
    free = grid.place(top or None, max(map(max, grid.rows.values())) + 1)
    repeats = {row for row, cells in body.items() if header and repeats_header(cells, header, name_column)}
    skipped = dict.fromkeys(repeats, "repeats the header")
    others = {
        row: cells
        for row, cells in body.items()
        if row not in repeats and not _not_a_card(cells, header, name_column, keys, [], False)
    }
    skipped |= dict.fromkeys(headings(others, name_column, keys), "looks like a heading")
    rows_since_card = 0
    for row, cells in body.items():
        rows_since_card += 1
        # Only a row just under cards, or the last, is added up against them.
        above = entries if rows_since_card < 3 or row == bottom else entries[-2:]
        if top in grid.widths and max(cells) > grid.widths[top] and max(cells) not in columns:
            message = f"This row has {max(cells)} cells, but the header has {grid.widths[top]}."
            remedy = "put quotes round text that holds the separator, or give the last column a header"
            reading.lose(refusal("ragged-row", message, remedy, grid.place(row), cells.get(name_column)))
        elif why := _not_a_card(cells, header, name_column, keys, above, row == bottom) or skipped.get(row):
            message = f"This row {why}, so it was skipped: {_glimpse(cells)}."
            mend = "fill in its copies or its text" if "heading" in why else "mend its name"
            remedy = f"if it is a card, {mend}; if not, nothing needs doing"
            reading.add("warning", "row-skipped", message, remedy, grid.place(row))
        else:
            places: dict[tuple[str | int, ...], Place]
            places = {(key,): grid.place(row, column) for column, key in keys.items()}
            places[NEW_COLUMN] = free
            given = {key: cells.get(column) for column, key in keys.items()}
            entries.append(Entry(given, Origin(grid.place(row), places), loose=True))
            limit_designs(len(entries), grid.place(row))
            rows_since_card = 0
    if not body:
        raise refusal("empty-file", "There are no cards under the header.", "add a row", grid.place(top))
    return entries


def _columns(
    grid: Grid, top: int, body: Mapping[int, Cells], options: ReadOptions, reading: Reading
) -> dict[int, str | None]:
    header, place = grid.rows.get(top, {}), grid.place(top or None)
    columns = assign(header, options, place, reading)
    used = sorted({column for cells in body.values() for column in cells})
    for column, key in columns.items():
        if key and column not in header and column not in used:
            message = f"Column {column}, given for {key}, is empty."
            raise refusal("unknown-column", message, "count the columns from 1", place)
    spare = [column for column in used if column not in columns]
    if "name" not in columns.values():
        if options.header or not spare:
            raise no_name_column(header, place)
        worded = (
            c for c in spare if values.inferred({cells[c] for cells in body.values() if c in cells}) == "text"
        )
        column = next(worded, spare[0])
        columns[column] = "name"
        spare.remove(column)
        message = f"Read column {column} as the name."
        reading.add("note", "columns-read", message, "if that is wrong, use --column name=NUMBER", place)
    if not options.header:
        return columns | _unheaded(spare, body, "text" not in columns.values(), place, reading)
    spare = [column for column in spare if column <= grid.widths.get(top, column)]
    if spare:
        first = next(cells[spare[0]] for cells in body.values() if spare[0] in cells)
        which = f"Column {spare[0]} has" if len(spare) == 1 else f"Columns {listing(spare[:20])} have"
        message = f"{which} no header, so values such as {quoted(first)} were not read."
        remedy = f"add a header, or say what it holds, as in --column copies={spare[0]}"
        reading.add("warning", "column-skipped", message, remedy, place)
    return columns


def _unheaded(
    spare: list[int], body: Mapping[int, Cells], needs_text: bool, place: Place, reading: Reading
) -> dict[int, str]:
    """With no header, the wordiest column is the text, and each of the others is a field."""
    keys = {column: f"column_{column}" for column in spare}
    spaces = {column: sum(cells.get(column, "").count(" ") for cells in body.values()) for column in spare}
    if needs_text and spare and 2 * max(spaces.values()) >= len(body):
        keys[max(spare, key=spaces.__getitem__)] = "text"
    if keys:
        read = [f"column {at} as {'the text' if key == 'text' else 'a field'}" for at, key in keys.items()]
        remedy = (
            f"say what one holds with --column copies={spare[-1]}, or name it with --column cost={spare[-1]}"
        )
        reading.add("note", "columns-read", f"Read {listing(read[:20])}.", remedy, place)
    return keys


def no_name_column(header: Mapping[int, str], place: Place) -> Exception:
    found = abridged(map(quoted, header.values()), 12) or "empty"
    return refusal(
        "no-name-column",
        f"No column is headed Name or Title. The headers are {found}.",
        "say which holds the names with --column name=HEADER, or in a deck file with "
        "cards: [{file: FILE, columns: {name: HEADER}}]; with no header row, use --no-header",
        place,
    )


def _glimpse(cells: Cells) -> str:
    return quoted(" | ".join(" ".join(text.split()) for text in islice(cells.values(), 8)))


def _above(grid: Grid, top: int, reading: Reading) -> None:
    for row, cells in grid.rows.items():
        if row >= top:
            return
        like_a_card = len(cells) > 1 and len(cells) * 2 > len(grid.rows[top])
        message = f"This row is above the header in row {top}, so it was skipped: {_glimpse(cells)}."
        remedy = "if it is a card, move it below the header"
        reading.add("warning" if like_a_card else "note", "row-skipped", message, remedy, grid.place(row))


def _unlike_the_screen(grid: Grid, top: int, keys: Mapping[int, str], reading: Reading) -> None:
    """Where what is read is not what a spreadsheet program shows."""
    if rows := sorted(row for row in grid.hidden_rows if row > top and row in grid.rows):
        message = f"{_hidden('Row', list(map(str, rows)))} read like any other."
        remedy = "to leave a card out, delete its row or give it 0 copies"
        reading.add("note", "hidden-cells", message, remedy, grid.place(rows[0]))
    if hidden := [column for column in keys if any(column in span for span in grid.hidden_columns[:500])]:
        message = f"{_hidden('Column', list(map(letters, hidden)))} read like any other."
        remedy = "to keep one off the cards, add --ignore HEADER; in a deck file, ignore: [HEADER]"
        reading.add("note", "hidden-cells", message, remedy, grid.place(top or None, hidden[0]))
    for column, row in grid.formatted.items():
        if column in keys and column in grid.rows.get(row, ()):
            message = (
                f"Column {letters(column)} is read as plain numbers, without the signs or units of its "
                f"format: {letters(column)}{row} is {grid.rows[row][column]}."
            )
            remedy = "to print a value just as it is shown, format the column as text and type it in"
            reading.add("note", "number-format", message, remedy, grid.place(row, column))


def _hidden(noun: str, names: list[str]) -> str:
    if len(names) == 1:
        return f"{noun} {names[0]} is hidden, and was"
    return f"{noun}s {abridged(names, 8)} are hidden, and were"


def _not_a_card(
    cells: Cells,
    header: Cells,
    name_column: int,
    keys: Mapping[int, str],
    earlier: Sequence[Entry],
    last: bool,
) -> str | None:
    name = cells.get(name_column)
    if name is None:
        return "has no name"
    if name.startswith(("# ", "//")) and not any(keys.get(column) in ("copies", "type") for column in cells):
        return "is a comment"
    if len(header) > 1 and len(cells) == 1 and re.fullmatch(r"[-=_*~#]{3,}|```\w*", name):
        return "is only a dividing line"
    if len(cells) > 1 and all(re.fullmatch(r":?[-=]{3,}:?", text) for text in cells.values()):
        return "is only a dividing line"
    if earlier and len(name) < 40:
        given = {keys[column]: text for column, text in cells.items() if column in keys}
        return "is a total" if _is_total(given, earlier, last) else None
    return None


def _is_total(given: Mapping[str, str], earlier: Sequence[Entry], last: bool) -> bool:
    name, words = squeezed(given["name"]), set(map(squeezed, given["name"].split()))
    if name not in _TOTALS and name not in _SUMS and not words & _TOTALS:
        return False
    figures = {key: _count(text) for key, text in given.items()}
    only_figures = len(figures) - 1 == sum(map(bool, figures.values())) > 0
    if name in _TOTALS and only_figures and (len(earlier) > 1 or name.startswith("sub")):
        return True
    if name in _TOTALS or name in _SUMS:
        sums = (sum(_count(entry.values[key]) for entry in earlier) == figures[key] > 0 for key in figures)
        return len(earlier) > 1 and last and any(sums)
    # Total War is a card. Total Spells is emptier than the cards above it, and adds them up.
    above = accumulate(_count(entry.values.get("copies")) for entry in earlier[:-200:-1])
    emptier = len(given) < sum(map(bool, earlier[-1].values.values()))
    return only_figures and emptier and "copies" in figures and figures["copies"] in islice(above, 1, None)


def _count(text: str | None) -> int:
    try:
        return values.whole(text or "")
    except ValueError:
        return 0


def remark_on_blanks(entries: Sequence[Entry], place: Place, reading: Reading) -> None:
    if entries and not any("copies" in entry.values for entry in entries):
        message = "There is no column of quantities, so each card has 1 copy."
        remedy = "add a column headed Copies, or name it with --column copies=HEADER"
        names = [str(entry.values["name"]) for entry in entries]
        doubt = True
        if sideways := _headers_among(names):
            message += f" {listing(map(quoted, sideways[:3]))} look like headers, and were read as cards."
            remedy = "if each column is a card, paste the sheet transposed, so that each row is one"
        elif header := _possible_counts(entries, reading):
            message += f" The column {quoted(header)} prints as a field."
            remedy = f'if it is the quantity, add --column "copies={header}"; '
            remedy += f'if not, head it "{header}{FIELD_MARK}"'
        elif counted := next(filter(_COUNT_IN_NAME.search, names), None):
            message += f" The name {quoted(counted)} prints as it is."
            remedy = "if that holds a quantity, move it to a column headed Copies"
        else:
            doubt = False
        reading.add("warning" if doubt else "note", "blank-count", message, remedy, place)
    elif blank := [entry for entry in entries if not entry.values.get("copies")]:
        name = str(blank[0].values["name"])
        others = f" The same goes for {count(len(blank) - 1, 'more card')}." if blank[1:] else ""
        message = f"{name[:80]} has a blank count, which is read as 1.{others}"
        remedy = "write the count; 0 leaves a card out"
        reading.add("note", "blank-count", message, remedy, blank[0].origin.of("copies"), name)
    bare = [entry for entry in entries if sum(map(bool, entry.values.values())) == 1]
    full = sum(sum(map(bool, entry.values.values())) > 2 for entry in entries)
    like_sections = 1 < len(bare) <= len(entries) / 2 and entries[0] is bare[0]
    for entry in bare if full > len(bare) or like_sections else ():
        name = str(entry.values["name"])
        message = f"Only the name is filled in for {quoted(name)}. It was read as a card."
        remedy = "if it is a heading or a note, move it out of the column of names"
        reading.add("warning", "name-only", message, remedy, entry.origin.place, name)


def _headers_among(names: Sequence[str]) -> list[str]:
    """In a sheet with a column for each card. Health and Attack are as likely to be cards."""
    meant = {name: found.key for name in names[:30] if (found := meaning(name)) and found.rank < PHRASE}
    return list(meant) if len(meant) > 1 and {"copies", "text", "type"} & set(meant.values()) else []


def _possible_counts(entries: Sequence[Entry], reading: Reading) -> str | None:
    for key, header in reading.headers.items():
        if key not in reading.declared and may_be_a_quantity(header):
            given = [str(entry.values[key]) for entry in entries if entry.values.get(key)]
            # Numbers that run 1, 2, 3 are the cards' own.
            if values.inferred(given) == "int" and given != [str(n + 1) for n in range(len(given))]:
                return " ".join(header.split())
    return None
