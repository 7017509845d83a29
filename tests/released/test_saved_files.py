"""What users saved with a release opens, whole, in every later one."""

import json
from pathlib import Path

import pytest

from cardforge.jobs.import_ import import_deck
from cardforge.lint.checks import lint_deck
from cardforge.sources.read.reader import read_deck
from tests.render import paper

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


@pytest.mark.parametrize("game", ["plant", "ubiquity", "smiting"])
def test_logs_of_format_1_replay_whole(cardforge, game):
    result = cardforge("replay", SAVED / "logs" / f"{game}.jsonl")
    assert (result.exit_code, "all follow the rules" in result.stdout) == (0, True)


@pytest.mark.parametrize("game", ["forge", "night-market", "showdown", "crazy-eights"])
def test_logs_of_format_2_replay_whole(cardforge, game):
    result = cardforge("replay", SAVED.parent / "format-2" / f"{game}.jsonl")
    assert (result.exit_code, "follows the rules" in result.stdout) == (0, True)


@pytest.mark.parametrize("deck", ["plain", "templated", "fielded"])
def test_against_a_saved_pdf_there_is_nothing_to_reprint(release, cardforge, deck):
    result = cardforge("print", deck, "--backs", "long-edge", "--changed-since", f"{deck}/cards.pdf")
    assert result.exit_code == 0, result.stderr
    assert "nothing new to print" in result.stdout
    assert "Take out" not in result.stdout


def test_against_a_saved_pdf_an_edit_and_a_new_look_are_told_apart(release, cardforge):
    file = Path("plain/deck.yaml")
    file.write_text(
        file.read_text("utf-8").replace("growth: 18", "growth: 19").replace("Green", "Ruby"), "utf-8"
    )
    said = cardforge("print", "plain", "--changed-since", "plain/cards.pdf").stdout
    assert "2 × Old Iroko (changed)" in said
    assert "2 × Heron (same card, new look)" in said


def test_copied_templates_print_what_they_printed(release, cardforge):
    assert cardforge("print", "templated", "--backs", "long-edge", "-o", "now.pdf").exit_code == 0
    assert paper.texts("now.pdf") == paper.texts("templated/cards.pdf")


def test_copied_templates_write_the_rulebook(release, cardforge):
    result = cardforge("rulebook", "templated", "-o", "book.pdf")
    assert (result.exit_code, "bad-template" in result.stderr) == (0, False)
    assert all(words in paper.text("book.pdf") for words in ("to 45 points", "Plant", "Ubiquity", "Smiting"))
