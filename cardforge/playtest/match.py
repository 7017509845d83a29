"""A match (game, decks, bots and seed), and the measures taken from each game of it."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress
from typing import Any, NamedTuple

from cardforge.bots.by_name import make_bot
from cardforge.bots.search import EFFORT
from cardforge.engine.chance import stream
from cardforge.engine.game import Game, State
from cardforge.engine.loop import play_out
from cardforge.engine.options import Options
from cardforge.engine.record import Event, Record
from cardforge.engine.spec import GameSpec
from cardforge.games import registry
from cardforge.model.deck import Deck

#: The score is sampled at this many even steps through a game.
STEPS = 8

#: A measure's key, such as ("seat", 0) or ("card", "Old Iroko"). The game's own are ("own", their key).
Key = tuple[Hashable, ...]


@dataclass(frozen=True)
class Match:
    game: str
    #: One deck, or two when one is played against another.
    decks: tuple[Deck, ...]
    #: Rule options laid over the first deck's own.
    rules: Mapping[str, Any]
    #: One for each seat. They move one seat on with each game.
    bots: tuple[str, ...]
    seed: int
    effort: int = EFFORT

    @property
    def players(self) -> int:
        return len(self.bots)

    @property
    def spec(self) -> GameSpec:
        return registry.find(self.game)

    @property
    def options(self) -> Options:
        return self.spec.options_for(self.decks[0], self.rules)

    @cached_property
    def even(self) -> bool:
        """Whether every seat has the same cards, so that a fair share of wins is known."""
        return self.decks[0].designs == self.decks[-1].designs

    @property
    def labels(self) -> tuple[str, ...]:
        names = tuple(deck.name for deck in self.decks)
        return names if len(set(names)) == len(names) else (f"{names[0]} (A)", f"{names[1]} (B)")

    def sides(self, number: int) -> list[int]:
        """Which of two decks each seat brings to a game."""
        return [(seat + number) % 2 for seat in range(self.players)]

    def create(self, number: int) -> Game:
        spec = self.spec
        brought = [self.decks[side % len(self.decks)] for side in self.sides(number)]
        return spec.create(brought if spec.own_decks else self.decks[:1], self.options, self.players)


class Outcome(NamedTuple):
    rounds: int
    decisions: int
    finished: bool
    #: Each measure's amount, and the chances that it is out of.
    measures: dict[Key, tuple[float, float]]
    #: The card's name and the ability's index.
    usable: frozenset[tuple[str, int]]
    #: Only when the game is logged.
    events: list[Event] | None


class ReadyMatch:
    """A match made ready to play. Game number n is the same game wherever it is played."""

    def __init__(self, match: Match) -> None:
        self.match, self.spec = match, match.spec
        self.games = [match.create(number) for number in range(len(match.decks))]
        self._keys: dict[int, list[Key]] = {
            id(game): [("card", c.name) for c in game.cards] for game in self.games
        }

    def play(self, number: int, logged: bool = False) -> Outcome:
        match, game = self.match, self.games[number % len(self.games)]
        # Bots move on only when the decks have been both ways round, so that each bot plays each deck.
        shift = number // 2 if self.spec.own_decks else number
        names = [match.bots[(seat + shift) % match.players] for seat in range(match.players)]
        bots = [
            make_bot(name, self.spec, game, stream(match.seed, number, seat), match.effort)
            for seat, name in enumerate(names)
        ]
        record, taken = Record(logged), list[int]()
        state = game.start(stream(match.seed, number, "table"), record)
        play_out(state, bots, taken)
        measures = dict(self._measures(game, state, names, match.sides(number)))
        usable = frozenset((game.cards[card].name, ability) for card, ability in record.usable)
        events = logged_events(match, number, names, state, taken) if logged else None
        return Outcome(state.rounds, len(taken), bool(state.winners), measures, usable, events)

    def _measures(
        self, game: Game, state: State, bots: list[str], sides: list[int]
    ) -> Iterator[tuple[Key, tuple[float, float]]]:
        seats = range(game.players)
        wins = [(seat in state.winners) / (len(state.winners) or 1) for seat in seats]
        yield ("unfinished",), (not state.winners, 1)
        for place in seats:
            yield ("seat", place), (wins[(state.first + place) % game.players], 1)
        for bot in self.match.bots:
            yield ("bot", bot), (sum(wins[seat] for seat in seats if bots[seat] == bot), 1)
        for side in (0, 1) if self.spec.own_decks else ():
            yield ("deck", side), (sum(wins[seat] for seat in seats if sides[seat] == side), 1)
        own: dict[Key, tuple[float, float]] = {}
        for (owner, name), (amount, chances) in state.record.measures.items():
            key = ("own", name if owner is None else (sides[owner] % len(self.games), name))
            before = own.get(key, (0, 0))
            own[key] = (before[0] + amount, before[1] + chances)
        yield from own.items()
        if state.winners:
            yield ("length",), (state.rounds, 1)
            yield from _holders(self._keys[id(game)], state.record.dealt, wins).items()
            yield from _course(state.record.scores, wins)


def _holders(keys: list[Key], dealt: list[set[int]], wins: list[float]) -> dict[Key, tuple[float, float]]:
    """How those did to whom chance gave each card."""
    held = Counter(map(keys.__getitem__, chain(*dealt)))
    won = dict.fromkeys(held, 0.0)
    for cards, share in zip(dealt, wins, strict=False):
        for card in cards if share else ():
            won[keys[card]] += share
    return dict(zip(held, zip(won.values(), held.values(), strict=True), strict=True))


def _course(scores: list[tuple[float, ...]], wins: list[float]) -> Iterator[tuple[Key, tuple[float, float]]]:
    """How the score went, and whether the early leader won."""
    if not scores:
        return
    winners = sum(map(bool, wins))
    for step in range(1, STEPS + 1):
        # A step that falls within a round takes its share of that round's change.
        done, part = divmod(max(0, len(scores) * step - STEPS), STEPS)
        ends = zip(scores[done], scores[done + bool(part)], strict=True)
        totals = [before + (after - before) * part / STEPS for before, after in ends]
        won = sum(compress(totals, wins))
        yield ("score", "winner", step), (won, winners)
        yield ("score", "others", step), (sum(totals) - won, len(totals) - winners)
    early = scores[max(0, len(scores) // 4 - 1)]
    if len(scores) >= 3 and early.count(max(early)) == 1:
        yield ("leader",), (wins[early.index(max(early))], 1)


def logged_events(
    match: Match, number: int, players: Sequence[str], state: State, taken: list[int]
) -> list[Event]:
    """A game's events between its `start` and its `end`, which hold what a replay needs."""
    start = {"event": "start", "game": match.game, "players": match.players, "seed": match.seed}
    start |= {"number": number, "bots": list(players), "rules": match.options.model_dump(mode="json")}
    end = {"event": "end", "winners": list(state.winners), "rounds": state.rounds, "actions": taken}
    return [start, *(state.record.events or []), end]
