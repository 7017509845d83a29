"""Follows a game of Ubiquity, for its log, its review and what a player sees."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from cardforge.engine.record import Event, Record
from cardforge.games.story import Storyteller
from cardforge.games.ubiquity.checks import EARLY
from cardforge.games.ubiquity.hands import LADDER
from cardforge.rules.play.game import RulesGame, RulesState
from cardforge.rules.play.view import View, Viewer


class Seen(NamedTuple):
    hand: int
    playing: list[int]
    #: The seat's line of the ladder, from 1.
    showing: int


class UbiquityWatcher(Storyteller):
    watched = ("round", "dealer", "show down", "showing", "read showing")
    routine = ("purse", "bet", "outlay", "pot", "layer", "live", "waiting", "winning", "dealer")

    def __init__(self, game: RulesGame, record: Record) -> None:
        super().__init__(game, record)
        self.seats, self.hand, self.showdowns = range(game.players), 0, 0
        #: Those who are showing their cards, each with their hand's name once it is known.
        self.shown: dict[int, str | None] = {}
        # The rest is only for a log.
        self.numbers: defaultdict[str, list[int]] = defaultdict(lambda: [0] * game.players)
        self.piles: defaultdict[tuple[str, int | None], list[str]] = defaultdict(list)
        #: The purses before this hand, and what has been paid from them.
        self.stacks, self.paid = list[int](), list[int]()
        self.dealer, self.dealing, self.last = 0, False, dict[str, object]()

    def note(self, name: str, *values: int) -> None:
        if name == "showing":
            if self.shown.get(values[0] - 1, "") is None:
                self.show(values[0] - 1, LADDER[values[1] - 1].name)
        elif name == "round":
            self.hand, self.shown = values[0], {}
        elif name == "show down":
            self.shown[values[0] - 1] = None
        elif self.first is None:
            self.first = values[1] - 1

    def show(self, seat: int, best: str) -> None:
        self.shown[seat] = best
        self.record.measure(("shown", best), 1)
        if None in self.shown.values():
            return
        self.showdowns += 1
        if self.logged:
            hands = [self.piles["hand", seat][:] if seat in self.shown else None for seat in self.seats]
            draft = self.piles["Draft", None][:]
            self.tell("showdown", draft=draft, hands=hands, best=[*map(self.shown.get, self.seats)])

    def end(self, winners: Sequence[int]) -> None:
        self.settle()
        self.record.measure("showdowns", self.showdowns, self.hand)
        out = next((hand for hand, purses in enumerate(self.record.scores, 1) if 0 in purses), None)
        self.record.measure("early", out is not None and out <= EARLY)
        self.record.measure("first out", out or self.hand)

    def settle(self) -> None:
        if self.paid:
            self.pause()
            purses = self.numbers["purse"][:]
            won = [now - was + paid for now, was, paid in zip(purses, self.stacks, self.paid, strict=True)]
            self.tell("settle", paid=self.paid, won=won, stacks=purses)

    def pause(self) -> None:
        if self.dealing:
            hands = [self.piles["hand", seat][:] or None for seat in self.seats]
            self.tell("deal", dealer=self.dealer, hands=hands, antes=self.paid[:])
            self.dealing = False
            self.release()

    def hear(self, event: Event) -> bool:
        kind, last, self.last = event["event"], self.last, event
        if kind == "round":
            self.settle()
            self.numbers.pop("bet", None)
            self.stacks, self.paid = self.numbers["purse"][:], [0] * len(self.seats)
        elif kind == "choice":
            self.hear_choice(event)
        elif kind == "set" and "number" in event["to"] and "player" in event["of"]:
            self.hear_number(event["name"], event["of"]["player"], event["to"]["number"])
        elif kind == "say" and event["words"] == "Breeze":
            self.tell("breeze", seat=event["seat"], paid=0, bet=self.numbers["bet"][event["seat"]])
        elif kind == "set" and event["name"] == "live" and not event["to"]["flag"] and not self.shown:
            self.tell("dissipate", seat=event["of"]["player"])
        elif kind == "shuffle" and (last.get("from"), last.get("how")) == ("discards", "move"):
            self.tell("reshuffle")
            return True
        elif kind == "move":
            return self.hear_move(event, last["event"] == "announce")
        return kind == "out" or (kind == "shuffle" and self.dealing) or (kind == "show" and bool(self.shown))

    def hear_choice(self, choice: Event) -> None:
        asked = "" if "ability" in choice else self.game.asking(choice)
        if "as the dealer" in asked:
            self.dealer, self.dealing, self.held = choice["of"][0]["player"], True, self.held or []
            self.piles.clear()
            self.tell("dealer", seat=choice["seat"], dealer=self.dealer)
        elif choice["declined"] and "discard" in asked:
            self.tell("stand", seat=choice["seat"])

    def hear_number(self, name: str, seat: int, new: int) -> None:
        numbers = self.numbers[name]
        highest, paid = max(numbers), new - numbers[seat]
        if name == "outlay":
            self.paid[seat] += max(0, paid)
        elif name == "bet" and paid > 0:
            verb = "meet" if new <= highest else "raise" if numbers[seat] < highest else "bet"
            self.tell(verb, seat=seat, paid=paid, bet=new)
        numbers[seat] = new

    def hear_move(self, move: Event, played: bool) -> bool:
        card, source, target = move["card"], move["from"], move["to"]
        # Of two copies, it is the later that a player gives up.
        if card in (pile := self.piles[source, move["from_seat"]]):
            del pile[len(pile) - 1 - pile[::-1].index(card)]
        self.piles[target, move["to_seat"]].append(card)
        if (
            (self.dealing and "stock" in (source, target))
            or played
            or (source, target) == ("discards", "stock")
        ):
            return True
        if (source, target) == ("stock", "Draft"):
            self.tell("draft", card=card)
        elif (source, target) == ("stock", "hand"):
            self.tell("draw", seat=move["to_seat"], card=card)
        elif (source, target) == ("hand", "discards"):
            self.tell("discard", seat=move["from_seat"], card=card)
        else:
            return False
        return True

    @staticmethod
    def look(state: RulesState, view: View) -> Seen:
        with state.loaded() as machine:
            viewer = Viewer(machine, view.seat)
            return Seen(
                state.rounds, viewer.names.seats(machine["Table.playing"]), viewer.combination("showing")
            )
