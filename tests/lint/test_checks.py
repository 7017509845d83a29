import json
import re
from pathlib import Path

import pytest
from PIL import Image


@pytest.fixture
def lint(cardforge):
    """The findings on a deck of these cards, the first of which is on line 3."""

    def lint(*cards, keys=""):
        items = "".join(f"- {{{card}{'' if 'type' in card else ', type: exemplar'}}}\n" for card in cards)
        Path("deck.yaml").write_text(f"name: W\ncards:\n{items}{keys}\n", "utf-8")
        result = cardforge("lint", ".", "--json")
        findings = json.loads(result.stdout)["findings"]
        assert result.exit_code == any(finding["severity"] == "error" for finding in findings)
        assert all(finding["help"] and finding["file"] and finding["line"] for finding in findings)
        return findings

    return lint


def said(findings):
    return [f"{f['line']}: {f['severity']}[{f['code']}]" for f in findings]


def test_a_sound_deck_has_no_findings(lint):
    assert lint("name: Oak, copies: 2, health: 2D6", keys="total: 2\nrequired_copies: {exemplar: 2}") == []


def test_every_problem_comes_in_one_run_in_order(lint):
    findings = lint(
        "name: Oak, copies: 3, health: 2x6",
        "name: Elm, copies: 2, abilities: [It sways.]",
        "name: Elm, copies: 2, attack: 1D7",
        keys="total: 9\nrequired_copies: {exemplar: 2}\ngames: {plant: {targte: 5}, chess: {}}",
    )
    assert [finding["line"] for finding in findings] == sorted(finding["line"] for finding in findings)
    assert {
        "3: error[bad-dice]",
        "3: error[copies-mismatch]",
        "4: warning[unknown-ability]",
        "5: error[duplicate-name]",
        "5: warning[unusual-die]",
        "6: error[total-mismatch]",
        "8: error[unknown-game]",
        "8: error[cannot-open]",
    } <= set(said(findings))
    assert any("targte" in finding["message"] and "target" in finding["help"] for finding in findings)


def test_the_d10_earns_one_note_for_the_whole_deck(lint):
    assert said(lint("name: Oak, health: 1D10", "name: Elm, attack: d10")) == ["3: note[not-platonic]"]


def test_a_name_wins_over_a_type_and_a_range_has_two_ends(lint):
    cards = [f"name: {name}, copies: {copies}" for name, copies in zip("ABCDE", (1, 2, 4, 5, 0), strict=True)]
    findings = lint(*cards, keys="required_copies: {exemplar: {min: 2, max: 3}, D: 5}")
    assert [(finding["code"], finding["card"]) for finding in findings] == [
        ("copies-mismatch", n) for n in "AC"
    ]


def test_a_negative_requirement(lint):
    assert said(lint("name: Oak", keys="required_copies: {Oak: -1}")) == ["4: error[bad-value]"]


def test_required_copies_of_nothing(lint):
    [finding] = lint("name: Oak", keys="required_copies: {exemplars: 1}")
    assert (finding["code"], finding["help"]) == ("unknown-card", 'did you mean "exemplar"?')


@pytest.mark.parametrize(
    ("names", "missing"),
    [
        ("Wolf 1, Wolf 2, Wolf 4", ["Wolf 3"]),
        ("Day 01, Day 03, Day 04", ["Day 02"]),
        ("Coin 1, Coin 5, Coin 20", []),
        ("Red Key 1, Red Key 2, Tan Key 1, Tan Key 2, Old Key 2", ["Old Key 1"]),
    ],
)
def test_gaps_in_a_series(lint, names, missing):
    assert [f["card"] for f in lint(*(f"name: {name}" for name in names.split(", ")))] == missing


@pytest.mark.parametrize(
    ("numbers", "missing"), [((1, 2, 3, 4, 5, 7, 9, 11, 13, 14, 15), 0), ((1, 2, 3, 5), 1)]
)
def test_printed_values_with_many_gaps_are_no_series(lint, numbers, missing):
    found = lint(*(f"name: Gem {number}, gems: {number}" for number in numbers), keys="fields: {gems: int}")
    assert sum(each["code"] == "series-gap" for each in found) == missing


def test_a_card_with_no_copies_fills_its_place_in_a_series(lint):
    assert lint("name: Wolf 1", "name: Wolf 2, copies: 0", "name: Wolf 3") == []


def test_art_that_is_missing_damaged_or_out_of_reach(lint):
    Image.new("RGB", (4, 4)).save("oak.png")
    Path("ash.png").write_text("no picture")
    arts = ("oak.png", "oka.png", "ash.png", "../oak.png", "'https://example.invalid/a.png'")
    findings = lint(*(f"name: {name}, art: {art}" for name, art in zip("ABCDE", arts, strict=True)))
    assert [f["code"] for f in findings] == ["missing-art", "bad-art", "outside-project", "outside-project"]
    assert "oak.png" in findings[0]["help"]


def test_a_missing_chapter(lint):
    assert said(lint("name: Oak", keys="rulebook: [story.md, crads, cards]")) == [
        "4: error[missing-file]",
        "4: error[unknown-chapter]",
    ]


def test_a_deck_with_no_cards(lint):
    assert said(lint()) == ["2: error[no-cards]"]


def test_strict_fails_on_warnings(lint, cardforge):
    lint("name: Oak, health: 1D7")
    assert (cardforge("lint", ".").exit_code, cardforge("lint", ".", "--strict").exit_code) == (0, 1)


def test_a_deck_that_cannot_be_read_does_not_stop_the_next(cardforge):
    result = cardforge("lint", "nowhere", "jo", "--json")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first["findings"][0]["code"], second["deck"]) == (1, "missing-file", "jo")


def test_a_deck_for_its_own_game_gets_one_note_on_its_abilities(lint):
    runner = [f"name: {name}, type: crew, abilities: [Gain 2 gold.]" for name in "AB"]
    assert said(lint(*runner, keys="types: [crew]")) == ["3: note[unknown-ability]"]
    for findings in (
        lint(*runner, keys="types: [crew]\ngames: [plant]"),
        lint(*runner, "name: Oak", keys="types: [crew]"),
    ):
        unknown = [finding for finding in findings if finding["code"] == "unknown-ability"]
        assert said(unknown) == ["3: warning[unknown-ability]", "4: warning[unknown-ability]"]
        assert all("the nearest" in finding["help"] for finding in unknown)


def test_the_last_of_many_unknown_sentences_still_gets_its_nearest(lint):
    many = ", ".join(f"Z{number}" for number in range(200))
    last = lint(f"name: Oak, abilities: [{many}, This card scores 2 lovely points in your Ascend pile.]")[-1]
    assert re.search(r'nearest that would play is "This card .* points .*your Ascend pile', last["help"])


def test_a_missing_file_for_the_player_aid_is_found_without_drawing(cardforge, write_deck):
    result = cardforge("lint", write_deck("Imp", aid=["turn.md"]))
    assert (result.exit_code, 'deck.yaml:2: error[missing-file] "turn.md"' in result.stdout) == (1, True)


def test_a_card_that_a_chapter_shows_must_be_in_the_deck(cardforge, write_deck):
    deck = write_deck("Imp", rulebook=["story.md"])
    (deck / "story.md").write_text('# Story\n\n{{ card("Imp") }} {{ card("Imps") }}\n')
    said = cardforge("lint", deck).stdout
    assert (
        'story.md:3: error[unknown-card] This chapter shows a card named "Imps"' in said and "1 error" in said
    )
