"""Plant's heuristic bot: it keeps its own cards placeable, and spoils the piles of those who lead."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random

from cardforge.engine.bot import Bot, Seat
from cardforge.games.plant import abilities, moves
from cardforge.games.plant.game import Plant
from cardforge.games.plant.moves import ASCEND, DESCEND, DISCARD, PASS, VERB, View

#: How likely a card that could be placed now is to be placed in the end.
KEEP = 0.6
#: The worth of a card's fitting both piles and not just one.
SLACK = 0.3
#: The points that an opponent loses for each card of theirs that no longer fits.
SPOIL = 1.6

Rated = Iterator[tuple[float, int]]


class Appraisal:
    """What a player knows of a deck before it is dealt."""

    def __init__(self, game: Plant) -> None:
        cards = range(len(game.cards))
        #: By whether one is the plant, then by side, then by card: its likely extra points.
        self.bonus = [
            [[_likely_bonus(game, card, side, plant) for card in cards] for side in (ASCEND, DESCEND)]
            for plant in (False, True)
        ]
        self.best: list[list[float]] = [list(map(max, *sides)) for sides in self.bonus]
        self.cost = [0 if any(e.in_discard() for _, e in game.scoring[card]) else 1 for card in cards]
        #: What is lost when a card in hand stops fitting either pile.
        self.loss = [[KEEP * (1 + best[card] + self.cost[card]) for card in cards] for best in self.best]
        #: All that is left is discarded unless a pile reopens, so it keeps what could help or score.
        self.spare = [-5 if game.plays[c] else -self.cost[c] - self.best[False][c] for c in cards]
        self.top_bonus = max(map(abs, self.best[False] + self.best[True]), default=0)
        copies = [card.copies for card in game.cards[: game.scored]]
        #: The share of the deck that is numbered below each card.
        self.under = [total / len(game.pack) for total in accumulate(copies, initial=0)]


def _likely_bonus(game: Plant, card: int, side: int, plant: bool) -> float:
    bonus = 0.0
    for _, effect in game.scoring[card]:
        if effect.if_plant and not plant:
            continue
        if isinstance(effect, abilities.OnTop):
            # Few cards can cover one that lies near the end of the pile's direction.
            further = card if side == DESCEND else game.scored - 1 - card
            bonus += effect.points * max(0.15, 1 - 4 * further / game.scored) if card < game.scored else 0
        elif isinstance(effect, abilities.ForEach):
            kin = sum(game.cards[other].copies for other in game.called(effect.kind))
            bonus += effect.points * 0.3 * kin / game.players
        else:
            bonus += effect.in_pile(game, (card,), 0, side)
    return bonus


_appraise = lru_cache(maxsize=8)(Appraisal)


class PlantBot(Bot):
    game: Plant

    def __init__(self, game: Plant, rng: Random) -> None:
        super().__init__(game, rng)
        self.deck: Appraisal = _appraise(game)

    def choose(self, seat: Seat, actions: list[int]) -> int:
        if DISCARD <= actions[0] < PASS and actions[-1] < PASS:
            return max(actions, key=lambda action: self.deck.spare[action - DISCARD])
        return max(self._rate(seat.view(), actions))[1]

    def shortlist(self, seat: Seat, actions: list[int]) -> list[int]:
        ranked = [action for _, action in sorted(self._rate(seat.view(), actions), reverse=True)]
        return list(dict.fromkeys([*ranked[:5], *(action for action in actions if action >= PASS)]))

    def _rate(self, view: View, actions: list[int]) -> Rated:
        """The actions worth considering, each with the points that it should gain."""
        if view.phase == moves.THIRD:
            yield 0.0, PASS
            yield from self._attacks(view)
            return
        if view.phase == moves.RESPONDING:
            yield 0.0, PASS
        elif actions[0] >= DISCARD:
            yield from ((self.deck.spare[a - DISCARD], a) for a in actions if DISCARD <= a < PASS)
        elif view.phase < moves.FIRST:
            yield from ((self._opening(view, *divmod(action, VERB)), action) for action in actions)
        else:
            for pile in dict.fromkeys((actions[0] // VERB, max(a for a in actions if a < DISCARD) // VERB)):
                yield from self._placings(view, pile)
        for action in reversed(actions):
            if action <= PASS:
                break
            # An Enhance costs its point sooner or later, so the only question is whether to save it.
            gain = self._enhancing(view, *moves.enhance_parts(action)) - 0.12 * (len(view.hand) - 2)
            yield (1000 + gain if gain > 0 else gain - 1000), action

    # Its own piles

    def _bounds(self, ascend: Sequence[int], descend: Sequence[int]) -> tuple[int, int]:
        """Cards from the first number up fit the Ascend pile; cards under the second fit the Descend pile."""
        game = self.game
        return (game.above[ascend[-1]] if ascend else 0, game.below[descend[-1]] if descend else game.scored)

    def _outlook(self, view: View, ascend: Sequence[int], descend: Sequence[int]) -> float:
        floor, ceiling = self._bounds(ascend, descend)
        loss, scored = self.deck.loss[view.plant == view.seat], self.game.scored
        return sum(
            loss[card] + SLACK * (floor <= card < ceiling)
            for card in view.hand
            if card < scored and (card >= floor or card < ceiling)
        )

    def _opening(self, view: View, pile: int, card: int) -> float:
        side = pile & 1
        piles = ((card,), ()) if side == ASCEND else (view.piles[pile - 1], (card,))
        return self._outlook(view, *piles) + self._haste(view, card, side)

    def _haste(self, view: View, card: int, side: int) -> float:
        """What placing a card now gains over the chance of placing it later."""
        plant = view.plant == view.seat
        return self.deck.bonus[plant][side][card] - KEEP * self.deck.best[plant][card]

    def _placings(self, view: View, pile: int) -> Rated:
        game, hand, side = self.game, view.hand, pile & 1
        floor, ceiling = self._bounds(view.piles[2 * view.seat], view.piles[2 * view.seat + 1])
        if side == ASCEND:
            start = 0 if view.unbound else bisect_left(hand, floor)
            cards = hand[start : bisect_left(hand, game.scored)]
        else:
            cards = hand[: bisect_left(hand, game.scored if view.unbound else ceiling)][::-1]
        loss = self.deck.loss[view.plant == view.seat]
        skipped, previous = 0.0, None
        for card in cards:
            only_here = card >= ceiling if side == ASCEND else card < floor
            fits = card >= floor if side == ASCEND else card < ceiling
            if card != previous:
                gain = self._haste(view, card, side) - skipped + 0.1 * only_here
                yield gain + (0 if fits else len(hand)), pile * VERB + card
            skipped += loss[card] if only_here else SLACK
            previous = card
            if skipped > self.deck.top_bonus + 1:
                return

    # Opponents' piles

    def _room(self, ascend: Sequence[int], descend: Sequence[int]) -> float:
        """The share of an unknown hand that will find a place on these piles."""
        floor, ceiling = self._bounds(ascend, descend)
        under = self.deck.under
        both = under[-1] - under[floor] + under[ceiling]
        return 0.6 * min(both, under[-1]) + 0.25 * both

    def _threat(self, view: View, owner: int) -> float:
        """How much a point of that player's matters, beside a point of one's own."""
        others = [total for seat, total in enumerate(view.totals) if seat != view.seat]
        lead = (view.totals[owner] - sum(others) / len(others)) / (10 + self.game.options.target / 6)
        return min(1.0, max(0.2, 1 + lead) / len(others))

    def _attacks(self, view: View) -> Rated:
        deck, plant = self.deck, view.plant == view.seat
        cards = view.hand[: bisect_left(view.hand, self.game.scored)]
        floor, ceiling = self._bounds(view.piles[2 * view.seat], view.piles[2 * view.seat + 1])
        stuck = [card for card in cards if ceiling <= card < floor]
        price = {
            card: deck.loss[plant][card] * (card not in stuck) - deck.cost[card]
            for card in (*cards[:2], *cards[-2:], *stuck[:1], *stuck[-1:])
        }
        for owner, held in enumerate(view.hand_sizes):
            if owner == view.seat:
                continue
            ascend, descend = view.piles[2 * owner : 2 * owner + 2]
            threat, room = self._threat(view, owner), self._room(ascend, descend)
            bonus = deck.bonus[view.plant == owner]
            for card, cost in price.items():
                on_ascend = SPOIL * held * (room - self._room((card,), descend)) - bonus[ASCEND][card]
                on_descend = SPOIL * held * (room - self._room(ascend, (card,))) - bonus[DESCEND][card]
                spoiled, side = max((on_ascend, ASCEND), (on_descend, DESCEND))
                yield threat * (spoiled - 1) - cost, (2 * owner + side) * VERB + card

    # Enhance cards

    def _lifting(self, view: View, pile: int) -> float:
        """What a pile's owner gains, or loses, when its top card is taken off."""
        owner, side = divmod(pile, 2)
        before = view.piles[2 * owner : 2 * owner + 2]
        after = [cards[:-1] if index == side else cards for index, cards in enumerate(before)]
        points = 1 + self.deck.bonus[view.plant == owner][side][view.piles[pile][-1]]
        if owner == view.seat:
            return self._outlook(view, *after) - self._outlook(view, *before) - points
        return SPOIL * view.hand_sizes[owner] * (self._room(*after) - self._room(*before)) - points

    def _enhancing(self, view: View, card: int, ability: int, pile: int) -> float:
        deck, me = self.deck, view.seat
        ascend, descend = view.piles[2 * me : 2 * me + 2]
        match self.game.plays[card][ability]:
            case abilities.TakeBack():
                return self._lifting(view, pile) + KEEP * (1 + deck.best[False][view.piles[pile][-1]])
            case abilities.Swap():
                up, down = deck.bonus[view.plant == me]
                moved = sum(down[c] - up[c] for c in ascend) + sum(up[c] - down[c] for c in descend)
                return moved + self._outlook(view, descend, ascend) - self._outlook(view, ascend, descend)
            case abilities.IgnoreGrowth():
                freed = max(self._outlook(view, (), descend), self._outlook(view, ascend, ()))
                return 0 if view.unbound else freed - self._outlook(view, ascend, descend)
            case abilities.Uproot():
                return self._threat(view, pile >> 1) * (1 - self._lifting(view, pile))
            case abilities.BecomePlant():
                gain = sum(deck.best[True][c] - deck.best[False][c] for c in ascend + descend)
                return 0 if view.plant == me else 0.5 + gain + self.game.options.plant_bonus
            case abilities.SendBack() | abilities.SendToDiscard():
                return 0.5 + self._lifting(view, view.stack[-1].pile)
            case abilities.Cancel():
                top = view.stack[-1]
                answers_me = len(view.stack) > 1 and view.stack[-2].seat == me
                uproots = isinstance(self.game.plays[top.card][top.ability or 0], abilities.Uproot)
                return (
                    3 if answers_me or (uproots and top.pile >> 1 == me) else 2 * self._threat(view, top.seat)
                )
        return 0.5
