"""The manual's options and examples are the product's."""

import re

import pytest
import typer

from cardforge.cli.app import app
from cardforge.model.look import Look
from cardforge.model.sizes import CARD_SIZES
from tests.render import paper


@pytest.fixture
def appearance(checkout):
    return (checkout / "docs/appearance.md").read_text(encoding="utf-8")


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


@pytest.mark.parametrize("verb", ["print", "export", "rulebook", "calibrate"])
def test_every_option_is_described(checkout, verb):
    page = (checkout / "docs/printing.md").read_text(encoding="utf-8")
    verbs = typer.main.get_command(app)
    options = verbs.get_command(verbs.context_class(verbs), verb).params
    own = [it.opts for it in options if it.opts[0][0] == "-" and not getattr(it, "rich_help_panel", None)]
    assert own and [flags for flags in own if not any(f"`{flag}" in page for flag in flags)] == []


def test_every_key_and_size_is_described(appearance):
    assert [name for name in (*Look.model_fields, *CARD_SIZES) if f"`{name}`" not in appearance] == []


def test_the_template_examples_print(appearance, write_deck, printed):
    deck = write_deck({"name": "Orc", "text": "Roar."})
    (deck / "templates").mkdir()
    expected = ("Orc Neutral · Material Roar.", "Orc Roar.")
    for example, words in zip(examples(appearance, "jinja"), expected, strict=True):
        (deck / "templates/card.html").write_text(example, encoding="utf-8")
        assert paper.text(printed(deck)) == words


def test_the_chapter_example_prints(appearance, write_deck, cardforge):
    deck = write_deck("Old Iroko", "Graft", "Deep Roots", games={"plant": {}}, rulebook=["story.md"])
    (deck / "art").mkdir()
    paper.save_art(deck / "art/map.png", (900, 300))
    (deck / "story.md").write_text(examples(appearance, "markdown")[0], encoding="utf-8")
    assert cardforge("rulebook", deck, "-o", "a.pdf").exit_code == 0
    assert re.search(r"The first to \d+ points wins. There are 3 cards.", paper.text("a.pdf"))
