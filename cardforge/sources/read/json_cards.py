"""Cards in JSON, or in YAML that is no deck file. Their keys are read as a spreadsheet's headers are."""

from typing import Any

from cardforge.model.findings import Origin, Place, refusal
from cardforge.sources import files
from cardforge.sources.column_headers import assign
from cardforge.sources.entries import Draft, Entry, Reading, limit_designs
from cardforge.sources.header_words import squeezed
from cardforge.sources.options import ReadOptions
from cardforge.sources.read.keyed_cards import cards_of_no_deck, keyed_cards
from cardforge.sources.read.tree import Node, own_keys, parse_json
from cardforge.sources.tables.card_rows import no_name_column, remark_on_blanks


def read_json(text: str, file: str, options: ReadOptions, reading: Reading) -> Draft:
    root = parse_json(text, file, reading.findings)
    return read_loose(root, *_cards(root, file), file, options, reading)


def read_loose(
    root: Node, holders: list[str], cards: list[Node], file: str, options: ReadOptions, reading: Reading
) -> Draft:
    """`holders` are the keys of `root` that the cards stand under."""
    limit_designs(len(cards), Place(file))
    values, origin = own_keys(root, file)
    for key in (*holders, "$schema"):
        values.pop(key, None)
    if not cards:
        raise files.empty(Place(file))
    objects = [card for card in cards if isinstance(card.value, dict)]
    for card in cards:
        if not isinstance(card.value, dict):
            message = "This item is not a card, so it was skipped."
            remedy = 'write each card as {"name": "..."}'
            reading.add("note" if card.null else "warning", "row-skipped", message, remedy, card.place(file))
    spellings: dict[str, str] = {}
    for card in objects:
        for header, _ in card.children():
            spellings.setdefault(squeezed(str(header)), str(header))
    headers = dict(enumerate(spellings.values(), 1))
    place = cards[0].place(file)
    columns = assign(headers, options, place, reading)
    if "name" not in columns.values():
        raise no_name_column(headers, place)
    keys = {word: columns[column] for column, word in enumerate(spellings, 1)}
    entries = []
    for card in objects:
        entry = _entry(card, keys, file, reading)
        if entry.values.get("name"):
            entries.append(entry)
        else:
            message = "This item has no name, so it was skipped."
            reading.add("warning", "row-skipped", message, "if it is a card, name it", entry.origin.place)
    remark_on_blanks(entries, place, reading)
    return Draft(entries, values, origin)


def _cards(root: Node, file: str) -> tuple[list[str], list[Node]]:
    """The keys that hold the cards, and the cards."""
    if isinstance(root.value, list):
        return [], root.value
    for key, node in root.children():
        if str(key).lower() == "cards" and (isinstance(node.value, list) or keyed_cards(node)):
            return [str(key)], node.value if isinstance(node.value, list) else keyed_cards(node) or []
    lists = {str(key): node.value for key, node in root.children() if isinstance(node.value, list)}
    likely = [key for key, items in lists.items() if items and isinstance(items[0].value, dict)]
    if len(likely) == 1:
        return likely, lists[likely[0]]
    if found := cards_of_no_deck(root):
        return found
    remedy = 'write a list such as [{"name": "Wren"}], or put that list under "cards"'
    raise refusal("malformed-file", "This JSON has no single list of cards.", remedy, root.place(file))


def _entry(card: Node, keys: dict[str, str | None], file: str, reading: Reading) -> Entry:
    values: dict[str, Any] = {}
    places: dict[tuple[str | int, ...], Place] = {}
    for header, node in card.children():
        if key := keys[squeezed(str(header))]:
            if key in values:
                message = f'"{header}" is given twice, in two spellings.'
                reading.add("error", "repeated-key", message, "remove one of them", node.place(file))
            value = node.plain()
            listed = isinstance(value, list) and all(isinstance(item, str) for item in value)
            values[key] = ", ".join(value) if listed and key not in ("abilities", "art_focus") else value
            places |= {(key,): node.place(file), **node.places(file, (key,))}
    return Entry(values, Origin(card.place(file), places), loose=True)
