"""Plays a few steps of a built-in game from a position that a test sets up, ahead of the game's own Play."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random
from types import SimpleNamespace

import cardforge
from cardforge.engine.game import OVER
from cardforge.engine.record import Record
from cardforge.model.cards import BUILT_IN_TYPES
from cardforge.model.deck import Deck
from cardforge.rules.play.game import RulesGame, setting_for
from cardforge.rules.programs import checked
from cardforge.rules.understood.abilities import understood


@cache
def rules_of(game):
    return (Path(cardforge.__file__).parent / "games" / game / f"{game}.rules").read_text("utf-8")


def card(name, *abilities, type="exemplar", **keys):
    return BUILT_IN_TYPES[type](name=name, abilities=abilities, **keys)


def enhance(name, *abilities, **keys):
    return card(name, *abilities, type="enhance", **keys)


def reading(game, ability, type="exemplar", **glossary):
    """How it is understood, or else the problem with it."""
    kinds = [card(kind, kind=kind) for kind in ("Tree", "Weapon", "Animal")]
    deck = Deck(name="One", glossary=glossary, cards=(card("Holder", ability, type=type), *kinds))
    program, designs = checked(rules_of(game), deck.cards, advising=True)
    printed = designs[0].abilities[0]
    return program.unplayed.get(printed) or " ".join(understood(program, printed))


def eager(state):
    """Takes the first option that is not to decline."""
    return min(state.options, key=lambda action: state.options[action]["declined"])


class Scene:
    """`steps` are lines of the rules. Seat 0 is "player 1". Each list of cards is a deck."""

    def __init__(self, game, steps, *cards, choose=eager, seed=1, glossary=None, **options):
        lines = "".join(f"  {line}\n" for line in (*steps, "The game is a draw."))
        text = rules_of(game).replace("\nPlay:\n", f"\nPlay:\n{lines}")
        decks = [
            Deck(name=str(at), cards=tuple(each), glossary=glossary or {}) for at, each in enumerate(cards)
        ]
        setting = setting_for(text, (decks * 2)[:2] if decks[1:] else decks, SimpleNamespace(**options), 2)
        assert (setting.program.problems, setting.program.unplayed) == ([], {})
        state = RulesGame(setting, decks).start(Random(seed), Record(logged=True))
        #: The options of each decision.
        self.asked = []
        while state.to_act != OVER:
            self.asked.append(list(state.options.values()))
            state.apply(choose(state))
        self.events, self.numbers = state.record.events, defaultdict(int)
        for event in self.events:
            if event["event"] == "set":
                self.numbers[(event["name"], *list(event["of"].values())[:1])] = next(
                    iter(event["to"].values())
                )
        self.piles = {
            (pile.name, pile.seat): [each.name for each in pile.cards]
            for seat in (0, 1)
            for pile in state.view(seat).piles
            if pile.seat in (None, seat)
        }

    def of_kind(self, kind):
        return [event for event in self.events if event["event"] == kind]
