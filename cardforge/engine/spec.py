"""GameSpec: all that a game gives to cardforge."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from cardforge.engine.abilities import Ability, Sentence, abilities
from cardforge.engine.bot import Bot, RandomBot
from cardforge.engine.game import Game
from cardforge.engine.options import Options
from cardforge.engine.record import Event
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.results import Odds, Review, Table
from cardforge.model.statistics import Ratio


class Words:
    """How `play` and `replay` put a game into words. `names` are the players', by seat."""

    def __init__(self, game: Any, names: Sequence[str]) -> None:
        self.game = game
        self.names = names

    def view(self, view: Any) -> list[str]:
        """The table as a seat sees it, ending with what it is asked."""
        return [str(view)]

    def action(self, view: Any, action: int) -> str:
        return f"Action {action}"

    def event(self, event: Event, secrets: bool) -> str | None:
        """One line of the story. Without `secrets` it tells only what the whole table saw."""
        if not secrets:
            return None
        return f"{event['event']}: " + ", ".join(f"{k} {v}" for k, v in event.items() if k != "event")

    def event_for(self, event: Event, seat: int) -> str | None:
        """The line for the only person at the table, who sits in `seat`."""
        return self.event(event, False)


@dataclass(frozen=True)
class Measured:
    """A finished run, for a game's own verdicts. `measures` sums what its states gave `Record.measure`."""

    game: Any
    #: One deck, or two when one was played against another.
    decks: Sequence[Deck]
    #: The decks' names, made distinct.
    labels: Sequence[str]
    measures: Mapping[Hashable, Ratio]


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    #: The key under `games:` in a deck file.
    name: str
    title: str
    summary: str
    players: range
    #: Given the decks (one, or with `own_decks` one for each seat), the options and the number of players.
    create: Callable[[Sequence[Deck], Any, int], Game]
    #: Whether each player brings a deck.
    own_decks: bool = False
    options: type[Options] = Options
    sentences: Sequence[Sentence] = ()
    #: Card fields that a deck for this game need not declare, such as {"power": "int"}.
    fields: Mapping[str, str] = field(default_factory=dict)
    #: Findings on a deck and its options. An error means that it cannot be played.
    check: Callable[[Deck, Any], list[Finding]] = lambda deck, options: []
    #: Whether a deck has the cards for so many players.
    seats: Callable[[Deck, Any, int], bool] = lambda deck, options, players: True
    #: The game's `heuristic` bot.
    bot: Callable[[Any, Random], Bot] = RandomBot
    words: Callable[[Any, Sequence[str]], Words] = Words
    #: What `State.rounds` counts, and what `Record.score` is given.
    round_name: str = "round"
    score_name: str = "points"
    #: What a seat has done to be in `Record.dealt`, to follow "players who".
    dealt_means: str = "are dealt it at the start"
    #: Who `State.first` is.
    first_name: str = "first player"
    #: The length past which a game is called very long.
    long_game: int | None = None
    #: What to try when games run long or do not end, and when a seat has an edge.
    length_help: str = "change the rule options or the cards so that each round brings the end nearer"
    seat_help: str = "try the game’s rule options, or let cardforge tune look for an edit"
    #: Whether its states fill `Record.usable`. Only then can an ability be called never usable.
    notes_usable: bool = False
    review: Callable[[Measured], Review] = lambda measured: Review()
    odds: Callable[[Deck, Any], Odds] | None = None
    #: The rulebook chapter: a Jinja HTML file. It always gets `tables`, and gets the values of `rulebook`
    #: when the deck can be played.
    template: Path | None = None
    tables: Mapping[str, Table] = field(default_factory=dict)
    rulebook: Callable[[Deck, Any], Mapping[str, Any]] = lambda deck, options: {}
    needs: tuple[str, ...] = ()
    #: Given the options, a sentence for each house rule. By default, those of `options.departures`.
    house_rules: Callable[[Any], Iterable[str]] | None = None
    #: Given a deck and its options, the game's words for the glossary, and what each means.
    terms: Callable[[Deck, Any], Mapping[str, str]] = lambda deck, options: {}
    #: A caution that every rulebook and report of this game shows.
    notice: str = ""
    #: The file that `new` copies as deck.yaml.
    starter: Path | None = None
    #: The built-in card keys that `tune` may change for this game, beside its own `fields`.
    tunable: tuple[str, ...] = ()
    #: Options that `tune` leaves alone, since they only say when to give up on a game.
    fixed_options: tuple[str, ...] = ()

    def options_for(self, deck: Deck, rules: Mapping[str, Any] | None = None) -> Options:
        """The deck's options for this game, with `rules` laid over them."""
        return self.options.read(self.name, {**deck.games.get(self.name, {}), **(rules or {})}, deck.origin)

    def played(self, deck: Deck) -> Iterator[tuple[Card, int, Ability]]:
        """The deck's abilities that this game plays, each with its card and its index there."""
        return ((card, *each) for card in deck.designs for each in abilities(card, self.sentences))

    def player_counts(self, deck: Deck, options: Options) -> list[int]:
        return [players for players in self.players if self.seats(deck, options, players)]
