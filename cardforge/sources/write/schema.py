"""A JSON Schema of the deck file, made from the models that read it."""

import json
from typing import Any

from cardforge.games import registry
from cardforge.model.cards import BUILT_IN_TYPES, STATS
from cardforge.model.deck import FORMAT, Deck
from cardforge.sources.read.deck_file import Include
from cardforge.sources.values import KINDS, SPELLINGS

_SCALAR = ["string", "number", "boolean", "null"]
_TYPES = {"int": ["integer", "null"], "number": ["number", "null"], "bool": ["boolean", "null"]}
_DICE = {
    "type": ["string", "null"],
    "pattern": r"^\s*(\d*\s*[dD]\s*\d+(\s*[+-]\s*(\d*\s*[dD]\s*)?\d+)*|[Nn]one|NONE|-)?\s*$",
    "examples": ["1D6", "2D8+1", "None"],
}


def schema_text(deck: Deck | None = None) -> str:
    return json.dumps(deck_schema(deck), indent=2) + "\n"


def deck_schema(deck: Deck | None = None) -> dict[str, Any]:
    """With a deck, a card may have just that deck's types and fields; without, any that could be declared."""
    bare = Deck.model_json_schema(mode="validation")
    definitions = {name: one for name, one in bare.pop("$defs").items() if name not in ("Origin", "Source")}
    # A deck's source may hold decks, which makes the deck itself one of the definitions.
    bare = definitions.pop("Deck")
    keys = {key: one for key, one in bare["properties"].items() if key not in ("origin", "source")}
    keys["format"] = {"const": FORMAT, "description": "The version of the deck file's format."}
    keys["fields"]["additionalProperties"] = {"enum": [*KINDS, *SPELLINGS]}
    rules = definitions["ListRules"]["properties"]
    rules["copies"]["type"], rules["banned"]["type"] = ["object", "integer"], ["array", "string"]
    keys["games"] = _games(deck)
    keys["cards"] = {
        "type": ["array", "object"],
        "items": {"anyOf": [_ref("Card"), _ref("Include"), {"type": "string"}]},
        "additionalProperties": _ref("CardUnderItsName"),
    }
    _loosen_layouts(keys, definitions, deck)
    definitions["Include"] = Include.model_json_schema()
    card = definitions.pop("Card")
    definitions["Card"] = _card(card, deck, closed=deck is not None)
    definitions["CardUnderItsName"] = definitions["Card"] | {"required": ["type"]}
    schema = {"$schema": "http://json-schema.org/draft-07/schema#", **bare, "properties": keys}
    schema |= {"title": "cardforge deck", "$defs": definitions}
    if deck is None:
        # Only a deck that declares nothing is known to have no other types or fields.
        definitions["BuiltInCard"] = _card(card, None, closed=True)
        strict = {"items": {"anyOf": [_ref("BuiltInCard"), _ref("Include"), {"type": "string"}]}}
        schema["if"] = {"anyOf": [{"required": ["types"]}, {"required": ["fields"]}]}
        schema["else"] = {"properties": {"cards": strict}}
    return schema


def _loosen_layouts(keys: dict[str, Any], definitions: dict[str, Any], deck: Deck | None) -> None:
    """An editor reads 90 and true as a number and a truth, where cardforge reads only text."""
    inner = {"type": [*_SCALAR, "object", "array"], "additionalProperties": {"type": _SCALAR}}
    setting = {"type": [*_SCALAR, "object"], "additionalProperties": inner}
    box = definitions["Box"]["properties"]
    for one in (*box.values(), definitions["Component"]["properties"]["where"]):
        del one["anyOf"], one["default"]
        one |= setting
    box["focus"]["type"] = inner["type"]
    layout = definitions["Layout"]["properties"]
    del layout["origin"]
    layout["values"]["additionalProperties"] = keys["values"]["additionalProperties"] = setting
    keys["layouts"]["additionalProperties"] = {"anyOf": [_ref("Layout"), layout["boxes"]]}
    keys["layout"]["examples"] += deck.layouts if deck else ()


def _ref(name: str) -> dict[str, str]:
    return {"$ref": f"#/$defs/{name}"}


def _games(deck: Deck | None) -> dict[str, Any]:
    games = {}
    for name, spec in registry.games(deck).items():
        options = spec.options.model_json_schema()
        for option in options.get("properties", {}).values():
            if "$ref" in option:
                option |= options["$defs"][option.pop("$ref").rpartition("/")[2]]
            # An editor that follows YAML 1.1 reads `off` as false, and `on` as true.
            if read_as := [each == "on" for each in option.get("enum", ()) if each in ("off", "on")]:
                option["enum"], option["type"] = [*option["enum"], *read_as], _SCALAR
        games[name] = options | {"type": ["object", "null"], "title": spec.title, "description": spec.summary}
    description = "The games that this deck is for, each with its rule options."
    return {"type": "object", "description": description, "properties": games}


def _card(card: dict[str, Any], deck: Deck | None, *, closed: bool) -> dict[str, Any]:
    keys = {key: dict(one) for key, one in card["properties"].items() if key not in ("origin", "fields")}
    for key in ("name", "number", "kind", "back"):
        keys[key] = {"type": _SCALAR, "description": keys[key].get("description", "")}
    for key in ("health", "attack"):
        keys[key] = _DICE | {"description": keys[key]["description"]}
    keys["abilities"]["type"] = ["array", "string"]
    specs = [spec for name, spec in registry.games(deck).items() if deck is None or name in deck.games]
    keys["abilities"]["items"]["examples"] = [one.example for spec in specs for one in spec.sentences]
    fields = {key: kind for spec in specs for key, kind in spec.fields.items()} | (
        deck.fields if deck else {}
    )
    typed = {
        key: _DICE if kind == "dice" else {"type": _TYPES.get(kind, _SCALAR)} for key, kind in fields.items()
    }
    types = [*BUILT_IN_TYPES, *(deck.types if deck else ())]
    keys["type"] = {"description": keys["type"]["description"]} | (
        {"enum": [*types, None]} if closed else {"type": ["string", "null"], "examples": types}
    )
    stats = {key: keys[key] for key in STATS}
    keys |= {key: {"description": keys[key]["description"]} for key in STATS}
    keys |= {key: one for key, one in typed.items() if key not in STATS}
    return {
        "type": "object",
        "required": ["name", "type"],
        "properties": keys,
        "additionalProperties": False if closed else {"type": _SCALAR},
        "if": {"properties": {"type": {"enum": list(BUILT_IN_TYPES)}}},
        "then": {"properties": stats},
        "else": {"properties": {key: one for key, one in typed.items() if key in STATS}},
    }
