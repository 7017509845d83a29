"""play: people at a table with bots."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Protocol

from cardforge.bots.by_name import BOTS, fill_table, make_bot
from cardforge.engine.bot import Seat
from cardforge.engine.chance import stream
from cardforge.engine.game import OVER, Game, State
from cardforge.engine.game_errors import reporting_game_errors
from cardforge.engine.grids import GridWords
from cardforge.engine.record import Event, Record
from cardforge.engine.spec import GameSpec, Words
from cardforge.games import registry
from cardforge.jobs.playtest import check_outputs, logging_to
from cardforge.jobs.steps.matches import Request, plan
from cardforge.model.cards import STATS, Card
from cardforge.model.deck import Deck
from cardforge.model.findings import misuse
from cardforge.model.wording import count
from cardforge.playtest.match import Match, logged_events, result_of
from cardforge.playtest.wording import HUMAN, ending, seat_names, short_names


class Question(NamedTuple):
    #: Each ends with what is asked. `brief` is for one who saw the table earlier in this turn.
    table: list[str]
    brief: list[str] | None
    choices: list[str]
    #: The names of the cards whose abilities are worth listing, if that is not all of them.
    in_sight: Set[str] | None


class People(Protocol):
    """How the game talks to the people who play."""

    def tell(self, line: str) -> None: ...

    def ask(self, name: str, question: Question) -> int | None:
        """The index of their choice, or None if they leave the game."""


def cards_as_played(match: Match) -> Iterator[Card]:
    """The decks' designs, without the abilities and scores that mean nothing in this game."""
    for deck in match.decks:
        scores, abilities = (_in_use(match.spec, deck, used_by) for used_by in (_scores, _abilities))
        unused = {key: None for key in STATS if not scores(key)}
        for card in deck.designs:
            yield card.model_copy(update={"abilities": tuple(filter(abilities, card.abilities)), **unused})


def _in_use(
    spec: GameSpec, deck: Deck, used_by: Callable[[GameSpec, Deck], set[str]]
) -> Callable[[str], bool]:
    """A game that names none may read them in its own way, so then only other games' are left out."""
    if own := used_by(spec, deck):
        return lambda part: part in own
    known = registry.games(deck)
    others = {part for name in deck.games if name in known for part in used_by(known[name], deck)}
    return lambda part: part not in others


def _scores(spec: GameSpec, deck: Deck) -> set[str]:
    return {*STATS} & {*spec.tunable, *spec.fields}


def _abilities(spec: GameSpec, deck: Deck) -> set[str]:
    return {card.abilities[index] for card, index, _ in spec.played(deck)}


def seat_people(deck: Deck, request: Request, humans: int) -> Match:
    """People sit first, unless the list of bots says where with the name "human"."""
    bots = list(request.bots or ["heuristic"])
    if HUMAN not in bots:
        wanted = request.players or humans + (len(bots) if request.bots or humans == 1 else 0)
        if wanted < humans:
            raise misuse(
                "bad-option", f"{count(humans, 'person', 'people')} need as many seats.", "raise --players"
            )
        whole_table = len(bots) == wanted
        others = (
            bots[humans:] if whole_table else fill_table(bots, max(wanted - humans, 1))[: wanted - humans]
        )
        bots = [*[HUMAN] * humans, *others]
    elif len(bots) < (request.players or 2):
        bots += ["heuristic"] * ((request.players or 2) - len(bots))
    return plan(deck, replace(request, bots=bots, players=request.players or len(bots)), (*BOTS, HUMAN))[0][0]


def play(match: Match, people: People, log: Path | None = None) -> None:
    if log is None:
        _play(match, people, [])
        return
    check_outputs(match.decks, log)
    with logging_to(log) as writer:
        taken: list[int] = []
        state = _play(match, people, taken)
        events = logged_events(match, 0, match.bots, result_of(state, taken))
        events[-1] |= {"stopped": True} if state.to_act != OVER else {}
        writer.write(match, events)


def _play(match: Match, people: People, taken: list[int]) -> State:
    with reporting_game_errors(match.game, "playing"):
        game = match.create(0)
        state = game.start(stream(match.seed, 0, "table"), Record(logged=True))
        _take_turns(match, game, state, people, taken)
    people.tell(ending(seat_names(match, match.bots), state.winners))
    return state


def _take_turns(match: Match, game: Game, state: State, people: People, taken: list[int]) -> None:
    names, told = short_names(match.bots), 0
    words = match.spec.words(game, names)
    bots = {
        seat: make_bot(name, match.spec, game, stream(match.seed, 0, seat), match.effort)
        for seat, name in enumerate(match.bots)
        if name != HUMAN
    }
    # Among several people, skipping one who has no choice would show the others what they hold.
    always_ask = match.bots.count(HUMAN) > 1
    alone = match.bots.index(HUMAN) if match.bots.count(HUMAN) == 1 else None
    asked_this_turn: set[int] = set()
    while True:
        events = state.record.events or []
        news: Sequence[Event] = events[told:]
        if any(event["event"] == "turn" for event in news):
            asked_this_turn.clear()
        if not told and isinstance(words, GridWords):
            news = words.opening(news, state.view(alone or 0))
        for line in _story(words, news, alone):
            people.tell(line)
        told, seat = len(events), state.to_act
        if seat == OVER:
            return
        actions = state.legal_actions()
        if len(actions) == 1 and (seat in bots or not always_ask):
            action = actions[0]
        elif seat in bots:
            action = bots[seat].choose(Seat(state, seat), actions)
        else:
            view = state.view(seat)
            actions = words.in_order(view, actions) if isinstance(words, GridWords) else actions
            choice = people.ask(names[seat], _question(words, view, actions, seat in asked_this_turn))
            asked_this_turn.add(seat)
            if choice is None:
                return
            action = actions[choice]
        state.apply(action)
        taken.append(action)


def _story(words: Words, events: Sequence[Event], seat: int | None) -> list[str]:
    """`seat` is that of the only person. A line that repeats is told once, with a count."""
    lines = (words.event(event, False) if seat is None else words.event_for(event, seat) for event in events)
    runs = ((line, len(list(run))) for line, run in groupby(filter(None, lines)))
    return [line + f" (×{times})" * (times > 1) for line, times in runs]


def _question(words: Words, view: object, actions: list[int], again: bool) -> Question:
    choices = [words.action(view, action) for action in actions]
    if not isinstance(words, GridWords):
        return Question(words.view(view), None, choices, None)
    return Question(words.view(view), words.brief(view) if again else None, choices, words.in_sight(view))
