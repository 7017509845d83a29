"""The rules of Ubiquity, in the rulebook's order."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import chain
from random import Random
from typing import TYPE_CHECKING

from cardforge.engine.chance import roll_off, shuffle
from cardforge.engine.game import OVER, State
from cardforge.engine.record import Record
from cardforge.games.ubiquity.moves import (
    BETTING,
    DISCARD,
    DISCARDING,
    DISSIPATE,
    DRAFT,
    HAND,
    KEEPING,
    MOST_DISCARDS,
    NAME_DEALER,
    NAMING,
    STAND,
    SWAPPING,
    WAGER,
    Habits,
    View,
    Wager,
)
from cardforge.games.ubiquity.pots import share_out

if TYPE_CHECKING:
    from cardforge.games.ubiquity.game import Ubiquity

#: A player who is out within this many hands is out early.
EARLY = 3


class UbiquityState(State):
    """The draw deck has no order: drawing a card at random from it is the same as shuffling first."""

    __slots__ = (
        *("bets", "dealer", "deck", "discards", "draft", "game", "habits"),
        *("hands", "live", "paid", "phase", "stacks", "wagers", "waiting"),
    )

    def __init__(self, game: Ubiquity, rng: Random, record: Record) -> None:
        super().__init__(rng, record)
        self.game = game
        self.stacks = [game.options.stake] * game.players
        self.habits = [Habits()] * game.players
        self.dealer = 0
        #: Who has yet to act in this phase, in order.
        self.waiting: tuple[int, ...] = ()
        self._start_hand()

    # The deal

    def _start_hand(self) -> None:
        players = self.game.players
        self.deck = self.game.pack[:]
        self.hands: list[list[int]] = [[] for _ in range(players)]
        self.discards: list[tuple[int, ...]] = [()] * players
        self.draft: tuple[int, ...] = ()
        self.paid, self.bets = [0] * players, [0] * players
        self.wagers: tuple[Wager, ...] = ()
        self.live = tuple(seat for seat in range(players) if self.stacks[seat])
        self.phase, self.to_act = NAMING, roll_off(self.live, 6, self.rng)

    def _deal(self, dealer: int) -> None:
        self.record.tell("dealer", seat=self.to_act, dealer=dealer)
        self.dealer = dealer
        self.live = tuple(sorted(self.live, key=lambda seat: (seat - dealer - 1) % self.game.players))
        for seat in self.live:
            self.hands[seat] = [self._draw() for _ in range(HAND)]
            self._pay(seat, min(self.game.options.ante, self.stacks[seat]))
        if not self.rounds:
            self.first = dealer
            self.record.deal(self.hands)
        if self.record.events is not None:
            self.record.tell("deal", dealer=dealer, hands=self._named_hands(), antes=self.paid[:])
        self.phase, self.to_act, self.waiting = DISCARDING, self.live[0], self.live[1:]

    def _draw(self) -> int:
        deck = self.deck
        if not deck:
            deck += chain(*self.discards)
            self.discards = [()] * self.game.players
            self.record.tell("reshuffle")
        at = int(self.rng.random() * len(deck))
        deck[at], deck[-1] = deck[-1], deck[at]
        return deck.pop()

    def _pay(self, seat: int, amount: int) -> None:
        self.stacks[seat] -= amount
        self.paid[seat] += amount

    def _named_hands(self) -> list[list[str] | None]:
        names = self.game.names
        return [[names[c] for c in hand] if s in self.live else None for s, hand in enumerate(self.hands)]

    # What a player may do

    def legal_actions(self) -> list[int]:
        seat, phase = self.to_act, self.phase
        if seat == OVER:
            return []
        if phase == NAMING:
            return [NAME_DEALER + other for other in self.live]
        if phase == KEEPING:
            return [STAND, DISCARD + self.hands[seat][-1]]
        if phase != BETTING:
            return [STAND, *sorted({DISCARD + card for card in self.hands[seat]})]
        owed, most = self._owed(seat), self._most(seat)
        least = min(owed, most) if self.game.options.bet_limit == "side_pots" else owed
        return [DISSIPATE, *range(WAGER + least, WAGER + most + 1)]

    def play(self, action: int) -> None:
        seat, phase = self.to_act, self.phase
        if phase == NAMING:
            self._deal(action - NAME_DEALER)
        elif phase == BETTING:
            self._wager(seat, None if action == DISSIPATE else action - WAGER)
        elif action == STAND:
            self.record.tell("stand", seat=seat)
            self._end_turn()
        else:
            self._discard(seat, action - DISCARD)
            if phase == SWAPPING:
                self._take_card(seat)
            if phase != DISCARDING or len(self.hands[seat]) == HAND - MOST_DISCARDS:
                self._end_turn()

    # Discarding, drawing and the Draft

    def _discard(self, seat: int, card: int) -> None:
        self.hands[seat].remove(card)
        self.discards[seat] += (card,)
        if self.record.events is not None:
            self.record.tell("discard", seat=seat, card=self.game.names[card])

    def _take_card(self, seat: int) -> None:
        self.hands[seat].append(self._draw())
        if self.record.events is not None:
            self.record.tell("draw", seat=seat, card=self.game.names[self.hands[seat][-1]])

    def _end_turn(self) -> None:
        if not self.waiting:
            self.waiting = self.live
            if self.phase == DISCARDING:
                self.phase = SWAPPING
            else:
                self.draft += (self._draw(),)
                self.record.tell("draft", card=self.game.names[self.draft[-1]])
            if len(self.draft) == DRAFT:
                self.phase = BETTING
                self._next_bettor()
                return
        seat = self.to_act = self.waiting[0]
        self.waiting = self.waiting[1:]
        if self.phase != DISCARDING:
            self.phase = SWAPPING if len(self.hands[seat]) == HAND else KEEPING
            if self.phase == KEEPING:
                self._take_card(seat)

    # Betting

    def _owed(self, seat: int) -> int:
        return max(self.bets) - self.bets[seat]

    def _most(self, seat: int) -> int:
        """The most that a player may put in now."""
        stacks, bets, limit = self.stacks, self.bets, self.game.options.bet_limit
        if limit == "shortest_stack":
            return min(stacks[other] + bets[other] for other in self.live) - bets[seat]
        if limit == "side_pots" and not any(stacks[other] for other in self.live if other != seat):
            return min(stacks[seat], self._owed(seat))
        return stacks[seat]

    def _wager(self, seat: int, amount: int | None) -> None:
        owed, most, at = self._owed(seat), self._most(seat), self.live.index(seat)
        rivals = self.live[at + 1 :] + self.live[:at]
        self.wagers += (Wager(seat, sum(self.paid), owed, most, rivals, amount),)
        chances, bets = self.habits[seat]
        raised = amount is not None and amount > owed
        self.habits[seat] = Habits(chances + (most > owed), bets + raised)
        if amount is None:
            self.live = self.live[:at] + self.live[at + 1 :]
            self.record.tell("dissipate", seat=seat)
        else:
            self._pay(seat, amount)
            self.bets[seat] += amount
            verb = ("raise" if owed else "bet") if raised else ("meet" if owed else "breeze")
            self.record.tell(verb, seat=seat, paid=amount, bet=self.bets[seat])
        if raised:
            self.waiting = rivals
        self._next_bettor()

    def _next_bettor(self) -> None:
        if self.game.options.bet_limit == "side_pots":
            # A player who is all in has nothing to decide, and nor has the last with anything left.
            self.waiting = tuple(s for s in self.waiting if self.stacks[s] and self._most(s))
        if self.waiting and len(self.live) > 1:
            self.to_act, self.waiting = self.waiting[0], self.waiting[1:]
        else:
            self._settle()

    # The showdown and winning

    def _showdown(self) -> list[int]:
        game = self.game
        shown = {seat: game.strength(self.hands[seat], self.draft) for seat in self.live}
        for hand in shown.values():
            self.record.measure(("shown", hand.hand.name), 1)
        if self.record.events is not None:
            best = [shown[seat].hand.name if seat in shown else None for seat in range(game.players)]
            draft = [game.names[card] for card in self.draft]
            self.record.tell("showdown", draft=draft, hands=self._named_hands(), best=best)
        return share_out(self.paid, shown, game.options.bet_limit == "side_pots")

    def _settle(self) -> None:
        seats = range(self.game.players)
        lone = len(self.live) == 1
        won = [sum(self.paid) * (seat in self.live) for seat in seats] if lone else self._showdown()
        everyone_played = all(self.hands)
        self.stacks = [stack + gain for stack, gain in zip(self.stacks, won, strict=True)]
        self.rounds += 1
        self.record.tell("settle", paid=self.paid[:], won=won, stacks=self.stacks[:])
        self.record.score(self.stacks)
        self.record.measure("showdowns", not lone)
        left = [seat for seat in seats if self.stacks[seat]]
        if everyone_played and (len(left) < len(seats) or self.rounds >= self.game.options.max_hands):
            self.record.measure("early", len(left) < len(seats) and self.rounds <= EARLY)
            self.record.measure("first out", self.rounds)
        self.paid = [0] * len(seats)
        if len(left) == 1:
            self.winners, self.to_act = (left[0],), OVER
        elif self.rounds >= self.game.options.max_hands:
            self.to_act = OVER
        else:
            self._start_hand()

    # For bots

    def view(self, seat: int) -> View:
        hand = self.hands[seat]
        drawn = hand[-1] if self.phase == KEEPING and self.to_act == seat else None
        return View(
            seat,
            self.phase,
            tuple(sorted(hand)),
            drawn,
            self.discards[seat],
            self.draft,
            tuple(map(len, self.hands)),
            tuple(self.stacks),
            tuple(self.paid),
            tuple(self.bets),
            self.live,
            self.wagers,
            tuple(self.habits),
            self.dealer,
            self.rounds + 1,
        )

    def redeal(self, seat: int) -> None:
        others = [other for other in range(self.game.players) if other != seat]
        hidden = sorted(chain(self.deck, *(chain(self.hands[s], self.discards[s]) for s in others)))
        shuffle(hidden, self.rng)
        for other in others:
            self.hands[other] = [hidden.pop() for _ in self.hands[other]]
            self.discards[other] = tuple(hidden.pop() for _ in self.discards[other])
        self.deck = hidden

    def detach(self) -> None:
        self.hands = [hand[:] for hand in self.hands]
        self.deck, self.discards, self.habits = self.deck[:], self.discards[:], self.habits[:]
        self.stacks, self.paid, self.bets = self.stacks[:], self.paid[:], self.bets[:]

    def census(self) -> Iterable[Hashable]:
        material = ["Material"] * (sum(self.stacks) + sum(self.paid))
        return chain(self.deck, self.draft, *self.hands, *self.discards, material)

    def prospects(self, seat: int) -> float:
        return self.stacks[seat] / (self.game.options.stake * self.game.players)
