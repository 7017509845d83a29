"""play: people at a table with bots."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from cardforge.bots.by_name import BOTS, fill_table, make_bot
from cardforge.engine.bot import Seat
from cardforge.engine.chance import stream
from cardforge.engine.game import OVER, Game, State
from cardforge.engine.game_errors import reporting_game_errors
from cardforge.engine.record import Record
from cardforge.jobs.playtest import check_outputs, logging_to
from cardforge.jobs.steps.matches import Request, plan
from cardforge.model.deck import Deck
from cardforge.model.findings import misuse
from cardforge.model.wording import count, listing
from cardforge.playtest.match import Match, logged_events, result_of

HUMAN = "human"


class People(Protocol):
    """How the game talks to the people who play."""

    def tell(self, line: str) -> None: ...

    def ask(self, name: str, table: list[str], choices: list[str]) -> int | None:
        """The index of their choice, or None if they leave the game."""


def seat_names(match: Match, players: Sequence[str], number: int = 0) -> list[str]:
    names = [
        f"Player {n}" if who == HUMAN else f"{who.capitalize()} bot {n}" for n, who in enumerate(players, 1)
    ]
    if len(match.decks) == 1:
        return names
    return [f"{name} ({match.labels[side]})" for name, side in zip(names, match.sides(number), strict=True)]


def ending(names: Sequence[str], winners: Sequence[int]) -> str:
    if not winners:
        return "The game stops with no winner."
    return f"{listing(names[seat] for seat in winners)} {'wins' if len(winners) == 1 else 'win'}."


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
    names, told = seat_names(match, match.bots), 0
    words = match.spec.words(game, names)
    bots = {
        seat: make_bot(name, match.spec, game, stream(match.seed, 0, seat), match.effort)
        for seat, name in enumerate(match.bots)
        if name != HUMAN
    }
    # Among several people, skipping one who has no choice would show the others what they hold.
    always_ask = match.bots.count(HUMAN) > 1
    while True:
        events = state.record.events or []
        for event in events[told:]:
            if (
                line := words.event(event, False)
                if always_ask or HUMAN not in match.bots
                else words.event_for(event, match.bots.index(HUMAN))
            ):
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
            choice = people.ask(names[seat], words.view(view), [words.action(view, each) for each in actions])
            if choice is None:
                return
            action = actions[choice]
        state.apply(action)
        taken.append(action)
