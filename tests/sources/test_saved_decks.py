"""A deck file must open, whole, in every later release."""

import json
from pathlib import Path

from cardforge.jobs.importing import import_deck
from cardforge.lint.checks import lint_deck
from cardforge.sources.reader import read_deck

SAVED = Path(__file__).parent / "format-1"


def as_saved(now, saved):
    """`now` without the keys that releases have added since."""
    if isinstance(saved, dict) and isinstance(now, dict):
        return {key: as_saved(value, saved[key]) for key, value in now.items() if key in saved}
    if isinstance(saved, list) and isinstance(now, list) and len(saved) == len(now):
        return list(map(as_saved, now, saved))
    return now


def test_a_format_1_deck_opens_whole():
    deck = read_deck(SAVED / "cards" / "grove")
    saved = json.loads((SAVED / "grove.json").read_text("utf-8"))
    assert as_saved(deck.model_dump(mode="json"), saved) == saved
    assert [finding for finding in lint_deck(deck) if finding.severity == "error"] == []


def test_a_format_1_deck_imports_whole(tmp_path):
    deck = read_deck(SAVED / "cards" / "grove")
    assert read_deck(import_deck(deck, tmp_path)) == deck
    assert "target: 45" in (tmp_path / "deck.yaml").read_text("utf-8")
    assert all((tmp_path / name).is_file() for name in ("art/iroko.png", "art/back.png", "story.md"))
