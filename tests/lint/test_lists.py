from pathlib import Path

import pypdfium2
import pytest

from cardforge.jobs.lint import lint_source
from cardforge.sources.options import ReadOptions

DECK = """name: Woods
required_copies: {veve: {min: 1, max: 2}}
cards:
- {name: Old Iroko, type: exemplar, kind: Tree}
- {name: Agê’s Heron, type: exemplar}
- {name: Gu Veve 1, type: veve}
- {name: 7 Stars, type: enhance}
"""


@pytest.fixture
def check(cardforge):
    def check(text):
        Path("deck.yaml").write_text(DECK, "utf-8")
        Path("list.txt").write_text(text, "utf-8")
        deck, findings = lint_source(".", ReadOptions(), Path("list.txt"))
        return {card.name: card.copies for card in deck.designs}, findings

    return check


@pytest.mark.parametrize(
    "line",
    ["2 %s", "2x %s", "2 × %s", "%s x2", "%s (2)", "%s, 2", "2\t%s", "• 2 %s", "- %s x2", "7. 2x %s  # key"],
)
@pytest.mark.parametrize("name", ["Old Iroko", "Gu Veve 1", "7 Stars"])
def test_the_forms_of_a_line(check, line, name):
    assert check(line % name.lower()) == ({name: 2}, [])


def test_headings_comments_and_a_total(check):
    text = "Woods\n// mine\nExemplars (3)\n2 Old Iroko\nagê's heron\n\nSigns:\nGu Veve 1\n[Other]\nTotal: 4\n"
    assert check(text) == ({"Old Iroko": 2, "Agê’s Heron": 1, "Gu Veve 1": 1}, [])


def test_every_fault_of_a_list(check):
    _, findings = check("Deck List (9 total cards)\n2 Old Irko\n3 Gu Veve 1\n1.5 7 Stars\n")
    codes = ["total-mismatch", "unknown-card", "copies-mismatch", "bad-value"]
    assert [(f.code, f.line, f.file) for f in findings] == [
        (c, n, "list.txt") for n, c in enumerate(codes, 1)
    ]
    assert findings[1].help == 'did you mean "Old Iroko"?'


def test_a_card_listed_twice_is_added_up_with_a_note(check):
    copies, [finding] = check("2 Old Iroko\n1 Old Iroko\n")
    assert (copies, finding.severity) == ({"Old Iroko": 3}, "note")


def test_print_prints_the_list(check, cardforge):
    check("3 Old Iroko\n")
    assert cardforge("print", ".", "--list", "list.txt", "-o", "cards.pdf").exit_code == 0
    with pypdfium2.PdfDocument("cards.pdf") as pdf:
        text = pdf[0].get_textpage().get_text_range()
    assert (text.count("Old Iroko"), text.count("Heron")) == (3, 0)


def test_the_summary_counts_only_the_listed_designs(cardforge, check):
    check("2 Old Iroko")
    assert "2 cards in 1 design (2 Exemplar)" in cardforge("lint", ".", "--list", "list.txt").stdout
