"""A position of Plant, set up and played by card names."""

from random import Random

from cardforge.games.plant.hand import Hand

from cardforge.engine.record import Record
from cardforge.games.plant import SPEC, moves
from tests.decks import card, deck_of

ASCEND, DESCEND = 0, 1


class Table:
    """Cards "1" to "20" are Exemplars of that Growth. Seat 0 is to play, and every pile stands at 10."""

    def __init__(self, *hands, extra=(), opened=True, **rules):
        numbered = [card(str(n), copies=6, growth=n) for n in range(1, 21)]
        self.game = SPEC.create([deck_of(*numbered, *extra)], SPEC.options(**rules), len(hands))
        self.state = state = self.game.start(Random(0), Record(logged=True))
        state.hands = [
            Hand(self.game.seatings[seat], [*map(self.number, hand)]) for seat, hand in enumerate(hands)
        ]
        state.dealer, state.turn, state.to_act, state.plant = 1, 0, 0, 0
        if opened:
            state.piles, state.phase = [(self.number("10"),)] * len(state.piles), moves.FIRST

    def number(self, name):
        return self.game.names.index(str(name))

    def set_pile(self, owner, side, *names):
        self.state.piles[2 * owner + side] = tuple(map(self.number, names))

    def pile(self, owner, side):
        return [self.game.names[each] for each in self.state.piles[2 * owner + side]]

    def hand(self, seat):
        return [self.game.names[each] for each in self.state.hands[seat].cards()]

    def discards(self, seat):
        return [self.game.names[each] for each in self.state.discards[seat]]

    def placing(self, name, side, owner=None):
        owner = self.state.to_act if owner is None else owner
        return (2 * owner + side) * moves.VERB + self.number(name)

    def may_place(self, *placing):
        return self.placing(*placing) in self.state.legal_actions()

    def may_discard(self, name):
        return moves.DISCARD + self.number(name) in self.state.legal_actions()

    def may_enhance(self, name, pile=0):
        return moves.enhance(self.number(name), 0, pile) in self.state.legal_actions()

    def place(self, *placing):
        self.state.apply(self.placing(*placing))

    def discard(self, name):
        self.state.apply(moves.DISCARD + self.number(name))

    def enhance(self, name, pile=0):
        self.state.apply(moves.enhance(self.number(name), 0, pile))

    def decline(self):
        self.state.apply(moves.PASS)

    def finish_round(self):
        """Discard one card, which must be the last in any hand, and give the round's points."""
        self.discard(*self.hand(self.state.to_act))
        return self.told("score")[-1]["points"]

    def told(self, kind):
        return [event for event in self.state.record.events if event["event"] == kind]
