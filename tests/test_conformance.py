from dataclasses import replace

import pytest
from cardforge.games.plant.game import Plant
from cardforge.games.plant.rules import PlantState

from cardforge import lint_deck, load_deck
from cardforge.games import registry
from cardforge.testing import check_conformance
from tests.decks import deck_of, garden, parlour

PLANT_VARIANT = {"deal": "even", "discard": "per_pile", "equal_growth": True, "plant": "highest"}


@pytest.mark.parametrize(("game", "deck", "rules"), [
    ("plant", "age", {"max_rounds": 2}),
    ("plant", "age", {"max_rounds": 2, **PLANT_VARIANT}),
    ("ubiquity", "jo", {"max_hands": 6}),
    ("ubiquity", "jo", {"max_hands": 6, "bet_limit": "side_pots", "ante": 4, "equal_values": "tiebreak"}),
    ("ubiquity", "jo", {"max_hands": 6, "bet_limit": "none", "stake": 3}),
    ("smiting", "age", {"rows": 3}),
    ("smiting", "jo", {"rows": 2}),
])  # fmt: skip
def test_every_game_conforms(game, deck, rules):
    check_conformance(registry.find(game), load_deck(deck), games=2, rules=rules)


@pytest.mark.parametrize(
    ("copies", "veve"), [((15,), 0), ((1,) * 15, 0), ((1,), 14), ((1, 14), 1), ((2,) * 7, 2)]
)
def test_ubiquity_conforms_with_lopsided_decks(copies, veve):
    check_conformance(registry.find("ubiquity"), deck_of(*parlour(copies, veve)), rules={"max_hands": 8})


@pytest.mark.parametrize("game", ["plant", "ubiquity", "smiting"])
def test_each_starter_deck_is_sound(game):
    assert [f for f in lint_deck(registry.find(game).starter) if f.severity != "note"] == []


class LosesCards(PlantState):
    def _discard(self, card):
        super()._discard(card)
        self.discards = [()] * len(self.discards)


class Peeks(PlantState):
    def view(self, seat):
        return super().view(seat)._replace(discards=tuple(tuple(hand.cards()) for hand in self.hands))


class SharesHands(PlantState):
    def detach(self):
        hands = self.hands
        super().detach()
        self.hands = hands


class AcceptsAnything(PlantState):
    def apply(self, action):
        if action in self.legal_actions():
            self.play(action)


@pytest.mark.parametrize(("broken", "promise"), [
    (LosesCards, "conserved"),
    (Peeks, "a view must not show"),
    (SharesHands, "clone"),
    (AcceptsAnything, "must be refused"),
])  # fmt: skip
def test_the_suite_catches_a_broken_game(broken, promise):
    class Broken(Plant):
        def start(self, rng, record):
            return broken(self, rng, record)

    with pytest.raises(AssertionError, match=promise):
        check_conformance(replace(registry.find("plant"), create=Broken), deck_of(*garden()), games=2)
