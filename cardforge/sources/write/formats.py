"""A deck as plain data, as a deck file, and as a spreadsheet."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from cardforge.model.cards import CARD_KEYS, FACE_KEYS, Card, FieldValue, folded
from cardforge.model.deck import Deck
from cardforge.sources.column_headers import field_key
from cardforge.sources.header_words import FIELD_MARK, meaning
from cardforge.sources.tables.csv_tsv import csv_text

SCHEMA_FILE = "deck.schema.json"
SCHEMA_LINE = f"# yaml-language-server: $schema={SCHEMA_FILE}\n"
SPREADSHEETS = (".xlsx", ".ods", ".csv", ".tsv")


def card_data(card: Card, *, defaults: bool = True) -> dict[str, Any]:
    """A card under the deck file's keys, its fields among them."""
    data = card.model_dump(mode="json", exclude_defaults=not defaults, exclude={"fields"})
    return {"name": card.name, "type": card.type} | data | card.fields


def deck_keys(deck: Deck) -> dict[str, Any]:
    """All but the cards, without the defaults."""
    data = deck.model_dump(mode="json", exclude_defaults=True, exclude={"cards"}, by_alias=True)
    for options in data.get("games", {}).values():
        options.update({key: typed_option(value) for key, value in options.items()})
    return {"name": deck.name} | data


def typed_option(option: FieldValue) -> FieldValue:
    """Rule options are held as the text that was read, and 60 should be written again as 60."""
    if isinstance(option, str) and re.fullmatch(r"0|-?[1-9][0-9]{0,14}|true|false", option):
        return option == "true" if option.isalpha() else int(option)
    return option


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        short = all(isinstance(item, str | float) and len(str(item)) < 24 for item in data)
        return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=short)


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(list, _Dumper.represent_list)
_Dumper.add_representer(tuple, _Dumper.represent_list)


def block_yaml(data: Any) -> str:
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10**9)


def inline_yaml(value: Any, *, in_brackets: bool = True) -> str:
    """A value on one line. Outside brackets a comma needs no quotes."""
    breaks = isinstance(value, str) and "\n" in value
    if not in_brackets and not breaks and not isinstance(value, list | tuple | dict):
        return block_yaml({"k": value})[3:-1]
    style = '"' if breaks or "\\n" in repr(value) else None
    options: Any = {"allow_unicode": True, "sort_keys": False, "width": 10**9, "default_style": style}
    return str(yaml.safe_dump([value], default_flow_style=True, **options))[1:-2]


def deck_yaml(keys: Mapping[str, Any], cards: Sequence[Any]) -> str:
    items = [
        re.sub(r"(?m)^(?=.)", "  ", block_yaml([card] if isinstance(card, dict) else [{"file": card}]))
        for card in cards
    ]
    return block_yaml(dict(keys)) + ("\ncards:\n" + "\n".join(items) if items else "\ncards: []\n")


def spreadsheet(cards: Sequence[Card], suffix: str, labels: Mapping[str, str] = {}) -> bytes:
    """One row for each card, with a column for each key that some card uses."""
    data = [card_data(card, defaults=False) | {"copies": card.copies} for card in cards]
    used = {key: None for card in data for key, value in card.items() if value is not None}
    keys = [key for key in CARD_KEYS if key in used or key == "name"]
    keys += [key for key in used if key not in CARD_KEYS]
    for row, card in zip(data, cards, strict=True):
        if card.type and folded(labels.get(card.type, "")) == card.type:
            row["type"] = labels[card.type]
    own = {*CARD_KEYS, *(key for key in FACE_KEYS if not any(key in card.fields for card in cards))}
    header = [key if key in own else _field_header(key, labels.get(key, key)) for key in keys]
    rows: list[Sequence[FieldValue | None]] = [
        header,
        *([cell_value(key, card.get(key)) for key in keys] for card in data),
    ]
    if suffix == ".xlsx":
        from cardforge.sources.tables.xlsx import write_xlsx

        return write_xlsx(rows)
    if suffix == ".ods":
        from cardforge.sources.tables.ods import write_ods

        return write_ods(rows)
    text = io.StringIO()
    csv.writer(text, delimiter="\t" if suffix == ".tsv" else ",").writerows(
        map(csv_text, row) for row in rows
    )
    # Excel takes a file without the byte-order mark for its local code page.
    return text.getvalue().encode("utf-8-sig")


def _field_header(key: str, label: str) -> str:
    header = label if field_key(label) == key else key
    return header + FIELD_MARK if meaning(header) or key in FACE_KEYS else header


def cell_value(key: str, value: Any) -> FieldValue | None:
    if isinstance(value, list):
        return ("\n" if key == "abilities" else " ").join(map(str, value))
    return value  # type: ignore[no-any-return]
