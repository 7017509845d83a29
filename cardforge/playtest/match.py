"""A match (game, decks, bots and seed), and the measures taken from each game of it."""

from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from cardforge.bots.by_name import make_bot
from cardforge.bots.search import EFFORT
from cardforge.engine.chance import stream
from cardforge.engine.game import Game, State
from cardforge.engine.game_errors import reporting_game_errors
from cardforge.engine.loop import play_out
from cardforge.engine.options import Options
from cardforge.engine.record import PLAIN, Event, Record, Result, Use, Variant
from cardforge.engine.spec import GameSpec
from cardforge.games import registry
from cardforge.games.built_in import BuiltIn
from cardforge.model.deck import Deck, RulesFile
from cardforge.model.results import Progress, no_progress
from cardforge.rules.runtime.memory import MOST_MEASURED

# The compiler is slow to import, so it waits for a rules game.
if TYPE_CHECKING:
    from cardforge.rules.check.program import Program
    from cardforge.rules.lower.module import Setting
    from cardforge.rules.play.game import RulesGame
    from cardforge.rules.play.teaching import Lesson

#: The score is sampled at this many even steps through a game.
STEPS = 8
#: The work of a decision in a plugin's game, in the units of a rules game's.
_PYTHON_WORK = 10_000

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
    #: What a rules game's bot has learnt, which workers are sent so that none learns it again.
    lesson: "Lesson | None" = None

    @property
    def players(self) -> int:
        return len(self.bots)

    @property
    def spec(self) -> GameSpec:
        return registry.find(self.game, self.decks[0])

    @property
    def file(self) -> RulesFile | None:
        return registry.rules_file(self.game, self.decks[0])

    @property
    def built_in(self) -> bool:
        """Whether its rules are cardforge's own, unchanged."""
        return isinstance(self.spec, BuiltIn)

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

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "setting"}

    def sides(self, number: int) -> list[int]:
        """Which of two decks each seat brings to a game."""
        return [(seat + number) % 2 for seat in range(self.players)]

    def seated(self, number: int) -> Sequence[Deck]:
        """The decks of a game: each seat's, or the one that all share."""
        brought = [self.decks[side % len(self.decks)] for side in self.sides(number)]
        return brought if self.spec.own_decks else self.decks[:1]

    def create(self, number: int) -> Game:
        game = self.spec.create(self.seated(number), self.options, self.players)
        if self.lesson:
            cast("RulesGame", game).lesson = self.lesson
        return game

    @cached_property
    def setting(self) -> "Setting | None":
        """What it is compiled for, if its rules are in a rules file."""
        return cast("RulesGame", self.create(0)).setting if self.file else None

    @property
    def program(self) -> "Program | None":
        return self.setting.program if self.setting else None

    @property
    def rivals(self) -> bool:
        """Whether one side's win is another's loss, unlike in a solo or cooperative game."""
        return self.program is None or self.program.declared.contest == "rivals"

    @property
    def together(self) -> bool:
        """Whether all win or lose as one, as in a solo game too."""
        return self.program is not None and self.program.declared.contest == "together"

    @property
    def has_goal(self) -> bool:
        """Whether it is known which way its score counts."""
        return self.program is None or self.built_in or self.program.goal is not None

    @property
    def score_sign(self) -> int:
        """-1 where the lowest score wins."""
        return self.program.goal[2] if self.program and self.program.goal else 1

    @property
    def leaves_out(self) -> bool:
        """Whether cards are measured by leaving them out, since a deal tells nothing of them."""
        return self.program is not None and (self.spec.own_decks or self.together)

    @property
    def teams(self) -> int:
        """0 if each plays alone."""
        return self.program.declared.teams if self.program else 0

    @property
    def places(self) -> int:
        """How many sides compete: the teams, or else the seats."""
        return self.teams or self.players

    @property
    def untaught(self) -> bool:
        """Whether it has a bot that must teach itself, and has not."""
        return bool(self.file and not self.lesson and {"heuristic", "search"} & {*self.bots})

    @property
    def lesson_name(self) -> tuple[str, int]:
        """The same for two matches whose bots would learn the same."""
        return cast("RulesGame", self.create(0)).setting.key, self.seed

    def taught(self, progress: Progress = no_progress) -> "Match":
        if not self.untaught:
            return self
        from cardforge.rules.play.teaching import learn

        game = cast("RulesGame", self.create(0))
        task = f"Learning {self.spec.title}" + f" for {self.players} players" * (len(self.spec.players) > 1)
        return replace(self, lesson=learn(game.machine, self.seed, progress, task))


class Luck(NamedTuple):
    """What chance gave each seat in a finished game, and how each seat did."""

    number: int
    varied: bool
    #: As `rules.runtime.luck` lays them out.
    rows: bytes
    scores: tuple[float, ...]
    wins: tuple[float, ...]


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
    #: As in `Record` and `Result`.
    lines: Mapping[int, bool]
    fault: tuple[str, int] | None
    luck: Luck | None = None
    work: int = 0
    uses: Mapping[int, Use] = {}
    #: The same for two games that went alike.
    ending: Hashable = None


class ReadyMatch:
    """A match made ready to play. Game number n is the same game wherever it is played."""

    def __init__(self, match: Match) -> None:
        self.match, self.spec = match, match.spec
        self.games = [match.create(number) for number in range(len(match.decks))]
        self._leading = min if match.score_sign < 0 else max
        self._keys: dict[int, list[Key]] = {
            id(game): [("card", c.name) for c in game.cards] for game in self.games
        }

    def play(self, numbers: range, logged: bool = False, variant: Variant = PLAIN) -> list[Outcome]:
        results = dict[int, Result]()
        for side, game in enumerate(self.games):
            its = [number for number in numbers if number % len(self.games) == side]
            if self.match.program:
                from cardforge.rules.play.whole_games import Table, play_whole

                twins = variant.varied and self.match.leaves_out
                tables = [
                    Table(
                        stream(self.match.seed, n - (twin := twins and n % 2), "table"),
                        self._bots(n),
                        bool(twin),
                    )
                    for n in its
                ]
                played = play_whole(cast("RulesGame", game), tables, self.match.effort, logged, variant)
                results |= zip(its, played, strict=True)
            else:
                results |= {number: self._step_through(game, number, logged) for number in its}
        return [self._outcome(number, results[number], variant) for number in numbers]

    def _bots(self, number: int) -> list[str]:
        # Bots move on only when the decks have been both ways round, so that each bot plays each deck.
        match, shift = self.match, number // 2 if self.spec.own_decks else number
        return [match.bots[(seat + shift) % match.players] for seat in range(match.players)]

    def _step_through(self, game: Game, number: int, logged: bool) -> Result:
        match, taken = self.match, list[int]()
        with reporting_game_errors(match.game, f"playing game {number + 1} of seed {match.seed}"):
            bots = [
                make_bot(name, self.spec, game, stream(match.seed, number, seat), match.effort)
                for seat, name in enumerate(self._bots(number))
            ]
            state = game.start(stream(match.seed, number, "table"), Record(logged))
            play_out(state, bots, taken)
            return result_of(state, taken)

    def _outcome(self, number: int, result: Result, variant: Variant) -> Outcome:
        game, record, bots = self.games[number % len(self.games)], result.record, self._bots(number)
        wins, sides = self._wins(game, result), self.match.sides(number)
        measures = {} if variant.varied else dict(self._measures(game, result, wins, bots, sides))
        rows = result.luck if self.match.program else _first_deal(game, record)
        scores = result.scores or (0,) * game.players
        measured = result.finished and rows and len(self.games) == 1
        usable = frozenset((game.cards[card].name, ability) for card, ability in record.usable)
        events = None if record.events is None else logged_events(self.match, number, bots, result)
        return Outcome(
            result.rounds,
            result.decisions,
            result.finished,
            measures,
            usable,
            events,
            record.lines,
            result.fault,
            Luck(number, variant.varied, rows, scores, tuple(wins)) if measured else None,
            result.work or _PYTHON_WORK * result.decisions,
            result.uses,
            (result.rounds, result.decisions, result.winners, scores),
        )

    def _mates(self, game: Game) -> int:
        return game.players // self.match.places if self.match.rivals else game.players

    def _wins(self, game: Game, result: Result) -> list[float]:
        """A seat is credited with its whole team's share of the win."""
        seats, winners = range(game.players), result.winners
        if self.match.rivals:
            # A draw is a win that all share.
            winners = winners or tuple(seats) * result.finished
        sharing = len(winners) / self._mates(game) if winners and self.match.rivals else 1
        return [(seat in winners) / sharing for seat in seats]

    def _measures(
        self, game: Game, result: Result, wins: list[float], bots: list[str], sides: list[int]
    ) -> Iterator[tuple[Key, tuple[float, float]]]:
        """A bot or a deck is credited with its seats' part of the win."""
        seats, mates = range(game.players), self._mates(game)
        yield ("unfinished",), (not result.finished, 1)
        lead = self._leading(result.scores, default=0)
        if not result.finished and lead * self.match.score_sign > 0 and result.scores.count(lead) > mates:
            yield ("shared lead",), (1, 1)
        if result.finished and not result.winners:
            yield ("no winner",), (1, 1)
        if result.finished and len(result.winners) in (0, game.players):
            yield ("all level",), (1, 1)
        for seat, score in enumerate(result.scores):
            yield ("final score", seat), (score, 1)
        for place in seats:
            yield ("seat", place), (wins[(result.first + place) % game.players], 1)
        for bot in self.match.bots:
            yield ("bot", bot), (sum(wins[seat] for seat in seats if bots[seat] == bot) / mates, 1)
        for side in (0, 1) if self.spec.own_decks else ():
            yield ("deck", side), (sum(wins[seat] for seat in seats if sides[seat] == side) / mates, 1)
        own: dict[Key, tuple[float, float]] = {}
        for (owner, name), (amount, chances) in result.record.measures.items():
            key = ("own", name if owner is None else (sides[owner] % len(self.games), name))
            before = own.get(key, (0, 0))
            own[key] = (before[0] + amount, before[1] + chances)
        yield from own.items()
        if result.finished:
            yield ("length",), (result.rounds, 1)
        if result.finished and self.match.rivals:
            yield from _holders(self._keys[id(game)], result.record.dealt, wins).items()
            yield from _course(result.record.scores, wins, self._leading, self.match.places)


def result_of(state: State, taken: list[int]) -> Result:
    scores = state.record.scores[-1] if state.record.scores else ()
    winners = tuple(state.winners)
    return Result(bool(winners), winners, state.first, state.rounds, len(taken), scores, state.record, taken)


def _first_deal(game: Game, record: Record) -> bytes:
    """A plugin's game tells of no other, and takes no part in what is varied."""
    if len(record.dealt) != game.players or len(game.cards) > MOST_MEASURED:
        return b""
    rows = array("f", [0]) * (2 * game.players * (len(game.cards) + 1))
    for seat, cards in enumerate(record.dealt):
        rows.extend(
            (record.scores[0][seat] if record.scores else 0, *map(cards.__contains__, range(len(game.cards))))
        )
    return rows.tobytes()


def _holders(keys: list[Key], dealt: list[set[int]], wins: list[float]) -> dict[Key, tuple[float, float]]:
    """How those did to whom chance gave each card."""
    held = Counter(map(keys.__getitem__, chain(*dealt)))
    won = dict.fromkeys(held, 0.0)
    for cards, share in zip(dealt, wins, strict=False):
        for card in cards if share else ():
            won[keys[card]] += share
    return dict(zip(held, zip(won.values(), held.values(), strict=True), strict=True))


def _course(
    scores: list[tuple[float, ...]], wins: list[float], leading: Callable[..., float], places: int
) -> Iterator[tuple[Key, tuple[float, float]]]:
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
    early = scores[max(0, len(scores) // 4 - 1)][:places]
    if len(scores) >= 3 and early.count(leading(early)) == 1:
        yield ("leader",), (wins[early.index(leading(early))], 1)


def logged_events(match: Match, number: int, players: Sequence[str], result: Result) -> list[Event]:
    """A game's events between its `start` and its `end`, which hold what a replay needs."""
    start = {"event": "start", "game": match.game, "players": match.players, "seed": match.seed}
    start |= {"number": number, "bots": list(players), "rules": match.options.model_dump(mode="json")}
    end = {
        "event": "end",
        "winners": list(result.winners),
        "rounds": result.rounds,
        "actions": result.actions,
    }
    end |= {"stopped": True} if result.cut else {}
    return [start, *(result.record.events or []), end]
