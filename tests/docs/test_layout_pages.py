"""The three example games, and the pages that teach layouts."""

import re
import shlex
import shutil

import pytest
import yaml

from cardforge import lint_deck
from tests.render import paper


def blocks(checkout, page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (checkout / page).read_text("utf-8"))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("starfall", ["EMBERSCOUT", "SOLARSHIP", "STARFALL"]),
        ("quick-wits", ["Howmanyheartsdoesanoctopushave?", "Twopumpblood"]),
        ("windward", ["GALLEON", "PEARLS", "FREEPORT", "WINDWARD"]),
    ],
)
def test_an_example_builds_with_no_warning_and_no_html_or_css(checkout, cardforge, tmp_path, name, words):
    folder = checkout / "examples" / name
    assert {file.suffix for file in folder.rglob("*.*")} <= {".yaml", ".csv", ".svg"}
    assert not any(re.search(r"<\w+", file.read_text("utf-8")) for file in folder.rglob("*.yaml"))
    assert lint_deck(folder) == []
    result = cardforge("build", folder, "--backs", "long-edge", "-o", "out")
    assert (result.exit_code, "warning[" in result.stderr) == (0, False), result.stderr
    printed = paper.text(next(tmp_path.glob("out/*/cards.pdf"))).replace(" ", "")
    assert [each for each in words if each not in printed] == []


def test_the_tutorial_makes_the_first_example_and_each_step_is_sound(checkout, cardforge, tmp_path):
    page, example = "docs/layout-tutorial.md", checkout / "examples" / "starfall"
    deck = (
        shutil.copytree(example, tmp_path / "starfall", ignore=shutil.ignore_patterns("deck.yaml"))
        / "deck.yaml"
    )
    assert (example / "cards.csv").read_text("utf-8").startswith(*blocks(checkout, page, "csv"))
    typed = ""
    for step in blocks(checkout, page, "yaml"):
        deck.write_text(typed := typed + step, "utf-8")
        assert [finding for finding in lint_deck(deck) if finding.severity != "note"] == []
    assert yaml.safe_load(typed) == yaml.safe_load((example / "deck.yaml").read_text("utf-8"))

    _, lint, print_it = (shlex.split(command)[1:] for command in blocks(checkout, page, "sh"))
    deck.write_text(typed.replace("{{ cost }}", "{{ costs }}"), "utf-8")
    said = cardforge(*lint)
    assert " ".join(blocks(checkout, page, "text")[0].split()) in " ".join(
        (said.stdout + said.stderr).split()
    )
    deck.write_text(typed, "utf-8")
    assert cardforge(*print_it).exit_code == 0
    assert [len(paper.placed("starfall.pdf", sheet)) for sheet in range(4)] == [9] * 4


def test_the_references_first_deck_prints(checkout, printed, tmp_path):
    (tmp_path / "deck.yaml").write_text(blocks(checkout, "docs/layouts.md", "yaml")[0], "utf-8")
    paper.save_art(tmp_path / "fox.png")
    assert "Lantern Fox" in paper.text(printed("deck.yaml"))
