"""Ubiquity's heuristic bot: it swaps its loose cards, and bets by the strength of its hand."""

from collections.abc import Sequence
from random import Random

from cardforge.engine.bot import Bot, Seat
from cardforge.engine.game import State
from cardforge.games.ubiquity import moves
from cardforge.games.ubiquity.game import Ubiquity
from cardforge.games.ubiquity.hand_strength import appraise
from cardforge.games.ubiquity.moves import DISCARD, DISSIPATE, NAME_DEALER, STAND, WAGER, View, Wager
from cardforge.games.ubiquity.rules import UbiquityState

#: The chances of winning at which it bets, raises, and bets all that it may.
BET, RAISE, ALL = 0.62, 0.85, 0.93
#: How often it bets a hopeless hand into a lone opponent.
BLUFF = 0.12
#: The chance of winning that it wants, beyond the pot's odds, to risk all that it has.
CAUTION = 0.25
#: Imagined deals that it looks through for one that fits the betting.
GUESSES = 10


class UbiquityBot(Bot):
    game: Ubiquity

    def __init__(self, game: Ubiquity, rng: Random) -> None:
        super().__init__(game, rng)
        self.deck = appraise(game)

    def choose(self, seat: Seat, actions: list[int]) -> int:
        if actions[0] >= NAME_DEALER:
            # The dealer bets last.
            return NAME_DEALER + seat.number
        view: View = seat.view()
        if view.phase == moves.BETTING:
            rivals = tuple(other for other in view.live if other != view.seat)
            owed = max(view.bets) - view.bets[view.seat]
            asked = Wager(view.seat, sum(view.paid), owed, actions[-1] - WAGER, rivals)
            paid = self._wager(view, view.hand, asked, view.wagers, self.rng)
            return DISSIPATE if paid is None else WAGER + paid
        # Six cards and three swaps see more of the deck than any short hand does.
        spare = self.deck.spare_card(view.hand, view.draft, view.discarded)
        return DISCARD + spare if view.phase == moves.SWAPPING and spare is not None else STAND

    def _chance(self, view: View, hand: Sequence[int], asked: Wager, before: Sequence[Wager]) -> float:
        """Of beating everyone left, given how each has bet in this hand and in earlier ones."""
        chance = 1.0
        equities = {
            n: self.deck.equity(hand, view.draft, n) for n in {view.hand_sizes[r] for r in asked.rivals}
        }
        for rival in asked.rivals:
            habits, among = view.habits[rival], 1.0
            for wager in before:
                if wager.seat == rival and wager.paid is not None and wager.paid > wager.owed:
                    # One who bets a third of their hands holds, on the whole, one of their best third.
                    often = (habits.bets + 1) / (habits.chances_to_bet + 2.5)
                    among *= often if often < 0.55 and view.hand_sizes[rival] == moves.HAND else 1.0
            equity = equities[view.hand_sizes[rival]]
            chance *= 0.8 * max(0.0, 1 - (1 - equity) / among) + 0.2 * equity
        return chance

    def _wager(
        self, view: View, hand: Sequence[int], asked: Wager, before: Sequence[Wager], rng: Random
    ) -> int | None:
        chance = self._chance(view, hand, asked, before)
        seat, pot, owed, most, rivals, _ = asked
        owed = min(owed, most)
        if chance >= ALL:
            return most if owed else min(most, max(2 * pot, (most + 1) // 2))
        if chance >= RAISE:
            return min(most, owed + pot)
        if not owed:
            bluffs = len(rivals) == 1 and chance < 0.25 and rng.random() < BLUFF
            return min(most, max(1, pot // 2)) if chance >= BET or bluffs else 0
        stack = view.stacks[seat] + view.bets[seat] - sum(w.paid or 0 for w in before if w.seat == seat)
        # Whoever has only a few antes left cannot wait for a better hand.
        patience = max(0.0, 1 - 3 * self.game.options.ante / stack)
        return owed if chance >= owed / (pot + owed) + CAUTION * patience * owed / stack else None

    # For a search

    def shortlist(self, seat: Seat, actions: list[int]) -> list[int]:
        choice = self.choose(seat, actions)
        if actions[0] != DISSIPATE:
            return [choice]
        least, most, pot = actions[1], actions[-1], sum(seat.view().paid)
        sizes = (min(most, least + more) for more in (0, 1, pot, 2 * pot, most))
        return list(dict.fromkeys([choice, *sizes, *([DISSIPATE] if least > WAGER else [])]))

    def suppose(self, seat: Seat, rng: Random) -> State:
        view: View = seat.view()
        world = seat.imagine(rng)
        assert isinstance(world, UbiquityState)
        for rival in view.live if view.phase == moves.BETTING else ():
            for _ in range(GUESSES if rival != view.seat else 0):
                self._redraw(world, rival, rng)
                if self._fits_betting(view, rival, world.hands[rival], rng):
                    break
        return world

    def _redraw(self, world: UbiquityState, rival: int, rng: Random) -> None:
        """Give a rival a new hand from the unseen cards, improved by as many swaps as they made."""
        hand, swaps = world.hands[rival], len(world.discards[rival])
        unseen = [*world.deck, *hand, *world.discards[rival]]
        drawn = [unseen.pop(int(rng.random() * len(unseen))) for _ in range(len(hand) + swaps)]
        hand[:], later = drawn[swaps:], drawn[:swaps]
        for turn, card in enumerate(later[: moves.DRAFT] if len(hand) == moves.HAND else ()):
            if (spare := self.deck.spare_card(hand, world.draft[:turn])) is not None:
                hand[hand.index(spare)], later[turn] = card, spare
        world.deck, world.discards[rival] = unseen, tuple(later)

    def _fits_betting(self, view: View, rival: int, hand: Sequence[int], rng: Random) -> bool:
        return all(
            self._wager(view, hand, wager, view.wagers[:index], rng) == wager.paid
            for index, wager in enumerate(view.wagers)
            if wager.seat == rival
        )
