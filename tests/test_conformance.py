from dataclasses import replace

import pytest

from cardforge import lint_deck, load_deck
from cardforge.games import registry
from cardforge.rules.play.game import RulesGame, RulesState
from cardforge.testing import check_conformance
from tests.decks import deck_of, garden, parlour

PLANT_VARIANT = {"deal": "even", "discard": "per_pile", "equal_growth": True, "plant": "highest"}


@pytest.mark.parametrize(("game", "deck", "rules"), [
    ("plant", "age", {"max_rounds": 1}),
    ("plant", "age", {"max_rounds": 1, **PLANT_VARIANT}),
    ("ubiquity", "jo", {"max_hands": 2}),
    ("ubiquity", "jo", {"max_hands": 2, "bet_limit": "side_pots", "ante": 4, "equal_values": "tiebreak"}),
    ("ubiquity", "jo", {"max_hands": 2, "bet_limit": "none", "stake": 3, "totems": "on"}),
    ("smiting", "age", {"rows": 2, "columns": 4}),
    ("smiting", "jo", {"rows": 1}),
])  # fmt: skip
def test_every_game_conforms(game, deck, rules):
    spec = registry.find(game)
    # Each number of players is compiled, so the usual rules get two and a variant three.
    players = spec.players[:1] if len(rules) == 1 else spec.players[:2][-1:]
    check_conformance(replace(spec, players=players), load_deck(deck), games=2, rules=rules)


@pytest.mark.parametrize(
    ("copies", "veve"), [((15,), 0), ((1,) * 15, 0), ((1,), 14), ((1, 14), 1), ((2,) * 7, 2)]
)
def test_ubiquity_conforms_with_lopsided_decks(copies, veve):
    check_conformance(
        registry.find("ubiquity"), deck_of(*parlour(copies, veve, 18)), games=2, rules={"max_hands": 3}
    )


@pytest.mark.parametrize("game", ["plant", "ubiquity", "smiting"])
def test_each_starter_deck_is_sound(game):
    assert [f for f in lint_deck(registry.find(game).starter) if f.severity != "note"] == []


class LosesCards(RulesState):
    def census(self):
        return super().census()[len(self.record.events or ()) // 100 :]


class Peeks(RulesState):
    def view(self, seat):
        return super().view(1 - seat)


class SharesChoices(RulesState):
    def play(self, action):
        shared = self.options
        super().play(action)
        shared.pop(action)


class AcceptsAnything(RulesState):
    def apply(self, action):
        if action in self.legal_actions():
            self.play(action)


@pytest.mark.parametrize(("broken", "promise"), [
    (LosesCards, "conserved"),
    (Peeks, "a view must not show"),
    (SharesChoices, "clone"),
    (AcceptsAnything, "must be refused"),
])  # fmt: skip
def test_the_suite_catches_a_broken_game(monkeypatch, broken, promise):
    monkeypatch.setattr(RulesGame, "start", lambda *given: broken(*given))
    with pytest.raises(AssertionError, match=promise):
        check_conformance(registry.find("plant"), deck_of(*garden()), games=2)
