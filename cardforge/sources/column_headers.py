"""Which spreadsheet header stands for which key of a card."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from cardforge.model.cards import CARD_KEYS
from cardforge.model.findings import Place, refusal
from cardforge.model.wording import listing, suggestion
from cardforge.sources.entries import Reading
from cardforge.sources.options import ReadOptions
from cardforge.sources.validation import quoted

# After the key itself, the best header first. The others that a sheet has become fields.
_SYNONYMS = {
    "name": "cardname nom nomdelacarte kartenname nombre nombredelacarta nome naam 名称 名字 卡名 "
    "title cardtitle titre titel titulo card names cardnames carte karte carta",
    "type": "cardtype typ kartentyp tipo tipodecarta typedecarte 类型",
    "kind": "subtype soustype untertyp subtipo",
    "copies": "qty quantity count cardcount amount numberofcopies noofcopies numcopies howmany "
    "quantite qte exemplaires anzahl menge stuckzahl kopien cantidad copias quantidade aantal 数量 张数",
    "growth": "growthscore",
    "ubiquity": "ubiquityscore",
    "health": "healthdice",
    "attack": "attackdice",
    "abilities": "ability smitingabilities capacites fahigkeiten habilidades",
    "text": "rulestext cardtext ruletext rules effect description body texte effet regeltext effekt "
    "beschreibung texto efecto descripcion 效果 描述",
    "flavor": "flavour flavortext flavourtext",
    "art": "artwork image imagefile picture illustration img bild imagen",
    "artist": "illustrator artiste kunstler artista",
    "number": "cardnumber cardno collectornumber numero nummer",
}
_MEANINGS = {key.replace("_", ""): (key, 0) for key in CARD_KEYS} | {
    word: (key, rank) for key, words in _SYNONYMS.items() for rank, word in enumerate(words.split(), 1)
}
# Keys whose names a designer may well use for something else, and what they do here.
_UNOBVIOUS = {
    "number": "each card's number in its set, which prints in the footer, and not as its copies",
    "sample": "the mark of a sample card, true or false",
}
#: Ends a header that is a field of the deck's own, though it looks like a key: "count (field)".
FIELD_MARK = " (field)"


@lru_cache(maxsize=4096)
def squeezed(header: str) -> str:
    """A header without its letter case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", header.casefold()))) or header


def meaning(header: str) -> tuple[str, int] | None:
    """The key that a header stands for, and its rank among that key's headers."""
    return _MEANINGS.get(squeezed(header)) if len(header) < 40 else None


def field_key(header: str) -> str:
    return "_".join(re.findall(r"[^\s\x00-/:-@\[-^`{-\x9f\ud800-\udfff]+", header.lower())) or header


def header_score(cells: Iterable[str], options: ReadOptions) -> int:
    """How much a row looks like the header. It is 0 unless the row says where the names are."""
    short = [cell for cell in cells if len(cell) < 200]
    asked = {squeezed(header): key for key, header in options.columns.items() if not header.isdecimal()}
    keys = {asked.get(squeezed(cell)) or (meaning(cell) or [None])[0] for cell in short} - {None}
    if "name" in asked.values():
        return len(keys) * any(asked.get(squeezed(cell)) == "name" for cell in short)
    # One known word alone could as well be a card's own: a kind of Effect, or a card named Title.
    if len(keys) == 1 and ("name" not in keys or any(map(str.isdecimal, short))):
        return 0
    return len(keys) if "name" in keys or "name" in options.columns else 0


def assign(
    headers: Mapping[int, str], options: ReadOptions, place: Place, reading: Reading
) -> dict[int, str | None]:
    """Each column's key, or None for one that is ignored. A column with no header may have neither."""
    chosen: dict[int, str | None] = {}
    for header in options.ignore:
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
        if found and column not in chosen and found[0] not in chosen.values():
            rivals[found[0]].append((found[1], column))
    guessed = {}
    for key, ranked in rivals.items():
        (rank, column), *others = sorted(ranked)
        if tied := [other for other_rank, other in others if key == "copies" or other_rank == rank]:
            raise _ambiguous(key, sorted([column, *tied]), headers, place)
        chosen[column] = key
        if key in _UNOBVIOUS and (not rank or "copies" not in (*rivals, *chosen.values())):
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
    names = [headers[column] for column in columns[:9]]
    picks = names if len(set(map(squeezed, names))) == len(names) else list(map(str, columns[:9]))
    flags = [f'--column "{key}={pick}"' if " " in pick else f"--column {key}={pick}" for pick in picks]
    message = f"The columns {listing(map(quoted, names))} could each be the {key}."
    remedy = f"choose with {listing(flags, 'or')}; in a deck file, columns: {{{key}: {picks[0]}}}"
    return refusal("ambiguous-column", message, remedy, place)
