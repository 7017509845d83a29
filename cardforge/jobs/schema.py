"""schema: the deck file's JSON Schema, written where an editor finds it."""

from pathlib import Path

from cardforge.model.deck import Deck
from cardforge.model.findings import Place, refusal
from cardforge.sources.write.formats import SCHEMA_FILE
from cardforge.sources.write.schema import schema_text
from cardforge.system import atomic


def write_schema(target: Path, deck: Deck | None = None) -> None:
    atomic.refuse_overwriting_sources(target, deck.source.files if deck else ())
    if target.is_file() and b'"$schema"' not in target.read_bytes()[:80] and target.stat().st_size:
        message = "This file is not a schema, and writing here would destroy it."
        raise refusal("overwrites-source", message, f"write to {SCHEMA_FILE}", Place(str(target)))
    with atomic.replacing(target) as staged:
        staged.write_text(schema_text(deck), "utf-8")
