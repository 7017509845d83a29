"""Files of cards other than YAML, told apart by what they hold rather than by their names."""

import re
from pathlib import Path

from cardforge.model.findings import Place, refusal
from cardforge.sources import files
from cardforge.sources.entries import Draft, Reading, limit_designs
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.deck_page import is_page, read_page
from cardforge.sources.read.exported_page import is_exported_page, read_exported_page
from cardforge.sources.read.json_cards import read_json
from cardforge.sources.tables.card_rows import read_table
from cardforge.sources.tables.csv_tsv import read_separated

_OTHERS = {
    b"\xd0\xcf\x11\xe0": ("This is an old .xls workbook, or has a password.", "save it as plain XLSX or CSV"),
    b"%PDF-": ("This is a PDF, not a deck.", "name the deck's folder, deck file or spreadsheet"),
}


def read_other(path: Path, options: ReadOptions, reading: Reading) -> Draft:
    file, suffix = str(path), path.suffix.lower()
    data = files.read_bytes(path)
    if not data:
        raise files.empty(Place(file))
    for start, (message, remedy) in _OTHERS.items():
        if data.startswith(start):
            raise refusal("unreadable-file", message, remedy, Place(file))
    if data.startswith(b"PK\x03\x04") or suffix in (".xlsx", ".ods"):
        from cardforge.sources.tables.workbook import read_workbook

        grids = read_workbook(data, file, options, reading)
        entries = [entry for grid in grids for entry in read_table(grid, options, reading)]
        limit_designs(len(entries), Place(file))
        return Draft(entries)
    text, encoding = files.decode(data, file, options.encoding, reading.findings)
    table = suffix in (".csv", ".tsv")
    if suffix == ".json" or (not table and re.match(r'\s*(\[\s*\{|\{\s*")', text)):
        reading.dialects[file] = (encoding, "")
        return read_json(text, file, options, reading)
    if not table and is_exported_page(text):
        return read_exported_page(text, file, reading)
    if not table and is_page(text):
        return read_page(text, file, reading)
    grid, separator = read_separated(text, file, options)
    reading.dialects[file] = (encoding, separator)
    return Draft(read_table(grid, options, reading))
