import re

import pytest

from cardforge import load_deck
from cardforge.jobs.steps.game_chapters import chapters
from tests.decks import band, card, deck_of, garden, parlour


@pytest.mark.parametrize(("game", "cards", "rules"), [
    ("plant", garden(size=2), {}),
    ("plant", garden(growth=4), {"discard": "per_pile", "third_card": "off"}),
    ("ubiquity", parlour((15,), 0, 2), {"stake": 1, "ante": 5, "bet_limit": "side_pots"}),
    ("ubiquity", parlour((1,), 14), {"ante": 0, "bet_limit": "none"}),
    ("ubiquity", [{**each, "ubiquity": 1} for each in parlour()], {"equal_values": "tiebreak"}),
    ("smiting", [card("Wall", health="1D4")], {}),
    ("smiting", band(), {"columns": 1, "rows": 1, "opening_attacks": 0}),
])  # fmt: skip
def test_any_playable_deck_gets_an_example_of_its_own_cards(game, cards, rules):
    (chapter,) = chapters(deck_of(*cards, games={game: rules}))
    steps = chapter.values["example"].steps
    assert all(step.text for step in steps)
    assert {name for step in steps for name in step.cards} <= {each["name"] for each in cards}


def test_plants_example_moves_the_title_and_its_scores_add_up():
    example = chapters(load_deck("age"))[0].values["example"]
    assert sum("is the plant" in step.text for step in example.steps) == 2
    for _, *parts, score in ([cell.replace("−", "-") for cell in row] for row in example.table.rows):
        assert sum(map(int, parts)) == int(score)


def test_ubiquitys_example_says_what_makes_each_hand_and_who_takes_the_pot():
    steps = chapters(load_deck("jo"))[0].values["example"].steps
    assert re.search(r"make [A-Za-z ]+: a (trio|pair) of ", steps[-2].text)
    assert " takes " in steps[-1].text
