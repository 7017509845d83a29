"""The rules of Plant, in the rulebook's order."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from itertools import chain
from math import exp
from operator import itemgetter
from random import Random
from typing import TYPE_CHECKING

from cardforge.engine.chance import roll_off, shuffle
from cardforge.engine.game import OVER, State
from cardforge.engine.record import Record
from cardforge.games.plant import moves
from cardforge.games.plant.hand import ON_ENHANCE, ON_PLACING, ON_TURN, Hand, Offer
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
    """Piles are tuples, bottom card first, so a clone or a view can share them."""

    __slots__ = (
        *("aside", "dealer", "discards", "due", "game", "hands", "phase"),
        *("piles", "plant", "stack", "to_beat", "totals", "turn", "unbound", "unspent"),
    )

    def __init__(self, game: Plant, rng: Random, record: Record) -> None:
        super().__init__(rng, record)
        self.game = game
        self.totals = [0] * game.players
        self.stack: list[Pending] = []
        #: The pile that is due in the SECOND phase.
        self.due = 0
        self.dealer = self.first = roll_off(range(game.players), 20, rng, lowest=True)
        self._start_round()

    # The deal

    def _start_round(self) -> None:
        players = self.game.players
        self.piles: list[tuple[int, ...]] = [()] * (2 * players)
        self.discards: list[tuple[int, ...]] = [()] * players
        self.unbound = [False] * players
        #: By moment, the Enhance abilities that have not been played this round.
        self.unspent = self.game.offered[:]
        self.plant = self.turn = self.to_act = (self.dealer - 1) % players
        self.to_beat = 0
        self.phase = OPEN_ASCEND
        for _ in range(MOST_DEALS):
            self._deal()
            opens = all(map(self._can_open, self.hands))
            self.record.measure("redeals", not opens)
            if opens:
                if not self.rounds:
                    self.record.deal(hand.different for hand in self.hands)
                return
        self.to_act = OVER

    def _deal(self) -> None:
        game, players = self.game, self.game.players
        pack = game.pack[:]
        shuffle(pack, self.rng)
        dealt = len(pack) - (len(pack) % players if game.even else 0)
        self.hands = [
            Hand(seating, pack[(seat - self.dealer - 1) % players : dealt : players])
            for seat, seating in enumerate(game.seatings)
        ]
        self.aside = pack[dealt:]
        if self.record.events is not None:
            hands = [[game.names[card] for card in hand.cards()] for hand in self.hands]
            self.record.tell("deal", dealer=self.dealer, hands=hands)

    def _can_open(self, hand: Hand) -> bool:
        kinds, first = self.game.kinds, None
        for card in hand.different:
            first = first or kinds[card]
            if kinds[card] and kinds[card] != first:
                return True
        return False

    # What a player may do

    def legal_actions(self) -> list[int]:
        seat, phase = self.to_act, self.phase
        if seat == OVER:
            return []
        hand = self.hands[seat]
        if phase == FIRST:
            ascend, descend, cards = self.piles[2 * seat], self.piles[2 * seat + 1], hand.ascend
            if cards and ascend and descend and not self.unbound[seat]:
                # The commonest case of all, so `_fitting` is written out for both piles.
                floor, ceiling = hand.seating.above[ascend[-1]], hand.seating.below[descend[-1]]
                actions = cards[bisect_left(cards, floor) :] if cards[-1] >= floor else []
                if cards[0] < ceiling:
                    actions += hand.descend[: bisect_left(cards, ceiling)]
            else:
                actions = self._fitting(hand, 2 * seat) + self._fitting(hand, 2 * seat + 1) if cards else []
            actions = actions or hand.discard.copy()
            offers = hand.offers[ON_TURN]
            return self._with_enhances(actions, offers) if offers else actions
        if phase == RESPONDING:
            offers = hand.offers[ON_PLACING if self.stack[-1].ability is None else ON_ENHANCE]
            return self._with_enhances([PASS], offers) if offers else [PASS]
        if phase == SECOND:
            actions = self._fitting(hand, self.due)
        elif phase == THIRD:
            actions = self._third_cards(hand, seat)
        else:
            actions = hand.discard[:] if phase == DISCARDING else self._openings(hand, seat)
        # Only a hand that a search has imagined can be caught with no move.
        return actions or [PASS]

    def _openings(self, hand: Hand, seat: int) -> list[int]:
        kinds, ascend = self.game.kinds, self.piles[2 * seat]
        if not ascend:
            return [hand.seating.ascend[card] for card in hand.different if kinds[card]]
        barred = (None, kinds[ascend[0]])
        return [hand.seating.descend[card] for card in hand.different if kinds[card] not in barred]

    def _fitting(self, hand: Hand, pile: int) -> list[int]:
        cards = self.piles[pile]
        if not cards or self.unbound[pile >> 1]:
            return hand.descend[:] if pile & 1 else hand.ascend[:]
        if pile & 1:
            return hand.descend[: bisect_left(hand.ascend, hand.seating.below[cards[-1]])]
        return hand.ascend[bisect_left(hand.ascend, hand.seating.above[cards[-1]]) :]

    def _has_fit(self, hand: Hand, pile: int) -> bool:
        cards, beneath = hand.ascend, self.piles[pile]
        if not cards or not beneath:
            return bool(cards)
        if pile & 1:
            return cards[0] < hand.seating.below[beneath[-1]]
        return cards[-1] >= hand.seating.above[beneath[-1]]

    def _third_cards(self, hand: Hand, seat: int) -> list[int]:
        if not hand.ascend:
            return [PASS]
        # Picking ready-made actions is several times faster than adding them up. The spare 0 makes
        # itemgetter give a tuple even for one card.
        pick = itemgetter(*hand.different[: len(hand.ascend)], 0)
        actions = [PASS]
        for pile in self.game.rival_piles[seat]:
            actions += pick(pile)
            actions.pop()
        return actions

    def _with_enhances(self, actions: list[int], offers: list[Offer]) -> list[int]:
        for ability, action, aimed in offers:
            if aimed is None:
                actions.append(action)
            elif piles := aimed.targets(self, self.to_act):
                for pile in piles:
                    actions.append(action + pile * VERB)
            else:
                continue
            self.record.usable.add(ability)
        return actions

    def play(self, action: int) -> None:
        if action < DISCARD:
            pile, card = action // VERB, action % VERB
            self.hands[self.turn].remove(card)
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
        if self.record.events is not None:
            self.record.tell("open", seat=seat, ascend=game.names[ascend], descend=game.names[descend])
        growth = game.growth[ascend] + game.growth[descend]
        if seat == (self.dealer - 1) % game.players or growth > self.to_beat:
            self.become_plant(seat)
        if self.plant == seat or game.beats_previous:
            self.to_beat = growth
        self._next_opener()

    def become_plant(self, seat: int) -> None:
        self.plant = seat
        if self.record.events is not None:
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
            if game.third_card and hand.different:
                self.phase = THIRD
            else:
                self._end_turn()
        elif self._has_fit(hand, pile ^ 1):
            self.phase, self.due = SECOND, pile ^ 1
        elif game.per_pile and hand.different:
            self.phase = DISCARDING
        else:
            self._end_turn()

    def _discard(self, card: int) -> None:
        seat = self.turn
        self.hands[seat].remove(card)
        self.discards[seat] += (card,)
        if self.record.events is not None:
            self.record.tell("discard", seat=seat, card=self.game.names[card])
        if self.game.per_pile and self.phase == FIRST and self.hands[seat].different:
            self.phase = DISCARDING
        else:
            self._end_turn()

    def _end_turn(self) -> None:
        for seat in self.game.clockwise[self.turn]:
            if self.hands[seat].different:
                self.turn = self.to_act = seat
                self.phase = FIRST
                return
        self._score_round()

    # Enhance cards and responses

    def _enhance(self, card: int, ability: int, pile: int) -> None:
        seat = self.to_act
        self.hands[seat].remove(card)
        self.discards[seat] += (card,)
        for moment, _ in self.game.offers[card]:
            self.unspent[moment] -= 1
        if self.record.events is not None:
            sentence = self.game.cards[card].abilities[ability]
            self.record.tell("enhance", seat=seat, card=self.game.names[card], ability=sentence)
        self.stack.append(Pending(seat, card, ability, pile))
        self._offer_response(seat)

    def _offer_response(self, after: int) -> None:
        """Ask the next player who might answer. They are asked whatever they hold, so it reveals nothing."""
        actor, _, ability, pile = self.stack[-1]
        # Nobody is asked once the whole table has seen every answer played.
        if self.unspent[ON_PLACING if ability is None else ON_ENHANCE]:
            for seat in self.game.clockwise[after]:
                if seat == actor:
                    break
                if self.hands[seat].different and (ability is not None or seat == pile >> 1):
                    self.to_act, self.phase = seat, RESPONDING
                    return
        self._resolve()

    def _resolve(self) -> None:
        was_third_card = self.stack[0].ability is None
        while self.stack:
            seat, card, ability, pile = self.stack.pop()
            if ability is not None:
                self.game.plays[card][ability].resolve(self, seat, pile)
        if was_third_card or not self.hands[self.turn].different:
            self._end_turn()
        else:
            self.to_act, self.phase = self.turn, FIRST

    def top_to_hand(self, pile: int, seat: int) -> None:
        self.hands[seat] = Hand(
            self.game.seatings[seat], [*self.hands[seat].cards(), self._lift(pile, "return", seat)]
        )

    def top_to_discard(self, pile: int, seat: int) -> None:
        self.discards[seat] += (self._lift(pile, "remove", seat),)

    def _lift(self, pile: int, event: str, seat: int) -> int:
        card = self.piles[pile][-1]
        self.piles[pile] = self.piles[pile][:-1]
        if self.record.events is not None:
            side = moves.SIDES[pile & 1].lower()
            self.record.tell(event, seat=seat, card=self.game.names[card], owner=pile >> 1, pile=side)
        return card

    # Scoring and winning

    def _score_round(self) -> None:
        options = self.game.options
        points = [round_points(self, seat) for seat in range(self.game.players)]
        self.totals = [total + gained for total, gained in zip(self.totals, points, strict=True)]
        self.rounds += 1
        if self.record.events is not None:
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
            tuple(self.hands[seat].cards()),
            tuple([len(hand.different) + len(hand.repeats) for hand in self.hands]),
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
        hidden = sorted(chain(self.aside, *(self.hands[other].cards() for other in others)))
        unopened = [other for other in others if self.phase < FIRST and not self.piles[2 * other]]
        for _ in range(20):
            shuffle(hidden, self.rng)
            cards = iter(hidden)
            for other in others:
                self.hands[other] = Hand(
                    self.game.seatings[other], [next(cards) for _ in self.hands[other].cards()]
                )
            self.aside = list(cards)
            if all(self._can_open(self.hands[other]) for other in unopened):
                return

    def detach(self) -> None:
        self.hands = [hand.copy() for hand in self.hands]
        self.piles, self.discards, self.aside = self.piles[:], self.discards[:], self.aside[:]
        self.totals, self.unbound, self.stack = self.totals[:], self.unbound[:], self.stack[:]
        self.unspent = self.unspent[:]

    def census(self) -> Iterable[int]:
        return chain(self.aside, *(hand.cards() for hand in self.hands), *self.piles, *self.discards)

    def prospects(self, seat: int) -> float:
        best = max(self.totals)
        doubt = 8 + 0.15 * max(0, self.game.options.target - best)
        weights = [exp((total - best) / doubt) for total in self.totals]
        return weights[seat] / sum(weights)
