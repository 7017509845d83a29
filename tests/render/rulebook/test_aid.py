import shutil
from collections import Counter
from pathlib import Path

import pytest

from tests.decks import garden, parlour, saved
from tests.render import paper


@pytest.fixture
def aid(cardforge):
    def run(deck, *options):
        result = cardforge("rulebook", deck, "--aid", "-o", "aid.pdf", *options)
        assert result.exit_code == 0, result.stderr
        return result

    return run


def sides(page=0):
    return [each.text for each in paper.placed("aid.pdf", page)]


def assert_legible():
    """Every letter is at least 6 pt, and lies inside a card's frame."""
    for page in range(len(paper.page_sizes("aid.pdf"))):
        cards = paper.placed("aid.pdf", page)
        for _, size, (left, top, right, low) in paper.letters("aid.pdf", page):
            assert size > 5.99
            assert any(
                it.x + 5 < left
                and right < it.x + it.width - 5
                and it.y + 5 < top
                and low < it.y + it.height - 5
                for it in cards
            )


def test_each_player_gets_a_card_of_the_rules_in_force(cardforge, tmp_path):
    rules = {"target": 45, "third_card": "off", "plant_bonus": 3}
    deck = saved(
        tmp_path / "deck", garden(size=20), games={"plant": rules, "smiting": {"columns": 6}}, version="2b"
    )
    assert "7 cards on 2 pages" in cardforge("rulebook", deck, "--aid").stdout
    assert [file.name for file in Path("output/deck").iterdir()] == ["aid.pdf"]
    shutil.copy("output/deck/aid.pdf", "aid.pdf")
    assert sorted(Counter(sides()).values()) == [2, 5] and paper.marks("aid.pdf")
    assert {(each.width, each.height) for each in paper.placed("aid.pdf")} == {(180, 252)}
    plant, smiting = (sides()[at] + sides(1)[at] for at in (0, -1))
    assert "45 or more" in plant and "Being the plant +3" in plant and "third card" not in plant
    assert "rows of 6" in smiting and "provisional" in smiting and "Version 2b" in smiting
    assert_legible()


def test_the_smallest_cards_still_hold_all_twelve_hands(aid, tmp_path):
    deck = saved(tmp_path / "deck", parlour(), games={"ubiquity": {"stake": 8}}, card_size="mini-american")
    assert "warning" not in aid(deck, "--backs", "fold").stderr
    whole = " ".join(dict.fromkeys(sides()))
    assert all(part in whole for part in ("8 Material", "9 3 trios", "6 3 pairs", "1 no sets", "own cards."))
    assert_legible()


def test_a_rules_file_gives_its_own_aid_and_says_when_it_is_cut_short(aid, checkout):
    aid(checkout / "examples/duel")
    whole = sides()[0] + sides(1)[0]
    assert all(part in whole for part in ("starting at 12", "To summon", "The rulebook has the rest."))
    assert_legible()


def test_a_designer_writes_their_own_and_none_of_it_is_lost(aid, write_deck):
    deck = write_deck("Orc", aid=["aid.md", "keywords"], glossary={"Rage": "Hit twice."})
    steps = [f"Step {number} is long enough to need a line." for number in range(70)]
    (deck / "aid.md").write_text("# Turn\n\nOf {{ deck.size }} <card>.\n\n- " + "\n- ".join(steps))
    assert (
        "aid.md: warning[text-overflow] The player aid for Turn needs 2 cards"
        in aid(deck, "--backs", "none").stderr
    )
    whole = paper.text("aid.pdf")
    assert all(part in whole for part in ("Of 1 <card>.", *steps, "Rage Hit twice."))
    assert_legible()


def test_what_cannot_be_an_aid_is_refused(write_deck, refused):
    assert "aid: [aid.md]" in refused("rulebook", write_deck("Orc"), "--aid")
    assert 'did you mean "plant"' in refused(
        "rulebook", write_deck("Orc", games={"plant": {}}, aid=["plnt"]), "--aid"
    )
    assert "gone.md: error[missing-file]" in refused("rulebook", write_deck("Orc", aid=["gone.md"]), "--aid")
    assert "leave out --size" in refused("rulebook", "age", "--aid", "--size", "a5", status=2)
    deck = write_deck("Orc", aid=["aid.md"])
    (deck / "aid.md").write_text('# Turn\n\n{{ card("Orc") }}')
    assert "aid.md:3: error[bad-template]" in refused("rulebook", deck, "--aid")
