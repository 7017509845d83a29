"""The rules of Plant, in the rulebook's order."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterable
from itertools import chain
from math import exp
from random import Random
from typing import TYPE_CHECKING

from cardforge.engine.chance import roll_off, shuffle
from cardforge.engine.game import OVER, State
from cardforge.engine.record import Record
from cardforge.games.plant import moves
from cardforge.games.plant.moves import (
    DISCARD,
    DISCARDING,
    FIRST,
    OPEN_ASCEND,
    OPEN_DESCEND,
    PASS,
    RESPONDING,
    SECOND,
    THIRD,
    VERB,
    Pending,
    View,
)
from cardforge.games.plant.scoring import round_points

if TYPE_CHECKING:
    from cardforge.games.plant.game import Plant

#: A round that cannot open after this many deals stops the game, unfinished.
MOST_DEALS = 1000


class PlantState(State):
    """Hands are sorted lists. Piles are tuples, bottom card first, so a clone or a view can share them."""

    __slots__ = (
        *("aside", "dealer", "discards", "due", "game", "hands", "phase"),
        *("piles", "plant", "stack", "to_beat", "totals", "turn", "unbound"),
    )

    def __init__(self, game: Plant, rng: Random, record: Record) -> None:
        super().__init__(rng, record)
        self.game = game
        self.totals = [0] * game.players
        self.stack: list[Pending] = []
        #: The pile that is due in the SECOND phase, or the discards owed while DISCARDING.
        self.due = 0
        self.dealer = self.first = roll_off(range(game.players), 20, rng, lowest=True)
        self._start_round()

    # The deal

    def _start_round(self) -> None:
        players = self.game.players
        self.piles: list[tuple[int, ...]] = [()] * (2 * players)
        self.discards: list[tuple[int, ...]] = [()] * players
        self.unbound = [False] * players
        self.plant = self.turn = self.to_act = (self.dealer - 1) % players
        self.to_beat = 0
        self.phase = OPEN_ASCEND
        for _ in range(MOST_DEALS):
            self._deal()
            opens = all(map(self._can_open, self.hands))
            self.record.measure("redeals", not opens)
            if opens:
                self.record.deal(self.hands)
                return
        self.to_act = OVER

    def _deal(self) -> None:
        game, players = self.game, self.game.players
        pack = game.pack[:]
        shuffle(pack, self.rng)
        dealt = len(pack) - (len(pack) % players if game.options.deal == "even" else 0)
        self.hands = [sorted(pack[(s - self.dealer - 1) % players : dealt : players]) for s in range(players)]
        self.aside = pack[dealt:]
        if self.record.events is not None:
            hands = [[game.names[card] for card in hand] for hand in self.hands]
            self.record.tell("deal", dealer=self.dealer, hands=hands)

    def _can_open(self, hand: list[int]) -> bool:
        kinds = self.game.kinds
        return len({kinds[card] for card in hand} - {None}) > 1

    # What a player may do

    def legal_actions(self) -> list[int]:
        seat, phase = self.to_act, self.phase
        if seat == OVER:
            return []
        if phase == FIRST:
            actions = self._placings(2 * seat) + self._placings(2 * seat + 1) or self._discardings()
            return actions + self._enhancings("turn")
        if phase == SECOND:
            actions = self._placings(self.due)
        elif phase == THIRD:
            return self._third_cards()
        elif phase == RESPONDING:
            return [PASS, *self._enhancings("placed" if self.stack[-1].ability is None else "enhance")]
        elif phase == DISCARDING:
            actions = self._discardings()
        else:
            actions = self._openings()
        # Only a hand that a search has imagined can be caught with no move.
        return actions or [PASS]

    def _openings(self) -> list[int]:
        seat, kinds = self.to_act, self.game.kinds
        barred = (None, *(kinds[card] for card in self.piles[2 * seat]))
        verb = (2 * seat + (self.phase == OPEN_DESCEND)) * VERB
        return [verb + card for card in dict.fromkeys(self.hands[seat]) if kinds[card] not in barred]

    def _fitting(self, pile: int) -> list[int]:
        game, seat = self.game, self.to_act
        hand, cards = self.hands[seat], self.piles[pile]
        if not cards or self.unbound[seat]:
            return hand[: bisect_left(hand, game.scored)]
        if pile & 1:
            return hand[: bisect_left(hand, game.below[cards[-1]])]
        return hand[bisect_left(hand, game.above[cards[-1]]) : bisect_left(hand, game.scored)]

    def _placings(self, pile: int) -> list[int]:
        fitting = self._fitting(pile)
        if not fitting:
            return fitting
        verb = pile * VERB
        return [verb + card for card in dict.fromkeys(fitting)]

    def _discardings(self) -> list[int]:
        return [DISCARD + card for card in dict.fromkeys(self.hands[self.to_act])]

    def _third_cards(self) -> list[int]:
        seat, hand = self.to_act, self.hands[self.to_act]
        cards = dict.fromkeys(hand[: bisect_left(hand, self.game.scored)])
        verbs = [pile * VERB for pile in range(len(self.piles)) if pile >> 1 != seat]
        return [PASS] + [verb + card for verb in verbs for card in cards]

    def _enhancings(self, when: str) -> list[int]:
        game, seat = self.game, self.to_act
        held = game.playable[when].intersection(self.hands[seat])
        if not held:
            return []
        actions = []
        for card in sorted(held):
            for ability, play in game.plays[card].items():
                for pile in play.targets(self, seat) if play.when == when else ():
                    actions.append(moves.enhance(card, ability, pile))
                    self.record.usable.add((card, ability))
        return actions

    def play(self, action: int) -> None:
        if action < DISCARD:
            pile, card = divmod(action, VERB)
            self.hands[self.to_act].remove(card)
            self.piles[pile] += (card,)
            if self.phase >= FIRST:
                self._placed(card, pile)
            else:
                self._opened()
        elif action < PASS:
            self._discard(action - DISCARD)
        elif action > PASS:
            self._enhance(*moves.enhance_parts(action))
        elif self.phase == RESPONDING:
            self._offer_response(self.to_act)
        elif self.phase < FIRST:
            self._next_opener()
        else:
            self._end_turn()

    # Opening

    def _opened(self) -> None:
        if self.phase == OPEN_ASCEND:
            self.phase = OPEN_DESCEND
            return
        game, seat = self.game, self.turn
        ascend, descend = self.piles[2 * seat][0], self.piles[2 * seat + 1][0]
        self.record.tell("open", seat=seat, ascend=game.names[ascend], descend=game.names[descend])
        growth = game.growth[ascend] + game.growth[descend]
        if seat == (self.dealer - 1) % game.players or growth > self.to_beat:
            self.become_plant(seat)
        if self.plant == seat or game.options.plant == "beats_previous":
            self.to_beat = growth
        self._next_opener()

    def become_plant(self, seat: int) -> None:
        self.plant = seat
        self.record.tell("plant", seat=seat)

    def _next_opener(self) -> None:
        if (self.turn + 2) % self.game.players == self.dealer:
            self._end_turn()
        else:
            self.turn = self.to_act = (self.turn + 1) % self.game.players
            self.phase = OPEN_ASCEND

    # A turn

    def _placed(self, card: int, pile: int) -> None:
        game, seat, hand = self.game, self.turn, self.hands[self.turn]
        self.unbound[seat] = False
        if self.record.events is not None:
            side = moves.SIDES[pile & 1].lower()
            self.record.tell("place", seat=seat, card=game.names[card], owner=pile >> 1, pile=side)
        if self.phase == THIRD:
            self.stack.append(Pending(seat, card, None, pile))
            self._offer_response(seat)
        elif self.phase == SECOND:
            if game.options.third_card == "optional" and hand:
                self.phase = THIRD
            else:
                self._end_turn()
        elif self._fitting(pile ^ 1):
            self.phase, self.due = SECOND, pile ^ 1
        elif game.options.discard == "per_pile" and hand:
            self.phase, self.due = DISCARDING, 1
        else:
            self._end_turn()

    def _discard(self, card: int) -> None:
        seat = self.turn
        self.hands[seat].remove(card)
        self.discards[seat] += (card,)
        if self.record.events is not None:
            self.record.tell("discard", seat=seat, card=self.game.names[card])
        if self.phase == FIRST and self.game.options.discard == "per_pile" and self.hands[seat]:
            self.phase, self.due = DISCARDING, 1
        else:
            self._end_turn()

    def _end_turn(self) -> None:
        hands, seat = self.hands, self.turn
        for _ in hands:
            seat = (seat + 1) % len(hands)
            if hands[seat]:
                self.turn = self.to_act = seat
                self.phase = FIRST
                return
        self._score_round()

    # Enhance cards and responses

    def _enhance(self, card: int, ability: int, pile: int) -> None:
        seat = self.to_act
        self.hands[seat].remove(card)
        self.discards[seat] += (card,)
        if self.record.events is not None:
            sentence = self.game.cards[card].abilities[ability]
            self.record.tell("enhance", seat=seat, card=self.game.names[card], ability=sentence)
        self.stack.append(Pending(seat, card, ability, pile))
        self._offer_response(seat)

    def _offer_response(self, after: int) -> None:
        """Ask the next player who might answer. They are asked whatever they hold, so it reveals nothing."""
        game, top = self.game, self.stack[-1]
        if game.playable["placed" if top.ability is None else "enhance"]:
            seat = after
            while (seat := (seat + 1) % game.players) != top.seat:
                if self.hands[seat] and (top.ability is not None or seat == top.pile >> 1):
                    self.to_act, self.phase = seat, RESPONDING
                    return
        self._resolve()

    def _resolve(self) -> None:
        was_third_card = self.stack[0].ability is None
        while self.stack:
            seat, card, ability, pile = self.stack.pop()
            if ability is not None:
                self.game.plays[card][ability].resolve(self, seat, pile)
        if was_third_card or not self.hands[self.turn]:
            self._end_turn()
        else:
            self.to_act, self.phase = self.turn, FIRST

    def top_to_hand(self, pile: int, seat: int) -> None:
        insort(self.hands[seat], self._lift(pile, "return", seat))

    def top_to_discard(self, pile: int, seat: int) -> None:
        self.discards[seat] += (self._lift(pile, "remove", seat),)

    def _lift(self, pile: int, event: str, seat: int) -> int:
        card = self.piles[pile][-1]
        self.piles[pile] = self.piles[pile][:-1]
        side = moves.SIDES[pile & 1].lower()
        self.record.tell(event, seat=seat, card=self.game.names[card], owner=pile >> 1, pile=side)
        return card

    # Scoring and winning

    def _score_round(self) -> None:
        options = self.game.options
        points = [round_points(self, seat) for seat in range(self.game.players)]
        self.totals = [total + gained for total, gained in zip(self.totals, points, strict=True)]
        self.rounds += 1
        self.record.tell("score", points=points, totals=self.totals[:])
        self.record.score(self.totals)
        for seat, gained in enumerate(points):
            self.record.measure((seat - self.dealer) % len(points), gained)
        best = max(self.totals)
        if best >= options.target and self.totals.count(best) == 1:
            self.winners, self.to_act = (self.totals.index(best),), OVER
        elif self.rounds >= options.max_rounds:
            self.to_act = OVER
        else:
            self.dealer = (self.dealer + 1) % self.game.players
            self._start_round()

    # For bots

    def view(self, seat: int) -> View:
        return View(
            seat,
            tuple(self.hands[seat]),
            tuple(map(len, self.hands)),
            tuple(self.piles),
            tuple(self.discards),
            tuple(self.totals),
            self.plant,
            self.phase,
            tuple(self.stack),
            self.unbound[seat],
            self.turn,
            self.dealer,
            self.rounds + 1,
        )

    def redeal(self, seat: int) -> None:
        others = [other for other in range(self.game.players) if other != seat]
        hidden = sorted(chain(self.aside, *(self.hands[other] for other in others)))
        unopened = [other for other in others if self.phase < FIRST and not self.piles[2 * other]]
        for _ in range(20):
            shuffle(hidden, self.rng)
            cards = iter(hidden)
            for other in others:
                self.hands[other] = sorted(next(cards) for _ in self.hands[other])
            self.aside = list(cards)
            if all(self._can_open(self.hands[other]) for other in unopened):
                return

    def detach(self) -> None:
        self.hands = [hand[:] for hand in self.hands]
        self.piles, self.discards, self.aside = self.piles[:], self.discards[:], self.aside[:]
        self.totals, self.unbound, self.stack = self.totals[:], self.unbound[:], self.stack[:]

    def census(self) -> Iterable[int]:
        return chain(self.aside, *self.hands, *self.piles, *self.discards)

    def prospects(self, seat: int) -> float:
        best = max(self.totals)
        doubt = 8 + 0.15 * max(0, self.game.options.target - best)
        weights = [exp((total - best) / doubt) for total in self.totals]
        return weights[seat] / sum(weights)
