"""What the built-in games share in putting the engine's events into their own, and those into words."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar

from cardforge.engine.chance import stream
from cardforge.engine.game import OVER
from cardforge.engine.record import Event, Record
from cardforge.model.cards import Card
from cardforge.model.wording import shared_lines
from cardforge.rules.play.game import RulesGame, RulesState
from cardforge.rules.play.view import PileView, View
from cardforge.rules.play.watching import Watcher
from cardforge.rules.play.words import RulesWords

#: How good an option looks to a player in the rulebook.
Liking = Callable[[Event], float]

_ALWAYS_KEPT = ("move", "choice", "shuffle", "round")
_NEVER_TOLD = ("choice", "round", "turn", "roll", "gather", "deal", "say", "name")
#: A game for the rulebook is given up after so many events.
_LONGEST = 10_000


class Storyteller(Watcher):
    """Logs the game's own events, and beside them the engine's moves and choices.

    What an ability does that none of its own events tells is logged as the engine gave it, as an `effect`.
    """

    #: The stored values whose changes are no news.
    routine: ClassVar[tuple[str, ...]] = ()

    def __init__(self, game: RulesGame, record: Record) -> None:
        super().__init__(game, record)
        self.line, self.logged = 0, record.events is not None
        #: The engine's events, while they wait for the game's own event that sums them up.
        self.held: list[Event] | None = []
        self.announced: list[str] = []

    def hear(self, event: Event) -> bool:
        """Whether the game's own events tell this one of the engine's."""
        return False

    def tell(self, event: str, **keys: Any) -> None:
        self.record.tell(event, **keys, line=self.line)

    def event(self, event: Event) -> None:
        if (kind := event["event"]) == "choice":
            self.pause()
        self.line = event["line"]
        told = self.hear(event) or kind in _NEVER_TOLD or (kind == "set" and event["name"] in self.routine)
        if kind == "announce":
            self.announced.append(event["ability"])
        elif kind in ("ability", "cancel") and event["ability"] in self.announced:
            self.announced.remove(event["ability"])
            told |= kind == "ability"
        if not told or kind in _ALWAYS_KEPT:
            self.keep(event if told else event | {"effect": True})

    def keep(self, event: Event) -> None:
        if self.held is None:
            self.record.tell(**event)
        else:
            self.held.append(event)

    def release(self) -> None:
        held, self.held = self.held, None
        for event in held or ():
            self.keep(event)


class StoryWords(RulesWords):
    """It also tells a game of format 1, of which it knows only the cards."""

    #: By words of the rule that asks: the question, what declining is, and what is done with a card.
    questions: ClassVar[dict[str, tuple[str, str, str]]] = {}

    def question(self, view: View) -> tuple[str, str, str] | None:
        by_rules = view.options and "ability" not in next(iter(view.options.values()))
        return next(
            (each for words, each in self.questions.items() if by_rules and words in view.asked), None
        )

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {card.name: card for card in self.game.cards}

    def event(self, event: Event, secrets: bool) -> str | None:
        return super().event(event, secrets) if event.get("effect") else self.own_event(event, secrets)

    def own_event(self, event: Event, secrets: bool) -> str | None:
        raise NotImplementedError

    def paragraph(self, events: Sequence[Event]) -> str:
        return " ".join(line.strip() for event in events if (line := self.event(event, secrets=False)))

    def opening(self, events: Sequence[Event], view: View) -> Sequence[Event]:
        return events

    def rank(self, view: View, option: Event) -> Any:
        """Where an option comes among those that are not declining."""
        return 0

    def in_order(self, view: View, actions: list[int]) -> list[int]:
        declining = [action for action in actions if view.options[action]["declined"]]
        others = (action for action in actions if action not in declining)
        return declining + sorted(others, key=lambda action: self.rank(view, view.options[action]))

    def abilities_of(self, names: Sequence[str | None]) -> list[str]:
        return shared_lines((name, self.printed[name][1]) for name in names if name)


def first_part(option: Event) -> Event:
    part: Event = option["of"][0] if option["of"] else {}
    return part


def pile_of(view: View, name: str, seat: int | None = None) -> PileView:
    return next(pile for pile in view.piles if pile[:2] == (name, seat))


def value_of(view: View, name: str, seat: int | None = None) -> Any:
    """A stored value of the table's or of a seat's. It is None where the view leaves it out."""
    found = (value for its, whose, value in view.values if (its, whose.get("player")) == (name, seat))
    return next(iter(next(found, {}).values()), None)


def where(events: Sequence[Event], kind: str) -> list[int]:
    return [at for at, event in enumerate(events) if event["event"] == kind]


def played_until(
    game: RulesGame, choose: Callable[[RulesState, list[Event]], Liking], attempt: int, kind: str, times: int
) -> list[Event]:
    """The events of a game for the rulebook, up to so many of one kind."""
    state = game.start(stream(0, attempt, "rulebook"), record := Record(logged=True))
    events = record.events
    assert events is not None
    while state.to_act != OVER and len(where(events, kind)) < times and len(events) < _LONGEST:
        likings = dict(zip(state.options, map(choose(state, events), state.options.values()), strict=True))
        state.play(max(likings, key=likings.__getitem__))
    return events[: next(iter(where(events, kind)[times - 1 :]), len(events)) + 1]
