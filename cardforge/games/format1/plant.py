"""Plant, as format 1 logged it. An action is a verb plus a card. Seat s has the piles 2s and 2s+1."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from cardforge.engine.chance import roll_off, shuffle
from cardforge.engine.game import OVER
from cardforge.engine.record import Record
from cardforge.engine.sentences import match, same_noun
from cardforge.games.format1.state import ReplayedState
from cardforge.model.cards import Card
from cardforge.model.deck import Deck

SIDES = ("ascend", "descend")
#: Verbs 0 to 9 place the card on that pile. From ENHANCE, each ability has a verb for each pile.
VERB, MOST_PILES, MOST_DEALS = 1 << 14, 10, 1000
DISCARD, PASS, ENHANCE = (VERB * (MOST_PILES + n) for n in range(3))
OPEN_ASCEND, OPEN_DESCEND, FIRST, SECOND, THIRD, DISCARDING, RESPONDING = range(7)

_SCORING = {
    "extra": "score(s) {points:int} extra point(s).",
    "fewer": "score(s) {points:int} (fewer|less) point(s).",
    "side": "score(s) {points:int} extra point(s) in your {side:ascend|descend} pile(s).",
    "top": "score(s) {points:int} extra point(s) on top of a pile.",
    "each": "score(s) {points:int} extra point(s) for each other {kind:text} in its pile.",
    "free": "cost(s) nothing in your Discard pile(s).",
}
#: By what an Enhance does, the moment at which it is played and the rest of its sentence.
_PLAYS = {
    "take back": ("turn", "return the top card(s) of one of your pile(s) to your hand."),
    "swap": ("turn", "swap your Ascend and Descend pile(s)."),
    "ignore": ("turn", "your next card(s) ignores the Growth Score beneath it."),
    "uproot": ("turn", "put the top card(s) of an opponent's pile(s) into their Discard pile(s)."),
    "become": ("turn", "become the plant."),
    "send back": ("placed", "return it to their hand."),
    "send away": ("placed", "put it into their Discard pile(s)."),
    "cancel": ("enhance", "cancel it."),
}
_MOMENTS = {
    "turn": "On your turn",
    "placed": "When an opponent places a card(s) on your pile(s)",
    "enhance": "When an opponent plays an Enhance( card)",
}


class Scoring(NamedTuple):
    how: str
    if_plant: bool
    slots: dict[str, Any]


class Pending(NamedTuple):
    """A third card, which has no ability, or an Enhance that is waiting for responses."""

    seat: int
    card: int
    ability: int | None
    pile: int


def _scorings(card: Card) -> Iterator[Scoring]:
    nouns = tuple(filter(None, (card.type, card.kind)))
    for text in card.abilities:
        for start in ("This {card} ", "If you are the plant, This {card} "):
            for how, pattern in _SCORING.items():
                if (slots := match(start + pattern, text, nouns)) is not None:
                    yield Scoring(how, start[0] == "I", {name: slot.value for name, slot in slots.items()})


def _plays(card: Card) -> dict[int, str]:
    return {
        index: play
        for index, text in enumerate(card.abilities if card.type == "enhance" else ())
        for play, (moment, rest) in _PLAYS.items()
        if match(f"{_MOMENTS[moment]}, {rest}", text) is not None
    }


def _is_called(card: Card, noun: str) -> bool:
    bare = noun.casefold().removesuffix(" cards").removesuffix(" card")
    return any(word and same_noun(bare, word) for word in (card.kind, card.type, card.name, "card"))


def enhance_parts(action: int) -> tuple[int, int, int]:
    """The card, the index of its ability, and the target pile."""
    verb, card = divmod(action - ENHANCE, VERB)
    return card, *divmod(verb, MOST_PILES)


class Plant:
    def __init__(self, decks: Sequence[Deck], options: Any, players: int) -> None:
        self.players, self.options = players, options
        dealt = (
            card
            for card in decks[0].designs
            if options.unscored == "deal" or card.growth is not None or _plays(card) or [*_scorings(card)]
        )
        self.cards = sorted(dealt, key=lambda card: (card.growth is None, card.growth or 0))
        self.names = [card.name for card in self.cards]
        self.pack = [index for index, card in enumerate(self.cards) for _ in range(card.copies)]
        self.growth = {at: card.growth for at, card in enumerate(self.cards) if card.growth is not None}
        self.kinds = {
            at: card.kind.casefold() if card.kind else (card.name,)
            for at, card in enumerate(self.cards)
            if card.type == "exemplar" and at in self.growth
        }
        self.scoring = [list(_scorings(card)) for card in self.cards]
        self.plays = list(map(_plays, self.cards))

    def start(self, rng: Random, record: Record) -> "PlantState":
        return PlantState(self, rng, record)


class PlantState(ReplayedState):
    def __init__(self, game: Plant, rng: Random, record: Record) -> None:
        super().__init__(rng, record)
        self.game, self.totals, self.due = game, [0] * game.players, 0
        self.stack: list[Pending] = []
        self.dealer = roll_off(range(game.players), 20, rng, lowest=True)
        self._start_round()

    def _start_round(self) -> None:
        game, players = self.game, self.game.players
        self.piles: list[list[int]] = [[] for _ in range(2 * players)]
        self.discards: list[list[int]] = [[] for _ in range(players)]
        self.unbound = [False] * players
        #: The moment of each Enhance ability that has not been played this round.
        self.unspent = [_PLAYS[play][0] for card in game.pack for play in game.plays[card].values()]
        self.plant = self.turn = self.to_act = (self.dealer - 1) % players
        self.to_beat, self.phase = 0, OPEN_ASCEND
        for _ in range(MOST_DEALS):
            shuffle(pack := game.pack[:], self.rng)
            dealt = len(pack) - len(pack) % players * (game.options.deal == "even")
            self.hands = [
                pack[(seat - self.dealer - 1) % players : dealt : players] for seat in range(players)
            ]
            names = [[game.names[card] for card in sorted(hand)] for hand in self.hands]
            self.tell("deal", dealer=self.dealer, hands=names)
            if all(len({game.kinds.get(card) for card in hand} - {None}) > 1 for hand in self.hands):
                return
        self.to_act = OVER

    def _clockwise(self, seat: int) -> list[int]:
        return [(seat + n + 1) % self.game.players for n in range(self.game.players)]

    def legal_actions(self) -> list[int]:
        seat, phase, game = self.to_act, self.phase, self.game
        if seat == OVER:
            return []
        hand = sorted(set(self.hands[seat]))
        discards = [DISCARD + card for card in hand]
        if phase < FIRST:
            barred = [None, *map(game.kinds.get, self.piles[2 * seat])]
            return [(2 * seat + phase) * VERB + card for card in hand if game.kinds.get(card) not in barred]
        if phase == FIRST:
            placings = self._fitting(2 * seat) + self._fitting(2 * seat + 1)
            return [*(placings or discards), *self._enhances(hand, "turn")]
        if phase == RESPONDING:
            return [PASS, *self._enhances(hand, self._moment())]
        if phase == THIRD:
            piles = [pile for pile in range(len(self.piles)) if pile // 2 != seat]
            return [PASS, *(pile * VERB + card for pile in piles for card in hand if card in game.growth)]
        return self._fitting(self.due) if phase == SECOND else discards

    def _moment(self) -> str:
        return "placed" if self.stack[-1].ability is None else "enhance"

    def _fitting(self, pile: int) -> list[int]:
        growth, beneath, sign = self.game.growth, self.piles[pile], -1 if pile % 2 else 1
        free, least = not beneath or self.unbound[pile // 2], 0 if self.game.options.equal_growth else 1
        return [
            pile * VERB + card
            for card in sorted(growth.keys() & self.hands[pile // 2])
            if free or sign * (growth[card] - growth[beneath[-1]]) >= least
        ]

    def _enhances(self, hand: list[int], moment: str) -> Iterator[int]:
        filled = [pile for pile, cards in enumerate(self.piles) if cards]
        own = [pile for pile in filled if pile // 2 == self.to_act]
        targets = {"take back": own, "uproot": [pile for pile in filled if pile not in own]}
        for card in hand:
            for index, play in self.game.plays[card].items():
                for pile in targets.get(play, [0]) if _PLAYS[play][0] == moment else ():
                    yield ENHANCE + (index * MOST_PILES + pile) * VERB + card

    def play(self, action: int) -> None:
        if action != PASS:
            self.hands[self.to_act].remove(action % VERB)
        if action < DISCARD:
            self._place(*divmod(action, VERB))
        elif action < PASS:
            self._discard(action - DISCARD)
        elif action > PASS:
            self._enhance(*enhance_parts(action))
        elif self.phase == RESPONDING:
            self._offer_response(self.to_act)
        else:
            self._end_turn()

    def _opened(self) -> None:
        game, seat = self.game, self.turn
        ascend, descend = self.piles[2 * seat][0], self.piles[2 * seat + 1][0]
        self.tell("open", seat=seat, ascend=game.names[ascend], descend=game.names[descend])
        growth = game.growth[ascend] + game.growth[descend]
        if seat == (self.dealer - 1) % game.players or growth > self.to_beat:
            self._become_plant(seat)
        if self.plant == seat or game.options.plant == "beats_previous":
            self.to_beat = growth
        if (seat + 2) % game.players == self.dealer:
            self._end_turn()
        else:
            self.turn = self.to_act = (seat + 1) % game.players
            self.phase = OPEN_ASCEND

    def _become_plant(self, seat: int) -> None:
        self.plant = seat
        self.tell("plant", seat=seat)

    def _place(self, pile: int, card: int) -> None:
        options, seat, hand = self.game.options, self.turn, self.hands[self.turn]
        self.piles[pile].append(card)
        self.unbound[seat] = False
        if self.phase >= FIRST:
            self._tell_of("place", seat, card, pile)
        if self.phase == OPEN_ASCEND:
            self.phase = OPEN_DESCEND
        elif self.phase == OPEN_DESCEND:
            self._opened()
        elif self.phase == THIRD:
            self.stack.append(Pending(seat, card, None, pile))
            self._offer_response(seat)
        elif self.phase == SECOND and options.third_card == "optional" and hand:
            self.phase = THIRD
        elif self.phase == FIRST and self._fitting(pile ^ 1):
            self.phase, self.due = SECOND, pile ^ 1
        else:
            self._discard_or_end()

    def _tell_of(self, event: str, seat: int, card: int, pile: int) -> None:
        self.tell(event, seat=seat, card=self.game.names[card], owner=pile // 2, pile=SIDES[pile % 2])

    def _discard(self, card: int) -> None:
        self.discards[self.turn].append(card)
        self.tell("discard", seat=self.turn, card=self.game.names[card])
        self._discard_or_end()

    def _discard_or_end(self) -> None:
        if self.game.options.discard == "per_pile" and self.phase == FIRST and self.hands[self.turn]:
            self.phase = DISCARDING
        else:
            self._end_turn()

    def _end_turn(self) -> None:
        if seats := [seat for seat in self._clockwise(self.turn) if self.hands[seat]]:
            self.turn, self.to_act, self.phase = seats[0], seats[0], FIRST
        else:
            self._score_round()

    def _enhance(self, card: int, ability: int, pile: int) -> None:
        game, seat = self.game, self.to_act
        self.discards[seat].append(card)
        for play in game.plays[card].values():
            self.unspent.remove(_PLAYS[play][0])
        self.tell("enhance", seat=seat, card=game.names[card], ability=game.cards[card].abilities[ability])
        self.stack.append(Pending(seat, card, ability, pile))
        self._offer_response(seat)

    def _offer_response(self, after: int) -> None:
        actor, _, ability, pile = self.stack[-1]
        for seat in self._clockwise(after) if self._moment() in self.unspent else ():
            if seat == actor:
                break
            if self.hands[seat] and (ability is not None or seat == pile // 2):
                self.to_act, self.phase = seat, RESPONDING
                return
        was_third_card = self.stack[0].ability is None
        while self.stack:
            seat, card, ability, pile = self.stack.pop()
            if ability is not None:
                self._resolve(self.game.plays[card][ability], seat, pile)
        if was_third_card or not self.hands[self.turn]:
            self._end_turn()
        else:
            self.to_act, self.phase = self.turn, FIRST

    def _resolve(self, play: str, seat: int, pile: int) -> None:
        if _PLAYS[play][0] == "placed":
            seat, pile = self.turn, self.stack[0].pile
        match play:
            case "take back" | "send back":
                self.hands[seat].append(card := self.piles[pile].pop())
                self._tell_of("return", seat, card, pile)
            case "uproot" | "send away":
                seat = pile // 2 if play == "uproot" else seat
                self.discards[seat].append(card := self.piles[pile].pop())
                self._tell_of("remove", seat, card, pile)
            case "swap":
                self.piles[2 * seat : 2 * seat + 2] = self.piles[2 * seat + 1], self.piles[2 * seat]
                self.tell("swap", seat=seat)
            case "ignore":
                self.unbound[seat] = True
            case "become":
                self._become_plant(seat)
            case "cancel":
                cancelled = self.stack.pop()
                self.tell("cancel", seat=cancelled.seat, card=self.game.names[cancelled.card])

    def _points(self, seat: int) -> int:
        def scorings(card: int) -> list[Scoring]:
            return [each for each in self.game.scoring[card] if self.plant == seat or not each.if_plant]

        points = -sum(all(each.how != "free" for each in scorings(card)) for card in self.discards[seat])
        for side, pile in zip(SIDES, self.piles[2 * seat :], strict=False):
            for depth, card in enumerate(pile):
                points += 1
                for how, _, slots in scorings(card):
                    others = pile[:depth] + pile[depth + 1 :] if how == "each" else ()
                    kin = sum(_is_called(self.game.cards[other], slots["kind"]) for other in others)
                    times = {"fewer": -1, "side": slots.get("side") == side, "top": depth == len(pile) - 1}
                    points += slots.get("points", 0) * (times | {"each": kin}).get(how, 1)
        return points + int(self.game.options.plant_bonus) * (self.plant == seat)

    def _score_round(self) -> None:
        options, points = self.game.options, list(map(self._points, range(self.game.players)))
        self.totals = [total + gained for total, gained in zip(self.totals, points, strict=True)]
        self.rounds += 1
        self.tell("score", points=points, totals=self.totals[:])
        best = max(self.totals)
        if best >= options.target and self.totals.count(best) == 1:
            self.winners, self.to_act = (self.totals.index(best),), OVER
        elif self.rounds >= options.max_rounds:
            self.to_act = OVER
        else:
            self.dealer = (self.dealer + 1) % self.game.players
            self._start_round()
