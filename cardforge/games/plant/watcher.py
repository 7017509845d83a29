"""Follows a game of Plant, for its log, its review and what a player sees."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardforge.engine.record import Event, Record
from cardforge.games.story import Storyteller
from cardforge.rules.play.game import RulesGame, RulesState
from cardforge.rules.play.view import View, Viewer

ASCEND, DESCEND, DISCARDS = "Ascend pile", "Descend pile", "Discard pile"
_SIDES = {ASCEND: "ascend", DESCEND: "descend"}


class Seen(NamedTuple):
    round: int
    #: By pile, seat and position, each Growth Score that the seat can use, as abilities leave it.
    growth: dict[tuple[str, int, int], int]
    #: The pile that the seat is choosing a card for.
    growing: str


class PlantWatcher(Storyteller):
    watched = ("round", "dealer", "score", "deal the round", "read Growth Score")
    routine = ("dealer", "plant", "sum to beat", "score")

    def __init__(self, game: RulesGame, record: Record) -> None:
        super().__init__(game, record)
        self.dealer = self.round_dealer = self.deals = self.rounds = 0
        self.totals, self.before = [0] * game.players, [0] * game.players
        #: While it is being dealt, each hand.
        self.hands: list[list[str]] | None = None
        #: The first card of each seat that has not yet opened.
        self.opening: dict[int, str | None] = {}
        self.sizes = Counter[tuple[str, int]]()
        #: Moves between a seat's two piles, which are one swap if they take all the cards.
        self.crossing: list[Event] = []
        self.playing = False

    def note(self, name: str, *values: int) -> None:
        if name == "score":
            self.totals[values[0] - 1] = values[1]
        elif name == "dealer":
            self.dealer = values[1] - 1
            self.first = self.dealer if self.first is None else self.first
        elif name == "round":
            self.count_up()
            self.rounds, self.round_dealer = values[0], self.dealer
        else:
            self.deals += 1
            if self.logged:
                self.start_deal()

    def start_deal(self) -> None:
        if self.hands:
            self.pause()
        self.sizes.clear()
        self.hands, self.held = [[] for _ in self.totals], self.held or []
        self.opening = dict.fromkeys(range(len(self.totals)))

    def count_up(self) -> None:
        if not self.rounds:
            return
        points = [total - before for total, before in zip(self.totals, self.before, strict=True)]
        self.before = self.totals[:]
        for seat, gained in enumerate(points):
            self.record.measure((seat - self.round_dealer) % len(points), gained)
        if self.logged:
            self.pause()
            self.tell("score", points=points, totals=self.before)

    def end(self, winners: Sequence[int]) -> None:
        self.count_up()
        self.record.measure("redeals", self.deals - self.rounds, self.deals)

    def pause(self) -> None:
        if self.hands:
            order = {
                card.name: (card.growth is None, card.growth or 0, at)
                for at, card in enumerate(self.game.cards)
            }
            self.tell(
                "deal", dealer=self.dealer, hands=[sorted(hand, key=order.__getitem__) for hand in self.hands]
            )
        if self.crossing:
            seat = self.crossing[0]["to_seat"]
            if len(self.crossing) == self.sizes[ASCEND, seat] + self.sizes[DESCEND, seat]:
                self.tell("swap", seat=seat)
            else:
                for move in self.held or ():
                    move["effect"] = True
        self.hands, self.crossing = None, []
        self.release()

    def hear(self, event: Event) -> bool:
        kind = event["event"]
        if kind == "move":
            return self.hear_move(event)
        if self.hands and kind in ("gather", "shuffle", "deal"):
            return True
        if self.hands or self.crossing:
            self.pause()
        if kind == "turn":
            self.opening = {}
            self.keep(event)
        elif kind == "set" and event["name"] == "plant" and event["to"]["player"] is not None:
            self.tell("plant", seat=event["to"]["player"])
        elif kind == "announce":
            self.playing = True
            self.tell("enhance", seat=event["seat"], card=event["card"], ability=event["ability"])
        elif kind == "cancel":
            self.tell("cancel", seat=event["seat"], card=event["card"])
        return kind in ("announce", "cancel")

    def hear_move(self, move: Event) -> bool:
        card, source, target, giver, taker = (
            move[key] for key in ("card", "from", "to", "from_seat", "to_seat")
        )
        crosses = source in _SIDES and target in _SIDES and giver == taker
        if self.hands and "stock" in (source, target):
            if target == "hand":
                self.hands[taker].append(card)
        elif not (crosses and self.crossing):
            self.pause()
        self.sizes[source, giver] -= move["how"] != "gather"
        self.sizes[target, taker] += 1
        if crosses:
            self.crossing.append(move)
            self.held = self.held or []
        elif source == "hand" and target in _SIDES and giver in self.opening and giver == taker:
            if target == DESCEND and self.opening[giver]:
                self.tell("open", seat=giver, ascend=self.opening.pop(giver), descend=card)
            else:
                self.opening[giver] = card
        elif source == "hand" and target in _SIDES:
            self.tell("place", seat=giver, card=card, owner=taker, pile=_SIDES[target])
        elif source == "hand" and target == DISCARDS and giver == taker:
            if not self.playing:
                self.tell("discard", seat=giver, card=card)
            self.playing = False
        elif source in _SIDES and target in ("hand", DISCARDS):
            told = "return" if target == "hand" else "remove"
            self.tell(told, seat=taker, card=card, owner=giver, pile=_SIDES[source])
        else:
            return bool(self.hands)
        return True

    @staticmethod
    def look(state: RulesState, view: View) -> Seen:
        piles = [
            ("hand", view.seat),
            *((side, seat) for side in _SIDES for seat in range(state.game.players)),
        ]
        with state.loaded() as machine:
            viewer = Viewer(machine, view.seat)
            scores = viewer.of_cards("Growth Score")
            growth = {
                (*pile, at): scores[card] for pile in piles for at, card in enumerate(viewer.cards(*pile), 1)
            }
        return Seen(state.rounds, growth, growing(state) if "that fits" in view.asked else "")


def growing(state: RulesState) -> str:
    """The pile on which the card that is being chosen will go."""
    events = state.foreseen(next(iter(state.options)))[1]
    return next(
        (event["to"] for event in events if event["event"] == "move" and event["to"] in _SIDES), "pile"
    )
