"""Ubiquity, as format 1 logged it. Cards are Exemplars in order of Ubiquity Score, and then Veve."""

from collections.abc import Mapping, Sequence
from itertools import chain
from random import Random
from typing import Any

from cardforge.engine.chance import roll_off
from cardforge.engine.game import OVER
from cardforge.engine.record import Record
from cardforge.games.format1.state import ReplayedState
from cardforge.games.ubiquity.hands import DRAFT, HAND, Strength, strength
from cardforge.model.deck import Deck

#: The last three add a seat, a card, and the Material that is paid.
STAND, DISSIPATE, NAME_DEALER, DISCARD, WAGER = 0, 1, 2, 16, 1 << 15
NAMING, DISCARDING, KEEPING, SWAPPING, BETTING = range(5)
MOST_DISCARDS = 3


class Ubiquity:
    def __init__(self, decks: Sequence[Deck], options: Any, players: int) -> None:
        self.players, self.options, designs = players, options, decks[0].designs
        exemplars = sorted((c for c in designs if c.type == "exemplar"), key=lambda card: card.ubiquity or 0)
        self.cards = [*exemplars, *(card for card in designs if card.type == "veve")]
        self.names = [card.name for card in self.cards]
        self.scores = [card.ubiquity or 0 for card in exemplars]
        self.pack = [index for index, card in enumerate(self.cards) for _ in range(card.copies)]

    def start(self, rng: Random, record: Record) -> "UbiquityState":
        return UbiquityState(self, rng, record)


def _share_out(paid: Sequence[int], shown: Mapping[int, Strength], side_pots: bool) -> list[int]:
    """What each seat wins. `shown` is in order from the dealer's left."""
    won = [0] * len(paid)
    levels = sorted({paid[seat] for seat in shown}) if side_pots else [0]
    for level in levels:
        reach = sum(paid) if level == levels[-1] else sum(min(each, level) for each in paid)
        rivals = {seat: hand for seat, hand in shown.items() if paid[seat] >= level}
        winners = [seat for seat, hand in rivals.items() if hand == max(rivals.values())]
        each, odd = divmod(reach - sum(won), len(winners))
        for place, seat in enumerate(winners):
            won[seat] += each + (place < odd)
    return won


class UbiquityState(ReplayedState):
    def __init__(self, game: Ubiquity, rng: Random, record: Record) -> None:
        super().__init__(rng, record)
        self.game, self.stacks = game, [int(game.options.stake)] * game.players
        #: Who has yet to act in this phase, in order.
        self.waiting: list[int] = []
        self._start_hand()

    def _start_hand(self) -> None:
        players = self.game.players
        self.deck, self.paid, self.bets = self.game.pack[:], [0] * players, [0] * players
        self.hands: list[list[int]] = [[] for _ in range(players)]
        self.discards: list[tuple[int, ...]] = [()] * players
        self.draft: list[int] = []
        self.live = [seat for seat in range(players) if self.stacks[seat]]
        self.phase, self.to_act = NAMING, roll_off(self.live, 6, self.rng)

    def _deal(self, dealer: int) -> None:
        self.tell("dealer", seat=self.to_act, dealer=dealer)
        self.live.sort(key=lambda seat: (seat - dealer - 1) % self.game.players)
        for seat in self.live:
            self.hands[seat] = [self._draw() for _ in range(HAND)]
            self._pay(seat, min(self.game.options.ante, self.stacks[seat]))
        self.tell("deal", dealer=dealer, hands=self._named_hands(), antes=self.paid[:])
        self.phase, self.to_act, self.waiting = DISCARDING, self.live[0], self.live[1:]

    def _draw(self) -> int:
        deck = self.deck
        if not deck:
            deck += chain(*self.discards)
            self.discards = [()] * self.game.players
            self.tell("reshuffle")
        at = int(self.rng.random() * len(deck))
        deck[at], deck[-1] = deck[-1], deck[at]
        return deck.pop()

    def _pay(self, seat: int, amount: int) -> None:
        self.stacks[seat] -= amount
        self.paid[seat] += amount

    def _named_hands(self) -> list[list[str] | None]:
        names = self.game.names
        return [[names[c] for c in hand] if s in self.live else None for s, hand in enumerate(self.hands)]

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
            self.tell("stand", seat=seat)
            self._end_turn()
        else:
            self.hands[seat].remove(card := action - DISCARD)
            self.discards[seat] += (card,)
            self.tell("discard", seat=seat, card=self.game.names[card])
            if phase == SWAPPING:
                self._take_card(seat)
            if phase != DISCARDING or len(self.hands[seat]) == HAND - MOST_DISCARDS:
                self._end_turn()

    def _take_card(self, seat: int) -> None:
        self.hands[seat].append(card := self._draw())
        self.tell("draw", seat=seat, card=self.game.names[card])

    def _end_turn(self) -> None:
        if not self.waiting:
            self.waiting = self.live[:]
            if self.phase == DISCARDING:
                self.phase = SWAPPING
            else:
                self.draft.append(card := self._draw())
                self.tell("draft", card=self.game.names[card])
            if len(self.draft) == DRAFT:
                self.phase = BETTING
                self._next_bettor()
                return
        seat = self.to_act = self.waiting.pop(0)
        if self.phase != DISCARDING:
            self.phase = SWAPPING if len(self.hands[seat]) == HAND else KEEPING
            if self.phase == KEEPING:
                self._take_card(seat)

    def _owed(self, seat: int) -> int:
        return max(self.bets) - self.bets[seat]

    def _most(self, seat: int) -> int:
        stacks, bets, limit = self.stacks, self.bets, self.game.options.bet_limit
        if limit == "shortest_stack":
            return min(stacks[other] + bets[other] for other in self.live) - bets[seat]
        if limit == "side_pots" and not any(stacks[other] for other in self.live if other != seat):
            return min(stacks[seat], self._owed(seat))
        return stacks[seat]

    def _wager(self, seat: int, amount: int | None) -> None:
        owed, at = self._owed(seat), self.live.index(seat)
        if amount is None:
            del self.live[at]
            self.tell("dissipate", seat=seat)
        else:
            self._pay(seat, amount)
            self.bets[seat] += amount
            verb = ("raise" if owed else "bet") if amount > owed else ("meet" if owed else "breeze")
            self.tell(verb, seat=seat, paid=amount, bet=self.bets[seat])
            if amount > owed:
                self.waiting = self.live[at + 1 :] + self.live[:at]
        self._next_bettor()

    def _next_bettor(self) -> None:
        if self.game.options.bet_limit == "side_pots":
            self.waiting = [seat for seat in self.waiting if self.stacks[seat] and self._most(seat)]
        if self.waiting and len(self.live) > 1:
            self.to_act = self.waiting.pop(0)
        else:
            self._settle()

    def _showdown(self) -> list[int]:
        game, listed = self.game, self.game.options.equal_values == "listed"
        shown = {seat: strength(self.hands[seat], self.draft, game.scores, listed) for seat in self.live}
        best = [shown[seat].hand.name if seat in shown else None for seat in range(game.players)]
        self.tell("showdown", draft=[game.names[c] for c in self.draft], hands=self._named_hands(), best=best)
        return _share_out(self.paid, shown, game.options.bet_limit == "side_pots")

    def _settle(self) -> None:
        seats = range(self.game.players)
        won = self._showdown() if self.live[1:] else [sum(self.paid) * (s in self.live) for s in seats]
        self.stacks = [stack + gain for stack, gain in zip(self.stacks, won, strict=True)]
        self.rounds += 1
        self.tell("settle", paid=self.paid[:], won=won, stacks=self.stacks[:])
        left = [seat for seat in seats if self.stacks[seat]]
        if len(left) == 1:
            self.winners, self.to_act = (left[0],), OVER
        elif self.rounds >= self.game.options.max_hands:
            self.to_act = OVER
        else:
            self._start_hand()
