"""Which spreadsheet header stands for which key of a card."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from cardforge.model.cards import CARD_KEYS
from cardforge.model.findings import Place, refusal
from cardforge.model.wording import listing, suggestion
from cardforge.sources.entries import Reading
from cardforge.sources.header_words import DOUBTFUL, FIELD_MARK, PHRASE, YIELDING, meaning, squeezed
from cardforge.sources.options import ReadOptions
from cardforge.sources.validation import quoted

# Keys whose names a designer may well use for something else, and what they do here.
_UNOBVIOUS = {
    "number": "each card's number in its set, which prints in the footer, and not as its copies",
    "sample": "the mark of a sample card, true or false",
}


def field_key(header: str) -> str:
    return "_".join(re.findall(r"[^\s\x00-/:-@\[-^`{-\x9f\ud800-\udfff]+", header.lower())) or header


def header_score(cells: Iterable[str], options: ReadOptions) -> int:
    """How much a row looks like the header. It is 0 unless the row says where the names are."""
    short = [cell for cell in cells if len(cell) < 200]
    asked = {squeezed(header): key for key, header in options.columns.items() if not header.isdecimal()}
    meant = {cell: found for cell in short if (found := meaning(cell))}
    keys = {asked.get(squeezed(cell)) or (meant.get(cell) or [None])[0] for cell in short} - {None}
    if "name" in asked.values():
        return len(keys) * any(asked.get(squeezed(cell)) == "name" for cell in short)
    # One known word alone could as well be a card's own: a kind of Effect, or a card named Title.
    doubtful = len(short) == 1 and any(found.rank == DOUBTFUL for found in meant.values())
    if len(keys) == 1 and ("name" not in keys or doubtful or any(map(str.isdecimal, short))):
        return 0
    return len(keys) if "name" in keys or "name" in options.columns else 0


def assign(
    headers: Mapping[int, str], options: ReadOptions, place: Place, reading: Reading
) -> dict[int, str | None]:
    """Each column's key, or None for one that is ignored. A column with no header may have neither."""
    chosen: dict[int, str | None] = {}
    for header in options.ignore:
        if header in reading.ignored:
            if not header.isdecimal() and squeezed(header) not in map(squeezed, headers.values()):
                continue
            reading.ignored[header] = True
        chosen |= dict.fromkeys(_find(header, headers, "ignore", place))
    for key, header in options.columns.items():
        column, *twins = _find(header, headers, f"--column {key}", place)
        if twins:
            message = f"Columns {listing([column, *twins])} are all headed {quoted(header)}."
            raise refusal("ambiguous-column", message, f"choose by number: --column {key}={column}", place)
        chosen[column] = (meaning(key) or [field_key(key)])[0]
    rivals: dict[str, list[tuple[int, int]]] = defaultdict(list)
    words = {squeezed(header) for header in headers.values()}
    for column, header in headers.items():
        # A name in Spanish, a count in French.
        found = ("copies", 1) if squeezed(header) == "nombre" and "nom" in words else meaning(header)
        if found and found[1] >= YIELDING and field_key(header) in reading.declared:
            continue
        if found and column not in chosen and found[0] not in chosen.values():
            rivals[found[0]].append((found[1], column))
    guessed = {}
    for key, ranked in rivals.items():
        (rank, column), *others = sorted(ranked)
        tied = [other for at, other in others if at == rank or (key == "copies" and at < YIELDING)]
        if tied and rank >= PHRASE and key not in ("name", "copies"):
            continue
        if tied:
            raise _ambiguous(key, sorted([column, *tied]), headers, place)
        chosen[column] = key
        if rank == DOUBTFUL and key == "copies":
            message = f"Read the column {quoted(headers[column])} as how many copies of each card to print."
            remedy = f'if it is, head it Copies; if not, head it "{headers[column]}{FIELD_MARK}"'
            reading.add("warning", "columns-read", message, remedy, place)
        elif key in _UNOBVIOUS and (not rank or "copies" not in (*rivals, *chosen.values())):
            _explain(key, headers[column], place, reading)
        elif rank:
            guessed[column] = f"{quoted(headers[column])} as {key}"
    if guessed:
        message = f"Read the column {listing(guessed[column] for column in sorted(guessed))}."
        remedy = "if that is wrong, say which column holds a key with --column KEY=HEADER"
        reading.add("note", "columns-read", message, remedy, place)
    taken = set(chosen.values())
    for column, header in headers.items():
        if column not in chosen:
            key = field_key(header.removesuffix(FIELD_MARK))
            if key in taken or (key in CARD_KEYS and not header.endswith(FIELD_MARK)):
                key = f"{key}_{column}"
                message = f"Another column already stands for {quoted(header)}, so this one is read as {key}."
                reading.add("warning", "unknown-column", message, "give it a header of its own", place)
            chosen[column] = key
            taken.add(key)
            reading.headers.setdefault(key, header)
    reading.columns |= {header: key for column, header in headers.items() if (key := chosen[column] or "")}
    return chosen


def _explain(key: str, header: str, place: Place, reading: Reading) -> None:
    remedy = f'if it is a value of your own, head it "{header}{FIELD_MARK}"'
    if key == "number":
        remedy = f'if it is the quantity, head it Copies or add --column "copies={header}"; {remedy}'
    message = f"Read the column {quoted(header)} as {_UNOBVIOUS[key]}."
    reading.add("note", "columns-read", message, remedy, place)


def _find(given: str, headers: Mapping[int, str], option: str, place: Place) -> list[int]:
    exact = [column for column, header in headers.items() if header == given]
    alike = [column for column, header in headers.items() if squeezed(header) == squeezed(given)]
    if re.fullmatch(r"[1-9][0-9]{0,5}", given):
        return [int(given)]
    if not alike:
        known = list(headers.values())[:30]
        remedy = suggestion(given, known) if known else "give the column's number, from 1"
        raise refusal("unknown-column", f"There is no column {quoted(given)} for {option}.", remedy, place)
    return exact or alike


def _ambiguous(key: str, columns: list[int], headers: Mapping[int, str], place: Place) -> Exception:
    names = [" ".join(headers[column].split()) for column in columns[:9]]
    picks = names if len(set(map(squeezed, names))) == len(names) else list(map(str, columns[:9]))
    flags = [f"--column {key}={pick}" if pick.isalnum() else f'--column "{key}={pick}"' for pick in picks]
    message = f"The columns {listing(map(quoted, names))} could each be the {key}."
    remedy = f"choose with {listing(flags, 'or')}; in a deck file, columns: {{{key}: {picks[0]}}}"
    return refusal("ambiguous-column", message, remedy, place)
